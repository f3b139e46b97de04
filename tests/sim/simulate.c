/* simulate.c: a trial in the simulator: two waves in a storm, and a third that must show no scar. */
#include "sim/trial.h"

enum { PATIENCE_MS = 2 * 60 * 60 * 1000 };

weir_sim_host *trial_add_hosts(struct trial *trial, weir_sim_host **server)
{
    weir_sim *sim = trial->sim;
    *server = weir_sim_add_host(sim, &WEIR_SIM_HOST(.name = "server", .loops = 2, .boot = trial_boot_server,
                                                    .halt = trial_halt_server, .arg = trial));
    trial->front_host = *server;
    if (trial->scenario->proxy_setup)
        trial->front_host =
            weir_sim_add_host(sim, &WEIR_SIM_HOST(.name = "proxy", .loops = 2, .boot = trial_boot_proxy,
                                                  .halt = trial_halt_proxy, .arg = trial));
    trial->client_host = weir_sim_add_host(sim, &WEIR_SIM_HOST(.name = "client", .boot = trial_boot_client,
                                                               .halt = trial_halt_client, .arg = trial));
    return trial->client_host;
}

static void must_complete(struct trial *trial, const char *when)
{
    size_t incomplete = trial_judge_wave(trial);
    trial_check(trial, !incomplete, "%zu exchanges failed %s", incomplete, when);
}

static void restart_gracefully(struct trial *trial, weir_sim_host *host)
{
    weir_sim_run(trial->sim, trial_random_delay_ms(trial));
    if (!weir_sim_group(host))
        return;
    weir_sim_note(trial->sim, "a host is drained");
    trial->ruined = true;
    weir_group_drain(weir_sim_group(host), trial_random(trial, 1000));
    weir_sim_restart(host);
}

void trial_simulate(weir_sim *sim, void *arg)
{
    const struct plan *plan = arg;
    struct trial *trial = weir_sim_state(sim);
    trial_init(trial, plan->scenario, sim, weir_sim_random(sim, UINT64_MAX));
    trial->planted = plan->planted;
    trial->meddling = trial_random(trial, 2) ? MEDDLING_HARMLESS : MEDDLING_RUINOUS;
    trial->meddling_odds = 2u << trial_random(trial, 6);
    size_t longest = plan->scenario->is_slow ? TRIAL_STREAM_BYTES / 4 : TRIAL_STREAM_BYTES;
    trial->longest_stream = trial_random(trial, 32) ? 30000 : longest;
    if (trial_random(trial, 2))
        trial_check(trial, !weir_executor_new(&WEIR_EXECUTOR(.threads = 4), &trial->executor, NULL),
                    "no executor");
    unsigned faults = trial_random(trial, 2) ? WEIR_SIM_ALL_FAULTS : 0;
    if (faults && trial_random(trial, 2))
        faults |= WEIR_SIM_FREEZES | WEIR_SIM_LONG_TURNS | WEIR_SIM_ONE_WAY_PARTITIONS;
    weir_sim_host *server, *client = trial_add_hosts(trial, &server);

    weir_sim_set_faults(sim, faults);
    for (int wave = 0; wave < 2; wave++) {
        trial->meddling_budget = 150;
        trial_begin_wave(trial);
        if (trial->meddling == MEDDLING_RUINOUS && trial_random(trial, 4) == 0)
            restart_gracefully(trial, trial_random(trial, 2) ? server : client);
        weir_sim_run_until(sim, &trial->answered, PATIENCE_MS);
        if (faults || trial->ruined)
            trial_judge_wave(trial);
        else
            must_complete(trial, "with nothing amiss");
    }

    /* By now every connection has been closed, or has timed out. */
    weir_sim_set_faults(sim, 0);
    weir_sim_run(sim, PATIENCE_MS);
    trial_check(trial, trial->idle, "%zu handlers or callbacks are left over", trial->busy);

    trial->meddling = MEDDLING_NONE;
    trial->longest_stream = 200;
    trial_begin_wave(trial);
    weir_sim_run_until(sim, &trial->answered, PATIENCE_MS);
    must_complete(trial, "after the storm");

    weir_sim_stop(sim);
    weir_executor_free(trial->executor);
    trial_destroy(trial);
}
