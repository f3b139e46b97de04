/* url_resolve.c: turns a URL as people and servers write it, relative or in UTF-8, into one that can be sent.
 */
#include "support/ascii.h"

#include <weir/http/url.h>
#ifdef WEIR_WITH_IDN2
#include <idn2.h>
#endif

static size_t span_without(const weir_bytes *text, const char *stops)
{
    size_t len = 0;
    while (len < text->len && !(text->data[len] && strchr(stops, text->data[len])))
        len++;
    return len;
}

static bool is_ascii(const weir_bytes *text)
{
    uint8_t all = 0;
    for (size_t i = 0; i < text->len; i++)
        all |= text->data[i];
    return all < 0x80;
}

static int append(weir_buf *to, weir_bytes text)
{
    return weir_buf_append(to, text.data, text.len);
}

/* RFC 3987 3.1. Servers also leave spaces in a Location, which browsers encode. */
static int append_encoded(weir_buf *to, weir_bytes text, bool encodes_spaces)
{
    int err = 0;
    while (text.len && !err) {
        size_t len = 0;
        while (len < text.len && text.data[len] < 0x80 && !(encodes_spaces && text.data[len] == ' '))
            len++;
        err = append(to, weir_bytes_take(&text, len));
        weir_bytes byte = weir_bytes_take(&text, 1);
        if (!err && byte.len)
            err = weir_http_percent_encode(&byte, to);
    }
    return err;
}

/* UTS 46, as browsers apply it. */
static int append_unicode_host(weir_buf *to, const weir_bytes *host, weir_error *error)
{
    char name[1024];
    if (host->len >= sizeof name)
        return weir_error_set(error, WEIR_EINVAL, "a URL has too long a host");
    memcpy(name, host->data, host->len);
    name[host->len] = '\0';
#ifdef WEIR_WITH_IDN2
    char *ascii = NULL;
    int result = idn2_to_ascii_8z(name, &ascii, IDN2_NFC_INPUT | IDN2_NONTRANSITIONAL);
    /* Some letters are mapped to "/" or "@", which would end the host early. */
    const char *fault = result != IDN2_OK ? idn2_strerror(result)
                        : ascii[strspn(ascii, "abcdefghijklmnopqrstuvwxyz0123456789-._")]
                            ? "it holds what no name may"
                            : NULL;
    int err = result == IDN2_MALLOC ? WEIR_ENOMEM
              : fault
                  ? weir_error_set(error, WEIR_EINVAL, "a URL has the bad host \"%.120s\" (%s)", name, fault)
                  : weir_buf_append_text(to, ascii);
    idn2_free(ascii);
    return err;
#else
    return weir_error_set(error, WEIR_EINVAL, "the host \"%.120s\" needs libidn2, which this build lacks",
                          name);
#endif
}

static int append_authority(weir_buf *to, weir_bytes authority, weir_error *error)
{
    /* weir_http_url_parse refuses one with a password, and does not quote it. */
    if (is_ascii(&authority) || span_without(&authority, "@") < authority.len)
        return append(to, authority);
    weir_bytes host = weir_bytes_take(&authority, span_without(&authority, ":"));
    int err = append_unicode_host(to, &host, error);
    return err ? err : append(to, authority);
}

/* RFC 3986 5.2.4. The path so far lies in `to` from `root` on, and has no slash at its end. Unless the
 * segments end the path, the one after their last slash is left out. */
static int append_segments(weir_buf *to, size_t root, weir_bytes path, bool ends)
{
    for (bool is_last = false; !is_last;) {
        weir_bytes segment = weir_bytes_take(&path, span_without(&path, "/"));
        is_last = !weir_bytes_take(&path, 1).len;
        if (is_last && !ends)
            break;
        bool goes_up = weir_bytes_equal_text(&segment, ".."),
             is_dots = goes_up || weir_bytes_equal_text(&segment, ".");
        const uint8_t *slash = goes_up ? memrchr(to->bytes.data + root, '/', to->bytes.len - root) : NULL;
        if (slash)
            weir_buf_truncate(to, (size_t)(slash - to->bytes.data));
        int err = !is_dots || is_last ? weir_buf_append_text(to, "/") : 0;
        if (!err && !is_dots)
            err = append_encoded(to, segment, true);
        if (err)
            return err;
    }
    return 0;
}

/* RFC 3986 5.2.2 and 5.2.3, for what follows the authority. */
static int append_target(weir_buf *to, weir_bytes base, weir_bytes reference)
{
    weir_bytes path = weir_bytes_take(&reference, span_without(&reference, "?#"));
    if (!weir_bytes_starts_with(&base, "/", 1) && !weir_bytes_starts_with(&base, "?", 1))
        base.len = 0;
    weir_bytes base_path = weir_bytes_take(&base, span_without(&base, "?"));
    size_t root = to->bytes.len;
    int err;
    if (!path.len) {
        err = append_encoded(to, base_path, true);
        if (!err && !weir_bytes_starts_with(&reference, "?", 1))
            err = append_encoded(to, base, true);
    } else if (path.data[0] == '/') {
        weir_bytes_skip(&path, 1);
        err = append_segments(to, root, path, true);
    } else {
        weir_bytes_skip(&base_path, 1);
        err = append_segments(to, root, base_path, false);
        if (!err)
            err = append_segments(to, root, path, true);
    }
    return err ? err : append_encoded(to, reference, true);
}

/* Takes "scheme:" from the front, if it is there. */
static weir_bytes take_scheme(weir_bytes *rest)
{
    size_t len = span_without(rest, ":/?#");
    bool has_scheme = len < rest->len && rest->data[len] == ':' && ascii_lower(rest->data[0]) >= 'a' &&
                      ascii_lower(rest->data[0]) <= 'z';
    weir_bytes scheme = weir_bytes_take(rest, has_scheme ? len : 0);
    weir_bytes_skip(rest, has_scheme);
    return scheme;
}

static int append_url(weir_buf *to, const weir_http_url *base, weir_bytes whole, weir_error *error)
{
    weir_bytes rest = whole, scheme = take_scheme(&rest);
    bool has_authority = weir_bytes_starts_with(&rest, "//", 2);
    /* weir_http_url_parse will say what is wrong with it. */
    if (scheme.len ? !has_authority : !base)
        return append(to, whole);
    weir_bytes_skip(&rest, has_authority ? 2 : 0);
    weir_bytes authority =
        has_authority ? weir_bytes_take(&rest, span_without(&rest, "/?#")) : base->authority;
    int err = append(to, scheme.len ? scheme : base->scheme);
    if (!err)
        err = weir_buf_append_text(to, "://");
    if (!err)
        err = append_authority(to, authority, error);
    if (err)
        return err;
    return base ? append_target(to, has_authority ? weir_bytes_of(NULL, 0) : base->target, rest)
                : append_encoded(to, rest, false);
}

int weir_http_url_resolve(const weir_http_url *base, const weir_bytes *reference, weir_buf *text,
                          weir_http_url *url, weir_error *error)
{
    weir_bytes trimmed = *reference;
    if (weir_bytes_find_byte(&trimmed, 0, '\0') != WEIR_NOT_FOUND)
        return weir_error_set(error, WEIR_EINVAL, "a URL holds a NUL");
    while (trimmed.len && strchr(" \t\r\n", trimmed.data[0]))
        weir_bytes_skip(&trimmed, 1);
    while (trimmed.len && strchr(" \t\r\n", trimmed.data[trimmed.len - 1]))
        trimmed.len--;
    weir_buf_truncate(text, 0);
    int err = !base && is_ascii(&trimmed) ? append(text, trimmed) : append_url(text, base, trimmed, error);
    if (!err)
        err = weir_buf_append(text, "", 1);
    if (!err)
        return weir_http_url_parse((const char *)text->bytes.data, url, error);
    return err == WEIR_EINVAL ? err : weir_error_set(error, err, "read a URL");
}
