/* packet_info.c: see packet_info.h. */
#include "transport/kernel/packet_info.h"

#include <netinet/udp.h>
#include <string.h>
#include <unistd.h>

static bool take(const struct cmsghdr *part, int level, int type, void *value, size_t size)
{
    if (part->cmsg_level != level || part->cmsg_type != type || part->cmsg_len != CMSG_LEN(size))
        return false;
    memcpy(value, CMSG_DATA(part), size);
    return true;
}

static void set_ipv6(weir_address *local, struct in6_addr host, uint32_t scope)
{
    local->len = sizeof local->as.ipv6;
    local->as.ipv6 =
        (struct sockaddr_in6){.sin6_family = AF_INET6, .sin6_addr = host, .sin6_scope_id = scope};
}

static void set_ipv4(weir_address *local, struct in_addr host, int family)
{
    if (family == AF_INET6) {
        struct in6_addr mapped = {.s6_addr = {[10] = 0xff, [11] = 0xff}};
        memcpy(mapped.s6_addr + 12, &host, sizeof host);
        set_ipv6(local, mapped, 0);
    } else {
        local->len = sizeof local->as.ipv4;
        local->as.ipv4 = (struct sockaddr_in){.sin_family = AF_INET, .sin_addr = host};
    }
}

static void close_descriptors(const struct cmsghdr *part)
{
    for (size_t at = 0; CMSG_LEN(at + sizeof(int)) <= part->cmsg_len; at += sizeof(int)) {
        int fd;
        memcpy(&fd, CMSG_DATA(part) + at, sizeof fd);
        close(fd);
    }
}

/* Nothing can be sent from a group or a broadcast address. For those, IPv4 names one of the interface's, so
 * its word counts where there are two. */
void packet_info_read(struct msghdr *message, struct io_datagram *datagram, weir_address *local)
{
    for (struct cmsghdr *part = CMSG_FIRSTHDR(message); part; part = CMSG_NXTHDR(message, part)) {
        struct in_pktinfo ipv4;
        struct in6_pktinfo ipv6;
        int number;
        uint8_t byte;
        if (take(part, IPPROTO_IP, IP_PKTINFO, &ipv4, sizeof ipv4)) {
            set_ipv4(local, ipv4.ipi_spec_dst, datagram->peer->as.any.sa_family);
            datagram->local = local;
        } else if (take(part, IPPROTO_IPV6, IPV6_PKTINFO, &ipv6, sizeof ipv6)) {
            if (datagram->local || IN6_IS_ADDR_MULTICAST(&ipv6.ipi6_addr))
                continue;
            set_ipv6(local, ipv6.ipi6_addr, IN6_IS_ADDR_LINKLOCAL(&ipv6.ipi6_addr) ? ipv6.ipi6_ifindex : 0);
            datagram->local = local;
        } else if (take(part, IPPROTO_UDP, UDP_GRO, &number, sizeof number)) {
            datagram->segment_bytes = (uint16_t)number;
        } else if (take(part, IPPROTO_IP, IP_TOS, &byte, sizeof byte)) {
            datagram->traffic_class = byte;
        } else if (take(part, IPPROTO_IPV6, IPV6_TCLASS, &number, sizeof number)) {
            datagram->traffic_class = (uint8_t)number;
        } else if (part->cmsg_level == SOL_SOCKET && part->cmsg_type == SCM_RIGHTS) {
            close_descriptors(part);
        }
    }
}

static void put(struct msghdr *message, int level, int type, const void *value, size_t size)
{
    struct cmsghdr *part = (void *)((uint8_t *)message->msg_control + message->msg_controllen);
    memset(part, 0, CMSG_SPACE(size));
    message->msg_controllen += CMSG_SPACE(size);
    *part = (struct cmsghdr){.cmsg_len = CMSG_LEN(size), .cmsg_level = level, .cmsg_type = type};
    memcpy(CMSG_DATA(part), value, size);
}

void packet_info_write(struct msghdr *message, struct packet_info *info, const struct io_datagram *datagram)
{
    const weir_address *local = datagram->local;
    message->msg_control = info;
    if (local && local->as.any.sa_family == AF_INET) {
        struct in_pktinfo ipv4 = {.ipi_spec_dst = local->as.ipv4.sin_addr};
        put(message, IPPROTO_IP, IP_PKTINFO, &ipv4, sizeof ipv4);
    } else if (local) {
        struct in6_pktinfo ipv6 = {local->as.ipv6.sin6_addr, local->as.ipv6.sin6_scope_id};
        put(message, IPPROTO_IPV6, IPV6_PKTINFO, &ipv6, sizeof ipv6);
    }
    if (datagram->segment_bytes)
        put(message, IPPROTO_UDP, UDP_SEGMENT, &datagram->segment_bytes, sizeof datagram->segment_bytes);
    if (datagram->traffic_class) {
        /* An IPv6 socket sends in both families, and each skips the other's message. */
        const int traffic_class = datagram->traffic_class;
        put(message, IPPROTO_IP, IP_TOS, &traffic_class, sizeof traffic_class);
        put(message, IPPROTO_IPV6, IPV6_TCLASS, &traffic_class, sizeof traffic_class);
    }
}
