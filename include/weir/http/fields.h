/* fields.h: header and trailer fields, and the text that goes in them.
 *
 * Names and list items compare in any letter case. Results are borrowed from the arguments. Thread: any. */
#ifndef WEIR_HTTP_FIELDS_H
#define WEIR_HTTP_FIELDS_H

#include <weir/buffer/bytes.h>
#include <weir/loop/loop.h>

WEIR_BEGIN_DECLS

typedef struct weir_http_field {
    weir_bytes name, value;
} weir_http_field;

/** Fields in their order on the wire. All zero is an empty list. */
typedef struct weir_http_fields {
    const weir_http_field *items;
    size_t count;
} weir_http_fields;

WEIR_STATIC inline weir_http_field weir_http_field_of(const char *name, const char *value)
{
    weir_http_field field = {weir_bytes_of_text(name), weir_bytes_of_text(value)};
    return field;
}

/** Whether `text` is `word`, in any letter case. */
bool weir_http_text_is(const weir_bytes *text, const char *word);

/** The value of the first field called `name`, or NULL. */
const weir_bytes *weir_http_find(weir_http_fields fields, const char *name);

/** Takes the next item of a list, without the space around it. It skips empty items, and keeps quoted strings
 * whole. Returns false at the end. */
bool weir_http_list_next(weir_bytes *list, char separator, weir_bytes *item);

/** Whether any field called `name` has `token` in its comma-separated list. */
bool weir_http_has_token(weir_http_fields fields, const char *name, const char *token);

/** Whether `text` may be a method or a field's name; and whether it may be a value, which holds no control
 * character but a tab. */
bool weir_http_is_token(const weir_bytes *text);
bool weir_http_is_field_value(const weir_bytes *text);

/** Whether that holds for every name and value. */
bool weir_http_fields_are_valid(weir_http_fields fields);

/**
 * Copies to `to`, which has room for all of `fields`, those that a proxy may forward: all but Connection, the
 * fields that it names, Keep-Alive, Proxy-Connection, TE, Transfer-Encoding and Upgrade.
 *
 * Returns: 0, or WEIR_ETOOLONG if Connection names more than 32.
 */
int weir_http_forwardable(weir_http_fields fields, weir_http_field *to, size_t *count);

/** A date such as "Sun, 06 Nov 1994 08:49:37 GMT". It always has WEIR_HTTP_DATE_LEN characters. */
#define WEIR_HTTP_DATE_LEN 29
typedef struct weir_http_date {
    char text[WEIR_HTTP_DATE_LEN + 1];
} weir_http_date;

/** Formats seconds since 1970, clamped to the years 1970 to 9999. */
weir_http_date weir_http_date_of(int64_t seconds);

/** The date, formatted once a second. Ownership: the thread's, until it asks again. Thread: the loop's. */
const char *weir_http_date_now(weir_loop *loop);

/** Reads a date in any of HTTP's three forms. Returns 0, or WEIR_EINVAL. */
int weir_http_date_parse(const weir_bytes *text, int64_t *seconds);

/** The usual reason phrase, or "" for a status that has none. The text is static. */
const char *weir_http_reason(int status);

WEIR_END_DECLS
#endif
