/* output.c: writes messages as HTTP's pieces. */
#include "grpc/call.h"

enum { JOINED_BYTES = 256 };

static const weir_msg_type compression_type =
    WEIR_MSG_TYPE(.name = "gRPC compression", .plain_size = sizeof(bool));

int weir_grpc_set_compression(weir_ctx *ctx, bool compresses)
{
    return weir_ctx_write(ctx, weir_msg_of(&compression_type, &compresses));
}

int output_begin_gzip(weir_ctx *ctx)
{
    struct call *call = weir_ctx_state(ctx);
    int err = weir_pipeline_add_before(ctx, deflater_stage());
    call->has_deflater = call->compresses = !err;
    return err;
}

bool output_is_message(weir_msg msg)
{
    return msg.type == &weir_bytes_type || msg.type == &weir_composite_type;
}

static int write_bytes(weir_ctx *ctx, const struct call *call, const weir_bytes *message)
{
    if (message->len > UINT32_MAX)
        return weir_ctx_fail(ctx, WEIR_ETOOLONG, "a gRPC message of over 4 GiB");
    if (call->compresses)
        return weir_ctx_write(ctx, weir_msg_of_bytes(message));
    uint8_t front[PREFIX_BYTES + JOINED_BYTES];
    front[0] = 0;
    weir_number_store(front + 1, WEIR_BE32, message->len);
    size_t joined = message->len <= JOINED_BYTES ? message->len : 0;
    weir_bytes_peek(message, 0, joined, front + PREFIX_BYTES);
    weir_bytes parts[] = {weir_bytes_of(front, PREFIX_BYTES + joined), *message};
    const weir_composite frame = weir_composite_of(parts, joined == message->len ? 1 : 2);
    return weir_ctx_write(ctx, weir_msg_of(&weir_composite_type, &frame));
}

int output_message(weir_ctx *ctx, weir_msg msg)
{
    const struct call *call = weir_ctx_state(ctx);
    const weir_bytes *parts;
    size_t count;
    weir_msg_parts(msg, &parts, &count);
    if (count == 1)
        return write_bytes(ctx, call, parts);
    weir_buf whole = weir_buf_in(weir_ctx_pool(ctx));
    int err = 0;
    for (size_t i = 0; i < count && !err; i++)
        err = weir_buf_append(&whole, parts[i].data, parts[i].len);
    if (!err)
        err = write_bytes(ctx, call, &whole.bytes);
    weir_buf_release(&whole);
    return err;
}

int output_other(weir_ctx *ctx, weir_msg msg)
{
    struct call *call = weir_ctx_state(ctx);
    if (msg.type == &weir_file_range_type)
        return weir_ctx_fail(ctx, WEIR_ETYPE, "a file range is no gRPC message");
    if (msg.type != &compression_type)
        return weir_ctx_write(ctx, msg);
    call->compresses = call->has_deflater && *(const bool *)msg.value;
    return 0;
}
