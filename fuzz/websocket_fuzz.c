/* websocket_fuzz.c: handshake fields and frames, in both roles. Splitting the input must change nothing.
 * The first byte chooses the options, and the second the size of a read. The rest follows the fields that a
 * handshake needs, so it may add more, and ends the head itself. */
#include <openssl/evp.h>
#include <openssl/sha.h>
#include <stdio.h>
#include <stdlib.h>
#include <weir/http.h>
#include <weir/websocket.h>
#include <weir/weir.h>

enum { CLIENT = 1, FRAGMENTS = 2, FORGET = 4, TIGHT_LIMIT = 8 };

struct endpoint {
    weir_websocket_options options;
    weir_http_route route;
    weir_buf seen;
};

static int note(weir_ctx *ctx, weir_msg msg)
{
    struct endpoint *endpoint = weir_ctx_arg(ctx);
    const weir_websocket_message *message = weir_msg_websocket(msg);
    weir_buf_printf(&endpoint->seen, "%d %d %d %zu:", message->kind, message->code, message->more,
                    message->data.len);
    return weir_buf_append(&endpoint->seen, message->data.data, message->data.len);
}

static int echo(weir_ctx *ctx, weir_msg msg)
{
    const struct endpoint *endpoint = weir_ctx_arg(ctx);
    /* A copy, so that its text is checked again on the way out. */
    const weir_websocket_message message = *weir_msg_websocket(msg);
    if (message.data.len > endpoint->options.max_message_bytes || weir_websocket_send(ctx, &message))
        abort();
    return note(ctx, msg);
}

static int note_error(weir_ctx *ctx, const weir_error *error)
{
    struct endpoint *endpoint = weir_ctx_arg(ctx);
    return weir_buf_append_text(&endpoint->seen, error->message);
}

static const weir_handler recorder = WEIR_HANDLER(.read = echo, .event = note, .error = note_error);

static int accept_socket(weir_ctx *ctx, const weir_http_request *request, void *arg)
{
    const struct endpoint *endpoint = arg;
    return weir_websocket_accept(ctx, request, &endpoint->options, weir_stage_of(&recorder, endpoint));
}

static int set_up(weir_channel *channel, void *arg)
{
    struct endpoint *endpoint = arg;
    if (endpoint->options.url)
        return weir_pipeline_add(channel, weir_websocket_client(&endpoint->options),
                                 weir_stage_of(&recorder, endpoint));
    endpoint->route = (weir_http_route)WEIR_HTTP_ROUTE(.answer = accept_socket, .arg = endpoint);
    return weir_pipeline_add(channel, weir_http_server_codec(NULL),
                             weir_http_router(&WEIR_HTTP_ROUTER(.routes = &endpoint->route, .count = 1)));
}

static void begin_response(weir_embedded *embedded, weir_buf *head)
{
    weir_buf request = {0};
    char joined[64];
    uint8_t digest[SHA_DIGEST_LENGTH], proof[32];
    weir_embedded_take_output(embedded, &request);
    size_t key_at = weir_bytes_find(&request.bytes, 0, "-Key: ", 6) + 6;
    int len = snprintf(joined, sizeof joined, "%.24s258EAFA5-E914-47DA-95CA-C5AB0DC85B11",
                       (const char *)request.bytes.data + key_at);
    EVP_EncodeBlock(proof, SHA1((const uint8_t *)joined, (size_t)len, digest), sizeof digest);
    weir_buf_printf(head, "HTTP/1.1 101 OK\r\nSec-WebSocket-Accept: %s\r\n", (const char *)proof);
    weir_buf_release(&request);
}

static weir_buf run(unsigned choice, weir_bytes input, size_t step)
{
    struct endpoint endpoint = {WEIR_WEBSOCKET(.url = choice & CLIENT ? "ws://a/" : NULL, .protocols = "a,b",
                                               .deflate = true, .fragments = choice & FRAGMENTS,
                                               .no_context_takeover = choice & FORGET,
                                               .max_message_bytes = choice & TIGHT_LIMIT ? 20 : 70000)};
    weir_embedded *embedded;
    weir_buf head = {0};
    if (weir_embedded_new(&WEIR_EMBEDDED(.setup = set_up, .arg = &endpoint), &embedded, NULL))
        abort();
    if (choice & CLIENT)
        begin_response(embedded, &head);
    else
        weir_buf_append_text(&head, "GET / HTTP/1.1\r\nHost: a\r\nSec-WebSocket-Version: "
                                    "13\r\nSec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n");
    weir_buf_append_text(&head, "Upgrade: websocket\r\nConnection: Upgrade\r\n");
    weir_embedded_feed(embedded, weir_msg_of_bytes(&head.bytes));
    while (input.len > 0) {
        weir_bytes piece = weir_bytes_take(&input, step);
        weir_embedded_feed(embedded, weir_msg_of_bytes(&piece));
        weir_embedded_take_output(embedded, &head);
    }
    weir_embedded_end_input(embedded);
    weir_embedded_free(embedded);
    weir_buf_release(&head);
    return endpoint.seen;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size < 2)
        return 0;
    weir_bytes input = weir_bytes_of(data + 2, size - 2);
    weir_buf whole = run(data[0], input, SIZE_MAX), split = run(data[0], input, 1 + (size_t)data[1]);
    if (!weir_bytes_equal(&whole.bytes, &split.bytes))
        abort();
    weir_buf_release(&whole);
    weir_buf_release(&split);
    return 0;
}
