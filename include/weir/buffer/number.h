/* number.h: how numbers are laid out as bytes.
 *
 * Every call that reads or writes a number takes a layout. Given a constant, it compiles to one load or
 * store. The calls here check no bounds; those of bytes.h and buf.h do. All work on any thread. */
#ifndef WEIR_BUFFER_NUMBER_H
#define WEIR_BUFFER_NUMBER_H

#include <string.h>
#include <weir/base/error.h>

WEIR_BEGIN_DECLS

/** BE is big-endian (network order) and LE little-endian. Floats take the layouts of 32 and 64 bits. */
typedef enum weir_layout {
    WEIR_BYTE = 0x01,
    WEIR_BE16 = 0x02,
    WEIR_BE24 = 0x03,
    WEIR_BE32 = 0x04,
    WEIR_BE64 = 0x08,
    WEIR_LE16 = 0x12,
    WEIR_LE24 = 0x13,
    WEIR_LE32 = 0x14,
    WEIR_LE64 = 0x18,
    /** Base 128, low group first, as in Protocol Buffers. Signed numbers are zigzagged. */
    WEIR_VARINT = 0x2a
} weir_layout;

/** The most bytes that a number takes in any layout. */
#define WEIR_NUMBER_MAX_BYTES 10

/** The bytes that a number takes; for WEIR_VARINT, the most that it can. */
WEIR_INLINE size_t weir_layout_width(weir_layout layout)
{
    return (size_t)layout & 0x0f;
}

/** The bytes that `value` takes, or 0 if it does not fit the layout. */
WEIR_INLINE size_t weir_number_size(weir_layout layout, uint64_t value)
{
    size_t width = weir_layout_width(layout);
    if (layout == WEIR_VARINT)
        return (size_t)(70 - __builtin_clzll(value | 1)) / 7;
    return width == 8 || value >> (8 * width) == 0 ? width : 0;
}

/** Loads the number at `from`. The layout must not be WEIR_VARINT. */
WEIR_INLINE uint64_t weir_number_load(const uint8_t *from, weir_layout layout)
{
    size_t width = weir_layout_width(layout);
    uint64_t little = 0;
    if (width == 3)
        little = from[0] | (uint64_t)from[1] << 8 | (uint64_t)from[2] << 16;
    else
        memcpy(&little, from, width < 8 ? width : 8);
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    if (width != 3)
        little = __builtin_bswap64(little);
#endif
    return layout & 0x10 ? little : __builtin_bswap64(little) >> ((64 - 8 * width) & 63);
}

/** Stores `value` at `to`, cut to the layout's width. Returns the bytes stored. */
WEIR_INLINE size_t weir_number_store(uint8_t *to, weir_layout layout, uint64_t value)
{
    size_t width = weir_layout_width(layout);
    if (layout == WEIR_VARINT) {
        for (width = 0; value > 0x7f; value >>= 7)
            to[width++] = (uint8_t)(value | 0x80);
        to[width] = (uint8_t)value;
        return width + 1;
    }
    if (!(layout & 0x10))
        value = __builtin_bswap64(value << ((64 - 8 * width) & 63));
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    value = __builtin_bswap64(value);
#endif
    memcpy(to, &value, width < 8 ? width : 8);
    return width;
}

/** The signed number that `bits` stand for. */
WEIR_INLINE int64_t weir_number_to_int(weir_layout layout, uint64_t bits)
{
    if (layout == WEIR_VARINT)
        return (int64_t)(bits >> 1 ^ (0 - (bits & 1)));
    uint64_t sign = (uint64_t)1 << ((8 * weir_layout_width(layout) - 1) & 63);
    return (int64_t)((bits ^ sign) - sign);
}

/** The bits that stand for `value`. If it does not fit the layout, neither do they. */
WEIR_INLINE uint64_t weir_number_of_int(weir_layout layout, int64_t value)
{
    if (layout == WEIR_VARINT)
        return (uint64_t)value << 1 ^ (0 - ((uint64_t)value >> 63));
    uint64_t sign = (uint64_t)1 << ((8 * weir_layout_width(layout) - 1) & 63);
    return ((uint64_t)value + sign) ^ sign;
}

/** Whether the layout can hold an IEEE 754 number. */
WEIR_INLINE bool weir_layout_holds_float(weir_layout layout)
{
    return weir_layout_width(layout) == 4 || weir_layout_width(layout) == 8;
}

/** The floating-point number that `bits` stand for, and the reverse. */
WEIR_INLINE double weir_number_to_float(weir_layout layout, uint64_t bits)
{
    uint32_t low = (uint32_t)bits;
    float single;
    double value;
    memcpy(&single, &low, sizeof single);
    memcpy(&value, &bits, sizeof value);
    return weir_layout_width(layout) == 4 ? (double)single : value;
}

WEIR_INLINE uint64_t weir_number_of_float(weir_layout layout, double value)
{
    float single = (float)value;
    uint32_t low;
    uint64_t bits;
    memcpy(&low, &single, sizeof low);
    memcpy(&bits, &value, sizeof bits);
    return weir_layout_width(layout) == 4 ? low : bits;
}

WEIR_END_DECLS
#endif
