/* base64.h: RFC 4648, section 4, for Basic credentials. libc has no such call, and the core links nothing
 * else. */
#ifndef SUPPORT_BASE64_H
#define SUPPORT_BASE64_H

#include <stddef.h>
#include <stdint.h>

#define BASE64_LEN(len) (((len) + 2) / 3 * 4)

/* Writes BASE64_LEN(len) characters, with no terminator, and returns their end. */
static inline char *base64_put(char *to, const void *data, size_t len)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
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

#endif
