/* connection.c: the last handler of an HTTP/1 connection or of a stream, which hands all that it hears to an
 * exchange. */
#include "http/client/connection.h"
#include "http/client/exchange.h"
#include "http/handlers.h"
#include "support/invariant.h"

#include <linux/tcp.h>

static const weir_handler connection_handler;

static weir_channel *channel_of(const struct http_connection *connection)
{
    return weir_ctx_channel(connection->ctx);
}

static uint64_t now_ms(const struct http_connection *connection)
{
    return weir_loop_now_ms(weir_ctx_loop(connection->ctx));
}

/* The one place that changes the state, and so the lists and counts that follow from it. */
static void set_state(struct http_connection *connection, enum http_connection_state state)
{
    struct http_origin *origin = connection->origin;
    enum http_connection_state old = connection->state;
    INVARIANT(IMPLIES(old == CONNECTION_CLOSING, state == old));
    INVARIANT(IMPLIES(connection->is_stream, state == CONNECTION_BUSY || state == CONNECTION_CLOSING));
    connection->state = state;
    origin->idle_count += (size_t)(state == CONNECTION_IDLE) - (old == CONNECTION_IDLE);
    origin->returning_count += (size_t)(state == CONNECTION_RETURNING) - (old == CONNECTION_RETURNING);
    if (old == CONNECTION_IDLE || old == CONNECTION_RETURNING)
        LIST_REMOVE(connection, in_list);
    if (state == CONNECTION_IDLE)
        LIST_INSERT_HEAD(&origin->idle, connection, in_list);
    if (state == CONNECTION_RETURNING)
        LIST_INSERT_HEAD(&origin->returning, connection, in_list);
    if (old == CONNECTION_BUSY) {
        connection->exchange->connection = NULL;
        connection->exchange = NULL;
        weir_ctx_resume(connection->ctx);
    }
    if (connection->shared && (old == CONNECTION_BUSY || state == CONNECTION_BUSY))
        http_multiplexed_note_busy(connection->shared, state == CONNECTION_BUSY);
}

void http_connection_close(struct http_connection *connection)
{
    set_state(connection, CONNECTION_CLOSING);
    weir_ctx_close(connection->ctx);
}

void http_connection_abort(struct http_connection *connection, int reason)
{
    set_state(connection, CONNECTION_CLOSING);
    weir_channel_abort(channel_of(connection), reason);
}

static bool may_rest(const struct http_connection *connection)
{
    return !connection->draining && !connection->origin->shut;
}

/* The timer is left to run through later exchanges, and catches up when it fires. */
static void become_idle(struct http_connection *connection)
{
    if (!may_rest(connection)) {
        http_connection_close(connection);
        return;
    }
    set_state(connection, CONNECTION_IDLE);
    connection->idle_since_ms = now_ms(connection);
    if (!connection->times_idleness)
        weir_ctx_start_timer(connection->ctx, connection->origin->client->options.idle_timeout_ms);
    connection->times_idleness = true;
}

static void take_returns(void *arg, int status)
{
    struct http_origin *origin = arg;
    for (struct http_connection *connection; (connection = LIST_FIRST(&origin->returning));) {
        /* Bytes that followed a response must never pass for the answer to the next request. */
        if (status || weir_pipeline_undecoded_bytes(channel_of(connection)))
            http_connection_close(connection);
        else
            become_idle(connection);
    }
    http_origin_serve(origin);
}

/* One timer serves all the connections that return in a turn. */
static void begin_return(struct http_connection *connection)
{
    struct http_origin *origin = connection->origin;
    if (!may_rest(connection) ||
        (!origin->returns &&
         weir_timer_new(origin->client->options.loop, take_returns, origin, &origin->returns))) {
        http_connection_close(connection);
        return;
    }
    if (!origin->returning_count)
        weir_timer_start(origin->returns, 0, 0);
    set_state(connection, CONNECTION_RETURNING);
}

void http_connection_begin(weir_channel *channel)
{
    struct http_connection *connection = weir_pipeline_find_state(channel, &connection_handler);
    connection->is_counted = true;
    connection->origin->connection_count++;
    if (connection->state == CONNECTION_NEW)
        become_idle(connection);
}

void http_connection_join(struct http_connection *connection, struct http_exchange *exchange)
{
    connection->exchange = exchange;
    exchange->connection = connection;
    connection->joined_ms = now_ms(connection);
    set_state(connection, CONNECTION_BUSY);
    if (!connection->is_stream && !connection->answered) {
        connection->times_idleness = false;
        weir_ctx_start_timer(connection->ctx, HTTP_UNHEARD_MS);
    }
}

void http_connection_release(struct http_connection *connection)
{
    bool gives_way = !connection->is_stream && connection->origin->owed_closes;
    connection->origin->owed_closes -= gives_way;
    if (connection->is_stream || gives_way || !http_client_codec_is_reusable(channel_of(connection)))
        http_connection_close(connection);
    else
        begin_return(connection);
}

/* All zero unless it is on TCP. */
static struct tcp_info tcp_info_of(const struct http_connection *connection)
{
    struct tcp_info info = {0};
    size_t size = sizeof info;
    int err = weir_channel_get_socket_option(channel_of(connection), IPPROTO_TCP, TCP_INFO, &info, &size);
    return err ? (struct tcp_info){0} : info;
}

bool http_connection_has_unsent(const struct http_connection *connection, bool asks_kernel)
{
    if (weir_channel_pending_bytes(channel_of(connection)))
        return true;
    return asks_kernel && !connection->is_stream && tcp_info_of(connection).tcpi_notsent_bytes;
}

bool http_connection_is_proven(const struct http_connection *connection)
{
    return connection->shared ? connection->shared->answered : connection->answered;
}

/* Hooks */

static int read_message(weir_ctx *ctx, weir_msg msg)
{
    struct http_connection *connection = weir_ctx_state(ctx);
    connection->answered = true;
    if (connection->shared)
        http_multiplexed_note_input(connection->shared);
    if (connection->exchange)
        http_exchange_read(connection->exchange, msg);
    return 0;
}

/* Connections that are never idle would keep this one in the server's backlog for ever, so one of them gives
 * way. The server may only be slow, so that happens ever more seldom: after 2, 4, 8 seconds and so on. */
static void ask_for_room(struct http_connection *connection)
{
    struct http_origin *origin = connection->origin;
    unsigned ticks = ++connection->unheard_ticks;
    http_origin_make_room(origin);
    if (ticks > 1 && !(ticks & (ticks - 1)))
        origin->owed_closes = MIN(origin->owed_closes + 1, origin->connection_count - 1);
    weir_ctx_start_timer(connection->ctx, HTTP_UNHEARD_MS);
}

/* A server whose backlog has overflowed drops all that a new connection sends. The kernel tries again ever
 * more seldom, and for all such connections at once, so making room may not help within any timeout. */
static bool leave_if_unaccepted(struct http_connection *connection)
{
    struct http_origin *origin = connection->origin;
    if (!connection->unheard_ticks)
        return false;
    struct tcp_info info = tcp_info_of(connection);
    bool is_unaccepted = info.tcpi_unacked && info.tcpi_bytes_acked <= 1; /* The SYN counts as one. */
    if (!is_unaccepted || !http_retry_after(connection->exchange, SETBACK_SILENCE, WEIR_ETIMEDOUT))
        return false;
    http_origin_note_crowding(origin, origin->connection_count - 1);
    return true;
}

static int timer(weir_ctx *ctx)
{
    struct http_connection *connection = weir_ctx_state(ctx);
    uint64_t idle_ms = now_ms(connection) - connection->idle_since_ms;
    uint64_t most_ms = connection->origin->client->options.idle_timeout_ms;
    connection->times_idleness = connection->state == CONNECTION_IDLE && idle_ms < most_ms;
    if (connection->times_idleness)
        weir_ctx_start_timer(ctx, most_ms - idle_ms);
    else if (connection->state == CONNECTION_IDLE)
        http_connection_close(connection);
    else if (connection->state == CONNECTION_BUSY && !connection->answered &&
             !leave_if_unaccepted(connection))
        ask_for_room(connection);
    http_origin_serve(connection->origin);
    return 0;
}

static int input_end(weir_ctx *ctx)
{
    struct http_connection *connection = weir_ctx_state(ctx);
    if (!connection->exchange)
        http_connection_close(connection);
    else if (connection->exchange->state == EXCHANGE_TUNNEL)
        http_exchange_end_input(connection->exchange);
    else
        return weir_ctx_close(ctx); /* Its removal tells the exchange. */
    return 0;
}

static int writability(weir_ctx *ctx)
{
    struct http_connection *connection = weir_ctx_state(ctx);
    if (connection->exchange)
        http_exchange_note_output(connection->exchange);
    return 0;
}

/* A stream carries one exchange, so its news, such as the code of a reset, is that exchange's. */
static void tell_exchange(struct http_connection *stream, weir_msg event)
{
    if (event.type == &weir_http_fallback_event) {
        http_retry_in_http1(stream->exchange);
    } else if (event.type == &weir_http_upgrade_event) {
        return; /* The exchange fires its own. */
    } else if (stream->exchange->state == EXCHANGE_JOINED) {
        weir_msg_release(&stream->news);
        weir_msg_keep(event, &stream->news); /* If that fails, the error still follows. */
    } else if (stream->exchange->state != EXCHANGE_SKIPPING) {
        weir_ctx_fire_event(stream->exchange->ctx, event);
    }
}

static int event(weir_ctx *ctx, weir_msg msg)
{
    struct http_connection *connection = weir_ctx_state(ctx);
    if (msg.type != &weir_drain_event) {
        if (connection->is_stream && connection->exchange)
            tell_exchange(connection, msg);
        return weir_ctx_fire_event(ctx, msg);
    }
    connection->draining = true;
    if (!connection->exchange)
        http_connection_close(connection);
    return 0;
}

/* Nobody needs to hear of a connection that fails while it is idle. */
static int take_error(weir_ctx *ctx, const weir_error *error)
{
    struct http_connection *connection = weir_ctx_state(ctx);
    if (!connection->exchange) {
        http_connection_close(connection);
        return 0;
    }
    weir_error named = *error;
    weir_error_prefix(&named, "request to %s", connection->origin->name);
    http_exchange_lose_connection(connection->exchange, &named);
    return 0;
}

static int added(weir_ctx *ctx)
{
    struct http_connection_making *making = weir_ctx_arg(ctx);
    struct http_connection *connection = making->made = weir_ctx_state(ctx);
    connection->ctx = ctx;
    connection->origin = making->origin;
    connection->shared = making->shared;
    connection->is_stream = making->shared != NULL;
    connection->is_http3 = making->shared && making->shared->is_http3;
    if (making->shared)
        LIST_INSERT_HEAD(&making->shared->streams, connection, in_list);
    making->origin->users++;
    return 0;
}

static void removed(weir_ctx *ctx)
{
    struct http_connection *connection = weir_ctx_state(ctx);
    struct http_origin *origin = connection->origin;
    if (connection->exchange) {
        int reason = weir_channel_close_reason(weir_ctx_channel(ctx));
        weir_error error;
        weir_error_set(&error, reason ? reason : WEIR_ECLOSED, "connection to %s", origin->name);
        http_exchange_lose_connection(connection->exchange, &error);
    }
    set_state(connection, CONNECTION_CLOSING);
    weir_msg_release(&connection->news);
    if (connection->shared) {
        LIST_REMOVE(connection, in_list);
        http_multiplexed_note_stream_gone(connection->shared);
    }
    origin->connection_count -= connection->is_counted;
    http_origin_serve(origin);
    http_origin_leave(origin);
}

static const weir_handler connection_handler =
    WEIR_HANDLER(.name = "http-connection", .state_size = sizeof(struct http_connection), .added = added,
                 .writability = writability, .timer = timer, .removed = removed, .read = read_message,
                 .input_end = input_end, .event = event, .error = take_error);

weir_stage http_connection_stage(struct http_connection_making *making)
{
    return weir_stage_of(&connection_handler, making);
}

int http_connection_add(weir_channel *channel, struct http_origin *origin)
{
    struct http_connection_making making = {.origin = origin};
    return weir_pipeline_add(channel, http_connection_stage(&making));
}
