/* carrier.c: a UDP socket, as the carrier of a channel. */
#include "bootstrap/udp/udp.h"
#include "channel/drain.h"
#include "channel/misuse.h"

#include <weir/base/memory.h>
#include <weir/channel/carrier.h>
#include <weir/channel/drain.h>

/* Linux charges a receive buffer at least this much for a datagram, besides its bytes. */
enum { DATAGRAM_OVERHEAD_BYTES = 256, USUAL_BUFFER_BYTES = 208 << 10 };

static struct udp *udp_of(struct io_socket *socket)
{
    return CONTAINER_OF(socket, struct udp, socket);
}

static int on_shutdown(weir_ctx *ctx)
{
    return weir_ctx_fail(ctx, WEIR_ENOTSUP, "shut down a UDP channel");
}

static int on_close(weir_ctx *ctx)
{
    struct udp *udp = weir_ctx_arg(ctx);
    udp->closing = true;
    return udp_flush(ctx);
}

/* Receiving */

/* After a hand-over, what arrives is the new process's to read. */
static bool wants_input(const struct udp *udp)
{
    return !weir_ctx_is_paused(udp->carrier) && udp->custody != UDP_HANDED_OVER;
}

static int update_reading(weir_ctx *ctx)
{
    struct udp *udp = weir_ctx_arg(ctx);
    udp->core->transport->ops->set_reading(udp->core->transport, &udp->socket, wants_input(udp));
    return 0;
}

static bool has_unread(const struct udp *udp)
{
    return udp->custody != UDP_HANDED_OVER &&
           udp->core->network->unread(udp->core->network, udp->socket.fd) > 0;
}

static size_t buffer_bytes(const struct udp *udp)
{
    int bytes = USUAL_BUFFER_BYTES; /* for a network that has no such option */
    size_t size = sizeof bytes;
    weir_channel_get_socket_option(udp->carrier->channel, SOL_SOCKET, SO_RCVBUF, &bytes, &size);
    return (size_t)bytes;
}

/* The kernel does not say how much is waiting. So a drain reads until the socket is empty, but no more than
 * its buffer can have held. */
static int on_event(weir_ctx *ctx, weir_msg event)
{
    struct udp *udp = weir_ctx_arg(ctx);
    if (event.type != &weir_drain_event || udp->has_seen_drain || !weir_channel_drain_ms(ctx->channel))
        return weir_ctx_fire_event(ctx, event);
    udp->has_seen_drain = true;
    drain_await_input(ctx->channel, has_unread(udp) ? buffer_bytes(udp) : 0);
    return 0;
}

static void feed(struct udp *udp, weir_msg msg)
{
    if (weir_carrier_feed(udp->carrier, msg))
        weir_ctx_report(udp->carrier, WEIR_ENOMEM, "keep a datagram during a pause");
}

static void feed_batch(struct udp *udp, const struct io_datagram *arrived, weir_bytes bytes,
                       size_t segment_bytes, bool truncated)
{
    feed(udp, weir_msg_of_datagram_batch(
                  &WEIR_DATAGRAM_BATCH(.bytes = bytes, .peer = arrived->peer, .local = arrived->local,
                                       .segment_bytes = segment_bytes,
                                       .ecn = arrived->traffic_class & ECN_BITS, .truncated = truncated)));
}

static void feed_one(struct udp *udp, const struct io_datagram *arrived, weir_bytes whole, bool lacks_end)
{
    weir_bytes bytes = weir_bytes_take(&whole, udp->max_datagram_bytes);
    bool truncated = lacks_end || whole.len;
    if (udp->reads_batches)
        feed_batch(udp, arrived, bytes, bytes.len, truncated);
    else
        feed(udp, weir_msg_of_datagram(&(weir_datagram){bytes, arrived->peer, arrived->local, truncated}));
}

static void feed_run(struct udp *udp, const struct io_datagram *arrived)
{
    if (udp->reads_batches && arrived->segment_bytes <= udp->max_datagram_bytes && !arrived->truncated) {
        feed_batch(udp, arrived, arrived->bytes, arrived->segment_bytes, false);
        return;
    }
    for (weir_bytes rest = arrived->bytes; rest.len && !channel_is_closed(udp->carrier->channel);) {
        weir_bytes one = weir_bytes_take(&rest, arrived->segment_bytes);
        feed_one(udp, arrived, one, arrived->truncated && one.len < arrived->segment_bytes);
    }
}

static void feed_arrival(struct udp *udp, const struct io_datagram *arrived)
{
    if (arrived->segment_bytes && arrived->segment_bytes < arrived->bytes.len)
        feed_run(udp, arrived);
    else
        feed_one(udp, arrived, arrived->bytes, arrived->truncated);
}

static void received_datagram(struct io_socket *socket, const struct io_datagram *arrived)
{
    struct udp *udp = udp_of(socket);
    counter_add(&udp->core->counters.bytes_received, arrived->bytes.len);
    udp->read_bytes += arrived->bytes.len + DATAGRAM_OVERHEAD_BYTES;
    if (UNLIKELY(udp->has_seen_drain))
        drain_count_input(udp->carrier->channel, arrived->bytes.len + DATAGRAM_OVERHEAD_BYTES);
    loop_note_input(udp->core);
    if (LIKELY(!udp->core->is_checked)) {
        feed_arrival(udp, arrived);
        return;
    }
    struct io_datagram lent = *arrived;
    lent.bytes = misuse_lend(arrived->bytes);
    feed_arrival(udp, &lent);
    misuse_take_back(lent.bytes, arrived->bytes);
}

/* Replies leave batch by batch, while they are still in the cache. */
static void burst_ended(struct io_socket *socket)
{
    struct udp *udp = udp_of(socket);
    weir_channel *channel = udp->carrier->channel;
    weir_ctx_fire_read_complete(udp->carrier);
    if (UNLIKELY(udp->has_seen_drain) && !has_unread(udp))
        drain_count_input(channel, SIZE_MAX);
    if (!channel_is_closed(channel))
        channel_work(channel);
    if (!wants_input(udp))
        update_reading(udp->carrier);
}

/* Timers wait for the backlog. Under a flood it never ends, so they wait only for what the buffer can hold.
 */
static void fell_behind(struct io_socket *socket)
{
    struct udp *udp = udp_of(socket);
    if (udp->read_bytes >= udp->mark_bytes) {
        udp->read_until_ns = udp->mark_ns;
        udp->mark_ns = udp->core->now_ns;
        udp->mark_bytes = udp->read_bytes + buffer_bytes(udp);
    }
    loop_note_backlog(udp->core, udp->read_until_ns);
}

static void failed(struct io_socket *socket, int status)
{
    struct udp *udp = udp_of(socket);
    if (udp->made.peer.len && status != WEIR_ENOMEM)
        weir_ctx_report(udp->carrier, status, "send to %s", weir_address_text(&udp->made.peer).text);
    else
        weir_ctx_report(udp->carrier, status, "receive a datagram");
}

/* Opening and closing */

static void closed(struct io_socket *socket)
{
    weir_free(udp_of(socket));
}

static int on_added(weir_ctx *ctx)
{
    struct udp *udp = weir_ctx_arg(ctx);
    udp->outbox.entries = weir_buf_in(weir_ctx_pool(ctx));
    carrier_lend_socket(ctx, udp->socket.fd);
    return udp->core->transport->ops->attach(udp->core->transport, &udp->socket);
}

static void on_removed(weir_ctx *ctx)
{
    struct udp *udp = weir_ctx_arg(ctx);
    udp_unregister(udp);
    udp->carrier = NULL;
    outbox_release(&udp->outbox);
    udp->core->transport->ops->close(udp->core->transport, &udp->socket, IO_CLOSE);
}

int udp_carrier_open(weir_loop *loop, const struct udp_socket *socket, const weir_udp_options *options,
                     weir_channel **channel, weir_error *error)
{
    static const struct io_events events = {.kind = IO_DATAGRAM,
                                            .received_datagram = received_datagram,
                                            .burst_ended = burst_ended,
                                            .fell_behind = fell_behind,
                                            .failed = failed,
                                            .sent = udp_sent,
                                            .closed = closed};
    static const weir_handler carrier =
        WEIR_HANDLER(.name = "udp", .added = on_added, .resume = update_reading, .removed = on_removed,
                     .event = on_event, .write = udp_write, .flush = udp_flush, .shutdown = on_shutdown,
                     .close = on_close);
    struct loop_core *core = loop_core(loop);
    struct udp *udp = weir_malloc(sizeof *udp);
    if (!udp) {
        core->network->close(core->network, socket->fd);
        return weir_error_set(error, WEIR_ENOMEM, "open a channel");
    }
    *udp = (struct udp){.socket = {.events = &events, .fd = socket->fd},
                        .core = core,
                        .made = *socket,
                        .outbox.sends_runs = socket->sends_runs,
                        .reads_batches = options->read_batches,
                        .max_datagram_bytes =
                            options->max_datagram_bytes ? options->max_datagram_bytes : SIZE_MAX};
    int err =
        weir_channel_open(loop, &WEIR_CARRIER(.handler = &carrier, .arg = udp, .channel = options->channel),
                          &udp->carrier, error);
    if (err) {
        core->network->close(core->network, socket->fd);
        weir_free(udp);
        return err;
    }
    *channel = udp->carrier->channel;
    if (socket->owns_file && !socket->is_inherited)
        socket_file_claim(&udp->file, &socket->local);
    udp_register(udp);
    err = channel_build(*channel, options->setup, options->handler, options->arg, error);
    if (err)
        return err;
    /* Only now, since the file of a socket that was handed over is still the old process's if this fails. */
    if (socket->owns_file && socket->is_inherited)
        socket_file_claim(&udp->file, &socket->local);
    return update_reading(udp->carrier);
}
