/* datagram.h: what the simulated network does to a host's datagrams. Thread: as in sim.h. */
#ifndef WEIR_SIM_DATAGRAM_H
#define WEIR_SIM_DATAGRAM_H

#include <weir/sim/sim.h>

WEIR_BEGIN_DECLS

/** A router that all of a host's datagrams pass on their way to other hosts. Sizes count the IP and UDP
 * headers, which are 28 bytes over IPv4 and 48 over IPv6. */
typedef struct weir_sim_datagram_link {
    size_t struct_size;
    size_t bytes_per_second WEIR_ZERO; /**< By default there is no limit, and so no queue. */
    size_t queue_bytes WEIR_ZERO; /**< A datagram that finds so much waiting is lost. Default: 256 KiB. */
    /** A larger datagram from a channel with `dont_fragment` is lost in silence. By default none is. */
    size_t mtu_bytes WEIR_ZERO;
    /** A datagram that is marked ECT and finds so much waiting is marked CE. By default none is. */
    size_t ecn_mark_bytes WEIR_ZERO;
    bool clears_ecn WEIR_ZERO; /**< Every datagram arrives with WEIR_ECN_NONE. */
    bool reserved[7] WEIR_ZERO;
} weir_sim_datagram_link;
WEIR_ENDS_WITH(weir_sim_datagram_link, reserved);
#define WEIR_SIM_DATAGRAM_LINK(...) WEIR_OPTIONS(weir_sim_datagram_link, __VA_ARGS__)

/** Sets the link from now on, across restarts. It is copied. One that its macro did not make fails the run.
 */
void weir_sim_set_datagram_link(weir_sim_host *host, const weir_sim_datagram_link *link);

/**
 * Changes how other hosts see each open UDP socket of `host` that did not choose its own port, as a NAT does.
 * weir_sim_rebind gives it a new port, and weir_sim_move a new IP address too. What is sent to the old
 * address is lost, and the socket itself notices nothing.
 */
void weir_sim_rebind(weir_sim_host *host);
void weir_sim_move(weir_sim_host *host);

WEIR_END_DECLS
#endif
