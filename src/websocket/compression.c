/* compression.c: deflates and inflates messages (RFC 7692, 7.2). */
#include "websocket/compression.h"
#include "support/util.h"
#include "support/zstream.h"

#include <weir/base/memory.h>

enum {
    LEAST_ROOM_BYTES = 1024,
    LEAST_WINDOW_BITS = 9,
    LOOKAHEAD_BYTES = 262, /* the part of its window that zlib never refers back to */
    BETWEEN_BLOCKS = 128,  /* data_type, when no bit of the next block has been read */
};

/* The end of the empty block that a flush writes. Senders leave it out. */
static const uint8_t flush_tail[] = {0x00, 0x00, 0xff, 0xff};

/* Runs zlib once, into at most `most` bytes of the room in `to`. Returns zlib's code. */
static int step(z_stream *stream, int (*run)(z_stream *, int), weir_bytes *from, weir_buf *to, size_t most)
{
    uint8_t *room;
    if (weir_buf_reserve(to, MIN(most, LEAST_ROOM_BYTES), &room))
        return Z_MEM_ERROR;
    size_t given = MIN(from->len, ZSTREAM_MAX_STEP_BYTES),
           space = MIN(MIN(to->room, most), ZSTREAM_MAX_STEP_BYTES);
    stream->next_in = from->data;
    stream->avail_in = (uInt)given;
    stream->next_out = room;
    stream->avail_out = (uInt)space;
    int result = run(stream, Z_SYNC_FLUSH);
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

int compression_deflate(struct compression *compression, weir_bytes plain, bool last, bool whole,
                        weir_buf *to)
{
    bool forgets = compression->terms.we_forget;
    int err = 0;
    if (plain.len > 0) {
        if (!compression->deflater && start_deflater(compression, forgets && whole ? plain.len : SIZE_MAX))
            return WEIR_ENOMEM;
        do {
            if (step(compression->deflater, deflate, &plain, to, SIZE_MAX) == Z_MEM_ERROR)
                return WEIR_ENOMEM;
        } while (plain.len > 0 || compression->deflater->avail_out == 0);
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

static int inflate_all(struct compression *compression, weir_bytes packed, size_t max_bytes, weir_buf *to)
{
    z_stream *stream = compression->inflater;
    do {
        size_t allowed = max_bytes - to->bytes.len;
        /* One byte beyond the limit shows that there is more. */
        int result = step(stream, inflate, &packed, to, allowed + (allowed < SIZE_MAX));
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
    } while (packed.len > 0 || stream->avail_out == 0);
    return 0;
}

int compression_inflate(struct compression *compression, weir_bytes packed, bool last, size_t max_bytes,
                        weir_buf *to)
{
    if (!compression->inflater) {
        compression->inflater = zstream_new();
        if (!compression->inflater || inflateInit2(compression->inflater, -MAX_WBITS) != Z_OK)
            return WEIR_ENOMEM;
    }
    int err = packed.len > 0 ? inflate_all(compression, packed, max_bytes, to) : 0;
    if (err || !last)
        return err;
    if (compression->inside_block)
        err = inflate_all(compression, weir_bytes_of(flush_tail, sizeof flush_tail), max_bytes, to);
    if (compression->terms.peer_forgets)
        zstream_free(&compression->inflater, inflateEnd);
    return !err && compression->inside_block ? WEIR_EPROTO : err;
}

void compression_release(struct compression *compression)
{
    zstream_free(&compression->deflater, deflateEnd);
    zstream_free(&compression->inflater, inflateEnd);
}
