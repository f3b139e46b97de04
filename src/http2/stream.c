/* stream.c: the life of a stream: its moves between the states of stream.h, and how its channel ends. */
#include "http2/connection.h"

const weir_msg_type weir_http2_reset_event =
    WEIR_MSG_TYPE(.name = "HTTP/2 reset", .plain_size = sizeof(uint32_t));

int stream_new(struct connection *connection, const weir_http_stream *http, struct stream **made,
               weir_error *error)
{
    weir_ctx *ctx;
    int err = weir_channel_open(connection->loop,
                                &WEIR_CARRIER(.handler = &stream_carrier, .parent = connection->channel),
                                &ctx, error);
    if (err)
        return err;
    struct stream *stream = *made = weir_ctx_state(ctx);
    stream->http = *http;
    stream->http.ctx = ctx;
    stream->http.framer = &exchange_framer;
    stream->connection = connection;
    stream->is_costly = true;
    stream->send_window = connection->peer_window_bytes;
    TAILQ_INSERT_TAIL(&connection->streams, stream, link);
    connection->open_streams++;
    connection->costly_streams++;
    connection->live_streams++;
    return 0;
}

static void give_up_place(struct stream *stream)
{
    struct connection *connection = stream->connection;
    if (stream->state == STREAM_CLOSED && !stream_holds_input(stream)) {
        stream->is_costly = false;
        connection->costly_streams--;
    }
    if (stream->id) {
        struct stream **place = stream_bucket(connection, stream->id);
        while (*place != stream)
            place = &(*place)->next_in_bucket;
        *place = stream->next_in_bucket;
    }
    if (--connection->open_streams)
        return;
    connection->idle_ms = weir_loop_now_ms(connection->loop);
    if (connection->phase == PHASE_LEAVING)
        connection_check_soon(connection);
}

/* A stream that has no place stays as it is. No move leads to IDLE, so that marks one which cannot happen. */
void stream_move(struct stream *stream, enum stream_move move)
{
    /* clang-format off */
    static const uint8_t next[STREAM_CLOSED][STREAM_MOVES] = {
        [STREAM_IDLE] =               {[MOVE_BEGIN] = STREAM_OPEN,
                                       [MOVE_RESET] = STREAM_RESET},
        [STREAM_OPEN] =               {[MOVE_SEND_END] = STREAM_HALF_CLOSED_LOCAL,
                                       [MOVE_RECEIVE_END] = STREAM_HALF_CLOSED_REMOTE,
                                       [MOVE_RESET] = STREAM_RESET},
        [STREAM_HALF_CLOSED_LOCAL] =  {[MOVE_RECEIVE_END] = STREAM_CLOSED,
                                       [MOVE_RESET] = STREAM_RESET},
        [STREAM_HALF_CLOSED_REMOTE] = {[MOVE_SEND_END] = STREAM_CLOSED,
                                       [MOVE_ABANDON] = STREAM_ABANDONED,
                                       [MOVE_RESET] = STREAM_RESET}};
    /* clang-format on */
    if (!stream_has_place(stream))
        return;
    stream->state = next[stream->state][move];
    INVARIANT(stream->state != STREAM_IDLE);
    if (!stream_has_place(stream))
        give_up_place(stream);
}

void stream_begin(struct stream *stream, uint32_t id)
{
    struct stream **bucket = stream_bucket(stream->connection, id);
    stream->id = id;
    stream->next_in_bucket = *bucket;
    *bucket = stream;
    stream_move(stream, MOVE_BEGIN);
}

void stream_reset(struct stream *stream, uint32_t code)
{
    if (stream_has_place(stream) && stream->id)
        send_reset(stream->connection, stream->id, code);
    stream_move(stream, MOVE_RESET);
    flow_discard(stream);
}

COLD void stream_fail(struct stream *stream, int err, const char *format, ...)
{
    weir_error error;
    va_list arguments;
    va_start(arguments, format);
    weir_error_vset(&error, err, format, arguments);
    va_end(arguments);
    stream_fail_with(stream, &error);
}

void stream_fail_with(struct stream *stream, const weir_error *error)
{
    stream_move(stream, MOVE_RESET);
    flow_discard(stream);
    if (stream->service == SERVICE_RUNNING) {
        stream->service = SERVICE_CLOSING;
        weir_ctx_fire_error(stream->http.ctx, error);
    }
    weir_channel_abort(weir_ctx_channel(stream->http.ctx), error->code);
}

COLD int stream_refuse(struct stream *stream, weir_http2_code code, int err, const char *why)
{
    struct connection *connection = stream->connection;
    bool cancels_work = stream->http.is_client || stream->state != STREAM_HALF_CLOSED_LOCAL;
    stream_reset(stream, code);
    weir_http_stream_note_refusal(&stream->http, (weir_http_fields){NULL, 0}, 0, err, why);
    stream_fail(stream, err, "HTTP/2 %s: %s", stream->http.is_client ? "response" : "request", why);
    if (cancels_work)
        connection_tolerate_waste(connection);
    return 0;
}

void stream_abandon(struct stream *stream)
{
    stream_move(stream, MOVE_ABANDON);
    flow_discard(stream);
    stream_settle(stream);
}

/* RFC 9113 8.1 lets a server that has answered stop the request with a reset. But curl 7.88 loses a response
 * that arrives together with one, so the client first gets a moment to stop by itself. */
static void finish_closing(struct stream *stream)
{
    if (stream_has_place(stream) && stream->http.is_client)
        stream_reset(stream, WEIR_HTTP2_CANCEL);
    if (!stream_has_place(stream)) {
        weir_ctx_close(stream->http.ctx);
    } else if (stream->service != SERVICE_LINGERING) {
        stream->service = SERVICE_LINGERING;
        stream->sent_ms = weir_loop_now_ms(stream->connection->loop);
        connection_check_soon(stream->connection);
    }
}

void stream_settle(struct stream *stream)
{
    if (stream->service != SERVICE_RUNNING && !stream->output.count && !stream->marks)
        finish_closing(stream);
    else if (stream->input == INPUT_END_FIRED && !stream->delivering && stream_has_written_all(stream))
        stream_deliver_soon(stream);
}

void stream_check(const struct stream *stream)
{
    const weir_http_stream *http = &stream->http;
    enum stream_state state = stream->state;
    bool sent_end = state == STREAM_HALF_CLOSED_LOCAL || state == STREAM_CLOSED;
    bool got_end = state == STREAM_HALF_CLOSED_REMOTE || state == STREAM_CLOSED || state == STREAM_ABANDONED;
    if (stream_has_place(stream)) {
        INVARIANT(stream->connection && stream->is_costly);
        INVARIANT((state == STREAM_IDLE) == !stream->id);
        INVARIANT(!stream->id || stream_find(stream->connection, stream->id) == stream);
        INVARIANT(stream->window_freed + stream->unread_bytes <= stream->window_used);
    } else if (stream->connection && stream->id) {
        INVARIANT(!stream_find(stream->connection, stream->id));
    }
    INVARIANT(state == STREAM_RESET || got_end == stream_got_end(stream));
    INVARIANT(IMPLIES(state == STREAM_IDLE, http->is_client && http->writing == WEIR_HTTP_HEAD_DUE));
    INVARIANT(IMPLIES(state == STREAM_ABANDONED, http->is_client));
    INVARIANT(IMPLIES(sent_end, http->writing != WEIR_HTTP_HEAD_DUE));
    INVARIANT(IMPLIES(!stream_has_place(stream) || sent_end, !stream->output.count));
    INVARIANT(IMPLIES(stream->turn_list || stream->front_sent, stream->output.count));
    INVARIANT(
        IMPLIES(stream->input == INPUT_END_FIRED, !stream_holds_input(stream) && !stream->trailers.type));
    INVARIANT(IMPLIES(stream->service == SERVICE_LINGERING, !http->is_client && !stream->output.count));
}

/* An aborted stream gives up its place before its handlers go, since they may open the next, or be slow. */
static void inactive(weir_ctx *ctx)
{
    struct stream *stream = weir_ctx_state(ctx);
    if (stream_has_place(stream))
        stream_reset(stream, stream_abort_code(stream));
}

static void removed(weir_ctx *ctx)
{
    struct stream *stream = weir_ctx_state(ctx);
    stream_drop_input(stream);
    if (stream->connection) {
        TAILQ_REMOVE(&stream->connection->streams, stream, link);
        stream->connection->costly_streams -= stream->is_costly;
        stream->connection->live_streams--;
    }
}

static int describe(weir_ctx *ctx, weir_buf *text)
{
    const struct stream *stream = weir_ctx_state(ctx);
    int err = weir_buf_printf(text, "stream %u, ", (unsigned)stream->id);
    return err ? err : weir_http_stream_describe(&stream->http, text);
}

const weir_handler stream_carrier =
    WEIR_HANDLER(.name = "http2-stream", .state_size = sizeof(struct stream), .resume = stream_resume,
                 .inactive = inactive, .removed = removed, .write = exchange_write,
                 .shutdown = exchange_shutdown, .close = exchange_close, .describe = describe);

int weir_http2_reset(weir_channel *channel, uint32_t code)
{
    if (!weir_loop_is_current(weir_channel_loop(channel)))
        return WEIR_ETHREAD;
    weir_ctx *carrier = weir_pipeline_find_handler(channel, &stream_carrier);
    if (!carrier)
        return weir_channel_is_open(channel) ? WEIR_ENOTSUP : WEIR_ECLOSED;
    stream_reset(weir_ctx_state(carrier), code);
    weir_channel_abort(channel, 0);
    return 0;
}
