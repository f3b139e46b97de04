/* manual.h: a transport with no sockets, whose clock moves only when its owner sets it. */
#ifndef TRANSPORT_MANUAL_MANUAL_H
#define TRANSPORT_MANUAL_MANUAL_H

#include "transport/transport.h"

#include <stdatomic.h>

/* It belongs to its owner, and must outlast its loop's memory. */
struct manual_transport {
    struct transport transport;
    struct network network;
    _Atomic uint64_t now_ns;
};

void manual_transport_init(struct manual_transport *manual);

#endif
