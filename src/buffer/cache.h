/* cache.h: the free blocks that one thread keeps of one pool. Only that thread changes them. */
#ifndef BUFFER_CACHE_H
#define BUFFER_CACHE_H

#include "base/slot.h"
#include "buffer/pool.h"

enum { CACHE_MAX_BLOCK_BYTES = 256 << 10 };

struct bin {
    weir_block *top;
    atomic_uint space, limit; /* Atomic only so that statistics may read them. */
};

struct cache {
    /* Kinds that are never cached have bins too, always full, which spares the release a test. */
    struct bin bins[BLOCK_KINDS];
    weir_pool *pool;
    weir_pool *unwatched_pool; /* `pool`, or NULL if new blocks must not take the short cut. */
    struct arena *arena;
    size_t budget; /* The bytes by which the bins may still grow. */
    struct cache *next_of_thread;
    struct list in_pool;
};

/* The cache that this thread used last. Never NULL. */
extern FAST_THREAD_LOCAL struct cache *cache_recent;

static inline unsigned bin_space(const struct bin *bin)
{
    return atomic_load_explicit(&bin->space, memory_order_relaxed);
}

static inline unsigned bin_limit(const struct bin *bin)
{
    return atomic_load_explicit(&bin->limit, memory_order_relaxed);
}

static inline void bin_set_space(struct bin *bin, unsigned space)
{
    atomic_store_explicit(&bin->space, space, memory_order_relaxed);
}

static inline weir_block *bin_pop(struct bin *bin)
{
    weir_block *block = bin->top;
    bin->top = block->next;
    bin_set_space(bin, bin_space(bin) + 1);
    return block;
}

static inline bool bin_push(struct bin *bin, weir_block *block)
{
    unsigned space = bin_space(bin);
    if (!space)
        return false;
    block->next = bin->top;
    bin->top = block;
    bin_set_space(bin, space - 1);
    return true;
}

/* Takes a block through the calling thread's cache, refilling it if need be. NULL if none is to be had. */
weir_block *cache_take(weir_pool *pool, size_t size);

/* Frees a huge block, or one of a size class, through the calling thread's cache. */
void cache_give(weir_block *block);

/* Ends the calling thread's caches of pools that have closed. */
void cache_drop_closed(void);

#endif
