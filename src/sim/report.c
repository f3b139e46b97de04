/* report.c: what a failure writes to stderr. */
#include "sim/exploration.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <weir/base/memory.h>

enum { TAIL_LINES = 40, TAIL_LINE_BYTES = 256 };

struct ring {
    size_t count;
    char lines[TAIL_LINES][TAIL_LINE_BYTES];
};

/* The last lines, and the last faults before them, one of which is likely the cause. */
struct tail {
    struct ring faults, last;
};

void report_line(void *unused, const char *line)
{
    (void)unused;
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
        report_line(NULL, ring->lines[i % TAIL_LINES]);
}

static void keep_line(void *arg, const char *line)
{
    struct tail *tail = arg;
    const char *leaving = tail->last.lines[tail->last.count % TAIL_LINES];
    if (sim_line_is_fault(leaving))
        push(&tail->faults, leaving);
    push(&tail->last, line);
}

void report_empty(struct tail *tail)
{
    memset(tail, 0, sizeof *tail);
}

/* Only a failure is worth the cost of a trace, and the seed will bring it about again. */
static void print_tail(struct exploration again, uint64_t seed)
{
    struct tail *tail = weir_calloc(1, sizeof *tail);
    if (!tail)
        return;
    again.options.trace = keep_line;
    again.options.arg = again.tail = tail;
    weir_error failure;
    if (exploration_try_seed(&again, seed, &failure) == 0) {
        fprintf(stderr, "The seed passed when it ran again: something outside the simulation has a say.\n");
    } else {
        print_ring(&tail->faults);
        if (tail->last.count > TAIL_LINES)
            report_line(NULL, "        ...");
        print_ring(&tail->last);
    }
    weir_free(tail);
}

void report_failure(const struct exploration *exploration, const struct verdict *verdict)
{
    if (!verdict->has_seed) {
        fprintf(stderr, "The simulation failed: %s\n", verdict->failure.message);
        return;
    }
    if (!verdict->was_fatal)
        print_tail(*exploration, verdict->seed);
    fprintf(stderr, "Seed %" PRIu64 " failed: %s\nReplay it with WEIR_SIM_SEED=%" PRIu64 "%s\n",
            verdict->seed, verdict->failure.message, verdict->seed,
            exploration->options.shows_payloads ? "" : "; WEIR_SIM_PAYLOADS=1 adds what is sent and read");
}
