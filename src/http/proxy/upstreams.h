/* upstreams.h: a set of upstreams, which loops share, and each loop's view of it. */
#ifndef HTTP_PROXY_UPSTREAMS_H
#define HTTP_PROXY_UPSTREAMS_H

#include "http/client/origin.h"

#include <pthread.h>
#include <weir/http/upstreams.h>
#include <weir/http/url.h>
#include <weir/loop/drain.h>

enum { VIEW_BUCKETS = 32, MOST_MEMBERS_TRIED = 16 };

#define UNIX_MEMBER_URL "http://localhost"

struct http_member {
    atomic_size_t references; /* The set, and each place. */
    uint64_t hash;            /* Of `name`, so it is the same in every process. */
    const char *name;         /* As it is logged, and as two lists are compared. */
    const char *address;      /* That of a Unix socket, or "". */
    weir_http_url url;
    /* A request that succeeds on a member that is up writes none of these but `busy`. */
    atomic_size_t failed_requests, failed_checks; /* In a row. */
    _Atomic uint64_t rests_until_ms;
    atomic_size_t busy; /* Counted only for WEIR_HTTP_LEAST_BUSY. */
    char text[];        /* What the pointers above point to. */
};

/* A member as one loop has it. */
struct http_place {
    struct http_member *member;
    struct http_view *view;
    struct http_origin *origin; /* NULL until it is first used. */
    size_t users;               /* Its view's list, requests, and a check. */
    weir_http_call *check;      /* While one is under way. */
};

/* The channel of an exchange that has ended well, kept for a later request until its timer closes it. */
struct http_spare {
    LIST_ENTRY(http_spare) in_view;
    weir_channel *channel; /* NULL unless it is in a list. */
};

/* All of this belongs to one loop. */
struct http_view {
    weir_http_upstreams *set;
    struct http_view_link *link;
    weir_http_client *client;
    weir_drain_hook *ending;
    weir_timer *checks;
    struct http_place **places;
    size_t count;
    size_t edition;       /* That of the list of members which `places` follows. */
    size_t turn;          /* Where the next search for a place begins. */
    size_t retry_percent; /* The budget: a repeated request costs 100. */
    LIST_HEAD(, http_spare) spares;
    size_t users; /* The loop, until the view is closed; places; and requests. */
    bool is_closed;
};

/* Lets a loop find its view without a lock. Links last as long as the set, and are used again. */
struct http_view_link {
    _Atomic(weir_loop *) loop; /* NULL while it is unused. It changes under the set's lock. */
    struct http_view *view;
    struct http_view_link *next;
};

struct weir_http_upstreams {
    atomic_size_t references;            /* The user, each view and each posted task. */
    weir_http_upstreams_options options; /* With its defaults filled in, and its own copies of text. */
    weir_http_client_options client;     /* Likewise, pointing to these copies. */
    weir_http_codec_options codec;
    weir_http_multiplexer multiplexer;
    weir_http_dialer http3;
    weir_resolver resolver;
    weir_socket_options socket;
    _Atomic(struct http_view_link *) views[VIEW_BUCKETS];
    atomic_size_t views_opened;
    atomic_size_t edition; /* Of the list of members. It changes under the lock. */
    pthread_mutex_t lock;
    struct http_member **members;
    size_t count;
    bool is_freed;
};

/* upstreams.c */

void http_upstreams_release(weir_http_upstreams *set);

/* member.c */

/* Reads a list into new members, without repeats. Release each, and free the array, also after a failure. */
int http_members_parse(const char *urls, struct http_member ***members, size_t *count, weir_error *error);
void http_member_release(struct http_member *member);

/* How many a list names, with repeats. */
size_t http_members_count(const char *text);

/* FNV-1a. */
uint64_t http_hash_text(const weir_bytes *text);

/* view.c */

/* Finds or makes the calling loop's view, with the present members. It is borrowed. */
int http_view_get(weir_http_upstreams *set, weir_loop *loop, struct http_view **view, weir_error *error);

/* Follows a change of members. If there is no memory for that, the old ones serve until the next call. */
void http_view_refresh(struct http_view *view);

/* Each ends one use. */
void http_view_leave(struct http_view *view);
void http_place_leave(struct http_place *place);

/* Has every loop refresh its view, or close it if the set has been freed. The caller holds the lock. */
void http_views_notify(weir_http_upstreams *set);

static inline void http_spare_unlist(struct http_spare *spare)
{
    LIST_REMOVE(spare, in_view);
    spare->channel = NULL;
}

/* Gives the place its `origin`. */
int http_place_prepare(struct http_place *place, weir_error *error);

/* balance.c */

/* One request's search for a member that answers. */
struct http_search {
    uint64_t key; /* Its hash. */
    size_t tried_count;
    uint64_t tried[MOST_MEMBERS_TRIED]; /* Members' hashes, which hold across a change of the list. */
};

/* The best place that has not been tried, or NULL. One that is down is better than none. */
struct http_place *http_view_choose(struct http_view *view, struct http_search *search);

/* Whether it would find one that is up. */
bool http_view_has_other(struct http_view *view, const struct http_search *search);

/* health.c */

static inline bool http_member_is_up(const struct http_member *member, const weir_http_upstreams *set)
{
    return atomic_load_explicit(&member->failed_requests, memory_order_relaxed) < set->options.max_failures &&
           atomic_load_explicit(&member->failed_checks, memory_order_relaxed) < set->options.max_failures;
}

/* A member that only requests have found to be down is tried again after a rest. */
void http_place_rest(struct http_place *place);
bool http_place_has_rested(const struct http_place *place);

void http_place_note_answer(struct http_place *place);
void http_place_note_failure(struct http_place *place, const weir_error *error);

/* The callback of a view's timer. */
void http_view_check(void *view, int status);

#endif
