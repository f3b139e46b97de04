/* connection.h: one connection, of a server or a client: the state of the carrier of its channel.
 *
 * Handlers run inside ngtcp2's callbacks, where no packet may be written. So calls only queue and mark, and
 * the rest is done once the stack has unwound. ngtcp2 is freed when the channel has closed. */
#ifndef QUIC_CONNECTION_H
#define QUIC_CONNECTION_H

#include "quic/allowance.h"
#include "quic/stream.h"

#include <weir/bootstrap/udp.h>
#include <weir/channel/carrier.h>
#include <weir/channel/context.h>
#include <weir/quic.h>
#include <weir/tls/quic.h>

enum {
    PACKET_BYTES_MAX = NGTCP2_MAX_PMTUD_UDP_PAYLOAD_SIZE,
    SOCKET_QUEUE_BYTES = 256 << 10, /* beyond which connections wait for their socket */
    STREAM_BUCKETS = 32,
};

/* What a server's or a client's options say of each connection, with the defaults filled in. */
struct settings {
    weir_quic_options quic;
    weir_channel_options channel;
    weir_socket_options socket;
    weir_setup *setup, *stream_setup;
    const weir_handler *handler, *stream_handler;
    void *arg;
    weir_tls_config *tls;
    char *alpn;
    bool is_server;
};

struct connection;

/* What a connection asks of the server or the client that made it. */
struct owner_ops {
    /* Returns whether the socket can take more now. */
    bool (*send)(struct connection *connection, const weir_datagram_batch *batch);
    /* Makes another id of the length that `id` has, by which packets will find the connection. */
    int (*make_id)(struct connection *connection, ngtcp2_cid *id, uint8_t *reset_token);
    void (*drop_id)(struct connection *connection, const ngtcp2_cid *id);
    /* The handshake is over: build the pipeline with quic_connection_start. */
    void (*established)(struct connection *connection);
    /* Why it will never be. */
    void (*failed)(struct connection *connection, const weir_error *error);
    /* It takes no more packets. `farewell` is the last that it sent, if it said why. */
    void (*ended)(struct connection *connection, weir_bytes farewell);
    /* The last call. */
    void (*removed)(struct connection *connection);
};

enum phase {
    PHASE_HANDSHAKE,
    PHASE_OPEN,
    PHASE_CLOSING, /* it takes no new streams, and waits for the others */
    PHASE_ENDED,   /* `farewell` is decided, and the channel has closed */
};

/* What the peer is told at the end. */
struct farewell {
    enum { FAREWELL_NONE, FAREWELL_TRANSPORT, FAREWELL_APPLICATION } kind;
    uint64_t code;
    char *reason;
    bool follows_output;
};

struct pacer {
    double credit_bytes;
    uint64_t refilled_ns;
};

struct connection {
    weir_ctx *ctx;
    weir_channel *channel;
    weir_loop *loop;
    const struct settings *settings;
    const struct owner_ops *ops;
    void *owner;
    LIST_ENTRY(connection) owner_link;
    struct route *routes; /* a server's */

    ngtcp2_conn *library; /* NULL before a client has a socket, and after the end */
    ngtcp2_mem heap;
    LIST_HEAD(, heap_block) heap_blocks;
    size_t library_bytes, orphaned_bytes;
    weir_tls_quic *handshake;
    int parameters_error; /* ngtcp2's */
    uint16_t suite;
    uint64_t keys_made, key_updates;

    weir_quic_protocol protocol;
    struct stream_list streams, line; /* all of them, and those that wait for their turn to send */
    struct stream *buckets[STREAM_BUCKETS];
    struct stream *last_fed;
    size_t busy_streams; /* that have a channel, and are no control streams */
    size_t unacknowledged_bytes;
    weir_msg_queue datagrams; /* to send, with markers among them */
    weir_buf stops;           /* each struct stop in the packet that is being read */
    struct allowance resets, control_frames;

    struct pacer pacer;
    uint64_t deadline_ns; /* of the handshake, or of the end of a close */
    uint64_t resume_ns;   /* when sending may go on, if it had to stop */
    uint64_t timer_ns;    /* when the carrier's timer will fire */
    uint64_t keep_alive_ns;

    enum phase phase;
    struct farewell farewell;
    weir_error *failure; /* for the streams */
    bool was_established, is_torn_down, is_confirmed, was_reset, has_read_datagram;
    bool has_early_packets, defers_drain_event; /* see quic_connection_note_early_packets */
    bool owes_drain_event, owes_stream_drains, owes_credit_event, wants_new_keys, has_too_many_resets;
};

/* settings.c */

/* Takes the options' copies. The caller fills in `is_server` before, and the pipelines at any time. */
int quic_settings_fill(struct settings *settings, const weir_quic_options *quic,
                       const weir_channel_options *channel, const weir_socket_options *socket,
                       weir_error *error);
void quic_settings_free(struct settings *settings);
size_t quic_settings_connection_window(const struct settings *settings);

/* What ngtcp2 needs for a new connection. */
struct recipe {
    ngtcp2_callbacks callbacks;
    ngtcp2_settings settings;
    ngtcp2_transport_params parameters;
};
void quic_settings_make_recipe(struct connection *connection, struct recipe *recipe);

/* The options of a socket for QUIC. The caller adds its addresses and its handler. */
weir_udp_options quic_settings_for_udp(const weir_socket_options *socket,
                                       const weir_channel_options *channel);

/* heap.c: an allocator that counts in `library_bytes`. */
ngtcp2_mem quic_heap_for(struct connection *connection);

/* Frees what ngtcp2 has left behind, once it has gone. */
void quic_heap_free_rest(struct connection *connection);

/* connection.c: its life */

extern const weir_handler quic_connection_carrier;

/* Opens the channel. The owner then makes `library`. After a failure, none of `ops` is called. */
int quic_connection_new(weir_loop *loop, const struct settings *settings, const struct owner_ops *ops,
                        void *owner, uint64_t timeout_ms, struct connection **made, weir_error *error);

/* Builds the pipeline and makes it active. Returns as weir_carrier_start does. */
int quic_connection_start(struct connection *connection, weir_error *error);

/* Has what is due done soon: events are fired, packets are sent, and the timer is set. */
void quic_connection_wake(struct connection *connection);

/* A server's connection has been given all that had reached the sockets before its group's drain. It keeps
 * the event until then, or it would look idle with a request waiting. */
void quic_connection_note_early_packets(struct connection *connection);

/* Ends it, unless it has ended, and closes the channel for `reason`, which may be 0. */
void quic_connection_end(struct connection *connection, struct farewell farewell, int reason);

/* The same after an error event. */
void quic_connection_fail(struct connection *connection, struct farewell farewell, const weir_error *error);

/* The same for an error of ngtcp2's. */
void quic_connection_fail_library(struct connection *connection, int library_error);

/* The same for a peer that has gone past a limit. */
void quic_connection_refuse(struct connection *connection, const char *why);

/* Lets the peer open another stream in the place of this one. */
void quic_connection_allow_another(struct connection *connection, int64_t stream_id);

static inline struct farewell farewell_for(uint64_t transport_code)
{
    return (struct farewell){.kind = FAREWELL_TRANSPORT, .code = transport_code};
}

static inline uint64_t connection_now_ns(const struct connection *connection)
{
    return weir_loop_now_ns(connection->loop);
}

/* receive.c */

void quic_receive_install(ngtcp2_callbacks *callbacks);

/* Takes one datagram. Returns true if a server must answer it with Retry, having dropped the connection. */
bool quic_receive_packet(struct connection *connection, const ngtcp2_path *path, weir_ecn ecn,
                         weir_bytes packet);

/* Sees each 1-RTT payload before ngtcp2 does. Returns false if the packet is to be dropped. */
bool quic_receive_preview(struct connection *connection, weir_bytes payload);

/* Has the channel report the addresses of the path in use. */
void quic_receive_note_path(struct connection *connection);

static inline ngtcp2_addr address_for_library(const weir_address *address)
{
    return (ngtcp2_addr){(ngtcp2_sockaddr *)(uintptr_t)&address->as.any, address->len};
}

static inline void address_from_library(const ngtcp2_addr *from, weir_address *address)
{
    address->len = from->addrlen;
    memcpy(&address->as, from->addr, from->addrlen);
}

/* send.c */

/* Sends what the windows and the pace allow. It sets `resume_ns` if it stops for the pace. */
void quic_send_packets(struct connection *connection);

/* For an owner's `send`, from a handler of its UDP channel. What that refuses is lost. */
bool quic_send_to_socket(weir_ctx *socket, const weir_datagram_batch *batch);

/* Sends the farewell, and returns it in `packet`, which has room for PACKET_BYTES_MAX. */
weir_bytes quic_send_farewell(struct connection *connection, uint8_t *packet);

/* datagrams.c */
size_t quic_datagrams_max_bytes(const struct connection *connection);
int quic_datagrams_write(weir_ctx *ctx, weir_msg msg);

/* The next datagram to send, or NULL; and its removal. */
const weir_bytes *quic_datagrams_peek(struct connection *connection);
void quic_datagrams_pop(struct connection *connection);

/* handshake.c */
void quic_handshake_install(ngtcp2_callbacks *callbacks);

/* Adds the TLS stage. `host` is for a client. */
int quic_handshake_begin(struct connection *connection, const char *host, weir_error *error);

/* keys.c */

void quic_keys_install(ngtcp2_callbacks *callbacks);

/* They give ngtcp2 keys, and return 0 or an error. */
int quic_keys_take_initial(struct connection *connection, const ngtcp2_cid *id);
int quic_keys_take(struct connection *connection, weir_tls_level level, bool is_own,
                   const weir_tls_secret *secret);

/* Packets of a server that has no connection, in answer to `initial`. They return the length, or 0. */
size_t quic_keys_write_retry(const ngtcp2_pkt_hd *initial, const ngtcp2_cid *id, weir_bytes token,
                             uint8_t *packet);
size_t quic_keys_write_refusal(const ngtcp2_pkt_hd *initial, uint64_t code, uint8_t *packet);

#endif
