/* udp.h: a channel on a UDP socket. It reads and writes datagrams, and no error closes it. */
#ifndef WEIR_BOOTSTRAP_UDP_H
#define WEIR_BOOTSTRAP_UDP_H

#include <weir/channel/channel.h>

WEIR_BEGIN_DECLS

typedef struct weir_datagram {
    weir_bytes bytes;
    /** Its sender, or where to send it. NULL sends it to a connected channel's peer. */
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
 * peer, 65,527 to IPv6), or -EDESTADDRREQ if there is no peer. What the kernel refuses later is dropped, and
 * becomes an error event.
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
} weir_udp_options;
WEIR_ENDS_WITH(weir_udp_options, reserved);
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
