/* poll.c: the poll(2) poller. The kernel keeps nothing between calls, so each wait lists every socket. */
#include "support/util.h"
#include "transport/models.h"
#include "transport/readiness/readiness.h"

#include <limits.h>
#include <poll.h>
#include <sys/eventfd.h>
#include <weir/base/memory.h>

static_assert(POLLIN == EPOLLIN && POLLOUT == EPOLLOUT && POLLERR == EPOLLERR && POLLHUP == EPOLLHUP,
              "poll's results are passed on as epoll's");

enum { OWN_DESCRIPTORS = 2 /* the wake-up and the watch set */ };

struct poll_poller {
    struct readiness readiness;
    struct pollfd *requests;
    struct epoll_event *events; /* first whose each request is, then packed into the results */
    size_t count, capacity;
};

static struct poll_poller *poller_of(struct readiness *readiness)
{
    return CONTAINER_OF(readiness, struct poll_poller, readiness);
}

static int make_room(struct poll_poller *self, size_t sockets)
{
    if (sockets + OWN_DESCRIPTORS <= self->capacity)
        return 0;
    size_t capacity = MAX(16, 2 * self->capacity);
    struct pollfd *requests = weir_realloc(self->requests, capacity * sizeof *requests);
    if (!requests)
        return WEIR_ENOMEM;
    self->requests = requests;
    struct epoll_event *events = weir_realloc(self->events, capacity * sizeof *events);
    if (!events)
        return WEIR_ENOMEM;
    self->readiness.events = self->events = events;
    self->capacity = capacity;
    return 0;
}

static int add(struct readiness *readiness, struct io_socket *socket)
{
    (void)socket;
    return make_room(poller_of(readiness), readiness->transport.sockets + 1);
}

static void request(struct poll_poller *self, int fd, int events, void *owner)
{
    self->requests[self->count] = (struct pollfd){.fd = fd, .events = (short)events};
    self->events[self->count++].data.ptr = owner;
}

static void request_sockets(struct poll_poller *self, struct list *sockets)
{
    LIST_FOR_EACH (node, sockets) {
        struct io_socket *socket = CONTAINER_OF(node, struct io_socket, node);
        int events =
            (socket->state & SOCKET_POLLS_IN ? POLLIN : 0) | (socket->state & SOCKET_POLLS_OUT ? POLLOUT : 0);
        if (events || !(socket->state & (SOCKET_HUNG_UP | SOCKET_FAILED)))
            request(self, socket->fd, events, socket);
    }
}

static int wait_for_events(struct readiness *readiness, int timeout_ms, const struct timespec *brief)
{
    struct poll_poller *self = poller_of(readiness);
    self->count = 0;
    request(self, readiness->wake_fd, POLLIN, &readiness->wake_fd);
    if (readiness->watches.fd >= 0)
        request(self, readiness->watches.fd, POLLIN, &readiness->watches);
    request_sockets(self, &readiness->waiting);
    request_sockets(self, &readiness->due);

    int ready = brief ? ppoll(self->requests, self->count, brief, NULL)
                      : poll(self->requests, self->count, timeout_ms);
    if (ready < 0)
        return -errno;
    if (self->requests[0].revents)
        eventfd_read(readiness->wake_fd, &(eventfd_t){0});
    for (int from = 0, to = 0; to < ready; from++) {
        short happened = self->requests[from].revents;
        if (happened & POLLNVAL)
            happened = POLLERR | POLLHUP;
        if (happened)
            self->events[to++] = (struct epoll_event){(uint32_t)happened, self->events[from].data};
    }
    return ready;
}

/* The next wait picks up every change by itself. */
static void ignore_socket(struct readiness *readiness, struct io_socket *socket)
{
    (void)readiness;
    (void)socket;
}

static int add_watch_set(struct readiness *readiness)
{
    (void)readiness;
    return 0;
}

static void rebuild(struct readiness *readiness)
{
    (void)readiness;
}

static int descriptor(struct readiness *readiness)
{
    (void)readiness;
    return WEIR_ENOTSUP;
}

static void destroy(struct readiness *readiness)
{
    struct poll_poller *self = poller_of(readiness);
    weir_free(self->requests);
    weir_free(self->events);
    weir_free(self);
}

static const struct poller poller = {
    .most_events = INT_MAX,
    .add = add,
    .change = ignore_socket,
    .remove = ignore_socket,
    .add_watch_set = add_watch_set,
    .wait = wait_for_events,
    .rebuild = rebuild,
    .descriptor = descriptor,
    .destroy = destroy,
};

int poll_transport_new(const struct transport_options *options, struct transport **made, weir_error *error)
{
    struct poll_poller *self = weir_calloc(1, sizeof *self);
    if (!self)
        return weir_error_set(error, WEIR_ENOMEM, "set up poll");
    struct transport *transport = &self->readiness.transport;
    int err = readiness_init(&self->readiness, &poller, options);
    if (!err)
        err = make_room(self, 0);
    if (err) {
        transport->ops->destroy(transport);
        return weir_error_set(error, err, "set up poll");
    }
    *made = transport;
    return 0;
}
