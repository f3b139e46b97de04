/* run_test.c: a loop on the caller's thread, by itself and inside a poll loop. */
#include "fixture.h"

#include <poll.h>
#include <pthread.h>
#include <sys/eventfd.h>
#include <unistd.h>

struct stranger {
    weir_loop *loop;
    bool is_current;
    int run_result;
    struct outcome outcome;
};

static void *visit(void *arg)
{
    struct stranger *stranger = arg;
    stranger->is_current = weir_loop_is_current(stranger->loop);
    stranger->run_result = weir_loop_run_once(stranger->loop, 0);
    weir_loop_post(stranger->loop, record, &stranger->outcome);
    return NULL;
}

static void visit_from_task(void *arg, int status)
{
    (void)status;
    visit(arg);
}

static void only_the_owner_outside_any_callback_runs_the_loop(void **unused)
{
    (void)unused;
    weir_group *group = new_group(&WEIR_GROUP(.no_thread = true));
    weir_group *other = new_group(&WEIR_GROUP(.no_thread = true));
    weir_loop *loop = weir_group_loop(group, 0);
    assert_true(weir_loop_is_current(loop));
    assert_null(weir_loop_current());

    struct stranger thread = {.loop = loop}, neighbour = {.loop = loop};
    pthread_t id;
    assert_int_equal(pthread_create(&id, NULL, visit, &thread), 0);
    turn_until(loop, &thread.outcome.calls, 1);
    pthread_join(id, NULL);
    assert_true(!thread.is_current && thread.run_result == WEIR_ETHREAD && thread.outcome.loop == loop);

    assert_int_equal(weir_loop_post(weir_group_next(other), visit_from_task, &neighbour), 0);
    weir_group_free(other);
    assert_true(!neighbour.is_current && neighbour.run_result == WEIR_ETHREAD);
    assert_int_equal(weir_group_stop(group, WEIR_UNLIMITED), 0);
    assert_int_equal(counter_get(&neighbour.outcome.calls), 1);
    assert_int_equal(weir_loop_run_once(loop, 0), WEIR_ECLOSED);
    weir_group_free(group);
}

static void *free_group(void *group)
{
    weir_group_free(group);
    return NULL;
}

static void free_from_another_thread(void *arg, int status)
{
    (void)status;
    void **pair = arg;
    assert_int_equal(pthread_create(pair[0], NULL, free_group, pair[1]), 0);
}

static void another_thread_may_end_the_run(void **unused)
{
    (void)unused;
    weir_group *group = new_group(&WEIR_GROUP(.no_thread = true));
    weir_loop *loop = weir_group_loop(group, 0);
    pthread_t id;
    void *pair[] = {&id, group};
    assert_int_equal(weir_loop_post(loop, free_from_another_thread, pair), 0);
    assert_int_equal(weir_loop_run(loop), 0);
    pthread_join(id, NULL);
}

static void a_foreign_loop_sleeps_until_a_timer_or_a_task(void **unused)
{
    (void)unused;
    weir_group *group = new_group(&WEIR_GROUP(.no_thread = true));
    weir_loop *loop = weir_group_loop(group, 0);
    struct pollfd entry = {.fd = weir_loop_descriptor(loop), .events = POLLIN};
    if (weir_loop_io(loop) == WEIR_IO_POLL) {
        assert_int_equal(entry.fd, WEIR_ENOTSUP);
        weir_group_free(group);
        return;
    }
    int timeout_ms;
    assert_int_equal(weir_loop_prepare(loop, &timeout_ms), 0);
    assert_int_equal(timeout_ms, -1);
    struct stranger thread = {.loop = loop};
    pthread_t id;
    assert_int_equal(pthread_create(&id, NULL, visit, &thread), 0);
    assert_int_equal(poll(&entry, 1, TEST_PATIENCE_MS), 1);
    pthread_join(id, NULL);
    assert_int_equal(weir_loop_run_once(loop, 0), 0);
    assert_int_equal(counter_get(&thread.outcome.calls), 1);

    struct outcome fired = {0};
    weir_timer *timer;
    assert_int_equal(weir_timer_new(loop, record, &fired, &timer), 0);
    uint64_t started_ns = weir_loop_now_ns(loop);
    weir_timer_start(timer, 20, 0);
    for (int sleeps = 0; counter_get(&fired.calls) == 0; sleeps++) {
        assert_in_range(sleeps, 0, 3);
        assert_int_equal(weir_loop_prepare(loop, &timeout_ms), 0);
        assert_in_range(timeout_ms, 0, 20);
        poll(&entry, 1, timeout_ms);
        assert_int_equal(weir_loop_run_once(loop, 0), 0);
    }
    assert_true(weir_loop_now_ns(loop) - started_ns >= 20000000);
    weir_timer_free(timer);
    weir_group_free(group);
}

static void count_readiness(void *count, int fd, unsigned ready)
{
    (void)fd, (void)ready;
    counter_add(count, 1);
}

/* After many waits that end early, io_uring leaves the timeouts to a standing alarm. */
static void timers_still_end_the_wait_after_a_busy_spell(void **unused)
{
    (void)unused;
    weir_group *group = new_group(&WEIR_GROUP(.no_thread = true));
    weir_loop *loop = weir_group_loop(group, 0);
    int always_ready = eventfd(1, EFD_CLOEXEC);
    struct counter events = {0};
    struct outcome fired = {0};
    weir_watcher *watcher;
    weir_timer *timer;
    assert_int_equal(weir_watcher_new(loop, always_ready, count_readiness, &events, &watcher), 0);
    assert_int_equal(weir_timer_new(loop, record, &fired, &timer), 0);
    for (uint64_t delay_ms = 5; delay_ms < 200; delay_ms *= 5) {
        assert_int_equal(weir_watcher_set(watcher, WEIR_READABLE), 0);
        turn_until(loop, &events, counter_get(&events) + 300);
        assert_int_equal(weir_watcher_set(watcher, 0), 0);
        weir_timer_start(timer, delay_ms, 0);
        long before = counter_get(&fired.calls);
        for (int turns = 0; counter_get(&fired.calls) == before; turns++) {
            assert_in_range(turns, 0, 5);
            assert_int_equal(weir_loop_run_once(loop, WEIR_UNLIMITED), 0);
        }
    }
    weir_timer_free(timer);
    weir_watcher_free(watcher);
    close(always_ready);
    weir_group_free(group);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_the_owner_outside_any_callback_runs_the_loop),
        cmocka_unit_test(another_thread_may_end_the_run),
        cmocka_unit_test(a_foreign_loop_sleeps_until_a_timer_or_a_task),
        cmocka_unit_test(timers_still_end_the_wait_after_a_busy_spell),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
