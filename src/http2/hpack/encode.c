/* encode.c: writes a block of fields. Content-Length changes from head to head, and is kept out of the
 * table, so that most heads of a connection come to the same references as the one before. */
#include "http2/hpack/hpack.h"

/* Takes content-length from the end of the list, and returns its value or NULL. */
static inline const weir_bytes *take_length(weir_http_fields *fields)
{
    const weir_http_field *last = &fields->items[fields->count - 1];
    if (!weir_bytes_equal_text(&last->name, "content-length"))
        return NULL;
    fields->count--;
    return &last->value;
}

/* RFC 7541 6.2.2: a literal that is not indexed, under the static table's name 28. */
static inline uint8_t *put_length(uint8_t *p, const weir_bytes *digits)
{
    if (!digits)
        return p;
    *p++ = 15;
    *p++ = 28 - 15;
    *p++ = (uint8_t)digits->len;
    for (const uint8_t *digit = digits->data, *end = digit + digits->len; digit < end; digit++)
        *p++ = *digit;
    return p;
}

WEIR_INLINE bool same_word(const uint8_t *known, const uint8_t *given, size_t size)
{
    return memcmp(known, given, size) == 0;
}

/* Names and values are short, and a call to memcmp would cost more than the comparing. */
WEIR_INLINE bool same_text(const uint8_t *known, size_t len, const weir_bytes *given)
{
    const uint8_t *text = given->data;
    if (len != given->len)
        return false;
    if (len >= 8) {
        for (size_t i = 0; i + 8 < len; i += 8)
            if (!same_word(known + i, text + i, 8))
                return false;
        return same_word(known + len - 8, text + len - 8, 8);
    }
    if (len >= 4)
        return same_word(known, text, 4) && same_word(known + len - 4, text + len - 4, 4);
    for (size_t i = 0; i < len; i++)
        if (known[i] != text[i])
            return false;
    return true;
}

uint8_t *hpack_repeat(const struct hpack_encoder *encoder, weir_http_fields fields, uint8_t *to)
{
    const weir_bytes *length = take_length(&fields);
    /* After hpack_resize there is no reference, so the next block is nghttp2's, which states the new size. */
    if (fields.count > encoder->reference_count)
        return NULL;
    for (size_t i = 0; i < fields.count; i++) {
        const nghttp2_nv *entry = encoder->entries[i];
        if (!same_text(entry->name, entry->namelen, &fields.items[i].name) ||
            !same_text(entry->value, entry->valuelen, &fields.items[i].value))
            return NULL;
    }
    memcpy(to, encoder->references, sizeof encoder->references);
    return put_length(to + fields.count, length);
}

static int compress(struct hpack_encoder *encoder, const nghttp2_nv *pairs, size_t count,
                    const weir_bytes *length, weir_buf *block)
{
    uint8_t *to;
    size_t bound = nghttp2_hd_deflate_bound(encoder->table, pairs, count);
    int err = weir_buf_reserve(block, bound + LENGTH_FIELD_BYTES, &to);
    if (err)
        return err;
    ssize_t len = nghttp2_hd_deflate_hd(encoder->table, to, bound, pairs, count);
    if (len < 0)
        return WEIR_ENOMEM;
    /* Anything but a reference takes two bytes or more. */
    encoder->reference_count = (size_t)len == count && count <= REMEMBERED_FIELDS ? count : 0;
    for (size_t i = 0; i < encoder->reference_count; i++) {
        encoder->references[i] = to[i];
        encoder->entries[i] =
            nghttp2_hd_deflate_get_table_entry(encoder->table, to[i] - (size_t)HPACK_REFERENCE);
    }
    weir_buf_commit(block, (size_t)(put_length(to + len, length) - to));
    return 0;
}

int hpack_encode(struct hpack_encoder *encoder, weir_http_fields fields, uint16_t never_indexed,
                 weir_buf *block)
{
    const weir_bytes *length = take_length(&fields);
    weir_block *scratch = weir_block_new(block->pool, fields.count * sizeof(nghttp2_nv));
    if (!scratch)
        return WEIR_ENOMEM;
    nghttp2_nv *pairs = (nghttp2_nv *)(void *)weir_block_data(scratch);
    for (size_t i = 0; i < fields.count; i++) {
        const weir_http_field *field = &fields.items[i];
        uint8_t *name = (uint8_t *)(uintptr_t)field->name.data;
        uint8_t *value = field->value.len ? (uint8_t *)(uintptr_t)field->value.data : name;
        uint8_t flags = weir_http_is_never_indexed(never_indexed, &field->name) ? NGHTTP2_NV_FLAG_NO_INDEX
                                                                                : NGHTTP2_NV_FLAG_NONE;
        pairs[i] = (nghttp2_nv){name, value, field->name.len, field->value.len, flags};
    }
    int err = compress(encoder, pairs, fields.count, length, block);
    weir_block_release(scratch);
    return err;
}

int hpack_resize(struct hpack_encoder *encoder, uint32_t table_bytes)
{
    encoder->reference_count = 0;
    return nghttp2_hd_deflate_change_table_size(encoder->table, table_bytes) ? WEIR_ENOMEM : 0;
}
