/* http_server.c: a web server with a few routes. Try `curl 127.0.0.1:8888/plaintext`. */
#include "common/example.h"

#include <weir/http.h>

static int plaintext(weir_ctx *ctx, const weir_http_request *request, void *arg)
{
    (void)request, (void)arg;
    return weir_http_reply(ctx, 200, "text/plain", "Hello, World!");
}

static int peer(weir_ctx *ctx, const weir_http_request *request, void *arg)
{
    (void)request, (void)arg;
    weir_address address;
    int err = weir_channel_peer_address(weir_ctx_channel(ctx), &address);
    return err ? err : weir_http_reply(ctx, 200, "text/plain", weir_address_host(&address).text);
}

static int metrics(weir_ctx *ctx, const weir_http_request *request, void *arg)
{
    (void)request, (void)arg;
    weir_http_field type = weir_http_field_of("Content-Type", WEIR_METRICS_CONTENT_TYPE);
    weir_buf text = weir_buf_in(weir_ctx_pool(ctx));
    int err = weir_metrics_write(&text);
    if (!err)
        err = weir_http_respond(ctx, &WEIR_HTTP_RESPONSE(.fields = {&type, 1}, .body = text.bytes));
    weir_buf_release(&text);
    return err;
}

/* Pieces and the end go back as they come. While the client does not read, the channel stops reading too. */
static int echo(weir_ctx *ctx, weir_msg msg)
{
    const weir_http_request *request = weir_msg_http_request(msg);
    if (!request)
        return weir_ctx_write(ctx, msg);
    weir_http_field type = weir_http_field_of("Content-Type", "application/octet-stream");
    return weir_http_begin_response(ctx,
                                    &WEIR_HTTP_RESPONSE(.fields = {&type, 1}, .bodiless = request->bodiless,
                                                        .content_length = request->content_length));
}

static const weir_handler echo_handler = WEIR_HANDLER(.name = "echo", .read = echo);

static const weir_http_route routes[] = {
    WEIR_HTTP_ROUTE(.method = "GET", .path = "/plaintext", .answer = plaintext),
    WEIR_HTTP_ROUTE(.method = "POST", .path = "/echo", .handler = &echo_handler),
    WEIR_HTTP_ROUTE(.method = "GET", .path = "/peer", .answer = peer),
    WEIR_HTTP_ROUTE(.method = "GET", .path = "/metrics", .answer = metrics),
};

static int setup(weir_channel *channel, void *arg)
{
    (void)arg;
    return weir_pipeline_add(
        channel, weir_http_server_codec(NULL),
        weir_http_router(&WEIR_HTTP_ROUTER(.routes = routes, .count = sizeof routes / sizeof *routes)));
}

int main(int argc, char **argv)
{
    struct example example;
    example_parse(&example, argc, argv, "Serves HTTP.", NULL);
    return example_serve(&example, &WEIR_SERVER(.setup = setup));
}
