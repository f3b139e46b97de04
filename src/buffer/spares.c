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

static void link_block(struct spares *spares, weir_block *block)
{
    block->next = spares->recent;
    spares->recent = block;
    spares->count++;
    spares->bytes += block->capacity;
}

/* Each of these returns the link to what it has found in a list, or else `found`. */
static weir_block **find_largest(weir_block **link, weir_block **found)
{
    for (; *link; link = &(*link)->next)
        if (!(*link)->is_tail && (!found || (*link)->capacity > (*found)->capacity))
            found = link;
    return found;
}

static weir_block **find_tail(weir_block **link, const weir_block *block, weir_block **found)
{
    for (; *link; link = &(*link)->next)
        if ((*link)->is_tail && (*link)->data == block->data + block->capacity)
            return link;
    return found;
}

/* Moves up to `most` bytes from the front of a spare to the end of `block`. Returns how many. */
static size_t move_front(struct spares *spares, weir_block **link, weir_block *block, size_t most)
{
    weir_block *spare = unlink_block(spares, link);
    size_t moved = MIN(most, spare->capacity);
    block->capacity += moved;
    spare->data += moved;
    spare->capacity -= moved;
    spare->is_tail = true;
    if (spare->capacity)
        link_block(spares, spare);
    else
        weir_free(spare);
    return moved;
}

weir_block *spares_take(struct spares *spares, size_t capacity)
{
    pthread_mutex_lock(&spares->lock);
    weir_block **link = find_largest(&spares->stale, find_largest(&spares->recent, NULL));
    weir_block *block = link && (*link)->capacity >= capacity ? weir_malloc(sizeof *block) : NULL;
    if (block) {
        *block = (weir_block){.references = 1, .kind = BLOCK_HUGE, .data = (*link)->data};
        move_front(spares, link, block, capacity);
    }
    pthread_mutex_unlock(&spares->lock);
    return block;
}

size_t spares_extend(struct spares *spares, weir_block *block, size_t least, size_t most)
{
    pthread_mutex_lock(&spares->lock);
    weir_block **link = find_tail(&spares->stale, block, find_tail(&spares->recent, block, NULL));
    size_t added = link && (*link)->capacity >= least ? move_front(spares, link, block, most) : 0;
    pthread_mutex_unlock(&spares->lock);
    return added;
}

void spares_give(struct spares *spares, weir_block *block)
{
    spares_extend(spares, block, 0, SIZE_MAX);
    pthread_mutex_lock(&spares->lock);
    bool fits = spares->count < MOST_SPARES && spares->bytes + block->capacity <= spares->most_bytes;
    if (fits)
        link_block(spares, block);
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
