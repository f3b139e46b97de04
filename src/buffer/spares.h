/* spares.h: huge blocks that are free, and kept for a few seconds. Fresh pages cost more than filling them.
 */
#ifndef BUFFER_SPARES_H
#define BUFFER_SPARES_H

#include "buffer/block.h"

#include <pthread.h>

struct spares {
    pthread_mutex_t lock;
    weir_block *recent, *stale; /* Freed since the last sweep, and before it. */
    size_t count, bytes;
    size_t most_bytes;
};

/* `cap` is the pool's. */
void spares_init(struct spares *spares, size_t cap);

/* Cuts a block from the front of the largest, or returns NULL. The rest is its tail: a spare like any other,
 * but only that block can have it. Here and below, sizes are whole pages. */
weir_block *spares_take(struct spares *spares, size_t capacity);

/* Adds up to `most` bytes of its tail to `block`, if that has `least`. Returns how many. */
size_t spares_extend(struct spares *spares, weir_block *block, size_t least, size_t most);

/* Keeps the block, joined to its tail, or unmaps it if there are too many. */
void spares_give(struct spares *spares, weir_block *block);

/* Unmaps those that have been free since the last sweep, or else all. */
void spares_sweep(struct spares *spares, bool all);

/* Unmaps all, now and from now on. */
void spares_close(struct spares *spares);

size_t spares_bytes(struct spares *spares);

/* A huge block's descriptor and pages. `capacity` is whole pages. NULL if the system refuses. */
weir_block *huge_block_map(size_t capacity);
void huge_block_unmap(weir_block *block);

#endif
