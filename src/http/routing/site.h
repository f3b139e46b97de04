/* site.h: how a channel holds on to a site's table. Thread: the channel's loop. */
#ifndef HTTP_SITE_H
#define HTTP_SITE_H

#include "http/routing/table.h"

#include <pthread.h>

struct weir_http_site {
    struct http_table *_Atomic table;
    pthread_mutex_t lock; /* Keeps the table from being released between its reading and its retaining. */
};

/* One connection's reference to a table. Its streams share it, so that a request writes to no memory that
 * other loops use. */
struct http_lease {
    struct http_table *table;
    size_t users;
};

static inline bool http_lease_is_current(const struct http_lease *lease, weir_http_site *site)
{
    return lease && lease->table == atomic_load_explicit(&site->table, memory_order_relaxed);
}

/* A lease on the present table, or NULL if there is no memory. */
struct http_lease *http_lease_take(weir_http_site *site, weir_channel *channel);
void http_lease_release(struct http_lease *lease);

/* Each releases the lease later: after this turn, in which a stage that has just been removed runs its last
 * hook; or after the last hook of the channel. If they fail, it is still the caller's. */
int http_lease_release_next_turn(struct http_lease *lease, weir_loop *loop);
int http_lease_release_with(struct http_lease *lease, weir_channel *channel);

#endif
