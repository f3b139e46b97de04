/* multiplexed_test.c: the client against an HTTP/2 server that refuses, goes away and falls silent. */
#include "http_client/scene.h"

#include <weir/http2.h>

enum { DATA, HEADERS, RESET = 3, SETTINGS, PING = 6, GOAWAY };
enum { END_STREAM = 1, ACK = 1, END_HEADERS = 4 };

static const weir_http_request post =
    WEIR_TABLE(weir_http_request, .method = TEXT("POST"), .body = TEXT("body"));

#define make_h2_client(...)                                                                                  \
    make_client(.multiplexer = &weir_http2_multiplexer, .prior_knowledge = true, __VA_ARGS__)

static struct frame {
    uint32_t id, len;
    uint8_t type, payload[256];
} frame;

static void say(int peer, uint8_t type, uint8_t flags, uint32_t id, const void *payload, uint8_t len)
{
    uint8_t bytes[9 + 255] = {0, 0, len, type, flags};
    weir_number_store(bytes + 5, WEIR_BE32, id);
    memcpy(bytes + 9, payload, len);
    peer_send(peer, bytes, 9 + (size_t)len);
}

static void answer(int peer, uint32_t id)
{
    say(peer, HEADERS, END_HEADERS | END_STREAM, id, "\x88", 1);
}

static void reset_stream(int peer, uint32_t id, uint8_t code)
{
    say(peer, RESET, 0, id, (uint8_t[]){0, 0, 0, code}, 4);
}

static void read_frame(int peer)
{
    uint8_t header[9];
    receive_bytes(peer, header, sizeof header);
    frame = (struct frame){.len = (uint32_t)weir_number_load(header, WEIR_BE24),
                           .type = header[3],
                           .id = (uint32_t)weir_number_load(header + 5, WEIR_BE32)};
    assert_true(frame.len < sizeof frame.payload);
    receive_bytes(peer, frame.payload, frame.len);
}

/* Returns its stream. No request or PING may come before it. */
static uint32_t await(int peer, uint8_t type)
{
    for (read_frame(peer); frame.type != type; read_frame(peer))
        assert_true(frame.type != HEADERS && frame.type != PING);
    return frame.id;
}

/* All that the client sent before it has then been read. */
static void expect_no_more_requests(int peer)
{
    say(peer, PING, 0, 0, "12345678", 8);
    await(peer, PING);
    assert_memory_equal(frame.payload, "12345678", 8);
}

static int accept_silently(void)
{
    char preface[24];
    int peer = accept_from(scene.listener);
    receive_bytes(peer, preface, sizeof preface);
    return peer;
}

static int greet(int peer, uint8_t max_streams)
{
    say(peer, SETTINGS, 0, 0, (uint8_t[]){0, 3, 0, 0, 0, max_streams}, 6);
    say(peer, SETTINGS, ACK, 0, "", 0);
    return peer;
}

static int warm_up(uint8_t max_streams)
{
    struct result result = {0};
    fetch(&result, );
    int peer = greet(accept_silently(), max_streams);
    answer(peer, await(peer, HEADERS));
    expect(&result, 200, "");
    return peer;
}

static void what_goaway_leaves_unprocessed_goes_to_a_new_connection(void **state)
{
    struct result taken = {0}, left = {0};
    make_h2_client();
    int old = warm_up(9);
    fetch(&taken, .request = &post);
    fetch(&left, .request = &post);
    assert_int_equal(await(old, HEADERS), 3);
    assert_int_equal(await(old, HEADERS), 5);
    say(old, GOAWAY, 0, 0, "\0\0\0\3\0\0\0\0", 8);
    int new = greet(accept_silently(), 9);
    await(new, HEADERS);
    await(new, DATA);
    assert_string_equal((char *)frame.payload, "body");
    answer(new, 1);
    expect(&left, 200, "");
    assert_int_equal(left.outcome.tries, 2);
    reset_peer(old);
    expect(&taken, -ECONNRESET, "");
    assert_false(taken.outcome.safe_to_repeat);
}

static void tries_are_not_used_up_while_the_server_completes_others(void **state)
{
    struct result refused = {0}, other = {0};
    make_h2_client();
    int peer = warm_up(9);
    fetch(&refused, .request = &post);
    for (int i = 0; i < 40; i++) {
        uint32_t id = await(peer, HEADERS);
        fetch(&other, );
        answer(peer, await(peer, HEADERS));
        expect(&other, 200, "");
        reset_stream(peer, id, WEIR_HTTP2_REFUSED_STREAM);
    }
    answer(peer, await(peer, HEADERS));
    expect(&refused, 200, "");
    assert_int_equal(refused.outcome.tries, 41);
}

static void a_refusal_is_safe_to_repeat_and_a_reset_is_tried_once_more(void **state)
{
    struct result result = {0};
    make_h2_client();
    int peer = warm_up(9);
    fetch(&result, .request = &post, .max_tries = 2);
    for (int i = 0; i < 2; i++)
        reset_stream(peer, await(peer, HEADERS), WEIR_HTTP2_REFUSED_STREAM);
    expect(&result, WEIR_EAGAIN, "REFUSED_STREAM");
    assert_true(!result.outcome.maybe_processed && result.outcome.safe_to_repeat);
    fetch(&result, );
    for (int i = 0; i < 2; i++)
        reset_stream(peer, await(peer, HEADERS), WEIR_HTTP2_INTERNAL_ERROR);
    expect(&result, -ECONNRESET, "INTERNAL_ERROR");
}

static void a_new_connection_is_filled_only_to_the_limit_that_was_last_stated(void **state)
{
    struct result results[5] = {0};
    make_h2_client(.max_connections = 2);
    int first = warm_up(2);
    for (int i = 0; i < 5; i++)
        fetch(&results[i], );
    int second = accept_silently();
    for (int i = 0; i < 4; i++)
        await(i < 2 ? first : second, HEADERS);
    expect_no_more_requests(greet(second, 2));
    /* A higher limit is used at once. */
    greet(first, 3);
    answer(first, await(first, HEADERS));
    expect(&results[4], 200, "");
    assert_int_equal(results[4].outcome.tries, 1);
    weir_group_stop(scene.group, 0);
    for (int i = 0; i < 4; i++)
        expect(&results[i], WEIR_ECANCELED, "");
}

static void a_server_that_resets_a_further_connection_is_not_dialled_again_at_once(void **state)
{
    struct result first = {0}, second = {0};
    make_h2_client();
    int kept = warm_up(1);
    fetch(&first, );
    uint32_t id = await(kept, HEADERS);
    fetch(&second, );
    int dropped = accept_silently();
    await(dropped, HEADERS);
    uint64_t dropped_ms = weir_loop_now_ms(scene.loop);
    reset_peer(dropped);
    turn_until(peer_readable(scene.listener, 0));
    assert_true(weir_loop_now_ms(scene.loop) - dropped_ms >= 500);
    int fresh = greet(accept_silently(), 1);
    answer(fresh, await(fresh, HEADERS));
    expect(&second, 200, "");
    answer(kept, id);
    expect(&first, 200, "");
}

static void a_silent_connection_is_probed_and_left(void **state)
{
    struct result get = {0}, unsafe = {0};
    make_h2_client(.probe_timeout_ms = 50);
    int silent = warm_up(9);
    fetch(&get, );
    fetch(&unsafe, .request = &post);
    await(silent, HEADERS);
    uint32_t id = await(silent, HEADERS);
    await(silent, PING);
    int fresh = greet(accept_silently(), 9);
    answer(fresh, await(fresh, HEADERS));
    expect(&get, 200, "");
    /* What cannot be repeated has waited on, in case the server was only slow. */
    answer(silent, id);
    expect(&unsafe, 200, "");
    await(silent, GOAWAY);
}

static void a_timeout_leads_to_a_probe_and_its_answer_keeps_the_connection(void **state)
{
    struct result result = {0};
    make_h2_client(.max_connections = 1);
    int peer = warm_up(9);
    expect_no_more_requests(peer);
    fetch(&result, .silence_timeout_ms = 10);
    await(peer, HEADERS);
    expect(&result, WEIR_ETIMEDOUT, "silence");
    await(peer, PING);
    struct frame ping = frame;
    fetch(&result, );
    idle(2);
    expect_no_more_requests(peer);
    say(peer, PING, ACK, 0, ping.payload, 8);
    answer(peer, await(peer, HEADERS));
    expect(&result, 200, "");
}

static void each_request_can_choose_its_version(void **state)
{
    struct result result = {0};
    make_client(.multiplexer = &weir_http2_multiplexer);
    fetch(&result, .version = 20);
    int peer = greet(accept_silently(), 9);
    answer(peer, await(peer, HEADERS));
    expect(&result, 200, "");
    weir_http_client_free(scene.client);

    make_h2_client();
    fetch(&result, .version = 11);
    peer_send_text(accept_request(), ANSWER("a"));
    expect(&result, 200, "a");
    assert_int_equal(weir_http_fetch(scene.client,
                                     &WEIR_HTTP_FETCH(.url = scene.url, .done = fetched, .version = 2), NULL),
                     WEIR_EINVAL);
}

static void a_server_that_requires_http1_gets_it(void **state)
{
    struct result result = {0};
    make_h2_client();
    int peer = warm_up(9);
    fetch(&result, .request = &post);
    reset_stream(peer, await(peer, HEADERS), WEIR_HTTP2_HTTP_1_1_REQUIRED);
    int other = accept_request();
    peer_expect_text(other, "body");
    peer_send_text(other, ANSWER("a"));
    expect(&result, 200, "a");
    fetch(&result, .request = &post, .version = 20);
    reset_stream(peer, await(peer, HEADERS), WEIR_HTTP2_HTTP_1_1_REQUIRED);
    expect(&result, -ECONNRESET, "HTTP_1_1_REQUIRED");
}

static int note_reset(weir_ctx *ctx, weir_msg event)
{
    const uint32_t *code = weir_msg_as(event, &weir_http2_reset_event);
    return code ? weir_buf_printf(weir_ctx_arg(ctx), "%u;", *code) : 0;
}

static int ignore_error(weir_ctx *ctx, const weir_error *error)
{
    return 0;
}

static void handlers_hear_only_of_the_reset_that_ends_their_exchange(void **state)
{
    static const weir_handler handler = WEIR_HANDLER(.event = note_reset, .error = ignore_error);
    weir_buf heard = {0};
    weir_channel *exchange;
    make_h2_client();
    int peer = warm_up(9);
    assert_int_equal(weir_http_open(scene.client,
                                    &WEIR_HTTP_EXCHANGE(.url = scene.url, .handler = &handler, .arg = &heard),
                                    &exchange, NULL),
                     0);
    assert_int_equal(weir_channel_write(exchange, weir_msg_of(&weir_http_whole_request_type, &post)), 0);
    reset_stream(peer, await(peer, HEADERS), WEIR_HTTP2_REFUSED_STREAM);
    reset_stream(peer, await(peer, HEADERS), WEIR_HTTP2_CANCEL);
    turn_until(!weir_channel_is_open(exchange));
    assert_true(weir_bytes_equal_text(&heard.bytes, "8;"));
    weir_buf_release(&heard);
    weir_channel_release(exchange);
}

static void an_upgrade_that_is_written_late_still_leaves_http2(void **state)
{
    weir_channel *exchange;
    make_h2_client();
    int peer = warm_up(9);
    assert_int_equal(weir_http_open(scene.client, &WEIR_HTTP_EXCHANGE(.url = scene.url), &exchange, NULL), 0);
    assert_int_equal(weir_channel_write(
                         exchange, weir_msg_of(&weir_http_whole_request_type,
                                               &WEIR_HTTP_REQUEST(.fields = FIELDS(FIELD("Upgrade", "x"))))),
                     0);
    accept_request();
    expect_request("GET /p?q HTTP/1.1\r\nHost: 127.0.0.1:%d\r\nUpgrade: x\r\n\r\n", scene.port);
    expect_no_more_requests(peer);
    weir_channel_close(exchange);
    weir_channel_release(exchange);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scene_test(what_goaway_leaves_unprocessed_goes_to_a_new_connection),
        scene_test(tries_are_not_used_up_while_the_server_completes_others),
        scene_test(a_refusal_is_safe_to_repeat_and_a_reset_is_tried_once_more),
        scene_test(a_new_connection_is_filled_only_to_the_limit_that_was_last_stated),
        scene_test(a_server_that_resets_a_further_connection_is_not_dialled_again_at_once),
        scene_test(a_silent_connection_is_probed_and_left),
        scene_test(a_timeout_leads_to_a_probe_and_its_answer_keeps_the_connection),
        scene_test(each_request_can_choose_its_version),
        scene_test(a_server_that_requires_http1_gets_it),
        scene_test(handlers_hear_only_of_the_reset_that_ends_their_exchange),
        scene_test(an_upgrade_that_is_written_late_still_leaves_http2),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
