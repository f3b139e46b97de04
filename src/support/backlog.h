/* backlog.h: for an encoder whose work is costly: the writes that wait for its channel's share of a later
 * turn.
 *
 * The encoder's `write` hook calls backlog_write, and its `resume` hook backlog_resume. Its flush, shutdown
 * and close go through backlog_flush and backlog_end, so that they keep their place. All those calls must be
 * in one file. Reading is paused while anything waits. */
#ifndef SUPPORT_BACKLOG_H
#define SUPPORT_BACKLOG_H

#include "support/util.h"

#include <weir/channel/context.h>
#include <weir/channel/fairness.h>

enum {
    /* A writer that goes on past this has the excess encoded inside its call, whatever the share. */
    BACKLOG_MAX_BYTES = 256 << 10,
    /* Enough to make a channel unwritable. The rest will shrink when it is encoded, so it is no overflow. */
    BACKLOG_MOST_HELD_BYTES = 128 << 10
};

struct backlog_encoder {
    /* Encodes `msg` from `done_bytes` on, asking backlog_may_work before each step. Returns WEIR_PENDING if
     * that refuses, to be called again with the same message; or else 0 or an error. */
    int (*encode)(weir_ctx *ctx, weir_msg msg);
    size_t (*footprint)(weir_ctx *ctx); /* All that the handler holds besides the backlog. */
    uint64_t ns_per_byte;
};

/* It starts as zero, but for `encoder`. Its owner clears `queue` in the end. */
struct backlog {
    const struct backlog_encoder *encoder;
    weir_msg_queue queue;
    size_t done_bytes; /* Of the message that is being encoded. */
    bool working;      /* A call further up the stack is encoding. */
    bool hurried;      /* That call does not ask for a share. */
    bool flush_is_last, ended;
};

typedef int backlog_operation(weir_ctx *ctx);

static const weir_msg_type backlog_operation_type =
    WEIR_MSG_TYPE(.name = "operation", .plain_size = sizeof(backlog_operation *));

static inline bool backlog_may_work(weir_ctx *ctx, const struct backlog *backlog, uint64_t work_ns)
{
    if (!backlog->hurried)
        return weir_ctx_ask_share(ctx, work_ns);
    weir_spend_share(work_ns);
    return true;
}

/* Tells the channel what the handler holds. */
static inline int backlog_count(weir_ctx *ctx, const struct backlog *backlog)
{
    size_t bytes = backlog->queue.size_bytes + backlog->queue.count * sizeof(weir_msg);
    size_t unencoded_bytes =
        backlog->queue.count ? bytes - MIN(backlog->done_bytes, backlog->queue.size_bytes) : 0;
    weir_ctx_set_held(ctx, MIN(unencoded_bytes, BACKLOG_MOST_HELD_BYTES));
    return weir_ctx_set_memory(ctx, bytes + backlog->encoder->footprint(ctx));
}

static inline int backlog_encode(weir_ctx *ctx, struct backlog *backlog, weir_msg msg, bool hurried)
{
    backlog->working = true;
    backlog->hurried = hurried;
    int result = msg.type == &backlog_operation_type ? (*(backlog_operation *const *)msg.value)(ctx)
                                                     : backlog->encoder->encode(ctx, msg);
    backlog->working = false;
    if (result != WEIR_PENDING)
        backlog->done_bytes = 0;
    return result;
}

/* Returns whether the front message is done. Its writer has gone by now, so an error becomes an event. */
static inline bool backlog_encode_front(weir_ctx *ctx, struct backlog *backlog, bool hurried)
{
    weir_msg front = weir_msg_queue_peek(&backlog->queue);
    int result = backlog_encode(ctx, backlog, front, hurried);
    if (result == WEIR_PENDING)
        return false;
    weir_msg_queue_pop(&backlog->queue, &front);
    weir_msg_release(&front);
    if (result < 0 && result != WEIR_ECLOSED)
        weir_ctx_report(ctx, result, "%s: a write that had waited", weir_ctx_name(ctx));
    return true;
}

static inline bool backlog_is_overlong(const struct backlog *backlog)
{
    const weir_msg_queue *queue = &backlog->queue;
    size_t front_bytes = MIN(weir_msg_size(weir_msg_queue_peek(queue)), queue->size_bytes);
    return queue->size_bytes - front_bytes + weir_msg_queue_overhead_bytes(queue) > BACKLOG_MAX_BYTES;
}

static inline int backlog_resume(weir_ctx *ctx, struct backlog *backlog)
{
    if (backlog->working || !backlog->queue.count)
        return 0;
    while (backlog->queue.count && backlog_encode_front(ctx, backlog, false))
        continue;
    backlog_count(ctx, backlog);
    return 0;
}

static inline int backlog_write_now(weir_ctx *ctx, struct backlog *backlog, weir_msg msg)
{
    int result = backlog_encode(ctx, backlog, msg, false);
    if (result == WEIR_PENDING) {
        /* What was written meanwhile, from an event, is queued already and must stay behind it. */
        bool waits = !backlog->queue.count && weir_msg_queue_push(&backlog->queue, msg) == 0;
        backlog->flush_is_last &= !waits;
        if (waits)
            return 0;
        result = backlog_encode(ctx, backlog, msg, true);
    }
    backlog_resume(ctx, backlog);
    return result;
}

static inline int backlog_write_later(weir_ctx *ctx, struct backlog *backlog, weir_msg msg)
{
    while (!backlog->working && backlog_is_overlong(backlog))
        backlog_encode_front(ctx, backlog, true);
    int err = weir_msg_queue_push(&backlog->queue, msg);
    if (!err) {
        backlog->flush_is_last = false;
        return 0;
    }
    while (!backlog->working && backlog->queue.count)
        backlog_encode_front(ctx, backlog, true);
    return backlog->working ? err : backlog_encode(ctx, backlog, msg, true);
}

static inline int backlog_write(weir_ctx *ctx, struct backlog *backlog, weir_msg msg)
{
    bool is_operation = msg.type == &backlog_operation_type,
         is_idle = !backlog->working && !backlog->queue.count;
    if (!is_idle && backlog->ended && !is_operation && weir_msg_size(msg))
        return WEIR_ECLOSED;
    int err = is_idle ? backlog_write_now(ctx, backlog, msg) : backlog_write_later(ctx, backlog, msg);
    /* The writer pays for what it puts off, or one that broadcasts could run ever further ahead. */
    if (backlog->queue.count && !is_operation)
        weir_spend_share(MIN(weir_msg_size(msg), BACKLOG_MAX_BYTES) * backlog->encoder->ns_per_byte);
    int count_err = backlog_count(ctx, backlog);
    return err ? err : count_err;
}

/* Runs `flush` once the writes before it are done. What has been encoded so far is flushed at once. */
static inline int backlog_flush(weir_ctx *ctx, struct backlog *backlog, backlog_operation *flush)
{
    if (!backlog->working && !backlog->queue.count)
        return flush(ctx);
    int err = backlog->flush_is_last
                  ? 0
                  : backlog_write(ctx, backlog, weir_msg_of(&backlog_operation_type, &flush));
    backlog->flush_is_last = !err;
    return err ? err : weir_ctx_flush(ctx);
}

/* The same for a shutdown or a close, behind which no more bytes may be written. */
static inline int backlog_end(weir_ctx *ctx, struct backlog *backlog, backlog_operation *end)
{
    if (!backlog->working && !backlog->queue.count)
        return end(ctx);
    backlog->ended = true;
    return backlog_write(ctx, backlog, weir_msg_of(&backlog_operation_type, &end));
}

#endif
