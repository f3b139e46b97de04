/* wait.h: lets an ordinary thread write no faster than the peer reads. */
#ifndef WEIR_CHANNEL_WAIT_H
#define WEIR_CHANNEL_WAIT_H

#include <weir/channel/channel.h>

WEIR_BEGIN_DECLS

/**
 * Blocks until weir_channel_is_writable, for at most `timeout_ms` of real time, or WEIR_UNLIMITED.
 *
 * Thread:  any but a loop's.
 * Returns: 0, WEIR_ETIMEDOUT, WEIR_ECLOSED, WEIR_ETHREAD, or what weir_channel_post does.
 */
int weir_channel_wait_writable(weir_channel *channel, uint64_t timeout_ms);

WEIR_END_DECLS
#endif
