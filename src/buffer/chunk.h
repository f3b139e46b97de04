/* chunk.h: one mapping from the system, handed out in runs of pages. Its arena's lock guards it. */
#ifndef BUFFER_CHUNK_H
#define BUFFER_CHUNK_H

#include "base/list.h"
#include "buffer/block.h"

enum { CHUNK_MAP_WORDS = MAX_CHUNK_BYTES / PAGE_BYTES / 64 };

/* It lies at the start of the mapping, before the pages. */
struct chunk {
    struct list on_shelf;
    struct arena *arena;
    uint8_t *pages;
    unsigned page_count, free_pages, dirty_pages;
    unsigned longest_run; /* No free run is longer; there may be none so long. */
    unsigned shelf;
    uint64_t free[CHUNK_MAP_WORDS];
    uint64_t dirty[CHUNK_MAP_WORDS]; /* Free, but the system still backs them. */
    uint64_t stale[CHUNK_MAP_WORDS]; /* Dirty ever since the last sweep. */
    weir_block blocks[];             /* By first page, for the blocks that are whole runs. */
};

/* NULL if the system refuses. */
struct chunk *chunk_new(size_t bytes);
void chunk_free(struct chunk *chunk);

/* Takes the lowest run of `count` pages. Returns its first page, or -1. */
int chunk_take(struct chunk *chunk, unsigned count);
void chunk_give(struct chunk *chunk, unsigned first, unsigned count);

/* Returns to the system the pages that have been free since the last sweep, or else all that are free. */
void chunk_sweep(struct chunk *chunk, bool all);

/* Fresh zeroed pages from the system, or NULL. */
void *chunk_map_pages(size_t bytes);

#endif
