/* tune.c: the socket options that are particular to datagrams. */
#include "bootstrap/udp/udp.h"

#include <netinet/udp.h>

static bool is_every_interface(const weir_address *address)
{
    if (address->as.any.sa_family == AF_INET)
        return address->as.ipv4.sin_addr.s_addr == INADDR_ANY;
    return IN6_IS_ADDR_UNSPECIFIED(&address->as.ipv6.sin6_addr);
}

static int set_number(struct network *network, int fd, int level, int name, int number)
{
    return network->set_option(network, fd, level, name, &number, sizeof number);
}

int udp_tune(struct network *network, struct udp_socket *socket, const weir_udp_options *options,
             weir_error *error)
{
    const int fd = socket->fd, family = socket->local.as.any.sa_family;
    if (family == AF_UNIX)
        return 0;
    /* Only a socket with no address of its own has to be told which one each datagram came to. */
    socket->on_every_interface = is_every_interface(&socket->local);
    /* An IPv6 socket carries IPv4 too, so it takes both sets. To probe is to forbid fragments and yet ignore
     * what ICMP says of the path, which anybody can forge. */
    const struct {
        bool wanted;
        int level, name, value;
        const char *purpose;
    } settings[] = {
        {socket->on_every_interface, IPPROTO_IP, IP_PKTINFO, 1, "ask for local addresses"},
        {socket->on_every_interface, IPPROTO_IPV6, IPV6_RECVPKTINFO, 1, "ask for local addresses"},
        {options->read_batches, IPPROTO_IP, IP_RECVTOS, 1, "ask for ECN"},
        {options->read_batches, IPPROTO_IPV6, IPV6_RECVTCLASS, 1, "ask for ECN"},
        {options->dont_fragment, IPPROTO_IP, IP_MTU_DISCOVER, IP_PMTUDISC_PROBE, "forbid fragments"},
        {options->dont_fragment, IPPROTO_IPV6, IPV6_MTU_DISCOVER, IPV6_PMTUDISC_PROBE, "forbid fragments"},
        {options->dont_fragment, IPPROTO_IPV6, IPV6_DONTFRAG, 1, "forbid fragments"},
    };
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        if (!settings[i].wanted || (settings[i].level == IPPROTO_IPV6 && family != AF_INET6))
            continue;
        int err = set_number(network, fd, settings[i].level, settings[i].name, settings[i].value);
        if (err)
            return weir_error_set(error, err, "%s", settings[i].purpose);
    }
    if (options->offload) {
        /* A kernel that lacks the option would ignore a run's segment length, and send it as one datagram. */
        socket->sends_runs = set_number(network, fd, IPPROTO_UDP, UDP_SEGMENT, 0) == 0;
        set_number(network, fd, IPPROTO_UDP, UDP_GRO, 1);
    }
    return multicast_configure(network, fd, family, options, error);
}
