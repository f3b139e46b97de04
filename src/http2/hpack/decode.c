/* decode.c: reads a block of fields, and checks it by RFC 9113 section 8.
 * A block is read to its end whatever is wrong with it, or the table would be out of step with the peer's. */
#include "http2/fields.h"
#include "http2/hpack/literal.h"

#include <sys/param.h>

enum { SPILL_BYTES = 16 * 1024, SPILL_HEADER_BYTES = 16 };

static void *spill(struct head_store *store, size_t size)
{
    weir_block *block = weir_block_new(store->pool, SPILL_HEADER_BYTES + size);
    if (!block)
        return NULL;
    *(weir_block **)(void *)weir_block_data(block) = store->last_block;
    store->last_block = block;
    return weir_block_data(block) + SPILL_HEADER_BYTES;
}

void head_store_release(struct head_store *store)
{
    while (store->last_block) {
        weir_block *block = store->last_block;
        store->last_block = *(weir_block **)(void *)weir_block_data(block);
        weir_block_release(block);
    }
}

static inline uint8_t *take_text(struct head_store *store, size_t len)
{
    if (len > store->text_room) {
        store->text_room = MAX(len, SPILL_BYTES);
        store->text = spill(store, store->text_room);
        if (!store->text)
            return NULL;
    }
    store->text += len;
    store->text_room -= len;
    return store->text - len;
}

static inline int copy_text(struct head_store *store, weir_bytes *text)
{
    uint8_t *copy = take_text(store, text->len);
    if (!copy)
        return WEIR_ENOMEM;
    text->data = memcpy(copy, text->data, text->len);
    return 0;
}

static int stop_borrowing(struct head_store *store, struct head *head)
{
    store->borrows = false;
    for (size_t i = 0; i < PSEUDO_FIELDS; i++)
        if (head->pseudo[i].data && copy_text(store, &head->pseudo[i]))
            return WEIR_ENOMEM;
    for (size_t i = 0; i < head->fields.count; i++)
        if (copy_text(store, &store->items[i].name) || copy_text(store, &store->items[i].value))
            return WEIR_ENOMEM;
    return 0;
}

static int grow_items(struct head_store *store, struct head *head)
{
    weir_http_field *more = spill(store, 4 * store->capacity * sizeof *more);
    if (!more)
        return WEIR_ENOMEM;
    head->fields.items = store->items = memcpy(more, store->items, store->capacity * sizeof *more);
    store->capacity *= 4;
    return 0;
}

static bool parse_decimal(const weir_bytes *text, uint64_t *value)
{
    enum { MOST_DIGITS = 18 };
    *value = 0;
    for (size_t i = 0; i < text->len; i++) {
        unsigned digit = text->data[i] - (unsigned)'0';
        if (digit > 9 || i == MOST_DIGITS)
            return false;
        *value = *value * 10 + digit;
    }
    return text->len;
}

/* All that can be told of a field by itself. */
enum kind {
    KIND_UNKNOWN,
    KIND_PSEUDO, /* Plus an enum pseudo. */
    KIND_PLAIN = KIND_PSEUDO + PSEUDO_FIELDS,
    KIND_LENGTH,
    KIND_HOST,
    KIND_CONTINUE,
    KIND_COOKIE,
    KIND_BAD_PSEUDO,
    KIND_BAD_NAME,
    KIND_BAD_VALUE,
    KIND_OF_HTTP1
};

static inline enum kind classify_pseudo(const weir_bytes *name, const weir_bytes *value)
{
    if (weir_bytes_equal_text(name, ":path") && is_target(value))
        return KIND_PSEUDO + PATH;
    if (weir_bytes_equal_text(name, ":method") && weir_http_is_token(value))
        return KIND_PSEUDO + METHOD;
    if (weir_bytes_equal_text(name, ":scheme") && weir_http_is_token(value))
        return KIND_PSEUDO + SCHEME;
    if (weir_bytes_equal_text(name, ":authority") && is_authority(value))
        return KIND_PSEUDO + AUTHORITY;
    return weir_bytes_equal_text(name, ":status") ? KIND_PSEUDO + STATUS : KIND_BAD_PSEUDO;
}

static enum kind classify(const nghttp2_nv *pair)
{
    weir_bytes name = weir_bytes_of(pair->name, pair->namelen),
               value = weir_bytes_of(pair->value, pair->valuelen);
    if (name.len && name.data[0] == ':')
        return classify_pseudo(&name, &value);
    if (!nghttp2_check_header_name(name.data, name.len))
        return KIND_BAD_NAME;
    if (!weir_http_is_field_value(&value) ||
        (value.len && (is_blank(value.data[0]) || is_blank(value.data[value.len - 1]))))
        return KIND_BAD_VALUE;
    if (is_connection_specific(&name, &value))
        return KIND_OF_HTTP1;
    if (weir_bytes_equal_text(&name, "content-length"))
        return KIND_LENGTH;
    if (weir_bytes_equal_text(&name, "host"))
        return is_authority(&value) ? KIND_HOST : KIND_BAD_VALUE;
    if (weir_bytes_equal_text(&name, "expect") && weir_http_text_is(&value, "100-continue"))
        return KIND_CONTINUE;
    return weir_bytes_equal_text(&name, "cookie") ? KIND_COOKIE : KIND_PLAIN;
}

/* Notes what a field that is not plain says, and returns why that makes the head malformed, or NULL. */
static const char *note_field(struct head *head, enum kind kind, const weir_bytes *value)
{
    const weir_bytes *authority = &head->pseudo[AUTHORITY];
    uint64_t length;
    switch (kind) {
    case KIND_LENGTH:
        if (!parse_decimal(value, &length) || (head->has_length && length != head->content_length))
            return "its content-length is bad";
        head->has_length = true;
        head->content_length = length;
        return NULL;
    case KIND_HOST:
        if (head->has_host || (authority->data && (authority->len != value->len ||
                                                   strncasecmp((const char *)authority->data,
                                                               (const char *)value->data, value->len) != 0)))
            return "it names two hosts";
        head->has_host = true;
        return NULL;
    case KIND_CONTINUE:
        head->expects_continue = true;
        return NULL;
    case KIND_COOKIE:
        head->has_cookies = head->has_cookie;
        head->has_cookie = true;
        return NULL;
    case KIND_BAD_PSEUDO:
        return "a pseudo-field is unknown, or has a bad value";
    case KIND_BAD_NAME:
        return "a field's name is not a token in lower case";
    case KIND_BAD_VALUE:
        return "a field's value holds a character that it may not, or has space around it";
    default:
        return "a field is one that only HTTP/1 has";
    }
}

static inline int take_field(struct head_store *store, struct head *head, const nghttp2_nv *pair,
                             enum kind kind, bool copies)
{
    weir_bytes value = weir_bytes_of(pair->value, pair->valuelen);
    if (kind < KIND_PLAIN) {
        weir_bytes *place = &head->pseudo[kind - KIND_PSEUDO];
        if (place->data || head->fields.count)
            head->fault = "a pseudo-field is repeated, or late";
        head->has_pseudo = true;
        *place = value;
        return copies ? copy_text(store, place) : 0;
    }
    if (kind != KIND_PLAIN)
        head->fault = note_field(head, kind, &value);
    if (head->fields.count == store->capacity && grow_items(store, head))
        return WEIR_ENOMEM;
    weir_http_field *field = &store->items[head->fields.count++];
    *field = (weir_http_field){weir_bytes_of(pair->name, pair->namelen), value};
    return copies && (copy_text(store, &field->name) || copy_text(store, &field->value)) ? WEIR_ENOMEM : 0;
}

/* RFC 9113 8.2.3: cookies travel apart, and applications expect them in one field. */
static int join_cookies(struct head_store *store, struct head *head)
{
    size_t room = 0, kept = 0;
    for (size_t i = 0; i < head->fields.count; i++)
        if (weir_bytes_equal_text(&store->items[i].name, "cookie"))
            room += store->items[i].value.len + 2;
    uint8_t *text = take_text(store, room), *end = text;
    if (!text)
        return WEIR_ENOMEM;
    weir_http_field *joined = NULL;
    for (size_t i = 0; i < head->fields.count; i++) {
        weir_http_field field = store->items[i];
        bool is_cookie = weir_bytes_equal_text(&field.name, "cookie");
        if (!is_cookie || !joined)
            store->items[kept++] = field;
        if (!is_cookie)
            continue;
        if (!joined)
            joined = &store->items[kept - 1];
        if (end > text && field.value.len)
            end = mempcpy(end, "; ", 2);
        end = mempcpy(end, field.value.data, field.value.len);
        joined->value = weir_bytes_of(text, (size_t)(end - text));
    }
    head->fields.count = kept;
    return 0;
}

/* Reads any field by way of nghttp2. It leaves `pair` with no name if the block ends in a change of the
 * table's size, and the text lasts only until the next field. */
static __attribute__((noinline)) int inflate_other(struct inflater *inflater, weir_bytes *block,
                                                   bool is_first, struct head_store *store, struct head *head,
                                                   nghttp2_nv *pair)
{
    /* RFC 7541 6.2.1, 6.3 and 4.2. */
    bool inserts = (block->data[0] & 0xc0) == 0x40, resizes = (block->data[0] & 0xe0) == 0x20;
    if (resizes && !is_first)
        return WEIR_EPROTO;
    if (inserts || resizes) {
        memset(inflater->kinds + STATIC_INDEXES, KIND_UNKNOWN, SHORT_INDEXES - STATIC_INDEXES);
        if (store->borrows && stop_borrowing(store, head))
            return WEIR_ENOMEM;
    }
    int found = 0;
    ssize_t used = nghttp2_hd_inflate_hd2(inflater->hpack, pair, &found, block->data, block->len, true);
    if (used <= 0)
        return used == NGHTTP2_ERR_NOMEM ? WEIR_ENOMEM : WEIR_EPROTO;
    weir_bytes_skip(block, (size_t)used);
    if (!(found & NGHTTP2_HD_INFLATE_EMIT))
        pair->name = NULL;
    return 0;
}

static void begin_head(struct head_store *store, struct head *head, weir_pool *pool)
{
    store->pool = pool;
    store->borrows = true;
    store->text = store->usual_text;
    store->text_room = sizeof store->usual_text;
    store->last_block = NULL;
    store->items = store->usual_items;
    store->capacity = USUAL_FIELDS;
    static const struct head empty;
    *head = empty;
    head->fields.items = store->items;
}

int head_inflate(struct inflater *inflater, weir_bytes block, struct head_limits limits, weir_pool *pool,
                 struct head_store *store, struct head *head)
{
    begin_head(store, head, pool);
    for (size_t list_bytes = 0; block.len;) {
        size_t index = block.data[0] - (size_t)REFERENCE;
        nghttp2_nv literal;
        const nghttp2_nv *pair = &literal;
        bool copies = !store->borrows;
        uint8_t literal_kind = KIND_UNKNOWN, *kind = &literal_kind;
        if (index < SHORT_INDEXES) {
            pair = nghttp2_hd_inflate_get_table_entry(inflater->hpack, index);
            if (!pair)
                return WEIR_EPROTO;
            kind = &inflater->kinds[index];
            block.data++;
            block.len--;
        } else if (store->text_room >= SHORT_LITERAL_BYTES &&
                   read_short_literal(inflater->hpack, &block, store->text, &literal)) {
            if (literal.value == store->text)
                take_text(store, literal.valuelen);
        } else {
            copies = true;
            weir_bytes rest = block;
            int err = inflate_other(inflater, &rest, !list_bytes, store, head, &literal);
            if (err)
                return err;
            if (!literal.name)
                break;
            block = rest;
        }
        list_bytes += pair->namelen + pair->valuelen + FIELD_OVERHEAD_BYTES;
        if (head->too_large || head->fault)
            continue;
        if (*kind == KIND_UNKNOWN)
            *kind = (uint8_t)classify(pair);
        head->path_too_long = *kind == KIND_PSEUDO + PATH && pair->valuelen > limits.path_bytes;
        head->too_large = list_bytes > limits.list_bytes || head->path_too_long;
        if (!head->too_large && take_field(store, head, pair, *kind, copies))
            return WEIR_ENOMEM;
    }
    nghttp2_hd_inflate_end_headers(inflater->hpack);
    return head->has_cookies ? join_cookies(store, head) : 0;
}

const char *head_to_request(const struct head *head, bool ends, weir_http_request *request)
{
    const weir_bytes *method = &head->pseudo[METHOD], *path = &head->pseudo[PATH],
                     *scheme = &head->pseudo[SCHEME];
    const weir_bytes *authority =
        head->has_host ? weir_http_find(head->fields, "host") : &head->pseudo[AUTHORITY];
    if (head->pseudo[STATUS].data || !method->data)
        return "it has a :status, or no :method";
    bool is_connect = weir_bytes_equal_text(method, "CONNECT");
    bool has_path = (path->len && path->data[0] == '/') ||
                    (weir_bytes_equal_text(path, "*") && weir_bytes_equal_text(method, "OPTIONS"));
    if (is_connect ? path->data || scheme->data || !authority->len : !scheme->data || !has_path)
        return "its :scheme, :authority or :path is missing or out of place";
    if (ends && head->content_length)
        return "it ends before its content-length";
    *request = WEIR_HTTP_REQUEST(.method = *method, .target = is_connect ? *authority : *path,
                                 .scheme = *scheme, .authority = *authority, .fields = head->fields,
                                 .content_length = head->content_length, .version = 20, .bodiless = ends);
    return NULL;
}

const char *head_to_response(const struct head *head, weir_http_response *response)
{
    for (size_t i = 0; i < STATUS; i++)
        if (head->pseudo[i].data)
            return "it has a request's pseudo-field";
    uint64_t status;
    if (head->pseudo[STATUS].len != 3 || !parse_decimal(&head->pseudo[STATUS], &status) || status < 100 ||
        status == 101)
        return "its :status is bad";
    *response = WEIR_HTTP_RESPONSE(.status = (int)status, .version = 20, .fields = head->fields,
                                   .content_length = head->content_length);
    return NULL;
}
