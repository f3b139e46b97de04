/* text.h: the small pieces of HTTP's grammar that several parsers share. */
#ifndef HTTP_TEXT_H
#define HTTP_TEXT_H

#include "http/message/scan.h"
#include "support/ascii.h"
#include "support/util.h"

#include <weir/http/fields.h>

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

/* Splits off what comes before `separator`, or all, and drops the separator. */
static inline weir_bytes http_take_until(weir_bytes *text, uint8_t separator)
{
    weir_bytes front = weir_bytes_take(text, weir_bytes_find_byte(text, 0, separator));
    weir_bytes_skip(text, 1);
    return front;
}

/* A byte of a field's name as CGI and its heirs see it: they cannot tell other marks from a hyphen. */
static inline uint8_t http_cgi_name_byte(uint8_t byte)
{
    byte = ascii_lower(byte);
    return ascii_is_digit(byte) || (byte >= 'a' && byte <= 'z') ? byte : '-';
}

/* In any letter case. */
static inline bool http_same_text(const weir_bytes *a, const weir_bytes *b)
{
    if (a->len != b->len)
        return false;
    for (size_t i = 0; i < a->len; i++)
        if (ascii_lower(a->data[i]) != ascii_lower(b->data[i]))
            return false;
    return true;
}

/* RFC 3986 2.3. */
static inline bool http_is_unreserved(uint8_t byte)
{
    return ascii_is_digit(byte) || (ascii_lower(byte) >= 'a' && ascii_lower(byte) <= 'z') ||
           (byte && strchr("-._~", byte));
}

static inline uint8_t *http_put_escape(uint8_t *to, uint8_t byte)
{
    static const uint8_t digits[] = "0123456789ABCDEF";
    to[0] = '%';
    to[1] = digits[byte >> 4];
    to[2] = digits[byte & 15];
    return to + 3;
}

/* Takes the next "name=value" from a list with semicolons between. A value loses its quotes, but nothing in
 * it is unescaped. Returns false at the end. */
bool http_parameter_next(weir_bytes *list, weir_http_field *parameter);

/* Splits "host[:port]", in which either part may be empty. Returns false if it is not that. */
bool http_split_authority(const weir_bytes *authority, weir_bytes *host, weir_bytes *port);

/* Splits "scheme://authority" from the front of `rest`. Returns false if it is not there. */
bool http_take_origin(weir_bytes *rest, weir_bytes *scheme, weir_bytes *authority);

#endif
