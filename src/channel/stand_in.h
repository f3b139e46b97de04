/* stand_in.h: all that the rest of the channel layer knows of handlers on executors, which blocking/
 * provides.
 *
 * An adapter takes such a handler's place in the real pipeline. The handler itself sits in a stand-in: a
 * private channel on the executor, which is never scheduled and which lives and dies with its adapter. */
#ifndef CHANNEL_STAND_IN_H
#define CHANNEL_STAND_IN_H

#include "channel/channel.h"

/* The calls of a handler that its stand-in cannot serve through its own pipeline. */
struct stand_in_ops {
    weir_channel *(*real_channel)(const weir_ctx *ctx);
    void (*start_timer)(weir_ctx *ctx, uint64_t delay_ms);
    int (*mark)(weir_ctx *ctx, weir_callback *callback, void *arg);
    void (*remove)(weir_ctx *ctx);
};

/* A channel with the flag STAND_IN. Ordinary channels have no room for the pointer. */
struct stand_in {
    weir_channel channel;
    const struct stand_in_ops *ops;
};

static inline bool channel_is_stand_in(const weir_channel *channel)
{
    return UNLIKELY(channel->flags & STAND_IN);
}

static inline const struct stand_in_ops *stand_in_ops(const weir_ctx *ctx)
{
    return ((const struct stand_in *)ctx->channel)->ops;
}

/* The table of a context with the flag CTX_ADAPTER. */
struct adapter_ops {
    weir_handler handler;
    const weir_handler *(*stands_for)(weir_ctx *adapter);
    /* Removes the handler. The adapter follows once it holds nothing, or later events would overtake those
     * that are still on the executor. */
    void (*leave)(weir_ctx *adapter);
    /* Whether it has input that has yet to be passed on. */
    bool (*holds_input)(weir_ctx *adapter);
};

/* NULL unless `ctx` is an adapter. */
static inline const struct adapter_ops *adapter_ops(const weir_ctx *ctx)
{
    return ctx->flags & CTX_ADAPTER ? (const struct adapter_ops *)ctx->handler : NULL;
}

/* The adapter for a stage that has an executor. It borrows `blocking` until it is added. */
weir_stage adapter_stage(const weir_stage *blocking, const weir_handler *handler /* its table, widened */);

#endif
