/* metric.h: how a program's own metrics are kept: metric.c records in them, and metric_text.c reads them. */
#ifndef LOOP_METRIC_H
#define LOOP_METRIC_H

#include "loop/roster.h"

#include <stdatomic.h>
#include <weir/buffer/buf.h>
#include <weir/loop/metric.h>

/* Threads take turns at being given a stripe, so that busy loops seldom write to one cache line. */
enum { METRIC_STRIPES = 8 };

/* Once it is in its metric's table, only its numbers change. */
struct series {
    uint64_t hash;
    const char *values; /* Each label's, and a NUL after each. */
    /* A stripe is `stripe_cells` of these: the bits of a double, which is the value or the sum, and then a
     * histogram's counts. A gauge uses the first stripe alone, since it can be set. */
    _Atomic uint64_t *cells;
};

struct weir_metric {
    struct list link;
    weir_metric_kind kind;
    char *name, *help;
    char *labels; /* Their names, and a NUL after each. */
    double *bounds;
    size_t label_count, bound_count, stripe_cells, max_series;
    struct series *other; /* The only one of a metric without labels; otherwise that of the overflow. */
    atomic_bool has_overflowed;
    atomic_size_t series_count;
    size_t slot_mask;
    _Atomic(struct series *) *slots;
};

static inline size_t metric_stripes(const weir_metric *metric)
{
    return metric->kind == WEIR_METRIC_GAUGE ? 1 : METRIC_STRIPES;
}

static inline double metric_number_of(uint64_t bits)
{
    double number;
    memcpy(&number, &bits, sizeof number);
    return number;
}

/* Both need the roster's lock. The second appends every metric as Prometheus text, or returns an error. */
struct list *metric_list(void);
int metric_write_all(weir_buf *text);

#endif
