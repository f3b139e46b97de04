/* fixture.h: what the tests of loops share. */
#ifndef TESTS_LOOP_FIXTURE_H
#define TESTS_LOOP_FIXTURE_H

#include "support/counter.h"

#include <weir/weir.h>

/* Records the calls of a weir_callback. */
struct outcome {
    struct counter calls;
    int status;
    weir_loop *loop;
};

static inline void record(void *arg, int status)
{
    struct outcome *outcome = arg;
    outcome->status = status;
    outcome->loop = weir_loop_current();
    counter_add(&outcome->calls, 1);
}

/* Blocks whichever thread comes to it, until the test adds to `opened`. */
struct gate {
    struct counter reached, opened;
};

static inline void wait_at_gate(void *arg, int status)
{
    (void)status;
    struct gate *gate = arg;
    counter_add(&gate->reached, 1);
    counter_try_wait(&gate->opened, 1, TEST_PATIENCE_MS);
}

static inline void block_loop(weir_loop *loop, struct gate *gate)
{
    assert_int_equal(weir_loop_post(loop, wait_at_gate, gate), 0);
    counter_wait(&gate->reached, 1);
}

static inline weir_group *new_group(const weir_group_options *options)
{
    weir_group *group = NULL;
    weir_error error;
    if (weir_group_new(options, &group, &error))
        fail_msg("%s", error.message);
    return group;
}

/* Runs `task` on the loop, and waits for it. */
static inline void run_on(weir_loop *loop, weir_callback *task, void *arg)
{
    struct outcome after = {0};
    assert_int_equal(weir_loop_post(loop, task, arg), 0);
    assert_int_equal(weir_loop_post(loop, record, &after), 0);
    counter_wait(&after.calls, 1);
}

static inline void turn_until(weir_loop *loop, const struct counter *counter, long least)
{
    uint64_t give_up_ms = weir_loop_now_ms(loop) + TEST_PATIENCE_MS;
    while (counter_get(counter) < least) {
        assert_int_equal(weir_loop_run_once(loop, TEST_PATIENCE_MS), 0);
        assert_true(weir_loop_now_ms(loop) < give_up_ms);
    }
}

static inline weir_loop_stats stats_of(const weir_loop *loop)
{
    weir_loop_stats stats = WEIR_LOOP_STATS;
    weir_loop_get_stats(loop, &stats);
    return stats;
}

#endif
