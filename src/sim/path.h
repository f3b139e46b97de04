/* path.h: what lies between a host and the others for datagrams: a router with a queue, and a NAT. */
#ifndef SIM_PATH_H
#define SIM_PATH_H

#include <weir/base/address.h>
#include <weir/sim/datagram.h>

struct sim_datagram;
struct sim_socket;

/* A host's. It starts as zero. */
struct sim_path {
    weir_sim_datagram_link link;
    uint64_t busy_until_ns;
    unsigned ports_given;
};

/* How other hosts see a socket. With `port` 0 they see it as it is. */
struct sim_mapping {
    uint16_t port;
    uint8_t network;
};

/* Takes a datagram through its sender's path, which may mark it and change its source. Returns false if it is
 * lost, and otherwise how long it takes. */
bool sim_path_leave(const struct sim_socket *sender, struct sim_datagram *datagram, uint64_t *wait_ns);
/* Turns a destination that a NAT gave out into its socket's own. Returns false if it is out of date. */
bool sim_path_enter(struct sim_datagram *datagram);
/* As sim_route, but it knows the addresses that hosts have moved to. */
weir_sim_host *sim_path_route(weir_sim_host *from, const weir_address *address);

#endif
