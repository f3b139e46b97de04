/* packet_info.h: a datagram's local address, to and from the control messages of ip(7) and ipv6(7). */
#ifndef TRANSPORT_KERNEL_PACKET_INFO_H
#define TRANSPORT_KERNEL_PACKET_INFO_H

#include <weir/base/address.h>

/* An IPv4 datagram on an IPv6 socket brings both kinds. */
struct packet_info {
    _Alignas(struct cmsghdr)
        uint8_t room[CMSG_SPACE(sizeof(struct in6_pktinfo)) + CMSG_SPACE(sizeof(struct in_pktinfo))];
};

/* Finds the address from which to answer a message that was received, in the family of its sender's. */
bool packet_info_read(struct msghdr *message, weir_address *local);

/* Makes `message` leave from `local`. It then points into `info`. */
void packet_info_write(struct msghdr *message, struct packet_info *info, const weir_address *local);

#endif
