/* error.c: errors in words. */
#include "base/text.h"
#include "support/util.h"

#include <ctype.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <weir/base/error.h>

/* libc's texts, copied once: strerror need not be thread-safe, and its capitals read badly mid-sentence. */
static char errno_texts[EHWPOISON + 1][56];

static void copy_errno_texts(void)
{
    for (size_t i = 0; i < COUNT_OF(errno_texts); i++) {
        char *text = errno_texts[i];
        snprintf(text, sizeof errno_texts[i], "%s", strerror((int)i));
        if (islower((unsigned char)text[1]))
            text[0] = (char)tolower((unsigned char)text[0]);
    }
}

const char *weir_strerror(int code)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    switch (code) {
#define DESCRIBE(name, value, text)                                                                          \
    case name:                                                                                               \
        return text;
        WEIR_ERRORS(DESCRIBE)
    /* The C libraries word these differently, and people search their logs for them. */
    case -EADDRINUSE:
        return "address already in use";
    case -EMFILE:
        return "too many open files";
    case -ETIMEDOUT:
        return "connection timed out";
    default:
        if (code > 0 || code <= -(int)COUNT_OF(errno_texts))
            return "unknown error";
        pthread_once(&once, copy_errno_texts);
        return errno_texts[-code];
    }
}

/* The cause is the part worth keeping, so it is the formatted text that gets cut. */
static void compose(weir_error *error, const char *cause, const char *format, va_list arguments)
    WEIR_PRINTF(3, 0);
static void compose(weir_error *error, const char *cause, const char *format, va_list arguments)
{
    enum { LEAST_ROOM = 64 };
    char line[sizeof error->message];
    size_t cause_len = MIN(strlen(cause), sizeof line - LEAST_ROOM);
    vsnprintf(line, sizeof line - cause_len - 2, format, arguments);
    size_t len = strlen(line);
    line[len++] = ':';
    line[len++] = ' ';
    memcpy(line + len, cause, cause_len);
    line[len + cause_len] = '\0';
    text_hide_controls(line);
    memcpy(error->message, line, len + cause_len + 1);
}

int weir_error_vset(weir_error *error, int code, const char *format, va_list arguments)
{
    if (error) {
        compose(error, weir_strerror(code), format, arguments);
        error->code = code;
    }
    return code;
}

int weir_error_set(weir_error *error, int code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    weir_error_vset(error, code, format, arguments);
    va_end(arguments);
    return code;
}

void weir_error_prefix(weir_error *error, const char *format, ...)
{
    if (!error)
        return;
    va_list arguments;
    va_start(arguments, format);
    compose(error, error->message, format, arguments);
    va_end(arguments);
}
