/* tries.h: finds a member for each try of a proxied request. What a first try needs is inline. */
#ifndef HTTP_PROXY_TRIES_H
#define HTTP_PROXY_TRIES_H

#include "http/client/exchange.h"
#include "http/client/guide.h"
#include "http/observe/observer.h"
#include "http/proxy/farewell.h"
#include "http/proxy/upstreams.h"

/* The state of the handler on the upstream's side. */
struct back {
    weir_ctx *ctx;
    weir_ctx *front;          /* NULL once they have parted. */
    struct http_place *place; /* Where the request is. It keeps the view in memory. */
    struct http_exchange *exchange;
    struct http_guide guide;
    struct http_spare spare;
    size_t tries_left;
    int client_version;
    bool has_responded; /* The client has been given a final head. */
    bool is_paced;
    bool paces_front;
    bool is_plain_get; /* So a client whose event stream ends will ask again. */
    struct http_event_watch events;
    struct http_search search;
};

/* Gives a place its `origin`, and returns whether it could. `error` may be NULL. */
COLD bool http_tries_prepare(struct http_place *place, weir_error *error);

/* Hooks of a back's `guide`. */
bool http_tries_may_repeat(struct http_guide *guide);
bool http_tries_find_another(struct http_guide *guide, const struct http_mishap *mishap,
                             struct http_destination *next);

static inline bool counts_load(const struct http_place *place)
{
    return place->view->set->options.balance == WEIR_HTTP_LEAST_BUSY;
}

static inline void take_place(struct back *back, struct http_place *place)
{
    struct http_place *old = back->place;
    back->place = place;
    if (place) {
        place->users++;
        if (counts_load(place))
            atomic_fetch_add_explicit(&place->member->busy, 1, memory_order_relaxed);
    }
    if (old) {
        if (counts_load(old))
            atomic_fetch_sub_explicit(&old->member->busy, 1, memory_order_relaxed);
        http_place_leave(old);
    }
}

/* The next member that has room for a request; or NULL, with the last one's objection in `error`. */
static inline struct http_place *find_place(struct http_view *view, struct http_search *search,
                                            weir_error *error)
{
    struct http_place *place;
    while ((place = http_view_choose(view, search)))
        if ((place->origin || http_tries_prepare(place, error)) && !http_origin_admit(place->origin, error))
            break;
    return place;
}

static inline void note_upstream(const struct back *back)
{
    if (UNLIKELY(atomic_load_explicit(&http_is_observed, memory_order_relaxed)) && back->front)
        weir_http_note(back->front, "upstream", weir_bytes_of_text(back->place->member->name));
}

static inline struct http_destination destination_of(const struct http_place *place)
{
    return (struct http_destination){place->origin, place->member->url.authority};
}

static inline void earn_retries(struct http_view *view)
{
    const weir_http_upstreams_options *options = &view->set->options;
    view->retry_percent = MIN(view->retry_percent + options->retry_percent, 100 * options->retry_burst);
}

#endif
