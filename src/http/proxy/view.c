/* view.c: what one loop has of a set: a client, and a place for each member. A view is made on first use,
 * and closes when the set is freed or the loop ends. Requests that are under way keep it in memory. */
#include "http/client/connection.h"
#include "http/client/exchange.h"
#include "http/proxy/upstreams.h"

#include <weir/base/log.h>
#include <weir/base/memory.h>

void http_view_leave(struct http_view *view)
{
    if (--view->users)
        return;
    if (view->client)
        http_client_close(view->client);
    http_upstreams_release(view->set);
    weir_free(view->places);
    weir_free(view);
}

/* Places */

void http_place_leave(struct http_place *place)
{
    if (--place->users)
        return;
    if (place->origin) {
        /* It is not shut: a member that has come back since has a new place, which shares it. */
        while (!LIST_EMPTY(&place->origin->returning))
            http_connection_close(LIST_FIRST(&place->origin->returning));
        http_origin_close_idle(place->origin, UINT64_MAX);
        http_origin_leave(place->origin);
    }
    http_member_release(place->member);
    http_view_leave(place->view);
    weir_free(place);
}

int http_place_prepare(struct http_place *place, weir_error *error)
{
    const struct http_member *member = place->member;
    const char *tls_name = place->view->set->options.tls_name;
    struct http_origin_key key = http_exchange_key(place->view->client, &member->url, 0);
    key.address = member->address;
    if (tls_name && key.secure)
        key.tls_name = tls_name;
    return http_origin_enter(place->view->client, &key, &place->origin, error);
}

static void leave_places(struct http_place **places, size_t count)
{
    for (size_t i = 0; i < count; i++)
        http_place_leave(places[i]);
    weir_free(places);
}

/* The member's place, with one more use; or NULL. */
static struct http_place *enter_place(struct http_view *view, struct http_member *member)
{
    for (size_t i = 0; i < view->count; i++) {
        if (view->places[i]->member == member) {
            view->places[i]->users++;
            return view->places[i];
        }
    }
    struct http_place *place = weir_malloc(sizeof *place);
    if (!place)
        return NULL;
    *place = (struct http_place){.member = member, .view = view, .users = 1};
    member->references++;
    view->users++;
    return place;
}

static NOINLINE void follow_members(struct http_view *view)
{
    weir_http_upstreams *set = view->set;
    pthread_mutex_lock(&set->lock);
    struct http_place **places = weir_calloc(set->count + 1, sizeof(struct http_place *));
    size_t count = 0, edition = set->edition;
    while (places && count < set->count && (places[count] = enter_place(view, set->members[count])))
        count++;
    bool is_whole = places && count == set->count;
    pthread_mutex_unlock(&set->lock);
    if (!is_whole) {
        /* The old members serve until the next request tries again. */
        weir_log_limited(WEIR_LOG_WARNING, "proxy: take a set's members: %s", weir_strerror(WEIR_ENOMEM));
        leave_places(places, count);
        return;
    }
    leave_places(view->places, view->count);
    view->places = places;
    view->count = count;
    view->edition = edition;
    view->turn = count ? view->turn % count : 0;
}

void http_view_refresh(struct http_view *view)
{
    if (UNLIKELY(view->edition != atomic_load_explicit(&view->set->edition, memory_order_relaxed)) &&
        !view->is_closed)
        follow_members(view);
}

/* Finding, making and closing */

static _Atomic(struct http_view_link *) *bucket_of(weir_http_upstreams *set, const weir_loop *loop)
{
    return &set->views[((uintptr_t)loop * UINT64_C(0x9e3779b97f4a7c15) >> 32) % VIEW_BUCKETS];
}

/* With a `wanted` of NULL, it finds a link that is unused. */
static struct http_view_link *find_link(weir_http_upstreams *set, const weir_loop *loop,
                                        const weir_loop *wanted)
{
    struct http_view_link *link = atomic_load_explicit(bucket_of(set, loop), memory_order_acquire);
    while (link && atomic_load_explicit(&link->loop, memory_order_relaxed) != wanted)
        link = link->next;
    return link;
}

static int link_view(struct http_view *view, weir_loop *loop)
{
    weir_http_upstreams *set = view->set;
    pthread_mutex_lock(&set->lock);
    struct http_view_link *link = set->is_freed ? NULL : find_link(set, loop, NULL);
    if (!link && !set->is_freed && (link = weir_calloc(1, sizeof *link))) {
        link->next = *bucket_of(set, loop);
        *bucket_of(set, loop) = link;
    }
    if (link) {
        link->view = view;
        link->loop = loop;
    }
    view->link = link;
    int err = link ? 0 : set->is_freed ? WEIR_ECLOSED : WEIR_ENOMEM;
    pthread_mutex_unlock(&set->lock);
    return err;
}

static void close_view(void *arg, int status)
{
    struct http_view *view = arg;
    pthread_mutex_lock(&view->set->lock);
    if (view->link)
        view->link->loop = NULL;
    pthread_mutex_unlock(&view->set->lock);
    view->is_closed = true;
    weir_drain_hook_free(view->ending);
    weir_timer_free(view->checks);
    for (struct http_spare *spare; (spare = LIST_FIRST(&view->spares)); http_spare_unlist(spare))
        weir_channel_abort(spare->channel, WEIR_ECANCELED);
    for (size_t i = 0; i < view->count; i++) {
        weir_http_call_cancel(view->places[i]->check);
        http_place_leave(view->places[i]);
    }
    view->count = 0;
    http_view_leave(view);
}

static NOINLINE int open_view(weir_http_upstreams *set, weir_loop *loop, struct http_view **opened,
                              weir_error *error)
{
    struct http_view *view = weir_malloc(sizeof *view);
    if (!view)
        return weir_error_set(error, WEIR_ENOMEM, "use a set of upstreams");
    /* Loops begin at different members, or the first would get a burst from each. */
    *view = (struct http_view){.set = set,
                               .turn = atomic_fetch_add(&set->views_opened, 1),
                               .retry_percent = 100 * set->options.retry_burst,
                               .users = 1};
    set->references++;
    int err = weir_loop_on_drain(loop, WEIR_DRAIN_CLOSING, close_view, view, &view->ending);
    if (!err && set->options.check_path && loop == set->options.check_loop)
        err = weir_timer_new(loop, http_view_check, view, &view->checks);
    if (!err)
        err = link_view(view, loop);
    weir_http_client_options options = set->client;
    options.loop = loop;
    err = err ? weir_error_set(error, err, "use a set of upstreams")
              : weir_http_client_new(&options, &view->client, error);
    if (err) {
        close_view(view, 0);
        return err;
    }
    if (view->checks)
        weir_timer_start(view->checks, 0, set->options.check_interval_ms);
    http_view_refresh(view);
    *opened = view;
    return 0;
}

int http_view_get(weir_http_upstreams *set, weir_loop *loop, struct http_view **view, weir_error *error)
{
    struct http_view_link *link = find_link(set, loop, loop);
    if (UNLIKELY(!link))
        return open_view(set, loop, view, error);
    *view = link->view;
    http_view_refresh(*view);
    return 0;
}

/* Without this, a loop that is idle would keep its connections to a member that has gone. */
static void take_news(void *arg, int status)
{
    weir_http_upstreams *set = arg;
    weir_loop *loop = status ? NULL : weir_loop_current();
    pthread_mutex_lock(&set->lock);
    struct http_view_link *link = loop ? find_link(set, loop, loop) : NULL;
    bool is_freed = set->is_freed;
    pthread_mutex_unlock(&set->lock);
    if (link && is_freed)
        close_view(link->view, 0);
    else if (link)
        http_view_refresh(link->view);
    http_upstreams_release(set);
}

/* A loop cannot end while it has a link, since it takes the lock to give that up. If it cannot be told, its
 * next request refreshes the view, and its end closes it. */
void http_views_notify(weir_http_upstreams *set)
{
    for (size_t i = 0; i < VIEW_BUCKETS; i++) {
        for (struct http_view_link *link = set->views[i]; link; link = link->next) {
            set->references++;
            if (!link->loop || weir_loop_post(link->loop, take_news, set))
                set->references--;
        }
    }
}
