/* decode.c: reads a block of fields.
 * A block is read to its end even if it is too large, or the table would be out of step with the peer's. */
#include "http2/hpack/hpack.h"
#include "http2/hpack/literal.h"
#include "support/field_coding.h"

#include <weir/channel/fairness.h>

enum {
    STATIC_INDEXES = 62,
    USUAL_LIST_BYTES = 2048,
    NS_PER_LIST_BYTE = 1,
    MAX_STRING_BYTES = 64 * 1024 /* nghttp2 calls a longer name or value bad compression. */
};

/* Returns NULL if there is none, as for index 0, which also marks a place that is unused. */
static inline const nghttp2_nv *find_entry(struct hpack_decoder *decoder, size_t index)
{
    size_t place = index % RECENT_ENTRIES;
    if (decoder->recent_indexes[place] != index || !index) {
        decoder->recent_indexes[place] = (uint8_t)index;
        decoder->recent_entries[place] = nghttp2_hd_inflate_get_table_entry(decoder->table, index);
    }
    return decoder->recent_entries[place];
}

/* The table's entries are about to move, and some may go. */
static int forget_table(struct hpack_decoder *decoder, struct field_list *list)
{
    memset(decoder->kinds + STATIC_INDEXES, 0, SHORT_INDEXES - STATIC_INDEXES);
    memset(decoder->recent_indexes, 0, sizeof decoder->recent_indexes);
    for (size_t i = 0; list->borrows && i < list->count; i++)
        if (field_list_copy(list, &list->items[i]) != 0)
            return WEIR_ENOMEM;
    list->borrows = false;
    return 0;
}

/* Consumes a literal field if it is whole, and has a string that is too long for nghttp2. */
static bool skip_huge_literal(weir_bytes *block, bool inserts, uint64_t *name_index)
{
    weir_bytes rest = *block;
    if (!field_take_integer(&rest, inserts ? 0x3f : 0x0f, name_index))
        return false;
    uint64_t len, longest = 0;
    for (int strings = *name_index ? 1 : 2; strings; strings--) {
        if (!field_take_integer(&rest, 0x7f, &len) || len > rest.len)
            return false;
        weir_bytes_skip(&rest, (size_t)len);
        longest = MAX(longest, len);
    }
    if (longest > MAX_STRING_BYTES)
        *block = rest;
    return longest > MAX_STRING_BYTES;
}

/* RFC 7541 4.4: an entry that is larger than the table empties it. nghttp2 is given a shorter one of that
 * kind, with any HPACK_TABLE_BYTES bytes as its value. */
static int empty_table(struct hpack_decoder *decoder, const uint8_t *filler)
{
    static const uint8_t start[] = {0x41, 0x7f, 0x80 | (HPACK_TABLE_BYTES - 0x7f) % 128,
                                    (HPACK_TABLE_BYTES - 0x7f) / 128};
    nghttp2_nv pair;
    int found = 0;
    return nghttp2_hd_inflate_hd2(decoder->table, &pair, &found, start, sizeof start, false) < 0 ||
                   nghttp2_hd_inflate_hd2(decoder->table, &pair, &found, filler, HPACK_TABLE_BYTES, true) < 0
               ? WEIR_ENOMEM
               : 0;
}

static void note_too_large(struct field_list *list, const nghttp2_nv *last)
{
    field_list_note_too_large(list, last ? weir_bytes_of(last->name, last->namelen) : weir_bytes_of(NULL, 0));
}

/* Reads any field by way of nghttp2, whose text lasts only until the next. It leaves `pair` with no name if
 * the field is skipped, or if the block ends in a change of the table's size. */
static NOINLINE int decode_other(struct hpack_decoder *decoder, weir_bytes *block, struct field_list *list,
                                 nghttp2_nv *pair)
{
    /* RFC 7541 6.2.1, 6.3 and 4.2. */
    const uint8_t *start = block->data;
    bool inserts = (*start & 0xc0) == 0x40, resizes = (*start & 0xe0) == 0x20;
    if (resizes && (list->count || list->too_large))
        return WEIR_EPROTO;
    if ((inserts || resizes) && forget_table(decoder, list) != 0)
        return WEIR_ENOMEM;
    uint64_t name_index;
    if (block->len > MAX_STRING_BYTES && *start < HPACK_REFERENCE && !resizes &&
        skip_huge_literal(block, inserts, &name_index)) {
        note_too_large(list, nghttp2_hd_inflate_get_table_entry(decoder->table, (size_t)name_index));
        pair->name = NULL;
        return inserts ? empty_table(decoder, start) : 0;
    }
    int found = 0;
    ssize_t used = nghttp2_hd_inflate_hd2(decoder->table, pair, &found, block->data, block->len, true);
    if (used <= 0)
        return used == NGHTTP2_ERR_NOMEM ? WEIR_ENOMEM : WEIR_EPROTO;
    weir_bytes_skip(block, (size_t)used);
    if (!(found & NGHTTP2_HD_INFLATE_EMIT))
        pair->name = NULL;
    return 0;
}

/* Reads anything but a reference of one byte. It leaves `pair` as decode_other does, and sets `*lasts` if its
 * text will outlast the next field. */
static inline int decode_literal(struct hpack_decoder *decoder, weir_bytes *block, struct field_list *list,
                                 nghttp2_nv *pair, bool *lasts)
{
    bool is_never_indexed = block->data[0] >> 4 == 1; /* RFC 7541 6.2.3 */
    *lasts =
        list->text_room >= SHORT_LITERAL_BYTES && read_short_literal(decoder->table, block, list->text, pair);
    if (!*lasts) {
        weir_bytes rest = *block;
        int err = decode_other(decoder, &rest, list, pair);
        *block = rest;
        if (err)
            return err;
    } else if (pair->value == list->text) {
        field_list_take_text(list, pair->valuelen);
    }
    if (UNLIKELY(is_never_indexed) && pair->name)
        list->never_indexed |= weir_http_name_mark(&(weir_bytes){pair->name, pair->namelen, NULL});
    return 0;
}

/* `*kind` is worked out unless it is known. */
static inline int add_field(struct field_list *list, const nghttp2_nv *pair, uint8_t *kind, bool lasts)
{
    if (UNLIKELY(list->count == list->capacity) && field_list_grow(list) != 0)
        return WEIR_ENOMEM;
    size_t place = list->count++;
    weir_http_field *field = &list->items[place];
    *field = (weir_http_field){weir_bytes_of(pair->name, pair->namelen),
                               weir_bytes_of(pair->value, pair->valuelen)};
    if (!*kind)
        *kind = weir_http_field_kind(field);
    list->kinds[place] = *kind;
    return LIKELY(lasts && list->borrows) ? 0 : field_list_copy(list, field);
}

static inline bool fits(struct field_list *list, const nghttp2_nv *pair, size_t *list_bytes, size_t max_bytes)
{
    *list_bytes += pair->namelen + pair->valuelen + FIELD_OVERHEAD_BYTES;
    if (UNLIKELY(*list_bytes > max_bytes))
        note_too_large(list, pair);
    return *list_bytes <= max_bytes;
}

int hpack_decode(struct hpack_decoder *decoder, weir_bytes block, size_t max_list_bytes, weir_pool *pool,
                 struct field_list *list)
{
    field_list_begin(list, pool);
    size_t list_bytes = 0;
    while (block.len) {
        size_t index = block.data[0] - (size_t)HPACK_REFERENCE;
        int err = 0;
        if (LIKELY(index < SHORT_INDEXES)) {
            block.data++;
            block.len--;
            const nghttp2_nv *entry = find_entry(decoder, index);
            if (!entry)
                return WEIR_EPROTO;
            if (fits(list, entry, &list_bytes, max_list_bytes))
                err = add_field(list, entry, &decoder->kinds[index], true);
        } else {
            nghttp2_nv pair;
            bool lasts;
            err = decode_literal(decoder, &block, list, &pair, &lasts);
            if (!err && pair.name && fits(list, &pair, &list_bytes, max_list_bytes))
                err = add_field(list, &pair, &(uint8_t){0}, lasts);
        }
        if (err)
            return err;
    }
    nghttp2_hd_inflate_end_headers(decoder->table);
    /* One byte may stand for a field of 4 KiB, which handlers go on to check and copy. */
    if (UNLIKELY(list_bytes > USUAL_LIST_BYTES))
        weir_spend_share(MIN(list_bytes, max_list_bytes) * NS_PER_LIST_BYTE);
    return 0;
}
