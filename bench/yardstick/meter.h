/* meter.h: what the load generator measures: time, latencies, and the server's use of CPU and memory. */
#ifndef BENCH_YARDSTICK_METER_H
#define BENCH_YARDSTICK_METER_H

#include <stdint.h>
#include <sys/types.h>

enum { LATENCY_STEPS = 32, LATENCY_BUCKETS = 64 * LATENCY_STEPS };

/** A histogram with LATENCY_STEPS linear steps in each power of two. */
struct latencies {
    uint64_t count, buckets[LATENCY_BUCKETS];
};

/** CPU time is exact and covers all threads. Its split into user and system time is known only in ticks. */
struct usage {
    double wall_ns, cpu_ns, user_ticks, system_ticks;
};

int64_t meter_now_ns(void);
void meter_record(struct latencies *latencies, uint64_t ns);
double meter_percentile_us(const struct latencies *latencies, double fraction);

/** For process 0, these give only the wall time. */
struct usage meter_usage(pid_t process);
double meter_resident_bytes(pid_t process);

#endif
