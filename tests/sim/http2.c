/* http2.c: the scenario of streams that share a connection, with windows smaller than their bodies. */
#include "sim/http.h"
#include "sim/ordeal.h"

#include <weir/http2.h>

enum { WINDOW_BYTES = 64 << 10 };

static int serve(weir_channel *channel, void *arg)
{
    struct trial *trial = arg;
    const weir_http_codec_options codec = WEIR_HTTP_CODEC(.idle_timeout_ms = ordeal_patience_ms(trial));
    const weir_http2_options options =
        WEIR_HTTP2(.codec = &codec, .setup = http_add_application, .arg = trial, .max_streams = TRIAL_WAVE,
                   .window_bytes = WINDOW_BYTES);
    return weir_pipeline_add(channel, stream_meddler(trial),
                             trial_random(trial, 2) ? weir_http2_server(&options)
                                                    : weir_http2_or_http1(&options));
}

static int open_client(struct trial *trial)
{
    static weir_http2_options options = WEIR_TABLE(weir_http2_options, .window_bytes = WINDOW_BYTES);
    static weir_http_multiplexer multiplexer;
    multiplexer = weir_http2_multiplexer;
    multiplexer.arg = &options;
    weir_http_client *client = NULL;
    int err = weir_http_client_new(&WEIR_HTTP_CLIENT(.loop = trial->client_loop, .multiplexer = &multiplexer,
                                                     .prior_knowledge = true, .connect_timeout_ms = 600000,
                                                     .silence_timeout_ms = ordeal_patience_ms(trial)),
                                   &client, NULL);
    trial->client = client;
    return err;
}

static int begin(struct exchange *exchange)
{
    return trial_random(exchange->trial, 3) ? http_begin_streaming(exchange) : http_fetch(exchange);
}

const struct scenario http2_scenario = {.name = "HTTP/2",
                                        .server_setup = serve,
                                        .boot_client = open_client,
                                        .halt_client = http_close_client,
                                        .begin = begin,
                                        .end_output = http_end_request,
                                        .always_ends_output = true,
                                        .shares_connections = true};
