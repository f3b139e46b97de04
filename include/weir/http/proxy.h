/* proxy.h: a reverse proxy, for any version of HTTP on either side. See docs/gateway.md. */
#ifndef WEIR_HTTP_PROXY_H
#define WEIR_HTTP_PROXY_H

#include <weir/http/edit.h>
#include <weir/http/upstreams.h>

WEIR_BEGIN_DECLS

/** The fields that tell an upstream who the client is. */
typedef enum weir_http_forwarding {
    WEIR_HTTP_X_FORWARDED, /**< X-Forwarded-For, X-Forwarded-Proto and X-Forwarded-Host. */
    WEIR_HTTP_FORWARDED,   /**< Forwarded (RFC 7239). */
    WEIR_HTTP_FORWARDED_BOTH,
    WEIR_HTTP_FORWARDED_NONE
} weir_http_forwarding;

/**
 * Hooks run on the channel's loop, and all that they are given is borrowed. Each returns 0 to go on, or a
 * status from 400 to 599 that the client gets instead. Any other result is logged, and is a 500. Text that a
 * hook points to must outlast its return.
 */
typedef struct weir_http_proxy_options {
    size_t struct_size;
    weir_http_upstreams *upstreams WEIR_ZERO; /**< Borrowed. It may be left to `choose`. */
    /** May change the set; and the key for WEIR_HTTP_CONSISTENT_HASH, which is the client's IP address. */
    int (*choose)(weir_ctx *ctx, const weir_http_request *request, weir_http_upstreams **upstreams,
                  weir_bytes *key, void *arg) WEIR_ZERO;
    /**
     * See a head as it is about to be sent, with its fields in `fields`. They may change those, a request's
     * method, target and authority, and a final response's status and reason. An empty authority stands for
     * the member's own.
     */
    int (*edit_request)(weir_ctx *ctx, weir_http_request *request, weir_http_edit *fields,
                        void *arg) WEIR_ZERO;
    int (*edit_response)(weir_ctx *ctx, weir_http_response *response, weir_http_edit *fields,
                         void *arg) WEIR_ZERO;
    void *arg WEIR_ZERO;
    uint64_t timeout_ms WEIR_ZERO; /**< For a whole exchange, with its retries (504). Default: none. */
    /** How long the upstream may be silent (504). Default: that of the set's client. */
    uint64_t silence_timeout_ms WEIR_ZERO;
    /** How much of a request's body is kept, to be sent again. Default: 64 KiB. */
    size_t max_replay_bytes WEIR_ZERO;
    /** How often upstreams may see one request. 1 still fails over if nothing was sent. Default: 3. */
    size_t max_tries WEIR_ZERO;
    weir_http_forwarding forwarding WEIR_ZERO;
    /** The client is a proxy of your own, so its Forwarded and X-Forwarded-* fields are passed on. */
    bool trusts_client WEIR_ZERO;
    bool reserved[3] WEIR_ZERO;
} weir_http_proxy_options;
WEIR_ENDS_WITH(weir_http_proxy_options, reserved);
#define WEIR_HTTP_PROXY(...) WEIR_OPTIONS(weir_http_proxy_options, __VA_ARGS__)

/**
 * The last stage of a server's pipeline. It sends each request to an upstream and writes the response, and
 * both stream. It answers 502, 503 or 504 by itself if no response comes, and resets the channel if one is
 * cut short. Adding it fails with WEIR_EINVAL unless there is `upstreams` or `choose`. It cannot run on an
 * executor.
 */
weir_stage weir_http_proxy(const weir_http_proxy_options *options);

/** The same as a route's `handler`, whose `arg` points to the options. The route may be `lasting`.
 * Ownership: static. Thread: any. */
const weir_handler *weir_http_proxy_handler(void);

WEIR_END_DECLS
#endif
