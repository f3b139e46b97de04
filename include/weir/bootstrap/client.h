/* client.h: connects to a TCP or Unix address, once or again and again. */
#ifndef WEIR_BOOTSTRAP_CLIENT_H
#define WEIR_BOOTSTRAP_CLIENT_H

#include <weir/bootstrap/resolver.h>
#include <weir/channel/channel.h>
#include <weir/loop/group.h>

WEIR_BEGIN_DECLS

/**
 * Gives either a channel that is past every handshake, or the reason why there is none, such as
 * "connect to db:5432 (10.0.0.7:5432): connection refused". It runs on the chosen loop, before the channel
 * reads anything. Ownership: both are borrowed; retain the channel to use it later.
 */
typedef void weir_connected(weir_channel *channel, const weir_error *error, void *arg);

/** All is copied, except what `handler`, `arg`, `group` and the resolver's `arg` point to. */
typedef struct weir_client_options {
    size_t struct_size;
    const char *address WEIR_ZERO;         /**< As weir_endpoint_parse reads it. */
    const weir_handler *handler WEIR_ZERO; /**< Added with `arg`, after whatever `setup` adds. */
    weir_setup *setup WEIR_ZERO;           /**< Builds the pipeline, once the socket has connected. */
    weir_connected *done WEIR_ZERO;        /**< Without it, a failure is logged. */
    void *arg WEIR_ZERO;                   /**< For all three. A failure's `done` follows every `removed`. */
    weir_loop *loop WEIR_ZERO;             /**< Default: the next of `group`, or else the calling loop. */
    weir_group *group WEIR_ZERO;
    const weir_channel_options *channel WEIR_ZERO;
    const weir_socket_options *socket WEIR_ZERO;
    const char *local_address WEIR_ZERO;     /**< Binds first. Only addresses of its family are tried. */
    const weir_resolver *resolver WEIR_ZERO; /**< Default: weir_system_resolve. */
    uint64_t timeout_ms WEIR_ZERO;           /**< Over resolving, connecting and handshakes. Default: 30 s. */
    uint64_t race_delay_ms WEIR_ZERO; /**< The head start of each address over the next. Default: 250 ms. */
} weir_client_options;
WEIR_ENDS_WITH(weir_client_options, race_delay_ms);
#define WEIR_CLIENT(...) WEIR_OPTIONS(weir_client_options, __VA_ARGS__)

/** A handle by which to give up on getting a connection. It stays valid after its group has gone. */
typedef struct weir_attempt weir_attempt;

/**
 * Begins to connect. A name's addresses (up to 64) are raced, IPv6 and IPv4 in turn, as in RFC 8305.
 * `done` runs exactly once, and never inside this call. Its error's code is the cause: -ECONNREFUSED,
 * WEIR_ERESOLVE, WEIR_ETIMEDOUT, a handshake's error, or WEIR_ECANCELED, which a group gives too once its
 * drain has reached WEIR_DRAIN_CLOSING.
 *
 * Ownership: unless `attempt` is NULL, release `*attempt`, which is set before `done` can run.
 * Thread:    any.
 * Returns:   0, WEIR_EINVAL, WEIR_ECLOSED if the loop has ended, WEIR_EAGAIN if `max_tasks` wait on it, or
 *            WEIR_ENOMEM. After an error `done` never runs.
 */
int weir_connect(const weir_client_options *options, weir_attempt **attempt, weir_error *error);

/**
 * Makes the callback come soon, with WEIR_ECANCELED, unless it has been decided. On the attempt's own loop,
 * a callback that has yet to run is sure to get no channel. NULL is ignored. Thread: any.
 */
void weir_attempt_cancel(weir_attempt *attempt);

/** Gives the handle up, and cancels nothing. NULL is ignored. Thread: any. */
void weir_attempt_release(weir_attempt *attempt);

/** The wait doubles after each failure. Each is shortened at random by up to half, to spread clients out. */
typedef struct weir_backoff_options {
    size_t struct_size;
    uint64_t first_delay_ms WEIR_ZERO; /**< Default: 100 ms. */
    uint64_t max_delay_ms WEIR_ZERO;   /**< Default: 30 s, or `first_delay_ms` if that is longer. */
    uint64_t stable_ms WEIR_ZERO; /**< To weir_reconnect, a shorter connection is a failure. Default: 1 s. */
} weir_backoff_options;
WEIR_ENDS_WITH(weir_backoff_options, stable_ms);
#define WEIR_BACKOFF(...) WEIR_OPTIONS(weir_backoff_options, __VA_ARGS__)

/**
 * As weir_connect, but connects again, on the same loop, whenever a try fails or the connection closes.
 * `done` runs for every try. It goes on until it is cancelled, which also closes the connection, or the group
 * drains; with `outlasts_drain`, until accepted work has ended. Then, once the connection's handlers are
 * removed, `done` runs a last time, with WEIR_ECANCELED.
 */
int weir_reconnect(const weir_client_options *options, const weir_backoff_options *backoff,
                   weir_attempt **attempt, weir_error *error);

WEIR_END_DECLS
#endif
