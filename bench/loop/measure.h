/* measure.h: clocks and memory, for the benchmarks of loops. */
#ifndef BENCH_LOOP_MEASURE_H
#define BENCH_LOOP_MEASURE_H

#include "yardstick/must.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

static inline double clock_ns(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

static inline double wall_ns(void)
{
    return clock_ns(CLOCK_MONOTONIC);
}

static inline double cpu_ns(void)
{
    return clock_ns(CLOCK_PROCESS_CPUTIME_ID);
}

static inline double resident_bytes(void)
{
    char line[128], *second;
    FILE *file = fopen("/proc/self/statm", "r");
    MUST(file && fgets(line, sizeof line, file));
    fclose(file);
    strtod(line, &second);
    return strtod(second, NULL) * (double)sysconf(_SC_PAGESIZE);
}

static inline size_t count_argument(const char *text)
{
    size_t count = strtoul(text, NULL, 10);
    if (count == 0)
        errx(2, "\"%s\" is not a count", text);
    return count;
}

#endif
