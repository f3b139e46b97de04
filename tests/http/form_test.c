/* Forms in both encodings give the same parts however their bodies are split.
 * transports: none */
#include "http/wire.h"

#define SPELL(bytes) (int)(bytes).len, (const char *)(bytes).data
#define PAIRS "application/x-www-form-urlencoded"
#define PARTS "multipart/form-data; boundary=b1"
#define PART(parameters) "--b1\r\nContent-Disposition: form-data; " parameters "\r\n\r\n"
#define LAST "\r\n--b1--\r\n"

/* A part is "name/file name/type=content;", and an error is "!cause". */
static const struct row {
    const char *type, *body, *parts;
    weir_http_form_options limits;
} rows[] = {
    {PAIRS, "", ""},
    {PAIRS "; charset=UTF-8", "a=1&b+%c3%A9=x+y%26%3d=&&c&=d&e=&", "a=1;b é=x y&==;c=;=d;e=;"},
    {PAIRS, "a=1%2", "a=1!protocol error"},
    {PAIRS, "a=1%&b", "a=1!protocol error"},
    {PAIRS, "a%00=1", "!protocol error"},
    {PAIRS, "a&b&c", "a=;b=;!too long", {.max_parts = 2}},
    {PAIRS, "abc=1&abcd=2", "abc=1;!too long", {.max_head_bytes = 3}},
    {PARTS, "--b1--", ""},
    {PARTS, PART("name=a") "1\r\n" PART("name=\"f\"; filename=\"x;y.txt\"\r\ncontent-type: a/b") "2\r\n" LAST,
     "a=1;f/x;y.txt/a/b=2\r\n;"},
    {"Multipart/Form-Data;charset=x; BOUNDARY=\"a; b\"",
     "before\r\n--a; b \t\r\ncontent-disposition:FORM-DATA;\r\n NAME = a ;\r\n\r\n1\r\n--a; b-- \r\nafter",
     "a=1;"},
    {PARTS, "--b1\nContent-Disposition: form-data; name=a\n\n1\r\n2\n--b1--\n", "a=1\r\n2;"},
    {PARTS, PART("name=a") "--b\r\r\n-\r\n--b\r\n--b12\r\n--b1-x\n--b1\r\n" LAST,
     "a=--b\r\r\n-\r\n--b\r\n--b12\r\n--b1-x\n--b1\r\n;"},
    {PARTS, PART("name=a") PART("name=b; filename=\"\"") LAST, "a=;b/=;"},
    {PARTS, PART("name=\"%22%0D%0A%41\"; filename=\"c:\\d\\é\"") LAST, "\"\r\n%41/c:\\d\\é=;"},
    {PARTS, PART("name=\"a\\\";b\\\\\"") LAST, "a\";b\\=;"},
    {PARTS, PART("name=\"a\\\"; filename=\"b\\\"") LAST, "a\\/b\\=;"},
    {PARTS, PART("name=a; filename*=utf-8''%C3%A9; filename=e") LAST, "a/é=;"},
    {PARTS, PART("name=a; name=b") LAST, "!protocol error"},
    {PARTS, PART("filename=a") LAST, "!protocol error"},
    {PARTS, PART("name=\"a") LAST, "!protocol error"},
    {PARTS, PART("name=a\r\nno colon") LAST, "!protocol error"},
    {PARTS, "--b1\r\n\r\n1" LAST, "!protocol error"},
    {PARTS, PART("name=a") "1\r\n--b1 x\r\n", "a=1!protocol error"},
    {PARTS, PART("name=a") "1\r\n--b1--x", "a=1!protocol error"},
    {PARTS, PART("name=a\r\nContent-Transfer-Encoding: base64") LAST, "!operation not supported"},
    {PARTS, PART("name=a") "1\r\n--b1", "a=1!cut short"},
    {PARTS, "", "!cut short"},
    {PARTS, PART("name=a") LAST, "!too long", {.max_head_bytes = 30}},
    {PARTS, PART("name=refused") "1" LAST, "!permission denied"},
    {"multipart/form-data", "", "!protocol error"},
    {PARTS "; boundary=b2", "", "!protocol error"},
    {"text/plain", "a=1", "!operation not supported"},
};

static weir_buf journal;

static int begin(void *arg, const weir_http_form_part *part)
{
    if (weir_bytes_equal_text(&part->name, "refused"))
        return -EACCES;
    return weir_buf_printf(&journal, "%.*s%s%.*s%s%.*s=", SPELL(part->name), part->is_file ? "/" : "",
                           SPELL(part->file_name), part->content_type.len ? "/" : "",
                           SPELL(part->content_type));
}

static int take(void *arg, const weir_http_form_part *part, const weir_bytes *piece)
{
    assert_true(piece->len > 0 && piece->len <= part->size);
    return weir_buf_append(&journal, piece->data, piece->len);
}

static int end(void *arg, const weir_http_form_part *part)
{
    return weir_buf_append_text(&journal, ";");
}

static const char *outcome(const void *arg, size_t first, size_t step)
{
    const struct row *row = arg;
    const weir_http_form_options *limits = &row->limits;
    const weir_http_form_options options =
        WEIR_HTTP_FORM(.begin = begin, .data = take, .end = end, .max_body_bytes = limits->max_body_bytes,
                       .max_part_bytes = limits->max_part_bytes, .max_parts = limits->max_parts,
                       .max_head_bytes = limits->max_head_bytes);
    weir_http_field type = weir_http_field_of("content-type", row->type);
    weir_http_form *form = NULL;
    weir_buf_truncate(&journal, 0);
    int err = weir_http_form_new(&WEIR_HTTP_REQUEST(.fields = {&type, 1}), &options, &form, NULL);
    weir_bytes rest = weir_bytes_of_text(row->body);
    for (size_t len = first; form && rest.len; len = step) {
        weir_bytes piece = weir_bytes_take(&rest, len);
        weir_http_form_read(form, &piece, NULL);
    }
    if (form)
        err = weir_http_form_end(form, NULL);
    weir_http_form_free(form);
    weir_buf_printf(&journal, "%s%s%c", err ? "!" : "", err ? weir_strerror(err) : "", 0);
    return (const char *)journal.bytes.data;
}

static void any_split_gives_the_same_parts(void **state)
{
    for (const struct row *row = rows; row < rows + COUNT_OF(rows); row++)
        wire_expect_any_split(row->body, row, strlen(row->body), outcome, row->parts);
    weir_buf_release(&journal);
}

static void sizes_are_limited_to_the_byte(void **state)
{
    assert_string_equal(outcome(&(struct row){PAIRS, "a=%31%32&b=123", .limits.max_part_bytes = 2}, 1, 1),
                        "a=12;b=12!too long");
    assert_string_equal(outcome(&(struct row){PAIRS, "a=12", .limits.max_body_bytes = 4}, 1, 1), "a=12;");
    assert_string_equal(outcome(&(struct row){PARTS, "no boundary", .limits.max_body_bytes = 4}, 1, 1),
                        "!too long");
    weir_buf_release(&journal);

    weir_http_form *form;
    weir_error error;
    weir_http_request request =
        WEIR_HTTP_REQUEST(.fields = FIELDS(FIELD("Content-Type", PAIRS)), .content_length = (1 << 30) + 1);
    assert_int_equal(weir_http_form_new(&request, NULL, &form, &error), WEIR_ETOOLONG);
    assert_non_null(strstr(error.message, "over 1073741824 bytes"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(any_split_gives_the_same_parts),
                                       cmocka_unit_test(sizes_are_limited_to_the_byte)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
