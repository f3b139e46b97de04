/* grpc.c: the scenario of gRPC calls that stream both ways, compressed or not. */
#include "sim/http.h"

#include <stdio.h>
#include <weir/grpc.h>

static int chat(weir_ctx *ctx, weir_msg msg)
{
    return weir_ctx_write(ctx, msg);
}

static int set_up_call(weir_channel *stream, void *trial)
{
    static const weir_handler chatter = WEIR_HANDLER(.name = "chatter", .read = chat);
    static const weir_grpc_method method = WEIR_GRPC_METHOD(.handler = &chatter);
    return weir_pipeline_add(stream, meddler(trial),
                             weir_grpc_server(&WEIR_GRPC_SERVER(.methods = &method, .count = 1)));
}

static int serve(weir_channel *channel, void *trial)
{
    return weir_pipeline_add(channel, stream_meddler(trial),
                             weir_http2_server(&WEIR_HTTP2(.setup = set_up_call, .arg = trial)));
}

static int open_client(struct trial *trial)
{
    weir_http_client *client = NULL;
    int err = weir_http_client_new(&WEIR_HTTP_CLIENT(.loop = trial->client_loop,
                                                     .multiplexer = &weir_http2_multiplexer,
                                                     .connect_timeout_ms = 600000),
                                   &client, NULL);
    trial->client = client;
    return err;
}

static int note_status(weir_ctx *ctx, weir_msg msg)
{
    struct exchange *exchange = weir_ctx_arg(ctx);
    const weir_grpc_status *status = weir_msg_grpc_status(msg);
    if (status && status->code) {
        char words[256];
        snprintf(words, sizeof words, "%.*s", (int)status->message.len,
                 status->message.len ? (const char *)status->message.data : "");
        trial_read(exchange->trial, words);
        exchange_hold(exchange);
        exchange_end(exchange, -EREMOTEIO);
    }
    return weir_ctx_fire_read(ctx, msg);
}

static int talk(weir_channel *call, void *arg)
{
    static const weir_handler watcher = WEIR_HANDLER(.name = "watcher", .read = note_status);
    struct exchange *exchange = arg;
    int err = weir_pipeline_add(call, weir_stage_of(&watcher, exchange), meddler(exchange->trial));
    return err ? err : trial_add_talker(call, exchange);
}

static int begin(struct exchange *exchange)
{
    char url[100];
    snprintf(url, sizeof url, "http://%s/sim.Echo/Chat", exchange->trial->front_address);
    return weir_grpc_open(exchange->trial->client,
                          &WEIR_GRPC_CALL(.url = url, .setup = talk, .arg = exchange,
                                          .gzip = exchange->length < 10000 && exchange->length % 2),
                          NULL, NULL);
}

static int end_output(weir_ctx *ctx)
{
    return weir_grpc_end(ctx, NULL);
}

const struct scenario grpc_scenario = {.name = "gRPC",
                                       .server_setup = serve,
                                       .boot_client = open_client,
                                       .halt_client = http_close_client,
                                       .begin = begin,
                                       .end_output = end_output,
                                       .keeps_boundaries = true,
                                       .always_ends_output = true,
                                       .shares_connections = true};
