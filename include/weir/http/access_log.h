/* access_log.h: writes a line for each exchange to a file, from a thread of its own, so that no loop waits
 * for a disk or a pipe. See docs/observing.md for the formats. */
#ifndef WEIR_HTTP_ACCESS_LOG_H
#define WEIR_HTTP_ACCESS_LOG_H

#include <weir/http/summary.h>

WEIR_BEGIN_DECLS

typedef struct weir_http_access_log weir_http_access_log;

typedef struct weir_http_access_log_options {
    size_t struct_size;
    const char *path WEIR_ZERO; /**< Appended to. If it is missing, it is made with mode 0640. */
    /** Lines that find this much waiting for the file are dropped, and counted. Default: 4 MiB. */
    size_t max_queued_bytes WEIR_ZERO;
    bool json WEIR_ZERO; /**< An object on each line. Default: Combined Log Format. */
    bool reserved[7] WEIR_ZERO;
} weir_http_access_log_options;
WEIR_ENDS_WITH(weir_http_access_log_options, reserved);
#define WEIR_HTTP_ACCESS_LOG(...) WEIR_OPTIONS(weir_http_access_log_options, __VA_ARGS__)

/**
 * Opens the file and starts the thread, which a child of fork does not have. Any loops may share the result.
 *
 * Ownership: free it once no codec can reach it. That ignores NULL, and first writes what is queued, unless a
 *            pipe takes none of it for a second.
 * Thread:    any.
 * Returns:   0, WEIR_EINVAL, WEIR_ENOMEM, or why the file cannot be opened or the thread started.
 */
int weir_http_access_log_new(const weir_http_access_log_options *options, weir_http_access_log **log,
                             weir_error *error);
void weir_http_access_log_free(weir_http_access_log *log);

/** A weir_http_summary_hook, whose argument is a weir_http_access_log. With NULL it does nothing. The line is
 * written within about 50 ms. It ignores `channel`. Thread: any. */
void weir_http_access_log_write(weir_channel *channel, const weir_http_summary *summary, void *log);

/**
 * Has the path opened anew, as after a rotation, and returns at once. Every later line goes to the new file.
 * If that cannot be opened, a warning is logged and the old one stays. It ignores NULL.
 *
 * Thread: any, but not a signal's handler: use weir_signal_new.
 */
void weir_http_access_log_reopen(weir_http_access_log *log);

/** The lines that were lost so far, to a full queue or a failed write. Thread: any. */
uint64_t weir_http_access_log_dropped(weir_http_access_log *log);

WEIR_END_DECLS
#endif
