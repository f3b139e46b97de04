/* edit.c: a list of fields that is copied on its first change. */
#include "http/message/text.h"

#include <stdio.h>
#include <weir/base/error.h>
#include <weir/http/edit.h>

enum { SPARE_FIELDS = 4 };

/* Makes `fields` the edit's own, with room for `more`. Returns them, or NULL if there is no memory. */
static weir_http_field *make_room(weir_http_edit *edit, size_t more)
{
    size_t count = edit->fields.count;
    weir_http_field *items = edit->copy ? (void *)weir_block_data(edit->copy) : NULL;
    if (items && edit->fields.items == items &&
        count + more <= weir_block_capacity(edit->copy) / sizeof *items)
        return items;
    weir_block *copy = weir_block_new(NULL, (count + count / 2 + SPARE_FIELDS) * sizeof *items);
    if (!copy)
        return NULL;
    items = (void *)weir_block_data(copy);
    if (count)
        memcpy(items, edit->fields.items, count * sizeof *items);
    if (edit->copy)
        weir_block_release(edit->copy);
    edit->copy = copy;
    edit->fields.items = items;
    return items;
}

int weir_http_edit_add(weir_http_edit *edit, weir_http_field field)
{
    weir_http_field *items = make_room(edit, 1);
    if (!items)
        return WEIR_ENOMEM;
    items[edit->fields.count++] = field;
    return 0;
}

/* Whether `given` is `name`, or a twin that has other marks for its hyphens. */
static bool passes_for(const weir_bytes *given, const weir_bytes *name)
{
    if (given->len != name->len)
        return false;
    for (size_t i = 0; i < name->len; i++)
        if (name->data[i] == '-' ? http_cgi_name_byte(given->data[i]) != '-'
                                 : ascii_lower(given->data[i]) != ascii_lower(name->data[i]))
            return false;
    return true;
}

/* Drops the fields called `name`, and puts `with`, unless it is NULL, in their place. */
static int replace(weir_http_edit *edit, weir_bytes name, const weir_http_field *with)
{
    weir_http_field *items = make_room(edit, with != NULL);
    if (!items)
        return WEIR_ENOMEM;
    size_t kept = 0;
    for (size_t i = 0; i < edit->fields.count; i++) {
        if (!passes_for(&items[i].name, &name)) {
            items[kept++] = items[i];
        } else if (with) {
            items[kept++] = *with;
            with = NULL;
        }
    }
    if (with)
        items[kept++] = *with;
    edit->fields.count = kept;
    return 0;
}

int weir_http_edit_set(weir_http_edit *edit, weir_http_field field)
{
    return replace(edit, field.name, &field);
}

/* Each text has a block of its own, which begins with a pointer to the one before. */
int weir_http_edit_printf(weir_http_edit *edit, const char *name, const char *format, ...)
{
    va_list arguments, again;
    va_start(arguments, format);
    va_copy(again, arguments);
    int len = vsnprintf(NULL, 0, format, arguments);
    weir_block *block = len < 0 ? NULL : weir_block_new(NULL, sizeof(weir_block *) + (size_t)len + 1);
    char *text = block ? (char *)weir_block_data(block) + sizeof(weir_block *) : NULL;
    if (text)
        vsnprintf(text, (size_t)len + 1, format, again);
    va_end(again);
    va_end(arguments);
    if (!block)
        return WEIR_ENOMEM;
    memcpy(weir_block_data(block), &edit->texts, sizeof(weir_block *));
    edit->texts = block;
    return weir_http_edit_set(edit,
                              (weir_http_field){weir_bytes_of_text(name), weir_bytes_of(text, (size_t)len)});
}

int weir_http_edit_drop(weir_http_edit *edit, const char *name)
{
    weir_bytes text = weir_bytes_of_text(name);
    for (size_t i = 0; i < edit->fields.count; i++)
        if (passes_for(&edit->fields.items[i].name, &text))
            return replace(edit, text, NULL);
    return 0;
}

void weir_http_edit_release(weir_http_edit *edit)
{
    for (weir_block *text; (text = edit->texts); weir_block_release(text))
        memcpy(&edit->texts, weir_block_data(text), sizeof(weir_block *));
    if (edit->copy)
        weir_block_release(edit->copy);
    *edit = (weir_http_edit){0};
}
