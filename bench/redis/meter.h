/* meter.h: what both Redis clients of the benchmark share: `PROGRAM PORT DEPTH CALLS` keeps DEPTH GETs on
 * their way, and prints its own CPU time for each. */
#ifndef BENCH_REDIS_METER_H
#define BENCH_REDIS_METER_H

#include <err.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#define KEY "user:1234:name"
enum { VALUE_BYTES = 64 };

static struct {
    long depth, calls, answered;
    double began_ns;
} meter;

static inline void meter_init(int argc, char **argv)
{
    if (argc != 4)
        errx(2, "usage: %s PORT DEPTH CALLS", argv[0]);
    meter.depth = strtol(argv[2], NULL, 10);
    meter.calls = strtol(argv[3], NULL, 10);
}

/* The first replies only start the clock, which leaves connecting out. */
static inline void meter_count(bool is_right)
{
    if (!is_right)
        errx(1, "a GET failed");
    long counted = ++meter.answered - meter.depth;
    if (counted != 0 && counted != meter.calls)
        return;
    struct timespec used;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &used);
    double now_ns = (double)used.tv_sec * 1e9 + (double)used.tv_nsec;
    if (!counted) {
        meter.began_ns = now_ns;
        return;
    }
    printf("{\"cpu_ns\": %.1f}\n", (now_ns - meter.began_ns) / (double)counted);
    fflush(stdout);
    _exit(0);
}

#endif
