/* qpack.c: finds the lines of a section, and has nghttp3 code those that this thread has not met lately. */
#include "http3/qpack.h"
#include "support/field_coding.h"

#include <nghttp3/nghttp3.h>
#include <weir/base/memory.h>
#include <weir/base/slot.h>

enum {
    PREFIX_BYTES = 2,
    LINE_OVERHEAD_BYTES = 2 * 10, /* Two lengths, of up to 64 bits. */
    MEMOS = 64,
    MEMO_BYTES = 252
};

/* RFC 9204 4.5.1: a section that needs no entry of the dynamic table. */
static const uint8_t prefix[PREFIX_BYTES] = {0, 0};

/* A line, and the name and value that it stands for, back to back. All zero matches nothing. */
struct memo {
    uint8_t line_len, name_len, value_len, kind;
    uint8_t text[MEMO_BYTES];
};

struct coder {
    nghttp3_qpack_encoder *encoder; /* Each is made when it is needed, and freed when it fails. */
    nghttp3_buf prefix, line, instructions;
    nghttp3_qpack_decoder *decoder;
    nghttp3_qpack_stream_context *section; /* It has read a prefix, and never ends. */
    struct memo read[MEMOS], written[MEMOS];
};

/* nghttp3 0.8 leaks a new encoder or decoder, which it allocates first, if it cannot allocate the rest. */
static _Thread_local struct {
    bool is_due;
    void *memory;
} unfinished;

static void *allocate(size_t size, void *arg)
{
    void *memory = weir_malloc(size);
    if (unfinished.is_due)
        unfinished.memory = memory;
    unfinished.is_due = false;
    return memory;
}

static void release(void *memory, void *arg)
{
    if (memory == unfinished.memory)
        unfinished.memory = NULL;
    weir_free(memory);
}

static const nghttp3_mem allocator = {NULL, allocate, release, field_coder_calloc, field_coder_realloc};

static bool make_part(struct coder *coder, bool encoder)
{
    unfinished.is_due = true;
    int err = encoder ? nghttp3_qpack_encoder_new(&coder->encoder, 0, &allocator)
                      : nghttp3_qpack_decoder_new(&coder->decoder, 0, 0, &allocator);
    if (err)
        weir_free(unfinished.memory);
    unfinished.memory = NULL;
    return !err;
}

static void drop_encoder(struct coder *coder)
{
    if (coder->encoder)
        nghttp3_qpack_encoder_del(coder->encoder);
    coder->encoder = NULL;
}

static void drop_decoder(struct coder *coder)
{
    if (coder->section)
        nghttp3_qpack_stream_context_del(coder->section);
    if (coder->decoder)
        nghttp3_qpack_decoder_del(coder->decoder);
    coder->section = NULL;
    coder->decoder = NULL;
}

static void free_coder(void *arg)
{
    struct coder *coder = arg;
    drop_encoder(coder);
    drop_decoder(coder);
    nghttp3_buf_free(&coder->prefix, &allocator);
    nghttp3_buf_free(&coder->line, &allocator);
    nghttp3_buf_free(&coder->instructions, &allocator);
    weir_free(coder);
}

static struct coder *coder_of_thread(void)
{
    static weir_slot slot = WEIR_SLOT(free_coder);
    struct coder *coder = weir_slot_get(&slot);
    if (LIKELY(coder))
        return coder;
    coder = weir_calloc(1, sizeof *coder);
    if (coder && weir_slot_set(&slot, coder) == 0)
        return coder;
    weir_free(coder);
    return NULL;
}

/* A peer that makes lines collide only has them coded anew. */
static inline size_t hash_of(const weir_bytes *text)
{
    return text->len ? text->len * 7 + (size_t)text->data[0] + (size_t)text->data[text->len - 1] * 5 : 0;
}

static inline weir_http_field field_of(const struct memo *memo, const uint8_t *text)
{
    return (weir_http_field){weir_bytes_of(text, memo->name_len),
                             weir_bytes_of(text + memo->name_len, memo->value_len)};
}

static void memorize(struct memo *memo, weir_bytes line, const weir_http_field *field, uint8_t kind)
{
    if (line.len + field->name.len + field->value.len > MEMO_BYTES)
        return;
    memo->line_len = (uint8_t)line.len;
    memo->name_len = (uint8_t)field->name.len;
    memo->value_len = (uint8_t)field->value.len;
    memo->kind = kind;
    uint8_t *value = mempcpy(mempcpy(memo->text, line.data, line.len), field->name.data, field->name.len);
    if (field->value.len)
        memcpy(value, field->value.data, field->value.len);
}

/* Reading */

static inline bool skip_string(weir_bytes *section, uint8_t mask)
{
    uint64_t len;
    if (!field_take_integer(section, mask, &len) || len > section->len)
        return false;
    weir_bytes_skip(section, (size_t)len);
    return true;
}

/* RFC 9204 4.5.2, 4.5.4 and 4.5.6. Any other line refers to the dynamic table. */
static inline bool take_line(weir_bytes *section, weir_bytes *line)
{
    const uint8_t *start = section->data;
    uint64_t index;
    bool is_whole = (*start & 0xc0) == 0xc0 ? field_take_integer(section, 0x3f, &index)
                    : (*start & 0xd0) == 0x50
                        ? field_take_integer(section, 0x0f, &index) && skip_string(section, 0x7f)
                        : (*start & 0xe0) == 0x20 && skip_string(section, 0x07) && skip_string(section, 0x7f);
    *line = weir_bytes_of(start, (size_t)(section->data - start));
    return is_whole;
}

/* The N bit of either kind of literal. */
static inline bool is_never_indexed(uint8_t first)
{
    return (first & 0xe0) == 0x60 || (first & 0xf0) == 0x30;
}

static bool has_decoder(struct coder *coder)
{
    nghttp3_qpack_nv none;
    uint8_t flags;
    return coder->decoder || (make_part(coder, false) &&
                              nghttp3_qpack_stream_context_new(&coder->section, 0, &allocator) == 0 &&
                              nghttp3_qpack_decoder_read_request(coder->decoder, coder->section, &none,
                                                                 &flags, prefix, sizeof prefix, false) >= 0);
}

static weir_bytes text_of(const nghttp3_rcbuf *buffer)
{
    nghttp3_vec text = nghttp3_rcbuf_get_buf(buffer);
    return weir_bytes_of(text.base, text.len);
}

/* Returns also WEIR_ETOOLONG, for a name or value that nghttp3 does not take. */
static NOINLINE int decode_line(struct coder *coder, weir_bytes line, struct field_list *list,
                                weir_http_field *field)
{
    nghttp3_qpack_nv pair;
    uint8_t flags = 0;
    nghttp3_ssize used = has_decoder(coder)
                             ? nghttp3_qpack_decoder_read_request(coder->decoder, coder->section, &pair,
                                                                  &flags, line.data, line.len, false)
                             : NGHTTP3_ERR_NOMEM;
    if (used < 0 || !(flags & NGHTTP3_QPACK_DECODE_FLAG_EMIT)) {
        drop_decoder(coder);
        return used == NGHTTP3_ERR_NOMEM                    ? WEIR_ENOMEM
               : used == NGHTTP3_ERR_QPACK_HEADER_TOO_LARGE ? WEIR_ETOOLONG
                                                            : WEIR_EPROTO;
    }
    *field = (weir_http_field){text_of(pair.name), text_of(pair.value)};
    int err = field_list_copy(list, field);
    nghttp3_rcbuf_decref(pair.name);
    nghttp3_rcbuf_decref(pair.value);
    return err;
}

/* Fills the list's next place, without counting it. */
static inline int read_line(struct coder *coder, weir_bytes line, struct field_list *list)
{
    if (list->count == list->capacity && field_list_grow(list) != 0)
        return WEIR_ENOMEM;
    weir_http_field *field = &list->items[list->count];
    uint8_t *kind = &list->kinds[list->count];
    struct memo *memo = &coder->read[hash_of(&line) % MEMOS];
    if (memo->line_len == line.len && memcmp(memo->text, line.data, line.len) == 0) {
        size_t len = (size_t)memo->name_len + memo->value_len;
        uint8_t *text = field_list_take_text(list, len);
        if (!text)
            return WEIR_ENOMEM;
        *field = field_of(memo, memcpy(text, memo->text + line.len, len));
        *kind = memo->kind;
        return 0;
    }
    int err = decode_line(coder, line, list, field);
    if (err)
        return err;
    *kind = weir_http_field_kind(field);
    if (!is_never_indexed(line.data[0]))
        memorize(memo, line, field, *kind);
    return 0;
}

int qpack_decode(weir_bytes section, size_t max_list_bytes, weir_pool *pool, struct field_list *list)
{
    field_list_begin(list, pool);
    struct coder *coder = coder_of_thread();
    if (!coder)
        return WEIR_ENOMEM;
    /* With no entry to need, any base that is not negative will do. */
    uint64_t base;
    if (section.len < PREFIX_BYTES || section.data[0] || section.data[1] & 0x80)
        return WEIR_EPROTO;
    weir_bytes_skip(&section, 1);
    if (!field_take_integer(&section, 0x7f, &base))
        return WEIR_EPROTO;
    for (size_t list_bytes = 0; section.len && !list->too_large;) {
        weir_bytes line;
        int err = take_line(&section, &line) ? read_line(coder, line, list) : WEIR_EPROTO;
        if (err) {
            list->too_large = err == WEIR_ETOOLONG;
            return list->too_large ? 0 : err;
        }
        const weir_http_field *field = &list->items[list->count];
        if (UNLIKELY(is_never_indexed(line.data[0])))
            list->never_indexed |= weir_http_name_mark(&field->name);
        list_bytes += field->name.len + field->value.len + FIELD_OVERHEAD_BYTES;
        if (list_bytes > max_list_bytes)
            field_list_note_too_large(list, field->name);
        else
            list->count++;
    }
    return 0;
}

/* Writing */

size_t qpack_bound(weir_http_fields fields)
{
    size_t bound = PREFIX_BYTES;
    for (size_t i = 0; i < fields.count; i++)
        bound += fields.items[i].name.len + fields.items[i].value.len + LINE_OVERHEAD_BYTES;
    return bound;
}

/* A field that is never indexed has no `memo`: the time that a match saves could give its value away. */
static NOINLINE uint8_t *encode_line(struct coder *coder, const weir_http_field *field, struct memo *memo,
                                     uint8_t *to)
{
    uint8_t *name = (uint8_t *)(uintptr_t)field->name.data;
    uint8_t *value = field->value.len ? (uint8_t *)(uintptr_t)field->value.data : name;
    nghttp3_nv pair = {name, value, field->name.len, field->value.len,
                       memo ? NGHTTP3_NV_FLAG_NONE : NGHTTP3_NV_FLAG_NEVER_INDEX};
    nghttp3_buf_reset(&coder->prefix);
    nghttp3_buf_reset(&coder->line);
    if ((!coder->encoder && !make_part(coder, true)) ||
        nghttp3_qpack_encoder_encode(coder->encoder, &coder->prefix, &coder->line, &coder->instructions, 0,
                                     &pair, 1) != 0) {
        drop_encoder(coder);
        return NULL;
    }
    weir_bytes line = weir_bytes_of(coder->line.pos, nghttp3_buf_len(&coder->line));
    if (memo)
        memorize(memo, line, field, 0);
    return mempcpy(to, line.data, line.len);
}

uint8_t *qpack_encode(weir_http_fields fields, uint16_t never_indexed, uint8_t *to)
{
    struct coder *coder = coder_of_thread();
    to = coder ? mempcpy(to, prefix, sizeof prefix) : NULL;
    for (size_t i = 0; i < fields.count && to; i++) {
        const weir_http_field *field = &fields.items[i];
        if (UNLIKELY(weir_http_is_never_indexed(never_indexed, &field->name))) {
            to = encode_line(coder, field, NULL, to);
            continue;
        }
        struct memo *memo = &coder->written[(hash_of(&field->name) + 3 * hash_of(&field->value)) % MEMOS];
        weir_http_field known = field_of(memo, memo->text + memo->line_len);
        to = weir_bytes_equal(&known.name, &field->name) && weir_bytes_equal(&known.value, &field->value)
                 ? mempcpy(to, memo->text, memo->line_len)
                 : encode_line(coder, field, memo, to);
    }
    return to;
}
