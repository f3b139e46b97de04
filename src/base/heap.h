/* heap.h: a priority queue of deadlines, in an array. Equal deadlines leave in the order they were set.
 * A member is a size_t inside its owner, where the heap keeps the member's position. */
#ifndef BASE_HEAP_H
#define BASE_HEAP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define HEAP_ABSENT SIZE_MAX

/* The keys are here, not in the owners, so that a comparison follows no pointer. */
struct heap_entry {
    uint64_t deadline, order;
    size_t *member;
};

static inline bool heap_entry_precedes(const struct heap_entry *a, const struct heap_entry *b)
{
    return a->deadline < b->deadline || (a->deadline == b->deadline && a->order < b->order);
}

/* Starts as zero. */
struct heap {
    struct heap_entry *entries; /* the earliest is first */
    size_t count, reserved, capacity;
    uint64_t next_order;
};

/* Makes room for one more member, so that heap_set cannot fail. Returns 0 or WEIR_ENOMEM. */
int heap_reserve(struct heap *heap);
void heap_unreserve(struct heap *heap);

/* Adds the member if it holds HEAP_ABSENT, and otherwise moves it. */
void heap_set(struct heap *heap, size_t *member, uint64_t deadline);

/* Adds an absent member, with an order that was drawn from `next_order`. */
void heap_add(struct heap *heap, struct heap_entry entry);

/* Does nothing to a member that holds HEAP_ABSENT. */
void heap_remove(struct heap *heap, size_t *member);

void heap_destroy(struct heap *heap);

#endif
