/* socket.c: a channel's addresses and socket options. They are asked of the kernel, so none is stored. */
#include "channel/channel.h"

#include <weir/base/memory.h>
#include <weir/channel/carrier.h>

enum side { LOCAL, PEER, SIDES };

/* The channel's descriptor, or an error. */
static int descriptor(const weir_channel *channel)
{
    if (channel->state >= CHANNEL_INACTIVE)
        return WEIR_ECLOSED;
    return channel->socket.fd >= 0 ? channel->socket.fd : WEIR_ENOTSUP;
}

static int get_address(weir_channel *channel, enum side side, weir_address *address)
{
    for (;; channel = weir_channel_parent(channel)) {
        if (channel->extras && channel->extras->addresses && channel->extras->addresses[side].len) {
            *address = channel->extras->addresses[side];
            return 0;
        }
        if (!weir_channel_parent(channel))
            break;
    }
    int fd = descriptor(channel);
    if (fd < 0)
        return fd;
    struct network *network = channel_network(channel);
    return (side == LOCAL ? network->local_address : network->peer_address)(network, fd, address);
}

int weir_channel_local_address(weir_channel *channel, weir_address *address)
{
    return get_address(channel, LOCAL, address);
}

int weir_channel_peer_address(weir_channel *channel, weir_address *address)
{
    return get_address(channel, PEER, address);
}

int weir_channel_set_addresses(weir_channel *channel, const weir_address *local, const weir_address *peer)
{
    struct channel_extras *extras = channel_extras(channel);
    if (extras && !extras->addresses)
        extras->addresses = weir_calloc(SIDES, sizeof *extras->addresses);
    if (!extras || !extras->addresses)
        return WEIR_ENOMEM;
    if (local)
        extras->addresses[LOCAL] = *local;
    if (peer)
        extras->addresses[PEER] = *peer;
    return 0;
}

int weir_channel_set_socket_option(weir_channel *channel, int level, int name, const void *value, size_t size)
{
    struct network *network = channel_network(channel);
    int fd = descriptor(channel);
    return fd < 0 ? fd : network->set_option(network, fd, level, name, value, size);
}

int weir_channel_get_socket_option(weir_channel *channel, int level, int name, void *value, size_t *size)
{
    struct network *network = channel_network(channel);
    int fd = descriptor(channel);
    return fd < 0 ? fd : network->get_option(network, fd, level, name, value, size);
}
