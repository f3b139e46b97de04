/* message.c: the message type, and short ways to write one. */
#include <weir/base/memory.h>
#include <weir/channel/context.h>
#include <weir/websocket.h>

static int keep(const void *value, void **kept)
{
    const weir_websocket_message *message = value;
    weir_websocket_message *copy = weir_malloc(sizeof *copy);
    int err = copy ? weir_options_copy(copy, sizeof *copy, message) : WEIR_ENOMEM;
    if (!err)
        err = weir_bytes_keep(&message->data, &copy->data);
    if (err)
        weir_free(copy);
    else
        *kept = copy;
    return err;
}

static void release(void *kept)
{
    weir_websocket_message *message = kept;
    weir_bytes_release(&message->data);
    weir_free(message);
}

/* Even an empty message counts, or a queue of them would have no bound. */
static size_t size(const void *value)
{
    const weir_websocket_message *message = value;
    return sizeof *message + message->data.len;
}

const weir_msg_type weir_websocket_type =
    WEIR_MSG_TYPE(.name = "WebSocket message", .keep = keep, .release = release, .size = size);

int weir_websocket_send(weir_ctx *ctx, const weir_websocket_message *message)
{
    return weir_ctx_write(ctx, weir_msg_of(&weir_websocket_type, message));
}

int weir_websocket_send_text(weir_ctx *ctx, const char *text)
{
    return weir_websocket_send(
        ctx, &WEIR_WEBSOCKET_MESSAGE(.kind = WEIR_WEBSOCKET_TEXT, .data = weir_bytes_of_text(text)));
}

int weir_websocket_close(weir_ctx *ctx, uint16_t code, const char *reason)
{
    return weir_websocket_send(ctx, &WEIR_WEBSOCKET_MESSAGE(.kind = WEIR_WEBSOCKET_CLOSE, .code = code,
                                                            .data = weir_bytes_of_text(reason)));
}
