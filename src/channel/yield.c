/* yield.c: a channel whose share of the turn is spent waits in line, and carries on when its turn comes.
 *
 * The line is apart from the schedule, so that a light channel's reply or close never waits behind it. */
#include "channel/channel.h"
#include "channel/stand_in.h"

#include <weir/channel/fairness.h>

/* More work than this is no longer told apart. */
#define MOST_WORK_NS UINT32_MAX

bool yield_turn(weir_channel *channel, uint32_t pause)
{
    if (channel_is_closed(channel))
        return true;
    if (channel_is_stand_in(channel) || !channel_extras(channel))
        return false;
    if (!yield_is_waiting(channel)) {
        scheduler_line_up(channel);
        counter_add(&loop_core(channel->loop)->counters.yields, 1);
    }
    channel_schedule(channel, pause);
    return true;
}

bool yield_or_spend(weir_channel *channel, uint64_t work_ns, uint32_t pause)
{
    work_ns = MIN(work_ns, MOST_WORK_NS);
    if ((int64_t)work_ns > share.left_ns && !share_admits(work_ns) && yield_turn(channel, pause))
        return true;
    share_spend((uint32_t)work_ns);
    return false;
}

bool weir_ctx_ask_share(weir_ctx *ctx, uint64_t work_ns)
{
    if (!yield_or_spend(ctx->channel, work_ns, PAUSED_BY_SHARE))
        return true;
    ctx->flags |= CTX_AWAITS_SHARE;
    return false;
}

void weir_spend_share(uint64_t work_ns)
{
    share_spend((uint32_t)MIN(work_ns, MOST_WORK_NS));
}

static void resume_if_waiting(weir_ctx *ctx)
{
    bool awaits = ctx->flags & CTX_AWAITS_SHARE;
    ctx->flags &= ~(uint32_t)CTX_AWAITS_SHARE;
    if (awaits && ctx_is_live(ctx) && !channel_is_closed(ctx->channel))
        ctx_call(ctx, ctx->handler->resume);
}

static void carry_on(weir_channel *channel)
{
    if (channel_take(channel, PAUSED_BY_SHARE))
        channel->flags |= RESUME_DUE;
    for (weir_ctx *ctx = channel->last; ctx; ctx = ctx->prev) {
        channel->has_read = false;
        resume_if_waiting(ctx);
        if (channel->has_read)
            inbound_read_complete(channel, ctx->next);
    }
    if (!channel_is_closed(channel))
        channel_work(channel);
}

/* The extras may have been made for the place in line alone, and an idle connection should not keep them. */
static void drop_unused_extras(weir_channel *channel)
{
    struct channel_extras *extras = channel->extras;
    if (!extras || channel->state != CHANNEL_OPEN || !stream_has_socket(channel))
        return;
    const struct channel_extras unused = {.channel = channel,
                                          .pending_ops = {&extras->pending_ops, &extras->pending_ops},
                                          .sources = {&extras->sources, &extras->sources},
                                          .source_link = {&extras->source_link, &extras->source_link},
                                          .yield_link = {&extras->yield_link, &extras->yield_link}};
    if (memcmp(extras, &unused, sizeof unused) == 0)
        channel_free_extras(channel);
}

/* Sending has a share of its own, so that neither it nor the handlers can starve the other. */
int64_t yield_end(weir_channel *channel)
{
    list_remove(&channel->extras->yield_link);
    share_reset();
    stream_send(channel);
    int64_t work_ns = share_visit_ns();
    share_reset();
    carry_on(channel);
    work_ns += share_visit_ns();
    share_reset();
    drop_unused_extras(channel);
    return work_ns;
}

/* Later writes will pass the handler by, so they would overtake what it still holds. */
void yield_finish_output(weir_ctx *ctx)
{
    struct share before = share_lift();
    resume_if_waiting(ctx);
    share = before;
}
