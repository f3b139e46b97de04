/* settle.c: starts a channel, and fires the events that were put off until the stack had unwound. */
#include "channel/channel.h"
#include "channel/drain.h"
#include "channel/output.h"

#include <weir/channel/pipeline.h>

int channel_build(weir_channel *channel, weir_setup *setup, const weir_handler *handler, void *arg,
                  weir_error *error)
{
    weir_error described;
    int err = weir_pipeline_build(channel, setup, handler, arg, &described);
    if (err) {
        if (error)
            *error = described;
        else if (!handshake_note_error(channel, &described))
            failure_log(channel, &described);
        channel_abort(channel, err);
        return err;
    }
    channel->flags |= ACTIVATES;
    pipeline_activate(channel);
    stream_update_reading(channel);
    return 0;
}

void channel_start(weir_channel *channel, weir_setup *setup, const weir_handler *handler, void *arg)
{
    channel_build(channel, setup, handler, arg, NULL);
}

/* Closes that wait for handlers to finish with what they have been given. */
static void close_if_idle(weir_channel *channel)
{
    if (channel->flags & (PAUSED_BY_HANDLER | PAUSED_FOR_OTHERS | RESUME_DUE))
        return;
    if ((channel->flags & CLOSES_WHEN_IDLE) && drain_lets_close(channel)) {
        channel->flags &= ~(uint32_t)CLOSES_WHEN_IDLE;
        outbound_close(channel);
    } else if (channel->state == CHANNEL_OPEN && (channel->flags & INPUT_ENDED) &&
               (channel->flags & OUTPUT_ENDED) && !pause_holds_end(channel)) {
        channel_refuse_writes(channel);
        channel_enter(channel, CHANNEL_CLOSING);
        channel->flags |= SEND_DUE;
    }
}

static void run_deferred(weir_channel *channel)
{
    if ((channel->flags & HAS_CARRIER) && !channel_is_closed(channel)) {
        int (*hook)(weir_ctx *) = channel->extras->deferred;
        channel->extras->deferred = NULL;
        ctx_call(channel->first, hook);
    }
    if (channel->has_timer_put_off)
        ctx_fire_timers_put_off(channel);
}

static NOINLINE void fire_due_events(weir_channel *channel)
{
    if (channel_take(channel, RESUME_DUE))
        pause_resume(channel);
    if (channel_take(channel, DEFERRED_DUE))
        run_deferred(channel);
    if (channel->drain)
        drain_work(channel);
    if (channel_take(channel, DRAIN_DUE))
        inbound_event(channel, channel->first, weir_msg_of(&weir_drain_event, NULL));
    if (channel_take(channel, WRITABILITY_DUE))
        inbound_writability(channel);
    if (channel_is_closing(channel))
        handshake_report(channel, false);
    close_if_idle(channel);
}

static COLD void report_failed_flush(weir_channel *channel, int err)
{
    if (channel_is_closed(channel))
        return;
    weir_error error;
    words_describe(channel, NULL, err, "flush", &error);
    failure_deliver(channel, channel->first, &error);
}

void channel_work(weir_channel *channel)
{
    if (UNLIKELY(channel->drain ||
                 (channel->flags & (RESUME_DUE | DRAIN_DUE | WRITABILITY_DUE | DEFERRED_DUE |
                                    CLOSES_WHEN_IDLE | OUTPUT_ENDED | PAUSED_BY_CLOSE))))
        fire_due_events(channel);
    if (channel_take(channel, FLUSH_DUE) &&
        (!channel->settings->manual_flush || (channel->flags & MULTIPLEXES))) {
        int err = outbound_flush(channel);
        if (UNLIKELY(err < 0))
            report_failed_flush(channel, err);
    }
    if (channel->flags & SEND_DUE)
        stream_send(channel);
    account_update(channel);
    if (channel->flags & HAS_STREAM)
        stream_update_reading(channel);
    if (CHECKS_INVARIANTS)
        channel_check(channel);
}

static void deactivate(weir_channel *channel)
{
    if (channel->flags & ERROR_DUE) {
        weir_error error;
        words_describe_abort(channel, &error);
        failure_deliver(channel, channel->first, &error);
    }
    handshake_report(channel, false);
    flow_unpace(channel);
    pending_op_cancel_all(channel, NULL);
    for (weir_ctx *ctx = channel->first; ctx; ctx = ctx->next)
        if ((ctx->flags & (CTX_SAW_ACTIVE | CTX_REMOVED)) == CTX_SAW_ACTIVE)
            ctx_notify(ctx, ctx->handler->inactive);
    channel_enter(channel, CHANNEL_INACTIVE);
    stream_close(channel);
}

static void dismantle(weir_channel *channel)
{
    for (weir_ctx *ctx = channel->first; ctx; ctx = ctx->next)
        if (ctx->flags & CTX_PINNED)
            return;
    pipeline_retire_all(channel);
    channel_enter(channel, CHANNEL_DISMANTLED);
    attribute_release_all(channel);
    channel_free_extras(channel);
}

static NOINLINE void advance_closed(weir_channel *channel)
{
    /* A step that has to wait is taken up again when whatever it waits for schedules the channel. */
    if (channel->state == CHANNEL_CLOSED)
        deactivate(channel);
    if (channel->state == CHANNEL_INACTIVE)
        dismantle(channel);
    if (CHECKS_INVARIANTS)
        channel_check(channel);
    if (channel->state != CHANNEL_DISMANTLED || (channel->flags & (SOCKET_GONE | SCHEDULED)) != SOCKET_GONE)
        return;
    channel_enter(channel, CHANNEL_RELEASED);
    output_free(channel->output);
    channel->output = NULL;
    channel_set_pending(channel, 0);
    scheduler_dismiss(channel);
    weir_channel_release(channel);
}

void channel_settle(weir_channel *channel)
{
    if (LIKELY(!channel_is_closed(channel)))
        channel_work(channel);
    else
        advance_closed(channel);
}
