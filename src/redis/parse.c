/* parse.c: reads RESP's values where they lie. */
#include "redis/resp.h"
#include "support/util.h"

static int read_line(weir_bytes *from, weir_bytes *line)
{
    weir_bytes front = *from;
    front = weir_bytes_take(&front, RESP_MAX_LINE_BYTES);
    size_t lf = weir_bytes_find_byte(&front, 0, '\n');
    if (lf == WEIR_NOT_FOUND)
        return front.len == RESP_MAX_LINE_BYTES ? WEIR_ETOOLONG : WEIR_EBOUNDS;
    if (lf < 2 || from->data[lf - 1] != '\r')
        return WEIR_EPROTO;
    weir_bytes_slice(from, 1, lf - 2, line);
    weir_bytes_skip(from, lf + 1);
    return 0;
}

static bool parse_integer(weir_bytes text, int64_t *integer)
{
    if (weir_bytes_equal_text(&text, "-9223372036854775808")) {
        *integer = INT64_MIN;
        return true;
    }
    bool is_negative = weir_bytes_starts_with(&text, "-", 1);
    weir_bytes_skip(&text, is_negative || weir_bytes_starts_with(&text, "+", 1));
    uint64_t size;
    if (!ascii_parse_decimal(text.data, text.len, &size))
        return false;
    *integer = is_negative ? -(int64_t)size : (int64_t)size;
    return true;
}

static int read_simple(weir_bytes *from, weir_redis_value *token)
{
    int err = read_line(from, &token->text);
    if (err)
        return err;
    bool is_valid = true;
    if (token->kind == WEIR_REDIS_INTEGER) {
        is_valid = parse_integer(token->text, &token->integer);
    } else if (token->kind == WEIR_REDIS_BOOLEAN) {
        token->integer = weir_bytes_equal_text(&token->text, "t");
        is_valid = token->integer || weir_bytes_equal_text(&token->text, "f");
    } else if (token->kind == WEIR_REDIS_NULL) {
        is_valid = !token->text.len;
    } else {
        return 0;
    }
    token->text = weir_bytes_of(NULL, 0);
    return is_valid ? 0 : WEIR_EPROTO;
}

static int read_sized(weir_bytes *from, size_t max_bytes, weir_redis_value *token)
{
    size_t len;
    int err = read_length(from, &len);
    if (err || len > max_bytes)
        return err ? err : WEIR_ETOOLONG;
    if (from->len < len + 2)
        return WEIR_EBOUNDS;
    token->text = weir_bytes_take(from, len);
    if ((int)token->kind == RESP_SIZED_ERROR)
        token->kind = WEIR_REDIS_ERROR;
    return memcmp(weir_bytes_take(from, 2).data, "\r\n", 2) == 0 ? 0 : WEIR_EPROTO;
}

/* RESP2 has no null of its own, and uses a length of -1. */
static int read_old_null(weir_bytes *from, weir_redis_value *token)
{
    if (from->len < 5)
        return WEIR_EBOUNDS;
    token->kind = WEIR_REDIS_NULL;
    return memcmp(weir_bytes_take(from, 5).data + 1, "-1\r\n", 4) == 0 ? 0 : WEIR_EPROTO;
}

int read_token(weir_bytes *from, size_t max_bytes, weir_redis_value *token)
{
    if (!from->len)
        return WEIR_EBOUNDS;
    uint8_t mark = from->data[0];
    *token = (weir_redis_value){(weir_redis_kind)mark};
    if ((mark == WEIR_REDIS_STRING || mark == WEIR_REDIS_ARRAY) && from->len > 1 && from->data[1] == '-')
        return read_old_null(from, token);
    if (mark == WEIR_REDIS_STRING || mark == WEIR_REDIS_VERBATIM || mark == RESP_SIZED_ERROR)
        return read_sized(from, max_bytes, token);
    if (!has_items(mark) && mark != RESP_ATTRIBUTES)
        return is_line(mark) ? read_simple(from, token) : WEIR_EPROTO;
    int err = read_length(from, &token->count);
    if (mark == WEIR_REDIS_MAP || mark == RESP_ATTRIBUTES)
        token->count = 2 * token->count + (mark == RESP_ATTRIBUTES);
    return err;
}

static void skip_values(weir_bytes *from, size_t count)
{
    weir_redis_value token;
    while (count && read_token(from, SIZE_MAX / 2, &token) == 0)
        count += token.count - 1;
}

void read_value(weir_bytes *from, bool is_last, weir_redis_value *value)
{
    int err;
    while (!(err = read_token(from, SIZE_MAX / 2, value)) && (int)value->kind == RESP_ATTRIBUTES)
        skip_values(from, value->count - 1);
    if (err)
        *value = (weir_redis_value){WEIR_REDIS_NULL};
    if (!value->count)
        return;
    value->text = *from;
    if (is_last)
        weir_bytes_skip(from, from->len);
    else
        skip_values(from, value->count);
    value->text.len -= from->len;
}

bool weir_redis_take(weir_redis_value *rest, weir_redis_value *item)
{
    if (!rest->count)
        return false;
    rest->count--;
    size_t len;
    if (rest->items) {
        *item = *rest->items++;
    } else if (LIKELY(weir_bytes_starts_with(&rest->text, "$", 1) && read_length(&rest->text, &len) == 0)) {
        *item = (weir_redis_value){WEIR_REDIS_STRING, weir_bytes_take(&rest->text, len)};
        weir_bytes_skip(&rest->text, 2);
    } else {
        read_value(&rest->text, !rest->count, item);
    }
    return true;
}
