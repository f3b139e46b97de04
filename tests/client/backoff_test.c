/* backoff_test.c: the waits between a client's tries, on the simulator's clock. transports: none */
#include "support/test.h"

#include <sys/param.h>
#include <weir/sim/sim.h>
#include <weir/weir.h>

enum { FIRST_MS = 1000, MOST_MS = 8000, STABLE_MS = 5000, ROUND_TRIP_MS = 50, FAILURES = 7 };

struct run {
    weir_sim *sim;
    weir_channel *channel;
    weir_server *server;
    bool reported;
};

static uint64_t shortest_first_wait_ms = UINT64_MAX, longest_first_wait_ms;

static void note_try(weir_channel *channel, const weir_error *error, void *arg)
{
    struct run *run = arg;
    run->channel = channel;
    run->reported = true;
}

static int boot_client(weir_group *group, void *run, weir_error *error)
{
    return weir_reconnect(
        &WEIR_CLIENT(.address = "10.0.0.1:80", .done = note_try, .arg = run),
        &WEIR_BACKOFF(.first_delay_ms = FIRST_MS, .max_delay_ms = MOST_MS, .stable_ms = STABLE_MS), NULL,
        error);
}

static uint64_t expect_try_within(struct run *run, uint64_t ceiling_ms)
{
    uint64_t began_ms = weir_sim_now_ms(run->sim);
    run->reported = false;
    bool came = weir_sim_run_until(run->sim, &run->reported, ceiling_ms + ROUND_TRIP_MS);
    uint64_t waited_ms = weir_sim_now_ms(run->sim) - began_ms;
    weir_sim_check(run->sim, came && waited_ms >= ceiling_ms / 2, "waited %ju ms, for a ceiling of %ju ms",
                   (uintmax_t)waited_ms, (uintmax_t)ceiling_ms);
    return waited_ms;
}

static int add_nothing(weir_channel *channel, void *arg)
{
    return 0;
}

static void back_off_and_recover(weir_sim *sim, void *arg)
{
    struct run *run = weir_sim_state(sim);
    run->sim = sim;
    weir_sim_host *server = weir_sim_add_host(sim, &WEIR_SIM_HOST(.name = "server"));
    weir_sim_add_host(sim, &WEIR_SIM_HOST(.name = "client", .boot = boot_client, .arg = run));
    weir_sim_run_until(sim, &run->reported, ROUND_TRIP_MS);

    uint64_t first_wait_ms = expect_try_within(run, FIRST_MS);
    shortest_first_wait_ms = MIN(shortest_first_wait_ms, first_wait_ms);
    longest_first_wait_ms = MAX(longest_first_wait_ms, first_wait_ms);
    for (int i = 1; i < FAILURES; i++)
        expect_try_within(run, MIN((uint64_t)FIRST_MS << i, MOST_MS));

    weir_server_start(&WEIR_SERVER(.address = ":80", .setup = add_nothing, .workers = weir_sim_group(server)),
                      &run->server, NULL);
    expect_try_within(run, MOST_MS);
    /* A short connection counts as a failure, and a stable one starts the waits afresh. */
    for (int stable = 0; stable <= 1 && weir_sim_check(sim, run->channel, "no connection"); stable++) {
        weir_sim_run(sim, stable ? STABLE_MS : STABLE_MS - ROUND_TRIP_MS);
        weir_channel_abort(run->channel, 0);
        expect_try_within(run, stable ? FIRST_MS : MOST_MS);
    }
    weir_server_free(run->server);
}

static void waits_double_with_jitter_until_a_connection_lasts(void **unused)
{
    weir_error error;
    if (weir_sim_explore(&WEIR_SIM(.seeds = 30, .state_size = sizeof(struct run), .max_delay_ms = 1),
                         back_off_and_recover, &error))
        fail_msg("%s", error.message);
    assert_true(longest_first_wait_ms - shortest_first_wait_ms > FIRST_MS / 4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(waits_double_with_jitter_until_a_connection_lasts)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
