/* register.h: what a hand-over asks of the UDP channels of this process. Any thread may ask. */
#ifndef BOOTSTRAP_UDP_REGISTER_H
#define BOOTSTRAP_UDP_REGISTER_H

#include <weir/channel/channel.h>

/* Returns a duplicate of the channel's socket, and its handover_flags. udp_end_offer must follow. Or returns
 * WEIR_ECLOSED if it is no open UDP channel, WEIR_EINVAL if it is connected, -EBUSY, or the kernel's error.
 */
int udp_offer(const weir_channel *channel, int *flags);

/* A channel whose socket was taken reads no more, and leaves its socket's file in place. */
void udp_end_offer(const weir_channel *channel, bool was_taken);

#endif
