#include <stdio.h>
#include <weir/http.h>

static int hello(weir_ctx *ctx, const weir_http_request *request, void *arg)
{
    return weir_http_reply(ctx, 200, "text/plain", "Hello, World!\n");
}

static int setup(weir_channel *channel, void *arg)
{
    static const weir_http_route route = WEIR_HTTP_ROUTE(.method = "GET", .path = "/", .answer = hello);
    return weir_pipeline_add(channel, weir_http_server_codec(NULL),
                             weir_http_router(&WEIR_HTTP_ROUTER(.routes = &route, .count = 1)));
}

int main(int argc, char **argv)
{
    weir_error error;
    const char *address = argc > 1 ? argv[1] : "127.0.0.1:8888";
    if (weir_serve(&WEIR_SERVER(.address = address, .setup = setup), &error) == 0)
        return 0;
    fprintf(stderr, "%s\n", error.message);
    return 1;
}
