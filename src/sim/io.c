/* io.c: what a loop sees of its sockets. It takes every liberty that transport.h allows: like epoll, a send
 * may finish at once; like io_uring, it may finish later, and reads may come after reading has stopped. */
#include "base/checking.h"
#include "sim/socket.h"

#include <unistd.h>
#include <weir/base/memory.h>

enum { RECEIVE_BYTES = 64 << 10, FILE_PIECE_BYTES = 16 << 10 };

/* The bits of io_socket.state. */
enum {
    READING = 1 << 0,
    OVERRUNS = 1 << 1,
    SENDING = 1 << 2,
    CONNECTING = 1 << 3,
    INPUT_ENDED = 1 << 4,
    FAILED = 1 << 5,
    CLOSED = 1 << 6
};

static struct sim_loop *loop_of(struct transport *transport)
{
    return CONTAINER_OF(transport, struct sim_loop, transport);
}

static struct sim_socket *socket_of(struct transport *transport, const struct io_socket *io)
{
    return sim_socket_find(loop_of(transport)->host->sim, io->fd);
}

/* Any event may close the socket and free it, so this is asked first, of `io`, which lasts. */
static bool is_open(const struct io_socket *io)
{
    return !(io->state & CLOSED);
}

static bool wants_input(const struct io_socket *io)
{
    return (io->state & (READING | OVERRUNS)) && !(io->state & (CONNECTING | INPUT_ENDED | FAILED | CLOSED));
}

static bool can_read(const struct io_socket *io, const struct sim_socket *socket)
{
    return wants_input(io) && socket->inbox_size && !socket->host->crashed;
}

static bool can_finish_send(const struct io_socket *io, const struct sim_socket *socket)
{
    /* As in Linux, a full buffer has to drain by a third. */
    size_t wanted = socket->late_send ? 1 : socket->outbox_limit / 3 + 1;
    return (io->state & SENDING) && (socket->error || sim_stream_room(socket) >= wanted);
}

void sim_io_notify(struct sim_socket *socket)
{
    struct io_socket *io = socket->io;
    if (!io || !list_is_empty(&io->node))
        return;
    if (can_read(io, socket) || (wants_input(io) && socket->fin_received) || can_finish_send(io, socket) ||
        ((io->state & CONNECTING) && !socket->connecting) || (socket->error && !(io->state & FAILED))) {
        list_append(&socket->loop->due, &io->node);
        sim_loop_rouse(socket->loop);
    }
}

/* Sending */

static int check_sendable(const struct sim_socket *socket)
{
    return socket->error ? socket->error : socket->fin_sent || !socket->established ? -EPIPE : 0;
}

static ssize_t send_now(struct sim_socket *socket, const struct iovec *parts, size_t count)
{
    weir_sim *sim = socket->host->sim;
    int err = check_sendable(socket);
    if (err)
        return err;
    size_t len = 0;
    for (size_t i = 0; i < count; i++)
        len += parts[i].iov_len;
    len = sim_part_of(sim, MIN(len, sim_stream_room(socket)), sim->weather.short_send_odds);
    err = sim_stream_send(socket, parts, len);
    return err ? err : (ssize_t)len;
}

static ssize_t put_off(struct io_socket *io, struct sim_socket *socket, struct msghdr *message)
{
    io->state |= SENDING;
    socket->late_send = message;
    sim_io_notify(socket);
    return IO_PENDING;
}

ssize_t sim_io_send(struct transport *transport, struct io_socket *io, struct msghdr *message)
{
    struct sim_socket *socket = socket_of(transport, io);
    weir_sim *sim = socket->host->sim;
    weir_sim_check(sim, !(io->state & SENDING), "#%u has two sends at once", socket->number);
    if (sim_one_in(sim, sim->weather.late_send_odds))
        return put_off(io, socket, message);
    if (!socket->error && !sim_stream_room(socket))
        return put_off(io, socket, NULL);
    return send_now(socket, message->msg_iov, message->msg_iovlen);
}

ssize_t sim_io_send_file(struct transport *transport, struct io_socket *io, int file, uint64_t offset,
                         size_t len)
{
    struct sim_socket *socket = socket_of(transport, io);
    if (!socket->error && !sim_stream_room(socket))
        return put_off(io, socket, NULL);
    uint8_t data[FILE_PIECE_BYTES];
    ssize_t got = pread(file, data, MIN(len, sizeof data), (off_t)offset);
    if (got <= 0)
        return got < 0 ? -errno : WEIR_ETRUNCATED;
    return send_now(socket, &(struct iovec){data, (size_t)got}, 1);
}

ssize_t sim_io_send_datagrams(struct transport *transport, struct io_socket *io,
                              const struct io_datagram *datagrams, size_t count)
{
    struct sim_socket *socket = socket_of(transport, io);
    weir_sim *sim = socket->host->sim;
    if (sim_one_in(sim, 4 * sim->weather.short_send_odds))
        return put_off(io, socket, NULL);
    count = sim_part_of(sim, count, sim->weather.short_send_odds);
    for (size_t i = 0; i < count; i++) {
        int err = sim_datagram_send(socket, &datagrams[i]);
        if (err)
            return i ? (ssize_t)i : err;
    }
    return (ssize_t)count;
}

int sim_io_shutdown(struct transport *transport, struct io_socket *io)
{
    struct sim_socket *socket = socket_of(transport, io);
    if (socket->error || !socket->established)
        return -ECONNRESET;
    SOCKET_TRACE(socket, "%s", "ends its output");
    sim_stream_shutdown(socket);
    return 0;
}

/* Receiving */

/* Each read has a block of its own, so that a sanitizer sees any use of it afterwards. */
static int receive_bytes(struct io_socket *io, struct sim_socket *socket)
{
    weir_sim *sim = socket->host->sim;
    size_t len = sim_part_of(sim, MIN(socket->inbox_size, RECEIVE_BYTES), sim->weather.split_odds);
    weir_block *block = weir_block_new(socket->loop->transport.pool, len);
    if (!block)
        return WEIR_ENOMEM;
    sim_stream_read(socket, weir_block_data(block), len);
    io->events->received(io, &(weir_bytes){weir_block_data(block), len, block});
    if (!weir_block_is_shared(block))
        memset(weir_block_data(block), CHECKING_POISON, len);
    weir_block_release(block);
    return 0;
}

static void fail(struct io_socket *io, struct sim_socket *socket, int status)
{
    SOCKET_TRACE(socket, "fails: %s", weir_strerror(status));
    if (socket->kind == IO_DATAGRAM)
        socket->error = 0;
    else
        io->state |= FAILED;
    io->events->failed(io, status);
}

static void receive(struct io_socket *io, struct sim_socket *socket)
{
    weir_sim *sim = socket->host->sim;
    int err = 0, count = 0, most = (int)sim_between(sim, 1, IO_RECEIVES_PER_TURN);
    for (; count < most && can_read(io, socket); count++) {
        if ((io->state & OVERRUNS) && (socket->inbox_size > RECEIVE_BYTES || sim_one_in(sim, 3)))
            io->state &= ~(uint32_t)OVERRUNS;
        if (socket->kind == IO_LISTENER)
            io->events->accepted(io, sim_socket_accept(socket));
        else if (socket->kind == IO_DATAGRAM)
            sim_datagram_deliver(socket);
        else if ((err = receive_bytes(io, socket)))
            break;
    }
    if (count && is_open(io))
        io->events->burst_ended(io);
    if (socket->kind == IO_DATAGRAM && can_read(io, socket))
        io->events->fell_behind(io);
    if (err && is_open(io))
        fail(io, socket, err);
}

/* Events */

static void finish_connecting(struct io_socket *io, struct sim_socket *socket)
{
    int status = socket->error;
    io->state = (io->state & ~(uint32_t)CONNECTING) | (status ? FAILED : 0);
    if (status)
        SOCKET_TRACE(socket, "cannot connect: %s", weir_strerror(status));
    else
        SOCKET_TRACE(socket, "%s", "is connected");
    io->events->connected(io, status);
}

static void finish_send(struct io_socket *io, struct sim_socket *socket)
{
    const struct msghdr *message = socket->late_send;
    socket->late_send = NULL;
    io->state &= ~(uint32_t)SENDING;
    io->events->sent(io, message ? send_now(socket, message->msg_iov, message->msg_iovlen) : 0);
}

static void serve(struct io_socket *io, struct sim_socket *socket)
{
    if ((io->state & CONNECTING) && !socket->connecting)
        finish_connecting(io, socket);
    if (can_read(io, socket))
        receive(io, socket);
    if (wants_input(io) && socket->fin_received && !socket->inbox_size) {
        io->state |= INPUT_ENDED;
        SOCKET_TRACE(socket, "%s", "reads the end of input");
        io->events->input_ended(io);
    }
    /* What arrived before a reset is delivered first. */
    if (!(io->state & (FAILED | CLOSED)) && socket->error && !can_read(io, socket))
        fail(io, socket, socket->error);
    if (is_open(io) && can_finish_send(io, socket))
        finish_send(io, socket);
    if (is_open(io))
        sim_io_notify(socket);
}

static struct io_socket *take_any(weir_sim *sim, struct list *list)
{
    struct list *node = sim_one_in(sim, 2) ? list->next : list->prev;
    list_remove(node);
    return CONTAINER_OF(node, struct io_socket, node);
}

bool sim_io_dispatch(struct transport *transport, bool expected)
{
    struct sim_loop *self = loop_of(transport);
    weir_sim *sim = self->host->sim;
    bool any = !list_is_empty(&self->ready) || !list_is_empty(&self->closed);
    struct list batch;
    (void)expected;
    transport->report = self->report;
    while (!list_is_empty(&self->ready)) {
        struct io_socket *io = take_any(sim, &self->ready);
        serve(io, socket_of(transport, io));
        sim_loop_dawdle(self);
    }
    list_init(&batch);
    list_splice(&batch, &self->closed);
    while (!list_is_empty(&batch)) {
        struct io_socket *io = take_any(sim, &batch);
        if (io->state & SENDING)
            io->events->sent(io, WEIR_ECANCELED);
        transport->sockets--;
        *io = (struct io_socket){.events = io->events, .fd = io->fd};
        io->events->closed(io);
    }
    return any;
}

/* Opening and closing */

int sim_io_attach(struct transport *transport, struct io_socket *io)
{
    struct sim_socket *socket = socket_of(transport, io);
    if (!socket || !socket->open || socket->host != loop_of(transport)->host)
        return -EBADF;
    if (socket->io)
        return WEIR_EEXIST;
    socket->io = io;
    socket->loop = loop_of(transport);
    list_init(&io->node);
    transport->sockets++;
    sim_io_notify(socket);
    return 0;
}

void sim_io_set_reading(struct transport *transport, struct io_socket *io, bool reading)
{
    if (!is_open(io))
        return;
    struct sim_socket *socket = socket_of(transport, io);
    weir_sim *sim = socket->host->sim;
    bool overruns = !reading && (io->state & READING) && sim_one_in(sim, sim->weather.overrun_odds);
    io->state = (io->state & ~(uint32_t)(READING | OVERRUNS)) | (reading ? READING : overruns ? OVERRUNS : 0);
    sim_io_notify(socket);
}

void sim_io_connect(struct transport *transport, struct io_socket *io, const weir_address *address)
{
    io->state |= CONNECTING;
    sim_stream_connect(socket_of(transport, io), address);
}

void sim_io_close(struct transport *transport, struct io_socket *io, enum io_close how)
{
    struct sim_socket *socket = socket_of(transport, io);
    socket->io = NULL;
    socket->late_send = NULL;
    if (how != IO_DETACH)
        sim_socket_close(socket, how == IO_RESET);
    io->state |= CLOSED;
    list_remove(&io->node);
    list_append(&loop_of(transport)->closed, &io->node);
    sim_loop_rouse(loop_of(transport));
}
