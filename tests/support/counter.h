/* counter.h: lets a test wait for events on other threads.
 *
 * What a thread wrote before it added to a counter is visible to the thread that waited for it. */
#ifndef TESTS_SUPPORT_COUNTER_H
#define TESTS_SUPPORT_COUNTER_H

#include "support/test.h"

/** Ready when zeroed, and needs no clean-up. It may go out of scope as soon as a wait returns. */
struct counter {
    long value;
};

void counter_add(struct counter *counter, long amount);
long counter_get(const struct counter *counter);

/** Waits until the value is at least `least`. Returns false after `wait_ms`. Fit for any thread. */
bool counter_try_wait(const struct counter *counter, long least, int wait_ms);

/** Waits until the value is at least `least`, or fails the test after TEST_PATIENCE_MS. */
#define counter_wait(counter, least)                                                                         \
    do {                                                                                                     \
        if (!counter_try_wait(counter, least, TEST_PATIENCE_MS))                                             \
            fail_msg("%s stayed at %ld, below %ld", #counter, counter_get(counter), (long)(least));          \
    } while (0)

#endif
