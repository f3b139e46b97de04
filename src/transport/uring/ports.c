/* ports.c: an edge-triggered epoll set. */
#include "transport/uring/ports.h"

#include "transport/kernel/input.h"

#include <unistd.h>

int ports_open(struct ports *ports)
{
    ports->fd = epoll_create1(EPOLL_CLOEXEC);
    return ports->fd < 0 ? -errno : 0;
}

void ports_close(struct ports *ports)
{
    close(ports->fd);
}

int ports_add(struct ports *ports, struct io_socket *socket)
{
    struct epoll_event wanted = {EPOLLIN | EPOLLET, {.ptr = socket}};
    if (epoll_ctl(ports->fd, EPOLL_CTL_ADD, socket->fd, &wanted) < 0)
        return -errno;
    ports->only = ports->count++ ? NULL : socket;
    return 0;
}

void ports_remove(struct ports *ports, struct io_socket *socket)
{
    epoll_ctl(ports->fd, EPOLL_CTL_DEL, socket->fd, NULL);
    ports->count--;
    ports->only = NULL;
}

int ports_take_news(struct ports *ports, struct epoll_event news[PORTS_PER_TURN])
{
    /* With one member there is no need to ask which, and a socket that reads meets its errors by itself.
     * The set fires for each arrival, whether or not the last one was collected. */
    if (ports->only && input_is_wanted(ports->only)) {
        news[0] = (struct epoll_event){EPOLLIN, {.ptr = ports->only}};
        return 1;
    }
    /* The set would not fire again for what it already holds. */
    return (int)TEMP_FAILURE_RETRY(epoll_wait(ports->fd, news, PORTS_PER_TURN, 0));
}
