/* message.c: the head and the status as messages, and short ways to write them. */
#include "grpc/call.h"

/* A copy of a head or a status. Each has one text and one list of fields. */
struct kept {
    union {
        weir_grpc_head head;
        weir_grpc_status status;
    };
    weir_msg metadata;
    uint8_t text[];
};

static void release(void *kept)
{
    weir_msg_release(&((struct kept *)kept)->metadata);
    weir_free(kept);
}

static int keep(const void *value, size_t size, const weir_bytes *text, const weir_http_fields *metadata,
                struct kept **kept)
{
    struct kept *copy = weir_calloc(1, sizeof *copy + text->len);
    int err = copy ? weir_options_copy(copy, size, value) : WEIR_ENOMEM;
    if (!err)
        err = weir_msg_keep(weir_msg_of(&weir_http_end_type, metadata), &copy->metadata);
    if (err) {
        weir_free(copy);
        return err;
    }
    weir_bytes_peek(text, 0, text->len, copy->text);
    *kept = copy;
    return 0;
}

static int keep_head(const void *value, void **kept)
{
    const weir_grpc_head *head = value;
    struct kept *copy;
    int err = keep(head, sizeof *head, &head->method, &head->metadata, &copy);
    if (err)
        return err;
    copy->head.method = weir_bytes_of(copy->text, head->method.len);
    copy->head.metadata = *weir_msg_http_end(copy->metadata);
    *kept = copy;
    return 0;
}

static int keep_status(const void *value, void **kept)
{
    const weir_grpc_status *status = value;
    struct kept *copy;
    int err = keep(status, sizeof *status, &status->message, &status->metadata, &copy);
    if (err)
        return err;
    copy->status.message = weir_bytes_of(copy->text, status->message.len);
    copy->status.metadata = *weir_msg_http_end(copy->metadata);
    *kept = copy;
    return 0;
}

static size_t head_size(const void *value)
{
    const weir_grpc_head *head = value;
    return sizeof *head + head->method.len + weir_msg_size(weir_msg_of(&weir_http_end_type, &head->metadata));
}

static size_t status_size(const void *value)
{
    const weir_grpc_status *status = value;
    return sizeof *status + status->message.len +
           weir_msg_size(weir_msg_of(&weir_http_end_type, &status->metadata));
}

const weir_msg_type weir_grpc_head_type =
    WEIR_MSG_TYPE(.name = "gRPC head", .keep = keep_head, .release = release, .size = head_size);
const weir_msg_type weir_grpc_status_type =
    WEIR_MSG_TYPE(.name = "gRPC status", .keep = keep_status, .release = release, .size = status_size);

const weir_grpc_head *weir_msg_grpc_head(weir_msg msg)
{
    return weir_msg_as(msg, &weir_grpc_head_type);
}

const weir_grpc_status *weir_msg_grpc_status(weir_msg msg)
{
    return weir_msg_as(msg, &weir_grpc_status_type);
}

int weir_grpc_begin(weir_ctx *ctx, const weir_grpc_head *head)
{
    return weir_ctx_write(ctx, weir_msg_of(&weir_grpc_head_type, head ? head : &WEIR_GRPC_HEAD()));
}

int weir_grpc_end(weir_ctx *ctx, const weir_grpc_status *status)
{
    return weir_ctx_write(ctx, weir_msg_of(&weir_grpc_status_type, status ? status : &WEIR_GRPC_STATUS()));
}

int weir_grpc_reply(weir_ctx *ctx, const weir_bytes *message)
{
    int err = weir_ctx_write(ctx, weir_msg_of_bytes(message));
    return err ? err : weir_grpc_end(ctx, NULL);
}

int weir_grpc_fail(weir_ctx *ctx, weir_grpc_code code, const char *text)
{
    return weir_grpc_end(ctx, &WEIR_GRPC_STATUS(.code = code, .message = weir_bytes_of_text(text)));
}
