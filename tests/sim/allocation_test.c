/* allocation_test.c: fails each allocation of each scenario in its turn, in the simulator, whose pool takes
 * every block from the allocator too. transports: none */
#include "sim/injection.h"
#include "support/test.h"

#include <stdio.h>

enum { PATIENCE_MS = 60 * 60 * 1000 };

static void suffer(weir_sim *sim, void *scenario)
{
    struct trial *trial = weir_sim_state(sim);
    trial_init(trial, scenario, sim, weir_sim_seed(sim));
    trial_check(trial, weir_executor_new(&WEIR_EXECUTOR(.threads = 4), &trial->executor, NULL) == 0,
                "no executor");
    injection_arm(trial);
    weir_sim_host *server;
    trial_add_hosts(trial, &server);
    trial_begin_wave(trial);
    weir_sim_run_until(sim, &trial->answered, PATIENCE_MS);
    weir_sim_run(sim, PATIENCE_MS);
    injection_disarm();
    injection_judge(trial);
    trial_check(trial, trial->idle, "%zu handlers or callbacks are left over", trial->busy);

    trial->longest_stream = 200;
    trial_begin_wave(trial);
    weir_sim_run_until(sim, &trial->answered, PATIENCE_MS);
    trial_check(trial, trial_judge_wave(trial) == 0, "an exchange failed after the fault");
    weir_sim_stop(sim);
    weir_executor_free(trial->executor);
    trial_destroy(trial);
}

static char story[1 << 16];
static size_t story_len;

static void read_line(void *arg, const char *line)
{
    if (strstr(line, "logs: "))
        injection_read_line(line);
    size_t len = strlen(line);
    if (story_len + len + 2 <= sizeof story)
        story_len = (size_t)(stpcpy(stpcpy(story + story_len, line), "\n") - story);
}

static const char *run(const struct scenario *scenario)
{
    static weir_error error;
    story_len = 0;
    int err = weir_sim_explore(&WEIR_SIM(.first_seed = 1, .seeds = 1, .state_size = sizeof(struct trial),
                                         .arg = (void *)scenario, .trace = read_line),
                               suffer, &error);
    /* That one comes from a host that could not boot, and has said why. */
    if (!err || err == WEIR_ENOMEM)
        return NULL;
    fputs(story, stderr);
    return error.message;
}

static void survives(void **state)
{
    const struct scenario *scenario = *state;
    size_t faults = injection_sweep(run, scenario,
                                    scenario == &echo_scenario ? 1
                                    : scenario->is_slow        ? 17
                                                               : 3);
    print_message("%zu allocations failed\n", faults);
    assert_true(faults >= 10);
}

int main(int argc, char **argv)
{
    return injection_main(argc, argv, survives);
}
