/* credentials.h: who is at the other end of a Unix socket. */
#ifndef WEIR_CHANNEL_CREDENTIALS_H
#define WEIR_CHANNEL_CREDENTIALS_H

#include <sys/types.h>
#include <weir/channel/channel.h>

WEIR_BEGIN_DECLS

/** The peer's process and effective ids, as the kernel recorded them when it connected or began to listen. */
typedef struct weir_credentials {
    pid_t pid; /**< 0 if the peer's PID namespace cannot be seen from here. */
    uid_t uid;
    gid_t gid;
} weir_credentials;

/**
 * Thread:  the channel's loop.
 * Returns: 0, WEIR_ENOTSUP if it is not a Unix socket, WEIR_ECLOSED, or the kernel's error.
 */
int weir_channel_peer_credentials(weir_channel *channel, weir_credentials *credentials);

WEIR_END_DECLS
#endif
