/* server.c: every kind of work that the fairness benchmarks need, on the same loops. It serves HTTP at
 * --port, the same over TLS at --tls-port, and a chat at --chat-port. It is made of stock handlers with their
 * defaults. */
#include "common/example.h"
#include "common/tls_flags.h"
#include "yardstick/must.h"

#include <stdio.h>
#include <weir/http.h>
#include <weir/http2.h>
#include <weir/tls.h>
#include <weir/websocket.h>

enum { TEXT_BYTES = 4 << 20, PAGE_BYTES = 256 << 10 };

static weir_buf text;
static weir_channelset *members;
static weir_http_router_options router;

static int plaintext(weir_ctx *ctx, const weir_http_request *request, void *arg)
{
    return weir_http_reply(ctx, 200, "text/plain", "Hello, World!");
}

static int respond_with_text(weir_ctx *ctx, weir_bytes body)
{
    weir_http_field type = weir_http_field_of("Content-Type", "text/plain");
    return weir_http_respond(ctx, &WEIR_HTTP_RESPONSE(.fields = {&type, 1}, .body = body));
}

static int long_text(weir_ctx *ctx, const weir_http_request *request, void *arg)
{
    return respond_with_text(ctx, text.bytes);
}

/* Without a block, it is copied for each client, as a page that was made for that client would be. */
static int page(weir_ctx *ctx, const weir_http_request *request, void *arg)
{
    return respond_with_text(ctx, weir_bytes_of(text.bytes.data, PAGE_BYTES));
}

static int metrics(weir_ctx *ctx, const weir_http_request *request, void *arg)
{
    weir_buf figures = weir_buf_in(weir_ctx_pool(ctx));
    int err = weir_metrics_write(&figures);
    if (!err)
        err = respond_with_text(ctx, figures.bytes);
    weir_buf_release(&figures);
    return err;
}

static int websocket(weir_ctx *ctx, const weir_http_request *request, void *arg)
{
    static const weir_handler mirror = WEIR_HANDLER(.name = "mirror", .read = weir_ctx_write);
    return weir_websocket_accept(ctx, request, &WEIR_WEBSOCKET(.deflate = true),
                                 weir_stage_of(&mirror, NULL));
}

static int add_application(weir_channel *channel, void *arg)
{
    return weir_pipeline_add(channel, weir_http_decompressor(NULL), weir_http_compressor(NULL),
                             weir_http_router(&router));
}

static int setup_http(weir_channel *channel, void *tls)
{
    int err = tls ? tls_flags_setup(channel, tls) : 0;
    return err ? err : weir_pipeline_add(channel, weir_http2_or_http1(&WEIR_HTTP2(.setup = add_application)));
}

static int join(weir_ctx *ctx)
{
    int err = weir_channelset_add(members, weir_ctx_channel(ctx));
    return err ? err : weir_ctx_write_text(ctx, "\n");
}

static int speak(weir_ctx *ctx, weir_msg line)
{
    return weir_channelset_broadcast(members, line, NULL);
}

static int setup_chat(weir_channel *channel, void *arg)
{
    static const weir_handler chat = WEIR_HANDLER(.name = "chat", .active = join, .read = speak);
    return weir_pipeline_add(channel, weir_line_decoder(&WEIR_LINE(.keep_ending = true)),
                             weir_stage_of(&chat, NULL));
}

int main(int argc, char **argv)
{
    struct tls_flags tls = {0};
    size_t tls_port = 0, chat_port = 0, send_buffer_bytes = 0;
    const char *root = ".";
    const struct flag flags[] = {
        {"tls-port", "N", "Port for HTTP over TLS", .number = &tls_port, .most = 65535},
        {"chat-port", "N", "Port for the chat", .number = &chat_port, .most = 65535},
        {"root", "DIR", "Serve the files in it under /files/", .text = &root},
        {"send-buffer", "BYTES", "The size of the kernel's send buffers", .number = &send_buffer_bytes},
        TLS_FLAGS(&tls),
        {0},
    };
    struct example example;
    example_parse(&example, argc, argv, "Serves the fairness benchmarks.", flags);
    tls_flags_load(&tls, "http/1.1");
    weir_http_files *files;
    MUST(weir_http_files_new(&WEIR_HTTP_FILES(.root = root), &files, NULL) == 0);
    MUST(weir_channelset_new(NULL, &members, NULL) == 0);
    for (size_t number = 0; text.bytes.len < TEXT_BYTES; number++)
        MUST(weir_buf_printf(&text, "%zu\n", number) == 0);
    weir_buf_truncate(&text, TEXT_BYTES);

    const weir_http_route routes[] = {
        WEIR_HTTP_ROUTE(.path = "/plaintext", .answer = plaintext),
        WEIR_HTTP_ROUTE(.path = "/text", .answer = long_text),
        WEIR_HTTP_ROUTE(.path = "/page", .answer = page),
        WEIR_HTTP_ROUTE(.path = "/files/*name", .answer = weir_http_serve_file, .arg = files),
        WEIR_HTTP_ROUTE(.path = "/metrics", .answer = metrics),
        WEIR_HTTP_ROUTE(.path = "/ws", .answer = websocket),
    };
    router = WEIR_HTTP_ROUTER(.routes = routes, .count = sizeof routes / sizeof *routes);
    const weir_socket_options socket = WEIR_SOCKET(.send_buffer_bytes = send_buffer_bytes);
    size_t port = example.port;
    example_set_port(&example, tls_port);
    example_start(&example, &WEIR_SERVER(.setup = setup_http, .arg = &tls, .socket = &socket));
    example_set_port(&example, chat_port);
    example_start(&example, &WEIR_SERVER(.setup = setup_chat, .socket = &socket,
                                         .channel = &WEIR_CHANNEL(.backpressure = WEIR_BACKPRESSURE_OFF)));
    example_set_port(&example, port);
    return example_serve(&example, &WEIR_SERVER(.setup = setup_http, .socket = &socket));
}
