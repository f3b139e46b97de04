/* url.h: URLs, targets, queries and percent-encoding (RFC 3986).
 *
 * Views are borrowed from the text. Thread: any. */
#ifndef WEIR_HTTP_URL_H
#define WEIR_HTTP_URL_H

#include <weir/buffer/buf.h>
#include <weir/http/message.h>

WEIR_BEGIN_DECLS

typedef struct weir_http_url {
    weir_bytes scheme;
    weir_bytes authority; /**< The host, and the port if it was given. */
    weir_bytes host;      /**< An IPv6 address keeps its brackets. */
    weir_bytes target;    /**< The path and query, without the fragment. The path may be empty. */
    uint16_t port;        /**< The scheme's own, unless one was given. */
    bool secure;          /**< The scheme is https or wss. */
} weir_http_url;

/**
 * Parses an http, https, ws or wss URL, ignoring space around it. One with a user name is refused.
 *
 * Returns: 0, or WEIR_EINVAL with a message that names the fault.
 */
int weir_http_url_parse(const char *text, weir_http_url *url, weir_error *error);

/**
 * As weir_http_url_parse, but first makes the URL ASCII: a host by IDNA, and the rest by percent-encoding.
 * With a `base`, `reference` may be relative, as a Location is; its spaces are then encoded, and its dot
 * segments removed (RFC 3986 5.2).
 *
 * Ownership: `text` is cleared and then holds the URL with a terminator, and `url` points into it. Release
 *            it, also after a failure.
 *
 * Returns:   0, WEIR_EINVAL with a message that names the fault, or the buffer's error.
 */
int weir_http_url_resolve(const weir_http_url *base, const weir_bytes *reference, weir_buf *text,
                          weir_http_url *url, weir_error *error);

/** The target up to its "?", and what follows that. Both are still percent-encoded. */
weir_bytes weir_http_path(const weir_http_request *request);
weir_bytes weir_http_query(const weir_http_request *request);

/**
 * Appends a target with its path in normal form: escapes of letters, digits and "-._~" are decoded, other
 * escapes are in capitals, dot segments are resolved, and runs of slashes are one. The query stays as it is,
 * as does a target that does not begin with a slash.
 *
 * Returns: 0, the buffer's error, or WEIR_EINVAL in words: for a bad escape, %00, a "#", or a dot segment
 *          that only some servers would see, such as "..%2F", "..;" or "%252E%252E".
 */
int weir_http_normalize_target(const weir_bytes *target, weir_buf *to, weir_error *error);

/** Appends `text`, decoded. Returns 0, WEIR_EINVAL (a bad escape, or %00) or the buffer's error. */
int weir_http_percent_decode(const weir_bytes *text, weir_buf *to);

/** Appends `text` with all but letters, digits and "-._~" encoded. Returns 0, or the buffer's error. */
int weir_http_percent_encode(const weir_bytes *text, weir_buf *to);

/**
 * Takes the next pair from a query or a form's body, and decodes it ("+" is a space) into `name` and `value`,
 * which it clears first.
 *
 * Returns: 0, WEIR_ENOENT at the end, or what weir_http_percent_decode does.
 */
int weir_http_query_next(weir_bytes *query, weir_buf *name, weir_buf *value);

/** Appends the first value of `name`, decoded. Returns 0, WEIR_ENOENT, or an error of decoding. */
int weir_http_query_param(const weir_http_request *request, const char *name, weir_buf *value);

WEIR_END_DECLS
#endif
