/* child.c: fork and wait, with the tests' patience. */
#include "support/child.h"

#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

pid_t child_start(int (*run)(void))
{
    fflush(NULL);
    pid_t child = fork();
    assert_true(child >= 0);
    if (child)
        return child;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    /* cmocka's handler would carry on with the next test. */
    signal(SIGSEGV, SIG_DFL);
    _exit(run());
}

void child_expect_status(pid_t child, int status)
{
    int found;
    for (int waited_ms = 0; waitpid(child, &found, WNOHANG) != child; waited_ms += 2) {
        if (waited_ms >= TEST_PATIENCE_MS) {
            kill(child, SIGKILL);
            fail_msg("process %d does not end", (int)child);
        }
        usleep(2000);
    }
    if (WIFSIGNALED(found))
        fail_msg("process %d died of signal %d", (int)child, WTERMSIG(found));
    assert_int_equal(WEXITSTATUS(found), status);
}
