/* handshake.h: what both sides of the opening handshake use (RFC 6455, 4). */
#ifndef WEBSOCKET_HANDSHAKE_H
#define WEBSOCKET_HANDSHAKE_H

#include <weir/channel/context.h>
#include <weir/http/edit.h>
#include <weir/websocket.h>

#define KEY_FIELD "Sec-WebSocket-Key"
#define PROOF_FIELD "Sec-WebSocket-Accept"
#define VERSION_FIELD "Sec-WebSocket-Version"
#define PROTOCOL_FIELD "Sec-WebSocket-Protocol"
#define VERSION "13"

/* The key is 16 bytes in base64, and the proof a SHA-1 digest in base64. */
enum { KEY_BYTES = 16, KEY_LEN = 24, PROOF_LEN = 28 };

/* Returns 0, or WEIR_ENOTSUP if OpenSSL has no SHA-1 to give. */
int handshake_prove(const uint8_t key[KEY_LEN], char proof[PROOF_LEN + 1]);

/* Copies and checks options. Returns 0, or WEIR_EINVAL with words. */
int handshake_take_options(weir_ctx *ctx, const weir_websocket_options *given,
                           weir_websocket_options *options);

/* The value of a field that occurs exactly once, or NULL. */
const weir_bytes *handshake_find_only(weir_http_fields fields, const char *name);

/* Adds `own`, less those with an empty value, and then `more`. */
int handshake_join_fields(weir_http_fields own, weir_http_fields more, weir_http_edit *all);

/* Walks the comma-separated items of all the fields called `name`. */
struct field_items {
    weir_http_fields fields;
    const char *name;
    weir_bytes rest;
};

bool field_items_next(struct field_items *items, weir_bytes *item);

#endif
