/* timer_queue.c: the line of timers, and the choice between it and the heap. */
#include "loop/timer_queue.h"

#include "support/util.h"

#include <weir/base/memory.h>

/* Added to an index of the line, to tell it from one of the heap. */
#define IN_LINE (SIZE_MAX / 2 + 1)

/* A heap this small is as quick as a line. */
enum { SMALL_HEAP = 64, KEPT_CAPACITY = 4096 };

static bool is_in_line(size_t place)
{
    return place >= IN_LINE && place != HEAP_ABSENT;
}

static void append(struct timer_queue *queue, struct heap_entry entry)
{
    *entry.member = IN_LINE + queue->end;
    queue->line[queue->end++] = entry;
}

static void close_gaps(struct timer_queue *queue)
{
    size_t front = queue->front, end = queue->end;
    queue->front = queue->end = 0;
    for (size_t i = front; i < end; i++)
        if (queue->line[i].member)
            append(queue, queue->line[i]);
}

static bool resize(struct timer_queue *queue, size_t capacity)
{
    struct heap_entry *line = weir_realloc(queue->line, capacity * sizeof *line);
    if (line) {
        queue->line = line;
        queue->capacity = capacity;
    }
    return line;
}

static bool make_room(struct timer_queue *queue)
{
    if (queue->in_line >= queue->capacity / 2)
        return resize(queue, MAX(2 * queue->capacity, SMALL_HEAP));
    close_gaps(queue);
    return true;
}

static void leave_line(struct timer_queue *queue, size_t *member)
{
    queue->line[*member - IN_LINE].member = NULL;
    *member = HEAP_ABSENT;
    if (--queue->in_line == 0) {
        queue->front = queue->end = 0;
    } else {
        while (!queue->line[queue->front].member)
            queue->front++;
        while (!queue->line[queue->end - 1].member)
            queue->end--;
    }
    if (queue->capacity > KEPT_CAPACITY && queue->in_line < queue->capacity / 16) {
        close_gaps(queue);
        (void)resize(queue, queue->capacity / 4);
    }
}

static bool may_join_line(const struct timer_queue *queue, uint64_t deadline)
{
    return queue->in_line ? queue->line[queue->end - 1].deadline <= deadline
                          : queue->heap.count >= SMALL_HEAP;
}

void timer_queue_set(struct timer_queue *queue, size_t *member, uint64_t deadline)
{
    if (is_in_line(*member))
        leave_line(queue, member);
    /* One distant deadline must not shut the line to all that follow. */
    if (queue->in_line && !may_join_line(queue, deadline)) {
        struct heap_entry last = queue->line[queue->end - 1];
        leave_line(queue, last.member);
        heap_add(&queue->heap, last);
    }
    if (may_join_line(queue, deadline) && (queue->end < queue->capacity || make_room(queue))) {
        heap_remove(&queue->heap, member);
        append(queue, (struct heap_entry){deadline, queue->heap.next_order++, member});
        queue->in_line++;
    } else {
        heap_set(&queue->heap, member, deadline);
    }
}

void timer_queue_remove(struct timer_queue *queue, size_t *member)
{
    if (is_in_line(*member))
        leave_line(queue, member);
    else
        heap_remove(&queue->heap, member);
}

void timer_queue_destroy(struct timer_queue *queue)
{
    heap_destroy(&queue->heap);
    weir_free(queue->line);
    *queue = (struct timer_queue){0};
}
