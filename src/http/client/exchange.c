/* exchange.c: the channel of one request and its response: how it waits, reads and ends. */
#include "http/client/exchange.h"
#include "http/client/connection.h"
#include "http/message/rules.h"
#include "support/invariant.h"

#include <inttypes.h>

enum {
    MOST_HELD_BYTES = 32 << 20, /* The connection applies the limit on output, where a file does not count. */
    SMALL_BODY_BYTES =
        16 << 10, /* Such a body delays no later request, and costs less than a new connection. */
    MOST_SKIPPING_MS = 1000
};

static uint64_t now_ms(const struct http_exchange *exchange)
{
    return weir_loop_now_ms(weir_ctx_loop(exchange->ctx));
}

static bool awaits_server(const struct http_exchange *exchange)
{
    return exchange->state == EXCHANGE_JOINED || exchange->state == EXCHANGE_RECEIVING;
}

static void check(const struct http_exchange *exchange)
{
    enum http_exchange_state state = exchange->state;
    bool needs_connection =
        state == EXCHANGE_JOINED || state == EXCHANGE_SKIPPING || state == EXCHANGE_RECEIVING;
    INVARIANT(needs_connection == (exchange->connection != NULL) || state == EXCHANGE_TUNNEL);
    INVARIANT(IMPLIES(exchange->connection, exchange->connection->exchange == exchange));
    INVARIANT(exchange->request.replayable || !exchange->request.sent.count);
}

/* The outcome */

static weir_http_phase phase_of(const struct http_exchange *exchange)
{
    switch (exchange->state) {
    case EXCHANGE_OPENING:
    case EXCHANGE_RESTING:
    case EXCHANGE_SKIPPING:
        break;
    case EXCHANGE_QUEUED:
        return http_origin_phase(exchange->origin);
    case EXCHANGE_JOINED:
        return http_request_is_sent(&exchange->request) &&
                       !http_connection_has_unsent(exchange->connection, false)
                   ? WEIR_HTTP_WAITING
                   : WEIR_HTTP_SENDING;
    case EXCHANGE_RECEIVING:
    case EXCHANGE_TUNNEL:
        return WEIR_HTTP_RECEIVING;
    case EXCHANGE_ANSWERED:
        return WEIR_HTTP_DONE;
    case EXCHANGE_FAILED:
        return exchange->failed_in;
    }
    return WEIR_HTTP_QUEUED;
}

int weir_http_get_outcome(weir_channel *channel, weir_http_outcome *outcome)
{
    if (!http_outcome_is_valid(outcome))
        return WEIR_EINVAL;
    if (!weir_loop_is_current(weir_channel_loop(channel)))
        return WEIR_ETHREAD;
    const struct http_exchange *exchange = weir_pipeline_find_state(channel, &http_exchange_carrier);
    if (!exchange)
        return WEIR_ENOENT;
    outcome->url = (const char *)exchange->url.data;
    outcome->tries = exchange->tries;
    outcome->redirects = exchange->redirects;
    outcome->phase = phase_of(exchange);
    outcome->maybe_processed = exchange->processed_before || exchange->request.head_sent;
    outcome->safe_to_repeat = !outcome->maybe_processed || exchange->request.idempotent;
    return 0;
}

void http_exchange_note_output(struct http_exchange *exchange)
{
    const struct http_request_log *request = &exchange->request;
    weir_channel *below = exchange->connection ? weir_ctx_channel(exchange->connection->ctx) : NULL;
    size_t held = request->unsent.size_bytes + weir_msg_queue_overhead_bytes(&request->unsent);
    if (!request->head_sent) {
        /* A guide writes only the head of a request before it looks for a connection, and heads are bounded.
         */
        held += exchange->guide ? 0 : weir_msg_size(request->head);
    } else if (below && !weir_channel_is_writable(below)) {
        held = MIN(weir_channel_pending_bytes(below), (size_t)MOST_HELD_BYTES);
    }
    if (awaits_server(exchange))
        exchange->since_ms = now_ms(exchange);
    weir_ctx_set_held(exchange->ctx, held);
}

void http_exchange_fail_in(struct http_exchange *exchange, const weir_error *error, weir_http_phase phase)
{
    if (exchange->guide && http_guided_move(exchange, error, phase))
        return;
    http_origin_dequeue(exchange);
    if (exchange->connection)
        http_connection_abort(exchange->connection, error->code);
    exchange->state = EXCHANGE_FAILED;
    exchange->failed_in = phase;
    if (weir_channel_is_open(weir_ctx_channel(exchange->ctx)))
        weir_ctx_fire_error(exchange->ctx, error);
    weir_channel_abort(weir_ctx_channel(exchange->ctx), error->code);
}

void http_exchange_fail(struct http_exchange *exchange, const weir_error *error)
{
    http_exchange_fail_in(exchange, error, phase_of(exchange));
}

/* Waiting */

/* How long the present state may last without any traffic. */
static uint64_t patience_ms(const struct http_exchange *exchange)
{
    return exchange->state == EXCHANGE_QUEUED     ? exchange->connect_timeout_ms
           : exchange->state == EXCHANGE_SKIPPING ? MOST_SKIPPING_MS
           : awaits_server(exchange)              ? exchange->silence_timeout_ms
                                                  : WEIR_UNLIMITED;
}

static void wake_within(struct http_exchange *exchange, uint64_t delay_ms)
{
    uint64_t now = now_ms(exchange);
    uint64_t due_ms = MIN(now + MIN(delay_ms, WEIR_UNLIMITED - now), exchange->deadline_ms);
    /* A timer that fires too soon only looks again, unless it ends a rest. */
    if (exchange->wakes_at_ms <= due_ms && exchange->state != EXCHANGE_RESTING)
        return;
    exchange->wakes_at_ms = due_ms;
    weir_ctx_start_timer(exchange->ctx, due_ms == WEIR_UNLIMITED ? due_ms : due_ms - MIN(now, due_ms));
}

static void begin_wait(struct http_exchange *exchange)
{
    exchange->since_ms = now_ms(exchange);
    uint64_t patience = patience_ms(exchange);
    bool samples_upload = awaits_server(exchange) && patience != WEIR_UNLIMITED;
    wake_within(exchange, samples_upload ? patience / WEIR_PEER_WAIT_SAMPLES : patience);
}

void http_exchange_wait(struct http_exchange *exchange)
{
    http_origin_enqueue(exchange);
    http_origin_serve(exchange->origin);
    if (exchange->state == EXCHANGE_QUEUED)
        begin_wait(exchange);
}

void http_exchange_rest(struct http_exchange *exchange, uint64_t delay_ms)
{
    exchange->state = EXCHANGE_RESTING;
    http_exchange_note_output(exchange);
    wake_within(exchange, delay_ms);
}

static void stop_skipping(struct http_exchange *exchange)
{
    http_connection_abort(exchange->connection, WEIR_ECANCELED);
    http_exchange_rest(exchange, 0);
}

const char *http_exchange_doing(const struct http_exchange *exchange)
{
    static const char *const doing[] = {
        [WEIR_HTTP_QUEUED] = "waiting for a connection", [WEIR_HTTP_CONNECTING] = "connecting",
        [WEIR_HTTP_HANDSHAKING] = "in the handshake",    [WEIR_HTTP_SENDING] = "sending",
        [WEIR_HTTP_WAITING] = "waiting for the answer",  [WEIR_HTTP_RECEIVING] = "receiving",
        [WEIR_HTTP_DONE] = "reading the answer"};
    return doing[phase_of(exchange)];
}

static COLD void time_out(struct http_exchange *exchange, bool at_deadline)
{
    const struct http_connection *connection = exchange->connection;
    weir_error error;
    if (at_deadline)
        weir_error_set(&error, WEIR_ETIMEDOUT, "request to %s: %s", exchange->origin->name,
                       http_exchange_doing(exchange));
    else
        weir_error_set(&error, WEIR_ETIMEDOUT, "request to %s: %s: %s for %" PRIu64 " ms",
                       exchange->origin->name, http_exchange_doing(exchange),
                       connection ? "silence" : "no connection", patience_ms(exchange));
    if (connection && connection->shared)
        http_multiplexed_note_timeout(connection->shared, connection->joined_ms);
    http_exchange_fail(exchange, &error);
}

/* When to check again, or 0 if the present wait has run out. */
static uint64_t patience_left_ms(struct http_exchange *exchange)
{
    struct http_connection *connection = exchange->connection;
    uint64_t now = now_ms(exchange), patience = patience_ms(exchange);
    if (!awaits_server(exchange))
        return patience == WEIR_UNLIMITED ? patience : patience - MIN(patience, now - exchange->since_ms);
    /* Queued output that makes no progress is for the connection to notice. */
    if (weir_ctx_is_paused(exchange->ctx) || http_connection_has_unsent(connection, false))
        exchange->since_ms = now;
    return weir_peer_wait_check(&connection->silence, weir_ctx_channel(connection->ctx), exchange->since_ms,
                                patience);
}

/* Traffic only moves `since_ms`, and the timer catches up when it fires. */
static int check_timeouts(weir_ctx *ctx)
{
    struct http_exchange *exchange = weir_ctx_state(ctx);
    check(exchange);
    exchange->wakes_at_ms = WEIR_UNLIMITED;
    if (!exchange->origin)
        return weir_ctx_close(ctx); /* It is spare. */
    uint64_t left_ms = patience_left_ms(exchange);
    if (now_ms(exchange) >= exchange->deadline_ms)
        time_out(exchange, true);
    else if (exchange->state == EXCHANGE_RESTING)
        http_exchange_wait(exchange);
    else if (left_ms)
        wake_within(exchange, left_ms);
    else if (exchange->state == EXCHANGE_SKIPPING)
        stop_skipping(exchange);
    else
        time_out(exchange, false);
    return 0;
}

void http_exchange_join(struct http_exchange *exchange, struct http_connection *connection)
{
    http_origin_dequeue(exchange);
    http_connection_join(connection, exchange);
    exchange->state = EXCHANGE_JOINED;
    begin_wait(exchange);
    int err = http_request_send(exchange);
    http_exchange_note_output(exchange);
    if (err && exchange->state == EXCHANGE_JOINED) {
        weir_error error;
        weir_error_set(&error, err, "write the request to %s", exchange->origin->name);
        http_exchange_fail(exchange, &error);
    }
}

/* Reading */

static int resume(weir_ctx *ctx)
{
    struct http_exchange *exchange = weir_ctx_state(ctx);
    if (exchange->connection) {
        weir_ctx_resume(exchange->connection->ctx);
        exchange->since_ms = now_ms(exchange);
    }
    return 0;
}

void http_exchange_end_input(struct http_exchange *exchange)
{
    exchange->input_ended = true;
    weir_carrier_end_input(exchange->ctx);
}

static void deliver(struct http_exchange *exchange, weir_msg msg)
{
    exchange->since_ms = now_ms(exchange);
    int err = weir_carrier_feed(exchange->ctx, msg);
    if (!exchange->guide)
        weir_ctx_fire_read_complete(exchange->ctx);
    if (err) {
        weir_error error;
        weir_error_set(&error, err, "response from %s", exchange->origin->name);
        http_exchange_fail(exchange, &error);
    } else if (exchange->state == EXCHANGE_ANSWERED) {
        if (!exchange->guide || !http_guided_spare(exchange))
            http_exchange_end_input(exchange);
    } else if (exchange->connection && weir_ctx_is_paused(exchange->ctx)) {
        weir_ctx_pause(exchange->connection->ctx);
    }
}

/* A later request would wait behind what is left of this one, which the server may never read. */
static bool has_left_whole(const struct http_exchange *exchange)
{
    const struct http_request_log *request = &exchange->request;
    return http_request_is_sent(request) &&
           !http_connection_has_unsent(exchange->connection, request->body_bytes > SMALL_BODY_BYTES);
}

/* Returns whether the handlers are to see the head. */
static bool take_head(struct http_exchange *exchange, const weir_http_response *response)
{
    int status = response->status;
    if (http_is_interim(status)) {
        exchange->retry.heard_interim = true;
        return true;
    }
    if (exchange->origin->has_alternative)
        http_alternative_learn(exchange->origin, response->fields);
    bool may_skip = exchange->max_redirects && status / 100 == 3 && has_left_whole(exchange), follows;
    weir_error error;
    if (http_redirect(exchange, response, &follows, &error)) {
        http_exchange_fail_in(exchange, &error, WEIR_HTTP_RECEIVING);
        return false;
    }
    if (follows) {
        exchange->state = EXCHANGE_SKIPPING;
        exchange->skipped_bytes = 0;
        begin_wait(exchange);
        if (!may_skip)
            stop_skipping(exchange);
        return false;
    }
    http_request_forget(&exchange->request);
    enum http_method method = exchange->request.is_connect ? HTTP_METHOD_CONNECT : HTTP_METHOD_OTHER;
    bool tunnels = http_sequel_of(method, status) == HTTP_SEQUEL_TUNNEL;
    exchange->state = tunnels ? EXCHANGE_TUNNEL : EXCHANGE_RECEIVING;
    exchange->succeeded = status < 300;
    if (tunnels)
        weir_ctx_fire_event(exchange->ctx, weir_msg_of(&weir_http_upgrade_event, NULL));
    return true;
}

static void skip(struct http_exchange *exchange, weir_msg msg)
{
    if (weir_msg_http_end(msg)) {
        exchange->connection->origin->completed++;
        http_connection_release(exchange->connection);
        http_exchange_rest(exchange, 0);
    } else if ((exchange->skipped_bytes += weir_msg_size(msg)) > SMALL_BODY_BYTES) {
        stop_skipping(exchange);
    }
}

static void take_end(struct http_exchange *exchange)
{
    exchange->origin->completed++;
    if (has_left_whole(exchange))
        http_connection_release(exchange->connection);
    else if (exchange->succeeded && http_request_is_sent(&exchange->request))
        http_connection_close(exchange->connection); /* A server that said yes may still want the rest. */
    else
        http_connection_abort(exchange->connection, WEIR_ECANCELED);
    exchange->state = EXCHANGE_ANSWERED;
    http_exchange_note_output(exchange);
}

void http_exchange_read(struct http_exchange *exchange, weir_msg msg)
{
    const weir_http_response *response = weir_msg_http_response(msg);
    check(exchange);
    if (exchange->state == EXCHANGE_SKIPPING) {
        skip(exchange, msg);
    } else if (exchange->state == EXCHANGE_TUNNEL && weir_msg_http_end(msg)) {
        http_exchange_end_input(exchange);
    } else if (!response || take_head(exchange, response)) {
        if (weir_msg_http_end(msg))
            take_end(exchange);
        deliver(exchange, msg);
    }
}

/* Ending */

void http_exchange_lose_connection(struct http_exchange *exchange, const weir_error *error)
{
    if (exchange->state == EXCHANGE_SKIPPING) {
        stop_skipping(exchange);
    } else if (exchange->state == EXCHANGE_TUNNEL && error->code == WEIR_ECLOSED) {
        http_connection_close(exchange->connection);
        if (exchange->input_ended && !weir_ctx_is_paused(exchange->ctx))
            weir_channel_close(weir_ctx_channel(exchange->ctx));
        else
            http_exchange_end_input(exchange);
    } else if (!http_retry_after_error(exchange, error->code)) {
        if (exchange->connection->news.type)
            weir_ctx_fire_event(exchange->ctx, exchange->connection->news);
        http_exchange_fail(exchange, error);
    }
}

static int shut_down(weir_ctx *ctx)
{
    struct http_exchange *exchange = weir_ctx_state(ctx);
    if (exchange->state != EXCHANGE_TUNNEL || !exchange->connection)
        return 0;
    return weir_ctx_shutdown(exchange->connection->ctx);
}

/* A request that is under way may finish while its loop stops. */
static int event(weir_ctx *ctx, weir_msg msg)
{
    struct http_exchange *exchange = weir_ctx_state(ctx);
    return msg.type == &weir_drain_event && exchange->state != EXCHANGE_TUNNEL
               ? 0
               : weir_ctx_fire_event(ctx, msg);
}

static void removed(weir_ctx *ctx)
{
    struct http_exchange *exchange = weir_ctx_state(ctx);
    bool orderly = exchange->state == EXCHANGE_TUNNEL && !weir_channel_close_reason(weir_ctx_channel(ctx));
    http_origin_dequeue(exchange);
    if (exchange->connection && orderly)
        http_connection_close(exchange->connection);
    else if (exchange->connection)
        http_connection_abort(exchange->connection, WEIR_ECANCELED);
    weir_tie_undo(exchange->tie);
    http_request_forget(&exchange->request);
    weir_msg_queue_clear(&exchange->request.unsent);
    weir_bytes_release(&exchange->url);
    if (exchange->origin)
        http_origin_leave(exchange->origin);
}

const weir_handler http_exchange_carrier =
    WEIR_HANDLER(.name = "http-exchange", .state_size = sizeof(struct http_exchange), .resume = resume,
                 .timer = check_timeouts, .removed = removed, .event = event, .write = http_request_write,
                 .shutdown = shut_down, .close = weir_ctx_close);
