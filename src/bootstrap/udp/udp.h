/* udp.h: the inside of a UDP channel. */
#ifndef BOOTSTRAP_UDP_UDP_H
#define BOOTSTRAP_UDP_UDP_H

#include "bootstrap/socket_file.h"
#include "bootstrap/udp/outbox.h"
#include "channel/channel.h"

#include <weir/bootstrap/udp.h>

enum { ECN_BITS = 3 };

/* A socket that is ready for a channel, and what was found out in making it. */
struct udp_socket {
    int fd;
    weir_address local, peer; /* `peer` is empty unless it is connected */
    uint8_t traffic_class;    /* without the ECN bits */
    bool on_every_interface, sends_runs, wants_any_port, owns_file, is_inherited;
};

enum udp_custody { UDP_KEPT, UDP_OFFERED, UDP_HANDED_OVER };

/* It outlives the channel's handlers, until its socket has closed. */
struct udp {
    struct io_socket socket;
    struct udp_socket made;
    struct loop_core *core;
    weir_ctx *carrier;
    size_t max_datagram_bytes;
    struct outbox outbox;
    bool reads_batches, awaits_room, closing, has_seen_drain;
    /* Bytes are counted as the socket's buffer charges them. By `mark_bytes`, all that arrived before
     * `mark_ns` will have been read. `read_until_ns` is the time of the last mark that was reached. */
    uint64_t read_bytes, mark_bytes, mark_ns, read_until_ns;
    /* The first send that failed since the last report, and how many have. */
    int send_error;
    weir_address send_error_peer;
    size_t send_errors;
    /* For a hand-over, which may come from any thread. */
    struct list in_register;
    const weir_channel *channel;
    _Atomic enum udp_custody custody;
    struct socket_file file;
};

/* carrier.c: opens a channel on `socket`, which it takes over whatever the result. */
int udp_carrier_open(weir_loop *loop, const struct udp_socket *socket, const weir_udp_options *options,
                     weir_channel **channel, weir_error *error);

/* send.c: the carrier's hooks for output. */
int udp_write(weir_ctx *ctx, weir_msg msg);
int udp_flush(weir_ctx *ctx);
void udp_sent(struct io_socket *socket, ssize_t result);

/* tune.c: gives a socket that is bound or connected the options that are particular to datagrams. */
int udp_tune(struct network *network, struct udp_socket *socket, const weir_udp_options *options,
             weir_error *error);

/* register.c */
void udp_register(struct udp *udp);
void udp_unregister(struct udp *udp);
bool udp_is_inherited(const weir_channel *channel);

/* multicast.c */
int multicast_configure(struct network *network, int fd, int family, const weir_udp_options *options,
                        weir_error *error);

#endif
