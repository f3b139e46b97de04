/* client_pool.h: lends out connections to one address, and keeps them between uses.
 *
 * A pool and all its connections live on one loop. To use more cores, make a pool for each loop. */
#ifndef WEIR_BOOTSTRAP_CLIENT_POOL_H
#define WEIR_BOOTSTRAP_CLIENT_POOL_H

#include <weir/bootstrap/client.h>

WEIR_BEGIN_DECLS

typedef struct weir_client_pool weir_client_pool;

typedef struct weir_client_pool_options {
    size_t struct_size;
    /** How to connect, and on which loop. Its `done` is not used. Its `arg` must live until `closed`. */
    const weir_client_options *client WEIR_ZERO;
    size_t max_connections WEIR_ZERO; /**< Lent, idle and connecting together. Default: 16. */
    size_t max_waiters WEIR_ZERO;     /**< Beyond those that a connection is there for. Default: 1,024. */
    uint64_t acquire_timeout_ms WEIR_ZERO; /**< Default: 30 s. */
    uint64_t idle_timeout_ms WEIR_ZERO;    /**< An idle connection is closed after this. Default: 60 s. */
    /** With it, waiters wait on while failed connects are retried. Without, each failure fails one waiter. */
    const weir_backoff_options *backoff WEIR_ZERO;
    /** Runs once, with the client's `arg`, when the pool has been freed and its last connection has gone. It
     * runs on the loop, or inside weir_client_pool_free if the loop has stopped. */
    void (*closed)(void *arg) WEIR_ZERO;
} weir_client_pool_options;
WEIR_ENDS_WITH(weir_client_pool_options, closed);
#define WEIR_CLIENT_POOL(...) WEIR_OPTIONS(weir_client_pool_options, __VA_ARGS__)

/**
 * Makes an empty pool. It connects on demand.
 *
 * Ownership: free it with weir_client_pool_free, before or after its group.
 * Thread:    any.
 * Returns:   0, WEIR_EINVAL or WEIR_ENOMEM.
 */
int weir_client_pool_new(const weir_client_pool_options *options, weir_client_pool **pool, weir_error *error);

/**
 * Cancels the waiters, closes the idle connections, and returns at once. Lent connections carry on, and are
 * closed when they are given back.
 *
 * Thread: any. NULL is ignored.
 */
void weir_client_pool_free(weir_client_pool *pool);

/** The loop of the pool's connections and callbacks. Thread: any. */
weir_loop *weir_client_pool_loop(const weir_client_pool *pool);

/**
 * Asks for the use of a connection: the idle one that was used last, or a new one, or the next to come back.
 * Waiters are served in order. `done` runs exactly once, and never inside this call. Its error is a
 * connect's, WEIR_ETIMEDOUT, WEIR_ECANCELED, or WEIR_EAGAIN if `max_waiters` were waiting.
 *
 * Ownership: give the channel back, or close it. Unless `attempt` is NULL, release `*attempt`.
 * Thread:    any.
 * Returns:   0, WEIR_EINVAL without `done`, WEIR_ECLOSED if the loop has ended, WEIR_EAGAIN if `max_tasks`
 *            wait on it, or WEIR_ENOMEM.
 */
int weir_client_pool_acquire(weir_client_pool *pool, weir_connected *done, void *arg, weir_attempt **attempt);

/**
 * Ends the use of a channel, leaving its pipeline as it is. A connection that closes, lent or idle, frees its
 * slot by itself; giving that back does nothing, nor does a channel that no pool has lent.
 *
 * Thread: any.
 */
void weir_client_pool_give_back(weir_channel *channel);

WEIR_END_DECLS
#endif
