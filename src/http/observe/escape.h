/* escape.h: builds a line of a log or a dump, in which whatever a peer has sent stays text. */
#ifndef HTTP_ESCAPE_H
#define HTTP_ESCAPE_H

#include <weir/buffer/buf.h>

struct escaper {
    weir_buf *text;
    int err; /* The first. Nothing is added after it. */
};

/* Adds the program's own text, as it is. */
static inline void escape_raw(struct escaper *out, const void *data, size_t len)
{
    uint8_t *room;
    if (!out->err && (out->err = weir_buf_reserve(out->text, len, &room)) == 0) {
        memcpy(room, data, len);
        weir_buf_commit(out->text, len);
    }
}

static inline void escape_literal(struct escaper *out, const char *text)
{
    escape_raw(out, text, strlen(text));
}

void escape_number(struct escaper *out, uint64_t number);

/* For text between quotes. As in nginx, a quote, a backslash and all but printable ASCII become \xHH. */
void escape_quoted(struct escaper *out, const weir_bytes *text);
/* The same for a field that has no quotes, and so may hold no space or bracket either. */
void escape_word(struct escaper *out, const weir_bytes *text);
/* A JSON string with its quotes. Text that is not UTF-8 is read as Latin-1, which loses no byte. */
void escape_json(struct escaper *out, const weir_bytes *text);

#endif
