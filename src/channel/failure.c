/* failure.c: turns a hook's error code into an event with words, and decides what the tail does with it. */
#include "base/log.h"
#include "channel/channel.h"
#include "channel/misuse.h"

#include <inttypes.h>
#include <weir/base/log.h>

/* Peers come and go: that is no news for the operator. */
static bool is_routine(int code)
{
    return code == -ECONNRESET || code == -EPIPE || code == -ENOTCONN || code == WEIR_ECLOSED;
}

void failure_log(weir_channel *channel, const weir_error *error)
{
    weir_log_level level = is_routine(error->code) ? WEIR_LOG_DEBUG : WEIR_LOG_WARNING;
    if (!weir_log_enabled(level))
        return;
    weir_address peer;
    if (weir_channel_peer_address(channel, &peer) == 0)
        log_limited_by_code(level, error->code, "channel %" PRIu64 " (%s): %s", channel->id,
                            weir_address_text(&peer).text, error->message);
    else
        log_limited_by_code(level, error->code, "channel %" PRIu64 ": %s", channel->id, error->message);
}

static void reach_tail(weir_channel *channel, const weir_error *error)
{
    if (!handshake_note_error(channel, error))
        failure_log(channel, error);
    if (channel_survives_errors(channel) || channel->state != CHANNEL_OPEN)
        return;
    if (error->code == WEIR_ENOMEM) {
        channel_abort(channel, error->code);
    } else {
        channel_set_reason(channel, error->code);
        outbound_close(channel);
    }
}

void failure_deliver(weir_channel *channel, weir_ctx *from, const weir_error *error)
{
    struct interruption before = channel_interrupt(channel);
    handshake_note_error(channel, error);
    weir_error next;
    for (;; from = from->next) {
        while (from && !(ctx_is_live(from) && from->handler->error))
            from = from->next;
        if (!from) {
            reach_tail(channel, error);
            break;
        }
        words_forget(channel);
        const char *outer = ctx_enter(from);
        int err = from->handler->error(from, error);
        ctx_leave(outer);
        if (err >= 0)
            break;
        if (err != error->code) {
            words_describe(channel, from, err, weir_ctx_name(from), &next);
            error = &next;
        }
    }
    channel_end_interruption(channel, before);
}

void ctx_raise(weir_ctx *ctx, int code)
{
    weir_channel *channel = ctx->channel;
    if (channel_is_closed(channel) || (code == WEIR_ECLOSED && channel_is_closing(channel)))
        return;
    weir_error error;
    words_describe(channel, ctx, code, weir_ctx_name(ctx), &error);
    failure_deliver(channel, ctx, &error);
    /* Whatever could not be stored is missing from the stream, so no handler may carry on. */
    if (code == WEIR_ENOMEM && !channel_survives_errors(channel))
        channel_abort(channel, code);
}

int weir_ctx_fire_error(weir_ctx *ctx, const weir_error *error)
{
    REFUSE_MISUSE(ctx);
    /* The error that aborted a channel travels after it has closed. */
    const weir_channel *channel = ctx->channel;
    if (!channel_is_closed(channel) || (channel->state == CHANNEL_CLOSED && (channel->flags & ERROR_DUE)))
        failure_deliver(ctx->channel, ctx->next, error);
    return 0;
}

int weir_ctx_report(weir_ctx *ctx, int code, const char *format, ...)
{
    weir_error error;
    va_list arguments;
    va_start(arguments, format);
    weir_error_vset(&error, code, format, arguments);
    va_end(arguments);
    return weir_ctx_fire_error(ctx, &error);
}
