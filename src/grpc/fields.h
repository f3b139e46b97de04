/* fields.h: gRPC's own header and trailer fields, as "gRPC over HTTP2" defines them. */
#ifndef GRPC_FIELDS_H
#define GRPC_FIELDS_H

#include "grpc/call.h"

enum { FEW_FIELDS = 12, MAX_OWN_FIELDS = 6 };

/* Fields to be written: gRPC's own, and then the user's metadata. */
struct field_list {
    weir_http_field *items;
    size_t count;
    weir_http_field few[FEW_FIELDS];
};

/* Makes room for MAX_OWN_FIELDS and the metadata. Returns 0, or WEIR_ENOMEM. */
int field_list_init(struct field_list *list, weir_http_fields metadata);
void field_list_add(struct field_list *list, const char *name, weir_bytes value);
void field_list_add_head(struct field_list *list, bool gzip);
weir_http_fields field_list_finish(struct field_list *list, weir_http_fields metadata);
void field_list_release(struct field_list *list);

bool fields_say_grpc(weir_http_fields fields);
enum encoding fields_encoding(weir_http_fields fields);

struct timeout_text {
    char text[sizeof "99999999m"];
};

struct timeout_text timeout_format(uint64_t ms);
/* It rounds up to whole milliseconds. Returns false if the text is malformed. */
bool timeout_parse(const weir_bytes *text, uint64_t *ms);

/* Append a status message in the percent-encoding of grpc-message, and out of it. */
int status_message_encode(weir_bytes message, weir_buf *to);
int status_message_decode(weir_bytes text, weir_buf *to);

#endif
