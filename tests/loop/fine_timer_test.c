/* fine_timer_test.c: timers in nanoseconds, on each I/O model's own way of waiting. */
#include "loop/fixture.h"

enum { DELAY_NS = 100000, MILLISECOND_NS = 1000000, MOST_TRIES = 5000 };

struct pacer {
    weir_timer *timer;
    uint64_t delay_ns, started_ns, shortest_ns;
    int tries;
    struct counter done;
};

static bool was_rounded_up(const struct pacer *pacer)
{
    return pacer->shortest_ns >= pacer->delay_ns - DELAY_NS + MILLISECOND_NS;
}

/* A loaded machine makes many waits late, but only rounding makes them all so. */
static void pace(void *arg, int status)
{
    struct pacer *pacer = arg;
    weir_loop *loop = weir_loop_current();
    uint64_t now_ns = weir_loop_now_ns(loop);
    if (pacer->timer && now_ns - pacer->started_ns < pacer->shortest_ns)
        pacer->shortest_ns = now_ns - pacer->started_ns;
    if (status || (!pacer->timer && weir_timer_new(loop, pace, pacer, &pacer->timer)) ||
        (++pacer->tries > 20 && !was_rounded_up(pacer)) || pacer->tries == MOST_TRIES) {
        counter_add(&pacer->done, 1);
        return;
    }
    pacer->started_ns = now_ns;
    weir_timer_start_ns(pacer->timer, pacer->delay_ns, 0);
}

static void a_wait_is_neither_early_nor_rounded_up_and_does_not_spin(void **unused)
{
    (void)unused;
    for (uint64_t whole_ms = 0; whole_ms < 3; whole_ms += 2) {
        weir_group *group = new_group(&WEIR_GROUP(.loops = 1));
        weir_loop *loop = weir_group_loop(group, 0);
        struct pacer pacer = {.delay_ns = whole_ms * MILLISECOND_NS + DELAY_NS, .shortest_ns = UINT64_MAX};
        assert_int_equal(weir_loop_post(loop, pace, &pacer), 0);
        counter_wait(&pacer.done, 1);
        weir_loop_stats stats = stats_of(loop);
        weir_group_free(group);
        weir_timer_free(pacer.timer);
        assert_true(pacer.shortest_ns >= pacer.delay_ns);
        assert_false(was_rounded_up(&pacer));
        uint64_t turns = 0;
        for (size_t i = 0; i < WEIR_LAG_BUCKETS; i++)
            turns += stats.lag[i];
        assert_in_range(turns, 1, 3 * (uint64_t)pacer.tries + 10);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wait_is_neither_early_nor_rounded_up_and_does_not_spin)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
