/* pool.h: pools, and the counted blocks of storage that they hand out.
 *
 * Most code uses bytes.h and buf.h, which manage blocks for it. Wherever a pool is asked for, NULL means the
 * default pool. Every call here works on any thread. */
#ifndef WEIR_BUFFER_POOL_H
#define WEIR_BUFFER_POOL_H

#include <weir/base/error.h>

WEIR_BEGIN_DECLS

typedef struct weir_pool weir_pool;
typedef struct weir_block weir_block;

typedef enum weir_leak_detection {
    WEIR_LEAKS_DEFAULT, /**< As WEIR_LEAKS says in the environment (off, sampled, complete), else off. */
    WEIR_LEAKS_OFF,
    WEIR_LEAKS_SAMPLED, /**< Tracks about one block in 128. */
    WEIR_LEAKS_COMPLETE
} weir_leak_detection;

typedef struct weir_pool_options {
    size_t struct_size;
    /** Taken from the system at a time: a power of two from 64 KiB to 16 MiB. Default: 4 MiB. */
    size_t chunk_bytes WEIR_ZERO;
    /** The cap on blocks that are in use or in a thread's cache, by capacity. Default: none. */
    size_t max_bytes WEIR_ZERO;
    weir_leak_detection leaks WEIR_ZERO;
    /** Takes each block from weir_malloc, and frees it when it is released. */
    bool unpooled WEIR_ZERO;
    bool reserved[3] WEIR_ZERO;
} weir_pool_options;
WEIR_ENDS_WITH(weir_pool_options, reserved);
#define WEIR_POOL(...) WEIR_OPTIONS(weir_pool_options, __VA_ARGS__)

/**
 * Makes a pool. It takes no memory for blocks until one is asked for.
 *
 * Ownership: release `*pool`. Its blocks stay valid after that, until each is released.
 * Returns:   0, WEIR_EINVAL for a bad option or a bad WEIR_LEAKS, or WEIR_ENOMEM.
 */
int weir_pool_new(const weir_pool_options *options, weir_pool **pool, weir_error *error);

/** The process's own pool, with default options. It never fails, and needs no release. */
weir_pool *weir_pool_default(void);

/** Count references. Both do nothing to NULL and to the default pool. */
weir_pool *weir_pool_retain(weir_pool *pool);
void weir_pool_release(weir_pool *pool);

/**
 * Empties the calling thread's caches, of every pool, and returns to the system the memory that those pools,
 * and `pool`, have not used for a few seconds. Loops and executors call it. Another thread may, with the
 * time by any steady clock; otherwise it keeps its caches until it ends. A `now_ms` of WEIR_UNLIMITED
 * returns all that is unused at once, for a thread that will trim no more.
 *
 * Returns: whether there is more to give back. If so, call again in about a second.
 */
bool weir_pool_trim(weir_pool *pool, uint64_t now_ms);

typedef struct weir_pool_stats {
    size_t struct_size;
    size_t used_blocks WEIR_ZERO;  /**< Blocks that somebody holds. */
    size_t used_bytes WEIR_ZERO;   /**< Their capacity. */
    size_t cached_bytes WEIR_ZERO; /**< Free, but set aside for quick reuse. */
    /** The most that the system can have had to supply, and not got back. */
    size_t resident_bytes WEIR_ZERO;
    size_t mapped_bytes WEIR_ZERO; /**< Address space. */
    size_t chunks WEIR_ZERO;
    uint64_t refusals WEIR_ZERO; /**< Requests that failed, at the cap or for want of memory. */
} weir_pool_stats;

typedef struct weir_pool_class_stats {
    size_t struct_size;
    size_t block_bytes WEIR_ZERO; /**< The capacity of each block of the class. */
    size_t used_blocks WEIR_ZERO;
    size_t cached_blocks WEIR_ZERO;
} weir_pool_class_stats;

/** Start the structs above: `weir_pool_stats stats = WEIR_POOL_STATS;`. */
#define WEIR_POOL_STATS WEIR_TABLE(weir_pool_stats, )
#define WEIR_POOL_CLASS_STATS WEIR_TABLE(weir_pool_class_stats, )

/** Fills `stats`. The figures are exact while no other thread uses the pool, and otherwise close. */
void weir_pool_get_stats(weir_pool *pool, weir_pool_stats *stats);

/** Fills `stats` for one size class, from 0. Returns false past the last; an unpooled pool has none. */
bool weir_pool_get_class_stats(weir_pool *pool, size_t index, weir_pool_class_stats *stats);

/**
 * Takes a block of at least `size` bytes, aligned to 16 and not cleared. It never waits.
 *
 * Ownership: release the result.
 * Returns:   NULL if memory is short or the pool is at its cap.
 */
weir_block *weir_block_new(weir_pool *pool, size_t size);

/**
 * As weir_block_new, for the large state of a library such as zlib. It comes from the program's allocator if
 * one is set. Otherwise it comes from the default pool, which unlike malloc returns memory after a burst.
 */
weir_block *weir_block_for_library(size_t size);

/**
 * Makes a block of the caller's own memory, which weir never writes to, and which must not change.
 *
 * Ownership: release the result. `release(arg)`, unless NULL, runs inside the last release, on its thread.
 * Returns:   NULL if memory is short. `release` then never runs.
 */
weir_block *weir_block_wrap(const void *data, size_t size, void (*release)(void *arg), void *arg);

/** The block's bytes. Change them only while it is not shared, or beyond every view of it. */
uint8_t *weir_block_data(const weir_block *block);
size_t weir_block_capacity(const weir_block *block);

/** Count references. The last release frees the block, whichever thread made it. Both do nothing to NULL. */
weir_block *weir_block_retain(weir_block *block);
void weir_block_release(weir_block *block);

/** Whether there is any reference besides the caller's. */
bool weir_block_is_shared(const weir_block *block);

/**
 * Logs, as errors, the tracked blocks of all pools that are not yet released, with where each was made and
 * last kept. Call it when none should be left. If WEIR_LEAKS switches detection on, it also runs at exit.
 *
 * Returns: how many there are.
 */
size_t weir_report_leaks(void);

WEIR_END_DECLS
#endif
