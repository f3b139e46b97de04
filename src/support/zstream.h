/* zstream.h: zlib streams that take their memory as blocks, and count it. */
#ifndef SUPPORT_ZSTREAM_H
#define SUPPORT_ZSTREAM_H

#include "support/library_memory.h"
#include "support/util.h"

#define ZLIB_CONST
#include <zlib.h>

enum {
    ZSTREAM_MAX_STEP_BYTES = 1 << 30, /* zlib counts in 32 bits. */
    /* What a plain byte costs, and making a deflater, for a channel's share of a turn. */
    ZSTREAM_INFLATE_NS_PER_BYTE = 2,
    ZSTREAM_DEFLATE_NS_PER_BYTE = 16,
    ZSTREAM_START_DEFLATE_NS = 16000
};

struct zstream {
    z_stream zlib;
    struct library_memory memory;
};

static inline void *zstream_allocate(void *opaque, uInt count, uInt size)
{
    return library_allocate(&((struct zstream *)opaque)->memory, (size_t)count * size);
}

static inline void zstream_deallocate(void *opaque, void *data)
{
    library_deallocate(&((struct zstream *)opaque)->memory, data);
}

/* A stream that is ready for deflateInit2 or inflateInit2, or NULL. */
static inline z_stream *zstream_new(void)
{
    struct zstream *stream = weir_malloc(sizeof *stream);
    if (!stream)
        return NULL;
    *stream =
        (struct zstream){.zlib = {.zalloc = zstream_allocate, .zfree = zstream_deallocate, .opaque = stream},
                         .memory.footprint = sizeof *stream};
    return &stream->zlib;
}

/* The memory that `stream` holds, which is none if it is NULL. */
static inline size_t zstream_footprint(const z_stream *stream)
{
    return stream ? ((const struct zstream *)stream->opaque)->memory.footprint : 0;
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
