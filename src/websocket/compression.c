/* compression.c: deflates and inflates messages (RFC 7692, 7.2). */
#include "websocket/compression.h"
#include "support/deflate.h"

#include <weir/base/memory.h>

enum {
    LEAST_ROOM_BYTES = 1024,
    INFLATE_STEP_BYTES = 16 << 10,
    LEAST_WINDOW_BITS = 9,
    LOOKAHEAD_BYTES = 262, /* the part of its window that zlib never refers back to */
    BETWEEN_BLOCKS = 128,  /* data_type, when no bit of the next block has been read */
};

/* The end of the empty block that a flush writes. Senders leave it out. */
static const uint8_t flush_tail[] = {0x00, 0x00, 0xff, 0xff};

/* Inflates once, into at most `most` bytes of the room in `to`. Returns zlib's code. */
static int step(z_stream *stream, weir_bytes *from, weir_buf *to, size_t most)
{
    if (weir_buf_reserve(to, MIN(most, LEAST_ROOM_BYTES), &stream->next_out))
        return Z_MEM_ERROR;
    size_t given = MIN(from->len, ZSTREAM_MAX_STEP_BYTES),
           space = MIN(MIN(to->room, most), INFLATE_STEP_BYTES);
    stream->next_in = from->data;
    stream->avail_in = (uInt)given;
    stream->avail_out = (uInt)space;
    int result = inflate(stream, Z_SYNC_FLUSH);
    weir_bytes_skip(from, given - stream->avail_in);
    weir_buf_commit(to, space - stream->avail_out);
    return result;
}

/* `most_bytes` is all that the stream will see: for a short message, most of the cost is clearing tables. */
static int start_deflater(struct compression *compression, size_t most_bytes)
{
    int bits = compression->terms.window_bits;
    while (bits > LEAST_WINDOW_BITS && most_bytes <= ((size_t)1 << (bits - 1)) - LOOKAHEAD_BYTES)
        bits--;
    compression->deflater = zstream_new();
    if (compression->deflater && deflateInit2(compression->deflater, Z_DEFAULT_COMPRESSION, Z_DEFLATED, -bits,
                                              bits - 7, Z_DEFAULT_STRATEGY) == Z_OK)
        return 0;
    zstream_free(&compression->deflater, deflateEnd);
    return WEIR_ENOMEM;
}

int compression_deflate(weir_ctx *ctx, struct compression *compression, struct backlog *backlog,
                        weir_bytes plain, bool last, bool whole, weir_buf *to)
{
    bool forgets = compression->terms.we_forget;
    int err = 0;
    if (plain.len > 0) {
        if (!compression->deflater && !backlog_may_work(ctx, backlog, ZSTREAM_START_DEFLATE_NS))
            return WEIR_PENDING;
        if (!compression->deflater && start_deflater(compression, forgets && whole ? plain.len : SIZE_MAX))
            return WEIR_ENOMEM;
        int result = deflate_parts(ctx, backlog, compression->deflater, &plain, 1, to);
        if (!result)
            result = deflate_onto(compression->deflater, weir_bytes_of(NULL, 0), Z_SYNC_FLUSH, to);
        if (result)
            return result;
        if (last)
            weir_buf_truncate(to, to->bytes.len - sizeof flush_tail);
    } else if (last) {
        /* zlib would write nothing, and the peer needs a block for the tail to end (7.2.3.6). */
        err = weir_buf_append(to, "", 1);
    }
    if (last && forgets)
        zstream_free(&compression->deflater, deflateEnd);
    return err;
}

/* It stops once it has taken some of `packed` and given a step's worth, or when nothing more can come of it.
 */
static int inflate_some(struct compression *compression, weir_bytes *packed, size_t max_bytes, weir_buf *to)
{
    z_stream *stream = compression->inflater;
    size_t offered = packed->len, enough = to->bytes.len + INFLATE_STEP_BYTES;
    do {
        size_t allowed = max_bytes - to->bytes.len;
        /* One byte beyond the limit shows that there is more. */
        int result = step(stream, packed, to, allowed + (allowed < SIZE_MAX));
        if (to->bytes.len > max_bytes) {
            weir_buf_truncate(to, max_bytes);
            return WEIR_ETOOLONG;
        }
        if (result == Z_OK) {
            compression->inside_block = stream->data_type != BETWEEN_BLOCKS;
        } else if (result == Z_STREAM_END) {
            /* A final block does not end the context (7.2.3.4). */
            inflateResetKeep(stream);
            compression->inside_block = false;
        } else if (result != Z_BUF_ERROR) {
            return result == Z_MEM_ERROR ? WEIR_ENOMEM : WEIR_EPROTO;
        }
    } while (packed->len > 0 ? packed->len == offered || to->bytes.len < enough : stream->avail_out == 0);
    return 0;
}

int compression_inflate(struct compression *compression, weir_bytes *packed, bool last, size_t max_bytes,
                        weir_buf *to)
{
    if (!compression->inflater) {
        compression->inflater = zstream_new();
        if (!compression->inflater || inflateInit2(compression->inflater, -MAX_WBITS) != Z_OK)
            return WEIR_ENOMEM;
    }
    int err = packed->len > 0 ? inflate_some(compression, packed, max_bytes, to) : 0;
    if (err || !last || packed->len > 0)
        return err;
    weir_bytes tail = weir_bytes_of(flush_tail, compression->inside_block ? sizeof flush_tail : 0);
    while (!err && tail.len > 0)
        err = inflate_some(compression, &tail, max_bytes, to);
    if (compression->terms.peer_forgets)
        zstream_free(&compression->inflater, inflateEnd);
    return !err && compression->inside_block ? WEIR_EPROTO : err;
}

size_t compression_footprint(const struct compression *compression)
{
    return zstream_footprint(compression->deflater) + zstream_footprint(compression->inflater);
}

void compression_release(struct compression *compression)
{
    zstream_free(&compression->deflater, deflateEnd);
    zstream_free(&compression->inflater, inflateEnd);
}
