/* stop.c: takes one loop through the states of a drain, which loop.h lists, as far as its group's phase and
 * its deadline allow. It refuses tasks only once its channels, sockets and jobs are gone, so that every
 * completion finds a loop to run on. */
#include "loop/state.h"

enum {
    /* Even with no time allowed, what closes at once on a drain is not counted as aborted. */
    MIN_TURNS_IN_STATE = 3,
    /* How long after the deadline weir_group_stop still waits for jobs. */
    PATIENCE_MS = 250,
};

static enum group_phase group_phase(const weir_loop *loop)
{
    return loop->stop.drain->phase;
}

static bool is_overdue(const weir_loop *loop)
{
    return loop->core.now_ns >= loop->stop.deadline_ns;
}

/* The group waits for each loop until it has counted its accepted work. */
static void finish_counting(weir_loop *loop)
{
    if (atomic_exchange(&loop->stop.is_counting, false))
        drain_let_go(loop);
}

static void enter_phase(weir_loop *loop, enum loop_state state, weir_drain_phase phase)
{
    loop_set_state(loop, state);
    loop->stop.turns_in_state = 0;
    drain_hooks_run(loop, phase);
    if (loop->core.scheduler)
        loop->core.scheduler->drain(loop->core.scheduler);
}

static bool may_begin_closing(const weir_loop *loop)
{
    return loop->state == LOOP_FINISHING && (group_phase(loop) >= GROUP_CLOSING || is_overdue(loop));
}

static void catch_up(weir_loop *loop)
{
    if (loop->state == LOOP_RUNNING) {
        enter_phase(loop, LOOP_FINISHING, WEIR_DRAIN_FINISHING);
        finish_counting(loop);
    }
    if (may_begin_closing(loop))
        enter_phase(loop, LOOP_CLOSING, WEIR_DRAIN_CLOSING);
}

/* The request is a task, so that whatever its thread submitted earlier goes first. */
static void on_nudge(struct loop_task *task, int status)
{
    weir_loop *loop = CONTAINER_OF(task, weir_loop, stop.task);
    atomic_store(&loop->stop.task_queued, false);
    if (status == 0)
        catch_up(loop);
}

void stop_init(weir_loop *loop, struct drain *drain)
{
    loop->stop = (struct loop_stop){.deadline_ns = NEVER,
                                    .drain = drain_retain(drain),
                                    .task.run = on_nudge,
                                    .is_counting = true,
                                    .is_busy = true,
                                    .patience_ns = NEVER};
    for (size_t i = 0; i < COUNT_OF(loop->stop.hooks); i++)
        list_init(&loop->stop.hooks[i]);
}

static void destroy_transport(weir_loop *loop)
{
    loop->core.transport->ops->destroy(loop->core.transport);
    loop->core.transport = NULL;
}

enum loop_state stop_first_state(const weir_loop *loop)
{
    if (!loop_is_stopping(loop))
        return LOOP_RUNNING;
    return group_phase(loop) >= GROUP_CLOSING ? LOOP_CLOSING : LOOP_FINISHING;
}

void stop_nudge(weir_loop *loop)
{
    pthread_mutex_lock(&loop->lock);
    if (loop->state == LOOP_UNSTARTED && group_phase(loop) == GROUP_ENDING) {
        destroy_transport(loop);
        loop_announce_end(loop);
    }
    /* One that has yet to start sees the phase when it does. */
    bool has_started = loop->state >= LOOP_RUNNING && loop->state != LOOP_ENDED;
    pthread_mutex_unlock(&loop->lock);
    if (has_started && !atomic_exchange(&loop->stop.task_queued, true))
        (void)loop_submit(loop, &loop->stop.task); /* fails only if the loop has ended meanwhile */
}

void stop_request(weir_loop *loop, uint64_t timeout_ms)
{
    uint64_t deadline_ns = deadline_after(loop->core.network->now_ns(loop->core.network), timeout_ms);
    deadline_ns = MIN(deadline_ns, NEVER - 1); /* NEVER means that nobody has asked */

    pthread_mutex_lock(&loop->lock);
    bool is_first = !loop_is_stopping(loop);
    if (deadline_ns < loop->stop.deadline_ns)
        atomic_store(&loop->stop.deadline_ns, deadline_ns);
    bool is_empty = loop->state < LOOP_RUNNING || loop->state == LOOP_ENDED;
    pthread_mutex_unlock(&loop->lock);

    if (is_first)
        drain_enlist(loop);
    /* A loop that has not started has nothing to finish. It stays until the end, in case a task needs it. */
    if (is_first && is_empty) {
        drain_set_busy(loop, false);
        finish_counting(loop);
    }
    stop_nudge(loop);
}

uint64_t loop_deadline_ns(const weir_loop *loop)
{
    return loop->stop.deadline_ns;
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
    loop_set_state(loop, LOOP_ABORTING);
    loop->stop.patience_ns = deadline_after(loop->core.now_ns, PATIENCE_MS);
    if (open_channels(loop) > 0) {
        announce(loop, &loop->stop.aborted_channels);
        loop->core.scheduler->abort(loop->core.scheduler);
    }
    jobs_cancel_waiting(loop);
    loop_settle(loop);
    drain_give_up(loop);
}

static void end(weir_loop *loop)
{
    loop_set_state(loop, LOOP_CANCELLING_TASKS);
    tasks_close(loop);
    watchers_close(loop);
    loop_set_state(loop, LOOP_CANCELLING_TIMERS);
    timers_close(loop);
    slots_close(loop);
    loop_settle(loop);
    destroy_transport(loop);
    if (loop->driver != DRIVEN_BY_HOST)
        weir_pool_trim(loop->pool, WEIR_UNLIMITED);
    pthread_mutex_lock(&loop->lock);
    loop_announce_end(loop);
    pthread_mutex_unlock(&loop->lock);
}

static bool has_had_its_turns(weir_loop *loop)
{
    if (loop->stop.turns_in_state >= MIN_TURNS_IN_STATE)
        return true;
    loop->stop.turns_in_state++;
    return false;
}

static bool may_end(const weir_loop *loop)
{
    return loop->state >= LOOP_CLOSING && group_phase(loop) == GROUP_ENDING && nothing_remains(loop);
}

void stop_advance(weir_loop *loop)
{
    struct loop_stop *stop = &loop->stop;
    /* A request that is stuck behind a backlog of tasks must not hold up the deadline. */
    if (loop->state == LOOP_RUNNING && !(is_overdue(loop) && has_had_its_turns(loop)))
        return;
    catch_up(loop);
    if (loop->state == LOOP_CLOSING && has_had_its_turns(loop) && is_overdue(loop))
        abort_the_rest(loop);
    drain_set_busy(loop, loop->state < LOOP_CLOSING || !nothing_remains(loop));

    if (may_end(loop)) {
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
    bool has_news = loop->state >= LOOP_CLOSING && loop->stop.is_busy && nothing_remains(loop);
    if (has_news || may_begin_closing(loop) || may_end(loop))
        return 0;
    return loop->state == LOOP_ABORTING ? loop->stop.patience_ns : loop->stop.deadline_ns;
}

int stop_wait(weir_loop *loop, const struct timespec *give_up)
{
    pthread_mutex_lock(&loop->lock);
    while (loop->state != LOOP_ENDED && !loop->stop.held_by_jobs)
        pthread_cond_wait(&loop->changed, &loop->lock);
    while (loop->state != LOOP_ENDED && thread_wait_until(&loop->changed, &loop->lock, give_up))
        continue;
    bool ended = loop->state == LOOP_ENDED, join = ended && loop->joinable;
    int err = ended && !loop->stop.aborted_channels ? 0 : WEIR_ETIMEDOUT;
    if (join)
        loop->joinable = false;
    pthread_mutex_unlock(&loop->lock);
    if (join)
        pthread_join(loop->thread, NULL);
    return err;
}
