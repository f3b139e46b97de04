/* mask.c: masks with the widest vectors that the processor has. Every width is a multiple of the key's. */
#include "websocket/mask.h"

#include <string.h>

/* Each returns how far it has come. */

#ifdef __x86_64__
__attribute__((target("avx2"))) static size_t mask_by_32(uint8_t *to, const uint8_t *from, size_t len,
                                                         uint32_t key)
{
    uint32_t words __attribute__((vector_size(32)));
    size_t at = 0;
#pragma GCC unroll 4
    for (; at < len - len % sizeof words; at += sizeof words) {
        memcpy(&words, from + at, sizeof words);
        words ^= key;
        memcpy(to + at, &words, sizeof words);
    }
    return at;
}
#endif

static size_t mask_by_16(uint8_t *to, const uint8_t *from, size_t at, size_t len, uint32_t key)
{
    uint32_t words __attribute__((vector_size(16)));
    for (; len - at >= sizeof words; at += sizeof words) {
        memcpy(&words, from + at, sizeof words);
        words ^= key;
        memcpy(to + at, &words, sizeof words);
    }
    return at;
}

void mask_copy(uint8_t *to, const uint8_t *from, size_t len, uint8_t key[MASK_BYTES])
{
    uint32_t word;
    memcpy(&word, key, MASK_BYTES);
    size_t at = 0;
#ifdef __x86_64__
    if (len >= 128 && __builtin_cpu_supports("avx2"))
        at = mask_by_32(to, from, len, word);
#endif
    for (at = mask_by_16(to, from, at, len, word); at < len; at++)
        to[at] = from[at] ^ key[at % MASK_BYTES];
    mask_turn(key, len);
}

void mask_turn(uint8_t key[MASK_BYTES], size_t len)
{
    uint8_t twice[2 * MASK_BYTES];
    memcpy(twice, key, MASK_BYTES);
    memcpy(twice + MASK_BYTES, key, MASK_BYTES);
    memcpy(key, twice + len % MASK_BYTES, MASK_BYTES);
}
