/* datagrams.c: what a connection's own channel writes (RFC 9221), until congestion control lets it go. */
#include "quic/connection.h"

enum {
    /* A short header with the longest id and packet number, and the tag. */
    PACKET_OVERHEAD_BYTES = 1 + NGTCP2_MAX_CIDLEN + 4 + 16,
    FRAME_OVERHEAD_BYTES = 3,
    /* More are dropped, as a router would drop them. */
    QUEUE_BYTES = 1 << 20,
};

size_t quic_datagrams_max_bytes(const struct connection *connection)
{
    const ngtcp2_transport_params *peer = ngtcp2_conn_get_remote_transport_params(connection->library);
    size_t room = ngtcp2_conn_get_path_max_tx_udp_payload_size(connection->library) - PACKET_OVERHEAD_BYTES;
    size_t frame_bytes = peer ? (size_t)MIN(peer->max_datagram_frame_size, room) : 0;
    return frame_bytes > FRAME_OVERHEAD_BYTES ? frame_bytes - FRAME_OVERHEAD_BYTES : 0;
}

static size_t queued_bytes(const struct connection *connection)
{
    return connection->datagrams.size_bytes + weir_msg_queue_overhead_bytes(&connection->datagrams);
}

static int push_datagram(struct connection *connection, const weir_bytes *parts, size_t count)
{
    size_t most = quic_datagrams_max_bytes(connection), len = 0;
    if (!most)
        return weir_ctx_fail(connection->ctx, WEIR_ENOTSUP, "the peer takes no QUIC datagrams");
    for (size_t i = 0; i < count; i++)
        len += parts[i].len;
    if (len > most)
        return weir_ctx_fail(connection->ctx, -EMSGSIZE, "a QUIC datagram of %zu bytes, where %zu fit", len,
                             most);
    if (queued_bytes(connection) > QUEUE_BYTES)
        return 0;
    uint8_t joined[PACKET_BYTES_MAX];
    weir_bytes bytes = weir_bytes_of(joined, 0);
    for (size_t i = 0; i < count; bytes.len += parts[i++].len)
        if (parts[i].len)
            memcpy(joined + bytes.len, parts[i].data, parts[i].len);
    return weir_msg_queue_push(&connection->datagrams, weir_msg_of_bytes(&bytes));
}

int quic_datagrams_write(weir_ctx *ctx, weir_msg msg)
{
    struct connection *connection = weir_ctx_state(ctx);
    const weir_bytes *parts;
    size_t count;
    int err = WEIR_ETYPE;
    if (connection->phase != PHASE_OPEN)
        return WEIR_ECLOSED;
    if (weir_msg_parts(msg, &parts, &count))
        err = push_datagram(connection, parts, count);
    else if (msg.type == &weir_marker_type)
        err = weir_msg_queue_push(&connection->datagrams, msg);
    weir_ctx_set_held(ctx, queued_bytes(connection));
    return err;
}

void quic_datagrams_pop(struct connection *connection)
{
    weir_msg front;
    weir_msg_queue_pop(&connection->datagrams, &front);
    weir_marker_reached(front);
    weir_msg_release(&front);
    weir_ctx_set_held(connection->ctx, queued_bytes(connection));
}

/* After a move, a datagram may no longer fit. */
const weir_bytes *quic_datagrams_peek(struct connection *connection)
{
    for (; connection->datagrams.count; quic_datagrams_pop(connection)) {
        const weir_bytes *bytes = weir_msg_bytes(weir_msg_queue_peek(&connection->datagrams));
        if (bytes && bytes->len <= quic_datagrams_max_bytes(connection))
            return bytes;
    }
    return NULL;
}
