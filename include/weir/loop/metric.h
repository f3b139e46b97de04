/* metric.h: a program's own counters, gauges and histograms, which weir_metrics_write adds to weir's.
 * Every call works on any thread. Those that record take no lock, and allocate only for new label values. */
#ifndef WEIR_LOOP_METRIC_H
#define WEIR_LOOP_METRIC_H

#include <weir/base/error.h>

WEIR_BEGIN_DECLS

typedef struct weir_metric weir_metric;

typedef enum weir_metric_kind {
    WEIR_METRIC_COUNTER,
    WEIR_METRIC_GAUGE,
    WEIR_METRIC_HISTOGRAM
} weir_metric_kind;

/** All is copied. */
typedef struct weir_metric_options {
    size_t struct_size;
    /** Letters, digits, '_' and ':', with no digit first. Those that begin with "weir_" are weir's. */
    const char *name WEIR_ZERO;
    const char *help WEIR_ZERO;
    const char *labels WEIR_ZERO; /**< Their names, with commas between: "route,status". Default: none. */
    /** A histogram's upper bounds, finite and rising. Default: 14 from 0.0005 to 10, to suit seconds. */
    const double *bounds WEIR_ZERO;
    size_t bound_count WEIR_ZERO;
    /** Sets of label values, up to a million. Later ones share a series whose values are all "(other)", as do
     * those with a value over 256 bytes. Default: 1,000. */
    size_t max_series WEIR_ZERO;
    weir_metric_kind kind WEIR_ZERO;
    bool reserved[4] WEIR_ZERO;
} weir_metric_options;
WEIR_ENDS_WITH(weir_metric_options, reserved);
#define WEIR_METRIC(...) WEIR_OPTIONS(weir_metric_options, __VA_ARGS__)

/**
 * Ownership: free it with weir_metric_free, which ignores NULL, once no thread records in it.
 * Returns:   0, WEIR_EINVAL, WEIR_EEXIST if the name is taken, or WEIR_ENOMEM.
 */
int weir_metric_new(const weir_metric_options *options, weir_metric **metric, weir_error *error);
void weir_metric_free(weir_metric *metric);

/**
 * These record in the series that `values` names: one text for each label, in their order, or NULL if there
 * are no labels. The texts may hold anything. A call is ignored if `metric` is NULL or of another kind, if
 * the number is NaN, or if it would take from a counter.
 */
void weir_metric_add(weir_metric *counter_or_gauge, const char *const *values, double amount);
void weir_metric_set(weir_metric *gauge, const char *const *values, double number);
void weir_metric_observe(weir_metric *histogram, const char *const *values, double number);

WEIR_END_DECLS
#endif
