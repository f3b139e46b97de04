/* inbound.c: carries events from the head toward the tail. Errors are in failure.c. */
#include "channel/channel.h"
#include "channel/misuse.h"

const weir_msg_type weir_drain_event = WEIR_MSG_TYPE(.name = "drain");

static inline void call_reader(weir_channel *channel, weir_ctx *to, weir_msg msg)
{
    channel->has_read = true;
    words_forget(channel);
    const char *outer = ctx_enter(to);
    int err = to->handler->read ? to->handler->read(to, msg) : decoder_read(to, msg);
    ctx_leave(outer);
    if (UNLIKELY(err < 0))
        ctx_raise(to, err);
}

static inline void deliver_read(weir_channel *channel, weir_ctx *to, weir_msg msg)
{
    if (LIKELY(to && channel->state == CHANNEL_OPEN))
        call_reader(channel, to, msg);
}

void inbound_read(weir_channel *channel, weir_msg msg)
{
    weir_ctx *first = channel->first;
    if (first)
        deliver_read(channel, ctx_reads(first) ? first : first->next_reader, msg);
}

static NOINLINE int fire_read_warily(weir_ctx *ctx, weir_msg msg)
{
    int misuse = misuse_of(ctx, "weir_ctx_fire_read");
    if (!misuse)
        deliver_read(ctx->channel, ctx->next_reader, msg);
    return misuse;
}

/* The hint keeps it inside decoders, in a program that is optimised together with weir. */
inline int weir_ctx_fire_read(weir_ctx *ctx, weir_msg msg)
{
    if (UNLIKELY((ctx->channel->flags & (PAUSED_BY_CLOSE | CHECKED)) || !ctx->next_reader))
        return fire_read_warily(ctx, msg);
    call_reader(ctx->channel, ctx->next_reader, msg);
    return 0;
}

/* Notices follow `active`, so a handler never gets one for a channel that it does not know yet. */
static bool takes_notices(const weir_ctx *ctx)
{
    return (ctx->flags & (CTX_SAW_ACTIVE | CTX_REMOVED)) == CTX_SAW_ACTIVE &&
           !channel_is_closed(ctx->channel);
}

void inbound_read_complete(weir_channel *channel, weir_ctx *from)
{
    channel->has_read = false;
    if (UNLIKELY(channel->has_timer_put_off))
        channel_schedule(channel, DEFERRED_DUE);
    for (weir_ctx *ctx = from; ctx; ctx = ctx->next)
        if (ctx->handler->read_complete && takes_notices(ctx))
            ctx_call(ctx, ctx->handler->read_complete);
}

int weir_ctx_fire_read_complete(weir_ctx *ctx)
{
    REFUSE_MISUSE(ctx);
    inbound_read_complete(ctx->channel, ctx->next);
    return 0;
}

void inbound_writability(weir_channel *channel)
{
    for (weir_ctx *ctx = channel->first; ctx; ctx = ctx->next)
        if (ctx->handler->writability && takes_notices(ctx))
            ctx_call(ctx, ctx->handler->writability);
}

void inbound_event(weir_channel *channel, weir_ctx *from, weir_msg event)
{
    if (channel_is_closed(channel))
        return;
    while (from && !(ctx_is_live(from) && from->handler->event))
        from = from->next;
    if (!from) {
        if (event.type == &weir_drain_event)
            channel_schedule(channel, CLOSES_WHEN_IDLE);
        return;
    }
    struct interruption before = channel_interrupt(channel);
    words_forget(channel);
    const char *outer = ctx_enter(from);
    int err = from->handler->event(from, event);
    ctx_leave(outer);
    channel_end_interruption(channel, before);
    if (err < 0)
        ctx_raise(from, err);
}

int weir_ctx_fire_event(weir_ctx *ctx, weir_msg event)
{
    REFUSE_MISUSE(ctx);
    inbound_event(ctx->channel, ctx->next, event);
    return 0;
}

int weir_channel_fire_event(weir_channel *channel, weir_msg event)
{
    int err = channel_check_usable(channel);
    if (!err)
        inbound_event(channel, channel->first, event);
    return err;
}

static bool wants_end(const weir_ctx *ctx)
{
    return ctx_is_live(ctx) &&
           (ctx->handler->input_end || (ctx->handler->decode && !(ctx->flags & CTX_DECODED_LAST)));
}

void inbound_end(weir_channel *channel, weir_ctx *source)
{
    /* A decoder's last message may bring a pause, so the test comes again after each. */
    while (!(channel->flags & (PAUSED | RESUME_DUE))) {
        weir_ctx *ctx = source ? source->next : channel->first;
        while (ctx && !wants_end(ctx))
            ctx = ctx->next;
        if (!ctx) {
            outbound_close(channel);
            return;
        }
        if (!ctx->handler->decode || (ctx->flags & CTX_DECODED_LAST)) {
            ctx_call(ctx, ctx->handler->input_end);
            return;
        }
        ctx->flags |= CTX_DECODED_LAST;
        decoder_finish(ctx);
    }
    if (source)
        source->flags |= CTX_HOLDS_END;
    else
        channel->flags |= HEAD_HOLDS_END;
}

int weir_ctx_fire_input_end(weir_ctx *ctx)
{
    REFUSE_MISUSE(ctx);
    inbound_end(ctx->channel, ctx);
    return 0;
}
