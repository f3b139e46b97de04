/* dump.c: describes a channel's pipeline and queues, for a person who is debugging. */
#include "base/text.h"
#include "channel/channel.h"
#include "channel/output.h"

#include <inttypes.h>

/* The handler's words may come from a peer, so they are held to one line. */
static int dump_description(weir_ctx *ctx, weir_buf *text)
{
    weir_buf words = weir_buf_in(text->pool);
    uint8_t *data;
    int err = ctx->handler->describe(ctx, &words);
    if (!err && words.bytes.len && !(err = weir_buf_append(&words, "", 1)) &&
        !(err = weir_buf_edit(&words, &data))) {
        text_hide_controls((char *)data);
        err = weir_buf_printf(text, "    %s\n", (char *)data);
    }
    weir_buf_release(&words);
    return err;
}

static int dump_handler(weir_ctx *ctx, weir_buf *text)
{
    int err = weir_buf_printf(text, "  %s: %zu bytes undecoded, %" PRIu32 " held%s%s%s\n", weir_ctx_name(ctx),
                              ctx->handler->decode ? decoder_undecoded(ctx) : 0, ctx->held,
                              ctx->flags & CTX_PAUSES ? ", pauses" : "",
                              ctx->flags & CTX_HOLDS_ACTIVE ? ", holds active" : "",
                              ctx_is_live(ctx) ? "" : ", removed");
    return !err && ctx_is_live(ctx) && ctx->handler->describe ? dump_description(ctx, text) : err;
}

int weir_channel_dump(weir_channel *channel, weir_buf *text)
{
    if (!weir_loop_is_current(channel->loop))
        return WEIR_ETHREAD;
    uint32_t flags = channel->flags;
    weir_address peer;
    bool has_peer = weir_channel_peer_address(channel, &peer) == 0;
    int err = weir_buf_printf(
        text,
        "channel %" PRIu64 " (%s): %s, %s%s%s%s%s\n"
        "  head: %zu bytes of input kept, %zu queued, %zu from other threads, %" PRIu64 " sent\n",
        channel->id, has_peer ? weir_address_text(&peer).text : "no peer",
        channel_is_closed(channel)    ? "closed"
        : channel_is_closing(channel) ? "closing"
                                      : "open",
        weir_channel_is_writable(channel) ? "writable" : "unwritable",
        flags & PAUSED_BY_OUTPUT ? ", paused by its output" : "",
        flags & PAUSED_BY_SINK ? ", paused by its sink" : "", flags & INPUT_ENDED ? ", input ended" : "",
        flags & OUTPUT_ENDED ? ", output ended" : "",
        channel->extras ? channel->extras->kept_input.size_bytes : 0,
        channel->output ? channel->output->queued : 0, atomic_load(&channel->remote_bytes),
        channel->bytes_sent);
    for (weir_ctx *ctx = channel->first; ctx && !err; ctx = ctx->next)
        err = dump_handler(ctx, text);
    return err;
}
