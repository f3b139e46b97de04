/* scan.h: finds where a run of one class of bytes ends, sixteen bytes to a step where the processor can.
 *
 * SSE2 is part of every x86-64, so nothing is chosen at run time. Most runs in a head end within a step or
 * two, and wider steps would gain little. No load goes outside the text that was given. */
#ifndef HTTP_SCAN_H
#define HTTP_SCAN_H

#include <weir/buffer/bytes.h>
#ifdef __SSE2__
#include <emmintrin.h>
#endif

enum http_class {
    HTTP_TOKEN = 1,
    HTTP_HOST = 2,
    HTTP_VALUE = 4,
    HTTP_TARGET = 8,
    HTTP_LITERAL = 16 /* In a path and in a route's pattern, it stands for itself. */
};
extern const uint8_t http_byte_class[256];

static inline const uint8_t *http_skip_class(const uint8_t *p, const uint8_t *end, enum http_class class)
{
    while (p < end && (http_byte_class[*p] & class))
        p++;
    return p;
}

/* Copies text, and returns its end; or NULL unless all of it is of `class`. */
static inline uint8_t *http_copy_each(uint8_t *to, const weir_bytes *text, enum http_class class)
{
    const uint8_t *from = text->data;
    size_t len = text->len;
    unsigned shared = class;
    for (size_t i = 0; i < len; i++)
        shared &= http_byte_class[to[i] = from[i]];
    return shared ? to + len : NULL;
}

#ifdef __SSE2__

static inline __m128i http_in_range(__m128i bytes, int first, int last)
{
    __m128i from_lowest = _mm_add_epi8(bytes, _mm_set1_epi8((char)(0x80 - first)));
    return _mm_cmplt_epi8(from_lowest, _mm_set1_epi8((char)(0x80 + last - first + 1)));
}

/* A bit for each byte that is not one of the usual members of `class`. The table knows the unusual ones. */
WEIR_INLINE unsigned http_unusual_bytes(__m128i bytes, enum http_class class)
{
    if (class == HTTP_VALUE || class == HTTP_TARGET) {
        __m128i low = _mm_min_epu8(bytes, _mm_set1_epi8(class == HTTP_VALUE ? ' ' - 1 : ' '));
        __m128i deletes = _mm_cmpeq_epi8(bytes, _mm_set1_epi8(0x7f));
        return (unsigned)_mm_movemask_epi8(_mm_or_si128(_mm_cmpeq_epi8(low, bytes), deletes));
    }
    __m128i usual = _mm_or_si128(http_in_range(_mm_or_si128(bytes, _mm_set1_epi8(0x20)), 'a', 'z'),
                                 http_in_range(bytes, '-', '.'));
    if (class == HTTP_HOST)
        usual = _mm_or_si128(usual, http_in_range(bytes, '0', '9'));
    return (unsigned)_mm_movemask_epi8(usual) ^ 0xffff;
}

static inline __m128i http_load(const uint8_t *p)
{
    return _mm_loadu_si128((const __m128i *)(const void *)p);
}

/* As http_skip_class, in text that begins at `start`: a last step overlaps what came before `p`. */
WEIR_INLINE const uint8_t *http_scan(const uint8_t *start, const uint8_t *p, const uint8_t *end,
                                     enum http_class class)
{
    if (end - start < 16)
        return http_skip_class(p, end, class);
    for (const uint8_t *last = end - 16;; p++) {
        unsigned unusual = 0;
        while (p <= last && !(unusual = http_unusual_bytes(http_load(p), class)))
            p += 16;
        if (!unusual && !(unusual = http_unusual_bytes(http_load(last), class) >> (p - last)))
            return end;
        p += (unsigned)__builtin_ctz(unusual);
        if (!(http_byte_class[*p] & class))
            return p;
    }
}

/* As http_copy_each. The first and the last eight bytes make one step, and may overlap. */
WEIR_INLINE uint8_t *http_copy(uint8_t *to, const weir_bytes *text, enum http_class class)
{
    const uint8_t *from = text->data;
    size_t len = text->len;
    if (len > 16)
        return http_scan(from, from, from + len, class) == from + len ? (uint8_t *)memcpy(to, from, len) + len
                                                                      : NULL;
    if (len >= 8) {
        __m128i front = _mm_loadu_si64(from), back = _mm_loadu_si64(from + len - 8);
        _mm_storeu_si64(to, front);
        _mm_storeu_si64(to + len - 8, back);
        if (!http_unusual_bytes(_mm_unpacklo_epi64(front, back), class))
            return to + len;
    } else if (len >= 4) {
        uint32_t front, back;
        memcpy(&front, from, 4);
        memcpy(&back, from + len - 4, 4);
        memcpy(to, &front, 4);
        memcpy(to + len - 4, &back, 4);
        if (!http_unusual_bytes(_mm_set1_epi64x((long long)((uint64_t)front << 32 | back)), class))
            return to + len;
    }
    return http_copy_each(to, text, class);
}

/* Whether text of 8 to 16 bytes has only usual members of `class`. Other text gives false. */
WEIR_INLINE bool http_is_short_and_usual(const weir_bytes *text, enum http_class class)
{
    return text->len - 8 <= 8 &&
           !http_unusual_bytes(
               _mm_unpacklo_epi64(_mm_loadu_si64(text->data), _mm_loadu_si64(text->data + text->len - 8)),
               class);
}

#else

static inline bool http_is_short_and_usual(const weir_bytes *text, enum http_class class)
{
    return false;
}

static inline const uint8_t *http_scan(const uint8_t *start, const uint8_t *p, const uint8_t *end,
                                       enum http_class class)
{
    return http_skip_class(p, end, class);
}

static inline uint8_t *http_copy(uint8_t *to, const weir_bytes *text, enum http_class class)
{
    return http_copy_each(to, text, class);
}

#endif

WEIR_INLINE bool http_is_all(const weir_bytes *text, enum http_class class)
{
    return !text->len || http_is_short_and_usual(text, class) ||
           http_scan(text->data, text->data, text->data + text->len, class) == text->data + text->len;
}

#endif
