/* future.h: a result that comes once, for an ordinary thread to wait on. Every call works on any thread.
 *
 *     err = weir_loop_post(loop, weir_future_callback, weir_future_retain(future));
 *     if (err)
 *         weir_future_callback(future, err);
 *     err = weir_future_wait(future, 1000);
 *     weir_future_release(future);
 */
#ifndef WEIR_LOOP_FUTURE_H
#define WEIR_LOOP_FUTURE_H

#include <weir/base/error.h>

WEIR_BEGIN_DECLS

typedef struct weir_future weir_future;

typedef struct weir_future_options {
    size_t struct_size;
    size_t value_bytes WEIR_ZERO;           /**< Room for an answer: see weir_future_value. */
    void (*destroy)(void *value) WEIR_ZERO; /**< Runs inside the last release. */
} weir_future_options;
WEIR_ENDS_WITH(weir_future_options, destroy);
#define WEIR_FUTURE(...) WEIR_OPTIONS(weir_future_options, __VA_ARGS__)

/**
 * Ownership: release `*future`.
 * Returns:   0, WEIR_EINVAL or WEIR_ENOMEM.
 */
int weir_future_new(const weir_future_options *options, weir_future **future);

/** Count references. Retaining returns `future`; releasing ignores NULL. */
weir_future *weir_future_retain(weir_future *future);
void weir_future_release(weir_future *future);

/**
 * Zeroed, fully aligned bytes that last as long as the future, so that a waiter who gives up leaves nothing
 * dangling. The completer writes them before completing, and waiters read them afterwards.
 */
void *weir_future_value(weir_future *future);

/** Sets the status and wakes every waiter. Returns false, and changes nothing, if it was complete already. */
bool weir_future_complete(weir_future *future, int status);

/** A weir_callback that completes the future in `arg`. Ownership: it then releases one reference. */
void weir_future_callback(void *arg, int status);

/** Whether it is complete. This tells a wait that timed out from a status of WEIR_ETIMEDOUT. */
bool weir_future_is_done(const weir_future *future);

/**
 * Waits up to `timeout_ms` of real time, or for ever with WEIR_UNLIMITED.
 *
 * Returns: the status, WEIR_ETIMEDOUT, or WEIR_ETHREAD if it would have to block a loop's callback.
 */
int weir_future_wait(weir_future *future, uint64_t timeout_ms);

WEIR_END_DECLS
#endif
