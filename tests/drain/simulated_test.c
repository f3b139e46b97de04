/* simulated_test.c: drains on the virtual clock, where a moment can be measured, and loops interleave anyhow.
 * transports: none */
#include "support/test.h"

#include <weir/http.h>
#ifdef WEIR_WITH_HTTP2
#include <weir/http2.h>
#endif

#define CHECK(condition) weir_sim_check(sim, condition, "line %d: %s", __LINE__, #condition)
#define GET "GET / HTTP/1.1\r\nHost: a\r\n\r\n"

enum { DELAY_MS = 5, USERS = 12, PATIENCE_MS = 60000 };

struct state {
    weir_sim *sim;
    weir_sim_host *server_host;
    weir_server *server, *origin;
    const weir_handler *application;
    weir_group *acceptors;
    weir_http_client *upstream, *user;
    weir_channel *channel;
    bool separate_acceptors, closed, halted, heard, finished;
    char text[2000];
    int reason;
    size_t taken, answered, failed;
};

static int reply(weir_ctx *ctx, weir_msg msg)
{
    return weir_msg_http_end(msg) ? weir_http_reply(ctx, 200, NULL, "ok") : 0;
}

static const weir_handler replier = WEIR_HANDLER(.name = "replier", .read = reply);

static int add_http(weir_channel *channel, void *state)
{
    return weir_pipeline_add(channel, weir_http_server_codec(NULL), weir_stage_of(&replier, NULL));
}

/* The moment */

static int boot_server(weir_group *group, void *arg, weir_error *error)
{
    struct state *state = arg;
    return weir_server_start(&WEIR_SERVER(.address = "0.0.0.0:80", .setup = add_http, .workers = group),
                             &state->origin, error);
}

static void halt_server(void *arg)
{
    struct state *state = arg;
    weir_server_free(state->origin);
}

static int note_text(weir_ctx *ctx, weir_msg msg)
{
    struct state *state = weir_ctx_arg(ctx);
    const weir_bytes *bytes = weir_msg_bytes(msg);
    strncat(state->text, (const char *)bytes->data, bytes->len);
    state->heard = strstr(state->text, "\r\n\r\nok");
    return 0;
}

static void note_close(weir_ctx *ctx)
{
    struct state *state = weir_ctx_arg(ctx);
    state->closed = true;
    state->reason = weir_channel_close_reason(weir_ctx_channel(ctx));
}

static void note_channel(weir_channel *channel, const weir_error *error, void *arg)
{
    struct state *state = arg;
    state->channel = channel;
    state->heard = true;
}

static bool ask(struct state *state)
{
    weir_bytes request = weir_bytes_of_text(GET);
    state->heard = false;
    state->text[0] = '\0';
    return !state->closed && weir_channel_write(state->channel, weir_msg_of_bytes(&request)) == 0 &&
           weir_sim_run_until(state->sim, &state->heard, 1000);
}

static struct state *connect_to_server(weir_sim *sim)
{
    static const weir_handler client =
        WEIR_HANDLER(.name = "client", .inactive = note_close, .read = note_text);
    struct state *state = weir_sim_state(sim);
    state->sim = sim;
    state->server_host = weir_sim_add_host(
        sim, &WEIR_SIM_HOST(.name = "server", .boot = boot_server, .halt = halt_server, .arg = state));
    weir_sim_host *host = weir_sim_add_host(sim, &WEIR_SIM_HOST(.name = "client"));
    weir_connect(&WEIR_CLIENT(.address = "server:80", .handler = &client, .done = note_channel, .arg = state,
                              .group = weir_sim_group(host)),
                 NULL, NULL);
    weir_sim_run_until(sim, &state->heard, PATIENCE_MS);
    return CHECK(state->channel && ask(state)) ? state : NULL;
}

static void a_busy_client_is_told_to_close(weir_sim *sim, void *arg)
{
    struct state *state = connect_to_server(sim);
    if (!state)
        return;
    weir_group_drain(weir_sim_group(state->server_host), PATIENCE_MS);
    weir_sim_run(sim, 200);
    CHECK(ask(state) && strstr(state->text, "Connection: close"));
    CHECK(weir_sim_run_until(sim, &state->closed, 200) && state->reason == 0);
}

static void a_client_that_stays_silent_gets_half_a_second(weir_sim *sim, void *arg)
{
    struct state *state = connect_to_server(sim);
    if (!state)
        return;
    weir_group_drain(weir_sim_group(state->server_host), PATIENCE_MS);
    CHECK(!weir_sim_run_until(sim, &state->closed, 300));
    CHECK(weir_sim_run_until(sim, &state->closed, 400) && state->reason == 0);
}

static void an_idle_client_gets_no_moment(weir_sim *sim, void *arg)
{
    struct state *state = connect_to_server(sim);
    if (!state)
        return;
    weir_sim_run(sim, 1000);
    weir_group_drain(weir_sim_group(state->server_host), PATIENCE_MS);
    CHECK(weir_sim_run_until(sim, &state->closed, 200) && state->reason == 0);
}

static void the_moment_ends_before_a_near_deadline(weir_sim *sim, void *arg)
{
    struct state *state = connect_to_server(sim);
    if (!state)
        return;
    weir_group_drain(weir_sim_group(state->server_host), 300);
    CHECK(weir_sim_run_until(sim, &state->closed, 300) && state->reason == 0);
}

/* A gateway under load. Each request waits for a while, and then fetches from the origin on any loop. */

static int take_request(weir_ctx *ctx, weir_msg msg)
{
    struct state *state = weir_ctx_arg(ctx);
    if (weir_msg_http_end(msg)) {
        state->taken++;
        weir_ctx_start_timer(ctx, weir_sim_random(state->sim, 300));
    }
    return 0;
}

static void pass_answer_on(const weir_http_response *response, const weir_error *error, void *channel)
{
    weir_channel_write(channel, weir_msg_of(&weir_http_whole_response_type,
                                            &WEIR_HTTP_RESPONSE(.status = error ? 502 : response->status)));
    weir_channel_release(channel);
}

static int call_origin(weir_ctx *ctx)
{
    struct state *state = weir_ctx_arg(ctx);
    weir_channel *channel = weir_channel_retain(weir_ctx_channel(ctx));
    weir_error error;
    if (weir_http_fetch(state->upstream,
                        &WEIR_HTTP_FETCH(.url = "http://origin/", .done = pass_answer_on, .arg = channel),
                        &error))
        pass_answer_on(NULL, &error, channel);
    return 0;
}

static int add_gateway(weir_channel *channel, void *arg)
{
    struct state *state = arg;
#ifdef WEIR_WITH_HTTP2
    return weir_pipeline_add(channel,
                             weir_http2_or_http1(&WEIR_HTTP2(.handler = state->application, .arg = state)));
#else
    return weir_pipeline_add(channel, weir_http_server_codec(NULL), weir_stage_of(state->application, state));
#endif
}

static int boot_gateway(weir_group *group, void *arg, weir_error *error)
{
    struct state *state = arg;
    int err = weir_http_client_new(&WEIR_HTTP_CLIENT(.group = group), &state->upstream, error);
    if (!err && state->separate_acceptors)
        err = weir_group_new(&WEIR_GROUP(.loops = 1), &state->acceptors, error);
    return err ? err
               : weir_server_start(&WEIR_SERVER(.address = "0.0.0.0:80", .setup = add_gateway, .arg = state,
                                                .workers = group, .acceptors = state->acceptors),
                                   &state->server, error);
}

static void halt_gateway(void *arg)
{
    struct state *state = arg;
    weir_server_free(state->server);
    weir_http_client_free(state->upstream);
    weir_group_free(state->acceptors);
    state->halted = true;
}

static void use_again(const weir_http_response *response, const weir_error *error, void *arg)
{
    struct state *state = arg;
    weir_sim *sim = state->sim;
    if (error) {
        state->finished = ++state->failed == USERS;
        return;
    }
    if (response) {
        CHECK(response->status == 200);
        state->answered++;
    }
    CHECK(weir_http_fetch(state->user,
                          &WEIR_HTTP_FETCH(.url = "http://gateway/", .done = use_again, .arg = state),
                          NULL) == 0);
}

/* It speaks either version. */
static bool add_user(weir_sim *sim, struct state *state)
{
    weir_sim_host *host = weir_sim_add_host(sim, &WEIR_SIM_HOST(.name = "user"));
    weir_http_client_options user = WEIR_HTTP_CLIENT(.group = weir_sim_group(host));
#ifdef WEIR_WITH_HTTP2
    user.prior_knowledge = weir_sim_random(sim, 2);
    user.multiplexer = user.prior_knowledge ? &weir_http2_multiplexer : NULL;
#endif
    return CHECK(weir_http_client_new(&user, &state->user, NULL) == 0);
}

static void a_gateway_answers_all_that_it_took(weir_sim *sim, void *arg)
{
    static const weir_handler caller =
        WEIR_HANDLER(.name = "caller", .timer = call_origin, .read = take_request);
    struct state *state = weir_sim_state(sim);
    state->sim = sim;
    state->application = &caller;
    state->separate_acceptors = weir_sim_random(sim, 2);
    weir_sim_add_host(
        sim, &WEIR_SIM_HOST(.name = "origin", .boot = boot_server, .halt = halt_server, .arg = state));
    weir_sim_host *gateway =
        weir_sim_add_host(sim, &WEIR_SIM_HOST(.name = "gateway", .loops = 3, .boot = boot_gateway,
                                              .halt = halt_gateway, .arg = state));
    if (!add_user(sim, state))
        return;
    for (int i = 0; i < USERS; i++)
        use_again(NULL, NULL, state);
    weir_sim_run(sim, weir_sim_random(sim, 2) ? weir_sim_random(sim, 500) : weir_sim_random(sim, 20));

    weir_group_drain(weir_sim_group(gateway), PATIENCE_MS);
    if (state->acceptors)
        weir_group_drain(state->acceptors, PATIENCE_MS);
    CHECK(weir_sim_run_until(sim, &state->halted, 5000));
    CHECK(weir_sim_run_until(sim, &state->finished, PATIENCE_MS));
    CHECK(state->answered == state->taken);
    weir_http_client_free(state->user);
    weir_sim_stop(sim);
}

/* An event stream, which begins a while after its request, and ends a while after it is asked to. */

static int go_on_streaming(weir_ctx *ctx)
{
    const struct state *state = weir_ctx_arg(ctx);
    if (!state->heard)
        return weir_http_begin_response(ctx, &WEIR_HTTP_RESPONSE(.status = 200));
    weir_ctx_write_text(ctx, "bye");
    return weir_ctx_write(ctx, weir_msg_of(&weir_http_end_type, &(weir_http_fields){0}));
}

static int hear_of_drain(weir_ctx *ctx, weir_msg event)
{
    struct state *state = weir_ctx_arg(ctx);
    if (event.type == &weir_drain_event) {
        weir_sim_check(state->sim, !state->heard, "the event came twice");
        state->heard = true;
        weir_ctx_start_timer(ctx, 100);
    }
    return weir_ctx_fire_event(ctx, event);
}

static void expect_goodbye(const weir_http_response *response, const weir_error *error, void *arg)
{
    struct state *state = arg;
    state->finished = response && weir_bytes_equal_text(&response->body, "bye");
}

static void an_event_stream_hears_of_the_drain_and_ends_whole(weir_sim *sim, void *arg)
{
    static const weir_handler stream = WEIR_HANDLER(.name = "stream", .timer = go_on_streaming,
                                                    .read = take_request, .event = hear_of_drain);
    struct state *state = weir_sim_state(sim);
    state->sim = sim;
    state->application = &stream;
    weir_sim_host *host = weir_sim_add_host(
        sim, &WEIR_SIM_HOST(.name = "gateway", .boot = boot_gateway, .halt = halt_gateway, .arg = state));
    if (!add_user(sim, state))
        return;
    weir_http_fetch(state->user,
                    &WEIR_HTTP_FETCH(.url = "http://gateway/", .done = expect_goodbye, .arg = state), NULL);
    for (int ms = 0; ms < PATIENCE_MS && !state->taken; ms++)
        weir_sim_run(sim, 1);
    weir_sim_run(sim, weir_sim_random(sim, 300));
    weir_group_drain(weir_sim_group(host), PATIENCE_MS);
    CHECK(weir_sim_run_until(sim, &state->finished, 1000) && weir_sim_run_until(sim, &state->halted, 2000));
    weir_http_client_free(state->user);
    weir_sim_stop(sim);
}

static void run(void **test)
{
    weir_error error;
    if (weir_sim_explore(&WEIR_SIM(.seeds = 40, .state_size = sizeof(struct state), .max_delay_ms = DELAY_MS),
                         (weir_sim_test *)*test, &error))
        fail_msg("%s", error.message);
}

int main(void)
{
#define simulated(test)                                                                                      \
    {                                                                                                        \
#test, run, .initial_state = (void *)(test)                                                          \
    }
    const struct CMUnitTest tests[] = {
        simulated(a_busy_client_is_told_to_close),
        simulated(a_client_that_stays_silent_gets_half_a_second),
        simulated(an_idle_client_gets_no_moment),
        simulated(the_moment_ends_before_a_near_deadline),
        simulated(a_gateway_answers_all_that_it_took),
        simulated(an_event_stream_hears_of_the_drain_and_ends_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
