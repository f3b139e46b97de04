/* scheduler.c: the channels of one loop: which are scheduled, which have deadlines, and how they all stop.
 *
 * Stalled and lingering channels are found by a sweep, not by timers, so that closing cannot fail and a
 * channel whose sends complete costs one list move for each deadline, not for each send. */
#include "channel/channel.h"
#include "channel/drain.h"

#include <weir/base/memory.h>

enum {
    ROUNDS_PER_TURN = 8, /* settling one channel may schedule another, for ever */
    SEND_NS = 5000,
    SENDS_PER_TURN =
        SHARE_BUDGET_NS / SEND_NS, /* a broadcast may give a million channels something to send */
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
    struct list line; /* of channels that have yielded */
    uint64_t sweep_ns;
    struct loop_task measure;
    bool measure_is_queued;
};

static struct scheduler *scheduler_of(const weir_channel *channel)
{
    return (struct scheduler *)loop_core(channel->loop)->scheduler;
}

inline void scheduler_enqueue(weir_channel *channel)
{
    struct scheduler *scheduler = scheduler_of(channel);
    channel->flags |= SCHEDULED;
    channel->next_scheduled = NULL;
    struct schedule *schedule = channel->flags & IS_CHILD ? &scheduler->children : &scheduler->others;
    *schedule->end = channel;
    schedule->end = &channel->next_scheduled;
    scheduler->base.due_ns = 0;
}

void scheduler_line_up(weir_channel *channel)
{
    struct scheduler *scheduler = scheduler_of(channel);
    list_append(&scheduler->line, &channel->extras->yield_link);
    scheduler->base.due_ns = 0;
}

bool scheduler_has_line(const weir_channel *channel)
{
    return !list_is_empty(&scheduler_of(channel)->line);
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
        delivery_check(channel);
    }
}

/* Settles the channel, and returns the one that was scheduled after it. */
static inline weir_channel *settle_one(weir_channel *channel)
{
    weir_channel *next = channel->next_scheduled;
    channel->flags &= ~(uint32_t)SCHEDULED;
    channel_settle(channel);
    return next;
}

static inline weir_channel *take_all(struct schedule *schedule)
{
    weir_channel *first = schedule->first;
    *schedule = (struct schedule){NULL, &schedule->first};
    return first;
}

/* Returns how many sends the turn has left. Once it has none, the rest stay at the front of the schedule. */
static int settle_others(struct schedule *schedule, int sends_left)
{
    weir_channel **end = schedule->end;
    for (weir_channel *channel = take_all(schedule); channel; share_end_visit()) {
        if (UNLIKELY(channel->flags & (FLUSH_DUE | SEND_DUE)) && sends_left-- == 0) {
            *end = schedule->first;
            *schedule = (struct schedule){channel, schedule->first ? schedule->end : end};
            return 0;
        }
        channel = settle_one(channel);
    }
    return sends_left;
}

/* Children that have finished are freed now, so that those of the next parent reuse their memory while it is
 * still in the cache. */
void scheduler_settle_children(weir_channel *parent)
{
    for (weir_channel *child = take_all(&scheduler_of(parent)->children); child;)
        child = settle_one(child);
}

/* Each burst takes its own channel off the front, so a turn of requests and replies leaves nothing to settle.
 */
void scheduler_work_early(weir_channel *channel)
{
    struct schedule *schedule = &scheduler_of(channel)->others;
    if (schedule->first == channel) {
        schedule->first = channel->next_scheduled;
        if (!schedule->first)
            schedule->end = &schedule->first;
        channel->flags &= ~(uint32_t)SCHEDULED;
    }
    channel_work(channel);
}

static bool has_scheduled(const struct scheduler *scheduler)
{
    return scheduler->children.first || scheduler->others.first;
}

/* Children go first, so that what they write leaves with their parent's other output. */
static inline void settle_rounds(struct scheduler *scheduler)
{
    int sends_left = SENDS_PER_TURN;
    share_begin_phase();
    for (int round = 0; has_scheduled(scheduler) && round < ROUNDS_PER_TURN && sends_left; round++) {
        if (scheduler->children.first)
            for (weir_channel *child = take_all(&scheduler->children); child; share_end_visit())
                child = settle_one(child);
        sends_left = settle_others(&scheduler->others, sends_left);
    }
}

/* Each gets a whole share. Those that yield again go to the back, behind those that the budget did not reach.
 */
static NOINLINE void serve_line(struct scheduler *scheduler)
{
    struct transport *transport = loop_core(scheduler->loop)->transport;
    if (transport->ops->expect_long_turn)
        transport->ops->expect_long_turn(transport);
    struct list due;
    list_init(&due);
    list_splice(&due, &scheduler->line);
    for (int64_t work_ns = 0; !list_is_empty(&due) && work_ns < SHARE_BUDGET_NS; work_ns += SEND_NS)
        work_ns += yield_end(CONTAINER_OF(due.next, struct channel_extras, yield_link)->channel);
    list_splice(&due, &scheduler->line);
    list_splice(&scheduler->line, &due);
}

static bool has_work(const struct scheduler *scheduler)
{
    return has_scheduled(scheduler) || !list_is_empty(&scheduler->line);
}

static void note_when_due(struct scheduler *scheduler)
{
    if (list_is_empty(&scheduler->watched))
        scheduler->sweep_ns = NEVER;
    scheduler->base.due_ns = has_work(scheduler) ? 0 : scheduler->sweep_ns;
}

static NOINLINE void settle_all(struct scheduler *scheduler)
{
    if (loop_core(scheduler->loop)->now_ns >= scheduler->sweep_ns)
        sweep(scheduler);
    if (UNLIKELY(!list_is_empty(&scheduler->line)))
        serve_line(scheduler);
    settle_rounds(scheduler);
    note_when_due(scheduler);
}

static void settle(struct loop_scheduler *base)
{
    struct scheduler *scheduler = (struct scheduler *)base;
    if (has_work(scheduler) || loop_core(scheduler->loop)->now_ns >= scheduler->sweep_ns) {
        settle_all(scheduler);
        return;
    }
    note_when_due(scheduler);
    share_begin_phase();
}

static void for_each_channel(struct loop_scheduler *base, void (*mark)(weir_channel *channel))
{
    struct scheduler *scheduler = (struct scheduler *)base;
    LIST_FOR_EACH (node, &scheduler->unwatched)
        mark(CONTAINER_OF(node, weir_channel, link));
    LIST_FOR_EACH (node, &scheduler->watched)
        mark(CONTAINER_OF(node, weir_channel, link));
}

static size_t retain_all(struct list *channels, weir_channel **copies)
{
    size_t count = 0;
    LIST_FOR_EACH (node, channels)
        copies[count++] = weir_channel_retain(CONTAINER_OF(node, weir_channel, link));
    return count;
}

/* It works from a copy, since a write or a close moves a channel between the lists. */
int weir_loop_walk_channels(weir_loop *loop, weir_channel_visitor *visit, void *arg)
{
    if (!weir_loop_is_current(loop))
        return WEIR_ETHREAD;
    struct scheduler *scheduler = (struct scheduler *)loop_core(loop)->scheduler;
    if (!scheduler || !scheduler->base.channels)
        return 0;
    weir_channel **copies = weir_calloc(scheduler->base.channels, sizeof(weir_channel *));
    if (!copies)
        return WEIR_ENOMEM;
    size_t count = retain_all(&scheduler->unwatched, copies);
    count += retain_all(&scheduler->watched, copies + count);
    int result = 0;
    for (size_t i = 0; i < count; i++) {
        if (!result)
            result = visit(copies[i], arg);
        weir_channel_release(copies[i]);
    }
    weir_free((void *)copies);
    return result;
}

static void measure_all(struct loop_task *task, int status)
{
    struct scheduler *scheduler = CONTAINER_OF(task, struct scheduler, measure);
    scheduler->measure_is_queued = false;
    for_each_channel(&scheduler->base, drain_measure);
}

/* A task runs after the next turn's socket events, so no receive that was under way is missed. */
void scheduler_measure_soon(weir_channel *channel)
{
    struct scheduler *scheduler = scheduler_of(channel);
    scheduler->measure.run = measure_all;
    if (!scheduler->measure_is_queued) /* A loop that has a channel takes tasks. */
        scheduler->measure_is_queued = loop_submit(scheduler->loop, &scheduler->measure) == 0;
}

static void abort_channel(weir_channel *channel)
{
    if (cohort_of(channel) && !channel_is_closed(channel))
        cohort_of(channel)->was_cut_short = true;
    /* Once FIN has been sent the output is whole, and a reset would destroy what the kernel still holds. */
    if (channel->state == CHANNEL_LINGERING) {
        delivery_stop(channel, WEIR_ECANCELED);
    } else if ((channel->flags & OUTPUT_ENDED) && !channel_is_closed(channel)) {
        channel_set_reason(channel, WEIR_ECANCELED);
        channel_end(channel, 0);
    } else {
        channel_abort(channel, WEIR_ECANCELED);
    }
}

static void drain_all(struct loop_scheduler *base)
{
    for_each_channel(base, drain_ask_if_due);
}

static void abort_all(struct loop_scheduler *base)
{
    for_each_channel(base, abort_channel);
}

static void drain_members(struct list *channels, struct cohort *cohort, bool adopts)
{
    LIST_FOR_EACH (node, channels) {
        weir_channel *channel = CONTAINER_OF(node, weir_channel, link);
        if (adopts && (channel->flags & IS_CHILD))
            cohort_adopt(cohort, channel);
        if (cohort_of(channel) == cohort)
            (cohort->deadline_ns ? drain_ask : abort_channel)(channel);
    }
}

void scheduler_drain_cohort(weir_loop *loop, struct cohort *cohort, bool adopts)
{
    struct scheduler *scheduler = (struct scheduler *)loop_core(loop)->scheduler;
    if (scheduler) {
        drain_members(&scheduler->unwatched, cohort, adopts);
        drain_members(&scheduler->watched, cohort, adopts);
    }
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
        list_init(&scheduler->line);
        loop_core(channel->loop)->scheduler = &scheduler->base;
    }
    list_append(&scheduler->unwatched, &channel->link);
    scheduler->base.channels++;
    if (cohort_of(channel))
        cohort_join(cohort_of(channel));
    return 0;
}

void scheduler_dismiss(weir_channel *channel)
{
    list_remove(&channel->link);
    scheduler_of(channel)->base.channels--;
    if (UNLIKELY(channel->holds_drain))
        drain_end_work(channel);
    if (cohort_of(channel))
        cohort_leave(cohort_of(channel));
    channel->flags |= SCHEDULED; /* so that channel_schedule never enqueues it again */
}
