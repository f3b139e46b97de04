/* encoder.c: deflates what is written. Once zlib has taken bytes they cannot be unsent, so any failure
 * aborts. */
#include "support/deflate.h"
#include "zlib/stream.h"

enum { DEFAULT_LEVEL = 6, DEFAULT_MEMORY_LEVEL = 8, MIN_WINDOW_BITS = 9 };

struct encoder {
    weir_zlib_encoder_options options;
    z_stream *stream; /* Made on first use. */
    struct backlog backlog;
    bool unflushed, finished;
};

static int choose(weir_ctx *ctx, const char *name, int *value, int least, int most, int usual)
{
    if (!*value)
        *value = usual;
    if (*value < least || *value > most)
        return weir_ctx_fail(ctx, WEIR_EINVAL, "%s is %d, not from %d to %d", name, *value, least, most);
    return 0;
}

static int encode(weir_ctx *ctx, weir_msg msg);

static size_t footprint(weir_ctx *ctx)
{
    return zstream_footprint(((const struct encoder *)weir_ctx_state(ctx))->stream);
}

static int added(weir_ctx *ctx)
{
    static const struct backlog_encoder hooks = {encode, footprint, ZSTREAM_DEFLATE_NS_PER_BYTE};
    struct encoder *encoder = weir_ctx_state(ctx);
    weir_zlib_encoder_options *options = &encoder->options;
    encoder->backlog.encoder = &hooks;
    int err = weir_ctx_copy_options(ctx, options, sizeof *options);
    if (err)
        return err;
    if ((unsigned)options->format > WEIR_ZLIB_FORMAT_RAW)
        return weir_ctx_fail(ctx, WEIR_EINVAL, "format is not zlib, gzip or raw");
    err = choose(ctx, "level", &options->level, Z_BEST_SPEED, Z_BEST_COMPRESSION, DEFAULT_LEVEL);
    if (!err)
        err = choose(ctx, "window_bits", &options->window_bits, MIN_WINDOW_BITS, MAX_WBITS, MAX_WBITS);
    if (!err)
        err = choose(ctx, "memory_level", &options->memory_level, 1, MAX_MEM_LEVEL, DEFAULT_MEMORY_LEVEL);
    return err;
}

static void removed(weir_ctx *ctx)
{
    struct encoder *encoder = weir_ctx_state(ctx);
    /* What is still held would be a hole in the stream. */
    if (encoder->unflushed || encoder->backlog.queue.count)
        weir_channel_abort(weir_ctx_channel(ctx), WEIR_ECANCELED);
    weir_msg_queue_clear(&encoder->backlog.queue);
    zstream_free(&encoder->stream, deflateEnd);
}

static int start(struct encoder *encoder)
{
    const weir_zlib_encoder_options *options = &encoder->options;
    encoder->stream = zstream_new();
    if (encoder->stream && deflateInit2(encoder->stream, options->level, Z_DEFLATED,
                                        stream_window_bits(options->format, options->window_bits),
                                        options->memory_level, Z_DEFAULT_STRATEGY) == Z_OK)
        return 0;
    zstream_free(&encoder->stream, deflateEnd);
    return WEIR_ENOMEM;
}

/* `mode` is zlib's. Returns WEIR_PENDING if a part of the input must wait for a later turn. */
static int compress_parts(weir_ctx *ctx, const weir_bytes *parts, size_t count, int mode)
{
    struct encoder *encoder = weir_ctx_state(ctx);
    weir_buf output = weir_buf_in(weir_ctx_pool(ctx));
    int result = encoder->stream ? 0 : start(encoder);
    if (!result)
        result = mode == Z_NO_FLUSH
                     ? deflate_parts(ctx, &encoder->backlog, encoder->stream, parts, count, &output)
                     : deflate_onto(encoder->stream, weir_bytes_of(NULL, 0), mode, &output);
    encoder->unflushed = mode == Z_NO_FLUSH;
    int err = result >= 0 && output.bytes.len ? weir_ctx_write(ctx, weir_msg_of_bytes(&output.bytes)) : 0;
    result = err ? err : result;
    weir_buf_release(&output);
    if (result < 0 && result != WEIR_ECLOSED)
        weir_channel_abort(weir_ctx_channel(ctx), result);
    return result;
}

static int catch_up(weir_ctx *ctx)
{
    const struct encoder *encoder = weir_ctx_state(ctx);
    return encoder->unflushed ? compress_parts(ctx, NULL, 0, Z_SYNC_FLUSH) : 0;
}

static int finish(weir_ctx *ctx)
{
    struct encoder *encoder = weir_ctx_state(ctx);
    if (encoder->finished)
        return 0;
    encoder->finished = true;
    return compress_parts(ctx, NULL, 0, Z_FINISH);
}

static int encode(weir_ctx *ctx, weir_msg msg)
{
    const struct encoder *encoder = weir_ctx_state(ctx);
    const weir_bytes *parts;
    size_t count;
    if (weir_msg_parts(msg, &parts, &count))
        return encoder->finished ? WEIR_ECLOSED : compress_parts(ctx, parts, count, Z_NO_FLUSH);
    if (msg.type == &weir_file_range_type)
        return weir_ctx_fail(ctx, WEIR_ETYPE, "a file range needs the chunked writer to be compressed");
    int err = catch_up(ctx);
    return err ? err : weir_ctx_write(ctx, msg);
}

static int flush_now(weir_ctx *ctx)
{
    int err = catch_up(ctx);
    return err ? err : weir_ctx_flush(ctx);
}

static int shut_down_now(weir_ctx *ctx)
{
    int err = finish(ctx);
    return err ? err : weir_ctx_shutdown(ctx);
}

static int close_now(weir_ctx *ctx)
{
    int err = finish(ctx);
    return err && err != WEIR_ECLOSED ? err : weir_ctx_close(ctx);
}

static struct backlog *backlog_of(weir_ctx *ctx)
{
    return &((struct encoder *)weir_ctx_state(ctx))->backlog;
}

static int on_write(weir_ctx *ctx, weir_msg msg)
{
    return backlog_write(ctx, backlog_of(ctx), msg);
}

static int on_resume(weir_ctx *ctx)
{
    return backlog_resume(ctx, backlog_of(ctx));
}

static int on_flush(weir_ctx *ctx)
{
    return backlog_flush(ctx, backlog_of(ctx), flush_now);
}

static int on_shutdown(weir_ctx *ctx)
{
    return backlog_end(ctx, backlog_of(ctx), shut_down_now);
}

static int on_close(weir_ctx *ctx)
{
    return backlog_end(ctx, backlog_of(ctx), close_now);
}

weir_stage weir_zlib_encoder(const weir_zlib_encoder_options *options)
{
    static const weir_handler handler =
        WEIR_HANDLER(.name = "zlib-encoder", .state_size = sizeof(struct encoder), .added = added,
                     .resume = on_resume, .removed = removed, .write = on_write, .flush = on_flush,
                     .shutdown = on_shutdown, .close = on_close);
    return weir_stage_of(&handler, options);
}
