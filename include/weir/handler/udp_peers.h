/* udp_peers.h: gives each peer of a UDP channel a pipeline of its own, as a server does each connection. */
#ifndef WEIR_HANDLER_UDP_PEERS_H
#define WEIR_HANDLER_UDP_PEERS_H

#include <weir/channel/handler.h>

WEIR_BEGIN_DECLS

/** All is copied, except what `handler` and `arg` point to. `handler` or `setup` must be set. */
typedef struct weir_udp_peers_options {
    size_t struct_size;
    const weir_handler *handler WEIR_ZERO; /**< Added for each peer with `arg`, after what `setup` adds. */
    weir_setup *setup WEIR_ZERO;
    void *arg WEIR_ZERO;
    /** A peer that sends nothing for so long is aborted with WEIR_ETIMEDOUT. Default: 60 s. */
    uint64_t idle_timeout_ms WEIR_ZERO;
    size_t max_peers WEIR_ZERO; /**< Datagrams of any more are dropped. Default: 10,000. */
    /** A peer that is paused loses a datagram that finds so much waiting. Default: 64 KiB. */
    size_t max_waiting_bytes WEIR_ZERO;
} weir_udp_peers_options;
WEIR_ENDS_WITH(weir_udp_peers_options, max_waiting_bytes);
#define WEIR_UDP_PEERS(...) WEIR_OPTIONS(weir_udp_peers_options, __VA_ARGS__)

/**
 * For the end of a UDP channel's pipeline. The first datagram from an address opens a child channel, which
 * reads each datagram as weir_bytes. Bytes or a composite that it writes go to that address as one datagram.
 * Datagrams that are truncated, or whose sender has no name, are dropped. The children end with this handler.
 *
 * Thread: it must run on the loop, and not on an executor. The children's handlers may.
 */
weir_stage weir_udp_peers(const weir_udp_peers_options *options);

WEIR_END_DECLS
#endif
