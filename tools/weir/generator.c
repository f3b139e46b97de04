/* generator.c: each loop has a worker with a share of the connections, and they share nothing as they run. */
#include "generator.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/param.h>
#include <time.h>

enum {
    OPENING_AT_ONCE = 64, /* for each worker: more could overflow the server's backlog */
    PATTERN_OFFSETS = 65521,
    CLOSE_TIMEOUT_MS = 5000,
};

struct connection {
    struct worker *worker;
    weir_ctx *ctx; /* NULL unless it is open */
    size_t number;
    uint64_t round, sent_at_ns;
    weir_bytes awaited; /* what is still to come of the reply */
};

struct worker {
    struct generator *generator;
    weir_loop *loop;
    struct connection *connections;
    size_t count, opened, unanswered;
    enum { WORKER_CONNECTING, WORKER_SENDING, WORKER_STOPPING } phase;
    weir_timer *sweeper;
    weir_block *pattern;
    _Atomic uint64_t exchanges;
    struct histogram latencies_ns;
};

struct generator {
    const struct plan *plan;
    weir_group *group;
    weir_future *milestones[MILESTONES];
    atomic_size_t connected, workers_answered;
    atomic_bool ended;
    char fault[512];
    uint8_t *pattern;
    struct connection *connections;
    size_t worker_count;
    struct worker workers[];
};

uint64_t precise_now_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

static void release_waiters(struct generator *generator, int status)
{
    for (size_t i = 0; i < MILESTONES; i++)
        weir_future_complete(generator->milestones[i], status);
}

static WEIR_PRINTF(2, 3) void fail(struct generator *generator, const char *format, ...)
{
    if (atomic_exchange(&generator->ended, true))
        return;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(generator->fault, sizeof generator->fault, format, arguments);
    va_end(arguments);
    release_waiters(generator, WEIR_EPROTO);
}

void generator_interrupt(void *arg, int signo)
{
    (void)signo;
    struct generator *generator = arg;
    generator->ended = true;
    release_waiters(generator, 0);
}

/* Messages differ by connection and by round, so that a stale or misdirected reply is caught. */
static int send_next(struct connection *connection)
{
    struct worker *worker = connection->worker;
    size_t offset = (connection->number * 7919 + connection->round++) % PATTERN_OFFSETS;
    weir_bytes message = {worker->generator->pattern + offset, worker->generator->plan->message_bytes,
                          worker->pattern};
    connection->awaited = message;
    connection->sent_at_ns = precise_now_ns();
    worker->unanswered++;
    return weir_ctx_write(connection->ctx, weir_msg_of_bytes(&message));
}

static void note_if_answered(struct worker *worker)
{
    struct generator *generator = worker->generator;
    if (worker->phase == WORKER_STOPPING && worker->unanswered == 0 &&
        ++generator->workers_answered == generator->worker_count)
        weir_future_complete(generator->milestones[ALL_ANSWERED], 0);
}

static void open_next(struct worker *worker);

static int finish_exchange(struct connection *connection)
{
    struct worker *worker = connection->worker;
    struct generator *generator = worker->generator;
    worker->unanswered--;
    if (connection->round > 1 || generator->plan->idle) {
        histogram_add(&worker->latencies_ns, precise_now_ns() - connection->sent_at_ns);
        atomic_store_explicit(&worker->exchanges, worker->latencies_ns.count, memory_order_relaxed);
    }
    if (connection->round == 1) {
        if (++generator->connected == generator->plan->connections)
            weir_future_complete(generator->milestones[ALL_CONNECTED], 0);
        open_next(worker);
    }
    note_if_answered(worker);
    return worker->phase == WORKER_SENDING && !generator->ended ? send_next(connection) : 0;
}

static int on_active(weir_ctx *ctx)
{
    struct connection *connection = weir_ctx_arg(ctx);
    connection->ctx = ctx;
    return send_next(connection);
}

static int on_read(weir_ctx *ctx, weir_msg msg)
{
    struct connection *connection = weir_ctx_arg(ctx);
    const weir_bytes *reply = weir_msg_bytes(msg);
    if (!weir_bytes_starts_with(&connection->awaited, reply->data, reply->len)) {
        fail(connection->worker->generator, "reply %" PRIu64 " on connection %zu differs from what was sent",
             connection->round, connection->number);
        return 0;
    }
    weir_bytes_skip(&connection->awaited, reply->len);
    return connection->awaited.len == 0 ? finish_exchange(connection) : 0;
}

static int on_input_end(weir_ctx *ctx)
{
    struct connection *connection = weir_ctx_arg(ctx);
    fail(connection->worker->generator, "the server closed connection %zu", connection->number);
    return weir_ctx_fire_input_end(ctx);
}

static int on_error(weir_ctx *ctx, const weir_error *error)
{
    struct connection *connection = weir_ctx_arg(ctx);
    fail(connection->worker->generator, "connection %zu: %s", connection->number, error->message);
    weir_channel_abort(weir_ctx_channel(ctx), error->code);
    return 0;
}

static void on_inactive(weir_ctx *ctx)
{
    struct connection *connection = weir_ctx_arg(ctx);
    connection->ctx = NULL;
    fail(connection->worker->generator, "connection %zu ended: %s", connection->number,
         weir_strerror(weir_channel_close_reason(weir_ctx_channel(ctx))));
}

static const weir_handler checker =
    WEIR_HANDLER(.name = "checker", .active = on_active, .inactive = on_inactive, .read = on_read,
                 .input_end = on_input_end, .error = on_error);

static int set_up(weir_channel *channel, void *arg)
{
    const struct connection *connection = arg;
    return encryption_add(&connection->worker->generator->plan->encryption, channel);
}

static void on_connected(weir_channel *channel, const weir_error *error, void *arg)
{
    struct connection *connection = arg;
    if (!channel)
        fail(connection->worker->generator, "%s", error->message);
}

static void open_next(struct worker *worker)
{
    const struct plan *plan = worker->generator->plan;
    if (worker->opened == worker->count || worker->generator->ended)
        return;
    struct connection *connection = &worker->connections[worker->opened++];
    connection->worker = worker;
    connection->number = (size_t)(connection - worker->generator->connections) + 1;
    char with_port[sizeof plan->host + sizeof ":4294967295"];
    if (plan->ports)
        snprintf(with_port, sizeof with_port, "%s:%u", plan->host,
                 plan->first_port + (unsigned)((connection->number - 1) % plan->ports));
    weir_error error;
    if (weir_connect(&WEIR_CLIENT(.address = plan->ports ? with_port : plan->host, .setup = set_up,
                                  .handler = &checker, .done = on_connected, .arg = connection,
                                  .loop = worker->loop, .local_address = plan->local_address,
                                  .timeout_ms = plan->timeout_ms),
                     NULL, &error))
        fail(worker->generator, "%s", error.message);
}

/* One timer looks for overdue replies, so that no exchange pays for a timer of its own. */
static void sweep(void *arg, int status)
{
    struct worker *worker = arg;
    uint64_t timeout_ms = worker->generator->plan->timeout_ms, now_ns = precise_now_ns();
    for (size_t i = 0; status == 0 && worker->unanswered > 0 && i < worker->opened; i++) {
        const struct connection *connection = &worker->connections[i];
        if (connection->awaited.len > 0 && (now_ns - connection->sent_at_ns) / 1000000 >= timeout_ms)
            fail(worker->generator, "no whole reply on connection %zu within %" PRIu64 " ms",
                 connection->number, timeout_ms);
    }
}

static void start_worker(void *arg, int status)
{
    struct worker *worker = arg;
    const struct plan *plan = worker->generator->plan;
    worker->pattern =
        weir_block_wrap(worker->generator->pattern, plan->message_bytes + PATTERN_OFFSETS, NULL, NULL);
    int err = status ? status : weir_timer_new(worker->loop, sweep, worker, &worker->sweeper);
    if (err) {
        fail(worker->generator, "start a worker: %s", weir_strerror(err));
        return;
    }
    uint64_t period_ms = MIN(plan->timeout_ms / 2 + 1, 1000);
    weir_timer_start(worker->sweeper, period_ms, period_ms);
    for (int i = 0; i < OPENING_AT_ONCE; i++)
        open_next(worker);
}

static void begin_sending(void *arg, int status)
{
    (void)status;
    struct worker *worker = arg;
    worker->phase = WORKER_SENDING;
    for (size_t i = 0; i < worker->count && !worker->generator->ended; i++) {
        int err = send_next(&worker->connections[i]);
        if (err)
            fail(worker->generator, "send on connection %zu: %s", worker->connections[i].number,
                 weir_strerror(err));
    }
}

static void stop_sending(void *arg, int status)
{
    (void)status;
    struct worker *worker = arg;
    worker->phase = WORKER_STOPPING;
    note_if_answered(worker);
}

/* A server that has gone wrong may never finish an orderly close. */
static void abort_connections(void *arg, int status)
{
    (void)status;
    struct worker *worker = arg;
    for (size_t i = 0; i < worker->opened; i++)
        if (worker->connections[i].ctx)
            weir_channel_abort(weir_ctx_channel(worker->connections[i].ctx), 0);
}

static void tell_workers(struct generator *generator, weir_callback *task)
{
    for (size_t i = 0; i < generator->worker_count; i++) {
        int err = weir_loop_post(generator->workers[i].loop, task, &generator->workers[i]);
        if (err)
            fail(generator, "reach a worker's loop: %s", weir_strerror(err));
    }
}

struct generator *generator_new(const struct plan *plan, weir_group *group)
{
    size_t workers = MIN(weir_group_size(group), plan->connections);
    struct generator *generator = calloc(1, sizeof *generator + workers * sizeof(struct worker));
    if (!generator)
        return NULL;
    generator->plan = plan;
    generator->group = group;
    generator->worker_count = workers;
    generator->connections = calloc(plan->connections, sizeof *generator->connections);
    generator->pattern = malloc(plan->message_bytes + PATTERN_OFFSETS);
    bool complete = generator->connections && generator->pattern;
    for (size_t i = 0; i < MILESTONES; i++)
        complete = complete && weir_future_new(NULL, &generator->milestones[i]) == 0;
    if (!complete) {
        generator_free(generator);
        return NULL;
    }
    for (size_t i = 0; i < plan->message_bytes + PATTERN_OFFSETS; i++)
        generator->pattern[i] = (uint8_t)random();
    for (size_t i = 0; i < workers; i++) {
        struct worker *worker = &generator->workers[i];
        size_t first = plan->connections * i / workers;
        worker->generator = generator;
        worker->loop = weir_group_loop(group, i);
        worker->connections = generator->connections + first;
        worker->count = plan->connections * (i + 1) / workers - first;
    }
    return generator;
}

void generator_connect(struct generator *generator)
{
    tell_workers(generator, start_worker);
}

void generator_begin_sending(struct generator *generator)
{
    tell_workers(generator, begin_sending);
}

void generator_stop_sending(struct generator *generator)
{
    tell_workers(generator, stop_sending);
}

bool generator_wait(struct generator *generator, enum milestone milestone, uint64_t timeout_ms)
{
    return weir_future_wait(generator->milestones[milestone], timeout_ms) != WEIR_ETIMEDOUT;
}

size_t generator_connected(const struct generator *generator)
{
    return generator->connected;
}

uint64_t generator_exchanges(const struct generator *generator)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < generator->worker_count; i++)
        sum += generator->workers[i].exchanges;
    return sum;
}

const char *generator_finish(struct generator *generator, struct histogram *latencies_ns)
{
    generator->ended = true;
    if (weir_future_wait(generator->milestones[RUN_ENDED], 0) == WEIR_EPROTO)
        tell_workers(generator, abort_connections);
    (void)weir_group_stop(generator->group, CLOSE_TIMEOUT_MS);
    for (size_t i = 0; i < generator->worker_count; i++)
        histogram_merge(latencies_ns, &generator->workers[i].latencies_ns);
    return generator->fault[0] ? generator->fault : NULL;
}

void generator_free(struct generator *generator)
{
    for (size_t i = 0; i < generator->worker_count; i++) {
        weir_timer_free(generator->workers[i].sweeper);
        weir_block_release(generator->workers[i].pattern);
    }
    for (size_t i = 0; i < MILESTONES; i++)
        weir_future_release(generator->milestones[i]);
    free(generator->connections);
    free(generator->pattern);
    free(generator);
}
