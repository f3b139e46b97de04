/* socket.h: the simulated kernel's sockets, which behave as Linux's do. */
#ifndef SIM_SOCKET_H
#define SIM_SOCKET_H

#include "sim/world.h"

/* Far above any real descriptor, so that a system call on one fails and harms nothing. */
enum { SIM_FIRST_FD = 1 << 30 };

enum segment_kind {
    SEGMENT_DATA,
    SEGMENT_SYN,
    SEGMENT_SYN_ACK,
    SEGMENT_PROBE,
    SEGMENT_REPEAT, /* stands for what has arrived, and is sent again for want of an acknowledgement */
    SEGMENT_FIN,
    SEGMENT_RESET,
    SEGMENT_REBUFF /* a reset on its way back from a host that has no such socket */
};

struct segment {
    struct list link;
    enum segment_kind kind;
    uint64_t due_ns;
    uint8_t *data;
    size_t len;
};

struct sim_datagram {
    struct list link; /* in the run's list while it travels, and then in an inbox */
    struct sim_event arrival;
    weir_sim_host *from, *to;
    int sender_fd;
    weir_address source, destination;
    uint8_t traffic_class;
    size_t len;
    uint8_t data[];
};

/* It lasts until its descriptor is closed and its outbox is empty. */
struct sim_socket {
    weir_sim_host *host;
    enum io_kind kind;
    int fd, family;
    unsigned number; /* in the trace; both ends of a connection have the same */
    bool open;
    weir_socket_options options;
    weir_address local, remote;
    struct list in_host, in_bound, in_backlog;
    struct list inbox; /* of segments, of datagrams, or of sockets that wait to be accepted */
    size_t inbox_size, inbox_limit;
    int error;

    /* While it is attached. */
    struct sim_loop *loop;
    struct io_socket *io;
    struct msghdr *late_send;

    /* For datagrams. */
    struct sim_mapping mapping;
    bool has_any_port, dont_fragment, reads_runs;

    /* For a stream. */
    weir_sim_host *remote_host; /* NULL if no host has that address */
    struct sim_socket *peer;    /* NULL once that has gone */
    struct list outbox;
    size_t outbox_size, outbox_limit;
    /* What has reached the peer, whose acknowledgement gets back at `acknowledged_ns`. A FIN counts as a
     * byte. */
    size_t arrived;
    uint64_t acknowledged_ns;
    size_t unanswered; /* has reached the peer too, but a one-way partition has lost the acknowledgement */
    struct segment greeting, repeat, fin, reset; /* these need no allocation */
    struct sim_event wire;
    uint64_t failing_since_ns, stalled_until_ns;
    bool connecting, established, fin_sent, fin_arrived, fin_received, resets;
};

/* socket.c */
int sim_socket_accept(struct sim_socket *listener); /* its backlog is not empty */
struct sim_socket *sim_socket_new(weir_sim_host *host, enum io_kind kind, int family,
                                  const weir_socket_options *options);
void sim_socket_free(struct sim_socket *socket);
struct sim_socket *sim_socket_find(const weir_sim *sim, int fd);
void sim_socket_close(struct sim_socket *socket, bool reset);
/* Gives the socket what it lacks of a local address, for talking to `remote`. */
int sim_socket_source(struct sim_socket *socket, const weir_address *remote, weir_address *source);
/* Where a connection to `address` goes, and where a datagram does; or NULL. */
struct sim_socket *sim_socket_listening(weir_sim_host *host, const weir_address *address);
struct sim_socket *sim_socket_receiving(const struct sim_datagram *datagram);
void sim_network_init(struct network *network);

/* address.c. IPv4-mapped addresses count as IPv4 ones. */
weir_address sim_address_of(const weir_sim_host *host, int family, uint16_t port);
weir_address sim_address_plain(const weir_address *address);
/* As a socket of `family` reports it. */
weir_address sim_address_for(int family, const weir_address *address);
bool sim_address_is_any(const weir_address *address);
bool sim_address_is_loopback(const weir_address *address);
weir_sim_host *sim_route(weir_sim_host *from, const weir_address *address);
weir_sim_host *sim_host_named(const weir_sim *sim, const char *name);
/* With the host's name in place of its address. */
weir_address_string sim_address_text(weir_sim_host *from, const weir_address *address);
int sim_resolve(struct network *network, const char *name, weir_address found[2]);

/* stream.c */
void sim_stream_connect(struct sim_socket *socket, const weir_address *address);
size_t sim_stream_room(const struct sim_socket *socket);
/* As SIOCOUTQ, which keeps its value once a connection has broken. */
size_t sim_stream_unacknowledged(const struct sim_socket *socket);
/* Sends the first `len` bytes of `parts`, for which there is room. */
int sim_stream_send(struct sim_socket *socket, const struct iovec *parts, size_t len);
void sim_stream_read(struct sim_socket *socket, uint8_t *data, size_t len);
void sim_stream_shutdown(struct sim_socket *socket);
void sim_stream_close(struct sim_socket *socket, bool reset);
/* Ends the connection on this side, telling the peer nothing. It frees a socket that was closed. */
void sim_stream_break(struct sim_socket *socket, int error);
/* Drops both queues, and leaves the peer talking to nobody. */
void sim_stream_sever(struct sim_socket *socket);
void sim_stream_schedule(struct sim_socket *socket);
void sim_stream_carry(struct sim_event *event);

/* datagram.c */
int sim_datagram_send(struct sim_socket *socket, const struct io_datagram *datagram);
bool sim_address_is_broadcast(const weir_address *address);
/* Gives the socket's owner the oldest that has arrived, or a run that begins with it. */
void sim_datagram_deliver(struct sim_socket *socket);
/* The oldest that has arrived, for the caller to weir_free. */
struct sim_datagram *sim_datagram_take(struct sim_socket *socket);
void sim_datagrams_drop(weir_sim *sim);

/* io.c */
void sim_io_notify(struct sim_socket *socket);
bool sim_io_dispatch(struct transport *transport, bool expected);
int sim_io_attach(struct transport *transport, struct io_socket *io);
void sim_io_set_reading(struct transport *transport, struct io_socket *io, bool reading);
void sim_io_connect(struct transport *transport, struct io_socket *io, const weir_address *address);
ssize_t sim_io_send(struct transport *transport, struct io_socket *io, struct msghdr *message);
ssize_t sim_io_send_file(struct transport *transport, struct io_socket *io, int file, uint64_t offset,
                         size_t len);
ssize_t sim_io_send_datagrams(struct transport *transport, struct io_socket *io,
                              const struct io_datagram *datagrams, size_t count);
int sim_io_shutdown(struct transport *transport, struct io_socket *io);
void sim_io_close(struct transport *transport, struct io_socket *io, enum io_close how);

#define SOCKET_TRACE(socket, format, ...)                                                                    \
    sim_trace((socket)->host->sim, (socket)->host, "#%u " format, (socket)->number, __VA_ARGS__)

#endif
