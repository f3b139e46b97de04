/* stream_receive.c: reads the frames of a request's stream (RFC 9114 4.1). Only HEADERS waits to be whole. */
#include "http3/qpack.h"
#include "http3/stream.h"

enum { NS_PER_SECTION_BYTE = 40 }; /* At worst, each byte is a field. */

static int fail_connection(struct stream *stream, weir_http3_code code, const char *why)
{
    h3_connection_fail(stream->connection, code, why);
    h3_stream_fail(stream, WEIR_EPROTO, "HTTP/3: %s", why); /* The connection may have gone already. */
    return 0;
}

static void note_life(struct stream *stream)
{
    stream->heard_ms = weir_loop_now_ms(weir_ctx_loop(stream->http.ctx));
}

static bool build_pipeline(struct stream *stream)
{
    const weir_http3_options *options = &stream->connection->options;
    weir_channel *channel = weir_ctx_channel(stream->http.ctx);
    weir_error error;
    stream->state = STREAM_RUNNING;
    if (weir_http_stream_observe(&stream->http) != 0) {
        stream->state = STREAM_OVER;
        return false;
    }
    if (weir_pipeline_build(channel, options->setup, options->handler, options->arg, &error) == 0)
        return true;
    weir_log_limited(WEIR_LOG_WARNING, "set up an HTTP/3 stream: %s", error.message);
    stream->state = STREAM_OVER;
    weir_channel_abort(channel, error.code);
    return false;
}

/* `decode` does not run during a pause, so only a new pipeline's own can make a head wait. */
static void take_head(struct stream *stream, weir_msg head)
{
    weir_http_stream *http = &stream->http;
    if (stream->state == STREAM_UNSERVED && !build_pipeline(stream))
        return;
    if (http->reading == WEIR_HTTP_ENDED)
        stream->input = INPUT_END_DUE;
    if (http->awaits_upgrade)
        weir_ctx_pause(http->ctx);
    if (!http->is_client && http->reading != WEIR_HTTP_ENDED) {
        note_life(stream);
        weir_ctx_start_timer(http->ctx, weir_http_stream_patience_ms(http));
    }
    if (http->is_tunnel && stream->draining)
        weir_ctx_start_timer(http->ctx, 0);
    if (!weir_ctx_is_paused(http->ctx))
        weir_ctx_fire_read(http->ctx, head);
    else if (weir_msg_keep(head, &stream->held_head) != 0)
        h3_stream_fail(stream, WEIR_ENOMEM, "keep the head of an HTTP/3 request");
}

void h3_stream_take(weir_http_stream *http, weir_msg msg)
{
    struct stream *stream = stream_of(http);
    const weir_http_fields *trailers = weir_msg_http_end(msg);
    stream->in_hook = true;
    if (!trailers) {
        take_head(stream, msg);
    } else if (trailers->count) {
        stream->input = INPUT_END_FIRED;
        weir_ctx_fire_read(http->ctx, msg);
    } else {
        stream->input = INPUT_END_DUE;
    }
    stream->in_hook = false;
}

static void consume(struct stream *stream, weir_bytes *input, size_t len)
{
    stream->read_bytes += len;
    weir_bytes_skip(input, len);
}

static COLD int refuse_fields(struct stream *stream, int status)
{
    h3_stream_refuse(stream, status, WEIR_HTTP3_EXCESSIVE_LOAD, WEIR_ETOOLONG, "its fields are too large");
    return 0;
}

/* Trailers end a message here, and whatever follows them is an error of its own. */
static int read_section(struct stream *stream, weir_bytes section, size_t max_bytes)
{
    weir_http_stream *http = &stream->http;
    struct field_list list;
    weir_spend_share(section.len * NS_PER_SECTION_BYTE);
    int err = qpack_decode(section, max_bytes, weir_ctx_pool(http->ctx), &list);
    bool ends = http->reading == WEIR_HTTP_IN_BODY ||
                stream->read_bytes == weir_quic_input_length(weir_ctx_channel(http->ctx));
    stream->list = &list;
    http->never_indexed_in = list.never_indexed;
    if (err == WEIR_EPROTO)
        err = fail_connection(stream, WEIR_HTTP3_QPACK_DECOMPRESSION_FAILED, "a head is badly compressed");
    else if (!err && list.too_large)
        refuse_fields(stream, field_list_refusal(&list));
    else if (!err)
        weir_http_stream_read_fields(http, list.items, list.kinds, list.count, ends);
    stream->list = NULL;
    field_list_release(&list);
    return err ? err : h3_stream_carry_on(stream);
}

static int read_headers(struct stream *stream, weir_bytes *input, uint64_t len, weir_bytes rest)
{
    const weir_http_codec_options *options = stream->http.options;
    size_t max_bytes =
        stream->http.reading == WEIR_HTTP_HEAD_DUE ? options->max_header_bytes : options->max_trailer_bytes;
    if (len > max_bytes)
        return refuse_fields(stream, 431);
    if (len > rest.len)
        return 0;
    weir_bytes section = weir_bytes_take(&rest, (size_t)len);
    consume(stream, input, input->len - rest.len);
    return read_section(stream, section, max_bytes);
}

static int read_payload(struct stream *stream, weir_bytes *input)
{
    weir_bytes piece = weir_bytes_take(input, (size_t)MIN(stream->frame_left, input->len));
    stream->read_bytes += piece.len;
    stream->frame_left -= piece.len;
    if (!stream->in_data)
        return 0;
    note_life(stream);
    return weir_ctx_fire_read(stream->http.ctx, weir_msg_of_bytes(&piece));
}

int h3_stream_decode(weir_ctx *ctx, weir_bytes *input)
{
    struct stream *stream = weir_ctx_state(ctx);
    const weir_http_stream *http = &stream->http;
    if (stream->state > STREAM_RUNNING) {
        consume(stream, input, input->len);
        return 0;
    }
    if (UNLIKELY(stream->held_head.type)) {
        int err = h3_stream_carry_on(stream);
        if (err || stream->state != STREAM_RUNNING || weir_ctx_is_paused(ctx) || http->awaits_upgrade)
            return err;
    }
    if (stream->frame_left)
        return read_payload(stream, input);
    struct frame frame;
    weir_bytes rest;
    if (!frame_peek(input, &frame, &rest))
        return 0;
    if (frame.type == FRAME_HEADERS && http->reading != WEIR_HTTP_ENDED && !http->is_tunnel)
        return read_headers(stream, input, frame.len, rest);
    if (frame.type == FRAME_PUSH_PROMISE && http->is_client)
        return fail_connection(stream, WEIR_HTTP3_ID_ERROR, "a push that is not allowed");
    stream->in_data = frame.type == FRAME_DATA && http->reading == WEIR_HTTP_IN_BODY;
    if (!stream->in_data && frame_is_known(frame.type))
        return fail_connection(stream, WEIR_HTTP3_FRAME_UNEXPECTED,
                               "a frame is out of turn on a request's stream");
    stream->frame_left = frame.len;
    consume(stream, input, input->len - rest.len);
    /* Counted at once, a frame that is too long gives handlers nothing, however it is split. */
    if (stream->in_data)
        weir_http_stream_read_data(&stream->http, frame.len);
    return 0;
}

int h3_stream_decode_last(weir_ctx *ctx, weir_bytes *input)
{
    struct stream *stream = weir_ctx_state(ctx);
    weir_http_stream *http = &stream->http;
    if (stream->state > STREAM_RUNNING)
        return 0;
    if (input->len || stream->frame_left)
        return fail_connection(stream, WEIR_HTTP3_FRAME_ERROR, "a stream ends within a frame");
    if (http->reading == WEIR_HTTP_HEAD_DUE) {
        /* With no request there is nothing to answer. */
        weir_quic_reset(weir_ctx_channel(ctx),
                        http->is_client ? WEIR_HTTP3_REQUEST_CANCELLED : WEIR_HTTP3_REQUEST_INCOMPLETE);
        h3_stream_fail(stream, WEIR_ETRUNCATED, "an HTTP/3 stream ends before its head");
    } else if (http->reading == WEIR_HTTP_IN_BODY) {
        weir_http_stream_read_end(http);
    }
    return h3_stream_carry_on(stream);
}
