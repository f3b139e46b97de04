/* counter.c: all counters share one lock, so none needs set-up, and none is touched after a wait ends. */
#include "support/counter.h"

#include <pthread.h>
#include <time.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;

void counter_add(struct counter *counter, long amount)
{
    pthread_mutex_lock(&lock);
    counter->value += amount;
    pthread_cond_broadcast(&changed);
    pthread_mutex_unlock(&lock);
}

long counter_get(const struct counter *counter)
{
    pthread_mutex_lock(&lock);
    long value = counter->value;
    pthread_mutex_unlock(&lock);
    return value;
}

bool counter_try_wait(const struct counter *counter, long least, int wait_ms)
{
    struct timespec deadline;
    clock_gettime(CLOCK_REALTIME, &deadline);
    int64_t ns = deadline.tv_nsec + (int64_t)wait_ms * 1000000;
    deadline.tv_sec += ns / 1000000000;
    deadline.tv_nsec = ns % 1000000000;

    pthread_mutex_lock(&lock);
    int err = 0;
    while (counter->value < least && !err)
        err = pthread_cond_timedwait(&changed, &lock, &deadline);
    bool reached = counter->value >= least;
    pthread_mutex_unlock(&lock);
    return reached;
}
