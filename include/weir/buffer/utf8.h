/* utf8.h: checks that text is UTF-8, as RFC 3629 defines it. U+0000 is legal. Thread: any. */
#ifndef WEIR_BUFFER_UTF8_H
#define WEIR_BUFFER_UTF8_H

#include <weir/buffer/bytes.h>

WEIR_BEGIN_DECLS

/** The progress through a text that comes in pieces. Plain data, and private. All zero is the start. */
typedef struct weir_utf8 {
    uint8_t missing;   /**< Bytes of the present character. */
    uint8_t low, high; /**< The range of the next of them. */
} weir_utf8;

/** Checks the next piece. Returns false once nothing could make the text right; `state` is then spent. */
bool weir_utf8_feed(weir_utf8 *state, const void *data, size_t len);

/** Whether the text may end here, between two characters. */
WEIR_STATIC inline bool weir_utf8_is_whole(const weir_utf8 *state)
{
    return state->missing == 0;
}

/** Checks a whole text. */
WEIR_STATIC inline bool weir_bytes_is_utf8(const weir_bytes *bytes)
{
    weir_utf8 state = {0, 0, 0};
    return weir_utf8_feed(&state, bytes->data, bytes->len) && weir_utf8_is_whole(&state);
}

WEIR_END_DECLS
#endif
