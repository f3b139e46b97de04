/* stream_send.c: frames what the HTTP half of a stream sends. */
#include "http3/qpack.h"
#include "http3/stream.h"

enum {
    SMALL_BODY_BYTES = 1024, /* Copied behind its header, to make one write. */
    USUAL_BYTES = 4096
};

/* A client's request that the server has stopped is dropped, since the response may still come. */
static inline int follow_send(struct stream *stream, int err)
{
    if (LIKELY(!err))
        return 0;
    if (stream->http.is_client && !stream->http.is_tunnel && (err == -EPIPE || stream->output_unwanted)) {
        stream->output_unwanted = true;
        return 0;
    }
    /* A part of a frame may have gone, so nothing can follow. */
    if (err != -EPIPE && err != WEIR_ECLOSED)
        weir_channel_abort(weir_ctx_channel(stream->http.ctx), err);
    return err == -EPIPE ? WEIR_ECLOSED : err;
}

static inline int put(weir_ctx *ctx, const uint8_t *start, const uint8_t *end)
{
    return weir_ctx_write(ctx, weir_msg_of_bytes(&(weir_bytes){start, (size_t)(end - start), NULL}));
}

/* Writes the frames from `start` to `end`, and then `body`, for whose header and small bytes there is room.
 */
static inline int put_with_data(weir_ctx *ctx, const uint8_t *start, uint8_t *end, const weir_bytes *body)
{
    end = frame_store(end, FRAME_DATA, body->len);
    if (body->len <= SMALL_BODY_BYTES)
        return put(ctx, start, mempcpy(end, body->data, body->len));
    int err = put(ctx, start, end);
    return err ? err : weir_ctx_write(ctx, weir_msg_of_bytes(body));
}

static int put_fields(const weir_http_stream *http, weir_http_fields fields, const weir_bytes *body)
{
    weir_ctx *ctx = http->ctx;
    uint8_t usual[USUAL_BYTES];
    size_t size = 2 * MAX_FRAME_HEADER_BYTES + qpack_bound(fields) + SMALL_BODY_BYTES;
    weir_block *block = size > sizeof usual ? weir_block_new(weir_ctx_pool(ctx), size) : NULL;
    if (size > sizeof usual && !block)
        return WEIR_ENOMEM;
    uint8_t *section = (block ? weir_block_data(block) : usual) + MAX_FRAME_HEADER_BYTES;
    uint8_t *end = qpack_encode(fields, http->never_indexed_out, section);
    int err = WEIR_ENOMEM;
    if (end) {
        uint8_t *start = frame_store_before(section, FRAME_HEADERS, (size_t)(end - section));
        err = body ? put_with_data(ctx, start, end, body) : put(ctx, start, end);
    }
    if (block)
        weir_block_release(block);
    return err;
}

int h3_stream_send_head(weir_http_stream *http, weir_http_fields fields, const weir_bytes *body, bool ends)
{
    int err = put_fields(http, fields, body);
    return follow_send(stream_of(http), err || !ends ? err : weir_ctx_shutdown(http->ctx));
}

int h3_stream_send_piece(weir_http_stream *http, weir_msg piece)
{
    uint8_t text[MAX_FRAME_HEADER_BYTES + SMALL_BODY_BYTES];
    stream_of(http)->sent_piece = true;
    if (weir_msg_bytes(piece))
        return follow_send(stream_of(http), put_with_data(http->ctx, text, text, weir_msg_bytes(piece)));
    const weir_file_range *range = weir_msg_as(piece, &weir_file_range_type);
    if (range && !range->file)
        return WEIR_EINVAL;
    uint64_t len;
    weir_msg_http_piece(piece, &len);
    int err = put(http->ctx, text, frame_store(text, FRAME_DATA, len));
    return follow_send(stream_of(http), err ? err : weir_ctx_write(http->ctx, piece));
}

/* Without the empty DATA frame, a head that announced a body could be read as bodiless, by luck of timing. */
int h3_stream_send_end(weir_http_stream *http, weir_http_fields trailers)
{
    uint8_t text[MAX_FRAME_HEADER_BYTES];
    int err = trailers.count                ? put_fields(http, trailers, NULL)
              : stream_of(http)->sent_piece ? 0
                                            : put(http->ctx, text, frame_store(text, FRAME_DATA, 0));
    return follow_send(stream_of(http), err ? err : weir_ctx_shutdown(http->ctx));
}

/* The codec's outbound hooks */

static void follow_write(struct stream *stream)
{
    weir_http_stream *http = &stream->http;
    if (http->writing != WEIR_HTTP_ENDED)
        return;
    if (http->cuts_request && !http->is_client)
        h3_stream_close(http->ctx);
    else if (stream->input == INPUT_END_FIRED && !stream->in_hook)
        weir_ctx_start_timer(http->ctx, 0);
}

static int write_response(struct stream *stream, weir_msg msg)
{
    weir_http_stream *http = &stream->http;
    int err = weir_http_stream_write(http, msg);
    if (UNLIKELY(http->is_tunnel))
        weir_ctx_resume(http->ctx); /* Bytes may have waited for the upgrade. */
    /* The response may be one that has to be asked to end. */
    if (UNLIKELY(http->is_tunnel || stream->draining))
        weir_ctx_start_timer(http->ctx, 0);
    return err;
}

static int write_other(struct stream *stream, weir_msg msg)
{
    weir_http_stream *http = &stream->http;
    uint64_t body_ms = http->body_timeout_ms, stall_ms = http->stall_timeout_ms;
    int err = weir_http_stream_write(http, msg);
    if (body_ms != http->body_timeout_ms)
        weir_ctx_start_timer(http->ctx, 0);
    if (stall_ms != http->stall_timeout_ms)
        err = weir_quic_set_stall_timeout(weir_ctx_channel(http->ctx), http->stall_timeout_ms);
    return err;
}

int h3_stream_write(weir_ctx *ctx, weir_msg msg)
{
    struct stream *stream = weir_ctx_state(ctx);
    if (msg.type == &weir_marker_type)
        return weir_ctx_write(ctx, msg);
    if (stream->state != STREAM_RUNNING)
        return WEIR_ECLOSED;
    int err = weir_msg_http_response(msg) ? write_response(stream, msg) : write_other(stream, msg);
    follow_write(stream);
    return err;
}

int h3_stream_shutdown(weir_ctx *ctx)
{
    struct stream *stream = weir_ctx_state(ctx);
    if (stream->state != STREAM_RUNNING)
        return 0;
    int err = weir_http_stream_shutdown(&stream->http);
    follow_write(stream);
    return err;
}

static void reset_and_close(void *arg, int status)
{
    struct stream *stream = arg;
    stream->state = STREAM_OVER;
    weir_quic_reset(weir_ctx_channel(stream->http.ctx), stream_abort_code(stream->http.is_client));
    weir_ctx_close(stream->http.ctx);
}

/* Half a message must never look whole, so it ends in a reset. That drops whatever has not arrived. */
int h3_stream_close(weir_ctx *ctx)
{
    struct stream *stream = weir_ctx_state(ctx);
    weir_http_stream *http = &stream->http;
    if (stream->state == STREAM_DELIVERING)
        return 0;
    bool was_running = stream->state == STREAM_RUNNING;
    int err = was_running ? weir_http_stream_close(http) : 0;
    stream->state = STREAM_OVER;
    if (http->is_client && http->reading != WEIR_HTTP_ENDED && !http->is_tunnel)
        weir_quic_stop_sending(weir_ctx_channel(ctx), WEIR_HTTP3_REQUEST_CANCELLED);
    if (http->sent_end)
        return err ? err : weir_ctx_close(ctx);
    stream->state = STREAM_DELIVERING;
    if (!was_running || http->is_client || err || weir_ctx_mark(ctx, reset_and_close, stream) != 0)
        reset_and_close(stream, 0);
    return err;
}
