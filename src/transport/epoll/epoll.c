/* epoll.c: the epoll poller, edge-triggered or level-triggered. */
#include "support/util.h"
#include "transport/models.h"
#include "transport/readiness/readiness.h"

#include <poll.h>
#include <unistd.h>
#include <weir/base/memory.h>

enum { EVENTS_PER_TURN = 256 };

struct epoll_poller {
    struct readiness readiness;
    int fd;
    int outer_fd; /* holds `fd` for a foreign loop, whose registration must outlast a rebuild; or -1 */
    struct epoll_event events[EVENTS_PER_TURN];
};

static struct epoll_poller *poller_of(struct readiness *readiness)
{
    return CONTAINER_OF(readiness, struct epoll_poller, readiness);
}

static int control(int epoll, int operation, int fd, uint32_t events, void *data)
{
    return epoll_ctl(epoll, operation, fd, &(struct epoll_event){events, {.ptr = data}}) < 0 ? -errno : 0;
}

static int control_socket(struct readiness *readiness, int epoll, int operation, struct io_socket *socket)
{
    uint32_t events = socket->state & SOCKET_POLLS_OUT ? EPOLLOUT : 0;
    if (socket->state & SOCKET_POLLS_IN)
        events |= readiness->edge_triggered ? EPOLLIN | EPOLLRDHUP | EPOLLPRI : EPOLLIN;
    /* Hang-ups cannot be masked, so a socket that wants nothing must hear of one only once. */
    if (readiness->edge_triggered || !events)
        events |= EPOLLET;
    return control(epoll, operation, socket->fd, events, socket);
}

static int add(struct readiness *readiness, struct io_socket *socket)
{
    return control_socket(readiness, poller_of(readiness)->fd, EPOLL_CTL_ADD, socket);
}

static void change(struct readiness *readiness, struct io_socket *socket)
{
    control_socket(readiness, poller_of(readiness)->fd, EPOLL_CTL_MOD, socket);
}

/* Closing is not enough: a copy made by fork would keep the registration, and its pointer, alive. */
static void remove_socket(struct readiness *readiness, struct io_socket *socket)
{
    control(poller_of(readiness)->fd, EPOLL_CTL_DEL, socket->fd, 0, NULL);
}

static int add_watch_set(struct readiness *readiness)
{
    return control(poller_of(readiness)->fd, EPOLL_CTL_ADD, readiness->watches.fd, EPOLLIN,
                   &readiness->watches);
}

static int wait_for_events(struct readiness *readiness, int timeout_ms, const struct timespec *brief)
{
    struct epoll_poller *self = poller_of(readiness);
    /* epoll_pwait2 would do both in one call, but it needs Linux 5.11. */
    if (UNLIKELY(brief) && ppoll(&(struct pollfd){.fd = self->fd, .events = POLLIN}, 1, brief, NULL) == 0)
        return 0;
    int count = epoll_wait(self->fd, self->events, EVENTS_PER_TURN, timeout_ms);
    return count < 0 ? -errno : count;
}

static int add_sockets(struct readiness *readiness, int epoll, struct list *sockets)
{
    LIST_FOR_EACH (node, sockets) {
        int err = control_socket(readiness, epoll, EPOLL_CTL_ADD, CONTAINER_OF(node, struct io_socket, node));
        if (err)
            return err;
    }
    return 0;
}

/* Makes a set of all that is attached. Adding reports what is ready already, so no edge is lost. */
static int replace_set(struct epoll_poller *self)
{
    struct readiness *readiness = &self->readiness;
    int fresh = epoll_create1(EPOLL_CLOEXEC);
    if (fresh < 0)
        return -errno;
    /* Each write is an edge, so the counter need never be read. */
    int err = control(fresh, EPOLL_CTL_ADD, readiness->wake_fd, EPOLLIN | EPOLLET, &readiness->wake_fd);
    if (!err)
        err = add_sockets(readiness, fresh, &readiness->waiting);
    if (!err)
        err = add_sockets(readiness, fresh, &readiness->due);
    if (!err && self->outer_fd >= 0)
        err = control(self->outer_fd, EPOLL_CTL_ADD, fresh, EPOLLIN, NULL);
    if (err) {
        close(fresh);
        return err;
    }
    if (self->fd >= 0)
        close(self->fd);
    self->fd = fresh;
    return 0;
}

static void rebuild(struct readiness *readiness)
{
    replace_set(poller_of(readiness));
    if (readiness->watches.fd >= 0)
        add_watch_set(readiness);
}

static int descriptor(struct readiness *readiness)
{
    struct epoll_poller *self = poller_of(readiness);
    if (self->outer_fd >= 0)
        return self->outer_fd;
    int outer = epoll_create1(EPOLL_CLOEXEC);
    if (outer < 0)
        return -errno;
    int err = control(outer, EPOLL_CTL_ADD, self->fd, EPOLLIN, NULL);
    if (err) {
        close(outer);
        return err;
    }
    return self->outer_fd = outer;
}

static void destroy(struct readiness *readiness)
{
    struct epoll_poller *self = poller_of(readiness);
    if (self->outer_fd >= 0)
        close(self->outer_fd);
    if (self->fd >= 0)
        close(self->fd);
    weir_free(self);
}

static const struct poller poller = {
    .most_events = EVENTS_PER_TURN,
    .add = add,
    .change = change,
    .remove = remove_socket,
    .add_watch_set = add_watch_set,
    .wait = wait_for_events,
    .rebuild = rebuild,
    .descriptor = descriptor,
    .destroy = destroy,
};

int epoll_transport_new(const struct transport_options *options, struct transport **made, weir_error *error)
{
    struct epoll_poller *self = weir_malloc(sizeof *self);
    if (!self)
        return weir_error_set(error, WEIR_ENOMEM, "set up epoll");
    struct transport *transport = &self->readiness.transport;
    self->fd = self->outer_fd = -1;
    int err = readiness_init(&self->readiness, &poller, options);
    if (!err)
        err = replace_set(self);
    if (err) {
        transport->ops->destroy(transport);
        return weir_error_set(error, err, "set up epoll");
    }
    self->readiness.events = self->events;
    *made = transport;
    return 0;
}
