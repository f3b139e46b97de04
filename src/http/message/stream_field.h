/* stream_field.h: the fields that a stream may not carry, for stream_read.c and stream_write.c. */
#ifndef HTTP_STREAM_FIELD_H
#define HTTP_STREAM_FIELD_H

#include "http/message/rules.h"

#include <weir/http/rules.h>

#define HTTP_LITERAL_TEXT(text) weir_bytes_of(text, sizeof text - 1)

/* RFC 9113 8.2.2 and RFC 9114 4.2. The name is a token in lower case. */
WEIR_INLINE bool http_is_connection_specific(const weir_http_field *field)
{
    return http_is_of_one_hop(&field->name) &&
           !(weir_bytes_equal_text(&field->name, "te") && weir_http_text_is(&field->value, "trailers"));
}

#endif
