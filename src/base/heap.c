/* heap.c: a four-way heap, which is half as deep as a binary one and keeps siblings side by side. */
#include "base/heap.h"

#include "support/util.h"

#include <weir/base/error.h>
#include <weir/base/memory.h>

enum { CHILDREN = 4, MIN_CAPACITY = 16 };

static int resize(struct heap *heap, size_t capacity)
{
    struct heap_entry *entries = weir_realloc(heap->entries, capacity * sizeof *entries);
    if (!entries)
        return WEIR_ENOMEM;
    heap->entries = entries;
    heap->capacity = capacity;
    return 0;
}

int heap_reserve(struct heap *heap)
{
    if (heap->reserved == heap->capacity) {
        int err = resize(heap, MAX(heap->capacity * 2, MIN_CAPACITY));
        if (err)
            return err;
    }
    heap->reserved++;
    return 0;
}

void heap_unreserve(struct heap *heap)
{
    heap->reserved--;
    /* A small array is kept, so that timers which come and go allocate nothing. */
    if (heap->capacity > 4096 && heap->reserved < heap->capacity / 4)
        (void)resize(heap, heap->capacity / 2);
}

static void put(struct heap *heap, size_t index, struct heap_entry entry)
{
    heap->entries[index] = entry;
    *entry.member = index;
}

/* Moves the hole up or down until `entry` fits in it. */
static void fill_hole(struct heap *heap, size_t hole, struct heap_entry entry)
{
    const struct heap_entry *entries = heap->entries;
    while (hole > 0 && heap_entry_precedes(&entry, &entries[(hole - 1) / CHILDREN])) {
        size_t parent = (hole - 1) / CHILDREN;
        put(heap, hole, entries[parent]);
        hole = parent;
    }
    for (size_t first; (first = hole * CHILDREN + 1) < heap->count;) {
        size_t least = first, end = MIN(first + CHILDREN, heap->count);
        for (size_t child = first + 1; child < end; child++)
            if (heap_entry_precedes(&entries[child], &entries[least]))
                least = child;
        if (!heap_entry_precedes(&entries[least], &entry))
            break;
        put(heap, hole, entries[least]);
        hole = least;
    }
    put(heap, hole, entry);
}

void heap_set(struct heap *heap, size_t *member, uint64_t deadline)
{
    size_t hole = *member == HEAP_ABSENT ? heap->count++ : *member;
    fill_hole(heap, hole, (struct heap_entry){deadline, heap->next_order++, member});
}

void heap_add(struct heap *heap, struct heap_entry entry)
{
    fill_hole(heap, heap->count++, entry);
}

void heap_remove(struct heap *heap, size_t *member)
{
    size_t hole = *member;
    if (hole == HEAP_ABSENT)
        return;
    *member = HEAP_ABSENT;
    if (hole != --heap->count)
        fill_hole(heap, hole, heap->entries[heap->count]);
}

void heap_destroy(struct heap *heap)
{
    weir_free(heap->entries);
    *heap = (struct heap){0};
}
