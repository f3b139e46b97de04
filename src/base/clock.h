/* clock.h: the kernel's clocks. Code that the simulator runs asks its loop or its network instead. */
#ifndef BASE_CLOCK_H
#define BASE_CLOCK_H

#include "support/util.h"

#include <time.h>

/* 0 if there is no such clock, as when its thread has ended. */
static inline uint64_t clock_read_ns(clockid_t clock)
{
    struct timespec time = {0};
    clock_gettime(clock, &time);
    return (uint64_t)time.tv_sec * 1000 * NS_PER_MS + (uint64_t)time.tv_nsec;
}

#endif
