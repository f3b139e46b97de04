/* stream.c: a stream of bytes in binary messages, for protocols that have framing of their own. */
#include <weir/channel/channel.h>
#include <weir/channel/context.h>
#include <weir/websocket.h>

static int on_read(weir_ctx *ctx, weir_msg msg)
{
    const weir_websocket_message *message = weir_msg_websocket(msg);
    if (!message)
        return weir_ctx_fire_read(ctx, msg);
    if (message->kind == WEIR_WEBSOCKET_BINARY)
        return message->data.len ? weir_ctx_fire_read(ctx, weir_msg_of_bytes(&message->data)) : 0;
    weir_websocket_close(ctx, WEIR_WEBSOCKET_UNSUPPORTED_DATA, "only binary messages");
    weir_ctx_report(ctx, WEIR_EPROTO, "a WebSocket text message came in a stream of bytes");
    return weir_ctx_close(ctx);
}

static int on_write(weir_ctx *ctx, weir_msg msg)
{
    const weir_composite *composite = weir_msg_as(msg, &weir_composite_type);
    if (!composite)
        return weir_ctx_write(ctx, msg);
    for (size_t i = 0; i < composite->count; i++) {
        int err = weir_ctx_write(ctx, weir_msg_of_bytes(&composite->parts[i]));
        if (err && i) /* The stream would have a hole. */
            weir_channel_abort(weir_ctx_channel(ctx), err);
        if (err)
            return err;
    }
    return 0;
}

weir_stage weir_websocket_stream(void)
{
    static const weir_handler handler =
        WEIR_HANDLER(.name = "websocket-stream", .read = on_read, .write = on_write);
    return weir_stage_of(&handler, NULL);
}
