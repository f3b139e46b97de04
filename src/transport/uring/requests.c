/* requests.c: decides what each socket asks of the ring.
 *
 * Most calls only note what is wanted. Requests are made from that just before the loop waits, so a pause or
 * a close that comes within the turn costs nothing. */
#include "transport/uring/uring.h"

#include <poll.h>

enum {
    /* A multishot receive ends after this much, which bounds what follows a pause, and one socket's share
     * of the buffers. */
    MULTISHOT_BYTES = 128 << 10,
    MULTISHOT_BUFFERS = MULTISHOT_BYTES / BUFFER_BYTES + 1
};

static struct io_uring_sqe *queue(struct uring *self, struct io_socket *socket, enum request request,
                                  uint8_t opcode)
{
    socket->state |= IN_FLIGHT(request);
    return ring_queue(&self->ring, opcode, socket->fd, uring_tag(socket, request));
}

/* These polls repeat because the peer's FIN cannot be masked: a single one would end at once, every time. */
static void keep_polling(struct uring *self, struct io_socket *socket, enum request request, unsigned events)
{
    if (socket->state & IN_FLIGHT(request))
        return;
    socket->state |= IN_FLIGHT(request);
    ring_queue_poll(&self->ring, socket->fd, events, true, uring_tag(socket, request));
}

static void revisit(struct uring *self, struct io_socket *socket)
{
    if (!(socket->state & IN_FLIGHT(REQUEST_REVISIT)))
        queue(self, socket, REQUEST_REVISIT, IORING_OP_NOP);
}

void uring_cancel(struct uring *self, struct io_socket *socket, enum request request)
{
    if (!(socket->state & IN_FLIGHT(request)))
        return;
    struct io_uring_sqe *cancel = ring_queue(&self->ring, IORING_OP_ASYNC_CANCEL, -1, TAG_IGNORED);
    cancel->addr = uring_tag(socket, request);
    cancel->flags = IOSQE_CQE_SKIP_SUCCESS;
}

void uring_stop_input(struct uring *self, struct io_socket *socket)
{
    if ((socket->state & (IN_FLIGHT(REQUEST_INPUT) | SOCKET_INPUT_CANCELED)) == IN_FLIGHT(REQUEST_INPUT)) {
        socket->state |= SOCKET_INPUT_CANCELED;
        uring_cancel(self, socket, REQUEST_INPUT);
    }
}

/* A multishot receive is the cheapest for many small messages. But it can sleep through an end or a reset
 * that comes right behind bytes. So a poll watches for those, and single receives take over from there. */
static void queue_receive(struct uring *self, struct io_socket *socket)
{
    struct io_uring_sqe *receive = queue(self, socket, REQUEST_INPUT, IORING_OP_RECV);
    receive->flags = IOSQE_BUFFER_SELECT;
    receive->ioprio = socket->state & SOCKET_READABLE ? 0 : IORING_RECVSEND_POLL_FIRST;
    if (socket->state & SOCKET_BULK) {
        receive->buf_group = NO_BUFFER_GROUP;
    } else if ((socket->state & (SOCKET_CHATTY | SOCKET_READ_TO_END)) == SOCKET_CHATTY) {
        receive->ioprio |= IORING_RECV_MULTISHOT;
        receive->file_index = MULTISHOT_BYTES; /* the field that newer headers call optlen */
        keep_polling(self, socket, REQUEST_MONITOR, POLLERR);
    }
}

static void attend_stream(struct uring *self, struct io_socket *socket)
{
    if (socket->state & (IN_FLIGHT(REQUEST_INPUT) | SOCKET_STARVED | SOCKET_FAILED))
        return;
    if (input_is_wanted(socket))
        queue_receive(self, socket);
    else if (socket->state & SOCKET_HAS_ERROR)
        revisit(self, socket);
    else
        keep_polling(self, socket, REQUEST_MONITOR, POLLERR);
}

/* The port set reports only what is new, so what is left over takes another visit. */
static void attend_port(struct uring *self, struct io_socket *socket)
{
    if (input_is_ready(socket) || (socket->state & SOCKET_HAS_ERROR))
        revisit(self, socket);
}

/* Requests run in order and hold the file, not its number, so the close can follow the cancels at once. */
static void queue_close(struct uring *self, struct io_socket *socket)
{
    uring_stop_input(self, socket);
    uring_cancel(self, socket, REQUEST_CONNECT);
    uring_cancel(self, socket, REQUEST_MONITOR);
    uring_cancel(self, socket, REQUEST_ROOM);
    bool ring_closes = !(socket->state & SOCKET_DETACHING) && !URING_CLOSES_BY_CALL;
    queue(self, socket, REQUEST_CLOSE, ring_closes ? IORING_OP_CLOSE : IORING_OP_NOP);
    socket->state |= SOCKET_CLOSE_QUEUED;
}

static void attend(struct uring *self, struct io_socket *socket)
{
    if (socket->state & SOCKET_CLOSED) {
        if (!(socket->state & (SOCKET_DUE | SOCKET_STARVED)))
            queue_close(self, socket);
        return;
    }
    if (socket->state & SOCKET_CONNECTING)
        return;
    if (socket->state & SOCKET_SENDING)
        keep_polling(self, socket, REQUEST_ROOM, POLLOUT);
    if (socket->events->kind == IO_STREAM)
        attend_stream(self, socket);
    else
        attend_port(self, socket);
}

void uring_make_due(struct uring *self, struct io_socket *socket)
{
    if (socket->state & (SOCKET_DUE | SOCKET_CLOSED))
        return;
    socket->state |= SOCKET_DUE;
    socket->link = self->due;
    self->due = socket;
}

void uring_starve(struct uring *self, struct io_socket *socket)
{
    socket->state |= SOCKET_STARVED | SOCKET_READABLE;
    socket->detail = NULL;
    if (self->first_starved)
        self->last_starved->detail = socket;
    else
        self->first_starved = socket;
    self->last_starved = socket;
}

void uring_queue_socket_requests(struct uring *self)
{
    /* Those that found no buffer go first, and only as many as are sure of one, so none is passed over. */
    for (unsigned n = self->buffers.count / MULTISHOT_BUFFERS + 1; self->first_starved && n > 0; n--) {
        struct io_socket *socket = self->first_starved;
        self->first_starved = socket->detail;
        socket->state &= ~SOCKET_STARVED;
        if (socket == self->wake_follows) {
            self->wake_follows = NULL;
            self->transport.report.was_woken = true;
        }
        attend(self, socket);
    }
    while (self->due) {
        struct io_socket *socket = self->due;
        self->due = socket->link;
        socket->state &= ~SOCKET_DUE;
        attend(self, socket);
    }
}

int uring_attach(struct transport *transport, struct io_socket *socket)
{
    int err = socket->events->kind == IO_STREAM ? 0 : ports_add(&uring_of(transport)->ports, socket);
    if (err)
        return err;
    socket->state = 0;
    transport->sockets++;
    uring_make_due(uring_of(transport), socket);
    return 0;
}

/* A paused stream's receive stays armed until bytes arrive for it: most pauses end before that. */
void uring_set_reading(struct transport *transport, struct io_socket *socket, bool reading)
{
    socket->state = reading ? socket->state | SOCKET_READING : socket->state & ~SOCKET_READING;
    uring_make_due(uring_of(transport), socket);
}

void uring_connect(struct transport *transport, struct io_socket *socket, const weir_address *address)
{
    struct uring *self = uring_of(transport);
    socket->state |= SOCKET_CONNECTING;
    if (address->as.any.sa_family == AF_UNIX) {
        /* This never takes time, but with a full backlog the ring would block a kernel thread on it. */
        if (connect(socket->fd, &address->as.any, address->len) < 0)
            socket->state |= (uint32_t)errno << SOCKET_ERRNO_SHIFT;
        queue(self, socket, REQUEST_CONNECT, IORING_OP_NOP);
        return;
    }
    struct io_uring_sqe *request = queue(self, socket, REQUEST_CONNECT, IORING_OP_CONNECT);
    request->addr = (uintptr_t)&address->as;
    request->off = address->len;
}

/* A send never waits in the kernel. If it did, a peer that has half-closed and stopped reading would make
 * its poll fire until the kernel gave it a blocking thread. */
ssize_t uring_send(struct transport *transport, struct io_socket *socket, struct msghdr *message)
{
    struct uring *self = uring_of(transport);
    bool single = message->msg_iovlen == 1;
    struct io_uring_sqe *send =
        queue(self, socket, REQUEST_SEND, single ? IORING_OP_SEND : IORING_OP_SENDMSG);
    send->addr = single ? (uintptr_t)message->msg_iov->iov_base : (uintptr_t)message;
    send->len = single ? (uint32_t)MIN(message->msg_iov->iov_len, INT32_MAX) : 1;
    send->msg_flags = MSG_NOSIGNAL | MSG_DONTWAIT | (uint32_t)message->msg_flags;
    return IO_PENDING;
}

static ssize_t wait_if_full(struct transport *transport, struct io_socket *socket, ssize_t result)
{
    if (result != -EAGAIN)
        return result;
    socket->state |= SOCKET_SENDING;
    uring_make_due(uring_of(transport), socket);
    return IO_PENDING;
}

/* The ring has no sendfile, and its splice always takes a kernel thread. */
ssize_t uring_send_file(struct transport *transport, struct io_socket *socket, int file, uint64_t offset,
                        size_t len)
{
    bool blocks_signals = !uring_of(transport)->shares_thread;
    return wait_if_full(transport, socket, kernel_send_file(socket->fd, file, offset, len, blocks_signals));
}

ssize_t uring_send_datagrams(struct transport *transport, struct io_socket *socket,
                             const struct io_datagram *datagrams, size_t count)
{
    return wait_if_full(transport, socket, kernel_send_datagrams(socket->fd, datagrams, count));
}

void uring_close(struct transport *transport, struct io_socket *socket, enum io_close how)
{
    if (socket->events->kind != IO_STREAM)
        ports_remove(&uring_of(transport)->ports, socket);
    if (how == IO_RESET)
        kernel_reset_on_close(socket->fd);
    uring_make_due(uring_of(transport), socket);
    socket->state |= SOCKET_CLOSED | (how == IO_DETACH ? SOCKET_DETACHING : 0);
}
