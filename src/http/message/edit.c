/* edit.c: a list of fields that is copied on its first change. */
#include <weir/base/memory.h>
#include <weir/http/edit.h>

enum { SPARE_FIELDS = 4 };

/* Makes `fields` the edit's own, with room for `more`. */
static int make_room(weir_http_edit *edit, size_t more)
{
    size_t count = edit->fields.count;
    if (edit->copy && edit->fields.items == edit->copy && count + more <= edit->capacity)
        return 0;
    size_t capacity = count + count / 2 + SPARE_FIELDS;
    weir_http_field *copy = weir_calloc(capacity, sizeof *copy);
    if (!copy)
        return WEIR_ENOMEM;
    if (count)
        memcpy(copy, edit->fields.items, count * sizeof *copy);
    weir_free(edit->copy);
    *edit = (weir_http_edit){{copy, count}, copy, capacity};
    return 0;
}

int weir_http_edit_add(weir_http_edit *edit, weir_http_field field)
{
    int err = make_room(edit, 1);
    if (!err)
        edit->copy[edit->fields.count++] = field;
    return err;
}

int weir_http_edit_drop(weir_http_edit *edit, const char *name)
{
    if (!weir_http_find(edit->fields, name))
        return 0;
    int err = make_room(edit, 0);
    if (err)
        return err;
    size_t kept = 0;
    for (size_t i = 0; i < edit->fields.count; i++)
        if (!weir_http_text_is(&edit->copy[i].name, name))
            edit->copy[kept++] = edit->copy[i];
    edit->fields.count = kept;
    return 0;
}

int weir_http_edit_drop_hop_by_hop(weir_http_edit *edit)
{
    int err = make_room(edit, 0);
    return err ? err : weir_http_forwardable(edit->fields, edit->copy, &edit->fields.count);
}

void weir_http_edit_release(weir_http_edit *edit)
{
    weir_free(edit->copy);
    *edit = (weir_http_edit){0};
}
