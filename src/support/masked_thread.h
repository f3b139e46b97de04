/* masked_thread.h: starts a thread that leaves signals to the program's own threads. */
#ifndef SUPPORT_MASKED_THREAD_H
#define SUPPORT_MASKED_THREAD_H

#include <pthread.h>
#include <signal.h>
#include <stdbool.h>

static inline bool signal_reports_fault(int signo)
{
    return signo == SIGSEGV || signo == SIGBUS || signo == SIGFPE || signo == SIGILL || signo == SIGTRAP ||
           signo == SIGSYS;
}

/* Returns 0, or a negative errno. */
static inline int masked_thread_start(pthread_t *thread, void *(*run)(void *arg), void *arg)
{
    sigset_t blocked, before;
    sigfillset(&blocked);
    /* A blocked fault would kill the process without running its crash handler. */
    for (int signo = 1; signo < NSIG; signo++)
        if (signal_reports_fault(signo))
            sigdelset(&blocked, signo);
    pthread_sigmask(SIG_SETMASK, &blocked, &before);
    int err = pthread_create(thread, NULL, run, arg);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return -err;
}

#endif
