/* log.h: what the core may ask of the log, beyond its public calls. */
#ifndef BASE_LOG_H
#define BASE_LOG_H

#include <weir/base/log.h>

enum { LOG_LINE_BYTES = 1024 };

/* Sends this thread's lines to `take` in place of the logger, until it is called with NULL. They are not
 * limited in rate, since a simulation must not depend on the real clock. */
void log_divert(void (*take)(void *arg, const char *line), void *arg);

/* As weir_log_limited, but each `code` has an allowance of its own, so that a flood of one error hides no
 * other. */
void log_limited_by_code(weir_log_level level, int code, const char *format, ...) WEIR_PRINTF(3, 4);

/* Logs how many lines were left out, if any were, and if that is due or `at_once` is set. Returns whether
 * some are still to be counted. Loops call it, so that the count does not wait for the next line. */
bool log_count_left_out(bool at_once);

#endif
