/* packet_info.h: what a datagram has besides its bytes and its peer, to and from the control messages of
 * ip(7), ipv6(7) and udp(7). */
#ifndef TRANSPORT_KERNEL_PACKET_INFO_H
#define TRANSPORT_KERNEL_PACKET_INFO_H

#include "transport/transport.h"

/* An IPv4 datagram on an IPv6 socket brings both kinds of address. The numbers are a segment's length, and a
 * traffic class for each family. */
struct packet_info {
    _Alignas(
        struct cmsghdr) uint8_t room[CMSG_SPACE(sizeof(struct in6_pktinfo)) +
                                     CMSG_SPACE(sizeof(struct in_pktinfo)) + 3 * CMSG_SPACE(sizeof(int))];
};

/* Completes a datagram that was received. Its `local` may then point to `local`, which is the address from
 * which to answer, in the family of the sender's. Descriptors that came with it are closed. */
void packet_info_read(struct msghdr *message, struct io_datagram *datagram, weir_address *local);

/* Makes `message` leave as `datagram` asks. It then points into `info`. */
void packet_info_write(struct msghdr *message, struct packet_info *info, const struct io_datagram *datagram);

#endif
