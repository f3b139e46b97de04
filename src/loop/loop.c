/* loop.c: a loop's birth and memory, its thread, and what it tells about itself. */
#include "base/checking.h"
#include "base/clock.h"
#include "base/random.h"
#include "loop/budget.h"
#include "loop/state.h"

#include <weir/base/log.h>
#include <weir/base/memory.h>

FAST_THREAD_LOCAL weir_loop *loop_current;
FAST_THREAD_LOCAL const char *_Atomic loop_running_handler;

weir_loop *loop_new(const weir_group_options *options, size_t index, struct drain *drain)
{
    weir_loop *loop = weir_calloc(1, sizeof *loop);
    if (!loop)
        return NULL;
    list_init(&loop->jobs);
    list_init(&loop->watchers);
    stop_init(loop, drain);
    loop->trim_due_ns = NEVER;
    atomic_init(&loop->gauges.busy_since_ns, NEVER);
    loop->pool = options->pool;
    weir_pool_retain(loop->pool);
    loop->max_tasks = options->max_tasks;
    loop->wanted_io = options->io;
    loop->core_index = options->pin_threads ? (int)index : THREAD_UNPINNED;
    thread_format_name(loop->name, options->name, index);
    atomic_init(&loop->references, 1);
    pthread_mutex_init(&loop->lock, NULL);
    thread_init_condition(&loop->changed);
    return loop;
}

void loop_adopt(weir_loop *loop, struct transport *transport, enum loop_driver driver, struct loop_host *host)
{
    loop->core.transport = transport;
    loop->core.network = transport->network;
    loop->io = transport->io;
    loop->driver = driver;
    loop->host = host;
    checking_look();
    loop->core.is_checked = checking_is_on || host;
    loop->random_state = transport->network->seed(transport->network);
    loop_read_clock(loop);
    if (driver == DRIVEN_BY_THREAD)
        return;
    loop->thread = pthread_self();
    loop->has_owner = driver == DRIVEN_BY_OWNER || (host && host->owns_thread);
    loop_set_state(loop, LOOP_RUNNING);
}

void loop_retain(weir_loop *loop)
{
    atomic_fetch_add_explicit(&loop->references, 1, memory_order_relaxed);
}

void loop_release(weir_loop *loop)
{
    if (atomic_fetch_sub_explicit(&loop->references, 1, memory_order_acq_rel) != 1)
        return;
    if (loop->core.scheduler)
        loop->core.scheduler->free(loop->core.scheduler);
    if (loop->host && loop->host->release)
        loop->host->release(loop->host);
    timer_queue_destroy(&loop->timers);
    budget_release(loop->core.budget);
    drain_release(loop->stop.drain);
    weir_pool_release(loop->pool);
    pthread_cond_destroy(&loop->changed);
    pthread_mutex_destroy(&loop->lock);
    weir_free(loop);
}

static inline bool may_follow(enum loop_state state, enum loop_state next)
{
    switch (state) {
    case LOOP_UNSTARTED:
        return next == LOOP_STARTING || next == LOOP_RUNNING || next == LOOP_ENDED;
    case LOOP_STARTING:
        return (next >= LOOP_RUNNING && next <= LOOP_CLOSING) || next == LOOP_ENDED;
    case LOOP_RUNNING: /* A child of fork ends a loop for which it gets no transport. */
        return next == LOOP_FINISHING || next == LOOP_ENDED;
    case LOOP_CLOSING:
        return next == LOOP_ABORTING || next == LOOP_CANCELLING_TASKS;
    default:
        return next == state + 1;
    }
}

void loop_set_state(weir_loop *loop, enum loop_state state)
{
    INVARIANT(may_follow(loop->state, state));
    atomic_store(&loop->state, state);
}

enum loop_state loop_state(const weir_loop *loop)
{
    return loop->state;
}

void loop_announce_end(weir_loop *loop)
{
    loop->running_handler = NULL;
    loop_set_state(loop, LOOP_ENDED);
    pthread_cond_broadcast(&loop->changed);
}

static bool prepare_thread(weir_loop *loop)
{
    pthread_setname_np(pthread_self(), loop->name);
    int err = loop->core_index == THREAD_UNPINNED ? 0 : thread_pin(loop->core_index);
    if (err)
        weir_log(WEIR_LOG_WARNING, "loop %s is not pinned to a core: %s", loop->name, weir_strerror(err));

    weir_error error;
    struct transport *transport = loop->core.transport;
    err = transport->ops->start(transport, &error);
    if (err) {
        weir_log(WEIR_LOG_ERROR, "loop %s cannot start: %s", loop->name, error.message);
        transport->ops->destroy(transport);
        loop->core.transport = NULL;
    }
    pthread_mutex_lock(&loop->lock);
    if (err) {
        loop->start_error = err;
        loop_announce_end(loop);
    } else {
        loop->running_handler = &loop_running_handler;
        loop_set_state(loop, stop_first_state(loop));
        pthread_cond_broadcast(&loop->changed);
    }
    pthread_mutex_unlock(&loop->lock);
    return !err;
}

static void *run_thread(void *arg)
{
    weir_loop *loop = arg;
    clockid_t cpu_clock = 0;
    pthread_getcpuclockid(pthread_self(), &cpu_clock);
    loop->gauges.cpu_clock = cpu_clock;
    if (prepare_thread(loop))
        while (loop_turn(loop, NEVER))
            continue;
    loop->gauges.final_cpu_ns = clock_read_ns(CLOCK_THREAD_CPUTIME_ID);
    loop->gauges.cpu_clock = 0;
    loop_release(loop);
    return NULL;
}

static NOINLINE int start_thread(weir_loop *loop)
{
    int err = 0;
    pthread_mutex_lock(&loop->lock);
    if (loop->state == LOOP_UNSTARTED) {
        err = loop->transport_is_parents ? fork_renew_transport(loop, NULL) : 0;
        if (!err)
            err = thread_start(&loop->thread, run_thread, loop);
        if (!err) {
            loop_retain(loop); /* for the thread, which cannot get far without the lock */
            loop->joinable = true;
            loop_set_state(loop, LOOP_STARTING);
        }
    }
    while (loop->state == LOOP_STARTING)
        pthread_cond_wait(&loop->changed, &loop->lock);
    if (loop->state == LOOP_ENDED)
        err = loop->start_error ? loop->start_error : WEIR_ECLOSED;
    pthread_mutex_unlock(&loop->lock);
    return err;
}

int loop_start(weir_loop *loop)
{
    enum loop_state state = loop->state;
    return LIKELY(state >= LOOP_RUNNING && state != LOOP_ENDED) ? 0 : start_thread(loop);
}

weir_loop *loop_enter(weir_loop *loop)
{
    weir_loop *previous = loop_current;
    loop_current = loop;
    loop_read_clock(loop);
    share_reset();
    return previous;
}

void loop_leave(weir_loop *previous)
{
    loop_current = previous;
}

bool loop_is_turning(const weir_loop *loop)
{
    return loop->in_turn;
}

bool loop_is_stopping(const weir_loop *loop)
{
    return loop->stop.deadline_ns != NEVER;
}

bool loop_has_owner(const weir_loop *loop)
{
    return loop->has_owner;
}

weir_loop *weir_loop_current(void)
{
    return loop_current;
}

bool weir_loop_is_current(const weir_loop *loop)
{
    if (LIKELY(loop_current))
        return loop_current == loop;
    return loop->has_owner && pthread_equal(loop->thread, pthread_self());
}

uint64_t weir_loop_now_ns(const weir_loop *loop)
{
    /* Between the runs of a loop without a thread, the last turn may be long ago. */
    if (UNLIKELY(loop_current != loop))
        return loop->core.network->now_ns(loop->core.network);
    if (UNLIKELY(loop->core.clock_is_old))
        look_check_clock(loop_current);
    return loop->core.now_ns;
}

uint64_t weir_loop_now_ms(const weir_loop *loop)
{
    return weir_loop_now_ns(loop) / NS_PER_MS;
}

uint64_t weir_loop_wall_ms(weir_loop *loop)
{
    uint64_t now_ns = weir_loop_now_ns(loop);
    if (UNLIKELY(now_ns >= loop->wall_ticks_at_ns)) {
        uint64_t wall_ns = loop->core.network->wall_ns(loop->core.network);
        loop->wall_ms = wall_ns / NS_PER_MS;
        loop->wall_ticks_at_ns = now_ns + NS_PER_MS - wall_ns % NS_PER_MS;
    }
    return loop->wall_ms;
}

uint64_t weir_loop_random(weir_loop *loop)
{
    return random_step(&loop->random_state);
}

weir_pool *weir_loop_pool(const weir_loop *loop)
{
    return loop->pool;
}

weir_io weir_loop_io(const weir_loop *loop)
{
    return loop->io;
}
