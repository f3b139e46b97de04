/* escape.c: each form copies runs of plain bytes whole, and spells out the byte that ends a run. */
#include "http/observe/escape.h"

#include "support/ascii.h"

#include <weir/buffer/utf8.h>

void escape_number(struct escaper *out, uint64_t number)
{
    uint8_t digits[20], *end = digits + sizeof digits, *p = ascii_put_decimal_before(end, number);
    escape_raw(out, p, (size_t)(end - p));
}

static void put_hex(struct escaper *out, const char *prefix, uint8_t byte)
{
    static const char digits[] = "0123456789ABCDEF";
    escape_literal(out, prefix);
    escape_raw(out, (char[]){digits[byte >> 4], digits[byte & 15]}, 2);
}

static inline bool is_plain(uint8_t byte, bool in_word)
{
    return byte >= ' ' && byte < 0x7f && byte != '"' && byte != '\\' &&
           !(in_word && (byte == ' ' || byte == '[' || byte == ']'));
}

/* Copies the plain bytes at the front of `rest`, and returns whether another follows them. */
static inline bool copy_run(struct escaper *out, weir_bytes *rest, bool in_word)
{
    size_t len = 0;
    while (len < rest->len && is_plain(rest->data[len], in_word))
        len++;
    if (len)
        escape_raw(out, weir_bytes_take(rest, len).data, len);
    return rest->len;
}

void escape_quoted(struct escaper *out, const weir_bytes *text)
{
    for (weir_bytes rest = *text; copy_run(out, &rest, false); weir_bytes_skip(&rest, 1))
        put_hex(out, "\\x", rest.data[0]);
}

void escape_word(struct escaper *out, const weir_bytes *text)
{
    for (weir_bytes rest = *text; copy_run(out, &rest, true); weir_bytes_skip(&rest, 1))
        put_hex(out, "\\x", rest.data[0]);
}

/* Puts the character at `p`, which is beyond ASCII, and returns its length. Terminals obey the C1 controls,
 * and some readers end a line at U+0085, U+2028 and U+2029. */
static size_t put_character(struct escaper *out, const uint8_t *p)
{
    size_t len = p[0] >= 0xf0 ? 4 : p[0] >= 0xe0 ? 3 : 2;
    if (p[0] == 0xc2 && p[1] < 0xa0)
        put_hex(out, "\\u00", p[1]);
    else if (p[0] == 0xe2 && p[1] == 0x80 && (p[2] == 0xa8 || p[2] == 0xa9))
        put_hex(out, "\\u20", p[2] & 0x3f);
    else
        escape_raw(out, p, len);
    return len;
}

void escape_json(struct escaper *out, const weir_bytes *text)
{
    weir_bytes rest = *text;
    escape_literal(out, "\"");
    bool is_utf8 = copy_run(out, &rest, false) && weir_bytes_is_utf8(&rest);
    for (size_t len; copy_run(out, &rest, false); weir_bytes_skip(&rest, len)) {
        uint8_t byte = rest.data[0];
        len = 1;
        if (byte == '"' || byte == '\\')
            escape_raw(out, (uint8_t[]){'\\', byte}, 2);
        else if (byte >= 0x80 && is_utf8)
            len = put_character(out, rest.data);
        else
            put_hex(out, "\\u00", byte);
    }
    escape_literal(out, "\"");
}
