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

/* Doubles the count until one run lasts `ms`. The shorter runs before it are its warm-up. */
static inline double ns_per_operation(void (*run)(size_t count), double ms)
{
    for (size_t count = 1024;; count *= 2) {
        double start = now_ns();
        run(count);
        double spent = now_ns() - start;
        if (spent >= ms * 1e6)
            return spent / (double)count;
    }
}

/* Makes the compiler produce `pointer`, and forget what it knows of memory. */
static inline void use(const void *pointer)
{
    __asm__ volatile("" : : "r"(pointer) : "memory");
}

#endif
