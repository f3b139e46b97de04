/* text.h: the small pieces of HTTP's grammar that several parsers share. */
#ifndef HTTP_TEXT_H
#define HTTP_TEXT_H

#include "http/message/scan.h"

#define HTTP_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define HTTP_COLD __attribute__((cold, noinline))

static inline bool http_is_space(uint8_t byte)
{
    return byte == ' ' || byte == '\t';
}

static inline bool http_is_digit(uint8_t byte)
{
    return byte >= '0' && byte <= '9';
}

static inline uint8_t http_lower(uint8_t byte)
{
    return byte >= 'A' && byte <= 'Z' ? byte | 0x20 : byte;
}

/* The value of a hexadecimal digit, or -1. */
static inline int http_hex_value(uint8_t byte)
{
    uint8_t letter = byte | 0x20;
    return http_is_digit(byte) ? byte - '0' : letter >= 'a' && letter <= 'f' ? letter - 'a' + 10 : -1;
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

/* Reads text that is all digits, and fits in 63 bits. */
bool http_parse_decimal(const weir_bytes *text, uint64_t *value);

/* Splits "host[:port]", in which either part may be empty. Returns false if it is not that. */
bool http_split_authority(const weir_bytes *authority, weir_bytes *host, weir_bytes *port);

/* Splits "scheme://authority" from the front of `rest`. Returns false if it is not there. */
bool http_take_origin(weir_bytes *rest, weir_bytes *scheme, weir_bytes *authority);

#endif
