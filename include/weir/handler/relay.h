/* relay.h: joins two channels, as a proxy does. */
#ifndef WEIR_HANDLER_RELAY_H
#define WEIR_HANDLER_RELAY_H

#include <weir/channel/handler.h>

WEIR_BEGIN_DECLS

/**
 * Adds a handler named "relay" at the tail of each channel, which writes what it reads to the other. Each
 * direction is paced by itself (see weir_channel_pace), and the end of input becomes a shutdown.
 *
 * When one closes, the other sends what it has queued and follows. It is reset if an error cut the first
 * one's input short, so that its peer cannot take part of a stream for the whole. For the same reason
 * it runs on while its group drains, until both streams end or the deadline resets both sides.
 *
 * Ownership: both are borrowed.
 * Thread:    their loop's.
 * Returns:   0, WEIR_ETHREAD, WEIR_EINVAL unless they are two channels of one loop, or WEIR_EEXIST if one is
 *            relayed already; or, having aborted both, WEIR_ECLOSED or WEIR_ENOMEM.
 */
int weir_relay(weir_channel *one, weir_channel *other);

WEIR_END_DECLS
#endif
