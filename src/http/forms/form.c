/* form.c: chooses a form's encoding, keeps its limits, and runs its hooks. */
#include "http/forms/form.h"
#include "http/handlers.h"
#include "support/gather.h"

#include <inttypes.h>
#include <weir/base/log.h>
#include <weir/base/memory.h>

enum { DEFAULT_MAX_BODY_BYTES = 1 << 30, DEFAULT_MAX_PARTS = 10000, DEFAULT_MAX_HEAD_BYTES = 16 << 10 };

int form_fail(weir_http_form *form, int code, const char *fault)
{
    return weir_error_set(&form->error, code, "%s", fault);
}

static int check(weir_http_form *form, uint64_t amount, uint64_t limit, const char *what, const char *unit)
{
    return amount <= limit
               ? 0
               : weir_error_set(&form->error, WEIR_ETOOLONG, "%s has over %" PRIu64 " %s", what, limit, unit);
}

int form_check_head_size(weir_http_form *form, size_t len)
{
    return check(form, len, form->options.max_head_bytes, "the name or head of a form's part", "bytes");
}

static int after_hook(weir_http_form *form, int result)
{
    return result < 0 ? form_fail(form, result, "take a part of the form") : 0;
}

int form_begin_part(weir_http_form *form)
{
    weir_http_form_part *part = &form->part;
    part->name = form->name.bytes.len ? form->name.bytes : weir_bytes_of("", 0);
    part->file_name = form->file_name.bytes.len ? form->file_name.bytes : weir_bytes_of("", 0);
    if (!part->content_type.len)
        part->content_type = weir_bytes_of("", 0);
    if (weir_bytes_find_byte(&part->name, 0, 0) != WEIR_NOT_FOUND)
        return form_fail(form, WEIR_EPROTO, "a name in the form holds a NUL");
    int err = check(form, ++form->parts, form->options.max_parts, "the form", "parts");
    form->in_part = true;
    return err || !form->options.begin ? err : after_hook(form, form->options.begin(form->options.arg, part));
}

int form_take_content(weir_http_form *form, weir_bytes content)
{
    if (!form->in_part || !content.len)
        return 0;
    form->part.size += content.len;
    int err = check(form, form->part.size, form->options.max_part_bytes, "a part of the form", "bytes");
    return err || !form->options.data
               ? err
               : after_hook(form, form->options.data(form->options.arg, &form->part, &content));
}

int form_end_part(weir_http_form *form)
{
    int result = form->in_part && form->options.end ? form->options.end(form->options.arg, &form->part) : 0;
    form->in_part = false;
    form->part = (weir_http_form_part){0};
    weir_buf_truncate(&form->name, 0);
    weir_buf_truncate(&form->file_name, 0);
    return after_hook(form, result);
}

static int start(weir_http_form *form, const weir_http_request *request)
{
    weir_bytes parameters = {0};
    for (size_t i = 0, types = 0; i < request->fields.count; i++) {
        const weir_http_field *field = &request->fields.items[i];
        if (weir_http_text_is(&field->name, "Content-Encoding") &&
            !weir_http_text_is(&field->value, "identity"))
            return form_fail(form, WEIR_ENOTSUP, "the form has a Content-Encoding");
        if (!weir_http_text_is(&field->name, "Content-Type"))
            continue;
        if (types++ && !weir_bytes_equal(&parameters, &field->value))
            return form_fail(form, WEIR_EPROTO, "the request has two Content-Type fields");
        parameters = field->value;
    }
    weir_bytes type = http_take_until(&parameters, ';');
    type = http_trimmed(&type);
    form->is_multipart = weir_http_text_is(&type, "multipart/form-data");
    if (!form->is_multipart && !weir_http_text_is(&type, "application/x-www-form-urlencoded"))
        return form_fail(
            form, WEIR_ENOTSUP,
            "the Content-Type is neither multipart/form-data nor application/x-www-form-urlencoded");
    int err = check(form, request->content_length, form->options.max_body_bytes, "the form", "bytes");
    return err || !form->is_multipart ? err : multipart_start(form, parameters);
}

static int report(const weir_http_form *form, weir_error *error)
{
    if (error && form->error.code)
        *error = form->error;
    return form->error.code;
}

int weir_http_form_new(const weir_http_request *request, const weir_http_form_options *given,
                       weir_http_form **made, weir_error *error)
{
    weir_http_form_options options;
    if (weir_options_copy(&options, sizeof options, given))
        return weir_error_set(error, WEIR_EINVAL, "the options were not made by WEIR_HTTP_FORM");
    options.max_body_bytes = options.max_body_bytes ? options.max_body_bytes : DEFAULT_MAX_BODY_BYTES;
    options.max_part_bytes = options.max_part_bytes ? options.max_part_bytes : WEIR_UNLIMITED;
    options.max_parts = options.max_parts ? options.max_parts : DEFAULT_MAX_PARTS;
    options.max_head_bytes = options.max_head_bytes ? options.max_head_bytes : DEFAULT_MAX_HEAD_BYTES;
    weir_http_form *form = weir_calloc(1, sizeof *form);
    if (!form)
        return weir_error_set(error, WEIR_ENOMEM, "read a form");
    form->options = options;
    start(form, request);
    int err = report(form, error);
    if (err)
        weir_http_form_free(form);
    else
        *made = form;
    return err;
}

int weir_http_form_read(weir_http_form *form, const weir_bytes *piece, weir_error *error)
{
    form->body_bytes += piece->len;
    if (!form->error.code &&
        !check(form, form->body_bytes, form->options.max_body_bytes, "the form", "bytes"))
        (form->is_multipart ? multipart_read : urlencoded_read)(form, *piece);
    return report(form, error);
}

int weir_http_form_end(weir_http_form *form, weir_error *error)
{
    if (!form->error.code)
        (form->is_multipart ? multipart_end : urlencoded_end)(form);
    return report(form, error);
}

void weir_http_form_free(weir_http_form *form)
{
    if (!form)
        return;
    weir_buf_release(&form->name);
    weir_buf_release(&form->file_name);
    weir_buf_release(&form->multipart.head);
    weir_free(form);
}

size_t weir_http_form_memory_bytes(const weir_http_form *form)
{
    return sizeof *form + gather_footprint(&form->name) + gather_footprint(&form->file_name) +
           gather_footprint(&form->multipart.head);
}

int weir_http_form_refuse(weir_ctx *ctx, const weir_error *error)
{
    int code = error->code;
    int status = code == WEIR_ENOTSUP                             ? 415
                 : code == WEIR_ETOOLONG                          ? 413
                 : code == WEIR_EPROTO || code == WEIR_ETRUNCATED ? 400
                                                                  : 500;
    if (status != 500)
        return http_refuse_request_with(ctx, status, error->message);
    weir_log_limited(WEIR_LOG_WARNING, "%s", error->message);
    return http_refuse_request(ctx, status);
}
