/* executor.h: blocking jobs that live inside their owners, and so allocate nothing.
 * A job belongs to a loop and keeps it from ending. Once accepted, its `done` runs there exactly once. */
#ifndef LOOP_EXECUTOR_H
#define LOOP_EXECUTOR_H

#include "base/list.h"
#include "loop/loop.h"

enum job_flags {
    JOB_UNBOUNDED = 1, /* is exempt from `max_jobs` */
    JOB_ESSENTIAL = 2, /* is neither cancelled nor refused when the loop's stop passes its deadline */
};

struct job {
    /* The owner sets these two. `done` may free the job, or submit it again. */
    int (*work)(struct job *job);
    void (*done)(struct job *job, int status);
    loop_function *function; /* the program's own that `work` calls, for a simulation's trace; or NULL */

    weir_loop *loop;
    weir_executor *executor;
    struct loop_task completion;
    struct list in_loop, in_queue;
    unsigned flags;
    int status;
};

/* Runs `work` on `executor`, then `done` on `loop`, with its result or WEIR_ECANCELED. On the loop's thread.
 * Returns 0, WEIR_EAGAIN, WEIR_ECLOSED (the executor was freed, or the loop is past its deadline), or why
 * the executor's first thread could not start. */
int job_submit(struct job *job, weir_loop *loop, weir_executor *executor, unsigned flags);

/* Returns whether the job had not begun; `done` then follows, with WEIR_ECANCELED, from a task.
 * On the loop's thread, between job_submit and `done`. */
bool job_cancel(struct job *job);

/* Sends `status` to `done`. For whoever ran or dropped the job: an executor or a loop_host. Any thread. */
void job_finish(struct job *job, int status);

/* For a loop_host: runs the job on this thread, and finishes it. */
void job_run_hosted(struct job *job);

/* Keeps the executor's memory, so that job_submit fails cleanly after weir_executor_free. Any thread. */
void executor_retain(weir_executor *executor);
void executor_release(weir_executor *executor);

/* Whether its jobs are sure to run in order. Any thread. */
bool executor_has_one_thread(const weir_executor *executor);

#endif
