/* context.h: a handler's place in a pipeline.
 *
 * One allocation holds [timer] [decoder] context [state] [name], each part only if the handler needs it.
 * A removed context stays in the list, skipped by every event, until the loop retires it. */
#ifndef CHANNEL_CONTEXT_H
#define CHANNEL_CONTEXT_H

#include "base/list.h"
#include "loop/loop.h"

#include <stdalign.h>
#include <weir/buffer/buf.h>
#include <weir/channel/context.h>

enum ctx_flag {
    CTX_REMOVED = 1 << 0,
    CTX_FAILED_TO_ADD = 1 << 1,
    CTX_REPLACED = 1 << 2,
    CTX_REPLACEMENT = 1 << 3,
    CTX_CANCELLED = 1 << 4, /* its timer and pending operations have ended, and it may have no more */
    CTX_NAMED = 1 << 5,
    CTX_FIRST_ANCHOR = 1 << 6, /* a carrier: stays first */
    CTX_LAST_ANCHOR = 1 << 7,  /* stands in for the tail: stays last */
    CTX_SAW_ACTIVE = 1 << 8,
    CTX_HOLDS_ACTIVE = 1 << 9,
    CTX_HOLDS_END = 1 << 10, /* has fired the end of input, which waits for pauses */
    CTX_DECODED_LAST = 1 << 11,
    CTX_DISCARDS_INPUT = 1 << 12,
    CTX_PINNED = 1 << 13, /* another thread may be using it, so it cannot be retired */
    CTX_PAUSES_BY_CHOICE = 1 << 14,
    CTX_PAUSES_FOR_JOB = 1 << 15,
    CTX_PAUSES_FOR_REMOVAL = 1 << 16, /* so that the input it has kept goes ahead of later input */
    CTX_LEAVING = 1 << 17, /* an adapter that nobody can find any more, but that still carries events */
    CTX_PAUSES_FOR_ACTIVE = 1 << 18, /* reads would pass it by, to handlers that are not active yet */
    CTX_ADAPTER = 1 << 19,           /* see stand_in.h */
    CTX_AWAITS_SHARE = 1 << 20,      /* weir_ctx_ask_share has refused it */
    CTX_SETS_MEMORY = 1 << 21,       /* has called weir_ctx_set_memory, so `held` is not counted as well */
    CTX_TAKES_READS = 1 << 22,       /* as `next_reader` sees it */
    CTX_PAUSES_FOR_TICKET = 1 << 25,
    CTX_HOLDS_DRAIN = 1 << 27,   /* see weir_ctx_hold_drain */
    CTX_CLOSES = 1 << 28,        /* its close waits for tasks: see remote.c */
    CTX_TIMER_PUT_OFF = 1 << 29, /* its timer is due, and waits for input to be read */
    CTX_PAUSES = CTX_PAUSES_BY_CHOICE | CTX_PAUSES_FOR_JOB | CTX_PAUSES_FOR_REMOVAL | CTX_PAUSES_FOR_ACTIVE |
                 CTX_PAUSES_FOR_TICKET
};

struct weir_ctx {
    alignas(max_align_t) const weir_handler *handler;
    weir_channel *channel;
    weir_ctx *next_reader, *prev_writer; /* the two hot hops, worked out whenever the list changes */
    weir_ctx *prev, *next;
    void *arg;
    uint32_t flags;
    uint32_t held; /* saturates */
};

struct ctx_decoder {
    alignas(max_align_t) weir_buf *kept; /* NULL unless bytes are left over */
    weir_bytes *input;                   /* NULL unless `decode` is running */
};

struct ctx_timer {
    alignas(max_align_t) struct loop_alarm alarm;
};

static inline struct ctx_decoder *ctx_decoder(weir_ctx *ctx)
{
    return (struct ctx_decoder *)ctx - 1;
}

static inline bool ctx_is_live(const weir_ctx *ctx)
{
    return !(ctx->flags & CTX_REMOVED);
}

static inline bool ctx_reads(const weir_ctx *ctx)
{
    return ctx_is_live(ctx) && (ctx->handler->read || ctx->handler->decode);
}

static inline bool ctx_writes(const weir_ctx *ctx)
{
    return ctx_is_live(ctx) && ctx->handler->write;
}

/* Where an operation that leaves `ctx` goes first: the handler before it, or the one that replaced it. */
static inline weir_ctx *ctx_outbound_start(const weir_ctx *ctx)
{
    if (ctx->flags & CTX_REPLACED)
        for (weir_ctx *next = ctx->next; next; next = next->next)
            if (next->flags & CTX_REPLACEMENT)
                return next;
    return ctx->prev;
}

/* Names the running handler for the watchdog, and returns the name to restore afterwards. */
static inline const char *ctx_enter(const weir_ctx *ctx)
{
    const char *outer = atomic_load_explicit(&loop_running_handler, memory_order_relaxed);
    atomic_store_explicit(&loop_running_handler, ctx->handler->name, memory_order_relaxed);
    return outer;
}

static inline void ctx_leave(const char *outer)
{
    atomic_store_explicit(&loop_running_handler, outer, memory_order_relaxed);
}

/* Something that a context has begun, and that must end before its `removed` hook runs. */
struct pending_op {
    struct list link;
    weir_ctx *ctx; /* NULL if it is the channel's own */
    void (*cancel)(struct pending_op *op);
};

/* context.c */
weir_ctx *ctx_new(weir_channel *channel, weir_stage stage);
void ctx_free(weir_ctx *ctx);
int ctx_call(weir_ctx *ctx, int (*hook)(weir_ctx *)); /* an error becomes an event */
void ctx_fire_timers_put_off(weir_channel *channel);
void ctx_notify(weir_ctx *ctx, void (*hook)(weir_ctx *));
int pending_op_add(weir_channel *channel, struct pending_op *op);
void pending_op_cancel_all(weir_channel *channel, weir_ctx *only /* NULL for all */);

/* failure.c */
void ctx_raise(weir_ctx *ctx, int code);
void failure_deliver(weir_channel *channel, weir_ctx *from, const weir_error *error);
void failure_log(weir_channel *channel, const weir_error *error);

/* decoder.c */
int decoder_read(weir_ctx *ctx, weir_msg msg);
void decoder_resume(weir_ctx *ctx);
void decoder_finish(weir_ctx *ctx);
void decoder_hand_over(weir_ctx *ctx);
void decoder_discard(weir_ctx *ctx);
size_t decoder_undecoded(weir_ctx *ctx);
size_t decoder_footprint(weir_ctx *ctx);

#endif
