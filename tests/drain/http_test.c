/* http_test.c: HTTP/1 in a drain, and the upstream calls that an answer needs. */
#include "drain/scene.h"

#include <stdio.h>
#include <weir/http.h>

#define GET(path) "GET " path " HTTP/1.1\r\nHost: a\r\n\r\n"

static struct test {
    struct counter asked, told;
    weir_channel *_Atomic waiting;
    weir_http_client *client;
    char upstream[40];
} test;

static int plain(weir_ctx *ctx, const weir_http_request *request, void *arg)
{
    return weir_http_reply(ctx, 200, NULL, "body.");
}

/* The test gives the answer. */
static int later(weir_ctx *ctx, const weir_http_request *request, void *arg)
{
    test.waiting = weir_channel_retain(weir_ctx_channel(ctx));
    counter_add(&test.asked, 1);
    return 0;
}

static int begin_stream(weir_ctx *ctx, weir_msg msg)
{
    return weir_msg_http_end(msg) ? weir_http_begin_response(ctx, &WEIR_HTTP_RESPONSE(.status = 200)) : 0;
}

/* It passes the event on at once, which must not cut its response short. */
static int prepare_to_end(weir_ctx *ctx, weir_msg event)
{
    counter_add(&test.told, event.type == &weir_drain_event);
    weir_ctx_start_timer(ctx, 5);
    return weir_ctx_fire_event(ctx, event);
}

static int end_stream(weir_ctx *ctx)
{
    weir_ctx_write_text(ctx, "bye");
    return weir_ctx_write(ctx, weir_msg_of(&weir_http_end_type, &(weir_http_fields){0}));
}

static int setup(weir_channel *channel, void *arg)
{
    static const weir_handler stream =
        WEIR_HANDLER(.name = "stream", .timer = end_stream, .read = begin_stream, .event = prepare_to_end);
    static const weir_http_route routes[] = {WEIR_HTTP_ROUTE(.path = "/", .answer = plain),
                                             WEIR_HTTP_ROUTE(.path = "/later", .answer = later),
                                             WEIR_HTTP_ROUTE(.path = "/stream", .handler = &stream)};
    return weir_pipeline_add(channel, weir_http_server_codec(NULL),
                             weir_http_router(&WEIR_HTTP_ROUTER(.routes = routes, .count = 3)));
}

static int set_up(void **state)
{
    test = (struct test){0};
    scene_set_up(state);
    scene_serve(WEIR_SERVER(.setup = setup));
    return 0;
}

#define http_test(test) cmocka_unit_test_setup_teardown(test, set_up, scene_tear_down)

static void answer_waiting(int status)
{
    weir_channel_write(test.waiting, weir_msg_of(&weir_http_whole_response_type,
                                                 &WEIR_HTTP_RESPONSE(.status = status,
                                                                     .body = weir_bytes_of_text("body."))));
    weir_channel_release(test.waiting);
}

/* Returns whether the response says that it is the last. */
static bool expect_response(int peer, const char *ending)
{
    char text[400];
    peer_receive_until(peer, ending, text, sizeof text);
    assert_memory_equal(text, "HTTP/1.1 200", 12);
    return strstr(text, "Connection: close");
}

static void expect_clean_stop(int peer)
{
    peer_expect_eof(peer);
    scene_hang_up(peer);
    MUST(weir_group_stop(scene.workers, TEST_PATIENCE_MS));
}

static void drain(void)
{
    weir_group_drain(scene.workers, TEST_PATIENCE_MS);
    scene_sync();
}

static void pipelined_requests_are_answered_and_the_last_says_so(void **unused)
{
    int peer = scene_connect();
    peer_send_text(peer, GET("/later") GET("/"));
    counter_wait(&test.asked, 1);
    peer_send_text(peer, GET("/")); /* This one stays in the socket. */
    drain();
    answer_waiting(200);
    assert_false(expect_response(peer, "body."));
    assert_false(expect_response(peer, "body."));
    assert_true(expect_response(peer, "body."));
    expect_clean_stop(peer);
}

static void requests_that_come_later_do_not_prolong_the_connection(void **unused)
{
    int peer = scene_connect();
    peer_send_text(peer, GET("/later"));
    counter_wait(&test.asked, 1);
    drain();
    peer_send_text(peer, GET("/"));
    answer_waiting(200);
    assert_true(expect_response(peer, "body."));
    expect_clean_stop(peer);
}

static void a_response_without_an_end_is_told_and_finishes(void **unused)
{
    int peer = scene_connect();
    peer_send_text(peer, GET("/stream"));
    expect_response(peer, "\r\n\r\n");
    weir_group_drain(scene.workers, TEST_PATIENCE_MS);
    peer_expect_text(peer, "3\r\nbye\r\n0\r\n\r\n");
    assert_int_equal(counter_get(&test.told), 1);
    scene_hang_up(peer);
    MUST(weir_group_stop(scene.workers, TEST_PATIENCE_MS));
}

static void so_is_one_that_begins_during_the_drain(void **unused)
{
    int peer = scene_connect();
    peer_send_text(peer, GET("/later") GET("/stream"));
    counter_wait(&test.asked, 1);
    drain();
    answer_waiting(200);
    expect_response(peer, "body.");
    assert_true(expect_response(peer, "\r\n\r\n"));
    peer_expect_text(peer, "3\r\nbye\r\n0\r\n\r\n");
    expect_clean_stop(peer);
}

static void with_no_time_a_busy_connection_still_closes_in_order(void **unused)
{
    int peer = scene_connect();
    peer_send_text(peer, GET("/"));
    expect_response(peer, "body.");
    weir_group_stop(scene.workers, 0);
    peer_expect_eof(peer);
}

static void fetched(const weir_http_response *response, const weir_error *error, void *unused)
{
    answer_waiting(error ? 502 : response->status);
}

static void count(const weir_http_response *response, const weir_error *error, void *counter)
{
    counter_add(counter, 1);
}

static void answer_upstream(int upstream)
{
    char request[400];
    peer_receive_until(upstream, "\r\n\r\n", request, sizeof request);
    peer_send_text(upstream, "HTTP/1.1 200 OK\r\nContent-Length: 0\r\n\r\n");
}

static void an_answer_may_fetch(bool is_connected)
{
    int port, listener = scene_own(peer_listen(&port)), upstream = -1, peer = scene_connect();
    snprintf(test.upstream, sizeof test.upstream, "http://localhost:%d/", port);
    MUST(weir_http_client_new(&WEIR_HTTP_CLIENT(.loop = scene_worker(1)), &test.client, NULL));
    if (is_connected) {
        MUST(weir_http_fetch(test.client,
                             &WEIR_HTTP_FETCH(.url = test.upstream, .done = count, .arg = &test.told), NULL));
        answer_upstream(upstream = scene_own(peer_accept(listener)));
        counter_wait(&test.told, 1);
    }
    peer_send_text(peer, GET("/later"));
    counter_wait(&test.asked, 1);
    drain();
    MUST(weir_http_fetch(test.client, &WEIR_HTTP_FETCH(.url = test.upstream, .done = fetched), NULL));
    answer_upstream(is_connected ? upstream : (upstream = scene_own(peer_accept(listener))));
    assert_true(expect_response(peer, "body."));
    scene_hang_up(peer);
    expect_clean_stop(upstream);
    weir_http_client_free(test.client);
}

static void an_answer_may_fetch_on_a_new_connection(void **unused)
{
    an_answer_may_fetch(false);
}

static void an_answer_may_fetch_on_an_idle_connection(void **unused)
{
    an_answer_may_fetch(true);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        http_test(pipelined_requests_are_answered_and_the_last_says_so),
        http_test(requests_that_come_later_do_not_prolong_the_connection),
        http_test(a_response_without_an_end_is_told_and_finishes),
        http_test(so_is_one_that_begins_during_the_drain),
        http_test(with_no_time_a_busy_connection_still_closes_in_order),
        http_test(an_answer_may_fetch_on_a_new_connection),
        http_test(an_answer_may_fetch_on_an_idle_connection),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
