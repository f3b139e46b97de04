/* stock.h: what the stock handlers share. */
#ifndef HANDLER_STOCK_H
#define HANDLER_STOCK_H

#include <weir/channel/channel.h>
#include <weir/channel/context.h>

/* For an `active` hook to return: turns the peer away, before later handlers learn of it. */
static inline int stock_refuse(weir_ctx *ctx, int reason)
{
    weir_channel_abort(weir_ctx_channel(ctx), reason);
    return WEIR_PENDING;
}

/* Gives an IP address in its IPv6 form, where IPv4 is mapped. Returns false for any other kind. */
static inline bool stock_ipv6_of(const weir_address *address, struct in6_addr *ip)
{
    sa_family_t family = address->len ? address->as.any.sa_family : AF_UNSPEC;
    if (family == AF_INET6) {
        *ip = address->as.ipv6.sin6_addr;
    } else if (family == AF_INET) {
        *ip = (struct in6_addr){.s6_addr = {[10] = 0xff, [11] = 0xff}};
        memcpy(ip->s6_addr + 12, &address->as.ipv4.sin_addr, 4);
    }
    return family == AF_INET6 || family == AF_INET;
}

#endif
