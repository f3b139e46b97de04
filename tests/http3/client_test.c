/* The HTTP client's choice between HTTP/3 and TCP. One loop runs it and both servers, on ports of one number.
 */
#include "http3/wire.h"

#include <stdio.h>

enum udp { UDP_SERVED, UDP_REFUSED, UDP_DROPPED };

static struct scene {
    weir_server *tcp;
    weir_channel *hole; /* Takes the UDP port, and answers nothing. */
    weir_channel *quic_connection;
    weir_http_client *client;
    char address[32], alt_svc[100];
    size_t tcp_connections, quic_connections, dropped_packets, fetching;
    int version, error; /* Of the last fetch. */
    weir_http3_code reset_code;
} scene;

static int answer(weir_ctx *ctx, weir_msg msg)
{
    const weir_http_request *request = weir_msg_http_request(msg);
    if (request && request->version == 30 && scene.reset_code) {
        weir_quic_reset(weir_ctx_channel(ctx), scene.reset_code);
        weir_channel_abort(weir_ctx_channel(ctx), 0);
    }
    weir_http_field field = weir_http_field_of("Alt-Svc", scene.alt_svc);
    return weir_msg_http_end(msg)
               ? weir_http_respond(ctx, &WEIR_HTTP_RESPONSE(.fields = {&field, *scene.alt_svc != 0}))
               : 0;
}

static const weir_handler answerer = WEIR_HANDLER(.read = answer);

static int serve_tcp(weir_channel *channel, void *arg)
{
    scene.tcp_connections++;
    return weir_pipeline_add(channel, weir_tls_server(wire_server_tls()), weir_http_server_codec(NULL),
                             weir_stage_of(&answerer, NULL));
}

static int serve_quic(weir_channel *channel, void *arg)
{
    scene.quic_connections++;
    weir_channel_release(scene.quic_connection);
    scene.quic_connection = weir_channel_retain(channel);
    return weir_pipeline_add(channel, weir_http3_server(&WEIR_HTTP3(.handler = &answerer)));
}

static int drop(weir_ctx *ctx, weir_msg msg)
{
    scene.dropped_packets++;
    return 0;
}

static void open_scene(enum udp udp, weir_http_client_options options)
{
    static const weir_handler dropper = WEIR_HANDLER(.read = drop);
    MUST(weir_group_new(&WEIR_GROUP(.no_thread = true), &wire.group, NULL));
    wire.loop = options.loop = weir_group_loop(wire.group, 0);
    /* The number that TCP gets may be taken in UDP. */
    for (int err = -EADDRINUSE; err;) {
        assert_int_equal(err, -EADDRINUSE);
        weir_server_free(scene.tcp);
        MUST(weir_server_start(
            &WEIR_SERVER(.address = "127.0.0.1:0", .setup = serve_tcp, .workers = wire.group), &scene.tcp,
            NULL));
        snprintf(scene.address, sizeof scene.address, "127.0.0.1:%u",
                 weir_address_port(weir_server_address(scene.tcp)));
        err = udp == UDP_SERVED
                  ? weir_quic_server_start(
                        &WEIR_QUIC_SERVER(.address = scene.address, .tls = wire_server_tls(),
                                          .alpn = WEIR_HTTP3_ALPN, .workers = wire.group, .setup = serve_quic,
                                          .quic = &WEIR_QUIC(.max_streams = 4)),
                        &wire.server, NULL)
              : udp == UDP_DROPPED
                  ? weir_udp_open(wire.loop, &WEIR_UDP(.address = scene.address, .handler = &dropper),
                                  &scene.hole, NULL)
                  : 0;
    }
    options.tls = wire_client_tls();
    options.http3 = &weir_http3_dialer;
    MUST(weir_http_client_new(&options, &scene.client, NULL));
}

static int close_scene(void **unused)
{
    weir_http_client_free(scene.client);
    weir_server_free(scene.tcp);
    wire_close(NULL);
    weir_channel_release(scene.hole);
    weir_channel_release(scene.quic_connection);
    scene = (struct scene){0};
    return 0;
}

static void offer(const char *before, const char *after)
{
    snprintf(scene.alt_svc, sizeof scene.alt_svc, "%s%s%s", before, strchr(scene.address, ':'), after);
}

static void fetched(const weir_http_response *response, const weir_error *error, void *arg)
{
    scene.fetching--;
    scene.version = response ? response->version : 0;
    scene.error = error ? error->code : scene.error;
}

static void begin_fetch(const char *scheme, int version)
{
    char url[64];
    snprintf(url, sizeof url, "%s://%s/", scheme, scene.address);
    scene.fetching++;
    MUST(weir_http_fetch(scene.client,
                         &WEIR_HTTP_FETCH(.url = url,
                                          .request = &WEIR_HTTP_REQUEST(.method = weir_bytes_of_text("POST")),
                                          .version = version, .done = fetched),
                         NULL));
}

/* Returns the version that answered, or the error. A POST is never sent again after it may have been
 * processed. */
static int fetch(int version)
{
    scene.error = 0;
    begin_fetch("https", version);
    wire_await(!scene.fetching);
    return scene.error ? scene.error : scene.version;
}

static void fetch_until_http3(void)
{
    for (uint64_t since_ms = weir_loop_now_ms(wire.loop); fetch(0) != 30; wire_turn(since_ms, "HTTP/3"))
        MUST(scene.error);
}

static void version_30_is_only_http3(void **unused)
{
    open_scene(UDP_SERVED, WEIR_HTTP_CLIENT(.max_connections = 1));
    for (int i = 0; i < 30; i++) /* More than the server allows at once. */
        begin_fetch("https", 30);
    wire_await(!scene.fetching);
    MUST(scene.error);
    assert_int_equal(scene.version, 30);
    assert_int_equal(scene.quic_connections, 1);
    begin_fetch("http", 30);
    wire_await(!scene.fetching);
    assert_int_equal(scene.error, WEIR_ENOTSUP);
    assert_int_equal(scene.tcp_connections, 0);
    close_scene(NULL);

    open_scene(UDP_REFUSED, WEIR_HTTP_CLIENT());
    assert_int_equal(fetch(30), -ECONNREFUSED);
    assert_int_equal(scene.tcp_connections, 0);
}

static void alt_svc_leads_to_http3(void **unused)
{
    static const char *const offers[][2] = {
        {"h3=\"", "\""},
        {"h3-29=\":1\"; a=\"b,c\", h3 = \"127.0.0.1", "\" ;persist=1; MA=\"60\", h3=\":1\""}};
    for (size_t i = 0; i < COUNT_OF(offers); i++) {
        open_scene(UDP_SERVED, WEIR_HTTP_CLIENT());
        offer(offers[i][0], offers[i][1]);
        assert_int_equal(fetch(0), 11);
        fetch_until_http3();
        assert_int_equal(fetch(11), 11);
        assert_int_equal(fetch(0), 30);
        assert_int_equal(scene.quic_connections, 1);
        close_scene(NULL);
    }
}

static void other_offers_are_ignored(void **unused)
{
    static const char *const offers[][2] = {
        {"h2=\"", "\""}, {"h3=\"localhost", "\""}, {"h3=\"", "\"; ma=0"}, {"h3=\"", "0000\""}, {"h3", ""}};
    open_scene(UDP_DROPPED, WEIR_HTTP_CLIENT());
    for (size_t i = 0; i < COUNT_OF(offers); i++) {
        offer(offers[i][0], offers[i][1]);
        for (int j = 0; j < 3; j++)
            assert_int_equal(fetch(0), 11);
    }
    assert_int_equal(scene.dropped_packets, 0);
}

static void note_time(void *passed, int status)
{
    *(bool *)passed = true;
}

/* Long enough that a client whose connections idle for 1 ms has none. */
static void let_connections_go(void)
{
    bool passed = false;
    weir_timer *timer;
    MUST(weir_timer_new(wire.loop, note_time, &passed, &timer));
    weir_timer_start(timer, 20, 0);
    wire_await(passed && (!scene.quic_connection || !weir_channel_is_open(scene.quic_connection)));
    weir_timer_free(timer);
}

static void an_offer_outlasts_the_connections_until_it_is_withdrawn(void **unused)
{
    open_scene(UDP_SERVED, WEIR_HTTP_CLIENT(.idle_timeout_ms = 1));
    offer("h3=\"", "\"");
    assert_int_equal(fetch(0), 11);
    let_connections_go();
    snprintf(scene.alt_svc, sizeof scene.alt_svc, "clear");
    assert_true(fetch(0) > 0);
    wire_await(scene.quic_connections == 1);
    let_connections_go();
    assert_int_equal(fetch(0), 11);
    assert_int_equal(scene.quic_connections, 1);
}

static void tcp_serves_where_udp_is_blocked(void **unused)
{
    for (enum udp udp = UDP_REFUSED; udp <= UDP_DROPPED; udp++) {
        open_scene(udp, WEIR_HTTP_CLIENT(.http3_first = true));
        offer("h3=\"", "\"");
        for (int i = 0; i < 5; i++)
            assert_int_equal(fetch(0), 11);
        assert_int_equal(scene.tcp_connections, 1);
        assert_true(udp == UDP_REFUSED || scene.dropped_packets);
        close_scene(NULL);
    }
}

static void a_server_can_send_a_request_back_to_tcp(void **unused)
{
    open_scene(UDP_SERVED, WEIR_HTTP_CLIENT(.http3_first = true));
    fetch_until_http3();
    scene.reset_code = WEIR_HTTP3_VERSION_FALLBACK;
    assert_int_equal(fetch(0), 11);
    assert_int_equal(fetch(30), -ECONNRESET);
    scene.reset_code = WEIR_HTTP3_INTERNAL_ERROR;
    assert_int_equal(fetch(0), -ECONNRESET);
}

static void a_drain_loses_no_request(void **unused)
{
    open_scene(UDP_SERVED, WEIR_HTTP_CLIENT(.http3_first = true));
    fetch_until_http3();
    for (int i = 0; i < 20; i++)
        begin_fetch("https", 0);
    MUST(weir_quic_server_drain(wire.server, TEST_PATIENCE_MS, NULL, NULL));
    wire_await(!scene.fetching && !weir_channel_is_open(scene.quic_connection));
    MUST(scene.error);
    assert_int_equal(fetch(0), 11);
}

static void freeing_the_client_ends_its_trial(void **unused)
{
    open_scene(UDP_DROPPED, WEIR_HTTP_CLIENT(.http3_first = true));
    begin_fetch("https", 30);
    begin_fetch("https", 0);
    wire_await(scene.dropped_packets >= 2);
    weir_http_client_free(scene.client);
    scene.client = NULL;
    wire_await(!scene.fetching);
    assert_int_equal(scene.error, WEIR_ECANCELED);
}

static void options_are_checked(void **unused)
{
    weir_http_client *client;
    open_scene(UDP_REFUSED, WEIR_HTTP_CLIENT(.proxy = "http://127.0.0.1:1"));
    assert_int_equal(fetch(30), WEIR_ENOTSUP);
    assert_int_equal(
        weir_http_client_new(&WEIR_HTTP_CLIENT(.loop = wire.loop, .http3_first = true), &client, NULL),
        WEIR_EINVAL);
    weir_http_dialer lame = weir_http3_dialer;
    lame.connect = NULL;
    assert_int_equal(
        weir_http_client_new(&WEIR_HTTP_CLIENT(.loop = wire.loop, .http3 = &lame), &client, NULL),
        WEIR_EINVAL);
}

#define scene_test(test) cmocka_unit_test_teardown(test, close_scene)

int main(void)
{
    const struct CMUnitTest tests[] = {scene_test(version_30_is_only_http3),
                                       scene_test(alt_svc_leads_to_http3),
                                       scene_test(other_offers_are_ignored),
                                       scene_test(an_offer_outlasts_the_connections_until_it_is_withdrawn),
                                       scene_test(tcp_serves_where_udp_is_blocked),
                                       scene_test(a_server_can_send_a_request_back_to_tcp),
                                       scene_test(a_drain_loses_no_request),
                                       scene_test(freeing_the_client_ends_its_trial),
                                       scene_test(options_are_checked)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
