/* exploration.h: one call of weir_sim_explore, which outlasts its runs. */
#ifndef SIM_EXPLORATION_H
#define SIM_EXPLORATION_H

#include "sim/world.h"

enum { SIM_MAX_GOALS = 256, SIM_GOAL_NAME_BYTES = 96, SIM_MAX_PROCESSES = 1024 };

/* What weir_sim_sometimes has named. It holds no pointer, so processes can share it. */
struct sim_goals {
    size_t count;
    struct sim_goal {
        char name[SIM_GOAL_NAME_BYTES];
        bool is_met;
    } list[SIM_MAX_GOALS];
};

/* A fingerprint of a seed's first run after each of its events. */
struct sim_record {
    uint32_t *steps;
    size_t count, capacity, compared;
    bool compares;
};

/* The test's `arg` is apart from the options, whose own is for their `trace`. */
struct exploration {
    weir_sim_options options;
    weir_sim_test *test;
    void *arg;
    struct sim_goals *goals;
    struct tail *tail; /* for the report of a failure; emptied before each run */
    bool replays;
};

/* How the seeds went. */
struct verdict {
    weir_error failure;
    uint64_t seed;
    bool has_seed;  /* the failure is that seed's */
    bool was_fatal; /* it ended its process */
};

/* explore.c */
int exploration_try_seed(const struct exploration *exploration, uint64_t seed, weir_error *failure);

/* processes.c */
void exploration_share_out(const struct exploration *exploration, struct verdict *verdict);

/* report.c */
void report_line(void *unused, const char *line);
void report_empty(struct tail *tail);
void report_failure(const struct exploration *exploration, const struct verdict *verdict);

/* points.c */
void sim_set_running(weir_sim *sim); /* on this thread; or NULL */
/* Returns false if there is no room for the name. */
bool sim_goals_note(struct sim_goals *goals, const char *name, bool is_met);
const char *sim_goals_find_unmet(const struct sim_goals *goals);

#endif
