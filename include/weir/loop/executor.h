/* executor.h: threads for work that blocks. */
#ifndef WEIR_LOOP_EXECUTOR_H
#define WEIR_LOOP_EXECUTOR_H

#include <weir/loop/loop.h>

WEIR_BEGIN_DECLS

typedef struct weir_executor weir_executor;

/** Runs on an executor's thread, and may block. Its result becomes the status of the following callback. */
typedef int weir_work(void *arg);

typedef struct weir_executor_options {
    size_t struct_size;
    /** The most; they start as needed. Default: 2 x the usable cores, at least 4. */
    size_t threads WEIR_ZERO;
    const char *name WEIR_ZERO;                   /**< Threads are called NAME-INDEX. Default: "weir-job". */
    size_t max_jobs WEIR_ZERO;                    /**< Offloaded jobs that may wait. Default: 65,536. */
    void (*thread_started)(void *arg) WEIR_ZERO;  /**< Runs on each thread, before its first job. */
    void (*thread_stopping)(void *arg) WEIR_ZERO; /**< Runs on each thread, after its last. */
    void *arg WEIR_ZERO;
} weir_executor_options;
WEIR_ENDS_WITH(weir_executor_options, arg);
#define WEIR_EXECUTOR(...) WEIR_OPTIONS(weir_executor_options, __VA_ARGS__)

/**
 * Ownership: free the executor with weir_executor_free, after the groups that use it have stopped.
 * Thread:    any.
 * Returns:   0, WEIR_EINVAL or WEIR_ENOMEM.
 */
int weir_executor_new(const weir_executor_options *options, weir_executor **executor, weir_error *error);

/** Cancels waiting jobs, waits for running ones, and frees. NULL is ignored. Thread: any but a loop's or its
 * own. */
void weir_executor_free(weir_executor *executor);

/**
 * Runs `work` on `executor`, then `done` on `loop`, with its result, or with WEIR_ECANCELED if either
 * stopped before it began. `done` may be NULL. A handler uses weir_ctx_offload instead.
 *
 * Ownership: `arg` is theirs from now on, unless this fails.
 * Thread:    the loop's.
 * Returns:   0, WEIR_EAGAIN if `max_jobs` are waiting, WEIR_ECLOSED, WEIR_ENOMEM or WEIR_ETHREAD.
 */
int weir_loop_offload(weir_loop *loop, weir_executor *executor, weir_work *work, weir_callback *done,
                      void *arg);

WEIR_END_DECLS
#endif
