/* stop.c: the end of a loop. It drains, aborts what is left at the deadline, and turns on until its channels,
 * sockets and jobs are gone. Only then does it refuse tasks, so every completion finds a loop to run on. */
#include "loop/state.h"

enum {
    /* Even with no time allowed, what closes at once on a drain is not counted as aborted. */
    MIN_TURNS_DRAINING = 3,
    /* How long after the deadline weir_group_stop still waits for jobs. */
    PATIENCE_MS = 250,
};

static void begin_draining(weir_loop *loop)
{
    if (loop->core.draining)
        return;
    loop->core.draining = true;
    if (loop->core.scheduler)
        loop->core.scheduler->drain(loop->core.scheduler);
}

/* The request is a task, so that whatever its thread submitted earlier goes first. */
static void on_request(struct loop_task *task, int status)
{
    weir_loop *loop = CONTAINER_OF(task, weir_loop, stop.task);
    atomic_store(&loop->stop.task_queued, false);
    if (status == 0)
        begin_draining(loop);
}

void stop_init(weir_loop *loop)
{
    atomic_init(&loop->stop.deadline_ns, NEVER);
    loop->stop.task.run = on_request;
    loop->stop.patience_ns = NEVER;
}

static void destroy_transport(weir_loop *loop)
{
    loop->core.transport->ops->destroy(loop->core.transport);
    loop->core.transport = NULL;
}

void stop_request(weir_loop *loop, uint64_t timeout_ms)
{
    uint64_t deadline_ns = deadline_after(loop->core.network->now_ns(loop->core.network), timeout_ms);
    deadline_ns = MIN(deadline_ns, NEVER - 1); /* NEVER means that nobody has asked */

    pthread_mutex_lock(&loop->lock);
    if (loop->life == LOOP_UNSTARTED) {
        destroy_transport(loop);
        loop_announce_end(loop);
    }
    if (deadline_ns < loop->stop.deadline_ns)
        atomic_store(&loop->stop.deadline_ns, deadline_ns);
    pthread_mutex_unlock(&loop->lock);

    if (!atomic_exchange(&loop->stop.task_queued, true))
        (void)loop_submit(loop, &loop->stop.task); /* fails only if the loop has ended already */
}

static size_t open_channels(const weir_loop *loop)
{
    return loop->core.scheduler ? loop->core.scheduler->channels : 0;
}

static bool nothing_remains(const weir_loop *loop)
{
    return open_channels(loop) == 0 && loop->core.transport->sockets == 0 && list_is_empty(&loop->jobs);
}

static void announce(weir_loop *loop, bool *fact)
{
    pthread_mutex_lock(&loop->lock);
    *fact = true;
    pthread_cond_broadcast(&loop->changed);
    pthread_mutex_unlock(&loop->lock);
}

static void abort_the_rest(weir_loop *loop)
{
    loop->stop.past_deadline = true;
    loop->stop.patience_ns = deadline_after(loop->core.now_ns, PATIENCE_MS);
    if (open_channels(loop) > 0) {
        announce(loop, &loop->stop.aborted_channels);
        loop->core.scheduler->abort(loop->core.scheduler);
    }
    jobs_cancel_waiting(loop);
    loop_settle(loop);
}

static void end(weir_loop *loop)
{
    tasks_close(loop);
    watchers_close(loop);
    timers_close(loop);
    loop_settle(loop);
    destroy_transport(loop);
    if (loop->driver != DRIVEN_BY_HOST)
        weir_pool_trim(loop->pool, WEIR_UNLIMITED);
    pthread_mutex_lock(&loop->lock);
    loop_announce_end(loop);
    pthread_mutex_unlock(&loop->lock);
}

void stop_advance(weir_loop *loop)
{
    struct loop_stop *stop = &loop->stop;
    bool overdue = loop->core.now_ns >= stop->deadline_ns;
    if (!loop->core.draining) {
        /* The request is stuck behind a backlog of tasks, which must not hold up the deadline. */
        if (overdue && ++stop->turns_draining >= MIN_TURNS_DRAINING) {
            stop->turns_draining = 0;
            begin_draining(loop);
        }
        return;
    }
    if (stop->turns_draining < MIN_TURNS_DRAINING)
        stop->turns_draining++;
    else if (overdue && !stop->past_deadline)
        abort_the_rest(loop);

    if (nothing_remains(loop)) {
        end(loop);
    } else if (loop->core.now_ns >= stop->patience_ns) {
        bool held = !list_is_empty(&loop->jobs);
        stop->patience_ns = held ? NEVER : deadline_after(loop->core.now_ns, PATIENCE_MS);
        if (held)
            announce(loop, &stop->held_by_jobs);
    }
}

uint64_t stop_due_ns(weir_loop *loop)
{
    if (nothing_remains(loop))
        return 0;
    return loop->stop.past_deadline ? loop->stop.patience_ns : loop->stop.deadline_ns;
}

int stop_wait(weir_loop *loop, const struct timespec *give_up)
{
    pthread_mutex_lock(&loop->lock);
    while (loop->life != LOOP_ENDED && !loop->stop.held_by_jobs)
        pthread_cond_wait(&loop->changed, &loop->lock);
    while (loop->life != LOOP_ENDED && thread_wait_until(&loop->changed, &loop->lock, give_up))
        continue;
    bool ended = loop->life == LOOP_ENDED, join = ended && loop->joinable;
    int err = ended && !loop->stop.aborted_channels ? 0 : WEIR_ETIMEDOUT;
    if (join)
        loop->joinable = false;
    pthread_mutex_unlock(&loop->lock);
    if (join)
        pthread_join(loop->thread, NULL);
    return err;
}
