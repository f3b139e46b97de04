/* retry_test.c: what is sent again over HTTP/1.1, which connections are used again, and what a failure tells.
 */
#include "http_client/scene.h"

#include <weir/http.h>

static void only_an_idempotent_request_is_replayed(void **state)
{
    struct result result = {0};
    make_client();
    int peer = warm_connection();
    fetch(&result, .request = &WEIR_HTTP_REQUEST(.method = TEXT("PUT"), .body = TEXT("body")));
    shutdown(take_request(peer), SHUT_WR);
    peer_expect_text(peer = accept_request(), "body");
    peer_send_text(peer, ANSWER("a"));
    expect(&result, 200, "a");

    fetch(&result, .request = &WEIR_HTTP_REQUEST(.method = TEXT("POST")));
    shutdown(take_request(peer), SHUT_WR);
    expect(&result, WEIR_ETRUNCATED, "closed without answering");

    peer = warm_connection();
    fetch(&result, );
    shutdown(take_request(peer), SHUT_WR);
    shutdown(accept_request(), SHUT_WR);
    expect(&result, WEIR_ETRUNCATED, "closed without answering");
}

static void the_caller_may_widen_or_forbid_retries(void **state)
{
    struct result result = {0};
    make_client();
    int peer = warm_connection();
    fetch(&result, .request = &WEIR_HTTP_REQUEST(.method = TEXT("POST")), .idempotent = true);
    reset_peer(take_request(peer));
    peer_send_text(peer = accept_request(), ANSWER("a"));
    expect(&result, 200, "a");
    assert_int_equal(result.outcome.tries, 2);

    fetch(&result, .max_tries = 1);
    shutdown(take_request(peer), SHUT_WR);
    expect(&result, WEIR_ETRUNCATED, "closed without answering");
    assert_true(result.outcome.maybe_processed && result.outcome.safe_to_repeat);
}

static void a_retry_avoids_connections_as_stale_as_the_first(void **state)
{
    struct result results[4] = {0};
    int peers[4];
    make_client();
    for (int i = 0; i < 4; i++) {
        fetch(&results[i], );
        peers[i] = accept_request();
    }
    for (int i = 0; i < 4; i++) {
        peer_send_text(peers[i], ANSWER("w"));
        expect(&results[i], 200, "w");
    }
    idle(1);
    fetch(&results[0], );
    shutdown(take_request(peers[3]), SHUT_WR);
    peer_send_text(accept_request(), ANSWER("a"));
    expect(&results[0], 200, "a");
    for (int i = 0; i < 3; i++)
        peer_expect_eof(peers[i]);
}

static void a_server_that_drops_further_connections_is_left_with_those_it_keeps(void **state)
{
    struct result first = {0}, second = {0};
    make_client();
    fetch(&first, );
    int kept = accept_request();
    fetch(&second, );
    int dropped = accept_request();
    uint64_t dropped_ms = weir_loop_now_ms(scene.loop);
    shutdown(dropped, SHUT_WR);
    expect_closed(dropped);
    peer_send_text(kept, ANSWER("a"));
    expect(&first, 200, "a");
    peer_send_text(take_request_while_crowded(kept, dropped_ms), ANSWER("b"));
    expect(&second, 200, "b");
}

/* Bodies */

static struct result streamed;

static int note_status(weir_ctx *ctx, weir_msg msg)
{
    if (weir_msg_http_response(msg))
        streamed.code = weir_msg_http_response(msg)->status;
    streamed.calls += weir_msg_http_end(msg) != NULL;
    return 0;
}

static int note_failure(weir_ctx *ctx, const weir_error *error)
{
    assert_int_equal(weir_http_get_outcome(weir_ctx_channel(ctx), outcome_of(&streamed)), 0);
    fetched(NULL, error, &streamed);
    return 0;
}

static weir_channel *begin_upload(size_t max_replay_bytes)
{
    static const weir_handler handler = WEIR_HANDLER(.read = note_status, .error = note_failure);
    weir_channel *exchange;
    streamed = (struct result){0};
    assert_int_equal(weir_http_open(scene.client,
                                    &WEIR_HTTP_EXCHANGE(.url = scene.url, .handler = &handler,
                                                        .max_replay_bytes = max_replay_bytes),
                                    &exchange, NULL),
                     0);
    assert_int_equal(weir_channel_write(exchange, weir_msg_of(&weir_http_request_type,
                                                              &WEIR_HTTP_REQUEST(.method = TEXT("PUT")))),
                     0);
    return exchange;
}

static void expect_bytes(int peer, const char *text)
{
    char got[200] = "";
    receive_bytes(peer, got, strlen(text));
    assert_string_equal(got, text);
}

static void a_streamed_body_is_replayed_within_its_limit(void **state)
{
    make_client();
    int peer = warm_connection();
    weir_channel *exchange = begin_upload(0);
    assert_int_equal(weir_channel_write_text(exchange, "one"), 0);
    expect_bytes(take_request(peer), "3\r\none\r\n");
    reset_peer(peer);
    expect_bytes(peer = accept_request(), "3\r\none\r\n");
    weir_http_fields trailers = FIELDS(FIELD("Sum", "2"));
    assert_int_equal(weir_channel_write_text(exchange, "two"), 0);
    assert_int_equal(weir_channel_write(exchange, weir_msg_of(&weir_http_end_type, &trailers)), 0);
    expect_bytes(peer, "3\r\ntwo\r\n0\r\nSum: 2\r\n\r\n");
    peer_send_text(peer, ANSWER("a"));
    expect(&streamed, 200, "");
    weir_channel_release(exchange);

    exchange = begin_upload(1000);
    assert_int_equal(weir_channel_write_data(exchange, (char[1001]){0}, 1001), 0);
    reset_peer(take_request(peer));
    expect(&streamed, -ECONNRESET, "");
    assert_int_equal(streamed.outcome.phase, WEIR_HTTP_SENDING);
    weir_channel_release(exchange);
}

static void a_file_is_replayed_whatever_its_size(void **state)
{
    char first[3000], second[sizeof first];
    weir_file_range range = {.len = sizeof first};
    assert_int_equal(weir_file_open("tests/http_client/retry_test.c", &range.file, NULL), 0);
    make_client();
    int peer = warm_connection();
    weir_channel *exchange = begin_upload(1000);
    assert_int_equal(weir_channel_write(exchange, weir_msg_of(&weir_file_range_type, &range)), 0);
    weir_file_release(range.file);
    receive_bytes(take_request(peer), first, sizeof first);
    reset_peer(peer);
    receive_bytes(accept_request(), second, sizeof second);
    assert_memory_equal(first, second, sizeof first);
    weir_channel_close(exchange);
    weir_channel_release(exchange);
}

static char large[12 << 20];

/* The smaller upload fits the socket's buffer, where only the kernel knows of it. */
static void a_connection_with_an_unsent_upload_is_not_reused(void **state)
{
    static const size_t sizes[] = {sizeof large, 1 << 20};
    struct result result = {0};
    int small = 4096;
    assert_int_equal(setsockopt(scene.listener, SOL_SOCKET, SO_RCVBUF, &small, sizeof small), 0);
    make_client();
    for (size_t i = 0; i < 2 * COUNT_OF(sizes); i++) {
        fetch(&result, .request = &WEIR_HTTP_REQUEST(.method = TEXT("POST"),
                                                     .body = weir_bytes_of(large, sizes[i / 2])));
        peer_send_text(accept_request(),
                       i % 2 ? ANSWER("") "a" : "HTTP/1.1 401 No\r\nContent-Length: 0\r\n\r\n");
        expect(&result, i % 2 ? 200 : 401, "");
    }
    warm_connection();
    weir_group_stop(scene.group, 0);
}

static void an_early_answer_is_reported_and_not_the_reset_behind_it(void **state)
{
    struct result result = {0};
    make_client();
    for (int i = 0; i < 2; i++) {
        int peer = warm_connection();
        idle(1);
        weir_channel *exchange = begin_upload(0);
        take_request(peer);
        /* Both have arrived when the next send fails, and the loop has yet to read. */
        peer_send_text(peer, i ? OK "\r\ncut" : "HTTP/1.1 413 Large\r\nContent-Length: 0\r\n\r\n");
        reset_peer(peer);
        assert_int_equal(weir_channel_write_text(exchange, "more"), 0);
        weir_loop_run_once(scene.loop, 0);
        if (i) /* A body that lasts until the close must not pass for whole. */
            expect(&streamed, -ECONNRESET, "");
        else
            expect(&streamed, 413, "");
        weir_channel_release(exchange);
    }
    fetch(&result,
          .request = &WEIR_HTTP_REQUEST(.method = TEXT("POST"), .body = weir_bytes_of(large, sizeof large)));
    int peer = accept_request();
    peer_send_text(peer, "HTTP/1.1 413 Large\r\nContent-Length: 0\r\n\r\n");
    reset_peer(peer);
    expect(&result, 413, "");
}

/* No end of input follows here, so the failure may wait for one only briefly. */
static void a_send_fails_soon_if_the_peer_has_only_stopped_reading(void **state)
{
    struct result result = {0};
    char name[40];
    weir_address address;
    snprintf(name, sizeof name, "unix:@weir-deaf-%d", scene.port);
    assert_int_equal(weir_address_parse(name, &address, NULL), 0);
    int listener = keep_peer(socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0));
    assert_true(bind(listener, &address.as.any, address.len) == 0 && listen(listener, 1) == 0);
    make_client();
    fetch(&result, .address = name);
    turn_until(peer_readable(listener, 0));
    int peer = take_request(keep_peer(accept(listener, NULL, NULL)));
    peer_send_text(peer, ANSWER("a"));
    expect(&result, 200, "a");
    shutdown(peer, SHUT_RD);
    fetch(&result, .address = name, .request = &WEIR_HTTP_REQUEST(.method = TEXT("POST")));
    expect(&result, -EPIPE, "");
}

static void an_upload_that_the_kernel_is_still_delivering_is_no_silence(void **state)
{
    enum { BODY_BYTES = 200 << 10, SILENCE_MS = 100 };
    struct result result = {0};
    int small = 4096;
    assert_int_equal(setsockopt(scene.listener, SOL_SOCKET, SO_RCVBUF, &small, sizeof small), 0);
    make_client(.silence_timeout_ms = SILENCE_MS, .socket = &WEIR_SOCKET(.send_buffer_bytes = BODY_BYTES));
    fetch(&result,
          .request = &WEIR_HTTP_REQUEST(.method = TEXT("POST"), .body = weir_bytes_of(large, BODY_BYTES)));
    int peer = accept_request();
    uint64_t began_ms = weir_loop_now_ms(scene.loop);
    /* The loop turns only just after a read, so that even a stall of this thread shows as progress. */
    for (size_t left = BODY_BYTES; left;) {
        char piece[8192];
        weir_loop_run_once(scene.loop, 0);
        assert_true(peer_readable(peer, TEST_PATIENCE_MS));
        usleep(SILENCE_MS * 1000 / 10);
        ssize_t len = recv(peer, piece, sizeof piece, 0);
        assert_true(len > 0);
        left -= (size_t)len;
    }
    assert_true(weir_loop_now_ms(scene.loop) - began_ms > 2 * SILENCE_MS);
    peer_send_text(peer, ANSWER("a"));
    expect(&result, 200, "a");
}

static void stray_bytes_never_answer_the_next_request(void **state)
{
    struct result first = {0}, second = {0};
    make_client(.max_connections = 1);
    fetch(&first, );
    fetch(&second, );
    int peer = accept_request();
    peer_send_text(peer, ANSWER("a") ANSWER("x"));
    shutdown(peer, SHUT_WR);
    expect(&first, 200, "a");
    peer_send_text(accept_request(), ANSWER("b"));
    expect(&second, 200, "b");
}

/* Half an empty line is no error yet, and the server keeps the connection open. */
static void nor_do_bytes_that_are_not_decoded_yet(void **state)
{
    struct result first = {0}, second = {0};
    make_client(.max_connections = 1);
    fetch(&first, );
    fetch(&second, );
    int peer = accept_request();
    peer_send_text(peer, ANSWER("a") "\r");
    expect(&first, 200, "a");
    expect_closed(peer);
    peer_send_text(accept_request(), ANSWER("b"));
    expect(&second, 200, "b");
}

/* Phases */

static void expect_phase(struct result *result, int code, weir_http_phase phase, bool maybe_processed)
{
    expect(result, code, "");
    if (result->outcome.phase != phase || result->outcome.maybe_processed != maybe_processed ||
        result->outcome.safe_to_repeat == maybe_processed)
        fail_msg("\"%s\" came in phase %d, and not %d", result->text, result->outcome.phase, phase);
}

static void a_failure_tells_its_phase_and_whether_a_retry_is_safe(void **state)
{
    const weir_http_request *post = &WEIR_HTTP_REQUEST(.method = TEXT("POST"));
    struct result result = {0}, queued = {0};
    make_client(.max_connections = 1);
    fetch(&result, .request = post);
    int peer = accept_request();
    fetch(&queued, .request = post, .connect_timeout_ms = 5);
    expect_phase(&queued, WEIR_ETIMEDOUT, WEIR_HTTP_QUEUED, false);
    reset_peer(peer);
    expect_phase(&result, -ECONNRESET, WEIR_HTTP_WAITING, true);

    fetch(&result, .request = post);
    peer_send_text(peer = accept_request(), OK "Content-Length: 2\r\n\r\na");
    shutdown(peer, SHUT_WR);
    expect_phase(&result, WEIR_ETRUNCATED, WEIR_HTTP_RECEIVING, true);

    fetch(&result, .request = post);
    peer_send_text(accept_request(), ANSWER("a"));
    expect_phase(&result, 200, WEIR_HTTP_DONE, true);
    fetch(&result, .request = post, .silence_timeout_ms = 5);
    expect_phase(&result, WEIR_ETIMEDOUT, WEIR_HTTP_WAITING, true);
    assert_non_null(strstr(result.text, "waiting for the answer: silence for 5 ms"));

    int port;
    keep_peer(peer_reserve_port(&port));
    snprintf(scene.url, sizeof scene.url, "http://127.0.0.1:%d", port);
    fetch(&result, .request = post);
    expect_phase(&result, -ECONNREFUSED, WEIR_HTTP_CONNECTING, false);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scene_test(only_an_idempotent_request_is_replayed),
        scene_test(the_caller_may_widen_or_forbid_retries),
        scene_test(a_retry_avoids_connections_as_stale_as_the_first),
        scene_test(a_server_that_drops_further_connections_is_left_with_those_it_keeps),
        scene_test(a_streamed_body_is_replayed_within_its_limit),
        scene_test(a_file_is_replayed_whatever_its_size),
        scene_test(a_connection_with_an_unsent_upload_is_not_reused),
        scene_test(an_early_answer_is_reported_and_not_the_reset_behind_it),
        scene_test(a_send_fails_soon_if_the_peer_has_only_stopped_reading),
        scene_test(an_upload_that_the_kernel_is_still_delivering_is_no_silence),
        scene_test(stray_bytes_never_answer_the_next_request),
        scene_test(nor_do_bytes_that_are_not_decoded_yet),
        scene_test(a_failure_tells_its_phase_and_whether_a_retry_is_safe),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
