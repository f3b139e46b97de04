/* attempt.h: carries a request from any thread to its loop, and a cancellation after it. */
#ifndef BOOTSTRAP_ATTEMPT_H
#define BOOTSTRAP_ATTEMPT_H

#include "loop/loop.h"

#include <weir/bootstrap/client.h>

/* Both run on the loop. */
struct attempt_ops {
    /* `status` is WEIR_ECANCELED if the attempt was cancelled on its way, or the loop is ending. */
    void (*start)(weir_attempt *attempt, int status);
    /* Runs at most once, between `start` and attempt_finish. */
    void (*cancel)(weir_attempt *attempt);
};

/* The first member of a zeroed block from weir_calloc, which goes with the last reference. */
struct weir_attempt {
    const struct attempt_ops *ops;
    weir_loop *loop;
    struct loop_task start_task, cancel_task;
    atomic_uint references;
    atomic_bool cancelled;
    bool running;
};

/* Any thread. Sets `*handle`, unless that is NULL. On failure the block is still the caller's. */
int attempt_submit(weir_attempt *attempt, const struct attempt_ops *ops, weir_loop *loop,
                   weir_attempt **handle);

/* Says that the last callback has run. It may free the block. */
void attempt_finish(weir_attempt *attempt);

#endif
