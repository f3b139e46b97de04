/* retry.c: decides whether a request that got no answer is sent again, and when.
 *
 * A server that completes other requests meanwhile is only limiting its clients, so patience runs out quickly
 * only with one that completes nothing. The two totals bound the rest. */
#include "http/client/connection.h"
#include "http/client/exchange.h"
#include "http/client/guide.h"

enum {
    MOST_STRIKES = 10, /* The waits between them double from 1 ms, and come to about 1 s. */
    MOST_LOSSES = 64,  /* Each may have been processed, and the request itself may be what kills a worker. */
    MOST_SETBACKS = 1000, /* A server that takes one request for each connection refuses all the others. */
    DROPPED_STRIKES = 3   /* For a new connection that is dropped, which keep-alive cannot explain. */
};

/* How many other connections the origin has, or is making. */
static size_t count_others(const struct http_connection *connection)
{
    const struct http_origin *origin = connection->origin;
    bool is_counted = !connection->is_stream || connection->shared;
    return origin->connection_count + origin->dial_count - is_counted;
}

/* What a lost connection says about the origin's others, whether or not this request goes again. */
static void learn_from_loss(struct http_connection *connection)
{
    struct http_multiplexed *shared = connection->shared;
    bool is_news = !connection->is_stream ||
                   (shared && (shared->state != MULTIPLEXED_LEAVING || shared->has_just_failed));
    if (!is_news)
        return;
    if (shared) {
        shared->has_just_failed = false;
        http_multiplexed_leave(shared);
    }
    /* RFC 9112 9.3.1: a server may close an idle connection just as a request sets out on it. Those that have
     * been idle for as long are likely to have gone the same way. */
    if (http_connection_is_proven(connection))
        http_origin_close_idle(connection->origin, connection->joined_ms);
    else if (!connection->is_http3 && count_others(connection))
        http_origin_note_crowding(connection->origin, count_others(connection));
}

/* Whether it is on HTTP/3 that has never answered, at an origin which has TCP too. */
static bool is_on_untried_alternative(const struct http_connection *connection)
{
    return connection->is_http3 && connection->origin->has_alternative &&
           !http_connection_is_proven(connection);
}

/* Whether the cause may lie elsewhere than in the request, or in a server that is simply broken. */
static bool may_go_better(const struct http_exchange *exchange, enum http_setback setback, bool progressed)
{
    bool is_proven = http_connection_is_proven(exchange->connection);
    if (is_on_untried_alternative(exchange->connection))
        return true;
    switch (setback) {
    case SETBACK_REFUSED:
        return true;
    case SETBACK_LOST:
        return is_proven || progressed || count_others(exchange->connection);
    case SETBACK_RESET:
        return is_proven && !exchange->retry.was_reset;
    case SETBACK_SILENCE:
        return is_proven || progressed;
    }
    return false;
}

static bool has_tries_left(const struct http_exchange *exchange, bool progressed)
{
    const struct http_retry *retry = &exchange->retry;
    return (progressed || retry->strikes < MOST_STRIKES) && retry->losses < MOST_LOSSES &&
           retry->setbacks < MOST_SETBACKS && (!exchange->max_tries || retry->tries < exchange->max_tries);
}

static bool has_leave(const struct http_exchange *exchange)
{
    return !exchange->guide || !exchange->request.head_sent ||
           (weir_channel_is_open(weir_ctx_channel(exchange->ctx)) &&
            exchange->guide->may_repeat(exchange->guide));
}

bool http_retry_after(struct http_exchange *exchange, enum http_setback setback, int code)
{
    struct http_request_log *request = &exchange->request;
    struct http_retry *retry = &exchange->retry;
    bool progressed = retry->completed != exchange->origin->completed;
    bool is_harmless = !request->head_sent || request->idempotent || request->became_get;
    bool may_be_processed = request->head_sent;
    if (exchange->state != EXCHANGE_JOINED || !request->replayable || retry->heard_interim || !is_harmless ||
        !may_go_better(exchange, setback, progressed) || !has_tries_left(exchange, progressed) ||
        !has_leave(exchange) || http_request_rewind(request))
        return false;

    bool was_dropped = setback == SETBACK_LOST && !http_connection_is_proven(exchange->connection);
    uint64_t delay_ms = progressed ? 0 : UINT64_C(1) << retry->strikes;
    retry->strikes = progressed ? 0 : (uint8_t)(retry->strikes + (was_dropped ? DROPPED_STRIKES : 1));
    retry->completed = exchange->origin->completed;
    retry->setbacks++;
    retry->yields = 0;
    retry->losses += may_be_processed;
    retry->was_reset |= setback == SETBACK_RESET;
    exchange->processed_before |= may_be_processed;
    http_connection_abort(exchange->connection, code);
    http_exchange_rest(exchange, delay_ms);
    return true;
}

bool http_retry_after_error(struct http_exchange *exchange, int code)
{
    struct http_connection *connection = exchange->connection;
    if (exchange->state != EXCHANGE_JOINED)
        return false;
    if (is_on_untried_alternative(connection))
        http_alternative_note_failure(exchange->origin);
    else if (code != WEIR_EAGAIN && !http_is_loss(code))
        return false;
    /* RFC 9113 8.7: a refusal is the server's promise that it has not processed the request. */
    if (code == WEIR_EAGAIN && !exchange->retry.heard_interim)
        exchange->request.head_sent = false;
    if (!exchange->request.head_sent)
        return http_retry_after(exchange, SETBACK_REFUSED, code);
    if (code == -ECONNRESET && connection->shared &&
        weir_channel_is_open(weir_ctx_channel(connection->shared->ctx)))
        return http_retry_after(exchange, SETBACK_RESET, code);
    learn_from_loss(connection);
    return http_retry_after(exchange, SETBACK_LOST, code);
}

void http_retry_in_http1(struct http_exchange *exchange)
{
    if (exchange->state != EXCHANGE_JOINED || exchange->version >= 20 || exchange->retry.heard_interim)
        return;
    exchange->request.head_sent = false;
    struct http_origin_key key = exchange->origin->key;
    key.protocols = PROTOCOLS_HTTP1;
    weir_error error;
    if (http_retry_after(exchange, SETBACK_REFUSED, WEIR_ECANCELED) &&
        http_exchange_move(exchange, &key, &error))
        http_exchange_fail(exchange, &error);
}
