/* drain.c: when a channel gets weir_drain_event, and when that event may close it. */
#include "channel/drain.h"
#include "channel/misuse.h"

#include <weir/channel/drain.h>
#include <weir/channel/pipeline.h>

static uint64_t deadline_of(const weir_channel *channel)
{
    const struct cohort *cohort = cohort_of(channel);
    uint64_t loop_ns = loop_deadline_ns(channel->loop), cohort_ns = cohort ? cohort->deadline_ns : NEVER;
    return MIN(loop_ns, cohort_ns);
}

static bool outlasts(const weir_channel *channel)
{
    return channel->outlasts_drain || channel->settings->outlasts_drain;
}

static void tell(weir_channel *channel)
{
    channel->drain = DRAIN_TOLD;
    channel_schedule(channel, DRAIN_DUE);
}

void drain_ask(weir_channel *channel)
{
    if (channel->drain == DRAIN_TOLD || (channel->flags & IS_CHILD))
        return;
    bool has_time = deadline_of(channel) > weir_loop_now_ns(channel->loop);
    if (!has_time || !(channel->flags & HAS_STREAM) || channel->state != CHANNEL_OPEN) {
        tell(channel);
    } else if (channel->drain == DRAIN_UNASKED) {
        channel->drain = DRAIN_ASKED;
        scheduler_measure_soon(channel);
    }
}

void drain_ask_if_due(weir_channel *channel)
{
    enum loop_state state = loop_state(channel->loop);
    const struct cohort *cohort = cohort_of(channel);
    bool is_work = state == LOOP_FINISHING && !outlasts(channel) && !(channel->flags & IS_CHILD);
    if (is_work && !channel->holds_drain) {
        channel->holds_drain = true;
        drain_hold(channel->loop);
    }
    if (is_work || state >= LOOP_CLOSING || (cohort && cohort->deadline_ns != NEVER))
        drain_ask(channel);
}

static size_t unread_in_socket(const weir_channel *channel)
{
    struct network *network = channel_network(channel);
    bool can_read = (channel->flags & HAS_STREAM) && channel->state == CHANNEL_OPEN;
    return can_read ? network->unread(network, channel->socket.fd) : 0;
}

void drain_await_input(weir_channel *channel, size_t bytes)
{
    /* Without the memory to count it, the input is not waited for. */
    if (bytes && channel_extras(channel))
        channel->extras->early_bytes = bytes;
    channel->drain = DRAIN_MEASURED;
    channel_schedule(channel, 0);
}

void drain_measure(weir_channel *channel)
{
    if (channel->drain == DRAIN_ASKED)
        drain_await_input(channel, unread_in_socket(channel));
}

void drain_count_input(weir_channel *channel, size_t len)
{
    if (channel->extras)
        channel->extras->early_bytes -= MIN(channel->extras->early_bytes, len);
}

static bool awaits_early_input(const weir_channel *channel)
{
    return channel->extras && channel->extras->early_bytes && channel->state == CHANNEL_OPEN &&
           !(channel->flags & INPUT_ENDED);
}

/* A pause may last until the event has come, unless it only waits for the channel's share of a later turn. */
static bool has_heard_enough(const weir_channel *channel)
{
    if (channel->flags & PAUSED & ~(uint32_t)PAUSED_BY_SHARE)
        return true;
    return !(channel->flags & PAUSED_BY_SHARE) && !awaits_early_input(channel);
}

void drain_work(weir_channel *channel)
{
    if (channel->drain == DRAIN_MEASURED && has_heard_enough(channel)) {
        channel->drain = DRAIN_TOLD;
        channel->flags |= DRAIN_DUE;
    }
    /* An accepted channel counts until its last hook has run, which may record the session elsewhere. */
    if (channel->state != CHANNEL_OPEN && !channel->settings->accepted)
        drain_end_work(channel);
}

bool drain_lets_close(weir_channel *channel)
{
    for (const weir_ctx *ctx = channel->first; ctx; ctx = ctx->next)
        if ((ctx->flags & CTX_HOLDS_DRAIN) && ctx_is_live(ctx))
            return false;
    bool keeps_input = pause_keeps_input(channel) || weir_pipeline_undecoded_bytes(channel);
    return !awaits_early_input(channel) && !((channel->flags & PAUSED) && keeps_input);
}

void drain_end_work(weir_channel *channel)
{
    if (channel->holds_drain) {
        channel->holds_drain = false;
        drain_let_go(channel->loop);
    }
}

void weir_ctx_hold_drain(weir_ctx *ctx, bool holds)
{
    IGNORE_MISUSE(ctx);
    ctx->flags = holds ? ctx->flags | CTX_HOLDS_DRAIN : ctx->flags & ~(uint32_t)CTX_HOLDS_DRAIN;
    if (!holds && (ctx->channel->flags & CLOSES_WHEN_IDLE))
        channel_schedule(ctx->channel, 0);
}

uint64_t weir_channel_drain_ms(const weir_channel *channel)
{
    while ((channel->flags & IS_CHILD) && channel->extras)
        channel = channel->extras->parent;
    /* A child may outlive its parent, whose cohort may then be gone. */
    if (channel->drain == DRAIN_UNASKED || channel->state == CHANNEL_RELEASED)
        return 0;
    uint64_t deadline_ns = deadline_of(channel), now_ns = weir_loop_now_ns(channel->loop);
    if (deadline_ns <= now_ns)
        return 0;
    return deadline_ns >= NEVER - 1 ? WEIR_UNLIMITED : (deadline_ns - now_ns) / NS_PER_MS;
}

size_t weir_channel_unread_bytes(weir_channel *channel)
{
    size_t kept = channel->extras ? channel->extras->kept_input.size_bytes : 0;
    return unread_in_socket(channel) + kept + weir_pipeline_undecoded_bytes(channel);
}
