/* handlers.h: what the module's handlers know of one another. */
#ifndef HTTP_HANDLERS_H
#define HTTP_HANDLERS_H

#include <weir/buffer/buf.h>
#include <weir/http/router.h>

extern const weir_handler http_router_handler, http_aggregator_handler;
extern const weir_handler http_compressor_handler, http_decompressor_handler;

/* Whether the connection of a client codec could take another request, now that a response has ended. */
bool http_client_codec_is_reusable(weir_channel *channel);

/* Why a request may not be written, or NULL. */
const char *http_request_fault(const weir_http_request *request);

/* Answers with `status`, and asks for the connection to be closed. */
int http_refuse_request(weir_ctx *ctx, int status);
int http_refuse_request_with(weir_ctx *ctx, int status, const char *cause);

/* Gathers a head, its pieces and end into a whole message. All zero is idle, and drops pieces and ends. */
struct http_gatherer {
    weir_msg head;
    size_t head_bytes;
    weir_buf body;
};

typedef int http_take_whole(weir_ctx *ctx, weir_msg whole);

/* A `max_bytes` of 0 is the default. A request over it is answered with 413, and a response is an error. */
int http_gather_head(weir_ctx *ctx, struct http_gatherer *gatherer, weir_msg head, size_t max_bytes);
int http_gather_piece(weir_ctx *ctx, struct http_gatherer *gatherer, const weir_bytes *piece);
int http_gather_end(weir_ctx *ctx, struct http_gatherer *gatherer, weir_http_fields trailers,
                    http_take_whole *take);
void http_gatherer_clear(struct http_gatherer *gatherer);

/* The program's routes have the size of the release that it was built on. */
static inline const weir_http_route *http_next_route(const weir_http_route *route)
{
    return (const void *)((const char *)route + route->struct_size);
}

/* Whether a route of that release has the fields that the first one lacked. */
static inline bool http_route_has_name(const weir_http_route *route)
{
    return route->struct_size > offsetof(weir_http_route, lasting);
}

/* What summaries and dumps call a route. */
static inline const char *http_route_name(const weir_http_route *route)
{
    return http_route_has_name(route) && route->name ? route->name : route->path ? route->path : "*";
}

/* Why a route can serve no request, or NULL. */
const char *http_route_fault(const weir_http_route *route);

/* For a site, which chooses routes itself: a router that serves only those that it is told to follow. */
weir_stage http_router_without_routes(void);
int http_router_follow(weir_ctx *ctx, const weir_http_route *route, const weir_http_request *request,
                       size_t max_body_bytes);
/* Removes the stage of an earlier request, and forgets its route. */
void http_router_drop_stage(weir_ctx *ctx);

/* Appends what the last, starred segment of the request's route matched, or else its path, decoded. */
int http_path_rest(const weir_http_request *request, weir_buf *rest);

#endif
