/* host.c: the channels of one loop: which are scheduled, which have deadlines, and how they all stop.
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

struct host {
    struct loop_tenant tenant;
    weir_loop *loop;
    struct list unwatched, watched;
    struct schedule children, others;
    uint64_t sweep_ns;
};

static struct host *host_of(const weir_channel *channel)
{
    return (struct host *)loop_core(channel->loop)->tenant;
}

void host_schedule(weir_channel *channel)
{
    struct host *host = host_of(channel);
    channel->flags |= SCHEDULED;
    channel->next_scheduled = NULL;
    struct schedule *schedule = channel->flags & IS_CHILD ? &host->children : &host->others;
    *schedule->end = channel;
    schedule->end = &channel->next_scheduled;
    host->tenant.due_ns = 0;
}

static void sweep_within(struct host *host, uint64_t delay_ms)
{
    uint64_t when = deadline_after(loop_core(host->loop)->now_ns, MAX(delay_ms, SWEEP_SPACING_MS));
    host->sweep_ns = MIN(host->sweep_ns, when);
    host->tenant.due_ns = MIN(host->tenant.due_ns, when);
}

void host_watch(weir_channel *channel, uint64_t delay_ms)
{
    struct host *host = host_of(channel);
    delay_ms = MIN(delay_ms, LONGEST_DELAY_MS);
    channel->flags |= WATCHED;
    channel->deadline_ms = (uint32_t)(weir_loop_now_ms(host->loop) + delay_ms);
    list_remove(&channel->link);
    list_append(&host->watched, &channel->link);
    sweep_within(host, delay_ms);
}

static void sweep(struct host *host)
{
    uint32_t now_ms = (uint32_t)weir_loop_now_ms(host->loop);
    struct list overdue;
    list_init(&overdue);
    host->sweep_ns = NEVER;
    LIST_FOR_EACH (node, &host->watched) {
        int32_t left_ms = (int32_t)(CONTAINER_OF(node, weir_channel, link)->deadline_ms - now_ms);
        if (left_ms > 0) {
            sweep_within(host, (uint64_t)left_ms);
        } else {
            list_remove(node);
            list_append(&overdue, node);
        }
    }
    LIST_FOR_EACH (node, &overdue) {
        weir_channel *channel = CONTAINER_OF(node, weir_channel, link);
        list_remove(node);
        list_append(&host->unwatched, node);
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

/* Those that have finished make way for the next parent's while their memory is still in the cache. */
void host_settle_children(weir_channel *parent)
{
    settle_round(&host_of(parent)->children);
}

static bool has_scheduled(const struct host *host)
{
    return host->children.first || host->others.first;
}

static void settle(struct loop_tenant *tenant)
{
    struct host *host = (struct host *)tenant;
    if (loop_core(host->loop)->now_ns >= host->sweep_ns)
        sweep(host);
    /* Children go first, so that what they write leaves with their parent's other output. */
    for (int round = 0; has_scheduled(host) && round < ROUNDS_PER_TURN; round++) {
        if (host->children.first)
            settle_round(&host->children);
        settle_round(&host->others);
    }
    if (list_is_empty(&host->watched))
        host->sweep_ns = NEVER;
    tenant->due_ns = has_scheduled(host) ? 0 : host->sweep_ns;
}

static void for_each_channel(struct loop_tenant *tenant, void (*mark)(weir_channel *channel))
{
    struct host *host = (struct host *)tenant;
    LIST_FOR_EACH (node, &host->unwatched)
        mark(CONTAINER_OF(node, weir_channel, link));
    LIST_FOR_EACH (node, &host->watched)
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
    if (channel->flags & LINGERING)
        channel_end(channel, 0);
    else
        channel_abort(channel, WEIR_ECANCELED);
}

static void drain_all(struct loop_tenant *tenant)
{
    for_each_channel(tenant, drain_channel);
}

static void abort_all(struct loop_tenant *tenant)
{
    for_each_channel(tenant, abort_channel);
}

static void free_host(struct loop_tenant *tenant)
{
    weir_free(tenant);
}

int host_admit(weir_channel *channel)
{
    struct host *host = host_of(channel);
    if (!host) {
        host = weir_malloc(sizeof *host);
        if (!host)
            return WEIR_ENOMEM;
        *host = (struct host){
            .tenant = {.settle = settle,
                       .drain = drain_all,
                       .abort = abort_all,
                       .free = free_host,
                       .due_ns = NEVER},
            .loop = channel->loop,
            .children.end = &host->children.first,
            .others.end = &host->others.first,
            .sweep_ns = NEVER,
        };
        list_init(&host->unwatched);
        list_init(&host->watched);
        loop_core(channel->loop)->tenant = &host->tenant;
    }
    list_append(&host->unwatched, &channel->link);
    host->tenant.channels++;
    return 0;
}

void host_dismiss(weir_channel *channel)
{
    list_remove(&channel->link);
    host_of(channel)->tenant.channels--;
    channel->flags |= SCHEDULED; /* so that it never is again */
}
