/* limit.h: limits the rate of requests for each client, or for any other key, in fixed memory. */
#ifndef WEIR_HTTP_LIMIT_H
#define WEIR_HTTP_LIMIT_H

#include <weir/http/site.h>

WEIR_BEGIN_DECLS

typedef struct weir_http_limiter weir_http_limiter;

/** Appends a request's key to `key`, on the request's loop. Returns 0, WEIR_ENOENT to let the request pass
 * uncounted, or another error, which becomes an error event. */
typedef int weir_http_limit_key(weir_ctx *ctx, const weir_http_request *request, void *arg, weir_buf *key);

typedef struct weir_http_limiter_options {
    size_t struct_size;
    size_t requests WEIR_ZERO;    /**< For each key, in each period. It is needed. */
    uint64_t period_ms WEIR_ZERO; /**< Default: 1 s. */
    size_t burst WEIR_ZERO;       /**< How many may come at once, after a rest. Default: `requests`. */
    /** Each takes 16 bytes. When there is no room, a key that owes least is forgotten. Default: 65,536. */
    size_t max_keys WEIR_ZERO;
    /** Default: the client's IPv4 address, or the first 64 bits of its IPv6 address. */
    weir_http_limit_key *key WEIR_ZERO;
    void *arg WEIR_ZERO;
} weir_http_limiter_options;
WEIR_ENDS_WITH(weir_http_limiter_options, arg);
#define WEIR_HTTP_LIMITER(...) WEIR_OPTIONS(weir_http_limiter_options, __VA_ARGS__)

/**
 * Makes a limiter, which any number of loops and tables may share.
 *
 * Ownership: free it with weir_http_limiter_free, which ignores NULL, once no request can reach it.
 * Thread:    any.
 * Returns:   0, WEIR_EINVAL, WEIR_ENOMEM, or why there is no random secret for its table.
 */
int weir_http_limiter_new(const weir_http_limiter_options *options, weir_http_limiter **limiter,
                          weir_error *error);
void weir_http_limiter_free(weir_http_limiter *limiter);

/** A filter, whose argument is a weir_http_limiter. Over the limit, it answers 429 with Retry-After. */
int weir_http_limit_filter(weir_ctx *ctx, const weir_http_request *request, void *limiter);

/**
 * Counts one request of `key`, for a handler that is no filter. `loop` is the clock.
 *
 * Thread:  the loop's.
 * Returns: 0; or, having counted nothing, the milliseconds until one would be allowed.
 */
uint64_t weir_http_limiter_take(weir_http_limiter *limiter, weir_loop *loop, const weir_bytes *key);

WEIR_END_DECLS
#endif
