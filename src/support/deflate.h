/* deflate.h: deflating a message a slice at a time, as its channel's share allows. */
#ifndef SUPPORT_DEFLATE_H
#define SUPPORT_DEFLATE_H

#include "support/backlog.h"
#include "support/zstream.h"

enum { DEFLATE_SLICE_BYTES = 16 << 10, DEFLATE_LEAST_ROOM_BYTES = 1024 };

/* Appends what at most one slice of input gives, with zlib's flush `mode`. Returns 0 or WEIR_ENOMEM. */
static inline int deflate_onto(z_stream *stream, weir_bytes input, int mode, weir_buf *output)
{
    stream->next_in = input.data;
    stream->avail_in = (uInt)input.len;
    do {
        int err = weir_buf_reserve(output, DEFLATE_LEAST_ROOM_BYTES, &stream->next_out);
        if (err)
            return err;
        uInt room = stream->avail_out = (uInt)MIN(output->room, ZSTREAM_MAX_STEP_BYTES);
        deflate(stream, mode);
        weir_buf_commit(output, room - stream->avail_out);
    } while (!stream->avail_out);
    return 0;
}

/* Appends what one slice gives, and flushes nothing. Returns 0 or WEIR_ENOMEM. */
typedef int slice_encoder(void *state, weir_bytes slice, weir_buf *output);

/* Carries on with `parts` from the backlog's `done_bytes`, and flushes nothing. Returns 0 at their end,
 * WEIR_PENDING once the share is spent, or WEIR_ENOMEM. */
static inline int encode_parts(weir_ctx *ctx, struct backlog *backlog, slice_encoder *encode, void *state,
                               uint64_t ns_per_byte, const weir_bytes *parts, size_t count, weir_buf *output)
{
    size_t skipped = backlog->done_bytes;
    int result = 0;
    for (size_t i = 0; i < count && !result; i++) {
        weir_bytes rest = parts[i];
        skipped -= weir_bytes_take(&rest, skipped).len;
        while (rest.len && !result) {
            weir_bytes slice = weir_bytes_take(&rest, DEFLATE_SLICE_BYTES);
            result = backlog_may_work(ctx, backlog, slice.len * ns_per_byte) ? encode(state, slice, output)
                                                                             : WEIR_PENDING;
            backlog->done_bytes += result ? 0 : slice.len;
        }
    }
    /* What the caller writes next must not count as waiting here too. */
    if (backlog->queue.count)
        backlog_count(ctx, backlog);
    return result;
}

static inline int deflate_slice(void *stream, weir_bytes slice, weir_buf *output)
{
    return deflate_onto(stream, slice, Z_NO_FLUSH, output);
}

static inline int deflate_parts(weir_ctx *ctx, struct backlog *backlog, z_stream *stream,
                                const weir_bytes *parts, size_t count, weir_buf *output)
{
    return encode_parts(ctx, backlog, deflate_slice, stream, ZSTREAM_DEFLATE_NS_PER_BYTE, parts, count,
                        output);
}

#endif
