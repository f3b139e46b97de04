/* utf8.h: checks text that comes in pieces, and fails at the first byte that nothing could make right. */
#ifndef WEBSOCKET_UTF8_H
#define WEBSOCKET_UTF8_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* All zero is the start of a text. */
struct utf8 {
    uint8_t missing;   /* bytes of the present character */
    uint8_t low, high; /* the range of the next of them */
};

bool utf8_feed(struct utf8 *state, const uint8_t *text, size_t len);

static inline bool utf8_is_whole(const struct utf8 *state)
{
    return state->missing == 0;
}

#endif
