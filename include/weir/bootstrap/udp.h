/* udp.h: a channel on a UDP or Unix datagram socket. No error closes it. */
#ifndef WEIR_BOOTSTRAP_UDP_H
#define WEIR_BOOTSTRAP_UDP_H

#include <weir/channel/channel.h>

WEIR_BEGIN_DECLS

typedef struct weir_datagram {
    weir_bytes bytes;
    /** Its sender (empty for a Unix socket with no name), or where to send it. NULL sends it to a connected
     * channel's peer. */
    const weir_address *peer WEIR_ZERO;
    /**
     * On a channel that is bound to every interface: the address of this machine that was asked, or the one
     * to send from. Copy it into a reply, or the routes pick. Its port means nothing. Other channels read
     * NULL, and ignore it in a write.
     */
    const weir_address *local WEIR_ZERO;
    /** It arrived longer than `max_datagram_bytes`, and has lost its end. A write ignores this. */
    bool truncated WEIR_ZERO;
} weir_datagram;

/**
 * What a UDP channel reads and writes. A connected one also sends bytes or a composite as one datagram.
 *
 * A write returns, besides its usual errors, -EMSGSIZE for more than UDP carries (65,507 bytes to an IPv4
 * peer, 65,527 to any other), or -EDESTADDRREQ if there is no peer. What the kernel refuses later is dropped,
 * and becomes an error event.
 */
extern const weir_msg_type weir_datagram_type;

WEIR_STATIC inline weir_msg weir_msg_of_datagram(const weir_datagram *datagram)
{
    return weir_msg_of(&weir_datagram_type, datagram);
}

/** The message's datagram, or NULL if it is of another type. Ownership: the message's. Thread: any. */
WEIR_STATIC inline const weir_datagram *weir_msg_datagram(weir_msg msg)
{
    return (const weir_datagram *)weir_msg_as(msg, &weir_datagram_type);
}

/** The congestion bits of an IP packet (RFC 3168), with the values that they have there. */
typedef enum weir_ecn { WEIR_ECN_NONE, WEIR_ECN_ECT1, WEIR_ECN_ECT0, WEIR_ECN_CE } weir_ecn;

/**
 * One or more datagrams of one peer, back to back. Any UDP channel takes a batch of any length, and queues
 * all of it or none. A channel with `read_batches` reads nothing else.
 *
 * It may grow, so make it with WEIR_DATAGRAM_BATCH, and never copy one that you have read by assignment.
 */
typedef struct weir_datagram_batch {
    size_t struct_size;
    weir_bytes bytes WEIR_ZERO;
    const weir_address *peer WEIR_ZERO, *local WEIR_ZERO; /**< As in weir_datagram. */
    /** The length of each datagram but the last, which may be shorter. In a write, 0 makes `bytes` one
     * datagram. In a read it is 0 only for an empty one. */
    size_t segment_bytes WEIR_ZERO;
    weir_ecn ecn WEIR_ZERO;   /**< Of each datagram. In a write, none leaves the socket's `traffic_class`. */
    bool truncated WEIR_ZERO; /**< As in weir_datagram. Such a datagram comes in a batch of its own. */
    bool reserved[3] WEIR_ZERO;
} weir_datagram_batch;
WEIR_ENDS_WITH(weir_datagram_batch, reserved);
#define WEIR_DATAGRAM_BATCH(...) WEIR_OPTIONS(weir_datagram_batch, __VA_ARGS__)

/** A write returns what one of weir_datagram_type does, or WEIR_EINVAL for a field that is out of range. */
extern const weir_msg_type weir_datagram_batch_type;

WEIR_STATIC inline weir_msg weir_msg_of_datagram_batch(const weir_datagram_batch *batch)
{
    return weir_msg_of(&weir_datagram_batch_type, batch);
}

/** The message's batch, or NULL if it is of another type. Ownership: the message's. Thread: any. */
WEIR_STATIC inline const weir_datagram_batch *weir_msg_datagram_batch(weir_msg msg)
{
    return (const weir_datagram_batch *)weir_msg_as(msg, &weir_datagram_batch_type);
}

/** All is copied, except what `handler` and `arg` point to: those must outlive the channel. */
typedef struct weir_udp_options {
    size_t struct_size;
    /** To bind, as weir_address_parse reads it. Port 0 takes any. With a `peer` it may be left out. */
    const char *address WEIR_ZERO;
    /** Connects the socket, which then hears only this address, and learns of ICMP errors. */
    const char *peer WEIR_ZERO;
    const weir_handler *handler WEIR_ZERO; /**< Added with `arg`, after whatever `setup` adds. */
    weir_setup *setup WEIR_ZERO;
    void *arg WEIR_ZERO;
    const weir_channel_options *channel WEIR_ZERO;
    const weir_socket_options *socket WEIR_ZERO;
    /** Receives the local address, with the real port, before any hook runs. */
    weir_address *bound WEIR_ZERO;
    size_t max_datagram_bytes WEIR_ZERO; /**< A longer one is read truncated. By default none is. */
    /** The name of the interface that multicast leaves by. By default the routes decide. */
    const char *multicast_interface WEIR_ZERO;
    unsigned multicast_hops WEIR_ZERO; /**< Up to 255. Default: 1, which no router passes on. */
    bool no_multicast_loop WEIR_ZERO;  /**< Members on this machine get no copy of what is sent. */
    bool reserved[3] WEIR_ZERO;
    /** In place of `address` and `peer`: a datagram socket that is bound or connected. It is duplicated. */
    const int *inherited_fd WEIR_ZERO;
    /** Passes runs of datagrams through the kernel as one (GSO and GRO), where it and the route can. */
    bool offload WEIR_ZERO;
    bool read_batches WEIR_ZERO; /**< Reads weir_datagram_batch, with its ECN, in place of weir_datagram. */
    /** No datagram is fragmented. One that the interface cannot carry becomes an -EMSGSIZE error event, and
     * one that a router cannot is lost. */
    bool dont_fragment WEIR_ZERO;
    bool reserved_too[5] WEIR_ZERO;
} weir_udp_options;
WEIR_ENDS_WITH(weir_udp_options, reserved_too);
#define WEIR_UDP(...) WEIR_OPTIONS(weir_udp_options, __VA_ARGS__)

/**
 * Opens a UDP channel on `loop`. It is active when this returns, and lasts until it is closed or the loop
 * stops.
 *
 * Ownership: release `*channel`, unless `channel` is NULL.
 * Thread:    the loop's, or one that is no loop's, which waits for the loop.
 * Returns:   0, WEIR_EINVAL, WEIR_ECLOSED if the loop is stopping, WEIR_ENOMEM, WEIR_ETHREAD, the error of
 *            `setup`, or the kernel's, such as -EADDRINUSE. The message names the address.
 */
int weir_udp_open(weir_loop *loop, const weir_udp_options *options, weir_channel **channel,
                  weir_error *error);

/**
 * Join and leave the multicast `group`, such as "239.1.2.3" or "ff02::fb", on the interface of that name.
 * With NULL, the routes pick the interface. The channel must be bound to the group, or to every interface.
 *
 * Thread:  the channel's loop; `setup` is the usual place.
 * Returns: 0, WEIR_EINVAL, -ENODEV, WEIR_ECLOSED, WEIR_ETHREAD, or the kernel's error.
 */
int weir_udp_join(weir_channel *channel, const char *group, const char *interface, weir_error *error);
int weir_udp_leave(weir_channel *channel, const char *group, const char *interface, weir_error *error);

WEIR_END_DECLS
#endif
