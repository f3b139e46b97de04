/* bytes.h: a read-only view of bytes, which is also a cursor over them.
 *
 * A view is borrowed: it is valid as long as what it came from, and needs no release. To hold bytes for
 * longer, keep them, and release what you kept. Every call works on any thread, one at a time per view. */
#ifndef WEIR_BUFFER_BYTES_H
#define WEIR_BUFFER_BYTES_H

#include <weir/buffer/number.h>
#include <weir/buffer/pool.h>

WEIR_BEGIN_DECLS

typedef struct weir_bytes {
    const uint8_t *data;
    size_t len;
    weir_block *block; /**< The storage that holds the bytes, or NULL: a literal, say, or the stack. */
} weir_bytes;

/** What a search gives when it finds nothing. */
#define WEIR_NOT_FOUND SIZE_MAX

WEIR_STATIC inline weir_bytes weir_bytes_of(const void *data, size_t len)
{
    weir_bytes bytes = {(const uint8_t *)data, len, NULL};
    return bytes;
}

/** A view of `text`, without its terminator. NULL is empty. */
WEIR_STATIC inline weir_bytes weir_bytes_of_text(const char *text)
{
    return weir_bytes_of(text, text ? strlen(text) : 0);
}

/** A view of all of `block`. It adds no reference. */
WEIR_STATIC inline weir_bytes weir_bytes_of_block(weir_block *block)
{
    weir_bytes bytes = {weir_block_data(block), weir_block_capacity(block), block};
    return bytes;
}

/** Drops the first `len` bytes, or all if there are fewer. */
WEIR_STATIC inline void weir_bytes_skip(weir_bytes *from, size_t len)
{
    if (len > from->len)
        len = from->len;
    if (len) {
        from->data += len;
        from->len -= len;
    }
}

/** Splits off the first `len` bytes, or all if there are fewer. The result is borrowed. */
WEIR_STATIC inline weir_bytes weir_bytes_take(weir_bytes *from, size_t len)
{
    weir_bytes front = {from->data, len < from->len ? len : from->len, from->block};
    weir_bytes_skip(from, front.len);
    return front;
}

/** Borrows `len` bytes from `offset` on. Returns 0, or WEIR_EBOUNDS. */
WEIR_STATIC inline int weir_bytes_slice(const weir_bytes *bytes, size_t offset, size_t len, weir_bytes *slice)
{
    weir_bytes rest = *bytes;
    if (offset > rest.len || len > rest.len - offset)
        return WEIR_EBOUNDS;
    weir_bytes_skip(&rest, offset);
    *slice = weir_bytes_take(&rest, len);
    return 0;
}

WEIR_STATIC inline bool weir_bytes_starts_with(const weir_bytes *bytes, const void *data, size_t len)
{
    return len <= bytes->len && (len == 0 || memcmp(bytes->data, data, len) == 0);
}

WEIR_STATIC inline bool weir_bytes_equal(const weir_bytes *a, const weir_bytes *b)
{
    return a->len == b->len && weir_bytes_starts_with(a, b->data, b->len);
}

WEIR_INLINE bool weir_bytes_equal_text(const weir_bytes *bytes, const char *text)
{
    size_t len = strlen(text);
    return bytes->len == len && (len == 0 || memcmp(bytes->data, text, len) == 0);
}

/** Orders bytes as a dictionary does, for sorting and search trees. Returns below 0, 0 or above 0. */
WEIR_STATIC inline int weir_bytes_compare(const weir_bytes *a, const weir_bytes *b)
{
    size_t len = a->len < b->len ? a->len : b->len;
    int order = len ? memcmp(a->data, b->data, len) : 0;
    return order ? order : (a->len > b->len) - (a->len < b->len);
}

/** The offset of the first `byte` at or after offset `from`, or WEIR_NOT_FOUND. */
WEIR_STATIC inline size_t weir_bytes_find_byte(const weir_bytes *bytes, size_t from, uint8_t byte)
{
    const void *found = from < bytes->len ? memchr(bytes->data + from, byte, bytes->len - from) : NULL;
    return found ? (size_t)((const uint8_t *)found - bytes->data) : WEIR_NOT_FOUND;
}

/** The offset of the first `needle` at or after offset `from`, or WEIR_NOT_FOUND. It takes linear time. */
size_t weir_bytes_find(const weir_bytes *bytes, size_t from, const void *needle, size_t len);

/** Whether keeping would add a reference, not copy: there are 4 KiB or more, and 1/16 of their block. */
bool weir_bytes_worth_sharing(const weir_bytes *bytes);

/**
 * Makes bytes that outlive their source. A large piece is referenced. A small one, or one with no block, is
 * copied, so that it pins nothing large; the copy comes from its block's pool, or else the default one.
 *
 * Ownership: release `*kept`, on any thread. It may be advanced or shortened meanwhile.
 * Returns:   0, or WEIR_ENOMEM.
 */
int weir_bytes_keep(const weir_bytes *bytes, weir_bytes *kept);

/** As weir_bytes_keep, but always copies, into `pool`. */
int weir_bytes_copy(const weir_bytes *bytes, weir_pool *pool, weir_bytes *copy);

/** Releases bytes that were kept, and empties them, so that a second release does nothing. */
WEIR_STATIC inline void weir_bytes_release(weir_bytes *kept)
{
    weir_block *block = kept->block;
    *kept = weir_bytes_of(NULL, 0);
    if (block)
        weir_block_release(block);
}

/**
 * Writes lines of offset, hex and ASCII, as `hexdump -C` does, into `text`, which has `size` bytes.
 *
 * Returns: as snprintf, the length of the whole dump. What does not fit is cut, and the text is terminated.
 */
size_t weir_bytes_hex_dump(const weir_bytes *bytes, char *text, size_t size);

WEIR_END_DECLS

#include <weir/buffer/reader.h>
#endif
