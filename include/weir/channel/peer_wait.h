/* peer_wait.h: times a wait for a peer that may still be receiving what was written before.
 *
 * A peer cannot answer what has not reached it, and the kernel alone may hold megabytes for a slow one. So
 * while output that was queued before a wait began makes progress, the peer counts as alive. Later output
 * does not count, since a hung program's kernel goes on acknowledging. */
#ifndef WEIR_CHANNEL_PEER_WAIT_H
#define WEIR_CHANNEL_PEER_WAIT_H

#include <weir/channel/channel.h>

WEIR_BEGIN_DECLS

/** How often in one timeout progress is sampled. A timer that serves several waits sleeps no longer than
 * that. */
#define WEIR_PEER_WAIT_SAMPLES 8

/** Starts as zero, owns nothing, and serves one wait after another. */
typedef struct weir_peer_wait {
    uint64_t opaque[4];
} weir_peer_wait;

/**
 * Call it from a timer, and start that again with the result. The wait began at `since_ms`, by
 * weir_loop_now_ms. A new `since_ms` begins a new wait, for the output that `channel` has queued at that
 * call. Progress is sampled only while some of that output is undelivered. For a handler on an executor, only
 * the time counts.
 *
 * Thread:  the one that runs the caller's hooks.
 * Returns: 0 once `timeout_ms` have passed since `since_ms`, and since the last progress; otherwise the
 *          milliseconds after which to call again, which are WEIR_UNLIMITED if `timeout_ms` is.
 */
uint64_t weir_peer_wait_check(weir_peer_wait *wait, weir_channel *channel, uint64_t since_ms,
                              uint64_t timeout_ms);

WEIR_END_DECLS
#endif
