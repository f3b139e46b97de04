/* literal.h: reads the commonest literal field in place: one that is short, has an indexed name, and stays
 * out of the table, as most :path fields do. Anything else, and every error, is left to nghttp2. */
#ifndef HTTP2_LITERAL_H
#define HTTP2_LITERAL_H

#include <nghttp2/nghttp2.h>
#include <weir/buffer/bytes.h>

enum { SHORT_LITERAL_BYTES = 126 * 8 / 5 };

/* The code of RFC 7541 appendix B is canonical: codes of one length count up from a known first one. So the
 * length of a code that has up to 8 bits, and its place in the list of symbols, follow from the byte `b`
 * that it begins. */
#define CODE_BITS(b) ((b) < 10 << 3 ? 5 : (b) < 46 << 2 ? 6 : (b) < 124 << 1 ? 7 : 8)
#define CODE_PLACE(b)                                                                                        \
    ((b) < 10 << 3 ? (b) / 8 : (b) < 46 << 2 ? (b) / 4 - 10 : (b) < 124 << 1 ? (b) / 2 - 56 : (b)-180)
#define CODE(b)                                                                                              \
    {                                                                                                        \
        CODE_BITS(b), CODE_PLACE(b)                                                                          \
    }
#define CODE_4(b) CODE(b), CODE((b) + 1), CODE((b) + 2), CODE((b) + 3)
#define CODE_16(b) CODE_4(b), CODE_4((b) + 4), CODE_4((b) + 8), CODE_4((b) + 12)
#define CODE_64(b) CODE_16(b), CODE_16((b) + 16), CODE_16((b) + 32), CODE_16((b) + 48)

/* Decodes text whose codes have up to 10 bits. Returns its end, or NULL. */
static inline uint8_t *huffman_decode_common(weir_bytes coded, uint8_t *to)
{
    static const char symbols[] = "012aceiost"                       /* 5 bits, from 0 */
                                  " %-./3456789=A_bdfghlmnpru"       /* 6 bits, from 20 */
                                  ":BCDEFGHIJKLMNOPQRSTUVWYjkqvwxyz" /* 7 bits, from 92 */
                                  "&*,;XZ"                           /* 8 bits, from 248 */
                                  "!\"()?";                          /* 10 bits, from 1016 */
    static const struct {
        uint8_t bits, place;
    } codes[256] = {CODE_64(0), CODE_64(64), CODE_64(128), CODE_64(192)};
    uint64_t bits = 0; /* The next is the highest. */
    unsigned count = 0;
    for (const uint8_t *p = coded.data, *end = p + coded.len;;) {
        if (count < 10)
            for (; count <= 56 && p < end; count += 8)
                bits |= (uint64_t)*p++ << (56 - count);
        /* The last byte is padded with ones. */
        if (count < 8 && bits == ~(UINT64_MAX >> count))
            return to;
        size_t first = bits >> 56, place = codes[first].place;
        unsigned len = codes[first].bits;
        if (first >= 1016 >> 2) {
            len = 10;
            place = (bits >> 54) - 1016 + 74;
            if (place >= sizeof symbols - 1)
                return NULL;
        }
        if (len > count)
            return NULL;
        *to++ = (uint8_t)symbols[place];
        bits <<= len;
        count -= len;
    }
}

/* RFC 7541 6.2.2 and 6.2.3. The value lies in `room`, which has SHORT_LITERAL_BYTES, or else in the block. */
static inline bool read_short_literal(nghttp2_hd_inflater *inflater, weir_bytes *block, uint8_t *room,
                                      nghttp2_nv *pair)
{
    const uint8_t *p = block->data, *end = p + block->len;
    if (*p >= 0x20 || block->len < 3)
        return false;
    size_t index = *p++ & 0x0f;
    if (index == 0x0f && *p >= 0x80)
        return false;
    if (index == 0x0f)
        index += *p++;
    bool is_coded = *p & 0x80;
    size_t len = *p++ & 0x7f;
    const nghttp2_nv *named = nghttp2_hd_inflate_get_table_entry(inflater, index);
    if (!named || len == 0x7f || len > (size_t)(end - p))
        return false;
    *pair = (nghttp2_nv){named->name, (uint8_t *)(uintptr_t)p, named->namelen, len, NGHTTP2_NV_FLAG_NONE};
    if (is_coded) {
        const uint8_t *text_end = huffman_decode_common(weir_bytes_of(p, len), room);
        if (!text_end)
            return false;
        pair->value = room;
        pair->valuelen = (size_t)(text_end - room);
    }
    weir_bytes_skip(block, (size_t)(p + len - block->data));
    return true;
}

#endif
