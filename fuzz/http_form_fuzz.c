/* http_form_fuzz.c: forms in both encodings. The input is a byte for the size of the pieces, a line that is
 * the Content-Type, and the body. Its split must change neither the parts nor the error. */
#include <stdlib.h>
#include <weir/http.h>

static int note(void *journal, const weir_http_form_part *part)
{
    weir_buf_append_bytes(journal, &part->name);
    weir_buf_append_bytes(journal, &part->file_name);
    weir_buf_append_bytes(journal, &part->content_type);
    return weir_buf_printf(journal, "<%d %zu>", part->is_file, (size_t)part->size);
}

static int note_data(void *journal, const weir_http_form_part *part, const weir_bytes *piece)
{
    return piece->len ? weir_buf_append(journal, piece->data, piece->len) : (abort(), 0);
}

static int run(weir_bytes input, size_t step, weir_buf *journal)
{
    weir_http_field type = {weir_bytes_of_text("Content-Type"),
                            weir_bytes_take(&input, weir_bytes_find_byte(&input, 0, '\n'))};
    weir_bytes_skip(&input, 1);
    weir_http_form *form;
    int err = weir_http_form_new(&WEIR_HTTP_REQUEST(.fields = {&type, 1}),
                                 &WEIR_HTTP_FORM(.begin = note, .data = note_data, .end = note,
                                                 .arg = journal, .max_parts = 20, .max_head_bytes = 200),
                                 &form, NULL);
    if (err)
        return err;
    while (input.len) {
        weir_bytes piece = weir_bytes_take(&input, step);
        weir_http_form_read(form, &piece, NULL);
    }
    err = weir_http_form_end(form, NULL);
    weir_http_form_free(form);
    return err;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (!size)
        return 0;
    weir_bytes input = weir_bytes_of(data + 1, size - 1);
    weir_buf whole = {0}, split = {0};
    if (run(input, size, &whole) != run(input, data[0] % 32U + 1, &split) ||
        !weir_bytes_equal(&whole.bytes, &split.bytes))
        abort();
    weir_buf_release(&whole);
    weir_buf_release(&split);
    return 0;
}
