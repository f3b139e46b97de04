/* listener.c: a listening socket, as the carrier of a channel whose reads are new connections. */
#include "bootstrap/server.h"

#include <weir/base/log.h>
#include <weir/channel/carrier.h>

enum { RETRY_MS = 100, QUIET_MS = 10000 };

static struct listener *listener_of(struct io_socket *socket)
{
    return CONTAINER_OF(socket, struct listener, socket);
}

static void close_descriptor(const struct listener *listener, int fd)
{
    struct network *network = loop_core(listener->loop)->network;
    if (fd >= 0)
        network->close(network, fd);
}

static void update_accepting(struct listener *listener)
{
    struct transport *transport = loop_core(listener->loop)->transport;
    transport->ops->set_reading(transport, &listener->socket,
                                !listener->backs_off && !weir_ctx_is_paused(listener->carrier));
}

void listener_back_off(struct listener *listener, int err)
{
    uint64_t now_ns = weir_loop_now_ns(listener->loop);
    bool is_news = now_ns >= listener->quiet_until_ns;
    listener->quiet_until_ns = deadline_after(now_ns, QUIET_MS);
    listener->backs_off = true;
    update_accepting(listener);
    weir_ctx_start_timer(listener->carrier, RETRY_MS);
    if (is_news)
        weir_ctx_report(listener->carrier, err, "accept on %s (will try again every %d ms)",
                        weir_address_text(&listener->server->address).text, RETRY_MS);
}

static void fire_accepted(struct listener *listener, int fd)
{
    if (UNLIKELY(listener->unconfigured)) {
        struct network *network = loop_core(listener->loop)->network;
        listener->unconfigured--;
        /* The listener took these options, so this fails only on a connection that has been reset. */
        (void)network->configure(network, fd, &listener->server->socket);
    }
    struct accepted accepted = {listener, fd};
    weir_ctx_fire_read(listener->carrier, weir_msg_of(&weir_accepted_type, &accepted));
    close_descriptor(listener, accepted.fd);
}

static bool take_waiting(struct listener *listener, int *fd)
{
    weir_bytes front = weir_bytes_take(&listener->waiting.bytes, sizeof *fd);
    if (front.len)
        memcpy(fd, front.data, sizeof *fd);
    return front.len;
}

/* The socket's events */

static void accepted(struct io_socket *socket, int fd)
{
    struct listener *listener = listener_of(socket);
    if (fd < 0)
        listener_back_off(listener, fd);
    else if (!listener->waiting.bytes.len && !weir_ctx_is_paused(listener->carrier))
        fire_accepted(listener, fd);
    else if (weir_buf_append(&listener->waiting, &fd, sizeof fd))
        close_descriptor(listener, fd);
    if (weir_ctx_is_paused(listener->carrier))
        update_accepting(listener);
}

static void burst_ended(struct io_socket *socket)
{
    weir_ctx_fire_read_complete(listener_of(socket)->carrier);
}

static void failed(struct io_socket *socket, int status)
{
    listener_back_off(listener_of(socket), status);
}

static void finish(struct listener *listener)
{
    server_listener_closed(listener->server);
    server_release(listener->server);
}

static void closed(struct io_socket *socket)
{
    finish(listener_of(socket));
}

/* The carrier's hooks */

static int added(weir_ctx *ctx)
{
    static const struct io_events events = {.kind = IO_LISTENER,
                                            .accepted = accepted,
                                            .burst_ended = burst_ended,
                                            .failed = failed,
                                            .closed = closed};
    struct listener *listener = weir_ctx_arg(ctx);
    struct transport *transport = loop_core(listener->loop)->transport;
    listener->socket = (struct io_socket){.events = &events, .fd = listener->fd};
    carrier_lend_socket(ctx, listener->fd);
    return transport->ops->attach(transport, &listener->socket);
}

static int resume(weir_ctx *ctx)
{
    struct listener *listener = weir_ctx_arg(ctx);
    for (int fd; !weir_ctx_is_paused(ctx) && take_waiting(listener, &fd);)
        fire_accepted(listener, fd);
    update_accepting(listener);
    return 0;
}

static int retry(weir_ctx *ctx)
{
    struct listener *listener = weir_ctx_arg(ctx);
    listener->backs_off = false;
    update_accepting(listener);
    return 0;
}

/* A drain closes the listener whatever its handlers do, or it would go on taking connections. */
static int event(weir_ctx *ctx, weir_msg msg)
{
    const struct listener *listener = weir_ctx_arg(ctx);
    if (msg.type == &weir_drain_event)
        server_announce_stop(listener->server);
    weir_ctx_fire_event(ctx, msg);
    return msg.type == &weir_drain_event ? weir_ctx_close(ctx) : 0;
}

static void removed(weir_ctx *ctx)
{
    struct listener *listener = weir_ctx_arg(ctx);
    struct transport *transport = loop_core(listener->loop)->transport;
    listener->carrier = NULL;
    for (int fd; take_waiting(listener, &fd);)
        close_descriptor(listener, fd);
    weir_buf_release(&listener->waiting);
    server_listener_closing(listener->server);
    transport->ops->close(transport, &listener->socket, IO_CLOSE);
}

/* Starting and stopping */

static void give_up(struct listener *listener, const weir_error *error)
{
    server_listener_closing(listener->server);
    close_descriptor(listener, listener->fd);
    server_listener_started(listener->server, error);
    finish(listener);
}

static void start(struct loop_task *task, int status)
{
    static const weir_handler carrier = WEIR_HANDLER(.name = "listener", .added = added, .resume = resume,
                                                     .timer = retry, .removed = removed, .event = event);
    struct listener *listener = CONTAINER_OF(task, struct listener, start);
    weir_server *server = listener->server;
    weir_error error;
    weir_ctx *ctx;
    (void)status; /* a loop that cancels tasks is draining, and refuses the channel */
    if (weir_channel_open(listener->loop, &WEIR_CARRIER(.handler = &carrier, .arg = listener), &ctx,
                          &error)) {
        give_up(listener, &error);
        return;
    }
    listener->carrier = ctx;
    int err =
        pipeline_add_anchor(ctx->channel, weir_stage_of(&acceptor_handler, NULL), CTX_LAST_ANCHOR, NULL);
    if (err)
        channel_abort(ctx->channel, weir_error_set(&error, err, "add the acceptor"));
    else
        err = channel_build(ctx->channel, server->options.listener_setup, NULL, server->options.arg, &error);
    if (!err)
        update_accepting(listener);
    server_listener_started(server, err ? &error : NULL);
}

void listener_start(struct listener *listener)
{
    server_retain(listener->server);
    listener->start.run = start;
    if (weir_loop_is_current(listener->loop)) {
        start(&listener->start, 0);
        return;
    }
    weir_error error;
    int err = loop_submit(listener->loop, &listener->start);
    if (err) {
        weir_error_set(&error, err, "use the loop");
        give_up(listener, &error);
    }
}

static void stop(struct loop_task *task, int status)
{
    struct listener *listener = CONTAINER_OF(task, struct listener, stop);
    (void)status;
    if (listener->carrier)
        weir_ctx_close(listener->carrier);
    server_release(listener->server);
}

void listener_stop(struct listener *listener)
{
    /* The task can be in the loop's queue only once. */
    if (atomic_exchange(&listener->is_told_to_stop, true))
        return;
    server_retain(listener->server);
    listener->stop.run = stop;
    if (loop_submit(listener->loop, &listener->stop))
        server_release(listener->server);
}
