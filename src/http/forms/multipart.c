/* multipart.c: finds the delimiters of RFC 2046 5.1.1, and passes on what lies between without a copy.
 *
 * Input that ends in the start of a delimiter need not be kept: if the rest does not follow, the same bytes
 * are taken from the delimiter itself. Its first byte occurs in it only once, so no match can begin inside
 * another. Lines end as the first boundary's does, in CRLF or in a bare LF. */
#include "http/forms/form.h"

static void begin_content(struct multipart *state)
{
    state->place = IN_CONTENT;
    state->matched = state->lent = state->delimiter.data[0] == '\r' ? 2 : 1;
}

int multipart_start(weir_http_form *form, weir_bytes parameters)
{
    struct multipart *state = &form->multipart;
    weir_bytes boundary = {0};
    size_t count = 0;
    for (weir_http_field parameter; http_parameter_next(&parameters, &parameter);) {
        if (weir_http_text_is(&parameter.name, "boundary")) {
            boundary = parameter.value;
            count++;
        }
    }
    if (count != 1 || !boundary.len || boundary.len > MAX_BOUNDARY_BYTES ||
        !weir_http_is_field_value(&boundary))
        return form_fail(form, WEIR_EPROTO, "the form's Content-Type needs one boundary, of 1 to 200 bytes");
    uint8_t *end = mempcpy(mempcpy(state->text, "\r\n--", 4), boundary.data, boundary.len);
    *end = '-';
    state->delimiter = http_between(state->text + 1, end);
    begin_content(state);
    return 0;
}

/* The first `len` bytes of the delimiter and its dash have turned out to be content. */
static int take_false_start(weir_http_form *form, size_t len)
{
    struct multipart *state = &form->multipart;
    weir_bytes content = weir_bytes_of(state->delimiter.data + state->lent, len - state->lent);
    state->place = IN_CONTENT;
    state->matched = state->lent = 0;
    return form_take_content(form, content);
}

static int read_content(weir_http_form *form, weir_bytes *input)
{
    struct multipart *state = &form->multipart;
    const weir_bytes *delimiter = &state->delimiter;
    if (!state->matched) {
        size_t len = weir_bytes_find(input, 0, delimiter->data, delimiter->len);
        if (len == WEIR_NOT_FOUND)
            len =
                weir_bytes_find_byte(input, input->len - MIN(input->len, delimiter->len), delimiter->data[0]);
        int err = form_take_content(form, weir_bytes_take(input, len));
        if (err)
            return err;
    }
    for (; input->len && state->matched < delimiter->len; state->matched++, weir_bytes_skip(input, 1))
        if (input->data[0] != delimiter->data[state->matched])
            return take_false_start(form, state->matched);
    if (state->matched == delimiter->len)
        state->place = AFTER_BOUNDARY;
    return 0;
}

static int refuse_boundary_line(weir_http_form *form)
{
    return form_fail(form, WEIR_EPROTO, "a boundary of the form does not end its line as it should");
}

static int begin_head(weir_http_form *form)
{
    struct multipart *state = &form->multipart;
    if (!form->parts && state->place == AFTER_CR)
        state->delimiter = weir_bytes_of(state->text, state->delimiter.len + 1);
    if ((state->place == AFTER_CR) != (state->delimiter.data[0] == '\r'))
        return refuse_boundary_line(form);
    int err = form_end_part(form);
    state->place = IN_HEAD;
    state->line_start = 0;
    weir_buf_truncate(&state->head, 0);
    return err;
}

/* Reads a byte of what follows a boundary on its line. */
static int read_after_boundary(weir_http_form *form, weir_bytes *input)
{
    struct multipart *state = &form->multipart;
    uint8_t byte = input->data[0];
    bool is_blank = http_is_space(byte) || byte == '\r' || byte == '\n';
    if (byte != '-' && (state->place == AFTER_DASH || (state->place == AFTER_BOUNDARY && !is_blank)))
        return take_false_start(form, state->delimiter.len + (state->place == AFTER_DASH));
    weir_bytes_skip(input, 1);
    if (byte == '-' && (state->place == AFTER_BOUNDARY || state->place == AFTER_DASH)) {
        state->place = state->place == AFTER_DASH ? AFTER_LAST_BOUNDARY : AFTER_DASH;
        return 0;
    }
    if (!is_blank || (state->place == AFTER_CR && byte != '\n'))
        return refuse_boundary_line(form);
    if (state->place == AFTER_LAST_BOUNDARY) {
        state->place = IN_EPILOGUE;
        return form_end_part(form);
    }
    if (byte == '\n')
        return begin_head(form);
    state->place = byte == '\r' ? AFTER_CR : IN_PADDING;
    return 0;
}

/* Gathers lines, each with a bare LF. One that begins with a space is joined to the one before. */
static int read_head(weir_http_form *form, weir_bytes *input)
{
    struct multipart *state = &form->multipart;
    weir_buf *head = &state->head;
    if (head->bytes.len && head->bytes.len == state->line_start && http_is_space(input->data[0])) {
        weir_buf_truncate(head, state->line_start - 1);
        state->line_start = 0;
    }
    size_t line_end = weir_bytes_find_byte(input, 0, '\n');
    weir_bytes text = weir_bytes_take(input, line_end);
    int err = form_check_head_size(form, head->bytes.len + text.len + (line_end != WEIR_NOT_FOUND));
    if (err)
        return err;
    if (weir_buf_ensure(head, text.len + 1))
        return form_fail(form, WEIR_ENOMEM, "keep the head of a form's part");
    weir_buf_append(head, text.data, text.len);
    if (line_end == WEIR_NOT_FOUND)
        return 0;
    weir_bytes_skip(input, 1);
    if (head->bytes.len > state->line_start && head->bytes.data[head->bytes.len - 1] == '\r')
        weir_buf_truncate(head, head->bytes.len - 1);
    if (head->bytes.len == state->line_start) {
        begin_content(state);
        return multipart_read_head(form, head->bytes);
    }
    err = weir_buf_append(head, "\n", 1);
    state->line_start = head->bytes.len;
    return err ? form_fail(form, err, "keep the head of a form's part") : 0;
}

int multipart_read(weir_http_form *form, weir_bytes input)
{
    int err = 0;
    for (enum multipart_place place; input.len && !err && (place = form->multipart.place) != IN_EPILOGUE;)
        err = place == IN_CONTENT ? read_content(form, &input)
              : place == IN_HEAD  ? read_head(form, &input)
                                  : read_after_boundary(form, &input);
    return err;
}

int multipart_end(weir_http_form *form)
{
    if (form->multipart.place >= AFTER_LAST_BOUNDARY)
        return form_end_part(form);
    return form_fail(form, WEIR_ETRUNCATED,
                     form->parts || form->multipart.place != IN_CONTENT
                         ? "the form ends before its last boundary"
                         : "the form's boundary is not in its body");
}
