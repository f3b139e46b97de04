/* inflate.c: reads a block of fields, and checks it by RFC 9113 section 8.
 * A block is read to its end whatever is wrong with it, or the table would be out of step with the peer's. */
#include "http2/fields.h"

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

/* The inflater's own text lasts only until the next field. */
static inline int copy_text(struct head_store *store, weir_bytes *text)
{
    uint8_t *copy = take_text(store, text->len);
    if (!copy)
        return WEIR_ENOMEM;
    text->data = memcpy(copy, text->data, text->len);
    return 0;
}

static int append_field(struct head_store *store, struct head *head, weir_http_field field)
{
    if (head->fields.count == store->capacity) {
        weir_http_field *more = spill(store, 4 * store->capacity * sizeof *more);
        if (!more)
            return WEIR_ENOMEM;
        head->fields.items = store->items = memcpy(more, store->items, store->capacity * sizeof *more);
        store->capacity *= 4;
    }
    if (copy_text(store, &field.name) || copy_text(store, &field.value))
        return WEIR_ENOMEM;
    store->items[head->fields.count++] = field;
    return 0;
}

static inline weir_bytes *place_of_pseudo(struct head *head, const weir_bytes *name)
{
    return weir_bytes_equal_text(name, ":path")        ? &head->path
           : weir_bytes_equal_text(name, ":method")    ? &head->method
           : weir_bytes_equal_text(name, ":scheme")    ? &head->scheme
           : weir_bytes_equal_text(name, ":authority") ? &head->authority
           : weir_bytes_equal_text(name, ":status")    ? &head->status
                                                       : NULL;
}

static inline int take_pseudo(struct head_store *store, struct head *head, const weir_http_field *field)
{
    weir_bytes *place = place_of_pseudo(head, &field->name);
    if (!place || place->data || head->fields.count) {
        head->fault = "a pseudo-field is unknown, repeated or late";
        return 0;
    }
    head->has_pseudo = true;
    *place = field->value;
    return copy_text(store, place);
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

static inline const char *check_field(struct head *head, const weir_bytes *name, const weir_bytes *value)
{
    if (!nghttp2_check_header_name(name->data, name->len))
        return "a field's name is not a token in lower case";
    if (!weir_http_is_field_value(value) ||
        (value->len && (is_blank(value->data[0]) || is_blank(value->data[value->len - 1]))))
        return "a field's value holds a control character, or has space around it";
    if (is_connection_specific(name, value))
        return "a field is one that only HTTP/1 has";
    if (weir_bytes_equal_text(name, "content-length")) {
        uint64_t length;
        if (!parse_decimal(value, &length) || (head->has_length && length != head->content_length))
            return "its content-length is bad";
        head->has_length = true;
        head->content_length = length;
    } else if (weir_bytes_equal_text(name, "host")) {
        if (head->authority.data &&
            (head->authority.len != value->len ||
             strncasecmp((const char *)head->authority.data, (const char *)value->data, value->len) != 0))
            return "it names two hosts";
    } else if (weir_bytes_equal_text(name, "expect")) {
        head->expects_continue |= weir_http_text_is(value, "100-continue");
    } else if (weir_bytes_equal_text(name, "cookie")) {
        head->cookies++;
    }
    return NULL;
}

static inline int take_field(struct head_store *store, struct head *head, const weir_http_field *field)
{
    if (field->name.len && field->name.data[0] == ':')
        return take_pseudo(store, head, field);
    head->fault = check_field(head, &field->name, &field->value);
    int err = head->fault ? 0 : append_field(store, head, *field);
    if (!err && !head->fault && !head->authority.data && weir_bytes_equal_text(&field->name, "host"))
        head->authority = store->items[head->fields.count - 1].value;
    return err;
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

int head_inflate(nghttp2_hd_inflater *inflater, weir_bytes block, struct head_limits limits, weir_pool *pool,
                 struct head_store *store, struct head *head)
{
    store->pool = pool;
    store->text = store->usual_text;
    store->text_room = sizeof store->usual_text;
    store->last_block = NULL;
    store->items = store->usual_items;
    store->capacity = USUAL_FIELDS;
    *head = (struct head){.fields.items = store->items};

    for (size_t list_bytes = 0;;) {
        nghttp2_nv pair;
        int found = 0;
        ssize_t used = nghttp2_hd_inflate_hd2(inflater, &pair, &found, block.data, block.len, true);
        if (used < 0)
            return used == NGHTTP2_ERR_NOMEM ? WEIR_ENOMEM : WEIR_EPROTO;
        block.data += used;
        block.len -= (size_t)used;
        if ((found & NGHTTP2_HD_INFLATE_EMIT) && !head->too_large && !head->fault) {
            weir_http_field field = {weir_bytes_of(pair.name, pair.namelen),
                                     weir_bytes_of(pair.value, pair.valuelen)};
            list_bytes += pair.namelen + pair.valuelen + FIELD_OVERHEAD_BYTES;
            head->path_too_long = pair.valuelen > limits.path_bytes && NAME_IS(&field.name, ":path");
            head->too_large = list_bytes > limits.list_bytes || head->path_too_long;
            if (!head->too_large && take_field(store, head, &field))
                return WEIR_ENOMEM;
        }
        if (found & NGHTTP2_HD_INFLATE_FINAL)
            break;
    }
    nghttp2_hd_inflate_end_headers(inflater);
    return head->cookies > 1 ? join_cookies(store, head) : 0;
}

static inline bool is_path(const weir_bytes *path, const weir_bytes *method)
{
    if (!path->len || path->data[0] != '/')
        return weir_bytes_equal_text(path, "*") && weir_bytes_equal_text(method, "OPTIONS");
    return is_target(path);
}

const char *head_to_request(const struct head *head, bool ends, weir_http_request *request)
{
    if (head->status.data || !weir_http_is_token(&head->method))
        return "it has a :status, or no good :method";
    if (!is_authority(&head->authority))
        return "its :authority is bad";
    bool is_connect = weir_bytes_equal_text(&head->method, "CONNECT");
    if (is_connect ? head->path.data || head->scheme.data || !head->authority.len
                   : !weir_http_is_token(&head->scheme) || !is_path(&head->path, &head->method))
        return "its :scheme or :path is bad";
    if (ends && head->content_length)
        return "it ends before its content-length";
    *request = WEIR_HTTP_REQUEST(.method = head->method, .target = is_connect ? head->authority : head->path,
                                 .scheme = head->scheme, .authority = head->authority, .fields = head->fields,
                                 .content_length = head->content_length, .version = 20, .bodiless = ends);
    return NULL;
}

const char *head_to_response(const struct head *head, weir_http_response *response)
{
    uint64_t status;
    if (head->method.data || head->path.data || head->scheme.data ||
        (head->authority.data && !weir_http_find(head->fields, "host")))
        return "it has a request's pseudo-field";
    if (head->status.len != 3 || !parse_decimal(&head->status, &status) || status < 100 || status == 101)
        return "its :status is bad";
    *response = WEIR_HTTP_RESPONSE(.status = (int)status, .version = 20, .fields = head->fields,
                                   .content_length = head->content_length);
    return NULL;
}
