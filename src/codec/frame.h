/* frame.h: what the frame codecs share. */
#ifndef CODEC_FRAME_H
#define CODEC_FRAME_H

#include "support/util.h"

#include <weir/channel/context.h>

enum {
    FRAME_DEFAULT_MAX_BYTES = 16 << 20,
    FRAME_DEFAULT_MAX_TEXT_BYTES = 64 << 10,
    /* Up to here, joining a frame on the stack costs less than sending its pieces one by one. */
    FRAME_SMALL_BYTES = 256
};

/* Consumes `total` bytes, which have all arrived, and passes on the `len` of them that begin at `start`. */
static inline int frame_emit(weir_ctx *ctx, weir_bytes *input, size_t total, size_t start, size_t len)
{
    weir_bytes frame = {input->data + start, len, input->block};
    input->data += total;
    input->len -= total;
    return weir_ctx_fire_read(ctx, weir_msg_of_bytes(&frame));
}

COLD int frame_report_too_long(weir_ctx *ctx, size_t max_bytes);

/* The length of bytes, a composite or a file range. Returns false for any other type. */
bool frame_payload_len(weir_msg msg, uint64_t *len);

/* For encoders that search what they send: a file range would go out unchecked and without its ending. */
int frame_pass_unless_file(weir_ctx *ctx, weir_msg msg);

/* Write a payload with something before or after it. Bytes and composites stay one message, so that encoders
 * can be stacked. Only frame_write_prefixed takes a file range. */
int frame_write_prefixed(weir_ctx *ctx, weir_bytes prefix, weir_msg payload);
int frame_write_suffixed(weir_ctx *ctx, weir_msg payload, weir_bytes suffix);

/* Copies at most FRAME_SMALL_BYTES. The usual sizes take two moves, and no call. */
static inline void frame_copy_small(uint8_t *to, const uint8_t *from, size_t len)
{
    if (len >= 16 && len <= 32) {
        memcpy(to, from, 16);
        memcpy(to + len - 16, from + len - 16, 16);
    } else if (len) {
        /* Knowing the bound, gcc would use `rep movs`, which is slow to start. */
        __asm__("" : "+r"(len));
        memcpy(to, from, len);
    }
}

static inline int frame_write_joined(weir_ctx *ctx, const uint8_t *data, size_t len)
{
    weir_bytes frame = weir_bytes_of(data, len);
    return weir_ctx_write(ctx, weir_msg_of_bytes(&frame));
}

#endif
