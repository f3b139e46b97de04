/* site_router.c: takes each request through its filters to its route.
 *
 * A router without routes follows this handler, and serves the route that this one has chosen. Filters and
 * answers write to that one's context, so every response passes through here. */
#include "http/handlers.h"
#include "http/message/rules.h"
#include "http/observe/observer.h"
#include "http/routing/amendments.h"
#include "http/routing/site.h"

#include <weir/base/log.h>
#include <weir/channel/channel.h>
#include <weir/channel/context.h>
#include <weir/channel/fairness.h>
#include <weir/channel/pipeline.h>
#include <weir/http/codec.h>

struct site_router {
    struct http_lease *lease;
    struct http_match match;
    const struct http_guard *guard; /* Whose filters are running. */
    size_t next_filter;
    weir_buf amendments;
    weir_msg waiting;      /* The head, while a filter has yet to decide. */
    weir_msg_queue behind; /* What came after it in spite of the pause, as the parts of a whole request do. */
    unsigned steps;        /* Shows whether a filter has passed the request on. */
    bool is_filtering, is_upgraded;
    bool has_stages, has_blocking_stages; /* Routes of the leased table have added them. */
    bool keeps_lease;                     /* The channel does, to its end. */
};

static const weir_handler site_handler;

static weir_ctx *router_behind(weir_ctx *ctx)
{
    return weir_pipeline_find_handler(weir_ctx_channel(ctx), &http_router_handler);
}

/* Has the channel keep the table, for a stage that may outlast this handler's lease. */
static int keep_lease(weir_ctx *ctx, struct site_router *site)
{
    if (site->keeps_lease)
        return 0;
    int err = http_lease_release_with(site->lease, weir_ctx_channel(ctx));
    site->keeps_lease = !err;
    site->lease->users += !err;
    return err;
}

static COLD int renew_lease(weir_ctx *ctx, struct site_router *site)
{
    http_router_drop_stage(router_behind(ctx));
    /* An executor runs a stage's last hook whenever it comes to it. */
    int err = site->has_blocking_stages ? keep_lease(ctx, site) : 0;
    if (!err && site->has_stages)
        err = http_lease_release_next_turn(site->lease, weir_ctx_loop(ctx));
    else if (!err)
        http_lease_release(site->lease);
    if (!err) {
        site->lease = NULL;
        site->has_stages = site->has_blocking_stages = site->keeps_lease = false;
    }
    return err;
}

static int answer_without_route(weir_ctx *router, const weir_http_request *request, weir_bytes allowed)
{
    if (!allowed.len)
        return weir_http_reply(router, 404, NULL, NULL);
    weir_http_field fields[] = {{weir_bytes_of_text("Allow"), allowed},
                                weir_http_field_of("Content-Type", "text/plain; charset=utf-8")};
    if (weir_bytes_equal_text(&request->method, "OPTIONS"))
        return weir_http_respond(router, &WEIR_HTTP_RESPONSE(.status = 204, .fields = {fields, 1}));
    return weir_http_respond(router, &WEIR_HTTP_RESPONSE(.status = 405, .fields = {fields, 2},
                                                         .body = weir_bytes_of_text(weir_http_reason(405))));
}

static void end_filtering(struct site_router *site)
{
    site->is_filtering = false;
    weir_buf_release(&site->match.guards);
    weir_buf_release(&site->match.allowed);
}

static int serve(weir_ctx *router, struct site_router *site, const weir_http_request *request)
{
    const weir_http_route *route = site->match.route;
    weir_bytes allowed = weir_buf_detach(&site->match.allowed);
    end_filtering(site);
    if (!route) {
        int err = answer_without_route(router, request, allowed);
        weir_bytes_release(&allowed);
        return err;
    }
    site->has_stages |= route->handler != NULL;
    site->has_blocking_stages |= route->executor != NULL;
    return http_router_follow(router, route, request, site->lease->table->options.max_body_bytes);
}

/* Groups take their turns in the order of the list. Few cover any one request, so they are not sorted. */
static const weir_http_filter *next_filter(struct site_router *site)
{
    if (!site->guard || site->next_filter == site->guard->count) {
        const struct http_guard *next = NULL, *guard;
        for (weir_bytes rest = site->match.guards.bytes; rest.len;) {
            memcpy(&guard, weir_bytes_take(&rest, sizeof(void *)).data, sizeof(void *));
            if ((!site->guard || guard->rank > site->guard->rank) && (!next || guard->rank < next->rank))
                next = guard;
        }
        if (!next)
            return NULL;
        site->guard = next;
        site->next_filter = 0;
    }
    return &site->guard->filters[site->next_filter++];
}

static int count_memory(weir_ctx *ctx, const struct site_router *site)
{
    return weir_ctx_set_memory(ctx, weir_msg_size(site->waiting) + site->behind.size_bytes);
}

static int begin_wait(weir_ctx *ctx, struct site_router *site, const weir_http_request *request)
{
    int err = weir_msg_keep(weir_msg_of(&weir_http_request_type, request), &site->waiting);
    if (err)
        return err;
    weir_ctx_pause(ctx);
    weir_ctx_start_timer(ctx, site->lease->table->options.filter_timeout_ms);
    return count_memory(ctx, site);
}

/* Returns the head that waited, for the caller to release once nothing points into it. */
static weir_msg end_wait(weir_ctx *ctx, struct site_router *site)
{
    weir_msg head = site->waiting;
    if (head.type) {
        site->waiting = weir_msg_of(NULL, NULL);
        weir_ctx_stop_timer(ctx);
        weir_ctx_resume(ctx);
        weir_ctx_set_memory(ctx, 0);
    }
    return head;
}

static int advance(weir_ctx *ctx, struct site_router *site, weir_ctx *router,
                   const weir_http_request *request)
{
    unsigned step = ++site->steps;
    const weir_http_filter *filter = next_filter(site);
    if (!filter)
        return serve(router, site, request);
    int err = filter->run(router, request, filter->arg);
    if (!site->is_filtering || site->steps != step)
        return MIN(err, 0);
    if (err >= 0)
        err = begin_wait(ctx, site, request);
    if (err)
        end_filtering(site);
    return err;
}

int weir_http_pass(weir_ctx *router, const weir_http_request *request)
{
    if (!weir_loop_is_current(weir_ctx_loop(router)))
        return WEIR_ETHREAD;
    weir_ctx *ctx = weir_pipeline_find_handler(weir_ctx_channel(router), &site_handler);
    struct site_router *site = ctx ? weir_ctx_state(ctx) : NULL;
    if (!weir_channel_is_open(weir_ctx_channel(router)) ||
        (site && site->waiting.type && !site->is_filtering))
        return WEIR_ECLOSED;
    if (!site || !site->is_filtering || (!request && !site->waiting.type))
        return weir_ctx_fail(router, WEIR_EINVAL, "pass a request on: none is in a filter's hands");
    weir_msg head = end_wait(ctx, site);
    int err = advance(ctx, site, router, request ? request : head.value);
    if (!head.type)
        return err;
    weir_msg_release(&head);
    for (weir_msg msg; !err && !site->is_filtering && weir_msg_queue_pop(&site->behind, &msg);
         weir_msg_release(&msg))
        weir_ctx_fire_read(ctx, msg);
    return err ? err : weir_ctx_fire_read_complete(ctx);
}

static int route(weir_ctx *ctx, struct site_router *site, weir_ctx *router, const weir_http_request *request,
                 struct http_path *path)
{
    const char *fault = NULL;
    site->match.route = NULL;
    int err = http_path_read(&request->target, weir_ctx_pool(ctx), path, &fault);
    if (!err)
        err = http_table_look_up(site->lease->table, request, path, &site->match, &fault);
    if (err) {
        end_filtering(site);
        return fault ? weir_http_reply(router, 400, NULL, fault) : err;
    }
    weir_http_request routed = *request;
    routed.target = path->target;
    routed.route = site->match.route ? site->match.route->path : NULL;
    if (site->match.route)
        http_note_route(ctx, site->match.route);
    site->guard = NULL;
    site->is_filtering = true;
    return advance(ctx, site, router, &routed);
}

static int read_head(weir_ctx *ctx, struct site_router *site, const weir_http_request *request)
{
    weir_ctx *router = router_behind(ctx);
    if (!router)
        return weir_ctx_fail(ctx, WEIR_EINVAL, "the router of a site has been removed");
    if (!http_lease_is_current(site->lease, weir_ctx_arg(ctx))) {
        int err = site->lease ? renew_lease(ctx, site) : 0;
        if (err)
            return err;
        if (!(site->lease = http_lease_take(weir_ctx_arg(ctx), weir_ctx_channel(ctx))))
            return WEIR_ENOMEM;
    }
    /* One that was asked for after the last response must not go to this one, which may be another user's. */
    weir_buf_release(&site->amendments);
    struct http_path path;
    int err = route(ctx, site, router, request, &path);
    weir_buf_release(&path.storage);
    return err;
}

static NOINLINE int keep_behind(weir_ctx *ctx, struct site_router *site, weir_msg msg)
{
    int err = weir_msg_queue_push(&site->behind, msg);
    return err ? err : count_memory(ctx, site);
}

static int read_message(weir_ctx *ctx, weir_msg msg)
{
    struct site_router *site = weir_ctx_state(ctx);
    if (site->waiting.type)
        return site->is_filtering ? keep_behind(ctx, site, msg) : 0;
    if (msg.type == &weir_http_request_type)
        return read_head(ctx, site, msg.value);
    if (msg.type == &weir_http_whole_request_type)
        return weir_http_split(ctx, msg, read_message);
    return weir_ctx_fire_read(ctx, msg);
}

static int write_message(weir_ctx *ctx, weir_msg msg)
{
    struct site_router *site = weir_ctx_state(ctx);
    const weir_http_response *response = weir_msg_http_response(msg);
    if (!response || http_is_interim(response->status))
        return weir_ctx_write(ctx, msg);
    int err = site->amendments.bytes.len ? http_write_amended(ctx, msg, &site->amendments.bytes)
                                         : weir_ctx_write(ctx, msg);
    if (!err)
        weir_buf_release(&site->amendments);
    /* A filter that has tried to answer has decided, and can no longer pass the request on. */
    if (site->is_filtering) {
        end_filtering(site);
        weir_msg head = end_wait(ctx, site);
        weir_msg_release(&head);
        weir_msg_queue_clear(&site->behind);
    }
    return err;
}

/* It closes, since the filter's late decision must not be taken for one about the next request. */
static int give_up(weir_ctx *ctx)
{
    struct site_router *site = weir_ctx_state(ctx);
    weir_ctx *router = router_behind(ctx);
    weir_msg head = end_wait(ctx, site);
    end_filtering(site);
    weir_log_limited(WEIR_LOG_WARNING, "a filter has neither passed nor answered an HTTP request in time");
    int err = router ? http_refuse_request(router, 504) : 0;
    site->waiting = head; /* The filter may yet ask for it. */
    weir_ctx_close(ctx);
    return err == WEIR_ECLOSED ? 0 : err;
}

const weir_http_request *weir_http_waiting_request(weir_ctx *router)
{
    struct site_router *site = weir_pipeline_find_state(weir_ctx_channel(router), &site_handler);
    return site ? site->waiting.value : NULL;
}

static int amend(weir_ctx *router, weir_http_field field, bool drops)
{
    if (!weir_loop_is_current(weir_ctx_loop(router)))
        return WEIR_ETHREAD;
    struct site_router *site = weir_pipeline_find_state(weir_ctx_channel(router), &site_handler);
    if (!site || !weir_http_fields_are_valid((weir_http_fields){&field, 1}))
        return weir_ctx_fail(router, WEIR_EINVAL, "change a response: %s",
                             site ? "the field is bad" : "the pipeline has no site");
    return http_amend(&site->amendments, field, drops);
}

int weir_http_add_response_field(weir_ctx *router, weir_http_field field)
{
    return amend(router, field, false);
}

int weir_http_drop_response_field(weir_ctx *router, const char *name)
{
    return amend(router, weir_http_field_of(name, ""), true);
}

static int leave_on_upgrade(weir_ctx *ctx, weir_msg event)
{
    struct site_router *site = weir_ctx_state(ctx);
    if (event.type == &weir_http_upgrade_event) {
        site->is_upgraded = true;
        weir_pipeline_remove(ctx);
    }
    return weir_ctx_fire_event(ctx, event);
}

static int added(weir_ctx *ctx)
{
    struct site_router *site = weir_ctx_state(ctx);
    if (!weir_ctx_arg(ctx))
        return weir_ctx_fail(ctx, WEIR_EINVAL, "a site's router needs its site");
    site->amendments = site->match.guards = site->match.allowed = weir_buf_in(weir_ctx_pool(ctx));
    return weir_pipeline_add_after(ctx, http_router_without_routes());
}

static void removed(weir_ctx *ctx)
{
    struct site_router *site = weir_ctx_state(ctx);
    end_filtering(site);
    weir_msg_release(&site->waiting);
    weir_msg_queue_clear(&site->behind);
    weir_buf_release(&site->amendments);
    if (!site->lease)
        return;
    /* After an upgrade, the new protocol's handlers use the route's argument. If the channel cannot keep the
     * table, it is better leaked than freed under them. */
    bool has_successors = site->is_upgraded || weir_channel_is_open(weir_ctx_channel(ctx));
    if (!has_successors || keep_lease(ctx, site) == 0)
        http_lease_release(site->lease);
}

static int describe(weir_ctx *ctx, weir_buf *text)
{
    const struct site_router *site = weir_ctx_state(ctx);
    if (!site->waiting.type)
        return 0;
    return weir_buf_printf(text, "route %s waits for filter %zu of group %zu",
                           site->match.route ? http_route_name(site->match.route) : "none",
                           site->next_filter - 1, site->guard->rank - 1);
}

static const weir_handler site_handler =
    WEIR_HANDLER(.name = "http-site", .state_size = sizeof(struct site_router), .added = added,
                 .timer = give_up, .removed = removed, .read = read_message, .event = leave_on_upgrade,
                 .write = write_message, .describe = describe);

weir_stage weir_http_site_router(weir_http_site *site)
{
    return weir_stage_of(&site_handler, site);
}
