/* spares.c: maps huge blocks, and keeps a few for the next large message. */
#include "buffer/spares.h"
#include "buffer/chunk.h"
#include "support/util.h"

#include <sys/mman.h>
#include <weir/base/memory.h>

enum { MOST_SPARES = 32, MOST_SPARE_BYTES = 128 << 20, SPARES_IN_CAP = 4 };

weir_block *huge_block_map(size_t capacity)
{
    weir_block *block = weir_malloc(sizeof *block);
    void *data = block ? chunk_map_pages(capacity) : NULL;
    if (!data) {
        weir_free(block);
        return NULL;
    }
    /* Faulting it in a page at a time would cost several times as much as filling it. */
    madvise(data, capacity, MADV_HUGEPAGE);
    *block = (weir_block){.references = 1, .kind = BLOCK_HUGE, .data = data, .capacity = capacity};
    return block;
}

void huge_block_unmap(weir_block *block)
{
    munmap(block->data, block->capacity);
    weir_free(block);
}

void spares_init(struct spares *spares, size_t cap)
{
    *spares = (struct spares){.lock = PTHREAD_MUTEX_INITIALIZER,
                              .most_bytes = MIN(MOST_SPARE_BYTES, cap / SPARES_IN_CAP)};
}

static weir_block *unlink_block(struct spares *spares, weir_block **link)
{
    weir_block *block = *link;
    *link = block->next;
    spares->count--;
    spares->bytes -= block->capacity;
    return block;
}

static weir_block *take_from(struct spares *spares, weir_block **link, size_t size)
{
    for (; *link; link = &(*link)->next)
        if ((*link)->capacity >= size && (*link)->capacity - size <= size / 4)
            return unlink_block(spares, link);
    return NULL;
}

weir_block *spares_take(struct spares *spares, size_t size)
{
    pthread_mutex_lock(&spares->lock);
    weir_block *block = take_from(spares, &spares->recent, size);
    if (!block)
        block = take_from(spares, &spares->stale, size);
    pthread_mutex_unlock(&spares->lock);
    return block;
}

void spares_give(struct spares *spares, weir_block *block)
{
    pthread_mutex_lock(&spares->lock);
    bool fits = spares->count < MOST_SPARES && spares->bytes + block->capacity <= spares->most_bytes;
    if (fits) {
        block->next = spares->recent;
        spares->recent = block;
        spares->count++;
        spares->bytes += block->capacity;
    }
    pthread_mutex_unlock(&spares->lock);
    if (!fits)
        huge_block_unmap(block);
}

static void age(struct spares *spares)
{
    while (spares->stale)
        huge_block_unmap(unlink_block(spares, &spares->stale));
    spares->stale = spares->recent;
    spares->recent = NULL;
}

void spares_sweep(struct spares *spares, bool all)
{
    pthread_mutex_lock(&spares->lock);
    age(spares);
    if (all)
        age(spares);
    pthread_mutex_unlock(&spares->lock);
}

void spares_close(struct spares *spares)
{
    pthread_mutex_lock(&spares->lock);
    spares->most_bytes = 0;
    pthread_mutex_unlock(&spares->lock);
    spares_sweep(spares, true);
}

size_t spares_bytes(struct spares *spares)
{
    pthread_mutex_lock(&spares->lock);
    size_t bytes = spares->bytes;
    pthread_mutex_unlock(&spares->lock);
    return bytes;
}
