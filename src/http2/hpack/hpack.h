/* hpack.h: lists of fields, to and from their compressed blocks (RFC 7541). nghttp2 keeps the tables, and
 * codes all but the commonest fields. What a field means is for weir/http/rules.h. */
#ifndef HTTP2_HPACK_H
#define HTTP2_HPACK_H

#include "support/field_list.h"

#include <nghttp2/nghttp2.h>
#include <weir/http.h>

enum { HPACK_TABLE_BYTES = 4096, HPACK_REFERENCE = 0x80 };

/* decode.c */

enum { SHORT_INDEXES = 0x7f, RECENT_ENTRIES = 32 };

struct hpack_decoder {
    nghttp2_hd_inflater *table;
    /* The weir_http_field_kind of each entry, or 0, so that an entry is checked once and not in every head.
     */
    uint8_t kinds[SHORT_INDEXES];
    /* Entries that were last looked up, each at its index modulo their number. */
    uint8_t recent_indexes[RECENT_ENTRIES];
    const nghttp2_nv *recent_entries[RECENT_ENTRIES];
};

/* The list may point into the block and the table, so it lasts until the next is read. Release it whatever
 * the result, which is 0, WEIR_ENOMEM, or WEIR_EPROTO for bad compression. */
int hpack_decode(struct hpack_decoder *decoder, weir_bytes block, size_t max_list_bytes, weir_pool *pool,
                 struct field_list *list);

/* encode.c. Its lists are as a weir_http_framer gets them. */

enum { REMEMBERED_FIELDS = 16, LENGTH_FIELD_BYTES = 3 + 20 };

struct hpack_encoder {
    nghttp2_hd_deflater *table;
    /* The last block, if it was all one-byte references to the table, as a run of like heads soon is. */
    uint8_t references[REMEMBERED_FIELDS];
    const nghttp2_nv *entries[REMEMBERED_FIELDS]; /* The table changes only by a new block or a new size. */
    size_t reference_count;
};

/* The longest block that hpack_repeat writes. */
enum { MAX_REPEATED_BYTES = REMEMBERED_FIELDS + LENGTH_FIELD_BYTES };

/* Writes the block of a head that is like the last one, and returns its end. Otherwise returns NULL. */
uint8_t *hpack_repeat(const struct hpack_encoder *encoder, weir_http_fields fields, uint8_t *to);

/* Appends the block of any list. After a failure the table is out of step with the peer's. */
int hpack_encode(struct hpack_encoder *encoder, weir_http_fields fields, uint16_t never_indexed,
                 weir_buf *block);

int hpack_resize(struct hpack_encoder *encoder, uint32_t table_bytes);

#endif
