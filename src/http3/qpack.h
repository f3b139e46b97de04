/* qpack.h: lists of fields, to and from their compressed sections (RFC 9204), by way of nghttp3.
 *
 * No dynamic table is offered or used. So no head waits for another stream, a connection keeps no table, and
 * a field's line means the same wherever it stands. One coder therefore serves a whole thread, and remembers
 * the lines that it met last. What a field means is for weir/http/rules.h. */
#ifndef HTTP3_QPACK_H
#define HTTP3_QPACK_H

#include "support/field_list.h"

/* Release the list whatever the result, which is 0, WEIR_ENOMEM, or WEIR_EPROTO for bad compression. */
int qpack_decode(weir_bytes section, size_t max_list_bytes, weir_pool *pool, struct field_list *list);

/* The most room that the section of these fields takes. */
size_t qpack_bound(weir_http_fields fields);

/* Returns the end of what it wrote, or NULL if memory is short. `never_indexed` is as a head's. */
uint8_t *qpack_encode(weir_http_fields fields, uint16_t never_indexed, uint8_t *to);

#endif
