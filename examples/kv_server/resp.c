/* resp.c: see resp.h. A command is checked as it arrives, and passed on as a view of the input. */
#include "resp.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>

enum { MAX_LENGTH_DIGITS = 10, SMALL_BULK_BYTES = 256 };

const weir_msg_type resp_command_type = WEIR_MSG_TYPE(.name = "RESP command");
const weir_msg_type resp_reply_type = WEIR_MSG_TYPE(.name = "RESP reply");

/* How far the unfinished command has been checked, so that no byte is looked at again for each read. */
struct decoder {
    size_t checked_bytes, checked_words;
};

/* Reads a line such as "$5\r\n". Returns 0, WEIR_EBOUNDS if it has not all arrived, or WEIR_EPROTO. */
static inline int read_length(weir_bytes *from, uint8_t mark, size_t *length)
{
    if (from->len && from->data[0] != mark)
        return WEIR_EPROTO;
    size_t at = 1, sum = 0;
    for (; at < from->len && at <= MAX_LENGTH_DIGITS && from->data[at] - (unsigned)'0' < 10; at++)
        sum = sum * 10 + (from->data[at] - (unsigned)'0');
    if (from->len < at + 2)
        return WEIR_EBOUNDS;
    if (at == 1 || memcmp(from->data + at, "\r\n", 2) != 0)
        return WEIR_EPROTO;
    weir_bytes_skip(from, at + 2);
    *length = sum;
    return 0;
}

weir_bytes resp_take_word(struct resp_command *command)
{
    size_t len = 0;
    read_length(&command->encoded, '$', &len);
    weir_bytes word = weir_bytes_take(&command->encoded, len);
    weir_bytes_skip(&command->encoded, 2);
    command->count--;
    return word;
}

static int pass_on(weir_ctx *ctx, size_t count, weir_bytes encoded)
{
    struct resp_command command = {count, encoded};
    return count ? weir_ctx_fire_read(ctx, weir_msg_of(&resp_command_type, &command)) : 0;
}

static int decode_array(weir_ctx *ctx, weir_bytes *input)
{
    struct decoder *decoder = weir_ctx_state(ctx);
    weir_bytes words = *input;
    size_t count, len;
    int err = read_length(&words, '*', &count);
    if (err)
        return err == WEIR_EBOUNDS ? 0 : weir_ctx_fail(ctx, err, "invalid multibulk length");

    while (decoder->checked_words < count) {
        weir_bytes rest = words;
        weir_bytes_skip(&rest, decoder->checked_bytes);
        err = read_length(&rest, '$', &len);
        if (err)
            return err == WEIR_EBOUNDS ? 0 : weir_ctx_fail(ctx, err, "invalid bulk length");
        size_t end = words.len - rest.len + len + 2;
        if (end > RESP_MAX_COMMAND_BYTES)
            return weir_ctx_fail(ctx, WEIR_ETOOLONG, "a command of over %d bytes", RESP_MAX_COMMAND_BYTES);
        if (end > words.len)
            return 0;
        if (memcmp(rest.data + len, "\r\n", 2) != 0)
            return weir_ctx_fail(ctx, WEIR_EPROTO, "a bulk string is longer than its length");
        *decoder = (struct decoder){end, decoder->checked_words + 1};
    }
    weir_bytes encoded = weir_bytes_take(&words, decoder->checked_bytes);
    *input = words;
    *decoder = (struct decoder){0};
    return pass_on(ctx, count, encoded);
}

/* Takes what follows a backslash between double quotes. */
static uint8_t take_escape(weir_bytes *line)
{
    static const char letters[] = "nrtba", meanings[] = "\n\r\t\b\a";
    uint8_t letter = *weir_bytes_take(line, 1).data;
    if (letter == 'x' && line->len >= 2 && isxdigit(line->data[0]) && isxdigit(line->data[1])) {
        char digits[3] = "";
        weir_bytes_read(line, 2, digits);
        return (uint8_t)strtoul(digits, NULL, 16);
    }
    const char *known = memchr(letters, letter, strlen(letters));
    return known ? (uint8_t)meanings[known - letters] : letter;
}

/* Takes a word as a person types it, with Redis's rules for quotes, and appends it to `word`. */
static int take_typed_word(weir_bytes *line, weir_buf *word)
{
    uint8_t quote = 0;
    int err = 0;
    while (!err && line->len && (quote || !isspace(line->data[0]))) {
        uint8_t byte = *weir_bytes_take(line, 1).data;
        if (quote && byte == quote)
            return line->len && !isspace(line->data[0]) ? WEIR_EPROTO : 0;
        if (!quote && (byte == '"' || byte == '\'')) {
            quote = byte;
            continue;
        }
        if (byte == '\\' && line->len && (quote == '"' || (quote && line->data[0] == quote)))
            byte = take_escape(line);
        err = weir_buf_write_uint(word, WEIR_BYTE, byte);
    }
    return !err && quote ? WEIR_EPROTO : err;
}

/* Writes a line such as "$5\r\n" backwards from `end`, and returns its start. */
static uint8_t *put_length_before(uint8_t *end, size_t length)
{
    *--end = '\n';
    *--end = '\r';
    do
        *--end = (uint8_t)('0' + length % 10);
    while (length /= 10);
    *--end = '$';
    return end;
}

/* A typed line is rewritten in the encoded form, so that there is one kind of command. */
static int pass_on_line(weir_ctx *ctx, weir_bytes line)
{
    weir_buf encoded = weir_buf_in(weir_ctx_pool(ctx)), word = encoded;
    size_t count = 0;
    int err = 0;
    while (!err && line.len) {
        if (isspace(line.data[0])) {
            weir_bytes_skip(&line, 1);
            continue;
        }
        count++;
        weir_buf_truncate(&word, 0);
        err = take_typed_word(&line, &word);
        err = err ? err : weir_buf_printf(&encoded, "$%zu\r\n", word.bytes.len);
        err = err ? err : weir_buf_append(&encoded, word.bytes.data, word.bytes.len);
        err = err ? err : weir_buf_append_text(&encoded, "\r\n");
    }
    if (!err)
        err = pass_on(ctx, count, encoded.bytes);
    weir_buf_release(&encoded);
    weir_buf_release(&word);
    return err == WEIR_EPROTO ? weir_ctx_fail(ctx, err, "unbalanced quotes in request") : err;
}

static int decode_inline(weir_ctx *ctx, weir_bytes *input)
{
    struct decoder *decoder = weir_ctx_state(ctx);
    size_t lf = weir_bytes_find_byte(input, decoder->checked_bytes, '\n');
    if ((lf == WEIR_NOT_FOUND ? input->len : lf) > RESP_MAX_INLINE_BYTES)
        return weir_ctx_fail(ctx, WEIR_ETOOLONG, "an inline command of over %d bytes", RESP_MAX_INLINE_BYTES);
    decoder->checked_bytes = lf == WEIR_NOT_FOUND ? input->len : 0;
    return lf == WEIR_NOT_FOUND ? 0 : pass_on_line(ctx, weir_bytes_take(input, lf + 1));
}

static int decode(weir_ctx *ctx, weir_bytes *input)
{
    return input->data[0] == '*' ? decode_array(ctx, input) : decode_inline(ctx, input);
}

/* A small value is joined with its framing on the stack. A large one is sent from where it lies. */
static int write_bulk(weir_ctx *ctx, const weir_bytes *value)
{
    uint8_t joined[32 + SMALL_BULK_BYTES + 2], *body = joined + 32;
    const uint8_t *head = put_length_before(body, value->len);
    size_t head_len = (size_t)(body - head);
    if (value->len <= SMALL_BULK_BYTES) {
        weir_bytes_peek(value, 0, value->len, body);
        memcpy(body + value->len, "\r\n", 2);
        return weir_ctx_write_data(ctx, head, head_len + value->len + 2);
    }
    weir_bytes parts[] = {weir_bytes_of(head, head_len), *value, weir_bytes_of_text("\r\n")};
    weir_composite whole = weir_composite_of(parts, 3);
    return weir_ctx_write(ctx, weir_msg_of(&weir_composite_type, &whole));
}

/* The text may quote a client, whose line endings would forge a second reply. */
static int write_line(weir_ctx *ctx, enum resp_kind kind, const weir_bytes *text)
{
    uint8_t line[SMALL_BULK_BYTES];
    size_t len = 0;
    line[len++] = (uint8_t)kind;
    for (size_t i = 0; i < text->len && len < sizeof line - 2; i++)
        line[len++] = iscntrl(text->data[i]) ? ' ' : text->data[i];
    memcpy(line + len, "\r\n", 2);
    return weir_ctx_write_data(ctx, line, len + 2);
}

static int encode(weir_ctx *ctx, weir_msg msg)
{
    const struct resp_reply *reply = weir_msg_as(msg, &resp_reply_type);
    if (!reply)
        return weir_ctx_write(ctx, msg);
    switch (reply->kind) {
    case RESP_BULK:
        return write_bulk(ctx, &reply->bytes);
    case RESP_NIL:
        return weir_ctx_write_text(ctx, "$-1\r\n");
    case RESP_INTEGER:
        return weir_ctx_printf(ctx, ":%" PRId64 "\r\n", reply->integer);
    case RESP_STATUS:
    case RESP_ERROR:
        break;
    }
    return write_line(ctx, reply->kind, &reply->bytes);
}

const weir_handler resp_codec =
    WEIR_HANDLER(.name = "resp", .state_size = sizeof(struct decoder), .decode = decode, .write = encode);
