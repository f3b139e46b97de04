/* carrier.c: a UDP socket, as the carrier of a channel. */
#include "bootstrap/udp/udp.h"
#include "channel/drain.h"

#include <weir/base/memory.h>
#include <weir/channel/carrier.h>
#include <weir/channel/drain.h>

enum { MOST_BYTES_TO_IPV4 = 65507, MOST_BYTES_TO_IPV6 = 65527 };

/* Linux charges a receive buffer at least this much for a datagram, besides its bytes. */
enum { DATAGRAM_OVERHEAD_BYTES = 256, USUAL_BUFFER_BYTES = 208 << 10 };

/* It outlives the channel's handlers, until its socket has closed. */
struct udp {
    struct io_socket socket;
    struct loop_core *core;
    weir_ctx *carrier;
    weir_address peer; /* empty unless connected */
    size_t max_datagram_bytes;
    struct outbox outbox;
    bool on_every_interface, awaits_room, closing, has_seen_drain;
    /* The first send that failed since the last report, and how many have. */
    int send_error;
    weir_address send_error_peer;
    size_t send_errors;
};

static struct udp *udp_of(struct io_socket *socket)
{
    return CONTAINER_OF(socket, struct udp, socket);
}

/* Sending */

static int report_send_errors(weir_ctx *ctx)
{
    struct udp *udp = weir_ctx_arg(ctx);
    weir_address_string peer = weir_address_text(&udp->send_error_peer);
    size_t others = udp->send_errors - 1;
    udp->send_errors = 0;
    if (others)
        return weir_ctx_report(ctx, udp->send_error, "send to %s (and %zu more sends failed)", peer.text,
                               others);
    return weir_ctx_report(ctx, udp->send_error, "send to %s", peer.text);
}

/* A flush may come from inside a handler, so the event waits for the loop. */
static void note_send_error(struct udp *udp, int err, const weir_address *peer)
{
    if (udp->send_errors++)
        return;
    udp->send_error = err;
    udp->send_error_peer = peer ? *peer : udp->peer;
    weir_carrier_defer(udp->carrier, report_send_errors);
}

static ssize_t send_batch(struct udp *udp, const struct outbox_batch *batch)
{
    struct transport *transport = udp->core->transport;
    ssize_t sent = transport->ops->send_datagrams(transport, &udp->socket, batch->datagrams, batch->count);
    if (LIKELY(sent > 0) || sent == IO_PENDING)
        return sent;
    note_send_error(udp, (int)sent, batch->datagrams[0].peer);
    /* On a connected socket, that may have been the ICMP answer to an earlier datagram. */
    if (udp->peer.len)
        sent = transport->ops->send_datagrams(transport, &udp->socket, batch->datagrams, batch->count);
    return sent;
}

static void send_flushed(struct udp *udp)
{
    struct outbox_batch batch;
    size_t bytes = 0;
    while (!udp->awaits_room && outbox_next_batch(&udp->outbox, &batch)) {
        ssize_t sent = send_batch(udp, &batch);
        for (ssize_t i = 0; i < sent; i++)
            bytes += batch.datagrams[i].bytes.len;
        if (sent == IO_PENDING)
            udp->awaits_room = true;
        else
            outbox_drop_datagrams(&udp->outbox, sent < 0 ? 1 : (size_t)sent);
    }
    counter_add(&udp->core->counters.bytes_sent, bytes);
    weir_ctx_set_held(udp->carrier, udp->outbox.entries.bytes.len);
    if (udp->outbox.entries.bytes.len)
        return;
    outbox_release(&udp->outbox);
    if (udp->closing)
        weir_ctx_close(udp->carrier);
}

static int check_datagram(const weir_address *peer, size_t len)
{
    if (!peer->len)
        return -EDESTADDRREQ;
    int family = peer->as.any.sa_family;
    if (family != AF_INET && family != AF_INET6)
        return -EAFNOSUPPORT;
    if (LIKELY(len <= MOST_BYTES_TO_IPV4))
        return 0;
    bool is_ipv6 = family == AF_INET6 && !IN6_IS_ADDR_V4MAPPED(&peer->as.ipv6.sin6_addr);
    return is_ipv6 && len <= MOST_BYTES_TO_IPV6 ? 0 : -EMSGSIZE;
}

static int add_datagram(struct udp *udp, const weir_address *peer, const weir_address *local,
                        const weir_bytes *parts, size_t count)
{
    size_t len = 0;
    for (size_t i = 0; i < count; i++)
        len += parts[i].len;
    int err = check_datagram(peer ? peer : &udp->peer, len);
    if (UNLIKELY(err))
        return weir_ctx_fail(udp->carrier, err, "send a datagram of %zu bytes", len);
    return outbox_add_datagram(&udp->outbox, peer, udp->on_every_interface ? local : NULL, parts, count, len);
}

static int on_write(weir_ctx *ctx, weir_msg msg)
{
    struct udp *udp = weir_ctx_arg(ctx);
    const weir_datagram *datagram = weir_msg_datagram(msg);
    const weir_bytes *parts;
    size_t count;
    int err = WEIR_ETYPE;
    if (udp->closing)
        err = WEIR_ECLOSED;
    else if (datagram)
        err = add_datagram(udp, datagram->peer, datagram->local, &datagram->bytes, 1);
    else if (weir_msg_parts(msg, &parts, &count))
        err = add_datagram(udp, NULL, NULL, parts, count);
    else if (msg.type == &weir_marker_type)
        err = outbox_add_marker(&udp->outbox, msg);
    weir_ctx_set_held(ctx, udp->outbox.entries.bytes.len);
    return err;
}

static int on_flush(weir_ctx *ctx)
{
    struct udp *udp = weir_ctx_arg(ctx);
    outbox_flush(&udp->outbox);
    send_flushed(udp);
    return 0;
}

static int on_shutdown(weir_ctx *ctx)
{
    return weir_ctx_fail(ctx, WEIR_ENOTSUP, "shut down a UDP channel");
}

static int on_close(weir_ctx *ctx)
{
    struct udp *udp = weir_ctx_arg(ctx);
    udp->closing = true;
    return on_flush(ctx);
}

static void sent(struct io_socket *socket, ssize_t result)
{
    struct udp *udp = udp_of(socket);
    (void)result; /* an error is met again by the next send */
    udp->awaits_room = false;
    if (udp->carrier && !channel_is_closed(udp->carrier->channel))
        send_flushed(udp);
}

/* Receiving */

static int update_reading(weir_ctx *ctx)
{
    struct udp *udp = weir_ctx_arg(ctx);
    udp->core->transport->ops->set_reading(udp->core->transport, &udp->socket, !weir_ctx_is_paused(ctx));
    return 0;
}

static bool has_unread(const struct udp *udp)
{
    return udp->core->network->unread(udp->core->network, udp->socket.fd) > 0;
}

/* The kernel does not say how much is waiting. So a drain reads until the socket is empty, but no more than
 * its buffer can have held. */
static int on_event(weir_ctx *ctx, weir_msg event)
{
    struct udp *udp = weir_ctx_arg(ctx);
    if (event.type != &weir_drain_event || udp->has_seen_drain || !weir_channel_drain_ms(ctx->channel))
        return weir_ctx_fire_event(ctx, event);
    udp->has_seen_drain = true;
    int buffer_bytes = USUAL_BUFFER_BYTES; /* for a network that has no such option */
    size_t size = sizeof buffer_bytes;
    weir_channel_get_socket_option(ctx->channel, SOL_SOCKET, SO_RCVBUF, &buffer_bytes, &size);
    drain_await_input(ctx->channel, has_unread(udp) ? (size_t)buffer_bytes : 0);
    return 0;
}

static void received_datagram(struct io_socket *socket, const struct io_datagram *arrived)
{
    struct udp *udp = udp_of(socket);
    counter_add(&udp->core->counters.bytes_received, arrived->bytes.len);
    if (UNLIKELY(udp->has_seen_drain))
        drain_count_input(udp->carrier->channel, arrived->bytes.len + DATAGRAM_OVERHEAD_BYTES);
    loop_note_input(udp->core);
    weir_bytes rest = arrived->bytes;
    weir_datagram datagram = {.bytes = weir_bytes_take(&rest, udp->max_datagram_bytes),
                              .peer = arrived->peer,
                              .local = arrived->local};
    datagram.truncated = arrived->truncated || rest.len;
    if (weir_carrier_feed(udp->carrier, weir_msg_of_datagram(&datagram)))
        weir_ctx_report(udp->carrier, WEIR_ENOMEM, "keep a datagram during a pause");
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
    if (weir_ctx_is_paused(udp->carrier))
        update_reading(udp->carrier);
}

static void failed(struct io_socket *socket, int status)
{
    struct udp *udp = udp_of(socket);
    if (udp->peer.len && status != WEIR_ENOMEM)
        weir_ctx_report(udp->carrier, status, "send to %s", weir_address_text(&udp->peer).text);
    else
        weir_ctx_report(udp->carrier, status, "receive a datagram");
}

/* Opening and closing */

static void closed(struct io_socket *socket)
{
    weir_free(udp_of(socket));
}

static bool is_every_interface(const weir_address *address)
{
    if (address->as.any.sa_family == AF_INET)
        return address->as.ipv4.sin_addr.s_addr == INADDR_ANY;
    return IN6_IS_ADDR_UNSPECIFIED(&address->as.ipv6.sin6_addr);
}

/* Only a socket with no address of its own has to be told which one each datagram came to. */
static int ask_for_local_addresses(struct udp *udp)
{
    struct network *network = udp->core->network;
    const int fd = udp->socket.fd, on = 1;
    weir_address bound;
    int err = network->local_address(network, fd, &bound);
    if (err || !is_every_interface(&bound))
        return err;
    udp->on_every_interface = true;
    err = network->set_option(network, fd, IPPROTO_IP, IP_PKTINFO, &on, sizeof on);
    if (!err && bound.as.any.sa_family == AF_INET6)
        err = network->set_option(network, fd, IPPROTO_IPV6, IPV6_RECVPKTINFO, &on, sizeof on);
    return err;
}

static int on_added(weir_ctx *ctx)
{
    struct udp *udp = weir_ctx_arg(ctx);
    udp->outbox.entries = weir_buf_in(weir_ctx_pool(ctx));
    carrier_lend_socket(ctx, udp->socket.fd);
    int err = ask_for_local_addresses(udp);
    return err ? err : udp->core->transport->ops->attach(udp->core->transport, &udp->socket);
}

static void on_removed(weir_ctx *ctx)
{
    struct udp *udp = weir_ctx_arg(ctx);
    udp->carrier = NULL;
    outbox_release(&udp->outbox);
    udp->core->transport->ops->close(udp->core->transport, &udp->socket, IO_CLOSE);
}

int udp_carrier_open(weir_loop *loop, int fd, const weir_address *peer, const weir_udp_options *options,
                     weir_channel **channel, weir_error *error)
{
    static const struct io_events events = {.kind = IO_DATAGRAM,
                                            .received_datagram = received_datagram,
                                            .burst_ended = burst_ended,
                                            .failed = failed,
                                            .sent = sent,
                                            .closed = closed};
    static const weir_handler carrier =
        WEIR_HANDLER(.name = "udp", .added = on_added, .resume = update_reading, .removed = on_removed,
                     .event = on_event, .write = on_write, .flush = on_flush, .shutdown = on_shutdown,
                     .close = on_close);
    struct loop_core *core = loop_core(loop);
    struct udp *udp = weir_malloc(sizeof *udp);
    if (!udp) {
        core->network->close(core->network, fd);
        return weir_error_set(error, WEIR_ENOMEM, "open a channel");
    }
    *udp = (struct udp){.socket = {.events = &events, .fd = fd},
                        .core = core,
                        .peer = *peer,
                        .max_datagram_bytes =
                            options->max_datagram_bytes ? options->max_datagram_bytes : SIZE_MAX};
    int err =
        weir_channel_open(loop, &WEIR_CARRIER(.handler = &carrier, .arg = udp, .channel = options->channel),
                          &udp->carrier, error);
    if (err) {
        core->network->close(core->network, fd);
        weir_free(udp);
        return err;
    }
    *channel = udp->carrier->channel;
    err = channel_build(*channel, options->setup, options->handler, options->arg, error);
    if (!err)
        update_reading(udp->carrier);
    return err;
}
