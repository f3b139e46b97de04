/* histogram.c: buckets by a value's leading bits, as a floating-point number would. */
#include "histogram.h"

#include <stddef.h>
#include <sys/param.h>

#define BUCKETS (sizeof(((struct histogram *)0)->buckets) / sizeof(uint64_t))

static size_t bucket_of(uint64_t value)
{
    if (value < HISTOGRAM_STEPS)
        return value;
    unsigned shift = 63 - HISTOGRAM_STEP_BITS - (unsigned)__builtin_clzll(value);
    return (size_t)shift * HISTOGRAM_STEPS + (value >> shift);
}

static uint64_t top_of(size_t bucket)
{
    if (bucket < HISTOGRAM_STEPS)
        return bucket;
    size_t shift = bucket / HISTOGRAM_STEPS - 1;
    return ((uint64_t)(bucket % HISTOGRAM_STEPS + HISTOGRAM_STEPS + 1) << shift) - 1;
}

void histogram_add(struct histogram *histogram, uint64_t value)
{
    histogram->buckets[bucket_of(value)]++;
    histogram->count++;
    histogram->max = MAX(histogram->max, value);
}

void histogram_merge(struct histogram *into, const struct histogram *from)
{
    for (size_t i = 0; i < BUCKETS; i++)
        into->buckets[i] += from->buckets[i];
    into->count += from->count;
    into->max = MAX(into->max, from->max);
}

uint64_t histogram_quantile(const struct histogram *histogram, unsigned per_mille)
{
    uint64_t rank = (histogram->count * per_mille + 999) / 1000, seen = 0;
    size_t bucket = 0;
    while ((seen += histogram->buckets[bucket]) < rank)
        bucket++;
    return MIN(top_of(bucket), histogram->max);
}
