/* credentials.h: the Basic (RFC 7617) and Bearer (RFC 6750) schemes of the Authorization field.
 *
 * Thread: any. */
#ifndef WEIR_HTTP_CREDENTIALS_H
#define WEIR_HTTP_CREDENTIALS_H

#include <weir/buffer/buf.h>
#include <weir/http/message.h>

WEIR_BEGIN_DECLS

/* The two readers return 0; WEIR_ENOENT if there is no Authorization field, or it has another scheme; or
 * WEIR_EINVAL if it is malformed or repeated. */

/** Ownership: `token` is borrowed from the fields. */
int weir_http_bearer_token(weir_http_fields fields, weir_bytes *token);

/** Ownership: `text` is cleared, and `user` and `password` then point into it. Release it, also after a
 * failure. Returns also: the buffer's error. */
int weir_http_basic_credentials(weir_http_fields fields, weir_buf *text, weir_bytes *user,
                                weir_bytes *password);

/** Appends the value of a client's Authorization field. Returns 0, the buffer's error, or WEIR_EINVAL for a
 * control character, or a colon in `user`. */
int weir_http_basic_write(const char *user, const char *password, weir_buf *value);

/** Compares in a time that depends on the length of `given` alone. An empty secret equals nothing. */
bool weir_http_secret_equal(const weir_bytes *given, const weir_bytes *secret);

/**
 * Answers 401, and asks for credentials of `scheme`, such as "Basic" or "Bearer".
 *
 * Thread:  that of the handler's hooks.
 * Returns: as weir_http_respond.
 */
int weir_http_challenge(weir_ctx *ctx, const char *scheme, const char *realm);

WEIR_END_DECLS
#endif
