/* misuse.h: the checking mode's part in a channel that has the flag CHECKED. See docs/checking.md. */
#ifndef CHANNEL_MISUSE_H
#define CHANNEL_MISUSE_H

#include "channel/channel.h"

/* The stand-in whose hooks this thread is running, or NULL. */
extern _Thread_local const weir_channel *misuse_running_stand_in;

/* Reports the mistake if `call` may not use `ctx` here and now. Returns 0, WEIR_ETHREAD or WEIR_ECLOSED. */
int misuse_check(const weir_ctx *ctx, const char *call);

static inline int misuse_of(const weir_ctx *ctx, const char *call)
{
    return UNLIKELY(ctx->channel->flags & CHECKED) ? misuse_check(ctx, call) : 0;
}

/* The same for a call that any thread may make, or that refuses other threads by itself. */
static inline int misuse_after_removal(const weir_ctx *ctx, const char *call)
{
    return UNLIKELY(!ctx->channel->loop) ? misuse_check(ctx, call) : 0;
}

/* Each begins a public call, and makes that return if it is misused. */
#define REFUSE_MISUSE(ctx)                                                                                   \
    do {                                                                                                     \
        int misuse_ = misuse_of(ctx, __func__);                                                              \
        if (misuse_)                                                                                         \
            return misuse_;                                                                                  \
    } while (0)
#define IGNORE_MISUSE(ctx)                                                                                   \
    do {                                                                                                     \
        if (misuse_of(ctx, __func__))                                                                        \
            return;                                                                                          \
    } while (0)

/* Returns memory for a context that outlasts it, in place of `usual`. Or NULL, having taken nothing. */
void *misuse_context_memory(void *usual, size_t size);
/* Leaves a record in place of `ctx`, which lies in `memory`, and returns the usual memory, to be freed. */
void *misuse_bury(weir_ctx *ctx, void *memory);

/* Copies bytes that have no block, so that their end can be poisoned. Without memory it returns the same. */
weir_bytes misuse_lend(weir_bytes bytes);
void misuse_take_back(weir_bytes lent, weir_bytes original);

/* Poisons the `len` bytes that have just been skipped in `kept`, and keeps its rest from moving onto them. */
void misuse_spoil_consumed(weir_buf *kept, size_t len);

#endif
