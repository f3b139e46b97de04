/* task.c: a loop's tasks. Other threads push onto its inbox; the loop moves them to a list of its own, which
 * its own submissions join with no atomic step. */
#include "loop/state.h"

#include <sched.h>
#include <weir/base/recycler.h>

struct post {
    struct loop_task task;
    weir_callback *callback;
    void *arg;
};

static weir_recycler posts = WEIR_RECYCLER(sizeof(struct post), 4096);

static int push(weir_loop *loop, struct loop_task *task)
{
    switch (mpsc_push(&loop->inbox.queue, &task->node)) {
    case MPSC_CLOSED:
        return WEIR_ECLOSED;
    case MPSC_MUST_WAKE:
        /* The task may have run by now, but tasks_close keeps the loop and its transport for this. */
        loop->core.transport->ops->wake(loop->core.transport);
        atomic_fetch_add(&loop->inbox.wakes_done, 1);
        break;
    case MPSC_QUEUED:
        break;
    }
    return 0;
}

int tasks_submit_from_outside(weir_loop *loop, struct loop_task *task)
{
    if (loop->state == LOOP_ENDED)
        return WEIR_ECLOSED;
    atomic_fetch_add_explicit(&loop->inbox.submitted, 1, memory_order_relaxed);
    int err = push(loop, task);
    if (err)
        atomic_fetch_sub_explicit(&loop->inbox.submitted, 1, memory_order_relaxed);
    return err;
}

static bool is_inside(const weir_loop *loop)
{
    return loop_current == loop && !loop->tasks.asleep;
}

static int append(weir_loop *loop, struct loop_task *task)
{
    if (loop->state >= LOOP_CANCELLING_TASKS)
        return WEIR_ECLOSED;
    /* What another thread is known to have submitted already stays ahead. */
    mpsc_take(&loop->inbox.queue, &loop->tasks.ready);
    mpsc_batch_append(&loop->tasks.ready, &task->node);
    return 0;
}

int loop_submit(weir_loop *loop, struct loop_task *task)
{
    if (!is_inside(loop)) {
        int err = loop_start(loop);
        return err ? err : tasks_submit_from_outside(loop, task);
    }
    int err = append(loop, task);
    if (!err)
        counter_add(&loop->tasks.submitted, 1);
    return err;
}

static bool is_full(weir_loop *loop, uint64_t ticket, uint64_t ran)
{
    return ticket >= ran && ticket - ran >= loop->max_tasks;
}

int loop_submit_bounded(weir_loop *loop, struct loop_task *task)
{
    int err = loop_start(loop);
    if (err)
        return err;
    /* Asked first, since the loop of another thread may be gone once it has the task. */
    bool is_own = weir_loop_is_current(loop);
    struct task_inbox *inbox = &loop->inbox;
    uint64_t ticket = atomic_fetch_add_explicit(&inbox->bounded_submitted, 1, memory_order_relaxed);
    if (is_full(loop, ticket, atomic_load_explicit(&inbox->bounded_ran_seen, memory_order_relaxed))) {
        uint64_t ran = atomic_load_explicit(&loop->tasks.bounded_ran, memory_order_relaxed);
        atomic_store_explicit(&inbox->bounded_ran_seen, ran, memory_order_relaxed);
        err = is_full(loop, ticket, ran) ? WEIR_EAGAIN : 0;
    }
    if (!err)
        err = is_inside(loop) ? append(loop, task) : push(loop, task);
    if (err)
        atomic_fetch_sub_explicit(&inbox->bounded_submitted, 1, memory_order_relaxed);
    else if (is_own)
        loop->tasks.last_own_post = task;
    return err;
}

bool loop_has_own_posts(const weir_loop *loop)
{
    return loop->tasks.last_own_post;
}

bool loop_is_last_in_inbox(const weir_loop *loop, const struct loop_task *task)
{
    return atomic_load_explicit(&loop->inbox.queue.top, memory_order_relaxed) == &task->node;
}

bool loop_is_running_task(const weir_loop *loop)
{
    return loop_current == loop && loop->tasks.running;
}

void loop_submit_next(weir_loop *loop, struct loop_task *task)
{
    mpsc_batch_prepend(&loop->tasks.ready, &task->node);
    counter_add(&loop->tasks.submitted, 1);
}

void loop_bounded_task_ran(weir_loop *loop)
{
    counter_add(&loop->tasks.bounded_ran, 1);
}

int loop_submit_post(weir_loop *loop, struct loop_task *task, loop_function *function)
{
    /* Read first, since the loop of another thread may be gone once it has the task. */
    void (*note)(weir_loop *, enum loop_task_step, loop_function *) =
        loop->host ? loop->host->note_task : NULL;
    int err = loop_submit_bounded(loop, task);
    if (UNLIKELY(note) && !err)
        note(loop, LOOP_TASK_POSTED, function);
    return err;
}

void loop_post_begins(weir_loop *loop, loop_function *function)
{
    loop_bounded_task_ran(loop);
    if (UNLIKELY(loop->host) && loop->host->note_task)
        loop->host->note_task(loop, LOOP_TASK_BEGINS, function);
}

static void run_post(struct loop_task *task, int status)
{
    struct post post = *CONTAINER_OF(task, struct post, task);
    weir_recycler_put(&posts, task);
    loop_post_begins(loop_current, (loop_function *)post.callback);
    post.callback(post.arg, status);
}

int weir_loop_post(weir_loop *loop, weir_callback *task, void *arg)
{
    if (!task)
        return WEIR_EINVAL;
    struct post *post = weir_recycler_get(&posts);
    if (!post)
        return WEIR_ENOMEM;
    *post = (struct post){.task.run = run_post, .callback = task, .arg = arg};
    int err = loop_submit_post(loop, &post->task, (loop_function *)task);
    if (err)
        weir_recycler_put(&posts, post);
    return err;
}

bool tasks_sleep(weir_loop *loop)
{
    tasks_rise(loop);
    return loop->tasks.asleep = loop->tasks.ready.count == 0 && mpsc_sleep(&loop->inbox.queue);
}

void tasks_rise(weir_loop *loop)
{
    if (!loop->tasks.asleep)
        return;
    loop->tasks.asleep = false;
    loop->tasks.wakes_owed += mpsc_rise(&loop->inbox.queue);
}

bool tasks_waiting(weir_loop *loop)
{
    return loop->tasks.ready.count > 0 || !mpsc_is_empty(&loop->inbox.queue);
}

static void run_first(weir_loop *loop, int status)
{
    struct loop_task *task = CONTAINER_OF(mpsc_batch_pop(&loop->tasks.ready), struct loop_task, node);
    counter_add(&loop->tasks.ran, 1);
    if (task == loop->tasks.last_own_post)
        loop->tasks.last_own_post = NULL;
    loop->tasks.running = true;
    task->run(task, status);
    loop->tasks.running = false;
}

/* Tasks that these tasks submit wait for the next turn, behind the sockets and timers. */
void tasks_run(weir_loop *loop)
{
    mpsc_take(&loop->inbox.queue, &loop->tasks.ready);
    uint64_t began_ns = loop->core.now_ns;
    for (size_t count = 1, waiting = loop->tasks.ready.count; count <= waiting; count++) {
        if (count == 1)
            share_begin_phase();
        run_first(loop, 0);
        if (loop_allowance_spent(loop, count, began_ns))
            break;
    }
}

void tasks_close(weir_loop *loop)
{
    mpsc_close(&loop->inbox.queue, &loop->tasks.ready);
    while (loop->tasks.ready.count > 0)
        run_first(loop, WEIR_ECANCELED);
    while (atomic_load(&loop->inbox.wakes_done) != loop->tasks.wakes_owed)
        sched_yield();
}

uint64_t tasks_queued(const weir_loop *loop)
{
    uint64_t ran = loop->tasks.ran;
    uint64_t submitted = loop->tasks.submitted + loop->inbox.submitted + loop->inbox.bounded_submitted;
    return submitted > ran ? submitted - ran : 0;
}
