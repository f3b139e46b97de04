/* listener.c: a listening socket, as the carrier of a channel whose reads are new connections. */
#include "bootstrap/server.h"

#include <weir/base/log.h>
#include <weir/channel/carrier.h>
#include <weir/channel/drain.h>

enum { RETRY_MS = 100, QUIET_MS = 10000, LONGEST_BACKLOG = 1 << 16 };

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
    weir_server *server = listener->server;
    if (listener->workers.began)
        drain_unwatch(server->first_worker, &listener->workers);
    if (listener->holds_workers)
        drain_let_go(server->first_worker);
    server_listener_closed(server);
    cohort_leave(&server->cohort);
}

static void closed(struct io_socket *socket)
{
    finish(listener_of(socket));
}

/* Draining */

/* What waits in a socket that lives on in another process is that one's to answer. */
static bool owes_backlog(const struct listener *listener)
{
    const weir_server *server = listener->server;
    return !server->options.inherited_fd && !server->has_lent_socket && server->custody != SERVER_HANDED_OVER;
}

/* Closing the socket would reset what waits in it. Returns false if a pause or a shortage has come first. */
static bool take_backlog(struct listener *listener)
{
    struct network *network = loop_core(listener->loop)->network;
    for (; listener->backlog_left && owes_backlog(listener); listener->backlog_left--) {
        if (listener->waiting.bytes.len || listener->backs_off)
            return false;
        int fd = network->accept(network, listener->fd);
        if (fd == WEIR_EAGAIN)
            break;
        accepted(&listener->socket, fd);
        burst_ended(&listener->socket);
    }
    return !listener->waiting.bytes.len;
}

static void go_on_draining(struct listener *listener)
{
    if (listener->is_draining && take_backlog(listener))
        weir_ctx_close(listener->carrier);
}

static void begin_draining(struct listener *listener)
{
    size_t backlog = listener->server->options.backlog;
    if (listener->is_draining)
        return;
    listener->is_draining = true;
    /* Linux queues one more than it is asked to. The bound keeps out those that go on coming. */
    listener->backlog_left = backlog && backlog < LONGEST_BACKLOG ? backlog + 1 : LONGEST_BACKLOG;
    weir_ctx_hold_drain(listener->carrier, true);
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
    go_on_draining(listener);
    return 0;
}

static int retry(weir_ctx *ctx)
{
    struct listener *listener = weir_ctx_arg(ctx);
    listener->backs_off = false;
    update_accepting(listener);
    go_on_draining(listener);
    return 0;
}

/* A drain closes the listener whatever its handlers do, or it would go on taking connections. */
static int event(weir_ctx *ctx, weir_msg msg)
{
    struct listener *listener = weir_ctx_arg(ctx);
    if (msg.type != &weir_drain_event)
        return weir_ctx_fire_event(ctx, msg);
    if (loop_is_stopping(listener->loop) || loop_is_stopping(listener->server->first_worker))
        server_announce_stop(listener->server);
    bool has_time = weir_channel_drain_ms(ctx->channel) > 0;
    if (has_time)
        begin_draining(listener);
    /* Its handlers hear of the drain once they have seen the backlog, or as much as they let in. */
    bool is_done = !has_time || take_backlog(listener);
    weir_ctx_fire_event(ctx, msg);
    return is_done ? weir_ctx_close(ctx) : 0;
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

static void workers_drain(struct drain_watcher *watcher)
{
    listener_drain(CONTAINER_OF(watcher, struct listener, workers));
}

/* A listener in another group stops when its workers drain, and they wait for its backlog. */
static int join_workers(struct listener *listener)
{
    const weir_server *server = listener->server;
    if (loop_state(listener->loop) != LOOP_RUNNING)
        return WEIR_ECLOSED;
    if (!server->options.acceptors || server->options.acceptors == server->options.workers)
        return 0;
    listener->holds_workers = !loop_has_owner(listener->loop);
    if (listener->holds_workers)
        drain_hold(server->first_worker);
    listener->workers.began = workers_drain;
    return drain_watch(server->first_worker, &listener->workers);
}

static void start(struct loop_task *task, int status)
{
    static const weir_handler carrier = WEIR_HANDLER(.name = "listener", .added = added, .resume = resume,
                                                     .timer = retry, .removed = removed, .event = event);
    struct listener *listener = CONTAINER_OF(task, struct listener, start);
    weir_server *server = listener->server;
    weir_error error;
    weir_ctx *ctx;
    (void)status; /* a loop that cancels tasks is no longer RUNNING */
    int err = join_workers(listener);
    if (err)
        weir_error_set(&error, err, "the group is draining");
    else
        err = weir_channel_open(listener->loop, &WEIR_CARRIER(.handler = &carrier, .arg = listener), &ctx,
                                &error);
    if (err) {
        give_up(listener, &error);
        return;
    }
    listener->carrier = ctx;
    err = pipeline_add_anchor(ctx->channel, weir_stage_of(&acceptor_handler, NULL), CTX_LAST_ANCHOR, NULL);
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
    cohort_join(&listener->server->cohort);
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

static void drain(struct loop_task *task, int status)
{
    struct listener *listener = CONTAINER_OF(task, struct listener, drain);
    if (listener->carrier)
        drain_ask(listener->carrier->channel);
    server_release(listener->server);
}

static void stop(struct loop_task *task, int status)
{
    struct listener *listener = CONTAINER_OF(task, struct listener, stop);
    weir_ctx *carrier = listener->carrier;
    /* A drain that was asked for first may not have had its turn yet. */
    if (carrier && weir_channel_is_open(carrier->channel) && weir_channel_drain_ms(carrier->channel)) {
        begin_draining(listener);
        take_backlog(listener);
    }
    if (carrier)
        weir_ctx_close(carrier);
    server_release(listener->server);
}

/* A task can be in the loop's queue only once. */
static void submit_once(struct listener *listener, atomic_bool *was_submitted, struct loop_task *task,
                        void (*run)(struct loop_task *task, int status))
{
    if (atomic_exchange(was_submitted, true))
        return;
    server_retain(listener->server);
    task->run = run;
    if (loop_submit(listener->loop, task))
        server_release(listener->server);
}

void listener_drain(struct listener *listener)
{
    submit_once(listener, &listener->is_told_to_drain, &listener->drain, drain);
}

void listener_stop(struct listener *listener)
{
    submit_once(listener, &listener->is_told_to_stop, &listener->stop, stop);
}
