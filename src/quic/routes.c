/* routes.c: a chained hash table, which doubles as it fills. */
#include "quic/routes.h"

#include "support/util.h"

#include <openssl/rand.h>
#include <weir/base/error.h>
#include <weir/base/memory.h>

enum { FIRST_BUCKET_BITS = 6 };

int quic_routes_init(struct routes *routes)
{
    *routes = (struct routes){.bucket_bits = FIRST_BUCKET_BITS};
    if (RAND_bytes((uint8_t *)routes->keys, sizeof routes->keys) != 1)
        return WEIR_ETLS;
    routes->buckets = weir_calloc((size_t)1 << routes->bucket_bits, sizeof(struct route *));
    return routes->buckets ? 0 : WEIR_ENOMEM;
}

void quic_routes_free(struct routes *routes)
{
    weir_free(routes->buckets);
}

/* The top bits of a sum of words, each times a random key: nobody can choose ids that collide. */
static struct route **bucket_of(const struct routes *routes, weir_bytes id)
{
    uint32_t words[COUNT_OF(routes->keys)] = {1, (uint32_t)id.len};
    memcpy(words + 2, id.data, id.len);
    uint64_t sum = 0;
    for (size_t i = 0; i < COUNT_OF(words); i++)
        sum += routes->keys[i] * words[i];
    return &routes->buckets[sum >> (64 - routes->bucket_bits)];
}

static weir_bytes id_of(const struct route *route)
{
    return weir_bytes_of(route->id.data, route->id.datalen);
}

struct route *quic_routes_find(const struct routes *routes, weir_bytes id)
{
    struct route *route = *bucket_of(routes, id);
    while (route && (route->id.datalen != id.len || memcmp(route->id.data, id.data, id.len) != 0))
        route = route->next_in_bucket;
    return route;
}

static void insert(struct routes *routes, struct route *route)
{
    struct route **bucket = bucket_of(routes, id_of(route));
    route->next_in_bucket = *bucket;
    *bucket = route;
}

/* Without the memory, the chains grow longer instead. */
static void grow(struct routes *routes)
{
    size_t old_count = (size_t)1 << routes->bucket_bits;
    struct route **old = routes->buckets, **fresh = weir_calloc(2 * old_count, sizeof(struct route *));
    if (!fresh)
        return;
    routes->buckets = fresh;
    routes->bucket_bits++;
    for (size_t i = 0; i < old_count; i++) {
        for (struct route *route; (route = old[i]);) {
            old[i] = route->next_in_bucket;
            insert(routes, route);
        }
    }
    weir_free(old);
}

int quic_routes_add(struct routes *routes, const ngtcp2_cid *id, struct connection *connection,
                    struct route **list)
{
    struct route *route = weir_malloc(sizeof *route);
    if (!route)
        return WEIR_ENOMEM;
    if (++routes->count >> routes->bucket_bits)
        grow(routes);
    *route = (struct route){.next_of_holder = *list, .connection = connection, .id = *id};
    *list = route;
    insert(routes, route);
    return 0;
}

void quic_routes_remove(struct routes *routes, struct route **link)
{
    struct route *route = *link, **place = bucket_of(routes, id_of(route));
    while (*place != route)
        place = &(*place)->next_in_bucket;
    *place = route->next_in_bucket;
    *link = route->next_of_holder;
    routes->count--;
    weir_free(route);
}
