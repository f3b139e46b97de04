/* delimiter.h: frames that end in one of several byte strings.
 * Options, and the delimiters themselves, are checked and copied when a stage is added. */
#ifndef WEIR_CODEC_DELIMITER_H
#define WEIR_CODEC_DELIMITER_H

#include <weir/channel/handler.h>

WEIR_BEGIN_DECLS

typedef struct weir_delimiter_options {
    size_t struct_size;
    /** At least one, none empty. The one that gives the shortest frame wins; on a tie, the first listed. */
    const weir_bytes *delimiters WEIR_ZERO;
    size_t count WEIR_ZERO;
    /** The longest frame, without its delimiter. Default: 64 KiB. */
    size_t max_bytes WEIR_ZERO;
    bool keep_delimiter WEIR_ZERO;
    /** Reports an oversized frame when its delimiter arrives, not as soon as it is known. */
    bool report_at_end WEIR_ZERO;
    bool reserved[6] WEIR_ZERO;
} weir_delimiter_options;
WEIR_ENDS_WITH(weir_delimiter_options, reserved);
#define WEIR_DELIMITER(...) WEIR_OPTIONS(weir_delimiter_options, __VA_ARGS__)

/**
 * Reads bytes, and passes on one weir_bytes for each frame. While a delimiter that would win has only partly
 * arrived, it waits for more, or for the end of input. An unfinished last frame is dropped.
 *
 * Errors: WEIR_ETOOLONG once for an oversized frame, which is skipped without being stored.
 */
weir_stage weir_delimiter_decoder(const weir_delimiter_options *options);

/**
 * Puts the first delimiter after each write of bytes or a composite. Other types pass by.
 *
 * Errors: the write returns WEIR_EPROTO if a decoder with these delimiters would end the frame elsewhere,
 *         and WEIR_ETYPE for a file range.
 */
weir_stage weir_delimiter_encoder(const weir_delimiter_options *options);

WEIR_END_DECLS
#endif
