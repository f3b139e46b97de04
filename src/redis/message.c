/* message.c: the message type. A value is kept in its encoded form, as one that was read is. */
#include "redis/resp.h"

#include <weir/base/memory.h>

static int keep_items(const weir_redis_value *value, weir_bytes *kept)
{
    weir_buf buf = {0};
    int err = 0;
    for (size_t i = 0; i < value->count && !err; i++)
        err = encode_value(&buf, &value->items[i], 3);
    if (err)
        weir_buf_release(&buf);
    *kept = weir_buf_detach(&buf);
    return err;
}

static int keep(const void *given, void **kept)
{
    const weir_redis_value *value = given;
    weir_redis_value *copy = weir_malloc(sizeof *copy);
    if (!copy)
        return WEIR_ENOMEM;
    *copy = (weir_redis_value){value->kind, .integer = value->integer, .count = value->count};
    int err = value->items ? keep_items(value, &copy->text) : weir_bytes_keep(&value->text, &copy->text);
    if (err)
        weir_free(copy);
    else
        *kept = copy;
    return err;
}

static void release(void *kept)
{
    weir_bytes_release(&((weir_redis_value *)kept)->text);
    weir_free(kept);
}

static size_t size_within(const weir_redis_value *value, size_t depth)
{
    size_t bytes = sizeof *value + value->text.len;
    for (size_t i = 0; value->items && i < value->count && depth < WEIR_REDIS_MAX_DEPTH; i++)
        bytes += size_within(&value->items[i], depth + 1);
    return bytes;
}

static size_t size(const void *value)
{
    return size_within(value, 0);
}

const weir_msg_type weir_redis_type =
    WEIR_MSG_TYPE(.name = "Redis value", .keep = keep, .release = release, .size = size);

const weir_redis_value *weir_msg_redis(weir_msg msg)
{
    return weir_msg_as(msg, &weir_redis_type);
}

int weir_redis_send(weir_ctx *ctx, const weir_redis_value *value)
{
    return weir_ctx_write(ctx, weir_msg_of(&weir_redis_type, value));
}
