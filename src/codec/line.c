/* line.c: the line codecs. The decoder remembers how far it has looked, so it scans a byte once. */
#include <weir/codec/line.h>

#include "codec/frame.h"
#include "support/util.h"

struct decoder {
    size_t max_bytes;
    size_t scanned_bytes;
    bool skipping, keep_ending, report_at_end, allow_unterminated;
};

static int decoder_added(weir_ctx *ctx)
{
    struct decoder *decoder = weir_ctx_state(ctx);
    weir_line_options options;
    int err = weir_ctx_copy_options(ctx, &options, sizeof options);
    if (err)
        return err;
    decoder->max_bytes = options.max_bytes ? options.max_bytes : FRAME_DEFAULT_MAX_TEXT_BYTES;
    decoder->keep_ending = options.keep_ending;
    decoder->report_at_end = options.report_at_end;
    decoder->allow_unterminated = options.allow_unterminated;
    return 0;
}

/* Drops `len` bytes of an oversized line, which are its last if `ends`. */
COLD static int skip(weir_ctx *ctx, struct decoder *decoder, weir_bytes *input, size_t len, bool ends)
{
    bool report = decoder->report_at_end ? ends : !decoder->skipping;
    weir_bytes_skip(input, len);
    decoder->scanned_bytes = 0;
    decoder->skipping = !ends;
    return report ? frame_report_too_long(ctx, decoder->max_bytes) : 0;
}

static size_t without_cr(const uint8_t *line, size_t len)
{
    return len - (len && line[len - 1] == '\r');
}

static int decode(weir_ctx *ctx, weir_bytes *input)
{
    struct decoder *decoder = weir_ctx_state(ctx);
    size_t lf = weir_bytes_find_byte(input, decoder->scanned_bytes, '\n');
    if (lf == WEIR_NOT_FOUND) {
        /* A last CR may yet turn out to be part of the ending. */
        if (decoder->skipping || without_cr(input->data, input->len) > decoder->max_bytes)
            return skip(ctx, decoder, input, input->len, false);
        decoder->scanned_bytes = input->len;
        return 0;
    }
    size_t len = without_cr(input->data, lf);
    if (decoder->skipping || len > decoder->max_bytes)
        return skip(ctx, decoder, input, lf + 1, true);
    decoder->scanned_bytes = 0;
    return frame_emit(ctx, input, lf + 1, 0, decoder->keep_ending ? lf + 1 : len);
}

static int decode_last(weir_ctx *ctx, weir_bytes *input)
{
    struct decoder *decoder = weir_ctx_state(ctx);
    if (!decoder->allow_unterminated || !input->len)
        return 0;
    return frame_emit(ctx, input, input->len, 0,
                      decoder->keep_ending ? input->len : without_cr(input->data, input->len));
}

weir_stage weir_line_decoder(const weir_line_options *options)
{
    static const weir_handler handler =
        WEIR_HANDLER(.name = "line-decoder", .state_size = sizeof(struct decoder), .added = decoder_added,
                     .decode = decode, .decode_last = decode_last);
    return weir_stage_of(&handler, options);
}

static int end_line(weir_ctx *ctx, weir_msg msg, weir_bytes ending)
{
    const weir_bytes *parts;
    size_t count;
    if (!weir_msg_parts(msg, &parts, &count))
        return frame_pass_unless_file(ctx, msg);
    for (size_t i = 0; i < count; i++)
        if (weir_bytes_find_byte(&parts[i], 0, '\n') != WEIR_NOT_FOUND)
            return weir_ctx_fail(ctx, WEIR_EPROTO, "a line to be written holds an LF");
    return frame_write_suffixed(ctx, msg, ending);
}

static int encoder_added(weir_ctx *ctx)
{
    return weir_ctx_copy_options(ctx, weir_ctx_state(ctx), sizeof(weir_line_encoder_options));
}

static int encode(weir_ctx *ctx, weir_msg msg)
{
    const weir_line_encoder_options *options = weir_ctx_state(ctx);
    return end_line(ctx, msg, options->bare_lf ? weir_bytes_of("\n", 1) : weir_bytes_of("\r\n", 2));
}

weir_stage weir_line_encoder(const weir_line_encoder_options *options)
{
    static const weir_handler handler =
        WEIR_HANDLER(.name = "line-encoder", .state_size = sizeof(weir_line_encoder_options),
                     .added = encoder_added, .write = encode);
    return weir_stage_of(&handler, options);
}
