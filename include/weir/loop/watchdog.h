/* watchdog.h: a thread that reports blocked loops, and the handlers that block them. It slows no loop. */
#ifndef WEIR_LOOP_WATCHDOG_H
#define WEIR_LOOP_WATCHDOG_H

#include <weir/loop/group.h>

WEIR_BEGIN_DECLS

typedef struct weir_watchdog weir_watchdog;

/**
 * Runs on the watchdog's thread, once for each turn that is too long, while it lasts. `handler` is the name
 * of the handler that is running, or NULL in a task or a timer of no handler. Ownership: both are borrowed.
 */
typedef void weir_loop_blocked(void *arg, weir_loop *loop, const char *handler, uint64_t blocked_ms);

typedef struct weir_watchdog_options {
    size_t struct_size;
    /** A turn longer than this is too long. The loops are checked four times as often. Default: 1 s. */
    uint64_t threshold_ms WEIR_ZERO;
    weir_loop_blocked *blocked WEIR_ZERO; /**< Default: a warning in the log. */
    void *arg WEIR_ZERO;
} weir_watchdog_options;
WEIR_ENDS_WITH(weir_watchdog_options, arg);
#define WEIR_WATCHDOG(...) WEIR_OPTIONS(weir_watchdog_options, __VA_ARGS__)

/**
 * Starts to watch the loops of `group`.
 *
 * Ownership: free it with weir_watchdog_free, before or after the group.
 * Thread:    any.
 * Returns:   0, WEIR_EINVAL, WEIR_ENOMEM, or the reason why its thread could not start.
 */
int weir_watchdog_new(weir_group *group, const weir_watchdog_options *options, weir_watchdog **watchdog,
                      weir_error *error);

/** Waits for a report that is in progress, and frees. NULL is ignored. Thread: any but the watchdog's. */
void weir_watchdog_free(weir_watchdog *watchdog);

WEIR_END_DECLS
#endif
