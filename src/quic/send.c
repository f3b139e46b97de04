/* send.c: fills packets from the datagrams and the streams, and passes runs of them to the socket.
 * While ngtcp2 has a packet half filled it may be asked for nothing else, so no handler runs in here. */
#include "quic/connection.h"

enum {
    RUN_BYTES = 44 * PACKET_BYTES_MAX, /* what the kernel takes as one */
    /* Other connections get a turn after this much, and other streams after that much. */
    CONNECTION_TURN_BYTES = 4 * RUN_BYTES,
    STREAM_TURN_BYTES = 16 << 10,
    /* A peer that leaves a gap in its acknowledgements would otherwise make output stay without limit. */
    MOST_UNACKNOWLEDGED_BYTES = 32 << 20,
    /* The pace allows bursts of this many packets, or of what it would send in that time if that is more. */
    BURST_PACKETS = 10,
    BURST_NS = 2000000,
    /* Shorter packets, which are mostly acknowledgements, are not paced. */
    PACED_PACKET_BYTES = 128,
    /* This much leaves at once, while it is still in the cache. Less shares a system call with others. */
    PROMPT_BYTES = 32 << 10,
};

/* Where the next packet is written, and what ngtcp2 says of it. */
struct packet {
    uint8_t *data;
    ngtcp2_path_storage route;
    ngtcp2_pkt_info info;
    uint64_t now_ns;
};

/* Packets of one length, path and marking, but for the last, which may be shorter. */
struct run {
    size_t len, segment_bytes;
    ngtcp2_path_storage route;
    weir_ecn ecn;
    bool is_socket_full;
    uint8_t data[RUN_BYTES];
};

bool quic_send_to_socket(weir_ctx *socket, const weir_datagram_batch *batch)
{
    weir_channel *channel = weir_ctx_channel(socket);
    if (weir_ctx_write(socket, weir_msg_of_datagram_batch(batch)) == 0 &&
        weir_channel_pending_bytes(channel) >= PROMPT_BYTES)
        weir_ctx_flush(socket);
    return weir_channel_is_writable(channel);
}

static bool emit(struct connection *connection, const ngtcp2_path *path, weir_bytes bytes,
                 size_t segment_bytes, weir_ecn ecn)
{
    weir_address local, peer;
    address_from_library(&path->local, &local);
    address_from_library(&path->remote, &peer);
    return connection->ops->send(connection,
                                 &WEIR_DATAGRAM_BATCH(.bytes = bytes, .peer = &peer, .local = &local,
                                                      .segment_bytes = segment_bytes, .ecn = ecn));
}

static void end_run(struct connection *connection, struct run *run)
{
    if (run->len)
        run->is_socket_full |= !emit(connection, &run->route.path, weir_bytes_of(run->data, run->len),
                                     run->segment_bytes, run->ecn);
    run->len = 0;
}

/* The packet lies behind the run. A probe for a larger MTU goes alone, since it may be refused. */
static void extend_run(struct connection *connection, struct run *run, const struct packet *packet,
                       size_t len)
{
    if (run->len && (len > run->segment_bytes || packet->info.ecn != run->ecn ||
                     !ngtcp2_path_eq(&packet->route.path, &run->route.path))) {
        end_run(connection, run);
        memmove(run->data, packet->data, len);
    }
    bool is_probe = false;
    if (!run->len) {
        run->segment_bytes = len;
        run->ecn = (weir_ecn)packet->info.ecn;
        ngtcp2_path_copy(&run->route.path, &packet->route.path);
        is_probe = len > NGTCP2_MAX_UDP_PAYLOAD_SIZE &&
                   len > ngtcp2_conn_get_path_max_tx_udp_payload_size(connection->library);
    }
    run->len += len;
    if (is_probe || len < run->segment_bytes || run->len + PACKET_BYTES_MAX > RUN_BYTES)
        end_run(connection, run);
}

static ngtcp2_ssize add_datagram(struct connection *connection, struct packet *packet,
                                 const weir_bytes *bytes)
{
    const ngtcp2_vec part = {(uint8_t *)(uintptr_t)bytes->data, bytes->len};
    int is_taken = 0;
    ngtcp2_ssize result = ngtcp2_conn_writev_datagram(
        connection->library, &packet->route.path, &packet->info, packet->data, PACKET_BYTES_MAX, &is_taken,
        NGTCP2_WRITE_DATAGRAM_FLAG_MORE, 0, &part, bytes->len > 0, packet->now_ns);
    if (is_taken)
        quic_datagrams_pop(connection);
    return result;
}

static void note_sent(struct stream *stream, size_t len, bool has_ended)
{
    quic_output_note_sent(&stream->output, len);
    stream->connection->unacknowledged_bytes += len;
    stream->turn_bytes += len;
    if (has_ended)
        stream->output_state = OUTPUT_ENDED;
    if (!stream_has_work(stream) || stream->turn_bytes >= STREAM_TURN_BYTES) {
        quic_stream_leave_line(stream);
        quic_stream_join_line(stream);
    }
    weir_ctx_set_held(stream->ctx, stream->output.unsent_bytes);
}

static ngtcp2_ssize add_stream(struct stream *stream, struct packet *packet)
{
    struct output_front front;
    int err = quic_output_show(&stream->output, weir_ctx_pool(stream->ctx), &front);
    if (UNLIKELY(err)) {
        quic_stream_leave_line(stream);
        weir_channel_abort(weir_ctx_channel(stream->ctx), err);
        return NGTCP2_ERR_WRITE_MORE;
    }
    bool ends = front.is_all && stream->output_state == OUTPUT_ENDING;
    ngtcp2_ssize taken = -1;
    ngtcp2_ssize result = ngtcp2_conn_writev_stream(
        stream->connection->library, &packet->route.path, &packet->info, packet->data, PACKET_BYTES_MAX,
        &taken, NGTCP2_WRITE_STREAM_FLAG_MORE | (ends ? NGTCP2_WRITE_STREAM_FLAG_FIN : 0), stream->id,
        front.parts, front.count, packet->now_ns);
    if (taken >= 0)
        note_sent(stream, (size_t)taken, ends && (size_t)taken == front.len);
    if (result == NGTCP2_ERR_STREAM_DATA_BLOCKED) {
        quic_stream_leave_line(stream);
    } else if (result == NGTCP2_ERR_STREAM_SHUT_WR || result == NGTCP2_ERR_STREAM_NOT_FOUND) {
        quic_stream_leave_line(stream);
        quic_stream_note_stop(stream, 0); /* there was no memory to note the peer's frame */
    } else {
        return result;
    }
    return NGTCP2_ERR_WRITE_MORE;
}

/* Returns the packet's length, 0 if nothing can be sent now, or an error of ngtcp2's. */
static ngtcp2_ssize fill_packet(struct connection *connection, struct packet *packet)
{
    ngtcp2_ssize result = NGTCP2_ERR_WRITE_MORE;
    while (result == NGTCP2_ERR_WRITE_MORE) {
        const weir_bytes *datagram =
            UNLIKELY(connection->datagrams.count) ? quic_datagrams_peek(connection) : NULL;
        struct stream *stream = TAILQ_FIRST(&connection->line);
        if (datagram)
            result = add_datagram(connection, packet, datagram);
        else if (stream && connection->unacknowledged_bytes < MOST_UNACKNOWLEDGED_BYTES)
            result = add_stream(stream, packet);
        else
            return ngtcp2_conn_write_pkt(connection->library, &packet->route.path, &packet->info,
                                         packet->data, PACKET_BYTES_MAX, packet->now_ns);
    }
    return result;
}

/* ngtcp2's own pacing makes every packet wait for the one before, which needs a fresh clock and a fine timer
 * for each. This bucket (RFC 9002, 7.7) lets a small answer go at once. Returns the bytes for each ns. */
static double refill_pacer(struct connection *connection, uint64_t now_ns)
{
    struct pacer *pacer = &connection->pacer;
    ngtcp2_conn_info path;
    ngtcp2_conn_get_conn_info(connection->library, &path);
    double gain = path.cwnd < path.ssthresh ? 2 : 1.25;
    double rate = gain * (double)path.cwnd / (double)MAX(path.smoothed_rtt, 1);
    double most = MAX(BURST_PACKETS * PACKET_BYTES_MAX, rate * BURST_NS);
    double refilled = pacer->credit_bytes + rate * (double)(now_ns - pacer->refilled_ns);
    pacer->credit_bytes = pacer->refilled_ns ? MIN(refilled, most) : most;
    pacer->refilled_ns = MAX(now_ns, 1);
    return rate;
}

/* Returns 0 if it has sent all that it can, WEIR_PENDING if it stopped, or an error of ngtcp2's. */
static int send_run_after_run(struct connection *connection, uint64_t now_ns, bool *is_socket_full)
{
    struct run run;
    struct packet packet;
    run.len = 0;
    run.is_socket_full = false;
    packet.now_ns = now_ns;
    ngtcp2_path_storage_zero(&run.route);
    ngtcp2_path_storage_zero(&packet.route);
    ngtcp2_ssize len = 1;
    for (size_t sent = 0;
         sent < CONNECTION_TURN_BYTES && connection->pacer.credit_bytes > 0 && !run.is_socket_full;) {
        packet.data = run.data + run.len;
        if ((len = fill_packet(connection, &packet)) <= 0)
            break;
        extend_run(connection, &run, &packet, (size_t)len);
        sent += (size_t)len;
        if (len >= PACED_PACKET_BYTES)
            connection->pacer.credit_bytes -= (double)len;
    }
    end_run(connection, &run);
    *is_socket_full = run.is_socket_full;
    return len > 0 ? WEIR_PENDING : (int)len;
}

void quic_send_packets(struct connection *connection)
{
    uint64_t now_ns = connection_now_ns(connection);
    double rate = refill_pacer(connection, now_ns);
    bool is_socket_full;
    int result = send_run_after_run(connection, now_ns, &is_socket_full);
    connection->resume_ns = NEVER;
    if (result < 0)
        quic_connection_fail_library(connection, result);
    else if (result == WEIR_PENDING && connection->pacer.credit_bytes <= 0)
        connection->resume_ns = now_ns + 1 + (uint64_t)(-connection->pacer.credit_bytes / rate);
    else if (result == WEIR_PENDING)
        connection->resume_ns = now_ns + (is_socket_full ? NS_PER_MS : 0);
}

weir_bytes quic_send_farewell(struct connection *connection, uint8_t *data)
{
    const struct farewell *farewell = &connection->farewell;
    /* As if a delayed acknowledgement were due, so that the peer learns that its last bytes arrived. */
    uint64_t now_ns = connection_now_ns(connection) + NGTCP2_DEFAULT_MAX_ACK_DELAY;
    if (farewell->follows_output) {
        bool is_socket_full;
        connection->pacer.credit_bytes = CONNECTION_TURN_BYTES;
        if (send_run_after_run(connection, now_ns, &is_socket_full) < 0)
            return weir_bytes_of(NULL, 0);
    }
    weir_bytes reason = weir_bytes_of_text(farewell->reason);
    ngtcp2_ccerr said;
    (farewell->kind == FAREWELL_APPLICATION
         ? ngtcp2_ccerr_set_application_error
         : ngtcp2_ccerr_set_transport_error)(&said, farewell->code, reason.data, reason.len);
    ngtcp2_path_storage route;
    ngtcp2_path_storage_zero(&route);
    ngtcp2_ssize len = ngtcp2_conn_write_connection_close(connection->library, &route.path, NULL, data,
                                                          PACKET_BYTES_MAX, &said, now_ns);
    weir_bytes packet = weir_bytes_of(data, len > 0 ? (size_t)len : 0);
    if (packet.len)
        emit(connection, &route.path, packet, 0, WEIR_ECN_NONE);
    return packet;
}
