/* stream.h: what the encoder and the decoder share: the size of a piece, and zlib's way of naming a format.
 */
#ifndef ZLIB_STREAM_H
#define ZLIB_STREAM_H

#include "support/zstream.h"

#include <weir/channel/channel.h>
#include <weir/channel/context.h>
#include <weir/channel/fairness.h>
#include <weir/zlib.h>

enum { STREAM_PIECE_BYTES = 16 << 10 };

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
