/* network.c: makes and inspects the kernel's sockets, and reads its clocks.
 * A TCP connection copies its listener's options when it is made, so most need no call from here. */
#include "transport/kernel/network.h"

#include "base/clock.h"
#include "transport/kernel/calls.h"

#include <fcntl.h>
#include <limits.h>
#include <linux/sockios.h>
#include <netinet/tcp.h>
#include <sys/ioctl.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_KEEPALIVE_SECONDS = 32767 };

static int status_of(int result)
{
    return result < 0 ? -errno : result;
}

static uint64_t now_ns(struct network *network)
{
    (void)network;
    return clock_read_ns(CLOCK_MONOTONIC);
}

static uint64_t coarse_now_ns(struct network *network)
{
    (void)network;
    return clock_read_ns(CLOCK_MONOTONIC_COARSE);
}

static uint64_t wall_ns(struct network *network)
{
    (void)network;
    return clock_read_ns(CLOCK_REALTIME);
}

static uint64_t seed(struct network *network)
{
    uint64_t value;
    /* Early in boot there is no entropy yet, and jitter is not worth waiting for. */
    return getrandom(&value, sizeof value, GRND_NONBLOCK) == sizeof value ? value : now_ns(network);
}

static int set_option(struct network *network, int fd, int level, int name, const void *value, size_t size)
{
    (void)network;
    return status_of(setsockopt(fd, level, name, value, (socklen_t)size));
}

static int get_option(struct network *network, int fd, int level, int name, void *value, size_t *size)
{
    (void)network;
    socklen_t len = (socklen_t)*size;
    if (getsockopt(fd, level, name, value, &len) < 0)
        return -errno;
    *size = len;
    return 0;
}

static int set_number(int fd, int level, int name, uint64_t number)
{
    int value = (int)MIN(number, INT_MAX);
    return status_of(setsockopt(fd, level, name, &value, sizeof value));
}

static int get_number(int fd, int name)
{
    int value;
    return getsockopt(fd, SOL_SOCKET, name, &value, &(socklen_t){sizeof value}) < 0 ? -errno : value;
}

static uint64_t keepalive_seconds(uint64_t ms)
{
    return MIN(ms / 1000 + (ms % 1000 != 0), MAX_KEEPALIVE_SECONDS);
}

static int apply_options(int fd, enum io_kind kind, int family, const weir_socket_options *options)
{
    static const weir_socket_options defaults;
    if (!options)
        options = &defaults;
    bool ip = family == AF_INET || family == AF_INET6;
    bool tcp = ip && kind != IO_DATAGRAM;
    const struct {
        bool applies;
        int level, name;
        uint64_t value; /* 0 leaves the kernel's default */
    } settings[] = {
        {true, SOL_SOCKET, SO_SNDBUF, options->send_buffer_bytes},
        {true, SOL_SOCKET, SO_RCVBUF, options->receive_buffer_bytes},
        {ip, SOL_SOCKET, SO_REUSEPORT, options->reuse_port},
        {ip && !tcp, SOL_SOCKET, SO_BROADCAST, options->broadcast},
        {ip, IPPROTO_IP, IP_TOS, (unsigned)options->traffic_class},
        {family == AF_INET6, IPPROTO_IPV6, IPV6_TCLASS, (unsigned)options->traffic_class},
        {tcp, SOL_SOCKET, SO_REUSEADDR, kind == IO_LISTENER},
        {tcp, IPPROTO_TCP, TCP_NODELAY, !options->nagle},
        {tcp, SOL_SOCKET, SO_KEEPALIVE, options->keepalive_idle_ms != 0},
        {tcp, IPPROTO_TCP, TCP_KEEPIDLE, keepalive_seconds(options->keepalive_idle_ms)},
        {tcp, IPPROTO_TCP, TCP_KEEPINTVL, keepalive_seconds(options->keepalive_interval_ms)},
        {tcp, IPPROTO_TCP, TCP_USER_TIMEOUT, options->user_timeout_ms},
    };
    int err = 0;
    for (size_t i = 0; i < COUNT_OF(settings) && !err; i++)
        if (settings[i].applies && settings[i].value)
            err = set_number(fd, settings[i].level, settings[i].name, settings[i].value);
    return err;
}

/* Only a file that no socket is bound to refuses. The probe is a datagram socket, so that a live server
 * sees no connection. */
static bool is_stale_socket_file(const weir_address *address)
{
    struct stat file;
    if (address->as.any.sa_family != AF_UNIX || lstat(address->as.local.sun_path, &file) < 0 ||
        !S_ISSOCK(file.st_mode))
        return false;
    int probe = socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0);
    if (probe < 0)
        return false;
    bool stale = connect(probe, &address->as.any, address->len) < 0 && errno == ECONNREFUSED;
    close(probe);
    return stale;
}

static int bind_to(int fd, const weir_address *address)
{
    int err = status_of(bind(fd, &address->as.any, address->len));
    if (err == -EADDRINUSE && is_stale_socket_file(address) && unlink(address->as.local.sun_path) == 0)
        err = status_of(bind(fd, &address->as.any, address->len));
    return err;
}

static int keep_unless_failed(int fd, int err)
{
    if (err)
        close(fd);
    return err ? err : fd;
}

/* By default a socket hears every multicast group that any socket of this machine has joined. */
static int hear_only_own_groups(int fd, int family)
{
    int err = set_number(fd, IPPROTO_IP, IP_MULTICAST_ALL, 0);
    if (!err && family == AF_INET6)
        err = set_number(fd, IPPROTO_IPV6, IPV6_MULTICAST_ALL, 0);
    /* Emulators lack these options, and UDP is of use without them. */
    return err == -ENOPROTOOPT ? 0 : err;
}

static int open_socket(struct network *network, enum io_kind kind, int family, const weir_address *local,
                       const weir_socket_options *options)
{
    (void)network;
    int fd =
        socket(family, (kind == IO_DATAGRAM ? SOCK_DGRAM : SOCK_STREAM) | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (fd < 0)
        return -errno;
    int err = apply_options(fd, kind, family, options);
    /* Set either way, since the default is a system setting. */
    if (!err && family == AF_INET6)
        err = set_number(fd, IPPROTO_IPV6, IPV6_V6ONLY, options && options->ipv6_only);
    /* Left to connect, the choice of port can use one again for each destination. It is only a hint. */
    if (!err && local && kind == IO_STREAM && family != AF_UNIX)
        set_number(fd, IPPROTO_IP, IP_BIND_ADDRESS_NO_PORT, 1);
    if (!err && kind == IO_DATAGRAM && family != AF_UNIX)
        err = hear_only_own_groups(fd, family);
    if (!err && local)
        err = bind_to(fd, local);
    return keep_unless_failed(fd, err);
}

static int listen_on(struct network *network, const weir_address *address, const weir_socket_options *options,
                     int backlog)
{
    int fd = open_socket(network, IO_LISTENER, address->as.any.sa_family, address, options);
    if (fd < 0)
        return fd;
    return keep_unless_failed(fd, status_of(listen(fd, backlog > 0 ? backlog : INT_MAX)));
}

static int duplicate(int original, enum io_kind kind, const weir_socket_options *options)
{
    int fd = fcntl(original, F_DUPFD_CLOEXEC, 0);
    if (fd < 0)
        return -errno;
    int family = get_number(fd, SO_DOMAIN);
    int err = apply_options(fd, kind, family, options);
    if (!err && kind == IO_DATAGRAM && family != AF_UNIX)
        err = hear_only_own_groups(fd, family);
    if (!err)
        err = status_of(ioctl(fd, FIONBIO, &(int){1}));
    return keep_unless_failed(fd, err);
}

static int inherit(struct network *network, int original, const weir_socket_options *options)
{
    (void)network;
    int listening = get_number(original, SO_ACCEPTCONN);
    if (listening <= 0)
        return listening < 0 ? listening : WEIR_EINVAL;
    return duplicate(original, IO_LISTENER, options);
}

static int inherit_datagram(struct network *network, int original, const weir_socket_options *options)
{
    (void)network;
    int type = get_number(original, SO_TYPE), family = get_number(original, SO_DOMAIN);
    if (type != SOCK_DGRAM)
        return type < 0 ? type : -EPROTOTYPE;
    if (family != AF_INET && family != AF_INET6 && family != AF_UNIX)
        return -EAFNOSUPPORT;
    return duplicate(original, IO_DATAGRAM, options);
}

static int configure(struct network *network, int fd, const weir_socket_options *options)
{
    (void)network;
    return apply_options(fd, IO_STREAM, get_number(fd, SO_DOMAIN), options);
}

static int set_peer(struct network *network, int fd, const weir_address *peer)
{
    (void)network;
    return status_of(connect(fd, &peer->as.any, peer->len));
}

static void close_socket(struct network *network, int fd)
{
    (void)network;
    close(fd);
}

static int local_address(struct network *network, int fd, weir_address *address)
{
    (void)network;
    weir_address found = {.len = sizeof found.as};
    if (getsockname(fd, &found.as.any, &found.len) < 0)
        return -errno;
    *address = found;
    return 0;
}

static int peer_address(struct network *network, int fd, weir_address *address)
{
    weir_address found = {.len = sizeof found.as};
    int err = status_of(getpeername(fd, &found.as.any, &found.len));
    /* SO_PEERNAME still answers after a reset, but wants the exact length: that of the local address. */
    if (err == -ENOTCONN && local_address(network, fd, &found) == 0)
        err = status_of(getsockopt(fd, SOL_SOCKET, SO_PEERNAME, &found.as, &found.len));
    if (!err)
        *address = found;
    return err;
}

static size_t unacknowledged(struct network *network, int fd)
{
    (void)network;
    int bytes;
    return ioctl(fd, SIOCOUTQ, &bytes) < 0 ? 0 : (size_t)bytes;
}

static size_t unread(struct network *network, int fd)
{
    (void)network;
    int bytes;
    return ioctl(fd, SIOCINQ, &bytes) < 0 ? 0 : (size_t)bytes;
}

static int accept_one(struct network *network, int listener)
{
    (void)network;
    int fd;
    do
        fd = kernel_accept(listener);
    while (kernel_concerns_one_connection(fd));
    return fd;
}

struct network kernel_network = {
    .now_ns = now_ns,
    .coarse_now_ns = coarse_now_ns,
    .wall_ns = wall_ns,
    .seed = seed,
    .listen = listen_on,
    .inherit = inherit,
    .inherit_datagram = inherit_datagram,
    .configure = configure,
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
};
