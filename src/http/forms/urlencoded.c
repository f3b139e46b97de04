/* urlencoded.c: pairs of "name=value" with "&" between. Only a name is kept, until its end has come. */
#include "http/forms/form.h"

enum { RUN_BYTES = 4096 };

static int take_run(weir_http_form *form, weir_bytes run)
{
    if (form->in_part)
        return form_take_content(form, run);
    int err = form_check_head_size(form, form->name.bytes.len + run.len);
    if (!err && (err = weir_buf_append(&form->name, run.data, run.len)))
        form_fail(form, err, "keep a name of the form");
    return err;
}

static int end_pair(weir_http_form *form)
{
    int err = form->urlencoded.has_begun && !form->in_part ? form_begin_part(form) : 0;
    form->urlencoded.has_begun = false;
    return err ? err : form_end_part(form);
}

static bool is_separator(const weir_http_form *form, uint8_t byte)
{
    return !form->urlencoded.digits_due && (byte == '&' || (byte == '=' && !form->in_part));
}

static int refuse_escape(weir_http_form *form)
{
    return form_fail(form, WEIR_EPROTO, "the form has a \"%\" without two hexadecimal digits");
}

/* Decodes up to a separator, the end of the input, or a full run. */
static int read_run(weir_http_form *form, weir_bytes *input)
{
    struct urlencoded *state = &form->urlencoded;
    uint8_t run[RUN_BYTES];
    size_t len = 0, taken = 0;
    for (; taken < input->len && len < sizeof run && !is_separator(form, input->data[taken]); taken++) {
        uint8_t byte = input->data[taken];
        if (state->digits_due) {
            if (ascii_hex_value(byte) < 0)
                return take_run(form, weir_bytes_of(run, len)) ? form->error.code : refuse_escape(form);
            state->escape_so_far = (uint8_t)(state->escape_so_far * 16 + ascii_hex_value(byte));
            if (!--state->digits_due)
                run[len++] = state->escape_so_far;
        } else if (byte == '%') {
            state->digits_due = 2;
        } else {
            run[len++] = byte == '+' ? ' ' : byte;
        }
    }
    weir_bytes_skip(input, taken);
    return take_run(form, weir_bytes_of(run, len));
}

int urlencoded_read(weir_http_form *form, weir_bytes input)
{
    int err = 0;
    while (input.len && !err) {
        uint8_t byte = input.data[0];
        form->urlencoded.has_begun |= byte != '&';
        if (is_separator(form, byte)) {
            weir_bytes_skip(&input, 1);
            err = byte == '&' ? end_pair(form) : form_begin_part(form);
        } else {
            err = read_run(form, &input);
        }
    }
    return err;
}

int urlencoded_end(weir_http_form *form)
{
    return form->urlencoded.digits_due ? refuse_escape(form) : end_pair(form);
}
