/* io.h: the choice of I/O model, and the kernel's options for a socket. */
#ifndef WEIR_TRANSPORT_IO_H
#define WEIR_TRANSPORT_IO_H

#include <weir/base/error.h>

WEIR_BEGIN_DECLS

typedef enum weir_io {
    WEIR_IO_DEFAULT, /**< What the environment variable WEIR_IO names, or else WEIR_IO_AUTO. */
    WEIR_IO_AUTO,    /**< io_uring where it is usable and the loop has its own thread; otherwise epoll. */
    WEIR_IO_EPOLL,   /**< Edge-triggered. */
    WEIR_IO_EPOLL_LT,
    WEIR_IO_URING,
    WEIR_IO_POLL,
    WEIR_IO_SIM,     /**< Reported by simulated loops. It cannot be asked for. */
    WEIR_IO_EMBEDDED /**< Reported by the loop of an embedded channel. Nor can this. */
} weir_io;

/**
 * Reads "auto", "epoll", "epoll-lt", "io_uring" or "poll", in any letter case and with stray spaces.
 *
 * Thread:  any.
 * Returns: 0, or WEIR_EINVAL with a message that lists the names.
 */
int weir_io_parse(const char *name, weir_io *io, weir_error *error);

/** The name that weir_io_parse reads. The text is static. Thread: any. */
const char *weir_io_name(weir_io io);

/**
 * Tries `io` out. For io_uring, the error says why `auto` passes over it.
 *
 * Thread:  any.
 * Returns: 0, or the cause: -EPERM in most containers, -ENOSYS, WEIR_ENOMEM, or WEIR_ENOTSUP if not built in.
 */
int weir_io_probe(weir_io io, weir_error *error);

/** Options that the kernel applies. A server's hold for its listener and for every connection it accepts. */
typedef struct weir_socket_options {
    size_t struct_size;
    size_t send_buffer_bytes WEIR_ZERO;       /**< SO_SNDBUF. By default the kernel tunes it. */
    size_t receive_buffer_bytes WEIR_ZERO;    /**< SO_RCVBUF. By default the kernel tunes it. */
    uint64_t keepalive_idle_ms WEIR_ZERO;     /**< Switches SO_KEEPALIVE on. Rounded up to seconds. */
    uint64_t keepalive_interval_ms WEIR_ZERO; /**< Between probes. By default the kernel's. */
    uint64_t user_timeout_ms WEIR_ZERO;       /**< TCP_USER_TIMEOUT. */
    int traffic_class WEIR_ZERO;              /**< IP_TOS or IPV6_TCLASS. */
    bool nagle WEIR_ZERO;                     /**< Leaves TCP_NODELAY off. */
    bool reuse_port WEIR_ZERO; /**< SO_REUSEPORT: any process of this user may share the port. */
    bool ipv6_only WEIR_ZERO;  /**< By default [::] takes IPv4 peers too. */
    bool broadcast WEIR_ZERO;  /**< SO_BROADCAST, for datagrams. */
} weir_socket_options;
WEIR_ENDS_WITH(weir_socket_options, broadcast);
#define WEIR_SOCKET(...) WEIR_OPTIONS(weir_socket_options, __VA_ARGS__)

WEIR_END_DECLS
#endif
