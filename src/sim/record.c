/* record.c: finds the first event at which a seed's second run leaves its first. Bytes count by their number
 * alone, since encrypted ones differ from run to run and change nothing. */
#include "base/random.h"
#include "sim/exploration.h"

#include <weir/base/memory.h>

static uint32_t fingerprint(const weir_sim *sim, bool is_last)
{
    const uint64_t facts[] = {sim->now_ns, sim->random_state, sim->bytes_moved, is_last};
    uint64_t bits = 0;
    for (size_t i = 0; i < COUNT_OF(facts); i++) {
        uint64_t state = bits ^ facts[i];
        bits = random_step(&state);
    }
    return (uint32_t)bits;
}

static bool make_room(struct sim_record *record)
{
    if (record->count < record->capacity)
        return true;
    size_t capacity = MAX(2 * record->capacity, 4096);
    uint32_t *steps = weir_realloc(record->steps, capacity * sizeof *steps);
    if (steps) {
        record->steps = steps;
        record->capacity = capacity;
    }
    return steps;
}

void sim_record_step(weir_sim *sim, bool is_last)
{
    struct sim_record *record = sim->record;
    if (!record || sim->failure.code)
        return;
    uint32_t step = fingerprint(sim, is_last);
    if (record->compares) {
        size_t at = record->compared++;
        weir_sim_check(
            sim, at < record->count && record->steps[at] == step,
            "a second run differs from the first at event %zu: something outside the simulation has a say",
            at + 1);
    } else if (make_room(record)) {
        record->steps[record->count++] = step;
    } else {
        weir_error error;
        weir_error_set(&error, WEIR_ENOMEM, "record a run");
        sim_fail(sim, &error);
    }
}
