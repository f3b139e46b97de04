/* mpsc.h: an intrusive, lock-free queue for many producers and one consumer.
 *
 * Producers push onto a stack, which the consumer takes whole and reverses. The same word says whether the
 * consumer sleeps or has gone, so one atomic step both queues a node and settles who must wake it. */
#ifndef BASE_MPSC_H
#define BASE_MPSC_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

struct mpsc_node {
    struct mpsc_node *next;
};

/* Starts as zero. The marks are never linked: only their addresses are used. */
struct mpsc {
    struct mpsc_node *_Atomic top;
    struct mpsc_node asleep_mark, closed_mark;
};

/* Nodes in order of arrival, for the consumer alone. Starts as zero. */
struct mpsc_batch {
    struct mpsc_node *first, *last;
    size_t count;
};

enum mpsc_result { MPSC_QUEUED, MPSC_MUST_WAKE, MPSC_CLOSED };

/* Any thread, even in a signal handler. Each sleep gives MPSC_MUST_WAKE to one producer at most. */
static inline enum mpsc_result mpsc_push(struct mpsc *queue, struct mpsc_node *node)
{
    struct mpsc_node *top = atomic_load_explicit(&queue->top, memory_order_relaxed);
    do {
        if (top == &queue->closed_mark)
            return MPSC_CLOSED;
        node->next = top == &queue->asleep_mark ? NULL : top;
    } while (!atomic_compare_exchange_weak(&queue->top, &top, node));
    return top == &queue->asleep_mark ? MPSC_MUST_WAKE : MPSC_QUEUED;
}

/* Marks the consumer as asleep, unless a node is waiting. Returns whether it may sleep. */
static inline bool mpsc_sleep(struct mpsc *queue)
{
    struct mpsc_node *empty = NULL;
    /* Sleeping and rising hand over no memory, so they take the form that support/tsan.h leaves alone. */
    return atomic_compare_exchange_strong_explicit(&queue->top, &empty, &queue->asleep_mark,
                                                   memory_order_seq_cst, memory_order_seq_cst);
}

/* Follows each sleep, before the consumer's other calls. Returns whether a producer got MPSC_MUST_WAKE. */
static inline bool mpsc_rise(struct mpsc *queue)
{
    struct mpsc_node *asleep = &queue->asleep_mark;
    return !atomic_compare_exchange_strong_explicit(&queue->top, &asleep, NULL, memory_order_seq_cst,
                                                    memory_order_seq_cst);
}

static inline void mpsc_batch_append(struct mpsc_batch *batch, struct mpsc_node *node)
{
    node->next = NULL;
    *(batch->count ? &batch->last->next : &batch->first) = node;
    batch->last = node;
    batch->count++;
}

static inline void mpsc_batch_prepend(struct mpsc_batch *batch, struct mpsc_node *node)
{
    node->next = batch->count ? batch->first : NULL;
    batch->first = node;
    if (batch->count++ == 0)
        batch->last = node;
}

/* The batch must not be empty. */
static inline struct mpsc_node *mpsc_batch_pop(struct mpsc_batch *batch)
{
    struct mpsc_node *node = batch->first;
    batch->first = node->next;
    batch->count--;
    return node;
}

static inline void mpsc_batch_append_stack(struct mpsc_batch *batch, struct mpsc_node *top)
{
    if (!top)
        return;
    struct mpsc_node **end = batch->count ? &batch->last->next : &batch->first;
    struct mpsc_node *reversed = NULL;
    batch->last = top;
    while (top) {
        struct mpsc_node *below = top->next;
        top->next = reversed;
        reversed = top;
        top = below;
        batch->count++;
    }
    *end = reversed;
}

static inline bool mpsc_is_empty(struct mpsc *queue)
{
    return !atomic_load_explicit(&queue->top, memory_order_relaxed);
}

/* Moves what is queued to the end of `batch`. The queue must be open. */
static inline void mpsc_take(struct mpsc *queue, struct mpsc_batch *batch)
{
    if (!mpsc_is_empty(queue))
        mpsc_batch_append_stack(batch, atomic_exchange(&queue->top, NULL));
}

/* As mpsc_take, and refuses every later push. */
static inline void mpsc_close(struct mpsc *queue, struct mpsc_batch *batch)
{
    mpsc_batch_append_stack(batch, atomic_exchange(&queue->top, &queue->closed_mark));
}

#endif
