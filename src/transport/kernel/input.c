/* input.c: delivers bytes, connections, datagrams and errors. Any event may pause or close the socket. */
#include "transport/kernel/input.h"

#include "base/checking.h"
#include "buffer/block.h"
#include "support/util.h"

enum { RECEIVE_BYTES = 64 << 10, DATAGRAM_BATCHES_PER_TURN = 2 };

/* The block is checked as late as possible: by then a reply that shared it has usually been sent. */
static weir_block *block_to_receive_into(weir_block **block, weir_pool *pool)
{
    if (UNLIKELY(!*block || block_has_other_holders(*block))) {
        weir_block_release(*block);
        *block = weir_block_new(pool, RECEIVE_BYTES);
    }
    return *block;
}

void input_receive_stream(struct io_socket *socket, weir_block **spare, weir_pool *pool, bool in_burst)
{
    int receives = in_burst;
    ssize_t result;
    do {
        weir_block *block = block_to_receive_into(spare, pool);
        if (UNLIKELY(!block)) {
            result = WEIR_ENOMEM;
            break;
        }
        uint8_t *data = weir_block_data(block);
        result = recv(socket->fd, data, RECEIVE_BYTES, MSG_DONTWAIT);
        if (UNLIKELY(result <= 0)) {
            result = result < 0 ? -errno : 0;
            break;
        }
        if (result < RECEIVE_BYTES && !(socket->state & SOCKET_READ_TO_END) && !socket->events->is_unix)
            socket->state &= ~SOCKET_READABLE;
        socket->events->received(socket, &(weir_bytes){data, (size_t)result, block});
        /* So that a view which was not kept points to freed memory, and not to the next input. */
        if (UNLIKELY(checking_spends_blocks)) {
            weir_block_release(block);
            *spare = NULL;
        }
    } while (++receives < IO_RECEIVES_PER_TURN && input_is_ready(socket));

    if (result == -EAGAIN)
        socket->state &= ~(SOCKET_READABLE | SOCKET_READ_TO_END);
    if (receives && !(socket->state & SOCKET_CLOSED))
        socket->events->burst_ended(socket);
    if (LIKELY(result > 0) || result == -EAGAIN || (socket->state & SOCKET_CLOSED))
        return;
    if (result < 0) {
        input_fail(socket, (int)result);
    } else {
        socket->state |= SOCKET_INPUT_ENDED;
        socket->events->input_ended(socket);
    }
}

static bool deliver_connection(struct io_socket *socket, int fd)
{
    if (fd < 0) {
        if (fd == -EAGAIN || kernel_concerns_one_connection(fd))
            return false;
        socket->state &= ~SOCKET_READING;
    }
    socket->events->accepted(socket, fd);
    return true;
}

void input_accept(struct io_socket *socket, int first)
{
    bool any = deliver_connection(socket, first);
    for (int i = any; i < IO_ACCEPTS_PER_TURN && input_is_ready(socket); i++) {
        int fd = kernel_accept(socket->fd);
        if (fd == -EAGAIN)
            socket->state &= ~SOCKET_READABLE;
        any |= deliver_connection(socket, fd);
    }
    if (any && !(socket->state & SOCKET_CLOSED))
        socket->events->burst_ended(socket);
}

void input_receive_datagrams(struct io_socket *socket, struct kernel_inbox **inbox)
{
    for (int batch = 0; batch < DATAGRAM_BATCHES_PER_TURN && input_is_ready(socket); batch++) {
        const struct io_datagram *datagrams;
        int count = kernel_receive_datagrams(socket->fd, inbox, &datagrams);
        if (count < 0 && count != -EAGAIN) {
            input_fail(socket, count);
            continue;
        }
        if (count < KERNEL_DATAGRAM_BATCH)
            socket->state &= ~SOCKET_READABLE;
        for (int i = 0; i < count && !(socket->state & SOCKET_CLOSED); i++)
            socket->events->received_datagram(socket, &datagrams[i]);
        if (count > 0 && !(socket->state & SOCKET_CLOSED))
            socket->events->burst_ended(socket);
    }
    if (input_is_ready(socket))
        socket->events->fell_behind(socket);
}

void input_fail(struct io_socket *socket, int status)
{
    if (socket->events->kind != IO_DATAGRAM)
        socket->state |= SOCKET_FAILED;
    socket->events->failed(socket, status);
}

void input_report_error(struct io_socket *socket)
{
    socket->state &= ~SOCKET_HAS_ERROR;
    if (socket->state & (SOCKET_FAILED | SOCKET_CLOSED))
        return;
    /* There is none if a send or a receive has reported it meanwhile. */
    int status = kernel_take_error(socket->fd);
    if (status)
        input_fail(socket, status);
}
