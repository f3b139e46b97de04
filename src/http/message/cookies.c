/* cookies.c: the Cookie field. Quotes mean nothing in it, so it is not split as other lists are. */
#include "http/message/text.h"

#include <weir/http/cookies.h>

bool weir_http_cookie_next(weir_http_cookies *cookies, weir_http_field *cookie)
{
    while (cookies->rest.len || cookies->fields.count) {
        if (!cookies->rest.len) {
            const weir_http_field *field = cookies->fields.items++;
            cookies->fields.count--;
            if (weir_http_text_is(&field->name, "Cookie"))
                cookies->rest = field->value;
            continue;
        }
        weir_bytes value = http_take_until(&cookies->rest, ';'), name = weir_bytes_of("", 0);
        if (weir_bytes_find_byte(&value, 0, '=') != WEIR_NOT_FOUND)
            name = http_take_until(&value, '=');
        *cookie = (weir_http_field){http_trimmed(&name), http_trimmed(&value)};
        if (cookie->name.len || cookie->value.len)
            return true;
    }
    return false;
}

int weir_http_cookie_find(weir_http_fields fields, const char *name, weir_bytes *value)
{
    weir_http_cookies cookies = {.fields = fields};
    for (weir_http_field cookie; weir_http_cookie_next(&cookies, &cookie);) {
        if (weir_bytes_equal_text(&cookie.name, name)) {
            *value = cookie.value;
            return 0;
        }
    }
    return WEIR_ENOENT;
}

static bool survives(const weir_bytes *text)
{
    return weir_http_is_field_value(text) && weir_bytes_find_byte(text, 0, ';') == WEIR_NOT_FOUND &&
           http_trimmed(text).len == text->len;
}

int weir_http_cookie_append(weir_http_field cookie, weir_buf *value)
{
    if (!cookie.name.len || !survives(&cookie.name) || !survives(&cookie.value) ||
        weir_bytes_find_byte(&cookie.name, 0, '=') != WEIR_NOT_FOUND)
        return WEIR_EINVAL;
    const char *separator = value->bytes.len ? "; " : "";
    int err = weir_buf_ensure(value, strlen(separator) + cookie.name.len + 1 + cookie.value.len);
    if (err)
        return err;
    weir_buf_append_text(value, separator);
    weir_buf_append(value, cookie.name.data, cookie.name.len);
    weir_buf_append_text(value, "=");
    return weir_buf_append(value, cookie.value.data, cookie.value.len);
}
