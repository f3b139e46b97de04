/* line.h: lines that end in LF or CRLF. Options are checked and copied when a stage is added. */
#ifndef WEIR_CODEC_LINE_H
#define WEIR_CODEC_LINE_H

#include <weir/channel/handler.h>

WEIR_BEGIN_DECLS

typedef struct weir_line_options {
    size_t struct_size;
    /** The longest line, without its ending. Default: 64 KiB. */
    size_t max_bytes WEIR_ZERO;
    bool keep_ending WEIR_ZERO;
    /** Reports an oversized line when its ending arrives, not as soon as it is known. */
    bool report_at_end WEIR_ZERO;
    /** Passes on a last line that has no ending. By default it is dropped, as it may have been cut short. */
    bool allow_unterminated WEIR_ZERO;
    bool reserved[5] WEIR_ZERO;
} weir_line_options;
WEIR_ENDS_WITH(weir_line_options, reserved);
#define WEIR_LINE(...) WEIR_OPTIONS(weir_line_options, __VA_ARGS__)

/**
 * Reads bytes, and passes on one weir_bytes for each line.
 *
 * Errors: WEIR_ETOOLONG once for an oversized line, which is skipped without being stored.
 */
weir_stage weir_line_decoder(const weir_line_options *options);

typedef struct weir_line_encoder_options {
    size_t struct_size;
    /** Ends lines with LF, not CRLF. */
    bool bare_lf WEIR_ZERO;
    bool reserved[7] WEIR_ZERO;
} weir_line_encoder_options;
WEIR_ENDS_WITH(weir_line_encoder_options, reserved);
#define WEIR_LINE_ENCODER(...) WEIR_OPTIONS(weir_line_encoder_options, __VA_ARGS__)

/**
 * Puts a line ending after each write of bytes or a composite. Other types pass by.
 *
 * Errors: the write returns WEIR_EPROTO if the message holds an LF, which would forge a second line,
 *         and WEIR_ETYPE for a file range.
 */
weir_stage weir_line_encoder(const weir_line_encoder_options *options);

WEIR_END_DECLS
#endif
