/* client.h: makes HTTP requests over pooled connections. Each exchange is a channel of its own.
 *
 * A client and all its connections live on one loop. To use more cores, make a client for each loop. */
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
     * refused unprocessed should be aborted with WEIR_EAGAIN: it is tried again, up to 10 times.
     *
     * Returns: 0; WEIR_EAGAIN at the peer's limit of streams; or another error if the connection will take no
     *          more, and then the client closes it once its streams have ended.
     */
    int (*open_stream)(weir_channel *connection, weir_stage stage, void *arg) WEIR_ZERO;
    void *arg WEIR_ZERO;
} weir_http_multiplexer;
WEIR_ENDS_WITH(weir_http_multiplexer, arg);
#define WEIR_HTTP_MULTIPLEXER(...) WEIR_TABLE(weir_http_multiplexer, __VA_ARGS__)

/** All is copied but what the multiplexer and resolver point to. An origin is a scheme, host and port. */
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
    bool reserved[7] WEIR_ZERO;
} weir_http_client_options;
WEIR_ENDS_WITH(weir_http_client_options, reserved);
#define WEIR_HTTP_CLIENT(...) WEIR_OPTIONS(weir_http_client_options, __VA_ARGS__)

/**
 * Ownership: free the client with weir_http_client_free, before weir_group_free. NULL is ignored. Exchanges
 *            that have a connection carry on, and those that wait for one are cancelled.
 * Thread:    any.
 * Returns:   0, WEIR_EINVAL or WEIR_ENOMEM.
 */
int weir_http_client_new(const weir_http_client_options *options, weir_http_client **client,
                         weir_error *error);
void weir_http_client_free(weir_http_client *client);

/** Thread: any. */
weir_loop *weir_http_client_loop(const weir_http_client *client);

typedef struct weir_http_exchange_options {
    size_t struct_size;
    /** Names the origin. It also fills a request's empty `target`, `authority` and `scheme`. */
    const char *url WEIR_ZERO;
    weir_setup *setup WEIR_ZERO;           /**< Builds the exchange's pipeline. */
    const weir_handler *handler WEIR_ZERO; /**< Added with `arg`, after whatever `setup` adds. */
    void *arg WEIR_ZERO;
    uint64_t timeout_ms WEIR_ZERO; /**< For the whole exchange. Default: none. */
} weir_http_exchange_options;
WEIR_ENDS_WITH(weir_http_exchange_options, timeout_ms);
#define WEIR_HTTP_EXCHANGE(...) WEIR_OPTIONS(weir_http_exchange_options, __VA_ARGS__)

/**
 * Opens an active channel that takes one request, at once, and reads its response. Its writability and its
 * pauses reach the connection. It closes after the response's end, or after an error event that names the
 * cause; closing it sooner cancels it. After an upgrade or CONNECT it carries plain bytes.
 *
 * An idempotent request with no streamed body is sent once more if a reused connection ends before answering.
 *
 * Ownership: unless `exchange` is NULL, release `*exchange`.
 * Thread:    the client's loop.
 * Returns:   0, WEIR_EINVAL for a bad URL, WEIR_ENOTSUP for https without weir-tls, WEIR_EAGAIN at
 *            `max_waiters`, WEIR_ECLOSED, WEIR_ENOMEM, WEIR_ETHREAD, or the error of `setup` or `handler`.
 */
int weir_http_open(weir_http_client *client, const weir_http_exchange_options *options,
                   weir_channel **exchange, weir_error *error);

/** Gives either a whole response, of any status, or why there is none. Both are borrowed. */
typedef void weir_http_fetched(const weir_http_response *response, const weir_error *error, void *arg);

typedef struct weir_http_fetch_options {
    size_t struct_size;
    const char *url WEIR_ZERO;
    const weir_http_request *request WEIR_ZERO; /**< A whole one. Default: GET. */
    weir_http_fetched *done WEIR_ZERO;
    void *arg WEIR_ZERO;
    uint64_t timeout_ms WEIR_ZERO;   /**< For the whole exchange. Default: none. */
    size_t max_body_bytes WEIR_ZERO; /**< Of the response, once decompressed. Default: 16 MiB. */
} weir_http_fetch_options;
WEIR_ENDS_WITH(weir_http_fetch_options, max_body_bytes);
#define WEIR_HTTP_FETCH(...) WEIR_OPTIONS(weir_http_fetch_options, __VA_ARGS__)

/**
 * Makes one request. `done` runs exactly once, on the client's loop, and never inside this call. It offers
 * gzip and inflates the body. Redirects are not followed.
 *
 * Thread:  any.
 * Returns: 0, WEIR_EINVAL, WEIR_ENOMEM, or what weir_loop_post does. After an error `done` never runs.
 */
int weir_http_fetch(weir_http_client *client, const weir_http_fetch_options *options, weir_error *error);

WEIR_END_DECLS
#endif
