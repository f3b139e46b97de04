/* stream.h: what the encoder and the decoder share: zlib on weir's heap, and its way of naming a format. */
#ifndef ZLIB_STREAM_H
#define ZLIB_STREAM_H

#define ZLIB_CONST
#include <weir/base/memory.h>
#include <weir/channel/channel.h>
#include <weir/channel/context.h>
#include <weir/zlib.h>
#include <zlib.h>

enum { STREAM_PIECE_BYTES = 16 << 10, STREAM_MAX_STEP_BYTES = 1 << 30 };

static inline void *stream_allocate(void *opaque, uInt count, uInt size)
{
    (void)opaque;
    return weir_malloc((size_t)count * size);
}

static inline void stream_free(void *opaque, void *memory)
{
    (void)opaque;
    weir_free(memory);
}

static inline z_stream stream_new(void)
{
    return (z_stream){.zalloc = stream_allocate, .zfree = stream_free};
}

static inline int stream_window_bits(weir_zlib_format format, int bits)
{
    switch (format) {
    case WEIR_ZLIB_FORMAT_GZIP:
        return bits + 16;
    case WEIR_ZLIB_FORMAT_DETECT:
        return bits + 32;
    case WEIR_ZLIB_FORMAT_RAW:
        return -bits;
    case WEIR_ZLIB_FORMAT_ZLIB:
        break;
    }
    return bits;
}

#endif
