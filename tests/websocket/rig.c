/* rig.c: the echo handler, and a peer's framing that shares no code with the library's. */
#include "websocket/rig.h"

#include <openssl/evp.h>
#include <openssl/sha.h>
#include <stdio.h>

static void describe(weir_buf *to, weir_bytes bytes)
{
    for (size_t i = 0; i < bytes.len; i++)
        weir_buf_printf(to, bytes.data[i] > ' ' && bytes.data[i] <= '~' ? "%c" : "%%%02x", bytes.data[i]);
    weir_buf_append_text(to, " ");
}

static int active(weir_ctx *ctx)
{
    struct rig *rig = weir_ctx_arg(ctx);
    rig->ctx = ctx;
    return 0;
}

static int note(weir_ctx *ctx, weir_msg msg)
{
    static const char *const names[] = {[1] = "text", "binary", [8] = "close", "ping", "pong"};
    struct rig *rig = weir_ctx_arg(ctx);
    const weir_websocket_message *message = weir_msg_websocket(msg);
    if (!message)
        return weir_ctx_fire_event(ctx, msg);
    weir_buf_printf(&rig->events, "%s%s:", names[message->kind], message->more ? "+" : "");
    if (message->kind == WEIR_WEBSOCKET_CLOSE)
        weir_buf_printf(&rig->events, "%d:", message->code);
    describe(&rig->events, message->data);
    return 0;
}

static int echo(weir_ctx *ctx, weir_msg msg)
{
    struct rig *rig = weir_ctx_arg(ctx);
    assert_non_null(weir_msg_websocket(msg));
    if (rig->pause_on_read)
        weir_ctx_pause(ctx);
    return rig->silent ? note(ctx, msg) : weir_ctx_write(ctx, msg);
}

static int input_end(weir_ctx *ctx)
{
    struct rig *rig = weir_ctx_arg(ctx);
    weir_buf_append_text(&rig->events, "end ");
    return weir_ctx_close(ctx);
}

static int error(weir_ctx *ctx, const weir_error *cause)
{
    struct rig *rig = weir_ctx_arg(ctx);
    if (!rig->error.code)
        rig->error = *cause;
    return 0;
}

static const weir_handler echo_handler =
    WEIR_HANDLER(.active = active, .read = echo, .input_end = input_end, .event = note, .error = error);

static int accept_socket(weir_ctx *ctx, const weir_http_request *request, void *arg)
{
    struct rig *rig = arg;
    return weir_websocket_accept(ctx, request, &rig->options, weir_stage_of(&echo_handler, rig));
}

static int set_up(weir_channel *channel, void *arg)
{
    struct rig *rig = arg;
    if (rig->client)
        return weir_pipeline_add(channel, weir_websocket_client(&rig->options),
                                 weir_stage_of(&echo_handler, rig));
    rig->route = (weir_http_route)WEIR_HTTP_ROUTE(.answer = accept_socket, .arg = rig);
    return weir_pipeline_add(channel, weir_http_server_codec(NULL),
                             weir_http_router(&WEIR_HTTP_ROUTER(.routes = &rig->route, .count = 1)));
}

void rig_start(struct rig *rig, bool client, weir_websocket_options options)
{
    rig_start_with(rig, client, options, NULL);
}

void rig_start_with(struct rig *rig, bool client, weir_websocket_options options,
                    const weir_channel_options *channel)
{
    *rig = (struct rig){.options = options, .client = client};
    if (client && !options.url)
        rig->options.url = "ws://example.test/";
    if (weir_embedded_new(&WEIR_EMBEDDED(.setup = set_up, .arg = rig, .channel = channel), &rig->embedded,
                          &rig->error))
        return;
    rig->channel = weir_embedded_channel(rig->embedded);
    if (client)
        rig_take_head(rig);
}

const char *rig_proof(const struct rig *rig)
{
    static char proof[32];
    char joined[64];
    uint8_t digest[SHA_DIGEST_LENGTH];
    const char *key = strstr(rig->head, "Sec-WebSocket-Key: ");
    assert_non_null(key);
    snprintf(joined, sizeof joined, "%.24s258EAFA5-E914-47DA-95CA-C5AB0DC85B11", strchr(key, ' ') + 1);
    EVP_EncodeBlock((uint8_t *)proof, SHA1((uint8_t *)joined, strlen(joined), digest), sizeof digest);
    return proof;
}

void rig_open(struct rig *rig, bool client, weir_websocket_options options, const char *extensions)
{
    weir_buf head = {0};
    rig_start(rig, client, options);
    assert_int_equal(rig->error.code, 0);
    if (client)
        weir_buf_printf(
            &head,
            "HTTP/1.1 101 OK\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Accept: %s\r\n",
            rig_proof(rig));
    else
        weir_buf_append_text(&head, "GET / HTTP/1.1\r\n" GOOD_REQUEST_FIELDS);
    if (extensions)
        weir_buf_printf(&head, "Sec-WebSocket-Extensions: %s\r\n", extensions);
    weir_buf_append_text(&head, "\r\n");
    rig_feed(rig, head.bytes, 0);
    weir_buf_release(&head);
    if (!client)
        rig_take_head(rig);
    assert_non_null(rig->ctx);
}

void rig_free(struct rig *rig)
{
    weir_embedded_free(rig->embedded);
    weir_buf_release(&rig->output);
    weir_buf_release(&rig->events);
    rig->embedded = NULL;
}

void rig_feed(struct rig *rig, weir_bytes input, size_t step)
{
    while (input.len > 0) {
        weir_bytes piece = weir_bytes_take(&input, step ? step : SIZE_MAX);
        weir_embedded_feed(rig->embedded, weir_msg_of_bytes(&piece));
    }
    assert_int_equal(weir_embedded_take_output(rig->embedded, &rig->output), 0);
}

void rig_feed_frame(struct rig *rig, unsigned flags, weir_bytes payload)
{
    weir_buf frame = {0};
    rig_frame(rig, &frame, flags, payload);
    rig_feed(rig, frame.bytes, 0);
    weir_buf_release(&frame);
}

void rig_take_head(struct rig *rig)
{
    assert_int_equal(weir_embedded_take_output(rig->embedded, &rig->output), 0);
    size_t len = weir_bytes_find(&rig->output.bytes, 0, "\r\n\r\n", 4);
    assert_in_range(len, 1, sizeof rig->head - 5);
    snprintf(rig->head, sizeof rig->head, "%.*s", (int)len + 4, rig->output.bytes.data);
    weir_bytes_skip(&rig->output.bytes, len + 4);
}

static void append_masked(weir_buf *to, weir_bytes payload, const uint8_t key[4])
{
    uint8_t *room;
    assert_int_equal(weir_buf_reserve(to, payload.len, &room), 0);
    for (size_t i = 0; i < payload.len; i++)
        room[i] = payload.data[i] ^ key[i % 4];
    weir_buf_commit(to, payload.len);
}

void rig_frame(const struct rig *rig, weir_buf *to, unsigned flags, weir_bytes payload)
{
    static const uint8_t key[4] = {0x37, 0xfa, 0x21, 0x3d}, no_key[4];
    size_t length = payload.len < 126 ? payload.len : payload.len < 65536 ? 126 : 127;
    weir_buf_write_uint(to, WEIR_BE16, flags << 8 | (rig->client ? 0 : 0x80) | length);
    if (length > 125)
        weir_buf_write_uint(to, length == 126 ? WEIR_BE16 : WEIR_BE64, payload.len);
    if (!rig->client)
        weir_buf_append(to, key, sizeof key);
    append_masked(to, payload, rig->client ? no_key : key);
}

int rig_take_frame(struct rig *rig, weir_buf *payload)
{
    weir_bytes *wire = &rig->output.bytes;
    uint64_t start, len;
    uint8_t key[4] = {0};
    assert_int_equal(weir_embedded_take_output(rig->embedded, &rig->output), 0);
    *payload = (weir_buf){0};
    if (wire->len == 0)
        return -1;
    assert_int_equal(weir_bytes_read_uint(wire, WEIR_BE16, &start), 0);
    assert_int_equal(!!(start & 0x80), rig->client);
    len = start & 0x7f;
    if (len > 125) {
        bool wide = len == 127;
        assert_int_equal(weir_bytes_read_uint(wire, wide ? WEIR_BE64 : WEIR_BE16, &len), 0);
        assert_true(len > (wide ? 65535 : 125));
    }
    assert_true(wire->len >= len + (rig->client ? sizeof key : 0));
    if (rig->client)
        memcpy(key, weir_bytes_take(wire, sizeof key).data, sizeof key);
    append_masked(payload, weir_bytes_take(wire, len), key);
    return (int)(start >> 8);
}

const char *rig_take_frames(struct rig *rig)
{
    static char text[4096];
    weir_buf all = {0}, payload;
    for (int flags; (flags = rig_take_frame(rig, &payload)) >= 0; weir_buf_release(&payload)) {
        if (flags == CLOSE) {
            weir_buf_printf(&all, "close:%d ",
                            payload.bytes.len ? (int)weir_number_load(payload.bytes.data, WEIR_BE16) : 0);
        } else {
            weir_buf_printf(&all, "%02x:", flags);
            describe(&all, payload.bytes);
        }
    }
    snprintf(text, sizeof text, "%.*s", (int)all.bytes.len,
             all.bytes.len ? (const char *)all.bytes.data : "");
    weir_buf_release(&all);
    return text;
}

void rig_expect_events(struct rig *rig, const char *events)
{
    weir_embedded_advance(rig->embedded, 0);
    weir_buf_append(&rig->events, "", 1);
    assert_string_equal((const char *)rig->events.bytes.data, events);
    weir_buf_release(&rig->events);
}
