/* fixed.c: the decoder for frames that all have one length. */
#include <weir/codec/fixed.h>

#include "codec/frame.h"

static int added(weir_ctx *ctx)
{
    weir_fixed_options *options = weir_ctx_state(ctx);
    int err = weir_ctx_copy_options(ctx, options, sizeof *options);
    if (!err && (options->frame_bytes == 0 || options->frame_bytes > INT64_MAX))
        return weir_ctx_fail(ctx, WEIR_EINVAL, "frame_bytes must be set, to a length");
    return err;
}

static int decode(weir_ctx *ctx, weir_bytes *input)
{
    size_t len = ((const weir_fixed_options *)weir_ctx_state(ctx))->frame_bytes;
    return input->len < len ? 0 : frame_emit(ctx, input, len, 0, len);
}

weir_stage weir_fixed_decoder(const weir_fixed_options *options)
{
    static const weir_handler handler =
        WEIR_HANDLER(.name = "fixed-decoder", .state_size = sizeof(weir_fixed_options), .added = added,
                     .decode = decode);
    return weir_stage_of(&handler, options);
}
