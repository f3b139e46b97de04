/* length.h: frames that say how long they are, in a field of fixed width.
 *
 * Like every stock handler, these check and copy their options when they are added: a setting that makes no
 * sense fails that call with WEIR_EINVAL, in words that name it. Thread: any, for making a stage. */
#ifndef WEIR_CODEC_LENGTH_H
#define WEIR_CODEC_LENGTH_H

#include <weir/channel/handler.h>

WEIR_BEGIN_DECLS

/** A frame's total length is `offset_bytes + field_bytes + the field's value + adjust_bytes`. */
typedef struct weir_length_decoder_options {
    size_t struct_size;
    /** The longest total, header included. Default: 16 MiB. */
    size_t max_bytes WEIR_ZERO;
    /** How much comes before the field. */
    size_t offset_bytes WEIR_ZERO;
    /** 1, 2, 3, 4 or 8. Default: 4. */
    size_t field_bytes WEIR_ZERO;
    int64_t adjust_bytes WEIR_ZERO;
    /** How much to remove from the front of each frame. */
    size_t strip_bytes WEIR_ZERO;
    bool little_endian WEIR_ZERO;
    /** Reports an oversized frame when its last byte arrives, not as soon as it is known. */
    bool report_at_end WEIR_ZERO;
    bool reserved[6] WEIR_ZERO;
} weir_length_decoder_options;
WEIR_ENDS_WITH(weir_length_decoder_options, reserved);
#define WEIR_LENGTH_DECODER(...) WEIR_OPTIONS(weir_length_decoder_options, __VA_ARGS__)

/**
 * Reads bytes, and passes on one weir_bytes for each frame. An unfinished last frame is dropped.
 *
 * Errors: WEIR_ETOOLONG once for an oversized frame, which is skipped without being stored; WEIR_EPROTO,
 * after which nothing is decoded, for a total that is below the header or `strip_bytes`, or 2^63 or more.
 */
weir_stage weir_length_decoder(const weir_length_decoder_options *options);

typedef struct weir_length_prepender_options {
    size_t struct_size;
    /** 1, 2, 3, 4 or 8. Default: 4. */
    size_t field_bytes WEIR_ZERO;
    /** Added to the message's length. */
    int64_t adjust_bytes WEIR_ZERO;
    /** The length counts the field too. */
    bool inclusive WEIR_ZERO;
    bool little_endian WEIR_ZERO;
    bool reserved[6] WEIR_ZERO;
} weir_length_prepender_options;
WEIR_ENDS_WITH(weir_length_prepender_options, reserved);
#define WEIR_LENGTH_PREPENDER(...) WEIR_OPTIONS(weir_length_prepender_options, __VA_ARGS__)

/**
 * Puts its length before each write of bytes, a composite or a file range. Other types pass by.
 *
 * Errors: the write returns WEIR_ETOOLONG if the length does not fit the field, or WEIR_EPROTO if it is
 *         negative. Nothing is sent then.
 */
weir_stage weir_length_prepender(const weir_length_prepender_options *options);

WEIR_END_DECLS
#endif
