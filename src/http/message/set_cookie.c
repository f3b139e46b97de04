/* set_cookie.c: the Set-Cookie field, which is written by the strict grammar of RFC 6265 4.1, and read by the
 * lenient steps of its section 5. */
#include "http/message/text.h"

#include <inttypes.h>
#include <strings.h>
#include <time.h>
#include <weir/http/cookies.h>

/* Browsers drop what is longer. */
enum { MAX_COOKIE_BYTES = 4096, MAX_ATTRIBUTE_BYTES = 1024 };

/* The struct of every release reaches this far. */
enum { LEAST_COOKIE_BYTES = offsetof(weir_http_set_cookie, reserved) + 1 };

static const char *const same_sites[] = {NULL, "Strict", "Lax", "None"};

static bool is_ascii_without(weir_bytes text, const char *forbidden)
{
    for (size_t i = 0; i < text.len; i++)
        if (text.data[i] < ' ' || text.data[i] >= 0x7f || strchr(forbidden, text.data[i]))
            return false;
    return true;
}

static bool has_prefix(weir_bytes text, const char *prefix)
{
    weir_bytes front = weir_bytes_take(&text, strlen(prefix));
    return weir_http_text_is(&front, prefix);
}

static const char *fault_of(const weir_http_set_cookie *cookie)
{
    weir_bytes value = cookie->value;
    if (value.len >= 2 && value.data[0] == '"' && value.data[value.len - 1] == '"')
        value = weir_bytes_of(value.data + 1, value.len - 2);
    if (!weir_http_is_token(&cookie->name))
        return "its name is not one word";
    if (!is_ascii_without(value, " \",;\\"))
        return "its value must be encoded";
    if (cookie->name.len + cookie->value.len > MAX_COOKIE_BYTES ||
        MAX(cookie->domain.len, cookie->path.len) > MAX_ATTRIBUTE_BYTES)
        return "it is too long for browsers";
    if (!is_ascii_without(cookie->domain, " \",;\\/:*"))
        return "its domain is not a host's name in ASCII";
    if (cookie->path.len && (cookie->path.data[0] != '/' || !is_ascii_without(cookie->path, " ;")))
        return "its path must begin with a slash, and be encoded";
    if ((size_t)cookie->same_site >= COUNT_OF(same_sites))
        return "its `same_site` is unknown";
    bool is_hosts = has_prefix(cookie->name, "__Host-");
    if (is_hosts && (cookie->domain.len || cookie->path.len != 1))
        return "__Host- needs the path \"/\" and no domain";
    if (!cookie->secure && (is_hosts || has_prefix(cookie->name, "__Secure-") || cookie->partitioned ||
                            cookie->same_site == WEIR_HTTP_SAME_SITE_NONE))
        return "SameSite=None, Partitioned, __Host- and __Secure- each need `secure`";
    return NULL;
}

static int append_text(weir_buf *to, const char *label, weir_bytes text)
{
    return text.len ? weir_buf_printf(to, "%s%.*s", label, (int)text.len, (const char *)text.data) : 0;
}

int weir_http_set_cookie_write(const weir_http_set_cookie *given, weir_buf *to, weir_error *error)
{
    weir_http_set_cookie cookie;
    const char *fault =
        weir_options_copy(&cookie, sizeof cookie, given) ? "it was not made by its macro" : fault_of(&cookie);
    if (fault)
        return weir_error_set(error, WEIR_EINVAL, "write a cookie: %s", fault);
    size_t len_before = to->bytes.len;
    int err = weir_buf_printf(to, "%.*s=", (int)cookie.name.len, (const char *)cookie.name.data);
    if (!err)
        err = append_text(to, "", cookie.value);
    if (!err)
        err = append_text(to, "; Domain=", cookie.domain);
    if (!err)
        err = append_text(to, "; Path=", cookie.path);
    if (!err && cookie.max_age_seconds)
        err = weir_buf_printf(to, "; Max-Age=%" PRId64, MAX(cookie.max_age_seconds, 0));
    if (!err && cookie.expires_seconds)
        err = weir_buf_printf(to, "; Expires=%s", weir_http_date_of(cookie.expires_seconds).text);
    if (!err)
        err = append_text(to, "; SameSite=", weir_bytes_of_text(same_sites[cookie.same_site]));
    if (!err)
        err =
            weir_buf_printf(to, "%s%s%s", cookie.secure ? "; Secure" : "",
                            cookie.http_only ? "; HttpOnly" : "", cookie.partitioned ? "; Partitioned" : "");
    if (!err)
        return 0;
    weir_buf_truncate(to, len_before);
    return weir_error_set(error, err, "write a cookie");
}

/* Takes a number of `least` to `most` digits, after which no digit follows. Returns -1 if there is none. */
static int take_number(weir_bytes *text, size_t least, size_t most)
{
    size_t len = 0;
    uint64_t value;
    while (len < text->len && ascii_is_digit(text->data[len]))
        len++;
    return len >= least && len <= most && ascii_parse_decimal(weir_bytes_take(text, len).data, len, &value)
               ? (int)value
               : -1;
}

static bool read_time(weir_bytes token, struct tm *date)
{
    int parts[3];
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        weir_bytes colon = weir_bytes_take(&token, i > 0);
        if ((i && !weir_bytes_equal_text(&colon, ":")) || (parts[i] = take_number(&token, 1, 2)) < 0)
            return false;
    }
    date->tm_hour = parts[0];
    date->tm_min = parts[1];
    date->tm_sec = parts[2];
    return true;
}

static int month_of(weir_bytes token)
{
    static const char names[] = "janfebmaraprmayjunjulaugsepoctnovdec";
    for (size_t month = 0; token.len >= 3 && month < 12; month++)
        if (strncasecmp((const char *)token.data, names + 3 * month, 3) == 0)
            return (int)month;
    return -1;
}

static bool is_in_date_token(uint8_t byte)
{
    return ascii_is_digit(byte) || byte == ':' || byte >= 0x7f ||
           (ascii_lower(byte) >= 'a' && ascii_lower(byte) <= 'z');
}

/* RFC 6265 5.1.1, which takes the parts in any order. Returns 0 if it is no date. */
static int64_t date_of(weir_bytes text)
{
    struct tm date = {.tm_hour = -1, .tm_mday = -1, .tm_mon = -1};
    int year = -1;
    for (; text.len; weir_bytes_skip(&text, 1)) {
        size_t len = 0;
        while (len < text.len && is_in_date_token(text.data[len]))
            len++;
        weir_bytes token = weir_bytes_take(&text, len);
        if ((date.tm_hour < 0 && read_time(token, &date)) ||
            (date.tm_mday < 0 && (date.tm_mday = take_number(&token, 1, 2)) >= 0) ||
            (date.tm_mon < 0 && (date.tm_mon = month_of(token)) >= 0))
            continue;
        if (year < 0)
            year = take_number(&token, 2, 4);
    }
    year += year < 0 || year > 99 ? 0 : year < 70 ? 2000 : 1900;
    if (year < 1601 || date.tm_mon < 0 || date.tm_hour < 0 || date.tm_min > 59 || date.tm_sec > 59)
        return 0;
    date.tm_year = year - 1900;
    int day = date.tm_mday, month = date.tm_mon;
    int64_t seconds = timegm(&date);
    /* timegm carries an hour or a day that does not exist into the next day or month. */
    return date.tm_mday != day || date.tm_mon != month ? 0 : seconds > 0 ? seconds : -1;
}

/* Returns 0 if it is no number. */
static int64_t age_of(weir_bytes text)
{
    bool is_negative = weir_bytes_starts_with(&text, "-", 1);
    weir_bytes_skip(&text, is_negative);
    for (size_t i = 0; i < text.len; i++)
        if (!ascii_is_digit(text.data[i]))
            return 0;
    uint64_t age = INT64_MAX;
    ascii_parse_decimal(text.data, text.len, &age);
    return !text.len ? 0 : is_negative || !age ? -1 : (int64_t)age;
}

static void read_attribute(weir_http_set_cookie *cookie, weir_bytes name, weir_bytes value)
{
    int64_t seconds;
    if (weir_http_text_is(&name, "Expires") && (seconds = date_of(value))) {
        cookie->expires_seconds = seconds;
    } else if (weir_http_text_is(&name, "Max-Age") && (seconds = age_of(value))) {
        cookie->max_age_seconds = seconds;
    } else if (weir_http_text_is(&name, "Domain") && value.len) {
        weir_bytes_skip(&value, value.data[0] == '.');
        cookie->domain = value;
    } else if (weir_http_text_is(&name, "Path")) {
        cookie->path = weir_bytes_starts_with(&value, "/", 1) ? value : weir_bytes_of(NULL, 0);
    } else if (weir_http_text_is(&name, "SameSite")) {
        cookie->same_site = WEIR_HTTP_SAME_SITE_UNSTATED;
        for (size_t i = 1; i < COUNT_OF(same_sites); i++)
            if (weir_http_text_is(&value, same_sites[i]))
                cookie->same_site = (weir_http_same_site)i;
    }
    cookie->secure |= weir_http_text_is(&name, "Secure");
    cookie->http_only |= weir_http_text_is(&name, "HttpOnly");
    cookie->partitioned |= weir_http_text_is(&name, "Partitioned");
}

int weir_http_set_cookie_parse(const weir_bytes *text, weir_http_set_cookie *result)
{
    weir_bytes rest = *text, value = http_take_until(&rest, ';');
    if (result->struct_size < LEAST_COOKIE_BYTES || !weir_http_is_field_value(text) ||
        weir_bytes_find_byte(&value, 0, '=') == WEIR_NOT_FOUND)
        return WEIR_EINVAL;
    weir_bytes name = http_take_until(&value, '=');
    weir_http_set_cookie cookie = {
        .struct_size = result->struct_size, .name = http_trimmed(&name), .value = http_trimmed(&value)};
    if (!cookie.name.len || cookie.name.len + cookie.value.len > MAX_COOKIE_BYTES)
        return WEIR_EINVAL;
    while (rest.len) {
        value = http_take_until(&rest, ';');
        name = http_take_until(&value, '=');
        if (http_trimmed(&value).len <= MAX_ATTRIBUTE_BYTES)
            read_attribute(&cookie, http_trimmed(&name), http_trimmed(&value));
    }
    memcpy(result, &cookie, MIN(result->struct_size, sizeof cookie));
    return 0;
}
