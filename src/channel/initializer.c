/* initializer.c: a handler that runs a setup function once the channel is ready, and removes itself. */
#include <weir/channel/context.h>
#include <weir/channel/pipeline.h>

static int added(weir_ctx *ctx)
{
    weir_initializer_options *options = weir_ctx_state(ctx);
    if (weir_options_copy(options, sizeof *options, weir_ctx_arg(ctx)) || !options->setup)
        return weir_ctx_fail(ctx, WEIR_EINVAL, "an initializer needs `setup`");
    return 0;
}

static int active(weir_ctx *ctx)
{
    const weir_initializer_options *options = weir_ctx_state(ctx);
    int err = options->setup(weir_ctx_channel(ctx), options->arg);
    return err < 0 ? err : weir_pipeline_remove(ctx);
}

weir_stage weir_initializer(const weir_initializer_options *options)
{
    static const weir_handler handler =
        WEIR_HANDLER(.name = "initializer", .state_size = sizeof *options, .added = added, .active = active);
    return weir_stage_of(&handler, options);
}
