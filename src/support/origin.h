/* origin.h: the entries of a list of pages' origins, as WebSocket's check and CORS take them. */
#ifndef SUPPORT_ORIGIN_H
#define SUPPORT_ORIGIN_H

#include "support/ascii.h"

#include <strings.h>
#include <weir/http/fields.h>

static inline bool origin_is_same(weir_bytes a, weir_bytes b)
{
    return a.len > 0 && a.len == b.len && strncasecmp((const char *)a.data, (const char *)b.data, a.len) == 0;
}

/* Takes "scheme://" from the front, and returns the scheme; or takes all, and returns nothing. */
static inline weir_bytes origin_take_scheme(weir_bytes *origin)
{
    size_t len = weir_bytes_find(origin, 0, "://", 3);
    weir_bytes scheme = weir_bytes_take(origin, len);
    weir_bytes_skip(origin, 3);
    scheme.len = len == WEIR_NOT_FOUND ? 0 : len;
    return scheme;
}

static inline weir_bytes origin_without_last_slash(weir_bytes entry)
{
    entry.len -= entry.data[entry.len - 1] == '/';
    return entry;
}

/* Whether text has one or more bytes, and each is a letter, a digit or one of `others`. */
static inline bool origin_is_spelled_with(weir_bytes text, const char *others)
{
    for (size_t i = 0; i < text.len; i++) {
        uint8_t byte = ascii_lower(text.data[i]);
        if (!ascii_is_digit(byte) && (byte < 'a' || byte > 'z') && !strchr(others, byte))
            return false;
    }
    return text.len > 0;
}

/* Why no browser sends this as an Origin (RFC 6454, 6.2), or NULL. */
static inline const char *origin_fault(weir_bytes entry)
{
    if (weir_bytes_equal_text(&entry, "*") || weir_http_text_is(&entry, "null"))
        return NULL;
    weir_bytes scheme = origin_take_scheme(&entry);
    if (!origin_is_spelled_with(scheme, "+-.") || weir_http_text_is(&scheme, "ws") ||
        weir_http_text_is(&scheme, "wss"))
        return "it must begin with the page's scheme, such as https://";
    bool is_ipv6 = weir_bytes_starts_with(&entry, "[", 1);
    weir_bytes host = weir_bytes_take(&entry, weir_bytes_find_byte(&entry, 0, is_ipv6 ? ']' : ':'));
    if (is_ipv6 && !weir_bytes_take(&entry, 1).len)
        return "its IPv6 address has no end";
    uint64_t port = 0;
    if (!origin_is_spelled_with(host, is_ipv6 ? "[:" : "-._") ||
        (entry.len && (entry.data[0] != ':' || !ascii_parse_decimal(entry.data + 1, entry.len - 1, &port) ||
                       entry.data[1] == '0' || port > UINT16_MAX)))
        return "it must have one host in ASCII and perhaps a port, with no wildcard or path, and a comma "
               "before the next";
    if ((port == 80 && weir_http_text_is(&scheme, "http")) ||
        (port == 443 && weir_http_text_is(&scheme, "https")))
        return "browsers leave out the scheme's own port";
    return NULL;
}

#endif
