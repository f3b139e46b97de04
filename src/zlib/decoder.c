/* decoder.c: inflates what is read, a piece to each call, so that pauses and removal work as for any decoder.
 *
 * zlib may have more to give after it has taken all the input, but a decoder is only called while it has
 * input. So after a full piece, the last byte that zlib took is left unconsumed. A piece is larger than what
 * one byte and zlib's few buffered bits can expand to, so every call still consumes something. */

#include "support/util.h"
#include "zlib/stream.h"

enum { DEFAULT_MAX_RATIO = 250, FREE_OUTPUT_BYTES = 16 << 20 };

struct decoder {
    weir_zlib_decoder_options options;
    z_stream *stream; /* Made on first use. */
    size_t input_bytes, output_bytes;
    bool inside_stream;
    bool first_byte_taken; /* zlib has had the input's first byte already. */
};

static int added(weir_ctx *ctx)
{
    weir_zlib_decoder_options *options = &((struct decoder *)weir_ctx_state(ctx))->options;
    int err = weir_ctx_copy_options(ctx, options, sizeof *options);
    if (err)
        return err;
    if ((unsigned)options->format > WEIR_ZLIB_FORMAT_DETECT)
        return weir_ctx_fail(ctx, WEIR_EINVAL, "format is not a weir_zlib_format");
    if (!options->max_bytes)
        options->max_bytes = WEIR_UNLIMITED;
    if (!options->max_ratio)
        options->max_ratio = DEFAULT_MAX_RATIO;
    return 0;
}

static void removed(weir_ctx *ctx)
{
    struct decoder *decoder = weir_ctx_state(ctx);
    zstream_free(&decoder->stream, inflateEnd);
}

static int start(struct decoder *decoder)
{
    decoder->stream = zstream_new();
    if (decoder->stream &&
        inflateInit2(decoder->stream, stream_window_bits(decoder->options.format, MAX_WBITS)) == Z_OK)
        return 0;
    zstream_free(&decoder->stream, inflateEnd);
    return WEIR_ENOMEM;
}

static int check_limits(weir_ctx *ctx, const struct decoder *decoder)
{
    const weir_zlib_decoder_options *options = &decoder->options;
    if (decoder->output_bytes > options->max_bytes)
        return weir_ctx_fail(ctx, WEIR_ETOOLONG, "the input inflates past max_bytes (%zu)",
                             options->max_bytes);
    if (decoder->output_bytes > FREE_OUTPUT_BYTES &&
        (decoder->output_bytes - FREE_OUTPUT_BYTES) / options->max_ratio > decoder->input_bytes)
        return weir_ctx_fail(ctx, WEIR_ETOOLONG, "the input inflates past max_ratio (%zu)",
                             options->max_ratio);
    return 0;
}

/* Inflates into the reserved room of `piece`. Returns zlib's status. */
static int inflate_piece(struct decoder *decoder, weir_bytes *input, weir_buf *piece)
{
    z_stream *stream = decoder->stream;
    size_t offered = MIN(input->len - decoder->first_byte_taken, ZSTREAM_MAX_STEP_BYTES);
    stream->next_in = input->data + decoder->first_byte_taken;
    stream->avail_in = (uInt)offered;
    stream->avail_out = STREAM_PIECE_BYTES;
    int status = inflate(stream, Z_SYNC_FLUSH);

    weir_buf_commit(piece, STREAM_PIECE_BYTES - stream->avail_out);
    decoder->input_bytes += offered - stream->avail_in;
    decoder->output_bytes += piece->bytes.len;
    decoder->inside_stream = status != Z_STREAM_END;
    decoder->first_byte_taken = decoder->inside_stream && !stream->avail_out;
    weir_bytes_skip(input, (size_t)(stream->next_in - input->data) - decoder->first_byte_taken);
    return status == Z_STREAM_END ? inflateReset(stream) : status;
}

static int decode(weir_ctx *ctx, weir_bytes *input)
{
    struct decoder *decoder = weir_ctx_state(ctx);
    weir_buf piece = weir_buf_in(weir_ctx_pool(ctx));
    int err = decoder->stream ? 0 : start(decoder);
    if (!err)
        err = weir_buf_reserve(&piece, STREAM_PIECE_BYTES, &decoder->stream->next_out);
    if (err)
        return err;

    int status = inflate_piece(decoder, input, &piece);
    weir_spend_share(piece.bytes.len * ZSTREAM_INFLATE_NS_PER_BYTE);
    weir_ctx_set_memory(ctx, zstream_footprint(decoder->stream));
    /* What came before a fault is passed on first, as it would have been in a read of its own. */
    size_t excess = decoder->output_bytes - MIN(decoder->output_bytes, decoder->options.max_bytes);
    weir_buf_truncate(&piece, piece.bytes.len - excess);
    if (piece.bytes.len)
        weir_ctx_fire_read(ctx, weir_msg_of_bytes(&piece.bytes));
    weir_buf_release(&piece);

    err = check_limits(ctx, decoder);
    if (!err && status == Z_MEM_ERROR)
        err = WEIR_ENOMEM;
    else if (!err && status != Z_OK && status != Z_BUF_ERROR)
        err = weir_ctx_fail(ctx, WEIR_EPROTO, "inflate: %s",
                            status == Z_NEED_DICT || !decoder->stream->msg ? "a dictionary is needed"
                                                                           : decoder->stream->msg);
    if (err)
        decoder->inside_stream = false;
    return err;
}

static int input_end(weir_ctx *ctx)
{
    if (((const struct decoder *)weir_ctx_state(ctx))->inside_stream)
        weir_ctx_report(ctx, WEIR_ETRUNCATED, "a compressed stream");
    return weir_ctx_fire_input_end(ctx);
}

weir_stage weir_zlib_decoder(const weir_zlib_decoder_options *options)
{
    static const weir_handler handler =
        WEIR_HANDLER(.name = "zlib-decoder", .state_size = sizeof(struct decoder), .added = added,
                     .removed = removed, .decode = decode, .input_end = input_end);
    return weir_stage_of(&handler, options);
}
