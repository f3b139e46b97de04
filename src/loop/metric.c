/* metric.c: a program's own metrics. Series are found in a table of fixed size from which nothing is ever
 * taken, so a compare-and-swap is all that adding one needs. */
#include "loop/metric.h"

#include "support/ascii.h"
#include "support/util.h"

#include <math.h>
#include <weir/base/memory.h>

enum { CACHE_LINE_BYTES = 64, MOST_VALUE_BYTES = 256, MOST_LABELS = 32, MOST_SERIES = 1000000 };

static struct list metrics = {&metrics, &metrics};

struct list *metric_list(void)
{
    return &metrics;
}

/* Series */

/* FNV-1a. Values that are made to collide cost at most one comparison of hashes for each series. */
static bool hash_values(const weir_metric *metric, const char *const *values, uint64_t *result)
{
    uint64_t hash = UINT64_C(0xcbf29ce484222325);
    for (size_t i = 0; i < metric->label_count; i++) {
        const char *p = values[i];
        if (!p)
            return false;
        do {
            if (p - values[i] > MOST_VALUE_BYTES)
                return false;
            hash = (hash ^ (uint8_t)*p) * UINT64_C(0x100000001b3);
        } while (*p++);
    }
    *result = hash ^ hash >> 32;
    return true;
}

static bool has_values(const weir_metric *metric, const struct series *series, const char *const *values)
{
    const char *own = series->values;
    for (size_t i = 0; i < metric->label_count; own += strlen(own) + 1, i++)
        if (strcmp(own, values[i]) != 0)
            return false;
    return true;
}

static struct series *new_series(const weir_metric *metric, const char *const *values, uint64_t hash)
{
    size_t cell_bytes = metric_stripes(metric) * metric->stripe_cells * sizeof(uint64_t), text_bytes = 0;
    for (size_t i = 0; i < metric->label_count; i++)
        text_bytes += strlen(values[i]) + 1;
    struct series *series = weir_calloc(1, sizeof *series + text_bytes + CACHE_LINE_BYTES + cell_bytes);
    if (!series)
        return NULL;
    char *text = (char *)(series + 1);
    series->hash = hash;
    series->values = text;
    for (size_t i = 0; i < metric->label_count; i++)
        text = stpcpy(text, values[i]) + 1;
    series->cells = (void *)(text + -(uintptr_t)text % CACHE_LINE_BYTES);
    return series;
}

/* Returns what the slot holds afterwards, which may be another thread's series; or NULL at the limit. */
static NOINLINE struct series *fill_slot(weir_metric *metric, _Atomic(struct series *) *slot,
                                         const char *const *values, uint64_t hash)
{
    if (metric->series_count >= metric->max_series)
        return atomic_load(slot);
    /* Prometheus refuses two series with the same labels. */
    if (has_values(metric, metric->other, values))
        return NULL;
    struct series *none = NULL;
    struct series *made =
        metric->series_count++ < metric->max_series ? new_series(metric, values, hash) : NULL;
    if (made && atomic_compare_exchange_strong(slot, &none, made))
        return made;
    metric->series_count--;
    weir_free(made);
    return atomic_load(slot);
}

static struct series *find_series(weir_metric *metric, const char *const *values)
{
    uint64_t hash;
    if (!metric->label_count)
        return metric->other;
    if (values && hash_values(metric, values, &hash)) {
        /* The table is never more than half full, so the search ends. */
        for (size_t i = hash;; i++) {
            _Atomic(struct series *) *slot = &metric->slots[i & metric->slot_mask];
            struct series *series = atomic_load(slot);
            if (!series && !(series = fill_slot(metric, slot, values, hash)))
                break;
            if (series->hash == hash && has_values(metric, series, values))
                return series;
        }
    }
    atomic_store_explicit(&metric->has_overflowed, true, memory_order_relaxed);
    return metric->other;
}

/* Recording */

static _Atomic uint64_t *find_cells(weir_metric *metric, const char *const *values)
{
    static atomic_size_t threads;
    static _Thread_local size_t thread_number;
    if (UNLIKELY(!thread_number))
        thread_number = ++threads;
    size_t stripe = thread_number & (metric_stripes(metric) - 1);
    return find_series(metric, values)->cells + stripe * metric->stripe_cells;
}

static uint64_t bits_of(double number)
{
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    return bits;
}

static void add_to(_Atomic uint64_t *cell, double amount)
{
    uint64_t old = atomic_load_explicit(cell, memory_order_relaxed);
    while (!atomic_compare_exchange_weak_explicit(cell, &old, bits_of(metric_number_of(old) + amount),
                                                  memory_order_relaxed, memory_order_relaxed))
        continue;
}

void weir_metric_add(weir_metric *metric, const char *const *values, double amount)
{
    if (metric && !isnan(amount) &&
        (metric->kind == WEIR_METRIC_GAUGE || (metric->kind == WEIR_METRIC_COUNTER && amount >= 0)))
        add_to(find_cells(metric, values), amount);
}

void weir_metric_set(weir_metric *metric, const char *const *values, double number)
{
    if (metric && !isnan(number) && metric->kind == WEIR_METRIC_GAUGE)
        atomic_store_explicit(find_cells(metric, values), bits_of(number), memory_order_relaxed);
}

void weir_metric_observe(weir_metric *metric, const char *const *values, double number)
{
    if (!metric || isnan(number) || metric->kind != WEIR_METRIC_HISTOGRAM)
        return;
    size_t bucket = 0;
    while (bucket < metric->bound_count && number > metric->bounds[bucket])
        bucket++;
    _Atomic uint64_t *cells = find_cells(metric, values);
    add_to(cells, number);
    atomic_fetch_add_explicit(&cells[1 + bucket], 1, memory_order_relaxed);
}

/* Making */

static bool is_name(const char *name, bool takes_colon)
{
    for (const char *p = name; *p; p++) {
        uint8_t byte = ascii_lower((uint8_t)*p);
        if (!(byte >= 'a' && byte <= 'z') && byte != '_' && !(byte == ':' && takes_colon) &&
            !(ascii_is_digit(byte) && p > name))
            return false;
    }
    return *name;
}

/* Rewrites the list in place, and returns its fault or NULL. */
static const char *split_labels(weir_metric *metric)
{
    char *end = metric->labels, *rest = metric->labels;
    for (const char *label; (label = strtok_r(rest, ", ", &rest)); metric->label_count++) {
        if (!is_name(label, false) || strncmp(label, "__", 2) == 0 ||
            (metric->kind == WEIR_METRIC_HISTOGRAM && strcmp(label, "le") == 0))
            return "a label's name is bad or reserved";
        for (const char *earlier = metric->labels; earlier < end; earlier += strlen(earlier) + 1)
            if (strcmp(earlier, label) == 0)
                return "a label is repeated";
        size_t size = strlen(label) + 1;
        end = (char *)memmove(end, label, size) + size;
    }
    return metric->label_count > MOST_LABELS ? "it has more than 32 labels" : NULL;
}

static const char *fault_of(const weir_metric_options *options)
{
    if (!is_name(options->name, true) || strncmp(options->name, "weir_", 5) == 0)
        return "its name is bad or reserved";
    if ((unsigned)options->kind > WEIR_METRIC_HISTOGRAM)
        return "its kind is unknown";
    if (!options->bounds != !options->bound_count)
        return "`bounds` and `bound_count` go together";
    if (options->bounds && options->kind != WEIR_METRIC_HISTOGRAM)
        return "only a histogram has bounds";
    for (size_t i = 0; i < options->bound_count; i++)
        if (!isfinite(options->bounds[i]) || (i && options->bounds[i] <= options->bounds[i - 1]))
            return "its bounds must be finite and rising";
    return NULL;
}

/* Whether `name` is that of some lines of the metric. */
static bool writes_name(const weir_metric *metric, const char *name)
{
    size_t len = strlen(metric->name);
    if (strncmp(name, metric->name, len) != 0)
        return false;
    return !name[len] || (metric->kind == WEIR_METRIC_HISTOGRAM &&
                          (strcmp(name + len, "_bucket") == 0 || strcmp(name + len, "_sum") == 0 ||
                           strcmp(name + len, "_count") == 0));
}

static int enlist(weir_metric *metric)
{
    bool is_taken = false;
    roster_lock();
    LIST_FOR_EACH (node, &metrics) {
        const weir_metric *listed = CONTAINER_OF(node, weir_metric, link);
        is_taken |= writes_name(listed, metric->name) || writes_name(metric, listed->name);
    }
    if (!is_taken)
        list_append(&metrics, &metric->link);
    roster_unlock();
    return is_taken ? WEIR_EEXIST : 0;
}

static int build(weir_metric *metric, weir_metric_options *options, const char **fault)
{
    static const double usual_bounds[] = {0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05,
                                          0.1,    0.25,  0.5,    1,     2.5,  5,     10};
    enum { LINE_CELLS = CACHE_LINE_BYTES / sizeof(uint64_t) };
    list_init(&metric->link);
    if ((*fault = fault_of(options)))
        return WEIR_EINVAL;
    if (options->kind == WEIR_METRIC_HISTOGRAM && !options->bounds) {
        options->bounds = usual_bounds;
        options->bound_count = COUNT_OF(usual_bounds);
    }
    metric->kind = options->kind;
    metric->name = weir_strdup(options->name);
    metric->help = weir_strdup(options->help ? options->help : "");
    metric->labels = weir_strdup(options->labels ? options->labels : "");
    metric->bounds = weir_calloc(options->bound_count + 1, sizeof *metric->bounds);
    if (!metric->name || !metric->help || !metric->labels || !metric->bounds)
        return WEIR_ENOMEM;
    if ((*fault = split_labels(metric)))
        return WEIR_EINVAL;
    for (; metric->bound_count < options->bound_count; metric->bound_count++)
        metric->bounds[metric->bound_count] = options->bounds[metric->bound_count];
    metric->bounds[metric->bound_count] = INFINITY;
    metric->stripe_cells = (metric->bound_count + 2 + LINE_CELLS - 1) / LINE_CELLS * LINE_CELLS;
    metric->max_series = options->max_series ? MIN(options->max_series, MOST_SERIES) : 1000;
    while (metric->label_count && metric->slot_mask < 2 * metric->max_series)
        metric->slot_mask = 2 * metric->slot_mask + 1;
    metric->slots = weir_calloc(metric->slot_mask + 1, sizeof *metric->slots);
    const char *others[MOST_LABELS];
    for (size_t i = 0; i < MOST_LABELS; i++)
        others[i] = "(other)";
    metric->other = new_series(metric, others, 0);
    return metric->slots && metric->other ? enlist(metric) : WEIR_ENOMEM;
}

int weir_metric_new(const weir_metric_options *given, weir_metric **made, weir_error *error)
{
    weir_metric_options options;
    if (weir_options_copy(&options, sizeof options, given) != 0 || !options.name)
        return weir_error_set(error, WEIR_EINVAL, "a metric needs WEIR_METRIC with a `name`");
    const char *fault = NULL;
    weir_metric *metric = weir_calloc(1, sizeof *metric);
    int err = metric ? build(metric, &options, &fault) : WEIR_ENOMEM;
    if (!err) {
        *made = metric;
        return 0;
    }
    weir_metric_free(metric);
    return weir_error_set(error, err, "make the metric \"%s\"%s%s", options.name, fault ? ": " : "",
                          fault ? fault : "");
}

void weir_metric_free(weir_metric *metric)
{
    if (!metric)
        return;
    roster_lock();
    list_remove(&metric->link);
    roster_unlock();
    for (size_t i = 0; metric->slots && i <= metric->slot_mask; i++)
        weir_free(metric->slots[i]);
    weir_free((void *)metric->slots);
    weir_free(metric->other);
    weir_free(metric->bounds);
    weir_free(metric->labels);
    weir_free(metric->help);
    weir_free(metric->name);
    weir_free(metric);
}
