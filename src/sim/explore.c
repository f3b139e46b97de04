/* explore.c: runs a test for many seeds, as its options and the environment ask. */
#include "base/checking.h"
#include "base/log.h"
#include "sim/exploration.h"
#include "sim/last_words.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <weir/base/memory.h>

enum { LONGEST_MS = 24 * 60 * 60 * 1000 };

static void fail_for_misuse(void *sim, const weir_error *mistake)
{
    weir_sim_check(sim, false, "%s", mistake->message);
}

static int run_seed(const struct exploration *exploration, uint64_t seed, struct sim_record *record,
                    weir_error *failure)
{
    weir_sim *sim;
    /* Tracking where each block was made is slow, and the count alone shows a leak. */
    int err = sim_new(&exploration->options, seed, exploration->replays ? WEIR_LEAKS_DEFAULT : WEIR_LEAKS_OFF,
                      &sim);
    if (err)
        return weir_error_set(failure, err, "start a simulation");
    sim->test_arg = exploration->arg;
    sim->goals = exploration->goals;
    sim->record = record;
    if (exploration->tail)
        report_empty(exploration->tail);
    sim_trace(sim, NULL, "seed %" PRIu64 ": delays of up to %" PRIu64 " us, %" PRIu64 " KiB/s", seed,
              sim->weather.delay_ns / NS_PER_US, sim->weather.bytes_per_second >> 10);
    last_words_set(seed);
    log_divert(sim_trace_log, sim);
    checking_listen(fail_for_misuse, sim);
    sim_set_running(sim);
    exploration->test(sim, exploration->arg);
    weir_sim_stop(sim);
    sim_record_step(sim, true);
    sim_set_running(NULL);
    checking_listen(NULL, NULL);
    log_divert(NULL, NULL);
    *failure = sim->failure;
    sim_release(sim);
    return failure->code;
}

int exploration_try_seed(const struct exploration *exploration, uint64_t seed, weir_error *failure)
{
    if (!exploration->options.checks_determinism)
        return run_seed(exploration, seed, NULL, failure);
    struct sim_record record = {0};
    int err = run_seed(exploration, seed, &record, failure);
    record.compares = true;
    if (!err)
        err = run_seed(exploration, seed, &record, failure);
    weir_free(record.steps);
    return err;
}

static void try_each_seed(const struct exploration *exploration, struct verdict *verdict)
{
    const weir_sim_options *options = &exploration->options;
    for (size_t i = 0; i < options->seeds && !verdict->has_seed; i++) {
        verdict->seed = options->first_seed + i;
        verdict->has_seed = exploration_try_seed(exploration, verdict->seed, &verdict->failure) != 0;
    }
}

static void explore(struct exploration *exploration, struct verdict *verdict)
{
    const weir_sim_options *options = &exploration->options;
    last_words_begin();
    if (options->processes > 1 && !options->trace)
        exploration_share_out(exploration, verdict);
    else
        try_each_seed(exploration, verdict);
    /* One seed cannot be expected to meet them all. */
    const char *unmet = exploration->replays ? NULL : sim_goals_find_unmet(exploration->goals);
    if (unmet && !verdict->failure.code) {
        verdict->failure.code = WEIR_EPROTO;
        snprintf(verdict->failure.message, sizeof verdict->failure.message,
                 "\"%s\" never happened in %zu seeds", unmet, options->seeds);
    }
    if (verdict->failure.code && !options->trace)
        report_failure(exploration, verdict);
    last_words_end();
}

/* Options */

/* Returns 1 if the variable is set, 0 if it is not, or WEIR_EINVAL. */
static int read_variable(const char *name, uint64_t least, uint64_t *number, weir_error *error)
{
    const char *const spaces = " \t\r\n", *text = getenv(name);
    if (!text || !*(text += strspn(text, spaces)))
        return 0;
    char *end;
    errno = 0;
    *number = strtoull(text, &end, 10);
    if (*text < '0' || *text > '9' || errno || end[strspn(end, spaces)] || *number < least)
        return weir_error_set(error, WEIR_EINVAL, "%s takes a whole number from %" PRIu64 ", not \"%.32s\"",
                              name, least, text);
    return 1;
}

static int read_options(const weir_sim_options *given, weir_sim_options *options, weir_error *error)
{
    if (weir_options_copy(options, sizeof *options, given))
        return weir_error_set(error, WEIR_EINVAL, "simulation options must come from WEIR_SIM");
    if (options->max_delay_ms > LONGEST_MS || options->max_outage_ms > LONGEST_MS)
        return weir_error_set(error, WEIR_EINVAL, "`max_delay_ms` and `max_outage_ms` are a day at most");
    if (options->state_size > SIZE_MAX / 2)
        return weir_error_set(error, WEIR_ENOMEM, "make a state of %zu bytes", options->state_size);
    options->seeds = options->seeds ? options->seeds : 100;
    options->max_delay_ms = options->max_delay_ms ? options->max_delay_ms : 100;
    options->min_bytes_per_second = options->min_bytes_per_second ? options->min_bytes_per_second : 128 << 10;
    options->max_outage_ms = options->max_outage_ms ? options->max_outage_ms : 30000;
    options->max_events = options->max_events ? options->max_events : 10000000;
    return 0;
}

static int read_environment(struct exploration *exploration, weir_error *error)
{
    weir_sim_options *options = &exploration->options;
    uint64_t seeds = options->seeds, processes = options->processes;
    uint64_t checks_determinism = options->checks_determinism, shows_payloads = options->shows_payloads;
    if (read_variable("WEIR_SIM_SEEDS", 1, &seeds, error) < 0 ||
        read_variable("WEIR_SIM_PROCESSES", 1, &processes, error) < 0 ||
        read_variable("WEIR_SIM_DETERMINISM", 0, &checks_determinism, error) < 0 ||
        read_variable("WEIR_SIM_PAYLOADS", 0, &shows_payloads, error) < 0)
        return WEIR_EINVAL;
    if (processes > SIM_MAX_PROCESSES)
        return weir_error_set(error, WEIR_EINVAL, "seeds run in %d processes at most", SIM_MAX_PROCESSES);
    int found = read_variable("WEIR_SIM_SEED", 0, &options->first_seed, error);
    if (found < 0)
        return found;
    exploration->replays = found;
    options->seeds = found ? 1 : seeds;
    options->processes = processes;
    options->checks_determinism = checks_determinism;
    options->shows_payloads = shows_payloads || options->trace;
    if (found && !options->trace)
        options->trace = report_line;
    return 0;
}

int weir_sim_explore(const weir_sim_options *given, weir_sim_test *test, weir_error *error)
{
    if (weir_loop_current())
        return weir_error_set(error, WEIR_ETHREAD, "simulate from a loop's callback");
    if (!test)
        return weir_error_set(error, WEIR_EINVAL, "a simulation needs a test");
    struct exploration exploration = {.test = test};
    const weir_sim_options *options = &exploration.options;
    weir_error failure;
    int err = read_options(given, &exploration.options, &failure);
    if (err || (err = read_environment(&exploration, &failure))) {
        /* A test that relies on the report of a failed seed would otherwise fail without a word. */
        if (!options->trace)
            fprintf(stderr, "No seed ran: %s\n", failure.message);
        if (error)
            *error = failure;
        return err;
    }
    exploration.arg = options->arg;
    exploration.goals = weir_calloc(1, sizeof *exploration.goals);
    if (!exploration.goals)
        return weir_error_set(error, WEIR_ENOMEM, "start a simulation");

    struct verdict verdict = {0};
    explore(&exploration, &verdict);
    weir_free(exploration.goals);
    if (verdict.failure.code && error) {
        *error = verdict.failure;
        if (verdict.has_seed)
            weir_error_prefix(error, "seed %" PRIu64, verdict.seed);
    }
    return verdict.failure.code;
}
