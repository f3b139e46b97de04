/* tries.c: whether a request that has failed is tried again, and on which member. */
#include "http/proxy/tries.h"

#include <weir/base/log.h>

/* The cause is logged here, since the request may go on to fail elsewhere for another. */
COLD bool http_tries_prepare(struct http_place *place, weir_error *error)
{
    weir_error own;
    error = error ? error : &own;
    if (http_place_prepare(place, error) == 0)
        return true;
    weir_log_limited(WEIR_LOG_WARNING, "proxy: pass over %s: %s", place->member->name, error->message);
    return false;
}

static bool spend_try(struct back *back)
{
    struct http_view *view = back->place->view;
    if (!back->tries_left || view->retry_percent < 100)
        return false;
    back->tries_left--;
    view->retry_percent -= 100;
    return true;
}

/* The member may have died, so another is the better bet. But a key is meant to stay with its member, and
 * gets another chance there if that leaves a try for elsewhere. */
bool http_tries_may_repeat(struct http_guide *guide)
{
    struct back *back = CONTAINER_OF(guide, struct back, guide);
    struct http_view *view = back->place->view;
    bool clings = view->set->options.balance == WEIR_HTTP_CONSISTENT_HASH && back->tries_left > 1;
    return (clings || !http_view_has_other(view, &back->search)) && spend_try(back);
}

bool http_tries_find_another(struct http_guide *guide, const struct http_mishap *mishap,
                             struct http_destination *next)
{
    struct back *back = CONTAINER_OF(guide, struct back, guide);
    struct http_view *view = back->place->view;
    if (mishap->blames_server)
        http_place_note_failure(back->place, mishap->error);
    if (!mishap->may_move)
        return false;
    http_view_refresh(view);
    struct http_place *place = find_place(view, &back->search, NULL);
    if (!place || (mishap->maybe_processed && !spend_try(back)))
        return false;
    weir_log_limited(mishap->blames_server ? WEIR_LOG_WARNING : WEIR_LOG_DEBUG, "proxy: %s; trying %s",
                     mishap->error->message, place->member->name);
    take_place(back, place);
    note_upstream(back);
    *next = destination_of(place);
    return true;
}
