/* group.h: a group of event loops, each on a thread of its own that starts on first use. */
#ifndef WEIR_LOOP_GROUP_H
#define WEIR_LOOP_GROUP_H

#include <weir/loop/loop.h>

WEIR_BEGIN_DECLS

typedef struct weir_group weir_group;

/** Picks the index of the loop for new work; it is taken modulo the group's size. It runs on any thread. */
typedef size_t weir_chooser(void *arg, weir_group *group);

typedef struct weir_group_options {
    size_t struct_size;
    size_t loops WEIR_ZERO;     /**< Default: 2 x the cores that affinity and the cgroup's quota allow. */
    const char *name WEIR_ZERO; /**< Threads are called NAME-INDEX. Default: "weir". */
    weir_pool *pool WEIR_ZERO;  /**< Retained. Default: weir_pool_default(). */
    size_t max_tasks WEIR_ZERO; /**< Posted tasks that may wait on one loop. Default: 1,048,576. */
    weir_chooser *chooser WEIR_ZERO; /**< Default: round robin. */
    void *arg WEIR_ZERO;             /**< For `chooser`. */
    weir_io io WEIR_ZERO;
    bool pin_threads WEIR_ZERO; /**< Binds each thread to one of the usable cores, in turn. */
    bool no_thread WEIR_ZERO;   /**< One loop and no thread: the creating thread runs it (see run.h). */
    bool reserved[2] WEIR_ZERO;
    /**
     * The most that all its connections may hold together. Past it, the largest holders are paused, and then
     * aborted with WEIR_ESHED. WEIR_UNLIMITED only counts, for the metrics. Default: nothing is counted.
     */
    size_t memory_budget_bytes WEIR_ZERO;
} weir_group_options;
WEIR_ENDS_WITH(weir_group_options, memory_budget_bytes);
#define WEIR_GROUP(...) WEIR_OPTIONS(weir_group_options, __VA_ARGS__)

/**
 * Ownership: free the group with weir_group_free.
 * Thread:    any.
 * Returns:   0, WEIR_EINVAL, WEIR_ENOMEM, or why the I/O model is unusable (see weir_io_probe).
 */
int weir_group_new(const weir_group_options *options, weir_group **group, weir_error *error);

/**
 * Begins to stop, and returns at once. Listeners close, and open channels get weir_drain_event. Until they
 * have finished, every loop works as before. Then the channels that outlast a drain, and those opened
 * meanwhile, get the event. Any still open after `timeout_ms` are aborted. Last, tasks and timers are
 * cancelled, and the loops end. See docs/draining.md.
 *
 * Thread: any. A second call can only bring the deadline forward.
 */
void weir_group_drain(weir_group *group, uint64_t timeout_ms);

/**
 * Drains the group, and waits for its loops to end.
 *
 * Thread:  any but a loop's.
 * Returns: 0, WEIR_ETIMEDOUT if channels were aborted or a blocking job still runs, or WEIR_ETHREAD.
 */
int weir_group_stop(weir_group *group, uint64_t timeout_ms);

/** Stops the group at once if it still runs, and frees it. NULL is ignored. Thread: any but a loop's. */
void weir_group_free(weir_group *group);

/** How many loops there are; the loop at `index`, or NULL; and the chooser's pick. Thread: any. */
size_t weir_group_size(const weir_group *group);
weir_loop *weir_group_loop(weir_group *group, size_t index);
weir_loop *weir_group_next(weir_group *group);

WEIR_END_DECLS
#endif
