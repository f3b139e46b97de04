/* fields.c: finds, splits, checks and filters fields. */
#include "http/message/rules.h"

#include <weir/http/fields.h>

enum { MAX_CONNECTION_OPTIONS = 32 };

bool weir_http_text_is(const weir_bytes *text, const char *word)
{
    weir_bytes other = weir_bytes_of_text(word);
    return http_same_text(text, &other);
}

const weir_bytes *weir_http_find(weir_http_fields fields, const char *name)
{
    weir_bytes wanted = weir_bytes_of_text(name);
    for (size_t i = 0; i < fields.count; i++)
        if (http_same_text(&fields.items[i].name, &wanted))
            return &fields.items[i].value;
    return NULL;
}

bool weir_http_list_next(weir_bytes *list, char separator, weir_bytes *item)
{
    while (list->len) {
        size_t len = 0;
        for (bool quoted = false; len < list->len && (quoted || list->data[len] != (uint8_t)separator);
             len++) {
            if (list->data[len] == '"')
                quoted = !quoted;
            else if (quoted && list->data[len] == '\\' && len + 1 < list->len)
                len++;
        }
        *item = http_trim(list->data, list->data + len);
        weir_bytes_skip(list, len + 1);
        if (item->len)
            return true;
    }
    return false;
}

bool weir_http_has_token(weir_http_fields fields, const char *name, const char *token)
{
    for (size_t i = 0; i < fields.count; i++) {
        if (!weir_http_text_is(&fields.items[i].name, name))
            continue;
        for (weir_bytes list = fields.items[i].value, item; weir_http_list_next(&list, ',', &item);)
            if (weir_http_text_is(&item, token))
                return true;
    }
    return false;
}

/* Nearly all text passes, so there is nothing to gain by testing each byte in its turn. */
static inline bool is_all_of(const weir_bytes *text, uint8_t class)
{
    size_t i = 0;
    for (const uint8_t *p = text->data; i + 4 <= text->len; i += 4)
        class &= http_byte_class[p[i]] & http_byte_class[p[i + 1]] & http_byte_class[p[i + 2]] &
                 http_byte_class[p[i + 3]];
    for (; i < text->len; i++)
        class &= http_byte_class[text->data[i]];
    return class;
}

bool weir_http_is_token(const weir_bytes *text)
{
    return text->len && is_all_of(text, HTTP_TOKEN);
}

bool weir_http_is_field_value(const weir_bytes *text)
{
    if (text->len < 8)
        return is_all_of(text, HTTP_VALUE);
    return http_is_all(text, HTTP_VALUE);
}

bool weir_http_fields_are_valid(weir_http_fields fields)
{
    for (size_t i = 0; i < fields.count; i++)
        if (!weir_http_is_token(&fields.items[i].name) || !weir_http_is_field_value(&fields.items[i].value))
            return false;
    return true;
}

int weir_http_forwardable(weir_http_fields fields, weir_http_field *to, size_t *count)
{
    weir_bytes named[MAX_CONNECTION_OPTIONS];
    size_t names = 0, kept = 0;
    const weir_http_field *end = fields.count ? fields.items + fields.count : fields.items;
    for (const weir_http_field *field = fields.items; field != end; field++) {
        /* Most say just that, and it names a field that goes anyway. */
        if (!http_name_is(&field->name, "connection") || http_name_is(&field->value, "keep-alive"))
            continue;
        for (weir_bytes list = field->value, item; weir_http_list_next(&list, ',', &item);) {
            if (names == COUNT_OF(named))
                return WEIR_ETOOLONG;
            named[names++] = item;
        }
    }
    for (const weir_http_field *field = fields.items; field != end; field++) {
        size_t name = 0;
        while (name < names && !http_same_text(&field->name, &named[name]))
            name++;
        if (name == names && !http_is_of_one_hop(&field->name))
            to[kept++] = *field;
    }
    *count = kept;
    return 0;
}
