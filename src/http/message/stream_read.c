/* stream_read.c: makes messages of the fields that a stream has read, and checks them (RFC 9113 section 8,
 * which RFC 9114 section 4 repeats). Nothing here touches the stream after `take` or `refuse`. */
#include "http/message/stream_field.h"

#include <strings.h>
#include <weir/buffer/buf.h>

enum kind {
    KIND_PLAIN = 1,
    KIND_METHOD,
    KIND_PATH,
    KIND_SCHEME,
    KIND_AUTHORITY,
    KIND_PROTOCOL,
    KIND_STATUS,
    KIND_LENGTH,
    KIND_HOST,
    KIND_EXPECT,
    KIND_COOKIE,
    KIND_BAD_PSEUDO,
    KIND_BAD_NAME,
    KIND_BAD_VALUE,
    KIND_OF_HTTP1,
    /* Added to another: the value has space around it. The RFCs forbid that, but nginx and Go send it and
     * browsers read it, so it is dropped as in HTTP/1. */
    KIND_PADDED = 0x80
};

enum { PSEUDO_FIELDS = KIND_STATUS - KIND_METHOD + 1 };

/* What a list of fields says. */
struct head {
    const weir_bytes *pseudo[PSEUDO_FIELDS];
    const weir_bytes *host;
    weir_http_field *items; /* Those after the pseudo-fields. */
    size_t count;
    uint64_t length;
    unsigned expects, cookies;
};

#define PSEUDO(head, kind) ((head)->pseudo[(kind)-KIND_METHOD])

static inline enum kind kind_of_pseudo(const weir_bytes *name, const weir_bytes *value)
{
    if (weir_bytes_equal_text(name, ":path") && http_is_all(value, HTTP_TARGET))
        return KIND_PATH;
    if (weir_bytes_equal_text(name, ":method") && weir_http_is_token(value))
        return KIND_METHOD;
    if (weir_bytes_equal_text(name, ":scheme") && weir_http_is_token(value))
        return KIND_SCHEME;
    if (weir_bytes_equal_text(name, ":authority") && http_is_authority(value))
        return KIND_AUTHORITY;
    if (weir_bytes_equal_text(name, ":protocol") && weir_http_is_token(value))
        return KIND_PROTOCOL;
    return weir_bytes_equal_text(name, ":status") ? KIND_STATUS : KIND_BAD_PSEUDO;
}

static bool has_capital(const weir_bytes *text)
{
    for (size_t i = 0; i < text->len; i++)
        if (ascii_lower(text->data[i]) != text->data[i])
            return true;
    return false;
}

static enum kind kind_of_trimmed(const weir_http_field *field)
{
    if (http_is_connection_specific(field))
        return KIND_OF_HTTP1;
    if (http_name_is(&field->name, "content-length"))
        return KIND_LENGTH;
    if (http_name_is(&field->name, "host"))
        return http_is_authority(&field->value) ? KIND_HOST : KIND_BAD_VALUE;
    if (http_name_is(&field->name, "expect"))
        return KIND_EXPECT;
    return http_name_is(&field->name, "cookie") ? KIND_COOKIE : KIND_PLAIN;
}

static NOINLINE uint8_t kind_of_regular(const weir_http_field *field)
{
    if (!weir_http_is_token(&field->name) || has_capital(&field->name))
        return KIND_BAD_NAME;
    if (!weir_http_is_field_value(&field->value))
        return KIND_BAD_VALUE;
    weir_http_field trimmed = {field->name, http_trimmed(&field->value)};
    return (uint8_t)(kind_of_trimmed(&trimmed) | (trimmed.value.len < field->value.len ? KIND_PADDED : 0));
}

uint8_t weir_http_field_kind(const weir_http_field *field)
{
    return field->name.len && field->name.data[0] == ':'
               ? (uint8_t)kind_of_pseudo(&field->name, &field->value)
               : kind_of_regular(field);
}

/* Notes what a field that is not plain says. Returns why that makes the list malformed, or NULL. */
static NOINLINE const char *note_field(struct head *head, unsigned kind, weir_bytes *value)
{
    if (kind & KIND_PADDED)
        *value = http_trimmed(value);
    switch (kind & ~(unsigned)KIND_PADDED) {
    case KIND_PLAIN:
        return NULL;
    case KIND_LENGTH:
        return http_read_length(*value, &head->length) ? NULL : "its content-length is bad";
    case KIND_HOST:
        if (head->host ||
            (PSEUDO(head, KIND_AUTHORITY) && !http_same_text(PSEUDO(head, KIND_AUTHORITY), value)))
            return "it names two hosts";
        head->host = value;
        return NULL;
    case KIND_EXPECT:
        head->expects |= http_read_expectations(*value);
        return NULL;
    case KIND_COOKIE:
        head->cookies++;
        return NULL;
    case KIND_BAD_PSEUDO:
        return "a pseudo-field is unknown, or has a bad value";
    case KIND_BAD_NAME:
        return "a field's name is not a token in lower case";
    case KIND_BAD_VALUE:
        return "a field's value holds a character that it may not";
    case KIND_OF_HTTP1:
        return "a field is one that only HTTP/1 has";
    default:
        return "a pseudo-field is repeated, or late";
    }
}

static inline const char *gather_head(struct head *head, weir_http_field *items, const uint8_t *kinds,
                                      size_t count)
{
    size_t i = 0;
    for (; i < count && (unsigned)kinds[i] - KIND_METHOD < PSEUDO_FIELDS && !PSEUDO(head, kinds[i]); i++)
        PSEUDO(head, kinds[i]) = &items[i].value;
    head->items = items + i;
    head->count = count - i;
    for (; i < count; i++) {
        const char *fault = kinds[i] == KIND_PLAIN ? NULL : note_field(head, kinds[i], &items[i].value);
        if (fault)
            return fault;
    }
    return NULL;
}

/* RFC 9113 8.2.3: cookies travel apart, and applications expect them in one field. */
static int join_cookies(struct head *head, weir_buf *text)
{
    weir_http_field *joined = NULL;
    size_t kept = 0;
    for (size_t i = 0; i < head->count; i++) {
        weir_http_field field = head->items[i];
        bool is_cookie = http_name_is(&field.name, "cookie");
        if (head->host == &head->items[i].value)
            head->host = &head->items[kept].value;
        if (!is_cookie || !joined)
            head->items[kept++] = field;
        if (!is_cookie)
            continue;
        if (!joined)
            joined = &head->items[kept - 1];
        if ((text->bytes.len && field.value.len && weir_buf_append_text(text, "; ")) ||
            weir_buf_append(text, field.value.data, field.value.len))
            return WEIR_ENOMEM;
        if (text->bytes.len)
            joined->value = weir_bytes_of(text->bytes.data, text->bytes.len);
    }
    head->count = kept;
    return 0;
}

static COLD void refuse(weir_http_stream *stream, const char *why)
{
    stream->framer->refuse(stream, 400, WEIR_EPROTO, why);
}

static inline bool is_path(const weir_bytes *path, const weir_bytes *method)
{
    return path && ((path->len && path->data[0] == '/') ||
                    (weir_bytes_equal_text(path, "*") && weir_bytes_equal_text(method, "OPTIONS")));
}

/* RFC 8441. Handlers get the request that HTTP/1.1 has for this, so that one route serves every version. */
static COLD void take_upgrade(weir_http_stream *stream, struct head *head, weir_http_request *request)
{
    weir_bytes protocol = *PSEUDO(head, KIND_PROTOCOL);
    if (!stream->takes_websocket || stream->method != HTTP_METHOD_CONNECT) {
        refuse(stream, "it has a :protocol that is not asked for");
        return;
    }
    if (!weir_http_text_is(&protocol, "websocket")) {
        stream->framer->refuse(stream, 501, WEIR_ENOTSUP, "its :protocol is unknown");
        return;
    }
    /* The last pseudo-field has been read, and gives up its place. */
    head->items[-1] = (weir_http_field){HTTP_LITERAL_TEXT("upgrade"), protocol};
    request->fields = (weir_http_fields){head->items - 1, head->count + 1};
    request->method = HTTP_LITERAL_TEXT("GET");
    request->content_length = 0;
    request->bodiless = stream->awaits_upgrade = true;
    stream->continue_due = false;
    stream->framer->take(stream, weir_msg_of(&weir_http_request_type, request));
}

static inline void read_request(weir_http_stream *stream, struct head *head, bool ends)
{
    static const weir_bytes none;
    const weir_bytes *method = PSEUDO(head, KIND_METHOD), *path = PSEUDO(head, KIND_PATH),
                     *scheme = PSEUDO(head, KIND_SCHEME);
    const weir_bytes *authority = head->host ? head->host : PSEUDO(head, KIND_AUTHORITY);
    authority = authority ? authority : &none;
    if (!method || PSEUDO(head, KIND_STATUS)) {
        refuse(stream, "it has a :status, or no :method");
        return;
    }
    stream->method = (uint8_t)http_method_of(method);
    bool is_connect = stream->method == HTTP_METHOD_CONNECT;
    uint64_t length = head->length == HTTP_UNKNOWN_LENGTH ? 0 : head->length;
    if (path && path->len > stream->options->max_line_bytes) {
        stream->framer->refuse(stream, 414, WEIR_ETOOLONG, "its path is too long");
    } else if (is_connect && !PSEUDO(head, KIND_PROTOCOL)
                   ? path || scheme || !http_is_host_and_port(authority)
                   : !scheme || !is_path(path, method)) {
        refuse(stream, "its :scheme, :authority or :path is missing or out of place");
    } else if (ends && length) {
        refuse(stream, "it ends before its content-length");
    } else if (head->expects & HTTP_EXPECTS_OTHER) {
        stream->framer->refuse(stream, 417, WEIR_ENOTSUP, "it has an unknown expectation");
    } else {
        weir_http_request request =
            WEIR_HTTP_REQUEST(.method = *method, .target = path ? *path : *authority,
                              .scheme = scheme ? *scheme : none, .authority = *authority,
                              .fields = {head->items, head->count}, .content_length = length,
                              .version = stream->framer->version, .bodiless = ends,
                              .never_indexed = stream->never_indexed_in);
        stream->reading = ends ? WEIR_HTTP_ENDED : WEIR_HTTP_IN_BODY;
        stream->continue_due = !ends && head->expects;
        stream->expected_bytes = is_connect ? HTTP_UNKNOWN_LENGTH : head->length;
        if (PSEUDO(head, KIND_PROTOCOL))
            take_upgrade(stream, head, &request);
        else
            stream->framer->take(stream, weir_msg_of(&weir_http_request_type, &request));
    }
}

static void note_end(weir_http_stream *stream)
{
    stream->reading = WEIR_HTTP_ENDED;
    stream->continue_due = false;
    /* A client whose CONNECT was refused has nothing more to send. */
    if (stream->is_client)
        stream->cuts_request = stream->method == HTTP_METHOD_CONNECT && !stream->is_tunnel;
}

/* The status of a response, or 0 if its pseudo-fields are not just a good :status. */
static int status_of(const struct head *head)
{
    for (unsigned kind = KIND_METHOD; kind < KIND_STATUS; kind++)
        if (PSEUDO(head, kind))
            return 0;
    const weir_bytes *text = PSEUDO(head, KIND_STATUS);
    uint64_t status;
    return text && text->len == 3 && ascii_parse_decimal(text->data, text->len, &status) && status >= 100 &&
                   status != 101
               ? (int)status
               : 0;
}

static NOINLINE void read_response(weir_http_stream *stream, const struct head *head, bool ends)
{
    int status = status_of(head);
    if (!status) {
        refuse(stream, "its :status is bad, or it has a request's pseudo-field");
        return;
    }
    enum http_sequel sequel = http_sequel_of(stream->method, status);
    uint64_t length =
        http_sequel_has_length(sequel) && head->length != HTTP_UNKNOWN_LENGTH ? head->length : 0;
    if (ends && (sequel == HTTP_SEQUEL_HEAD || (sequel == HTTP_SEQUEL_BODY && length))) {
        stream->framer->refuse(stream, 400, WEIR_ETRUNCATED, "it ends too soon");
        return;
    }
    stream->is_tunnel = sequel == HTTP_SEQUEL_TUNNEL;
    stream->expected_bytes = stream->is_tunnel            ? HTTP_UNKNOWN_LENGTH
                             : sequel == HTTP_SEQUEL_BODY ? head->length
                                                          : 0;
    stream->drops_trailers = ends || (sequel != HTTP_SEQUEL_BODY && !stream->is_tunnel);
    if (sequel != HTTP_SEQUEL_HEAD)
        stream->reading = WEIR_HTTP_IN_BODY;
    if (ends)
        note_end(stream);
    if (stream->is_tunnel)
        http_announce_upgrade(stream->ctx);
    stream->framer->take(
        stream, weir_msg_of(&weir_http_response_type,
                            &WEIR_HTTP_RESPONSE(.status = status, .version = stream->framer->version,
                                                .fields = {head->items, head->count},
                                                .content_length = length, .bodiless = stream->drops_trailers,
                                                .never_indexed = stream->never_indexed_in)));
}

static void read_end(weir_http_stream *stream, weir_http_fields trailers)
{
    if (stream->reading != WEIR_HTTP_IN_BODY) {
        refuse(stream, "its end is out of turn");
    } else if (stream->expected_bytes && stream->expected_bytes != HTTP_UNKNOWN_LENGTH) {
        /* That is how curl gives up an upload that has been answered, which is not worth a warning. */
        int err = stream->sent_end && !stream->is_client ? -ECONNRESET : WEIR_ETRUNCATED;
        stream->framer->refuse(stream, 400, err, "it ends before its content-length");
    } else {
        trailers.count = stream->drops_trailers ? 0 : trailers.count;
        note_end(stream);
        stream->framer->take(stream, weir_msg_of(&weir_http_end_type, &trailers));
    }
}

static NOINLINE void read_trailers(weir_http_stream *stream, const struct head *head, bool ends)
{
    for (size_t i = 0; i < PSEUDO_FIELDS; i++)
        ends &= !head->pseudo[i];
    if (stream->is_tunnel || stream->awaits_upgrade)
        refuse(stream, "a tunnel has no trailers");
    else if (!ends)
        refuse(stream, "its trailers do not end it, or have a pseudo-field");
    else
        read_end(stream, (weir_http_fields){head->items, head->count});
}

void weir_http_stream_read_fields(weir_http_stream *stream, weir_http_field *items, const uint8_t *kinds,
                                  size_t count, bool ends)
{
    struct head head = {.length = HTTP_UNKNOWN_LENGTH};
    const char *fault = gather_head(&head, items, kinds, count);
    bool joins = head.cookies > 1;
    weir_buf cookies;
    if (joins)
        cookies = weir_buf_in(weir_ctx_pool(stream->ctx));
    if (fault)
        refuse(stream, fault);
    else if (joins && join_cookies(&head, &cookies) != 0)
        stream->framer->refuse(stream, 503, WEIR_ENOMEM, "there is no room for its cookies");
    else if (stream->reading != WEIR_HTTP_HEAD_DUE)
        read_trailers(stream, &head, ends);
    else if (stream->is_client)
        read_response(stream, &head, ends);
    else
        read_request(stream, &head, ends);
    if (joins)
        weir_buf_release(&cookies);
}

bool weir_http_stream_read_data(weir_http_stream *stream, uint64_t len)
{
    if (stream->reading != WEIR_HTTP_IN_BODY || len > stream->expected_bytes) {
        refuse(stream, stream->reading != WEIR_HTTP_IN_BODY ? "its body is out of turn"
                                                            : "its body goes beyond its content-length");
        return false;
    }
    http_count_piece(&stream->expected_bytes, len);
    stream->continue_due &= !len;
    return true;
}

void weir_http_stream_read_end(weir_http_stream *stream)
{
    read_end(stream, (weir_http_fields){NULL, 0});
}
