/* scheduler.c: the channels of one loop: which are scheduled, which have deadlines, and how they all stop.
 *
 * Stalled and lingering channels are found by a sweep, not by timers, so that closing allocates nothing and a
 * channel whose sends complete costs one list move for each deadline, not for each send. */
#include "channel/channel.h"

#include <weir/base/memory.h>

enum {
    ROUNDS_PER_TURN = 8, /* settling one channel may schedule another, for ever */
    SWEEP_SPACING_MS = 20,
    LONGEST_DELAY_MS = 24 * 60 * 60 * 1000 /* well within what deadline_ms can tell apart */
};

struct schedule {
    weir_channel *first, **end;
};

struct scheduler {
    struct loop_scheduler base;
    weir_loop *loop;
    struct list unwatched, watched;
    struct schedule children, others;
    uint64_t sweep_ns;
};

static struct scheduler *scheduler_of(const weir_channel *channel)
{
    return (struct scheduler *)loop_core(channel->loop)->scheduler;
}

void scheduler_enqueue(weir_channel *channel)
{
    struct scheduler *scheduler = scheduler_of(channel);
    channel->flags |= SCHEDULED;
    channel->next_scheduled = NULL;
    struct schedule *schedule = channel->flags & IS_CHILD ? &scheduler->children : &scheduler->others;
    *schedule->end = channel;
    schedule->end = &channel->next_scheduled;
    scheduler->base.due_ns = 0;
}

static void sweep_within(struct scheduler *scheduler, uint64_t delay_ms)
{
    uint64_t when = deadline_after(loop_core(scheduler->loop)->now_ns, MAX(delay_ms, SWEEP_SPACING_MS));
    scheduler->sweep_ns = MIN(scheduler->sweep_ns, when);
    scheduler->base.due_ns = MIN(scheduler->base.due_ns, when);
}

void scheduler_watch(weir_channel *channel, uint64_t delay_ms)
{
    struct scheduler *scheduler = scheduler_of(channel);
    delay_ms = MIN(delay_ms, LONGEST_DELAY_MS);
    channel->flags |= WATCHED;
    channel->deadline_ms = (uint32_t)(weir_loop_now_ms(scheduler->loop) + delay_ms);
    list_remove(&channel->link);
    list_append(&scheduler->watched, &channel->link);
    sweep_within(scheduler, delay_ms);
}

static void sweep(struct scheduler *scheduler)
{
    uint32_t now_ms = (uint32_t)weir_loop_now_ms(scheduler->loop);
    struct list overdue;
    list_init(&overdue);
    scheduler->sweep_ns = NEVER;
    LIST_FOR_EACH (node, &scheduler->watched) {
        int32_t left_ms = (int32_t)(CONTAINER_OF(node, weir_channel, link)->deadline_ms - now_ms);
        if (left_ms > 0) {
            sweep_within(scheduler, (uint64_t)left_ms);
        } else {
            list_remove(node);
            list_append(&overdue, node);
        }
    }
    LIST_FOR_EACH (node, &overdue) {
        weir_channel *channel = CONTAINER_OF(node, weir_channel, link);
        list_remove(node);
        list_append(&scheduler->unwatched, node);
        channel->flags &= ~(uint32_t)WATCHED;
        stream_deadline(channel);
    }
}

static void settle_round(struct schedule *schedule)
{
    weir_channel *next = schedule->first;
    *schedule = (struct schedule){NULL, &schedule->first};
    while (next) {
        weir_channel *channel = next;
        next = channel->next_scheduled;
        channel->flags &= ~(uint32_t)SCHEDULED;
        channel_settle(channel);
    }
}

/* Children that have finished are freed now, so that those of the next parent reuse their memory while it is
 * still in the cache. */
void scheduler_settle_children(weir_channel *parent)
{
    settle_round(&scheduler_of(parent)->children);
}

static bool has_scheduled(const struct scheduler *scheduler)
{
    return scheduler->children.first || scheduler->others.first;
}

static void settle(struct loop_scheduler *base)
{
    struct scheduler *scheduler = (struct scheduler *)base;
    if (loop_core(scheduler->loop)->now_ns >= scheduler->sweep_ns)
        sweep(scheduler);
    /* Children go first, so that what they write leaves with their parent's other output. */
    for (int round = 0; has_scheduled(scheduler) && round < ROUNDS_PER_TURN; round++) {
        if (scheduler->children.first)
            settle_round(&scheduler->children);
        settle_round(&scheduler->others);
    }
    if (list_is_empty(&scheduler->watched))
        scheduler->sweep_ns = NEVER;
    base->due_ns = has_scheduled(scheduler) ? 0 : scheduler->sweep_ns;
}

static void for_each_channel(struct loop_scheduler *base, void (*mark)(weir_channel *channel))
{
    struct scheduler *scheduler = (struct scheduler *)base;
    LIST_FOR_EACH (node, &scheduler->unwatched)
        mark(CONTAINER_OF(node, weir_channel, link));
    LIST_FOR_EACH (node, &scheduler->watched)
        mark(CONTAINER_OF(node, weir_channel, link));
}

static void drain_channel(weir_channel *channel)
{
    if (!(channel->flags & IS_CHILD))
        channel_schedule(channel, DRAIN_DUE);
}

static void abort_channel(weir_channel *channel)
{
    /* One that only lingers has sent everything, and a reset could still destroy that. */
    if (channel->state == CHANNEL_LINGERING)
        channel_end(channel, 0);
    else
        channel_abort(channel, WEIR_ECANCELED);
}

static void drain_all(struct loop_scheduler *base)
{
    for_each_channel(base, drain_channel);
}

static void abort_all(struct loop_scheduler *base)
{
    for_each_channel(base, abort_channel);
}

static void free_scheduler(struct loop_scheduler *base)
{
    weir_free(base);
}

int scheduler_admit(weir_channel *channel)
{
    struct scheduler *scheduler = scheduler_of(channel);
    if (!scheduler) {
        scheduler = weir_malloc(sizeof *scheduler);
        if (!scheduler)
            return WEIR_ENOMEM;
        *scheduler = (struct scheduler){
            .base = {.settle = settle,
                     .drain = drain_all,
                     .abort = abort_all,
                     .free = free_scheduler,
                     .due_ns = NEVER},
            .loop = channel->loop,
            .children.end = &scheduler->children.first,
            .others.end = &scheduler->others.first,
            .sweep_ns = NEVER,
        };
        list_init(&scheduler->unwatched);
        list_init(&scheduler->watched);
        loop_core(channel->loop)->scheduler = &scheduler->base;
    }
    list_append(&scheduler->unwatched, &channel->link);
    scheduler->base.channels++;
    return 0;
}

void scheduler_dismiss(weir_channel *channel)
{
    list_remove(&channel->link);
    scheduler_of(channel)->base.channels--;
    channel->flags |= SCHEDULED; /* so that channel_schedule never enqueues it again */
}
