/* url.c: URLs, queries and percent-encoding. */
#include "http/message/text.h"

#include <weir/http/url.h>

static int bad_url(weir_error *error, const char *text, const char *fault)
{
    return weir_error_set(error, WEIR_EINVAL, "URL \"%.120s\" %s", text, fault);
}

int weir_http_url_parse(const char *text, weir_http_url *url, weir_error *error)
{
    text = text ? text : "";
    weir_bytes rest = weir_bytes_of_text(text + strspn(text, " \t\r\n")), port;
    while (rest.len && strchr(" \t\r\n", rest.data[rest.len - 1]))
        rest.len--;
    if (!http_is_all(&rest, HTTP_TARGET))
        return bad_url(error, text, "holds a space or a control character");

    weir_http_url parsed = {0};
    http_take_origin(&rest, &parsed.scheme, &parsed.authority);
    parsed.secure = weir_http_text_is(&parsed.scheme, "https") || weir_http_text_is(&parsed.scheme, "wss");
    if (!parsed.secure && !weir_http_text_is(&parsed.scheme, "http") &&
        !weir_http_text_is(&parsed.scheme, "ws"))
        return bad_url(error, text, "does not begin with http://, https://, ws:// or wss://");
    if (weir_bytes_find_byte(&parsed.authority, 0, '@') != WEIR_NOT_FOUND)
        return weir_error_set(error, WEIR_EINVAL, "a URL may not hold a user name or password");
    if (!http_split_authority(&parsed.authority, &parsed.host, &port))
        return bad_url(error, text, "has a bad host or port");
    if (!parsed.host.len || parsed.host.len > 253)
        return bad_url(error, text, parsed.host.len ? "has too long a host" : "has no host");
    uint64_t number = parsed.secure ? 443 : 80;
    if (port.len &&
        (!ascii_parse_decimal(port.data, port.len, &number) || number == 0 || number > UINT16_MAX))
        return bad_url(error, text, "has a port outside 1 to 65535");
    parsed.port = (uint16_t)number;
    parsed.target = weir_bytes_take(&rest, weir_bytes_find_byte(&rest, 0, '#'));
    *url = parsed;
    return 0;
}

weir_bytes weir_http_path(const weir_http_request *request)
{
    weir_bytes target = request->target;
    return http_take_until(&target, '?');
}

weir_bytes weir_http_query(const weir_http_request *request)
{
    weir_bytes target = request->target;
    http_take_until(&target, '?');
    return target;
}

/* Takes one decoded byte from text that is not empty. A bad escape gives 0, like a NUL. */
static uint8_t take_decoded(weir_bytes *text, uint8_t plus)
{
    const uint8_t *p = text->data;
    if (*p != '%') {
        weir_bytes_skip(text, 1);
        return *p == '+' ? plus : *p;
    }
    if (weir_bytes_take(text, 3).len < 3 || ascii_hex_value(p[1]) < 0 || ascii_hex_value(p[2]) < 0)
        return 0;
    return (uint8_t)(ascii_hex_value(p[1]) * 16 + ascii_hex_value(p[2]));
}

static int decode(weir_bytes text, uint8_t plus, weir_buf *to)
{
    size_t len = 0;
    for (weir_bytes rest = text; rest.len; len++)
        if (!take_decoded(&rest, plus))
            return WEIR_EINVAL;
    uint8_t *room;
    int err = weir_buf_reserve(to, len, &room);
    if (err)
        return err;
    while (text.len)
        *room++ = take_decoded(&text, plus);
    weir_buf_commit(to, len);
    return 0;
}

int weir_http_percent_decode(const weir_bytes *text, weir_buf *to)
{
    return decode(*text, '+', to);
}

int weir_http_percent_encode(const weir_bytes *text, weir_buf *to)
{
    size_t len = 0;
    for (size_t i = 0; i < text->len; i++)
        len += http_is_unreserved(text->data[i]) ? 1 : 3;
    uint8_t *room;
    int err = weir_buf_reserve(to, len, &room);
    if (err)
        return err;
    for (size_t i = 0; i < text->len; i++) {
        uint8_t byte = text->data[i];
        if (http_is_unreserved(byte))
            *room++ = byte;
        else
            room = http_put_escape(room, byte);
    }
    weir_buf_commit(to, len);
    return 0;
}

static bool take_pair(weir_bytes *query, weir_bytes *name, weir_bytes *value)
{
    while (query->len) {
        *value = http_take_until(query, '&');
        if (value->len) {
            *name = http_take_until(value, '=');
            return true;
        }
    }
    return false;
}

int weir_http_query_next(weir_bytes *query, weir_buf *name, weir_buf *value)
{
    weir_bytes raw_name, raw_value;
    if (!take_pair(query, &raw_name, &raw_value))
        return WEIR_ENOENT;
    weir_buf_truncate(name, 0);
    weir_buf_truncate(value, 0);
    int err = decode(raw_name, ' ', name);
    return err ? err : decode(raw_value, ' ', value);
}

static bool decodes_to(weir_bytes text, const char *wanted)
{
    for (; *wanted; wanted++)
        if (!text.len || take_decoded(&text, ' ') != (uint8_t)*wanted)
            return false;
    return !text.len;
}

int weir_http_query_param(const weir_http_request *request, const char *name, weir_buf *value)
{
    for (weir_bytes query = weir_http_query(request), key, raw; take_pair(&query, &key, &raw);)
        if (decodes_to(key, name))
            return decode(raw, ' ', value);
    return WEIR_ENOENT;
}
