/* block.c: makes, counts and frees blocks. The two short cuts through the thread's cache are the hot path. */
#include "base/memory.h"
#include "buffer/cache.h"
#include "buffer/watch.h"
#include "support/util.h"

#include <weir/base/memory.h>

struct wrapped {
    weir_block block;
    void (*release)(void *arg);
    void *arg;
};

static NOINLINE weir_block *new_slowly(weir_pool *pool, size_t size)
{
    if (pool == &pool_default)
        weir_pool_default();
    weir_block *block = cache_take(pool, size);
    return block && pool->watched ? watch_block(block, size, pool->options.leaks) : block;
}

weir_block *weir_block_new(weir_pool *pool, size_t size)
{
    struct cache *cache = cache_recent;
    pool = pool ? pool : &pool_default;
    if (LIKELY(size <= CACHE_MAX_BLOCK_BYTES && cache->unwatched_pool == pool)) {
        struct bin *bin = &cache->bins[class_of_size(size)];
        if (LIKELY(bin->top))
            return bin_pop(bin);
    }
    return new_slowly(pool, size);
}

weir_block *weir_block_for_library(size_t size)
{
    return memory_has_user_allocator() ? pool_take_lone(weir_pool_default(), size, true)
                                       : weir_block_new(NULL, size);
}

weir_block *weir_block_wrap(const void *data, size_t size, void (*release)(void *arg), void *arg)
{
    struct wrapped *wrapped = weir_malloc(sizeof *wrapped);
    if (!wrapped)
        return NULL;
    *wrapped = (struct wrapped){.block = {.references = 1,
                                          .kind = BLOCK_WRAPPED,
                                          .read_only = true,
                                          .data = (uint8_t *)(uintptr_t)data,
                                          .capacity = size},
                                .release = release,
                                .arg = arg};
    return watch_block(&wrapped->block, size, weir_pool_default()->options.leaks);
}

static void free_wrapped(struct wrapped *wrapped)
{
    if (wrapped->release)
        wrapped->release(wrapped->arg);
    weir_free(wrapped);
}

static NOINLINE void free_slowly(weir_block *block)
{
    tsan_acquire(&block->references); /* under ThreadSanitizer, every block comes this way */
    if (block->kind == BLOCK_WATCHED)
        block = watch_end(block);
    if (block->kind < CLASS_COUNT || block->kind == BLOCK_HUGE)
        cache_give(block);
    else if (block->kind == BLOCK_WRAPPED)
        free_wrapped(CONTAINER_OF(block, struct wrapped, block));
    else
        pool_give_lone(block, false);
}

weir_block *weir_block_retain(weir_block *block)
{
    if (!block)
        return NULL;
    atomic_fetch_add_explicit(&block->references, 1, memory_order_relaxed);
    if (UNLIKELY(block->kind == BLOCK_WATCHED))
        watch_note_kept(block);
    return block;
}

static inline void free_block(weir_block *block)
{
    struct cache *cache = cache_recent;
    if (UNLIKELY(cache->pool != block->pool || !bin_push(&cache->bins[block->kind], block)))
        free_slowly(block);
}

static NOINLINE void release_shared(weir_block *block)
{
    if (atomic_fetch_sub_explicit(&block->references, 1, memory_order_acq_rel) != 1)
        return;
    atomic_store_explicit(&block->references, 1, memory_order_relaxed);
    free_block(block);
}

void weir_block_release(weir_block *block)
{
    if (!block)
        return;
    /* A count of 1 is the caller's own, so nobody else can be changing it. */
    if (UNLIKELY(block_has_other_holders(block)))
        release_shared(block);
    else
        free_block(block);
}

uint8_t *weir_block_data(const weir_block *block)
{
    return block->data;
}

size_t weir_block_capacity(const weir_block *block)
{
    return block->capacity;
}

bool weir_block_is_shared(const weir_block *block)
{
    return block_is_shared(block);
}
