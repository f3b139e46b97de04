/* websocket_chat.c: a chat room for browsers. Open http://127.0.0.1:8888/ in two windows. */
#include "common/example.h"
#include "common/tls_flags.h"

#include <inttypes.h>
#include <weir/http.h>
#include <weir/websocket.h>

/* What people write goes into the page by textContent, so it stays text. */
static const char page[] =
    "<!doctype html>\n"
    "<html lang='en'><meta charset='utf-8'><meta name='viewport' content='width=device-width'>\n"
    "<title>weir chat</title>\n"
    "<style>\n"
    "  body { font: 1rem system-ui; max-width: 40rem; height: 94dvh; margin: 3dvh auto; padding: 0 1rem;\n"
    "         display: flex; flex-direction: column; gap: .5rem }\n"
    "  #log { flex: 1; overflow-y: auto; overflow-wrap: anywhere; line-height: 1.6 }\n"
    "  form { display: flex; gap: .5rem } input { flex: 1 } input, button { font: inherit; padding: .5rem }\n"
    "</style>\n"
    "<div id='log' role='log'></div>\n"
    "<form><input aria-label='Message' maxlength='1000' autofocus><button disabled>Send</button></form>\n"
    "<script>\n"
    "  const [log, form, input, button] = document.querySelectorAll('#log, form, input, button');\n"
    "  const socket = new WebSocket(location.origin.replace('http', 'ws') + '/chat');\n"
    "  function show(text) {\n"
    "    log.appendChild(document.createElement('div')).textContent = text;\n"
    "    log.scrollTop = log.scrollHeight;\n"
    "  }\n"
    "  socket.onopen = () => button.disabled = false;\n"
    "  socket.onmessage = event => show(event.data);\n"
    "  socket.onclose = event => {\n"
    "    button.disabled = true;\n"
    "    show(`Disconnected (${event.code}). Reload to join again.`);\n"
    "  };\n"
    "  form.onsubmit = event => {\n"
    "    event.preventDefault();\n"
    "    if (input.value.trim()) socket.send(input.value);\n"
    "    input.value = '';\n"
    "  };\n"
    "</script>\n";

static int announce(weir_ctx *ctx, const char *verb, weir_bytes words)
{
    weir_buf text = weir_buf_in(weir_ctx_pool(ctx));
    int err = weir_buf_printf(&text, "guest %" PRIu64 "%s", weir_channel_id(weir_ctx_channel(ctx)), verb);
    if (!err)
        err = weir_buf_append_bytes(&text, &words);
    const weir_websocket_message message =
        WEIR_WEBSOCKET_MESSAGE(.kind = WEIR_WEBSOCKET_TEXT, .data = text.bytes);
    if (!err)
        err = weir_channelset_broadcast(weir_ctx_arg(ctx), weir_msg_of(&weir_websocket_type, &message), NULL);
    weir_buf_release(&text);
    return err;
}

static int join(weir_ctx *ctx)
{
    int err = weir_channelset_add(weir_ctx_arg(ctx), weir_ctx_channel(ctx));
    return err ? err : announce(ctx, " joined", weir_bytes_of(NULL, 0));
}

static int say(weir_ctx *ctx, weir_msg msg)
{
    const weir_websocket_message *message = weir_msg_websocket(msg);
    if (message->kind == WEIR_WEBSOCKET_TEXT)
        return announce(ctx, ": ", message->data);
    weir_websocket_close(ctx, WEIR_WEBSOCKET_UNSUPPORTED_DATA, "text only");
    return weir_ctx_close(ctx);
}

static void leave(weir_ctx *ctx)
{
    announce(ctx, " left", weir_bytes_of(NULL, 0));
}

static int serve_page(weir_ctx *ctx, const weir_http_request *request, void *arg)
{
    return weir_http_reply(ctx, 200, "text/html; charset=utf-8", page);
}

static int serve_socket(weir_ctx *ctx, const weir_http_request *request, void *room)
{
    static const weir_handler guest =
        WEIR_HANDLER(.name = "guest", .active = join, .read = say, .inactive = leave);
    return weir_websocket_accept(ctx, request,
                                 &WEIR_WEBSOCKET(.max_message_bytes = 4096, .ping_interval_ms = 30000,
                                                 .deflate = true, .no_context_takeover = true),
                                 weir_stage_of(&guest, room));
}

struct site {
    struct tls_flags tls;
    weir_http_router_options router;
};

static int setup(weir_channel *channel, void *arg)
{
    struct site *site = arg;
    int err = tls_flags_setup(channel, &site->tls);
    return err ? err
               : weir_pipeline_add(channel, weir_http_server_codec(NULL), weir_http_router(&site->router));
}

int main(int argc, char **argv)
{
    struct site site = {0};
    struct example example;
    example_parse(&example, argc, argv, "Serves a chat room to browsers.",
                  (const struct flag[]){TLS_FLAGS(&site.tls), {0}});
    tls_flags_load(&site.tls, "http/1.1");
    weir_channelset *room;
    weir_error error;
    if (weir_channelset_new(NULL, &room, &error))
        example_fail(&error);

    const weir_http_route routes[] = {
        WEIR_HTTP_ROUTE(.method = "GET", .path = "/", .answer = serve_page),
        WEIR_HTTP_ROUTE(.method = "GET", .path = "/chat", .answer = serve_socket, .arg = room),
    };
    site.router = WEIR_HTTP_ROUTER(.routes = routes, .count = sizeof routes / sizeof *routes);
    int status = example_serve(&example, &WEIR_SERVER(.setup = setup, .arg = &site));
    weir_channelset_free(room);
    tls_flags_free(&site.tls);
    return status;
}
