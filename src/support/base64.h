/* base64.h: RFC 4648, section 4, for credentials and binary fields. libc has no such call, and the core links
 * nothing else. */
#ifndef SUPPORT_BASE64_H
#define SUPPORT_BASE64_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define BASE64_DIGITS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
#define BASE64_LEN(len) (((len) + 2) / 3 * 4)

/* Writes BASE64_LEN(len) characters, with no terminator, and returns their end. */
static inline char *base64_put(char *to, const void *data, size_t len)
{
    static const char digits[] = BASE64_DIGITS;
    const uint8_t *bytes = data;
    for (size_t at = 0; at < len; at += 3) {
        size_t present = len - at < 3 ? len - at : 3;
        uint32_t bits = 0;
        for (size_t i = 0; i < 3; i++)
            bits = bits << 8 | (i < present ? bytes[at + i] : 0);
        for (size_t i = 0; i < 4; i++)
            *to++ = (char)(i <= present ? digits[bits >> (18 - 6 * i) & 63] : '=');
    }
    return to;
}

/* Decodes text, padded or not, into at most `len` bytes. Returns false if it is not base64. */
static inline bool base64_get(uint8_t *to, const uint8_t *text, size_t len, size_t *decoded)
{
    static const char digits[] = BASE64_DIGITS;
    if (len % 4 == 0 && len && text[len - 1] == '=')
        len -= text[len - 2] == '=' ? 2 : 1;
    uint32_t bits = 0;
    *decoded = 0;
    for (size_t at = 0; at < len; at++) {
        const char *digit = memchr(digits, text[at], 64);
        if (!digit)
            return false;
        bits = bits << 6 | (uint32_t)(digit - digits);
        if (at % 4)
            to[(*decoded)++] = (uint8_t)(bits >> (6 - 2 * (at % 4)));
    }
    return len % 4 != 1;
}

#endif
