/* balance.c: chooses the member for a request. Each way of balancing gives members a score, and the highest
 * among those that are up wins. For consistent hashing that is rendezvous hashing, which needs no ring. */
#include "http/proxy/upstreams.h"

/* The finaliser of SplitMix64. */
static uint64_t scramble(uint64_t bits)
{
    bits = (bits ^ bits >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94d049bb133111eb);
    return bits ^ bits >> 31;
}

/* UINT64_MAX cannot be bettered, and so ends a search. */
static uint64_t score_of(const struct http_member *member, weir_http_balance balance, uint64_t key)
{
    return balance == WEIR_HTTP_ROUND_ROBIN ? UINT64_MAX
           : balance == WEIR_HTTP_LEAST_BUSY
               ? UINT64_MAX - atomic_load_explicit(&member->busy, memory_order_relaxed)
               : scramble(key ^ member->hash);
}

static bool was_tried(const struct http_search *search, const struct http_member *member)
{
    for (size_t i = 0; i < search->tried_count; i++)
        if (search->tried[i] == member->hash)
            return true;
    return false;
}

/* The index of the best place, or SIZE_MAX. Equals are taken in turn. */
static inline size_t find_best(struct http_view *view, const struct http_search *search, bool takes_any)
{
    size_t best = SIZE_MAX;
    uint64_t best_score = 0;
    for (size_t left = view->count, i = view->turn; left && best_score != UINT64_MAX; left--) {
        struct http_place *place = view->places[i];
        uint64_t score = score_of(place->member, view->set->options.balance, search->key);
        if ((best == SIZE_MAX || score > best_score) && !was_tried(search, place->member) &&
            (takes_any || http_member_is_up(place->member, view->set) || http_place_has_rested(place))) {
            best = i;
            best_score = score;
        }
        i = i + 1 == view->count ? 0 : i + 1;
    }
    return best;
}

struct http_place *http_view_choose(struct http_view *view, struct http_search *search)
{
    if (search->tried_count == MOST_MEMBERS_TRIED)
        return NULL;
    size_t best = find_best(view, search, false);
    if (best == SIZE_MAX && (best = find_best(view, search, true)) == SIZE_MAX)
        return NULL;
    struct http_place *place = view->places[best];
    if (UNLIKELY(!http_member_is_up(place->member, view->set)))
        http_place_rest(place); /* So that this request is its only trial. */
    view->turn = best + 1 == view->count ? 0 : best + 1;
    search->tried[search->tried_count++] = place->member->hash;
    return place;
}

bool http_view_has_other(struct http_view *view, const struct http_search *search)
{
    return search->tried_count < MOST_MEMBERS_TRIED && find_best(view, search, false) != SIZE_MAX;
}
