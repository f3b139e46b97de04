/* retry.c: the scenario of a server that puts requests off, in either version of HTTP. It redirects, refuses
 * streams, goes away and drops connections that it has kept alive, and the client must hide all of that. */
#include "sim/http.h"

#include <stdio.h>
#include <weir/http2.h>

struct gate {
    bool has_answered; /* Only then is dropping the connection the end of keep-alive. */
    bool drops_input;
};

static int redirect(weir_ctx *ctx, const weir_http_request *request)
{
    char location[40];
    weir_bytes path = weir_http_path(request);
    snprintf(location, sizeof location, "x/..%.*s?moved", (int)path.len, (const char *)path.data);
    weir_http_field field = weir_http_field_of("Location", location);
    return weir_http_respond(
        ctx, &WEIR_HTTP_RESPONSE(.status = 307, .fields = {&field, 1}, .body = weir_bytes_of_text("moved")));
}

static int put_off_or_pass(weir_ctx *ctx, weir_msg msg)
{
    struct gate *gate = weir_ctx_state(ctx);
    const weir_http_request *request = weir_msg_http_request(msg);
    if (!request)
        return gate->drops_input ? 0 : weir_ctx_fire_read(ctx, msg);
    weir_channel *channel = weir_ctx_channel(ctx), *parent = weir_channel_parent(channel);
    size_t choice = trial_random(weir_ctx_arg(ctx), 8);
    bool had_answered = gate->has_answered;
    *gate = (struct gate){.has_answered = true, .drops_input = true};
    if (choice < 2 && !weir_http_query(request).len)
        return redirect(ctx, request);
    if (choice == 2 && parent)
        return weir_http2_reset(channel, WEIR_HTTP2_REFUSED_STREAM);
    if (choice == 3 && parent)
        weir_channel_fire_event(parent, weir_msg_of(&weir_drain_event, NULL));
    if (choice >= 2 && choice < 5 && had_answered) {
        weir_channel_abort(channel, 0);
        return 0;
    }
    gate->drops_input = false;
    return weir_ctx_fire_read(ctx, msg);
}

static int add_application(weir_channel *channel, void *trial)
{
    static const weir_handler gate =
        WEIR_HANDLER(.name = "gate", .state_size = sizeof(struct gate), .read = put_off_or_pass);
    int err = weir_pipeline_add(channel, weir_stage_of(&gate, trial));
    return err ? err : http_add_application(channel, trial);
}

static int serve(weir_channel *channel, void *trial)
{
    return weir_pipeline_add(channel, stream_meddler(trial),
                             weir_http2_or_http1(&WEIR_HTTP2(.setup = add_application, .arg = trial,
                                                             .max_streams = TRIAL_WAVE - 1)));
}

static int open_client(struct trial *trial)
{
    weir_http_client *client = NULL;
    int err = weir_http_client_new(&WEIR_HTTP_CLIENT(.loop = trial->client_loop,
                                                     .multiplexer = &weir_http2_multiplexer,
                                                     .max_connections = 2, .connect_timeout_ms = 600000),
                                   &client, NULL);
    trial->client = client;
    return err;
}

static int begin(struct exchange *exchange)
{
    int version = trial_random(exchange->trial, 2) ? 11 : 20;
    if (trial_random(exchange->trial, 2))
        return http_fetch_with(exchange, WEIR_HTTP_FETCH(.version = version, .max_redirects = 1));
    return http_stream_with(exchange,
                            WEIR_HTTP_EXCHANGE(.version = version, .max_redirects = 1, .idempotent = true,
                                               .max_replay_bytes = WEIR_UNLIMITED));
}

const struct scenario retry_scenario = {.name = "HTTP retries",
                                        .server_setup = serve,
                                        .boot_client = open_client,
                                        .halt_client = http_close_client,
                                        .begin = begin,
                                        .end_output = http_end_request,
                                        .always_ends_output = true,
                                        .shares_connections = true,
                                        .replays_streams = true,
                                        .needs_round_trips = true};
