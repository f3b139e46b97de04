/* cors.h: lets pages of other origins read responses, by the CORS protocol of the Fetch standard. */
#ifndef WEIR_HTTP_CORS_H
#define WEIR_HTTP_CORS_H

#include <weir/http/site.h>

WEIR_BEGIN_DECLS

typedef struct weir_http_cors weir_http_cors;

/** Each text is a list with commas between, and is copied. */
typedef struct weir_http_cors_options {
    size_t struct_size;
    /** Such as "https://app.example.com, http://localhost:3000"; or "*" for all. It is needed. */
    const char *origins WEIR_ZERO;
    const char *methods WEIR_ZERO; /**< Beside GET, HEAD and POST; or "*" for all. */
    const char *headers WEIR_ZERO; /**< Fields that a page may send, such as "Content-Type"; or "*". */
    const char *exposed WEIR_ZERO; /**< Fields that a page may read, beside those that it always can. */
    uint64_t max_age_ms WEIR_ZERO; /**< How long a browser may keep a preflight's answer. Default: 10 min. */
    bool credentials WEIR_ZERO;    /**< Pages may send cookies. `origins` must then name them. */
    bool reserved[7] WEIR_ZERO;
} weir_http_cors_options;
WEIR_ENDS_WITH(weir_http_cors_options, reserved);
#define WEIR_HTTP_CORS(...) WEIR_OPTIONS(weir_http_cors_options, __VA_ARGS__)

/**
 * Checks and copies a policy, which any number of loops may share.
 *
 * Ownership: free it with weir_http_cors_free, which ignores NULL, once no request can reach it.
 * Thread:    any.
 * Returns:   0, WEIR_ENOMEM, or WEIR_EINVAL with a message that names the fault.
 */
int weir_http_cors_new(const weir_http_cors_options *options, weir_http_cors **cors, weir_error *error);
void weir_http_cors_free(weir_http_cors *cors);

/**
 * A filter, whose argument is a weir_http_cors. It answers a preflight with 204, or with 403 and the cause.
 * Every other request passes, and its response gets this policy's fields in place of its own. Put it before a
 * login check, since a preflight carries no credentials, and so that a page can read the refusals.
 */
int weir_http_cors_filter(weir_ctx *ctx, const weir_http_request *request, void *cors);

WEIR_END_DECLS
#endif
