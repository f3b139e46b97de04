/* amendments.h: the changes that filters ask for in a response that has yet to be written. */
#ifndef HTTP_AMENDMENTS_H
#define HTTP_AMENDMENTS_H

#include <weir/buffer/buf.h>
#include <weir/http/message.h>

/* Appends one to `amendments`: to add the field, or to drop those of its name. Returns 0 or WEIR_ENOMEM. */
int http_amend(weir_buf *amendments, weir_http_field field, bool drops);

/* Writes the response in `msg` with those changes. */
int http_write_amended(weir_ctx *ctx, weir_msg msg, const weir_bytes *amendments);

#endif
