/* origin.c: matches the exchanges that wait at one origin with connections.
 *
 * A connection that is being made belongs to no exchange in particular: it goes to whichever is oldest when
 * it comes, and if it multiplexes, to as many as it takes. */
#include "http/client/connection.h"
#include "http/client/exchange.h"

enum {
    RELIEF_MS = 500,     /* The ceiling of a crowded origin doubles this often. */
    YIELDS_PER_LOSS = 32 /* Bounded, since a server that closes after each answer has only new connections. */
};

/* Waiters */

int http_origin_admit(const struct http_origin *origin, weir_error *error)
{
    const weir_http_client_options *options = &origin->client->options;
    size_t busy = origin->connection_count - origin->idle_count - origin->returning_count;
    size_t spare = options->max_connections - MIN(busy, options->max_connections);
    if (origin->waiting < spare || origin->waiting - spare < options->max_waiters)
        return 0;
    return weir_error_set(error, WEIR_EAGAIN, "request to %s: %zu wait already", origin->name,
                          origin->waiting);
}

static struct http_exchange_queue *queue_of(const struct http_exchange *exchange)
{
    return exchange->retry.setbacks ? &exchange->origin->retries : &exchange->origin->newcomers;
}

void http_origin_enqueue(struct http_exchange *exchange)
{
    struct http_origin *origin = exchange->origin;
    TAILQ_INSERT_TAIL(queue_of(exchange), exchange, in_origin);
    exchange->state = EXCHANGE_QUEUED;
    origin->waiting++;
    origin->connect_timeout_ms = MAX(origin->connect_timeout_ms, exchange->connect_timeout_ms);
}

void http_origin_dequeue(struct http_exchange *exchange)
{
    if (exchange->state != EXCHANGE_QUEUED)
        return;
    TAILQ_REMOVE(queue_of(exchange), exchange, in_origin);
    exchange->state = EXCHANGE_RESTING;
    exchange->origin->waiting--;
}

/* The oldest waiter that has not been cancelled, or NULL. */
static struct http_exchange *oldest(struct http_origin *origin)
{
    while (origin->waiting) {
        struct http_exchange *exchange =
            TAILQ_EMPTY(&origin->retries) ? TAILQ_FIRST(&origin->newcomers) : TAILQ_FIRST(&origin->retries);
        if (weir_channel_is_open(weir_ctx_channel(exchange->ctx)))
            return exchange;
        http_origin_dequeue(exchange);
    }
    return NULL;
}

static void refuse(struct http_exchange *exchange, int code)
{
    weir_error error;
    weir_error_set(&error, code, "request to %s", exchange->origin->name);
    http_exchange_fail(exchange, &error);
}

weir_http_phase http_origin_phase(const struct http_origin *origin)
{
    weir_http_phase phase = WEIR_HTTP_QUEUED;
    const struct http_dial *dial;
    LIST_FOREACH (dial, &origin->dials, in_origin)
        phase = MAX(phase, dial->phase);
    return phase;
}

/* Connections */

void http_origin_close_idle(struct http_origin *origin, uint64_t since_ms)
{
    for (struct http_connection *connection = LIST_FIRST(&origin->idle), *next; connection;
         connection = next) {
        next = LIST_NEXT(connection, in_list);
        if (connection->idle_since_ms <= since_ms)
            http_connection_close(connection);
    }
    for (struct http_multiplexed *shared = LIST_FIRST(&origin->multiplexed), *next; shared; shared = next) {
        next = LIST_NEXT(shared, in_origin);
        if (!shared->busy_streams && shared->quiet_since_ms <= since_ms)
            http_multiplexed_leave(shared);
    }
}

void http_origin_make_room(struct http_origin *origin)
{
    uint64_t now_ms = weir_loop_now_ms(origin->client->options.loop);
    http_origin_close_idle(origin, now_ms - MIN(now_ms, HTTP_UNHEARD_MS / 2));
}

static void raise_ceiling(void *arg, int status)
{
    struct http_origin *origin = arg;
    size_t most = origin->client->options.max_connections;
    if (status)
        return;
    origin->ceiling = origin->ceiling < most / 2 ? 2 * origin->ceiling : most;
    if (origin->ceiling < most)
        weir_timer_start(origin->relief, RELIEF_MS, 0);
    http_origin_serve(origin);
}

void http_origin_note_crowding(struct http_origin *origin, size_t others)
{
    if (!origin->relief &&
        weir_timer_new(origin->client->options.loop, raise_ceiling, origin, &origin->relief))
        return; /* Nothing could raise the ceiling again. */
    /* `others` still counts those that were dropped in the same turn, so each drop takes one off too. */
    origin->ceiling = MAX(MIN(origin->ceiling - 1, others), 1);
    weir_timer_start(origin->relief, RELIEF_MS, 0);
}

static struct http_connection *find_connection(struct http_origin *origin)
{
    struct http_connection *connection;
    for (struct http_multiplexed *shared = LIST_FIRST(&origin->multiplexed), *next; shared; shared = next) {
        next = LIST_NEXT(shared, in_origin);
        if (http_multiplexed_open_stream(shared, &connection) == 0)
            return connection;
    }
    while ((connection = LIST_FIRST(&origin->idle)) &&
           !weir_channel_is_open(weir_ctx_channel(connection->ctx)))
        http_connection_close(connection);
    return connection;
}

/* Retries go first, and a crowded server's next free connection is mostly a new one that it will drop. So
 * that the same requests do not take that risk again and again, one that has been lost twice lets newcomers
 * take it. */
static void join(struct http_exchange *first, struct http_connection *connection)
{
    struct http_retry *retry = &first->retry;
    struct http_exchange *newcomer = TAILQ_FIRST(&first->origin->newcomers);
    bool yields = retry->losses > 1 && retry->yields < YIELDS_PER_LOSS * retry->losses && newcomer &&
                  weir_channel_is_open(weir_ctx_channel(newcomer->ctx)) &&
                  !http_connection_is_proven(connection);
    retry->yields += yields;
    http_exchange_join(yields ? newcomer : first, connection);
}

static bool should_dial(const struct http_origin *origin)
{
    size_t each = origin->may_multiplex ? MAX(origin->stream_limit, 1) : 1;
    size_t wanted = (origin->waiting - 1) / each + 1;
    return !origin->head_start && origin->dial_count + origin->returning_count < wanted &&
           origin->dial_count + origin->connection_count < origin->ceiling;
}

void http_origin_serve(struct http_origin *origin)
{
    /* The loop below sees whatever the handlers that it runs have changed. */
    if (origin->serving || !origin->waiting)
        return;
    origin->serving = true;
    origin->users++;
    if (origin->has_alternative)
        http_alternative_try(origin);
    for (struct http_exchange *exchange; (exchange = oldest(origin));) {
        struct http_connection *connection = find_connection(origin);
        weir_error error;
        if (connection)
            join(exchange, connection);
        else if (origin->shut)
            refuse(exchange, WEIR_ECANCELED);
        else if (!should_dial(origin))
            break;
        else if (http_dial_start(origin, &error))
            http_exchange_fail(exchange, &error);
    }
    origin->serving = false;
    http_origin_leave(origin);
}

void http_origin_take_connection(struct http_origin *origin, weir_channel *channel)
{
    struct http_multiplexed *shared = http_multiplexed_of(channel);
    origin->may_multiplex = shared != NULL;
    if (!shared) {
        http_connection_begin(channel);
        return;
    }
    http_multiplexed_begin(shared);
    struct http_exchange *exchange = oldest(origin);
    if (!exchange)
        return;
    struct http_connection *stream;
    int err = http_multiplexed_open_stream(shared, &stream);
    if (err && shared->is_http3 && origin->has_alternative)
        http_alternative_note_failure(origin);
    else if (err)
        refuse(exchange, err); /* If even a new connection takes no stream, another would do no better. */
    else
        join(exchange, stream);
}

/* Whether a dial has failed as it does at a server that serves all the connections it can. */
static bool shows_crowding(const struct http_dial *dial, int code)
{
    if (code == WEIR_ETIMEDOUT)
        return dial->completed != dial->origin->completed;
    /* WEIR_EAGAIN is how a Unix socket says that its backlog is full. */
    return dial->phase == WEIR_HTTP_HANDSHAKING ? http_is_loss(code) : code == WEIR_EAGAIN;
}

void http_origin_take_failure(const struct http_dial *dial, const weir_error *error)
{
    struct http_origin *origin = dial->origin;
    size_t others = origin->dial_count + origin->connection_count;
    if (others && shows_crowding(dial, error->code)) {
        http_origin_note_crowding(origin, others);
        if (origin->relief)
            return;
    }
    struct http_exchange *exchange = oldest(origin);
    if (exchange && origin->waiting > origin->dial_count)
        http_exchange_fail_in(exchange, error, dial->phase);
}
