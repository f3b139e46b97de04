/* run.h: runs the loop of a `no_thread` group on the thread that made the group, its owner.
 *
 * Between runs the owner counts as the loop's thread, and may use its timers and channels directly. On the
 * owner, weir_group_stop and weir_group_free run the loop to its end; the latter waits for running jobs.
 * Every call here is for the owner, outside any loop's callback, and otherwise returns WEIR_ETHREAD. */
#ifndef WEIR_LOOP_RUN_H
#define WEIR_LOOP_RUN_H

#include <weir/loop/loop.h>

WEIR_BEGIN_DECLS

/** Runs the loop until it ends, which weir_group_drain brings about. Returns 0 or WEIR_ETHREAD. */
int weir_loop_run(weir_loop *loop);

/**
 * Runs one turn, which waits up to `timeout_ms` for something to do: 0 not at all, WEIR_UNLIMITED for ever.
 *
 * Returns: 0, WEIR_ECLOSED once the loop has ended, or WEIR_ETHREAD.
 */
int weir_loop_run_once(weir_loop *loop, uint64_t timeout_ms);

/**
 * A descriptor for another main loop to poll. When it is readable, call weir_loop_run_once(loop, 0).
 *
 * Ownership: the loop's. It stays the same until the loop ends, and is then closed.
 * Returns:   the descriptor, WEIR_ECLOSED, WEIR_ETHREAD, or why the I/O model cannot supply one.
 */
int weir_loop_descriptor(weir_loop *loop);

/**
 * Call it last before each sleep of the other main loop. It sends what was written since the last turn, which
 * may run handlers, and sets `timeout_ms` as poll takes it: when to run the loop at the latest, or -1.
 *
 * Returns: 0, WEIR_ECLOSED once the loop has ended, or WEIR_ETHREAD.
 */
int weir_loop_prepare(weir_loop *loop, int *timeout_ms);

WEIR_END_DECLS
#endif
