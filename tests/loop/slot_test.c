/* slot_test.c: state for each loop, on real loops and on simulated ones.
 * transports: none */
#include "loop/fixture.h"

struct tally {
    weir_loop *loop, *released_on;
    weir_timer *timer;
    int releases, timer_status, late_result;
    bool saw_older;
};

static const weir_loop_slot older = WEIR_LOOP_SLOT();
static void release_tally(void *value);
static const weir_loop_slot slot = WEIR_LOOP_SLOT(.release = release_tally);

static void release_tally(void *value)
{
    struct tally *tally = value;
    tally->releases++;
    tally->released_on = weir_loop_current();
    tally->saw_older = weir_loop_slot_get(tally->loop, &older);
    tally->late_result = weir_loop_slot_set(tally->loop, &older, tally);
    weir_timer_free(tally->timer);
}

static void note_timer(void *tally, int status)
{
    ((struct tally *)tally)->timer_status = status;
}

static void fill(void *arg, int status)
{
    struct tally *tally = arg;
    weir_loop *loop = weir_loop_current();
    if (status || weir_loop_slot_get(loop, &slot) || weir_loop_slot_set(loop, &older, tally) ||
        weir_loop_slot_set(loop, &slot, tally) || weir_timer_new(loop, note_timer, tally, &tally->timer))
        return;
    weir_timer_start(tally->timer, 3600 * 1000, 0);
    tally->loop = weir_loop_slot_get(loop, &slot) == tally ? loop : NULL;
}

static bool ended_well(const struct tally *tally)
{
    return tally->loop && tally->releases == 1 && tally->released_on == tally->loop && tally->saw_older &&
           tally->timer_status == WEIR_ECANCELED && tally->late_result == WEIR_ECLOSED;
}

static void each_loop_has_its_value_and_releases_it_last(void **unused)
{
    (void)unused;
    weir_group *group = new_group(&WEIR_GROUP(.loops = 2));
    struct tally tallies[2] = {0};
    for (size_t i = 0; i < 2; i++)
        run_on(weir_group_loop(group, i), fill, &tallies[i]);
    assert_int_equal(weir_loop_slot_set(weir_group_loop(group, 0), &slot, NULL), WEIR_ETHREAD);
    weir_group_free(group);
    assert_true(ended_well(&tallies[0]) && ended_well(&tallies[1]));
}

static void a_value_that_is_replaced_or_removed_is_released(void **unused)
{
    (void)unused;
    weir_group *group = new_group(&WEIR_GROUP(.no_thread = true));
    weir_loop *loop = weir_group_loop(group, 0);
    struct tally first = {.loop = loop}, second = {.loop = loop};
    assert_int_equal(weir_loop_slot_set(loop, &slot, &first), 0);
    assert_int_equal(weir_loop_slot_set(loop, &slot, &first), 0);
    assert_int_equal(first.releases, 0);
    assert_int_equal(weir_loop_slot_set(loop, &slot, &second), 0);
    assert_int_equal(weir_loop_slot_set(loop, &slot, NULL), 0);
    assert_null(weir_loop_slot_get(loop, &slot));
    weir_group_free(group);
    assert_true(first.releases == 1 && second.releases == 1);
}

static void crash_two_loops(weir_sim *sim, void *arg)
{
    (void)arg;
    struct tally *tallies = weir_sim_state(sim);
    weir_sim_host *host = weir_sim_add_host(sim, &WEIR_SIM_HOST(.name = "host", .loops = 2));
    for (size_t i = 0; i < 2; i++)
        weir_loop_post(weir_group_loop(weir_sim_group(host), i), fill, &tallies[i]);
    weir_sim_run(sim, 10000);
    weir_sim_crash(host);
    weir_sim_run(sim, 10000);
    weir_sim_check(sim, ended_well(&tallies[0]) && ended_well(&tallies[1]), "each loop releases its own");
}

static void simulated_loops_keep_their_values_apart(void **unused)
{
    (void)unused;
    assert_int_equal(weir_sim_explore(&WEIR_SIM(.seeds = 5, .state_size = 2 * sizeof(struct tally)),
                                      crash_two_loops, NULL),
                     0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_loop_has_its_value_and_releases_it_last),
        cmocka_unit_test(a_value_that_is_replaced_or_removed_is_released),
        cmocka_unit_test(simulated_loops_keep_their_values_apart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
