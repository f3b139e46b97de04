/* storm_test.c: every scenario under faults and meddling handlers. transports: none */
#include "sim/trial.h"
#include "support/test.h"

static void survives(void **state)
{
    weir_error error;
    struct plan plan = {*state};
    if (weir_sim_explore(&WEIR_SIM(.seeds = plan.scenario->is_slow ? 25 : 100,
                                   .state_size = sizeof(struct trial), .arg = &plan),
                         trial_simulate, &error))
        fail_msg("%s", error.message);
}

/* An argument names the one scenario to run. */
int main(int argc, char **argv)
{
    if (argc > 1)
        cmocka_set_test_filter(argv[1]);
    struct CMUnitTest tests[16];
    size_t count = 0;
    for (const struct scenario *const *scenario = scenarios; *scenario; scenario++)
        tests[count++] = (struct CMUnitTest){(*scenario)->name, survives, .initial_state = (void *)*scenario};
    return _cmocka_run_group_tests("storm", tests, count, NULL, NULL);
}
