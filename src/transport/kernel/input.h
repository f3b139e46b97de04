/* input.h: the state that every I/O model keeps for a socket, and the input that they all take alike. */
#ifndef TRANSPORT_KERNEL_INPUT_H
#define TRANSPORT_KERNEL_INPUT_H

#include "transport/kernel/calls.h"

/* The bits of io_socket.state. */
enum {
    /* What the kernel has reported, and is yet to be acted on. */
    SOCKET_READABLE = 1 << 0,
    SOCKET_HAS_ERROR = 1 << 1,
    SOCKET_READ_TO_END = 1 << 2, /* the input may end, so a short read does not mean that it is drained */
    /* What the owner has asked for, and been told. */
    SOCKET_READING = 1 << 3,
    SOCKET_SENDING = 1 << 4, /* waits for room */
    SOCKET_CONNECTING = 1 << 5,
    SOCKET_INPUT_ENDED = 1 << 6,
    SOCKET_FAILED = 1 << 7,
    SOCKET_CLOSED = 1 << 8,
    SOCKET_DUE = 1 << 9, /* is in the transport's list of sockets to attend to */
    SOCKET_FIRST_FREE_BIT = 1 << 10,
    SOCKET_CANNOT_READ = SOCKET_CONNECTING | SOCKET_INPUT_ENDED | SOCKET_FAILED | SOCKET_CLOSED,
    /* The top byte holds the errno of a connect that failed at once. */
    SOCKET_ERRNO_SHIFT = 24
};

static inline bool input_is_wanted(const struct io_socket *socket)
{
    return (socket->state & (SOCKET_READING | SOCKET_CANNOT_READ)) == SOCKET_READING;
}

static inline bool input_is_ready(const struct io_socket *socket)
{
    const uint32_t ready = SOCKET_READING | SOCKET_READABLE;
    return (socket->state & (ready | SOCKET_CANNOT_READ)) == ready;
}

/* Each of these delivers events. The first three take one turn's share, while the socket is readable. */

/* `*spare` is the loop's block to receive into, or NULL. With `in_burst`, `burst_ended` is owed already. */
void input_receive_stream(struct io_socket *socket, weir_block **spare, weir_pool *pool, bool in_burst);
/* `first` is the result of an accept that has been done already, or -EAGAIN. */
void input_accept(struct io_socket *socket, int first);
void input_receive_datagrams(struct io_socket *socket, struct kernel_inbox **inbox);
void input_fail(struct io_socket *socket, int status);
/* Acts on SOCKET_HAS_ERROR. */
void input_report_error(struct io_socket *socket);

#endif
