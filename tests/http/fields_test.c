/* Edits, cookies, credentials and negotiation.
 * transports: none */
#include "http/wire.h"

#define SPELL(bytes) (int)(bytes).len, (const char *)(bytes).data

static void expect_text(weir_bytes bytes, const char *text)
{
    if (!weir_bytes_equal_text(&bytes, text))
        fail_msg("got \"%.*s\", not \"%s\"", SPELL(bytes), text);
}

static void an_edit_removes_what_cgi_would_take_for_the_name(void **state)
{
    weir_http_field given[] = {weir_http_field_of("x.user", "1"), weir_http_field_of("X_Role", "2"),
                               weir_http_field_of("X_User", "3"), weir_http_field_of("X0User", "4"),
                               weir_http_field_of("A-B", "5")};
    weir_http_edit edit = {.fields = {given, 5}};
    MUST(weir_http_edit_drop(&edit, "X-Role"));
    MUST(weir_http_edit_drop(&edit, "A_B"));
    MUST(weir_http_edit_set(&edit, weir_http_field_of("X-User", "ann")));
    assert_int_equal(edit.fields.count, 3);
    expect_text(edit.fields.items[0].name, "X-User");
    expect_text(edit.fields.items[1].name, "X0User");
    expect_text(edit.fields.items[2].name, "A-B");
    weir_http_edit_release(&edit);
}

static void an_edit_leaves_the_original_alone(void **state)
{
    weir_http_fields original = FIELDS(FIELD("A", "1"), FIELD("b", "2"), FIELD("a", "3"), FIELD("C", "4"));
    weir_http_edit edit = {.fields = original};
    MUST(weir_http_edit_set(&edit, weir_http_field_of("a", "set")));
    MUST(weir_http_edit_drop(&edit, "B"));
    for (int i = 0; i < 100; i++) {
        MUST(weir_http_edit_printf(&edit, "N", "%d", i));
        MUST(weir_http_edit_add(&edit, weir_http_field_of("More", "")));
    }
    assert_int_equal(edit.fields.count, 103);
    expect_text(edit.fields.items[0].value, "set");
    expect_text(edit.fields.items[1].name, "C");
    expect_text(edit.fields.items[2].value, "99");
    expect_text(original.items[0].value, "1");
    weir_http_edit_release(&edit);
}

static void a_requests_cookies_are_read_as_they_were_sent(void **state)
{
    weir_http_fields fields = FIELDS(FIELD("Cookie", "a=1;b = \"x y\" ;; c=d=\"e; f="), FIELD("X", "no=no"),
                                     FIELD("cookie", ""), FIELD("COOKIE", "bare; a=2; =;"));
    weir_http_cookies cookies = {.fields = fields};
    weir_buf text = {0};
    for (weir_http_field cookie; weir_http_cookie_next(&cookies, &cookie);)
        weir_buf_printf(&text, "%.*s<%.*s>", SPELL(cookie.name), SPELL(cookie.value));
    expect_text(text.bytes, "a<1>b<\"x y\">c<d=\"e>f<><bare>a<2>");
    weir_bytes value;
    MUST(weir_http_cookie_find(fields, "a", &value));
    expect_text(value, "1");
    assert_int_equal(weir_http_cookie_find(fields, "A", &value), WEIR_ENOENT);

    weir_buf_truncate(&text, 0);
    MUST(weir_http_cookie_append(weir_http_field_of("a", "1"), &text));
    assert_int_equal(weir_http_cookie_append(weir_http_field_of("b", "1; admin=1"), &text), WEIR_EINVAL);
    assert_int_equal(weir_http_cookie_append(weir_http_field_of("b", "\r\nX: y"), &text), WEIR_EINVAL);
    MUST(weir_http_cookie_append(weir_http_field_of("b", ""), &text));
    expect_text(text.bytes, "a=1; b=");
    weir_buf_release(&text);
}

static void set_cookie_is_read_leniently_and_written_strictly(void **state)
{
#define DATE "a=b; Expires=Sun, 06 Nov 1994 08:49:37 GMT"
    static const char *const rows[][2] = {
        {" id = \"x\" ;PATH=/p;domain=.a.example; secure=no;httponly;SameSite=none;max-age=60; Partitioned; "
         "odd",
         "id=\"x\"; Domain=a.example; Path=/p; Max-Age=60; SameSite=None; Secure; HttpOnly; Partitioned"},
        {DATE, DATE},
        {"a=b; expires=Sunday, 06-Nov-94 08:49:37 GMT", DATE},
        {"a=b; expires=Sun Nov  6 8:49:37 1994; expires=never", DATE},
        {"a=b; expires=1 January 69 0:0:0", "a=b; Expires=Tue, 01 Jan 2069 00:00:00 GMT"},
        {"a=; expires=Thu, 01 Jan 1970 00:00:00 GMT", "a=; Expires=Thu, 01 Jan 1970 00:00:00 GMT"},
        {"a=b; expires=30 Feb 2030 00:00:00", "a=b"},
        {"a=b; expires=3 Feb 2030 24:00:00", "a=b"},
        {"a=b; expires=Feb 2030 01:00:00", "a=b"},
        {"a=b; max-age=0", "a=b; Max-Age=0"},
        {"a=b; max-age=-5; max-age=5x", "a=b; Max-Age=0"},
        {"a=b; max-age=99999999999999999999", "a=b; Max-Age=9223372036854775807"},
        {"a=b; path=/p; path=q; domain=; samesite=odd", "a=b"},
        {"a=b c", "must be encoded"},
        {"a b=c", "one word"},
        {"a=b; SameSite=None", "need `secure`"},
        {"__Secure-a=b", "need `secure`"},
        {"__host-a=b; Secure; Path=/p", "no domain"},
        {"a", NULL},
        {"=b", NULL},
        {"a=b\r\nX: y", NULL},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        weir_bytes given = weir_bytes_of_text(rows[i][0]);
        weir_http_set_cookie cookie = WEIR_HTTP_SET_COOKIE();
        assert_int_equal(weir_http_set_cookie_parse(&given, &cookie), rows[i][1] ? 0 : WEIR_EINVAL);
        weir_buf text = {0};
        weir_error error;
        if (rows[i][1] && weir_http_set_cookie_write(&cookie, &text, &error))
            assert_non_null(strstr(error.message, rows[i][1]));
        else if (rows[i][1])
            expect_text(text.bytes, rows[i][1]);
        weir_buf_release(&text);
    }
    weir_buf text = {0};
    assert_int_equal(weir_http_set_cookie_write(
                         &WEIR_HTTP_SET_COOKIE(.name = TEXT("a"), .path = TEXT("/;Domain=b")), &text, NULL),
                     WEIR_EINVAL);
}

static void credentials_are_read_or_refused(void **state)
{
    static const struct {
        const char *value;
        int basic, bearer;
        const char *user, *secret;
    } rows[] = {
        {"Basic QWxhZGRpbjpvcGVuIHNlc2FtZQ==", 0, WEIR_ENOENT, "Aladdin", "open sesame"},
        {"bAsIc   OmE6Yg", 0, WEIR_ENOENT, "", "a:b"},
        {"Basic YWJj", WEIR_EINVAL, WEIR_ENOENT},
        {"Basic YQo6Yg==", WEIR_EINVAL, WEIR_ENOENT},
        {"Basic YTpi~", WEIR_EINVAL, WEIR_ENOENT},
        {"Basic", WEIR_EINVAL, WEIR_ENOENT},
        {"bearer a.B-c_d~+/==", WEIR_ENOENT, 0, NULL, "a.B-c_d~+/=="},
        {"Bearer a b", WEIR_ENOENT, WEIR_EINVAL},
        {"Bearer", WEIR_ENOENT, WEIR_EINVAL},
        {"Bearers a", WEIR_ENOENT, WEIR_ENOENT},
    };
    weir_buf text = {0};
    weir_bytes user, secret;
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        weir_http_field field = weir_http_field_of("authorization", rows[i].value);
        weir_http_fields fields = {&field, 1};
        assert_int_equal(weir_http_basic_credentials(fields, &text, &user, &secret), rows[i].basic);
        assert_int_equal(weir_http_bearer_token(fields, &secret), rows[i].bearer);
        if (rows[i].user)
            expect_text(user, rows[i].user);
        if (rows[i].secret)
            expect_text(secret, rows[i].secret);
    }
    weir_http_fields twice = FIELDS(FIELD("Authorization", "Bearer a"), FIELD("Authorization", "Bearer b"));
    assert_int_equal(weir_http_bearer_token(twice, &secret), WEIR_EINVAL);
    assert_int_equal(weir_http_basic_write("a:b", "c", &text), WEIR_EINVAL);
    MUST(weir_http_basic_write("Aladdin", "open sesame", &text));
    expect_text(text.bytes, rows[0].value);
    weir_buf_release(&text);

    weir_bytes secrets[] = {TEXT("ab"), TEXT("abab"), TEXT("a"), TEXT("aB"), TEXT("")};
    for (size_t i = 0; i < COUNT_OF(secrets); i++)
        for (size_t j = 0; j < COUNT_OF(secrets); j++)
            assert_int_equal(weir_http_secret_equal(&secrets[i], &secrets[j]), i == j && secrets[i].len);
}

static void the_heaviest_offer_is_chosen(void **state)
{
    static const char *const types[] = {"application/json", "text/html; level=1", "text/plain"};
    static const char *const codings[] = {"identity", "br", "gzip"};
    static const char *const languages[] = {"en-GB", "de", "fr-CA"};
    static const struct {
        const char *name, *value;
        const char *const *offers;
        int choice;
    } rows[] = {
        {"Accept", NULL, types, 0},
        {"Accept", "*/*", types, 0},
        {"Accept", "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8", types, 1},
        {"Accept", "text/*;q=0.3, TEXT/HTML ; Level=\"1\" ; Q=0.1, */*;q=0.2", types, 2},
        {"Accept", "text/html;level=2, text/plain;q=0.001", types, 2},
        {"Accept", "application/json; charset=utf-8", types, 0},
        {"Accept", "image/gif, *; q=.2", types, 0},
        {"Accept", "*/*, application/json;q=0", types, 1},
        {"Accept", "application/json;q=2, text/html;q=x, tex/*", types, WEIR_ENOENT},
        {"Accept-Encoding", NULL, codings, 0},
        {"Accept-Encoding", "", codings, 0},
        {"Accept-Encoding", "gzip, deflate, br, zstd", codings, 1},
        {"Accept-Encoding", "x-gzip;q=0.001", codings, 2},
        {"Accept-Encoding", "gzip;q=0.5, identity", codings, 0},
        {"Accept-Encoding", "gzip;q=0.000", codings, 0},
        {"Accept-Encoding", "*;q=0", codings, WEIR_ENOENT},
        {"Accept-Language", "fr, en;q=0.9", languages, 2},
        {"Accept-Language", "en-US,en;q=0.9", languages, 0},
        {"Accept-Language", "en, en-gb;q=0, *;q=0.1", languages, 1},
        {"Accept-Language", "e, d", languages, WEIR_ENOENT},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        weir_http_field field = weir_http_field_of(rows[i].name, rows[i].value);
        weir_http_fields fields = {&field, rows[i].value != NULL};
        int choice = weir_http_negotiate(fields, rows[i].name, rows[i].offers, 3);
        if (choice != rows[i].choice)
            fail_msg("%s: %s gave %d", rows[i].name, rows[i].value ? rows[i].value : "absent", choice);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_edit_leaves_the_original_alone),
        cmocka_unit_test(an_edit_removes_what_cgi_would_take_for_the_name),
        cmocka_unit_test(a_requests_cookies_are_read_as_they_were_sent),
        cmocka_unit_test(set_cookie_is_read_leniently_and_written_strictly),
        cmocka_unit_test(credentials_are_read_or_refused),
        cmocka_unit_test(the_heaviest_offer_is_chosen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
