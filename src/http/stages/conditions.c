/* conditions.c: preconditions, in the order of RFC 9110 13.2.2, and a single range. */
#include "http/stages/conditions.h"

#include "http/message/text.h"
#include "support/ascii.h"
#include "support/util.h"

static bool lists_tag(weir_http_fields fields, const char *name, const char *tag, bool weakly)
{
    for (size_t i = 0; i < fields.count; i++) {
        if (!weir_http_text_is(&fields.items[i].name, name))
            continue;
        for (weir_bytes list = fields.items[i].value, item; weir_http_list_next(&list, ',', &item);) {
            if (weakly && weir_bytes_starts_with(&item, "W/", 2))
                weir_bytes_skip(&item, 2);
            if (weir_bytes_equal_text(&item, "*") || weir_bytes_equal_text(&item, tag))
                return true;
        }
    }
    return false;
}

static bool find_date(weir_http_fields fields, const char *name, int64_t *seconds)
{
    const weir_bytes *value = weir_http_find(fields, name);
    return value && weir_http_date_parse(value, seconds) == 0;
}

static bool has_changed(weir_http_fields fields, const struct http_resource *resource)
{
    int64_t since;
    if (weir_http_find(fields, "if-match"))
        return !lists_tag(fields, "if-match", resource->tag, false);
    return find_date(fields, "if-unmodified-since", &since) && resource->modified_seconds > since;
}

static bool is_cached(weir_http_fields fields, const struct http_resource *resource)
{
    int64_t since;
    if (weir_http_find(fields, "if-none-match"))
        return lists_tag(fields, "if-none-match", resource->tag, true);
    return find_date(fields, "if-modified-since", &since) && resource->modified_seconds <= since;
}

static bool range_still_applies(weir_http_fields fields, const struct http_resource *resource)
{
    const weir_bytes *condition = weir_http_find(fields, "if-range");
    int64_t seconds;
    return !condition || weir_bytes_equal_text(condition, resource->tag) ||
           (find_date(fields, "if-range", &seconds) && seconds == resource->modified_seconds);
}

/* A number too large to hold is beyond any file. */
static bool read_position(const weir_bytes *text, uint64_t *position)
{
    for (size_t i = 0; i < text->len; i++)
        if (!ascii_is_digit(text->data[i]))
            return false;
    if (!ascii_parse_decimal(text->data, text->len, position))
        *position = INT64_MAX;
    return true;
}

/* RFC 9110 14.2 lets a server ignore a Range, as this does one that is malformed or has several parts. */
static int select_range(weir_bytes list, uint64_t size, uint64_t *offset, uint64_t *len)
{
    weir_bytes unit, range, another;
    if (!weir_http_list_next(&list, '=', &unit) || !weir_http_text_is(&unit, "bytes") ||
        !weir_http_list_next(&list, ',', &range) || weir_http_list_next(&list, ',', &another))
        return 200;
    weir_bytes from = weir_bytes_take(&range, weir_bytes_find_byte(&range, 0, '-'));
    if (!range.len)
        return 200;
    weir_bytes_skip(&range, 1);
    uint64_t first, last;
    if ((!from.len && !range.len) || !read_position(&from, &first) || !read_position(&range, &last) ||
        (from.len && last < first))
        return 200;
    if (!from.len && last && !size)
        return 200; /* It can be satisfied, but Content-Range cannot say how. */
    if (!from.len) {
        first = size - MIN(last, size);
        last = size;
    }
    if (first >= size)
        return 416;
    *offset = first;
    *len = MIN(last, size - 1) - first + 1;
    return 206;
}

int http_select(const weir_http_request *request, const struct http_resource *resource, uint64_t *offset,
                uint64_t *len)
{
    *offset = 0;
    *len = resource->size;
    if (has_changed(request->fields, resource))
        return 412;
    if (is_cached(request->fields, resource))
        return 304;
    const weir_bytes *range = weir_http_find(request->fields, "range");
    if (!range || !weir_bytes_equal_text(&request->method, "GET") ||
        !range_still_applies(request->fields, resource))
        return 200;
    return select_range(*range, resource->size, offset, len);
}
