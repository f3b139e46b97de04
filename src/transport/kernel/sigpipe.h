/* sigpipe.h: keeps SIGPIPE from a user's thread, around a call that has no MSG_NOSIGNAL. */
#ifndef TRANSPORT_KERNEL_SIGPIPE_H
#define TRANSPORT_KERNEL_SIGPIPE_H

#include <errno.h>
#include <signal.h>
#include <stdbool.h>
#include <time.h>

struct sigpipe_guard {
    sigset_t broken_pipe, mask;
    bool is_the_users; /* one was pending already, and must stay so */
};

static inline void sigpipe_block(struct sigpipe_guard *guard)
{
    sigset_t pending;
    sigemptyset(&guard->broken_pipe);
    sigaddset(&guard->broken_pipe, SIGPIPE);
    pthread_sigmask(SIG_BLOCK, &guard->broken_pipe, &guard->mask);
    guard->is_the_users =
        sigismember(&guard->mask, SIGPIPE) && !sigpending(&pending) && sigismember(&pending, SIGPIPE);
}

static inline void sigpipe_restore(const struct sigpipe_guard *guard, bool may_be_raised)
{
    if (may_be_raised && !guard->is_the_users)
        while (sigtimedwait(&guard->broken_pipe, NULL, &(struct timespec){0}) < 0 && errno == EINTR)
            continue;
    pthread_sigmask(SIG_SETMASK, &guard->mask, NULL);
}

#endif
