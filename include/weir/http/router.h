/* router.h: sends each request to the first route that its method and path match, in any version of HTTP. */
#ifndef WEIR_HTTP_ROUTER_H
#define WEIR_HTTP_ROUTER_H

#include <weir/buffer/buf.h>
#include <weir/http/message.h>

WEIR_BEGIN_DECLS

/**
 * Takes a whole request, and writes its response to `ctx`. It may instead upgrade (see codec.h).
 *
 * Ownership: `request` and `ctx` are borrowed, and the context's state and timer are the router's. To answer
 *            later, use weir_ctx_offload; or retain the channel, and write a weir_http_whole_response_type
 *            to that.
 */
typedef int weir_http_answer(weir_ctx *ctx, const weir_http_request *request, void *arg);

/** A route has either an `answer` or a `handler`. */
typedef struct weir_http_route {
    size_t struct_size;
    const char *method WEIR_ZERO; /**< "GET" also takes HEAD. Default: any. */
    /**
     * As it is after percent-decoding. A segment ":name" matches any that is not empty, and a last segment
     * "*name" matches all the rest. Default: any target, that of CONNECT too.
     */
    const char *path WEIR_ZERO;
    weir_http_answer *answer WEIR_ZERO;
    /**
     * For streaming: it is added after the router for one exchange, and reads the head, pieces and end. It is
     * removed once that end has been read and the response has ended. After an upgrade, it stays.
     */
    const weir_handler *handler WEIR_ZERO;
    void *arg WEIR_ZERO;
    weir_executor *executor WEIR_ZERO; /**< Runs the answer or the handler, which may then block. */
    const char *name WEIR_ZERO;        /**< For summaries and dumps. Default: the path. */
    /**
     * The handler can serve one exchange after another, so it stays for as long as they go to it with the
     * same `arg`. That saves an allocation for each request. With an executor, this is ignored.
     */
    bool lasting WEIR_ZERO;
    bool reserved[7] WEIR_ZERO;
} weir_http_route;
WEIR_ENDS_WITH(weir_http_route, reserved);
#define WEIR_HTTP_ROUTE(...) WEIR_TABLE(weir_http_route, __VA_ARGS__)

typedef struct weir_http_router_options {
    size_t struct_size;
    const weir_http_route *routes WEIR_ZERO; /**< Not copied: they must outlive the channel. */
    size_t count WEIR_ZERO;
    size_t max_body_bytes WEIR_ZERO; /**< The most that is gathered for an `answer` (413). Default: 16 MiB. */
} weir_http_router_options;
WEIR_ENDS_WITH(weir_http_router_options, max_body_bytes);
#define WEIR_HTTP_ROUTER(...) WEIR_OPTIONS(weir_http_router_options, __VA_ARGS__)

/** Reads heads, pieces and ends, and answers 404 if no route matches. For hosts and filters, see site.h. */
weir_stage weir_http_router(const weir_http_router_options *options);

/**
 * Appends the path parameter `name`, percent-decoded, to `value`.
 *
 * Thread:  any.
 * Returns: 0, WEIR_ENOENT if the request's route has none, or what weir_http_percent_decode does.
 */
int weir_http_path_param(const weir_http_request *request, const char *name, weir_buf *value);

WEIR_END_DECLS
#endif
