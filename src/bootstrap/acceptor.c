/* acceptor.c: hands each accepted connection to a worker loop, where it becomes a channel. */
#include "bootstrap/server.h"
#include "channel/stream.h"

#include <weir/base/log.h>
#include <weir/base/recycler.h>

const weir_msg_type weir_accepted_type = WEIR_MSG_TYPE(.name = "accepted connection");

struct handover {
    struct loop_task task;
    weir_server *server;
    weir_loop *worker;
    int fd;
};

static weir_recycler spare_handovers = WEIR_RECYCLER(sizeof(struct handover), 256);

static int open_connection(const weir_server *server, weir_loop *worker, int fd)
{
    if (server->cohort.deadline_ns == 0) {
        struct network *network = loop_core(worker)->network;
        network->close(network, fd);
        return 0;
    }
    weir_channel *channel;
    int err = stream_open(worker, fd, server->address.as.any.sa_family, server->settings, &channel);
    if (!err) {
        channel_start(channel, server->options.setup, server->options.handler, server->options.arg);
        drain_ask_if_due(channel);
    }
    return err == WEIR_ECLOSED ? 0 : err;
}

static void free_handover(struct handover *handover)
{
    drain_let_go(handover->worker);
    cohort_leave(&handover->server->cohort);
    weir_recycler_put(&spare_handovers, handover);
}

static void take_over(struct loop_task *task, int status)
{
    struct handover *handover = CONTAINER_OF(task, struct handover, task);
    (void)status; /* a loop that cancels tasks is past CLOSING, so stream_open only closes the descriptor */
    int err = open_connection(handover->server, handover->worker, handover->fd);
    if (err)
        weir_log_limited(WEIR_LOG_WARNING, "open a connection on %s: %s",
                         weir_address_text(&handover->server->address).text, weir_strerror(err));
    free_handover(handover);
}

static int hand_over(struct accepted *accepted, weir_loop *worker)
{
    struct handover *handover = weir_recycler_get(&spare_handovers);
    if (!handover)
        return WEIR_ENOMEM;
    *handover = (struct handover){
        .task.run = take_over, .server = accepted->listener->server, .worker = worker, .fd = accepted->fd};
    cohort_join(&handover->server->cohort);
    drain_hold(worker);
    int err = loop_submit(worker, &handover->task);
    if (err)
        free_handover(handover);
    else
        accepted->fd = -1;
    return err == WEIR_ECLOSED ? 0 : err;
}

static int on_read(weir_ctx *ctx, weir_msg msg)
{
    struct accepted *accepted = (struct accepted *)(uintptr_t)weir_msg_as(msg, &weir_accepted_type);
    if (!accepted || accepted->fd < 0)
        return 0;
    struct listener *listener = accepted->listener;
    const weir_server *server = listener->server;
    weir_loop *worker =
        server->options.listener_per_loop ? listener->loop : weir_group_next(server->options.workers);
    int err;
    if (worker == listener->loop) {
        int fd = accepted->fd;
        accepted->fd = -1;
        err = open_connection(server, worker, fd);
    } else {
        err = hand_over(accepted, worker);
    }
    if (err)
        listener_back_off(listener, err);
    (void)ctx;
    return 0;
}

const weir_handler acceptor_handler = WEIR_HANDLER(.name = "acceptor", .read = on_read);

int weir_accepted_peer_address(weir_msg msg, weir_address *address)
{
    const struct accepted *accepted = weir_msg_as(msg, &weir_accepted_type);
    if (!accepted)
        return WEIR_ETYPE;
    struct network *network = loop_core(accepted->listener->loop)->network;
    return accepted->fd < 0 ? WEIR_ECLOSED : network->peer_address(network, accepted->fd, address);
}
