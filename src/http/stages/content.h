/* content.h: what the compressor and the decompressor share. */
#ifndef HTTP_CONTENT_H
#define HTTP_CONTENT_H

#define ZLIB_CONST
#include "http/handlers.h"

#include <weir/base/memory.h>
#include <weir/channel/channel.h>
#include <weir/channel/context.h>
#include <weir/http/content.h>
#include <zlib.h>

enum {
    HTTP_ZLIB_PIECE_BYTES = 16 << 10,
    HTTP_ZLIB_STEP_BYTES = 1 << 30, /* zlib counts in 32 bits. */
    HTTP_GZIP_WINDOW = MAX_WBITS + 16
};

static inline void *http_zlib_allocate(void *opaque, uInt count, uInt size)
{
    (void)opaque;
    return weir_malloc((size_t)count * size);
}

static inline void http_zlib_free(void *opaque, void *memory)
{
    (void)opaque;
    weir_free(memory);
}

/* A stream on weir's heap, or NULL. It exists only during a body, so that an idle connection stays small. */
static inline z_stream *http_zlib_stream_new(void)
{
    z_stream *stream = weir_malloc(sizeof *stream);
    if (stream)
        *stream = (z_stream){.zalloc = http_zlib_allocate, .zfree = http_zlib_free};
    return stream;
}

#endif
