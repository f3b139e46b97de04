/* relay.c: a pair of handlers, each of which writes through the other's context. */
#include <weir/channel/channel.h>
#include <weir/channel/context.h>
#include <weir/channel/drain.h>
#include <weir/channel/pipeline.h>
#include <weir/handler/relay.h>

struct relay {
    weir_ctx *other; /* NULL before it is added and after it is removed */
    bool input_ended;
};

static int added(weir_ctx *ctx)
{
    struct relay *relay = weir_ctx_state(ctx);
    weir_ctx_hold_drain(ctx, true); /* The event may have passed while the other side was connecting. */
    relay->other = weir_ctx_arg(ctx);
    if (relay->other)
        ((struct relay *)weir_ctx_state(relay->other))->other = ctx;
    return 0;
}

/* A closing channel takes nothing more, and its removal will end this one. */
static int unless_closed(int err)
{
    return err == WEIR_ECLOSED ? 0 : err;
}

static int forward(weir_ctx *ctx, weir_msg msg)
{
    struct relay *relay = weir_ctx_state(ctx);
    return relay->other ? unless_closed(weir_ctx_write(relay->other, msg)) : 0;
}

static int input_end(weir_ctx *ctx)
{
    struct relay *relay = weir_ctx_state(ctx);
    relay->input_ended = true;
    return relay->other ? unless_closed(weir_ctx_shutdown(relay->other)) : 0;
}

/* Only the peers know where their streams end, and a FIN would tell them that this is the place. */
static int outlast_drain(weir_ctx *ctx, weir_msg event)
{
    const struct relay *relay = weir_ctx_state(ctx);
    return event.type == &weir_drain_event && relay->other ? 0 : weir_ctx_fire_event(ctx, event);
}

static void reset(void *ctx, int status)
{
    (void)status;
    weir_channel_abort(weir_ctx_channel(ctx), -ECONNRESET);
}

static void removed(weir_ctx *ctx)
{
    struct relay *relay = weir_ctx_state(ctx);
    weir_ctx *other = relay->other;
    if (!other)
        return;
    ((struct relay *)weir_ctx_state(other))->other = NULL;
    if (relay->input_ended || !weir_channel_close_reason(weir_ctx_channel(ctx)))
        weir_ctx_close(other);
    else if (weir_ctx_mark(other, reset, other))
        reset(other, 0);
}

static const weir_handler handler =
    WEIR_HANDLER(.name = "relay", .state_size = sizeof(struct relay), .added = added, .removed = removed,
                 .read = forward, .input_end = input_end, .event = outlast_drain);

static int join(weir_channel *one, weir_channel *other)
{
    if (!weir_channel_is_open(one) || !weir_channel_is_open(other))
        return WEIR_ECLOSED;
    int err = weir_channel_pace(one, other);
    if (!err)
        err = weir_channel_pace(other, one);
    if (!err)
        err = weir_pipeline_add(one, weir_stage_of(&handler, NULL));
    if (!err)
        err = weir_pipeline_add(other, weir_stage_of(&handler, weir_pipeline_find_handler(one, &handler)));
    return err;
}

int weir_relay(weir_channel *one, weir_channel *other)
{
    if (!weir_loop_is_current(weir_channel_loop(one)))
        return WEIR_ETHREAD;
    if (one == other || weir_channel_loop(one) != weir_channel_loop(other))
        return WEIR_EINVAL;
    if (weir_pipeline_find_handler(one, &handler) || weir_pipeline_find_handler(other, &handler))
        return WEIR_EEXIST;
    int err = join(one, other);
    if (err) {
        weir_channel_abort(one, err);
        weir_channel_abort(other, err);
    }
    return err;
}
