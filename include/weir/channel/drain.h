/* drain.h: for handlers that decide when a draining channel is finished. See docs/draining.md.
 *
 * Thread: every call here is for the channel's loop, and so not for a handler on an executor. */
#ifndef WEIR_CHANNEL_DRAIN_H
#define WEIR_CHANNEL_DRAIN_H

#include <weir/channel/handler.h>

WEIR_BEGIN_DECLS

/**
 * While a handler holds the drain, weir_drain_event does not close the channel at the tail, whenever it got
 * there. Unlike a pause, this lets reading go on. The handler's removal ends its hold.
 */
void weir_ctx_hold_drain(weir_ctx *ctx, bool holds);

/**
 * The time until a drain aborts the channel, or WEIR_UNLIMITED. It is 0 until a drain has come to the
 * channel, and so also for a weir_drain_event that the program fires itself.
 */
uint64_t weir_channel_drain_ms(const weir_channel *channel);

/**
 * The input that has arrived and is not yet consumed: in the socket, kept during a pause, or undecoded. It
 * asks the kernel, so it is not for every message.
 */
size_t weir_channel_unread_bytes(weir_channel *channel);

WEIR_END_DECLS
#endif
