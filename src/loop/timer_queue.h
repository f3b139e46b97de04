/* timer_queue.h: a loop's deadlines. Timers of one delay are started in the order in which they fall due, so
 * they wait in a plain line, whose cost does not grow with their number. The others wait in a heap. */
#ifndef LOOP_TIMER_QUEUE_H
#define LOOP_TIMER_QUEUE_H

#include "base/heap.h"

/* Starts as zero. Every member reserves room in the heap, so the line may always turn one away. */
struct timer_queue {
    struct heap heap;
    struct heap_entry *line; /* sorted; one that has left is a gap with no member, but never at either end */
    size_t front, end, capacity, in_line;
};

/* The earliest entry, or NULL. */
static inline const struct heap_entry *timer_queue_first(const struct timer_queue *queue)
{
    const struct heap_entry *top = queue->heap.count ? queue->heap.entries : NULL;
    if (queue->in_line && (!top || heap_entry_precedes(&queue->line[queue->front], top)))
        return &queue->line[queue->front];
    return top;
}

static inline size_t timer_queue_count(const struct timer_queue *queue)
{
    return queue->heap.count + queue->in_line;
}

/* These work as their namesakes of heap.h do. */
void timer_queue_set(struct timer_queue *queue, size_t *member, uint64_t deadline);
void timer_queue_remove(struct timer_queue *queue, size_t *member);
void timer_queue_destroy(struct timer_queue *queue);

#endif
