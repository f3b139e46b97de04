/* resp.h: RESP's syntax, for the codecs and the client. */
#ifndef REDIS_RESP_H
#define REDIS_RESP_H

#include "support/ascii.h"

#include <weir/channel/context.h>
#include <weir/redis.h>

enum { RESP_DEFAULT_MAX_BYTES = 32 << 20, RESP_MAX_LINE_BYTES = 64 << 10, RESP_MAX_LENGTH_DIGITS = 10 };

/* Two more bytes that may begin a value. Neither is ever shown as such. */
enum { RESP_ATTRIBUTES = '|', RESP_SIZED_ERROR = '!' };

static inline bool has_items(int kind)
{
    return kind == WEIR_REDIS_ARRAY || kind == WEIR_REDIS_MAP || kind == WEIR_REDIS_SET ||
           kind == WEIR_REDIS_PUSH;
}

/* Whether a value that begins with this byte ends with its line. */
static inline bool is_line(uint8_t mark)
{
    return mark && strchr("+-:#_,(", mark);
}

/* Reads a line such as "$5\r\n", whatever its first byte. Returns 0, WEIR_EBOUNDS if it has not all come, or
 * WEIR_EPROTO. */
static inline int read_length(weir_bytes *from, size_t *length)
{
    size_t at = 1, sum = 0;
    for (; at < from->len && at <= RESP_MAX_LENGTH_DIGITS && ascii_is_digit(from->data[at]); at++)
        sum = sum * 10 + (from->data[at] - (unsigned)'0');
    if (from->len < at + 2)
        return WEIR_EBOUNDS;
    if (at == 1 || memcmp(from->data + at, "\r\n", 2) != 0)
        return WEIR_EPROTO;
    weir_bytes_skip(from, at + 2);
    *length = sum;
    return 0;
}

static inline int resp_read_options(weir_ctx *ctx, size_t *max_bytes)
{
    weir_redis_codec_options options;
    int err = weir_ctx_copy_options(ctx, &options, sizeof options);
    *max_bytes = !err && options.max_value_bytes ? options.max_value_bytes : RESP_DEFAULT_MAX_BYTES;
    return err;
}

/* parse.c. Reads a whole simple value, or only the line that counts another's items. Attributes count their
 * own items and the value that they describe. Returns as read_length, or WEIR_ETOOLONG for a string of over
 * `max_bytes`. */
int read_token(weir_bytes *from, size_t max_bytes, weir_redis_value *token);
/* Reads a value that has been checked. With `is_last`, it is known to take all of `from`. */
void read_value(weir_bytes *from, bool is_last, weir_redis_value *value);

/* encode.c */
int encode_and_write(weir_ctx *ctx, const weir_redis_value *value, int version);
int encode_value(weir_buf *buf, const weir_redis_value *value, int version);
int encode_command(weir_buf *buf, const weir_bytes *words, size_t count);
int encode_word(weir_buf *buf, const weir_bytes *word);

/* typed.c. Splits a line as a person types it, and appends the words, encoded. WEIR_EPROTO means a stray
 * quote. */
int encode_typed_words(weir_bytes line, weir_buf *encoded, size_t *count);

#endif
