/* zlib.h: compresses and decompresses a whole stream. Link with libweir-zlib.
 * Options are checked and copied when a stage is added. zlib's memory is taken on first use. */
#ifndef WEIR_ZLIB_H
#define WEIR_ZLIB_H

#include <weir/channel/handler.h>

WEIR_BEGIN_DECLS

typedef enum weir_zlib_format {
    /** RFC 1950. */
    WEIR_ZLIB_FORMAT_ZLIB,
    /** RFC 1952. */
    WEIR_ZLIB_FORMAT_GZIP,
    /** RFC 1951, with no header or checksum. */
    WEIR_ZLIB_FORMAT_RAW,
    /** For the decoder: zlib or gzip, as the header says. */
    WEIR_ZLIB_FORMAT_DETECT
} weir_zlib_format;

typedef struct weir_zlib_encoder_options {
    size_t struct_size;
    weir_zlib_format format WEIR_ZERO;
    /** From 1, the fastest, to 9, the smallest. Default: 6. */
    int level WEIR_ZERO;
    /** From 9 to 15. The window takes 2^(window_bits + 2) bytes. Default: 15. */
    int window_bits WEIR_ZERO;
    /** From 1 to 9. The tables take 2^(memory_level + 9) bytes. Default: 8. */
    int memory_level WEIR_ZERO;
} weir_zlib_encoder_options;
WEIR_ENDS_WITH(weir_zlib_encoder_options, memory_level);
#define WEIR_ZLIB_ENCODER(...) WEIR_OPTIONS(weir_zlib_encoder_options, __VA_ARGS__)

/**
 * Compresses bytes and composites. After each flush, the automatic ones too, the peer can decompress all that
 * was written. Shutdown and close end the stream. Other types pass by, in their turn.
 *
 * Errors: the write returns WEIR_ETYPE for a file range, which needs the chunked writer after this handler.
 */
weir_stage weir_zlib_encoder(const weir_zlib_encoder_options *options);

typedef struct weir_zlib_decoder_options {
    size_t struct_size;
    /** The most output in the channel's whole life. Default: no limit. */
    size_t max_bytes WEIR_ZERO;
    /** Output may be this many times the input so far, plus 16 MiB. Default: 250. */
    size_t max_ratio WEIR_ZERO;
    weir_zlib_format format WEIR_ZERO;
    bool reserved[4] WEIR_ZERO;
} weir_zlib_decoder_options;
WEIR_ENDS_WITH(weir_zlib_decoder_options, reserved);
#define WEIR_ZLIB_DECODER(...) WEIR_OPTIONS(weir_zlib_decoder_options, __VA_ARGS__)

/**
 * Decompresses bytes into pieces of at most 16 KiB, and heeds a pause between any two, so its memory does not
 * depend on the input. Streams may follow one another, as gzip's members do.
 *
 * Errors: WEIR_EPROTO for bad data and WEIR_ETOOLONG past a limit, after which nothing is decoded;
 *         WEIR_ETRUNCATED if the input ends inside a stream.
 */
weir_stage weir_zlib_decoder(const weir_zlib_decoder_options *options);

WEIR_END_DECLS
#endif
