/* receive.c: reads frames, and checks them by RFC 9113 sections 5 and 6.
 * DATA is passed on as it comes. Any other frame is read once it is whole. */
#include "http2/connection.h"
#include "support/gather.h"

#include <weir/channel/fairness.h>

enum { MAX_SETTINGS = 32 };

static COLD int violation(struct connection *connection, const char *why)
{
    return connection_fail(connection, WEIR_HTTP2_PROTOCOL_ERROR, why);
}

static COLD int bad_size(struct connection *connection)
{
    return connection_fail(connection, WEIR_HTTP2_FRAME_SIZE_ERROR, "a frame has the wrong size");
}

/* Only clients open streams, since nothing is pushed. This holds for 0 too, which is no stream. */
static inline bool is_idle(const struct connection *connection, uint32_t id)
{
    return id % 2 == 0 || id > connection->last_id;
}

static inline void await_head(struct connection *connection)
{
    if (!connection->in_head)
        connection->head_ms = weir_loop_now_ms(connection->loop);
    connection->in_head = true;
}

/* DATA */

static int read_data_payload(struct connection *connection, weir_bytes *input)
{
    weir_bytes piece = weir_bytes_take(input, connection->data.left);
    connection->data.left -= (uint32_t)piece.len;
    connection->data.padding -= (uint32_t)weir_bytes_take(input, connection->data.padding).len;
    struct stream *stream = stream_find(connection, connection->data.stream_id);
    if (stream && piece.len) {
        stream->heard_ms = weir_loop_now_ms(connection->loop);
        stream_take_piece(stream, &piece);
    }
    if (stream && stream_has_place(stream) && connection->data.ends && !connection->data.left &&
        !connection->data.padding)
        receive_end(stream);
    return 0;
}

static int admit_data(struct stream *stream, uint32_t frame_len, uint32_t len)
{
    const struct connection *connection = stream->connection;
    size_t window = connection->config.http2.window_bytes;
    if (!connection->settings_acknowledged)
        window = MAX(window, FIRST_WINDOW_BYTES);
    if (stream_got_end(stream))
        return stream_refuse(stream, WEIR_HTTP2_STREAM_CLOSED, WEIR_EPROTO, "DATA after its end");
    if (frame_len && stream->window_used + frame_len > window)
        return stream_refuse(stream, WEIR_HTTP2_FLOW_CONTROL_ERROR, WEIR_EPROTO, "DATA beyond its window");
    if (!weir_http_stream_read_data(&stream->http, len))
        return 0;
    stream->window_used += frame_len;
    stream_free_window(stream, frame_len - len);
    return 0;
}

static int read_data(struct connection *connection, const struct frame *frame, weir_bytes *input)
{
    uint32_t prefix = frame->flags & FLAG_PADDED ? 1 : 0;
    if (is_idle(connection, frame->stream_id))
        return violation(connection, "DATA on a stream that has not begun");
    if (frame->len < prefix)
        return bad_size(connection);
    if (input->len < FRAME_HEADER_BYTES + prefix)
        return 0;
    uint32_t padding = prefix ? input->data[FRAME_HEADER_BYTES] : 0;
    if (prefix + padding > frame->len)
        return violation(connection, "padding is longer than its frame");
    weir_bytes_skip(input, FRAME_HEADER_BYTES + prefix);
    connection->data.stream_id = frame->stream_id;
    connection->data.left = frame->len - prefix - padding;
    connection->data.padding = padding;
    connection->data.ends = frame->flags & FLAG_END_STREAM;

    connection->window_used += frame->len;
    if (connection->window_used > CONNECTION_WINDOW_BYTES / 2) {
        send_number(connection, FRAME_WINDOW_UPDATE, 0, connection->window_used);
        connection->window_used = 0;
    }
    struct stream *stream = stream_find(connection, frame->stream_id);
    if (stream)
        admit_data(stream, frame->len, connection->data.left);
    else
        receive_on_closed(connection, frame->stream_id, WEIR_HTTP2_STREAM_CLOSED);
    if (!connection->data.left && !connection->data.ends)
        connection_tolerate_waste(connection);
    return connection->phase == PHASE_ENDED ? 0 : read_data_payload(connection, input);
}

/* Blocks of fields */

static int gather_block(struct connection *connection, const weir_bytes *fragment)
{
    const weir_http_codec_options *codec = &connection->config.codec;
    /* One that is only somewhat too large is read to its end, so that it can be answered with 431. */
    if ((connection->block.bytes.bytes.len + fragment->len) / 2 >
        MAX(MAX(codec->max_header_bytes, codec->max_trailer_bytes), MAX_PAYLOAD_BYTES))
        return connection_fail(connection, WEIR_HTTP2_ENHANCE_YOUR_CALM, "a head is too large");
    int err = weir_buf_append(&connection->block.bytes, fragment->data, fragment->len);
    return err ? err : weir_ctx_set_memory(connection->ctx, gather_footprint(&connection->block.bytes));
}

static inline int read_headers(struct connection *connection, const struct frame *frame, weir_bytes payload)
{
    if (connection->is_client ? is_idle(connection, frame->stream_id) : frame->stream_id % 2 == 0)
        return violation(connection, "HEADERS on a stream that the peer may not open");
    size_t pad_field = frame->flags & FLAG_PADDED ? 1 : 0;
    size_t prefix = pad_field + (frame->flags & FLAG_PRIORITY ? PRIORITY_BYTES : 0);
    if (payload.len < prefix)
        return bad_size(connection);
    size_t padding = pad_field ? payload.data[0] : 0;
    if (prefix + padding > payload.len)
        return violation(connection, "padding is longer than its frame");
    connection->block.depends_on_itself =
        (frame->flags & FLAG_PRIORITY) && load31(payload.data + pad_field) == frame->stream_id;
    weir_bytes fragment = weir_bytes_of(payload.data + prefix, payload.len - prefix - padding);
    if (frame->flags & FLAG_END_HEADERS) {
        connection->in_head = false;
        return receive_block(connection, frame, fragment);
    }
    await_head(connection);
    connection->block.first = *frame;
    connection->block.continuations = 0;
    return gather_block(connection, &fragment);
}

static int read_continuation(struct connection *connection, const struct frame *frame, weir_bytes payload)
{
    struct frame first = connection->block.first;
    if (!first.stream_id || frame->stream_id != first.stream_id)
        return violation(connection, "CONTINUATION with no head to continue");
    if (++connection->block.continuations > connection->config.http2.max_continuations)
        return connection_fail(connection, WEIR_HTTP2_ENHANCE_YOUR_CALM, "too many CONTINUATION frames");
    int err = gather_block(connection, &payload);
    if (err || !(frame->flags & FLAG_END_HEADERS) || connection->phase == PHASE_ENDED)
        return err;
    connection->block.first.stream_id = 0;
    connection->in_head = false;
    weir_bytes block = weir_buf_detach(&connection->block.bytes);
    weir_ctx_set_memory(connection->ctx, 0);
    err = receive_block(connection, &first, block.len ? block : weir_bytes_of("", 0));
    weir_bytes_release(&block);
    return err;
}

/* Control frames */

/* RFC 9113 5.3.2 has deprecated priorities. Streams take turns, whatever these say. */
static int read_priority(struct connection *connection, const struct frame *frame, weir_bytes payload)
{
    if (!frame->stream_id)
        return violation(connection, "PRIORITY with no stream");
    if (payload.len != PRIORITY_BYTES)
        return bad_size(connection);
    return load31(payload.data) == frame->stream_id ? violation(connection, "a stream depends on itself") : 0;
}

static int read_reset(struct connection *connection, const struct frame *frame, weir_bytes payload)
{
    if (payload.len != sizeof(uint32_t))
        return bad_size(connection);
    if (is_idle(connection, frame->stream_id))
        return violation(connection, "RST_STREAM on a stream that has not begun");
    struct stream *stream = stream_find(connection, frame->stream_id);
    /* A server can reset no more streams than a client chose to open. A client's reset costs something only
     * if it cancels work, and gRPC resets every call whose answer ends first. */
    if (!stream || (!connection->is_client && stream->state != STREAM_HALF_CLOSED_LOCAL &&
                    !connection_tolerate_waste(connection)))
        return 0;
    uint32_t code = load32(payload.data);
    if (connection->is_client && stream_got_end(stream) &&
        (!stream->http.is_tunnel || code == WEIR_HTTP2_NO_ERROR)) {
        stream_abandon(stream);
        return 0;
    }
    bool unprocessed = connection->is_client && code == WEIR_HTTP2_REFUSED_STREAM && !stream_got_head(stream);
    stream_move(stream, MOVE_RESET);
    flow_discard(stream);
    weir_ctx_fire_event(stream->http.ctx, weir_msg_of(&weir_http2_reset_event, &code));
    if (connection->is_client && code == WEIR_HTTP2_HTTP_1_1_REQUIRED && !stream_got_head(stream))
        weir_ctx_fire_event(stream->http.ctx, weir_msg_of(&weir_http_fallback_event, NULL));
    stream_fail(stream, unprocessed ? WEIR_EAGAIN : -ECONNRESET, "the HTTP/2 stream was reset with %s",
                code_name(code));
    return 0;
}

/* RFC 9113 6.9.2: a window may become negative. */
static int resize_windows(struct connection *connection, uint32_t window_bytes)
{
    int64_t change = (int64_t)window_bytes - connection->peer_window_bytes;
    connection->peer_window_bytes = window_bytes;
    struct stream *stream;
    TAILQ_FOREACH (stream, &connection->streams, link) {
        stream->send_window += change;
        if (stream_has_place(stream) && stream->send_window > MAX_WINDOW_BYTES)
            return connection_fail(connection, WEIR_HTTP2_FLOW_CONTROL_ERROR, "a window is too large");
        flow_wake(stream);
    }
    return 0;
}

static int apply_setting(struct connection *connection, unsigned setting, uint32_t value,
                         uint32_t *window_bytes)
{
    switch (setting) {
    case SETTING_HEADER_TABLE_SIZE:
        return hpack_resize(&connection->encoder, value);
    case SETTING_ENABLE_PUSH:
        return value > (connection->is_client ? 0 : 1) ? violation(connection, "a bad ENABLE_PUSH") : 0;
    case SETTING_MAX_CONCURRENT_STREAMS:
        connection->peer_max_streams = value;
        return 0;
    case SETTING_INITIAL_WINDOW_SIZE:
        if (value > MAX_WINDOW_BYTES)
            return connection_fail(connection, WEIR_HTTP2_FLOW_CONTROL_ERROR, "a window is too large");
        *window_bytes = value;
        return 0;
    case SETTING_MAX_FRAME_SIZE:
        return value < MAX_PAYLOAD_BYTES || value > LARGEST_FRAME_SETTING
                   ? violation(connection, "a bad MAX_FRAME_SIZE")
                   : 0;
    default:
        return 0;
    }
}

static int read_settings(struct connection *connection, const struct frame *frame, weir_bytes payload)
{
    if (frame->stream_id)
        return violation(connection, "SETTINGS on a stream");
    if (frame->flags & FLAG_ACK) {
        connection->settings_acknowledged = true;
        return payload.len ? bad_size(connection) : 0;
    }
    if (payload.len % SETTING_BYTES)
        return bad_size(connection);
    if (payload.len / SETTING_BYTES > MAX_SETTINGS)
        return connection_fail(connection, WEIR_HTTP2_ENHANCE_YOUR_CALM, "too many settings");
    /* RFC 9113 6.5.2: a peer that begins by stating no limit has none. */
    if (connection->settings_due)
        connection->peer_max_streams = UINT32_MAX;
    int err = 0;
    uint32_t window_bytes = connection->peer_window_bytes;
    for (const uint8_t *p = payload.data; p < payload.data + payload.len && !err; p += SETTING_BYTES)
        err = apply_setting(connection, (unsigned)p[0] << 8 | p[1], load32(p + 2), &window_bytes);
    if (!err && window_bytes != connection->peer_window_bytes)
        err = resize_windows(connection, window_bytes);
    if (err)
        return err;
    connection->settings_due = connection->in_head = false;
    send_control(connection, (struct frame){.type = FRAME_SETTINGS, .flags = FLAG_ACK}, NULL);
    flow_pump(connection);
    if (!connection->is_client)
        return 0;
    size_t limit = MIN(connection->peer_max_streams, connection->config.http2.max_streams);
    return weir_ctx_fire_event(connection->ctx, weir_msg_of(&weir_http_stream_limit_event, &limit));
}

static int read_ping(struct connection *connection, const struct frame *frame, weir_bytes payload)
{
    if (frame->stream_id)
        return violation(connection, "PING on a stream");
    if (payload.len != PING_BYTES)
        return bad_size(connection);
    if (frame->flags & FLAG_ACK)
        connection_take_pong(connection, (uint64_t)load32(payload.data) << 32 | load32(payload.data + 4));
    else
        send_control(connection, (struct frame){.len = PING_BYTES, .type = FRAME_PING, .flags = FLAG_ACK},
                     payload.data);
    return 0;
}

static int read_goaway(struct connection *connection, const struct frame *frame, weir_bytes payload)
{
    if (frame->stream_id)
        return violation(connection, "GOAWAY on a stream");
    if (payload.len < GOAWAY_BYTES)
        return bad_size(connection);
    uint32_t last_id = load31(payload.data), code = load32(payload.data + 4);
    if (code != WEIR_HTTP2_NO_ERROR) {
        weir_error error;
        weir_error_set(&error, -ECONNRESET, "the HTTP/2 peer went away with %s (%.*s)", code_name(code),
                       (int)(payload.len - GOAWAY_BYTES), (const char *)payload.data + GOAWAY_BYTES);
        connection_note_end_error(connection, &error);
    }
    connection_leave(connection);
    if (!connection->is_client)
        return 0;
    struct stream *stream;
    TAILQ_FOREACH (stream, &connection->streams, link)
        if (stream_has_place(stream) && !stream_got_head(stream) && (!stream->id || stream->id > last_id))
            stream_fail(stream, WEIR_EAGAIN,
                        "the HTTP/2 server is going away, and has not seen this request");
    return 0;
}

static int read_window_update(struct connection *connection, const struct frame *frame, weir_bytes payload)
{
    if (payload.len != sizeof(uint32_t))
        return bad_size(connection);
    uint32_t increment = load31(payload.data);
    if (!frame->stream_id) {
        connection->send_window += increment;
        connection->granted_ms = weir_loop_now_ms(connection->loop);
        if (!increment)
            return violation(connection, "a window grows by nothing");
        if (connection->send_window > MAX_WINDOW_BYTES)
            return connection_fail(connection, WEIR_HTTP2_FLOW_CONTROL_ERROR, "a window is too large");
    } else {
        if (is_idle(connection, frame->stream_id))
            return violation(connection, "WINDOW_UPDATE on a stream that has not begun");
        struct stream *stream = stream_find(connection, frame->stream_id);
        if (!stream)
            return 0;
        stream->send_window += increment;
        if (!increment)
            return stream_refuse(stream, WEIR_HTTP2_PROTOCOL_ERROR, WEIR_EPROTO,
                                 "its window grows by nothing");
        if (stream->send_window > MAX_WINDOW_BYTES)
            return stream_refuse(stream, WEIR_HTTP2_FLOW_CONTROL_ERROR, WEIR_EPROTO,
                                 "its window is too large");
        flow_wake(stream);
    }
    flow_pump(connection);
    return 0;
}

static NOINLINE int read_other(struct connection *connection, const struct frame *frame, weir_bytes payload)
{
    switch (frame->type) {
    case FRAME_CONTINUATION:
        return read_continuation(connection, frame, payload);
    case FRAME_PRIORITY:
        return read_priority(connection, frame, payload);
    case FRAME_RST_STREAM:
        return read_reset(connection, frame, payload);
    case FRAME_SETTINGS:
        return read_settings(connection, frame, payload);
    case FRAME_PUSH_PROMISE:
        return violation(connection, "PUSH_PROMISE is not allowed");
    case FRAME_PING:
        return read_ping(connection, frame, payload);
    case FRAME_GOAWAY:
        return read_goaway(connection, frame, payload);
    case FRAME_WINDOW_UPDATE:
        return read_window_update(connection, frame, payload);
    default:
        return 0; /* RFC 9113 5.5: extensions are ignored. */
    }
}

static int read_preface(struct connection *connection, weir_bytes *input)
{
    if (memcmp(input->data, HTTP2_PREFACE, MIN(input->len, PREFACE_BYTES)) != 0)
        return violation(connection, "the client does not speak HTTP/2");
    if (input->len >= PREFACE_BYTES) {
        weir_bytes_skip(input, PREFACE_BYTES);
        connection->preface_due = false;
    }
    return 0;
}

int receive_frame(weir_ctx *ctx, weir_bytes *input)
{
    struct connection *connection = weir_ctx_state(ctx);
    if (connection->phase == PHASE_ENDED) {
        weir_bytes_skip(input, input->len);
        return 0;
    }
    if (connection->preface_due)
        return read_preface(connection, input);
    if (connection->data.left || connection->data.padding)
        return read_data_payload(connection, input);
    if (input->len < FRAME_HEADER_BYTES)
        return 0;
    struct frame frame = frame_load(input->data);
    if (connection->settings_due && (frame.type != FRAME_SETTINGS || (frame.flags & FLAG_ACK)))
        return violation(connection, "the peer does not speak HTTP/2, which begins with SETTINGS");
    if (frame.len > MAX_PAYLOAD_BYTES)
        return bad_size(connection);
    if (connection->block.first.stream_id && frame.type != FRAME_CONTINUATION)
        return violation(connection, "another frame interrupts a head");
    if (frame.type == FRAME_DATA)
        return read_data(connection, &frame, input);
    if (input->len < FRAME_HEADER_BYTES + frame.len) {
        if (frame.type == FRAME_HEADERS)
            await_head(connection);
        return 0;
    }
    weir_bytes payload = weir_bytes_of(input->data + FRAME_HEADER_BYTES, frame.len);
    weir_bytes_skip(input, FRAME_HEADER_BYTES + frame.len);
    return frame.type == FRAME_HEADERS ? read_headers(connection, &frame, payload)
                                       : read_other(connection, &frame, payload);
}
