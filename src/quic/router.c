/* router.c: finds the loop and the connection of each packet, and answers those that have none. */
#include "quic/server.h"

#include <openssl/rand.h>
#include <weir/base/memory.h>

enum {
    LONG_HEADER = 0x80,
    LONG_TYPE_BITS = 0x30, /* which are 0 in an Initial packet */
    /* The least that can be protected (RFC 9001, 5.4.2). */
    LEAST_PACKET_BYTES = 1 + SERVER_ID_BYTES + 4 + 16,
    /* A reset is shorter than its cause, so that two servers cannot keep each other going. */
    RESET_BYTES_MAX = 43,
    ANSWERS_PER_SECOND = 1000,
    MOST_FORWARDED_BYTES = 4 << 20,
};

/* A server's id begins with a random number that leaves its loop's index as the remainder. */
static size_t loop_named_by(const weir_quic_server *server, weir_bytes id)
{
    return id.len < sizeof(uint32_t) ? 0 : weir_number_load(id.data, WEIR_BE32) % server->endpoint_count;
}

int quic_router_make_id(const struct endpoint *endpoint, ngtcp2_cid *id)
{
    size_t loops = endpoint->server->endpoint_count;
    id->datalen = SERVER_ID_BYTES;
    if (RAND_bytes(id->data, SERVER_ID_BYTES) != 1)
        return WEIR_ETLS;
    uint64_t multiple = weir_number_load(id->data, WEIR_BE32) % (UINT32_MAX / loops);
    weir_number_store(id->data, WEIR_BE32, multiple * loops + endpoint->index);
    return 0;
}

bool quic_router_may_answer(struct endpoint *endpoint)
{
    return allowance_spend(&endpoint->answers, weir_loop_now_ns(endpoint->loop), 1, ANSWERS_PER_SECOND);
}

/* RFC 9000, 6.1. The second version is a reserved one, which keeps clients ready for versions to come. */
static void offer_version(struct endpoint *endpoint, const struct arrival *arrival,
                          const ngtcp2_version_cid *ids)
{
    static const uint32_t versions[] = {NGTCP2_PROTO_VER_V1, 0x5a3a7a1a};
    if (arrival->packet.len < NGTCP2_MAX_UDP_PAYLOAD_SIZE || !quic_router_may_answer(endpoint))
        return;
    uint8_t packet[PACKET_BYTES_MAX];
    ngtcp2_ssize len = ngtcp2_pkt_write_version_negotiation(
        packet, sizeof packet, (uint8_t)weir_loop_random(endpoint->loop), ids->scid, ids->scidlen, ids->dcid,
        ids->dcidlen, versions, ids->version == versions[1] ? 1 : COUNT_OF(versions));
    if (len > 0)
        quic_endpoint_answer(endpoint, arrival, weir_bytes_of(packet, (size_t)len));
}

/* RFC 9000, 10.3 */
void quic_router_send_reset(struct endpoint *endpoint, const struct arrival *arrival, weir_bytes id)
{
    uint8_t token[NGTCP2_STATELESS_RESET_TOKENLEN], noise[RESET_BYTES_MAX], packet[RESET_BYTES_MAX];
    if (!quic_router_may_answer(endpoint) || quic_tokens_make_reset(&endpoint->tokens, id, token) ||
        RAND_bytes(noise, sizeof noise) != 1)
        return;
    ngtcp2_ssize len = ngtcp2_pkt_write_stateless_reset(packet, MIN(arrival->packet.len - 1, sizeof packet),
                                                        token, noise, sizeof noise);
    if (len > 0)
        quic_endpoint_answer(endpoint, arrival, weir_bytes_of(packet, (size_t)len));
}

/* Passing packets on */

struct parcel {
    struct endpoint *to;
    weir_address peer, local;
    weir_ecn ecn;
    size_t len, segment_bytes;
    uint8_t data[];
};

static void take_batch(struct endpoint *endpoint, const weir_datagram_batch *batch, bool was_forwarded);

static void free_parcel(struct parcel *parcel)
{
    weir_quic_server *server = parcel->to->server;
    atomic_fetch_sub(&parcel->to->forwarded_bytes, sizeof *parcel + parcel->len);
    weir_free(parcel);
    quic_server_release(server);
}

static void open_parcel(weir_channel *channel, void *arg, int status)
{
    struct parcel *parcel = arg;
    (void)channel;
    if (status == 0 && parcel->to->ctx)
        take_batch(parcel->to,
                   &WEIR_DATAGRAM_BATCH(.bytes = weir_bytes_of(parcel->data, parcel->len),
                                        .peer = &parcel->peer, .local = &parcel->local,
                                        .segment_bytes = parcel->segment_bytes, .ecn = parcel->ecn),
                   true);
    free_parcel(parcel);
}

/* What the other loop has no room for is lost, as it would be at a full socket. */
static void forward(struct endpoint *to, const struct arrival *arrival, weir_bytes packets)
{
    weir_channel *channel = atomic_load(&to->channel);
    size_t size = sizeof(struct parcel) + packets.len;
    struct parcel *parcel =
        channel && atomic_load(&to->forwarded_bytes) < MOST_FORWARDED_BYTES ? weir_malloc(size) : NULL;
    if (!parcel)
        return;
    *parcel = (struct parcel){.to = to,
                              .peer = *arrival->peer,
                              .local = *arrival->local,
                              .ecn = arrival->ecn,
                              .len = packets.len,
                              .segment_bytes = arrival->packet.len};
    memcpy(parcel->data, packets.data, packets.len);
    atomic_fetch_add(&to->forwarded_bytes, size);
    quic_server_retain(to->server);
    if (weir_channel_post(channel, open_parcel, parcel))
        free_parcel(parcel);
}

/* The packet at hand, and those behind it that have a short header with the same id. */
static weir_bytes take_like_packets(weir_bytes first, weir_bytes *rest)
{
    weir_bytes all = first;
    while (!(first.data[0] & LONG_HEADER) && rest->len >= LEAST_PACKET_BYTES &&
           !(rest->data[0] & LONG_HEADER) && memcmp(rest->data + 1, first.data + 1, SERVER_ID_BYTES) == 0)
        all.len += weir_bytes_take(rest, first.len).len;
    return all;
}

/* Routing */

/* Returns false, having answered if that is due, unless it is a packet of version 1. */
static bool read_id(struct endpoint *endpoint, const struct arrival *arrival, weir_bytes *id)
{
    weir_bytes packet = arrival->packet;
    if (packet.len < LEAST_PACKET_BYTES)
        return false;
    if (LIKELY(!(packet.data[0] & LONG_HEADER))) {
        *id = weir_bytes_of(packet.data + 1, SERVER_ID_BYTES);
        return true;
    }
    ngtcp2_version_cid ids;
    int err = ngtcp2_pkt_decode_version_cid(&ids, packet.data, packet.len, SERVER_ID_BYTES);
    if ((err && err != NGTCP2_ERR_VERSION_NEGOTIATION) || ids.version == 0)
        return false;
    if (ids.version != NGTCP2_PROTO_VER_V1) {
        offer_version(endpoint, arrival, &ids);
        return false;
    }
    *id = weir_bytes_of(ids.dcid, ids.dcidlen);
    return true;
}

static void take_packet(struct endpoint *endpoint, const struct arrival *arrival, weir_bytes *rest,
                        bool was_forwarded)
{
    weir_quic_server *server = endpoint->server;
    weir_bytes id;
    if (!read_id(endpoint, arrival, &id))
        return;
    const struct route *route = quic_routes_find(&endpoint->routes, id);
    if (LIKELY(route && route->connection)) {
        const ngtcp2_path path = arrival_path(arrival);
        quic_receive_packet(route->connection, &path, arrival->ecn, arrival->packet);
        return;
    }
    if (route) {
        quic_remnants_answer(endpoint, route->remnant, arrival);
        return;
    }
    /* A client chooses its first id, and the kernel the loop: that is where its later packets will come. But
     * an Initial packet may also bear an id of ours, and come here because the set of sockets has changed. */
    uint8_t first = arrival->packet.data[0];
    bool is_initial = (first & (LONG_HEADER | LONG_TYPE_BITS)) == LONG_HEADER;
    struct endpoint *named = &server->endpoints[loop_named_by(server, id)];
    bool stays = is_initial && id.len != SERVER_ID_BYTES && !server->has_one_reader;
    if (named != endpoint && !was_forwarded && !stays)
        forward(named, arrival, take_like_packets(arrival->packet, rest));
    else if (is_initial)
        quic_admit_client(endpoint, arrival);
    else if (!(first & LONG_HEADER))
        quic_router_send_reset(endpoint, arrival, id);
}

static void take_batch(struct endpoint *endpoint, const weir_datagram_batch *batch, bool was_forwarded)
{
    const weir_address *bound = &endpoint->server->address;
    weir_address local;
    struct arrival arrival = {.peer = batch->peer, .local = bound, .ecn = batch->ecn};
    if (batch->local) {
        local = *batch->local;
        weir_address_set_port(&local, weir_address_port(bound));
        arrival.local = &local;
    }
    for (weir_bytes rest = batch->bytes; rest.len;) {
        arrival.packet = weir_bytes_take(&rest, batch->segment_bytes);
        take_packet(endpoint, &arrival, &rest, was_forwarded);
    }
}

void quic_router_take(struct endpoint *endpoint, const weir_datagram_batch *batch)
{
    if (!batch->truncated && batch->peer && weir_address_port(batch->peer))
        take_batch(endpoint, batch, false);
}
