/* client_pool.c: matches waiters with connections.
 *
 * All but `references` belongs to the loop. What a user's callback asks of the pool takes effect in a later
 * task, so the lists never change under the code that runs the callback. */
#include "base/list.h"
#include "bootstrap/attempt.h"
#include "bootstrap/backoff.h"
#include "bootstrap/dial.h"

#include <weir/base/memory.h>
#include <weir/bootstrap/client_pool.h>

struct weir_client_pool {
    struct target target;
    weir_client_pool_options options;
    atomic_size_t references; /* the user, each waiter and connection, `serve_task` and `retry` */
    struct list waiters;      /* oldest first */
    struct list idle;         /* the last one used is at the end */
    struct list dialling;
    size_t waiter_count, connection_count, dialling_count, lent_count;
    struct loop_task serve_task, free_task;
    struct backoff backoff;
    weir_timer retry;   /* exists only while `backing_off` */
    weir_error failure; /* of the last connect, if it is being retried */
    bool retries, backing_off, serve_queued, shut;
};

struct connection {
    struct list node;
    weir_client_pool *pool;
    struct dial dial;
    weir_timer expiry;
    bool lent;
};

struct waiter {
    weir_attempt attempt;
    struct list node;
    weir_client_pool *pool;
    weir_timer deadline;
    weir_connected *done;
    void *arg;
};

static void serve(weir_client_pool *pool);

static void retain(weir_client_pool *pool)
{
    atomic_fetch_add(&pool->references, 1);
}

static void release(weir_client_pool *pool)
{
    if (atomic_fetch_sub(&pool->references, 1) > 1)
        return;
    target_destroy(&pool->target);
    if (pool->options.closed)
        pool->options.closed(pool->target.arg);
    loop_release(pool->target.loop);
    weir_free(pool);
}

/* Waiters */

static void answer(struct waiter *waiter, weir_channel *channel, const weir_error *error)
{
    weir_client_pool *pool = waiter->pool;
    waiter->done(channel, error, waiter->arg);
    attempt_finish(&waiter->attempt);
    release(pool);
}

static void refuse(struct waiter *waiter, int code)
{
    weir_client_pool *pool = waiter->pool;
    weir_error error;
    if (code == WEIR_ETIMEDOUT && pool->failure.code) {
        weir_error_set(&error, code, "%s; waiting for another try", pool->failure.message);
    } else {
        weir_error_set(&error, code, "%s",
                       code == WEIR_EAGAIN ? "too many wait for the pool" : "waiting for the pool");
        target_blame(&pool->target, NULL, &error);
    }
    answer(waiter, NULL, &error);
}

static struct waiter *dequeue(struct waiter *waiter)
{
    list_remove(&waiter->node);
    timer_destroy(&waiter->deadline);
    waiter->pool->waiter_count--;
    return waiter;
}

static struct waiter *dequeue_oldest(weir_client_pool *pool)
{
    return dequeue(CONTAINER_OF(pool->waiters.next, struct waiter, node));
}

static void waiter_expired(void *arg, int status)
{
    refuse(dequeue(arg), status ? status : WEIR_ETIMEDOUT);
}

static void waiter_cancelled(weir_attempt *attempt)
{
    refuse(dequeue(CONTAINER_OF(attempt, struct waiter, attempt)), WEIR_ECANCELED);
}

static void waiter_arrived(weir_attempt *attempt, int status)
{
    struct waiter *waiter = CONTAINER_OF(attempt, struct waiter, attempt);
    weir_client_pool *pool = waiter->pool;
    size_t unlent = pool->options.max_connections - pool->lent_count;
    if (!status && (pool->shut || loop_state(attempt->loop) >= LOOP_CLOSING))
        status = WEIR_ECANCELED;
    if (!status && pool->waiter_count >= unlent && pool->waiter_count - unlent >= pool->options.max_waiters)
        status = WEIR_EAGAIN;
    if (!status)
        status = timer_init(&waiter->deadline, attempt->loop, waiter_expired, waiter);
    if (status) {
        refuse(waiter, status);
        return;
    }
    weir_timer_start(&waiter->deadline, pool->options.acquire_timeout_ms, 0);
    list_append(&pool->waiters, &waiter->node);
    pool->waiter_count++;
    serve(pool);
}

/* Stopping, and backing off */

static void close_idle(struct connection *connection)
{
    list_remove(&connection->node);
    weir_timer_stop(&connection->expiry);
    weir_channel_close(connection->dial.channel);
}

static void shut(weir_client_pool *pool)
{
    if (pool->shut)
        return;
    pool->shut = true;
    while (pool->waiter_count)
        refuse(dequeue_oldest(pool), WEIR_ECANCELED);
    LIST_FOR_EACH (node, &pool->idle)
        close_idle(CONTAINER_OF(node, struct connection, node));
    LIST_FOR_EACH (node, &pool->dialling)
        dial_cancel(&CONTAINER_OF(node, struct connection, node)->dial);
    if (pool->backing_off) {
        pool->backing_off = false;
        timer_destroy(&pool->retry);
        atomic_fetch_sub(&pool->references, 1); /* never the last: the caller has one */
    }
}

/* Ends a task or timer that held a reference. */
static void resume(weir_client_pool *pool, int status)
{
    if (status)
        shut(pool);
    serve(pool);
    release(pool);
}

static void retry_due(void *arg, int status)
{
    weir_client_pool *pool = arg;
    pool->backing_off = false;
    timer_destroy(&pool->retry);
    resume(pool, status);
}

static int back_off(weir_client_pool *pool)
{
    int err = timer_init(&pool->retry, pool->target.loop, retry_due, pool);
    if (err)
        return err;
    retain(pool);
    pool->backing_off = true;
    weir_timer_start(&pool->retry, backoff_next_ms(&pool->backoff, pool->target.loop), 0);
    return 0;
}

static void connect_failed(weir_client_pool *pool, const weir_error *error)
{
    if (pool->shut || loop_state(pool->target.loop) >= LOOP_CLOSING)
        shut(pool);
    else if (pool->retries && (pool->backing_off || back_off(pool) == 0))
        pool->failure = *error;
    else if (pool->waiter_count > pool->dialling_count)
        answer(dequeue_oldest(pool), NULL, error);
}

/* Connections */

static void idle_expired(void *arg, int status)
{
    (void)status;
    close_idle(arg);
}

static void park(struct connection *connection)
{
    weir_client_pool *pool = connection->pool;
    if (pool->shut) {
        weir_channel_close(connection->dial.channel);
        return;
    }
    list_append(&pool->idle, &connection->node);
    weir_timer_start(&connection->expiry, pool->options.idle_timeout_ms, 0);
}

static void connection_ended(struct dial *dial)
{
    struct connection *connection = CONTAINER_OF(dial, struct connection, dial);
    weir_client_pool *pool = connection->pool;
    pool->lent_count -= connection->lent;
    pool->connection_count--;
    list_remove(&connection->node);
    timer_destroy(&connection->expiry);
    weir_free(connection);
    resume(pool, 0);
}

static void connection_failed(struct dial *dial, const weir_error *error)
{
    weir_client_pool *pool = CONTAINER_OF(dial, struct connection, dial)->pool;
    list_remove(&CONTAINER_OF(dial, struct connection, dial)->node);
    pool->dialling_count--;
    connect_failed(pool, error);
    connection_ended(dial);
}

static void connection_made(struct dial *dial, weir_channel *channel)
{
    struct connection *connection = CONTAINER_OF(dial, struct connection, dial);
    weir_client_pool *pool = connection->pool;
    (void)channel;
    list_remove(&connection->node);
    pool->dialling_count--;
    pool->failure.code = 0;
    backoff_reset(&pool->backoff);
    park(connection);
    serve(pool);
}

static const struct dial_events connection_events = {
    .connected = connection_made, .failed = connection_failed, .gone = connection_ended};

static int open_connection(weir_client_pool *pool, weir_error *error)
{
    struct connection *connection = weir_calloc(1, sizeof *connection);
    int err = connection ? timer_init(&connection->expiry, pool->target.loop, idle_expired, connection)
                         : WEIR_ENOMEM;
    if (err) {
        weir_free(connection);
        return target_error(&pool->target, err, error);
    }
    connection->pool = pool;
    connection->dial.events = &connection_events;
    connection->dial.keeps_channel = true;
    connection->dial.target = &pool->target;
    err = dial_start(&connection->dial, error);
    if (err) {
        timer_destroy(&connection->expiry);
        weir_free(connection);
        return err;
    }
    retain(pool);
    list_append(&pool->dialling, &connection->node);
    pool->connection_count++;
    pool->dialling_count++;
    return 0;
}

/* Matching */

static void lend_newest(weir_client_pool *pool)
{
    struct connection *connection = CONTAINER_OF(pool->idle.prev, struct connection, node);
    if (!weir_channel_is_open(connection->dial.channel)) {
        close_idle(connection);
        return;
    }
    struct waiter *waiter = dequeue_oldest(pool);
    if (atomic_load(&waiter->attempt.cancelled)) {
        refuse(waiter, WEIR_ECANCELED);
        return;
    }
    list_remove(&connection->node);
    weir_timer_stop(&connection->expiry);
    connection->lent = true;
    pool->lent_count++;
    answer(waiter, connection->dial.channel, NULL);
}

static bool should_dial(const weir_client_pool *pool)
{
    /* While the server is down, one connect at a time is enough to find out when it is back. */
    bool probing = pool->failure.code && pool->dialling_count;
    return pool->waiter_count > pool->dialling_count &&
           pool->connection_count < pool->options.max_connections && !pool->backing_off && !probing;
}

static void serve(weir_client_pool *pool)
{
    retain(pool);
    while (pool->waiter_count && !list_is_empty(&pool->idle))
        lend_newest(pool);
    weir_error error;
    while (should_dial(pool))
        if (open_connection(pool, &error))
            connect_failed(pool, &error);
    release(pool);
}

static void run_serve(struct loop_task *task, int status)
{
    weir_client_pool *pool = CONTAINER_OF(task, weir_client_pool, serve_task);
    pool->serve_queued = false;
    resume(pool, status);
}

static void run_free(struct loop_task *task, int status)
{
    (void)status;
    resume(CONTAINER_OF(task, weir_client_pool, free_task), WEIR_ECANCELED);
}

static void take_back(weir_channel *channel, void *arg, int status)
{
    struct dial *dial = status ? NULL : dial_of(channel, &connection_events);
    struct connection *connection = dial ? CONTAINER_OF(dial, struct connection, dial) : NULL;
    (void)arg;
    if (!connection || !connection->lent)
        return;
    weir_client_pool *pool = connection->pool;
    connection->lent = false;
    pool->lent_count--;
    park(connection);
    if (pool->waiter_count && !pool->serve_queued && loop_submit(pool->target.loop, &pool->serve_task) == 0) {
        pool->serve_queued = true;
        retain(pool);
    }
}

/* Public calls */

static int read_options(weir_client_pool *pool, const weir_client_pool_options *given, weir_error *error)
{
    weir_client_pool_options *options = &pool->options;
    if (weir_options_copy(options, sizeof *options, given))
        return weir_error_set(error, WEIR_EINVAL, "the pool's options were not made by WEIR_CLIENT_POOL");
    if (!options->max_connections)
        options->max_connections = 16;
    if (!options->max_waiters)
        options->max_waiters = 1024;
    if (!options->acquire_timeout_ms)
        options->acquire_timeout_ms = 30000;
    if (!options->idle_timeout_ms)
        options->idle_timeout_ms = 60000;
    pool->retries = options->backoff != NULL;
    int err = backoff_init(&pool->backoff, options->backoff, error);
    return err ? err : target_init(&pool->target, options->client, error);
}

int weir_client_pool_new(const weir_client_pool_options *options, weir_client_pool **made, weir_error *error)
{
    weir_client_pool *pool = weir_calloc(1, sizeof *pool);
    if (!pool)
        return weir_error_set(error, WEIR_ENOMEM, "make a client pool");
    int err = read_options(pool, options, error);
    if (err) {
        weir_free(pool);
        return err;
    }
    atomic_init(&pool->references, 1);
    list_init(&pool->waiters);
    list_init(&pool->idle);
    list_init(&pool->dialling);
    pool->serve_task.run = run_serve;
    pool->free_task.run = run_free;
    loop_retain(pool->target.loop);
    *made = pool;
    return 0;
}

void weir_client_pool_free(weir_client_pool *pool)
{
    if (pool && loop_submit(pool->target.loop, &pool->free_task))
        release(pool);
}

weir_loop *weir_client_pool_loop(const weir_client_pool *pool)
{
    return pool->target.loop;
}

int weir_client_pool_acquire(weir_client_pool *pool, weir_connected *done, void *arg, weir_attempt **attempt)
{
    static const struct attempt_ops ops = {.start = waiter_arrived, .cancel = waiter_cancelled};
    if (!done)
        return WEIR_EINVAL;
    struct waiter *waiter = weir_calloc(1, sizeof *waiter);
    if (!waiter)
        return WEIR_ENOMEM;
    waiter->pool = pool;
    waiter->done = done;
    waiter->arg = arg;
    retain(pool);
    int err = attempt_submit(&waiter->attempt, &ops, pool->target.loop, attempt);
    if (err) {
        release(pool);
        weir_free(waiter);
    }
    return err;
}

void weir_client_pool_give_back(weir_channel *channel)
{
    if (weir_loop_is_current(weir_channel_loop(channel))) {
        take_back(channel, NULL, 0);
        return;
    }
    int err = weir_channel_post(channel, take_back, NULL);
    if (err)
        weir_channel_close(channel); /* frees the slot all the same, and allocates nothing */
}
