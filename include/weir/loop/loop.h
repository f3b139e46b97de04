/* loop.h: an event loop: one thread's sockets, tasks and timers. */
#ifndef WEIR_LOOP_LOOP_H
#define WEIR_LOOP_LOOP_H

#include <weir/buffer/pool.h>
#include <weir/transport/io.h>

WEIR_BEGIN_DECLS

/** Belongs to its group, and is valid until the group is freed. */
typedef struct weir_loop weir_loop;

/** The loop whose callback this thread is running, or NULL. Thread: any. */
weir_loop *weir_loop_current(void);

/** Whether this thread may use what belongs to `loop` directly. Thread: any. */
bool weir_loop_is_current(const weir_loop *loop);

/**
 * Runs `task` on the loop, with status 0, or with WEIR_ECANCELED if the loop stops first.
 *
 * Ownership: `arg` is the task's from now on, unless this fails.
 * Thread:    any. Tasks from one thread keep their order.
 * Returns:   0, WEIR_EAGAIN if `max_tasks` are waiting, WEIR_ECLOSED if the loop has stopped, WEIR_ENOMEM,
 *            or the reason why its thread could not start.
 */
int weir_loop_post(weir_loop *loop, weir_callback *task, void *arg);

/** Monotonic time, as the loop last read it: once a turn, once every 64 tasks, and for input that follows a
 * slow handler. Thread: the loop's. */
uint64_t weir_loop_now_ns(const weir_loop *loop);
uint64_t weir_loop_now_ms(const weir_loop *loop);

/** Milliseconds since 1970, read at most once a turn. Thread: the loop's. */
uint64_t weir_loop_wall_ms(weir_loop *loop);

/** A number for jitter, not for secrets. A simulation's seed decides it. Thread: the loop's. */
uint64_t weir_loop_random(weir_loop *loop);

/** The pool that the loop receives into. Ownership: the loop's. Thread: any. */
weir_pool *weir_loop_pool(const weir_loop *loop);

/** The I/O model in use; never DEFAULT or AUTO. Thread: any. */
weir_io weir_loop_io(const weir_loop *loop);

WEIR_END_DECLS
#endif
