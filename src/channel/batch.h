/* batch.h: small writes that one thread makes to one channel in a row, which share a block and a task. */
#ifndef CHANNEL_BATCH_H
#define CHANNEL_BATCH_H

#include "channel/channel.h"

/* As remote_write, past its check of the limit. False means that the write needs a task of its own. */
bool batch_write(weir_channel *channel, weir_ctx *from, const weir_bytes *bytes);

/* Says that the calling thread's row of writes has ended. */
void batch_end_row(void);

#endif
