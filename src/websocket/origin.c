/* origin.c: compares a page's Origin with those that are allowed. An entry is never read as a wider rule than
 * it spells out, since that could let a stranger's page in. */
#include "websocket/origin.h"
#include "support/ascii.h"
#include "support/once.h"

#include <strings.h>
#include <weir/base/log.h>

static bool same_site(weir_bytes a, weir_bytes b)
{
    return a.len > 0 && a.len == b.len && strncasecmp((const char *)a.data, (const char *)b.data, a.len) == 0;
}

/* Takes "scheme://" from the front, and returns the scheme; or takes all, and returns nothing. */
static weir_bytes take_scheme(weir_bytes *origin)
{
    size_t len = weir_bytes_find(origin, 0, "://", 3);
    weir_bytes scheme = weir_bytes_take(origin, len);
    weir_bytes_skip(origin, 3);
    scheme.len = len == WEIR_NOT_FOUND ? 0 : len;
    return scheme;
}

static weir_bytes without_last_slash(weir_bytes entry)
{
    entry.len -= entry.data[entry.len - 1] == '/';
    return entry;
}

bool origin_is_allowed(weir_bytes origin, const weir_http_request *request, const char *origins)
{
    if (!origins) {
        take_scheme(&origin);
        return same_site(origin, request->authority);
    }
    for (weir_bytes list = weir_bytes_of_text(origins), entry; weir_http_list_next(&list, ',', &entry);) {
        entry = without_last_slash(entry);
        if (weir_bytes_equal_text(&entry, "*") || same_site(origin, entry))
            return true;
    }
    return false;
}

/* Whether text has one or more bytes, and each is a letter, a digit or one of `others`. */
static bool is_spelled_with(weir_bytes text, const char *others)
{
    for (size_t i = 0; i < text.len; i++) {
        uint8_t byte = ascii_lower(text.data[i]);
        if (!ascii_is_digit(byte) && (byte < 'a' || byte > 'z') && !strchr(others, byte))
            return false;
    }
    return text.len > 0;
}

/* Why no browser sends this as an Origin (RFC 6454, 6.2), or NULL. */
static const char *fault_of(weir_bytes entry)
{
    if (weir_bytes_equal_text(&entry, "*") || weir_http_text_is(&entry, "null"))
        return NULL;
    weir_bytes scheme = take_scheme(&entry);
    if (!is_spelled_with(scheme, "+-.") || weir_http_text_is(&scheme, "ws") ||
        weir_http_text_is(&scheme, "wss"))
        return "it must begin with the page's scheme, such as https://";
    bool is_ipv6 = weir_bytes_starts_with(&entry, "[", 1);
    weir_bytes host = weir_bytes_take(&entry, weir_bytes_find_byte(&entry, 0, is_ipv6 ? ']' : ':'));
    if (is_ipv6 && !weir_bytes_take(&entry, 1).len)
        return "its IPv6 address has no end";
    uint64_t port = 0;
    if (!is_spelled_with(host, is_ipv6 ? "[:" : "-._") ||
        (entry.len && (entry.data[0] != ':' || !ascii_parse_decimal(entry.data + 1, entry.len - 1, &port) ||
                       entry.data[1] == '0' || port > UINT16_MAX)))
        return "it must have one host in ASCII and perhaps a port, with no wildcard or path, and a comma "
               "before the next";
    if ((port == 80 && weir_http_text_is(&scheme, "http")) ||
        (port == 443 && weir_http_text_is(&scheme, "https")))
        return "browsers leave out the scheme's own port";
    return NULL;
}

bool origins_are_sound(const char *origins)
{
    static struct once warned;
    bool sound = true;
    for (weir_bytes list = weir_bytes_of_text(origins), entry; weir_http_list_next(&list, ',', &entry);) {
        const char *fault = fault_of(without_last_slash(entry));
        if (fault && once_is_first(&warned, entry.data, entry.len))
            weir_log(WEIR_LOG_WARNING, "the WebSocket origin \"%.*s\" can never match: %s", (int)entry.len,
                     (const char *)entry.data, fault);
        sound &= !fault;
    }
    return sound;
}
