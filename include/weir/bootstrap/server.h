/* server.h: listens on a TCP or Unix address, and gives each connection a loop and a pipeline. */
#ifndef WEIR_BOOTSTRAP_SERVER_H
#define WEIR_BOOTSTRAP_SERVER_H

#include <weir/channel/attribute.h>
#include <weir/channel/channel.h>
#include <weir/loop/group.h>

WEIR_BEGIN_DECLS

typedef struct weir_server weir_server;

/** All is copied, except what `handler`, `arg`, the groups and attribute values point to: those must outlive
 * every connection. */
typedef struct weir_server_options {
    size_t struct_size;
    const char *address WEIR_ZERO;         /**< As weir_address_parse reads it. Port 0 takes any. */
    const weir_handler *handler WEIR_ZERO; /**< Added with `arg`, after whatever `setup` adds. */
    weir_setup *setup WEIR_ZERO;           /**< Builds each connection's pipeline. */
    void *arg WEIR_ZERO;
    weir_group *workers WEIR_ZERO;   /**< Runs the connections. Only weir_serve can do without. */
    weir_group *acceptors WEIR_ZERO; /**< Runs the listener. Default: `workers`. */
    const weir_channel_options *channel WEIR_ZERO;
    const weir_socket_options *socket WEIR_ZERO;
    const weir_attribute_value *attributes WEIR_ZERO; /**< For every connection. It ends with a NULL key. */
    /** Sets up the listener's own channel. What it adds reads weir_accepted_type, ahead of the acceptor. */
    weir_setup *listener_setup WEIR_ZERO;
    /** Runs inside the call that starts the server, once peers can connect. A drain may have begun by then.
     */
    void (*listening)(weir_server *server, void *arg) WEIR_ZERO;
    size_t backlog WEIR_ZERO;            /**< Default: the most that the system allows. */
    uint64_t drain_timeout_ms WEIR_ZERO; /**< For weir_serve. Default: 4 s. */
    const int *inherited_fd WEIR_ZERO; /**< In place of `address`: a listening socket, which is duplicated. */
    bool listener_per_loop WEIR_ZERO;  /**< Each worker accepts for itself, with SO_REUSEPORT. */
    /** For weir_serve: tells NOTIFY_SOCKET, if that is set, when it is ready and when it begins to stop. */
    bool notify_systemd WEIR_ZERO;
    bool reserved[6] WEIR_ZERO;
    /** As a group's, for this server's connections alone. Both may be set. Default: none. */
    size_t memory_budget_bytes WEIR_ZERO;
} weir_server_options;
WEIR_ENDS_WITH(weir_server_options, memory_budget_bytes);
#define WEIR_SERVER(...) WEIR_OPTIONS(weir_server_options, __VA_ARGS__)

/**
 * Runs a server until SIGINT or SIGTERM, then stops its groups (see weir_group_stop). Without `workers`, it
 * makes a default group and frees it. It catches the two signals, and unblocks them on this thread, only
 * while it runs. With `inherited_fd`, it stops accepting half a second before it drains, so that a restart
 * loses no connection.
 *
 * Thread:  any but a loop's.
 * Returns: 0 after a signal or a weir_group_drain of `workers`, WEIR_ETHREAD, or why it could not start.
 */
int weir_serve(const weir_server_options *options, weir_error *error);

/**
 * Starts a server, and every loop of its groups. Peers can connect as soon as this returns.
 *
 * Ownership: free it with weir_server_free, before or after its groups.
 * Thread:    any.
 * Returns:   0, WEIR_EINVAL, WEIR_ECLOSED if a group has stopped, WEIR_EAGAIN if a loop's thread cannot
 *            start, WEIR_ENOMEM, or the kernel's error, such as -EADDRINUSE. The message names the address.
 */
int weir_server_start(const weir_server_options *options, weir_server **server, weir_error *error);

/**
 * Drains this server alone, and returns at once. Its listeners take their backlog and close, and each of its
 * connections gets weir_drain_event. `done`, which may be NULL, runs on a loop once all have gone: with 0, or
 * with WEIR_ETIMEDOUT if some were aborted, as they are after `timeout_ms`.
 *
 * Ownership: the server must still be freed, which may be done at once. Its workers must not have been.
 * Thread:    any.
 * Returns:   0, WEIR_EEXIST the second time, WEIR_ECLOSED if the workers have stopped, or WEIR_ENOMEM.
 */
int weir_server_drain(weir_server *server, uint64_t timeout_ms, weir_callback *done, void *arg);

/**
 * Stops listening, removes a Unix socket's file, and frees the server. Connections carry on. NULL is ignored.
 *
 * Thread: any. Outside a loop it returns once the address is free; on a loop, at once.
 */
void weir_server_free(weir_server *server);

/** The address that it listens on, with the real port. Ownership: the server's. Thread: any. */
const weir_address *weir_server_address(const weir_server *server);

/**
 * Counts a connection that the server did not accept, such as one of QUIC, toward its `memory_budget_bytes`,
 * if it has one. The children that the connection opens from now on count with it.
 *
 * Ownership: the channel may outlive the server.
 * Thread:    the channel's loop.
 * Returns:   0, WEIR_EINVAL for a child or a channel that is in a server's budget already, WEIR_ECLOSED,
 *            WEIR_ENOMEM or WEIR_ETHREAD.
 */
int weir_server_share_budget(weir_server *server, weir_channel *channel);

/**
 * The (first) listening socket, to hand to another process. A Unix socket's file then outlasts the server,
 * and a drain leaves the backlog to that process.
 *
 * Ownership: the server's, until it stops.
 * Thread:    any.
 */
int weir_server_fd(weir_server *server);

/** What a listener's channel reads. A connection that does not reach the acceptor is closed. It cannot be
 * kept. */
extern const weir_msg_type weir_accepted_type;

/** The peer of such a message. Thread: the listener's loop. Returns 0, WEIR_ETYPE or the kernel's error. */
int weir_accepted_peer_address(weir_msg accepted, weir_address *address);

WEIR_END_DECLS
#endif
