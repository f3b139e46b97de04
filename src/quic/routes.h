/* routes.h: the connection ids that one of a server's loops knows, and where each leads. */
#ifndef QUIC_ROUTES_H
#define QUIC_ROUTES_H

#include "quic/library.h"

/* It leads to a connection or, once that has ended, to what is left of it. */
struct route {
    struct route *next_in_bucket, *next_of_holder;
    struct connection *connection;
    struct remnant *remnant;
    ngtcp2_cid id;
};

struct routes {
    struct route **buckets;
    size_t count;
    unsigned bucket_bits;
    uint64_t
        keys[NGTCP2_MAX_CIDLEN / sizeof(uint32_t) + 2]; /* random, since clients choose some of the ids */
};

/* Returns 0, WEIR_ENOMEM or WEIR_ETLS. Freeing needs the table to be empty, or all zero. */
int quic_routes_init(struct routes *routes);
void quic_routes_free(struct routes *routes);

/* `id` has at most NGTCP2_MAX_CIDLEN bytes. */
struct route *quic_routes_find(const struct routes *routes, weir_bytes id);

/* Adds a route to the table, and to the front of its holder's `list`. Returns 0 or WEIR_ENOMEM. */
int quic_routes_add(struct routes *routes, const ngtcp2_cid *id, struct connection *connection,
                    struct route **list);

/* Removes the route at `link` of its holder's list. */
void quic_routes_remove(struct routes *routes, struct route **link);

#endif
