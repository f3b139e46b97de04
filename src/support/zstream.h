/* zstream.h: zlib streams that take their memory from weir's heap. */
#ifndef SUPPORT_ZSTREAM_H
#define SUPPORT_ZSTREAM_H

#define ZLIB_CONST
#include <weir/base/memory.h>
#include <zlib.h>

enum { ZSTREAM_MAX_STEP_BYTES = 1 << 30 }; /* zlib counts in 32 bits. */

static inline void *zstream_allocate(void *opaque, uInt count, uInt size)
{
    return weir_malloc((size_t)count * size);
}

static inline void zstream_deallocate(void *opaque, void *memory)
{
    weir_free(memory);
}

/* A stream that is ready for deflateInit2 or inflateInit2. */
static inline z_stream zstream_blank(void)
{
    return (z_stream){.zalloc = zstream_allocate, .zfree = zstream_deallocate};
}

/* The same on the heap, or NULL. It is for a stream that lasts one message, so that idle connections stay
 * small. */
static inline z_stream *zstream_new(void)
{
    z_stream *stream = weir_malloc(sizeof *stream);
    if (stream)
        *stream = zstream_blank();
    return stream;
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
