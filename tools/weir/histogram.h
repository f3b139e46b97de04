/* histogram.h: counts durations in fixed memory, each to within 2 percent. */
#ifndef TOOLS_HISTOGRAM_H
#define TOOLS_HISTOGRAM_H

#include <stdint.h>

enum { HISTOGRAM_STEP_BITS = 6, HISTOGRAM_STEPS = 1 << HISTOGRAM_STEP_BITS };

/* Starts as zero. Each power of two is cut into HISTOGRAM_STEPS equal buckets. */
struct histogram {
    uint64_t count, max;
    uint64_t buckets[(64 - HISTOGRAM_STEP_BITS + 1) * HISTOGRAM_STEPS];
};

void histogram_add(struct histogram *histogram, uint64_t value);
void histogram_merge(struct histogram *into, const struct histogram *from);

/* A value that at least `per_mille` thousandths of all do not exceed; 0 if there are none. */
uint64_t histogram_quantile(const struct histogram *histogram, unsigned per_mille);

#endif
