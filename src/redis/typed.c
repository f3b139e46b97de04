/* typed.c: commands as a person types them, with Redis's rules for quotes and escapes. */
#include "redis/resp.h"

static bool is_space(uint8_t byte)
{
    return byte == ' ' || (byte >= '\t' && byte <= '\r');
}

/* Takes what follows a backslash between quotes. */
static uint8_t take_escape(weir_bytes *line)
{
    static const char letters[] = "nrtba", meanings[] = "\n\r\t\b\a";
    uint8_t letter = *weir_bytes_take(line, 1).data;
    if (letter == 'x' && line->len >= 2 && ascii_hex_value(line->data[0]) >= 0 &&
        ascii_hex_value(line->data[1]) >= 0) {
        const uint8_t *digits = weir_bytes_take(line, 2).data;
        return (uint8_t)(ascii_hex_value(digits[0]) << 4 | ascii_hex_value(digits[1]));
    }
    const char *known = memchr(letters, letter, strlen(letters));
    return known ? (uint8_t)meanings[known - letters] : letter;
}

static int take_word(weir_bytes *line, weir_buf *word)
{
    uint8_t quote = 0;
    int err = 0;
    while (!err && line->len && (quote || !is_space(line->data[0]))) {
        uint8_t byte = *weir_bytes_take(line, 1).data;
        if (quote && byte == quote)
            return line->len && !is_space(line->data[0]) ? WEIR_EPROTO : 0;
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

int encode_typed_words(weir_bytes line, weir_buf *encoded, size_t *count)
{
    weir_buf word = weir_buf_in(encoded->pool);
    int err = 0;
    for (*count = 0; !err && line.len;) {
        if (is_space(line.data[0])) {
            weir_bytes_skip(&line, 1);
            continue;
        }
        ++*count;
        weir_buf_truncate(&word, 0);
        err = take_word(&line, &word);
        if (!err)
            err = encode_word(encoded, &word.bytes);
    }
    weir_buf_release(&word);
    return err;
}
