/* socket.c: a host's descriptors and ports, and the calls of its struct network. */
#include "sim/socket.h"

#include "base/random.h"

#include <netinet/udp.h>
#include <stdio.h>
#include <weir/base/memory.h>

enum { FIRST_PORT = 32768, PORTS = 28232, MAX_BACKLOG = 4096, DATAGRAM_BUFFER_BYTES = 208 << 10 };

static weir_sim_host *host_of(struct network *network)
{
    return CONTAINER_OF(network, weir_sim_host, network);
}

static int make_room(weir_sim *sim)
{
    if (sim->socket_count < sim->socket_capacity)
        return 0;
    size_t capacity = MAX(2 * sim->socket_capacity, 64);
    struct sim_socket **sockets = weir_realloc(sim->sockets, capacity * sizeof(struct sim_socket *));
    if (!sockets)
        return WEIR_ENOMEM;
    sim->sockets = sockets;
    sim->socket_capacity = capacity;
    return 0;
}

struct sim_socket *sim_socket_new(weir_sim_host *host, enum io_kind kind, int family,
                                  const weir_socket_options *options)
{
    weir_sim *sim = host->sim;
    struct sim_socket *socket = make_room(sim) ? NULL : weir_calloc(1, sizeof *socket);
    if (!socket || sim_event_init(sim, &socket->wire, sim_stream_carry)) {
        weir_free(socket);
        return NULL;
    }
    socket->host = host;
    socket->kind = kind;
    socket->family = family;
    socket->open = true;
    if (options)
        socket->options = *options;
    size_t usual = kind == IO_DATAGRAM ? DATAGRAM_BUFFER_BYTES : sim->weather.buffer_bytes;
    socket->inbox_limit = socket->options.receive_buffer_bytes ? socket->options.receive_buffer_bytes : usual;
    socket->outbox_limit = socket->options.send_buffer_bytes ? socket->options.send_buffer_bytes : usual;
    list_init(&socket->in_bound);
    list_init(&socket->in_backlog);
    list_init(&socket->inbox);
    list_init(&socket->outbox);
    list_append(&host->sockets, &socket->in_host);
    socket->fd = SIM_FIRST_FD + (int)sim->socket_count;
    sim->sockets[sim->socket_count++] = socket;
    return socket;
}

void sim_socket_free(struct sim_socket *socket)
{
    weir_sim *sim = socket->host->sim;
    if (socket->kind == IO_STREAM)
        sim_stream_sever(socket);
    while (socket->kind == IO_DATAGRAM && !list_is_empty(&socket->inbox))
        weir_free(sim_datagram_take(socket));
    while (!list_is_empty(&socket->inbox))
        list_remove(socket->inbox.next);
    sim->sockets[socket->fd - SIM_FIRST_FD] = NULL;
    sim_event_destroy(sim, &socket->wire);
    list_remove(&socket->in_host);
    list_remove(&socket->in_bound);
    list_remove(&socket->in_backlog);
    weir_free(socket);
}

struct sim_socket *sim_socket_find(const weir_sim *sim, int fd)
{
    size_t index = (size_t)fd - SIM_FIRST_FD;
    return index < sim->socket_count ? sim->sockets[index] : NULL;
}

static struct sim_socket *find_open(struct network *network, int fd)
{
    struct sim_socket *socket = sim_socket_find(host_of(network)->sim, fd);
    return socket && socket->open ? socket : NULL;
}

void sim_socket_close(struct sim_socket *socket, bool reset)
{
    SOCKET_TRACE(socket, "%s", reset ? "aborts" : "closes");
    if (socket->kind == IO_STREAM) {
        list_remove(&socket->in_bound);
        sim_stream_close(socket, reset);
        return;
    }
    while (socket->kind == IO_LISTENER && !list_is_empty(&socket->inbox)) {
        struct sim_socket *waiting = CONTAINER_OF(socket->inbox.next, struct sim_socket, in_backlog);
        list_remove(&waiting->in_backlog);
        sim_stream_close(waiting, true);
    }
    sim_socket_free(socket);
}

/* Ports */

/* Whether what is sent to `address` would reach the socket. */
static bool covers(const struct sim_socket *socket, const weir_address *address)
{
    if (!sim_address_is_any(&socket->local))
        return weir_address_equal(&socket->local, address);
    int family = address->as.any.sa_family;
    bool dual = socket->family == AF_INET6 && !socket->options.ipv6_only && family == AF_INET;
    return (family == socket->family || dual) &&
           weir_address_port(address) == weir_address_port(&socket->local);
}

static bool is_taken(const struct sim_socket *socket, bool may_share)
{
    LIST_FOR_EACH (node, &socket->host->bound) {
        const struct sim_socket *other = CONTAINER_OF(node, struct sim_socket, in_bound);
        bool shared = may_share && other->options.reuse_port && socket->family != AF_UNIX;
        if (!shared && (other->kind == IO_DATAGRAM) == (socket->kind == IO_DATAGRAM) &&
            (covers(other, &socket->local) || covers(socket, &other->local)))
            return true;
    }
    return false;
}

static int pick_port(struct sim_socket *socket)
{
    weir_sim_host *host = socket->host;
    for (int tries = 0; tries < PORTS; tries++) {
        weir_address_set_port(&socket->local, (uint16_t)(FIRST_PORT + host->last_port));
        host->last_port = (uint16_t)((host->last_port + 1) % PORTS);
        if (!is_taken(socket, false))
            return 0;
    }
    return -EADDRINUSE;
}

/* An abstract name, as Linux gives to a Unix socket that is bound to none. */
static void pick_name(struct sim_socket *socket)
{
    char *path = socket->local.as.local.sun_path;
    int len =
        snprintf(path + 1, sizeof socket->local.as.local.sun_path - 1, "%05x", socket->fd - SIM_FIRST_FD);
    socket->local.len += (socklen_t)(1 + len);
}

static int bind_to(struct sim_socket *socket, const weir_address *address)
{
    socket->local = sim_address_plain(address);
    if (sim_route(socket->host, &socket->local) != socket->host)
        return -EADDRNOTAVAIL;
    int err = 0;
    socket->has_any_port = socket->family != AF_UNIX && !weir_address_port(address);
    if (socket->has_any_port)
        err = pick_port(socket);
    else if (address->len == sizeof(sa_family_t))
        pick_name(socket);
    else if (is_taken(socket, socket->options.reuse_port))
        err = -EADDRINUSE;
    if (!err)
        list_append(&socket->host->bound, &socket->in_bound);
    return err;
}

static weir_address unbound(int family)
{
    socklen_t len = family == AF_INET    ? sizeof(struct sockaddr_in)
                    : family == AF_INET6 ? sizeof(struct sockaddr_in6)
                                         : sizeof(sa_family_t);
    weir_address address = {.len = len};
    address.as.any.sa_family = (sa_family_t)family;
    return address;
}

int sim_socket_source(struct sim_socket *socket, const weir_address *remote, weir_address *source)
{
    int family = remote->as.any.sa_family, err = 0;
    if (family != socket->family && (family != AF_INET || socket->family != AF_INET6))
        return -EAFNOSUPPORT;
    if (family != AF_UNIX && !weir_address_port(&socket->local)) {
        weir_address any = unbound(socket->family);
        /* A stream's port is left off the list, which every connect searches. */
        err = socket->kind == IO_DATAGRAM ? bind_to(socket, &any) : pick_port(socket);
    }
    uint16_t port = weir_address_port(&socket->local);
    if (!sim_address_is_any(&socket->local))
        *source = socket->local;
    else
        *source = sim_address_is_loopback(remote) ? *remote : sim_address_of(socket->host, family, port);
    weir_address_set_port(source, port);
    return err;
}

struct sim_socket *sim_socket_listening(weir_sim_host *host, const weir_address *address)
{
    struct sim_socket *chosen = NULL;
    unsigned seen = 0;
    LIST_FOR_EACH (node, &host->bound) {
        struct sim_socket *socket = CONTAINER_OF(node, struct sim_socket, in_bound);
        if (socket->kind == IO_LISTENER && covers(socket, address) && sim_one_in(host->sim, ++seen))
            chosen = socket;
    }
    return chosen;
}

/* Of the sockets that share a port, one that is connected to the sender comes first. Otherwise a hash picks,
 * so that each sender stays with one. */
struct sim_socket *sim_socket_receiving(const struct sim_datagram *datagram)
{
    uint64_t hash = datagram->to->sim->seed << 32 | (uint64_t)datagram->from->number << 16 |
                    weir_address_port(&datagram->source);
    struct sim_socket *chosen = NULL;
    unsigned seen = 0;
    LIST_FOR_EACH (node, &datagram->to->bound) {
        struct sim_socket *socket = CONTAINER_OF(node, struct sim_socket, in_bound);
        if (socket->kind != IO_DATAGRAM || !covers(socket, &datagram->destination))
            continue;
        if (socket->remote.len && weir_address_equal(&socket->remote, &datagram->source))
            return socket;
        if (!socket->remote.len && random_step(&hash) % ++seen == 0)
            chosen = socket;
    }
    return chosen;
}

/* The network's calls */

static uint64_t now_ns(struct network *network)
{
    return host_of(network)->sim->now_ns;
}

static uint64_t wall_ns(struct network *network)
{
    const uint64_t start_of_2000_ms = UINT64_C(946684800000);
    return start_of_2000_ms * NS_PER_MS + (now_ns(network) - SIM_START_NS);
}

static uint64_t seed(struct network *network)
{
    return weir_sim_random(host_of(network)->sim, UINT64_MAX);
}

static int open_socket(struct network *network, enum io_kind kind, int family, const weir_address *local,
                       const weir_socket_options *options)
{
    weir_sim_host *host = host_of(network);
    struct sim_socket *socket = sim_socket_new(host, kind, family, options);
    if (!socket)
        return WEIR_ENOMEM;
    socket->local = unbound(family);
    int err = local ? bind_to(socket, local) : 0;
    if (err) {
        sim_socket_free(socket);
        return err;
    }
    socket->number = ++host->sim->last_number;
    if (local && kind != IO_STREAM)
        SOCKET_TRACE(socket, "%s %s", kind == IO_LISTENER ? "listens on" : "takes datagrams on",
                     sim_address_text(host, &socket->local).text);
    return socket->fd;
}

static int listen_on(struct network *network, const weir_address *address, const weir_socket_options *options,
                     int backlog)
{
    int fd = open_socket(network, IO_LISTENER, address->as.any.sa_family, address, options);
    if (fd >= 0)
        find_open(network, fd)->inbox_limit = backlog > 0 ? (size_t)MIN(backlog, MAX_BACKLOG) : MAX_BACKLOG;
    return fd;
}

static int inherit(struct network *network, int original, const weir_socket_options *options)
{
    const struct sim_socket *listener = find_open(network, original);
    if (!listener || listener->kind != IO_LISTENER || listener->host != host_of(network))
        return listener ? WEIR_EINVAL : -EBADF;
    int fd = open_socket(network, IO_LISTENER, listener->family, NULL, options);
    if (fd >= 0) {
        struct sim_socket *copy = find_open(network, fd);
        copy->local = listener->local;
        copy->inbox_limit = listener->inbox_limit;
        list_append(&copy->host->bound, &copy->in_bound);
    }
    return fd;
}

static void close_socket(struct network *network, int fd)
{
    struct sim_socket *socket = find_open(network, fd);
    if (socket && !socket->io)
        sim_socket_close(socket, false);
    else
        weir_sim_check(host_of(network)->sim, false, "a descriptor was closed twice, or while in use");
}

static int local_address(struct network *network, int fd, weir_address *address)
{
    const struct sim_socket *socket = find_open(network, fd);
    if (!socket)
        return -EBADF;
    *address = sim_address_for(socket->family, &socket->local);
    return 0;
}

static int set_peer(struct network *network, int fd, const weir_address *peer)
{
    struct sim_socket *socket = find_open(network, fd);
    if (!socket)
        return -EBADF;
    weir_address source;
    socket->remote = sim_address_plain(peer);
    int err = sim_socket_source(socket, &socket->remote, &source);
    if (!err)
        socket->local = source;
    return err;
}

static int peer_address(struct network *network, int fd, weir_address *address)
{
    const struct sim_socket *socket = find_open(network, fd);
    if (!socket || !socket->remote.len)
        return socket ? -ENOTCONN : -EBADF;
    *address = sim_address_for(socket->family, &socket->remote);
    return 0;
}

/* Most tuning changes nothing here, but a program that joins a multicast group must learn that it cannot. */
static int set_option(struct network *network, int fd, int level, int name, const void *value, size_t size)
{
    struct sim_socket *socket = find_open(network, fd);
    int number = 0;
    if (size == sizeof number)
        memcpy(&number, value, size);
    if (socket && level == IPPROTO_IP && name == IP_MTU_DISCOVER)
        socket->dont_fragment = number == IP_PMTUDISC_DO || number == IP_PMTUDISC_PROBE;
    if (socket && level == IPPROTO_UDP && name == UDP_GRO)
        socket->reads_runs = number;
    if (socket && level == SOL_SOCKET && name == SO_REUSEPORT)
        socket->options.reuse_port = number;
    bool joins = (level == IPPROTO_IP && (name == IP_ADD_MEMBERSHIP || name == MCAST_JOIN_GROUP)) ||
                 (level == IPPROTO_IPV6 && (name == IPV6_JOIN_GROUP || name == MCAST_JOIN_GROUP));
    return !socket ? -EBADF : joins ? WEIR_ENOTSUP : 0;
}

/* NOLINTNEXTLINE(readability-non-const-parameter) */
static int get_option(struct network *network, int fd, int level, int name, void *value, size_t *size)
{
    (void)level, (void)name, (void)value, (void)size;
    return find_open(network, fd) ? WEIR_ENOTSUP : -EBADF;
}

static size_t unacknowledged(struct network *network, int fd)
{
    const struct sim_socket *socket = find_open(network, fd);
    return socket ? sim_stream_unacknowledged(socket) : 0;
}

static size_t unread(struct network *network, int fd)
{
    const struct sim_socket *socket = find_open(network, fd);
    return socket && !socket->host->crashed ? socket->inbox_size : 0;
}

int sim_socket_accept(struct sim_socket *listener)
{
    struct sim_socket *socket = CONTAINER_OF(listener->inbox.next, struct sim_socket, in_backlog);
    list_remove(&socket->in_backlog);
    listener->inbox_size--;
    SOCKET_TRACE(socket, "is accepted from %s", sim_address_text(socket->host, &socket->remote).text);
    return socket->fd;
}

static int accept_one(struct network *network, int fd)
{
    return unread(network, fd) ? sim_socket_accept(find_open(network, fd)) : WEIR_EAGAIN;
}

void sim_network_init(struct network *network)
{
    *network = (struct network){.now_ns = now_ns,
                                .wall_ns = wall_ns,
                                .seed = seed,
                                .listen = listen_on,
                                .inherit = inherit,
                                .open = open_socket,
                                .set_peer = set_peer,
                                .close = close_socket,
                                .local_address = local_address,
                                .peer_address = peer_address,
                                .set_option = set_option,
                                .get_option = get_option,
                                .unacknowledged = unacknowledged,
                                .unread = unread,
                                .accept = accept_one,
                                .resolve = sim_resolve};
}
