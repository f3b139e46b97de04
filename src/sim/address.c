/* address.c: which host has which name and addresses. */
#include "sim/socket.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

enum { IPV4_NETWORK = 10 << 24, IPV6_NETWORK = 0xfd };

weir_address sim_address_of(const weir_sim_host *host, int family, uint16_t port)
{
    weir_address address = {.len = family == AF_INET ? sizeof address.as.ipv4 : sizeof address.as.ipv6};
    address.as.any.sa_family = (sa_family_t)family;
    if (family == AF_INET) {
        address.as.ipv4.sin_addr.s_addr = htonl(IPV4_NETWORK | host->number);
    } else {
        address.as.ipv6.sin6_addr.s6_addr[0] = IPV6_NETWORK;
        address.as.ipv6.sin6_addr.s6_addr16[7] = htons(host->number);
    }
    weir_address_set_port(&address, port);
    return address;
}

weir_address sim_address_plain(const weir_address *address)
{
    const struct sockaddr_in6 *ipv6 = &address->as.ipv6;
    if (ipv6->sin6_family != AF_INET6 || !IN6_IS_ADDR_V4MAPPED(&ipv6->sin6_addr))
        return *address;
    return (weir_address){sizeof(struct sockaddr_in),
                          {.ipv4 = {.sin_family = AF_INET,
                                    .sin_port = ipv6->sin6_port,
                                    .sin_addr = {ipv6->sin6_addr.s6_addr32[3]}}}};
}

weir_address sim_address_for(int family, const weir_address *address)
{
    const struct sockaddr_in *ipv4 = &address->as.ipv4;
    if (family != AF_INET6 || ipv4->sin_family != AF_INET)
        return *address;
    struct sockaddr_in6 mapped = {.sin6_family = AF_INET6, .sin6_port = ipv4->sin_port};
    mapped.sin6_addr.s6_addr32[2] = htonl(0xffff);
    mapped.sin6_addr.s6_addr32[3] = ipv4->sin_addr.s_addr;
    return (weir_address){sizeof mapped, {.ipv6 = mapped}};
}

bool sim_address_is_any(const weir_address *address)
{
    if (address->as.any.sa_family == AF_INET)
        return address->as.ipv4.sin_addr.s_addr == htonl(INADDR_ANY);
    return address->as.any.sa_family == AF_INET6 && IN6_IS_ADDR_UNSPECIFIED(&address->as.ipv6.sin6_addr);
}

bool sim_address_is_loopback(const weir_address *address)
{
    if (address->as.any.sa_family == AF_INET)
        return ntohl(address->as.ipv4.sin_addr.s_addr) >> 24 == IN_LOOPBACKNET;
    return address->as.any.sa_family == AF_INET6 && IN6_IS_ADDR_LOOPBACK(&address->as.ipv6.sin6_addr);
}

static weir_sim_host *owner(const weir_sim *sim, const weir_address *address)
{
    int family = address->as.any.sa_family;
    if (family != AF_INET && family != AF_INET6)
        return NULL;
    size_t number = family == AF_INET ? ntohl(address->as.ipv4.sin_addr.s_addr) & UINT16_MAX
                                      : ntohs(address->as.ipv6.sin6_addr.s6_addr16[7]);
    if (number == 0 || number > sim->host_count)
        return NULL;
    weir_address own = sim_address_of(sim->hosts[number - 1], family, weir_address_port(address));
    return weir_address_equal(&own, address) ? sim->hosts[number - 1] : NULL;
}

weir_sim_host *sim_route(weir_sim_host *from, const weir_address *address)
{
    bool local = address->as.any.sa_family == AF_UNIX || sim_address_is_any(address) ||
                 sim_address_is_loopback(address);
    return local ? from : owner(from->sim, address);
}

weir_address_string sim_address_text(weir_sim_host *from, const weir_address *address)
{
    weir_address_string string = {""};
    if (!from->sim->options.trace)
        return string;
    const weir_sim_host *host = owner(from->sim, address);
    if (!host)
        return weir_address_text(address);
    snprintf(string.text, sizeof string.text, "%.100s:%u%s", host->name, weir_address_port(address),
             address->as.any.sa_family == AF_INET6 ? " (IPv6)" : "");
    return string;
}

weir_sim_host *sim_host_named(const weir_sim *sim, const char *name)
{
    size_t len = strlen(name);
    len -= len && name[len - 1] == '.';
    for (size_t i = 0; i < sim->host_count; i++)
        if (strncasecmp(sim->hosts[i]->name, name, len) == 0 && !sim->hosts[i]->name[len])
            return sim->hosts[i];
    return NULL;
}

int sim_resolve(struct network *network, const char *name, weir_address found[2])
{
    weir_sim_host *asker = CONTAINER_OF(network, weir_sim_host, network);
    const weir_sim_host *host = sim_host_named(asker->sim, name);
    if (!host || sim_refuses(asker->sim)) {
        (host ? sim_trace_fault : sim_trace)(asker->sim, asker, "cannot resolve %s", name);
        return WEIR_ERESOLVE;
    }
    found[0] = sim_address_of(host, AF_INET, 0);
    found[1] = sim_address_of(host, AF_INET6, 0);
    return 0;
}
