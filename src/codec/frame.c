/* frame.c: the rare paths that the frame codecs share, and the writing of large frames without a copy. */
#include "codec/frame.h"

#include <weir/base/memory.h>
#include <weir/channel/channel.h>

enum { STACK_PARTS = 8 };

int frame_report_too_long(weir_ctx *ctx, size_t max_bytes)
{
    return weir_ctx_report(ctx, WEIR_ETOOLONG, "a frame is over max_bytes (%zu)", max_bytes);
}

bool frame_payload_len(weir_msg msg, uint64_t *len)
{
    if (msg.type == &weir_file_range_type)
        *len = ((const weir_file_range *)msg.value)->len;
    else if (msg.type == &weir_bytes_type || msg.type == &weir_composite_type)
        *len = weir_msg_size(msg);
    else
        return false;
    return true;
}

int frame_pass_unless_file(weir_ctx *ctx, weir_msg msg)
{
    if (msg.type == &weir_file_range_type)
        return weir_ctx_fail(ctx, WEIR_ETYPE, "%s cannot frame a file range", weir_ctx_name(ctx));
    return weir_ctx_write(ctx, msg);
}

static int write_wrapped(weir_ctx *ctx, weir_bytes prefix, weir_msg payload, weir_bytes suffix)
{
    const weir_bytes *inner;
    size_t inner_count, count = 0;
    weir_msg_parts(payload, &inner, &inner_count);

    weir_bytes few[STACK_PARTS];
    weir_bytes *parts = inner_count + 2 <= STACK_PARTS ? few : weir_calloc(inner_count + 2, sizeof *parts);
    if (!parts)
        return WEIR_ENOMEM;
    if (prefix.len)
        parts[count++] = prefix;
    for (size_t i = 0; i < inner_count; i++)
        if (inner[i].len)
            parts[count++] = inner[i];
    if (suffix.len)
        parts[count++] = suffix;

    const weir_composite frame = weir_composite_of(parts, count);
    int err = weir_ctx_write(ctx, weir_msg_of(&weir_composite_type, &frame));
    if (parts != few)
        weir_free(parts);
    return err;
}

int frame_write_prefixed(weir_ctx *ctx, weir_bytes prefix, weir_msg payload)
{
    if (payload.type != &weir_file_range_type)
        return write_wrapped(ctx, prefix, payload, weir_bytes_of(NULL, 0));
    int err = weir_ctx_write(ctx, weir_msg_of_bytes(&prefix));
    if (err)
        return err;
    err = weir_ctx_write(ctx, payload);
    if (err) /* The peer would take the next frame for this one's payload. */
        weir_channel_abort(weir_ctx_channel(ctx), err);
    return err;
}

int frame_write_suffixed(weir_ctx *ctx, weir_msg payload, weir_bytes suffix)
{
    const weir_bytes *bytes = weir_msg_bytes(payload);
    if (!bytes || bytes->len + suffix.len > FRAME_SMALL_BYTES)
        return write_wrapped(ctx, weir_bytes_of(NULL, 0), payload, suffix);
    uint8_t joined[FRAME_SMALL_BYTES];
    frame_copy_small(joined, bytes->data, bytes->len);
    for (size_t i = 0; i < suffix.len; i++)
        joined[bytes->len + i] = suffix.data[i];
    return frame_write_joined(ctx, joined, bytes->len + suffix.len);
}
