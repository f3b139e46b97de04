/* completions.c: turns the ring's results into a socket's events.
 * A socket is `closed` only after the last result of its last request, so a tag never dangles. */
#include "transport/uring/uring.h"

#include <poll.h>
#include <unistd.h>

static bool is_closed(const struct io_socket *socket)
{
    return socket->state & SOCKET_CLOSED;
}

void uring_end_burst(struct uring *self)
{
    struct io_socket *socket = self->in_burst;
    self->in_burst = NULL;
    if (socket && !is_closed(socket))
        socket->events->burst_ended(socket);
}

static void note_whether_readable(struct io_socket *socket, bool readable)
{
    socket->state = readable ? socket->state | SOCKET_READABLE : socket->state & ~SOCKET_READABLE;
}

/* More buffers pay only for streams that keep sending small messages, and each costs a page however little it
 * receives. So a stream that is new, or sends in bulk, is read directly the first time that it finds none.
 * So is every stream while the ring can get no buffer at all. */
static void find_buffer(struct uring *self, struct io_socket *socket)
{
    bool spares_buffers = !(socket->state & SOCKET_RECEIVED_LITTLE) && input_is_wanted(socket) &&
                          self->buffers.count && self->arrivals < MOST_BUFFERS;
    if (!spares_buffers && buffers_grow(&self->buffers)) {
        uring_starve(self, socket);
    } else if (input_is_wanted(socket)) {
        socket->state |= SOCKET_RECEIVED_LITTLE | SOCKET_READABLE;
        self->arrivals++;
        self->transport.report.reads_late = true;
        input_receive_stream(socket, &self->receive_block, self->transport.pool, false);
    }
}

/* Direct reads are twice a buffer's size, so a burst that a pause cuts short has moved more. The stream goes
 * back to the buffers when two bursts in a row have emptied it. */
static void receive_in_bulk(struct uring *self, struct io_socket *socket)
{
    if (!input_is_wanted(socket))
        return;
    socket->state |= SOCKET_READABLE;
    self->arrivals++;
    self->transport.report.reads_late = true;
    input_receive_stream(socket, &self->receive_block, self->transport.pool, false);
    if (socket->state & SOCKET_READABLE)
        socket->state &= ~SOCKET_RECEIVED_LITTLE;
    else if (socket->state & SOCKET_RECEIVED_LITTLE)
        socket->state &= ~SOCKET_BULK;
    else
        socket->state |= SOCKET_RECEIVED_LITTLE;
}

static NOINLINE void receive_gave_nothing(struct uring *self, struct io_socket *socket, int result)
{
    uring_end_burst(self);
    if (result == -ECANCELED || result == -EAGAIN || result == -EINTR ||
        (socket->state & (SOCKET_CLOSED | SOCKET_FAILED)))
        return;
    if (result == -EINVAL && (socket->state & SOCKET_CHATTY)) {
        socket->state &= ~SOCKET_CHATTY;
        self->single_shot = true;
    } else if (result == -ENOBUFS && (socket->state & SOCKET_BULK)) {
        receive_in_bulk(self, socket);
    } else if (result == -ENOBUFS) {
        find_buffer(self, socket);
    } else if (result < 0) {
        input_fail(socket, result);
    } else if (input_is_wanted(socket)) {
        /* A paused socket meets the end again when it resumes. */
        socket->state |= SOCKET_INPUT_ENDED;
        socket->events->input_ended(socket);
    }
}

/* A stream that fills its buffer is read on directly, so that its burst makes one large reply. */
static void follow_last_receive(struct uring *self, struct io_socket *socket, int len)
{
    if (len < BUFFER_BYTES) {
        bool again = (socket->state & SOCKET_RECEIVED_LITTLE) && !self->single_shot;
        socket->state |= again ? SOCKET_CHATTY : SOCKET_RECEIVED_LITTLE;
    } else if (input_is_ready(socket)) {
        self->in_burst = NULL;
        self->transport.report.reads_late = true;
        input_receive_stream(socket, &self->receive_block, self->transport.pool, true);
        if (socket->state & SOCKET_READABLE)
            socket->state |= SOCKET_BULK;
    }
}

static void received(struct uring *self, struct io_socket *socket, int result, unsigned flags)
{
    unsigned id = flags >> IORING_CQE_BUFFER_SHIFT;
    note_whether_readable(socket, flags & IORING_CQE_F_SOCK_NONEMPTY);
    if (LIKELY(result > 0 && !(socket->state & (SOCKET_CLOSED | SOCKET_FAILED)))) {
        if (UNLIKELY(!(socket->state & SOCKET_READING)))
            uring_stop_input(self, socket);
        weir_bytes bytes = buffers_view(&self->buffers, id, (size_t)result);
        self->arrivals++;
        self->in_burst = socket;
        socket->events->received(socket, &bytes);
    }
    if (UNLIKELY(result == BUFFER_BYTES))
        socket->state &= ~(SOCKET_RECEIVED_LITTLE | SOCKET_CHATTY);
    if (LIKELY(flags & IORING_CQE_F_BUFFER))
        buffers_recycle(&self->buffers, id);
    if (UNLIKELY(result <= 0))
        receive_gave_nothing(self, socket, result);
    else if (!(flags & IORING_CQE_F_MORE))
        follow_last_receive(self, socket, result);
}

static void sent(struct uring *self, struct io_socket *socket, int result)
{
    if (LIKELY(result != -EAGAIN)) {
        socket->events->sent(socket, result);
        return;
    }
    socket->state |= SOCKET_SENDING;
    uring_make_due(self, socket);
}

static void connected(struct io_socket *socket, int result)
{
    int status = result < 0 ? result : -(int)(socket->state >> SOCKET_ERRNO_SHIFT);
    socket->state = (socket->state & ~SOCKET_CONNECTING) | (status ? SOCKET_FAILED : 0);
    socket->events->connected(socket, status);
}

static void found_room(struct uring *self, struct io_socket *socket, int events)
{
    if (!(socket->state & SOCKET_SENDING)) {
        uring_cancel(self, socket, REQUEST_ROOM);
    } else if (events != -ECANCELED && (events < 0 || (events & (POLLOUT | POLLERR | POLLHUP)))) {
        socket->state &= ~SOCKET_SENDING;
        socket->events->sent(socket, MIN(events, 0));
    }
}

static void monitored(struct uring *self, struct io_socket *socket, int events)
{
    if (events < 0) {
        if (events != -ECANCELED)
            input_fail(socket, events);
        return;
    }
    if (events & POLLERR)
        socket->state |= SOCKET_HAS_ERROR;
    if (socket->events->kind == IO_STREAM) {
        socket->state |= SOCKET_READ_TO_END;
        uring_stop_input(self, socket);
    } else {
        if (events & (POLLIN | POLLERR))
            socket->state |= SOCKET_READABLE;
        if (socket->events->kind == IO_LISTENER)
            input_accept(socket, -EAGAIN);
        else
            input_receive_datagrams(socket, &self->inbox);
    }
    /* A stream that is reading meets its error in a receive, after the bytes that came before it. */
    bool receives =
        socket->events->kind == IO_STREAM &&
        (input_is_wanted(socket) || (socket->state & (IN_FLIGHT(REQUEST_INPUT) | SOCKET_CONNECTING)));
    if ((socket->state & SOCKET_HAS_ERROR) && !receives)
        input_report_error(socket);
    uring_make_due(self, socket);
}

bool uring_serve_ports(struct uring *self)
{
    struct epoll_event news[PORTS_PER_TURN];
    int count = ports_take_news(&self->ports, news);
    for (int i = 0; i < count; i++)
        if (!is_closed(news[i].data.ptr))
            monitored(self, news[i].data.ptr, (int)news[i].events);
    if (count == PORTS_PER_TURN)
        ring_queue(&self->ring, IORING_OP_NOP, -1, TAG_MORE_PORTS);
    return count > 0;
}

static NOINLINE void complete_rare(struct uring *self, struct io_socket *socket, enum request request,
                                   int result)
{
    if (is_closed(socket))
        return;
    if (request == REQUEST_CONNECT)
        connected(socket, result);
    else if (request == REQUEST_ROOM)
        found_room(self, socket, result);
    else
        monitored(self, socket, result);
}

static NOINLINE void report_closed(struct uring *self, struct io_socket *socket)
{
    if (URING_CLOSES_BY_CALL && !(socket->state & SOCKET_DETACHING))
        close(socket->fd);
    if (self->in_burst == socket)
        self->in_burst = NULL;
    if (socket->state & SOCKET_SENDING)
        socket->events->sent(socket, WEIR_ECANCELED);
    self->transport.sockets--;
    socket->state = 0;
    socket->link = socket->detail = NULL;
    socket->events->closed(socket);
}

void uring_complete(struct uring *self, const struct io_uring_cqe *completion)
{
    enum request request = completion->user_data % REQUEST_KINDS;
    struct io_socket *socket = (struct io_socket *)(uintptr_t)(completion->user_data - request);
    int result = completion->res;
    unsigned flags = completion->flags;
    if (self->in_burst && completion->user_data != uring_tag(self->in_burst, REQUEST_INPUT))
        uring_end_burst(self);

    if (request == REQUEST_SEND) {
        socket->state &= ~IN_FLIGHT(REQUEST_SEND);
        sent(self, socket, result);
    } else {
        if (!(flags & IORING_CQE_F_MORE)) {
            socket->state &= ~(IN_FLIGHT(request) | (request == REQUEST_INPUT ? SOCKET_INPUT_CANCELED : 0));
            uring_make_due(self, socket);
        }
        if (request != REQUEST_INPUT)
            complete_rare(self, socket, request, result);
        else
            received(self, socket, result, flags);
    }
    if (UNLIKELY((socket->state & (SOCKET_CLOSE_QUEUED | ANY_IN_FLIGHT)) == SOCKET_CLOSE_QUEUED))
        report_closed(self, socket);
}
