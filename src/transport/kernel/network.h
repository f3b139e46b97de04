/* network.h: the real clock and the kernel's sockets, as a struct network. */
#ifndef TRANSPORT_KERNEL_NETWORK_H
#define TRANSPORT_KERNEL_NETWORK_H

#include "transport/transport.h"

extern struct network kernel_network;

#endif
