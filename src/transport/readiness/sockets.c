/* sockets.c: turns a socket's readiness into completions.
 *
 * Readiness is remembered until a call finds it used up, so one code serves edge and level triggering. Any
 * event may close the socket, but its memory lasts until `closed`, at the end of the turn. */
#include "support/util.h"
#include "transport/readiness/readiness.h"

#include <unistd.h>

static void make_due(struct readiness *self, struct io_socket *socket)
{
    if (socket->state & (SOCKET_DUE | SOCKET_CLOSED))
        return;
    socket->state |= SOCKET_DUE;
    list_remove(&socket->node);
    list_append(&self->due, &socket->node);
}

static void poll_for(struct readiness *self, struct io_socket *socket, uint32_t interest)
{
    if (!(socket->state & interest)) {
        socket->state |= interest;
        self->poller->change(self, socket);
    }
}

/* A level poller is told to stop only once it reports something unwanted, so a brief pause costs no call. */
static void drop_unwanted_interest(struct readiness *self, struct io_socket *socket, uint32_t happened)
{
    uint32_t unwanted = 0;
    if (!input_is_wanted(socket) && (happened & ~EPOLLOUT))
        unwanted |= SOCKET_POLLS_IN;
    if (!(socket->state & (SOCKET_SENDING | SOCKET_CONNECTING)) && (happened & ~EPOLLIN))
        unwanted |= SOCKET_POLLS_OUT;
    if (socket->state & unwanted) {
        socket->state &= ~unwanted;
        self->poller->change(self, socket);
    }
}

static NOINLINE void finish_connecting(struct readiness *self, struct io_socket *socket)
{
    int status = -(int)(socket->state >> SOCKET_ERRNO_SHIFT);
    if (!status && (socket->state & SOCKET_HAS_ERROR))
        status = kernel_take_error(socket->fd);
    socket->state &= ~(SOCKET_CONNECTING | SOCKET_WRITABLE | SOCKET_HAS_ERROR);
    if (status)
        socket->state |= SOCKET_FAILED;
    if (input_is_wanted(socket))
        poll_for(self, socket, SOCKET_POLLS_IN);
    socket->events->connected(socket, status);
}

static bool all_set(const struct io_socket *socket, uint32_t bits)
{
    return (socket->state & (bits | SOCKET_CLOSED)) == bits;
}

static NOINLINE void serve_after_input(struct readiness *self, struct io_socket *socket)
{
    /* What arrived before a reset is delivered first, so the error waits while there is more to read. */
    if (socket->state & SOCKET_HAS_ERROR) {
        if (input_is_ready(socket)) {
            make_due(self, socket);
            return;
        }
        input_report_error(socket);
    }
    if (all_set(socket, SOCKET_SENDING | SOCKET_WRITABLE)) {
        socket->state &= ~SOCKET_SENDING;
        socket->events->sent(socket, 0);
    }
    if (input_is_ready(socket))
        make_due(self, socket);
}

inline void readiness_serve(struct readiness *self, struct io_socket *socket)
{
    if (UNLIKELY(socket->state & SOCKET_CONNECTING) && all_set(socket, SOCKET_WRITABLE))
        finish_connecting(self, socket);
    if (LIKELY(input_is_ready(socket))) {
        if (LIKELY(socket->events->kind == IO_STREAM))
            input_receive_stream(socket, &self->receive_block, self->transport.pool, false);
        else if (socket->events->kind == IO_LISTENER)
            input_accept(socket, -EAGAIN);
        else
            input_receive_datagrams(socket, &self->inbox);
    }
    if (UNLIKELY(socket->state & (SOCKET_HAS_ERROR | SOCKET_SENDING | SOCKET_READABLE)))
        serve_after_input(self, socket);
}

void readiness_note(struct readiness *self, struct io_socket *socket, uint32_t happened)
{
    if (UNLIKELY(socket->state & SOCKET_CLOSED))
        return;
    if (happened & EPOLLIN)
        socket->state |= SOCKET_READABLE;
    if (happened & EPOLLOUT)
        socket->state |= SOCKET_WRITABLE;
    if (UNLIKELY(happened & ~(EPOLLIN | EPOLLOUT))) {
        /* A read stops short at the end of input, at an error, and at the mark of urgent data. */
        socket->state |= SOCKET_READABLE | SOCKET_READ_TO_END;
        if (happened & EPOLLERR)
            socket->state |= SOCKET_WRITABLE | SOCKET_HAS_ERROR;
        if (happened & EPOLLHUP)
            socket->state |= SOCKET_WRITABLE | SOCKET_HUNG_UP;
    }
    if (!self->edge_triggered)
        drop_unwanted_interest(self, socket, happened);
    if (!(socket->state & SOCKET_DUE))
        readiness_serve(self, socket);
}

int readiness_attach(struct transport *transport, struct io_socket *socket)
{
    struct readiness *self = readiness_of(transport);
    socket->state = SOCKET_POLLS_IN;
    int err = self->poller->add(self, socket);
    if (err)
        return err;
    list_append(&self->waiting, &socket->node);
    transport->sockets++;
    return 0;
}

void readiness_set_reading(struct transport *transport, struct io_socket *socket, bool reading)
{
    struct readiness *self = readiness_of(transport);
    socket->state = reading ? socket->state | SOCKET_READING : socket->state & ~SOCKET_READING;
    if (!input_is_wanted(socket))
        return;
    poll_for(self, socket, SOCKET_POLLS_IN);
    if (socket->state & SOCKET_READABLE)
        make_due(self, socket);
}

void readiness_connect(struct transport *transport, struct io_socket *socket, const weir_address *address)
{
    struct readiness *self = readiness_of(transport);
    int code = connect(socket->fd, &address->as.any, address->len) < 0 ? errno : 0;
    socket->state |= SOCKET_CONNECTING;
    if (code == EINPROGRESS) {
        poll_for(self, socket, SOCKET_POLLS_OUT);
    } else {
        socket->state |= SOCKET_WRITABLE | (uint32_t)code << SOCKET_ERRNO_SHIFT;
        make_due(self, socket);
    }
}

static ssize_t wait_if_full(struct transport *transport, struct io_socket *socket, ssize_t result)
{
    if (LIKELY(result != -EAGAIN))
        return result;
    socket->state = (socket->state & ~SOCKET_WRITABLE) | SOCKET_SENDING;
    poll_for(readiness_of(transport), socket, SOCKET_POLLS_OUT);
    return IO_PENDING;
}

ssize_t readiness_send(struct transport *transport, struct io_socket *socket, struct msghdr *message)
{
    return wait_if_full(transport, socket, kernel_send(socket->fd, message));
}

ssize_t readiness_send_file(struct transport *transport, struct io_socket *socket, int file, uint64_t offset,
                            size_t len)
{
    bool blocks_signals = !readiness_of(transport)->shares_thread;
    return wait_if_full(transport, socket, kernel_send_file(socket->fd, file, offset, len, blocks_signals));
}

ssize_t readiness_send_datagrams(struct transport *transport, struct io_socket *socket,
                                 const struct io_datagram *datagrams, size_t count)
{
    return wait_if_full(transport, socket, kernel_send_datagrams(socket->fd, datagrams, count));
}

void readiness_close(struct transport *transport, struct io_socket *socket, enum io_close how)
{
    struct readiness *self = readiness_of(transport);
    self->poller->remove(self, socket);
    if (how == IO_RESET)
        kernel_reset_on_close(socket->fd);
    if (how != IO_DETACH)
        close(socket->fd);
    socket->state |= SOCKET_CLOSED;
    list_remove(&socket->node);
    list_append(&self->closed, &socket->node);
}
