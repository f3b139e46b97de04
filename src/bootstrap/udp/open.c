/* open.c: makes a UDP socket on the caller's thread, and its channel on the loop's. */
#include "bootstrap/udp/udp.h"

#include <weir/loop/future.h>

struct opening {
    struct loop_task task;
    weir_loop *loop;
    weir_udp_options options;
    weir_address local, peer;
    int fd;
    weir_channel *channel;
    weir_error *error;
    weir_future *done;
};

static int read_address(const char *text, weir_address *address, weir_error *error)
{
    int err = text ? weir_address_parse(text, address, error) : 0;
    if (!err && address->as.any.sa_family == AF_UNIX)
        return weir_error_set(error, WEIR_EINVAL, "UDP needs an IP address, not %s",
                              weir_address_text(address).text);
    return err;
}

static int read_options(struct opening *opening, const weir_udp_options *given, weir_error *error)
{
    weir_udp_options *options = &opening->options;
    if (weir_options_copy(options, sizeof *options, given))
        return weir_error_set(error, WEIR_EINVAL, "UDP options must come from WEIR_UDP");
    if (!options->address && !options->peer)
        return weir_error_set(error, WEIR_EINVAL, "a UDP channel needs `address` or `peer`");
    int err = read_address(options->address, &opening->local, error);
    if (!err)
        err = read_address(options->peer, &opening->peer, error);
    if (!err && options->peer && !weir_address_port(&opening->peer))
        return weir_error_set(error, WEIR_EINVAL, "UDP peer %s needs a port",
                              weir_address_text(&opening->peer).text);
    return err;
}

static int open_socket(struct opening *opening, weir_error *error)
{
    struct network *network = loop_core(opening->loop)->network;
    const weir_udp_options *options = &opening->options;
    weir_socket_options socket;
    if (weir_options_copy(&socket, sizeof socket, options->socket))
        return weir_error_set(error, WEIR_EINVAL, "socket options must come from WEIR_SOCKET");
    const weir_address *local = options->address ? &opening->local : NULL;
    int family = (local ? local : &opening->peer)->as.any.sa_family;
    int fd = network->open(network, IO_DATAGRAM, family, local, &socket);
    if (fd < 0)
        return weir_error_set(error, fd, "make the socket");

    int err = multicast_configure(network, fd, family, options, error);
    if (!err && options->peer && (err = network->set_peer(network, fd, &opening->peer)))
        weir_error_set(error, err, "connect to %s", weir_address_text(&opening->peer).text);
    if (!err && options->bound && (err = network->local_address(network, fd, options->bound)))
        weir_error_set(error, err, "read the local address");
    if (err)
        network->close(network, fd);
    opening->fd = fd;
    return err;
}

static int open_channel(struct opening *opening)
{
    int err = udp_carrier_open(opening->loop, opening->fd, &opening->peer, &opening->options,
                               &opening->channel, opening->error);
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
    if (weir_loop_io(opening->loop) == WEIR_IO_SIM && !weir_loop_current())
        return open_in_simulation(opening);
    opening->task.run = open_as_task;
    int err = weir_loop_current() ? WEIR_ETHREAD : weir_future_new(NULL, &opening->done);
    if (!err)
        err = loop_submit(opening->loop, &opening->task);
    if (err) {
        struct network *network = loop_core(opening->loop)->network;
        network->close(network, opening->fd);
        weir_error_set(opening->error, err, "wait for the loop");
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
    if (err) {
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
