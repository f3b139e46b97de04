/* pool.h: what a pool shares between threads: its arenas, its cap, and its own lifetime. */
#ifndef BUFFER_POOL_H
#define BUFFER_POOL_H

#include "buffer/arena.h"
#include "buffer/spares.h"

enum { POOL_ARENAS = 16 };

struct weir_pool {
    weir_pool_options options; /* With the defaults filled in. */
    bool watched;              /* Some or all of its blocks go through watch.h. */
    atomic_bool closed;        /* The user has no reference left. */
    atomic_bool trim_promised; /* The last trim asked to be called again. */
    atomic_size_t references;
    /* One for all the user's references, one for each thread's cache, and one for each block that is out. */
    atomic_size_t holds;
    atomic_size_t bytes_out;               /* What the cap applies to. */
    atomic_size_t lone_blocks, lone_bytes; /* Blocks that belong to no arena. */
    _Atomic uint64_t refusals, swept_ms;

    pthread_mutex_t lock; /* Guards the next two. */
    struct list caches;
    unsigned arena_threads[POOL_ARENAS];

    struct arena arenas[POOL_ARENAS];
    struct spares spares;
};

/* Its address may be compared at any time, but only weir_pool_default sets it up. */
extern weir_pool pool_default;

void pool_hold(weir_pool *pool, size_t count);
void pool_drop(weir_pool *pool, size_t count);

/* As arena_take, but it takes none if the cap does not allow all. */
unsigned pool_take(weir_pool *pool, struct arena *arena, unsigned size_class, unsigned count,
                   weir_block **blocks);

/* Returns a list of `count` blocks of one class. `will_trim`: the calling thread trims this pool. */
void pool_give(weir_pool *pool, weir_block *blocks, unsigned count, bool will_trim);

/* A huge or heap block, or NULL. */
weir_block *pool_take_lone(weir_pool *pool, size_t size, bool on_heap);
void pool_give_lone(weir_block *block, bool will_trim);

/* A huge block that needs no fresh pages, or NULL. */
weir_block *pool_take_spare(weir_pool *pool, size_t size);

/* Raises an unshared block's capacity in place, toward `wanted` and to at least `needed`, if it can. */
bool pool_extend(weir_block *block, size_t needed, size_t wanted);

/* Notes that a request for `size` bytes has failed. */
void pool_refuse(weir_pool *pool, size_t size);

/* Sweeps the arenas if that is due. Returns whether they hold more to give back. */
bool pool_sweep(weir_pool *pool, uint64_t now_ms);

/* For a thread that will trim no more: gives back all that is free, and counts on no further sweep. */
void pool_sweep_for_the_last_time(weir_pool *pool);

#endif
