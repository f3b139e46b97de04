/* composite.c: a list of kept pieces. `parts` moves forward through its table as the front is consumed. */
#include "buffer/block.h"
#include "support/util.h"

#include <weir/buffer/composite.h>

enum { FIRST_TABLE_PARTS = 8, FIRST_COPY_BYTES = 128, MAX_COPY_BYTES = 16 << 10 };

void weir_composite_release(weir_composite *composite)
{
    for (size_t i = 0; i < composite->count; i++)
        weir_block_release(composite->parts[i].block);
    weir_block_release(composite->table);
    *composite = weir_composite_in(composite->pool);
}

static weir_bytes *table_start(const weir_block *table)
{
    return (weir_bytes *)(void *)table->data;
}

static int move_to_new_table(weir_composite *composite)
{
    size_t size = MAX(2 * composite->count, FIRST_TABLE_PARTS) * sizeof(weir_bytes);
    weir_block *table = weir_block_new(composite->pool, size);
    if (!table)
        return WEIR_ENOMEM;
    weir_bytes *parts = table_start(table);
    if (composite->count)
        memcpy(parts, composite->parts, composite->count * sizeof *parts);
    weir_block_release(composite->table);
    composite->table = table;
    composite->parts = parts;
    return 0;
}

static bool has_free_part(const weir_composite *composite)
{
    const weir_block *table = composite->table;
    return table &&
           composite->parts + composite->count < table_start(table) + table->capacity / sizeof(weir_bytes);
}

/* A run of small pieces goes into ever larger blocks; a lone header between large pieces gets a small one. */
static size_t next_copy_bytes(const weir_composite *composite)
{
    size_t last = composite->count ? composite->parts[composite->count - 1].block->capacity : 0;
    return last > MAX_COPY_BYTES ? FIRST_COPY_BYTES : MIN(MAX(2 * last, FIRST_COPY_BYTES), MAX_COPY_BYTES);
}

int weir_composite_append(weir_composite *composite, const weir_bytes *bytes)
{
    weir_bytes piece = *bytes; /* It may be one of the parts, which are about to move. */
    bool share = weir_bytes_worth_sharing(&piece);
    if (piece.len == 0)
        return 0;
    if (!share && piece.len <= composite->room) {
        weir_bytes *last = &composite->parts[composite->count - 1];
        memcpy((uint8_t *)(uintptr_t)last->data + last->len, piece.data, piece.len);
        last->len += piece.len;
        composite->room -= piece.len;
        composite->len += piece.len;
        return 0;
    }
    weir_block *copy =
        share ? NULL : weir_block_new(composite->pool, MAX(piece.len, next_copy_bytes(composite)));
    if ((!share && !copy) || (!has_free_part(composite) && move_to_new_table(composite) != 0)) {
        weir_block_release(copy);
        return WEIR_ENOMEM;
    }
    if (share)
        weir_block_retain(piece.block);
    else
        piece = (weir_bytes){memcpy(copy->data, piece.data, piece.len), piece.len, copy};
    composite->room = share ? 0 : copy->capacity - piece.len;
    composite->parts[composite->count++] = piece;
    composite->len += piece.len;
    return 0;
}

void weir_composite_skip(weir_composite *composite, size_t len)
{
    if (len >= composite->len) {
        weir_composite_release(composite);
        return;
    }
    composite->len -= len;
    for (; len >= composite->parts->len; composite->parts++, composite->count--) {
        len -= composite->parts->len;
        weir_block_release(composite->parts->block);
    }
    weir_bytes_skip(composite->parts, len);
}

/* A place in a composite. Its user sees to it that it never passes the end. */
struct cursor {
    const weir_bytes *part;
    size_t offset;
};

/* Borrows the next piece, of 1 to `len` bytes. */
static weir_bytes next_piece(struct cursor *cursor, size_t len)
{
    for (; cursor->offset >= cursor->part->len; cursor->part++)
        cursor->offset -= cursor->part->len;
    weir_bytes rest = *cursor->part;
    weir_bytes_skip(&rest, cursor->offset);
    weir_bytes piece = weir_bytes_take(&rest, len);
    cursor->offset += piece.len;
    return piece;
}

static bool holds(const weir_composite *composite, size_t offset, size_t len)
{
    return offset <= composite->len && len <= composite->len - offset;
}

int weir_composite_slice(const weir_composite *composite, size_t offset, size_t len, weir_composite *slice)
{
    if (!holds(composite, offset, len))
        return WEIR_EBOUNDS;
    weir_composite made = weir_composite_in(composite->pool);
    for (struct cursor cursor = {composite->parts, offset}; made.len < len;) {
        weir_bytes piece = next_piece(&cursor, len - made.len);
        int err = weir_composite_append(&made, &piece);
        if (err) {
            weir_composite_release(&made);
            return err;
        }
    }
    *slice = made;
    return 0;
}

int weir_composite_peek(const weir_composite *composite, size_t offset, size_t len, void *to)
{
    if (!holds(composite, offset, len))
        return WEIR_EBOUNDS;
    for (struct cursor cursor = {composite->parts, offset}; len;) {
        weir_bytes piece = next_piece(&cursor, len);
        to = mempcpy(to, piece.data, piece.len);
        len -= piece.len;
    }
    return 0;
}

int weir_composite_read(weir_composite *composite, size_t len, void *to)
{
    int err = weir_composite_peek(composite, 0, len, to);
    if (!err)
        weir_composite_skip(composite, len);
    return err;
}

static int peek_number(const weir_composite *composite, size_t offset, weir_layout layout, uint64_t *value,
                       size_t *size)
{
    uint8_t encoded[WEIR_NUMBER_MAX_BYTES] = {0};
    size_t len = offset < composite->len ? MIN(composite->len - offset, sizeof encoded) : 0;
    weir_bytes rest = weir_bytes_of(encoded, len);
    int err = weir_composite_peek(composite, offset, len, encoded);
    if (!err)
        err = weir_bytes_read_uint(&rest, layout, value);
    *size = len - rest.len;
    return err;
}

int weir_composite_peek_uint(const weir_composite *composite, size_t offset, weir_layout layout,
                             uint64_t *value)
{
    size_t size;
    return peek_number(composite, offset, layout, value, &size);
}

int weir_composite_read_uint(weir_composite *composite, weir_layout layout, uint64_t *value)
{
    size_t size;
    int err = peek_number(composite, 0, layout, value, &size);
    if (!err)
        weir_composite_skip(composite, size);
    return err;
}

/* The first `len` bytes reach beyond the first part, so that part's place is free for their copy. */
static int join_front(weir_composite *composite, size_t len)
{
    weir_block *block = weir_block_new(composite->pool, len);
    if (!block)
        return WEIR_ENOMEM;
    weir_composite_peek(composite, 0, len, block->data);
    size_t left = len;
    for (; composite->count && left >= composite->parts->len; composite->parts++, composite->count--) {
        left -= composite->parts->len;
        weir_block_release(composite->parts->block);
    }
    if (composite->count)
        weir_bytes_skip(composite->parts, left);
    else
        composite->room = block->capacity - len;
    *--composite->parts = (weir_bytes){block->data, len, block};
    composite->count++;
    return 0;
}

int weir_composite_join(weir_composite *composite, size_t len, weir_bytes *front)
{
    if (len > composite->len)
        return WEIR_EBOUNDS;
    int err = len && len > composite->parts->len ? join_front(composite, len) : 0;
    if (!err)
        *front =
            len ? (weir_bytes){composite->parts->data, len, composite->parts->block} : weir_bytes_of("", 0);
    return err;
}

static bool matches(struct cursor cursor, weir_bytes needle)
{
    while (needle.len) {
        weir_bytes piece = next_piece(&cursor, needle.len);
        if (!weir_bytes_starts_with(&needle, piece.data, piece.len))
            return false;
        weir_bytes_skip(&needle, piece.len);
    }
    return true;
}

size_t weir_composite_find(const weir_composite *composite, size_t from, const void *needle, size_t len)
{
    if (len == 0)
        return from <= composite->len ? from : WEIR_NOT_FOUND;
    for (struct cursor cursor = {composite->parts, from}; holds(composite, from, len);) {
        weir_bytes piece = next_piece(&cursor, SIZE_MAX);
        size_t at = weir_bytes_find(&piece, 0, needle, len);
        if (at != WEIR_NOT_FOUND)
            return from + at;
        /* What is left are matches that begin in this part and end in a later one. */
        for (at = piece.len - MIN(piece.len, len - 1); at < piece.len && holds(composite, from + at, len);
             at++)
            if (matches((struct cursor){cursor.part, cursor.offset - piece.len + at},
                        weir_bytes_of(needle, len)))
                return from + at;
        from += piece.len;
    }
    return WEIR_NOT_FOUND;
}
