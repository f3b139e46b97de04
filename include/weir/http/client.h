/* client.h: makes HTTP requests over pooled connections. Each exchange is a channel of its own.
 *
 * A client and all its connections live on one loop. To use more cores, make a client for each loop.
 * See docs/http-client.md. */
#ifndef WEIR_HTTP_CLIENT_H
#define WEIR_HTTP_CLIENT_H

#include <weir/bootstrap/client.h>
#include <weir/http/codec.h>

WEIR_BEGIN_DECLS

typedef struct weir_http_client weir_http_client;
struct weir_tls_config;

/** A protocol that carries many exchanges on one connection, such as HTTP/2. Its hooks run on the loop. */
typedef struct weir_http_multiplexer {
    size_t struct_size;
    const char *alpn WEIR_ZERO;
    /** Adds the protocol's handlers at the tail of a connection that is past its handshake. `codec` is the
     * client's option, or NULL. */
    int (*start)(weir_channel *connection, const weir_http_codec_options *codec, void *arg) WEIR_ZERO;
    /**
     * Opens a stream: a child channel that ends with `stage`, which writes one request and reads its
     * response. The client closes it after both ends, and aborts it to cancel. A stream that the peer
     * refused unprocessed should be aborted with WEIR_EAGAIN, so that it is tried again.
     *
     * Returns: 0; WEIR_EAGAIN at the peer's limit of streams; or another error if the connection will take no
     *          more, and then the client closes it once its streams have ended.
     */
    int (*open_stream)(weir_channel *connection, weir_stage stage, void *arg) WEIR_ZERO;
    void *arg WEIR_ZERO;
} weir_http_multiplexer;
WEIR_ENDS_WITH(weir_http_multiplexer, arg);
#define WEIR_HTTP_MULTIPLEXER(...) WEIR_TABLE(weir_http_multiplexer, __VA_ARGS__)

/** A multiplexer for a protocol that is not on TCP, such as HTTP/3, and that so makes its own connections. */
typedef struct weir_http_dialer {
    size_t struct_size;
    weir_http_multiplexer multiplexer WEIR_ZERO;
    /**
     * Does the work of weir_connect and TLS, on `options->loop`. `tls` may be NULL, `host` is the name that
     * the certificate must cover, and `arg` is the multiplexer's. The client releases `*connection`, and
     * aborts it with WEIR_ECANCELED to give up.
     */
    int (*connect)(const weir_client_options *options, struct weir_tls_config *tls, const char *host,
                   weir_channel **connection, weir_error *error, void *arg) WEIR_ZERO;
} weir_http_dialer;
WEIR_ENDS_WITH(weir_http_dialer, connect);
#define WEIR_HTTP_DIALER(...) WEIR_TABLE(weir_http_dialer, __VA_ARGS__)

/** The event by which a multiplexer tells later handlers of its connection how many streams may be open at
 * once, whenever the peer has stated that. Its value is a size_t. */
extern const weir_msg_type weir_http_stream_limit_event;

/** The event (with a NULL value) that a client fires on a multiplexed connection that has gone silent. The
 * multiplexer asks the peer for a sign of life, such as PING, and passes the event on when that comes. */
extern const weir_msg_type weir_http_probe_event;

/** The event (with a NULL value) by which a multiplexer tells a stream, before its error, that the peer has
 * not processed the request and wants it over HTTP/1.1. */
extern const weir_msg_type weir_http_fallback_event;

/** All is copied but what the multiplexers and resolver point to. An origin is a scheme, host and port. */
typedef struct weir_http_client_options {
    size_t struct_size;
    weir_loop *loop WEIR_ZERO; /**< Default: the next of `group`, or else the calling loop. */
    weir_group *group WEIR_ZERO;
    /** For https. Retained. Its `alpn` decides whether the multiplexer is offered. Default: one that trusts
     * the system's store, which the first https request reads, and offers it. */
    struct weir_tls_config *tls WEIR_ZERO;
    const weir_resolver *resolver WEIR_ZERO;
    const weir_http_codec_options *codec WEIR_ZERO;
    const weir_http_multiplexer *multiplexer WEIR_ZERO;
    size_t max_connections WEIR_ZERO; /**< To each origin. Default: 64. */
    size_t max_waiters WEIR_ZERO;     /**< Exchanges that may wait for them (WEIR_EAGAIN). Default: 1,024. */
    /** For getting a connection, new or pooled, past its handshake. Default: 30 s. */
    uint64_t connect_timeout_ms WEIR_ZERO;
    /** The longest that an unpaused exchange may go without reading or writing anything. Default: 60 s. */
    uint64_t silence_timeout_ms WEIR_ZERO;
    uint64_t idle_timeout_ms WEIR_ZERO; /**< An unused connection is closed after this. Default: 60 s. */
    bool prior_knowledge WEIR_ZERO;     /**< Uses the multiplexer for http URLs, without asking. */
    /** Reads http_proxy, https_proxy, all_proxy and no_proxy, once, for whichever of `proxy` and `no_proxy`
     * is NULL. */
    bool proxy_from_environment WEIR_ZERO;
    bool http3_first WEIR_ZERO; /**< Tries `http3` at each https origin, without waiting for its Alt-Svc. */
    bool reserved[5] WEIR_ZERO;
    const weir_socket_options *socket WEIR_ZERO;
    /** "http://host:port" or "socks5://host:port", with "user:password@" if it wants them. "" is none. */
    const char *proxy WEIR_ZERO;
    /** What is reached directly, with commas between: domains, addresses and networks, or "*" for all. */
    const char *no_proxy WEIR_ZERO;
    /** A multiplexed connection that owes an answer and is silent for this long is probed, and after as long
     * again it is left. Default: 10 s, or a quarter of `silence_timeout_ms` if that is less. */
    uint64_t probe_timeout_ms WEIR_ZERO;
    /** &weir_http3_dialer. It is used where Alt-Svc offers it, and TCP wherever it fails. */
    const weir_http_dialer *http3 WEIR_ZERO;
} weir_http_client_options;
WEIR_ENDS_WITH(weir_http_client_options, http3);
#define WEIR_HTTP_CLIENT(...) WEIR_OPTIONS(weir_http_client_options, __VA_ARGS__)

/**
 * Ownership: free the client with weir_http_client_free, before weir_group_free. NULL is ignored. Exchanges
 *            that have a connection carry on, and those that wait for one are cancelled.
 * Thread:    any.
 * Returns:   0, WEIR_EINVAL (a bad proxy too) or WEIR_ENOMEM.
 */
int weir_http_client_new(const weir_http_client_options *options, weir_http_client **client,
                         weir_error *error);
void weir_http_client_free(weir_http_client *client);

/**
 * A client with the default options, which is made on first use; or NULL if it cannot be made.
 *
 * Ownership: the loop's, until it ends.
 * Thread:    the loop's.
 */
weir_http_client *weir_http_default_client(weir_loop *loop);

/** Thread: any. */
weir_loop *weir_http_client_loop(const weir_http_client *client);

/** How one request is sent: the part that exchanges and fetches share. Text is copied. */
#define WEIR_HTTP_SENDING_FIELDS                                                                             \
    /** A handler on the client's loop. When it goes, the request is cancelled. See weir_ctx_tie. */         \
    weir_ctx *owner WEIR_ZERO;                                                                               \
    /** Where to connect in place of the URL's host and port, as weir_endpoint_parse reads it. */            \
    const char *address WEIR_ZERO;                                                                           \
    /** The name that the certificate must cover, and that SNI asks for. Default: the URL's host. */         \
    const char *tls_name WEIR_ZERO;                                                                          \
    /** Default, for both: the client's. */                                                                  \
    uint64_t connect_timeout_ms WEIR_ZERO;                                                                   \
    uint64_t silence_timeout_ms WEIR_ZERO;                                                                   \
    /** Follows up to this many, and fails with -ELOOP at one more. Default: a redirect is the response. */  \
    size_t max_redirects WEIR_ZERO;                                                                          \
    /** For each URL. 1 leaves all retries to the caller. Default: as docs/reliability.md states. */         \
    size_t max_tries WEIR_ZERO;                                                                              \
    /** 11 for HTTP/1.1 alone, 20 for the `multiplexer`, or 30 for `http3`. Default: whichever is agreed. */ \
    int version WEIR_ZERO;                                                                                   \
    /** The request may be processed twice without harm, whatever its method. */                             \
    bool idempotent WEIR_ZERO;                                                                               \
    bool reserved[3] WEIR_ZERO

typedef struct weir_http_exchange_options {
    size_t struct_size;
    /** Names the origin. It also fills a request's empty `target`, `authority` and `scheme`. It may be UTF-8.
     */
    const char *url WEIR_ZERO;
    weir_setup *setup WEIR_ZERO;           /**< Builds the exchange's pipeline. */
    const weir_handler *handler WEIR_ZERO; /**< Added with `arg`, after whatever `setup` adds. */
    void *arg WEIR_ZERO;
    uint64_t timeout_ms
        WEIR_ZERO; /**< For the whole exchange, with its retries and redirects. Default: none. */
    /** How much of a streamed body is kept, to be sent again. Files do not count. Default: 256 KiB. */
    size_t max_replay_bytes WEIR_ZERO;
    WEIR_HTTP_SENDING_FIELDS;
} weir_http_exchange_options;
WEIR_ENDS_WITH(weir_http_exchange_options, reserved);
#define WEIR_HTTP_EXCHANGE(...) WEIR_OPTIONS(weir_http_exchange_options, __VA_ARGS__)

/**
 * Opens an active channel that takes one request, at once, and reads its response. Its writability and its
 * pauses reach the connection. It closes after the response's end, or after an error event that names the
 * cause; closing it sooner cancels it. After an upgrade, which always goes by HTTP/1.1, or CONNECT it carries
 * plain bytes. When its `owner` goes it is aborted, so that only `inactive` and `removed` remain to run.
 *
 * A request that the server refused unprocessed is sent again, and so is an idempotent one whose connection
 * was stale. The handlers see nothing of that, nor of the redirects that are followed.
 *
 * Ownership: unless `exchange` is NULL, release `*exchange`.
 * Thread:    the client's loop.
 * Returns:   0, WEIR_EINVAL for a bad URL or option, WEIR_ENOTSUP for https without weir-tls, WEIR_EAGAIN at
 *            `max_waiters`, WEIR_ECLOSED, WEIR_ENOMEM, WEIR_ETHREAD, or the error of `setup` or `handler`.
 *            After an error nothing has been sent.
 */
int weir_http_open(weir_http_client *client, const weir_http_exchange_options *options,
                   weir_channel **exchange, weir_error *error);

typedef enum weir_http_phase {
    WEIR_HTTP_QUEUED,      /**< It waits for a connection that is in use, or has not set out. */
    WEIR_HTTP_CONNECTING,  /**< Resolving the name, and connecting. */
    WEIR_HTTP_HANDSHAKING, /**< With the proxy, and in TLS. */
    WEIR_HTTP_SENDING,
    WEIR_HTTP_WAITING,   /**< All is sent, and the head of the response has not come. */
    WEIR_HTTP_RECEIVING, /**< The body, or the bytes of a tunnel. */
    WEIR_HTTP_DONE
} weir_http_phase;

/** How far a request has come, or had come when it failed. */
typedef struct weir_http_outcome {
    size_t struct_size;
    const char *url WEIR_ZERO; /**< After redirects, in ASCII. Borrowed until the hook or callback returns. */
    size_t tries WEIR_ZERO;    /**< How often a head has been given to a connection. */
    size_t redirects WEIR_ZERO;
    weir_http_phase phase WEIR_ZERO;
    bool maybe_processed WEIR_ZERO; /**< If false, no server has acted on the request, in any try. */
    bool safe_to_repeat WEIR_ZERO;  /**< It cannot have been processed, or it is idempotent. */
    bool reserved[2] WEIR_ZERO;
} weir_http_outcome;
WEIR_ENDS_WITH(weir_http_outcome, reserved);

/** Starts the struct above: `weir_http_outcome outcome = WEIR_HTTP_OUTCOME;`. */
#define WEIR_HTTP_OUTCOME WEIR_TABLE(weir_http_outcome, )

/**
 * Fills `outcome`. It works in every hook of the exchange's handlers, such as `error`.
 *
 * Thread:  the client's loop.
 * Returns: 0, WEIR_ENOENT if the channel is no exchange or its handlers have gone, WEIR_EINVAL or
 *          WEIR_ETHREAD.
 */
int weir_http_get_outcome(weir_channel *exchange, weir_http_outcome *outcome);

/** Gives either a whole response, of any status, or why there is none. Both are borrowed. */
typedef void weir_http_fetched(const weir_http_response *response, const weir_error *error, void *arg);

typedef struct weir_http_fetch_options {
    size_t struct_size;
    const char *url WEIR_ZERO;
    const weir_http_request *request WEIR_ZERO; /**< A whole one. Default: GET. */
    weir_http_fetched *done WEIR_ZERO;
    void *arg WEIR_ZERO;
    uint64_t timeout_ms WEIR_ZERO;        /**< For the whole exchange. Default: none. */
    size_t max_body_bytes WEIR_ZERO;      /**< Of the response, once decompressed. Default: 16 MiB. */
    weir_http_outcome *outcome WEIR_ZERO; /**< Filled just before `done` runs. It must live until then. */
    WEIR_HTTP_SENDING_FIELDS;
} weir_http_fetch_options;
WEIR_ENDS_WITH(weir_http_fetch_options, reserved);
#define WEIR_HTTP_FETCH(...) WEIR_OPTIONS(weir_http_fetch_options, __VA_ARGS__)

/**
 * Makes one request. `done` runs exactly once, on the client's loop, and never inside this call. It offers
 * gzip and inflates the body. If the `owner` goes first, `done` gets WEIR_ECANCELED before that handler's
 * `removed`, so `arg` may be its context.
 *
 * Thread:  any; with an `owner`, the client's loop.
 * Returns: 0, WEIR_EINVAL, WEIR_ENOMEM, or what weir_loop_post or weir_ctx_tie does. After an error `done`
 *          never runs.
 */
int weir_http_fetch(weir_http_client *client, const weir_http_fetch_options *options, weir_error *error);

/** A handle by which to cancel a fetch. It stays valid after its client and group have gone. */
typedef struct weir_http_call weir_http_call;

/** As weir_http_fetch. Ownership: release `*call`, which is set before `done` can run, and NULL on failure.
 */
int weir_http_call_start(weir_http_client *client, const weir_http_fetch_options *options,
                         weir_http_call **call, weir_error *error);

/**
 * Makes `done` come soon, with WEIR_ECANCELED, unless it has been decided. On the client's loop, a `done`
 * that has yet to run is sure to get no response. It never runs inside this call. NULL is ignored. Thread:
 * any.
 */
void weir_http_call_cancel(weir_http_call *call);

/** Gives the handle up, and cancels nothing. NULL is ignored. Thread: any. */
void weir_http_call_release(weir_http_call *call);

WEIR_END_DECLS
#endif
