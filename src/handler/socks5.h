/* socks5.h: what both sides of SOCKS5 share (RFC 1928 and RFC 1929). */
#ifndef HANDLER_SOCKS5_H
#define HANDLER_SOCKS5_H

#include <weir/base/address.h>
#include <weir/buffer/bytes.h>

enum { VERSION = 5, PASSWORD_VERSION = 1, COMMAND_CONNECT = 1 };
enum { METHOD_NONE = 0, METHOD_PASSWORD = 2, METHOD_UNACCEPTABLE = 0xff };
enum { ADDRESS_IPV4 = 1, ADDRESS_NAME = 3, ADDRESS_IPV6 = 4 };
enum { REPLY_SUCCESS, REPLY_FAILURE, REPLY_COUNT = 9 };

/* What each reply means (section 6). REPLY_FAILURE gives no cause. */
static inline int socks5_reply_error(uint8_t reply)
{
    static const int errors[REPLY_COUNT] = {
        [1] = -ECONNREFUSED, [2] = -EACCES,        [3] = -ENETUNREACH, [4] = -EHOSTUNREACH,
        [5] = -ECONNREFUSED, [6] = WEIR_ETIMEDOUT, [7] = WEIR_ENOTSUP, [8] = -EAFNOSUPPORT};
    return reply < REPLY_COUNT ? errors[reply] : WEIR_EPROTO;
}

/* Writes an IP address with its type before it, and returns the end. Anything but IPv6 or IPv4 becomes
 * 0.0.0.0. */
static inline uint8_t *socks5_put_ip(uint8_t *to, const weir_address *address)
{
    static const struct in_addr none;
    sa_family_t family = address->as.any.sa_family;
    *to++ = family == AF_INET6 ? ADDRESS_IPV6 : ADDRESS_IPV4;
    if (family == AF_INET6)
        return mempcpy(to, &address->as.ipv6.sin6_addr, sizeof(struct in6_addr));
    return mempcpy(to, family == AF_INET ? &address->as.ipv4.sin_addr : &none, sizeof none);
}

#endif
