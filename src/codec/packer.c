/* packer.c: calls a user's functions between frames and typed messages. */
#include <weir/channel/context.h>
#include <weir/codec/packer.h>

static const char *type_name(const weir_packer_options *options)
{
    return options->type->name ? options->type->name : "message";
}

static int added(weir_ctx *ctx)
{
    weir_packer_options *options = weir_ctx_state(ctx);
    int err = weir_ctx_copy_options(ctx, options, sizeof *options);
    if (!err && (!options->type || (!options->pack && !options->unpack)))
        return weir_ctx_fail(ctx, WEIR_EINVAL, "a packer needs a type, and pack or unpack");
    return err;
}

static int on_read(weir_ctx *ctx, weir_msg msg)
{
    const weir_packer_options *options = weir_ctx_state(ctx);
    const weir_bytes *frame = weir_msg_bytes(msg);
    if (!frame || !options->unpack)
        return weir_ctx_fire_read(ctx, msg);
    void *value = NULL;
    int err = options->unpack(frame, &value, options->arg);
    if (err)
        return weir_ctx_fail(ctx, err, "unpack %zu bytes as %s", frame->len, type_name(options));
    weir_ctx_fire_read(ctx, weir_msg_of(options->type, value));
    if (options->free_unpacked)
        options->free_unpacked(value, options->arg);
    return 0;
}

static int on_write(weir_ctx *ctx, weir_msg msg)
{
    const weir_packer_options *options = weir_ctx_state(ctx);
    if (msg.type != options->type || !options->pack)
        return weir_ctx_write(ctx, msg);
    weir_buf packed = weir_buf_in(weir_ctx_pool(ctx));
    int err = options->pack(msg.value, &packed, options->arg);
    err = err ? weir_ctx_fail(ctx, err, "pack %s", type_name(options))
              : weir_ctx_write(ctx, weir_msg_of_bytes(&packed.bytes));
    weir_buf_release(&packed);
    return err;
}

weir_stage weir_packer(const weir_packer_options *options)
{
    static const weir_handler handler = WEIR_HANDLER(.name = "packer", .state_size = sizeof *options,
                                                     .added = added, .read = on_read, .write = on_write);
    return weir_stage_of(&handler, options);
}
