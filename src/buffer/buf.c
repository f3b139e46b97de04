/* buf.c: grows and changes buffers. `room` lies beyond every view of the block, so it may be filled even
 * while the block is shared. Any other byte changes only when the buffer holds the sole reference. */
#include "buffer/pool.h"
#include "support/util.h"

#include <stdio.h>
#include <weir/buffer/buf.h>

enum { FIRST_BLOCK_BYTES = 256 };

static uint8_t *front_of(const weir_buf *buf)
{
    return (uint8_t *)(uintptr_t)buf->bytes.data;
}

/* The block is the buffer's alone, so all that follows the readable bytes is room. */
static void claim_room(weir_buf *buf)
{
    const weir_block *block = buf->bytes.block;
    buf->room = block->capacity - (size_t)(buf->bytes.data - block->data) - buf->bytes.len;
}

static void move_to_front(weir_buf *buf)
{
    buf->bytes.data = memmove(buf->bytes.block->data, buf->bytes.data, buf->bytes.len);
    claim_room(buf);
}

static int move_to_new_block(weir_buf *buf, size_t size)
{
    weir_block *block = weir_block_new(buf->pool, size);
    if (!block)
        return WEIR_ENOMEM;
    if (buf->bytes.len)
        memcpy(block->data, buf->bytes.data, buf->bytes.len);
    weir_block_release(buf->bytes.block);
    buf->bytes = (weir_bytes){block->data, buf->bytes.len, block};
    claim_room(buf);
    return 0;
}

static int check_limit(const weir_buf *buf, size_t len)
{
    size_t total;
    if (__builtin_add_overflow(buf->bytes.len, len, &total))
        return buf->max_bytes ? WEIR_ETOOLONG : WEIR_ENOMEM;
    return len && buf->max_bytes && total > buf->max_bytes ? WEIR_ETOOLONG : 0;
}

static int make_room(weir_buf *buf, size_t len)
{
    if (len <= buf->room)
        return 0;
    weir_block *block = buf->bytes.block;
    size_t held = buf->bytes.len;
    if (block_is_writable(block)) {
        claim_room(buf);
        if (len <= buf->room)
            return 0;
        /* Moving no more than has been read since the last move keeps appending linear. */
        size_t consumed = (size_t)(buf->bytes.data - block->data);
        if (consumed >= held && len <= consumed + buf->room) {
            move_to_front(buf);
            return 0;
        }
    }
    size_t size = MAX(2 * held, FIRST_BLOCK_BYTES);
    /* A little over the limit, or a full buffer would move for each byte that passes through it. */
    if (buf->max_bytes && buf->max_bytes < size)
        size = MIN(size, buf->max_bytes + buf->max_bytes / 4);
    size = MAX(size, held + len);
    if (block_is_writable(block) && buf->bytes.data == block->data && held + len > block->capacity &&
        pool_extend(block, held + len, size)) {
        claim_room(buf);
        return 0;
    }
    return move_to_new_block(buf, size);
}

int weir_buf_ensure(weir_buf *buf, size_t len)
{
    int err = check_limit(buf, len);
    return err ? err : make_room(buf, len);
}

/* If `data` lies in the buffer's block, returns a reference that keeps it there, unchanged. */
static weir_block *pin_if_own(const weir_buf *buf, const void *data)
{
    weir_block *block = buf->bytes.block;
    if (!block || (uintptr_t)data - (uintptr_t)block->data >= block->capacity)
        return NULL;
    weir_block_retain(block);
    return block;
}

static void append_in_room(weir_buf *buf, const void *data, size_t len)
{
    uint8_t *end = front_of(buf) + buf->bytes.len;
    buf->bytes.len += len;
    buf->room -= len;
    memcpy(end, data, len);
}

static NOINLINE int grow_and_append(weir_buf *buf, const void *data, size_t len)
{
    weir_block *pinned = pin_if_own(buf, data);
    int err = weir_buf_ensure(buf, len);
    if (!err && len)
        append_in_room(buf, data, len);
    weir_block_release(pinned);
    return err;
}

int weir_buf_append(weir_buf *buf, const void *data, size_t len)
{
    if (UNLIKELY(!weir_buf_fits(buf, len)))
        return grow_and_append(buf, data, len);
    append_in_room(buf, data, len);
    return 0;
}

int weir_buf_append_bytes(weir_buf *buf, const weir_bytes *bytes)
{
    /* Referencing would give up the room, which weir_buf_ensure may have promised. */
    if (buf->bytes.len || bytes->len <= buf->room || !weir_bytes_worth_sharing(bytes))
        return weir_buf_append(buf, bytes->data, bytes->len);
    int err = check_limit(buf, bytes->len);
    if (err)
        return err;
    weir_block_retain(bytes->block);
    weir_buf_release(buf);
    buf->bytes = *bytes;
    return 0;
}

int weir_buf_vprintf(weir_buf *buf, const char *format, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    /* Without room, short text goes by way of the stack rather than be formatted twice. */
    char small[FIRST_BLOCK_BYTES];
    bool in_place = buf->room > sizeof small;
    size_t size = in_place ? buf->room : sizeof small;
    int printed =
        vsnprintf(in_place ? (char *)front_of(buf) + buf->bytes.len : small, size, format, arguments);
    size_t len = (size_t)printed;
    int err = printed < 0 ? WEIR_EINVAL : check_limit(buf, len);
    if (!err && len < size && !in_place) {
        err = weir_buf_append(buf, small, len);
    } else if (!err) {
        if (len >= size && !(err = make_room(buf, len + 1)))
            vsnprintf((char *)front_of(buf) + buf->bytes.len, len + 1, format, again);
        weir_buf_commit(buf, err ? 0 : len);
    }
    va_end(again);
    return err;
}

int weir_buf_printf(weir_buf *buf, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int err = weir_buf_vprintf(buf, format, arguments);
    va_end(arguments);
    return err;
}

int weir_buf_edit(weir_buf *buf, uint8_t **data)
{
    /* With the same room, so that what weir_buf_ensure promised still holds. */
    bool must_copy = buf->bytes.len && !block_is_writable(buf->bytes.block);
    int err = must_copy ? move_to_new_block(buf, buf->bytes.len + buf->room) : 0;
    if (!err)
        *data = front_of(buf);
    return err;
}

int weir_buf_set(weir_buf *buf, size_t offset, const void *data, size_t len)
{
    if (offset > buf->bytes.len || len > buf->bytes.len - offset)
        return WEIR_EBOUNDS;
    if (len == 0)
        return 0;
    weir_block *pinned = block_is_writable(buf->bytes.block) ? NULL : pin_if_own(buf, data);
    uint8_t *front;
    int err = weir_buf_edit(buf, &front);
    if (!err)
        memmove(front + offset, data, len);
    weir_block_release(pinned);
    return err;
}

int weir_buf_set_uint(weir_buf *buf, size_t offset, weir_layout layout, uint64_t value)
{
    uint8_t encoded[WEIR_NUMBER_MAX_BYTES];
    if (!weir_number_size(layout, value))
        return WEIR_EBOUNDS;
    return weir_buf_set(buf, offset, encoded, weir_number_store(encoded, layout, value));
}

int weir_buf_set_int(weir_buf *buf, size_t offset, weir_layout layout, int64_t value)
{
    return weir_buf_set_uint(buf, offset, layout, weir_number_of_int(layout, value));
}

int weir_buf_set_float(weir_buf *buf, size_t offset, weir_layout layout, double value)
{
    if (!weir_layout_holds_float(layout))
        return WEIR_EINVAL;
    return weir_buf_set_uint(buf, offset, layout, weir_number_of_float(layout, value));
}

void weir_buf_truncate(weir_buf *buf, size_t len)
{
    if (len < buf->bytes.len) {
        buf->bytes.len = len;
        buf->room = 0;
    }
    if (!block_is_writable(buf->bytes.block))
        return;
    if (buf->bytes.len == 0)
        buf->bytes.data = buf->bytes.block->data;
    claim_room(buf);
}

int weir_buf_compact(weir_buf *buf)
{
    const weir_block *block = buf->bytes.block;
    if (buf->bytes.len == 0) {
        weir_buf_release(buf);
        return 0;
    }
    if (block->capacity > FIRST_BLOCK_BYTES && buf->bytes.len < block->capacity / 4)
        return move_to_new_block(buf, buf->bytes.len);
    if (buf->bytes.data == block->data)
        return 0;
    if (!block_is_writable(block))
        return move_to_new_block(buf, buf->bytes.len);
    move_to_front(buf);
    return 0;
}
