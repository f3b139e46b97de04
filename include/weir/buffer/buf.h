/* buf.h: a growing buffer, filled at its end and read from its front.
 *
 * It is a value, for the stack or a handler's state, with one owner: move it, but never use two copies. All
 * zero is an empty buffer on the default pool. Bytes that were kept from it never change; borrowed views of
 * it last until it is next changed. Every call works on any thread, one at a time for each buffer.
 *
 * A call that fails changes nothing. Its code is one of:
 *   WEIR_ENOMEM    memory is short, or the pool is at its cap.
 *   WEIR_ETOOLONG  the buffer would hold more than `max_bytes`.
 *   WEIR_EBOUNDS   an offset lies outside the buffer, or a number does not fit its layout.
 *   WEIR_EINVAL    a float was given a layout that holds none. */
#ifndef WEIR_BUFFER_BUF_H
#define WEIR_BUFFER_BUF_H

#include <weir/buffer/bytes.h>

WEIR_BEGIN_DECLS

typedef struct weir_buf {
    /** What is readable. Consume it from the front with bytes.h's calls, but do not assign or release it. */
    weir_bytes bytes;
    size_t room;      /**< How much can follow `bytes` in place. Read only. */
    weir_pool *pool;  /**< Borrowed: it must live as long as the buffer may grow. */
    size_t max_bytes; /**< The most that may be readable at once. Set it at any time. 0 means no limit. */
} weir_buf;

/** An empty buffer that will grow in `pool`. It allocates nothing yet. */
WEIR_STATIC inline weir_buf weir_buf_in(weir_pool *pool)
{
    weir_buf buf = {{NULL, 0, NULL}, 0, pool, 0};
    return buf;
}

/** Gives up the storage. The buffer is then empty and can be used again, with the same pool and limit. */
WEIR_STATIC inline void weir_buf_release(weir_buf *buf)
{
    buf->room = 0;
    weir_bytes_release(&buf->bytes);
}

/** Empties the buffer, and hands its bytes over without a copy. Ownership: release the result. */
WEIR_STATIC inline weir_bytes weir_buf_detach(weir_buf *buf)
{
    weir_bytes bytes = buf->bytes;
    buf->bytes = weir_bytes_of(NULL, 0);
    buf->room = 0;
    return bytes;
}

/** Sees to it that `len` more bytes can be added without failing. Formatting needs one to spare. */
int weir_buf_ensure(weir_buf *buf, size_t len);

/** Whether `len` more bytes, at least one, fit without growing. */
WEIR_STATIC inline bool weir_buf_fits(const weir_buf *buf, size_t len)
{
    return len - 1 < buf->room && buf->bytes.len + len - 1 <= buf->max_bytes - 1;
}

/** Points `*room` at `len` bytes or more after the end, to be filled in place and then committed. */
WEIR_STATIC inline int weir_buf_reserve(weir_buf *buf, size_t len, uint8_t **room)
{
    int err = weir_buf_fits(buf, len) ? 0 : weir_buf_ensure(buf, len ? len : buf->bytes.data == NULL);
    if (!err)
        *room = (uint8_t *)(uintptr_t)(buf->bytes.data + buf->bytes.len);
    return err;
}

/** Makes the first `len` reserved bytes readable. It never goes beyond `room`. */
WEIR_STATIC inline void weir_buf_commit(weir_buf *buf, size_t len)
{
    if (len > buf->room)
        len = buf->room;
    buf->bytes.len += len;
    buf->room -= len;
}

/** Copies bytes to the end, in amortised linear time. They may be the buffer's own. */
int weir_buf_append(weir_buf *buf, const void *data, size_t len);

WEIR_STATIC inline int weir_buf_append_text(weir_buf *buf, const char *text)
{
    return weir_buf_append(buf, text, strlen(text));
}

/** As weir_buf_append, but an empty buffer with no room for them references bytes that are worth sharing. */
int weir_buf_append_bytes(weir_buf *buf, const weir_bytes *bytes);

/** Appends formatted text, with no terminator. No argument may point into the buffer. */
int weir_buf_printf(weir_buf *buf, const char *format, ...) WEIR_PRINTF(2, 3);
int weir_buf_vprintf(weir_buf *buf, const char *format, va_list arguments) WEIR_PRINTF(2, 0);

/** Appends a number. */
WEIR_INLINE int weir_buf_write_uint(weir_buf *buf, weir_layout layout, uint64_t value)
{
    size_t len = weir_number_size(layout, value);
    uint8_t *room = NULL;
    int err = len ? weir_buf_reserve(buf, len, &room) : WEIR_EBOUNDS;
    if (!err)
        weir_buf_commit(buf, weir_number_store(room, layout, value));
    return err;
}

WEIR_INLINE int weir_buf_write_int(weir_buf *buf, weir_layout layout, int64_t value)
{
    return weir_buf_write_uint(buf, layout, weir_number_of_int(layout, value));
}

WEIR_INLINE int weir_buf_write_float(weir_buf *buf, weir_layout layout, double value)
{
    if (!weir_layout_holds_float(layout))
        return WEIR_EINVAL;
    return weir_buf_write_uint(buf, layout, weir_number_of_float(layout, value));
}

/** Points `*data` at the readable bytes, to be changed in place. If they are shared, it copies them first. */
int weir_buf_edit(weir_buf *buf, uint8_t **data);

/** Overwrite readable bytes from `offset` on. If they are shared, they are copied first. */
int weir_buf_set(weir_buf *buf, size_t offset, const void *data, size_t len);
int weir_buf_set_uint(weir_buf *buf, size_t offset, weir_layout layout, uint64_t value);
int weir_buf_set_int(weir_buf *buf, size_t offset, weir_layout layout, int64_t value);
int weir_buf_set_float(weir_buf *buf, size_t offset, weir_layout layout, double value);

/** Drops all but the first `len` readable bytes, if there are more. 0 clears the buffer for reuse. */
void weir_buf_truncate(weir_buf *buf, size_t len);

/**
 * Gives up the space of bytes already read. What remains moves to the front of its block, or to a smaller one
 * if it fills under a quarter. An empty buffer is released. Appending compacts as needed without this.
 */
int weir_buf_compact(weir_buf *buf);

WEIR_END_DECLS
#endif
