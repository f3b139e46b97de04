/* carrier.c: opens a channel that has no socket of its own, and does the duties that all carriers share. */
#include "channel/carrier.h"
#include "channel/drain.h"
#include "channel/misuse.h"

#include <weir/channel/carrier.h>

static int check(weir_loop *loop, const weir_carrier_options *options)
{
    if (!options->handler || (options->parent && options->parent->loop != loop))
        return WEIR_EINVAL;
    if (!weir_loop_is_current(loop))
        return WEIR_ETHREAD;
    bool closed = options->parent ? channel_is_closed(options->parent) : loop_state(loop) >= LOOP_CLOSING;
    return closed ? WEIR_ECLOSED : 0;
}

int weir_channel_open(weir_loop *loop, const weir_carrier_options *given, weir_ctx **carrier,
                      weir_error *error)
{
    weir_carrier_options options;
    int err = weir_options_copy(&options, sizeof options, given);
    if (!err)
        err = check(loop, &options);
    if (err)
        return weir_error_set(error, err, "open a channel");

    struct channel_settings *settings =
        options.parent ? options.parent->settings : channel_settings_default();
    if (options.channel &&
        (err = channel_settings_new(options.channel, options.parent && settings->accepted, &settings, error)))
        return err;
    weir_channel *channel;
    err = channel_new_carried(loop, options.parent, settings, &channel);
    if (options.channel)
        channel_settings_release(settings);
    if (err)
        return weir_error_set(error, err, "open a channel");
    if (channel->counts_memory)
        channel_schedule(channel, 0); /* to be counted, even if it then does nothing */

    channel->outlasts_drain = options.outlasts_drain;
    if (options.parent && options.channel)
        settings->cohort = options.parent->settings->cohort;
    if (options.parent && UNLIKELY(options.parent->drain) && cohort_of(options.parent))
        cohort_adopt(cohort_of(options.parent), channel);
    err =
        pipeline_add_anchor(channel, weir_stage_of(options.handler, options.arg), CTX_FIRST_ANCHOR, carrier);
    if (err) {
        words_describe(channel, NULL, err, "open a channel", error ? error : &(weir_error){0});
        channel_abort(channel, err);
    }
    return err;
}

int carrier_open(weir_loop *loop, struct channel_settings *settings, weir_stage stage, weir_ctx **carrier)
{
    weir_channel *channel;
    int err =
        loop_state(loop) >= LOOP_CLOSING ? WEIR_ECLOSED : channel_new_carried(loop, NULL, settings, &channel);
    if (err)
        return err;
    if (channel->counts_memory)
        channel_schedule(channel, 0);
    err = pipeline_add_anchor(channel, stage, CTX_FIRST_ANCHOR, carrier);
    if (err)
        channel_abort(channel, err);
    return err;
}

bool weir_carrier_end_is_held(const weir_ctx *carrier)
{
    return (carrier->channel->flags & INPUT_ENDED) && pause_holds_end(carrier->channel);
}

void weir_carrier_set_unacknowledged(weir_ctx *carrier, size_t bytes)
{
    IGNORE_MISUSE(carrier);
    weir_channel *channel = carrier->channel;
    if (!(channel->flags & HAS_CARRIER) || !channel->extras)
        return;
    channel->bytes_sent += bytes - MIN(bytes, channel->extras->unacknowledged_bytes);
    channel->extras->unacknowledged_bytes = bytes;
}

int carrier_close_if_read(weir_ctx *carrier)
{
    enum { CHECK_MS = 20 };
    const weir_channel *channel = carrier->channel;
    if (channel_is_closing(channel))
        return weir_ctx_close(carrier);
    if (!(channel->flags & INPUT_ENDED) || weir_ctx_is_paused(carrier))
        return 0;
    if (!pause_holds_end(channel))
        return weir_ctx_close(carrier);
    /* A handler on an executor is still at work, and its end resumes nobody. */
    weir_ctx_start_timer(carrier, CHECK_MS);
    return 0;
}

int weir_carrier_start(weir_ctx *carrier, weir_setup *setup, const weir_handler *handler, void *arg,
                       weir_error *error)
{
    REFUSE_MISUSE(carrier);
    return channel_build(carrier->channel, setup, handler, arg, error);
}

int weir_carrier_feed(weir_ctx *carrier, weir_msg msg)
{
    weir_channel *channel = carrier->channel;
    if (LIKELY(!(channel->flags & (PAUSED | INPUT_ENDED)) && !pause_keeps_input(channel)))
        return weir_ctx_fire_read(carrier, msg);
    REFUSE_MISUSE(carrier);
    return channel->flags & INPUT_ENDED ? WEIR_ECLOSED : pause_keep(channel, msg);
}

void weir_carrier_end_input(weir_ctx *carrier)
{
    IGNORE_MISUSE(carrier);
    weir_channel *channel = carrier->channel;
    if (channel->flags & INPUT_ENDED)
        return;
    channel->flags |= INPUT_ENDED;
    /* While kept input is being passed on, no pause is left for the end to wait behind. */
    if (pause_keeps_input(channel))
        carrier->flags |= CTX_HOLDS_END;
    else
        inbound_end(channel, carrier);
}

void weir_carrier_defer(weir_ctx *carrier, int (*hook)(weir_ctx *carrier))
{
    IGNORE_MISUSE(carrier);
    weir_channel *channel = carrier->channel;
    if (!(carrier->flags & CTX_FIRST_ANCHOR) || channel_is_closed(channel))
        return;
    channel->extras->deferred = hook;
    channel_schedule(channel, DEFERRED_DUE);
}

void weir_channel_multiplex(weir_channel *channel)
{
    channel->flags |= MULTIPLEXES;
    flow_update(channel);
}

weir_channel *weir_channel_parent(const weir_channel *channel)
{
    return channel->extras ? channel->extras->parent : NULL;
}

void carrier_lend_socket(weir_ctx *carrier, int fd)
{
    weir_channel *channel = carrier->channel;
    channel->socket.fd = fd;
    atomic_fetch_or(&channel->shared, SHARED_DROPS_WRITES);
}
