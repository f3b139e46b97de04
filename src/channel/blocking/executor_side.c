/* executor_side.c: the executor's side of a handler that runs there.
 *
 * The handler sits in a private pipeline, between two relays that send whatever reaches them back to the
 * loop. So every context call works on it unchanged, and the ordinary path has no branch for it. */
#include "channel/blocking/adapter.h"
#include "channel/misuse.h"
#include "channel/remote.h"

#include <inttypes.h>
#include <weir/base/log.h>
#include <weir/channel/pipeline.h>

static struct adapter *adapter_of(const weir_ctx *ctx)
{
    return CONTAINER_OF(ctx->channel, struct adapter, stand_in.channel);
}

static weir_channel *real_channel(const weir_ctx *ctx)
{
    return adapter_of(ctx)->ctx->channel;
}

static bool real_channel_closed(const weir_ctx *ctx)
{
    return real_channel(ctx)->shared & SHARED_CLOSED;
}

/* A lost event would leave a hole in the stream, so it ends the channel. */
static struct parcel *new_parcel(weir_ctx *ctx, enum parcel_kind kind, weir_msg msg, int *err)
{
    struct parcel *parcel = parcel_new(adapter_of(ctx), kind, msg, err);
    if (*err == WEIR_ENOMEM)
        weir_channel_abort(real_channel(ctx), *err);
    return parcel;
}

static int relay(weir_ctx *ctx, enum parcel_kind kind, weir_msg msg)
{
    int err;
    struct parcel *parcel = new_parcel(ctx, kind, msg, &err);
    if (parcel)
        parcel_return(parcel);
    return err;
}

static int relay_bare(weir_ctx *ctx, enum parcel_kind kind)
{
    return relay(ctx, kind, weir_msg_of(NULL, NULL));
}

static void start_timer(weir_ctx *ctx, uint64_t delay_ms)
{
    int err;
    struct parcel *parcel =
        ctx->handler->timer ? new_parcel(ctx, PARCEL_TIMER, weir_msg_of(NULL, NULL), &err) : NULL;
    adapter_of(ctx)->timer_is_stopped = delay_ms == WEIR_UNLIMITED;
    if (parcel) {
        parcel->delay_ms = delay_ms;
        parcel_return(parcel);
    }
}

static int mark(weir_ctx *ctx, weir_callback *callback, void *arg)
{
    if (adapter_of(ctx)->phase >= ADAPTER_ENDING || real_channel_closed(ctx))
        return WEIR_ECLOSED;
    int err;
    struct parcel *parcel = new_parcel(ctx, PARCEL_MARK, weir_msg_of(NULL, NULL), &err);
    if (parcel) {
        parcel->callback = callback;
        parcel->arg = arg;
        parcel_return(parcel);
    }
    return err;
}

static void remove_handler(weir_ctx *ctx)
{
    relay_bare(ctx, PARCEL_REMOVE);
}

/* The relay toward the head */

static int relay_write(weir_ctx *ctx, weir_msg msg)
{
    if (real_channel_closed(ctx) || channel_is_closing(ctx->channel))
        return WEIR_ECLOSED;
    return remote_write(real_channel(ctx), adapter_of(ctx)->ctx, msg);
}

static int relay_flush(weir_ctx *ctx)
{
    return relay_bare(ctx, PARCEL_FLUSH);
}

static int relay_shutdown(weir_ctx *ctx)
{
    return relay_bare(ctx, PARCEL_SHUTDOWN);
}

static int relay_close(weir_ctx *ctx)
{
    return relay_bare(ctx, PARCEL_CLOSE);
}

/* The relay toward the tail */

static int relay_active(weir_ctx *ctx)
{
    return relay_bare(ctx, PARCEL_ACTIVE);
}

static int relay_read(weir_ctx *ctx, weir_msg msg)
{
    adapter_of(ctx)->has_relayed_read = true;
    return relay(ctx, PARCEL_READ, msg);
}

static int relay_read_complete(weir_ctx *ctx)
{
    struct adapter *adapter = adapter_of(ctx);
    bool wanted = adapter->has_relayed_read;
    adapter->has_relayed_read = false;
    return wanted ? relay_bare(ctx, PARCEL_READ_COMPLETE) : 0;
}

static int relay_input_end(weir_ctx *ctx)
{
    return relay_bare(ctx, PARCEL_INPUT_END);
}

static int relay_event(weir_ctx *ctx, weir_msg event)
{
    return relay(ctx, PARCEL_EVENT, event);
}

static int relay_error(weir_ctx *ctx, const weir_error *error)
{
    relay(ctx, PARCEL_ERROR, weir_msg_of(&adapter_error_type, error));
    return 0;
}

void stand_in_init(struct adapter *adapter)
{
    static const struct stand_in_ops ops = {
        .real_channel = real_channel, .start_timer = start_timer, .mark = mark, .remove = remove_handler};
    adapter->stand_in.ops = &ops;
    weir_channel *real = adapter->ctx->channel, *channel = &adapter->stand_in.channel;
    channel_init(channel, real->loop, channel_settings_retain(real->settings));
    channel->id = real->id;
    channel->flags |= STAND_IN | SCHEDULED; /* so it is never handed to the loop */
}

static void build(struct adapter *adapter)
{
    static const weir_handler to_head =
        WEIR_HANDLER(.name = "relay", .write = relay_write, .flush = relay_flush, .shutdown = relay_shutdown,
                     .close = relay_close);
    static const weir_handler to_tail =
        WEIR_HANDLER(.name = "relay", .active = relay_active, .read_complete = relay_read_complete,
                     .read = relay_read, .input_end = relay_input_end, .event = relay_event,
                     .error = relay_error);
    weir_channel *channel = &adapter->stand_in.channel;
    weir_stage stage = adapter->stage;
    stage.executor = NULL;
    int err = pipeline_add_anchor(channel, weir_stage_of(&to_head, NULL), CTX_FIRST_ANCHOR, NULL);
    if (!err)
        err = pipeline_add_stand_in(channel, stage);
    if (!err)
        err = pipeline_add_anchor(channel, weir_stage_of(&to_tail, NULL), CTX_LAST_ANCHOR, NULL);
    if (err) {
        weir_error error;
        words_describe(channel, NULL, err, stage.name, &error);
        weir_log_limited(WEIR_LOG_WARNING, "channel %" PRIu64 ": %s", channel->id, error.message);
        channel_enter(channel, CHANNEL_CLOSED);
        weir_channel_abort(adapter->ctx->channel, err);
    }
}

/* The handler, unless it has removed itself. */
static weir_ctx *handler_of(weir_channel *channel)
{
    weir_ctx *ctx = channel->first ? channel->first->next : NULL;
    return ctx && !(ctx->flags & (CTX_REMOVED | CTX_LAST_ANCHOR)) ? ctx : NULL;
}

static int deliver(weir_channel *channel, const struct parcel *parcel)
{
    weir_ctx *ctx = handler_of(channel);
    /* What an aborted channel had still to read is of no use, and may take long. */
    const weir_channel *real = parcel->adapter->ctx->channel;
    bool aborted = (real->shared & SHARED_CLOSED) && real->reason;
    switch (parcel->kind) {
    case PARCEL_ACTIVE:
        channel->flags |= ACTIVATES;
        pipeline_activate(channel);
        return 0;
    case PARCEL_READ:
        return aborted ? 0 : pause_feed(channel, parcel->msg);
    case PARCEL_READ_COMPLETE:
        inbound_read_complete(channel, channel->first);
        return 0;
    case PARCEL_INPUT_END:
        pause_end_input(channel);
        return 0;
    case PARCEL_EVENT:
        inbound_event(channel, channel->first, parcel->msg);
        return 0;
    case PARCEL_ERROR:
        failure_deliver(channel, channel->first, parcel->msg.value);
        return 0;
    case PARCEL_WRITABILITY:
        inbound_writability(channel);
        return 0;
    case PARCEL_TIMER:
        if (ctx && !parcel->adapter->timer_is_stopped)
            ctx_call(ctx, ctx->handler->timer);
        return 0;
    case PARCEL_WRITE:
        return outbound_write(channel, parcel->msg);
    case PARCEL_FLUSH:
        return outbound_flush(channel);
    case PARCEL_SHUTDOWN:
        return outbound_shutdown(channel);
    case PARCEL_CLOSE:
        return outbound_close(channel);
    case PARCEL_REMOVE:
        if (ctx)
            pipeline_take_out(ctx);
        return 0;
    case PARCEL_MARK:
        break;
    }
    return 0;
}

static void run_batch(struct adapter *adapter)
{
    weir_channel *channel = &adapter->stand_in.channel;
    LIST_FOR_EACH (node, &adapter->batch) {
        const struct parcel *parcel = CONTAINER_OF(node, struct parcel, link);
        int err = 0;
        if (parcel->kind == PARCEL_MARK)
            parcel->callback(parcel->arg, parcel->status);
        else if (!channel_is_closed(channel))
            err = deliver(channel, parcel);
        if (err && err != WEIR_ECLOSED)
            ctx_raise(channel->first, err);
        while (!channel_is_closed(channel) && channel_take(channel, RESUME_DUE))
            pause_resume(channel);
    }
}

static void dismantle(weir_channel *channel)
{
    if (!channel_is_closed(channel))
        channel_enter(channel, CHANNEL_CLOSED);
    while (channel->last)
        pipeline_retire(channel->last);
    channel_free_extras(channel);
}

void stand_in_run(struct adapter *adapter)
{
    weir_channel *channel = &adapter->stand_in.channel;
    const weir_channel *outer = misuse_running_stand_in;
    misuse_running_stand_in = channel;
    if (adapter->phase == ADAPTER_STARTING)
        build(adapter);
    run_batch(adapter);
    weir_ctx *ctx = handler_of(channel);
    if (adapter->phase == ADAPTER_ENDING && ctx && (ctx->flags & CTX_SAW_ACTIVE))
        ctx_notify(ctx, ctx->handler->inactive);
    if (adapter->phase == ADAPTER_REMOVING)
        dismantle(channel);
    else if (CHECKS_INVARIANTS)
        channel_check(channel);
    misuse_running_stand_in = outer;
}
