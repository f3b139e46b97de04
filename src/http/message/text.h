/* text.h: the small pieces of HTTP's grammar that several parsers share. */
#ifndef HTTP_TEXT_H
#define HTTP_TEXT_H

#include "http/message/scan.h"
#include "support/ascii.h"
#include "support/util.h"

static inline bool http_is_space(uint8_t byte)
{
    return byte == ' ' || byte == '\t';
}

static inline weir_bytes http_between(const uint8_t *start, const uint8_t *end)
{
    return weir_bytes_of(start, (size_t)(end - start));
}

static inline weir_bytes http_trim(const uint8_t *start, const uint8_t *end)
{
    while (start < end && http_is_space(*start))
        start++;
    while (start < end && http_is_space(end[-1]))
        end--;
    return http_between(start, end);
}

static inline weir_bytes http_trimmed(const weir_bytes *text)
{
    return text->len ? http_trim(text->data, text->data + text->len) : *text;
}

/* Compares a name known to be a token with a literal of four or more lower-case letters and hyphens. */
WEIR_INLINE bool http_name_is(const weir_bytes *name, const char *lower)
{
    size_t len = strlen(lower);
    if (name->len != len)
        return false;
    for (size_t i = 0; i < len; i += 4) {
        size_t at = i + 4 <= len ? i : len - 4;
        uint32_t have, want;
        memcpy(&have, name->data + at, 4);
        memcpy(&want, lower + at, 4);
        if ((have | 0x20202020) != want)
            return false;
    }
    return true;
}

/* Splits "host[:port]", in which either part may be empty. Returns false if it is not that. */
bool http_split_authority(const weir_bytes *authority, weir_bytes *host, weir_bytes *port);

/* Splits "scheme://authority" from the front of `rest`. Returns false if it is not there. */
bool http_take_origin(weir_bytes *rest, weir_bytes *scheme, weir_bytes *authority);

#endif
