/* metric_text.c: writes a program's own metrics in Prometheus's text format. */
#include "loop/metric.h"
#include "support/util.h"

#include <inttypes.h>
#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <weir/buffer/utf8.h>

struct page {
    weir_buf *text;
    int err; /* The first. Nothing is written after it. */
};

static WEIR_PRINTF(2, 3) void put(struct page *page, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (!page->err)
        page->err = weir_buf_vprintf(page->text, format, arguments);
    va_end(arguments);
}

/* Prometheus drops a whole page for one byte that is not UTF-8. Text with such bytes gets \xHH for them, and
 * so that it cannot look like another series, a backslash that is followed by an x gets that too. */
static void put_escaped(struct page *page, const char *text, bool in_quotes)
{
    weir_bytes all = weir_bytes_of_text(text);
    bool is_utf8 = weir_bytes_is_utf8(&all);
    for (const uint8_t *p = all.data; *p && !page->err; p++) {
        if ((*p >= 0x80 && !is_utf8) || (*p < ' ' && *p != '\n') || (*p == '\\' && p[1] == 'x'))
            put(page, "\\\\x%02X", *p);
        else if (*p == '\n' || *p == '\\' || (*p == '"' && in_quotes))
            put(page, "\\%c", *p == '\n' ? 'n' : *p);
        else
            page->err = weir_buf_append(page->text, p, 1);
    }
}

/* 15 digits spell 0.1 as people do, and 17 spell any number exactly. */
static void put_number(struct page *page, double number)
{
    char text[32];
    snprintf(text, sizeof text, "%.15g", number);
    if (isinf(number) || isnan(number))
        put(page, "%s", isnan(number) ? "NaN" : number > 0 ? "+Inf" : "-Inf");
    else if (strtod(text, NULL) == number)
        put(page, "%s", text);
    else
        put(page, "%.17g", number);
}

/* Begins a line, up to its number. */
static void put_name(struct page *page, const weir_metric *metric, const struct series *series,
                     const char *suffix, const double *bound)
{
    put(page, "%s%s", metric->name, suffix);
    const char *label = metric->labels, *value = series->values;
    for (size_t i = 0; i < metric->label_count; i++, label += strlen(label) + 1, value += strlen(value) + 1) {
        put(page, "%c%s=\"", i ? ',' : '{', label);
        put_escaped(page, value, true);
        put(page, "\"");
    }
    if (bound) {
        put(page, "%cle=\"", metric->label_count ? ',' : '{');
        put_number(page, *bound);
        put(page, "\"");
    }
    put(page, "%s ", bound || metric->label_count ? "}" : "");
}

static uint64_t read_cell(const weir_metric *metric, const struct series *series, size_t stripe, size_t cell)
{
    return atomic_load_explicit(&series->cells[stripe * metric->stripe_cells + cell], memory_order_relaxed);
}

static void put_series(struct page *page, const weir_metric *metric, const struct series *series)
{
    bool is_histogram = metric->kind == WEIR_METRIC_HISTOGRAM;
    uint64_t count = 0;
    for (size_t bucket = 0; is_histogram && bucket <= metric->bound_count; bucket++) {
        for (size_t stripe = 0; stripe < metric_stripes(metric); stripe++)
            count += read_cell(metric, series, stripe, 1 + bucket);
        put_name(page, metric, series, "_bucket", &metric->bounds[bucket]);
        put(page, "%" PRIu64 "\n", count);
    }
    double sum = 0;
    for (size_t stripe = 0; stripe < metric_stripes(metric); stripe++)
        sum += metric_number_of(read_cell(metric, series, stripe, 0));
    put_name(page, metric, series, is_histogram ? "_sum" : "", NULL);
    put_number(page, sum);
    put(page, "\n");
    if (is_histogram) {
        put_name(page, metric, series, "_count", NULL);
        put(page, "%" PRIu64 "\n", count);
    }
}

static void put_metric(struct page *page, const weir_metric *metric)
{
    static const char *const kinds[] = {"counter", "gauge", "histogram"};
    if (*metric->help) {
        put(page, "# HELP %s ", metric->name);
        put_escaped(page, metric->help, false);
        put(page, "\n");
    }
    put(page, "# TYPE %s %s\n", metric->name, kinds[metric->kind]);
    for (size_t i = 0; i <= metric->slot_mask; i++) {
        const struct series *series = atomic_load(&metric->slots[i]);
        if (series)
            put_series(page, metric, series);
    }
    if (!metric->label_count || metric->has_overflowed)
        put_series(page, metric, metric->other);
}

int metric_write_all(weir_buf *text)
{
    if (list_is_empty(metric_list()))
        return 0;
    /* The program's locale may have a decimal comma. */
    locale_t plain = newlocale(LC_ALL_MASK, "C", NULL);
    if (!plain)
        return WEIR_ENOMEM;
    locale_t usual = uselocale(plain);
    struct page page = {.text = text};
    LIST_FOR_EACH (node, metric_list())
        put_metric(&page, CONTAINER_OF(node, weir_metric, link));
    uselocale(usual);
    freelocale(plain);
    return page.err;
}
