/* lines.h: where the lines of an event stream end. */
#ifndef HTTP_EVENTS_LINES_H
#define HTTP_EVENTS_LINES_H

#include <weir/buffer/bytes.h>

/* Takes the text before the first CR or LF, or all of it. It never looks beyond that, so a long run of short
 * lines takes linear time whichever ending they have. */
static inline weir_bytes events_take_line(weir_bytes *text)
{
    size_t len = 0;
    while (len < text->len && text->data[len] != '\n' && text->data[len] != '\r')
        len++;
    return weir_bytes_take(text, len);
}

#endif
