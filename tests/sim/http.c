/* http.c: the scenarios of HTTP/1.1: a body that streams there and back, and a whole one that returns in
 * gzip. */
#include "sim/http.h"
#include "sim/ordeal.h"

#include <stdio.h>
#include <weir/http.h>

/* The server */

static int stream_back(weir_ctx *ctx, weir_msg msg)
{
    const weir_http_request *request = weir_msg_http_request(msg);
    if (request)
        return weir_http_begin_response(ctx, &WEIR_HTTP_RESPONSE(.content_length = request->content_length));
    return weir_msg_http_end(msg) ? weir_http_end(ctx, NULL) : weir_ctx_write(ctx, msg);
}

static int answer_whole(weir_ctx *ctx, const weir_http_request *request, void *arg)
{
    const weir_http_field type = weir_http_field_of("Content-Type", "text/plain");
    return weir_http_respond(ctx, &WEIR_HTTP_RESPONSE(.fields = {&type, 1}, .body = request->body));
}

int http_add_application(weir_channel *channel, void *trial)
{
    static const weir_handler streamer = WEIR_HANDLER(.name = "streamer", .read = stream_back);
    static const weir_http_route routes[] = {WEIR_HTTP_ROUTE(.path = "/stream", .handler = &streamer),
                                             WEIR_HTTP_ROUTE(.path = "/whole", .answer = answer_whole)};
    return weir_pipeline_add(channel, meddler(trial), weir_http_compressor(&WEIR_HTTP_COMPRESSOR(.level = 1)),
                             meddler(trial),
                             weir_http_router(&WEIR_HTTP_ROUTER(.routes = routes, .count = 2)));
}

static int serve(weir_channel *channel, void *arg)
{
    struct trial *trial = arg;
    int err = weir_pipeline_add(
        channel, stream_meddler(trial),
        weir_http_server_codec(&WEIR_HTTP_CODEC(.idle_timeout_ms = ordeal_patience_ms(trial))));
    return err ? err : http_add_application(channel, trial);
}

/* The client */

static int open_client(struct trial *trial)
{
    weir_http_client *client = NULL;
    int err = weir_http_client_new(
        &WEIR_HTTP_CLIENT(.loop = trial->client_loop, .max_connections = TRIAL_WAVE - 1,
                          .connect_timeout_ms = 600000, .silence_timeout_ms = ordeal_patience_ms(trial)),
        &client, NULL);
    trial->client = client;
    return err;
}

void http_close_client(struct trial *trial)
{
    weir_http_client_free(trial->client);
}

static int send_head(weir_ctx *ctx)
{
    const struct exchange *exchange = weir_ctx_arg(ctx);
    return weir_http_begin_request(
        ctx, &WEIR_HTTP_REQUEST(.method = weir_bytes_of_text("POST"),
                                .content_length = exchange->length % 2 ? exchange->length : 0));
}

/* An error page is an error, and no part of the stream. */
static int check_status(weir_ctx *ctx, weir_msg msg)
{
    const weir_http_response *response = weir_msg_http_response(msg);
    if (!response || response->status == 200)
        return weir_ctx_fire_read(ctx, msg);
    weir_channel_abort(weir_ctx_channel(ctx), -EREMOTEIO);
    return 0;
}

static int set_up_exchange(weir_channel *channel, void *arg)
{
    static const weir_handler opener =
        WEIR_HANDLER(.name = "opener", .active = send_head, .read = check_status);
    struct exchange *exchange = arg;
    int err = weir_pipeline_add(channel, meddler(exchange->trial), weir_stage_of(&opener, exchange));
    return err ? err : trial_add_talker(channel, exchange);
}

static const char *scheme_of(int version)
{
    return version == 30 ? "https" : "http";
}

int http_stream_with(struct exchange *exchange, weir_http_exchange_options options)
{
    char url[100];
    snprintf(url, sizeof url, "%s://%s/stream", scheme_of(options.version), exchange->trial->front_address);
    options.url = url;
    options.setup = set_up_exchange;
    options.arg = exchange;
    return weir_http_open(exchange->trial->client, &options, NULL, NULL);
}

int http_begin_streaming(struct exchange *exchange)
{
    return http_stream_with(exchange, WEIR_HTTP_EXCHANGE());
}

int http_end_request(weir_ctx *ctx)
{
    return weir_http_end(ctx, NULL);
}

static void fetched(const weir_http_response *response, const weir_error *error, void *promise)
{
    struct exchange *exchange = promise_keep(promise);
    int err = error ? error->code : response->status == 200 ? 0 : -EREMOTEIO;
    if (!err) {
        weir_bytes sent = exchange_bytes(exchange, 0, exchange->length);
        exchange->received = response->body.len;
        exchange->complete = trial_check(exchange->trial, weir_bytes_equal(&response->body, &sent),
                                         "a fetch got %zu wrong bytes", response->body.len);
    }
    exchange_end(exchange, err);
}

int http_fetch_with(struct exchange *exchange, weir_http_fetch_options options)
{
    char url[100];
    snprintf(url, sizeof url, "%s://%s/whole", scheme_of(options.version), exchange->trial->front_address);
    exchange->sent = exchange->length = 1 + exchange->length % 100000;
    struct promise *promise = promise_make(exchange->trial, "a fetch's `done`", exchange);
    const weir_http_request *request =
        &WEIR_HTTP_REQUEST(.method = weir_bytes_of_text("PUT"),
                           .body = exchange_bytes(exchange, 0, exchange->length));
    options.url = url;
    options.request = request;
    options.done = fetched;
    options.arg = promise;
    int err = weir_http_fetch(exchange->trial->client, &options, NULL);
    if (err)
        promise_keep(promise);
    else
        exchange_hold(exchange);
    return err;
}

int http_fetch(struct exchange *exchange)
{
    return http_fetch_with(exchange, WEIR_HTTP_FETCH());
}

const struct scenario http_scenario = {.name = "HTTP/1.1",
                                       .server_setup = serve,
                                       .boot_client = open_client,
                                       .halt_client = http_close_client,
                                       .begin = http_begin_streaming,
                                       .end_output = http_end_request,
                                       .always_ends_output = true};

const struct scenario fetch_scenario = {.name = "fetch",
                                        .server_setup = serve,
                                        .boot_client = open_client,
                                        .halt_client = http_close_client,
                                        .begin = http_fetch};
