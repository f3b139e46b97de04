/* text.h: makes text safe to put on one line of a log. */
#ifndef BASE_TEXT_H
#define BASE_TEXT_H

#include <stddef.h>
#include <stdint.h>

/* Reads the character at the front of a string, and returns its length. A byte that begins no well-formed
 * UTF-8 stands for itself, as it does on a terminal that expects Latin-1. */
static inline size_t text_read_character(const unsigned char *text, uint32_t *character)
{
    static const uint32_t least[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
    *character = *text;
    if (*text < 0xc0 || *text > 0xf4)
        return 1;
    size_t len = *text >= 0xf0 ? 4 : *text >= 0xe0 ? 3 : 2;
    uint32_t value = *text & (0x7fu >> len);
    for (size_t i = 1; i < len; i++) {
        if ((text[i] & 0xc0) != 0x80)
            return 1;
        value = value << 6 | (text[i] & 0x3f);
    }
    if (value < least[len] || value > 0x10ffff || (value >= 0xd800 && value <= 0xdfff))
        return 1;
    *character = value;
    return len;
}

/* Replaces the C0 and C1 controls, and Unicode's line and paragraph separators, with '?'. Terminals obey C1
 * too: 0x9b begins an escape sequence. The text can only get shorter. */
static inline void text_hide_controls(char *text)
{
    for (const char *from = text; *from;) {
        uint32_t c;
        size_t len = text_read_character((const unsigned char *)from, &c);
        if (c < ' ' || (c >= 0x7f && c <= 0x9f) || c == 0x2028 || c == 0x2029) {
            *text++ = '?';
            from += len;
        } else {
            while (len--)
                *text++ = *from++;
        }
        if (!*from)
            *text = '\0';
    }
}

#endif
