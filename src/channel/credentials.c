/* credentials.c: asks the kernel who is at the other end of a Unix socket. */
#include <weir/channel/credentials.h>

int weir_channel_peer_credentials(weir_channel *channel, weir_credentials *credentials)
{
    /* On any other family SO_PEERCRED succeeds, with ids that mean nothing. */
    int family;
    size_t size = sizeof family;
    int err = weir_channel_get_socket_option(channel, SOL_SOCKET, SO_DOMAIN, &family, &size);
    if (err)
        return err;
    if (family != AF_UNIX)
        return WEIR_ENOTSUP;

    struct ucred peer;
    size = sizeof peer;
    err = weir_channel_get_socket_option(channel, SOL_SOCKET, SO_PEERCRED, &peer, &size);
    if (!err)
        *credentials = (weir_credentials){.pid = peer.pid, .uid = peer.uid, .gid = peer.gid};
    return err;
}
