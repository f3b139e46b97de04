/* check.c: what holds of every channel once the stack has unwound. Test builds run it after each settling. */
#include "channel/channel.h"
#include "channel/drain.h"
#include "channel/output.h"

static bool has(const weir_channel *channel, uint32_t flags)
{
    return channel->flags & flags;
}

static void check_state(const weir_channel *channel)
{
    enum channel_state state = channel->state;
    uint8_t shared = channel->shared;
    INVARIANT(channel->refs > 0);
    INVARIANT(has(channel, PAUSED_BY_CLOSE) == (state != CHANNEL_OPEN));
    INVARIANT(IMPLIES(state != CHANNEL_OPEN, shared & SHARED_CLOSE_ASKED));
    INVARIANT(!!(shared & SHARED_CLOSED) == channel_is_closed(channel));
    INVARIANT(IMPLIES(has(channel, RESETS | ERROR_DUE), channel_is_closed(channel) && channel->reason));
    INVARIANT(IMPLIES(has(channel, SOCKET_GONE), state >= CHANNEL_INACTIVE));
    INVARIANT(IMPLIES(has(channel, FLUSH_DUE), !channel_is_closed(channel)));
    INVARIANT(IMPLIES(state == CHANNEL_LINGERING, has(channel, OUTPUT_ENDED) && has(channel, WATCHED)));
    INVARIANT(
        IMPLIES(state >= CHANNEL_DISMANTLED, !channel->first && !channel->extras && !channel->attributes));
    INVARIANT(IMPLIES(channel->is_delivered, state >= CHANNEL_LINGERING));
    INVARIANT(!channel->writing && !channel->interrupted);

    INVARIANT(IMPLIES(channel->holds_drain || has(channel, DRAIN_DUE), channel->drain != DRAIN_UNASKED));
    INVARIANT(IMPLIES(has(channel, IS_CHILD), !channel->holds_drain && !has(channel, DRAIN_DUE)));

    /* Nothing is left to do that the loop does not know of. */
    const uint32_t due = FLUSH_DUE | SEND_DUE | RESUME_DUE | WRITABILITY_DUE | DRAIN_DUE | DEFERRED_DUE;
    INVARIANT(IMPLIES(state < CHANNEL_CLOSED && has(channel, due), has(channel, SCHEDULED)));
    INVARIANT(IMPLIES(state == CHANNEL_CLOSED, has(channel, SCHEDULED)));
}

static void check_output(const weir_channel *channel)
{
    const struct output *output = channel->output;
    INVARIANT(IMPLIES(output || has(channel, READING | SHUTTING_DOWN), has(channel, HAS_STREAM)));
    INVARIANT(IMPLIES(has(channel, SENDING), output && output->queued));
    INVARIANT(IMPLIES(has(channel, OUTPUT_ENDED), has(channel, SHUTTING_DOWN) && !output));
    if (!output)
        return;
    INVARIANT(output->flushed <= output->queued && output->file_bytes <= output->queued);
    INVARIANT(IMPLIES(has(channel, SHUTTING_DOWN) || channel_is_closed(channel), !output->room));
    /* Queued bytes are on their way, unless they wait for a flush. */
    INVARIANT(channel_is_closed(channel) || channel->settings->manual_flush ||
              has(channel, SENDING | SEND_DUE) || yield_is_waiting(channel));
}

static void check_input(const weir_channel *channel)
{
    if (channel->state != CHANNEL_OPEN)
        return;
    INVARIANT(IMPLIES(has(channel, PAUSED_BY_SHARE), yield_is_waiting(channel)));
    INVARIANT(IMPLIES(has(channel, PAUSED_BY_BUDGET), channel->extras && channel->extras->account));
    /* Whatever is kept back waits for a pause, or for the pass that follows one. */
    bool waits = has(channel, PAUSED | RESUME_DUE);
    INVARIANT(IMPLIES(pause_keeps_input(channel) || has(channel, HEAD_HOLDS_END), waits));
    for (const weir_ctx *ctx = channel->first; ctx; ctx = ctx->next)
        INVARIANT(IMPLIES(ctx->flags & CTX_HOLDS_END, waits));
    INVARIANT(has(channel, READING) == (has(channel, HAS_STREAM) && !waits && !has(channel, INPUT_ENDED)));
}

static void check_pipeline(const weir_channel *channel)
{
    size_t held = 0;
    bool pauses = false;
    const weir_ctx *prev = NULL, *writer = NULL;
    for (const weir_ctx *ctx = channel->first; ctx; prev = ctx, ctx = ctx->next) {
        INVARIANT(ctx->channel == channel && ctx->prev == prev);
        INVARIANT(IMPLIES(ctx->flags & CTX_FIRST_ANCHOR, !prev));
        INVARIANT(IMPLIES(ctx->flags & CTX_HOLDS_ACTIVE, ctx->flags & CTX_SAW_ACTIVE));
        INVARIANT(IMPLIES(ctx->flags & CTX_CANCELLED, !ctx_is_live(ctx)));
        INVARIANT(IMPLIES(ctx->prev_writer, ctx_writes(ctx->prev_writer)));
        INVARIANT((ctx->flags & CTX_REPLACED) || ctx->prev_writer == writer);
        INVARIANT(IMPLIES(channel->all_active && ctx_is_live(ctx),
                          (ctx->flags & (CTX_SAW_ACTIVE | CTX_HOLDS_ACTIVE)) == CTX_SAW_ACTIVE));
        writer = ctx_writes(ctx) ? ctx : writer;
        INVARIANT(IMPLIES(ctx->next,
                          ctx->next_reader ==
                              (ctx->next->flags & CTX_TAKES_READS ? ctx->next : ctx->next->next_reader)));
        held += ctx->held;
        pauses |= ctx->flags & CTX_PAUSES;
    }
    INVARIANT(channel->last == prev);
    INVARIANT(channel_pending(channel) == held + (channel->output ? channel->output->queued : 0));
    INVARIANT(channel->state >= CHANNEL_DISMANTLED || has(channel, PAUSED_BY_HANDLER) == pauses);
}

void channel_check(const weir_channel *channel)
{
    check_state(channel);
    check_output(channel);
    check_input(channel);
    check_pipeline(channel);
}
