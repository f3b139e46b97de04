/* flow.c: writability, and the pauses that follow from it: on a channel's own output, and pacing. */
#include "channel/channel.h"
#include "channel/misuse.h"
#include "channel/output.h"
#include "channel/stand_in.h"

static bool is_unwritable(const weir_channel *channel)
{
    return atomic_load_explicit(&channel->shared, memory_order_acquire) & SHARED_UNWRITABLE;
}

bool weir_channel_is_writable(const weir_channel *channel)
{
    uint8_t shared = atomic_load_explicit(&channel->shared, memory_order_acquire);
    if (LIKELY(!(shared & (SHARED_UNWRITABLE | SHARED_CLOSE_ASKED))))
        return true;
    return !(shared & SHARED_UNWRITABLE) && weir_channel_is_open(channel);
}

size_t weir_channel_pending_bytes(const weir_channel *channel)
{
    return channel_pending(channel) + atomic_load_explicit(&channel->remote_bytes, memory_order_relaxed);
}

static void set_pause(weir_channel *channel, uint32_t pause, bool paused)
{
    if (paused && !(channel->flags & pause))
        channel_schedule(channel, pause);
    else if (!paused && channel_take(channel, pause))
        channel_schedule(channel, RESUME_DUE);
}

static weir_channel *source_of(struct list *node)
{
    return CONTAINER_OF(node, struct channel_extras, source_link)->channel;
}

void flow_announce(weir_channel *channel)
{
    channel_schedule(channel, WRITABILITY_DUE);
    if (channel->extras)
        LIST_FOR_EACH (node, &channel->extras->sources)
            set_pause(source_of(node), PAUSED_BY_SINK, is_unwritable(channel));
}

/* What only the peer's reading can bring down. Bytes that other handlers hold may be waiting for input. */
static size_t own_output(const weir_channel *channel)
{
    if (channel->output)
        return channel->output->queued;
    return channel->first && (channel->first->flags & CTX_FIRST_ANCHOR) ? channel->first->held : 0;
}

void flow_update(weir_channel *channel)
{
    if (channel_is_closed(channel) || channel_is_stand_in(channel))
        return;
    const struct channel_settings *settings = channel->settings;
    size_t high = settings->high_water, total = weir_channel_pending_bytes(channel);
    if (is_unwritable(channel) ? total < settings->low_water : total > high) {
        if (total > high)
            atomic_fetch_or(&channel->shared, SHARED_UNWRITABLE);
        else
            atomic_fetch_and(&channel->shared, (uint8_t)~SHARED_UNWRITABLE);
        flow_announce(channel);
    }
    bool pauses_itself = settings->backpressure && !(channel->flags & MULTIPLEXES) &&
                         !(channel->extras && channel->extras->sink);
    size_t own = own_output(channel);
    set_pause(channel, PAUSED_BY_OUTPUT,
              pauses_itself && (channel->flags & PAUSED_BY_OUTPUT ? own >= settings->low_water : own > high));
}

/* With manual flushing, output that is still unflushed at this point must not pause reading: the handlers may
 * be waiting for more input before they flush, and the peer cannot read what was never sent. */
void flow_sent(weir_channel *channel)
{
    flow_update(channel);
    if (channel->settings->manual_flush && channel->output &&
        channel->output->flushed < channel->settings->low_water)
        set_pause(channel, PAUSED_BY_OUTPUT, false);
}

void weir_ctx_set_held(weir_ctx *ctx, size_t bytes)
{
    weir_channel *channel = ctx->channel;
    uint32_t held = (uint32_t)MIN(bytes, UINT32_MAX);
    if (held == ctx->held)
        return;
    IGNORE_MISUSE(ctx);
    channel_set_pending(channel, channel_pending(channel) - ctx->held + held);
    if (held < ctx->held && (ctx->flags & CTX_FIRST_ANCHOR))
        channel->bytes_sent += ctx->held - held;
    ctx->held = held;
    if (UNLIKELY(channel->counts_memory))
        channel_schedule(channel, 0); /* to be counted once it has tried to send */
    flow_update(channel);
}

static void detach_from_sink(weir_channel *source)
{
    if (!source->extras || !source->extras->sink)
        return;
    source->extras->sink = NULL;
    list_remove(&source->extras->source_link);
    set_pause(source, PAUSED_BY_SINK, false);
    flow_update(source);
}

void flow_unpace(weir_channel *channel)
{
    detach_from_sink(channel);
    if (channel->extras)
        LIST_FOR_EACH (node, &channel->extras->sources)
            detach_from_sink(source_of(node));
}

int weir_channel_pace(weir_channel *source, weir_channel *sink)
{
    int err = channel_check_usable(source);
    if (err)
        return err;
    if (sink && sink->loop != source->loop)
        return WEIR_EINVAL;
    if (sink && channel_is_closed(sink))
        return WEIR_ECLOSED;
    if (sink && (!channel_extras(source) || !channel_extras(sink)))
        return WEIR_ENOMEM;
    detach_from_sink(source);
    if (sink) {
        source->extras->sink = sink;
        list_append(&sink->extras->sources, &source->extras->source_link);
        set_pause(source, PAUSED_BY_SINK, is_unwritable(sink));
        flow_update(source);
    }
    return 0;
}
