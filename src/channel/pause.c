/* pause.c: pauses, and the pass that follows when one ends.
 *
 * The pass goes from the tail to the head, because the further on input is kept, the older it is. */
#include "channel/channel.h"
#include "channel/misuse.h"
#include "channel/stand_in.h"

static bool pauses_from(const weir_ctx *ctx)
{
    while (ctx && !(ctx->flags & CTX_PAUSES))
        ctx = ctx->next;
    return ctx;
}

void pause_set(weir_ctx *ctx, enum ctx_flag reason, bool paused)
{
    weir_channel *channel = ctx->channel;
    bool held = ctx->flags & CTX_PAUSES;
    ctx->flags = paused ? ctx->flags | reason : ctx->flags & ~(uint32_t)reason;
    if (held == !!(ctx->flags & CTX_PAUSES))
        return;
    if (!held) {
        channel_schedule(channel, PAUSED_BY_HANDLER);
        return;
    }
    if (!pauses_from(channel->first))
        channel->flags &= ~(uint32_t)PAUSED_BY_HANDLER;
    channel_schedule(channel, RESUME_DUE);
}

void weir_ctx_pause(weir_ctx *ctx)
{
    IGNORE_MISUSE(ctx);
    pause_set(ctx, CTX_PAUSES_BY_CHOICE, true);
}

void weir_ctx_resume(weir_ctx *ctx)
{
    IGNORE_MISUSE(ctx);
    pause_set(ctx, CTX_PAUSES_BY_CHOICE, false);
}

bool weir_ctx_is_paused(const weir_ctx *ctx)
{
    uint32_t flags = ctx->channel->flags;
    if (LIKELY(!(flags & PAUSED)))
        return false;
    return (flags & PAUSED_AT_TAIL) || pauses_from(ctx->next);
}

int pause_feed(weir_channel *channel, weir_msg msg)
{
    if (LIKELY(!(channel->flags & PAUSED) && !pause_keeps_input(channel))) {
        inbound_read(channel, msg);
        return 0;
    }
    return pause_keep(channel, msg);
}

int pause_keep(weir_channel *channel, weir_msg msg)
{
    if (channel->state != CHANNEL_OPEN)
        return 0;
    struct channel_extras *extras = channel_extras(channel);
    int err = extras ? weir_msg_queue_push(&extras->kept_input, msg) : WEIR_ENOMEM;
    account_update(channel);
    return err;
}

void pause_end_input(weir_channel *channel)
{
    /* Input is kept only while there is a pause or a pass is due, and the end waits for both. */
    channel->flags |= INPUT_ENDED;
    inbound_end(channel, NULL);
}

bool pause_holds_end(const weir_channel *channel)
{
    for (weir_ctx *ctx = channel->first; ctx; ctx = ctx->next)
        if ((ctx->flags & CTX_HOLDS_END) || (adapter_ops(ctx) && adapter_ops(ctx)->holds_input(ctx)))
            return true;
    return channel->flags & HEAD_HOLDS_END;
}

static void end_burst(weir_channel *channel, weir_ctx *from)
{
    if (channel->has_read)
        inbound_read_complete(channel, from);
}

/* Returns the context before `ctx`, which may have been freed. */
static weir_ctx *try_to_retire(weir_ctx *ctx)
{
    if (!(ctx->flags & CTX_CANCELLED))
        pending_op_cancel_all(ctx->channel, ctx);
    bool may_keep_input = ctx->handler->resume || (ctx->handler->decode && decoder_undecoded(ctx));
    if (may_keep_input && weir_ctx_is_paused(ctx))
        return ctx->prev;
    if (ctx->handler->decode) {
        decoder_hand_over(ctx);
        end_burst(ctx->channel, ctx->next);
    }
    if (!(ctx->flags & CTX_PINNED))
        return pipeline_retire(ctx);
    /* A stand-in stays until its adapter goes, and what is on its way to it must get past meanwhile. */
    if (channel_is_stand_in(ctx->channel))
        pause_set(ctx, CTX_PAUSES, false);
    return ctx->prev;
}

static void resume_handler(weir_ctx *ctx)
{
    if (ctx->handler->resume && !weir_ctx_is_paused(ctx))
        ctx_call(ctx, ctx->handler->resume);
    if (ctx->handler->decode)
        decoder_resume(ctx);
    end_burst(ctx->channel, ctx->next);
}

static void resume_head(weir_channel *channel)
{
    weir_msg kept;
    while (!(channel->flags & PAUSED) && channel->extras &&
           weir_msg_queue_pop(&channel->extras->kept_input, &kept)) {
        if (channel->flags & HAS_CARRIER)
            weir_ctx_fire_read(channel->first, kept);
        else
            inbound_read(channel, kept);
        weir_msg_release(&kept);
    }
    end_burst(channel, channel->flags & HAS_CARRIER ? channel->first->next : channel->first);
}

static void release_end(weir_channel *channel)
{
    for (weir_ctx *ctx = channel->last; ctx; ctx = ctx->prev) {
        if (ctx->flags & CTX_HOLDS_END) {
            ctx->flags &= ~(uint32_t)CTX_HOLDS_END;
            inbound_end(channel, ctx);
        }
    }
    if (channel_take(channel, HEAD_HOLDS_END))
        inbound_end(channel, NULL);
}

void pause_resume(weir_channel *channel)
{
    channel->has_read = false;
    /* What the head has kept came from the carrier, so it is older than anything that the carrier still has.
     */
    weir_ctx *carrier = channel->flags & HAS_CARRIER ? channel->first : NULL;
    for (weir_ctx *ctx = channel->last; ctx != carrier && !channel_is_closed(channel);) {
        if (ctx_is_live(ctx)) {
            resume_handler(ctx);
            ctx = ctx->prev;
        } else {
            ctx = try_to_retire(ctx);
        }
    }
    resume_head(channel);
    if (carrier && !channel_is_closed(channel))
        resume_handler(carrier);
    release_end(channel);
}
