/* varint.c: the decoder and prepender for frames behind a 31-bit varint length. */
#include <weir/codec/varint.h>

#include "codec/frame.h"

enum { MAX_PREFIX_BYTES = 5, MAX_FIFTH_BYTE = 0x07 };

struct decoder {
    size_t max_bytes;
    size_t skip_bytes;
};

static int added(weir_ctx *ctx)
{
    struct decoder *decoder = weir_ctx_state(ctx);
    weir_varint_decoder_options options;
    int err = weir_ctx_copy_options(ctx, &options, sizeof options);
    if (!err)
        decoder->max_bytes = options.max_bytes ? options.max_bytes : FRAME_DEFAULT_MAX_BYTES;
    return err;
}

static int skip(struct decoder *decoder, weir_bytes *input)
{
    decoder->skip_bytes -= weir_bytes_take(input, decoder->skip_bytes).len;
    return 0;
}

static int decode(weir_ctx *ctx, weir_bytes *input)
{
    struct decoder *decoder = weir_ctx_state(ctx);
    if (decoder->skip_bytes)
        return skip(decoder, input);

    size_t len = 0, prefix = 0;
    uint8_t byte;
    do {
        if (prefix == input->len)
            return 0;
        byte = input->data[prefix];
        if (prefix == MAX_PREFIX_BYTES - 1 && byte > MAX_FIFTH_BYTE)
            return weir_ctx_fail(ctx, WEIR_EPROTO, "a frame's varint length has more than 31 bits");
        len |= (size_t)(byte & 0x7f) << 7 * prefix++;
    } while (byte & 0x80);

    if (len > decoder->max_bytes) {
        decoder->skip_bytes = prefix + len;
        skip(decoder, input);
        return frame_report_too_long(ctx, decoder->max_bytes);
    }
    return input->len < prefix + len ? 0 : frame_emit(ctx, input, prefix + len, prefix, len);
}

weir_stage weir_varint_decoder(const weir_varint_decoder_options *options)
{
    static const weir_handler handler =
        WEIR_HANDLER(.name = "varint-decoder", .state_size = sizeof(struct decoder), .added = added,
                     .decode = decode);
    return weir_stage_of(&handler, options);
}

static int prepend(weir_ctx *ctx, weir_msg msg)
{
    uint8_t joined[WEIR_NUMBER_MAX_BYTES + FRAME_SMALL_BYTES];
    const weir_bytes *payload = weir_msg_bytes(msg);
    if (payload && payload->len <= FRAME_SMALL_BYTES) {
        size_t prefix = weir_number_store(joined, WEIR_VARINT, payload->len);
        frame_copy_small(joined + prefix, payload->data, payload->len);
        return frame_write_joined(ctx, joined, prefix + payload->len);
    }
    uint64_t len;
    if (!frame_payload_len(msg, &len))
        return weir_ctx_write(ctx, msg);
    if (len > INT32_MAX)
        return weir_ctx_fail(ctx, WEIR_ETOOLONG, "a frame's varint length would have more than 31 bits");
    return frame_write_prefixed(ctx, weir_bytes_of(joined, weir_number_store(joined, WEIR_VARINT, len)), msg);
}

weir_stage weir_varint_prepender(void)
{
    static const weir_handler handler = WEIR_HANDLER(.name = "varint-prepender", .write = prepend);
    return weir_stage_of(&handler, NULL);
}
