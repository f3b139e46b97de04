/* drain.h: a channel's part in a drain, for the channel and bootstrap layers. */
#ifndef CHANNEL_DRAIN_H
#define CHANNEL_DRAIN_H

#include "channel/channel.h"

/* weir_channel.drain. A channel without a stream goes straight to TOLD, and its carrier may step back to
 * MEASURED.
 *
 *   State     weir_drain_event                                 Left when
 *   UNASKED   is not due                                       a drain of its group or server comes to it
 *   ASKED     waits for the transport to deliver what it has   a turn has passed; the socket is measured
 *   MEASURED  waits for the input that was in the socket then  that is read, or the channel pauses
 *   TOLD      has been fired. At the tail it waits for that input too */
enum drain_state { DRAIN_UNASKED, DRAIN_ASKED, DRAIN_MEASURED, DRAIN_TOLD };

/* The connections of one server, and whatever else may yet lead to one. Any thread. */
struct cohort {
    atomic_size_t members;
    _Atomic uint64_t deadline_ns; /* NEVER unless it drains, and 0 once it is being aborted */
    atomic_bool was_cut_short;    /* a deadline has aborted a member */
    void (*emptied)(struct cohort *cohort);
};

static inline void cohort_join(struct cohort *cohort)
{
    atomic_fetch_add_explicit(&cohort->members, 1, memory_order_relaxed);
}

static inline void cohort_leave(struct cohort *cohort)
{
    if (atomic_fetch_sub_explicit(&cohort->members, 1, memory_order_acq_rel) == 1)
        cohort->emptied(cohort);
}

/* Children come too fast to be counted all the time, so they join only in a drain, and are then TOLD. */
static inline struct cohort *cohort_of(const weir_channel *channel)
{
    return (channel->flags & IS_CHILD) && channel->drain == DRAIN_UNASKED ? NULL : channel->settings->cohort;
}

/* A child's handlers may outlast its parent, as on an executor. The cohort is not empty. */
static inline void cohort_adopt(struct cohort *cohort, weir_channel *child)
{
    if (child->drain == DRAIN_UNASKED && child->settings->cohort == cohort) {
        child->drain = DRAIN_TOLD;
        cohort_join(cohort);
    }
}

/* drain.c */
/* Starts the channel on its way to the event, unless it has started. It calls no hook. */
void drain_ask(weir_channel *channel);
/* The same, if the drain of its loop or of its cohort has come to it by now. */
void drain_ask_if_due(weir_channel *channel);
void drain_measure(weir_channel *channel);
void drain_await_input(weir_channel *channel, size_t bytes); /* enters MEASURED */
void drain_count_input(weir_channel *channel, size_t len);
void drain_work(weir_channel *channel); /* a step of channel_work */
bool drain_lets_close(weir_channel *channel);
void drain_end_work(weir_channel *channel);

/* scheduler.c */
/* Makes drain_measure run for every channel, in the next turn. */
void scheduler_measure_soon(weir_channel *channel);
/* Asks the members of `cohort` on this loop, or aborts them at its deadline. `adopts` takes in their
 * children. */
void scheduler_drain_cohort(weir_loop *loop, struct cohort *cohort, bool adopts);

#endif
