/* gzip.c: the encoder of "gzip" (RFC 1952), on zlib. */
#include "http/codings/coding.h"
#include "http/stages/content.h"
#include "support/deflate.h"

enum { MEMORY_LEVEL = 8 };

static void *begin(int level, size_t size)
{
    z_stream *stream = zstream_new();
    if (stream &&
        deflateInit2(stream, level, Z_DEFLATED, HTTP_GZIP_WINDOW, MEMORY_LEVEL, Z_DEFAULT_STRATEGY) == Z_OK)
        return stream;
    weir_free(stream);
    return NULL;
}

static int encode(void *stream, weir_bytes input, enum coding_step step, weir_buf *output)
{
    static const int modes[] = {
        [CODING_MORE] = Z_NO_FLUSH, [CODING_FLUSH] = Z_SYNC_FLUSH, [CODING_FINISH] = Z_FINISH};
    return deflate_onto(stream, input, modes[step], output);
}

static size_t footprint(const void *stream)
{
    return zstream_footprint(stream);
}

static void end(void *state)
{
    z_stream *stream = state;
    zstream_free(&stream, deflateEnd);
}

const struct http_encoder *const http_gzip_encoder = &(const struct http_encoder){
    "gzip", ZSTREAM_START_DEFLATE_NS, ZSTREAM_DEFLATE_NS_PER_BYTE, begin, encode, footprint, end};
