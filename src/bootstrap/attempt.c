/* attempt.c: the handle of a connect, a reconnect or a wait for a pooled connection. */
#include "bootstrap/attempt.h"

#include "support/util.h"

#include <weir/base/memory.h>

static void run_start(struct loop_task *task, int status)
{
    weir_attempt *attempt = CONTAINER_OF(task, weir_attempt, start_task);
    loop_bounded_task_ran(attempt->loop);
    attempt->running = true;
    attempt->ops->start(attempt, atomic_load(&attempt->cancelled) ? WEIR_ECANCELED : status);
}

static void run_cancel(struct loop_task *task, int status)
{
    weir_attempt *attempt = CONTAINER_OF(task, weir_attempt, cancel_task);
    (void)status;
    if (attempt->running)
        attempt->ops->cancel(attempt);
    weir_attempt_release(attempt);
}

int attempt_submit(weir_attempt *attempt, const struct attempt_ops *ops, weir_loop *loop,
                   weir_attempt **handle)
{
    attempt->ops = ops;
    attempt->loop = loop;
    attempt->start_task.run = run_start;
    attempt->cancel_task.run = run_cancel;
    atomic_init(&attempt->references, handle ? 2 : 1);
    if (handle)
        *handle = attempt;
    loop_retain(loop);
    int err = loop_submit_bounded(loop, &attempt->start_task);
    if (err) {
        loop_release(loop);
        if (handle)
            *handle = NULL;
    }
    return err;
}

void attempt_finish(weir_attempt *attempt)
{
    attempt->running = false;
    weir_attempt_release(attempt);
}

void weir_attempt_cancel(weir_attempt *attempt)
{
    if (!attempt || atomic_exchange(&attempt->cancelled, true))
        return;
    atomic_fetch_add(&attempt->references, 1);
    if (loop_submit(attempt->loop, &attempt->cancel_task))
        weir_attempt_release(attempt); /* the loop's end has cancelled it already */
}

void weir_attempt_release(weir_attempt *attempt)
{
    if (!attempt || atomic_fetch_sub(&attempt->references, 1) > 1)
        return;
    loop_release(attempt->loop);
    weir_free(attempt);
}
