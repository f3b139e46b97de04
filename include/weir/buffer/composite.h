/* composite.h: several pieces of bytes that read as one, and go out as one gathered send.
 *
 * It is a value with one owner: move it, but never use two copies. All zero is an empty composite on the
 * default pool. Every call works on any thread, one at a time for each composite. A call that fails changes
 * nothing; its code is WEIR_ENOMEM, or one of reader.h's. Finding an offset walks the parts before it. */
#ifndef WEIR_BUFFER_COMPOSITE_H
#define WEIR_BUFFER_COMPOSITE_H

#include <weir/buffer/bytes.h>

WEIR_BEGIN_DECLS

typedef struct weir_composite {
    weir_bytes *parts; /**< Read only, like `count` and `len`. None is empty. */
    size_t count;
    size_t len;        /**< The bytes in all parts. */
    weir_pool *pool;   /**< Borrowed: it must live as long as the composite may grow. */
    weir_block *table; /**< Private: holds `parts`. */
    size_t room;       /**< Private: how much can follow the last part in place. */
} weir_composite;

/** An empty composite that will grow in `pool`. It allocates nothing yet. */
WEIR_STATIC inline weir_composite weir_composite_in(weir_pool *pool)
{
    weir_composite composite = {NULL, 0, 0, pool, NULL, 0};
    return composite;
}

/** A borrowed view of `parts`, none empty, to write or read as const. Never change or release it. */
WEIR_STATIC inline weir_composite weir_composite_of(weir_bytes *parts, size_t count)
{
    weir_composite composite = {parts, count, 0, NULL, NULL, 0};
    for (size_t i = 0; i < count; i++)
        composite.len += parts[i].len;
    return composite;
}

/** Releases every part. The composite is then empty and can be used again, with the same pool. */
void weir_composite_release(weir_composite *composite);

/** Keeps `bytes` at the end. A large piece is referenced; small ones are copied, and merge into one part. */
int weir_composite_append(weir_composite *composite, const weir_bytes *bytes);

/** Keeps `len` bytes from `offset` on as a new composite. Ownership: release `*slice`. */
int weir_composite_slice(const weir_composite *composite, size_t offset, size_t len, weir_composite *slice);

/** Drops the first `len` bytes, or all if there are fewer, and releases the parts that this uses up. */
void weir_composite_skip(weir_composite *composite, size_t len);

/** Copies the `len` bytes at `offset` to `to`, without advancing. */
int weir_composite_peek(const weir_composite *composite, size_t offset, size_t len, void *to);

/** Copies the first `len` bytes to `to`, and advances past them. */
int weir_composite_read(weir_composite *composite, size_t len, void *to);

/** As their namesakes in reader.h. number.h turns the result into a signed or floating-point number. */
int weir_composite_peek_uint(const weir_composite *composite, size_t offset, weir_layout layout,
                             uint64_t *value);
int weir_composite_read_uint(weir_composite *composite, weir_layout layout, uint64_t *value);

/**
 * Borrows the first `len` bytes as one view, for any call of bytes.h, without advancing. If they span parts,
 * they are first joined by a copy. The view lasts until the composite is next changed.
 */
int weir_composite_join(weir_composite *composite, size_t len, weir_bytes *front);

/** The offset of the first `needle` at or after offset `from`, even across parts, or WEIR_NOT_FOUND. */
size_t weir_composite_find(const weir_composite *composite, size_t from, const void *needle, size_t len);

WEIR_END_DECLS
#endif
