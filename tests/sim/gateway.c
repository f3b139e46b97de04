/* gateway.c: the scenario of a reverse proxy, with either version of HTTP on each side. Its set changes with
 * each connection, and in the simulator often has a member that refuses every connection. */
#include "sim/http.h"

#include <stdio.h>
#include <weir/http2.h>

enum { WINDOW_BYTES = 64 << 10, PATIENCE_MS = 600000 };

static void free_upstreams(void *upstreams)
{
    weir_http_upstreams_free(upstreams);
}

static const weir_loop_slot upstreams_slot = WEIR_LOOP_SLOT(.release = free_upstreams);

static int add_proxy(weir_channel *channel, void *trial)
{
    weir_http_upstreams *upstreams = weir_loop_slot_get(weir_channel_loop(channel), &upstreams_slot);
    return weir_pipeline_add(channel, meddler(trial),
                             weir_http_proxy(&WEIR_HTTP_PROXY(.upstreams = upstreams)));
}

static int make_upstreams(weir_loop *loop, struct trial *trial)
{
    const weir_http_client_options client =
        WEIR_HTTP_CLIENT(.multiplexer = &weir_http2_multiplexer, .prior_knowledge = trial_random(trial, 2),
                         .connect_timeout_ms = PATIENCE_MS, .socket = &trial_keepalive);
    weir_http_upstreams *upstreams;
    int err = weir_http_upstreams_new(
        &WEIR_HTTP_UPSTREAMS(.client = &client, .balance = (weir_http_balance)trial_random(trial, 3)),
        &upstreams, NULL);
    if (!err && (err = weir_loop_slot_set(loop, &upstreams_slot, upstreams)) != 0)
        weir_http_upstreams_free(upstreams);
    return err;
}

static int proxy(weir_channel *channel, void *arg)
{
    struct trial *trial = arg;
    weir_loop *loop = weir_channel_loop(channel);
    char urls[200];
    snprintf(urls, sizeof urls, "%s http://%s", trial->sim && trial_random(trial, 2) ? "http://server:1" : "",
             trial->server_address);
    int err = weir_loop_slot_get(loop, &upstreams_slot) ? 0 : make_upstreams(loop, trial);
    if (!err)
        err = weir_http_upstreams_set(weir_loop_slot_get(loop, &upstreams_slot), urls, NULL);
    const weir_http2_options options =
        WEIR_HTTP2(.setup = add_proxy, .arg = trial, .window_bytes = WINDOW_BYTES,
                   .codec = &WEIR_HTTP_CODEC(.half_close_timeout_ms = 1000));
    return err ? err : weir_pipeline_add(channel, stream_meddler(trial), weir_http2_or_http1(&options));
}

static int serve(weir_channel *channel, void *trial)
{
    return weir_pipeline_add(channel, stream_meddler(trial),
                             weir_http2_or_http1(&WEIR_HTTP2(.setup = http_add_application, .arg = trial,
                                                             .window_bytes = WINDOW_BYTES)));
}

static int open_client(struct trial *trial)
{
    weir_http_client *client = NULL;
    int err = weir_http_client_new(&WEIR_HTTP_CLIENT(.loop = trial->client_loop,
                                                     .multiplexer = &weir_http2_multiplexer,
                                                     .connect_timeout_ms = PATIENCE_MS),
                                   &client, NULL);
    trial->client = client;
    return err;
}

static int begin(struct exchange *exchange)
{
    int version = trial_random(exchange->trial, 2) ? 11 : 20;
    return trial_random(exchange->trial, 2)
               ? http_fetch_with(exchange, WEIR_HTTP_FETCH(.version = version))
               : http_stream_with(exchange, WEIR_HTTP_EXCHANGE(.version = version));
}

const struct scenario gateway_scenario = {.name = "reverse proxy",
                                          .server_setup = serve,
                                          .proxy_setup = proxy,
                                          .boot_client = open_client,
                                          .halt_client = http_close_client,
                                          .begin = begin,
                                          .end_output = http_end_request,
                                          .always_ends_output = true,
                                          .shares_connections = true};
