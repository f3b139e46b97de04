/* injection.h: makes one allocation or system call fail, and then each of the others in its turn. */
#ifndef TESTS_SIM_INJECTION_H
#define TESTS_SIM_INJECTION_H

#include "sim/trial.h"

/* Counts a call that may fail, and says whether it is the one that must. `code` is what weir will see. */
bool injection_strikes(const char *call, int code);

/* For a trial whose hosts have yet to boot. The fault may strike from now until injection_disarm. */
void injection_arm(struct trial *trial);
void injection_disarm(void);

/* Takes log lines, which count as reports of the fault. */
void injection_read_line(const char *line);

/* After the wave that the fault may have struck: it harmed one connection at most, and was reported. */
void injection_judge(struct trial *trial);

/**
 * Calls `run`, which arms and disarms, with the first call doomed, then the one `stride` later, and so on
 * until none is. Fails the test if `run` returns a complaint, or leaves memory or a descriptor behind.
 *
 * Returns how many faults struck.
 */
size_t injection_sweep(const char *(*run)(const struct scenario *scenario), const struct scenario *scenario,
                       size_t stride);

/* A program's main: runs `test` on each scenario, or on the one that an argument names. With --every-call,
 * every sweep has a stride of 1. */
int injection_main(int argc, char **argv, void (*test)(void **scenario));

#endif
