/* cookies.h: the Cookie and Set-Cookie fields (RFC 6265), for servers and for clients.
 *
 * Views are borrowed from what was read. Values are neither decoded nor unquoted. Thread: any. */
#ifndef WEIR_HTTP_COOKIES_H
#define WEIR_HTTP_COOKIES_H

#include <weir/buffer/buf.h>
#include <weir/http/fields.h>

WEIR_BEGIN_DECLS

/** Walks a request's cookies. Begin with `weir_http_cookies cookies = {.fields = request->fields};`. */
typedef struct weir_http_cookies {
    weir_http_fields fields WEIR_ZERO;
    weir_bytes rest WEIR_ZERO; /**< Private. */
} weir_http_cookies;

/** Takes the next cookie. One without "=" has an empty name. Returns false at the end. */
bool weir_http_cookie_next(weir_http_cookies *cookies, weir_http_field *cookie);

/** Finds the first cookie called `name`, whose letter case counts. Returns 0, or WEIR_ENOENT. */
int weir_http_cookie_find(weir_http_fields fields, const char *name, weir_bytes *value);

/** Adds a cookie to the value of a client's Cookie field. It takes whatever weir_http_set_cookie_parse gives.
 * Returns 0, the buffer's error, or WEIR_EINVAL if it would not be read back as it is. */
int weir_http_cookie_append(weir_http_field cookie, weir_buf *value);

typedef enum weir_http_same_site {
    WEIR_HTTP_SAME_SITE_UNSTATED,
    WEIR_HTTP_SAME_SITE_STRICT,
    WEIR_HTTP_SAME_SITE_LAX,
    WEIR_HTTP_SAME_SITE_NONE
} weir_http_same_site;

/** An attribute that is zero or empty is absent. */
typedef struct weir_http_set_cookie {
    size_t struct_size;
    weir_bytes name WEIR_ZERO;
    weir_bytes value WEIR_ZERO;
    weir_bytes domain WEIR_ZERO;
    weir_bytes path WEIR_ZERO;
    int64_t max_age_seconds WEIR_ZERO; /**< Below 0, it deletes the cookie. It outranks `expires_seconds`. */
    int64_t expires_seconds WEIR_ZERO; /**< Since 1970. Any date up to its start is read as -1. */
    weir_http_same_site same_site WEIR_ZERO;
    bool secure WEIR_ZERO;
    bool http_only WEIR_ZERO;
    bool partitioned WEIR_ZERO;
    bool reserved[1] WEIR_ZERO;
} weir_http_set_cookie;
WEIR_ENDS_WITH(weir_http_set_cookie, reserved);
#define WEIR_HTTP_SET_COOKIE(...) WEIR_OPTIONS(weir_http_set_cookie, __VA_ARGS__)

/**
 * Appends the value of a Set-Cookie field. A cookie's value cannot hold a space, a comma, a semicolon, a
 * backslash, an inner quote or anything but ASCII: use weir_http_percent_encode for such text.
 *
 * Returns: 0, the buffer's error, or WEIR_EINVAL in words, also for a cookie that browsers would drop.
 */
int weir_http_set_cookie_write(const weir_http_set_cookie *cookie, weir_buf *value, weir_error *error);

/**
 * Reads the value of one Set-Cookie field into `cookie`, which WEIR_HTTP_SET_COOKIE() has made. As browsers
 * do, it ignores attributes that are unknown or malformed. Whether the server may set a cookie for that
 * domain is for the caller to judge.
 *
 * Returns: 0, or WEIR_EINVAL for a cookie with no name or no "=", with a control character, or too long.
 */
int weir_http_set_cookie_parse(const weir_bytes *value, weir_http_set_cookie *cookie);

WEIR_END_DECLS
#endif
