/* log.h: where weir's messages go. By default, warnings and errors go to stderr, without ever waiting for
 * its reader: a line that finds no room there is queued, and the queue gets a second at exit. */
#ifndef WEIR_BASE_LOG_H
#define WEIR_BASE_LOG_H

#include <weir/base/api.h>

WEIR_BEGIN_DECLS

typedef enum weir_log_level {
    WEIR_LOG_DEBUG,
    WEIR_LOG_INFO,
    WEIR_LOG_WARNING,
    WEIR_LOG_ERROR
} weir_log_level;

/** Takes one line, with no line ending or other control character. It runs inside the call that logs, so on
 * loops too, and on several threads at once. */
typedef void weir_logger(void *arg, weir_log_level level, const char *line);

/**
 * Sends messages of level `least` and above to `logger`, or to stderr if it is NULL.
 *
 * Ownership: `arg` must live until the logger is replaced. The old one is not running when this returns.
 * Thread:    any, but not inside a logger.
 */
void weir_set_logger(weir_log_level least, weir_logger *logger, void *arg);

/** Whether a message of `level` would be logged. Thread: any. */
bool weir_log_enabled(weir_log_level level);

/** Logs one line, cut at 1 KiB. Control characters, C1 too, become '?'. Thread: any. */
void weir_log(weir_log_level level, const char *format, ...) WEIR_PRINTF(2, 3);

/**
 * As weir_log, for a line that peers can provoke. Of the lines that share one `format` string, 100 pass at
 * once, and then 10 a second. One line a second counts those that were left out.
 *
 * Thread: any.
 */
void weir_log_limited(weir_log_level level, const char *format, ...) WEIR_PRINTF(2, 3);

WEIR_END_DECLS
#endif
