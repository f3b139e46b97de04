/* encode.c: writes RESP's values. */
#include "redis/resp.h"
#include "support/ascii.h"
#include "support/util.h"

/* A sign, a mark, twenty digits and a line ending. */
enum { NUMBER_LINE_BYTES = 24, JOINED_BYTES = 256 };

/* Writes a line such as "$5\r\n" backwards from `end`, and returns it. */
static inline weir_bytes put_number_before(uint8_t *end, uint8_t mark, int64_t number)
{
    uint8_t *start = end;
    uint64_t size = number < 0 ? -(uint64_t)number : (uint64_t)number;
    *--start = '\n';
    *--start = '\r';
    start = ascii_put_decimal_before(start, size);
    if (number < 0)
        *--start = '-';
    *--start = mark;
    return weir_bytes_of(start, (size_t)(end - start));
}

static int append_number(weir_buf *buf, uint8_t mark, int64_t number)
{
    uint8_t room[NUMBER_LINE_BYTES];
    weir_bytes line = put_number_before(room + sizeof room, mark, number);
    return weir_buf_append(buf, line.data, line.len);
}

static int append_sized(weir_buf *buf, uint8_t mark, const weir_bytes *text)
{
    uint8_t digits[NUMBER_LINE_BYTES], *room;
    weir_bytes head = put_number_before(digits + sizeof digits, mark, (int64_t)text->len);
    int err = weir_buf_reserve(buf, head.len + text->len + 2, &room);
    if (err)
        return err;
    memcpy(room, head.data, head.len);
    weir_bytes_peek(text, 0, text->len, room + head.len);
    memcpy(room + head.len + text->len, "\r\n", 2);
    weir_buf_commit(buf, head.len + text->len + 2);
    return 0;
}

/* The text may quote a peer, whose line ending would forge a second value. */
static size_t put_line(uint8_t *to, uint8_t mark, weir_bytes text)
{
    to[0] = mark;
    for (size_t i = 0; i < text.len; i++)
        to[1 + i] = text.data[i] < ' ' || text.data[i] == 0x7f ? ' ' : text.data[i];
    memcpy(to + 1 + text.len, "\r\n", 2);
    return text.len + 3;
}

static int append_line(weir_buf *buf, uint8_t mark, weir_bytes text)
{
    uint8_t *room;
    text = weir_bytes_take(&text, RESP_MAX_LINE_BYTES - 3);
    int err = weir_buf_reserve(buf, text.len + 3, &room);
    if (!err)
        weir_buf_commit(buf, put_line(room, mark, text));
    return err;
}

static int append_value(weir_buf *buf, const weir_redis_value *value, int version, size_t depth);

static int append_items(weir_buf *buf, weir_redis_value rest, int version, size_t depth)
{
    if ((rest.count && depth == WEIR_REDIS_MAX_DEPTH) || (rest.kind == WEIR_REDIS_MAP && rest.count % 2))
        return WEIR_EINVAL;
    uint8_t mark = version == 2 ? WEIR_REDIS_ARRAY : rest.kind;
    int err = append_number(buf, mark, (int64_t)(mark == WEIR_REDIS_MAP ? rest.count / 2 : rest.count));
    for (weir_redis_value item; !err && weir_redis_take(&rest, &item);)
        err = append_value(buf, &item, version, depth + 1);
    return err;
}

static int append_value(weir_buf *buf, const weir_redis_value *value, int version, size_t depth)
{
    weir_bytes text = value->text;
    switch (value->kind) {
    case WEIR_REDIS_NULL:
        return weir_buf_append_text(buf, version == 2 ? "$-1\r\n" : "_\r\n");
    case WEIR_REDIS_STRING:
        return encode_word(buf, &text);
    case WEIR_REDIS_STATUS:
    case WEIR_REDIS_ERROR:
        return append_line(buf, value->kind, text);
    case WEIR_REDIS_INTEGER:
        return append_number(buf, WEIR_REDIS_INTEGER, value->integer);
    case WEIR_REDIS_BOOLEAN:
        return version == 2 ? append_number(buf, WEIR_REDIS_INTEGER, value->integer != 0)
                            : weir_buf_append_text(buf, value->integer ? "#t\r\n" : "#f\r\n");
    case WEIR_REDIS_DOUBLE:
    case WEIR_REDIS_BIG_NUMBER:
        return version == 2 ? encode_word(buf, &text) : append_line(buf, value->kind, text);
    case WEIR_REDIS_VERBATIM:
        weir_bytes_skip(&text, version == 2 ? strlen("txt:") : 0);
        return append_sized(buf, version == 2 ? WEIR_REDIS_STRING : WEIR_REDIS_VERBATIM, &text);
    case WEIR_REDIS_ARRAY:
    case WEIR_REDIS_MAP:
    case WEIR_REDIS_SET:
    case WEIR_REDIS_PUSH:
        return append_items(buf, *value, version, depth);
    }
    return WEIR_EINVAL;
}

int encode_value(weir_buf *buf, const weir_redis_value *value, int version)
{
    return append_value(buf, value, version, 0);
}

int encode_word(weir_buf *buf, const weir_bytes *word)
{
    return append_sized(buf, WEIR_REDIS_STRING, word);
}

int encode_command(weir_buf *buf, const weir_bytes *words, size_t count)
{
    int err = append_number(buf, WEIR_REDIS_ARRAY, (int64_t)count);
    for (size_t i = 0; i < count && !err; i++)
        err = encode_word(buf, &words[i]);
    return err;
}

/* A small string is joined with its framing on the stack. A large one is sent from where it lies. */
static int write_string(weir_ctx *ctx, const weir_bytes *text)
{
    uint8_t joined[NUMBER_LINE_BYTES + JOINED_BYTES + 2], *body = joined + NUMBER_LINE_BYTES;
    weir_bytes head = put_number_before(body, WEIR_REDIS_STRING, (int64_t)text->len);
    if (text->len <= JOINED_BYTES) {
        weir_bytes_peek(text, 0, text->len, body);
        memcpy(body + text->len, "\r\n", 2);
        return weir_ctx_write_data(ctx, head.data, head.len + text->len + 2);
    }
    weir_bytes parts[] = {head, *text, weir_bytes_of_text("\r\n")};
    const weir_composite whole = weir_composite_of(parts, COUNT_OF(parts));
    return weir_ctx_write(ctx, weir_msg_of(&weir_composite_type, &whole));
}

/* The commonest replies need no buffer. */
int encode_and_write(weir_ctx *ctx, const weir_redis_value *value, int version)
{
    uint8_t line[JOINED_BYTES + 3];
    if (value->kind == WEIR_REDIS_STRING)
        return write_string(ctx, &value->text);
    if (value->kind == WEIR_REDIS_STATUS && value->text.len <= JOINED_BYTES)
        return weir_ctx_write_data(ctx, line, put_line(line, WEIR_REDIS_STATUS, value->text));
    weir_buf buf = weir_buf_in(weir_ctx_pool(ctx));
    int err = encode_value(&buf, value, version);
    if (!err)
        err = weir_ctx_write(ctx, weir_msg_of_bytes(&buf.bytes));
    weir_buf_release(&buf);
    return err;
}
