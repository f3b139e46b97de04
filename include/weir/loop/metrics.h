/* metrics.h: what loops and executors are doing. For pools, see weir_pool_get_stats.
 *
 * Every call works on any thread, and never waits for a loop, so it answers even while one is blocked.
 * Each figure is read by itself: two of them may be a moment apart. */
#ifndef WEIR_LOOP_METRICS_H
#define WEIR_LOOP_METRICS_H

#include <weir/buffer/buf.h>
#include <weir/loop/executor.h>
#include <weir/loop/metric.h>

WEIR_BEGIN_DECLS

/** Lag is the length of a turn, less its wait: the longest that an event can have gone unnoticed. */
#define WEIR_LAG_BUCKETS 20
/** The longest lag in a bucket, from 8 microseconds to 2 s. The last bucket takes all that is longer. */
#define WEIR_LAG_BUCKET_NS(index) (UINT64_C(8000) << (index))

typedef struct weir_loop_stats {
    size_t struct_size;
    uint64_t connections WEIR_ZERO; /**< Open now. */
    uint64_t connections_opened WEIR_ZERO;
    uint64_t received_bytes WEIR_ZERO;
    uint64_t sent_bytes WEIR_ZERO;
    uint64_t events WEIR_ZERO; /**< That sockets have brought to channels. */
    uint64_t queued_tasks WEIR_ZERO;
    uint64_t tasks_run WEIR_ZERO;
    uint64_t timers WEIR_ZERO; /**< Running when the last turn ended. */
    uint64_t poller_rebuilds WEIR_ZERO;
    uint64_t busy_ns WEIR_ZERO; /**< The sum of the lags of finished turns. */
    /**
     * Processor time of the loop's own thread, or 0 if it has none. Unlike `busy_ns` it includes the wait's
     * system call, which on io_uring does the sending and receiving.
     */
    uint64_t cpu_ns WEIR_ZERO;
    uint64_t current_turn_ns WEIR_ZERO; /**< How long the turn in progress has taken; 0 while waiting. */
    uint64_t lag[WEIR_LAG_BUCKETS] WEIR_ZERO; /**< Finished turns, each in one bucket. */
    uint64_t yields WEIR_ZERO; /**< Times that a channel had spent its share, and waited for a later turn. */
    uint64_t held_bytes WEIR_ZERO;     /**< By the connections that have a memory limit or a budget. */
    uint64_t budget_pauses WEIR_ZERO;  /**< Times that a connection was paused for a budget. */
    uint64_t shed_at_limit WEIR_ZERO;  /**< Connections aborted at their own `max_memory_bytes`. */
    uint64_t shed_at_budget WEIR_ZERO; /**< Connections aborted as the largest holders of a budget. */
} weir_loop_stats;

typedef struct weir_executor_stats {
    size_t struct_size;
    uint64_t threads WEIR_ZERO; /**< Started so far. */
    uint64_t running_jobs WEIR_ZERO;
    uint64_t queued_jobs WEIR_ZERO;
    uint64_t completed_jobs WEIR_ZERO;
    uint64_t refused_jobs WEIR_ZERO; /**< At `max_jobs`. */
} weir_executor_stats;

/** Start the structs above: `weir_loop_stats stats = WEIR_LOOP_STATS;`. */
#define WEIR_LOOP_STATS WEIR_TABLE(weir_loop_stats, )
#define WEIR_EXECUTOR_STATS WEIR_TABLE(weir_executor_stats, )

/** Fill `stats`. A loop keeps its figures after it has ended. */
void weir_loop_get_stats(const weir_loop *loop, weir_loop_stats *stats);
void weir_executor_get_stats(weir_executor *executor, weir_executor_stats *stats);

/** The Content-Type of what weir_metrics_write makes. */
#define WEIR_METRICS_CONTENT_TYPE "text/plain; version=0.0.4; charset=utf-8"

/**
 * Appends, as Prometheus text, the figures of every group and executor of the process, of the groups' pools
 * and of the default pool. They are labelled by name; a name that is taken gets "#2", "#3" and so on.
 * The program's own metrics (metric.h) follow.
 *
 * Returns: 0, WEIR_ENOMEM or WEIR_ETOOLONG.
 */
int weir_metrics_write(weir_buf *text);

WEIR_END_DECLS
#endif
