/* site.h: routing for larger servers and gateways: by host and normalised path, through filters, in time that
 * does not grow with the number of routes, from a table that can be replaced while it serves. */
#ifndef WEIR_HTTP_SITE_H
#define WEIR_HTTP_SITE_H

#include <weir/http/router.h>

WEIR_BEGIN_DECLS

/**
 * Sees a request's head, on the loop, before any of its body is read. It either calls weir_http_pass or
 * writes a response to `ctx`. If it returns 0 having done neither, the request waits until one of those is
 * done later, as in the callback of a weir_ctx_ticket. An error becomes an error event. This struct never
 * grows.
 */
typedef struct weir_http_filter {
    weir_http_answer *run;
    void *arg;
} weir_http_filter;

/**
 * A place, with its routes and filters. The filters run for every request to that place, whichever route
 * takes it, or none: also for paths that only some other server would read as lying under `prefix`.
 */
typedef struct weir_http_group {
    size_t struct_size;
    /** A name or address without a port, or "*.example.com" for all names below that. Default: any. */
    const char *host WEIR_ZERO;
    /** Whole segments, such as "/api", without parameters. Default: every target. */
    const char *prefix WEIR_ZERO;
    const weir_http_filter *filters WEIR_ZERO;
    size_t filter_count WEIR_ZERO;
    /** Their paths follow the prefix. One without a path takes the prefix and all under it. */
    const weir_http_route *routes WEIR_ZERO;
    size_t route_count WEIR_ZERO;
} weir_http_group;
WEIR_ENDS_WITH(weir_http_group, route_count);
#define WEIR_HTTP_GROUP(...) WEIR_TABLE(weir_http_group, __VA_ARGS__)

typedef struct weir_http_site_options {
    size_t struct_size;
    /** Copied, with their texts, filters and routes. Filters run in the order in which they are listed. */
    const weir_http_group *groups WEIR_ZERO;
    size_t group_count WEIR_ZERO;
    size_t max_body_bytes WEIR_ZERO; /**< The most that is gathered for an `answer` (413). Default: 16 MiB. */
    uint64_t filter_timeout_ms WEIR_ZERO; /**< How long a request waits for a filter (504). Default: 30 s. */
    /** Frees what the arguments of these routes and filters point to. It runs once, on any thread, when the
     * table has been replaced or freed and no connection uses it. It does not run if they are refused. */
    void (*release)(void *arg) WEIR_ZERO;
    void *arg WEIR_ZERO;
} weir_http_site_options;
WEIR_ENDS_WITH(weir_http_site_options, arg);
#define WEIR_HTTP_SITE(...) WEIR_OPTIONS(weir_http_site_options, __VA_ARGS__)

/* clang-format off */
/** In C, each of these sets a list and its count: `WEIR_HTTP_GROUP(WEIR_HTTP_FILTERS({check, NULL}))`. */
#define WEIR_HTTP_FILTERS(...) WEIR_HTTP_LIST_(weir_http_filter, filters, filter_count, __VA_ARGS__)
#define WEIR_HTTP_ROUTES(...) WEIR_HTTP_LIST_(weir_http_route, routes, route_count, __VA_ARGS__)
#define WEIR_HTTP_GROUPS(...) WEIR_HTTP_LIST_(weir_http_group, groups, group_count, __VA_ARGS__)
#define WEIR_HTTP_LIST_(type, list, count, ...) \
    .list = (const type[]){__VA_ARGS__}, .count = sizeof((const type[]){__VA_ARGS__}) / sizeof(type)
/* clang-format on */

typedef struct weir_http_site weir_http_site;

/**
 * Checks and compiles a table. Any number of loops may share the site.
 *
 * Ownership: free it with weir_http_site_free, which ignores NULL, once no request can reach it.
 * Thread:    any.
 * Returns:   0, WEIR_ENOMEM, or WEIR_EINVAL with a message that names the group or route.
 */
int weir_http_site_new(const weir_http_site_options *options, weir_http_site **site, weir_error *error);
void weir_http_site_free(weir_http_site *site);

/** Gives later requests another table. Those under way finish with theirs. Thread and returns: as above. */
int weir_http_site_replace(weir_http_site *site, const weir_http_site_options *options, weir_error *error);

/**
 * Takes the place of weir_http_router. Filters and routes see only the target that weir_http_normalize_target
 * makes, and one that it refuses gets 400. The most exact route wins: by host, and then from the left, a
 * plain segment before ":name" before "*name". A path that has only other methods gets 405 and Allow.
 */
weir_stage weir_http_site_router(weir_http_site *site);

/* For filters, with the `ctx` that they were given. Thread: the loop's. */

/**
 * Lets the request go on, to the next filter or its route. `request` may be a changed copy, but the route has
 * been chosen. NULL means the one that waits.
 *
 * Returns: the error of what follows; WEIR_ECLOSED if the client has gone or the wait has timed out;
 *          WEIR_ETHREAD; or WEIR_EINVAL if no request is in a filter's hands.
 */
int weir_http_pass(weir_ctx *ctx, const weir_http_request *request);

/** The request that waits for a filter, or NULL. Ownership: valid until it is passed or answered. */
const weir_http_request *weir_http_waiting_request(weir_ctx *ctx);

/**
 * Change the final response to the present request, whoever writes it. The first adds a copy of `field`. The
 * second drops the writer's own fields of that name.
 *
 * Returns: 0, WEIR_ENOMEM, WEIR_ETHREAD, or WEIR_EINVAL for a bad field or a pipeline without a site.
 */
int weir_http_add_response_field(weir_ctx *ctx, weir_http_field field);
int weir_http_drop_response_field(weir_ctx *ctx, const char *name);

WEIR_END_DECLS
#endif
