/* calls.h: matches the answers that a channel reads to the requests that were written to it. */
#ifndef WEIR_HANDLER_CALLS_H
#define WEIR_HANDLER_CALLS_H

#include <weir/channel/handler.h>

WEIR_BEGIN_DECLS

typedef struct weir_calls_options {
    size_t struct_size;
    /** Says whether a read is an answer, and with `by_id`, sets its id. Other reads pass on. Default: all
     * are. */
    bool (*is_answer)(weir_msg msg, uint64_t *id, void *arg) WEIR_ZERO;
    void *arg WEIR_ZERO;
    size_t max_calls WEIR_ZERO;    /**< That await their answers. Default: 1,024. */
    uint64_t timeout_ms WEIR_ZERO; /**< Of each call. Default: 30 s. */
    bool by_id WEIR_ZERO; /**< Answers come in any order. Otherwise they come in that of the requests. */
    bool reserved[7] WEIR_ZERO;
} weir_calls_options;
WEIR_ENDS_WITH(weir_calls_options, reserved);
#define WEIR_CALLS(...) WEIR_OPTIONS(weir_calls_options, __VA_ARGS__)

/**
 * The stage, which follows the codec. An answer that comes too late is dropped. In order, one that nobody
 * asked for is WEIR_EPROTO; and as a missing one holds up all others, the channel is aborted with
 * WEIR_ETIMEDOUT if it reads nothing for `timeout_ms` after a call has timed out. weir_drain_event waits for
 * the last call to complete.
 *
 * Thread: any.
 */
weir_stage weir_calls(const weir_calls_options *options);

/**
 * Gives either the answer, or why there is none: WEIR_ETIMEDOUT, or the reason that the channel ended, which
 * is WEIR_ECLOSED if it had no other. Ownership: both are borrowed. Thread: the channel's loop.
 */
typedef void weir_answered(weir_msg answer, const weir_error *error, void *arg);

typedef struct weir_call_options {
    size_t struct_size;
    weir_answered *done WEIR_ZERO;
    void *arg WEIR_ZERO;
    uint64_t id WEIR_ZERO;         /**< With `by_id`: the one that the request carries. */
    uint64_t timeout_ms WEIR_ZERO; /**< Default: the stage's. */
} weir_call_options;
WEIR_ENDS_WITH(weir_call_options, timeout_ms);
#define WEIR_CALL(...) WEIR_OPTIONS(weir_call_options, __VA_ARGS__)

/**
 * Writes `request` from the channel's calls stage. `done` runs exactly once, and never inside this call.
 *
 * Thread:  any. From another than the channel's, `request` is kept, and `done` gets what the stage refuses it
 *          with.
 *
 * Returns: 0, WEIR_EAGAIN at `max_calls`, WEIR_EEXIST for an id in use, WEIR_ENOENT without the stage,
 *          WEIR_EINVAL without `done`, WEIR_ECLOSED, WEIR_ENOMEM, or the error of keeping or writing. After
 *          an error `done` never runs.
 */
int weir_call(weir_channel *channel, weir_msg request, const weir_call_options *options);

WEIR_END_DECLS
#endif
