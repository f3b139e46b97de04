/* client_codec.c: reads replies. One is checked as it arrives, without recursion, and passed on as a view. */
#include "redis/resp.h"
#include "support/util.h"

struct codec {
    size_t max_bytes;
    size_t checked_bytes;  /* of the unfinished value, in whole tokens */
    size_t searched_bytes; /* how far a line that is unfinished has been searched for its end, or 0 */
    size_t depth;
    size_t items_left[WEIR_REDIS_MAX_DEPTH];
};

static int refuse_size(weir_ctx *ctx)
{
    return weir_ctx_fail(ctx, WEIR_ETOOLONG,
                         "a Redis value is over max_value_bytes (%zu), or a line over 64 KiB",
                         ((struct codec *)weir_ctx_state(ctx))->max_bytes);
}

/* A line that trickles in would be searched from its start again for each byte. */
static bool line_is_still_open(struct codec *codec, const weir_bytes *input)
{
    bool is_open = codec->searched_bytes && input->len - codec->checked_bytes < RESP_MAX_LINE_BYTES &&
                   weir_bytes_find_byte(input, codec->searched_bytes, '\n') == WEIR_NOT_FOUND;
    codec->searched_bytes = is_open ? input->len : 0;
    return is_open;
}

static int wait_for_more(weir_ctx *ctx, struct codec *codec, const weir_bytes *input)
{
    if (input->len > codec->checked_bytes && is_line(input->data[codec->checked_bytes]))
        codec->searched_bytes = input->len;
    return input->len > codec->max_bytes ? refuse_size(ctx) : 0;
}

static int decode(weir_ctx *ctx, weir_bytes *input)
{
    struct codec *codec = weir_ctx_state(ctx);
    if (line_is_still_open(codec, input))
        return wait_for_more(ctx, codec, input);
    /* Nothing past the limit is looked at, so that the split of the input cannot choose between two faults.
     */
    weir_bytes rest = *input;
    rest = weir_bytes_take(&rest, codec->max_bytes);
    size_t len = rest.len;
    weir_bytes_skip(&rest, codec->checked_bytes);
    weir_redis_value value;
    bool is_one_token = true;
    do {
        is_one_token &= !codec->depth;
        int err = read_token(&rest, codec->max_bytes, &value);
        if (err == WEIR_EBOUNDS)
            return wait_for_more(ctx, codec, input);
        if (err)
            return err == WEIR_ETOOLONG ? refuse_size(ctx) : weir_ctx_fail(ctx, err, "a reply is not RESP");
        codec->checked_bytes = len - rest.len;
        if (value.count && codec->depth == WEIR_REDIS_MAX_DEPTH)
            return weir_ctx_fail(ctx, WEIR_ETOOLONG, "a Redis value is nested over %d deep",
                                 WEIR_REDIS_MAX_DEPTH);
        if (value.count)
            codec->items_left[codec->depth++] = value.count;
        else
            while (codec->depth && --codec->items_left[codec->depth - 1] == 0)
                codec->depth--;
    } while (codec->depth);

    weir_bytes whole = weir_bytes_take(input, codec->checked_bytes);
    codec->checked_bytes = 0;
    if (!is_one_token)
        read_value(&whole, true, &value);
    return weir_ctx_fire_read(ctx, weir_msg_of(&weir_redis_type, &value));
}

static int decode_last(weir_ctx *ctx, weir_bytes *input)
{
    return input->len ? weir_ctx_fail(ctx, WEIR_ETRUNCATED, "a Redis value") : 0;
}

static int on_write(weir_ctx *ctx, weir_msg msg)
{
    return msg.type == &weir_redis_type ? encode_and_write(ctx, msg.value, 3) : weir_ctx_write(ctx, msg);
}

static int added(weir_ctx *ctx)
{
    return resp_read_options(ctx, &((struct codec *)weir_ctx_state(ctx))->max_bytes);
}

weir_stage weir_redis_client_codec(const weir_redis_codec_options *options)
{
    static const weir_handler handler =
        WEIR_HANDLER(.name = "redis-codec", .state_size = sizeof(struct codec), .added = added,
                     .decode = decode, .decode_last = decode_last, .write = on_write);
    return weir_stage_of(&handler, options);
}
