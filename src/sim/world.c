/* world.c: one run: a queue of events, and a clock that leaps from each to the next. */
#include "sim/socket.h"

#include <stdio.h>
#include <weir/base/memory.h>

int sim_new(const weir_sim_options *options, uint64_t seed, weir_leak_detection leaks, weir_sim **made)
{
    weir_sim *sim = weir_calloc(1, sizeof *sim + options->state_size);
    if (!sim)
        return WEIR_ENOMEM;
    sim->options = *options;
    sim->seed = sim->random_state = seed;
    sim->now_ns = SIM_START_NS;
    sim->references = 1;
    list_init(&sim->datagrams);
    list_init(&sim->partitions);
    list_init(&sim->jobs);
    sim_draw_weather(sim);
    /* Unpooled, so that a sanitizer sees each block. */
    int err = weir_pool_new(&WEIR_POOL(.unpooled = true, .leaks = leaks), &sim->pool, NULL);
    if (!err)
        err = sim_event_init(sim, &sim->next_job, sim_run_job);
    if (!err)
        err = sim_event_init(sim, &sim->next_fault, sim_strike_somewhere);
    if (err)
        sim_release(sim);
    else
        *made = sim;
    return err;
}

void sim_release(weir_sim *sim)
{
    if (--sim->references)
        return;
    sim_hosts_free(sim);
    sim_datagrams_drop(sim);
    heap_destroy(&sim->events);
    weir_pool_release(sim->pool);
    weir_free(sim->sockets);
    weir_free(sim);
}

void *weir_sim_state(weir_sim *sim)
{
    return sim->options.state_size ? sim->state : NULL;
}

uint64_t weir_sim_seed(const weir_sim *sim)
{
    return sim->seed;
}

uint64_t weir_sim_now_ms(const weir_sim *sim)
{
    return (sim->now_ns - SIM_START_NS) / NS_PER_MS;
}

void sim_fail(weir_sim *sim, const weir_error *error)
{
    if (sim->failure.code)
        return;
    sim_trace(sim, NULL, "FAILED: %s", error->message);
    sim->failure = *error;
}

bool weir_sim_check(weir_sim *sim, bool holds, const char *format, ...)
{
    if (holds)
        return true;
    weir_error error = {.code = WEIR_EPROTO};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error.message, sizeof error.message, format, arguments);
    va_end(arguments);
    sim_fail(sim, &error);
    return false;
}

/* Events */

int sim_event_init(weir_sim *sim, struct sim_event *event, void (*fire)(struct sim_event *event))
{
    *event = (struct sim_event){HEAP_ABSENT, fire};
    return heap_reserve(&sim->events);
}

void sim_event_destroy(weir_sim *sim, struct sim_event *event)
{
    heap_remove(&sim->events, &event->heap_index);
    heap_unreserve(&sim->events);
}

void sim_event_at(weir_sim *sim, struct sim_event *event, uint64_t when_ns)
{
    if (when_ns == NEVER)
        heap_remove(&sim->events, &event->heap_index);
    else
        heap_set(&sim->events, &event->heap_index, MAX(when_ns, sim->now_ns));
}

uint64_t sim_event_due_ns(const weir_sim *sim, const struct sim_event *event)
{
    return event->heap_index == HEAP_ABSENT ? NEVER : sim->events.entries[event->heap_index].deadline;
}

bool sim_step(weir_sim *sim, uint64_t limit_ns)
{
    if (!sim->events.count || sim->events.entries[0].deadline > limit_ns)
        return false;
    struct sim_event *event = CONTAINER_OF(sim->events.entries[0].member, struct sim_event, heap_index);
    sim->now_ns = MAX(sim->now_ns, sim->events.entries[0].deadline);
    heap_remove(&sim->events, &event->heap_index);

    /* A loop that waits for a group to stop is still the current one, but has no part in this event. */
    weir_loop *waiting = weir_loop_current();
    loop_leave(NULL);
    sim->depth++;
    event->fire(event);
    if (sim->options.invariant && !sim->stopped && !sim->failure.code)
        sim->options.invariant(sim, sim->test_arg);
    sim->depth--;
    loop_leave(waiting);
    sim_record_step(sim, false);

    weir_sim_check(sim, ++sim->events_fired <= sim->options.max_events,
                   "more than %zu events: something spins, or `max_events` is too low",
                   sim->options.max_events);
    return true;
}

/* Time */

static bool is_the_test(weir_sim *sim)
{
    return weir_sim_check(sim, sim->depth == 0, "only the test itself may run or stop the simulation");
}

bool weir_sim_run_until(weir_sim *sim, const bool *done, uint64_t timeout_ms)
{
    if (!is_the_test(sim))
        return *done;
    uint64_t limit_ns = deadline_after(sim->now_ns, timeout_ms);
    while (!*done && !sim->failure.code) {
        if (sim_step(sim, limit_ns))
            continue;
        if (limit_ns != NEVER)
            sim->now_ns = MAX(sim->now_ns, limit_ns);
        break;
    }
    return *done;
}

void weir_sim_run(weir_sim *sim, uint64_t duration_ms)
{
    weir_sim_run_until(sim, &(bool){false}, duration_ms);
}

void weir_sim_stop(weir_sim *sim)
{
    if (!is_the_test(sim) || sim->stopped)
        return;
    sim_trace(sim, NULL, "the test ends");
    sim->stopped = true;
    sim->faults = 0;
    sim_heal_all(sim);
    sim_hosts_stop(sim);

    weir_pool_stats stats = WEIR_POOL_STATS;
    weir_pool_get_stats(sim->pool, &stats);
    weir_sim_check(sim, sim->references == 1, "leak: a channel, a timer, a server or a group was not freed");
    weir_sim_check(sim, !stats.used_blocks, "leak: %zu bytes, in %zu of the pool's blocks, were not released",
                   stats.used_bytes, stats.used_blocks);
}
