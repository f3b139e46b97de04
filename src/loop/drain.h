/* drain.h: what the loops of one group share so as to drain in step, for the files of this folder alone. */
#ifndef LOOP_DRAIN_H
#define LOOP_DRAIN_H

#include "loop/loop.h"

#include <pthread.h>

/* How far the loops may go. A loop whose deadline has passed waits for no other. */
enum group_phase {
    GROUP_RUNNING,
    GROUP_FINISHING, /* until `work` is 0 */
    GROUP_CLOSING,   /* until `busy` is 0 */
    GROUP_ENDING
};

/* Each loop holds a reference, since loops may outlive their group. */
struct drain {
    _Atomic enum group_phase phase; /* changes under the lock */
    /* Each drain_hold, and each loop that has yet to take the holds of its channels. */
    atomic_size_t work;
    /* Each loop that still has a channel, a socket or a job, and one more until the phase is CLOSING. */
    atomic_size_t busy;
    atomic_size_t references;
    pthread_mutex_t lock; /* taken before any loop's */
    struct list loops;    /* those that were asked to stop; retained until the phase is ENDING */
    struct list watchers;
};

struct drain *drain_new(size_t loops);
struct drain *drain_retain(struct drain *drain);
void drain_release(struct drain *drain);

/* These are for any thread that has a reference to `loop` and does not hold its lock. */

/* Begins the group's drain if need be. From now on, stop_nudge tells `loop` of each change of phase. */
void drain_enlist(weir_loop *loop);
void drain_set_busy(weir_loop *loop, bool busy);
/* For a loop whose deadline has passed. */
void drain_give_up(weir_loop *loop);

#endif
