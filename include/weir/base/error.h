/* error.h: error codes, and errors in words. A code is any negative errno value, or one of weir's own. */
#ifndef WEIR_BASE_ERROR_H
#define WEIR_BASE_ERROR_H

#include <errno.h>
#include <stdarg.h>
#include <weir/base/api.h>

WEIR_BEGIN_DECLS

/* clang-format off */
/** weir's own codes, as X(name, value, text). */
#define WEIR_ERRORS(X) \
    X(WEIR_ECLOSED,    -5001, "closed") \
    X(WEIR_EOVERFLOW,  -5002, "too much output is queued") \
    X(WEIR_ESTALLED,   -5003, "the peer stopped reading") \
    X(WEIR_ETOOLONG,   -5004, "too long") \
    X(WEIR_ETRUNCATED, -5005, "cut short") \
    X(WEIR_EBOUNDS,    -5006, "out of bounds") \
    X(WEIR_ETYPE,      -5007, "wrong type of message") \
    X(WEIR_ETHREAD,    -5008, "not allowed on this thread") \
    X(WEIR_ERESOLVE,   -5009, "name not resolved") \
    X(WEIR_ETLS,       -5010, "TLS failure") \
    X(WEIR_ESHED,      -5011, "shed for holding too much memory")

enum {
#define WEIR_ERROR_VALUE(name, value, text) name = (value),
    WEIR_ERRORS(WEIR_ERROR_VALUE)
#undef WEIR_ERROR_VALUE
    /* Names for the errno values that weir itself returns. */
    WEIR_EAGAIN = -EAGAIN,
    WEIR_ECANCELED = -ECANCELED,
    WEIR_EEXIST = -EEXIST,
    WEIR_EINVAL = -EINVAL,
    WEIR_ENOENT = -ENOENT,
    WEIR_ENOMEM = -ENOMEM,
    WEIR_ENOTSUP = -ENOTSUP,
    WEIR_EPROTO = -EPROTO,
    WEIR_ETIMEDOUT = -ETIMEDOUT
};
/* clang-format on */

/** A code, with what was being done: "listen on 127.0.0.1:8888: address already in use". Plain data. */
typedef struct weir_error {
    int code;
    char message[252];
} weir_error;

/** Describes `code` in a few words, in lower case. The text is static. Thread: any. */
const char *weir_strerror(int code);

/**
 * Fills `error`, unless it is NULL, with "<formatted text>: <weir_strerror(code)>". Long text is cut, and
 * control characters become '?', so a peer's bytes cannot forge a log line.
 *
 * Thread:  any.
 * Returns: `code`.
 */
int weir_error_set(weir_error *error, int code, const char *format, ...) WEIR_PRINTF(3, 4);
int weir_error_vset(weir_error *error, int code, const char *format, va_list arguments) WEIR_PRINTF(3, 0);

/** Puts "<formatted text>: " before the message, unless `error` is NULL. Thread: any. */
void weir_error_prefix(weir_error *error, const char *format, ...) WEIR_PRINTF(2, 3);

WEIR_END_DECLS
#endif
