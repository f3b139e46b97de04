/* stream.c: TCP, as far as a program can tell. Segments wait in their sender's outbox until they are due, and
 * then move in order to the peer's inbox. The acknowledgement takes the same delay to come back. */
#include "sim/socket.h"

#include <string.h>
#include <weir/base/memory.h>

/* Linux's defaults. */
enum {
    MIN_RETRY_MS = 200,
    MIN_SYN_RETRY_MS = 1000,
    MAX_RETRY_MS = 120000,
    SYN_PATIENCE_MS = 127000,
    DATA_PATIENCE_MS = 924600,
    KEEPALIVE_INTERVAL_MS = 75000,
    KEEPALIVE_PROBES = 9,
    MAX_SEGMENT_BYTES = 64 << 10
};

static struct segment *first_of(const struct list *queue)
{
    return list_is_empty(queue) ? NULL : CONTAINER_OF(queue->next, struct segment, link);
}

static void discard(struct segment *segment)
{
    list_remove(&segment->link);
    if (segment->kind == SEGMENT_DATA)
        weir_free(segment);
}

static void discard_all(struct list *queue)
{
    LIST_FOR_EACH (node, queue)
        discard(CONTAINER_OF(node, struct segment, link));
}

void sim_stream_schedule(struct sim_socket *socket)
{
    weir_sim *sim = socket->host->sim;
    const struct segment *first = first_of(&socket->outbox);
    uint64_t idle_ms = socket->options.keepalive_idle_ms;
    bool probes = idle_ms && socket->established && socket->open && !socket->error;
    sim_event_at(sim, &socket->wire,
                 first    ? first->due_ns
                 : probes ? deadline_after(sim->now_ns, idle_ms)
                          : NEVER);
}

static void post(struct sim_socket *socket, struct segment *segment, enum segment_kind kind)
{
    weir_sim *sim = socket->host->sim;
    bool is_first = list_is_empty(&socket->outbox);
    uint64_t due_ns = sim->now_ns + sim_delay_ns(socket->host, socket->remote_host);
    if (!is_first)
        due_ns = MAX(due_ns, CONTAINER_OF(socket->outbox.prev, struct segment, link)->due_ns);
    segment->kind = kind;
    segment->due_ns = due_ns + segment->len * NS_PER_SECOND / sim->weather.bytes_per_second;
    list_append(&socket->outbox, &segment->link);
    if (is_first)
        sim_stream_schedule(socket);
}

static void unlink_peer(struct sim_socket *socket)
{
    struct sim_socket *peer = socket->peer;
    if (!peer)
        return;
    socket->peer = peer->peer = NULL;
    /* It may have been waiting for room. */
    if (!peer->failing_since_ns)
        sim_stream_schedule(peer);
}

void sim_stream_sever(struct sim_socket *socket)
{
    unlink_peer(socket);
    discard_all(&socket->outbox);
    discard_all(&socket->inbox);
    socket->inbox_size = 0;
    socket->fin_received = false;
    sim_event_at(socket->host->sim, &socket->wire, NEVER);
}

void sim_stream_break(struct sim_socket *socket, int error)
{
    if (!socket->open) {
        sim_socket_free(socket);
        return;
    }
    if (!socket->error)
        socket->error = error;
    socket->connecting = false;
    if (socket->host->sim->now_ns < socket->acknowledged_ns)
        socket->acknowledged_ns = NEVER;
    unlink_peer(socket);
    discard_all(&socket->outbox);
    sim_stream_schedule(socket);
    sim_io_notify(socket);
}

/* What the owner does */

void sim_stream_connect(struct sim_socket *socket, const weir_address *address)
{
    socket->remote = sim_address_plain(address);
    SOCKET_TRACE(socket, "connects to %s", sim_address_text(socket->host, &socket->remote).text);
    weir_address source;
    int err = sim_socket_source(socket, &socket->remote, &source);
    if (err) {
        sim_stream_break(socket, err);
        return;
    }
    socket->local = source;
    socket->remote_host = sim_route(socket->host, &socket->remote);
    socket->connecting = true;
    post(socket, &socket->greeting, SEGMENT_SYN);
}

size_t sim_stream_room(const struct sim_socket *socket)
{
    return socket->outbox_limit - socket->outbox_size;
}

size_t sim_stream_unacknowledged(const struct sim_socket *socket)
{
    bool is_on_its_way = socket->host->sim->now_ns < socket->acknowledged_ns;
    return socket->outbox_size + socket->unanswered + (socket->fin_sent && !socket->fin_arrived) +
           (is_on_its_way ? socket->arrived : 0);
}

int sim_stream_send(struct sim_socket *socket, const struct iovec *parts, size_t len)
{
    weir_sim *sim = socket->host->sim;
    size_t sent = 0, offset = 0;
    /* A segment fits the peer's window, so that a slow reader acknowledges little by little. */
    size_t most = socket->peer ? MIN(socket->peer->inbox_limit, MAX_SEGMENT_BYTES) : MAX_SEGMENT_BYTES;
    /* What could not be stored would be a gap, so nothing goes until all of it can. */
    struct list made;
    list_init(&made);
    while (sent < len) {
        size_t size = sim_part_of(sim, MIN(len - sent, most), 2 * sim->weather.split_odds);
        struct segment *segment = weir_malloc(sizeof *segment + size);
        if (!segment) {
            discard_all(&made);
            return WEIR_ENOMEM;
        }
        *segment = (struct segment){.data = (uint8_t *)(segment + 1)};
        list_append(&made, &segment->link);
        while (segment->len < size) {
            size_t piece = MIN(size - segment->len, parts->iov_len - offset);
            if (piece)
                memcpy(segment->data + segment->len, (const uint8_t *)parts->iov_base + offset, piece);
            segment->len += piece;
            if ((offset += piece) == parts->iov_len)
                parts++, offset = 0;
        }
        sent += size;
    }
    socket->outbox_size += len;
    for (struct segment *segment; (segment = first_of(&made));) {
        sim_trace_bytes(socket, "sends", segment->data, segment->len);
        list_remove(&segment->link);
        post(socket, segment, SEGMENT_DATA);
    }
    return 0;
}

void sim_stream_read(struct sim_socket *socket, uint8_t *data, size_t len)
{
    bool was_full = socket->inbox_size >= socket->inbox_limit;
    socket->inbox_size -= len;
    for (size_t done = 0; done < len;) {
        struct segment *segment = first_of(&socket->inbox);
        size_t piece = MIN(len - done, segment->len);
        memcpy(data + done, segment->data, piece);
        done += piece;
        segment->data += piece;
        if ((segment->len -= piece) == 0)
            discard(segment);
    }
    sim_trace_bytes(socket, "reads", data, len);
    if (was_full && socket->peer && !socket->peer->failing_since_ns)
        sim_stream_schedule(socket->peer);
}

void sim_stream_shutdown(struct sim_socket *socket)
{
    if (!socket->fin_sent)
        post(socket, &socket->fin, SEGMENT_FIN);
    socket->fin_sent = true;
}

/* A reset overtakes what is still in the sender's buffer, but not what has left. */
static void send_reset(struct sim_socket *socket, enum segment_kind kind)
{
    weir_sim *sim = socket->host->sim;
    while (!list_is_empty(&socket->outbox) && (kind == SEGMENT_REBUFF || !sim_one_in(sim, 4)))
        discard(CONTAINER_OF(socket->outbox.prev, struct segment, link));
    socket->resets = true;
    post(socket, &socket->reset, kind);
}

void sim_stream_close(struct sim_socket *socket, bool reset)
{
    socket->open = false;
    if (!socket->established || socket->error || socket->resets) {
        sim_socket_free(socket);
        return;
    }
    if (reset || socket->inbox_size)
        send_reset(socket, SEGMENT_RESET);
    else
        sim_stream_shutdown(socket);
    if (list_is_empty(&socket->outbox))
        sim_socket_free(socket);
}

/* What the wire does */

static uint64_t patience_ms(const struct sim_socket *socket, enum segment_kind kind)
{
    const weir_socket_options *options = &socket->options;
    if (options->user_timeout_ms)
        return options->user_timeout_ms;
    if (kind == SEGMENT_PROBE)
        return KEEPALIVE_PROBES *
               (options->keepalive_interval_ms ? options->keepalive_interval_ms : KEEPALIVE_INTERVAL_MS);
    return kind == SEGMENT_SYN ? SYN_PATIENCE_MS : DATA_PATIENCE_MS;
}

/* Each wait is as long as all before it. */
static void retransmit(struct sim_socket *socket, struct segment *segment)
{
    weir_sim *sim = socket->host->sim;
    if (!socket->failing_since_ns)
        socket->failing_since_ns = sim->now_ns;
    uint64_t give_up_ns = deadline_after(socket->failing_since_ns, patience_ms(socket, segment->kind));
    /* A reset is sent only once. */
    if (sim->now_ns >= give_up_ns || (socket->resets && !socket->open)) {
        sim_stream_break(socket, WEIR_ETIMEDOUT);
        return;
    }
    uint64_t wait_ms = (sim->now_ns - socket->failing_since_ns) / NS_PER_MS +
                       (segment->kind == SEGMENT_SYN ? MIN_SYN_RETRY_MS : MIN_RETRY_MS);
    segment->due_ns = MIN(give_up_ns, deadline_after(sim->now_ns, MIN(wait_ms, MAX_RETRY_MS)));
    sim_stream_schedule(socket);
}

static void rebuff(struct sim_socket *socket)
{
    if (socket->open)
        send_reset(socket, SEGMENT_REBUFF);
    else
        sim_socket_free(socket);
}

static void knock(struct sim_socket *client)
{
    weir_sim_host *host = client->remote_host;
    struct sim_socket *listener = sim_socket_listening(host, &client->remote), *server = NULL;
    if (!listener || sim_refuses(host->sim)) {
        (listener ? sim_trace_fault : sim_trace)(host->sim, host, "#%u is refused", client->number);
        rebuff(client);
        return;
    }
    if (listener->inbox_size < listener->inbox_limit)
        server = sim_socket_new(host, IO_STREAM, listener->family, &listener->options);
    if (!server) {
        retransmit(client, &client->greeting);
        return;
    }
    server->number = client->number;
    server->local = client->remote;
    server->remote = client->local;
    server->remote_host = client->host;
    server->established = true;
    server->peer = client;
    post(server, &server->greeting, SEGMENT_SYN_ACK);
    list_append(&listener->inbox, &server->in_backlog);
    listener->inbox_size++;
    sim_io_notify(listener);

    client->peer = server;
    client->failing_since_ns = 0;
    discard(&client->greeting);
}

/* One acknowledgement is on its way at a time, and covers whatever arrives before it is back. */
static void acknowledge(struct sim_socket *socket, size_t len)
{
    const weir_sim *sim = socket->host->sim;
    if (socket->unanswered || !sim_can_reach(socket->remote_host, socket->host)) {
        if (!socket->unanswered && !socket->resets)
            post(socket, &socket->repeat, SEGMENT_REPEAT);
        socket->unanswered += len;
        return;
    }
    if (sim->now_ns >= socket->acknowledged_ns) {
        socket->arrived = 0;
        socket->acknowledged_ns =
            sim->now_ns + (socket->host == socket->remote_host ? 0 : sim->weather.delay_ns);
    }
    socket->arrived += len;
}

/* Returns false if the peer will take nothing for now. */
static bool arrive(struct sim_socket *socket, struct sim_socket *peer, struct segment *segment)
{
    weir_sim *sim = socket->host->sim;
    if (segment->kind == SEGMENT_DATA) {
        bool stalled = peer->stalled_until_ns > sim->now_ns;
        if (stalled || peer->inbox_size >= peer->inbox_limit) {
            sim_event_at(sim, &socket->wire, stalled ? peer->stalled_until_ns : NEVER);
            return false;
        }
        list_remove(&segment->link);
        list_append(&peer->inbox, &segment->link);
        peer->inbox_size += segment->len;
        socket->outbox_size -= segment->len;
        acknowledge(socket, segment->len);
        sim_io_notify(socket);
    } else {
        if (segment->kind == SEGMENT_FIN) {
            peer->fin_received = socket->fin_arrived = true;
            acknowledge(socket, 1);
        }
        if (segment->kind == SEGMENT_REPEAT)
            socket->unanswered = 0;
        if (segment->kind == SEGMENT_SYN_ACK) {
            peer->connecting = false;
            peer->established = true;
            sim_stream_schedule(peer);
        }
        discard(segment);
    }
    peer->arrived = 0; /* Every segment carries an acknowledgement. */
    sim_io_notify(peer);
    return true;
}

static void deliver(struct sim_socket *socket, struct segment *segment)
{
    struct sim_socket *peer = socket->peer;
    socket->failing_since_ns = 0;
    if (segment->kind == SEGMENT_RESET) {
        sim_socket_free(socket);
        if (peer)
            sim_stream_break(peer, peer->connecting ? -ECONNREFUSED : -ECONNRESET);
        return;
    }
    /* Bytes for a socket that was closed end it, and all that it had yet to send. */
    if (peer && !peer->open && segment->kind == SEGMENT_DATA) {
        sim_socket_free(peer);
        peer = NULL;
    }
    if (peer) {
        if (!arrive(socket, peer, segment))
            return;
    } else if ((segment->kind == SEGMENT_FIN || segment->kind == SEGMENT_REPEAT) && socket->fin_received) {
        socket->unanswered = 0;
        discard(segment);
    } else {
        rebuff(socket);
        return;
    }
    if (!socket->open && list_is_empty(&socket->outbox))
        sim_socket_free(socket);
    else
        sim_stream_schedule(socket);
}

/* Bytes arrive with no way back, but what only asks for an answer gets nowhere without one. */
static bool gets_through(const struct sim_socket *socket, const struct segment *segment)
{
    bool needs_answer = !socket->peer || segment->kind == SEGMENT_PROBE || segment->kind == SEGMENT_REPEAT;
    return sim_can_reach(socket->host, socket->remote_host) &&
           (!needs_answer || sim_can_reach(socket->remote_host, socket->host));
}

void sim_stream_carry(struct sim_event *event)
{
    struct sim_socket *socket = CONTAINER_OF(event, struct sim_socket, wire);
    weir_sim *sim = socket->host->sim;
    int fd = socket->fd;
    if (list_is_empty(&socket->outbox)) {
        post(socket, &socket->greeting, SEGMENT_PROBE);
        return;
    }
    if (!socket->failing_since_ns)
        sim_tempt_fate(socket);
    struct segment *segment = sim_socket_find(sim, fd) ? first_of(&socket->outbox) : NULL;
    if (!segment)
        return;
    if (segment->kind == SEGMENT_REBUFF)
        sim_stream_break(socket, socket->connecting ? -ECONNREFUSED : -ECONNRESET);
    else if (!gets_through(socket, segment))
        retransmit(socket, segment);
    else if (segment->kind == SEGMENT_SYN)
        knock(socket);
    else
        deliver(socket, segment);
}
