/* http_fields_fuzz.c: cookies, credentials and lists of weights. What is written again from a result must
 * read as the same. */
#include <stdlib.h>
#include <weir/http.h>

static void require(bool condition)
{
    if (!condition)
        abort();
}

static void check_cookies(weir_bytes text)
{
    weir_http_field field = {weir_bytes_of_text("Cookie"), text};
    weir_http_cookies cookies = {.fields = {&field, 1}};
    for (weir_http_field cookie, again; weir_http_cookie_next(&cookies, &cookie);) {
        weir_buf value = {0};
        if (weir_http_cookie_append(cookie, &value))
            continue;
        weir_http_cookies written = {.fields = {&(weir_http_field){field.name, value.bytes}, 1}};
        require(weir_http_cookie_next(&written, &again) && weir_bytes_equal(&cookie.name, &again.name) &&
                weir_bytes_equal(&cookie.value, &again.value) && !weir_http_cookie_next(&written, &again));
        weir_buf_release(&value);
    }
}

static void check_set_cookie(weir_bytes text)
{
    weir_http_set_cookie cookie = WEIR_HTTP_SET_COOKIE(), again = cookie;
    weir_buf value = {0};
    if (!weir_http_set_cookie_parse(&text, &cookie) && !weir_http_set_cookie_write(&cookie, &value, NULL))
        require(!weir_http_set_cookie_parse(&value.bytes, &again) &&
                weir_bytes_equal(&cookie.value, &again.value) &&
                weir_bytes_equal(&cookie.path, &again.path) &&
                cookie.expires_seconds == again.expires_seconds &&
                cookie.max_age_seconds == again.max_age_seconds && cookie.secure == again.secure);
    weir_buf_release(&value);
}

static void check_credentials(weir_bytes text)
{
    weir_http_fields fields = {&(weir_http_field){weir_bytes_of_text("Authorization"), text}, 1};
    weir_buf login = {0};
    weir_bytes user, secret;
    if (!weir_http_basic_credentials(fields, &login, &user, &secret))
        require(user.len + 1 + secret.len == login.bytes.len && weir_http_is_field_value(&login.bytes));
    if (!weir_http_bearer_token(fields, &secret))
        require(weir_http_secret_equal(&secret, &secret) &&
                weir_bytes_find_byte(&secret, 0, ' ') == WEIR_NOT_FOUND);
    weir_buf_release(&login);
}

/* The choice is acceptable by itself. */
static void check_negotiation(weir_bytes text, const char *name)
{
    static const char *const offers[] = {"text/html;level=1", "a/b", "en-GB", "gzip", "identity"};
    weir_http_fields fields = {&(weir_http_field){weir_bytes_of_text(name), text}, 1};
    int choice = weir_http_negotiate(fields, name, offers, sizeof offers / sizeof *offers);
    require(choice == WEIR_ENOENT || weir_http_negotiate(fields, name, offers + choice, 1) == 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    weir_bytes text = weir_bytes_of(data, size);
    check_cookies(text);
    check_set_cookie(text);
    check_credentials(text);
    check_negotiation(text, "Accept");
    check_negotiation(text, "Accept-Encoding");
    check_negotiation(text, "Accept-Language");
    return 0;
}
