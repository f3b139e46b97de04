/* encode.c: writes a block of fields. Content-Length changes from head to head, and is kept out of the
 * table, so that most heads of a connection come to the same references as the one before. */
#include "http2/fields.h"

enum { LENGTH_FIELD_BYTES = 3 + 20 };

static inline bool is_dropped(const struct draft *draft, const weir_http_field *field)
{
    return is_connection_specific(&field->name, &field->value) || NAME_IS(&field->name, "content-length") ||
           (draft->drops_host && NAME_IS(&field->name, "host"));
}

static inline uint8_t to_lower(uint8_t byte)
{
    return byte >= 'A' && byte <= 'Z' ? byte | 0x20 : byte;
}

/* RFC 7541 6.2.2: a literal that is not indexed, under the static table's name 28. */
static inline uint8_t *put_length(uint8_t *p, const struct draft *draft)
{
    if (!draft->states_length)
        return p;
    uint8_t digits = 1;
    for (uint64_t rest = draft->content_length; rest >= 10; rest /= 10)
        digits++;
    *p++ = 15;
    *p++ = 28 - 15;
    *p++ = digits;
    uint64_t rest = draft->content_length;
    for (uint8_t i = digits; i--; rest /= 10)
        p[i] = (uint8_t)('0' + rest % 10);
    return p + digits;
}

/* Makes the ASCII capitals of eight bytes small. */
WEIR_INLINE uint64_t lower_word(uint64_t word)
{
    uint64_t low = word & EACH_BYTE(0x7f);
    uint64_t capitals =
        (low + EACH_BYTE(0x80 - 'A')) & ~(low + EACH_BYTE(0x7f - 'Z')) & ~word & EACH_BYTE(0x80);
    return word | capitals >> 2;
}

WEIR_INLINE bool same_word(const uint8_t *known, const uint8_t *given, size_t size, bool lowers)
{
    uint64_t a = 0, b = 0;
    memcpy(&a, known, size);
    memcpy(&b, given, size);
    return a == (lowers ? lower_word(b) : b);
}

/* Names and values are short, and a call to memcmp would cost more than the comparing. */
WEIR_INLINE bool same_text(const uint8_t *known, size_t len, const weir_bytes *given, bool lowers)
{
    const uint8_t *text = given->data;
    if (len != given->len)
        return false;
    if (len >= 8) {
        for (size_t i = 0; i + 8 < len; i += 8)
            if (!same_word(known + i, text + i, 8, lowers))
                return false;
        return same_word(known + len - 8, text + len - 8, 8, lowers);
    }
    if (len >= 4)
        return same_word(known, text, 4, lowers) && same_word(known + len - 4, text + len - 4, 4, lowers);
    for (size_t i = 0; i < len; i++)
        if (known[i] != (lowers ? to_lower(text[i]) : text[i]))
            return false;
    return true;
}

WEIR_INLINE bool is_remembered(const struct deflater *deflater, size_t at, const weir_http_field *field,
                               bool lowers)
{
    if (at == deflater->reference_count)
        return false;
    const nghttp2_nv *entry = deflater->entries[at];
    return same_text(entry->name, entry->namelen, &field->name, lowers) &&
           same_text(entry->value, entry->valuelen, &field->value, false);
}

uint8_t *deflater_repeat(const struct deflater *deflater, const struct draft *draft, uint8_t *to)
{
    size_t count = 0;
    for (; count < draft->added_count; count++)
        if (!is_remembered(deflater, count, &draft->added[count], false))
            return NULL;
    for (size_t i = 0; i < draft->fields.count; i++)
        if (!is_dropped(draft, &draft->fields.items[i]) &&
            !is_remembered(deflater, count++, &draft->fields.items[i], true))
            return NULL;
    /* With no reference at all, a change of the table's size might be left unsaid. */
    if (!count)
        return NULL;
    memcpy(to, deflater->references, sizeof deflater->references);
    return put_length(to + count, draft);
}

/* Copies the name in lower case to `*names`, and leaves out space around the value, which HTTP/1 allows. */
static nghttp2_nv pair_of(const weir_http_field *field, uint8_t **names)
{
    uint8_t *name = *names;
    for (size_t i = 0; i < field->name.len; i++)
        name[i] = to_lower(field->name.data[i]);
    *names += field->name.len;
    weir_bytes value = field->value;
    while (value.len && is_blank(value.data[0]))
        weir_bytes_skip(&value, 1);
    while (value.len && is_blank(value.data[value.len - 1]))
        value.len--;
    return (nghttp2_nv){name, value.len ? (uint8_t *)(uintptr_t)value.data : name, field->name.len, value.len,
                        NGHTTP2_NV_FLAG_NONE};
}

static int compress(struct deflater *deflater, const struct draft *draft, const nghttp2_nv *pairs,
                    size_t count, weir_buf *block)
{
    uint8_t *to;
    size_t bound = nghttp2_hd_deflate_bound(deflater->hpack, pairs, count);
    int err = weir_buf_reserve(block, bound + LENGTH_FIELD_BYTES, &to);
    if (err)
        return err;
    ssize_t len = nghttp2_hd_deflate_hd(deflater->hpack, to, bound, pairs, count);
    if (len < 0)
        return WEIR_ENOMEM;
    /* Anything but a reference takes two bytes or more. */
    deflater->reference_count = (size_t)len == count && count <= REMEMBERED_FIELDS ? count : 0;
    for (size_t i = 0; i < deflater->reference_count; i++) {
        deflater->references[i] = to[i];
        deflater->entries[i] = nghttp2_hd_deflate_get_table_entry(deflater->hpack, to[i] - (size_t)REFERENCE);
    }
    weir_buf_commit(block, (size_t)(put_length(to + len, draft) - to));
    return 0;
}

int deflater_write(struct deflater *deflater, const struct draft *draft, weir_buf *block)
{
    size_t most = draft->added_count + draft->fields.count, name_bytes = 0, count = 0;
    for (size_t i = 0; i < draft->added_count; i++)
        name_bytes += draft->added[i].name.len;
    for (size_t i = 0; i < draft->fields.count; i++)
        name_bytes += draft->fields.items[i].name.len;
    weir_block *scratch = weir_block_new(block->pool, most * sizeof(nghttp2_nv) + name_bytes);
    if (!scratch)
        return WEIR_ENOMEM;
    nghttp2_nv *pairs = (nghttp2_nv *)(void *)weir_block_data(scratch);
    uint8_t *names = (uint8_t *)(pairs + most);
    for (size_t i = 0; i < draft->added_count; i++)
        pairs[count++] = pair_of(&draft->added[i], &names);
    for (size_t i = 0; i < draft->fields.count; i++)
        if (!is_dropped(draft, &draft->fields.items[i]))
            pairs[count++] = pair_of(&draft->fields.items[i], &names);
    int err = compress(deflater, draft, pairs, count, block);
    weir_block_release(scratch);
    return err;
}

int deflater_resize(struct deflater *deflater, uint32_t table_bytes)
{
    deflater->reference_count = 0;
    return nghttp2_hd_deflate_change_table_size(deflater->hpack, table_bytes) ? WEIR_ENOMEM : 0;
}
