/* child.h: runs part of a test in a forked process, which dies with the test. */
#ifndef TESTS_SUPPORT_CHILD_H
#define TESTS_SUPPORT_CHILD_H

#include "support/test.h"

#include <sys/types.h>

/** `run` must not use cmocka's assertions. Its result is the exit status, and no exit handler runs. */
pid_t child_start(int (*run)(void));

/** Waits for the process to exit with `status`, or kills it and fails the test. */
void child_expect_status(pid_t child, int status);

#endif
