/* library_memory.h: an allocator for a compression library. It takes blocks, which return to the system after
 * a burst. malloc cannot give memory back while any later allocation is alive. */
#ifndef SUPPORT_LIBRARY_MEMORY_H
#define SUPPORT_LIBRARY_MEMORY_H

#include <weir/base/memory.h>
#include <weir/buffer/pool.h>

/* Libraries ask for powers of two, which a header inside the block would push into the next size class. */
struct library_part {
    struct library_part *next;
    weir_block *block;
};

struct library_memory {
    size_t footprint;
    struct library_part *parts;
};

static inline void *library_allocate(struct library_memory *memory, size_t size)
{
    struct library_part *part = weir_malloc(sizeof *part);
    weir_block *block = part ? weir_block_for_library(size) : NULL;
    if (!block) {
        weir_free(part);
        return NULL;
    }
    *part = (struct library_part){memory->parts, block};
    memory->parts = part;
    memory->footprint += weir_block_capacity(block);
    return weir_block_data(block);
}

static inline void library_deallocate(struct library_memory *memory, void *data)
{
    if (!data)
        return;
    struct library_part **link = &memory->parts;
    while (weir_block_data((*link)->block) != data)
        link = &(*link)->next;
    struct library_part *part = *link;
    *link = part->next;
    memory->footprint -= weir_block_capacity(part->block);
    weir_block_release(part->block);
    weir_free(part);
}

static inline void library_deallocate_all(struct library_memory *memory)
{
    while (memory->parts)
        library_deallocate(memory, weir_block_data(memory->parts->block));
}

#endif
