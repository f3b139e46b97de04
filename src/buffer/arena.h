/* arena.h: a share of a pool's chunks behind one lock, cut into blocks of the size classes. */
#ifndef BUFFER_ARENA_H
#define BUFFER_ARENA_H

#include "base/list.h"
#include "buffer/block.h"

#include <pthread.h>

/* Shelf 0 holds full chunks, 1 to 4 those with up to so many quarters free, and the last empty ones. */
enum { ARENA_SHELVES = 6 };

struct arena {
    pthread_mutex_t lock;
    weir_pool *pool;
    size_t chunk_bytes;
    bool closed;        /* Nobody will sweep it again, so a chunk goes as soon as it is empty. */
    bool keeps_a_chunk; /* Mapped, though not resident, even when all are empty. */
    bool swept_early;
    size_t spare_pages; /* How many dirty pages it may keep when no sweep is coming. */
    size_t chunks, used_pages, dirty_pages;
    struct list shelves[ARENA_SHELVES];
    struct list open_runs[CLASS_COUNT]; /* Runs of slots that have one free. */
    size_t blocks_out[CLASS_COUNT];
};

struct arena_census {
    size_t chunks, resident_bytes;
    size_t blocks_out[CLASS_COUNT];
};

void arena_init(struct arena *arena, weir_pool *pool, size_t chunk_bytes);

/* Gives it a chunk now, and at least one from now on. Returns false if the system refuses. */
bool arena_reserve(struct arena *arena);

/* Takes up to `count` blocks, as a list. Returns how many: fewer only if the system refuses memory. */
unsigned arena_take(struct arena *arena, unsigned size_class, unsigned count, weir_block **blocks);

/* Returns a list of blocks, each to its own arena. Unless a sweep is coming, one with too much free has one
 * now. */
void arena_give(weir_block *blocks, bool sweep_is_coming);

/* Returns to the system what has been free since the last sweep, or else all that is free. */
void arena_sweep(struct arena *arena, bool all);
bool arena_is_dirty(struct arena *arena);
void arena_close(struct arena *arena);

/* Adds the arena's figures to `census`. */
void arena_count(struct arena *arena, struct arena_census *census);

#endif
