/* path.c: see path.h. A host that moves keeps its number, and counts its moves in the address's second byte.
 */
#include "sim/socket.h"

#include <weir/bootstrap/udp.h>

enum { USUAL_QUEUE_BYTES = 256 << 10, IPV4_HEADERS_BYTES = 28, IPV6_HEADERS_BYTES = 48 };

/* The NAT's ports lie above those that a host picks. */
enum { FIRST_MAPPED_PORT = 61000, MAPPED_PORTS = 65536 - FIRST_MAPPED_PORT };

static uint8_t *network_of(weir_address *address)
{
    return address->as.any.sa_family == AF_INET ? (uint8_t *)&address->as.ipv4.sin_addr + 1
                                                : address->as.ipv6.sin6_addr.s6_addr + 1;
}

void weir_sim_set_datagram_link(weir_sim_host *host, const weir_sim_datagram_link *given)
{
    weir_sim_datagram_link link;
    if (!host || !weir_sim_check(host->sim, !weir_options_copy(&link, sizeof link, given),
                                 "a link must come from WEIR_SIM_DATAGRAM_LINK"))
        return;
    if (!link.queue_bytes)
        link.queue_bytes = USUAL_QUEUE_BYTES;
    host->path.link = link;
}

static void map_anew(weir_sim_host *host, bool moves)
{
    if (!host)
        return;
    LIST_FOR_EACH (node, &host->bound) {
        struct sim_socket *socket = CONTAINER_OF(node, struct sim_socket, in_bound);
        if (socket->kind != IO_DATAGRAM || !socket->has_any_port)
            continue;
        socket->mapping.port = (uint16_t)(FIRST_MAPPED_PORT + host->path.ports_given++ % MAPPED_PORTS);
        socket->mapping.network += moves;
        sim_trace_fault(host->sim, host, "#%u is now seen on port %u%s", socket->number, socket->mapping.port,
                        moves ? " of a new address" : "");
    }
}

void weir_sim_rebind(weir_sim_host *host)
{
    map_anew(host, false);
}

void weir_sim_move(weir_sim_host *host)
{
    map_anew(host, true);
}

static bool wait_in_queue(struct sim_datagram *datagram, size_t size, uint64_t *wait_ns)
{
    struct sim_path *path = &datagram->from->path;
    const weir_sim_datagram_link *link = &path->link;
    uint64_t now_ns = datagram->from->sim->now_ns, start_ns = MAX(path->busy_until_ns, now_ns);
    double queued = (double)(start_ns - now_ns) * (double)link->bytes_per_second / NS_PER_SECOND;
    if (queued >= (double)link->queue_bytes)
        return false;
    if (link->ecn_mark_bytes && queued >= (double)link->ecn_mark_bytes &&
        (datagram->traffic_class & WEIR_ECN_CE))
        datagram->traffic_class |= WEIR_ECN_CE;
    path->busy_until_ns = start_ns + size * NS_PER_SECOND / link->bytes_per_second;
    *wait_ns = path->busy_until_ns - now_ns;
    return true;
}

bool sim_path_leave(const struct sim_socket *sender, struct sim_datagram *datagram, uint64_t *wait_ns)
{
    const weir_sim_datagram_link *link = &datagram->from->path.link;
    *wait_ns = 0;
    if (datagram->from == datagram->to)
        return true;
    bool is_ipv4 = datagram->destination.as.any.sa_family == AF_INET;
    size_t size = datagram->len + (is_ipv4 ? IPV4_HEADERS_BYTES : IPV6_HEADERS_BYTES);
    if (link->mtu_bytes && size > link->mtu_bytes && sender->dont_fragment) {
        SOCKET_TRACE(sender, "loses it, since %zu bytes are over the MTU", size);
        return false;
    }
    if (link->clears_ecn)
        datagram->traffic_class &= (uint8_t)~WEIR_ECN_CE;
    if (link->bytes_per_second && !wait_in_queue(datagram, size, wait_ns)) {
        SOCKET_TRACE(sender, "%s", "loses it, since the link's queue is full");
        return false;
    }
    if (sender->mapping.port) {
        weir_address_set_port(&datagram->source, sender->mapping.port);
        *network_of(&datagram->source) = sender->mapping.network;
    }
    return true;
}

bool sim_path_enter(struct sim_datagram *datagram)
{
    weir_address *destination = &datagram->destination;
    if (datagram->from == datagram->to || sim_address_is_broadcast(destination))
        return true;
    uint16_t port = weir_address_port(destination);
    bool is_stale = *network_of(destination) != 0;
    LIST_FOR_EACH (node, &datagram->to->bound) {
        const struct sim_socket *socket = CONTAINER_OF(node, struct sim_socket, in_bound);
        if (!socket->mapping.port)
            continue;
        if (socket->mapping.port == port && socket->mapping.network == *network_of(destination)) {
            weir_address_set_port(destination, weir_address_port(&socket->local));
            *network_of(destination) = 0;
            return true;
        }
        is_stale |= port == weir_address_port(&socket->local);
    }
    bool was_given =
        port >= FIRST_MAPPED_PORT && port - FIRST_MAPPED_PORT + 0U < datagram->to->path.ports_given;
    return !is_stale && !was_given;
}

weir_sim_host *sim_path_route(weir_sim_host *from, const weir_address *address)
{
    weir_sim_host *host = sim_route(from, address);
    if (host)
        return host;
    weir_address home = *address;
    *network_of(&home) = 0;
    host = sim_route(from, &home);
    return host != from ? host : NULL;
}
