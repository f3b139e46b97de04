/* open.c: makes a UDP socket on the caller's thread, and its channel on the loop's. */
#include "bootstrap/handover.h"
#include "bootstrap/udp/udp.h"

#include <weir/loop/future.h>

struct opening {
    struct loop_task task;
    weir_loop *loop;
    weir_udp_options options;
    weir_address local, peer;
    struct bequest *bequest;
    struct udp_socket socket;
    weir_channel *channel;
    weir_error *error;
    weir_future *done;
};

static int read_options(struct opening *opening, const weir_udp_options *given, weir_error *error)
{
    weir_udp_options *options = &opening->options;
    if (weir_options_copy(options, sizeof *options, given))
        return weir_error_set(error, WEIR_EINVAL, "UDP options must come from WEIR_UDP");
    bool has_address = options->address || options->peer;
    if (has_address == (options->inherited_fd != NULL))
        return weir_error_set(error, WEIR_EINVAL,
                              "a UDP channel needs `address` or `peer`, or else `inherited_fd`");
    int err = options->address ? weir_address_parse(options->address, &opening->local, error) : 0;
    if (err || !options->peer || (err = weir_address_parse(options->peer, &opening->peer, error)))
        return err;
    if (opening->peer.as.any.sa_family != AF_UNIX && !weir_address_port(&opening->peer))
        return weir_error_set(error, WEIR_EINVAL, "UDP peer %s needs a port",
                              weir_address_text(&opening->peer).text);
    return 0;
}

static int make_socket(struct opening *opening, struct network *network, const weir_socket_options *options)
{
    /* A Unix socket needs a name to be answered. Binding it to none makes the kernel pick one. */
    static const weir_address any_name = {sizeof(sa_family_t), {.any.sa_family = AF_UNIX}};
    const int *inherited = opening->bequest ? opening->bequest->fds : opening->options.inherited_fd;
    opening->socket.is_inherited = inherited;
    if (inherited)
        return network->inherit_datagram ? network->inherit_datagram(network, *inherited, options)
                                         : WEIR_ENOTSUP;
    int family = (opening->local.len ? opening->local : opening->peer).as.any.sa_family;
    const weir_address *local = opening->local.len ? &opening->local : family == AF_UNIX ? &any_name : NULL;
    return network->open(network, IO_DATAGRAM, family, local, options);
}

static int prepare_socket(struct opening *opening, struct network *network, weir_error *error)
{
    struct udp_socket *socket = &opening->socket;
    int err = opening->peer.len ? network->set_peer(network, socket->fd, &opening->peer) : 0;
    if (err)
        return weir_error_set(error, err, "connect to %s", weir_address_text(&opening->peer).text);
    socket->peer = opening->peer;
    if (socket->is_inherited && network->peer_address(network, socket->fd, &socket->peer))
        socket->peer = (weir_address){0};
    err = network->local_address(network, socket->fd, &socket->local);
    if (err)
        return weir_error_set(error, err, "read the local address");
    return udp_tune(network, socket, &opening->options, error);
}

static int open_socket(struct opening *opening, weir_error *error)
{
    struct network *network = loop_core(opening->loop)->network;
    struct udp_socket *socket = &opening->socket;
    weir_socket_options options;
    if (weir_options_copy(&options, sizeof options, opening->options.socket))
        return weir_error_set(error, WEIR_EINVAL, "socket options must come from WEIR_SOCKET");
    bool binds_here = opening->local.len && weir_loop_io(opening->loop) != WEIR_IO_SIM;
    if (binds_here && !opening->peer.len)
        opening->bequest = bequest_claim(&opening->local, true);
    socket->owns_file = opening->bequest ? opening->bequest->flags & HANDOVER_OWNS_FILE : binds_here;
    socket->wants_any_port = opening->local.len && !weir_address_port(&opening->local);
    socket->traffic_class = (uint8_t)(options.traffic_class & ~ECN_BITS);
    socket->fd = make_socket(opening, network, &options);
    if (socket->fd < 0)
        return weir_error_set(error, socket->fd, "make the socket");
    int err = prepare_socket(opening, network, error);
    if (err)
        network->close(network, socket->fd);
    else if (opening->options.bound)
        *opening->options.bound = socket->local;
    return err;
}

static int open_channel(struct opening *opening)
{
    int err = udp_carrier_open(opening->loop, &opening->socket, &opening->options, &opening->channel,
                               opening->error);
    if (!err)
        weir_channel_retain(opening->channel);
    return err;
}

static void open_as_task(struct loop_task *task, int status)
{
    struct opening *opening = CONTAINER_OF(task, struct opening, task);
    (void)status; /* a loop that cancels tasks is past CLOSING, and refuses the channel */
    weir_future *done = weir_future_retain(opening->done);
    weir_future_callback(done, open_channel(opening));
}

/* A simulated loop shares its test's thread, and would never turn while that waits. */
static int open_in_simulation(struct opening *opening)
{
    weir_loop *previous = loop_enter(opening->loop);
    int err = open_channel(opening);
    loop_leave(previous);
    struct transport *transport = loop_core(opening->loop)->transport;
    if (transport)
        transport->ops->wake(transport);
    return err;
}

static int open_from_outside(struct opening *opening)
{
    if (weir_loop_io(opening->loop) == WEIR_IO_SIM && (!weir_loop_current() || loop_is_starting_up()))
        return open_in_simulation(opening);
    opening->task.run = open_as_task;
    int err = weir_loop_current() ? WEIR_ETHREAD : weir_future_new(NULL, &opening->done);
    if (!err)
        err = loop_submit(opening->loop, &opening->task);
    if (err) {
        struct network *network = loop_core(opening->loop)->network;
        network->close(network, opening->socket.fd);
        loop_explain_refusal(opening->loop, err, opening->error);
    } else {
        err = weir_future_wait(opening->done, WEIR_UNLIMITED);
    }
    weir_future_release(opening->done);
    return err;
}

int weir_udp_open(weir_loop *loop, const weir_udp_options *options, weir_channel **channel, weir_error *error)
{
    weir_error unwanted;
    struct opening opening = {.loop = loop, .error = error ? error : &unwanted};
    int err = read_options(&opening, options, error);
    if (err)
        return err;
    err = open_socket(&opening, error);
    if (!err)
        err = weir_loop_is_current(loop) ? open_channel(&opening) : open_from_outside(&opening);
    bequest_settle(opening.bequest, !err);
    if (err && opening.options.inherited_fd) {
        weir_error_prefix(error, "open UDP on inherited descriptor %d", *opening.options.inherited_fd);
    } else if (err) {
        bool binds = opening.options.address;
        weir_error_prefix(error, "open UDP %s %s", binds ? "on" : "to",
                          weir_address_text(binds ? &opening.local : &opening.peer).text);
    } else if (channel) {
        *channel = opening.channel;
    } else {
        weir_channel_release(opening.channel);
    }
    return err;
}
