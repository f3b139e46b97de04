/* connect_test.c: connecting, once and again, to servers that answer, refuse, keep silent or reset. */
#include "fixture.h"
#include "support/log_capture.h"

#include <string.h>

static struct result result;

#define CLIENT(...) &WEIR_CLIENT(.loop = loop, .done = record, .arg = &result, __VA_ARGS__)

static weir_attempt *begin(const weir_client_options *options)
{
    weir_attempt *attempt;
    forget(&result);
    result = (struct result){0};
    assert_int_equal(weir_connect(options, &attempt, NULL), 0);
    assert_int_equal(result.calls, 0);
    return attempt;
}

static void start(const weir_client_options *options)
{
    weir_attempt_release(begin(options));
}

/* A resolver that answers when the test tells it to. */
static struct {
    weir_resolved *resolved;
    void *arg;
} question;

static int note_question(void *arg, weir_loop *asker, const char *host, weir_resolved *resolved,
                         void *its_arg)
{
    assert_string_equal(host, "db.test");
    question.resolved = resolved;
    question.arg = its_arg;
    return 0;
}

static const weir_resolver by_hand = WEIR_TABLE(weir_resolver, .resolve = note_question);

static void answer(const char *const *hosts, bool more)
{
    weir_address addresses[4];
    size_t count = 0;
    for (; hosts[count]; count++)
        assert_int_equal(weir_address_parse(at(hosts[count], 0).text, &addresses[count], NULL), 0);
    TURN_UNTIL(question.resolved);
    weir_resolved *resolved = question.resolved;
    if (!more)
        question.resolved = NULL;
    resolved(question.arg, &(weir_resolution){.addresses = addresses, .count = count, .more = more});
}

#define HOSTS(...) ((const char *const[]){__VA_ARGS__, NULL})

static void expect_peer(const char *host, int port)
{
    weir_address peer;
    expect_channel(&result);
    assert_int_equal(weir_channel_peer_address(result.channel, &peer), 0);
    assert_string_equal(weir_address_text(&peer).text, at(host, port).text);
}

static void a_client_talks_through_its_pipeline(void **unused)
{
    int port, listener = peer_listen(&port);
    start(CLIENT(.address = at(" LocalHost ", port).text, .handler = &recorder));
    int server = accept_next(listener);
    peer_send_text(server, "hello");
    expect_peer("127.0.0.1", port);
    TURN_UNTIL(strcmp(result.input, "hello") == 0);
    assert_int_equal(weir_channel_write(result.channel, weir_msg_of_bytes(&(weir_bytes){
                                                            .data = (const uint8_t *)"hi", .len = 2})),
                     0);
    expect_text(server, "hi");
    weir_channel_close(result.channel);
    expect_closed(server);
    TURN_UNTIL(result.removed);
    close(listener);
}

static void it_binds_to_a_local_address(void **unused)
{
    int port, listener = peer_listen(&port);
    weir_address local;
    start(CLIENT(.address = LOOPBACK(port), .local_address = "127.0.0.9:0"));
    expect_channel(&result);
    assert_int_equal(weir_channel_local_address(result.channel, &local), 0);
    assert_string_equal(weir_address_host(&local).text, "127.0.0.9");
    close(listener);
}

static void bad_options_are_refused_at_once(void **unused)
{
    const struct {
        const weir_client_options *options;
        const char *fault;
    } cases[] = {
        {CLIENT(.address = NULL), "has no address"},
        {CLIENT(.address = "localhost"), "port"},
        {CLIENT(.address = "localhost:0"), "the port is 0"},
        {CLIENT(.address = "[::1]:80", .local_address = "127.0.0.1:0"), "families differ"},
        {&WEIR_CLIENT(.address = "localhost:80"), "no loop or group"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        weir_error error;
        assert_int_equal(weir_connect(cases[i].options, NULL, &error), WEIR_EINVAL);
        expect_words(&error, cases[i].fault);
    }
}

static void a_refusal_names_the_address(void **unused)
{
    int port, reserved = peer_reserve_port(&port);
    start(CLIENT(.address = LOOPBACK(port)));
    expect_failure(&result, -ECONNREFUSED, "connect to 127.0.0.1:%d: connection refused", port);
    start(CLIENT(.address = at("db.test", port).text, .resolver = &by_hand));
    answer(HOSTS("127.0.0.1", "127.0.0.2"), false);
    expect_failure(&result, -ECONNREFUSED, "connect to db.test:%d (127.0.0.1:%d): connection refused", port,
                   port);

    log_capture_start(WEIR_LOG_WARNING);
    assert_int_equal(weir_connect(&WEIR_CLIENT(.address = LOOPBACK(port), .loop = loop), NULL, NULL), 0);
    TURN_UNTIL(log_capture_count("connection refused"));
    log_capture_stop();
    close(reserved);
}

static void one_deadline_covers_every_stage(void **unused)
{
    start(CLIENT(.address = "db.test:80", .resolver = &by_hand, .timeout_ms = 5));
    expect_failure(&result, WEIR_ETIMEDOUT,
                   "connect to db.test:80: resolving the name: connection timed out");
    answer(HOSTS("127.0.0.1"), false);

    struct silent_server silent = silent_server_start("127.0.0.1", 0);
    start(CLIENT(.address = LOOPBACK(silent.port), .timeout_ms = 5));
    expect_failure(&result, WEIR_ETIMEDOUT, "connect to 127.0.0.1:%d: connection timed out", silent.port);
    silent_server_stop(silent);

    int port, listener = peer_listen(&port);
    /* A busy machine may use the time up before the handshake begins. */
    uint64_t timeout_ms = 5;
    do {
        start(CLIENT(.address = LOOPBACK(port), .handler = &staller, .timeout_ms = timeout_ms *= 2));
        TURN_UNTIL(result.calls);
    } while (!result.added);
    expect_failure(&result, WEIR_ETIMEDOUT, "connect to 127.0.0.1:%d: handshake: connection timed out", port);
    close(listener);
}

static void a_server_that_leaves_fails_the_handshake(void **unused)
{
    int port, listener = peer_listen(&port);
    start(CLIENT(.address = LOOPBACK(port), .handler = &staller));
    TURN_UNTIL(result.added);
    peer_reset(accept_next(listener));
    expect_failure(&result, -ECONNRESET, "connect to 127.0.0.1:%d: connection: connection reset by peer",
                   port);
    start(CLIENT(.address = LOOPBACK(port), .handler = &staller));
    close(accept_next(listener));
    expect_failure(&result, WEIR_ECLOSED, "connect to 127.0.0.1:%d: handshake: closed", port);
    close(listener);
}

static int fail_to_set_up(weir_channel *channel, void *arg)
{
    weir_pipeline_add(channel, weir_stage_of(&recorder, arg));
    return WEIR_ENOTSUP;
}

static void a_failed_setup_fails_the_connect(void **unused)
{
    int port, listener = peer_listen(&port);
    start(CLIENT(.address = LOOPBACK(port), .setup = fail_to_set_up));
    expect_failure(&result, WEIR_ENOTSUP, "connect to 127.0.0.1:%d: set up the pipeline: %s", port,
                   weir_strerror(WEIR_ENOTSUP));
    assert_int_equal(result.removed, 1);
    expect_closed(accept_next(listener));
    close(listener);
}

static void expect_cancelled(weir_attempt *attempt)
{
    weir_attempt_cancel(attempt);
    weir_attempt_cancel(attempt);
    assert_int_equal(result.calls, 0);
    TURN_UNTIL(result.calls);
    settle();
    assert_int_equal(result.error.code, WEIR_ECANCELED);
    assert_int_equal(result.calls, 1);
    weir_attempt_release(attempt);
}

static void it_can_be_cancelled_at_every_stage(void **unused)
{
    int port, listener = peer_listen(&port);
    weir_attempt *attempt = begin(CLIENT(.address = "db.test:80", .resolver = &by_hand));
    TURN_UNTIL(question.resolved);
    expect_cancelled(attempt);
    answer(HOSTS("127.0.0.1"), false);

    struct silent_server silent = silent_server_start("127.0.0.1", 0);
    attempt = begin(CLIENT(.address = LOOPBACK(silent.port)));
    settle();
    expect_cancelled(attempt);
    silent_server_stop(silent);

    /* From before it starts, a turn at a time, into the handshake. */
    for (int turns = 0; !result.added; turns++) {
        attempt = begin(CLIENT(.address = at("localhost", port).text, .handler = &staller));
        for (int i = 0; i < turns; i++)
            weir_loop_run_once(loop, 1);
        expect_cancelled(attempt);
    }

    attempt = begin(CLIENT(.address = LOOPBACK(port)));
    expect_channel(&result);
    weir_attempt_cancel(attempt);
    settle();
    assert_true(weir_channel_is_open(result.channel));
    weir_attempt_release(attempt);
    close(listener);
}

static void a_stopping_group_cancels_without_waiting(void **unused)
{
    int port, listener = peer_listen(&port);
    struct silent_server silent = silent_server_start("127.0.0.1", 0);
    struct result results[2] = {0};
    weir_attempt *attempts[2];
    for (int i = 0; i < 2; i++) {
        assert_int_equal(weir_connect(&WEIR_CLIENT(.address = LOOPBACK(i ? port : silent.port), .loop = loop,
                                                   .handler = &staller, .done = record, .arg = &results[i]),
                                      &attempts[i], NULL),
                         0);
    }
    TURN_UNTIL(results[1].added);
    assert_int_equal(weir_group_stop(group, TEST_PATIENCE_MS), 0);
    assert_int_equal(weir_connect(CLIENT(.address = LOOPBACK(port)), NULL, NULL), WEIR_ECLOSED);
    weir_group_free(group);
    group = NULL;
    for (int i = 0; i < 2; i++) {
        weir_attempt_cancel(attempts[i]);
        weir_attempt_release(attempts[i]);
        assert_int_equal(results[i].calls, 1);
        assert_int_equal(results[i].error.code, WEIR_ECANCELED);
    }
    silent_server_stop(silent);
    close(listener);
}

static void a_refusal_starts_the_next_address_at_once(void **unused)
{
    int port = 0, listener = listen_at("127.0.0.4", &port);
    start(CLIENT(.address = at("db.test", port).text, .resolver = &by_hand, .race_delay_ms = WEIR_UNLIMITED));
    answer(HOSTS("127.0.0.2", "127.0.0.3"), true);
    settle();
    answer(HOSTS("127.0.0.5", "127.0.0.4"), false);
    expect_peer("127.0.0.4", port);
    close(listener);
}

static void the_other_family_overtakes_a_silent_address(void **unused)
{
    int port = 0, ipv6 = listen_at("::1", &port), ipv4 = listen_at("127.0.0.3", &port);
    struct silent_server silent = silent_server_start("127.0.0.2", port);
    start(CLIENT(.address = at("db.test", port).text, .resolver = &by_hand, .race_delay_ms = 5));
    answer(HOSTS("127.0.0.2", "127.0.0.3", "::1"), false);
    expect_peer("::1", port);
    silent_server_stop(silent);
    close(ipv4);
    close(ipv6);
}

static void ipv6_is_waited_for_but_only_briefly(void **unused)
{
    int port = 0, ipv6 = listen_at("::1", &port), ipv4 = listen_at("127.0.0.3", &port);
    start(CLIENT(.address = at("db.test", port).text, .resolver = &by_hand));
    answer(HOSTS("127.0.0.3"), true);
    answer(HOSTS("::1"), false);
    expect_peer("::1", port);
    assert_false(peer_readable(ipv4, 0));

    start(CLIENT(.address = at("db.test", port).text, .resolver = &by_hand));
    answer(HOSTS("127.0.0.3"), true);
    expect_peer("127.0.0.3", port);
    answer(HOSTS("::1"), false);
    close(ipv4);
    close(ipv6);
}

static void a_name_without_addresses_fails(void **unused)
{
    start(CLIENT(.address = "db.test:80", .resolver = &by_hand));
    answer(HOSTS(NULL), false);
    expect_failure(&result, WEIR_ERESOLVE, "connect to db.test:80: it has no address: name not resolved");
}

static void keep_answer(void *arg, const weir_resolution *found)
{
    assert_int_equal(found->count, 1);
    assert_false(found->more);
    *(weir_address *)arg = found->addresses[0];
}

/* A number goes through getaddrinfo too, which asks no server about it. */
static void the_system_resolver_answers_on_the_loop(void **unused)
{
    weir_address found = {0};
    assert_int_equal(weir_system_resolve(NULL, loop, "127.0.0.7", keep_answer, &found), 0);
    assert_int_equal(found.len, 0);
    TURN_UNTIL(found.len);
    assert_string_equal(weir_address_host(&found).text, "127.0.0.7");
}

static void it_reconnects_until_cancelled(void **unused)
{
    int port, listener = peer_reserve_port(&port);
    weir_attempt *attempt;
    forget(&result);
    result = (struct result){0};
    settle();
    uint64_t started_ms = weir_loop_now_ms(loop);
    assert_int_equal(weir_reconnect(CLIENT(.address = LOOPBACK(port), .handler = &recorder),
                                    &WEIR_BACKOFF(.first_delay_ms = 2, .max_delay_ms = 16), &attempt, NULL),
                     0);
    TURN_UNTIL(result.calls == 6);
    assert_int_equal(result.error.code, -ECONNREFUSED);
    assert_true(weir_loop_now_ms(loop) - started_ms >= (2 + 4 + 8 + 16 + 16) / 2);

    assert_int_equal(listen(listener, 1), 0);
    close(accept_next(listener));
    int server = accept_next(listener);
    TURN_UNTIL(result.added == 2);
    int calls = result.calls;
    weir_attempt_cancel(attempt);
    expect_closed(server);
    TURN_UNTIL(result.calls > calls);
    assert_int_equal(result.error.code, WEIR_ECANCELED);
    weir_attempt_release(attempt);
    close(listener);
}

static void a_stopping_group_ends_a_long_back_off(void **unused)
{
    int port, reserved = peer_reserve_port(&port);
    forget(&result);
    result = (struct result){0};
    assert_int_equal(weir_reconnect(CLIENT(.address = LOOPBACK(port)),
                                    &WEIR_BACKOFF(.first_delay_ms = 3600000), NULL, NULL),
                     0);
    TURN_UNTIL(result.calls);
    assert_int_equal(weir_group_stop(group, TEST_PATIENCE_MS), 0);
    assert_int_equal(result.calls, 2);
    assert_int_equal(result.error.code, WEIR_ECANCELED);
    close(reserved);
}

static int open_port;

static void connect_then_cancel(void)
{
    weir_attempt *attempt;
    forget(&result);
    result = (struct result){0};
    int err = weir_reconnect(CLIENT(.address = at("localhost", open_port).text, .handler = &recorder), NULL,
                             &attempt, NULL);
    if (err) {
        assert_int_equal(err, WEIR_ENOMEM);
        return;
    }
    TURN_UNTIL(result.calls);
    assert_true(result.channel || result.error.code == WEIR_ENOMEM || result.error.code == WEIR_ECANCELED);
    if (result.channel)
        weir_channel_abort(result.channel, 0);
    weir_attempt_cancel(attempt);
    weir_attempt_release(attempt);
    TURN_UNTIL(result.error.code == WEIR_ECANCELED);
}

static void any_allocation_may_fail(void **unused)
{
    int listener = listen_at("127.0.0.1", &open_port);
    fail_each_allocation(connect_then_cancel);
    close(listener);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        loop_test(a_client_talks_through_its_pipeline),
        loop_test(it_binds_to_a_local_address),
        loop_test(bad_options_are_refused_at_once),
        loop_test(a_refusal_names_the_address),
        loop_test(one_deadline_covers_every_stage),
        loop_test(a_server_that_leaves_fails_the_handshake),
        loop_test(a_failed_setup_fails_the_connect),
        loop_test(it_can_be_cancelled_at_every_stage),
        loop_test(a_stopping_group_cancels_without_waiting),
        loop_test(a_refusal_starts_the_next_address_at_once),
        loop_test(the_other_family_overtakes_a_silent_address),
        loop_test(ipv6_is_waited_for_but_only_briefly),
        loop_test(a_name_without_addresses_fails),
        loop_test(the_system_resolver_answers_on_the_loop),
        loop_test(it_reconnects_until_cancelled),
        loop_test(a_stopping_group_ends_a_long_back_off),
        loop_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
