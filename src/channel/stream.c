/* stream.c: the head of a pipeline that has a stream socket: what is written goes out, and what comes is
 * fired. */
#include "channel/stream.h"
#include "buffer/file.h"
#include "channel/descriptor/descriptor.h"
#include "channel/drain.h"
#include "channel/output.h"

#include <limits.h>
#include <netinet/tcp.h>
#include <weir/channel/carrier.h>

enum {
    SENDS_PER_TURN = 16,
    LARGE_SEND_BYTES = 32 << 10, /* from here on, a send needs some of the channel's share */
    MAX_SEND_BYTES = 1 << 20,
    SENT_BYTES_PER_NS = 4
};

static struct transport *transport_of(const weir_channel *channel)
{
    return loop_core(channel->loop)->transport;
}

static weir_channel *channel_of(struct io_socket *socket)
{
    return CONTAINER_OF(socket, weir_channel, socket);
}

/* Writing */

int stream_enqueue(weir_channel *channel, struct output *output, uint64_t sent, weir_msg msg)
{
    const weir_bytes *parts;
    size_t count;
    if (weir_msg_parts(msg, &parts, &count)) {
        int err = 0;
        for (size_t i = 0; i < count && !err; i++)
            err = output_add_bytes(output, &parts[i], channel->counts_memory);
        return err;
    }
    if (msg.type == &weir_marker_type)
        return output_add_marker(output, msg, sent + output->queued);
    if (msg.type != &weir_file_range_type)
        return words_unsendable(channel, msg);
    atomic_fetch_or(&channel->shared, SHARED_HAS_FILES);
    return output_add_file(output, msg.value);
}

static NOINLINE int write_any(weir_channel *channel, weir_msg msg)
{
    if ((channel->flags & SHUTTING_DOWN) || channel_is_closed(channel))
        return WEIR_ECLOSED;
    if (!(channel->flags & HAS_STREAM))
        return WEIR_ETYPE;
    if (!channel->output) {
        channel->output = output_new(channel_pool(channel), (size_t)1 << channel->block_bits);
        if (!channel->output)
            return WEIR_ENOMEM;
    }
    size_t before = channel->output->queued;
    int err = stream_enqueue(channel, channel->output, channel->bytes_sent, msg);
    channel_schedule(channel, SEND_DUE);
    channel_set_pending(channel, channel_pending(channel) + channel->output->queued - before);
    if (UNLIKELY(channel_pending(channel) > channel->settings->high_water))
        flow_update(channel);
    return err;
}

/* Whether `len` more bytes fit the last block, and change nothing but the counts. */
static inline bool is_routine_write(const weir_channel *channel, size_t len)
{
    return output_has_room(channel->output, len) &&
           channel_pending(channel) + len <= channel->settings->high_water;
}

static inline uint8_t *claim(weir_channel *channel, size_t len)
{
    channel_set_pending(channel, channel_pending(channel) + len);
    return output_claim(channel->output, len);
}

/* The usual reply is small, and finds nothing queued. */
static NOINLINE int write_first(weir_channel *channel, weir_msg msg)
{
    const weir_bytes *bytes = msg.value;
    if (bytes->len - 1 >= OUTPUT_INLINE_BYTES || channel->block_bits || channel_is_closed(channel) ||
        (channel->flags & (HAS_STREAM | SHUTTING_DOWN)) != HAS_STREAM ||
        channel_pending(channel) + bytes->len > channel->settings->high_water)
        return write_any(channel, msg);
    channel->output = output_new_small(channel_pool(channel));
    if (!channel->output)
        return WEIR_ENOMEM;
    channel_schedule(channel, SEND_DUE);
    memcpy(claim(channel, bytes->len), bytes->data, bytes->len);
    return 0;
}

NOINLINE int stream_write(weir_channel *channel, weir_msg msg)
{
    const weir_bytes *bytes = msg.value;
    if (UNLIKELY(msg.type != &weir_bytes_type))
        return write_any(channel, msg);
    if (!channel->output)
        return write_first(channel, msg);
    if (UNLIKELY(bytes->len >= OUTPUT_ALWAYS_COPIED || !is_routine_write(channel, bytes->len)))
        return write_any(channel, msg);
    memcpy(claim(channel, bytes->len), bytes->data, bytes->len);
    return 0;
}

static inline void *claim_in_place(weir_ctx *ctx, size_t len)
{
    weir_channel *channel = ctx->channel;
    bool goes_straight = !ctx->prev_writer && channel_pending(channel) <= channel->settings->max_output;
    return LIKELY(goes_straight && is_routine_write(channel, len)) ? claim(channel, len) : NULL;
}

/* A checked channel refuses any other thread, and the write that follows reports the misuse. */
static NOINLINE void *claim_if_checked(weir_ctx *ctx, size_t len)
{
    weir_channel *channel = ctx->channel;
    return (channel->flags & FLUSH_DUE) && weir_loop_is_current(channel->loop) ? claim_in_place(ctx, len)
                                                                               : NULL;
}

void *weir_ctx_write_in_place(weir_ctx *ctx, size_t len)
{
    return LIKELY(channel_writes_quickly(ctx->channel)) ? claim_in_place(ctx, len)
                                                        : claim_if_checked(ctx, len);
}

/* Sending */

static inline void count_sent(weir_channel *channel, size_t len)
{
    struct output *output = channel->output;
    channel->bytes_sent += len;
    counter_add(&loop_core(channel->loop)->counters.bytes_sent, len);
    channel_set_pending(channel, channel_pending(channel) - len);
    output->flushed -= MIN(output->flushed, len);
    output_advance(output, len, channel->bytes_sent);
}

static void drop_output(weir_channel *channel)
{
    if (UNLIKELY(!channel->output->is_small)) {
        size_t copied = channel->output->reserved;
        channel->block_bits =
            copied > OUTPUT_INLINE_BYTES ? (uint8_t)MIN(64 - __builtin_clzll(copied - 1), 16) : 0;
        if (atomic_load_explicit(&channel->shared, memory_order_relaxed) & SHARED_HAS_FILES)
            atomic_fetch_and(&channel->shared, (uint8_t)~SHARED_HAS_FILES);
    }
    output_free(channel->output);
    channel->output = NULL;
}

static int send_fin(weir_channel *channel)
{
    struct transport *transport = transport_of(channel);
    int err = channel->flags & OUTPUT_ENDED ? 0 : transport->ops->shutdown(transport, &channel->socket);
    if (!err && !(channel->flags & OUTPUT_ENDED))
        channel_schedule(channel, OUTPUT_ENDED);
    return err == -ENOTCONN ? -ECONNRESET : err;
}

/* Input that met a closed socket would reset the connection and destroy what is on its way, so a close
 * lingers until the peer has ended its side. It also lingers until all is delivered, to be able to say if it
 * is not. */
static void finish_closing(weir_channel *channel)
{
    /* The `close` hooks have yet to return, and only then is their goodbye known. */
    if (channel->writing) {
        channel_schedule(channel, SEND_DUE);
        return;
    }
    if ((channel->flags & INPUT_ENDED) && delivery_is_complete(channel)) {
        channel_end(channel, 0);
        return;
    }
    int err = send_fin(channel);
    if (err)
        delivery_stop(channel, err);
    else if (channel->state == CHANNEL_CLOSING)
        delivery_linger(channel);
}

static void end_output(weir_channel *channel)
{
    if (channel_is_closing(channel)) {
        finish_closing(channel);
        return;
    }
    int err = send_fin(channel);
    if (err)
        channel_fail(channel, err);
}

static NOINLINE ssize_t send_file(weir_channel *channel, size_t most)
{
    struct transport *transport = transport_of(channel);
    const weir_file_range *range = &channel->output->first->range;
    int fd = file_borrow_fd(range->file);
    if (fd < 0)
        return fd;
    ssize_t result =
        transport->ops->send_file(transport, &channel->socket, fd, range->offset, MIN(range->len, most));
    file_return_fd(range->file, fd);
    return result;
}

static ssize_t send_front(weir_channel *channel, size_t most)
{
    if (UNLIKELY(channel->output->first->is_file))
        return send_file(channel, most);
    struct transport *transport = transport_of(channel);
    struct msghdr *message = output_gather(channel->output, most);
    message->msg_flags = channel->settings->send_flags;
    return transport->ops->send(transport, &channel->socket, message);
}

static size_t sendable(const weir_channel *channel)
{
    return channel->settings->manual_flush ? channel->output->flushed : channel->output->queued;
}

static void send_queued(weir_channel *channel)
{
    for (size_t sends = 0, most; (most = sendable(channel)); sends++) {
        if (sends == SENDS_PER_TURN) {
            channel_schedule(channel, SEND_DUE);
            return;
        }
        if (UNLIKELY(most >= LARGE_SEND_BYTES)) {
            most = MIN(most, MAX_SEND_BYTES);
            if (yield_or_spend(channel, most / SENT_BYTES_PER_NS, 0))
                return;
        }
        ssize_t result = send_front(channel, most);
        if (result == IO_PENDING) {
            channel->flags |= SENDING;
            delivery_watch_output(channel);
            return;
        }
        if (result < 0) {
            delivery_fail_send(channel, (int)result);
            return;
        }
        count_sent(channel, (size_t)result);
        if (LIKELY(!channel->output->queued))
            break;
    }
    if (!channel->output->queued) {
        if (channel->output->markers)
            count_sent(channel, 0);
        drop_output(channel);
    }
}

void stream_send(weir_channel *channel)
{
    channel->flags &= ~(uint32_t)SEND_DUE;
    if ((channel->flags & (HAS_STREAM | SENDING)) != HAS_STREAM || channel_is_closed(channel))
        return;
    if (channel->output) {
        send_queued(channel);
        if (UNLIKELY((channel->flags & PAUSED_BY_OUTPUT) || !weir_channel_is_writable(channel)))
            flow_sent(channel);
    }
    if (UNLIKELY(channel->flags & SHUTTING_DOWN) && !channel->output && !channel_is_closed(channel))
        end_output(channel);
}

void stream_flush(weir_channel *channel)
{
    if (channel->output)
        channel->output->flushed = channel->output->queued;
    stream_send(channel);
}

static void sent(struct io_socket *socket, ssize_t result)
{
    weir_channel *channel = channel_of(socket);
    channel->flags &= ~(uint32_t)SENDING;
    if (channel_is_closed(channel))
        return;
    if (result < 0) {
        delivery_fail_send(channel, (int)result);
        return;
    }
    count_sent(channel, (size_t)result);
    stream_send(channel);
    account_update(channel);
    share_end_visit();
}

/* Receiving */

static NOINLINE void reconsider_reading(weir_channel *channel)
{
    uint32_t flags = channel->flags;
    if (!stream_has_socket(channel))
        return;
    /* A closing channel reads only to discard, so that a peer which is stuck sending can go on to read. */
    bool wanted = !(flags & INPUT_ENDED) && (channel_is_closing(channel) || !(flags & (PAUSED | RESUME_DUE)));
    if (wanted == !!(flags & READING))
        return;
    channel->flags ^= READING;
    struct transport *transport = transport_of(channel);
    transport->ops->set_reading(transport, &channel->socket, wanted);
}

void stream_update_reading(weir_channel *channel)
{
    if (UNLIKELY((channel->flags & (READING | INPUT_ENDED | PAUSED | RESUME_DUE)) != READING))
        reconsider_reading(channel);
}

bool stream_is_behind(weir_channel *channel)
{
    /* A pause has just ended, and the handlers have yet to get what it held back, or to hear that it is over.
     */
    if ((channel->flags & (RESUME_DUE | PAUSED)) == RESUME_DUE)
        return true;
    while (weir_channel_parent(channel))
        channel = weir_channel_parent(channel);
    if (channel->socket.fd < 0 || (channel->flags & PAUSED & ~(uint32_t)PAUSED_BY_SHARE))
        return false;
    struct network *network = channel_network(channel);
    return (channel->flags & PAUSED_BY_SHARE) || network->unread(network, channel->socket.fd);
}

static void received(struct io_socket *socket, const weir_bytes *bytes)
{
    weir_channel *channel = channel_of(socket);
    loop_note_input(loop_core(channel->loop));
    counter_add(&loop_core(channel->loop)->counters.bytes_received, bytes->len);
    if (UNLIKELY(channel->drain))
        drain_count_input(channel, bytes->len);
    int err = pause_feed(channel, weir_msg_of_bytes(bytes));
    if (UNLIKELY(err))
        channel_fail(channel, err);
    if (share_is_spent())
        yield_turn(channel, PAUSED_BY_SHARE);
    if (UNLIKELY(channel->flags & PAUSED))
        stream_update_reading(channel);
}

/* The stack has unwound, and the reply is still in the cache: this is the best time to send it. */
static void burst_ended(struct io_socket *socket)
{
    weir_channel *channel = channel_of(socket);
    counter_add(&loop_core(channel->loop)->counters.events, 1);
    if (channel->has_read)
        inbound_read_complete(channel, channel->first);
    if (channel->flags & MULTIPLEXES)
        scheduler_settle_children(channel);
    if (!channel_is_closed(channel))
        scheduler_work_early(channel);
    share_end_visit();
}

static void input_ended(struct io_socket *socket)
{
    weir_channel *channel = channel_of(socket);
    /* The send took the reset's error, which makes the reset look like an orderly end. */
    if (UNLIKELY(channel->output && channel->output->failure)) {
        channel_fail(channel, channel->output->failure);
        return;
    }
    pause_end_input(channel);
    channel_schedule(channel, SEND_DUE);
}

static void failed(struct io_socket *socket, int status)
{
    weir_channel *channel = channel_of(socket);
    if (channel->state == CHANNEL_LINGERING)
        delivery_stop(channel, status);
    else
        channel_fail(channel, status);
}

/* Opening and closing */

static void closed(struct io_socket *socket)
{
    weir_channel *channel = channel_of(socket);
    counter_add(&loop_core(channel->loop)->counters.connections, (uint64_t)-1);
    channel_schedule(channel, SOCKET_GONE);
}

void stream_close(weir_channel *channel)
{
    if (!(channel->flags & HAS_STREAM)) {
        channel->flags |= SOCKET_GONE;
        return;
    }
    struct transport *transport = transport_of(channel);
    transport->ops->close(transport, &channel->socket, channel->flags & RESETS ? IO_RESET : IO_CLOSE);
}

void stream_limit_unsent(weir_channel *channel)
{
    /* A socket that is not TCP refuses the option, which is only about TCP. */
    int bytes = (int)MIN(channel->settings->max_unsent, INT_MAX);
    (void)weir_channel_set_socket_option(channel, IPPROTO_TCP, TCP_NOTSENT_LOWAT, &bytes, sizeof bytes);
}

#define STREAM_EVENTS                                                                                        \
    .kind = IO_STREAM, .received = received, .burst_ended = burst_ended, .input_ended = input_ended,         \
    .failed = failed, .sent = sent, .closed = closed

int stream_open(weir_loop *loop, int fd, int family, struct channel_settings *settings,
                weir_channel **channel)
{
    static const struct io_events ip_events = {STREAM_EVENTS}, unix_events = {STREAM_EVENTS, .is_unix = true};
    if (UNLIKELY(settings->passes_descriptors) && family == AF_UNIX && descriptors_are_real(loop))
        return descriptors_open_unix(loop, fd, settings, channel);
    struct loop_core *core = loop_core(loop);
    weir_channel *made = NULL;
    int err = loop_state(loop) >= LOOP_CLOSING ? WEIR_ECLOSED : channel_new(loop, settings, &made);
    if (!err) {
        made->socket = (struct io_socket){.events = family == AF_UNIX ? &unix_events : &ip_events, .fd = fd};
        err = core->transport->ops->attach(core->transport, &made->socket);
    }
    if (err) {
        core->network->close(core->network, fd);
        if (made)
            channel_abort(made, err);
        return err;
    }
    made->flags |= HAS_STREAM;
    if (UNLIKELY(settings->max_unsent))
        stream_limit_unsent(made);
    counter_add(&core->counters.connections, 1);
    counter_add(&core->counters.connections_opened, 1);
    *channel = made;
    return 0;
}
