/* rules.c: those of rules.h that are not on the path of every request. */
#include "http/message/rules.h"

#include "http/handlers.h"

#include <weir/channel/pipeline.h>

#define BAD_FIELD "a field has a bad name, or a control character in its value"

const weir_msg_type weir_http_upgrade_event = WEIR_MSG_TYPE(.name = "HTTP upgrade");

int http_prepend_slash(const weir_bytes *target, weir_buf *path)
{
    int err = weir_buf_append_text(path, "/");
    return err ? err : weir_buf_append(path, target->data, target->len);
}

/* RFC 9110 8.6: an empty body is stated only where the method expects one. */
bool http_request_states_length(const weir_http_request *request, uint64_t length)
{
    if (length)
        return length != HTTP_UNKNOWN_LENGTH;
    return weir_bytes_equal_text(&request->method, "POST") ||
           weir_bytes_equal_text(&request->method, "PUT") || weir_bytes_equal_text(&request->method, "PATCH");
}

const char *http_request_line_objection(const weir_http_request *request)
{
    if (request->method.len && !weir_http_is_token(&request->method))
        return "its method is bad";
    if (!http_is_all(&request->target, HTTP_TARGET))
        return "its target holds a space or a control character";
    if (!http_is_authority(&request->authority))
        return "its authority is bad";
    return NULL;
}

const char *http_request_objection(const weir_http_request *request)
{
    const char *why = http_request_line_objection(request);
    if (why || (weir_http_fields_are_valid(request->fields) && weir_http_fields_are_valid(request->trailers)))
        return why;
    return BAD_FIELD;
}

bool http_is_authority(const weir_bytes *text)
{
    weir_bytes host, port;
    return http_split_authority(text, &host, &port);
}

bool http_is_host_and_port(const weir_bytes *text)
{
    weir_bytes host, port;
    return http_split_authority(text, &host, &port) && host.len && port.len;
}

/* RFC 9110 8.6 lets the one value be repeated, as in "5, 5". */
bool http_read_length(weir_bytes value, uint64_t *length)
{
    for (size_t comma = 0; comma != WEIR_NOT_FOUND; weir_bytes_skip(&value, 1)) {
        comma = weir_bytes_find_byte(&value, 0, ',');
        weir_bytes item = weir_bytes_take(&value, comma);
        item = http_trim(item.data, item.data + item.len);
        uint64_t number;
        if (!ascii_parse_decimal(item.data, item.len, &number) ||
            (*length != HTTP_UNKNOWN_LENGTH && number != *length))
            return false;
        *length = number;
    }
    return true;
}

unsigned http_read_expectations(weir_bytes value)
{
    unsigned expects = 0;
    for (weir_bytes item; weir_http_list_next(&value, ',', &item);)
        expects |= weir_http_text_is(&item, "100-continue") ? HTTP_EXPECTS_CONTINUE : HTTP_EXPECTS_OTHER;
    return expects;
}

int http_refuse_field(weir_ctx *ctx)
{
    return weir_ctx_fail(ctx, WEIR_EINVAL, "write an HTTP message: " BAD_FIELD);
}

int http_check_piece(weir_ctx *ctx, bool has_head, uint64_t left, uint64_t len)
{
    if (!has_head)
        return weir_ctx_fail(ctx, WEIR_EINVAL, "an HTTP body piece has no head before it");
    return len > left ? weir_ctx_fail(ctx, WEIR_ETOOLONG, "an HTTP body goes beyond its stated length") : 0;
}

int http_check_end(weir_ctx *ctx, bool has_head, uint64_t left)
{
    if (!has_head)
        return weir_ctx_fail(ctx, WEIR_EINVAL, "an HTTP end has no head before it");
    return left && left != HTTP_UNKNOWN_LENGTH
               ? weir_ctx_fail(ctx, WEIR_ETRUNCATED, "an HTTP body ends before its stated length")
               : 0;
}

/* The stock stages do not wait for the event, since a handler before them might not pass it on. */
void http_announce_upgrade(weir_ctx *codec)
{
    const weir_handler *const stages[] = {&http_router_handler, &http_aggregator_handler,
                                          &http_compressor_handler, &http_decompressor_handler};
    for (size_t i = 0; i < COUNT_OF(stages); i++) {
        weir_ctx *stage = weir_pipeline_find_handler(weir_ctx_channel(codec), stages[i]);
        if (stage)
            weir_pipeline_remove(stage);
    }
    weir_ctx_fire_event(codec, weir_msg_of(&weir_http_upgrade_event, NULL));
}
