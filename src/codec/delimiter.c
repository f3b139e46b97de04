/* delimiter.c: the delimiter decoder and encoder.
 *
 * A position is passed over only once no delimiter can begin there, whatever arrives next. That makes the
 * frames independent of how the input is split, and lets the search go on from where it stopped. */
#include <weir/base/memory.h>
#include <weir/buffer/buf.h>
#include <weir/codec/delimiter.h>

#include "codec/frame.h"
#include "support/util.h"

struct codec {
    weir_bytes *delimiters; /* One allocation: the views, then their bytes. */
    size_t count;
    size_t max_bytes;
    size_t scanned_bytes;
    uint64_t first_bytes[4]; /* A bit for each byte that begins a delimiter. */
    bool one_first_byte, skipping, keep_delimiter, report_at_end;
};

/* A delimiter of `len` bytes begins at `at`. With a `len` of 0, none begins before `at`. */
struct match {
    size_t at, len;
};

static int added(weir_ctx *ctx)
{
    struct codec *codec = weir_ctx_state(ctx);
    weir_delimiter_options options;
    int err = weir_ctx_copy_options(ctx, &options, sizeof options);
    if (err)
        return err;
    if (!options.delimiters || !options.count)
        return weir_ctx_fail(ctx, WEIR_EINVAL, "delimiters and count must be set");
    size_t size = options.count * sizeof(weir_bytes);
    for (size_t i = 0; i < options.count; i++) {
        if (!options.delimiters[i].len)
            return weir_ctx_fail(ctx, WEIR_EINVAL, "delimiters[%zu] is empty", i);
        size += options.delimiters[i].len;
    }
    codec->delimiters = weir_malloc(size);
    if (!codec->delimiters)
        return WEIR_ENOMEM;

    uint8_t *copy = (uint8_t *)(codec->delimiters + options.count);
    codec->one_first_byte = true;
    for (size_t i = 0; i < options.count; i++) {
        const weir_bytes *given = &options.delimiters[i];
        codec->delimiters[i] = weir_bytes_of(memcpy(copy, given->data, given->len), given->len);
        codec->first_bytes[copy[0] / 64] |= UINT64_C(1) << copy[0] % 64;
        codec->one_first_byte &= copy[0] == options.delimiters[0].data[0];
        copy += given->len;
    }
    codec->count = options.count;
    codec->max_bytes = options.max_bytes ? options.max_bytes : FRAME_DEFAULT_MAX_TEXT_BYTES;
    codec->keep_delimiter = options.keep_delimiter;
    codec->report_at_end = options.report_at_end;
    return 0;
}

static void removed(weir_ctx *ctx)
{
    weir_free(((struct codec *)weir_ctx_state(ctx))->delimiters);
}

static size_t next_first_byte(const struct codec *codec, const weir_bytes *input, size_t at)
{
    if (codec->one_first_byte)
        return weir_bytes_find_byte(input, at, codec->delimiters[0].data[0]);
    for (; at < input->len; at++)
        if (codec->first_bytes[input->data[at] / 64] >> input->data[at] % 64 & 1)
            return at;
    return WEIR_NOT_FOUND;
}

/* With `ended`, a delimiter that has only partly arrived never will. */
WEIR_INLINE struct match search(const struct codec *codec, const weir_bytes *input, size_t at, bool ended)
{
    for (; (at = next_first_byte(codec, input, at)) != WEIR_NOT_FOUND; at++) {
        size_t left = input->len - at;
        for (size_t i = 0; i < codec->count; i++) {
            const weir_bytes *delimiter = &codec->delimiters[i];
            size_t same = 0;
            while (same < delimiter->len && same < left && delimiter->data[same] == input->data[at + same])
                same++;
            if (same == delimiter->len)
                return (struct match){at, same};
            if (same == left && !ended)
                return (struct match){at, 0};
        }
    }
    return (struct match){input->len, 0};
}

COLD static int skip(weir_ctx *ctx, struct codec *codec, weir_bytes *input, struct match match)
{
    bool report = codec->report_at_end ? match.len > 0 : !codec->skipping;
    weir_bytes_skip(input, match.at + match.len);
    codec->scanned_bytes = 0;
    codec->skipping = !match.len;
    return report ? frame_report_too_long(ctx, codec->max_bytes) : 0;
}

WEIR_INLINE int decode_frame(weir_ctx *ctx, weir_bytes *input, bool ended)
{
    struct codec *codec = weir_ctx_state(ctx);
    struct match match = search(codec, input, codec->scanned_bytes, ended);
    if (codec->skipping || match.at > codec->max_bytes)
        return skip(ctx, codec, input, match);
    if (!match.len) {
        codec->scanned_bytes = match.at;
        return 0;
    }
    size_t total = match.at + match.len;
    codec->scanned_bytes = 0;
    return frame_emit(ctx, input, total, 0, codec->keep_delimiter ? total : match.at);
}

static int decode(weir_ctx *ctx, weir_bytes *input)
{
    return decode_frame(ctx, input, false);
}

/* Several short delimiters may lie inside the long one that never came. */
static int decode_last(weir_ctx *ctx, weir_bytes *input)
{
    return decode_frame(ctx, input, true);
}

weir_stage weir_delimiter_decoder(const weir_delimiter_options *options)
{
    static const weir_handler handler =
        WEIR_HANDLER(.name = "delimiter-decoder", .state_size = sizeof(struct codec), .added = added,
                     .removed = removed, .decode = decode, .decode_last = decode_last);
    return weir_stage_of(&handler, options);
}

/* The frame is joined before it is searched, as a delimiter may span its parts or reach into its ending. */
static int encode(weir_ctx *ctx, weir_msg msg)
{
    const struct codec *codec = weir_ctx_state(ctx);
    const weir_bytes *parts, *ending = &codec->delimiters[0];
    size_t count;
    if (!weir_msg_parts(msg, &parts, &count))
        return frame_pass_unless_file(ctx, msg);

    size_t len = weir_msg_size(msg);
    weir_buf frame = weir_buf_in(weir_ctx_pool(ctx));
    int err = weir_buf_ensure(&frame, len + ending->len);
    for (size_t i = 0; i < count && !err; i++)
        err = weir_buf_append(&frame, parts[i].data, parts[i].len);
    if (!err)
        err = weir_buf_append(&frame, ending->data, ending->len);
    if (!err && search(codec, &frame.bytes, 0, false).at != len)
        err = weir_ctx_fail(ctx, WEIR_EPROTO, "a frame to be written holds a delimiter");
    if (!err)
        err = weir_ctx_write(ctx, weir_msg_of_bytes(&frame.bytes));
    weir_buf_release(&frame);
    return err;
}

weir_stage weir_delimiter_encoder(const weir_delimiter_options *options)
{
    static const weir_handler handler =
        WEIR_HANDLER(.name = "delimiter-encoder", .state_size = sizeof(struct codec), .added = added,
                     .removed = removed, .write = encode);
    return weir_stage_of(&handler, options);
}
