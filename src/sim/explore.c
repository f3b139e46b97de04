/* explore.c: runs a test for many seeds, and tells how to see a failure again. */
#include "base/log.h"
#include "sim/last_words.h"
#include "sim/world.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <weir/base/memory.h>

enum { TAIL_LINES = 40, TAIL_LINE_BYTES = 256, LONGEST_MS = 24 * 60 * 60 * 1000 };

struct ring {
    size_t count;
    char lines[TAIL_LINES][TAIL_LINE_BYTES];
};

/* The last lines, and the last faults before them, one of which is likely the cause. */
struct tail {
    struct ring faults, last;
};

/* The test's `arg` is apart from the options, whose own is for their `trace`. */
struct exploration {
    weir_sim_options options;
    weir_sim_test *test;
    void *arg;
    bool replays;
};

static void print_line(void *arg, const char *line)
{
    (void)arg;
    fprintf(stderr, "%s\n", line);
}

static void push(struct ring *ring, const char *line)
{
    char *slot = ring->lines[ring->count++ % TAIL_LINES];
    size_t len = strnlen(line, TAIL_LINE_BYTES - 1);
    memcpy(slot, line, len);
    slot[len] = '\0';
}

static void print_ring(const struct ring *ring)
{
    for (size_t i = ring->count - MIN(ring->count, TAIL_LINES); i < ring->count; i++)
        print_line(NULL, ring->lines[i % TAIL_LINES]);
}

static void keep_line(void *arg, const char *line)
{
    struct tail *tail = arg;
    const char *leaving = tail->last.lines[tail->last.count % TAIL_LINES];
    if (sim_line_is_fault(leaving))
        push(&tail->faults, leaving);
    push(&tail->last, line);
}

static int run_seed(const struct exploration *exploration, uint64_t seed, weir_error *failure)
{
    weir_sim *sim;
    /* Tracking where each block was made is slow, and the count alone shows a leak. */
    int err = sim_new(&exploration->options, seed, exploration->replays ? WEIR_LEAKS_DEFAULT : WEIR_LEAKS_OFF,
                      &sim);
    if (err)
        return weir_error_set(failure, err, "start a simulation");
    sim_trace(sim, NULL, "seed %" PRIu64 ": delays of up to %" PRIu64 " us, %" PRIu64 " KiB/s", seed,
              sim->weather.delay_ns / NS_PER_US, sim->weather.bytes_per_second >> 10);
    last_words_set(seed);
    log_divert(sim_trace_log, sim);
    exploration->test(sim, exploration->arg);
    weir_sim_stop(sim);
    log_divert(NULL, NULL);
    *failure = sim->failure;
    sim_release(sim);
    return failure->code;
}

/* Only a failure is worth the cost of a trace, and the seed will bring it about again. */
static void print_tail(struct exploration again, uint64_t seed)
{
    struct tail *tail = weir_calloc(1, sizeof *tail);
    if (!tail)
        return;
    again.options.trace = keep_line;
    again.options.arg = tail;
    weir_error failure;
    if (run_seed(&again, seed, &failure) == 0) {
        fprintf(stderr, "The seed passed when it ran again: something outside the simulation has a say.\n");
    } else {
        print_ring(&tail->faults);
        if (tail->last.count > TAIL_LINES)
            print_line(NULL, "        ...");
        print_ring(&tail->last);
    }
    weir_free(tail);
}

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
    uint64_t seeds = options->seeds;
    int found = read_variable("WEIR_SIM_SEEDS", 1, &seeds, error);
    if (found >= 0)
        found = read_variable("WEIR_SIM_SEED", 0, &options->first_seed, error);
    if (found < 0)
        return found;
    exploration->replays = found;
    options->seeds = found ? 1 : seeds;
    if (found && !options->trace)
        options->trace = print_line;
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

    last_words_begin();
    uint64_t seed = options->first_seed;
    for (size_t left = options->seeds; left && !(err = run_seed(&exploration, seed, &failure)); left--)
        seed++;
    if (err && !options->trace) {
        print_tail(exploration, seed);
        fprintf(stderr, "Seed %" PRIu64 " failed: %s\nReplay it with WEIR_SIM_SEED=%" PRIu64 "\n", seed,
                failure.message, seed);
    }
    last_words_end();
    if (err && error) {
        *error = failure;
        weir_error_prefix(error, "seed %" PRIu64, seed);
    }
    return err;
}
