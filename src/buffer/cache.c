/* cache.c: fills and empties threads' caches, in batches, so that an arena's lock is seldom taken. */
#include "buffer/cache.h"
#include "support/util.h"

#include <weir/base/memory.h>

enum {
    CACHE_BYTES = 8 << 20,
    /* A cache takes at most this fraction of a cap, since other threads cannot get at it. */
    CACHES_IN_CAP = 32,
    BIN_MAX_BLOCKS = 256
};

static struct cache no_cache;
FAST_THREAD_LOCAL struct cache *cache_recent = &no_cache;
static FAST_THREAD_LOCAL struct cache *thread_caches;
static FAST_THREAD_LOCAL bool thread_trims;
static weir_slot thread_end = WEIR_SLOT(NULL);

static size_t full_budget(const weir_pool *pool)
{
    return MIN(CACHE_BYTES, pool->options.max_bytes / CACHES_IN_CAP);
}

static void resize_bin(struct bin *bin, unsigned limit, unsigned count)
{
    atomic_store_explicit(&bin->limit, limit, memory_order_relaxed);
    bin_set_space(bin, limit - count);
}

/* A bin that runs empty or full doubles, so the budget goes to the classes that are busy. No step takes over
 * half of what is left, which leaves something for those that get busy later. */
static void grow_bin(struct cache *cache, unsigned size_class)
{
    struct bin *bin = &cache->bins[size_class];
    unsigned limit = bin_limit(bin), extra = MAX(limit, 1);
    size_t bytes = class_bytes(size_class);
    if (limit == BIN_MAX_BLOCKS || bytes > CACHE_MAX_BLOCK_BYTES || extra * bytes > cache->budget / 2)
        return;
    cache->budget -= extra * bytes;
    resize_bin(bin, limit + extra, limit - bin_space(bin));
}

/* Returns all but the `keep` most recent blocks. */
static void flush_bin(struct cache *cache, struct bin *bin, unsigned keep)
{
    unsigned count = bin_limit(bin) - bin_space(bin);
    if (count <= keep)
        return;
    weir_block **link = &bin->top;
    for (unsigned i = 0; i < keep; i++)
        link = &(*link)->next;
    weir_block *blocks = *link;
    *link = NULL;
    bin_set_space(bin, bin_limit(bin) - keep);
    pool_give(cache->pool, blocks, count - keep, thread_trims);
}

static void flush(struct cache *cache)
{
    for (size_t i = 0; i < CLASS_COUNT; i++) {
        flush_bin(cache, &cache->bins[i], 0);
        resize_bin(&cache->bins[i], 0, 0);
    }
    cache->budget = full_budget(cache->pool);
}

static void drop_caches(bool all)
{
    cache_recent = &no_cache;
    for (struct cache **link = &thread_caches; *link;) {
        struct cache *cache = *link;
        weir_pool *pool = cache->pool;
        if (!all && !atomic_load(&pool->closed)) {
            link = &cache->next_of_thread;
            continue;
        }
        *link = cache->next_of_thread;
        flush(cache);
        pthread_mutex_lock(&pool->lock);
        list_remove(&cache->in_pool);
        pool->arena_threads[cache->arena - pool->arenas]--;
        pthread_mutex_unlock(&pool->lock);
        weir_free(cache);
        pool_drop(pool, 1);
    }
}

void cache_drop_closed(void)
{
    drop_caches(false);
}

static void trim_for_the_last_time(weir_pool *pool)
{
    thread_trims = false;
    for (struct cache *cache = thread_caches; cache; cache = cache->next_of_thread) {
        flush(cache);
        pool_sweep_for_the_last_time(cache->pool);
    }
    pool_sweep_for_the_last_time(pool);
}

static void on_thread_end(void *unused)
{
    (void)unused;
    if (thread_trims)
        trim_for_the_last_time(weir_pool_default());
    drop_caches(true);
}

static struct cache *new_cache(weir_pool *pool)
{
    cache_drop_closed();
    if (atomic_load(&pool->closed) || slot_set(&thread_end, &thread_end, on_thread_end) != 0)
        return NULL;
    struct cache *cache = weir_calloc(1, sizeof *cache);
    if (!cache)
        return NULL;
    cache->pool = pool;
    cache->unwatched_pool = pool->watched ? NULL : pool;
    cache->budget = full_budget(pool);
    cache->next_of_thread = thread_caches;
    thread_caches = cache;
    pool_hold(pool, 1);

    pthread_mutex_lock(&pool->lock);
    size_t quietest = 0;
    for (size_t i = 1; i < POOL_ARENAS; i++)
        if (pool->arena_threads[i] < pool->arena_threads[quietest])
            quietest = i;
    pool->arena_threads[quietest]++;
    cache->arena = &pool->arenas[quietest];
    list_append(&pool->caches, &cache->in_pool);
    pthread_mutex_unlock(&pool->lock);
    return cache;
}

static struct cache *find_cache(const weir_pool *pool)
{
    struct cache *cache = thread_caches;
    while (cache && cache->pool != pool)
        cache = cache->next_of_thread;
    return cache;
}

/* NULL if the thread has none and can get none; it then deals with the arenas directly. */
static struct cache *use_cache(weir_pool *pool)
{
    struct cache *cache = find_cache(pool);
    if (!cache)
        cache = new_cache(pool);
    if (cache)
        cache_recent = cache;
    return cache;
}

static weir_block *take(weir_pool *pool, size_t size)
{
    /* From half a chunk on, since a buffer that grows can then stay where it is. */
    weir_block *spare = size > pool->options.chunk_bytes / 2 ? pool_take_spare(pool, size) : NULL;
    if (spare)
        return spare;
    if (pool->options.unpooled || size > pool->options.chunk_bytes)
        return pool_take_lone(pool, size, pool->options.unpooled);
    unsigned size_class = class_of_size(size);
    struct cache *cache = use_cache(pool);
    weir_block *block = NULL;
    if (!cache)
        return pool_take(pool, &pool->arenas[0], size_class, 1, &block) ? block : NULL;
    struct bin *bin = &cache->bins[size_class];
    if (bin->top)
        return bin_pop(bin);
    grow_bin(cache, size_class);
    unsigned taken = pool_take(pool, cache->arena, size_class, MAX(bin_limit(bin) / 2, 1), &block);
    if (!taken)
        return NULL;
    bin->top = block->next;
    bin_set_space(bin, bin_limit(bin) - (taken - 1));
    return block;
}

weir_block *cache_take(weir_pool *pool, size_t size)
{
    weir_block *block = take(pool, size);
    if (!block && !pool->options.unpooled) {
        /* What stands in the way may be this thread's own hoard, the spares, or the size of the batch. */
        struct cache *cache = find_cache(pool);
        if (cache)
            flush(cache);
        spares_sweep(&pool->spares, true);
        block = take(pool, size);
    }
    if (!block)
        pool_refuse(pool, size);
    return block;
}

void cache_give(weir_block *block)
{
    struct cache *cache = use_cache(block->pool);
    if (block->kind == BLOCK_HUGE) {
        pool_give_lone(block, cache && thread_trims);
        return;
    }
    if (cache) {
        struct bin *bin = &cache->bins[block->kind];
        if (!bin_space(bin))
            grow_bin(cache, block->kind);
        if (!bin_space(bin))
            flush_bin(cache, bin, bin_limit(bin) / 2);
        if (bin_push(bin, block))
            return;
    }
    block->next = NULL;
    pool_give(block->pool, block, 1, cache && thread_trims);
}

bool weir_pool_trim(weir_pool *pool, uint64_t now_ms)
{
    pool = pool ? pool : weir_pool_default();
    if (now_ms == WEIR_UNLIMITED) {
        trim_for_the_last_time(pool);
        return false;
    }
    bool more = false;
    thread_trims = true;
    cache_drop_closed();
    /* Emptied whole: one refill a second costs less than noting, on every use, what lies idle. */
    for (struct cache *cache = thread_caches; cache; cache = cache->next_of_thread) {
        flush(cache);
        more |= pool_sweep(cache->pool, now_ms);
    }
    return find_cache(pool) ? more : pool_sweep(pool, now_ms) || more;
}
