/* meter.c: what the load generator measures: time, latencies, and the server's use of CPU and memory. */
#include "meter.h"

#include "must.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static int64_t clock_ns(clockid_t clock)
{
    struct timespec time;
    MUST(clock_gettime(clock, &time) == 0);
    return time.tv_sec * INT64_C(1000000000) + time.tv_nsec;
}

int64_t meter_now_ns(void)
{
    return clock_ns(CLOCK_MONOTONIC);
}

void meter_record(struct latencies *latencies, uint64_t ns)
{
    if (ns < LATENCY_STEPS)
        ns = LATENCY_STEPS;
    size_t shift = (size_t)(__builtin_clzll(LATENCY_STEPS) - __builtin_clzll(ns));
    latencies->buckets[shift * LATENCY_STEPS + (ns >> shift) - LATENCY_STEPS]++;
    latencies->count++;
}

double meter_percentile_us(const struct latencies *latencies, double fraction)
{
    int bucket = 0;
    for (uint64_t seen = 0; bucket < LATENCY_BUCKETS - 1; bucket++) {
        seen += latencies->buckets[bucket];
        if ((double)seen >= fraction * (double)latencies->count)
            break;
    }
    uint64_t step_ns = UINT64_C(1) << bucket / LATENCY_STEPS;
    return (LATENCY_STEPS + bucket % LATENCY_STEPS + 0.5) * (double)step_ns / 1e3;
}

/* Returns the text of /proc/PROCESS/NAME, which lasts until the next call. */
static char *read_proc(pid_t process, const char *name)
{
    static char text[4096];
    snprintf(text, sizeof text, "/proc/%d/%s", process, name);
    FILE *file = fopen(text, "r");
    MUST(file);
    text[fread(text, 1, sizeof text - 1, file)] = '\0';
    fclose(file);
    return text;
}

struct usage meter_usage(pid_t process)
{
    enum { FIELDS_FROM_NAME_TO_USER_TIME = 12 };
    struct usage usage = {.wall_ns = (double)meter_now_ns()};
    if (!process)
        return usage;
    clockid_t clock;
    MUST(clock_getcpuclockid(process, &clock) == 0);
    usage.cpu_ns = (double)clock_ns(clock);

    char *field = strrchr(read_proc(process, "stat"), ')');
    for (int i = 0; field && i < FIELDS_FROM_NAME_TO_USER_TIME; i++)
        field = strchr(field + 1, ' ');
    MUST(field);
    usage.user_ticks = strtod(field, &field);
    usage.system_ticks = strtod(field, NULL);
    return usage;
}

double meter_resident_bytes(pid_t process)
{
    if (!process)
        return 0;
    const char *line = strstr(read_proc(process, "smaps_rollup"), "Rss:");
    MUST(line);
    return strtod(line + strlen("Rss:"), NULL) * 1024;
}
