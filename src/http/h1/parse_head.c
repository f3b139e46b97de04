/* parse_head.c: request lines, status lines and fields (RFC 9112 2 to 6). A scan never goes past a limit, so
 * the way that input is split cannot change which fault is found. */
#include "http/h1/parse.h"
#include "support/util.h"

enum { VERSION_LEN = sizeof "HTTP/1.1" - 1, CRLF_LEN = 2 };

struct saved_field {
    uint32_t name, name_len, value, value_len;
};

const struct http_fault *http_fault_of(enum http_step step)
{
    static const struct http_fault faults[] = {
        [HTTP_BAD_LINE] = {400, WEIR_EPROTO, "malformed first line"},
        [HTTP_BAD_TARGET] = {400, WEIR_EPROTO, "malformed target"},
        [HTTP_BAD_VERSION] = {505, WEIR_EPROTO, "not HTTP/1"},
        [HTTP_LONG_LINE] = {414, WEIR_ETOOLONG, "first line over the limit"},
        [HTTP_BAD_FIELD] = {400, WEIR_EPROTO, "malformed field"},
        [HTTP_LONG_FIELDS] = {431, WEIR_ETOOLONG, "fields over the limit"},
        [HTTP_BAD_HOST] = {400, WEIR_EPROTO, "missing, repeated or malformed Host"},
        [HTTP_BAD_LENGTH] = {400, WEIR_EPROTO, "malformed or conflicting Content-Length"},
        [HTTP_BAD_CODING] = {400, WEIR_EPROTO, "ambiguous Transfer-Encoding"},
        [HTTP_UNKNOWN_CODING] = {501, WEIR_ENOTSUP, "unknown transfer coding"},
        [HTTP_UNKNOWN_EXPECTATION] = {417, WEIR_ENOTSUP, "unknown expectation"},
        [HTTP_BAD_CHUNK] = {400, WEIR_EPROTO, "malformed chunk"},
        [HTTP_LONG_CHUNK_LINE] = {413, WEIR_ETOOLONG, "chunk extension over the limit"},
        [HTTP_CUT_SHORT] = {400, WEIR_ETRUNCATED, "the input ended early"},
        [HTTP_TOO_SLOW] = {408, WEIR_ETIMEDOUT, "the rest did not come"},
        [HTTP_NO_MEMORY] = {503, WEIR_ENOMEM, "no room for it"},
    };
    return &faults[step];
}

void http_parser_init(struct http_parser *parser, weir_pool *pool, const weir_http_codec_options *options)
{
    *parser = (struct http_parser){.saved_fields = weir_buf_in(pool),
                                   .max_line = (uint32_t)options->max_line_bytes,
                                   .max_headers = (uint32_t)options->max_header_bytes,
                                   .max_trailers = (uint32_t)options->max_trailer_bytes};
}

void http_parser_release(struct http_parser *parser)
{
    weir_buf_release(&parser->saved_fields);
}

/* `p` is where a scan stopped. Returns the length of the line ending there, 0 to wait, or -1. */
static inline int line_ending(const uint8_t *p, const uint8_t *end)
{
    if (end - p >= 2 && memcmp(p, "\r\n", 2) == 0)
        return 2;
    if (p == end || (*p == '\r' && p + 1 == end))
        return 0;
    return *p == '\n' ? 1 : -1;
}

static inline const uint8_t *first_line_limit(const struct http_parser *parser, const weir_bytes *input)
{
    return input->data + MIN(input->len, (size_t)parser->max_line + CRLF_LEN);
}

/* Finds the first line. On HTTP_DONE, `*len` is its length without the ending. */
static inline enum http_step scan_first_line(struct http_parser *parser, const weir_bytes *input,
                                             uint32_t *len)
{
    const uint8_t *base = input->data, *end = first_line_limit(parser, input);
    const uint8_t *p = http_scan(base, base + parser->scanned, end, HTTP_VALUE);
    *len = parser->scanned = (uint32_t)(p - base);
    if (*len > parser->max_line)
        return HTTP_LONG_LINE;
    int ending = line_ending(p, end);
    if (ending <= 0)
        return ending ? HTTP_BAD_LINE : HTTP_MORE;
    parser->fields_start = parser->line_start = parser->scanned = *len + (uint32_t)ending;
    return HTTP_DONE;
}

static inline enum http_step check_version(const uint8_t *p)
{
    if (memcmp(p, "HTTP/", 5) != 0 || !ascii_is_digit(p[5]) || p[6] != '.' || !ascii_is_digit(p[7]))
        return HTTP_BAD_LINE;
    return p[5] == '1' ? HTTP_DONE : HTTP_BAD_VERSION;
}

static inline int version_at(const uint8_t *p)
{
    return p[VERSION_LEN - 1] == '0' ? 10 : 11;
}

/* Returns where the target ends, or NULL unless the text begins with a method and a target. */
WEIR_INLINE const uint8_t *scan_method_and_target(struct http_parser *parser, const uint8_t *base,
                                                  const uint8_t *end)
{
    const uint8_t *space = http_skip_class(base, end, HTTP_TOKEN);
    if (space == base || space == end || *space != ' ')
        return NULL;
    const uint8_t *target = space + 1, *after = http_scan(base, target, end, HTTP_TARGET);
    parser->method_len = (uint32_t)(space - base);
    parser->target_len = (uint32_t)(after - target);
    return after == target ? NULL : after;
}

static NOINLINE enum http_step scan_any_request_line(struct http_parser *parser, const weir_bytes *input)
{
    uint32_t len;
    enum http_step step = scan_first_line(parser, input, &len);
    if (step != HTTP_DONE)
        return step;
    const uint8_t *end = input->data + len, *after = scan_method_and_target(parser, input->data, end);
    return after && end - after == 1 + VERSION_LEN && *after == ' ' ? check_version(after + 1)
                                                                    : HTTP_BAD_LINE;
}

/* The usual line comes whole, and needs no search for its end. */
static inline enum http_step scan_request_line(struct http_parser *parser, const weir_bytes *input)
{
    static const char usual_rest[] = " HTTP/1.1\r\n";
    const size_t rest_len = sizeof usual_rest - 1;
    const uint8_t *base = input->data, *end = first_line_limit(parser, input);
    const uint8_t *after = parser->scanned ? NULL : scan_method_and_target(parser, base, end);
    if (!after || (size_t)(end - after) < rest_len || memcmp(after, usual_rest, rest_len) != 0)
        return scan_any_request_line(parser, input);
    parser->fields_start = parser->line_start = parser->scanned = (uint32_t)(after + rest_len - base);
    return HTTP_DONE;
}

enum { STATUS_LEN = 3 };

static enum http_step scan_status_line(struct http_parser *parser, const weir_bytes *input)
{
    uint32_t len;
    enum http_step step = scan_first_line(parser, input, &len);
    if (step != HTTP_DONE)
        return step;
    uint32_t status_at = VERSION_LEN;
    while (status_at < len && input->data[status_at] == ' ')
        status_at++;
    uint32_t status_end = status_at + STATUS_LEN;
    const uint8_t *status = input->data + status_at;
    if (len < status_end || status_at == VERSION_LEN || status[0] == '0' || !ascii_is_digit(status[0]) ||
        !ascii_is_digit(status[1]) || !ascii_is_digit(status[2]) || (len > status_end && status[3] != ' '))
        return HTTP_BAD_LINE;
    parser->method_len = status_at;
    parser->target_len = len > status_end ? len - status_end - 1 : 0;
    return check_version(input->data);
}

static COLD bool save_fields(struct http_parser *parser, const uint8_t *base, const weir_http_field *fields,
                             size_t count)
{
    for (const weir_http_field *field = fields; field < fields + count; field++) {
        struct saved_field saved = {(uint32_t)(field->name.data - base), (uint32_t)field->name.len,
                                    (uint32_t)(field->value.data - base), (uint32_t)field->value.len};
        if (weir_buf_append(&parser->saved_fields, &saved, sizeof saved) != 0)
            return false;
    }
    return true;
}

/* Puts the saved fields ahead of those in `store`. */
static COLD bool restore_fields(struct http_parser *parser, const uint8_t *base,
                                struct http_field_store *store)
{
    if (!save_fields(parser, base, store->room, store->fields.count))
        return false;
    size_t count = parser->saved_fields.bytes.len / sizeof(struct saved_field);
    weir_http_field *fields = store->room;
    if (count > COUNT_OF(store->room)) {
        store->overflow = weir_block_new(parser->saved_fields.pool, count * sizeof *fields);
        if (!store->overflow)
            return false;
        fields = (weir_http_field *)(void *)weir_block_data(store->overflow);
    }
    for (size_t i = 0; i < count; i++) {
        struct saved_field saved;
        memcpy(&saved, parser->saved_fields.bytes.data + i * sizeof saved, sizeof saved);
        fields[i].name = weir_bytes_of(base + saved.name, saved.name_len);
        fields[i].value = weir_bytes_of(base + saved.value, saved.value_len);
    }
    store->fields = (weir_http_fields){fields, count};
    weir_buf_release(&parser->saved_fields);
    return true;
}

/* RFC 9112 5.1 and 5.2: trims each name, and joins each continued value with spaces. The input may be shared,
 * so the values are copied, and they are no longer than the `head_bytes` that they came in. */
static COLD bool tidy_fields(struct http_parser *parser, struct http_field_store *store, size_t head_bytes)
{
    weir_http_fields lines = store->fields;
    weir_block *block =
        weir_block_new(parser->saved_fields.pool, lines.count * sizeof(weir_http_field) + head_bytes);
    if (block) {
        weir_http_field *fields = (weir_http_field *)(void *)weir_block_data(block), *next = fields;
        uint8_t *text = (uint8_t *)(fields + lines.count);
        for (const weir_http_field *line = lines.items; line < lines.items + lines.count; line++) {
            if (line->name.len)
                *next++ = (weir_http_field){http_trim(line->name.data, line->name.data + line->name.len),
                                            weir_bytes_of(text, 0)};
            weir_bytes *value = &next[-1].value;
            if (value->len && line->value.len)
                *text++ = ' ';
            text = mempcpy(text, line->value.data, line->value.len);
            *value = http_between(value->data, text);
        }
        store->fields = (weir_http_fields){fields, (size_t)(next - fields)};
    }
    http_field_store_release(store);
    store->overflow = block;
    parser->untidy = false;
    return block;
}

/* Trailers are part of a chunked body, where a bare LF would let a proxy see the message end elsewhere. */
static inline int field_ending(const uint8_t *p, const uint8_t *end, bool is_trailer)
{
    int ending = line_ending(p, end);
    return ending == 1 && is_trailer ? -1 : ending;
}

/* `p` is a space behind a name. Returns the last of its run, where a later scan can safely go on. */
static COLD const uint8_t *last_space(const uint8_t *p, const uint8_t *end)
{
    while (p + 1 < end && http_is_space(p[1]))
        p++;
    return p;
}

/* Reads field lines up to the empty one, and then consumes all that was scanned. */
static enum http_step scan_fields(struct http_parser *parser, weir_bytes *input, bool is_trailer,
                                  struct http_field_store *store)
{
    uint32_t limit = is_trailer ? parser->max_trailers : parser->max_headers;
    size_t most = (size_t)parser->fields_start + limit + CRLF_LEN, count = 0;
    const uint8_t *base = input->data, *end = base + MIN(input->len, most);
    const uint8_t *p = base + parser->scanned, *line = base + parser->line_start;
    const uint8_t *colon = parser->colon ? base + parser->colon : NULL;
    int ending;
    for (;; line = p += ending, colon = NULL) {
        if (!colon) {
            p = http_scan(base, p, end, HTTP_TOKEN);
            if (p == line) {
                ending = field_ending(p, end, is_trailer);
                if (ending >= 0 || !parser->tidies || !http_is_space(*p) || p == base + parser->fields_start)
                    break;
                parser->untidy = true;
            } else if (p == end || *p != ':') {
                ending = p == end ? 0 : -1;
                if (p == end || !parser->tidies || !http_is_space(*p))
                    break;
                p = last_space(p, end);
                ending = p + 1 == end ? 0 : -1;
                if (ending == 0 || *++p != ':')
                    break;
                parser->untidy = true;
            }
            colon = p++;
        }
        p = http_scan(base, p, end, HTTP_VALUE);
        ending = field_ending(p, end, is_trailer);
        if (ending <= 0)
            break;
        if (count == COUNT_OF(store->room)) {
            if (!save_fields(parser, base, store->room, count))
                return HTTP_NO_MEMORY;
            count = 0;
        }
        store->room[count++] = (weir_http_field){http_between(line, colon), http_trim(colon + 1, p)};
    }
    if (ending < 0)
        return HTTP_BAD_FIELD;
    if (ending == 0) {
        if (input->len >= most)
            return HTTP_LONG_FIELDS;
        parser->scanned = (uint32_t)(p - base);
        parser->line_start = (uint32_t)(line - base);
        parser->colon = colon ? (uint32_t)(colon - base) : 0;
        return save_fields(parser, base, store->room, count) ? HTTP_MORE : HTTP_NO_MEMORY;
    }
    store->fields = (weir_http_fields){store->room, count};
    store->overflow = NULL;
    if (parser->saved_fields.bytes.len && !restore_fields(parser, base, store))
        return HTTP_NO_MEMORY;
    if (parser->untidy && !tidy_fields(parser, store, (size_t)(p - base)))
        return HTTP_NO_MEMORY;
    parser->scanned = parser->fields_start = parser->line_start = parser->colon = 0;
    weir_bytes_skip(input, (size_t)(p + ending - base));
    return HTTP_DONE;
}

enum http_step http_parse_trailers(struct http_parser *parser, weir_bytes *input,
                                   struct http_field_store *store)
{
    return scan_fields(parser, input, true, store);
}

/* Nothing may follow "chunked", not even itself. */
static bool note_codings(struct http_framing *framing, weir_bytes list)
{
    framing->has_coding = true;
    bool any = false;
    for (weir_bytes item; weir_http_list_next(&list, ',', &item); any = true) {
        if (framing->chunked)
            return false;
        framing->chunked = weir_http_text_is(&item, "chunked");
        framing->other_coding |= !framing->chunked;
    }
    return any;
}

static void note_connection(struct http_framing *framing, weir_bytes list)
{
    if (http_name_is(&list, "keep-alive")) {
        framing->keep_alive = true; /* Most clients send just this. */
        return;
    }
    for (weir_bytes item; weir_http_list_next(&list, ',', &item);) {
        framing->close |= weir_http_text_is(&item, "close");
        framing->keep_alive |= weir_http_text_is(&item, "keep-alive");
    }
}

WEIR_INLINE enum http_step read_framing(weir_http_fields fields, int version, struct http_framing *framing)
{
    *framing = (struct http_framing){.length = HTTP_UNKNOWN_LENGTH};
    for (const weir_http_field *field = fields.items; field < fields.items + fields.count; field++) {
        if (http_name_is(&field->name, "host")) {
            framing->many_hosts = framing->host != NULL;
            framing->host = &field->value;
        } else if (http_name_is(&field->name, "connection")) {
            note_connection(framing, field->value);
        } else if (http_name_is(&field->name, "content-length")) {
            if (!http_read_length(field->value, &framing->length))
                return HTTP_BAD_LENGTH;
        } else if (http_name_is(&field->name, "transfer-encoding")) {
            if (!note_codings(framing, field->value))
                return HTTP_BAD_CODING;
        } else if (http_name_is(&field->name, "upgrade")) {
            framing->upgrade = true;
        } else if (http_name_is(&field->name, "expect")) {
            framing->expects |= http_read_expectations(field->value);
        }
    }
    /* RFC 9112 6.1: either might be read in two ways along a chain of proxies. */
    return framing->has_coding && (framing->length != HTTP_UNKNOWN_LENGTH || version == 10) ? HTTP_BAD_CODING
                                                                                            : HTTP_DONE;
}

/* RFC 9112 3.2: the forms of target other than a path. */
static COLD bool read_special_target(weir_http_request *request)
{
    weir_bytes host, port;
    if (weir_bytes_equal_text(&request->method, "CONNECT")) {
        request->authority = request->target;
        return http_is_host_and_port(&request->target);
    }
    if (weir_bytes_equal_text(&request->target, "*"))
        return weir_bytes_equal_text(&request->method, "OPTIONS");
    return http_take_origin(&request->target, &request->scheme, &request->authority) &&
           http_split_authority(&request->authority, &host, &port) && host.len &&
           !weir_bytes_starts_with(&request->target, "#", 1);
}

/* http_is_authority, with a short cut for the usual form. `value` lies in the head that begins at `base`. */
static inline bool is_good_host(const uint8_t *base, const weir_bytes *value)
{
    const uint8_t *end = value->data + value->len, *p = http_scan(base, value->data, end, HTTP_HOST);
    if (p < end && *p == ':')
        while (++p < end && ascii_is_digit(*p))
            continue;
    return p == end || http_is_authority(value);
}

static inline enum http_step check_request(weir_http_request *request, struct http_framing *framing)
{
    enum http_step step = read_framing(request->fields, request->version, framing);
    if (step != HTTP_DONE)
        return step;
    if (framing->host ? framing->many_hosts || !is_good_host(request->method.data, framing->host)
                      : request->version > 10)
        return HTTP_BAD_HOST;
    if (framing->host)
        request->authority = *framing->host;
    if ((request->target.data[0] != '/' || weir_bytes_equal_text(&request->method, "CONNECT")) &&
        !read_special_target(request))
        return HTTP_BAD_TARGET;
    if (framing->other_coding)
        return framing->chunked ? HTTP_UNKNOWN_CODING : HTTP_BAD_CODING;
    return (framing->expects & HTTP_EXPECTS_OTHER) && request->version > 10 ? HTTP_UNKNOWN_EXPECTATION
                                                                            : HTTP_DONE;
}

static inline void begin_body(struct http_parser *parser, const struct http_framing *framing)
{
    parser->body_left = framing->length == HTTP_UNKNOWN_LENGTH ? 0 : framing->length;
    parser->body = framing->chunked    ? HTTP_CHUNK_START
                   : parser->body_left ? HTTP_BODY_COUNTED
                                       : HTTP_BODY_NONE;
}

enum http_step http_parse_request(struct http_parser *parser, weir_bytes *input, weir_http_request *request,
                                  struct http_framing *framing, struct http_field_store *store)
{
    const uint8_t *base = input->data;
    enum http_step step = parser->fields_start ? HTTP_DONE : scan_request_line(parser, input);
    if (step == HTTP_DONE)
        step = scan_fields(parser, input, false, store);
    if (step != HTTP_DONE)
        return step;

    /* A copy is quicker than the string instruction with which compilers clear a struct of this size. */
    static const weir_http_request blank = WEIR_TABLE(weir_http_request, );
    const uint8_t *target = base + parser->method_len + 1;
    memcpy(request, &blank, sizeof blank);
    request->method = weir_bytes_of(base, parser->method_len);
    request->target = weir_bytes_of(target, parser->target_len);
    request->version = version_at(target + parser->target_len + 1);
    request->fields = store->fields;
    step = check_request(request, framing);
    if (step != HTTP_DONE) {
        http_field_store_release(store);
        return step;
    }
    begin_body(parser, framing);
    request->content_length = parser->body_left;
    request->bodiless = parser->body == HTTP_BODY_NONE;
    return HTTP_DONE;
}

enum http_step http_parse_response(struct http_parser *parser, weir_bytes *input,
                                   weir_http_response *response, struct http_framing *framing,
                                   struct http_field_store *store)
{
    const uint8_t *base = input->data;
    enum http_step step = parser->fields_start ? HTTP_DONE : scan_status_line(parser, input);
    if (step == HTTP_DONE)
        step = scan_fields(parser, input, false, store);
    if (step != HTTP_DONE)
        return step;

    const uint8_t *digits = base + parser->method_len;
    *response =
        WEIR_HTTP_RESPONSE(.status = (digits[0] - '0') * 100 + (digits[1] - '0') * 10 + digits[2] - '0',
                           .version = version_at(base),
                           .reason = weir_bytes_of(digits + STATUS_LEN + 1, parser->target_len),
                           .fields = store->fields);
    step = read_framing(store->fields, response->version, framing);
    /* No request here offers another coding, and its bytes must not pass for the content. */
    if (step == HTTP_DONE && framing->other_coding)
        step = HTTP_UNKNOWN_CODING;
    if (step != HTTP_DONE) {
        http_field_store_release(store);
        return step;
    }
    begin_body(parser, framing);
    if (!framing->chunked && framing->length == HTTP_UNKNOWN_LENGTH)
        parser->body = HTTP_BODY_UNTIL_CLOSE;
    response->content_length = parser->body_left;
    return HTTP_DONE;
}
