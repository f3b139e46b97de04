/* varint.h: frames behind a varint length, as Protocol Buffers' delimited streams have them.
 * Options are checked and copied when a stage is added. */
#ifndef WEIR_CODEC_VARINT_H
#define WEIR_CODEC_VARINT_H

#include <weir/channel/handler.h>

WEIR_BEGIN_DECLS

typedef struct weir_varint_decoder_options {
    size_t struct_size;
    /** The longest payload. Default: 16 MiB. */
    size_t max_bytes WEIR_ZERO;
} weir_varint_decoder_options;
WEIR_ENDS_WITH(weir_varint_decoder_options, max_bytes);
#define WEIR_VARINT_DECODER(...) WEIR_OPTIONS(weir_varint_decoder_options, __VA_ARGS__)

/**
 * Reads bytes, and passes on one weir_bytes for each payload. An unfinished last frame is dropped.
 *
 * Errors: WEIR_ETOOLONG once for an oversized frame, which is skipped without being stored; WEIR_EPROTO,
 * after which nothing is decoded, for a length that takes over five bytes or is 2^31 or more.
 */
weir_stage weir_varint_decoder(const weir_varint_decoder_options *options);

/**
 * Puts its length before each write of bytes, a composite or a file range. Other types pass by.
 *
 * Errors: the write returns WEIR_ETOOLONG for 2^31 bytes or more.
 */
weir_stage weir_varint_prepender(void);

WEIR_END_DECLS
#endif
