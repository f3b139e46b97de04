/* drain.h: lets an object that is not a channel hear that its loop is stopping. See docs/draining.md. */
#ifndef WEIR_LOOP_DRAIN_H
#define WEIR_LOOP_DRAIN_H

#include <weir/loop/loop.h>

WEIR_BEGIN_DECLS

typedef enum weir_drain_phase {
    /** Listeners stop, and accepted work finishes. Everything else still works. */
    WEIR_DRAIN_FINISHING,
    /** That work has ended in the whole group, or the deadline has come. No new channel opens. */
    WEIR_DRAIN_CLOSING
} weir_drain_phase;

typedef struct weir_drain_hook weir_drain_hook;

/**
 * Runs `callback` once, with status 0, when the loop enters `phase`, which every loop does before it ends. A
 * hook does not make the drain wait.
 *
 * Ownership: free `*hook` with weir_drain_hook_free, whether or not it has run.
 * Thread:    the loop's.
 * Returns:   0, WEIR_ECLOSED if the phase has begun, WEIR_EINVAL, WEIR_ENOMEM or WEIR_ETHREAD.
 */
int weir_loop_on_drain(weir_loop *loop, weir_drain_phase phase, weir_callback *callback, void *arg,
                       weir_drain_hook **hook);

/** Frees the hook, and calls nothing. NULL is ignored. Thread: the loop's, or any once the hook has run. */
void weir_drain_hook_free(weir_drain_hook *hook);

WEIR_END_DECLS
#endif
