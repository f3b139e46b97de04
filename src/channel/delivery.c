/* delivery.c: sent is not delivered. The kernel may hold megabytes that the peer has yet to acknowledge, and
 * says nothing as they leave, so a stream asks it from time to time: while output waits, and while a close
 * lingers. */
#include "channel/channel.h"
#include "channel/output.h"

enum {
    CHECKS_PER_TIMEOUT = 4,
    /* A close checks soon, since most peers are prompt, and then ever more seldom. */
    FIRST_CHECK_MS = 20,
    LONGEST_CHECK_MS = 1000
};

/* A Unix socket counts its overhead too, so this may be more than was ever sent. */
static size_t unacknowledged(const weir_channel *channel)
{
    struct network *network = channel_network(channel);
    size_t count = network->unacknowledged(network, channel->socket.fd);
    /* TCP counts its FIN as a last byte. */
    return count && (channel->flags & OUTPUT_ENDED) ? count - 1 : count;
}

uint64_t delivery_position(const weir_channel *channel)
{
    if (!stream_has_socket(channel) || !channel->bytes_sent)
        return channel->bytes_sent - (channel->extras ? channel->extras->unacknowledged_bytes : 0);
    size_t count = unacknowledged(channel);
    return channel->bytes_sent - MIN(count, channel->bytes_sent);
}

uint64_t weir_channel_delivered_bytes(weir_channel *channel)
{
    return channel->flags & HAS_STREAM ? delivery_position(channel) : 0;
}

static bool has_stalled(const weir_channel *channel, struct progress *progress, size_t outstanding,
                        uint64_t timeout_ms)
{
    return progress_has_stalled(progress, channel->bytes_sent - outstanding, weir_loop_now_ns(channel->loop),
                                timeout_ms);
}

/* While output waits for room */

void delivery_watch_output(weir_channel *channel)
{
    uint64_t timeout_ms = channel->settings->stall_timeout_ms;
    if (!(channel->flags & WATCHED) && timeout_ms != WEIR_UNLIMITED)
        scheduler_watch(channel, timeout_ms / CHECKS_PER_TIMEOUT);
}

static bool reads_on(const weir_channel *channel)
{
    return !(channel->flags & (INPUT_ENDED | (PAUSED & ~PAUSED_BY_SHARE)));
}

/* A peer often says why before it resets, as a server does that refuses an upload (RFC 9112 9.5). So the
 * failure waits for the end of input, or for the next check, since a Unix peer can stop reading and never end
 * its output.
 */
void delivery_fail_send(weir_channel *channel, int err)
{
    if ((err != -EPIPE && err != -ECONNRESET) || !reads_on(channel)) {
        channel_fail(channel, err);
        return;
    }
    channel->output->failure = err;
    channel->flags |= SENDING; /* so that no other send begins */
    scheduler_watch(channel, FIRST_CHECK_MS);
}

static void check_failure(weir_channel *channel)
{
    struct network *network = channel_network(channel);
    if (reads_on(channel) && network->unread(network, channel->socket.fd))
        scheduler_watch(channel, FIRST_CHECK_MS);
    else
        channel_fail(channel, channel->output->failure);
}

static void check_output(weir_channel *channel)
{
    if (channel->output->failure)
        check_failure(channel);
    else if (has_stalled(channel, &channel->output->progress, unacknowledged(channel),
                         channel->settings->stall_timeout_ms))
        channel_fail(channel, WEIR_ESTALLED);
    else
        delivery_watch_output(channel);
}

/* Once the kernel has all the output of a close */

/* What the peer is still owed. A protocol's goodbye is not: a peer that has all else may leave without it. */
static size_t undelivered(const weir_channel *channel)
{
    size_t count = channel->is_delivered || !channel->bytes_sent ? 0 : unacknowledged(channel);
    return count - MIN(count, channel->goodbye_bytes);
}

bool delivery_is_complete(const weir_channel *channel)
{
    return !undelivered(channel);
}

/* It sends no reset, so the kernel goes on trying, and the peer may yet get everything. */
static void give_up(weir_channel *channel, int reason)
{
    bool is_news = !channel->reason && reason != WEIR_ECANCELED;
    channel_set_reason(channel, reason);
    channel_end(channel, is_news ? ERROR_DUE : 0);
}

void delivery_stop(weir_channel *channel, int reason)
{
    if (delivery_is_complete(channel))
        channel_end(channel, 0);
    else
        give_up(channel, reason);
}

void delivery_linger(weir_channel *channel)
{
    channel_enter(channel, CHANNEL_LINGERING);
    scheduler_watch(channel, FIRST_CHECK_MS);
}

/* A socket whose two directions have both ended looks hung up, so a poller may no longer report its reset. */
static int take_error(const weir_channel *channel)
{
    struct network *network = channel_network(channel);
    int code = 0;
    size_t size = sizeof code;
    return network->get_option(network, channel->socket.fd, SOL_SOCKET, SO_ERROR, &code, &size) ? 0 : -code;
}

static void check_lingering(weir_channel *channel)
{
    const struct channel_settings *settings = channel->settings;
    size_t owed = undelivered(channel);
    if (!owed && (channel->is_delivered || (channel->flags & INPUT_ENDED))) {
        channel_end(channel, 0);
        return;
    }
    if (!owed) {
        channel->is_delivered = true;
        scheduler_watch(channel, settings->linger_ms);
        return;
    }
    int err = channel->flags & INPUT_ENDED ? take_error(channel) : 0;
    if (err) {
        give_up(channel, err);
        return;
    }
    /* A peer that has timed out already is most likely dead, and its owner may be waiting to reconnect. */
    uint64_t shorter_ms = MIN(settings->linger_ms, settings->stall_timeout_ms);
    uint64_t patience_ms = channel->reason == WEIR_ETIMEDOUT ? shorter_ms : settings->stall_timeout_ms;
    struct channel_extras *extras = channel_extras(channel);
    if (!extras || has_stalled(channel, &extras->linger.progress, owed, patience_ms)) {
        give_up(channel, extras ? WEIR_ESTALLED : WEIR_ENOMEM);
        return;
    }
    uint64_t doubled_ms = 2 * MAX(extras->linger.check_ms, FIRST_CHECK_MS);
    extras->linger.check_ms = MIN(doubled_ms, MIN(shorter_ms / CHECKS_PER_TIMEOUT, LONGEST_CHECK_MS));
    scheduler_watch(channel, extras->linger.check_ms);
}

void delivery_check(weir_channel *channel)
{
    if (channel->state == CHANNEL_LINGERING)
        check_lingering(channel);
    else if ((channel->flags & SENDING) && !channel_is_closed(channel))
        check_output(channel);
}
