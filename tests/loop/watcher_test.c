/* watcher_test.c: watchers of descriptors that belong to someone else. */
#include "fixture.h"
#include "support/log_capture.h"

#include <unistd.h>

static weir_group *group;
static weir_loop *loop;

struct watched {
    int ends[2];
    weir_watcher *watcher;
    struct counter calls;
    unsigned ready;
    struct watched *victim;
};

static void on_ready(void *arg, int fd, unsigned ready)
{
    struct watched *watched = arg;
    assert_int_equal(fd, watched->ends[0]);
    watched->ready = ready;
    counter_add(&watched->calls, 1);
    if (watched->victim) {
        weir_watcher_free(watched->victim->watcher);
        watched->victim->watcher = NULL;
    }
}

static void watch(struct watched *watched, unsigned wanted)
{
    assert_int_equal(socketpair(AF_UNIX, SOCK_STREAM, 0, watched->ends), 0);
    assert_int_equal(weir_watcher_new(loop, watched->ends[0], on_ready, watched, &watched->watcher), 0);
    assert_int_equal(weir_watcher_set(watched->watcher, wanted), 0);
}

static void poke(const struct watched *watched)
{
    assert_int_equal(write(watched->ends[1], "x", 1), 1);
}

static void finish(struct watched *watched)
{
    close(watched->ends[0]);
    close(watched->ends[1]);
    weir_watcher_free(watched->watcher);
}

static void expect_silence(const struct watched *watched)
{
    long before = counter_get(&watched->calls);
    for (int turn = 0; turn < 5; turn++)
        weir_loop_run_once(loop, 0);
    assert_int_equal(counter_get(&watched->calls), before);
}

static int set_up(void **unused)
{
    (void)unused;
    group = new_group(&WEIR_GROUP(.no_thread = true));
    loop = weir_group_loop(group, 0);
    return 0;
}

static int tear_down(void **unused)
{
    (void)unused;
    weir_group_free(group);
    return 0;
}

static void readiness_is_reported_for_as_long_as_it_lasts(void **unused)
{
    (void)unused;
    struct watched watched = {0};
    watch(&watched, WEIR_READABLE);
    expect_silence(&watched);
    poke(&watched);
    turn_until(loop, &watched.calls, 3);
    assert_int_equal(watched.ready, WEIR_READABLE);
    char byte;
    assert_int_equal(read(watched.ends[0], &byte, 1), 1);

    assert_int_equal(weir_watcher_set(watched.watcher, WEIR_READABLE | WEIR_WRITABLE), 0);
    turn_until(loop, &watched.calls, 5);
    assert_int_equal(watched.ready, WEIR_WRITABLE);
    assert_int_equal(weir_watcher_set(watched.watcher, 0), 0);
    expect_silence(&watched);
    assert_int_equal(weir_watcher_set(watched.watcher, 4), WEIR_EINVAL);
    finish(&watched);
}

static void a_reopened_number_is_followed(void **unused)
{
    (void)unused;
    struct watched watched = {0};
    watch(&watched, WEIR_READABLE);
    expect_silence(&watched);
    int fresh[2];
    assert_int_equal(socketpair(AF_UNIX, SOCK_STREAM, 0, fresh), 0);
    assert_int_equal(dup2(fresh[0], watched.ends[0]), watched.ends[0]);
    close(fresh[0]);
    close(watched.ends[1]);
    watched.ends[1] = fresh[1];
    assert_int_equal(weir_watcher_set(watched.watcher, WEIR_READABLE), 0);
    expect_silence(&watched);
    poke(&watched);
    turn_until(loop, &watched.calls, 1);
    finish(&watched);
}

static void a_watcher_freed_in_the_same_turn_is_not_called(void **unused)
{
    (void)unused;
    struct watched a = {0}, b = {.victim = &a};
    a.victim = &b;
    watch(&a, WEIR_WRITABLE);
    watch(&b, WEIR_WRITABLE);
    while (counter_get(&a.calls) + counter_get(&b.calls) < 3)
        assert_int_equal(weir_loop_run_once(loop, TEST_PATIENCE_MS), 0);
    assert_true(counter_get(&a.calls) == 0 || counter_get(&b.calls) == 0);
    finish(&a);
    finish(&b);
}

static void the_end_of_the_loop_is_reported_once(void **unused)
{
    (void)unused;
    struct watched watched = {.ready = WEIR_WRITABLE};
    watch(&watched, WEIR_READABLE);
    assert_int_equal(weir_group_stop(group, 0), 0);
    assert_true(counter_get(&watched.calls) == 1 && watched.ready == 0);
    assert_int_equal(weir_watcher_set(watched.watcher, WEIR_READABLE), WEIR_ECLOSED);
    finish(&watched);
}

static void a_spinning_poller_is_rebuilt_and_counted(void **unused)
{
    (void)unused;
    struct watched stale = {0}, live = {0};
    log_capture_start(WEIR_LOG_WARNING);
    watch(&live, WEIR_READABLE);
    watch(&stale, WEIR_READABLE);
    expect_silence(&stale);
    int duplicate = dup(stale.ends[0]);
    close(stale.ends[0]);
    weir_watcher_free(stale.watcher);
    poke(&stale);
    for (int turn = 0; stats_of(loop).poller_rebuilds == 0; turn++) {
        assert_in_range(turn, 0, 2000);
        weir_loop_run_once(loop, TEST_PATIENCE_MS);
    }
    assert_int_equal(log_capture_count(""), 1);
    log_capture_stop();
    poke(&live);
    turn_until(loop, &live.calls, 1);
    assert_int_equal(counter_get(&stale.calls), 0);
    close(duplicate);
    close(stale.ends[1]);
    finish(&live);
}

#define WITH_LOOP(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_LOOP(readiness_is_reported_for_as_long_as_it_lasts),
        WITH_LOOP(a_reopened_number_is_followed),
        WITH_LOOP(a_watcher_freed_in_the_same_turn_is_not_called),
        WITH_LOOP(the_end_of_the_loop_is_reported_once),
        WITH_LOOP(a_spinning_poller_is_rebuilt_and_counted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
