/* websocket.c: the scenario of WebSocket messages, compressed or not. */
#include "sim/ordeal.h"

#include <weir/http.h>
#include <weir/websocket.h>

static int finish_setup(weir_channel *channel, void *trial)
{
    int err = weir_pipeline_add(channel, meddler(trial));
    return err ? err : trial_add_echo(channel, trial);
}

static int upgrade(weir_ctx *ctx, const weir_http_request *request, void *arg)
{
    struct trial *trial = arg;
    return weir_websocket_accept(
        ctx, request, &WEIR_WEBSOCKET(.deflate = true, .ping_interval_ms = ordeal_patience_ms(trial)),
        weir_initializer(&WEIR_INITIALIZER(.setup = finish_setup, .arg = trial)));
}

static int serve(weir_channel *channel, void *trial)
{
    static weir_http_route route;
    route = (weir_http_route)WEIR_HTTP_ROUTE(.answer = upgrade, .arg = trial);
    return weir_pipeline_add(channel, stream_meddler(trial), weir_http_server_codec(NULL), meddler(trial),
                             weir_http_router(&WEIR_HTTP_ROUTER(.routes = &route, .count = 1)));
}

/* A peer that gives up says so in its close frame. */
static int note_close_code(weir_ctx *ctx, weir_msg event)
{
    struct exchange *exchange = weir_ctx_arg(ctx);
    const weir_websocket_message *message = weir_msg_websocket(event);
    if (message && message->kind == WEIR_WEBSOCKET_CLOSE && message->code != WEIR_WEBSOCKET_NORMAL &&
        !exchange->error)
        exchange->error = -EREMOTEIO;
    return weir_ctx_fire_event(ctx, event);
}

static int talk(weir_channel *channel, void *arg)
{
    static const weir_handler watcher = WEIR_HANDLER(.name = "watcher", .event = note_close_code);
    struct exchange *exchange = arg;
    struct trial *trial = exchange->trial;
    bool deflate = exchange->length < 10000 && trial_random(trial, 2);
    int err =
        weir_pipeline_add(channel, stream_meddler(trial),
                          weir_websocket_client(&WEIR_WEBSOCKET(.url = "ws://server/", .deflate = deflate,
                                                                .no_context_takeover = exchange->length % 2)),
                          weir_stage_of(&watcher, exchange), meddler(trial));
    return err ? err : trial_add_talker(channel, exchange);
}

/* The server must echo a message in two fragments, with a ping between them, as one. */
static int send_message(weir_ctx *ctx, weir_bytes piece)
{
    const struct exchange *exchange = weir_ctx_arg(ctx);
    int err = 0;
    if (trial_random(exchange->trial, 4) == 0) {
        weir_bytes front = weir_bytes_take(&piece, piece.len / 2);
        err = weir_websocket_send(
            ctx, &WEIR_WEBSOCKET_MESSAGE(.kind = WEIR_WEBSOCKET_BINARY, .data = front, .more = true));
        if (!err)
            err = weir_websocket_send(ctx, &WEIR_WEBSOCKET_MESSAGE(.kind = WEIR_WEBSOCKET_PING));
    }
    return err ? err
               : weir_websocket_send(ctx,
                                     &WEIR_WEBSOCKET_MESSAGE(.kind = WEIR_WEBSOCKET_BINARY, .data = piece));
}

static const weir_bytes *payload(weir_msg msg)
{
    const weir_websocket_message *message = weir_msg_websocket(msg);
    return message ? &message->data : NULL;
}

const struct scenario websocket_scenario = {.name = "WebSocket",
                                            .server_setup = serve,
                                            .client_setup = talk,
                                            .send = send_message,
                                            .payload = payload,
                                            .keeps_boundaries = true};
