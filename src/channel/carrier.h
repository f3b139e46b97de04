/* carrier.h: for the core's own carriers that stand in for a whole connection. */
#ifndef CHANNEL_CARRIER_H
#define CHANNEL_CARRIER_H

#include "channel/channel.h"

/* As weir_channel_open, with no parent. It retains `settings`. */
int carrier_open(weir_loop *loop, struct channel_settings *settings, weir_stage stage, weir_ctx **carrier);

/* Closes the channel as a stream's closes, once both directions have ended. It is for a carrier whose output
 * has, which calls it again from its `timer` hook, after its `resume` hook, and when its input ends. */
int carrier_close_if_read(weir_ctx *carrier);

#endif
