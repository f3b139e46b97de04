/* ascii.h: letters and digits as protocols mean them. <ctype.h> would follow the program's locale. */
#ifndef SUPPORT_ASCII_H
#define SUPPORT_ASCII_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

static inline bool ascii_is_digit(uint8_t byte)
{
    return byte >= '0' && byte <= '9';
}

static inline uint8_t ascii_lower(uint8_t byte)
{
    return byte >= 'A' && byte <= 'Z' ? byte | 0x20 : byte;
}

/* The value of a hexadecimal digit, or -1. */
static inline int ascii_hex_value(uint8_t byte)
{
    uint8_t letter = byte | 0x20;
    return ascii_is_digit(byte) ? byte - '0' : letter >= 'a' && letter <= 'f' ? letter - 'a' + 10 : -1;
}

/* Reads text that is one or more digits and nothing else, and fits in 63 bits. */
static inline bool ascii_parse_decimal(const void *text, size_t len, uint64_t *value)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < len; i++) {
        uint64_t digit = (uint64_t)((const uint8_t *)text)[i] - '0';
        if (digit > 9 || sum > (INT64_MAX - digit) / 10)
            return false;
        sum = sum * 10 + digit;
    }
    *value = sum;
    return len > 0;
}

/* Writes up to 20 digits that end at `end`, and returns where they begin. */
static inline uint8_t *ascii_put_decimal_before(uint8_t *end, uint64_t number)
{
    do
        *--end = (uint8_t)('0' + number % 10);
    while (number /= 10);
    return end;
}

#endif
