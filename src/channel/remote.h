/* remote.h: an operation that another thread hands to a channel's loop. */
#ifndef CHANNEL_REMOTE_H
#define CHANNEL_REMOTE_H

#include "channel/channel.h"

/* Keeps `msg` and counts it, then writes it from `from` (NULL is the tail), which the caller keeps alive. */
int remote_write(weir_channel *channel, weir_ctx *from, weir_msg msg);

/* The loop's end of such a write. A failure goes to the handlers. */
void remote_deliver(weir_channel *channel, weir_ctx *from, weir_msg msg);

/* Closes from the tail, in a task. It allocates nothing. */
void remote_close(weir_channel *channel);

/* If tasks that the loop posted itself must go first, puts the handler's close off, and returns true. */
bool remote_close_behind_posts(weir_ctx *ctx);

#endif
