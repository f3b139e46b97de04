/* url_test.c: relative and non-ASCII URLs. transports: none */
#include "support/test.h"

#include <weir/http.h>

struct row {
    const char *reference;
    const char *result; /* After "!", a part of the error's message. */
};

static void expect_rows(const weir_http_url *base, const struct row *rows, size_t count)
{
    weir_buf text = {0};
    for (const struct row *row = rows; row < rows + count; row++) {
        weir_bytes reference = weir_bytes_of_text(row->reference);
        weir_http_url url;
        weir_error error;
        int err = weir_http_url_resolve(base, &reference, &text, &url, &error);
        const char *got = err ? error.message : (const char *)text.bytes.data;
        if (*row->result == '!' ? err != WEIR_EINVAL || !strstr(got, row->result + 1)
                                : strcmp(got, row->result) != 0)
            fail_msg("\"%s\" gave \"%s\"", row->reference, got);
    }
    weir_buf_release(&text);
}

#define EXPECT_ROWS(base, rows) expect_rows(base, rows, sizeof(rows) / sizeof *(rows))

static void a_reference_is_read_at_its_base(void **unused)
{
    static const struct row rows[] = {
        {"new", "https://h:1/one/two/new"},
        {"./new/", "https://h:1/one/two/new/"},
        {"/new?x/../y", "https://h:1/new?x/../y"},
        {"//other", "https://other"},
        {"HTTP://other/a/../b", "HTTP://other/b"},
        {"?b", "https://h:1/one/two/page?b"},
        {"#part", "https://h:1/one/two/page?a/b#part"},
        {"", "https://h:1/one/two/page?a/b"},
        {".", "https://h:1/one/two/"},
        {"..", "https://h:1/one/"},
        {"../../../../new", "https://h:1/new"},
        {"/..", "https://h:1/"},
        {"a//../b", "https://h:1/one/two/a/b"},
        {"..a/b./.c", "https://h:1/one/two/..a/b./.c"},
        {"./a:b", "https://h:1/one/two/a:b"},
        {" a b%20\xff\r\n", "https://h:1/one/two/a%20b%20%FF"},
        {"a\nb", "!control character"},
        {"ftp://other/", "!does not begin with"},
        {"javascript:go()", "!does not begin with"},
        {"//", "!has no host"},
    };
    weir_http_url base;
    assert_int_equal(weir_http_url_parse("https://h:1/one/two/page?a/b", &base, NULL), 0);
    EXPECT_ROWS(&base, rows);
    static const struct row at_no_path[] = {{"new", "http://h/new"}, {"#x", "http://h?q#x"}};
    assert_int_equal(weir_http_url_parse("http://h?q", &base, NULL), 0);
    EXPECT_ROWS(&base, at_no_path);
}

static void a_url_is_made_ascii_and_otherwise_left_as_it_is(void **unused)
{
    static const struct row rows[] = {
        {" http://h/caf\xc3\xa9/../%41?\xe2\x82\xac\n", "http://h/caf%C3%A9/../%41?%E2%82%AC"},
        {"http://h/a b", "!holds a space"},
        {"caf\xc3\xa9", "!does not begin with"},
        {"http://\xc3\xa9:secret@h/", "!may not hold a user name"},
#ifdef WEIR_WITH_IDN2
        {"http://B\xc3\x9c"
         "cher.test:81/",
         "http://xn--bcher-kva.test:81/"},
        {"http://stra\xc3\x9f"
         "e.test",
         "http://xn--strae-oqa.test"},
        {"http://a\xef\xbc\x8f"
         "b.test/",
         "!bad host"},
        {"http://\xff.test/", "!bad host"},
#else
        {"http://\xc3\xa9.test/", "!needs libidn2"},
#endif
    };
    EXPECT_ROWS(NULL, rows);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_reference_is_read_at_its_base),
        cmocka_unit_test(a_url_is_made_ascii_and_otherwise_left_as_it_is),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
