/* pool_test.c: the limits, the order and the end of a pool of connections. */
#include "fixture.h"

static weir_client_pool *pool;
static int listener, port, closings;
static struct result results[4];

static void count_closing(void *arg)
{
    closings++;
}

static void make_pool(weir_client_pool_options options)
{
    weir_address_string address = at("127.0.0.1", port);
    options.client = &WEIR_CLIENT(.address = address.text, .loop = loop);
    options.closed = count_closing;
    assert_int_equal(weir_client_pool_new(&options, &pool, NULL), 0);
}

static int set_up(void **unused)
{
    start_loop(unused);
    listener = peer_listen(&port);
    closings = 0;
    return 0;
}

static int tear_down(void **unused)
{
    weir_client_pool_free(pool);
    close(listener);
    stop_loop(unused);
    for (size_t i = 0; i < 4; i++)
        forget(&results[i]);
    assert_int_equal(closings, 1);
    return 0;
}

static weir_attempt *ask(size_t i)
{
    weir_attempt *attempt;
    forget(&results[i]);
    results[i] = (struct result){0};
    assert_int_equal(weir_client_pool_acquire(pool, record, &results[i], &attempt), 0);
    assert_int_equal(results[i].calls, 0);
    return attempt;
}

static void wait_in_line(size_t i)
{
    weir_attempt_release(ask(i));
}

static void borrow(size_t i)
{
    wait_in_line(i);
    expect_channel(&results[i]);
}

static void take_server_down(void)
{
    close(listener);
    listener = peer_reserve_port(&port);
}

static void the_connection_used_last_is_lent_again(void **unused)
{
    make_pool(WEIR_CLIENT_POOL());
    borrow(0);
    borrow(1);
    assert_ptr_not_equal(results[0].channel, results[1].channel);
    weir_client_pool_give_back(results[1].channel);
    weir_client_pool_give_back(results[0].channel);
    weir_client_pool_give_back(results[1].channel);
    borrow(2);
    borrow(3);
    assert_ptr_equal(results[2].channel, results[0].channel);
    assert_ptr_equal(results[3].channel, results[1].channel);
}

static void waiters_are_bounded_and_served_in_order(void **unused)
{
    make_pool(WEIR_CLIENT_POOL(.max_connections = 1, .max_waiters = 2));
    for (size_t i = 0; i < 4; i++)
        wait_in_line(i);
    expect_failure(&results[3], WEIR_EAGAIN, "connect to 127.0.0.1:%d: too many wait for the pool: %s", port,
                   weir_strerror(WEIR_EAGAIN));
    for (size_t i = 0; i < 3; i++) {
        expect_channel(&results[i]);
        assert_int_equal(results[2].calls, i == 2);
        assert_ptr_equal(results[i].channel, results[0].channel);
        weir_client_pool_give_back(results[i].channel);
    }
}

static void a_waiter_times_out_or_cancels(void **unused)
{
    make_pool(WEIR_CLIENT_POOL(.max_connections = 1, .acquire_timeout_ms = 10));
    do {
        wait_in_line(0);
        TURN_UNTIL(results[0].calls);
    } while (results[0].error.code == WEIR_ETIMEDOUT);
    wait_in_line(1);
    expect_failure(&results[1], WEIR_ETIMEDOUT,
                   "connect to 127.0.0.1:%d: waiting for the pool: connection timed out", port);

    weir_attempt *attempt = ask(2);
    weir_loop_run_once(loop, 0);
    weir_client_pool_give_back(results[0].channel);
    weir_attempt_cancel(attempt);
    weir_attempt_release(attempt);
    TURN_UNTIL(results[2].calls);
    assert_int_equal(results[2].error.code, WEIR_ECANCELED);
    borrow(3);
    assert_ptr_equal(results[3].channel, results[0].channel);
}

static void an_idle_connection_expires(void **unused)
{
    make_pool(WEIR_CLIENT_POOL(.idle_timeout_ms = 2));
    borrow(0);
    turn_for(5);
    assert_true(weir_channel_is_open(results[0].channel));
    weir_client_pool_give_back(results[0].channel);
    expect_closed(accept_next(listener));
}

static void a_dead_connection_frees_its_slot(void **unused)
{
    make_pool(WEIR_CLIENT_POOL(.max_connections = 1));
    borrow(0);
    wait_in_line(1);
    peer_reset(accept_next(listener)); /* while it is lent */
    expect_channel(&results[1]);
    weir_client_pool_give_back(results[0].channel);

    weir_client_pool_give_back(results[1].channel);
    close(accept_next(listener)); /* while it is idle */
    TURN_UNTIL(!weir_channel_is_open(results[1].channel));
    borrow(2);
    assert_true(weir_channel_is_open(results[2].channel));
}

static void each_failed_connect_fails_one_waiter(void **unused)
{
    take_server_down();
    make_pool(WEIR_CLIENT_POOL(.max_connections = 2));
    for (size_t i = 0; i < 4; i++)
        wait_in_line(i);
    for (size_t i = 0; i < 4; i++)
        expect_failure(&results[i], -ECONNREFUSED, "connect to 127.0.0.1:%d: connection refused", port);
}

static void with_a_back_off_waiters_outlast_an_outage(void **unused)
{
    take_server_down();
    make_pool(WEIR_CLIENT_POOL(.backoff = &WEIR_BACKOFF(.max_delay_ms = 2)));
    for (size_t i = 0; i < 4; i++)
        wait_in_line(i);
    turn_for(10);
    assert_int_equal(listen(listener, 4), 0);
    for (size_t i = 0; i < 4; i++)
        expect_channel(&results[i]);
}

static void freeing_spares_only_lent_connections(void **unused)
{
    make_pool(WEIR_CLIENT_POOL(.max_connections = 2));
    borrow(0);
    borrow(1);
    int lent = accept_next(listener), idle = accept_next(listener);
    weir_client_pool_give_back(results[1].channel);
    weir_client_pool_free(pool);
    pool = NULL;
    expect_closed(idle);
    settle();
    assert_true(weir_channel_is_open(results[0].channel));
    assert_int_equal(closings, 0);
    weir_client_pool_give_back(results[0].channel);
    expect_closed(lent);
    TURN_UNTIL(closings);
}

static void freeing_cancels_waiters_and_connects(void **unused)
{
    struct silent_server silent = silent_server_start("127.0.0.1", 0);
    port = silent.port;
    make_pool(WEIR_CLIENT_POOL(.max_connections = 2));
    for (size_t i = 0; i < 4; i++)
        wait_in_line(i);
    settle();
    weir_client_pool_free(pool);
    pool = NULL;
    TURN_UNTIL(closings);
    for (size_t i = 0; i < 4; i++)
        assert_int_equal(results[i].error.code, WEIR_ECANCELED);
    silent_server_stop(silent);
}

static void a_pool_outlives_its_group(void **unused)
{
    make_pool(WEIR_CLIENT_POOL(.max_connections = 1));
    borrow(0);
    wait_in_line(1);
    settle();
    weir_group_free(group);
    group = NULL;
    assert_int_equal(results[1].error.code, WEIR_ECANCELED);
    weir_client_pool_give_back(results[0].channel);
    assert_int_equal(weir_client_pool_acquire(pool, record, &results[2], NULL), WEIR_ECLOSED);
}

#define pool_test(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        pool_test(the_connection_used_last_is_lent_again),
        pool_test(waiters_are_bounded_and_served_in_order),
        pool_test(a_waiter_times_out_or_cancels),
        pool_test(an_idle_connection_expires),
        pool_test(a_dead_connection_frees_its_slot),
        pool_test(each_failed_connect_fails_one_waiter),
        pool_test(with_a_back_off_waiters_outlast_an_outage),
        pool_test(freeing_spares_only_lent_connections),
        pool_test(freeing_cancels_waiters_and_connects),
        pool_test(a_pool_outlives_its_group),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
