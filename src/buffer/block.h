/* block.h: the descriptor of a block. It lies apart from pooled bytes, so a class is all capacity. */
#ifndef BUFFER_BLOCK_H
#define BUFFER_BLOCK_H

#include "buffer/size_class.h"
#include "support/tsan.h"

#include <stdatomic.h>
#include <weir/buffer/pool.h>

/* A block's kind is its size class, or one of these. */
enum {
    BLOCK_HUGE = CLASS_COUNT, /* Mapped alone. */
    BLOCK_HEAP,               /* From weir_malloc, with its bytes behind it. */
    BLOCK_WRAPPED,            /* Somebody else's memory. */
    BLOCK_WATCHED,            /* Stands in for another block: see watch.h. */
    BLOCK_KINDS
};

struct weir_block {
    _Alignas(16) atomic_uint references; /* Stays 1 while the block is free. */
    uint8_t kind;
    bool read_only;
    union {
        uint16_t page; /* Where in `chunk` its run begins. */
        bool is_tail;  /* See spares.h. */
    };
    weir_pool *pool;
    weir_block *next; /* While it is free. */
    uint8_t *data;
    size_t capacity;
    struct chunk *chunk;
};

static inline bool block_has_other_holders(const weir_block *block)
{
    return atomic_load_explicit(&block->references, memory_order_acquire) != 1;
}

/* The same, for a caller who may go on to write what the others have read. */
static inline bool block_is_shared(const weir_block *block)
{
    if (block_has_other_holders(block))
        return true;
    tsan_acquire(&block->references);
    return false;
}

/* Whether the holder of the caller's reference may change any byte. */
static inline bool block_is_writable(const weir_block *block)
{
    return block && !block->read_only && !block_is_shared(block);
}

#endif
