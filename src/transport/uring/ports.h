/* ports.h: watches the sockets that own a port: listeners and datagram sockets.
 *
 * A request in the ring keeps its socket open, and the kernel ends a dead process's requests only tens of
 * milliseconds later, so the port would be in use when the next server starts. An epoll set keeps nothing
 * open. These sockets are therefore in one, and the ring polls that. */
#ifndef TRANSPORT_URING_PORTS_H
#define TRANSPORT_URING_PORTS_H

#include "transport/transport.h"

#include <sys/epoll.h>

enum { PORTS_PER_TURN = 64 };

struct ports {
    int fd;
    size_t count;
    struct io_socket *only; /* the first member, until another joins */
};

/* `ports` starts as zero. */
int ports_open(struct ports *ports);
void ports_close(struct ports *ports);

int ports_add(struct ports *ports, struct io_socket *socket);
void ports_remove(struct ports *ports, struct io_socket *socket);

/* For when `fd` has fired. Says, edge-triggered, what happened to which sockets, and returns how many. */
int ports_take_news(struct ports *ports, struct epoll_event news[PORTS_PER_TURN]);

#endif
