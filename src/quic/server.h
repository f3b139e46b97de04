/* server.h: a server, which is one endpoint on each loop of its group. An endpoint is a UDP socket and the
 * connections that began there. A connection's ids name its loop, so a packet that the kernel gives to
 * another, as it may once the client has moved, is passed on. */
#ifndef QUIC_SERVER_H
#define QUIC_SERVER_H

#include "quic/connection.h"
#include "quic/routes.h"
#include "quic/tokens.h"

#include <stdatomic.h>

enum { SERVER_ID_BYTES = 12 };

/* All but the two atomic fields are for its loop alone. */
struct endpoint {
    weir_quic_server *server;
    size_t index;
    weir_loop *loop;
    _Atomic(weir_channel *) channel; /* retained. NULL until the socket is open */
    atomic_size_t forwarded_bytes;   /* that are on their way to it from other loops */

    weir_ctx *ctx; /* NULL unless the socket is open */
    struct routes routes;
    struct tokens tokens;
    LIST_HEAD(, connection) connections;
    size_t handshakes;
    STAILQ_HEAD(, remnant) remnants;
    size_t remnant_count;
    struct allowance answers; /* to packets that lead nowhere */
    uint64_t drain_began_ms;
    bool is_draining, is_looking, has_read_early_packets; /* see begin_drain */
};

struct weir_quic_server {
    atomic_size_t references; /* the owner, and each open socket, connection and posted task */
    struct settings settings;
    weir_address address;
    size_t max_connections, max_handshakes;
    bool always_retry;
    bool has_one_reader; /* the endpoints share one socket, which only the first reads */
    int inherited_fd;    /* that socket, or -1 */
    atomic_size_t connections;
    atomic_bool is_refusing;
    atomic_size_t unread_sockets; /* that may still hold packets from before a drain */

    /* A drain ends with the last of these: each endpoint that has yet to close, and the call that begins it.
     */
    atomic_size_t drain_holds;
    atomic_bool has_drain_begun, is_drain_ready, is_drain_late;
    uint64_t drain_timeout_ms;
    weir_callback *drained;
    void *drained_arg;

    size_t endpoint_count;
    struct endpoint endpoints[];
};

/* One datagram, and how it came. */
struct arrival {
    weir_bytes packet;
    const weir_address *peer, *local;
    weir_ecn ecn;
};

static inline ngtcp2_path arrival_path(const struct arrival *arrival)
{
    return (ngtcp2_path){.local = address_for_library(arrival->local),
                         .remote = address_for_library(arrival->peer)};
}

/* server.c. Any thread. */
void quic_server_retain(weir_quic_server *server);
void quic_server_release(weir_quic_server *server);
void quic_server_give_up_place(weir_quic_server *server);
void quic_server_note_endpoint_closed(weir_quic_server *server);

/* endpoint.c: its socket, and its life */

extern const weir_handler quic_endpoint_handler;

/* Follows the server's wish to refuse new connections, or to drain, if it has one. */
void quic_endpoint_obey(struct endpoint *endpoint);

/* Has its loop do that soon. Any thread. */
void quic_endpoint_ask_to_obey(struct endpoint *endpoint);

/* Its socket holds nothing more from before a drain, or has closed, or will never open. */
void quic_endpoint_note_early_packets_read(struct endpoint *endpoint);

/* Returns whether the socket can take more now. */
bool quic_endpoint_send(struct endpoint *endpoint, const weir_datagram_batch *batch);

/* Answers a packet that no connection will. It is dropped if the socket is full. */
void quic_endpoint_answer(struct endpoint *endpoint, const struct arrival *arrival, weir_bytes answer);

/* router.c: finds where each packet belongs. */
void quic_router_take(struct endpoint *endpoint, const weir_datagram_batch *batch);

/* Makes an id that leads to this endpoint. Returns 0 or WEIR_ETLS. */
int quic_router_make_id(const struct endpoint *endpoint, ngtcp2_cid *id);

/* Answers with the stateless reset of `id`. Of the packet, only its length matters. */
void quic_router_send_reset(struct endpoint *endpoint, const struct arrival *arrival, weir_bytes id);

/* Whether a packet that leads nowhere may be answered, as few enough have been lately. */
bool quic_router_may_answer(struct endpoint *endpoint);

/* admit.c: takes a client's first packet. */
void quic_admit_client(struct endpoint *endpoint, const struct arrival *arrival);

/* remnants.c: for a while after its end, a connection's farewell is repeated to a peer that has missed it. */

/* Takes over or removes all the connection's routes. */
void quic_remnants_add(struct endpoint *endpoint, struct connection *connection, weir_bytes farewell);
void quic_remnants_answer(struct endpoint *endpoint, struct remnant *remnant, const struct arrival *arrival);

/* Frees those that are due by `now_ms`. Returns the wait until the next is, or WEIR_UNLIMITED. */
uint64_t quic_remnants_expire(struct endpoint *endpoint, uint64_t now_ms);

#endif
