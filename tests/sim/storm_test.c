/* storm_test.c: every scenario under faults and meddling handlers. transports: none */
#include "sim/trial.h"
#include "support/test.h"

#include <stdlib.h>

static uint64_t fingerprint;

static void take_fingerprint(weir_sim *sim, void *plan)
{
    trial_simulate(sim, plan);
    fingerprint = fingerprint * 31 + weir_sim_random(sim, UINT64_MAX);
}

static void ignore_line(void *arg, const char *line)
{
}

/* One more number drawn anywhere would change the last. */
static void replays(struct plan *plan)
{
    uint64_t found[2];
    for (size_t traced = 0; traced < 2; traced++) {
        fingerprint = 0;
        weir_sim_explore(&WEIR_SIM(.seeds = 3, .state_size = sizeof(struct trial), .arg = plan,
                                   .trace = traced ? ignore_line : NULL),
                         take_fingerprint, NULL);
        found[traced] = fingerprint;
    }
    assert_int_equal(found[0], found[1]);
}

static void survives(void **state)
{
    weir_error error;
    struct plan plan = {*state};
    if (weir_sim_explore(&WEIR_SIM(.seeds = plan.scenario->is_slow ? 15 : 100,
                                   .state_size = sizeof(struct trial), .arg = &plan),
                         trial_simulate, &error))
        fail_msg("%s", error.message);
    if (!getenv("WEIR_SIM_SEED") && !getenv("WEIR_SIM_SEEDS"))
        replays(&plan);
}

/* An argument names the one scenario to run. */
int main(int argc, char **argv)
{
    if (argc > 1)
        cmocka_set_test_filter(argv[1]);
    return scenarios_run(survives);
}
