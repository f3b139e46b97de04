/* reader.h: reads numbers and bytes from a view, within its bounds. bytes.h includes it.
 *
 * A read that fails changes nothing. Its code is one of:
 *   WEIR_EBOUNDS  the view ends too soon. To a decoder that means "wait for more".
 *   WEIR_EPROTO   a varint holds more than 64 bits.
 *   WEIR_EINVAL   a float was asked for in a layout that holds none. */
#ifndef WEIR_BUFFER_READER_H
#define WEIR_BUFFER_READER_H

#include <weir/buffer/bytes.h>

WEIR_BEGIN_DECLS

/** Reads a number from the front, and advances past it. */
WEIR_INLINE int weir_bytes_read_uint(weir_bytes *from, weir_layout layout, uint64_t *value)
{
    size_t width = weir_layout_width(layout);
    if (layout != WEIR_VARINT) {
        if (from->len < width)
            return WEIR_EBOUNDS;
        *value = weir_number_load(from->data, layout);
        weir_bytes_skip(from, width);
        return 0;
    }
    uint64_t sum = 0;
    for (size_t i = 0; i < from->len; i++) {
        uint8_t byte = from->data[i];
        if (i == width - 1 && byte > 1)
            return WEIR_EPROTO;
        sum |= (uint64_t)(byte & 0x7f) << (7 * i);
        if (byte < 0x80) {
            *value = sum;
            weir_bytes_skip(from, i + 1);
            return 0;
        }
    }
    return WEIR_EBOUNDS;
}

WEIR_INLINE int weir_bytes_read_int(weir_bytes *from, weir_layout layout, int64_t *value)
{
    uint64_t bits = 0;
    int err = weir_bytes_read_uint(from, layout, &bits);
    if (!err)
        *value = weir_number_to_int(layout, bits);
    return err;
}

WEIR_INLINE int weir_bytes_read_float(weir_bytes *from, weir_layout layout, double *value)
{
    uint64_t bits = 0;
    int err = weir_layout_holds_float(layout) ? weir_bytes_read_uint(from, layout, &bits) : WEIR_EINVAL;
    if (!err)
        *value = weir_number_to_float(layout, bits);
    return err;
}

/** Reads the number at `offset`, without advancing. */
WEIR_INLINE int weir_bytes_peek_uint(const weir_bytes *bytes, size_t offset, weir_layout layout,
                                     uint64_t *value)
{
    weir_bytes rest = *bytes;
    weir_bytes_skip(&rest, offset);
    return weir_bytes_read_uint(&rest, layout, value);
}

WEIR_INLINE int weir_bytes_peek_int(const weir_bytes *bytes, size_t offset, weir_layout layout,
                                    int64_t *value)
{
    weir_bytes rest = *bytes;
    weir_bytes_skip(&rest, offset);
    return weir_bytes_read_int(&rest, layout, value);
}

WEIR_INLINE int weir_bytes_peek_float(const weir_bytes *bytes, size_t offset, weir_layout layout,
                                      double *value)
{
    weir_bytes rest = *bytes;
    weir_bytes_skip(&rest, offset);
    return weir_bytes_read_float(&rest, layout, value);
}

/** Copies the `len` bytes at `offset` to `to`, without advancing. */
WEIR_STATIC inline int weir_bytes_peek(const weir_bytes *bytes, size_t offset, size_t len, void *to)
{
    if (offset > bytes->len || len > bytes->len - offset)
        return WEIR_EBOUNDS;
    if (len)
        memcpy(to, bytes->data + offset, len);
    return 0;
}

/** Copies the first `len` bytes to `to`, and advances past them. */
WEIR_STATIC inline int weir_bytes_read(weir_bytes *from, size_t len, void *to)
{
    int err = weir_bytes_peek(from, 0, len, to);
    if (!err)
        weir_bytes_skip(from, len);
    return err;
}

/**
 * A run of reads that is checked once, at its end. After a read has failed, all give zero or empty.
 *
 *     weir_reader reader = weir_reader_of(input);
 *     uint64_t type = weir_reader_uint(&reader, WEIR_BYTE);
 *     weir_bytes body = weir_reader_bytes(&reader, weir_reader_uint(&reader, WEIR_BE32));
 *     int err = weir_reader_finish(&reader, input);
 */
typedef struct weir_reader {
    weir_bytes rest; /**< What is still unread. */
    int status;      /**< 0, or the code of the first read that failed. */
} weir_reader;

WEIR_STATIC inline weir_reader weir_reader_of(const weir_bytes *bytes)
{
    weir_reader reader = {*bytes, 0};
    return reader;
}

WEIR_INLINE uint64_t weir_reader_uint(weir_reader *reader, weir_layout layout)
{
    uint64_t value = 0;
    if (!reader->status)
        reader->status = weir_bytes_read_uint(&reader->rest, layout, &value);
    return value;
}

WEIR_INLINE int64_t weir_reader_int(weir_reader *reader, weir_layout layout)
{
    return weir_number_to_int(layout, weir_reader_uint(reader, layout));
}

WEIR_INLINE double weir_reader_float(weir_reader *reader, weir_layout layout)
{
    double value = 0;
    if (!reader->status)
        reader->status = weir_bytes_read_float(&reader->rest, layout, &value);
    return value;
}

/** Borrows the next `len` bytes. */
WEIR_STATIC inline weir_bytes weir_reader_bytes(weir_reader *reader, uint64_t len)
{
    if (!reader->status && len > reader->rest.len)
        reader->status = WEIR_EBOUNDS;
    return weir_bytes_take(&reader->rest, reader->status ? 0 : (size_t)len);
}

/** Returns the run's status. If that is 0, advances `from`, where the run began, past all that it read. */
WEIR_STATIC inline int weir_reader_finish(const weir_reader *reader, weir_bytes *from)
{
    if (!reader->status)
        *from = reader->rest;
    return reader->status;
}

WEIR_END_DECLS
#endif
