/* compression.h: permessage-deflate (RFC 7692): agreeing on its terms, and one zlib stream each way. */
#ifndef WEBSOCKET_COMPRESSION_H
#define WEBSOCKET_COMPRESSION_H

#include "support/backlog.h"

#include <weir/buffer/buf.h>
#include <weir/http/fields.h>

#define EXTENSIONS_FIELD "Sec-WebSocket-Extensions"

/* As seen from this end. All zero is no compression. */
struct terms {
    bool agreed;
    bool we_forget, peer_forgets; /* no context takeover */
    uint8_t window_bits;          /* of what we send; 0 if zlib cannot keep to them */
};

struct terms_text {
    char text[128];
};

/* terms.c. `forget` asks for no context takeover in either direction. */

const char *terms_offer(bool forget);

/* Takes the first offer in a request that can be met, and words the answer. */
struct terms terms_accept(weir_http_fields request, bool forget, struct terms_text *answer);

/* Reads the answer to terms_offer. Returns false if it names anything that was not offered. */
bool terms_confirm(weir_http_fields response, bool forget, struct terms *terms);

/* compression.c. A stream is made on first use, and lasts no longer than its context is needed. */

struct compression {
    struct z_stream_s *deflater, *inflater;
    struct terms terms;
    bool inside_block; /* the inflater is */
};

/* Appends the payload for one fragment. `whole` says that it is also the first.
 * Returns 0, WEIR_ENOMEM, or WEIR_PENDING if the channel's share is spent: call it again then, alike. */
int compression_deflate(weir_ctx *ctx, struct compression *compression, struct backlog *backlog,
                        weir_bytes plain, bool last, bool whole, weir_buf *to);

/* Consumes some or all of `packed`, and appends what that inflates to: a step's worth at most, or nothing.
 * `last` says that the message ends with `packed`.
 * Returns 0, WEIR_EPROTO, WEIR_ENOMEM, or WEIR_ETOOLONG once `to` holds `max_bytes` and there is more. */
int compression_inflate(struct compression *compression, weir_bytes *packed, bool last, size_t max_bytes,
                        weir_buf *to);

size_t compression_footprint(const struct compression *compression);
void compression_release(struct compression *compression);

#endif
