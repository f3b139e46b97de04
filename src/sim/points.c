/* points.c: what a program's own code may tell a run: where it can fail, and what should happen in some seed.
 */
#include "base/random.h"
#include "sim/exploration.h"

#include <string.h>

static _Thread_local weir_sim *running;

void sim_set_running(weir_sim *sim)
{
    running = sim;
}

/* Each run leaves half of the points alone, since one that fails often hides those behind it. */
static unsigned odds_of(const weir_sim *sim, const char *name)
{
    uint64_t state = sim->seed, bits = random_step(&state);
    for (; *name; name++) {
        state = bits + (unsigned char)*name;
        bits = random_step(&state);
    }
    return bits & 1 ? 2u << (bits >> 1) % 4 : 0;
}

bool weir_sim_fault_point(const char *name)
{
    weir_sim *sim = running;
    if (!sim || !name || !(sim->faults & WEIR_SIM_FAULT_POINTS) || !sim_one_in(sim, odds_of(sim, name)))
        return false;
    sim_trace_fault(sim, sim_current_host(), "the fault point \"%s\" strikes", name);
    return true;
}

bool sim_goals_note(struct sim_goals *goals, const char *name, bool is_met)
{
    size_t at = 0, size = strlen(name) + 1;
    while (at < goals->count && strcmp(goals->list[at].name, name) != 0)
        at++;
    if (at == SIM_MAX_GOALS || size > SIM_GOAL_NAME_BYTES)
        return false;
    if (at == goals->count)
        memcpy(goals->list[goals->count++].name, name, size);
    goals->list[at].is_met |= is_met;
    return true;
}

const char *sim_goals_find_unmet(const struct sim_goals *goals)
{
    for (size_t i = 0; i < goals->count; i++)
        if (!goals->list[i].is_met)
            return goals->list[i].name;
    return NULL;
}

void weir_sim_sometimes(bool happened, const char *name)
{
    weir_sim *sim = running;
    if (sim)
        weir_sim_check(sim, name && sim_goals_note(sim->goals, name, happened),
                       "weir_sim_sometimes takes %d names, of up to %d bytes", SIM_MAX_GOALS,
                       SIM_GOAL_NAME_BYTES - 1);
}
