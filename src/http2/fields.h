/* fields.h: heads and trailers, to and from their compressed blocks. nghttp2 does the compression (HPACK). */
#ifndef HTTP2_FIELDS_H
#define HTTP2_FIELDS_H

#include <nghttp2/nghttp2.h>
#include <weir/http.h>

enum { USUAL_FIELDS = 32, USUAL_TEXT_BYTES = 2048, FIELD_OVERHEAD_BYTES = 32 /* RFC 9113 6.5.2 */ };

#define LITERAL(text) weir_bytes_of(text, sizeof text - 1)

/* Whether `text` is `word` in any case. That is a literal in lower case, and most text fails at a glance. */
#define NAME_IS(text, word)                                                                                  \
    ((text)->len == sizeof word - 1 && ((text)->data[0] | 0x20) == word[0] && weir_http_text_is(text, word))

/* RFC 9113 8.2.2. */
static inline bool is_connection_specific(const weir_bytes *name, const weir_bytes *value)
{
    return NAME_IS(name, "connection") || NAME_IS(name, "keep-alive") || NAME_IS(name, "proxy-connection") ||
           NAME_IS(name, "transfer-encoding") || NAME_IS(name, "upgrade") ||
           (NAME_IS(name, "te") && !NAME_IS(value, "trailers"));
}

static inline bool is_blank(uint8_t byte)
{
    return byte == ' ' || byte == '\t';
}

#define EACH_BYTE(byte) (UINT64_MAX / 0xff * (byte))

/* Whether any of eight bytes is a space or a control character. */
static inline bool has_gap(const uint8_t *bytes)
{
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return ((word - EACH_BYTE('!')) | ((word ^ EACH_BYTE(0x7f)) - EACH_BYTE(1))) & ~word & EACH_BYTE(0x80);
}

static inline bool is_target(const weir_bytes *text)
{
    size_t i = 0;
    for (; i + 8 <= text->len; i += 8)
        if (has_gap(text->data + i))
            return false;
    for (; i < text->len; i++)
        if (text->data[i] <= ' ' || text->data[i] == 0x7f)
            return false;
    return true;
}

/* It may be empty, but may not name a user (RFC 9113 8.3.1). */
static inline bool is_authority(const weir_bytes *text)
{
    return !text->len ||
           (nghttp2_check_authority(text->data, text->len) && !memchr(text->data, '@', text->len));
}

/* hpack/decode.c */

enum pseudo { METHOD, PATH, SCHEME, AUTHORITY, STATUS, PSEUDO_FIELDS };

/* A block that has been read. It may point into that block, and lasts until the next is read. */
struct head {
    weir_bytes pseudo[PSEUDO_FIELDS]; /* One that is absent has no `data`. */
    weir_http_fields fields;
    uint64_t content_length;
    const char *fault; /* Why it is malformed (RFC 9113 8.1.1), or NULL. */
    bool has_cookie, has_cookies, has_host, has_pseudo, has_length, expects_continue, too_large,
        path_too_long;
};

/* What a head points to. Only an unusually large one takes memory beyond this. */
struct head_store {
    weir_pool *pool;
    bool borrows; /* The table has not changed during this block, so the head may point into it. */
    uint8_t *text;
    size_t text_room;
    weir_block *last_block; /* Each begins with a pointer to the one before. */
    weir_http_field *items;
    size_t capacity;
    weir_http_field usual_items[USUAL_FIELDS];
    uint8_t usual_text[USUAL_TEXT_BYTES];
};

enum { REFERENCE = 0x80, SHORT_INDEXES = 0x7f, STATIC_INDEXES = 62 };

struct inflater {
    nghttp2_hd_inflater *hpack;
    /* What each entry of the table was found to be, so that it is checked once and not in every head. */
    uint8_t kinds[SHORT_INDEXES];
};

struct head_limits {
    size_t path_bytes, list_bytes;
};

/* Returns 0, WEIR_ENOMEM, or WEIR_EPROTO for bad compression. Release `store` whatever the result. */
int head_inflate(struct inflater *inflater, weir_bytes block, struct head_limits limits, weir_pool *pool,
                 struct head_store *store, struct head *head);
void head_store_release(struct head_store *store);

/* These check a head for one use. They return why it is malformed, or NULL. */
const char *head_to_request(const struct head *head, bool ends, weir_http_request *request);
const char *head_to_response(const struct head *head, weir_http_response *response);

/* hpack/encode.c */

enum { REMEMBERED_FIELDS = 16 };

struct deflater {
    nghttp2_hd_deflater *hpack;
    /* The last block, if it was all one-byte references to the table, as a run of like heads soon is. */
    uint8_t references[REMEMBERED_FIELDS];
    const nghttp2_nv *entries[REMEMBERED_FIELDS]; /* The table changes only by a new block or a new size. */
    size_t reference_count;
};

/* A head to be written: what the protocol adds, and then those of `fields` that HTTP/2 can carry. */
struct draft {
    weir_http_field added[4];
    size_t added_count;
    weir_http_fields fields;
    uint64_t content_length;
    const weir_bytes *body; /* All of it, if it is small enough to go in the same write; or NULL. */
    bool states_length, drops_host;
};

static inline void draft_add(struct draft *draft, weir_bytes name, weir_bytes value)
{
    draft->added[draft->added_count++] = (weir_http_field){name, value};
}

/* The longest block that deflater_repeat writes. */
enum { MAX_REPEATED_BYTES = REMEMBERED_FIELDS + 3 + 20 };

/* Writes the block of a head that is like the last one, and returns its end. Otherwise returns NULL. */
uint8_t *deflater_repeat(const struct deflater *deflater, const struct draft *draft, uint8_t *to);

/* Appends the block of any head. After a failure the table is out of step with the peer's. */
int deflater_write(struct deflater *deflater, const struct draft *draft, weir_buf *block);

int deflater_resize(struct deflater *deflater, uint32_t table_bytes);

#endif
