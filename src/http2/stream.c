/* stream.c: a stream's life as a channel, and its input. A stream may end for the protocol, and its
 * connection may close, long before its handlers have read what it holds. */
#include "http2/connection.h"

const weir_msg_type weir_http2_reset_event =
    WEIR_MSG_TYPE(.name = "HTTP/2 reset", .plain_size = sizeof(uint32_t));

int stream_new(struct connection *connection, struct stream **made, weir_error *error)
{
    weir_ctx *ctx;
    int err = weir_channel_open(connection->loop,
                                &WEIR_CARRIER(.handler = &stream_carrier, .parent = connection->channel),
                                &ctx, error);
    if (err)
        return err;
    struct stream *stream = *made = weir_ctx_state(ctx);
    stream->ctx = ctx;
    stream->connection = connection;
    stream->is_client = connection->is_client;
    stream->open = stream->is_costly = true;
    stream->send_window = connection->peer_window_bytes;
    TAILQ_INSERT_TAIL(&connection->streams, stream, link);
    connection->open_streams++;
    connection->costly_streams++;
    connection->live_streams++;
    return 0;
}

void stream_set_id(struct stream *stream, uint32_t id)
{
    struct stream **bucket = stream_bucket(stream->connection, id);
    stream->id = id;
    stream->next_in_bucket = *bucket;
    *bucket = stream;
}

static inline bool holds_input(const struct stream *stream)
{
    return stream->unread.count || stream->last_piece.bytes.len;
}

void stream_retire(struct stream *stream)
{
    struct connection *connection = stream->connection;
    if (!stream->open)
        return;
    stream->open = false;
    if (stream->got_end && stream->sent_end && !holds_input(stream)) {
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
        connection_look_soon(connection);
}

void stream_reset(struct stream *stream, uint32_t code)
{
    if (stream->open && stream->id)
        send_reset(stream->connection, stream->id, code);
    stream_retire(stream);
    flow_discard(stream);
}

HTTP2_COLD void stream_fail(struct stream *stream, int err, const char *format, ...)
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
    bool was_closing = stream->closing;
    stream_retire(stream);
    flow_discard(stream);
    stream->closing = true;
    if (!was_closing)
        weir_ctx_fire_error(stream->ctx, error);
    weir_channel_abort(weir_ctx_channel(stream->ctx), error->code);
}

HTTP2_COLD int stream_refuse(struct stream *stream, weir_http2_code code, int err, const char *why)
{
    struct connection *connection = stream->connection;
    stream_reset(stream, code);
    stream_fail(stream, err, "HTTP/2 %s: %s", stream->is_client ? "response" : "request", why);
    connection_tolerate_waste(connection);
    return 0;
}

/* Has `resume` called from the loop, once nothing is paused. */
static void wake(struct stream *stream)
{
    weir_ctx_pause(stream->ctx);
    weir_ctx_resume(stream->ctx);
}

void stream_abandon(struct stream *stream)
{
    stream_retire(stream);
    flow_discard(stream);
    stream->drops_body = stream->wrote_end = stream->abandoned = true;
    stream_settle(stream);
}

static inline bool has_written_all(const struct stream *stream)
{
    return (stream->writing == WRITE_DONE || stream->abandoned) && !stream->output.count && !stream->marks;
}

/* RFC 9113 8.1 lets a server that has answered stop the request with a reset. But curl 7.88 loses a response
 * that arrives together with one, so the client first gets a moment to stop by itself. */
static void finish_closing(struct stream *stream)
{
    if (!stream->open || stream->is_client) {
        stream_reset(stream, WEIR_HTTP2_CANCEL);
        weir_ctx_close(stream->ctx);
    } else if (!stream->lingers) {
        stream->lingers = true;
        stream->sent_ms = weir_loop_now_ms(stream->connection->loop);
        connection_look_soon(stream->connection);
    }
}

void stream_settle(struct stream *stream)
{
    if (stream->closing && !stream->output.count && !stream->marks) {
        finish_closing(stream);
    } else if (stream->delivered_end && !stream->delivering && has_written_all(stream)) {
        wake(stream);
    }
}

void stream_free_window(struct stream *stream, size_t len)
{
    if (!stream->open || stream->got_end || stream->lingers)
        return;
    stream->window_freed += (uint32_t)len;
    if (stream->window_freed <= stream->connection->config.http2.window_bytes / 2)
        return;
    send_number(stream->connection, FRAME_WINDOW_UPDATE, stream->id, stream->window_freed);
    stream->window_used -= stream->window_freed;
    stream->window_freed = 0;
}

void stream_drop_input(struct stream *stream)
{
    if (stream->unread.count)
        weir_msg_queue_clear(&stream->unread);
    if (stream->trailers.type)
        weir_msg_release(&stream->trailers);
    weir_buf_release(&stream->last_piece);
    if (stream->unread_bytes)
        stream_free_window(stream, stream->unread_bytes);
    stream->unread_bytes = 0;
}

static inline bool may_fire(const struct stream *stream)
{
    return !stream->closing && !weir_ctx_is_paused(stream->ctx);
}

static void fire_kept(struct stream *stream, weir_msg msg)
{
    size_t len = weir_msg_bytes(msg) ? weir_msg_bytes(msg)->len : 0;
    stream->unread_bytes -= (uint32_t)len;
    weir_ctx_fire_read(stream->ctx, msg);
    stream_free_window(stream, len);
}

static __attribute__((noinline)) void fire_held(struct stream *stream)
{
    for (weir_msg msg; may_fire(stream) && weir_msg_queue_pop(&stream->unread, &msg); weir_msg_release(&msg))
        fire_kept(stream, msg);
    if (stream->last_piece.bytes.len && may_fire(stream)) {
        weir_bytes piece = weir_buf_detach(&stream->last_piece);
        fire_kept(stream, weir_msg_of_bytes(&piece));
        weir_bytes_release(&piece);
    }
}

/* Pieces are copied into blocks of one size. However they came, they then take about what their window
 * allows. */
static int hold_piece(struct stream *stream, weir_bytes rest)
{
    weir_buf *last = &stream->last_piece;
    last->pool = weir_ctx_pool(stream->ctx);
    stream->unread_bytes += (uint32_t)rest.len;
    while (rest.len) {
        size_t room = MAX_PAYLOAD_BYTES - last->bytes.len;
        weir_bytes part = weir_bytes_take(&rest, room);
        int err = weir_buf_ensure(last, room);
        if (!err)
            err = weir_buf_append(last, part.data, part.len);
        if (!err && part.len == room)
            err = weir_msg_queue_push(&stream->unread, weir_msg_of_bytes(&last->bytes));
        if (err)
            return err;
        if (part.len == room)
            weir_buf_release(last);
    }
    return 0;
}

static inline void fire_end(struct stream *stream)
{
    static const weir_http_fields no_trailers;
    weir_msg trailers = stream->trailers;
    stream->trailers = weir_msg_of(NULL, NULL);
    stream->delivered_end = true;
    if (stream->is_tunnel) {
        stream->fired_input_end = true;
        weir_ctx_fire_input_end(stream->ctx);
    } else {
        weir_ctx_fire_read(stream->ctx,
                           trailers.type ? trailers : weir_msg_of(&weir_http_end_type, &no_trailers));
    }
    if (trailers.type)
        weir_msg_release(&trailers);
}

/* Passes on all that is due, unless a handler has paused; and ends the channel when nothing is left to do. */
static inline void deliver(struct stream *stream, bool ends_burst)
{
    stream->delivering = true;
    if (holds_input(stream))
        fire_held(stream);
    if (stream->got_end && !stream->delivered_end && !holds_input(stream) && may_fire(stream))
        fire_end(stream);
    if (ends_burst)
        weir_ctx_fire_read_complete(stream->ctx);
    stream->delivering = false;
    if (!may_fire(stream))
        return;
    if (stream->continue_due && !stream->got_end && stream->open &&
        !stream->connection->config.codec.manual_continue && write_continue(stream) != 0)
        weir_channel_abort(weir_ctx_channel(stream->ctx), WEIR_ENOMEM);
    if (!stream->delivered_end || !has_written_all(stream))
        return;
    if (stream->is_tunnel) {
        weir_ctx_close(stream->ctx);
    } else if (!stream->fired_input_end) {
        stream->fired_input_end = true;
        weir_ctx_fire_input_end(stream->ctx);
    }
}

static inline void note_end(struct stream *stream)
{
    stream->got_end = true;
    stream->continue_due = false;
    if (stream->sent_end)
        stream_retire(stream);
    /* A CONNECT that was refused will send nothing more. */
    if (stream->is_client && stream->is_connect && !stream->is_tunnel) {
        stream_reset(stream, WEIR_HTTP2_CANCEL);
        stream_abandon(stream);
    }
}

static HTTP2_COLD void run_out_of_memory(struct stream *stream)
{
    stream_reset(stream, WEIR_HTTP2_INTERNAL_ERROR);
    stream_fail(stream, WEIR_ENOMEM, "keep the input of an HTTP/2 stream");
}

void stream_take_head(struct stream *stream, weir_msg head, bool ends)
{
    if (ends)
        note_end(stream);
    stream->delivering = true;
    if (!stream->unread.count && may_fire(stream))
        weir_ctx_fire_read(stream->ctx, head);
    else if (!stream->closing && weir_msg_queue_push(&stream->unread, head) != 0)
        run_out_of_memory(stream);
    deliver(stream, true);
}

void stream_take_piece(struct stream *stream, const weir_bytes *piece)
{
    stream->continue_due = false;
    if (!stream->closing && (holds_input(stream) || !may_fire(stream))) {
        if (hold_piece(stream, *piece) != 0)
            run_out_of_memory(stream);
        return;
    }
    if (!stream->closing) {
        weir_ctx_fire_read(stream->ctx, weir_msg_of_bytes(piece));
        weir_ctx_fire_read_complete(stream->ctx);
    }
    stream_free_window(stream, piece->len);
}

void stream_take_end(struct stream *stream, weir_http_fields trailers)
{
    if (stream->closing) {
        note_end(stream);
        stream_settle(stream);
        return;
    }
    if (stream->expected_bytes && stream->expected_bytes != UNKNOWN_LENGTH) {
        /* That is how curl gives up an upload that has been answered. */
        int err = stream->sent_end && !stream->is_client ? -ECONNRESET : WEIR_ETRUNCATED;
        stream_refuse(stream, WEIR_HTTP2_PROTOCOL_ERROR, err, "it ends before its content-length");
        return;
    }
    if (trailers.count && !stream->drops_trailers &&
        weir_msg_keep(weir_msg_of(&weir_http_end_type, &trailers), &stream->trailers) != 0) {
        run_out_of_memory(stream);
        return;
    }
    note_end(stream);
    deliver(stream, true);
}

static int resume(weir_ctx *ctx)
{
    struct stream *stream = weir_ctx_state(ctx);
    stream->heard_ms = weir_loop_now_ms(weir_ctx_loop(ctx));
    deliver(stream, false);
    return 0;
}

/* An aborted stream gives up its place before its handlers go, since they may open the next, or be slow. */
static void inactive(weir_ctx *ctx)
{
    struct stream *stream = weir_ctx_state(ctx);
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

const weir_handler stream_carrier =
    WEIR_HANDLER(.name = "http2-stream", .state_size = sizeof(struct stream), .resume = resume,
                 .inactive = inactive, .removed = removed, .write = write_message, .shutdown = write_shutdown,
                 .close = write_close);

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
