/* part_head.c: finds a part's name, file name and type in its header lines. */
#include "http/forms/form.h"

#include <weir/http/url.h>

struct disposition {
    weir_bytes name, file_name, extended_file_name; /* Each has no `data` if it is absent. */
    bool has_backslash_escapes;
};

static bool is_backslash_escape(const struct disposition *disposition, weir_bytes text)
{
    return disposition->has_backslash_escapes &&
           (weir_bytes_starts_with(&text, "\\\"", 2) || weir_bytes_starts_with(&text, "\\\\", 2));
}

/* Takes a value and the semicolon after it. Returns false if it is malformed. */
static bool take_value(const struct disposition *disposition, weir_bytes *rest, weir_bytes *value)
{
    *rest = http_trimmed(rest);
    if (!weir_bytes_starts_with(rest, "\"", 1)) {
        *value = http_take_until(rest, ';');
        *value = http_trimmed(value);
        return weir_bytes_find_byte(value, 0, '"') == WEIR_NOT_FOUND;
    }
    weir_bytes_skip(rest, 1);
    const uint8_t *start = rest->data;
    while (rest->len && rest->data[0] != '"')
        weir_bytes_skip(rest, is_backslash_escape(disposition, *rest) ? 2 : 1);
    *value = http_between(start, rest->data);
    weir_bytes after = http_take_until(rest, ';');
    return http_trimmed(&after).len == 1;
}

static bool read_parameters(struct disposition *disposition, weir_bytes rest)
{
    while ((rest = http_trimmed(&rest)).len) {
        weir_bytes name = http_take_until(&rest, '='), value;
        name = http_trimmed(&name);
        if (!weir_http_is_token(&name) || !take_value(disposition, &rest, &value))
            return false;
        weir_bytes *place = weir_http_text_is(&name, "name")        ? &disposition->name
                            : weir_http_text_is(&name, "filename")  ? &disposition->file_name
                            : weir_http_text_is(&name, "filename*") ? &disposition->extended_file_name
                                                                    : NULL;
        if (place && place->data)
            return false;
        if (place)
            *place = value;
    }
    return disposition->name.data != NULL;
}

/* The HTML standard has browsers encode a quote, CR and LF, and nothing else. */
static int append_unescaped(const struct disposition *disposition, weir_bytes text, weir_buf *to)
{
    uint8_t *room;
    int err = weir_buf_reserve(to, text.len, &room);
    size_t len = 0;
    for (size_t step; text.len && !err; weir_bytes_skip(&text, step)) {
        int encoded = weir_bytes_starts_with(&text, "%22", 3)   ? '"'
                      : weir_bytes_starts_with(&text, "%0D", 3) ? '\r'
                      : weir_bytes_starts_with(&text, "%0A", 3) ? '\n'
                                                                : 0;
        step = encoded ? 3 : is_backslash_escape(disposition, text) ? 2 : 1;
        room[len++] = encoded ? (uint8_t)encoded : text.data[step - 1];
    }
    weir_buf_commit(to, len);
    return err;
}

/* RFC 8187: a charset, a language and the encoded text, with apostrophes between. */
static int append_file_name(const struct disposition *disposition, weir_buf *to)
{
    weir_bytes text = disposition->extended_file_name, charset = http_take_until(&text, '\'');
    http_take_until(&text, '\'');
    if (weir_http_text_is(&charset, "UTF-8"))
        return weir_http_percent_decode(&text, to);
    return disposition->extended_file_name.data && !disposition->file_name.data
               ? WEIR_EINVAL
               : append_unescaped(disposition, disposition->file_name, to);
}

static int read_disposition(weir_http_form *form, weir_bytes value)
{
    /* Some clients escape with backslashes. Browsers do not, so theirs may stand before the closing quote. */
    struct disposition disposition = {.has_backslash_escapes = true};
    weir_bytes type = http_take_until(&value, ';');
    type = http_trimmed(&type);
    bool is_sound = read_parameters(&disposition, value);
    if (!is_sound) {
        disposition = (struct disposition){0};
        is_sound = read_parameters(&disposition, value);
    }
    if (!is_sound || !weir_http_text_is(&type, "form-data"))
        return form_fail(form, WEIR_EPROTO,
                         "a part of the form needs \"Content-Disposition: form-data\" with one name");
    form->part.is_file = disposition.file_name.data || disposition.extended_file_name.data;
    int err = append_unescaped(&disposition, disposition.name, &form->name);
    if (!err && form->part.is_file)
        err = append_file_name(&disposition, &form->file_name);
    if (err == WEIR_EINVAL)
        return form_fail(form, WEIR_EPROTO, "a filename* of the form is not percent-encoded UTF-8");
    return err ? form_fail(form, err, "keep a name of the form") : form_begin_part(form);
}

int multipart_read_head(weir_http_form *form, weir_bytes head)
{
    weir_bytes disposition = {0};
    while (head.len) {
        weir_bytes value = http_take_until(&head, '\n');
        bool has_colon = weir_bytes_find_byte(&value, 0, ':') != WEIR_NOT_FOUND;
        weir_bytes name = http_take_until(&value, ':');
        value = http_trimmed(&value);
        weir_bytes *place = weir_http_text_is(&name, "Content-Disposition") ? &disposition
                            : weir_http_text_is(&name, "Content-Type")      ? &form->part.content_type
                                                                            : NULL;
        /* A file's name may hold any other control character, and browsers send it as it is. */
        if (!has_colon || !weir_http_is_token(&name) || (place && place->data) ||
            weir_bytes_find_byte(&value, 0, 0) != WEIR_NOT_FOUND ||
            weir_bytes_find_byte(&value, 0, '\r') != WEIR_NOT_FOUND)
            return form_fail(form, WEIR_EPROTO, "a part of the form has a malformed or repeated header line");
        if (place)
            *place = value;
        /* RFC 7578 4.7 has retired the others. To pass one on undecoded would give wrong content. */
        if (weir_http_text_is(&name, "Content-Transfer-Encoding") && !weir_http_text_is(&value, "binary") &&
            !weir_http_text_is(&value, "8bit") && !weir_http_text_is(&value, "7bit"))
            return form_fail(form, WEIR_ENOTSUP, "a part of the form has a Content-Transfer-Encoding");
    }
    return read_disposition(form, disposition);
}
