/* state.c: a channel's memory, references and state. Nothing here calls a hook. */
#include "base/slot.h"
#include "channel/channel.h"
#include "channel/output.h"
#include "channel/stand_in.h"

#include <weir/base/memory.h>
#include <weir/base/recycler.h>

static_assert(sizeof(weir_channel) <= 184, "an idle connection has grown");

void channel_init(weir_channel *channel, weir_loop *loop, struct channel_settings *settings)
{
    *channel = (weir_channel){.loop = loop, .settings = settings, .socket.fd = -1, .refs = 1};
    channel->flags = loop_core(loop)->is_checked ? CHECKED : 0;
}

/* A channel with a carrier always has extras. A child keeps its parent, and so the loop, as long as its own
 * handle lasts. */
struct carried {
    weir_channel channel;
    struct channel_extras extras;
    struct channel_settings *borrowed; /* the parent's, to which it holds no reference; or NULL */
};

static weir_recycler spare_carried = WEIR_RECYCLER(sizeof(struct carried), 0);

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
    list_init(&extras->pending_ops);
    list_init(&extras->sources);
    list_init(&extras->source_link);
    list_init(&extras->yield_link);
    channel->extras = extras;
}

static bool needs_counting(weir_loop *loop, const struct channel_settings *settings)
{
    return settings->max_memory || settings->budget || loop_core(loop)->budget;
}

int channel_new(weir_loop *loop, struct channel_settings *settings, weir_channel **channel)
{
    weir_channel *made = weir_malloc(sizeof *made);
    if (!made)
        return WEIR_ENOMEM;
    channel_init(made, loop, settings);
    int err = scheduler_admit(made);
    if (err) {
        weir_free(made);
        return err;
    }
    made->id = take_ids(1);
    made->counts_memory = needs_counting(loop, settings);
    channel_settings_retain(settings);
    loop_retain(loop);
    *channel = made;
    return 0;
}

int channel_new_carried(weir_loop *loop, weir_channel *parent, struct channel_settings *settings,
                        weir_channel **channel)
{
    struct carried *made = weir_recycler_get(&spare_carried);
    if (!made)
        return WEIR_ENOMEM;
    channel_init(&made->channel, loop, settings);
    made->channel.flags |= parent ? HAS_CARRIER | IS_CHILD : HAS_CARRIER;
    int err = scheduler_admit(&made->channel);
    if (err) {
        weir_recycler_put(&spare_carried, made);
        return err;
    }
    extras_init(&made->extras, &made->channel);
    if (parent)
        made->extras.parent = weir_channel_retain(parent);
    else
        loop_retain(loop);
    made->channel.counts_memory = parent ? parent->counts_memory : needs_counting(loop, settings);
    made->channel.id = parent ? take_child_id() : take_ids(1);
    /* A server's settings are counted by all its loops, and the parent keeps them anyway. Its private copy
     * must be counted, since that changes in place unless it is shared. */
    made->borrowed = parent && settings == parent->settings && !settings->replaced ? settings : NULL;
    if (!made->borrowed)
        channel_settings_retain(settings);
    *channel = &made->channel;
    return 0;
}

weir_channel *weir_channel_retain(weir_channel *channel)
{
    atomic_fetch_add_explicit(&channel->refs, 1, memory_order_relaxed);
    return channel;
}

static void release_settings(const struct carried *carried)
{
    struct channel_settings *settings = carried->channel.settings;
    if (settings == carried->borrowed)
        return;
    /* A private copy releases the settings that it replaced. */
    if (carried->borrowed)
        channel_settings_retain(carried->borrowed);
    channel_settings_release(settings);
}

void weir_channel_release(weir_channel *channel)
{
    while (channel && atomic_fetch_sub_explicit(&channel->refs, 1, memory_order_acq_rel) == 1) {
        if (!(channel->flags & IS_CHILD))
            loop_release(channel->loop);
        if (!(channel->flags & HAS_CARRIER)) {
            channel_settings_release(channel->settings);
            weir_free(channel);
            return;
        }
        struct carried *carried = CONTAINER_OF(channel, struct carried, channel);
        release_settings(carried);
        channel = carried->extras.parent;
        weir_recycler_put(&spare_carried, carried);
    }
}

struct channel_extras *channel_extras(weir_channel *channel)
{
    if (!channel->extras && channel->state < CHANNEL_DISMANTLED) {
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
    if (extras->account)
        account_close(channel);
    if (yield_is_waiting(channel))
        list_remove(&extras->yield_link);
    channel->extras = NULL;
    if (extras->kept_input.count)
        weir_msg_queue_clear(&extras->kept_input);
    if (extras->addresses)
        weir_free(extras->addresses);
    if (!(channel->flags & HAS_CARRIER))
        weir_free(extras);
}

int channel_check_usable(const weir_channel *channel)
{
    if (atomic_load_explicit(&channel->shared, memory_order_relaxed) & SHARED_CLOSED)
        return WEIR_ECLOSED;
    return weir_loop_is_current(channel->loop) ? 0 : WEIR_ETHREAD;
}

void channel_set_reason(weir_channel *channel, int reason)
{
    int none = 0;
    atomic_compare_exchange_strong(&channel->reason, &none, reason);
}

static inline bool may_follow(enum channel_state state, enum channel_state next)
{
    return next == state + 1 || (next == CHANNEL_CLOSED && state < CHANNEL_CLOSED);
}

static void set_close_asked(weir_channel *channel, uint8_t also)
{
    /* Once a close has been asked for, no other thread puts one in line. */
    atomic_fetch_or(&channel->shared, SHARED_CLOSE_ASKED | also);
    if (atomic_load(&channel->shared) & SHARED_CLOSE_IN_LINE)
        atomic_fetch_and(&channel->shared, (uint8_t)~SHARED_CLOSE_IN_LINE);
}

void channel_refuse_writes(weir_channel *channel)
{
    uint8_t shared = atomic_load_explicit(&channel->shared, memory_order_relaxed);
    if ((shared & (SHARED_CLOSE_ASKED | SHARED_CLOSE_IN_LINE)) != SHARED_CLOSE_ASKED)
        set_close_asked(channel, 0);
}

void channel_enter(weir_channel *channel, enum channel_state state)
{
    INVARIANT(may_follow(channel->state, state));
    channel->state = (uint8_t)state;
    if (state > CHANNEL_CLOSED)
        return;
    if (state == CHANNEL_CLOSED) {
        set_close_asked(channel, SHARED_CLOSED);
        channel->flags &= ~(uint32_t)FLUSH_DUE;
        output_seal(channel->output);
    }
    channel_schedule(channel, PAUSED_BY_CLOSE);
}

void channel_end(weir_channel *channel, uint32_t how)
{
    if (channel_is_closed(channel))
        return;
    channel->flags |= how;
    channel_enter(channel, CHANNEL_CLOSED);
}

/* A stand-in ends only with its adapter. Its errors reach the real channel as events. */
static void end_for(weir_channel *channel, int reason, uint32_t how)
{
    if (channel_is_closed(channel) || channel_is_stand_in(channel))
        return;
    channel_set_reason(channel, reason);
    channel_end(channel, how);
}

void channel_abort(weir_channel *channel, int reason)
{
    end_for(channel, reason, RESETS);
}

void channel_fail(weir_channel *channel, int reason)
{
    /* The error that began a close has had its event. */
    bool is_news = !(channel_is_closing(channel) && channel->reason);
    end_for(channel, reason, is_news ? RESETS | ERROR_DUE : RESETS);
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
    uint8_t shared = atomic_load_explicit(&channel->shared, memory_order_acquire);
    return LIKELY(!(shared & SHARED_CLOSE_ASKED)) ||
           ((shared & SHARED_CLOSE_IN_LINE) && loop_is_running_task(channel->loop));
}

int weir_channel_close_reason(const weir_channel *channel)
{
    return channel->reason;
}
