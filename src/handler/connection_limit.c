/* connection_limit.c: counts connections, in all and by address.
 * Peers choose their addresses, so the table's hash has a secret multiplier. */
#include <pthread.h>
#include <stdatomic.h>
#include <sys/random.h>
#include <weir/base/log.h>
#include <weir/base/memory.h>
#include <weir/handler/connection_limit.h>

#include "handler/stock.h"

enum { FIRST_TABLE_BITS = 4 };

struct source {
    struct source *next;
    uint64_t key;
    size_t connections;
};

struct weir_connection_limit {
    atomic_size_t references;
    size_t max_connections, max_per_address;
    uint64_t multiplier;
    pthread_mutex_t lock;
    size_t connections, sources;
    struct source **table;
    unsigned table_bits;
};

struct guard {
    struct source *source;
    bool counted;
};

int weir_connection_limit_new(const weir_connection_limit_options *given, weir_connection_limit **out,
                              weir_error *error)
{
    weir_connection_limit_options options;
    uint64_t secret;
    if (weir_options_copy(&options, sizeof options, given))
        return weir_error_set(error, WEIR_EINVAL, "the options were not made by WEIR_CONNECTION_LIMIT");
    if (!options.max_connections && !options.max_per_address)
        return weir_error_set(error, WEIR_EINVAL, "max_connections or max_per_address must be set");
    if (getrandom(&secret, sizeof secret, 0) < 0)
        return weir_error_set(error, -errno, "seed a connection limit");

    weir_connection_limit *limit = weir_calloc(1, sizeof *limit);
    if (!limit || !(limit->table = weir_calloc((size_t)1 << FIRST_TABLE_BITS, sizeof(struct source *)))) {
        weir_free(limit);
        return weir_error_set(error, WEIR_ENOMEM, "make a connection limit");
    }
    atomic_init(&limit->references, 1);
    limit->max_connections = options.max_connections ? options.max_connections : WEIR_UNLIMITED;
    limit->max_per_address = options.max_per_address ? options.max_per_address : WEIR_UNLIMITED;
    limit->multiplier = secret | 1;
    limit->table_bits = FIRST_TABLE_BITS;
    pthread_mutex_init(&limit->lock, NULL);
    *out = limit;
    return 0;
}

void weir_connection_limit_free(weir_connection_limit *limit)
{
    if (!limit || atomic_fetch_sub(&limit->references, 1) > 1)
        return;
    pthread_mutex_destroy(&limit->lock);
    weir_free(limit->table);
    weir_free(limit);
}

size_t weir_connection_limit_count(weir_connection_limit *limit)
{
    pthread_mutex_lock(&limit->lock);
    size_t count = limit->connections;
    pthread_mutex_unlock(&limit->lock);
    return count;
}

/* The first 64 bits, for IPv6. IPv4 takes the keys of ffff:ffff::/32, which is multicast and no source. */
static uint64_t key_of(const struct in6_addr *ip)
{
    if (IN6_IS_ADDR_V4MAPPED(ip))
        return (uint64_t)UINT32_MAX << 32 | weir_number_load(ip->s6_addr + 12, WEIR_BE32);
    return weir_number_load(ip->s6_addr, WEIR_BE64);
}

static struct source **link_to(const weir_connection_limit *limit, uint64_t key)
{
    struct source **link = &limit->table[key * limit->multiplier >> (64 - limit->table_bits)];
    while (*link && (*link)->key != key)
        link = &(*link)->next;
    return link;
}

/* Without the memory, the old table serves on, with longer chains. */
static void grow_table(weir_connection_limit *limit)
{
    size_t old_size = (size_t)1 << limit->table_bits;
    struct source **old = limit->table, **table = weir_calloc(2 * old_size, sizeof(struct source *));
    if (!table)
        return;
    limit->table = table;
    limit->table_bits++;
    for (size_t i = 0; i < old_size; i++) {
        while (old[i]) {
            struct source *source = old[i];
            old[i] = source->next;
            source->next = NULL;
            *link_to(limit, source->key) = source;
        }
    }
    weir_free(old);
}

static int count_source(weir_connection_limit *limit, uint64_t key, struct guard *guard)
{
    struct source **link = link_to(limit, key), *source = *link;
    if (!source) {
        source = *link = weir_calloc(1, sizeof *source);
        if (!source)
            return WEIR_ENOMEM;
        source->key = key;
        if (limit->sources++ >> limit->table_bits)
            grow_table(limit);
    }
    if (source->connections == limit->max_per_address)
        return -ECONNREFUSED;
    source->connections++;
    guard->source = source;
    return 0;
}

static int added(weir_ctx *ctx)
{
    weir_connection_limit *limit = weir_ctx_arg(ctx);
    if (!limit)
        return weir_ctx_fail(ctx, WEIR_EINVAL, "the limit is NULL");
    atomic_fetch_add(&limit->references, 1);
    return 0;
}

static int active(weir_ctx *ctx)
{
    weir_connection_limit *limit = weir_ctx_arg(ctx);
    struct guard *guard = weir_ctx_state(ctx);
    weir_address peer = {0};
    struct in6_addr ip;
    if (limit->max_per_address != WEIR_UNLIMITED) {
        int err = weir_channel_peer_address(weir_ctx_channel(ctx), &peer);
        if (err && err != WEIR_ENOTSUP)
            return stock_refuse(ctx, err);
    }

    pthread_mutex_lock(&limit->lock);
    int err = limit->connections == limit->max_connections ? -ECONNREFUSED : 0;
    if (!err && stock_ipv6_of(&peer, &ip))
        err = count_source(limit, key_of(&ip), guard);
    guard->counted = !err;
    limit->connections += guard->counted;
    pthread_mutex_unlock(&limit->lock);
    if (!err)
        return 0;
    weir_log_limited(WEIR_LOG_INFO, "a connection limit turned a peer away: %s", weir_strerror(err));
    return stock_refuse(ctx, err);
}

static void removed(weir_ctx *ctx)
{
    weir_connection_limit *limit = weir_ctx_arg(ctx);
    const struct guard *guard = weir_ctx_state(ctx);
    pthread_mutex_lock(&limit->lock);
    limit->connections -= guard->counted;
    if (guard->source && --guard->source->connections == 0) {
        *link_to(limit, guard->source->key) = guard->source->next;
        limit->sources--;
        weir_free(guard->source);
    }
    pthread_mutex_unlock(&limit->lock);
    weir_connection_limit_free(limit);
}

weir_stage weir_connection_guard(weir_connection_limit *limit)
{
    static const weir_handler handler =
        WEIR_HANDLER(.name = "connection-guard", .state_size = sizeof(struct guard), .added = added,
                     .active = active, .removed = removed);
    return weir_stage_of(&handler, limit);
}
