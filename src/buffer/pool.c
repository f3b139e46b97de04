/* pool.c: makes and ends pools, and keeps each under its cap. */
#include "buffer/pool.h"
#include "base/checking.h"
#include "buffer/cache.h"
#include "buffer/watch.h"
#include "support/util.h"

#include <inttypes.h>
#include <unistd.h>
#include <weir/base/log.h>
#include <weir/base/memory.h>

enum {
    DEFAULT_CHUNK_BYTES = 4 << 20,
    /* A free page goes back to the system at the second sweep that finds it so. */
    SWEEP_INTERVAL_MS = 2000
};

#define MAX_LONE_BYTES ((size_t)PTRDIFF_MAX / 2)

weir_pool pool_default;

static void init(weir_pool *pool, const weir_pool_options *options)
{
    pool->options = *options;
    if (!options->chunk_bytes)
        pool->options.chunk_bytes = DEFAULT_CHUNK_BYTES;
    if (!options->max_bytes)
        pool->options.max_bytes = SIZE_MAX;
    pool->watched = checking_look() || options->leaks != WEIR_LEAKS_OFF;
    atomic_init(&pool->references, 1);
    atomic_init(&pool->holds, 1);
    pthread_mutex_init(&pool->lock, NULL);
    list_init(&pool->caches);
    for (size_t i = 0; i < POOL_ARENAS; i++)
        arena_init(&pool->arenas[i], pool, pool->options.chunk_bytes);
    spares_init(&pool->spares, pool->options.max_bytes);
}

static void init_default(void)
{
    weir_pool_options options = WEIR_POOL(.leaks = WEIR_LEAKS_OFF);
    weir_error error;
    if (watch_level_from_environment(&options.leaks, &error) != 0)
        weir_log(WEIR_LOG_WARNING, "%s", error.message);
    init(&pool_default, &options);
}

weir_pool *weir_pool_default(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, init_default);
    return &pool_default;
}

int weir_pool_new(const weir_pool_options *options, weir_pool **pool, weir_error *error)
{
    weir_pool_options copy;
    int err = weir_options_copy(&copy, sizeof copy, options);
    if (err)
        return weir_error_set(error, err, "pool options were not made by WEIR_POOL");
    size_t chunk = copy.chunk_bytes;
    if (chunk && (chunk < MIN_CHUNK_BYTES || chunk > MAX_CHUNK_BYTES || !powerof2(chunk)))
        return weir_error_set(error, WEIR_EINVAL,
                              "chunk_bytes is %zu, not a power of two from 64 KiB to 16 MiB", chunk);
    if ((unsigned)copy.leaks > WEIR_LEAKS_COMPLETE)
        return weir_error_set(error, WEIR_EINVAL, "leaks is %d, not a weir_leak_detection", (int)copy.leaks);
    if (copy.leaks == WEIR_LEAKS_DEFAULT && (err = watch_level_from_environment(&copy.leaks, error)))
        return err;
    weir_pool *made = weir_calloc(1, sizeof *made);
    if (!made)
        return weir_error_set(error, WEIR_ENOMEM, "make a pool");
    init(made, &copy);
    *pool = made;
    return 0;
}

void pool_hold(weir_pool *pool, size_t count)
{
    if (pool != &pool_default)
        atomic_fetch_add_explicit(&pool->holds, count, memory_order_relaxed);
}

void pool_drop(weir_pool *pool, size_t count)
{
    if (pool != &pool_default &&
        atomic_fetch_sub_explicit(&pool->holds, count, memory_order_acq_rel) == count)
        weir_free(pool);
}

weir_pool *weir_pool_retain(weir_pool *pool)
{
    if (pool && pool != &pool_default)
        atomic_fetch_add_explicit(&pool->references, 1, memory_order_relaxed);
    return pool;
}

void weir_pool_release(weir_pool *pool)
{
    if (!pool || pool == &pool_default || atomic_fetch_sub(&pool->references, 1) != 1)
        return;
    atomic_store(&pool->closed, true);
    cache_drop_closed();
    for (size_t i = 0; i < POOL_ARENAS; i++)
        arena_close(&pool->arenas[i]);
    spares_close(&pool->spares);
    pool_drop(pool, 1);
}

static bool charge(weir_pool *pool, size_t bytes)
{
    if (pool->options.max_bytes == SIZE_MAX)
        return true;
    size_t out = atomic_load_explicit(&pool->bytes_out, memory_order_relaxed);
    do {
        if (bytes > pool->options.max_bytes - out)
            return false;
    } while (!atomic_compare_exchange_weak(&pool->bytes_out, &out, out + bytes));
    return true;
}

static void refund(weir_pool *pool, size_t bytes)
{
    if (pool->options.max_bytes != SIZE_MAX)
        atomic_fetch_sub(&pool->bytes_out, bytes);
}

unsigned pool_take(weir_pool *pool, struct arena *arena, unsigned size_class, unsigned count,
                   weir_block **blocks)
{
    if (!charge(pool, count * class_bytes(size_class)))
        return 0;
    unsigned taken = arena_take(arena, size_class, count, blocks);
    if (taken < count)
        refund(pool, (count - taken) * class_bytes(size_class));
    pool_hold(pool, taken);
    return taken;
}

void pool_give(weir_pool *pool, weir_block *blocks, unsigned count, bool will_trim)
{
    size_t bytes = count * blocks->capacity;
    will_trim = will_trim || atomic_load_explicit(&pool->trim_promised, memory_order_relaxed);
    arena_give(blocks, will_trim);
    refund(pool, bytes);
    pool_drop(pool, count);
}

/* Spares are cut and unmapped at these bounds, and a system's page may be larger than ours. */
static size_t whole_pages(size_t size)
{
    return roundup(size, MAX((size_t)PAGE_BYTES, (size_t)sysconf(_SC_PAGESIZE)));
}

static weir_block *new_heap_block(size_t size)
{
    weir_block *block = weir_malloc(sizeof *block + size);
    if (block)
        *block = (weir_block){
            .references = 1, .kind = BLOCK_HEAP, .data = (uint8_t *)(block + 1), .capacity = size};
    return block;
}

/* Its `capacity` has been charged. `block` is NULL if there was none to be had. */
static weir_block *hand_out_lone(weir_pool *pool, weir_block *block, size_t capacity)
{
    if (!block) {
        refund(pool, capacity);
        return NULL;
    }
    block->pool = pool;
    atomic_fetch_add_explicit(&pool->lone_blocks, 1, memory_order_relaxed);
    atomic_fetch_add_explicit(&pool->lone_bytes, capacity, memory_order_relaxed);
    pool_hold(pool, 1);
    return block;
}

weir_block *pool_take_lone(weir_pool *pool, size_t size, bool on_heap)
{
    size_t capacity = on_heap ? size : whole_pages(size);
    if (size > MAX_LONE_BYTES || !charge(pool, capacity))
        return NULL;
    return hand_out_lone(pool, on_heap ? new_heap_block(size) : huge_block_map(capacity), capacity);
}

weir_block *pool_take_spare(weir_pool *pool, size_t size)
{
    size_t capacity = whole_pages(size);
    if (size > MAX_LONE_BYTES || !charge(pool, capacity))
        return NULL;
    return hand_out_lone(pool, spares_take(&pool->spares, capacity), capacity);
}

bool pool_extend(weir_block *block, size_t needed, size_t wanted)
{
    if (block->kind != BLOCK_HUGE || wanted > MAX_LONE_BYTES)
        return false;
    weir_pool *pool = block->pool;
    size_t most = whole_pages(wanted) - block->capacity;
    if (!charge(pool, most))
        return false;
    size_t added = spares_extend(&pool->spares, block, needed - block->capacity, most);
    refund(pool, most - added);
    atomic_fetch_add_explicit(&pool->lone_bytes, added, memory_order_relaxed);
    return added > 0;
}

void pool_give_lone(weir_block *block, bool will_trim)
{
    weir_pool *pool = block->pool;
    size_t capacity = block->capacity;
    if (block->kind == BLOCK_HEAP)
        weir_free(block);
    else if (will_trim)
        spares_give(&pool->spares, block);
    else
        huge_block_unmap(block);
    atomic_fetch_sub_explicit(&pool->lone_blocks, 1, memory_order_relaxed);
    atomic_fetch_sub_explicit(&pool->lone_bytes, capacity, memory_order_relaxed);
    refund(pool, capacity);
    pool_drop(pool, 1);
}

void pool_refuse(weir_pool *pool, size_t size)
{
    uint64_t refusals = atomic_fetch_add(&pool->refusals, 1) + 1;
    /* Ever more rarely, so that a flood of requests is no flood of lines. */
    if (pool->options.max_bytes != SIZE_MAX && powerof2(refusals))
        weir_log(WEIR_LOG_WARNING,
                 "a pool refused %zu bytes, with %zu taken of its cap of %zu (max_bytes); refusals so far: "
                 "%" PRIu64,
                 size, atomic_load(&pool->bytes_out), pool->options.max_bytes, refusals);
}

bool pool_sweep(weir_pool *pool, uint64_t now_ms)
{
    /* Callers' clocks differ: a little between loops, and wholly if one is simulated. */
    uint64_t last_ms = atomic_load(&pool->swept_ms);
    bool due = MAX(now_ms, last_ms) - MIN(now_ms, last_ms) >= SWEEP_INTERVAL_MS &&
               atomic_compare_exchange_strong(&pool->swept_ms, &last_ms, now_ms);
    if (due)
        spares_sweep(&pool->spares, false);
    bool dirty = spares_bytes(&pool->spares) > 0;
    for (size_t i = 0; i < POOL_ARENAS; i++) {
        if (due)
            arena_sweep(&pool->arenas[i], false);
        dirty = dirty || arena_is_dirty(&pool->arenas[i]);
    }
    atomic_store_explicit(&pool->trim_promised, dirty, memory_order_relaxed);
    return dirty;
}

void pool_sweep_for_the_last_time(weir_pool *pool)
{
    atomic_store_explicit(&pool->trim_promised, false, memory_order_relaxed);
    for (size_t i = 0; i < POOL_ARENAS; i++)
        arena_sweep(&pool->arenas[i], true);
    spares_sweep(&pool->spares, true);
}
