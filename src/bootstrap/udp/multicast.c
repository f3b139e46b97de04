/* multicast.c: how a UDP socket sends to groups, and which it hears. */
#include "bootstrap/udp/udp.h"

#include <arpa/inet.h>
#include <net/if.h>
#include <stdio.h>

enum { MOST_HOPS = 255 };

/* Index 0 leaves the choice to the routes. */
static int find_interface(const char *name, unsigned *index, weir_error *error)
{
    *index = name ? if_nametoindex(name) : 0;
    return name && !*index ? weir_error_set(error, -errno, "find interface \"%.32s\"", name) : 0;
}

int multicast_configure(struct network *network, int fd, int family, const weir_udp_options *options,
                        weir_error *error)
{
    if (options->multicast_hops > MOST_HOPS)
        return weir_error_set(error, WEIR_EINVAL, "`multicast_hops` is over %d", MOST_HOPS);
    unsigned interface;
    int err = find_interface(options->multicast_interface, &interface, error);
    if (err)
        return err;
    const struct ip_mreqn ipv4_interface = {.imr_ifindex = (int)interface};
    const unsigned hops = options->multicast_hops, off = 0;
    /* An IPv6 socket may send to IPv4 groups too, so it takes both sets. */
    const struct {
        bool wanted;
        int level, name;
        const void *value;
        size_t size;
    } settings[] = {
        {interface, IPPROTO_IP, IP_MULTICAST_IF, &ipv4_interface, sizeof ipv4_interface},
        {interface, IPPROTO_IPV6, IPV6_MULTICAST_IF, &interface, sizeof interface},
        {hops, IPPROTO_IP, IP_MULTICAST_TTL, &hops, sizeof hops},
        {hops, IPPROTO_IPV6, IPV6_MULTICAST_HOPS, &hops, sizeof hops},
        {options->no_multicast_loop, IPPROTO_IP, IP_MULTICAST_LOOP, &off, sizeof off},
        {options->no_multicast_loop, IPPROTO_IPV6, IPV6_MULTICAST_LOOP, &off, sizeof off},
    };
    for (size_t i = 0; i < COUNT_OF(settings) && !err; i++)
        if (settings[i].wanted && (settings[i].level == IPPROTO_IP || family == AF_INET6))
            err = network->set_option(network, fd, settings[i].level, settings[i].name, settings[i].value,
                                      settings[i].size);
    return err ? weir_error_set(error, err, "set the multicast options") : 0;
}

static bool parse_group(const char *text, weir_address *group)
{
    char word[INET6_ADDRSTRLEN], more;
    if (!text || sscanf(text, "%45s %c", word, &more) != 1)
        return false;
    group->as.any.sa_family = strchr(word, ':') ? AF_INET6 : AF_INET;
    if (group->as.any.sa_family == AF_INET6)
        return inet_pton(AF_INET6, word, &group->as.ipv6.sin6_addr) == 1 &&
               IN6_IS_ADDR_MULTICAST(&group->as.ipv6.sin6_addr);
    return inet_pton(AF_INET, word, &group->as.ipv4.sin_addr) == 1 &&
           IN_MULTICAST(ntohl(group->as.ipv4.sin_addr.s_addr));
}

static int change_membership(weir_channel *channel, int change, const char *text, const char *interface,
                             weir_error *error)
{
    weir_address group = {0};
    if (!parse_group(text, &group))
        return weir_error_set(error, WEIR_EINVAL, "\"%.64s\" is not a multicast address", text ? text : "");
    struct group_req request = {0};
    int err = find_interface(interface, &request.gr_interface, error);
    if (err)
        return err;
    memcpy(&request.gr_group, &group.as, sizeof group.as);
    err = channel_check_usable(channel);
    if (!err)
        err = weir_channel_set_socket_option(channel,
                                             group.as.any.sa_family == AF_INET ? IPPROTO_IP : IPPROTO_IPV6,
                                             change, &request, sizeof request);
    /* A socket that is inherited brings its groups along. */
    if (err == -EADDRINUSE && udp_is_inherited(channel))
        err = 0;
    if (err)
        weir_error_set(error, err, "%s group %.64s", change == MCAST_JOIN_GROUP ? "join" : "leave", text);
    return err;
}

int weir_udp_join(weir_channel *channel, const char *group, const char *interface, weir_error *error)
{
    return change_membership(channel, MCAST_JOIN_GROUP, group, interface, error);
}

int weir_udp_leave(weir_channel *channel, const char *group, const char *interface, weir_error *error)
{
    return change_membership(channel, MCAST_LEAVE_GROUP, group, interface, error);
}
