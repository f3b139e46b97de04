/* packet_info.c: see packet_info.h. */
#include "transport/kernel/packet_info.h"

#include <string.h>

static bool find(struct msghdr *message, int level, int type, void *value, size_t size)
{
    for (struct cmsghdr *part = CMSG_FIRSTHDR(message); part; part = CMSG_NXTHDR(message, part)) {
        if (part->cmsg_level == level && part->cmsg_type == type && part->cmsg_len == CMSG_LEN(size)) {
            memcpy(value, CMSG_DATA(part), size);
            return true;
        }
    }
    return false;
}

static void set_ipv6(weir_address *local, struct in6_addr host, uint32_t scope)
{
    local->len = sizeof local->as.ipv6;
    local->as.ipv6 =
        (struct sockaddr_in6){.sin6_family = AF_INET6, .sin6_addr = host, .sin6_scope_id = scope};
}

/* Nothing can be sent from a group or a broadcast address. For those, IPv4 names one of the interface's. */
bool packet_info_read(struct msghdr *message, weir_address *local)
{
    struct in_pktinfo ipv4;
    struct in6_pktinfo ipv6;
    if (!find(message, IPPROTO_IP, IP_PKTINFO, &ipv4, sizeof ipv4)) {
        if (!find(message, IPPROTO_IPV6, IPV6_PKTINFO, &ipv6, sizeof ipv6) ||
            IN6_IS_ADDR_MULTICAST(&ipv6.ipi6_addr))
            return false;
        set_ipv6(local, ipv6.ipi6_addr, IN6_IS_ADDR_LINKLOCAL(&ipv6.ipi6_addr) ? ipv6.ipi6_ifindex : 0);
    } else if (((const struct sockaddr *)message->msg_name)->sa_family == AF_INET6) {
        struct in6_addr mapped = {.s6_addr = {[10] = 0xff, [11] = 0xff}};
        memcpy(mapped.s6_addr + 12, &ipv4.ipi_spec_dst, sizeof ipv4.ipi_spec_dst);
        set_ipv6(local, mapped, 0);
    } else {
        local->len = sizeof local->as.ipv4;
        local->as.ipv4 = (struct sockaddr_in){.sin_family = AF_INET, .sin_addr = ipv4.ipi_spec_dst};
    }
    return true;
}

static void put(struct msghdr *message, int level, int type, const void *value, size_t size)
{
    struct cmsghdr *part = message->msg_control;
    message->msg_controllen = CMSG_SPACE(size);
    *part = (struct cmsghdr){.cmsg_len = CMSG_LEN(size), .cmsg_level = level, .cmsg_type = type};
    memcpy(CMSG_DATA(part), value, size);
}

void packet_info_write(struct msghdr *message, struct packet_info *info, const weir_address *local)
{
    *info = (struct packet_info){0};
    message->msg_control = info;
    if (local->as.any.sa_family == AF_INET) {
        struct in_pktinfo ipv4 = {.ipi_spec_dst = local->as.ipv4.sin_addr};
        put(message, IPPROTO_IP, IP_PKTINFO, &ipv4, sizeof ipv4);
    } else {
        struct in6_pktinfo ipv6 = {local->as.ipv6.sin6_addr, local->as.ipv6.sin6_scope_id};
        put(message, IPPROTO_IPV6, IPV6_PKTINFO, &ipv6, sizeof ipv6);
    }
}
