/* deflater.c: compresses messages in steps, so that a large one does not hold the loop. Later writes wait. */
#include "grpc/call.h"
#include "support/gather.h"

#include <weir/channel/fairness.h>

struct deflater {
    weir_msg_queue waiting;
    z_stream *zlib; /* within the first message that waits */
    weir_buf frame;
    size_t taken;
    bool closes;
};

static int begin_message(weir_ctx *ctx, struct deflater *self)
{
    self->taken = 0;
    self->frame = weir_buf_in(weir_ctx_pool(ctx));
    self->zlib = zstream_new();
    if (!self->zlib || deflateInit2(self->zlib, Z_DEFAULT_COMPRESSION, Z_DEFLATED, GZIP_WINDOW_BITS, 8,
                                    Z_DEFAULT_STRATEGY) != Z_OK)
        return WEIR_ENOMEM;
    weir_spend_share(ZSTREAM_START_DEFLATE_NS);
    return weir_buf_append(&self->frame, (uint8_t[PREFIX_BYTES]){1}, PREFIX_BYTES);
}

static int end_message(weir_ctx *ctx, struct deflater *self)
{
    zstream_free(&self->zlib, deflateEnd);
    int err = weir_buf_set_uint(&self->frame, 1, WEIR_BE32, self->frame.bytes.len - PREFIX_BYTES);
    if (!err)
        err = weir_ctx_write(ctx, weir_msg_of_bytes(&self->frame.bytes));
    weir_buf_release(&self->frame);
    return err;
}

/* Returns WEIR_PENDING until the message is written. */
static int deflate_message(weir_ctx *ctx, struct deflater *self, const weir_bytes *message)
{
    int err = self->zlib ? 0 : begin_message(ctx, self);
    for (int result = Z_OK; !err && result != Z_STREAM_END;) {
        size_t left = message->len - self->taken, offered = MIN(left, (size_t)ZLIB_STEP_BYTES);
        uint8_t *room;
        if (!weir_ctx_ask_share(ctx, offered * ZSTREAM_DEFLATE_NS_PER_BYTE))
            return WEIR_PENDING;
        if ((err = weir_buf_reserve(&self->frame, ZLIB_STEP_BYTES, &room)))
            break;
        self->zlib->next_in = offered ? message->data + self->taken : NULL;
        self->zlib->avail_in = (uInt)offered;
        self->zlib->next_out = room;
        self->zlib->avail_out = ZLIB_STEP_BYTES;
        result = deflate(self->zlib, offered == left ? Z_FINISH : Z_NO_FLUSH);
        self->taken += offered - self->zlib->avail_in;
        weir_buf_commit(&self->frame, ZLIB_STEP_BYTES - self->zlib->avail_out);
    }
    return err ? err : end_message(ctx, self);
}

static int write_waiting(weir_ctx *ctx)
{
    struct deflater *self = weir_ctx_state(ctx);
    int err = 0;
    for (weir_msg msg; !err && (msg = weir_msg_queue_peek(&self->waiting)).type;) {
        err =
            weir_msg_bytes(msg) ? deflate_message(ctx, self, weir_msg_bytes(msg)) : weir_ctx_write(ctx, msg);
        if (err != WEIR_PENDING && weir_msg_queue_pop(&self->waiting, &msg))
            weir_msg_release(&msg);
    }
    if (err < 0) { /* The call would have a hole. */
        weir_channel_abort(weir_ctx_channel(ctx), err);
        return err;
    }
    size_t held = self->waiting.size_bytes + weir_msg_queue_overhead_bytes(&self->waiting);
    weir_ctx_set_held(ctx, held);
    weir_ctx_set_memory(ctx, held + gather_footprint(&self->frame) + zstream_footprint(self->zlib));
    return self->closes && !err ? weir_ctx_close(ctx) : 0;
}

static int on_write(weir_ctx *ctx, weir_msg msg)
{
    struct deflater *self = weir_ctx_state(ctx);
    if (!self->waiting.count && !weir_msg_bytes(msg))
        return weir_ctx_write(ctx, msg);
    int err = weir_msg_queue_push(&self->waiting, msg);
    return err ? err : write_waiting(ctx);
}

static int on_close(weir_ctx *ctx)
{
    struct deflater *self = weir_ctx_state(ctx);
    self->closes = true;
    return self->waiting.count ? 0 : weir_ctx_close(ctx);
}

static void removed(weir_ctx *ctx)
{
    struct deflater *self = weir_ctx_state(ctx);
    weir_msg_queue_clear(&self->waiting);
    weir_buf_release(&self->frame);
    zstream_free(&self->zlib, deflateEnd);
}

weir_stage deflater_stage(void)
{
    static const weir_handler handler =
        WEIR_HANDLER(.name = "grpc-deflater", .state_size = sizeof(struct deflater), .resume = write_waiting,
                     .removed = removed, .write = on_write, .close = on_close);
    return weir_stage_of(&handler, NULL);
}
