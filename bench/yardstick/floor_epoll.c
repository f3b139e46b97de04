/* floor_epoll.c: the least that a server on epoll can cost. It is edge-triggered, shares one read buffer,
 * and makes one recv and one send for each event. */
#include "must.h"
#include "server.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/socket.h>
#include <unistd.h>

enum { EVENTS = 256 };

struct connection {
    int fd;
    struct carry carry;
    char *unsent;
    size_t unsent_at, unsent_size;
};

static int epoll;

static bool watch(struct connection *connection, int operation, uint32_t events)
{
    struct epoll_event event = {.events = events | EPOLLET, .data.ptr = connection};
    return epoll_ctl(epoll, operation, connection->fd, &event) == 0;
}

/* What the socket will not take is kept, and reading stops until it has gone. */
static bool reply(struct connection *connection, const char *data, size_t size)
{
    while (size) {
        ssize_t sent = send(connection->fd, data, size, 0);
        if (sent < 0)
            break;
        data += sent;
        size -= (size_t)sent;
    }
    if (!size)
        return true;
    if (errno != EAGAIN)
        return false;
    MUST(connection->unsent = malloc(size));
    memcpy(connection->unsent, data, size);
    connection->unsent_at = 0;
    connection->unsent_size = size;
    return watch(connection, EPOLL_CTL_MOD, EPOLLOUT);
}

static bool on_writable(struct connection *connection)
{
    size_t left = connection->unsent_size - connection->unsent_at;
    ssize_t sent = send(connection->fd, connection->unsent + connection->unsent_at, left, 0);
    if (sent < 0)
        return errno == EAGAIN;
    connection->unsent_at += (size_t)sent;
    if ((size_t)sent < left)
        return true;
    free(connection->unsent);
    connection->unsent = NULL;
    return watch(connection, EPOLL_CTL_MOD, EPOLLIN | EPOLLRDHUP);
}

static bool on_readable(struct connection *connection, bool hung_up)
{
    static _Alignas(64) char in[READ_MAX], out[REPLY_MAX];
    for (;;) {
        ssize_t got = recv(connection->fd, in, sizeof in, 0);
        if (got <= 0)
            return got < 0 && errno == EAGAIN;
        ssize_t size = server_framed ? server_reframe(&connection->carry, in, (size_t)got, out) : got;
        if (size < 0 || !reply(connection, server_framed ? out : in, (size_t)size))
            return false;
        /* A short read means that the socket is empty, unless the end of the stream is waiting too. */
        if (connection->unsent || (got < READ_MAX && !hung_up))
            return true;
    }
}

static void accept_all(int listener)
{
    for (int fd; (fd = accept4(listener, NULL, NULL, SOCK_NONBLOCK)) >= 0;) {
        struct connection *connection = calloc(1, sizeof *connection);
        MUST(connection);
        connection->fd = fd;
        MUST(watch(connection, EPOLL_CTL_ADD, EPOLLIN | EPOLLRDHUP));
    }
}

static void serve(struct connection *connection, uint32_t events)
{
    if (connection->unsent ? on_writable(connection) : on_readable(connection, events & EPOLLRDHUP))
        return;
    close(connection->fd);
    free(connection->unsent);
    free(connection->carry.data);
    free(connection);
}

int main(int argc, char **argv)
{
    int listener = server_listen(argc, argv, SOCK_NONBLOCK);
    MUST((epoll = epoll_create1(0)) >= 0);
    MUST(epoll_ctl(epoll, EPOLL_CTL_ADD, listener, &(struct epoll_event){.events = EPOLLIN}) == 0);
    for (;;) {
        struct epoll_event events[EVENTS];
        int count = epoll_wait(epoll, events, EVENTS, -1);
        for (int i = 0; i < count; i++) {
            if (events[i].data.ptr)
                serve(events[i].data.ptr, events[i].events);
            else
                accept_all(listener);
        }
    }
}
