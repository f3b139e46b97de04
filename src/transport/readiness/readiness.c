/* readiness.c: one turn of a loop on a readiness poller: wait, serve the sockets, report the closed ones. */
#include "transport/readiness/readiness.h"

#include "support/util.h"
#include "transport/kernel/network.h"

#include <limits.h>
#include <sys/eventfd.h>
#include <unistd.h>
#include <weir/base/memory.h>

static int start(struct transport *transport, weir_error *error)
{
    (void)transport;
    (void)error;
    return 0;
}

static void destroy(struct transport *transport)
{
    struct readiness *self = readiness_of(transport);
    if (self->wake_fd >= 0)
        close(self->wake_fd);
    watch_set_close(&self->watches);
    weir_block_release(self->receive_block);
    weir_free(self->inbox);
    self->poller->destroy(self);
}

static bool may_sleep(struct transport *transport)
{
    struct readiness *self = readiness_of(transport);
    return list_is_empty(&self->due) && list_is_empty(&self->closed);
}

/* Whole milliseconds go first, in the cheaper call, which is all that a busy loop ever makes. */
static NOINLINE int wait_exactly(struct readiness *self, uint64_t timeout_ns)
{
    if (timeout_ns && timeout_ns < NS_PER_MS)
        return self->poller->wait(self, 0, &(struct timespec){.tv_nsec = (long)timeout_ns});
    return self->poller->wait(self, timeout_ns == NEVER ? -1 : (int)MIN(timeout_ns / NS_PER_MS, INT_MAX),
                              NULL);
}

static void wait_for_events(struct transport *transport, uint64_t timeout_ns)
{
    struct readiness *self = readiness_of(transport);
    /* Reporting a close needs no system call. Never twice in a row, so that sockets get their turn. */
    self->skipped_wait = !self->skipped_wait && !list_is_empty(&self->closed);
    if (self->skipped_wait)
        return;
    if (!may_sleep(transport))
        timeout_ns = 0;
    self->event_count = UNLIKELY(transport->waits_exactly)
                            ? wait_exactly(self, timeout_ns)
                            : self->poller->wait(self, io_timeout_ms(timeout_ns), NULL);
}

static struct io_socket *take_first(struct list *list)
{
    struct io_socket *socket = CONTAINER_OF(list->next, struct io_socket, node);
    list_remove(&socket->node);
    return socket;
}

static NOINLINE void report_closed(struct readiness *self)
{
    struct list closed;
    list_init(&closed);
    list_splice(&closed, &self->closed);
    while (!list_is_empty(&closed)) {
        struct io_socket *socket = take_first(&closed);
        if (socket->state & SOCKET_SENDING)
            socket->events->sent(socket, WEIR_ECANCELED);
        self->transport.sockets--;
        socket->state = 0;
        socket->node = (struct list){NULL, NULL};
        socket->events->closed(socket);
    }
}

/* Returns whether any event was a socket's or a watch's. */
static inline bool serve_events(struct readiness *self, int count)
{
    struct transport *transport = &self->transport;
    bool any = false;
    for (int i = 0; i < count; i++) {
        struct epoll_event event = self->events[i];
        if (event.data.ptr == &self->wake_fd) {
            transport->report.was_woken = true;
        } else if (event.data.ptr == &self->watches) {
            any |= watch_set_dispatch(&self->watches);
        } else {
            readiness_note(self, event.data.ptr, event.events);
            any = true;
        }
        transport->report.reads_late = true;
    }
    return any;
}

/* Sockets that fall due meanwhile wait for the next turn. */
static NOINLINE void serve_events_and_due(struct readiness *self, int count)
{
    struct list due;
    list_init(&due);
    list_splice(&due, &self->due);
    serve_events(self, count);
    while (!list_is_empty(&due)) {
        struct io_socket *socket = take_first(&due);
        list_append(&self->waiting, &socket->node);
        socket->state &= ~SOCKET_DUE;
        readiness_serve(self, socket);
        self->transport.report.reads_late = true;
    }
}

static bool dispatch(struct transport *transport, bool expected)
{
    struct readiness *self = readiness_of(transport);
    int count = self->event_count;
    self->event_count = 0;
    transport->report.is_behind = self->skipped_wait || count == self->poller->most_events;
    bool any = true;
    if (LIKELY(may_sleep(transport)))
        any = serve_events(self, count);
    else
        serve_events_and_due(self, count);
    if (!list_is_empty(&self->closed))
        report_closed(self);

    bool empty = !any && count != 0 && count != -EINTR && !transport->report.was_woken && !expected;
    if (UNLIKELY(watch_set_is_spinning(&self->watches, empty)) &&
        !watch_set_rebuild(&self->watches, transport))
        self->poller->rebuild(self);
    return any;
}

static void wake(struct transport *transport)
{
    eventfd_write(readiness_of(transport)->wake_fd, 1);
}

static int descriptor(struct transport *transport)
{
    struct readiness *self = readiness_of(transport);
    return self->poller->descriptor(self);
}

static int watch(struct transport *transport, struct io_watch *watch, unsigned wanted)
{
    struct readiness *self = readiness_of(transport);
    if (wanted && self->watches.fd < 0) {
        int err = watch_set_open(&self->watches);
        if (!err)
            err = self->poller->add_watch_set(self);
        if (err) {
            watch_set_close(&self->watches);
            return err;
        }
    }
    return watch_set_update(&self->watches, watch, wanted);
}

static const struct transport_ops ops = {
    .start = start,
    .destroy = destroy,
    .wait = wait_for_events,
    .dispatch = dispatch,
    .wake = wake,
    .prepare_to_sleep = may_sleep,
    .descriptor = descriptor,
    .attach = readiness_attach,
    .set_reading = readiness_set_reading,
    .connect = readiness_connect,
    .send = readiness_send,
    .send_file = readiness_send_file,
    .send_datagrams = readiness_send_datagrams,
    .shutdown = kernel_shutdown,
    .close = readiness_close,
    .watch = watch,
};

int readiness_init(struct readiness *self, const struct poller *poller,
                   const struct transport_options *options)
{
    *self = (struct readiness){
        .transport = {.ops = &ops, .network = &kernel_network, .pool = options->pool, .io = options->io},
        .poller = poller,
        .wake_fd = eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC),
        .edge_triggered = options->io == WEIR_IO_EPOLL,
        .shares_thread = options->shares_thread,
        .watches = WATCH_SET_CLOSED,
    };
    list_init(&self->waiting);
    list_init(&self->due);
    list_init(&self->closed);
    return self->wake_fd < 0 ? -errno : 0;
}
