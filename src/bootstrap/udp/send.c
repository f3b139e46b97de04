/* send.c: a UDP channel's output, from a write to the transport. */
#include "bootstrap/udp/udp.h"

#include <weir/channel/carrier.h>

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
    udp->send_error_peer = peer ? *peer : udp->made.peer;
    weir_carrier_defer(udp->carrier, report_send_errors);
}

static ssize_t send_batch(struct udp *udp, const struct outbox_batch *batch)
{
    struct transport *transport = udp->core->transport;
    return transport->ops->send_datagrams(transport, &udp->socket, batch->datagrams, batch->count);
}

/* On a connected socket, the error may be the ICMP answer to an earlier datagram. */
static ssize_t send_after_error(struct udp *udp, const struct outbox_batch *batch, int err)
{
    /* These are how a kernel or a route refuses a run. Its datagrams may still go one by one. */
    bool may_refuse_run = err == -EIO || err == -EINVAL || err == -EMSGSIZE || err == -EOPNOTSUPP;
    bool is_run = batch->datagrams[0].segment_bytes;
    if (!is_run || !may_refuse_run) {
        note_send_error(udp, err, batch->datagrams[0].peer);
        ssize_t sent = udp->made.peer.len ? send_batch(udp, batch) : err;
        if (!is_run || sent > 0 || sent == IO_PENDING)
            return sent;
    }
    udp->outbox.splits_first = true;
    return 0;
}

static void send_flushed(struct udp *udp)
{
    struct outbox_batch batch;
    size_t bytes = 0;
    while (!udp->awaits_room && outbox_next_batch(&udp->outbox, &batch)) {
        ssize_t sent = send_batch(udp, &batch);
        if (UNLIKELY(sent < 0) && sent != IO_PENDING)
            sent = send_after_error(udp, &batch, (int)sent);
        for (ssize_t i = 0; i < sent; i++)
            bytes += batch.datagrams[i].bytes.len;
        if (sent == IO_PENDING)
            udp->awaits_room = true;
        else
            outbox_drop(&udp->outbox, &batch, sent < 0 ? 1 : (size_t)sent);
    }
    counter_add(&udp->core->counters.bytes_sent, bytes);
    weir_ctx_set_held(udp->carrier, udp->outbox.entries.bytes.len);
    if (udp->outbox.entries.bytes.len)
        return;
    outbox_release(&udp->outbox);
    if (udp->closing)
        weir_ctx_close(udp->carrier);
}

static int check_datagram(const struct udp *udp, const weir_address *peer, size_t len)
{
    if (!peer->len)
        return -EDESTADDRREQ;
    int family = peer->as.any.sa_family;
    bool is_unix = udp->made.local.as.any.sa_family == AF_UNIX;
    if (is_unix ? family != AF_UNIX : family != AF_INET && family != AF_INET6)
        return -EAFNOSUPPORT;
    if (LIKELY(len <= MOST_BYTES_TO_IPV4))
        return 0;
    bool is_ipv4 = family == AF_INET || (!is_unix && IN6_IS_ADDR_V4MAPPED(&peer->as.ipv6.sin6_addr));
    return !is_ipv4 && len <= MOST_DATAGRAM_BYTES ? 0 : -EMSGSIZE;
}

/* Checks the way for datagrams of `len` bytes, and leaves out what the socket knows by itself. */
static int prepare(struct udp *udp, struct outbox_way *way, size_t len)
{
    const weir_address *connected = &udp->made.peer;
    if (connected->len && way->peer && weir_address_equal(way->peer, connected))
        way->peer = NULL;
    if (!udp->made.on_every_interface)
        way->local = NULL;
    int err = check_datagram(udp, way->peer ? way->peer : connected, len);
    return UNLIKELY(err) ? weir_ctx_fail(udp->carrier, err, "send a datagram of %zu bytes", len) : 0;
}

static int add_datagram(struct udp *udp, struct outbox_way way, const weir_bytes *parts, size_t count)
{
    size_t len = 0;
    for (size_t i = 0; i < count; i++)
        len += parts[i].len;
    int err = prepare(udp, &way, len);
    return err ? err : outbox_add_datagram(&udp->outbox, &way, parts, count, len);
}

static int add_batch(struct udp *udp, const weir_datagram_batch *given)
{
    weir_datagram_batch batch;
    if (weir_options_copy(&batch, sizeof batch, given))
        return weir_ctx_fail(udp->carrier, WEIR_EINVAL, "a batch must come from WEIR_DATAGRAM_BATCH");
    if ((unsigned)batch.ecn > ECN_BITS)
        return weir_ctx_fail(udp->carrier, WEIR_EINVAL, "send a batch whose `ecn` is %d", (int)batch.ecn);
    struct outbox_way way = {batch.peer, batch.local,
                             batch.ecn ? (uint8_t)(udp->made.traffic_class | batch.ecn) : 0};
    if (!batch.segment_bytes || batch.segment_bytes >= batch.bytes.len)
        return add_datagram(udp, way, &batch.bytes, 1);
    int err = prepare(udp, &way, batch.segment_bytes);
    return err ? err : outbox_add_runs(&udp->outbox, &way, batch.bytes, batch.segment_bytes);
}

int udp_write(weir_ctx *ctx, weir_msg msg)
{
    struct udp *udp = weir_ctx_arg(ctx);
    const weir_datagram *datagram = weir_msg_datagram(msg);
    const weir_bytes *parts;
    size_t count;
    int err = WEIR_ETYPE;
    if (udp->closing)
        err = WEIR_ECLOSED;
    else if (datagram)
        err = add_datagram(udp, (struct outbox_way){datagram->peer, datagram->local, 0}, &datagram->bytes, 1);
    else if (msg.type == &weir_datagram_batch_type)
        err = add_batch(udp, msg.value);
    else if (weir_msg_parts(msg, &parts, &count))
        err = add_datagram(udp, (struct outbox_way){0}, parts, count);
    else if (msg.type == &weir_marker_type)
        err = outbox_add_marker(&udp->outbox, msg);
    weir_ctx_set_held(ctx, udp->outbox.entries.bytes.len);
    return err;
}

int udp_flush(weir_ctx *ctx)
{
    struct udp *udp = weir_ctx_arg(ctx);
    outbox_flush(&udp->outbox);
    send_flushed(udp);
    return 0;
}

void udp_sent(struct io_socket *socket, ssize_t result)
{
    struct udp *udp = CONTAINER_OF(socket, struct udp, socket);
    (void)result; /* an error is met again by the next send */
    udp->awaits_room = false;
    if (udp->carrier && !channel_is_closed(udp->carrier->channel))
        send_flushed(udp);
}
