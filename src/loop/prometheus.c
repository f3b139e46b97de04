/* prometheus.c: renders the figures of loops, pools and executors in Prometheus's text format.
 * That wants each metric's samples together, so all sources are sampled first and then written by metric. */
#include "loop/metric.h"
#include "loop/state.h"

#include <inttypes.h>
#include <weir/base/memory.h>

enum source { SOURCE_LOOP, SOURCE_POOL, SOURCE_EXECUTOR };

struct sample {
    enum source source;
    const char *label;
    size_t loop_index;
    const weir_pool *pool;
    union {
        weir_loop_stats loop;
        weir_pool_stats pool;
        weir_executor_stats executor;
    } stats;
};

struct metric {
    enum source source;
    size_t offset;
    const char *name, *help; /* by convention the name gives the type and the unit */
};

static_assert(sizeof(size_t) == sizeof(uint64_t), "a pool's figures are read like the others");
#define OF_LOOP(field) SOURCE_LOOP, offsetof(weir_loop_stats, field)
#define OF_POOL(field) SOURCE_POOL, offsetof(weir_pool_stats, field)
#define OF_EXECUTOR(field) SOURCE_EXECUTOR, offsetof(weir_executor_stats, field)

static const struct metric metrics[] = {
    {OF_LOOP(connections), "weir_loop_connections", "Connections that are open."},
    {OF_LOOP(connections_opened), "weir_loop_connections_opened_total", "Connections accepted or made."},
    {OF_LOOP(received_bytes), "weir_loop_received_bytes_total", "Bytes read from sockets."},
    {OF_LOOP(sent_bytes), "weir_loop_sent_bytes_total", "Bytes written to sockets."},
    {OF_LOOP(events), "weir_loop_events_total", "Events that sockets brought to channels."},
    {OF_LOOP(queued_tasks), "weir_loop_queued_tasks", "Tasks that wait to run."},
    {OF_LOOP(tasks_run), "weir_loop_tasks_total", "Tasks run."},
    {OF_LOOP(timers), "weir_loop_timers", "Timers that are running."},
    {OF_LOOP(poller_rebuilds), "weir_loop_poller_rebuilds_total", "Spinning pollers that were replaced."},
    {OF_LOOP(busy_ns), "weir_loop_busy_seconds_total", "Time in turns, less their waits."},
    {OF_LOOP(cpu_ns), "weir_loop_cpu_seconds_total", "Processor time of the loop's thread."},
    {OF_LOOP(current_turn_ns), "weir_loop_current_turn_seconds", "Age of the turn in progress."},
    {OF_LOOP(yields), "weir_loop_yields_total", "Times that a channel waited for a later turn."},
    {OF_LOOP(held_bytes), "weir_loop_held_bytes", "Memory of connections that have a limit or a budget."},
    {OF_LOOP(budget_pauses), "weir_loop_budget_pauses_total", "Connections paused for a memory budget."},
    {OF_LOOP(shed_at_limit), "weir_loop_shed_at_limit_total", "Connections aborted at their memory limit."},
    {OF_LOOP(shed_at_budget), "weir_loop_shed_at_budget_total", "Connections aborted for a memory budget."},
    {OF_POOL(used_blocks), "weir_pool_used_blocks", "Blocks that somebody holds."},
    {OF_POOL(used_bytes), "weir_pool_used_bytes", "Capacity of the blocks that somebody holds."},
    {OF_POOL(cached_bytes), "weir_pool_cached_bytes", "Free memory that is set aside for reuse."},
    {OF_POOL(resident_bytes), "weir_pool_resident_bytes", "Memory taken from the system."},
    {OF_POOL(mapped_bytes), "weir_pool_mapped_bytes", "Address space taken from the system."},
    {OF_POOL(refusals), "weir_pool_refusals_total", "Requests that failed for want of memory."},
    {OF_EXECUTOR(threads), "weir_executor_threads", "Threads that have started."},
    {OF_EXECUTOR(running_jobs), "weir_executor_running_jobs", "Jobs that are running."},
    {OF_EXECUTOR(queued_jobs), "weir_executor_queued_jobs", "Jobs that wait for a thread."},
    {OF_EXECUTOR(completed_jobs), "weir_executor_completed_jobs_total", "Jobs that have run."},
    {OF_EXECUTOR(refused_jobs), "weir_executor_refused_jobs_total", "Jobs refused because too many waited."},
};

struct report {
    struct sample *samples;
    size_t count;
    weir_buf *text;
    int err; /* the first; nothing is written after it */
};

static void sample_pool(struct report *report, weir_pool *pool, const char *label)
{
    for (size_t i = 0; i < report->count; i++)
        if (report->samples[i].pool == pool)
            return;
    struct sample *sample = &report->samples[report->count++];
    *sample = (struct sample){SOURCE_POOL, label, .pool = pool, .stats.pool = WEIR_POOL_STATS};
    weir_pool_get_stats(pool, &sample->stats.pool);
}

static void sample_group(struct report *report, const weir_group *group)
{
    for (size_t i = 0; i < group->size; i++) {
        struct sample *sample = &report->samples[report->count++];
        *sample = (struct sample){SOURCE_LOOP, group->entry.label, i, .stats.loop = WEIR_LOOP_STATS};
        weir_loop_get_stats(group->loops[i], &sample->stats.loop);
    }
    sample_pool(report, group->loops[0]->pool, group->entry.label);
}

static int sample_all(struct report *report)
{
    size_t most = 1;
    LIST_FOR_EACH (node, roster_list(ROSTER_GROUPS))
        most += CONTAINER_OF(node, weir_group, entry.link)->size + 1;
    LIST_FOR_EACH (node, roster_list(ROSTER_EXECUTORS))
        most++;
    report->samples = weir_calloc(most, sizeof *report->samples);
    if (!report->samples)
        return WEIR_ENOMEM;

    /* No group has an empty name, so this label is the default pool's alone. */
    sample_pool(report, weir_pool_default(), "");
    LIST_FOR_EACH (node, roster_list(ROSTER_GROUPS))
        sample_group(report, CONTAINER_OF(node, weir_group, entry.link));
    LIST_FOR_EACH (node, roster_list(ROSTER_EXECUTORS)) {
        struct roster_entry *entry = CONTAINER_OF(node, struct roster_entry, link);
        struct sample *sample = &report->samples[report->count++];
        *sample = (struct sample){SOURCE_EXECUTOR, entry->label, .stats.executor = WEIR_EXECUTOR_STATS};
        weir_executor_get_stats(executor_of_entry(entry), &sample->stats.executor);
    }
    return 0;
}

static WEIR_PRINTF(2, 3) void put(struct report *report, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (!report->err)
        report->err = weir_buf_vprintf(report->text, format, arguments);
    va_end(arguments);
}

/* Not %f, whose decimal point follows the program's locale. */
static void put_seconds(struct report *report, uint64_t ns)
{
    put(report, "%" PRIu64 ".%09" PRIu64, ns / (1000 * NS_PER_MS), ns % (1000 * NS_PER_MS));
}

static void put_escaped(struct report *report, const char *label)
{
    for (;;) {
        size_t plain = strcspn(label, "\\\"\n");
        put(report, "%.*s", (int)plain, label);
        if (!label[plain])
            return;
        put(report, "\\%c", label[plain] == '\n' ? 'n' : label[plain]);
        label += plain + 1;
    }
}

/* Leaves the braces open, for one more label. */
static void put_series(struct report *report, const char *name, const struct sample *sample)
{
    put(report, "%s{%s=\"", name, sample->source == SOURCE_EXECUTOR ? "executor" : "group");
    put_escaped(report, sample->label);
    put(report, "\"");
    if (sample->source == SOURCE_LOOP)
        put(report, ",loop=\"%zu\"", sample->loop_index);
}

static void put_metric(struct report *report, const struct metric *metric)
{
    put(report, "# HELP %s %s\n", metric->name, metric->help);
    put(report, "# TYPE %s %s\n", metric->name, strstr(metric->name, "_total") ? "counter" : "gauge");
    for (const struct sample *sample = report->samples; sample < report->samples + report->count; sample++) {
        if (sample->source != metric->source)
            continue;
        uint64_t value;
        memcpy(&value, (const char *)&sample->stats + metric->offset, sizeof value);
        put_series(report, metric->name, sample);
        put(report, "} ");
        if (strstr(metric->name, "_seconds"))
            put_seconds(report, value);
        else
            put(report, "%" PRIu64, value);
        put(report, "\n");
    }
}

static void put_lag(struct report *report, const struct sample *sample)
{
    uint64_t turns = 0;
    for (size_t i = 0; i < WEIR_LAG_BUCKETS; i++) {
        turns += sample->stats.loop.lag[i];
        put_series(report, "weir_loop_lag_seconds_bucket", sample);
        put(report, ",le=\"");
        if (i < WEIR_LAG_BUCKETS - 1)
            put_seconds(report, WEIR_LAG_BUCKET_NS(i));
        else
            put(report, "+Inf");
        put(report, "\"} %" PRIu64 "\n", turns);
    }
    put_series(report, "weir_loop_lag_seconds_sum", sample);
    put(report, "} ");
    put_seconds(report, sample->stats.loop.busy_ns);
    put(report, "\n");
    put_series(report, "weir_loop_lag_seconds_count", sample);
    put(report, "} %" PRIu64 "\n", turns);
}

int weir_metrics_write(weir_buf *text)
{
    size_t len_before = text->bytes.len;
    struct report report = {.text = text};
    roster_lock();
    report.err = sample_all(&report);
    for (size_t i = 0; i < COUNT_OF(metrics) && !report.err; i++)
        put_metric(&report, &metrics[i]);
    put(&report, "# HELP weir_loop_lag_seconds Length of each turn, less its wait.\n"
                 "# TYPE weir_loop_lag_seconds histogram\n");
    for (size_t i = 0; i < report.count; i++)
        if (report.samples[i].source == SOURCE_LOOP)
            put_lag(&report, &report.samples[i]);
    if (!report.err)
        report.err = metric_write_all(text);
    roster_unlock();
    weir_free(report.samples);
    if (report.err)
        weir_buf_truncate(text, len_before);
    return report.err;
}
