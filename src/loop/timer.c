/* timer.c: timers on a loop's heap. Each reserves its place when it is made, so starting cannot fail. */
#include "loop/state.h"

#include <weir/base/memory.h>

int timer_init(weir_timer *timer, weir_loop *loop, weir_callback *callback, void *arg)
{
    *timer = (weir_timer){.loop = loop, .callback = callback, .arg = arg, .heap_index = HEAP_ABSENT};
    return loop->timers_closed ? 0 : heap_reserve(&loop->timers);
}

void timer_destroy(weir_timer *timer)
{
    weir_timer_stop(timer);
    /* After the end any thread may be here, so the heap is left alone. */
    if (!timer->loop->timers_closed)
        heap_unreserve(&timer->loop->timers);
}

int weir_timer_new(weir_loop *loop, weir_callback *callback, void *arg, weir_timer **timer)
{
    if (!weir_loop_is_current(loop))
        return WEIR_ETHREAD;
    weir_timer *made = weir_malloc(sizeof *made);
    int err = made ? timer_init(made, loop, callback, arg) : WEIR_ENOMEM;
    if (err) {
        weir_free(made);
        return err;
    }
    loop_retain(loop);
    *timer = made;
    return 0;
}

void weir_timer_start(weir_timer *timer, uint64_t delay_ms, uint64_t period_ms)
{
    weir_loop *loop = timer->loop;
    /* A timer that restarts whenever it is called would otherwise be cancelled for ever. */
    if (loop->timers_closed)
        return;
    timer->period_ms = period_ms;
    heap_set(&loop->timers, &timer->heap_index, deadline_after(weir_loop_now_ns(loop), delay_ms));
}

void weir_timer_stop(weir_timer *timer)
{
    heap_remove(&timer->loop->timers, &timer->heap_index);
}

void weir_timer_free(weir_timer *timer)
{
    if (!timer)
        return;
    timer_destroy(timer);
    loop_release(timer->loop);
    weir_free(timer);
}

static weir_timer *earliest(const weir_loop *loop)
{
    return CONTAINER_OF(loop->timers.entries[0].member, weir_timer, heap_index);
}

/* The first beat after `now_ns`, in step with the one that was due. */
static uint64_t next_beat(uint64_t due_ns, uint64_t now_ns, uint64_t period_ms)
{
    uint64_t missed = (now_ns - due_ns) / NS_PER_MS / period_ms;
    return deadline_after(due_ns + missed * period_ms * NS_PER_MS, period_ms);
}

/* Timers that these timers start wait for the next turn, even with no delay. */
void timers_run(weir_loop *loop)
{
    struct heap *heap = &loop->timers;
    uint64_t began_ns = loop->core.now_ns, first_new = heap->next_order;
    for (size_t count = 1; heap->count > 0; count++) {
        uint64_t due_ns = heap->entries[0].deadline;
        if (due_ns > began_ns || heap->entries[0].order >= first_new)
            break;
        weir_timer *timer = earliest(loop);
        if (timer->period_ms)
            heap_set(heap, &timer->heap_index, next_beat(due_ns, loop->core.now_ns, timer->period_ms));
        else
            heap_remove(heap, &timer->heap_index);
        timer->callback(timer->arg, 0);
        if (loop_allowance_spent(loop, count, began_ns))
            break;
    }
}

void timers_close(weir_loop *loop)
{
    loop->timers_closed = true;
    while (loop->timers.count > 0) {
        weir_timer *timer = earliest(loop);
        weir_timer_stop(timer);
        timer->callback(timer->arg, WEIR_ECANCELED);
    }
}
