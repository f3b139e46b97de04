/* zstream.h: zlib streams that take their memory as blocks, so that it returns to the system after a
 * burst. malloc cannot give it back while any later allocation is alive. */
#ifndef SUPPORT_ZSTREAM_H
#define SUPPORT_ZSTREAM_H

#include "support/util.h"

#define ZLIB_CONST
#include <weir/base/memory.h>
#include <weir/buffer/pool.h>
#include <zlib.h>

enum {
    ZSTREAM_MAX_STEP_BYTES = 1 << 30, /* zlib counts in 32 bits. */
    /* What a plain byte costs, and making a deflater, for a channel's share of a turn. */
    ZSTREAM_INFLATE_NS_PER_BYTE = 2,
    ZSTREAM_DEFLATE_NS_PER_BYTE = 16,
    ZSTREAM_START_DEFLATE_NS = 16000
};

/* zlib asks for powers of two, which a header inside the block would push into the next size class. */
struct zstream_part {
    struct zstream_part *next;
    weir_block *block;
};

struct zstream {
    z_stream zlib;
    size_t footprint;
    struct zstream_part *parts;
};

static inline void *zstream_allocate(void *opaque, uInt count, uInt size)
{
    struct zstream *stream = opaque;
    struct zstream_part *part = weir_malloc(sizeof *part);
    weir_block *block = part ? weir_block_for_library((size_t)count * size) : NULL;
    if (!block) {
        weir_free(part);
        return NULL;
    }
    *part = (struct zstream_part){stream->parts, block};
    stream->parts = part;
    stream->footprint += weir_block_capacity(block);
    return weir_block_data(block);
}

static inline void zstream_deallocate(void *opaque, void *memory)
{
    struct zstream *stream = opaque;
    struct zstream_part **link = &stream->parts;
    while (weir_block_data((*link)->block) != memory)
        link = &(*link)->next;
    struct zstream_part *part = *link;
    *link = part->next;
    stream->footprint -= weir_block_capacity(part->block);
    weir_block_release(part->block);
    weir_free(part);
}

/* A stream that is ready for deflateInit2 or inflateInit2, or NULL. */
static inline z_stream *zstream_new(void)
{
    struct zstream *stream = weir_malloc(sizeof *stream);
    if (!stream)
        return NULL;
    *stream =
        (struct zstream){.zlib = {.zalloc = zstream_allocate, .zfree = zstream_deallocate, .opaque = stream},
                         .footprint = sizeof *stream};
    return &stream->zlib;
}

/* The memory that `stream` holds, which is none if it is NULL. */
static inline size_t zstream_footprint(const z_stream *stream)
{
    return stream ? ((const struct zstream *)stream->opaque)->footprint : 0;
}

/* Ends `*stream`, if there is one, by deflateEnd or inflateEnd, frees it and clears the pointer. */
static inline void zstream_free(z_stream **stream, int (*end)(z_stream *))
{
    if (*stream)
        end(*stream);
    weir_free(*stream);
    *stream = NULL;
}

#endif
