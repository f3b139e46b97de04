/* conditions.h: what a GET or HEAD with conditions or a range is to get (RFC 9110 13 and 14). */
#ifndef HTTP_CONDITIONS_H
#define HTTP_CONDITIONS_H

#include <weir/http/message.h>

struct http_resource {
    const char *tag; /* A strong one, with its quotes. */
    int64_t modified_seconds;
    uint64_t size;
};

/* Returns the status: 200 or 206 with the part to send; or 304, 412 or 416. */
int http_select(const weir_http_request *request, const struct http_resource *resource, uint64_t *offset,
                uint64_t *len);

#endif
