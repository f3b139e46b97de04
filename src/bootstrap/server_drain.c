/* server_drain.c: drains one server's listeners and connections, while its groups live on. */
#include "bootstrap/server.h"

#include <weir/base/memory.h>

/* Brings one worker's connections up to date with the drain. */
struct visit {
    struct loop_task task;
    struct server_drain *drain;
    weir_loop *loop;
    atomic_bool is_queued;
    bool is_member; /* of the cohort, until it has first run */
};

/* Its timer and its own tasks are on the first worker. */
struct server_drain {
    weir_server *server;
    weir_callback *done;
    void *arg;
    uint64_t deadline_ns;
    struct loop_task begin, end;
    weir_timer timer;
    bool has_timer;
    atomic_size_t references; /* the drain until `done`, its timer, and each queued visit */
    size_t visit_count;
    struct visit visits[];
};

static void release(struct server_drain *drain)
{
    if (atomic_fetch_sub(&drain->references, 1) != 1)
        return;
    for (size_t i = 0; i < drain->visit_count; i++)
        loop_release(drain->visits[i].loop);
    server_release(drain->server);
    weir_free(drain);
}

static void leave_cohort(struct visit *visit)
{
    if (visit->is_member) {
        visit->is_member = false;
        cohort_leave(&visit->drain->server->cohort);
    }
}

static void run_visit(struct loop_task *task, int status)
{
    struct visit *visit = CONTAINER_OF(task, struct visit, task);
    struct server_drain *drain = visit->drain;
    visit->is_queued = false;
    scheduler_drain_cohort(visit->loop, &drain->server->cohort, visit->is_member);
    leave_cohort(visit);
    release(drain);
}

static void visit_workers(struct server_drain *drain)
{
    for (size_t i = 0; i < drain->visit_count; i++) {
        struct visit *visit = &drain->visits[i];
        if (atomic_exchange(&visit->is_queued, true))
            continue;
        atomic_fetch_add(&drain->references, 1);
        /* A loop that has ended has no connections. The caller's reference is not the last. */
        if (loop_submit(visit->loop, &visit->task)) {
            leave_cohort(visit);
            atomic_fetch_sub(&drain->references, 1);
        }
    }
}

static void abort_the_rest(struct server_drain *drain)
{
    drain->server->cohort.deadline_ns = 0;
    server_stop_listening(drain->server);
    visit_workers(drain);
}

static void drop_timer(struct server_drain *drain)
{
    drain->has_timer = false;
    timer_destroy(&drain->timer);
    release(drain);
}

/* A timer is cancelled only when the group's own drain has dealt with every channel, or is aborting them. */
static void deadline_passed(void *arg, int status)
{
    abort_the_rest(arg);
    drop_timer(arg);
}

static void begin(struct loop_task *task, int status)
{
    struct server_drain *drain = CONTAINER_OF(task, struct server_drain, begin);
    weir_server *server = drain->server;
    weir_loop *loop = drain->visits[0].loop;
    server->cohort.deadline_ns = drain->deadline_ns;
    for (size_t i = 0; i < server->listener_count; i++)
        listener_drain(&server->listeners[i]);
    for (size_t i = 0; i < drain->visit_count; i++) {
        drain->visits[i].is_member = true;
        cohort_join(&server->cohort);
    }
    drain->has_timer = timer_init(&drain->timer, loop, deadline_passed, drain) == 0;
    if (drain->has_timer) {
        uint64_t left_ns = drain->deadline_ns - MIN(weir_loop_now_ns(loop), drain->deadline_ns);
        atomic_fetch_add(&drain->references, 1);
        weir_timer_start(&drain->timer, left_ns / NS_PER_MS, 0);
        visit_workers(drain);
    } else {
        abort_the_rest(drain); /* Nothing else could keep the deadline. */
    }
    cohort_leave(&server->cohort);
}

static void report(struct server_drain *drain)
{
    if (drain->done)
        drain->done(drain->arg, drain->server->cohort.was_cut_short ? WEIR_ETIMEDOUT : 0);
    release(drain);
}

static void end(struct loop_task *task, int status)
{
    struct server_drain *drain = CONTAINER_OF(task, struct server_drain, end);
    bool had_timer = drain->has_timer;
    report(drain);
    if (had_timer)
        drop_timer(drain);
}

void server_drain_end(struct server_drain *drain)
{
    if (loop_submit(drain->visits[0].loop, &drain->end))
        report(drain);
}

int weir_server_drain(weir_server *server, uint64_t timeout_ms, weir_callback *done, void *arg)
{
    weir_group *workers = server->options.workers;
    size_t count = weir_group_size(workers);
    struct server_drain *drain = weir_calloc(1, sizeof *drain + count * sizeof(struct visit));
    if (!drain)
        return WEIR_ENOMEM;
    struct network *network = loop_core(server->first_worker)->network;
    uint64_t deadline_ns = deadline_after(network->now_ns(network), timeout_ms);
    *drain = (struct server_drain){.server = server,
                                   .done = done,
                                   .arg = arg,
                                   .deadline_ns = MIN(deadline_ns, NEVER - 1),
                                   .begin.run = begin,
                                   .end.run = end,
                                   .references = 1,
                                   .visit_count = count};
    server_retain(server);
    for (size_t i = 0; i < count; i++) {
        drain->visits[i] =
            (struct visit){.task.run = run_visit, .drain = drain, .loop = group_loop(workers, i)};
        loop_retain(drain->visits[i].loop);
    }
    struct server_drain *none = NULL;
    if (!atomic_compare_exchange_strong(&server->drain, &none, drain)) {
        release(drain);
        return WEIR_EEXIST;
    }
    /* The task takes over the handle's place in the cohort. */
    int err = loop_submit(server->first_worker, &drain->begin);
    if (err) {
        server->drain = NULL;
        release(drain);
    }
    return err;
}
