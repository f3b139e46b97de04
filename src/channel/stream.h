/* stream.h: makes a channel of a connected socket. */
#ifndef CHANNEL_STREAM_H
#define CHANNEL_STREAM_H

#include "channel/channel.h"

/* On the loop's thread. It takes `fd` even on failure, and retains `settings`. Follow it with channel_start,
 * or with channel_abort. Returns 0, WEIR_ECLOSED if the loop is stopping, or the cause. */
int stream_open(weir_loop *loop, int fd, int family, struct channel_settings *settings,
                weir_channel **channel);

/* Tells the kernel of the channel's `max_unsent_bytes`. */
void stream_limit_unsent(weir_channel *channel);

/* Adds whatever a stream can send to `output`, before whose front `sent` bytes have gone. */
int stream_enqueue(weir_channel *channel, struct output *output, uint64_t sent, weir_msg msg);

#endif
