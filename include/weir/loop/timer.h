/* timer.h: one-shot and repeating timers. A handler has a simpler one: see weir_ctx_start_timer.
 * Timers fire in order of deadline, ties in the order started, and never early by the loop's clock.
 * Before one fires, the loop reads all input that arrived before its deadline, on channels that are not
 * paused. */
#ifndef WEIR_LOOP_TIMER_H
#define WEIR_LOOP_TIMER_H

#include <weir/loop/loop.h>

WEIR_BEGIN_DECLS

typedef struct weir_timer weir_timer;

/**
 * Makes a stopped timer. `callback` gets 0 when it fires, or WEIR_ECANCELED if the loop ends while it runs.
 *
 * Ownership: free it with weir_timer_free, which its own callback may do.
 * Thread:    the loop's.
 * Returns:   0, WEIR_ENOMEM or WEIR_ETHREAD.
 */
int weir_timer_new(weir_loop *loop, weir_callback *callback, void *arg, weir_timer **timer);

/**
 * Starts or restarts the timer, to fire after `delay_ms` and then, unless `period_ms` is 0, at that fixed
 * rate. Beats that a blocked loop has missed are skipped. It cannot fail. Thread: the loop's.
 */
void weir_timer_start(weir_timer *timer, uint64_t delay_ms, uint64_t period_ms);

/**
 * The same in nanoseconds, for pacing or a tick of 30 Hz. From then on the loop no longer rounds its waits up
 * to whole milliseconds, though the kernel may still add some 50 microseconds. Thread: the loop's.
 */
void weir_timer_start_ns(weir_timer *timer, uint64_t delay_ns, uint64_t period_ns);

/** Stops the timer at once, and calls nothing. Thread: the loop's. */
void weir_timer_stop(weir_timer *timer);

/** Stops and frees the timer. NULL is ignored. Thread: the loop's, or any once the loop has ended. */
void weir_timer_free(weir_timer *timer);

WEIR_END_DECLS
#endif
