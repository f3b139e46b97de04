/* utf8.c: the well-formed byte sequences of RFC 3629, 4: byte by byte, or 32 at a time with AVX2. */
#include <string.h>
#include <weir/buffer/utf8.h>

static bool begin_character(weir_utf8 *state, uint8_t lead)
{
    state->missing = lead >= 0xf0 ? 3 : lead >= 0xe0 ? 2 : 1;
    /* The narrower ranges shut out overlong forms, surrogates and all beyond U+10FFFF. */
    state->low = lead == 0xe0 ? 0xa0 : lead == 0xf0 ? 0x90 : 0x80;
    state->high = lead == 0xed ? 0x9f : lead == 0xf4 ? 0x8f : 0xbf;
    return lead >= 0xc2 && lead <= 0xf4;
}

static bool is_ascii_word(const uint8_t *text)
{
    uint64_t word;
    memcpy(&word, text, sizeof word);
    return !(word & 0x8080808080808080);
}

static bool feed_bytes(weir_utf8 *state, const uint8_t *text, size_t len)
{
    for (size_t at = 0; at < len; at++) {
        if (state->missing) {
            if (text[at] < state->low || text[at] > state->high)
                return false;
            *state = (weir_utf8){state->missing - 1, 0x80, 0xbf};
        } else if (text[at] >= 0x80) {
            if (!begin_character(state, text[at]))
                return false;
        } else if (len - at >= sizeof(uint64_t) && is_ascii_word(text + at)) {
            at += sizeof(uint64_t) - 1;
        }
    }
    return true;
}

#ifdef __x86_64__
#include <immintrin.h>

#define AVX2 __attribute__((target("avx2")))

enum { BLOCK_BYTES = 32, LOOK_BACK = 3 };

typedef uint8_t block __attribute__((vector_size(BLOCK_BYTES)));
typedef signed char lanes __attribute__((vector_size(BLOCK_BYTES)));

AVX2 static inline block load(const uint8_t *text)
{
    block bytes;
    memcpy(&bytes, text, sizeof bytes);
    return bytes;
}

/* Whether a byte is right depends only on the three before it, so all lanes are judged at once. */
AVX2 static inline lanes faults_in(const uint8_t *text)
{
    block byte = load(text), back3 = load(text - 3);
    if (!_mm256_movemask_epi8((__m256i)(byte | back3)))
        return (lanes){0};
    block back1 = load(text - 1), back2 = load(text - 2);
    lanes must_continue = (back1 >= 0xc0) | (back2 >= 0xe0) | (back3 >= 0xf0);
    lanes continues = (byte & 0xc0) == 0x80;
    lanes from_a0 = byte >= 0xa0, from_90 = byte >= 0x90;
    return (must_continue ^ continues) | ((byte & 0xfe) == 0xc0) | (byte >= 0xf5) |
           ((back1 == 0xe0) & ~from_a0) | ((back1 == 0xed) & from_a0) | ((back1 == 0xf0) & ~from_90) |
           ((back1 == 0xf4) & from_90);
}

/* Judges all but the first LOOK_BACK bytes. The last block overlaps the one before it. */
AVX2 static bool blocks_are_right(const uint8_t *text, size_t len)
{
    lanes faults = faults_in(text + len - BLOCK_BYTES);
    for (size_t at = LOOK_BACK; at < len - BLOCK_BYTES; at += BLOCK_BYTES)
        faults |= faults_in(text + at);
    return !_mm256_movemask_epi8((__m256i)faults);
}

static bool feed_blocks(weir_utf8 *state, const uint8_t *text, size_t len)
{
    if (!feed_bytes(state, text, LOOK_BACK) || !blocks_are_right(text, len))
        return false;
    size_t last = len - 1;
    while ((text[last] & 0xc0) == 0x80)
        last--;
    *state = (weir_utf8){0};
    return feed_bytes(state, text + last, len - last);
}
#endif

bool weir_utf8_feed(weir_utf8 *state, const void *data, size_t len)
{
    const uint8_t *text = data;
#ifdef __x86_64__
    if (len >= LOOK_BACK + BLOCK_BYTES && __builtin_cpu_supports("avx2"))
        return feed_blocks(state, text, len);
#endif
    return feed_bytes(state, text, len);
}
