/* signal.h: POSIX signals as loop events.
 * weir's threads block signals, so some thread of the program's own must leave the signal unblocked. */
#ifndef WEIR_LOOP_SIGNAL_H
#define WEIR_LOOP_SIGNAL_H

#include <weir/loop/loop.h>

WEIR_BEGIN_DECLS

typedef struct weir_signal weir_signal;

/** Runs on the loop. Signals that arrive while it waits to run are merged into one call. */
typedef void weir_signal_callback(void *arg, int signo);

/**
 * Calls `callback` for each `signo` that arrives once this returns, until the loop ends. A signal may have
 * several listeners, and each hears it. The first installs a handler; freeing the last restores the old one.
 *
 * Ownership: free it with weir_signal_free. `arg` must live until then.
 * Thread:    any.
 * Returns:   0, WEIR_EINVAL for a signal that cannot be caught or that reports a fault, WEIR_ECLOSED,
 *            WEIR_ENOMEM, or the reason why the loop's thread could not start.
 */
int weir_signal_new(weir_loop *loop, int signo, weir_signal_callback *callback, void *arg,
                    weir_signal **signal, weir_error *error);

/**
 * Stops listening. If the callback is running on another thread, this waits for it. NULL is ignored.
 *
 * Thread: any, even in the callback, or after the group is freed.
 */
void weir_signal_free(weir_signal *signal);

WEIR_END_DECLS
#endif
