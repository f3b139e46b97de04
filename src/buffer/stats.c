/* stats.c: a pool's statistics. They are worked out when asked for, so that the hot path counts nothing. */
#include "buffer/cache.h"
#include "support/util.h"

#include <string.h>

struct census {
    struct arena_census arenas;
    size_t used[CLASS_COUNT], cached[CLASS_COUNT];
};

static void take_census(weir_pool *pool, struct census *census)
{
    memset(census, 0, sizeof *census);
    for (size_t i = 0; i < POOL_ARENAS; i++)
        arena_count(&pool->arenas[i], &census->arenas);
    pthread_mutex_lock(&pool->lock);
    LIST_FOR_EACH (node, &pool->caches) {
        const struct bin *bins = CONTAINER_OF(node, struct cache, in_pool)->bins;
        for (size_t i = 0; i < CLASS_COUNT; i++) {
            unsigned limit = bin_limit(&bins[i]), space = bin_space(&bins[i]);
            census->cached[i] += limit > space ? limit - space : 0;
        }
    }
    pthread_mutex_unlock(&pool->lock);
    for (size_t i = 0; i < CLASS_COUNT; i++) {
        /* Blocks may have moved between the two counts. */
        census->cached[i] = MIN(census->cached[i], census->arenas.blocks_out[i]);
        census->used[i] = census->arenas.blocks_out[i] - census->cached[i];
    }
}

void weir_pool_get_stats(weir_pool *pool, weir_pool_stats *stats)
{
    struct census census;
    pool = pool ? pool : weir_pool_default();
    take_census(pool, &census);
    size_t lone_bytes = atomic_load(&pool->lone_bytes);
    size_t outside_chunks = lone_bytes + spares_bytes(&pool->spares);
    weir_pool_stats all = {.struct_size = stats->struct_size,
                           .used_blocks = atomic_load(&pool->lone_blocks),
                           .used_bytes = lone_bytes,
                           .resident_bytes = census.arenas.resident_bytes + outside_chunks,
                           .mapped_bytes = census.arenas.chunks * pool->options.chunk_bytes + outside_chunks,
                           .chunks = census.arenas.chunks,
                           .refusals = atomic_load(&pool->refusals)};
    for (unsigned i = 0; i < CLASS_COUNT; i++) {
        all.used_blocks += census.used[i];
        all.used_bytes += census.used[i] * class_bytes(i);
        all.cached_bytes += census.cached[i] * class_bytes(i);
    }
    memcpy(stats, &all, MIN(stats->struct_size, sizeof all));
}

bool weir_pool_get_class_stats(weir_pool *pool, size_t index, weir_pool_class_stats *stats)
{
    struct census census;
    pool = pool ? pool : weir_pool_default();
    if (pool->options.unpooled || index > class_of_size(pool->options.chunk_bytes))
        return false;
    take_census(pool, &census);
    weir_pool_class_stats all = {.struct_size = stats->struct_size,
                                 .block_bytes = class_bytes((unsigned)index),
                                 .used_blocks = census.used[index],
                                 .cached_blocks = census.cached[index]};
    memcpy(stats, &all, MIN(stats->struct_size, sizeof all));
    return true;
}
