/* send.c: writes frames to the connection. Flow control is the caller's business. */
#include "http2/connection.h"

static inline void put(struct connection *connection, const weir_bytes *bytes)
{
    if (connection->phase == PHASE_ENDED)
        return;
    int err = weir_ctx_write(connection->ctx, weir_msg_of_bytes(bytes));
    if (err)
        connection_abort(connection, err);
}

static inline void put_between(struct connection *connection, const uint8_t *start, const uint8_t *end)
{
    put(connection, &(weir_bytes){start, (size_t)(end - start), NULL});
}

static inline void put_frame(struct connection *connection, struct frame frame, const weir_bytes *payload)
{
    uint8_t text[FRAME_HEADER_BYTES + SMALL_PAYLOAD_BYTES];
    frame.len = (uint32_t)payload->len;
    uint8_t *end = frame_store(text, frame);
    bool is_small = payload->len <= SMALL_PAYLOAD_BYTES;
    put_between(connection, text, is_small && payload->len ? mempcpy(end, payload->data, payload->len) : end);
    if (!is_small)
        put(connection, payload);
}

/* The connection reads on while its output is stuck, so what a peer can make it say needs a limit. */
void send_control(struct connection *connection, struct frame frame, const void *payload)
{
    if (weir_channel_is_writable(connection->channel))
        connection->unread_control_frames = 0;
    else if (++connection->unread_control_frames > connection->config.http2.max_control_frames)
        connection_fail(connection, WEIR_HTTP2_ENHANCE_YOUR_CALM, "too many control frames are unread");
    put_frame(connection, frame, &(weir_bytes){payload, frame.len, NULL});
}

void send_number(struct connection *connection, enum frame_type type, uint32_t id, uint32_t number)
{
    uint8_t payload[4];
    store32(payload, number);
    send_control(connection, (struct frame){.len = sizeof payload, .type = type, .stream_id = id}, payload);
}

void send_reset(struct connection *connection, uint32_t id, uint32_t code)
{
    connection->last_reset_id = MAX(connection->last_reset_id, id);
    send_number(connection, FRAME_RST_STREAM, id, code);
}

static uint8_t *store_setting(uint8_t *p, enum setting setting, size_t value)
{
    *p++ = 0;
    *p++ = (uint8_t)setting;
    return store32(p, (uint32_t)value);
}

void send_preface(struct connection *connection)
{
    const struct config *config = &connection->config;
    uint8_t settings[4 * SETTING_BYTES], *p = settings;
    if (connection->is_client) {
        put(connection, &(weir_bytes){(const uint8_t *)HTTP2_PREFACE, PREFACE_BYTES, NULL});
        p = store_setting(p, SETTING_ENABLE_PUSH, 0);
    } else {
        p = store_setting(p, SETTING_MAX_CONCURRENT_STREAMS, config->http2.max_streams);
    }
    p = store_setting(p, SETTING_INITIAL_WINDOW_SIZE, config->http2.window_bytes);
    p = store_setting(p, SETTING_MAX_HEADER_LIST_SIZE, config->codec.max_header_bytes);
    if (!connection->is_client && config->http2.websocket)
        p = store_setting(p, SETTING_ENABLE_CONNECT_PROTOCOL, 1);
    send_control(connection, (struct frame){.len = (uint32_t)(p - settings), .type = FRAME_SETTINGS},
                 settings);
    /* The streams' own windows bound the memory. This one could only make a paused stream stall the rest. */
    send_number(connection, FRAME_WINDOW_UPDATE, 0, CONNECTION_WINDOW_BYTES - FIRST_WINDOW_BYTES);
}

void send_goaway(struct connection *connection, uint32_t last_id, weir_http2_code code, const char *why)
{
    uint8_t payload[GOAWAY_BYTES + 128];
    uint8_t *end = store32(store32(payload, last_id), code);
    end = mempcpy(end, why, strnlen(why, sizeof payload - GOAWAY_BYTES));
    put_frame(connection, (struct frame){.type = FRAME_GOAWAY},
              &(weir_bytes){payload, (size_t)(end - payload), NULL});
}

static NOINLINE void send_new_fields(struct connection *connection, struct frame frame,
                                     weir_http_fields fields, uint16_t never_indexed, const weir_bytes *body)
{
    weir_buf block = weir_buf_in(weir_ctx_pool(connection->ctx));
    int err = hpack_encode(&connection->encoder, fields, never_indexed, &block);
    if (err)
        connection_abort(connection, err);
    weir_bytes rest = block.bytes;
    do {
        weir_bytes part = weir_bytes_take(&rest, MAX_PAYLOAD_BYTES);
        frame.flags |= rest.len ? 0 : FLAG_END_HEADERS;
        put_frame(connection, frame, &part);
        frame = (struct frame){.type = FRAME_CONTINUATION, .stream_id = frame.stream_id};
    } while (rest.len);
    weir_buf_release(&block);
    if (body)
        send_data(connection, frame.stream_id, *body, true);
}

void send_fields(struct connection *connection, uint32_t id, weir_http_fields fields, uint16_t never_indexed,
                 const weir_bytes *body, bool ends)
{
    struct frame frame = {.type = FRAME_HEADERS, .stream_id = id, .flags = ends ? FLAG_END_STREAM : 0};
    uint8_t text[2 * FRAME_HEADER_BYTES + MAX_REPEATED_BYTES + SMALL_PAYLOAD_BYTES];
    uint8_t *end =
        never_indexed ? NULL : hpack_repeat(&connection->encoder, fields, text + FRAME_HEADER_BYTES);
    if (!end) {
        send_new_fields(connection, frame, fields, never_indexed, body);
        return;
    }
    frame.len = (uint32_t)(end - text) - FRAME_HEADER_BYTES;
    frame.flags |= FLAG_END_HEADERS;
    frame_store(text, frame);
    if (body) {
        frame = (struct frame){(uint32_t)body->len, id, FRAME_DATA, FLAG_END_STREAM};
        end = mempcpy(frame_store(end, frame), body->data, body->len);
    }
    put_between(connection, text, end);
}

void send_data(struct connection *connection, uint32_t id, weir_bytes bytes, bool ends)
{
    do {
        weir_bytes part = weir_bytes_take(&bytes, MAX_PAYLOAD_BYTES);
        uint8_t flags = ends && !bytes.len ? FLAG_END_STREAM : 0;
        put_frame(connection, (struct frame){.type = FRAME_DATA, .stream_id = id, .flags = flags}, &part);
    } while (bytes.len);
}
