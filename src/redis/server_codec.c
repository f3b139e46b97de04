/* server_codec.c: reads commands. One is checked as it arrives, and passed on as a view of the input. */
#include "redis/resp.h"
#include "support/util.h"

#include <stdio.h>

static const weir_msg_type version_type = WEIR_MSG_TYPE(.name = "RESP version", .plain_size = sizeof(int));

struct codec {
    size_t max_bytes;
    /* How far the unfinished command has been checked, so that no byte is looked at again for each read. */
    size_t checked_bytes, checked_words;
    int version;
};

/* As in Redis, the client is told, and the log is spared. */
static COLD WEIR_PRINTF(2, 3) int refuse(weir_ctx *ctx, const char *format, ...)
{
    char words[128];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(words, sizeof words, format, arguments);
    va_end(arguments);
    int err = weir_ctx_printf(ctx, "-ERR Protocol error: %s\r\n", words);
    return err ? err : weir_ctx_close(ctx);
}

static int pass_on(weir_ctx *ctx, size_t count, weir_bytes encoded)
{
    const weir_redis_value command = {WEIR_REDIS_ARRAY, encoded, .count = count};
    return count ? weir_ctx_fire_read(ctx, weir_msg_of(&weir_redis_type, &command)) : 0;
}

static int decode_array(weir_ctx *ctx, weir_bytes *input)
{
    struct codec *codec = weir_ctx_state(ctx);
    weir_bytes words = *input;
    size_t count, len;
    int err = read_length(&words, &count);
    if (err)
        return err == WEIR_EBOUNDS ? 0 : refuse(ctx, "invalid multibulk length");

    while (codec->checked_words < count) {
        weir_bytes rest = words;
        weir_bytes_skip(&rest, codec->checked_bytes);
        err = rest.len && rest.data[0] != WEIR_REDIS_STRING ? WEIR_EPROTO : read_length(&rest, &len);
        if (err)
            return err == WEIR_EBOUNDS ? 0 : refuse(ctx, "invalid bulk length");
        size_t end = words.len - rest.len + len + 2;
        if (end > codec->max_bytes)
            return refuse(ctx, "a command of over %zu bytes", codec->max_bytes);
        if (end > words.len)
            return 0;
        if (memcmp(rest.data + len, "\r\n", 2) != 0)
            return refuse(ctx, "a bulk string is longer than its length");
        codec->checked_bytes = end;
        codec->checked_words++;
    }
    weir_bytes encoded = weir_bytes_take(&words, codec->checked_bytes);
    *input = words;
    codec->checked_bytes = codec->checked_words = 0;
    return pass_on(ctx, count, encoded);
}

/* A typed line is rewritten in the encoded form, so that there is one kind of command. */
static int decode_typed(weir_ctx *ctx, weir_bytes *input)
{
    struct codec *codec = weir_ctx_state(ctx);
    size_t lf = weir_bytes_find_byte(input, codec->checked_bytes, '\n'), count;
    size_t most = MIN(codec->max_bytes, (size_t)RESP_MAX_LINE_BYTES);
    if ((lf == WEIR_NOT_FOUND ? input->len : lf) > most)
        return refuse(ctx, "an inline command of over %zu bytes", most);
    codec->checked_bytes = lf == WEIR_NOT_FOUND ? input->len : 0;
    if (lf == WEIR_NOT_FOUND)
        return 0;
    weir_buf encoded = weir_buf_in(weir_ctx_pool(ctx));
    int err = encode_typed_words(weir_bytes_take(input, lf + 1), &encoded, &count);
    if (!err)
        err = pass_on(ctx, count, encoded.bytes);
    weir_buf_release(&encoded);
    return err == WEIR_EPROTO ? refuse(ctx, "unbalanced quotes in request") : err;
}

static int decode(weir_ctx *ctx, weir_bytes *input)
{
    return input->data[0] == WEIR_REDIS_ARRAY ? decode_array(ctx, input) : decode_typed(ctx, input);
}

static int on_write(weir_ctx *ctx, weir_msg msg)
{
    struct codec *codec = weir_ctx_state(ctx);
    if (msg.type == &weir_redis_type)
        return encode_and_write(ctx, msg.value, codec->version);
    if (msg.type != &version_type)
        return weir_ctx_write(ctx, msg);
    codec->version = *(const int *)msg.value;
    return 0;
}

int weir_redis_set_version(weir_ctx *ctx, int version)
{
    return version == 2 || version == 3 ? weir_ctx_write(ctx, weir_msg_of(&version_type, &version))
                                        : WEIR_EINVAL;
}

static int added(weir_ctx *ctx)
{
    struct codec *codec = weir_ctx_state(ctx);
    codec->version = 2;
    return resp_read_options(ctx, &codec->max_bytes);
}

weir_stage weir_redis_server_codec(const weir_redis_codec_options *options)
{
    static const weir_handler handler =
        WEIR_HANDLER(.name = "redis-codec", .state_size = sizeof(struct codec), .added = added,
                     .decode = decode, .write = on_write);
    return weir_stage_of(&handler, options);
}
