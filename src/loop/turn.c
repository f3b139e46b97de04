/* turn.c: one turn of a loop: wait, then sockets, timers, tasks and the scheduler, each for a bounded while.
 */
#include "base/log.h"
#include "loop/state.h"

/* When the loop has work of its own, apart from tasks. */
static uint64_t next_due_ns(weir_loop *loop)
{
    uint64_t due_ns = loop->trim_due_ns;
    const struct heap_entry *first_timer = timer_queue_first(&loop->timers);
    if (first_timer)
        due_ns = MIN(due_ns, first_timer->deadline);
    if (loop->core.scheduler)
        due_ns = MIN(due_ns, loop->core.scheduler->due_ns);
    if (UNLIKELY(loop->state > LOOP_RUNNING)) {
        uint64_t stop_ns = stop_due_ns(loop);
        due_ns = MIN(due_ns, stop_ns);
    }
    return due_ns;
}

uint64_t loop_prepare_to_wait(weir_loop *loop)
{
    if (!loop->core.transport)
        return NEVER;
    uint64_t due_ns = next_due_ns(loop);
    if (due_ns <= loop->core.now_ns || !tasks_sleep(loop))
        return 0;
    return due_ns == NEVER ? NEVER : due_ns - loop->core.now_ns;
}

/* Any turn may have left blocks in a cache. Once the pool has none to give back, an idle loop sleeps on. */
static void trim_pool(weir_loop *loop)
{
    uint64_t now_ns = loop->core.now_ns;
    if (now_ns >= loop->trim_due_ns) {
        bool more = weir_pool_trim(loop->pool, now_ns / NS_PER_MS);
        more |= log_count_left_out(false); /* which needs a look soon after the last turn too */
        loop->trim_due_ns = more ? deadline_after(now_ns, TRIM_INTERVAL_MS) : NEVER;
    } else if (loop->trim_due_ns == NEVER && loop->driver != DRIVEN_BY_HOST) {
        loop->trim_due_ns = deadline_after(now_ns, TRIM_INTERVAL_MS);
    }
}

/* The clock is read afresh, or the next wait would overrun a timer by the length of this turn. */
static void record_turn(weir_loop *loop, uint64_t began_ns)
{
    struct loop_gauges *gauges = &loop->gauges;
    uint64_t busy_ns = loop_read_clock(loop) - began_ns;
    uint64_t units = busy_ns ? (busy_ns - 1) / WEIR_LAG_BUCKET_NS(0) : 0;
    int bucket = units ? 64 - __builtin_clzll(units) : 0;
    counter_add(&gauges->lag[MIN(bucket, WEIR_LAG_BUCKETS - 1)], 1);
    counter_add(&gauges->busy_ns, busy_ns);
    atomic_store_explicit(&gauges->timers, timer_queue_count(&loop->timers), memory_order_relaxed);
    atomic_store_explicit(&gauges->rebuilds, loop->core.transport->rebuilds, memory_order_relaxed);
}

bool loop_turn(weir_loop *loop, uint64_t max_wait_ns)
{
    struct transport *transport = loop->core.transport;
    if (!transport)
        return false;
    weir_loop *previous = loop_current;
    loop_current = loop;
    loop->in_turn = true;

    uint64_t timeout_ns = max_wait_ns ? loop_prepare_to_wait(loop) : 0;
    timeout_ns = MIN(timeout_ns, max_wait_ns);
    uint64_t slept_at_ns = loop->core.now_ns;
    transport->ops->wait(transport, timeout_ns);
    tasks_rise(loop);
    uint64_t began_ns = loop_read_clock(loop);
    atomic_store_explicit(&loop->gauges.busy_since_ns, began_ns, memory_order_relaxed);

    share_reset();
    look_dispatch(loop, slept_at_ns, began_ns - slept_at_ns >= timeout_ns || tasks_waiting(loop));
    timers_run(loop);
    tasks_run(loop);
    loop_settle(loop);
    trim_pool(loop);
    record_turn(loop, began_ns);
    if (UNLIKELY(atomic_load_explicit(&loop->stop.deadline_ns, memory_order_relaxed) != NEVER))
        stop_advance(loop);
    if (CHECKS_INVARIANTS)
        loop_check(loop);

    atomic_store_explicit(&loop->gauges.busy_since_ns, NEVER, memory_order_relaxed);
    loop->in_turn = false;
    loop_current = previous;
    return loop->core.transport != NULL;
}
