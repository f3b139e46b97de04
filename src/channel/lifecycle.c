/* lifecycle.c: a channel from its making to its freeing.
 *
 * Closing goes: CLOSED, then the error, ties and `inactive`, then the socket closes while jobs finish, then
 * `removed` and attributes, and last the loop's reference. A step that waits schedules the channel again. */
#include "base/slot.h"
#include "channel/channel.h"
#include "channel/output.h"

#include <weir/base/memory.h>
#include <weir/base/recycler.h>
#include <weir/channel/pipeline.h>

static_assert(sizeof(weir_channel) <= 184, "an idle connection has grown");

void channel_init(weir_channel *channel, weir_loop *loop, struct channel_settings *settings)
{
    *channel = (weir_channel){.loop = loop, .settings = settings, .socket.fd = -1, .refs = 1};
}

/* A child always has extras. It keeps its parent, and so the loop, as long as its own handle lasts. */
struct child {
    weir_channel channel;
    struct channel_extras extras;
};

static weir_recycler spare_children = WEIR_RECYCLER(sizeof(struct child), 0);

static _Atomic uint64_t last_id;

static uint64_t take_ids(uint64_t count)
{
    return atomic_fetch_add_explicit(&last_id, count, memory_order_relaxed) + 1;
}

/* Children come too fast to share a counter between cores. */
static uint64_t take_child_id(void)
{
    enum { AT_A_TIME = 256 };
    static FAST_THREAD_LOCAL uint64_t next, end;
    if (next == end) {
        next = take_ids(AT_A_TIME);
        end = next + AT_A_TIME;
    }
    return next++;
}

static void extras_init(struct channel_extras *extras, weir_channel *channel)
{
    *extras = (struct channel_extras){.channel = channel};
    list_init(&extras->ties);
    list_init(&extras->sources);
    list_init(&extras->source_link);
    channel->extras = extras;
}

int channel_new(weir_loop *loop, struct channel_settings *settings, weir_channel **channel)
{
    weir_channel *made = weir_malloc(sizeof *made);
    if (!made)
        return WEIR_ENOMEM;
    channel_init(made, loop, settings);
    int err = host_admit(made);
    if (err) {
        weir_free(made);
        return err;
    }
    made->id = take_ids(1);
    channel_settings_retain(settings);
    loop_retain(loop);
    *channel = made;
    return 0;
}

int channel_new_child(weir_channel *parent, struct channel_settings *settings, weir_channel **channel)
{
    struct child *child = weir_recycler_get(&spare_children);
    if (!child)
        return WEIR_ENOMEM;
    channel_init(&child->channel, parent->loop, settings);
    child->channel.flags = IS_CHILD;
    extras_init(&child->extras, &child->channel);
    child->extras.parent = weir_channel_retain(parent);
    child->channel.id = take_child_id();
    channel_settings_retain(settings);
    *channel = &child->channel;
    return host_admit(*channel); /* The parent has made the host, so this cannot fail. */
}

weir_channel *weir_channel_retain(weir_channel *channel)
{
    atomic_fetch_add_explicit(&channel->refs, 1, memory_order_relaxed);
    return channel;
}

void weir_channel_release(weir_channel *channel)
{
    while (channel && atomic_fetch_sub_explicit(&channel->refs, 1, memory_order_acq_rel) == 1) {
        channel_settings_release(channel->settings);
        if (!(channel->flags & IS_CHILD)) {
            loop_release(channel->loop);
            weir_free(channel);
            return;
        }
        struct child *child = CONTAINER_OF(channel, struct child, channel);
        channel = child->extras.parent;
        weir_recycler_put(&spare_children, child);
    }
}

struct channel_extras *channel_extras(weir_channel *channel)
{
    if (!channel->extras && !(channel->flags & DISMANTLED)) {
        struct channel_extras *extras = weir_malloc(sizeof *extras);
        if (extras)
            extras_init(extras, channel);
    }
    return channel->extras;
}

void channel_free_extras(weir_channel *channel)
{
    struct channel_extras *extras = channel->extras;
    if (!extras)
        return;
    channel->extras = NULL;
    if (extras->kept_input.count)
        weir_msg_queue_clear(&extras->kept_input);
    if (extras->addresses)
        weir_free(extras->addresses);
    if (!(channel->flags & IS_CHILD))
        weir_free(extras);
}

int channel_check_usable(const weir_channel *channel)
{
    if (atomic_load_explicit(&channel->shared, memory_order_relaxed) & SHARED_CLOSED)
        return WEIR_ECLOSED;
    return weir_loop_is_current(channel->loop) ? 0 : WEIR_ETHREAD;
}

int channel_build(weir_channel *channel, weir_setup *setup, const weir_handler *handler, void *arg,
                  weir_error *error)
{
    int err = setup ? setup(channel, arg) : 0;
    if (err >= 0 && handler)
        err = weir_pipeline_add(channel, weir_stage_of(handler, arg));
    if (err < 0) {
        weir_error described;
        failure_describe(channel, err, "set up the pipeline", &described);
        if (error)
            *error = described;
        else if (!readiness_note_error(channel, &described))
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

void channel_set_reason(weir_channel *channel, int reason)
{
    int none = 0;
    atomic_compare_exchange_strong(&channel->reason, &none, reason);
}

void channel_end(weir_channel *channel, uint32_t how)
{
    if (channel->flags & CLOSED)
        return;
    atomic_fetch_or(&channel->shared, SHARED_CLOSED | SHARED_CLOSE_ASKED);
    output_seal(channel->output);
    channel_schedule(channel, CLOSED | how);
}

void channel_abort(weir_channel *channel, int reason)
{
    if (!(channel->flags & CLOSED))
        channel_set_reason(channel, reason);
    channel_end(channel, RESETS);
}

void channel_fail(weir_channel *channel, int reason)
{
    /* The error that began a close has had its event. */
    bool is_news = !((channel->flags & CLOSING) && channel->reason);
    if (!(channel->flags & CLOSED))
        channel_set_reason(channel, reason);
    channel_end(channel, is_news ? RESETS | ERROR_DUE : RESETS);
}

/* Closes that wait for handlers to finish with what they have been given. */
static void close_if_idle(weir_channel *channel)
{
    if (channel->flags & (PAUSED_BY_HANDLER | RESUME_DUE))
        return;
    if (channel_take(channel, CLOSES_WHEN_IDLE))
        outbound_close(channel);
    else if ((channel->flags & INPUT_ENDED) && (channel->flags & OUTPUT_ENDED) && !pause_holds_end(channel))
        channel_end(channel, 0);
}

void channel_work(weir_channel *channel)
{
    if (UNLIKELY(channel->flags &
                 (RESUME_DUE | DRAIN_DUE | WRITABILITY_DUE | CLOSES_WHEN_IDLE | OUTPUT_ENDED | CLOSING))) {
        if (channel_take(channel, RESUME_DUE))
            pause_resume(channel);
        if (channel_take(channel, DRAIN_DUE))
            inbound_event(channel, channel->first, weir_msg_of(&weir_drain_event, NULL));
        if (channel_take(channel, WRITABILITY_DUE))
            inbound_writability(channel);
        if (channel->flags & CLOSING)
            readiness_report(channel, false);
        close_if_idle(channel);
    }
    if (channel_take(channel, FLUSH_DUE) &&
        (!channel->settings->manual_flush || (channel->flags & MULTIPLEXES))) {
        int err = outbound_flush(channel);
        if (UNLIKELY(err < 0) && !(channel->flags & CLOSED)) {
            weir_error error;
            failure_describe(channel, err, "flush", &error);
            failure_deliver(channel, channel->first, &error);
        }
    }
    if (channel->flags & SEND_DUE)
        stream_send(channel);
    stream_update_reading(channel);
}

static void deactivate(weir_channel *channel)
{
    if (channel->flags & ERROR_DUE) {
        weir_error error;
        failure_describe(channel, channel->reason, "connection", &error);
        failure_deliver(channel, channel->first, &error);
    }
    readiness_report(channel, false);
    flow_unpace(channel);
    tie_cut_all(channel, NULL);
    for (weir_ctx *ctx = channel->first; ctx; ctx = ctx->next)
        if ((ctx->flags & (CTX_SAW_ACTIVE | CTX_REMOVED)) == CTX_SAW_ACTIVE)
            ctx_notify(ctx, ctx->handler->inactive);
    channel->flags |= INACTIVE;
    stream_close(channel);
}

static bool dismantle(weir_channel *channel)
{
    for (weir_ctx *ctx = channel->first; ctx; ctx = ctx->next)
        if (ctx->flags & CTX_PINNED)
            return false;
    pipeline_retire_all(channel);
    channel->flags |= DISMANTLED;
    attribute_release_all(channel);
    channel_free_extras(channel);
    return true;
}

void channel_settle(weir_channel *channel)
{
    if (LIKELY(!(channel->flags & CLOSED))) {
        channel_work(channel);
        return;
    }
    if (!(channel->flags & INACTIVE))
        deactivate(channel);
    if (!(channel->flags & DISMANTLED) && !dismantle(channel))
        return;
    if ((channel->flags & (SOCKET_GONE | SCHEDULED)) != SOCKET_GONE)
        return;
    output_free(channel->output);
    channel->output = NULL;
    channel_set_pending(channel, 0);
    host_dismiss(channel);
    weir_channel_release(channel);
}

uint64_t weir_channel_id(const weir_channel *channel)
{
    return channel->id;
}

weir_loop *weir_channel_loop(const weir_channel *channel)
{
    return channel->loop;
}

bool weir_channel_is_open(const weir_channel *channel)
{
    return !(atomic_load_explicit(&channel->shared, memory_order_acquire) & SHARED_CLOSE_ASKED);
}

int weir_channel_close_reason(const weir_channel *channel)
{
    return channel->reason;
}
