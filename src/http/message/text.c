/* text.c: the table of byte classes, and the small pieces of grammar that several parsers share. */
#include "http/message/text.h"

#define IS_ALNUM(c) (((c) >= '0' && (c) <= '9') || (((c) | 0x20) >= 'a' && ((c) | 0x20) <= 'z'))
#define IS_SHARED(c)                                                                                         \
    (IS_ALNUM(c) || (c) == '!' || ((c) >= '$' && (c) <= '\'') || (c) == '*' || (c) == '+' || (c) == '-' ||   \
     (c) == '.' || (c) == '_' || (c) == '~')
/* RFC 9110 5.6.2 (tchar), RFC 3986 3.2.2 (reg-name) and RFC 9110 5.5 (field-value). */
#define IS_TOKEN(c) (IS_SHARED(c) || (c) == '#' || (c) == '^' || (c) == '`' || (c) == '|')
#define IS_HOST(c) (IS_SHARED(c) || (c) == '(' || (c) == ')' || (c) == ',' || (c) == ';' || (c) == '=')
#define IS_VALUE(c) ((c) == '\t' || ((c) >= ' ' && (c) != 0x7f))
/* More than RFC 3986 allows, since browsers leave many characters unescaped. */
#define IS_TARGET(c) ((c) > ' ' && (c) != 0x7f)
#define IS_LITERAL(c) ((c) && (c) != '%' && (c) != '?' && (c) != ':' && (c) != '*')

#define CLASS(c)                                                                                             \
    (IS_TOKEN(c) * HTTP_TOKEN | IS_HOST(c) * HTTP_HOST | IS_VALUE(c) * HTTP_VALUE |                          \
     IS_TARGET(c) * HTTP_TARGET | IS_LITERAL(c) * HTTP_LITERAL)
#define CLASS_4(c) CLASS(c), CLASS((c) + 1), CLASS((c) + 2), CLASS((c) + 3)
#define CLASS_16(c) CLASS_4(c), CLASS_4((c) + 4), CLASS_4((c) + 8), CLASS_4((c) + 12)
#define CLASS_64(c) CLASS_16(c), CLASS_16((c) + 16), CLASS_16((c) + 32), CLASS_16((c) + 48)

const uint8_t http_byte_class[256] = {CLASS_64(0), CLASS_64(64), CLASS_64(128), CLASS_64(192)};

bool http_parameter_next(weir_bytes *list, weir_http_field *parameter)
{
    weir_bytes item;
    if (!weir_http_list_next(list, ';', &item))
        return false;
    weir_bytes name = http_take_until(&item, '='), value = http_trimmed(&item);
    if (value.len >= 2 && value.data[0] == '"' && value.data[value.len - 1] == '"')
        value = weir_bytes_of(value.data + 1, value.len - 2);
    *parameter = (weir_http_field){http_trimmed(&name), value};
    return true;
}

bool http_split_authority(const weir_bytes *authority, weir_bytes *host, weir_bytes *port)
{
    *host = *port = weir_bytes_of(NULL, 0);
    if (!authority->len)
        return true;
    const uint8_t *p = authority->data, *end = p + authority->len;
    if (*p == '[') {
        do
            p = http_skip_class(p + 1, end, HTTP_HOST);
        while (p < end && *p == ':');
        if (p == end || p == authority->data + 1 || *p++ != ']')
            return false;
    } else {
        p = http_skip_class(p, end, HTTP_HOST);
    }
    *host = http_between(authority->data, p);
    if (p < end && *p++ != ':')
        return false;
    *port = http_between(p, end);
    while (p < end && ascii_is_digit(*p))
        p++;
    return p == end;
}

bool http_take_origin(weir_bytes *rest, weir_bytes *scheme, weir_bytes *authority)
{
    const uint8_t *p = rest->data, *end = p + rest->len;
    while (p < end && ascii_lower(*p) >= 'a' && ascii_lower(*p) <= 'z')
        p++;
    if (p == rest->data || end - p < 3 || memcmp(p, "://", 3) != 0)
        return false;
    *scheme = http_between(rest->data, p);
    const uint8_t *start = p += 3;
    while (p < end && *p != '/' && *p != '?' && *p != '#')
        p++;
    *authority = http_between(start, p);
    *rest = http_between(p, end);
    return true;
}
