/* quic.h: QUIC version 1 (RFC 9000), on ngtcp2. Link with weir-quic.
 *
 * A connection is a channel, whose pipeline is built once its handshake is over. It reads and writes
 * datagrams (RFC 9221) as bytes, and weir_tls_get_info describes it. Closing it refuses new streams, gives
 * weir_drain_event to the open ones, and tells the peer once they have gone.
 *
 * A stream is a child of its connection (see carrier.h), and carries bytes as a TCP channel does. Pausing it
 * withholds its window, and it is unwritable while its output waits to be sent. weir_ctx_shutdown sends FIN.
 * A close also asks the peer to stop sending, and is over once the peer has acknowledged all the output.
 * A mark, too, waits for the acknowledgement. An abort resets both directions. See docs/quic.md. */
#ifndef WEIR_QUIC_H
#define WEIR_QUIC_H

#include <weir/bootstrap/client.h>
#include <weir/tls.h>

WEIR_BEGIN_DECLS

/** The highest code of a reset or a close. A call that is given a higher one returns WEIR_EINVAL. */
#define WEIR_QUIC_CODE_MAX ((UINT64_C(1) << 62) - 1)

/** What one side of a connection allows the other. All is copied. */
typedef struct weir_quic_options {
    size_t struct_size;
    size_t max_streams WEIR_ZERO;         /**< Two-way streams that the peer may have open. Default: 128. */
    size_t max_one_way_streams WEIR_ZERO; /**< Default: 16. */
    /** The most input that a paused stream holds. Default: 256 KiB in a server, 1 MiB in a client. */
    size_t window_bytes WEIR_ZERO;
    /** Streams that the peer resets or stops. Five seconds' worth may come at once. Default: 200. */
    size_t max_resets_per_second WEIR_ZERO;
    /** A connection that hears nothing for this long ends. The peer may ask for less. Default: 30 s. */
    uint64_t idle_timeout_ms WEIR_ZERO;
    /** Pings after this much quiet. Default: half the idle timeout while a stream is open, else never. */
    uint64_t keep_alive_ms WEIR_ZERO;
    bool datagrams WEIR_ZERO; /**< Lets the peer send datagrams. */
    bool reserved[7] WEIR_ZERO;
} weir_quic_options;
WEIR_ENDS_WITH(weir_quic_options, reserved);
#define WEIR_QUIC(...) WEIR_OPTIONS(weir_quic_options, __VA_ARGS__)

/* Servers */

typedef struct weir_quic_server weir_quic_server;

/** All is copied, except what the handlers, `arg` and `workers` point to: those must outlive every
 * connection. */
typedef struct weir_quic_server_options {
    size_t struct_size;
    const char *address WEIR_ZERO;  /**< As weir_address_parse reads it. Port 0 takes any. */
    weir_tls_config *tls WEIR_ZERO; /**< A server's. Retained. TCP servers may use it too. */
    /** Protocols, best first, in place of those of `tls` and its hosts. QUIC needs one or the other. */
    const char *alpn WEIR_ZERO;
    weir_group *workers WEIR_ZERO;         /**< Each of its loops gets a socket. */
    weir_setup *setup WEIR_ZERO;           /**< Builds each connection's pipeline. */
    const weir_handler *handler WEIR_ZERO; /**< Added with `arg`, after whatever `setup` adds. */
    /** These two do the same for each stream that the peer opens. Without either, it is refused. */
    weir_setup *stream_setup WEIR_ZERO;
    const weir_handler *stream_handler WEIR_ZERO;
    void *arg WEIR_ZERO;
    const weir_quic_options *quic WEIR_ZERO;
    const weir_channel_options *channel WEIR_ZERO; /**< For connections and their streams. */
    const weir_socket_options *socket WEIR_ZERO;
    const int *inherited_fd WEIR_ZERO; /**< In place of `address`: a bound UDP socket, which is duplicated. */
    size_t max_connections WEIR_ZERO;  /**< More are refused. Default: 100,000. */
    /** Unfinished, on each loop. Beyond a quarter of it, clients get a Retry. Default: 512. */
    size_t max_handshakes WEIR_ZERO;
    /** The secret behind stateless resets, of 16 bytes or more. A server that restarts with the same one ends
     * its old connections at once. Default: random. */
    weir_bytes reset_secret WEIR_ZERO;
    bool always_retry WEIR_ZERO; /**< Every client proves its address before it costs any memory. */
    bool reserved[7] WEIR_ZERO;
} weir_quic_server_options;
WEIR_ENDS_WITH(weir_quic_server_options, reserved);
#define WEIR_QUIC_SERVER(...) WEIR_OPTIONS(weir_quic_server_options, __VA_ARGS__)

/**
 * Starts a server. Peers can connect as soon as this returns. It drains with its group.
 *
 * Ownership: free it with weir_quic_server_free, before or after its group.
 * Thread:    one that is no loop's, or one of the group's.
 * Returns:   0, WEIR_EINVAL, WEIR_ECLOSED if the group has stopped, WEIR_ENOMEM, WEIR_ETHREAD, or the
 *            kernel's error, such as -EADDRINUSE. The message names the address.
 */
int weir_quic_server_start(const weir_quic_server_options *options, weir_quic_server **server,
                           weir_error *error);

/**
 * As weir_server_drain: the packets that wait are read, new connections are refused, each open one gets
 * weir_drain_event, and `done`, which may be NULL, runs on a loop with 0 or WEIR_ETIMEDOUT.
 *
 * Thread:  any.
 * Returns: 0, WEIR_EEXIST the second time, or WEIR_ECLOSED if the workers have stopped.
 */
int weir_quic_server_drain(weir_quic_server *server, uint64_t timeout_ms, weir_callback *done, void *arg);

/** Refuses new connections, and frees the server. Its sockets close with its last connection. NULL is
 * ignored. Thread: any. */
void weir_quic_server_free(weir_quic_server *server);

/** The address that it listens on, with the real port. Ownership: the server's. Thread: any. */
const weir_address *weir_quic_server_address(const weir_quic_server *server);

/* Clients */

/** All is copied, except what the handlers, `arg` and the resolver's `arg` point to. */
typedef struct weir_quic_client_options {
    size_t struct_size;
    const char *address WEIR_ZERO;  /**< As weir_endpoint_parse reads it. */
    weir_tls_config *tls WEIR_ZERO; /**< A client's. Default: one that trusts the system's store. */
    const char *host WEIR_ZERO;     /**< What the certificate must cover. Default: that of `address`. */
    const char *alpn WEIR_ZERO;     /**< Offered in place of those of `tls`. QUIC needs one or the other. */
    weir_setup *setup WEIR_ZERO;    /**< These four are as a server's. */
    const weir_handler *handler WEIR_ZERO;
    weir_setup *stream_setup WEIR_ZERO;
    const weir_handler *stream_handler WEIR_ZERO;
    weir_connected *done WEIR_ZERO; /**< Without it, a failure is logged. */
    void *arg WEIR_ZERO;
    const weir_quic_options *quic WEIR_ZERO;
    const weir_channel_options *channel WEIR_ZERO;
    const weir_socket_options *socket WEIR_ZERO;
    const weir_resolver *resolver WEIR_ZERO; /**< Default: weir_system_resolve. */
    uint64_t timeout_ms WEIR_ZERO;           /**< Over resolving and the handshake. Default: 10 s. */
} weir_quic_client_options;
WEIR_ENDS_WITH(weir_quic_client_options, timeout_ms);
#define WEIR_QUIC_CLIENT(...) WEIR_OPTIONS(weir_quic_client_options, __VA_ARGS__)

/**
 * Begins to connect, from a socket of its own. A name's addresses are raced. `done` runs exactly once, on
 * `loop`, and never inside this call. Its error's code is the cause: -ECONNREFUSED, WEIR_ERESOLVE,
 * WEIR_ETIMEDOUT, WEIR_ETLS, WEIR_EPROTO, the error of `setup`, or WEIR_ECANCELED. To give up, abort
 * `*connection` with WEIR_ECANCELED; it is of no other use until `done` has run.
 *
 * Ownership: unless `connection` is NULL, release `*connection`.
 * Thread:    any; but only the loop's may ask for `connection`.
 * Returns:   0, WEIR_EINVAL, WEIR_ECLOSED if the loop is stopping, WEIR_ENOMEM or WEIR_ETHREAD. After an
 *            error `done` never runs.
 */
int weir_quic_connect(weir_loop *loop, const weir_quic_client_options *options, weir_channel **connection,
                      weir_error *error);

/* Connections. The calls from here on are for the channel's loop. Those that return a code return also
 * WEIR_ENOTSUP for the wrong kind of channel, WEIR_ECLOSED once it has ended, and WEIR_ETHREAD. */

/** How an application protocol uses a connection. All is copied, except what `handler` and `arg` point to. */
typedef struct weir_quic_protocol {
    size_t struct_size;
    weir_setup *setup WEIR_ZERO; /**< These three take the place of `stream_setup` and its fellows. */
    const weir_handler *handler WEIR_ZERO;
    void *arg WEIR_ZERO;
    uint64_t close_code WEIR_ZERO;  /**< Sent when the connection or a stream is closed. */
    uint64_t abort_code WEIR_ZERO;  /**< Sent when a stream is aborted, or cannot be set up. */
    uint64_t refuse_code WEIR_ZERO; /**< Sent for a stream that nothing serves, or that comes in a close. */
} weir_quic_protocol;
WEIR_ENDS_WITH(weir_quic_protocol, refuse_code);
#define WEIR_QUIC_PROTOCOL(...) WEIR_OPTIONS(weir_quic_protocol, __VA_ARGS__)

/** For a connection's handler to call in `added`. Until then, all the codes are 0. */
int weir_quic_set_protocol(weir_channel *connection, const weir_quic_protocol *protocol);

/**
 * Ends the connection now, with the application's `code` and a `reason` that may be NULL. Output that can
 * leave at once goes first, but is not sent again if it is lost. The streams are aborted.
 */
int weir_quic_close(weir_channel *connection, uint64_t code, const char *reason);

/** Why the peer ended a connection. Plain data, which never grows. */
typedef struct weir_quic_closure {
    uint64_t code;
    bool by_application; /**< Otherwise `code` is a transport error of RFC 9000, section 20.1. */
    char reason[247];    /**< The start of the peer's words, with '?' for each unprintable byte. */
} weir_quic_closure;

/** The event whose value is a weir_quic_closure. The connection then ends: with -ECONNRESET, unless the code
 * is 0 or the protocol's `close_code`. A stream that has had all its input may still read it. */
extern const weir_msg_type weir_quic_close_event;

/** The event (with a NULL value) on a connection whose peer now allows more streams. */
extern const weir_msg_type weir_quic_credit_event;

/** A connection's figures. Plain data. */
typedef struct weir_quic_info {
    size_t struct_size;
    uint64_t streams_left WEIR_ZERO; /**< How many more the peer allows to be opened now. */
    uint64_t one_way_streams_left WEIR_ZERO;
    uint64_t round_trip_ns WEIR_ZERO; /**< Smoothed, as in RFC 9002 5.3. */
    uint64_t key_updates WEIR_ZERO;
    size_t packet_bytes WEIR_ZERO; /**< The largest UDP payload that the path is known to carry. */
    /** A longer write fails with -EMSGSIZE. It is 0 if the peer takes no datagrams. */
    size_t max_datagram_bytes WEIR_ZERO;
} weir_quic_info;
WEIR_ENDS_WITH(weir_quic_info, max_datagram_bytes);

/** Starts the struct above: `weir_quic_info info = WEIR_QUIC_INFO;`. */
#define WEIR_QUIC_INFO WEIR_TABLE(weir_quic_info, )

int weir_quic_get_info(weir_channel *connection, weir_quic_info *info);

/** Changes the keys as soon as the protocol allows. weir does so by itself before they wear out. */
int weir_quic_update_keys(weir_channel *connection);

/* Streams */

typedef enum weir_quic_direction { WEIR_QUIC_TWO_WAY, WEIR_QUIC_ONE_WAY } weir_quic_direction;

/**
 * Opens a stream, with `stage` as its pipeline unless that has no handler. The peer learns of it when it is
 * first written to. A one-way stream reads nothing here, not even an end, and the peer cannot write to it.
 *
 * Ownership: unless `stream` is NULL, release `*stream`.
 * Returns:   also WEIR_EAGAIN at the peer's limit, WEIR_ENOMEM, or the error of the stage.
 */
int weir_quic_open_stream(weir_channel *connection, weir_quic_direction direction, weir_stage stage,
                          weir_channel **stream, weir_error *error);

/** The stream's id, or -1 if it is no stream. Bit 0 is set if the server opened it, and bit 1 if one-way. */
int64_t weir_quic_stream_id(weir_channel *stream);

/** The length of all the stream's input, or WEIR_UNLIMITED until its end has come. If that came with the last
 * bytes, it is known by the time that they are read. */
uint64_t weir_quic_input_length(weir_channel *stream);

/** Makes it a control stream, which lasts as long as its connection. Its output goes ahead of the others'.
 * It does not keep the connection alive, and a close waits only for its output, and sends it no FIN. */
int weir_quic_make_control_stream(weir_channel *stream);

/** Replaces the `stall_timeout_ms` that the stream has from its connection. */
int weir_quic_set_stall_timeout(weir_channel *stream, uint64_t timeout_ms);

/** Drops the output, and tells the peer so (RESET_STREAM). Later writes fail with -EPIPE. Reading goes on. */
int weir_quic_reset(weir_channel *stream, uint64_t code);

/** Asks the peer to send no more (STOP_SENDING). Nothing more arrives, not even an end. Writing goes on. */
int weir_quic_stop_sending(weir_channel *stream, uint64_t code);

/** The event on a stream that the peer has reset. Its value is the code, a uint64_t. The stream is then
 * aborted with -ECONNRESET. */
extern const weir_msg_type weir_quic_reset_event;

/** The event on a stream whose peer wants no more. Its value is the code, a uint64_t. The output has been
 * dropped, and later writes fail with -EPIPE. Reading goes on; a one-way stream is aborted with -EPIPE. */
extern const weir_msg_type weir_quic_stop_event;

WEIR_END_DECLS
#endif
