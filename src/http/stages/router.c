/* router.c: matches requests to routes. A request without a body reaches its answer with nothing copied. */
#include "http/handlers.h"
#include "http/message/rules.h"
#include "http/observe/observer.h"
#include "support/ascii.h"
#include "support/once.h"
#include "support/util.h"

#include <weir/base/log.h>
#include <weir/channel/attribute.h>
#include <weir/channel/carrier.h>
#include <weir/channel/context.h>
#include <weir/channel/pipeline.h>
#include <weir/http/router.h>
#include <weir/http/url.h>

/* The name of the stage that serves one exchange. */
#define ROUTE_STAGE "http-route"

/* Every release's route has the fields up to here. A later one must be read through weir_options_copy. */
enum { LEAST_ROUTE_BYTES = offsetof(weir_http_route, executor) + sizeof(weir_executor *) };

/* A stage that has been removed stays in the pipeline's list until the stack has unwound, and each change of
 * the pipeline walks that list. So after this many, pipelined requests wait for the next turn. */
enum { STAGES_PER_TURN = 16 };

struct router {
    const weir_http_route *routes; /* Not to be indexed: see http_next_route. */
    size_t count, max_body_bytes;
    const weir_http_route *route;   /* Of the latest request, or NULL. */
    const weir_http_route *lasting; /* Whose stage is in the pipeline until another is needed, or NULL. */
    struct http_gatherer gatherer;
    uint64_t turn_ns;        /* The loop's time when a stage was last removed. */
    unsigned removed_stages; /* At that time. */
    bool passing;            /* Pieces and the end go on to the next handler. */
    bool staged;             /* ROUTE_STAGE is in the pipeline. */
    bool answered;           /* And its response has ended. */
};

/* What a match is asked to find out. */
struct capture {
    const char *name; /* Of the wanted parameter; "*" is the last, starred one; NULL is none. */
    weir_bytes value;
    bool found, has_params;
};

/* Consumes the parameter at `*pattern`, and what it matches at `*path`. */
static bool match_param(const char **pattern, const uint8_t **path, const uint8_t *end,
                        struct capture *capture)
{
    bool takes_rest = **pattern == '*';
    const char *name = *pattern + 1;
    size_t name_len = strcspn(name, "/");
    const uint8_t *start = *path, *p = start;
    while (p < end && *p != '?' && (takes_rest || *p != '/'))
        p++;
    const char *wanted = capture->name;
    if (wanted && (*wanted == '*' ? takes_rest : strncmp(wanted, name, name_len) == 0 && !wanted[name_len])) {
        capture->value = http_between(start, p);
        capture->found = true;
    }
    capture->has_params = true;
    *pattern = name + name_len;
    *path = p;
    return takes_rest || p > start;
}

/* Goes on from a byte that may not stand for itself. */
static NOINLINE bool match_rest(const char *start, const char *pattern, const uint8_t *p, const uint8_t *end,
                                struct capture *capture)
{
    while (*pattern) {
        if ((*pattern == ':' || *pattern == '*') && pattern > start && pattern[-1] == '/') {
            if (!match_param(&pattern, &p, end, capture))
                return false;
            continue;
        }
        if (p == end || *p == '?')
            return false;
        int byte = *p++;
        if (byte == '%') {
            if (end - p < 2 || ascii_hex_value(p[0]) < 0 || ascii_hex_value(p[1]) < 0 || *pattern == '/')
                return false; /* An encoded slash separates nothing. */
            byte = ascii_hex_value(p[0]) * 16 + ascii_hex_value(p[1]);
            p += 2;
        }
        if (byte != (uint8_t)*pattern++)
            return false;
    }
    return p == end || *p == '?';
}

static inline bool match_path(const char *pattern, const weir_bytes *target, struct capture *capture)
{
    const uint8_t *path = target->data, *wanted = (const uint8_t *)pattern;
    size_t len = target->len, i = 0;
    while (i < len && path[i] == wanted[i] && (http_byte_class[path[i]] & HTTP_LITERAL))
        i++;
    if (!wanted[i])
        return i == len || path[i] == '?';
    if (i < len && (http_byte_class[path[i]] & http_byte_class[wanted[i]] & HTTP_LITERAL))
        return false;
    return len && match_rest(pattern, pattern + i, path + i, path + len, capture);
}

static inline bool match_method(const char *wanted, const weir_bytes *method)
{
    size_t i = 0;
    while (i < method->len && wanted[i] && (uint8_t)wanted[i] == method->data[i])
        i++;
    return (i == method->len && !wanted[i]) ||
           (weir_bytes_equal_text(method, "HEAD") && strcmp(wanted, "GET") == 0);
}

int weir_http_path_param(const weir_http_request *request, const char *name, weir_buf *value)
{
    struct capture capture = {.name = name};
    if (!request->route || !match_path(request->route, &request->target, &capture) || !capture.found)
        return WEIR_ENOENT;
    return weir_http_percent_decode(&capture.value, value);
}

int http_path_rest(const weir_http_request *request, weir_buf *rest)
{
    int err = weir_http_path_param(request, "*", rest);
    weir_bytes path = weir_http_path(request);
    return err == WEIR_ENOENT ? weir_http_percent_decode(&path, rest) : err;
}

static int add_stage(weir_ctx *ctx, struct router *router, const weir_handler *handler, const void *arg,
                     weir_executor *executor)
{
    weir_stage stage = weir_stage_on(executor, weir_stage_named(ROUTE_STAGE, weir_stage_of(handler, arg)));
    router->staged = true;
    router->answered = false;
    int err = weir_pipeline_add_after(ctx, stage);
    if (err)
        router->staged = router->passing = false;
    return err;
}

static void remove_stage(weir_ctx *ctx, struct router *router, weir_ctx *stage)
{
    weir_pipeline_remove(stage);
    uint64_t now_ns = weir_loop_now_ns(weir_ctx_loop(ctx));
    router->removed_stages = now_ns == router->turn_ns ? router->removed_stages + 1 : 1;
    router->turn_ns = now_ns;
    if (router->removed_stages % STAGES_PER_TURN == 0) {
        weir_ctx_pause(ctx);
        weir_ctx_start_timer(ctx, 0);
    }
}

static void remove_stage_if_done(weir_ctx *ctx, struct router *router)
{
    if (!router->staged || !router->answered || router->passing)
        return;
    router->staged = false;
    remove_stage(ctx, router, weir_pipeline_find(weir_ctx_channel(ctx), ROUTE_STAGE));
}

/* It has no name, which would take an allocation. It may have removed itself. */
static weir_ctx *find_lasting_stage(weir_ctx *ctx, const weir_http_route *route)
{
    weir_ctx *stage = weir_pipeline_find_handler(weir_ctx_channel(ctx), route->handler);
    return stage && weir_ctx_arg(stage) == route->arg ? stage : NULL;
}

static NOINLINE void remove_lasting_stage(weir_ctx *ctx, struct router *router)
{
    remove_stage(ctx, router, find_lasting_stage(ctx, router->lasting));
    router->lasting = NULL;
}

static NOINLINE int follow_to_handler(weir_ctx *ctx, struct router *router, const weir_http_route *route,
                                      weir_msg head)
{
    bool lasts = http_route_has_name(route) && route->lasting && !route->executor;
    if (router->lasting && !(lasts && find_lasting_stage(ctx, route)))
        remove_lasting_stage(ctx, router);
    router->passing = true;
    int err = !lasts            ? add_stage(ctx, router, route->handler, route->arg, route->executor)
              : router->lasting ? 0
                                : weir_pipeline_add_after(ctx, weir_stage_of(route->handler, route->arg));
    router->lasting = lasts && !err ? route : NULL;
    router->passing = !err;
    return err ? err : weir_ctx_fire_read(ctx, head);
}

static int next_turn(weir_ctx *ctx)
{
    weir_ctx_resume(ctx);
    return 0;
}

static int read_on_executor(weir_ctx *ctx, weir_msg msg)
{
    const weir_http_route *route = weir_ctx_arg(ctx);
    const weir_http_request *request = weir_msg_http_request(msg);
    return request ? route->answer(ctx, request, route->arg) : weir_ctx_fire_read(ctx, msg);
}

static inline int answer(weir_ctx *ctx, struct router *router, const weir_http_route *route,
                         const weir_http_request *request)
{
    static const weir_handler on_executor = WEIR_HANDLER(.name = ROUTE_STAGE, .read = read_on_executor);
    if (!route->executor)
        return route->answer(ctx, request, route->arg);
    int err = add_stage(ctx, router, &on_executor, route, route->executor);
    return err ? err : weir_ctx_fire_read(ctx, weir_msg_of(&weir_http_whole_request_type, request));
}

static int answer_gathered(weir_ctx *ctx, weir_msg whole)
{
    struct router *router = weir_ctx_state(ctx);
    return answer(ctx, router, router->route, whole.value);
}

static inline int follow(weir_ctx *ctx, struct router *router, const weir_http_route *route,
                         const weir_http_request *request)
{
    weir_msg head = weir_msg_of(&weir_http_request_type, request);
    if (route->handler)
        return follow_to_handler(ctx, router, route, head);
    if (UNLIKELY(router->lasting))
        remove_lasting_stage(ctx, router);
    router->passing = !request->bodiless && !http_request_has_body(request);
    if (request->bodiless || router->passing)
        return answer(ctx, router, route, request);
    return http_gather_head(ctx, &router->gatherer, head, router->max_body_bytes);
}

static NOINLINE int follow_with_params(weir_ctx *ctx, struct router *router, const weir_http_route *route,
                                       const weir_http_request *request)
{
    weir_http_request routed = *request;
    routed.route = route->path;
    return follow(ctx, router, route, &routed);
}

int http_router_follow(weir_ctx *ctx, const weir_http_route *route, const weir_http_request *request,
                       size_t max_body_bytes)
{
    struct router *router = weir_ctx_state(ctx);
    router->route = route;
    router->max_body_bytes = max_body_bytes;
    return follow(ctx, router, route, request);
}

void http_router_drop_stage(weir_ctx *ctx)
{
    struct router *router = weir_ctx_state(ctx);
    router->route = NULL;
    if (router->lasting)
        remove_lasting_stage(ctx, router);
}

static int read_head(weir_ctx *ctx, struct router *router, const weir_http_request *request)
{
    const weir_http_route *route = router->routes;
    for (size_t left = router->count; left; left--, route = http_next_route(route)) {
        struct capture capture = {0};
        if ((route->path && !match_path(route->path, &request->target, &capture)) ||
            (route->method && !match_method(route->method, &request->method)))
            continue;
        router->route = route;
        http_note_route(ctx, route);
        return capture.has_params ? follow_with_params(ctx, router, route, request)
                                  : follow(ctx, router, route, request);
    }
    router->route = NULL;
    return weir_http_reply(ctx, 404, NULL, NULL);
}

static NOINLINE int pass_on(weir_ctx *ctx, struct router *router, weir_msg msg)
{
    weir_ctx_fire_read(ctx, msg);
    if (msg.type == &weir_http_end_type) {
        router->passing = false;
        remove_stage_if_done(ctx, router);
    }
    return 0;
}

static int read_message(weir_ctx *ctx, weir_msg msg)
{
    struct router *router = weir_ctx_state(ctx);
    if (msg.type == &weir_http_request_type)
        return read_head(ctx, router, msg.value);
    if (router->passing)
        return pass_on(ctx, router, msg);
    if (msg.type == &weir_http_end_type)
        return router->gatherer.head.type
                   ? http_gather_end(ctx, &router->gatherer, *weir_msg_http_end(msg), answer_gathered)
                   : 0;
    if (msg.type == &weir_bytes_type)
        return http_gather_piece(ctx, &router->gatherer, msg.value);
    if (msg.type == &weir_http_whole_request_type)
        return weir_http_split(ctx, msg, read_message);
    return weir_ctx_fire_read(ctx, msg);
}

static int write_message(weir_ctx *ctx, weir_msg msg)
{
    struct router *router = weir_ctx_state(ctx);
    const weir_http_response *whole = weir_msg_as(msg, &weir_http_whole_response_type);
    int err = weir_ctx_write(ctx, msg);
    /* An upgrade has taken the router out by now, and the stage is to stay. */
    if (!err && router->staged && (whole ? whole->status / 100 != 1 : msg.type == &weir_http_end_type) &&
        weir_pipeline_find_handler(weir_ctx_channel(ctx), &http_router_handler)) {
        router->answered = true;
        remove_stage_if_done(ctx, router);
    }
    return err;
}

/* The routes that were found good on an earlier stream of the same connection, and their number. */
static const weir_attribute checked_routes = WEIR_ATTRIBUTE(.name = "checked routes");
static const weir_attribute checked_count = WEIR_ATTRIBUTE(.name = "number of checked routes");

static bool is_of_another_release(const weir_http_route *route)
{
    weir_http_route copy;
    return route->struct_size == LEAST_ROUTE_BYTES ||
           (route->struct_size >= LEAST_ROUTE_BYTES && route->struct_size % sizeof(void *) == 0 &&
            weir_options_copy(&copy, sizeof copy, route) == 0);
}

static const char *fault_of_path(const char *path)
{
    if (path[0] != '/' && strcmp(path, "*") != 0)
        return "has a path that does not begin with a slash";
    const char *star = strstr(path, "/*");
    return star && strchr(star + 1, '/') ? "has a starred segment that is not its last" : NULL;
}

static const char *fault_of(const weir_http_route *route)
{
    if (UNLIKELY(route->struct_size != sizeof *route) && !is_of_another_release(route))
        return "was not made by WEIR_HTTP_ROUTE";
    if (!route->answer == !route->handler)
        return "needs either an answer or a handler";
    return route->path ? fault_of_path(route->path) : NULL;
}

/* Why no client's request will match a route's method, or NULL. */
static const char *doubt_about_method(const weir_http_route *route)
{
    static const char *const standard[] = {"GET",     "HEAD",    "POST",  "PUT",  "DELETE",
                                           "CONNECT", "OPTIONS", "TRACE", "PATCH"};
    weir_bytes method = weir_bytes_of_text(route->method);
    if (!weir_http_is_token(&method))
        return "a route takes one method, which is one word";
    if (http_method_of(&method) == HTTP_METHOD_CONNECT && route->path)
        return "such a request has no path, and a WebSocket's is a GET in every version";
    bool has_small = false;
    for (size_t i = 0; i < method.len; i++)
        has_small |= method.data[i] >= 'a';
    for (size_t i = 0; has_small && i < COUNT_OF(standard); i++)
        if (weir_http_text_is(&method, standard[i]))
            return "letter case counts, and clients send it in capitals";
    return NULL;
}

const char *http_route_fault(const weir_http_route *route)
{
    const char *fault = fault_of(route);
    return fault || !route->method || !doubt_about_method(route)
               ? fault
               : "has a method that no client sends: it must be one word, in capitals, and CONNECT has no "
                 "path";
}

/* The route stays as it is, since a program may have run with it for years. Each connection has a router of
 * its own, and they share one warning. */
static void warn_of_method(const weir_http_route *route)
{
    static struct once warned;
    const char *doubt = doubt_about_method(route);
    if (doubt && once_is_first(&warned, route->method, strlen(route->method)))
        weir_log(WEIR_LOG_WARNING, "a route's method \"%s\" can never match: %s", route->method, doubt);
}

static int check_routes(weir_ctx *ctx, const weir_http_router_options *options)
{
    const weir_http_route *route = options->routes;
    for (size_t i = 0; i < options->count; i++, route = http_next_route(route)) {
        const char *fault = fault_of(route);
        if (fault)
            return weir_ctx_fail(ctx, WEIR_EINVAL, "route %zu %s", i, fault);
        if (route->method)
            warn_of_method(route);
    }
    return 0;
}

/* Each stream has a router of its own, and would otherwise go through all the routes again. */
static int check_routes_once(weir_ctx *ctx, const weir_http_router_options *options)
{
    weir_channel *parent = weir_channel_parent(weir_ctx_channel(ctx));
    if (parent && weir_channel_attribute(parent, &checked_routes) == options->routes &&
        (uintptr_t)weir_channel_attribute(parent, &checked_count) == options->count)
        return 0;
    int err = check_routes(ctx, options);
    if (parent && !err && weir_channel_set_attribute(parent, &checked_count, (void *)options->count) == 0)
        weir_channel_set_attribute(parent, &checked_routes, (void *)(uintptr_t)options->routes);
    return err;
}

static const weir_http_router_options no_routes;

static int added(weir_ctx *ctx)
{
    if (weir_ctx_arg(ctx) == &no_routes)
        return 0;
    struct router *router = weir_ctx_state(ctx);
    weir_http_router_options options;
    int err = weir_ctx_copy_options(ctx, &options, sizeof options);
    if (err)
        return err;
    if (!options.routes || !options.count)
        return weir_ctx_fail(ctx, WEIR_EINVAL, "a router needs `routes` and their `count`");
    err = check_routes_once(ctx, &options);
    if (err)
        return err;
    router->routes = options.routes;
    router->count = options.count;
    router->max_body_bytes = options.max_body_bytes;
    return 0;
}

static void removed(weir_ctx *ctx)
{
    struct router *router = weir_ctx_state(ctx);
    http_gatherer_clear(&router->gatherer);
}

static int describe(weir_ctx *ctx, weir_buf *text)
{
    const weir_http_route *route = ((const struct router *)weir_ctx_state(ctx))->route;
    return route ? weir_buf_printf(text, "latest route %s", http_route_name(route)) : 0;
}

const weir_handler http_router_handler =
    WEIR_HANDLER(.name = "http-router", .state_size = sizeof(struct router), .added = added,
                 .timer = next_turn, .removed = removed, .read = read_message, .write = write_message,
                 .describe = describe);

weir_stage weir_http_router(const weir_http_router_options *options)
{
    return weir_stage_of(&http_router_handler, options);
}

weir_stage http_router_without_routes(void)
{
    return weir_http_router(&no_routes);
}
