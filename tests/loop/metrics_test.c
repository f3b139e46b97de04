/* metrics_test.c: a loop's figures, their Prometheus text, and the watchdog.
 *
 * transports: none
 */
#include "fixture.h"
#include "support/log_capture.h"
#include "support/peer.h"

#include <time.h>
#include <unistd.h>

static int echo(weir_ctx *ctx, weir_msg msg)
{
    if (weir_ctx_arg(ctx))
        wait_at_gate(weir_ctx_arg(ctx), 0);
    return weir_ctx_write(ctx, msg);
}

static const weir_handler echo_handler = WEIR_HANDLER(.name = "slow echo", .read = echo);

static int connect_to_echo(weir_group *group, struct gate *gate, weir_server **server)
{
    assert_int_equal(weir_server_start(&WEIR_SERVER(.address = "127.0.0.1:0", .handler = &echo_handler,
                                                    .arg = gate, .workers = group),
                                       server, NULL),
                     0);
    return peer_connect(weir_address_port(weir_server_address(*server)));
}

static void expect_text(bool present, const char *part)
{
    weir_buf text = {0};
    assert_int_equal(weir_metrics_write(&text), 0);
    if ((weir_bytes_find(&text.bytes, 0, part, strlen(part)) != WEIR_NOT_FOUND) != present)
        fail_msg("%s %s in:\n%.*s", present ? "no" : "still", part, (int)text.bytes.len, text.bytes.data);
    weir_buf_release(&text);
}

static void traffic_is_counted(void **unused)
{
    (void)unused;
    weir_group *group = new_group(&WEIR_GROUP(.loops = 1, .name = "web"));
    weir_loop *loop = weir_group_loop(group, 0);
    weir_server *server;
    int fd = connect_to_echo(group, NULL, &server);
    peer_send_text(fd, "hello");
    peer_expect_text(fd, "hello");
    expect_text(true, "\nweir_loop_connections{group=\"web\",loop=\"0\"} 1\n");
    close(fd);
    assert_int_equal(weir_group_stop(group, TEST_PATIENCE_MS), 0);

    weir_loop_stats stats = stats_of(loop);
    assert_true(stats.connections == 0 && stats.connections_opened == 1);
    assert_true(stats.received_bytes == 5 && stats.sent_bytes == 5);
    assert_true(stats.events > 0 && stats.busy_ns > 0 && stats.current_turn_ns == 0);
    expect_text(true, "# TYPE weir_loop_sent_bytes_total counter\n"
                      "weir_loop_sent_bytes_total{group=\"web\",loop=\"0\"} 5\n");
    weir_server_free(server);
    weir_group_free(group);
    expect_text(false, "web");
}

static void work_for_5_ms(void *done, int status)
{
    (void)status;
    struct timespec used = {0};
    while (used.tv_nsec < 5000000)
        clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    counter_add(done, 1);
}

static void processor_time_is_each_loops_own_and_outlasts_it(void **unused)
{
    (void)unused;
    weir_group *group = new_group(&WEIR_GROUP(.loops = 2));
    weir_loop *worker = weir_group_loop(group, 0);
    struct counter done = {0};
    assert_int_equal(weir_loop_post(worker, work_for_5_ms, &done), 0);
    counter_wait(&done, 1);
    uint64_t running_ns = stats_of(worker).cpu_ns;
    assert_in_range(running_ns, 5000000, 1000000000);
    expect_text(true, "\nweir_loop_cpu_seconds_total{group=\"weir\",loop=\"1\"} 0.000000000\n");
    assert_int_equal(weir_group_stop(group, TEST_PATIENCE_MS), 0);
    assert_in_range(stats_of(worker).cpu_ns, running_ns, 1000000000);
    weir_group_free(group);
}

static void labels_are_escaped_and_unique(void **unused)
{
    (void)unused;
    weir_pool *pool;
    weir_executor *executor;
    assert_int_equal(weir_pool_new(NULL, &pool, NULL), 0);
    assert_int_equal(weir_executor_new(&WEIR_EXECUTOR(.name = "a\"b\\c\nd %s"), &executor, NULL), 0);
    weir_group *first = new_group(&WEIR_GROUP(.loops = 2, .pool = pool));
    weir_group *second = new_group(&WEIR_GROUP(.loops = 1, .pool = pool));
    weir_block *block = weir_block_new(pool, 100);
    expect_text(true, "\nweir_executor_threads{executor=\"a\\\"b\\\\c\\nd %s\"} 0\n");
    expect_text(true, "\nweir_loop_timers{group=\"weir\",loop=\"1\"} 0\n"
                      "weir_loop_timers{group=\"weir#2\",loop=\"0\"} 0\n");
    expect_text(true, "\nweir_pool_used_blocks{group=\"weir\"} 1\n# HELP");
    weir_block_release(block);
    weir_group_free(first);
    weir_group_free(second);
    weir_executor_free(executor);
    weir_pool_release(pool);
}

static void a_report_that_does_not_fit_leaves_the_buffer_as_it_was(void **unused)
{
    (void)unused;
    weir_buf text = {.max_bytes = 500};
    assert_int_equal(weir_buf_append_text(&text, "mine 1\n"), 0);
    assert_int_equal(weir_metrics_write(&text), WEIR_ETOOLONG);
    assert_true(weir_bytes_equal_text(&text.bytes, "mine 1\n"));
    weir_buf_release(&text);
}

static void an_older_callers_struct_is_not_overrun(void **unused)
{
    (void)unused;
    weir_group *group = new_group(&WEIR_GROUP(.loops = 1));
    weir_loop_stats stats = {offsetof(weir_loop_stats, events), .sent_bytes = 7, .events = 7};
    weir_loop_get_stats(weir_group_next(group), &stats);
    assert_true(stats.sent_bytes == 0 && stats.events == 7);
    weir_group_free(group);
}

static void the_watchdog_names_the_handler_that_blocks(void **unused)
{
    (void)unused;
    log_capture_start(WEIR_LOG_WARNING);
    weir_group *group = new_group(&WEIR_GROUP(.loops = 1, .name = "web"));
    weir_watchdog *watchdog;
    assert_int_equal(weir_watchdog_new(group, &WEIR_WATCHDOG(.threshold_ms = 20), &watchdog, NULL), 0);
    struct gate gate = {0};
    weir_server *server;
    int fd = connect_to_echo(group, &gate, &server);
    peer_send_text(fd, "x");
    log_capture_expect("in handler \"slow echo\"");
    assert_true(log_capture_count("loop web-0 has been blocked for ") > 0);
    counter_add(&gate.opened, 1);
    peer_expect_text(fd, "x");
    close(fd);
    weir_server_free(server);
    weir_group_free(group);
    weir_watchdog_free(watchdog);
    log_capture_stop();
}

struct reports {
    weir_loop *loop;
    struct counter count;
};

static void count_report(void *arg, weir_loop *loop, const char *handler, uint64_t blocked_ms)
{
    struct reports *reports = arg;
    counter_add(&reports->count, loop == reports->loop && !handler && blocked_ms >= 10);
}

static void a_long_turn_is_reported_once_and_lands_in_its_bucket(void **unused)
{
    (void)unused;
    weir_group *group = new_group(&WEIR_GROUP(.loops = 2));
    struct reports reports = {.loop = weir_group_loop(group, 1)};
    struct gate gate = {0};
    block_loop(reports.loop, &gate);
    weir_watchdog *watchdog;
    assert_int_equal(
        weir_watchdog_new(group, &WEIR_WATCHDOG(.threshold_ms = 10, .blocked = count_report, .arg = &reports),
                          &watchdog, NULL),
        0);
    counter_wait(&reports.count, 1);
    assert_false(counter_try_wait(&reports.count, 2, 30));
    weir_watchdog_free(watchdog);
    assert_true(stats_of(reports.loop).current_turn_ns >= 35000000);
    counter_add(&gate.opened, 1);
    assert_int_equal(weir_group_stop(group, WEIR_UNLIMITED), 0);

    weir_loop_stats stats = stats_of(reports.loop);
    size_t longest = WEIR_LAG_BUCKETS - 1;
    while (stats.lag[longest] == 0)
        longest--;
    assert_true(WEIR_LAG_BUCKET_NS(longest) >= 35000000 && stats.busy_ns > WEIR_LAG_BUCKET_NS(longest - 1));
    expect_text(true, "\nweir_loop_lag_seconds_bucket{group=\"weir\",loop=\"0\",le=\"0.000016000\"} 0\n");
    expect_text(false, "\nweir_loop_lag_seconds_bucket{group=\"weir\",loop=\"1\",le=\"+Inf\"} 0\n");
    weir_group_free(group);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(traffic_is_counted),
        cmocka_unit_test(processor_time_is_each_loops_own_and_outlasts_it),
        cmocka_unit_test(labels_are_escaped_and_unique),
        cmocka_unit_test(a_report_that_does_not_fit_leaves_the_buffer_as_it_was),
        cmocka_unit_test(an_older_callers_struct_is_not_overrun),
        cmocka_unit_test(the_watchdog_names_the_handler_that_blocks),
        cmocka_unit_test(a_long_turn_is_reported_once_and_lands_in_its_bucket),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
