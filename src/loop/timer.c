/* timer.c: timers in a loop's queue. Each reserves its place when it is made, so starting cannot fail. */
#include "loop/state.h"

#include <weir/base/memory.h>

int alarm_init(struct loop_alarm *alarm, weir_loop *loop)
{
    alarm->place = HEAP_ABSENT;
    return loop->state >= LOOP_CANCELLING_TIMERS ? 0 : heap_reserve(&loop->timers.heap);
}

void alarm_destroy(struct loop_alarm *alarm, weir_loop *loop)
{
    alarm_stop(alarm, loop);
    /* After the end any thread may be here, so the queue is left alone. */
    if (loop->state < LOOP_CANCELLING_TIMERS)
        heap_unreserve(&loop->timers.heap);
}

static uint64_t add_ns(uint64_t time_ns, uint64_t delay_ns)
{
    return time_ns + MIN(delay_ns, NEVER - time_ns);
}

void alarm_start(struct loop_alarm *alarm, weir_loop *loop, uint64_t delay_ms)
{
    /* A timer that restarts whenever it is called would otherwise be cancelled for ever. */
    if (loop->state < LOOP_CANCELLING_TIMERS)
        timer_queue_set(&loop->timers, &alarm->place, deadline_after(weir_loop_now_ns(loop), delay_ms));
}

void alarm_stop(struct loop_alarm *alarm, weir_loop *loop)
{
    timer_queue_remove(&loop->timers, &alarm->place);
}

/* The first beat after `now_ns`, in step with the one that was due. */
static uint64_t next_beat(uint64_t due_ns, uint64_t now_ns, uint64_t period_ns)
{
    return add_ns(now_ns - (now_ns - due_ns) % period_ns, period_ns);
}

static void ring_timer(struct loop_alarm *alarm, uint64_t due_ns, int status)
{
    weir_timer *timer = CONTAINER_OF(alarm, weir_timer, alarm);
    weir_loop *loop = timer->loop;
    if (timer->period_ns && status >= 0)
        timer_queue_set(&loop->timers, &alarm->place, next_beat(due_ns, loop->core.now_ns, timer->period_ns));
    timer->callback(timer->arg, MIN(status, 0));
}

int timer_init(weir_timer *timer, weir_loop *loop, weir_callback *callback, void *arg)
{
    *timer = (weir_timer){.alarm.ring = ring_timer, .loop = loop, .callback = callback, .arg = arg};
    return alarm_init(&timer->alarm, loop);
}

void timer_destroy(weir_timer *timer)
{
    alarm_destroy(&timer->alarm, timer->loop);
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
    timer->period_ns = deadline_after(0, period_ms);
    alarm_start(&timer->alarm, timer->loop, delay_ms);
}

void weir_timer_start_ns(weir_timer *timer, uint64_t delay_ns, uint64_t period_ns)
{
    weir_loop *loop = timer->loop;
    if (loop->state >= LOOP_CANCELLING_TIMERS)
        return;
    loop->core.transport->waits_exactly = true;
    timer->period_ns = period_ns;
    timer_queue_set(&loop->timers, &timer->alarm.place, add_ns(weir_loop_now_ns(loop), delay_ns));
}

void weir_timer_stop(weir_timer *timer)
{
    alarm_stop(&timer->alarm, timer->loop);
}

void weir_timer_free(weir_timer *timer)
{
    if (!timer)
        return;
    timer_destroy(timer);
    loop_release(timer->loop);
    weir_free(timer);
}

static void ring(weir_loop *loop, struct heap_entry entry, int status)
{
    struct loop_alarm *alarm = CONTAINER_OF(entry.member, struct loop_alarm, place);
    alarm_stop(alarm, loop);
    alarm->ring(alarm, entry.deadline, status);
}

/* Timers that these timers start wait for the next turn, even with no delay. */
static void ring_until(weir_loop *loop, uint64_t until_ns)
{
    uint64_t began_ns = loop->core.now_ns, first_new = loop->timers.heap.next_order;
    /* The allowance ends this run before the clock has moved on much further. */
    int status = loop_look_is_stale(&loop->core) ? ALARM_LOOK_IS_STALE : 0;
    share_begin_phase();
    for (size_t count = 1;; count++) {
        const struct heap_entry *first = timer_queue_first(&loop->timers);
        if (!first || first->deadline > until_ns || first->order >= first_new)
            break;
        ring(loop, *first, status);
        if (loop_allowance_spent(loop, count, began_ns))
            break;
    }
}

void timers_run(weir_loop *loop)
{
    const struct heap_entry *first = timer_queue_first(&loop->timers);
    if (!first || first->deadline > loop->core.now_ns)
        return;
    /* A timer that this turn has started with no delay is no timeout, and is not worth a system call. */
    if (first->deadline == loop->core.now_ns) {
        ring_until(loop, first->deadline);
        return;
    }
    if (first->deadline > loop->core.looked_ns)
        look_catch_up(loop);
    ring_until(loop, loop->core.looked_ns);
}

void timers_close(weir_loop *loop)
{
    for (const struct heap_entry *first; (first = timer_queue_first(&loop->timers));)
        ring(loop, *first, WEIR_ECANCELED);
}
