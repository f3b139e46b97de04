/* peer_wait.c: follows the output that is ahead of a wait, out of a child channel and then through the
 * socket. */
#include "channel/channel.h"

#include <weir/channel/carrier.h>
#include <weir/channel/peer_wait.h>

/* Where the last byte of that output is. */
enum whereabouts { NO_WAIT, IN_CHILD, IN_ROOT, DELIVERED };

#define UNSAMPLED UINT64_MAX

struct peer_wait {
    uint64_t alive_ms; /* the start of the wait, or its last progress */
    uint64_t goal;     /* that byte's position in the channel that has it */
    uint64_t sampled;  /* a count that rises with progress, or UNSAMPLED */
    uint32_t since_ms; /* wraps; it only tells one wait from the next */
    enum whereabouts whereabouts;
};
static_assert(sizeof(struct peer_wait) == sizeof(weir_peer_wait), "the public struct is the room for this");

static uint64_t end_of_output(const weir_channel *channel)
{
    return channel->bytes_sent + channel_pending(channel);
}

static weir_channel *root_of(weir_channel *channel)
{
    while (weir_channel_parent(channel))
        channel = weir_channel_parent(channel);
    return channel;
}

/* A child waits its turn behind its siblings, so their progress is its own until its bytes are in the root.
 */
static uint64_t count_progress(struct peer_wait *wait, weir_channel *channel)
{
    weir_channel *root = root_of(channel);
    uint64_t delivered = delivery_position(root);
    if (wait->whereabouts == IN_CHILD && (channel->bytes_sent >= wait->goal || !channel_pending(channel))) {
        wait->whereabouts = IN_ROOT;
        wait->goal = end_of_output(root);
    }
    if (wait->whereabouts == IN_CHILD)
        return delivered + channel->bytes_sent;
    /* A handler that compresses what it held leaves the goal beyond the end. */
    wait->goal = MIN(wait->goal, end_of_output(root));
    if (delivered >= wait->goal)
        wait->whereabouts = DELIVERED;
    return MIN(delivered, wait->goal);
}

static void sample(struct peer_wait *wait, weir_channel *channel, uint64_t now_ms, uint64_t spacing_ms)
{
    uint64_t before = wait->sampled;
    enum whereabouts was = wait->whereabouts;
    wait->sampled = count_progress(wait, channel);
    if (before != UNSAMPLED && (wait->sampled > before || wait->whereabouts != was))
        wait->alive_ms = now_ms;
    /* A first sample has nothing to compare with. If it comes late, the peer is not blamed for the delay. */
    if (before == UNSAMPLED && wait->whereabouts != DELIVERED)
        wait->alive_ms = now_ms - spacing_ms;
}

static uint64_t check(struct peer_wait *wait, weir_channel *channel, uint64_t now_ms, uint64_t timeout_ms)
{
    uint64_t spacing_ms = MAX(timeout_ms / WEIR_PEER_WAIT_SAMPLES, 1);
    if (wait->whereabouts != DELIVERED) {
        /* A prompt peer has everything by the first sample, and its wait then lasts just the timeout. */
        if (wait->sampled == UNSAMPLED && now_ms - wait->alive_ms < spacing_ms)
            return spacing_ms - (now_ms - wait->alive_ms);
        sample(wait, channel, now_ms, spacing_ms);
    }
    uint64_t left_ms = timeout_ms - MIN(now_ms - wait->alive_ms, timeout_ms);
    return wait->whereabouts == DELIVERED ? left_ms : MIN(left_ms, spacing_ms);
}

uint64_t weir_peer_wait_check(weir_peer_wait *stored, weir_channel *channel, uint64_t since_ms,
                              uint64_t timeout_ms)
{
    if (timeout_ms == WEIR_UNLIMITED)
        return WEIR_UNLIMITED;
    uint64_t now_ms = weir_loop_now_ms(channel->loop);
    since_ms = MIN(since_ms, now_ms);
    if (!weir_loop_is_current(channel->loop))
        return timeout_ms - MIN(now_ms - since_ms, timeout_ms);

    struct peer_wait wait;
    memcpy(&wait, stored, sizeof wait);
    if (wait.whereabouts == NO_WAIT || wait.since_ms != (uint32_t)since_ms)
        wait = (struct peer_wait){.alive_ms = since_ms,
                                  .goal = end_of_output(channel),
                                  .sampled = UNSAMPLED,
                                  .since_ms = (uint32_t)since_ms,
                                  .whereabouts = channel->flags & IS_CHILD ? IN_CHILD : IN_ROOT};
    uint64_t left_ms = check(&wait, channel, now_ms, timeout_ms);
    memcpy(stored, &wait, sizeof wait);
    /* The caller's timer may be another channel's, so nothing has yet made sure that this one was read. */
    return !left_ms && loop_look_is_stale(loop_core(channel->loop)) && stream_is_behind(channel) ? 1
                                                                                                 : left_ms;
}
