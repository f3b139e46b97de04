/* deliver.c: gives a stream's input to its handlers, and holds it while they pause. The peer gets its window
 * back only for what they have read, which bounds what is held. */
#include "http2/connection.h"
#include "support/gather.h"

#include <weir/channel/fairness.h>

static const weir_http_fields no_trailers;

void stream_free_window(struct stream *stream, size_t len)
{
    if (!stream_has_place(stream) || stream_got_end(stream) || stream->service == SERVICE_LINGERING)
        return;
    stream->window_freed += (uint32_t)len;
    if (stream->window_freed <= stream->connection->config.http2.window_bytes / 2)
        return;
    send_number(stream->connection, FRAME_WINDOW_UPDATE, stream->id, stream->window_freed);
    stream->window_used -= stream->window_freed;
    stream->window_freed = 0;
}

void stream_count_memory(struct stream *stream)
{
    size_t messages = stream->unread.count + stream->output.count;
    weir_ctx_set_memory(stream->http.ctx, stream->unread.size_bytes + gather_footprint(&stream->last_piece) +
                                              weir_msg_size(stream->trailers) + stream->output.size_bytes -
                                              stream->output_file_bytes + messages * QUEUED_MESSAGE_BYTES);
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
    return stream->service == SERVICE_RUNNING && !weir_ctx_is_paused(stream->http.ctx);
}

static void fire_kept(struct stream *stream, weir_msg msg)
{
    size_t len = weir_msg_bytes(msg) ? weir_msg_bytes(msg)->len : 0;
    stream->unread_bytes -= (uint32_t)len;
    weir_ctx_fire_read(stream->http.ctx, msg);
    stream_free_window(stream, len);
}

static NOINLINE void fire_held(struct stream *stream)
{
    for (weir_msg msg; may_fire(stream) && weir_msg_queue_pop(&stream->unread, &msg); weir_msg_release(&msg))
        fire_kept(stream, msg);
    if (stream->last_piece.bytes.len && may_fire(stream)) {
        weir_bytes piece = weir_buf_detach(&stream->last_piece);
        fire_kept(stream, weir_msg_of_bytes(&piece));
        weir_bytes_release(&piece);
    }
    stream_count_memory(stream);
}

/* Pieces are copied into blocks of one size. However they came, they then take about what their window
 * allows. */
static int hold_piece(struct stream *stream, weir_bytes rest)
{
    weir_buf *last = &stream->last_piece;
    last->pool = weir_ctx_pool(stream->http.ctx);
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
    stream_count_memory(stream);
    return 0;
}

static inline void fire_end(struct stream *stream)
{
    weir_msg trailers = stream->trailers;
    stream->trailers = weir_msg_of(NULL, NULL);
    stream->input = INPUT_END_FIRED;
    if (stream->http.is_tunnel)
        weir_carrier_end_input(stream->http.ctx);
    else
        weir_ctx_fire_read(stream->http.ctx,
                           trailers.type ? trailers : weir_msg_of(&weir_http_end_type, &no_trailers));
    if (trailers.type) {
        weir_msg_release(&trailers);
        stream_count_memory(stream);
    }
}

/* A request for an upgrade is a head and an end, as in HTTP/1.1. What else has come is the tunnel's. */
static COLD void fire_handshake(struct stream *stream)
{
    weir_msg head;
    if (may_fire(stream) && weir_msg_http_request(weir_msg_queue_peek(&stream->unread)) &&
        weir_msg_queue_pop(&stream->unread, &head)) {
        weir_ctx_fire_read(stream->http.ctx, head);
        weir_msg_release(&head);
    }
    if (may_fire(stream) && stream->http.awaits_upgrade && !stream->ended_handshake) {
        stream->ended_handshake = true;
        weir_ctx_fire_read(stream->http.ctx, weir_msg_of(&weir_http_end_type, &no_trailers));
    }
}

/* Passes on all that is due, unless a handler has paused; and ends the channel when nothing is left to do. */
static inline void deliver(struct stream *stream, bool ends_burst)
{
    weir_ctx *ctx = stream->http.ctx;
    stream->delivering = true;
    if (UNLIKELY(stream->http.awaits_upgrade)) {
        fire_handshake(stream);
    } else {
        if (stream_holds_input(stream))
            fire_held(stream);
        if (stream->input == INPUT_END_DUE && !stream_holds_input(stream) && may_fire(stream))
            fire_end(stream);
    }
    if (ends_burst)
        weir_ctx_fire_read_complete(ctx);
    stream->delivering = false;
    if (!may_fire(stream))
        return;
    if (!stream_got_end(stream) && stream_has_place(stream) &&
        weir_http_stream_await_body(&stream->http) != 0)
        weir_channel_abort(weir_ctx_channel(ctx), WEIR_ENOMEM);
    if (stream->input != INPUT_END_FIRED || !stream_has_written_all(stream))
        return;
    if (stream->http.is_tunnel)
        weir_ctx_close(ctx);
    else
        weir_carrier_end_input(ctx);
}

static inline void note_end(struct stream *stream)
{
    stream->input = INPUT_END_DUE;
    stream_move(stream, MOVE_RECEIVE_END);
    if (UNLIKELY(stream->http.cuts_request) && stream->state == STREAM_HALF_CLOSED_REMOTE &&
        stream->http.is_client) {
        send_reset(stream->connection, stream->id, WEIR_HTTP2_CANCEL);
        stream_abandon(stream);
    }
}

static COLD void run_out_of_memory(struct stream *stream)
{
    stream_reset(stream, WEIR_HTTP2_INTERNAL_ERROR);
    stream_fail(stream, WEIR_ENOMEM, "keep the input of an HTTP/2 stream");
}

void stream_take_head(struct stream *stream, weir_msg head)
{
    if (stream->http.reading == WEIR_HTTP_ENDED)
        note_end(stream);
    stream->delivering = true;
    if (!stream->unread.count && may_fire(stream))
        weir_ctx_fire_read(stream->http.ctx, head);
    else if (stream->service == SERVICE_RUNNING && weir_msg_queue_push(&stream->unread, head) != 0)
        run_out_of_memory(stream);
    deliver(stream, true);
}

void stream_take_piece(struct stream *stream, const weir_bytes *piece)
{
    if (stream->service != SERVICE_RUNNING) {
        stream_free_window(stream, piece->len);
    } else if (stream_holds_input(stream) || stream->http.awaits_upgrade || !may_fire(stream)) {
        if (hold_piece(stream, *piece) != 0)
            run_out_of_memory(stream);
    } else {
        weir_ctx_fire_read(stream->http.ctx, weir_msg_of_bytes(piece));
        weir_ctx_fire_read_complete(stream->http.ctx);
        stream_free_window(stream, piece->len);
    }
}

void stream_take_end(struct stream *stream, const weir_http_fields *trailers)
{
    if (stream->service != SERVICE_RUNNING) {
        note_end(stream);
        stream_settle(stream);
    } else if (trailers && trailers->count &&
               weir_msg_keep(weir_msg_of(&weir_http_end_type, trailers), &stream->trailers) != 0) {
        run_out_of_memory(stream);
    } else {
        if (stream->trailers.type)
            stream_count_memory(stream);
        note_end(stream);
        deliver(stream, true);
    }
}

int stream_resume(weir_ctx *ctx)
{
    struct stream *stream = weir_ctx_state(ctx);
    stream->heard_ms = weir_loop_now_ms(weir_ctx_loop(ctx));
    deliver(stream, false);
    if (CHECKS_INVARIANTS)
        stream_check(stream);
    return 0;
}

void stream_deliver_soon(struct stream *stream)
{
    weir_carrier_defer(stream->http.ctx, stream_resume);
}
