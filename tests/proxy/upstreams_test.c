/* upstreams_test.c: balancing, retries, health, and members that change. */
#include "proxy/scene.h"

#include <poll.h>
#include <weir/http.h>

static void expect_turns(int client, const char *digits)
{
    char seen[32] = "";
    for (size_t i = 0; digits[i]; i++)
        seen[i] = (char)('0' + serve_one(client, GET));
    assert_string_equal(seen, digits);
}

static void members_take_turns(void **state)
{
    open_origins("012");
    start("012");
    expect_turns(ask(""), "012012");
    assert_int_equal(scene.peer_count, 1 + ORIGINS);
}

/* The two clients are on different loops. */
static void the_least_busy_is_known_to_all_loops(void **state)
{
    open_origins("01");
    start("01", .balance = WEIR_HTTP_LEAST_BUSY);
    ask(GET);
    int busy = origin_of(take_request());
    for (int i = 0; i < 2; i++) {
        int client = ask("");
        for (int j = 0; j < 4; j++)
            assert_int_equal(serve_one(client, GET), !busy);
    }
}

static int choose_by_target(weir_ctx *ctx, const weir_http_request *request, weir_http_upstreams **upstreams,
                            weir_bytes *key, void *arg)
{
    *key = request->target;
    return 0;
}

static int origin_for_key(int client, int key)
{
    char request[80];
    snprintf(request, sizeof request, "GET /%d HTTP/1.1\r\nHost: site\r\n\r\n", key);
    return serve_one(client, request);
}

static void only_the_keys_of_a_member_that_goes_move(void **state)
{
    enum { KEYS = 150 };
    scene.proxy.choose = choose_by_target;
    open_origins("012");
    start("012", .balance = WEIR_HTTP_CONSISTENT_HASH);
    int client = ask(""), before[KEYS], shares[ORIGINS] = {0}, heirs[ORIGINS] = {0};
    for (int key = 0; key < KEYS; key++)
        shares[before[key] = origin_for_key(client, key)]++;
    assert_int_equal(weir_http_upstreams_set(scene.upstreams, urls_of("20"), NULL), 0);
    client = ask("");
    for (int key = 0; key < KEYS; key++) {
        int after = origin_for_key(client, key);
        assert_true(before[key] == 1 ? after != 1 : after == before[key]);
        heirs[after] += before[key] == 1;
    }
    for (int i = 0; i < ORIGINS; i++)
        assert_in_range(shares[i], 15, 90); /* Six deviations from a third. */
    assert_true(heirs[0] && heirs[2]);
}

static void a_request_that_never_left_always_fails_over(void **state)
{
    scene.proxy.max_tries = 1;
    open_origins("2");
    start("012");
    int client = ask(POST(4) "body"), upstream = take_request();
    peer_expect_text(upstream, "body");
    peer_send_text(upstream, EMPTY_OK);
    expect_status(client, 200);
}

static void only_a_safe_request_is_sent_again(void **state)
{
    scene.proxy.max_replay_bytes = 200;
    open_origins("01");
    start("01", .max_failures = 100);
    int client = ask(PUT(4) "bo"), first = take_request();
    peer_expect_text(first, "bo");
    drop_peer(first, true);
    int second = take_request();
    assert_int_equal(origin_of(second), 1);
    peer_send_text(client, "dy");
    peer_expect_text(second, "body");
    peer_send_text(second, EMPTY_OK);
    expect_status(client, 200);

    peer_send_text(client, POST(0));
    drop_peer(take_request(), true);
    expect_status(client, 502);

    char body[201] = "";
    peer_send_text(client, PUT(201));
    peer_send(client, body, sizeof body);
    first = take_request();
    peer_receive(first, body, sizeof body);
    drop_peer(first, true);
    expect_status(client, 502);
    assert_false(any_request_within(0));
}

static void a_kept_connection_that_has_ended_is_no_failure(void **state)
{
    open_origins("0");
    start("0", .max_failures = 1);
    int client = ask("");
    serve_one(client, GET);
    peer_send_text(client, GET);
    drop_peer(take_request(), false);
    int upstream = take_request();
    assert_int_equal(weir_http_upstreams_count_up(scene.upstreams), 1);
    peer_send_text(upstream, EMPTY_OK);
    expect_status(client, 200);
}

static void expect_tries(int client, int tries)
{
    peer_send_text(client, GET);
    for (int i = 0; i < tries; i++) {
        int upstream = take_request();
        peer_send_text(upstream, "nonsense\r\n\r\n");
        drop_peer(upstream, false);
    }
    expect_status(client, 502);
    assert_false(any_request_within(0));
}

static void tries_and_the_budget_bound_retries(void **state)
{
    scene.proxy.max_tries = 2;
    open_origins("012");
    start("012", .retry_burst = 2, .retry_percent = 25, .max_failures = 100);
    int client = ask("");
    /* The budget as each begins: 2, 1.25, 0.5, 0.75, 1, 0.25. */
    const int tries[] = {2, 2, 1, 1, 2, 1};
    for (size_t i = 0; i < COUNT_OF(tries); i++)
        expect_tries(client, tries[i]);
}

static void a_member_that_fails_is_left_out(void **state)
{
    open_origins("02");
    start("012", .max_failures = 2, .rest_ms = WEIR_UNLIMITED);
    int client = ask("");
    expect_turns(client, "0202");
    assert_int_equal(weir_http_upstreams_count_up(scene.upstreams), 2);
    log_capture_expect("is down");
    open_origins("1");
    expect_turns(client, "0202");
    /* Its health outlasts a change, and it is better than nothing. */
    assert_int_equal(weir_http_upstreams_set(scene.upstreams, urls_of("1"), NULL), 0);
    assert_int_equal(weir_http_upstreams_count_up(scene.upstreams), 0);
    expect_turns(client, "1");
    assert_int_equal(weir_http_upstreams_count_up(scene.upstreams), 1);
}

static void it_is_tried_again_after_a_rest(void **state)
{
    open_origins("1");
    start("01", .max_failures = 1, .rest_ms = 20);
    int client = ask("");
    expect_turns(client, "1");
    open_origins("0");
    for (int i = 0; serve_one(client, GET) != 0; i++)
        assert_true(i < 100000);
    assert_int_equal(weir_http_upstreams_count_up(scene.upstreams), 2);
}

/* Answers checks, and ignores those of origin 1 if it has no answer, until that many members are up. */
static void answer_checks_until(size_t up, const char *answer_of_1)
{
    for (int i = 0; weir_http_upstreams_count_up(scene.upstreams) != up; i++) {
        int upstream = take_request();
        assert_true(i < 400 && strncmp(scene.head, "GET /health ", 12) == 0);
        const char *answer = origin_of(upstream) == 1 ? answer_of_1 : EMPTY_OK;
        if (answer)
            send(upstream, answer, strlen(answer), MSG_NOSIGNAL);
    }
}

static void checks_find_members_down_and_up(void **state)
{
    open_origins("01");
    start("01", .check_path = "/health", .check_loop = weir_group_loop(scene.group, 0),
          .check_interval_ms = 50, .max_failures = 2);
    answer_checks_until(1, "HTTP/1.1 503 No\r\nContent-Length: 0\r\n\r\n");
    answer_checks_until(2, EMPTY_OK);
    answer_checks_until(1, NULL);
}

static void a_member_that_checks_have_failed_gets_no_request(void **state)
{
    open_origins("01");
    start("01", .check_path = "/health", .check_loop = weir_group_loop(scene.group, 0),
          .check_interval_ms = 600000, .max_failures = 1, .rest_ms = 1);
    for (int i = 0; i < 2; i++) {
        int upstream = take_request();
        peer_send_text(upstream,
                       origin_of(upstream) ? EMPTY_OK : "HTTP/1.1 503 No\r\nContent-Length: 0\r\n\r\n");
    }
    for (int ms = 0; weir_http_upstreams_count_up(scene.upstreams) != 1; ms++)
        assert_true(ms < TEST_PATIENCE_MS && !any_request_within(1));
    expect_turns(ask(""), "1111");
}

static void members_change_under_requests(void **state)
{
    open_origins("012");
    start("01");
    int client = ask("");
    expect_turns(client, "01");
    peer_send_text(client, GET);
    int leaving = take_request();
    assert_int_equal(weir_http_upstreams_set(scene.upstreams, urls_of("1"), NULL), 0);
    peer_send_text(leaving, EMPTY_OK);
    expect_status(client, 200);
    peer_expect_eof(leaving);

    /* A request fails over to a member that has come since it began. */
    peer_send_text(client, GET);
    leaving = take_request();
    assert_int_equal(weir_http_upstreams_set(scene.upstreams, urls_of("2"), NULL), 0);
    drop_peer(leaving, true);
    int last = take_request();
    assert_int_equal(origin_of(last), 2);
    peer_send_text(last, EMPTY_OK);
    expect_status(client, 200);

    assert_int_equal(weir_http_upstreams_set(scene.upstreams, "", NULL), 0);
    peer_expect_eof(last);
    peer_send_text(client, GET);
    expect_status(client, 503);
}

static void a_request_outlives_its_set(void **state)
{
    open_origins("0");
    start("0");
    int client = ask(GET), upstream = take_request();
    weir_http_upstreams_free(scene.upstreams);
    scene.upstreams = NULL;
    peer_send_text(upstream, EMPTY_OK);
    expect_status(client, 200);
    peer_expect_eof(upstream);
}

static void a_full_member_is_passed_over(void **state)
{
    open_origins("0");
    start("0", .client = &WEIR_HTTP_CLIENT(.max_connections = 1, .max_waiters = 1));
    ask(GET);
    take_request();
    struct pollfd clients[] = {{ask(GET), POLLIN, 0}, {ask(GET), POLLIN, 0}};
    assert_int_equal(poll(clients, 2, TEST_PATIENCE_MS), 1);
    expect_status(clients[!clients[0].revents].fd, 503);
    open_origins("1");
    assert_int_equal(weir_http_upstreams_set(scene.upstreams, urls_of("01"), NULL), 0);
    expect_turns(ask(""), "11");
}

static void lists_are_read_as_people_write_them(void **state)
{
    start_with(WEIR_HTTP_UPSTREAMS(.urls = " HTTP://A:80/,http://a\r\n\thttps://a , unix:/run/a.sock\n"));
    assert_int_equal(weir_http_upstreams_count_up(scene.upstreams), 3);
    const char *const rows[][2] = {{"http://a,b:80", "does not begin with http://"},
                                   {"http://a/b", "takes no path"}};
    weir_error error;
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        assert_int_equal(weir_http_upstreams_set(scene.upstreams, rows[i][0], &error), WEIR_EINVAL);
        assert_non_null(strstr(error.message, rows[i][1]));
    }
    assert_int_equal(weir_http_upstreams_count_up(scene.upstreams), 3);
    weir_http_upstreams *other;
    assert_int_equal(weir_http_upstreams_new(&WEIR_HTTP_UPSTREAMS(.check_path = "/"), &other, &error),
                     WEIR_EINVAL);
    assert_non_null(strstr(error.message, "check_loop"));
}

int main(void)
{
    static bool two_loops = true;
    const struct CMUnitTest tests[] = {
        scene_test(members_take_turns),
        cmocka_unit_test_prestate_setup_teardown(the_least_busy_is_known_to_all_loops, scene_set_up,
                                                 scene_tear_down, &two_loops),
        cmocka_unit_test_prestate_setup_teardown(only_the_keys_of_a_member_that_goes_move, scene_set_up,
                                                 scene_tear_down, &two_loops),
        scene_test(a_request_that_never_left_always_fails_over),
        scene_test(only_a_safe_request_is_sent_again),
        scene_test(a_kept_connection_that_has_ended_is_no_failure),
        scene_test(tries_and_the_budget_bound_retries),
        scene_test(a_member_that_fails_is_left_out),
        scene_test(it_is_tried_again_after_a_rest),
        scene_test(checks_find_members_down_and_up),
        scene_test(a_member_that_checks_have_failed_gets_no_request),
        scene_test(members_change_under_requests),
        scene_test(a_request_outlives_its_set),
        scene_test(a_full_member_is_passed_over),
        scene_test(lists_are_read_as_people_write_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
