/* stats.c: reads a loop's figures from outside. The loop keeps them with plain stores, and takes no lock. */
#include "base/clock.h"
#include "loop/state.h"

#include <string.h>

void stats_copy(void *to, const void *from, size_t size)
{
    size_t wanted;
    memcpy(&wanted, to, sizeof wanted);
    if (wanted > sizeof wanted)
        memcpy((char *)to + sizeof wanted, (const char *)from + sizeof wanted,
               MIN(wanted, size) - sizeof wanted);
}

uint64_t stats_turn_age_ns(const weir_loop *loop, uint64_t *began_ns)
{
    /* The clock comes first: a reader that is held up between the two must not blame the loop. */
    uint64_t now_ns = loop->core.network->now_ns(loop->core.network);
    *began_ns = loop->gauges.busy_since_ns;
    return now_ns > *began_ns ? now_ns - *began_ns : 0;
}

/* The kernel keeps this figure, so it costs the loop nothing. */
static uint64_t cpu_ns(const struct loop_gauges *gauges)
{
    clockid_t clock = gauges->cpu_clock;
    uint64_t running_ns = clock ? clock_read_ns(clock) : 0, final_ns = gauges->final_cpu_ns;
    return final_ns ? final_ns : running_ns;
}

void weir_loop_get_stats(const weir_loop *loop, weir_loop_stats *stats)
{
    const struct loop_counters *counters = &loop->core.counters;
    uint64_t began_ns;
    weir_loop_stats all = {
        .connections = counters->connections,
        .connections_opened = counters->connections_opened,
        .received_bytes = counters->bytes_received,
        .sent_bytes = counters->bytes_sent,
        .events = counters->events,
        .queued_tasks = tasks_queued(loop),
        .tasks_run = loop->tasks.ran,
        .timers = loop->gauges.timers,
        .poller_rebuilds = loop->gauges.rebuilds,
        .busy_ns = loop->gauges.busy_ns,
        .cpu_ns = cpu_ns(&loop->gauges),
        .current_turn_ns = stats_turn_age_ns(loop, &began_ns),
        .yields = counters->yields,
        .held_bytes = counters->held_bytes,
        .budget_pauses = counters->budget_pauses,
        .shed_at_limit = counters->shed_at_limit,
        .shed_at_budget = counters->shed_at_budget,
    };
    for (size_t i = 0; i < WEIR_LAG_BUCKETS; i++)
        all.lag[i] = loop->gauges.lag[i];
    stats_copy(stats, &all, sizeof all);
}
