/* exchange_test.c: pooling, streaming, failing and cancelling; and both roles' use of the heap. */
#include "http_client/scene.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <weir/http.h>

static _Atomic size_t heap_calls, calls_until_failure;

static void *count_heap_calls(void *arg, void *memory, size_t size)
{
    heap_calls++;
    if (size && calls_until_failure && --calls_until_failure == 0)
        return NULL;
    if (size)
        return realloc(memory, size);
    free(memory);
    return NULL;
}

static void a_connection_is_reused(void **state)
{
    struct result result = {0};
    char expected[200];
    make_client();
    fetch(&result, );
    int peer = accept_request();
    snprintf(expected, sizeof expected,
             "GET /p?q HTTP/1.1\r\nHost: 127.0.0.1:%d\r\nAccept-Encoding: gzip\r\n\r\n", scene.port);
    assert_string_equal(scene.request, expected);
    peer_send_text(peer, "HTTP/1.1 103 Early Hints\r\n\r\nHTTP/1.1 404 No\r\nContent-Length: 1\r\n\r\na");
    expect(&result, 404, "a");
    fetch(&result, .request = &WEIR_HTTP_REQUEST(.method = TEXT("POST"), .body = TEXT("body")));
    peer_expect_text(take_request(peer), "body");
    peer_send_text(peer, ANSWER("b"));
    expect(&result, 200, "b");
}

static void an_idle_connection_expires(void **state)
{
    make_client(.idle_timeout_ms = 10);
    expect_closed(warm_connection());
    warm_connection();
}

static void failures_name_their_cause(void **state)
{
    static const struct {
        const char *answer;
        int code;
        const char *text;
    } cases[] = {
        {"220 mail ready\r\n", WEIR_EPROTO, "malformed first line"},
        {OK "Content-Length: 2\r\n\r\na", WEIR_ETRUNCATED, "ended early"},
        {OK "\r\n12345", WEIR_ETOOLONG, "over 4 bytes"},
        {OK "Content-Encoding: gzip\r\n\r\nabcd", WEIR_EPROTO, "incorrect header"},
    };
    struct result result = {0};
    make_client();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        fetch(&result, .max_body_bytes = 4);
        int peer = accept_request();
        peer_send_text(peer, cases[i].answer);
        shutdown(peer, SHUT_WR);
        expect(&result, cases[i].code, cases[i].text);
    }
    fetch(&result, .request = &WEIR_HTTP_REQUEST(.fields = FIELDS(FIELD("X", "\r\n"))));
    expect(&result, WEIR_EINVAL, "control character");
    int port, closed_port = peer_reserve_port(&port);
    snprintf(scene.url, sizeof scene.url, "http://127.0.0.1:%d", port);
    fetch(&result, );
    expect(&result, -ECONNREFUSED, scene.url + strlen("http://"));
    close(closed_port);
}

static void silence_times_out(void **state)
{
    struct result result = {0};
    make_client(.silence_timeout_ms = 20);
    fetch(&result, );
    expect(&result, WEIR_ETIMEDOUT, "silence for 20 ms");
}

static void waiters_are_bounded_ordered_and_cancelled(void **state)
{
    struct result results[5] = {0};
    make_client(.max_connections = 1, .max_waiters = 3);
    for (int i = 0; i < 5; i++)
        fetch(&results[i], .timeout_ms = i == 1 ? 10 : 0);
    expect(&results[4], WEIR_EAGAIN, "wait already");
    int peer = accept_request();
    expect(&results[1], WEIR_ETIMEDOUT, "request to");
    peer_send_text(peer, ANSWER("a"));
    expect(&results[0], 200, "a");
    take_request(peer);
    weir_http_client_free(scene.client);
    scene.client = NULL;
    expect(&results[3], WEIR_ECANCELED, "");
    peer_send_text(peer, ANSWER("c"));
    expect(&results[2], 200, "c");
    expect_closed(peer);
    assert_false(peer_readable(scene.listener, 0));
}

static void a_stopping_loop_lets_a_request_finish_or_cancels_it(void **state)
{
    struct result first = {0}, second = {0};
    make_client();
    fetch(&first, );
    int peer = accept_request();
    fetch(&second, );
    accept_request();
    weir_group_drain(scene.group, TEST_PATIENCE_MS);
    idle(2);
    peer_send_text(peer, ANSWER("a"));
    expect(&first, 200, "a");
    weir_group_stop(scene.group, 0);
    expect(&second, WEIR_ECANCELED, "");
}

/* A multiplexer whose streams are refused until `*refusals` runs out, and then answer with the request's
 * body. */

static int answer_or_refuse(weir_ctx *ctx, weir_msg msg)
{
    int *refusals = weir_ctx_arg(ctx);
    if ((*refusals)-- > 0)
        return weir_ctx_report(ctx, WEIR_EAGAIN, "refused");
    weir_ctx_fire_read(ctx, weir_msg_of(&weir_http_response_type, &WEIR_HTTP_RESPONSE(.status = 200)));
    weir_ctx_fire_read(ctx, weir_msg_of_bytes(&weir_msg_http_request(msg)->body));
    return weir_ctx_fire_read(ctx, weir_msg_of(&weir_http_end_type, &(weir_http_fields){0}));
}

static int hold_request(weir_ctx *ctx, weir_msg msg)
{
    weir_ctx_start_timer(ctx, 0);
    return weir_msg_keep(msg, weir_ctx_state(ctx));
}

static int take_held_request(weir_ctx *ctx)
{
    weir_msg *request = weir_ctx_state(ctx);
    int err = answer_or_refuse(ctx, *request);
    weir_msg_release(request);
    return err;
}

static int start_nothing(weir_channel *connection, const weir_http_codec_options *codec, void *arg)
{
    return 0;
}

static int open_mock_stream(weir_channel *connection, weir_stage stage, void *refusals)
{
    static const weir_handler mock =
        WEIR_HANDLER(.state_size = sizeof(weir_msg), .write = hold_request, .timer = take_held_request);
    weir_ctx *carrier;
    int err = weir_channel_open(
        scene.loop, &WEIR_CARRIER(.handler = &mock, .arg = refusals, .parent = connection), &carrier, NULL);
    if (!err)
        err = weir_pipeline_add(weir_ctx_channel(carrier), stage);
    return err ? err : weir_ctx_fire_active(carrier);
}

static void a_refused_stream_is_tried_again(void **state)
{
    struct result result = {0};
    int refusals = 4;
    make_client(.prior_knowledge = true,
                .multiplexer = &WEIR_OPTIONS(weir_http_multiplexer, .alpn = "mock", .start = start_nothing,
                                             .open_stream = open_mock_stream, .arg = &refusals));
    fetch(&result, .request = &WEIR_HTTP_REQUEST(.method = TEXT("POST"), .body = TEXT("body")));
    expect(&result, 200, "body");
    assert_int_equal(refusals, -1);
}

/* Streaming */

static struct stream {
    weir_channel *exchange;
    weir_ctx *ctx;
    size_t bytes;
    int status, ends;
} stream;

static int count_message(weir_ctx *ctx, weir_msg msg)
{
    if (weir_msg_http_response(msg))
        stream.status = weir_msg_http_response(msg)->status;
    stream.bytes += weir_msg_bytes(msg) ? weir_msg_bytes(msg)->len : 0;
    stream.ends += weir_msg_http_end(msg) != NULL;
    return 0;
}

static int open_stream(const weir_http_request *request)
{
    static const weir_handler counter = WEIR_HANDLER(.name = "counter", .read = count_message);
    stream = (struct stream){0};
    make_client();
    assert_int_equal(weir_http_open(scene.client, &WEIR_HTTP_EXCHANGE(.url = scene.url, .handler = &counter),
                                    &stream.exchange, NULL),
                     0);
    stream.ctx = weir_pipeline_find(stream.exchange, "counter");
    assert_int_equal(weir_ctx_write_text(stream.ctx, "no head"), WEIR_EINVAL);
    assert_int_equal(weir_http_begin_request(stream.ctx, request), 0);
    assert_int_equal(weir_http_begin_request(stream.ctx, request), WEIR_EINVAL);
    if (request->bodiless)
        assert_int_equal(weir_http_end(stream.ctx, NULL), 0);
    return accept_request();
}

static void await_stream_end(void)
{
    turn_until(!weir_channel_is_open(stream.exchange));
    assert_int_equal(weir_channel_close_reason(stream.exchange), 0);
    weir_channel_release(stream.exchange);
}

static char block[1 << 16];

static size_t drain_peer(int peer)
{
    ssize_t len = recv(peer, block, sizeof block, MSG_DONTWAIT);
    return len > 0 ? (size_t)len : 0;
}

static void an_upload_is_no_faster_than_the_server(void **state)
{
    enum { BLOCKS = 400 };
    int peer =
        open_stream(&WEIR_HTTP_REQUEST(.method = TEXT("PUT"), .content_length = BLOCKS * sizeof block));
    size_t written = 0, received = 0;
    for (int unwritable_turns = 0; unwritable_turns < 5; weir_loop_run_once(scene.loop, 1)) {
        unwritable_turns++;
        for (; weir_channel_is_writable(stream.exchange); written++, unwritable_turns = 0)
            assert_int_equal(weir_ctx_write_data(stream.ctx, block, sizeof block), 0);
    }
    assert_in_range(written, 1, BLOCKS - 1);
    while (received < BLOCKS * sizeof block) {
        turn_until(peer_readable(peer, 0) || (written < BLOCKS && weir_channel_is_writable(stream.exchange)));
        received += drain_peer(peer);
        for (; written < BLOCKS && weir_channel_is_writable(stream.exchange); written++)
            assert_int_equal(weir_ctx_write_data(stream.ctx, block, sizeof block), 0);
    }
    assert_int_equal(weir_http_end(stream.ctx, NULL), 0);
    peer_send_text(peer, ANSWER("a"));
    await_stream_end();
    assert_int_equal(stream.ends, 1);
}

static void a_pause_reaches_the_server_and_loses_nothing(void **state)
{
    int peer = open_stream(&WEIR_HTTP_REQUEST(.bodiless = true));
    weir_ctx_pause(stream.ctx);
    peer_send_text(peer, OK "\r\n");
    size_t sent = 0;
    for (int full_turns = 0; full_turns < 5; weir_loop_run_once(scene.loop, full_turns > 0)) {
        ssize_t len = send(peer, block, sizeof block, MSG_DONTWAIT);
        sent += len > 0 ? (size_t)len : 0;
        full_turns = len > 0 ? 0 : full_turns + 1;
        assert_in_range(sent, 0, 64 << 20);
    }
    shutdown(peer, SHUT_WR);
    assert_int_equal(stream.status, 0);
    weir_ctx_resume(stream.ctx);
    await_stream_end();
    assert_int_equal(stream.bytes, sent);
    assert_int_equal(stream.ends, 1);
}

static void closing_an_exchange_cancels_it(void **state)
{
    int peer = open_stream(&WEIR_HTTP_REQUEST(.bodiless = true));
    peer_send_text(peer, OK "Content-Length: 2\r\n\r\na");
    turn_until(stream.bytes == 1);
    weir_channel_close(stream.exchange);
    await_stream_end();
    expect_closed(peer);
}

static void a_connection_with_half_a_request_is_not_reused(void **state)
{
    int peer = open_stream(&WEIR_HTTP_REQUEST(.method = TEXT("PUT"), .content_length = 9));
    peer_send_text(peer, "HTTP/1.1 413 Large\r\nContent-Length: 0\r\n\r\n");
    await_stream_end();
    assert_int_equal(stream.status, 413);
    expect_closed(peer);
}

static void an_upgrade_carries_bytes_and_half_closes(void **state)
{
    int peer = open_stream(&WEIR_HTTP_REQUEST(.fields = FIELDS(FIELD("Upgrade", "x")), .bodiless = true));
    peer_send_text(peer, "HTTP/1.1 101 S\r\n\r\nabc");
    turn_until(stream.bytes == 3);
    assert_int_equal(weir_ctx_write_text(stream.ctx, "raw"), 0);
    assert_int_equal(weir_ctx_shutdown(stream.ctx), 0);
    turn_until(peer_readable(peer, 0));
    peer_expect_text(peer, "raw");
    expect_closed(peer);
    peer_send_text(peer, "de");
    shutdown(peer, SHUT_WR);
    await_stream_end();
    assert_int_equal(stream.bytes, 5);
}

static int refuse_to_be_added(weir_ctx *ctx)
{
    return weir_ctx_fail(ctx, WEIR_EINVAL, "no token");
}

static void a_failed_setup_keeps_its_words(void **state)
{
    static const weir_handler handler = WEIR_HANDLER(.added = refuse_to_be_added);
    weir_error error;
    make_client();
    assert_int_equal(weir_http_open(scene.client, &WEIR_HTTP_EXCHANGE(.url = scene.url, .handler = &handler),
                                    NULL, &error),
                     WEIR_EINVAL);
    assert_non_null(strstr(error.message, "no token"));
}

/* Enough to make the table of origins grow twice. */
static void many_origins_are_told_apart(void **state)
{
    enum { ORIGINS = 40 };
    struct result result = {0};
    int peers[ORIGINS];
    char address[32];
    snprintf(address, sizeof address, "127.0.0.1:%d", scene.port);
    make_client();
    for (int i = 0; i < 2 * ORIGINS; i++) {
        snprintf(scene.url, sizeof scene.url, i < ORIGINS ? "http://h%d.test/" : "HTTP://H%d.Test:80",
                 i % ORIGINS);
        fetch(&result, .address = address);
        int peer = i < ORIGINS ? (peers[i] = accept_request()) : take_request(peers[i % ORIGINS]);
        peer_send_text(peer, ANSWER("a"));
        expect(&result, 200, "a");
    }
}

/* The server */

static int hello(weir_ctx *ctx, const weir_http_request *request, void *arg)
{
    return weir_http_reply(ctx, 200, "text/plain", "Hello\r\n\r\n");
}

static int set_up_server(weir_channel *channel, void *arg)
{
    static const weir_http_route route = WEIR_HTTP_ROUTE(.path = "/:name", .answer = hello);
    return weir_pipeline_add(channel, weir_http_server_codec(NULL),
                             weir_http_router(&WEIR_HTTP_ROUTER(.routes = &route, .count = 1)));
}

static void a_plain_request_allocates_nothing(void **state)
{
    weir_server *server;
    assert_int_equal(weir_server_start(&WEIR_SERVER(.address = "127.0.0.1:0", .setup = set_up_server,
                                                    .workers = scene.group),
                                       &server, NULL),
                     0);
    size_t before = heap_calls;
    int peer = scene.peers[scene.peer_count++] = peer_connect(weir_address_port(weir_server_address(server)));
    for (int i = 0; i < 120; i++) {
        if (i == 20) {
            assert_true(heap_calls > before); /* Making the connection shows that the count works. */
            before = heap_calls;
        }
        peer_send_text(peer, i % 2 ? "GET /a HTTP/1.1\r\nHost: h\r\nAccept: */*\r\n\r\n"
                                   : "POST /b HTTP/1.1\r\nHost: h\r\nContent-Length: 2\r\n\r\nab");
        peer_expect_text(take_request(peer), "Hello\r\n\r\n");
    }
    assert_int_equal(heap_calls, before);
    weir_server_free(server);
}

static int ask_at_once(weir_ctx *ctx)
{
    int err = weir_http_begin_request(ctx, &WEIR_HTTP_REQUEST(.method = TEXT("PUT"), .content_length = 2));
    if (!err)
        err = weir_ctx_write_text(ctx, "ab");
    return err ? err : weir_http_end(ctx, NULL);
}

static void an_exchange_on_a_pooled_connection_allocates_nothing(void **state)
{
    static const weir_handler asker = WEIR_HANDLER(.active = ask_at_once, .read = count_message);
    if (getenv("WEIR_GROWN"))
        skip(); /* A library with a longer table copies this one for each channel. */
    make_client();
    int peer = warm_connection();
    size_t before = 0;
    stream = (struct stream){0};
    for (int i = 0; i < 60; i++) {
        if (i == 10)
            before = heap_calls;
        assert_int_equal(weir_http_open(scene.client,
                                        &WEIR_HTTP_EXCHANGE(.url = scene.url, .handler = &asker), NULL, NULL),
                         0);
        peer_expect_text(take_request(peer), "ab");
        peer_send_text(peer, ANSWER("a"));
        turn_until(stream.ends == i + 1);
    }
    assert_int_equal(heap_calls, before);
}

static int set_up_compressing_server(weir_channel *channel, void *arg)
{
    int err = set_up_server(channel, arg);
    return err ? err
               : weir_pipeline_add_after(weir_pipeline_find(channel, "http-server"),
                                         weir_http_compressor(&WEIR_HTTP_COMPRESSOR(.min_body_bytes = 1)));
}

static void any_allocation_may_fail(void **state)
{
    weir_server *server;
    assert_int_equal(
        weir_server_start(&WEIR_SERVER(.address = "127.0.0.1:0", .setup = set_up_compressing_server,
                                       .workers = scene.group),
                          &server, NULL),
        0);
    snprintf(scene.url, sizeof scene.url, "http://%s/a", weir_address_text(weir_server_address(server)).text);
    size_t failures = 0;
    for (size_t call = 1, unused = 0; !unused; call++) {
        struct result result = {0};
        make_client();
        calls_until_failure = call;
        int err = weir_http_fetch(scene.client,
                                  &WEIR_HTTP_FETCH(.url = scene.url, .done = fetched, .arg = &result), NULL);
        turn_until(err || result.calls);
        unused = atomic_exchange(&calls_until_failure, 0);
        weir_http_client_free(scene.client);
        scene.client = NULL;
        weir_loop_run_once(scene.loop, 0);
        assert_int_equal(result.calls, !err);
        if (unused || result.code == 200)
            expect(&result, 200, "Hello");
        else
            failures++;
    }
    assert_true(failures > 20);
    weir_server_free(server);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scene_test(a_connection_is_reused),
        scene_test(an_idle_connection_expires),
        scene_test(failures_name_their_cause),
        scene_test(silence_times_out),
        scene_test(a_refused_stream_is_tried_again),
        scene_test(waiters_are_bounded_ordered_and_cancelled),
        scene_test(a_stopping_loop_lets_a_request_finish_or_cancels_it),
        scene_test(an_upload_is_no_faster_than_the_server),
        scene_test(a_pause_reaches_the_server_and_loses_nothing),
        scene_test(closing_an_exchange_cancels_it),
        scene_test(a_connection_with_half_a_request_is_not_reused),
        scene_test(an_upgrade_carries_bytes_and_half_closes),
        scene_test(a_plain_request_allocates_nothing),
        scene_test(an_exchange_on_a_pooled_connection_allocates_nothing),
        scene_test(a_failed_setup_keeps_its_words),
        scene_test(many_origins_are_told_apart),
        scene_test(any_allocation_may_fail),
    };
    weir_set_allocator(count_heap_calls, NULL);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
