/* timers.h: the measurement that timers.c and timers_libuv.c share: processor time to start, restart, stop
 * and fire each of COUNT timers, with scattered delays, and the memory that each takes. */
#ifndef BENCH_LOOP_TIMERS_H
#define BENCH_LOOP_TIMERS_H

#include "measure.h"

#include <stdint.h>

/* Each contender defines these. A timer that fires adds to `fired`. */
static void make_timers(size_t count);
static void start_timer(size_t index, uint64_t delay_ms);
static void stop_timer(size_t index);
/* Runs `step` where a program would start timers: inside the loop. */
static void run_on_loop(void (*step)(void));
static void run_one_turn(void);

static size_t timer_count, fired;

static uint64_t scatter(size_t index, uint64_t range)
{
    return (index * UINT64_C(0x9e3779b97f4a7c15) >> 32) % range;
}

static void start_all(void)
{
    for (size_t i = 0; i < timer_count; i++)
        start_timer(i, 60000 + scatter(i, 60000));
}

static void restart_all(void)
{
    for (size_t i = 0; i < timer_count; i++)
        start_timer(i, 60000 + scatter(i + timer_count, 60000));
}

static void stop_all(void)
{
    for (size_t i = 0; i < timer_count; i++)
        stop_timer(i);
}

static void start_all_soon(void)
{
    for (size_t i = 0; i < timer_count; i++)
        start_timer(i, 1 + scatter(i, 100));
}

static double ns_per_timer(void (*step)(void))
{
    double began = cpu_ns();
    run_on_loop(step);
    return (cpu_ns() - began) / (double)timer_count;
}

static int measure_timers(int argc, char **argv)
{
    if (argc != 2)
        errx(2, "usage: %s COUNT", argv[0]);
    timer_count = count_argument(argv[1]);
    double before = resident_bytes();
    make_timers(timer_count);
    double start = ns_per_timer(start_all), bytes = (resident_bytes() - before) / (double)timer_count;
    double restart = ns_per_timer(restart_all), stop = ns_per_timer(stop_all);

    double began = cpu_ns();
    run_on_loop(start_all_soon);
    while (fired < timer_count)
        run_one_turn();
    printf("{\"start_and_fire_ns\": %.1f, \"start_ns\": %.1f, \"restart_ns\": %.1f, \"stop_ns\": %.1f, "
           "\"bytes\": %.0f}\n",
           (cpu_ns() - began) / (double)timer_count, start, restart, stop, bytes);
    return 0;
}

#endif
