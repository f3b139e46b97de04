/* decoder.c: runs a `decode` hook over a stream of bytes.
 *
 * Input is decoded where it lies. Only an unfinished or paused rest is copied, so an idle decoder holds
 * nothing. */
#include "channel/channel.h"
#include "channel/misuse.h"
#include "support/gather.h"

#include <weir/base/recycler.h>

enum { DECODE_NS = 100 }; /* one message, with a simple handler's answer to it */

static weir_recycler spare_bufs = WEIR_RECYCLER(sizeof(weir_buf), 64);

static void free_buf(weir_buf *buf)
{
    if (buf) {
        weir_buf_release(buf);
        weir_recycler_put(&spare_bufs, buf);
    }
}

static int append(weir_ctx *ctx, weir_buf **buf, const weir_bytes *bytes)
{
    if (!bytes->len)
        return 0;
    if (!*buf) {
        *buf = weir_recycler_get(&spare_bufs);
        if (!*buf)
            return WEIR_ENOMEM;
        **buf = weir_buf_in(weir_ctx_pool(ctx));
    }
    return gather_bytes(*buf, bytes);
}

static weir_buf *take_kept(weir_ctx *ctx)
{
    weir_buf *kept = ctx_decoder(ctx)->kept;
    ctx_decoder(ctx)->kept = NULL;
    return kept;
}

void decoder_discard(weir_ctx *ctx)
{
    free_buf(take_kept(ctx));
}

static inline bool is_stopped(const weir_ctx *ctx)
{
    return UNLIKELY(ctx->channel->flags & PAUSED) && ((ctx->flags & CTX_PAUSES) || weir_ctx_is_paused(ctx));
}

static inline int run(weir_ctx *ctx, weir_bytes *input)
{
    int (*decode)(weir_ctx *, weir_bytes *) = ctx->handler->decode;
    weir_channel *channel = ctx->channel;
    int err = 0;
    ctx_decoder(ctx)->input = input;
    for (size_t before = SIZE_MAX; input->len && input->len < before && err >= 0 &&
                                   !(UNLIKELY(channel->flags & PAUSED) && is_stopped(ctx));) {
        if (!share_spend(DECODE_NS) && yield_turn(channel, PAUSED_BY_SHARE))
            break;
        before = input->len;
        words_forget(channel);
        err = decode(ctx, input);
    }
    ctx_decoder(ctx)->input = NULL;
    return MIN(err, 0);
}

/* Stores `rest`, ahead of anything that was fed in from inside `decode`. */
static int keep_rest(weir_ctx *ctx, weir_buf *rest, int err)
{
    weir_buf *latecomers = take_kept(ctx);
    if (latecomers) {
        err = err ? err : append(ctx, &rest, &latecomers->bytes);
        free_buf(latecomers);
        channel_schedule(ctx->channel, RESUME_DUE);
    }
    ctx_decoder(ctx)->kept = rest;
    size_t len = rest ? rest->bytes.len : 0, most = ctx->channel->settings->max_undecoded;
    /* What weir itself has held back says nothing about the peer or the decoder. */
    if (!err && len > most && !(ctx->channel->flags & PAUSED_FOR_OTHERS))
        err = weir_ctx_fail(ctx, WEIR_ETOOLONG, "%s: input is over max_undecoded_bytes (%zu)",
                            weir_ctx_name(ctx), most);
    if (err || !len)
        decoder_discard(ctx);
    if (err)
        ctx->flags |= CTX_DISCARDS_INPUT;
    account_update(ctx->channel);
    return err;
}

static int decode_kept(weir_ctx *ctx)
{
    weir_buf *kept = take_kept(ctx);
    weir_bytes input = kept->bytes;
    int err = run(ctx, &input);
    size_t consumed = kept->bytes.len - input.len;
    weir_bytes_skip(&kept->bytes, consumed);
    if (UNLIKELY(ctx->channel->flags & CHECKED) && consumed)
        misuse_spoil_consumed(kept, consumed);
    /* What follows a large frame must not pin that frame's block. Failing to shrink does no harm. */
    if (input.len && (consumed > input.len || (consumed && input.len < gather_footprint(kept) / 4)))
        weir_buf_compact(kept);
    return keep_rest(ctx, kept, err);
}

static int feed(weir_ctx *ctx, const weir_bytes *bytes)
{
    struct ctx_decoder *decoder = ctx_decoder(ctx);
    if (UNLIKELY(ctx->flags & CTX_DISCARDS_INPUT))
        return 0;
    if (decoder->kept || decoder->input) {
        int err = append(ctx, &decoder->kept, bytes);
        if (err)
            return keep_rest(ctx, NULL, err);
        return decoder->input ? 0 : decode_kept(ctx);
    }
    weir_bytes input = *bytes;
    int err = run(ctx, &input);
    if (LIKELY(!err && !input.len && !decoder->kept))
        return 0;
    weir_buf *rest = NULL;
    if (!err)
        err = append(ctx, &rest, &input);
    return keep_rest(ctx, rest, err);
}

/* An earlier handler that heeds no pause may follow its bytes with a message of another type. That must not
 * overtake them just because they wait for a later turn. */
static NOINLINE int pass_by(weir_ctx *ctx, weir_msg msg)
{
    weir_channel *channel = ctx->channel;
    if ((channel->flags & PAUSED_BY_SHARE) && !ctx_decoder(ctx)->input) {
        struct share before = share_lift();
        channel->flags &= ~(uint32_t)PAUSED_BY_SHARE;
        decoder_resume(ctx);
        channel->flags |= PAUSED_BY_SHARE;
        share = before;
    }
    return weir_ctx_fire_read(ctx, msg);
}

static NOINLINE int read_other(weir_ctx *ctx, weir_msg msg)
{
    const weir_bytes *parts;
    size_t count;
    if (!weir_msg_parts(msg, &parts, &count))
        return pass_by(ctx, msg);
    int err = 0;
    for (size_t i = 0; i < count && !err; i++)
        err = feed(ctx, &parts[i]);
    return err;
}

int decoder_read(weir_ctx *ctx, weir_msg msg)
{
    return LIKELY(msg.type == &weir_bytes_type) ? feed(ctx, msg.value) : read_other(ctx, msg);
}

void decoder_resume(weir_ctx *ctx)
{
    if (ctx_decoder(ctx)->kept && !is_stopped(ctx))
        ctx_call(ctx, decode_kept);
}

static int decode_last(weir_ctx *ctx)
{
    weir_buf *kept = take_kept(ctx);
    weir_bytes input = kept ? kept->bytes : weir_bytes_of("", 0);
    int err = ctx->handler->decode_last(ctx, &input);
    if (err >= 0 && kept && input.len && input.len < kept->bytes.len) {
        /* The end of input comes round again, once no pause holds it. */
        ctx->flags &= ~(uint32_t)CTX_DECODED_LAST;
        weir_bytes_skip(&kept->bytes, kept->bytes.len - input.len);
        return keep_rest(ctx, kept, 0);
    }
    free_buf(kept);
    return err;
}

void decoder_finish(weir_ctx *ctx)
{
    if (ctx->handler->decode_last && !(ctx->flags & CTX_DISCARDS_INPUT))
        ctx_call(ctx, decode_last);
    if (ctx->flags & CTX_DECODED_LAST)
        decoder_discard(ctx);
}

void decoder_hand_over(weir_ctx *ctx)
{
    weir_buf *kept = take_kept(ctx);
    if (kept)
        weir_ctx_fire_read(ctx, weir_msg_of_bytes(&kept->bytes));
    free_buf(kept);
}

size_t decoder_footprint(weir_ctx *ctx)
{
    const weir_buf *kept = ctx_decoder(ctx)->kept;
    return kept ? gather_footprint(kept) : 0;
}

size_t decoder_undecoded(weir_ctx *ctx)
{
    const struct ctx_decoder *decoder = ctx_decoder(ctx);
    return (decoder->input ? decoder->input->len : 0) + (decoder->kept ? decoder->kept->bytes.len : 0);
}
