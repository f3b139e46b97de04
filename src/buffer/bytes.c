/* bytes.c: searching, keeping and dumping views. */
#include "buffer/block.h"
#include "support/util.h"

#include <stdio.h>
#include <weir/buffer/bytes.h>

enum { MIN_SHARED_BYTES = 4096, MAX_PINNED_RATIO = 16, DUMP_ROW_BYTES = 16 };

size_t weir_bytes_find(const weir_bytes *bytes, size_t from, const void *needle, size_t len)
{
    if (from > bytes->len || len > bytes->len - from)
        return WEIR_NOT_FOUND;
    if (len == 0)
        return from;
    const uint8_t *found = memmem(bytes->data + from, bytes->len - from, needle, len);
    return found ? (size_t)(found - bytes->data) : WEIR_NOT_FOUND;
}

bool weir_bytes_worth_sharing(const weir_bytes *bytes)
{
    return bytes->len >= MIN_SHARED_BYTES && bytes->block &&
           bytes->block->capacity / MAX_PINNED_RATIO <= bytes->len;
}

int weir_bytes_copy(const weir_bytes *bytes, weir_pool *pool, weir_bytes *copy)
{
    if (bytes->len == 0) {
        /* Not NULL, which memcpy and its kin refuse even for no bytes. */
        *copy = weir_bytes_of("", 0);
        return 0;
    }
    weir_block *block = weir_block_new(pool, bytes->len);
    if (!block)
        return WEIR_ENOMEM;
    memcpy(block->data, bytes->data, bytes->len);
    *copy = (weir_bytes){block->data, bytes->len, block};
    return 0;
}

int weir_bytes_keep(const weir_bytes *bytes, weir_bytes *kept)
{
    if (!weir_bytes_worth_sharing(bytes))
        return weir_bytes_copy(bytes, bytes->block ? bytes->block->pool : NULL, kept);
    weir_block_retain(bytes->block);
    *kept = *bytes;
    return 0;
}

static size_t format_row(char *line, size_t offset, weir_bytes row)
{
    static const char digits[] = "0123456789abcdef";
    char *end = line + snprintf(line, 17, "%08zx", offset);
    for (size_t i = 0; i < DUMP_ROW_BYTES; i++) {
        if (i % 8 == 0)
            *end++ = ' ';
        *end++ = ' ';
        *end++ = (char)(i < row.len ? digits[row.data[i] >> 4] : ' ');
        *end++ = (char)(i < row.len ? digits[row.data[i] & 15] : ' ');
    }
    end = stpcpy(end, "  |");
    for (size_t i = 0; i < row.len; i++)
        *end++ = (char)(row.data[i] >= ' ' && row.data[i] <= '~' ? row.data[i] : '.');
    return (size_t)(stpcpy(end, "|\n") - line);
}

size_t weir_bytes_hex_dump(const weir_bytes *bytes, char *text, size_t size)
{
    size_t total = 0;
    for (weir_bytes rest = *bytes; rest.len;) {
        char line[96];
        size_t offset = bytes->len - rest.len;
        size_t len = format_row(line, offset, weir_bytes_take(&rest, DUMP_ROW_BYTES));
        if (total < size)
            memcpy(text + total, line, MIN(len, size - total));
        total += len;
    }
    if (size)
        text[MIN(total, size - 1)] = '\0';
    return total;
}
