/* timing.h: times a loop for about as long as asked, however slow its body is. */
#ifndef BENCH_MEMORY_TIMING_H
#define BENCH_MEMORY_TIMING_H

#include <stddef.h>
#include <time.h>

static inline double now_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

/* Doubles the count until one run lasts `ms`. */
static inline double time_longest_run(void (*run)(size_t count), double ms)
{
    for (size_t count = 1024;; count *= 2) {
        double start = now_ns();
        run(count);
        double spent = now_ns() - start;
        if (spent >= ms * 1e6)
            return spent / (double)count;
    }
}

/* The first pass is a warm-up, which page faults may cut short. */
static inline double ns_per_operation(void (*run)(size_t count), double ms)
{
    time_longest_run(run, ms);
    return time_longest_run(run, ms);
}

/* Makes the compiler produce `pointer`, and forget what it knows of memory. */
static inline void use(const void *pointer)
{
    __asm__ volatile("" : : "r"(pointer) : "memory");
}

#endif
