/* outbound.c: carries operations from a handler toward the head. */
#include "channel/channel.h"
#include "channel/misuse.h"
#include "channel/output.h"
#include "channel/remote.h"
#include "channel/stand_in.h"

#include <weir/channel/carrier.h>

static inline int pass_write(weir_channel *channel, weir_ctx *to, weir_msg msg)
{
    if (!to)
        return stream_write(channel, msg);
    const char *outer = ctx_enter(to);
    int err = to->handler->write(to, msg);
    ctx_leave(outer);
    return err;
}

/* Part of a message may be queued, and a stream must never have a hole. */
static NOINLINE int write_failed(weir_channel *channel, int err, bool half_way)
{
    bool is_fatal = (half_way || err == WEIR_ENOMEM) && !channel_survives_errors(channel);
    words_return(channel, err, is_fatal);
    if (is_fatal)
        channel_fail(channel, err);
    return err;
}

static inline int write_admitted(weir_channel *channel, weir_ctx *to, weir_msg msg)
{
    size_t pending = channel_pending(channel);
    channel->writing = channel->wrote_since_words = true;
    int err = pass_write(channel, to, msg);
    channel->writing = false;
    if (LIKELY(err >= 0))
        return 0;
    /* A marker has no bytes, so what was queued meanwhile is no part of it. */
    return write_failed(channel, err, channel_pending(channel) > pending && msg.type != &weir_marker_type);
}

static bool overflows(const weir_channel *channel, const weir_ctx *from, weir_msg msg)
{
    bool counted_already = from && from->held;
    return !counted_already && msg.type != &weir_marker_type &&
           channel_pending(channel) - output_file_bytes(channel->output) > channel->settings->max_output;
}

static NOINLINE int write_warily(const weir_ctx *from, weir_msg msg, weir_channel *channel, weir_ctx *to)
{
    int misuse = from ? misuse_of(from, "weir_ctx_write") : 0;
    if (misuse)
        return misuse;
    channel->wrote_since_words = true;
    if (channel_is_closed(channel))
        return WEIR_ECLOSED;
    if (overflows(channel, from, msg)) {
        if (!channel_survives_errors(channel))
            channel_fail(channel, WEIR_EOVERFLOW);
        return WEIR_EOVERFLOW;
    }
    channel_schedule(channel, FLUSH_DUE);
    return write_admitted(channel, to, msg);
}

/* A closed channel never has FLUSH_DUE, so that flag is proof of an open one too. */
static inline bool admit_at_once(weir_channel *channel)
{
    if (UNLIKELY(!channel_writes_quickly(channel))) {
        if ((channel->flags & CHECKED) || channel_is_closed(channel))
            return false;
        channel_schedule(channel, FLUSH_DUE);
    }
    return channel_pending(channel) <= channel->settings->max_output;
}

int weir_ctx_write(weir_ctx *ctx, weir_msg msg)
{
    weir_channel *channel = ctx->channel;
    if (channel->writing)
        return pass_write(channel, ctx->prev_writer, msg);
    if (UNLIKELY(!admit_at_once(channel)))
        return write_warily(ctx, msg, channel, ctx->prev_writer);
    return write_admitted(channel, ctx->prev_writer, msg);
}

int outbound_write(weir_channel *channel, weir_msg msg)
{
    weir_ctx *last = channel->last, *to = !last || ctx_writes(last) ? last : last->prev_writer;
    if (channel->writing)
        return pass_write(channel, to, msg);
    return admit_at_once(channel) ? write_admitted(channel, to, msg) : write_warily(NULL, msg, channel, to);
}

int weir_ctx_write_data(weir_ctx *ctx, const void *data, size_t len)
{
    weir_bytes bytes = weir_bytes_of(data, len);
    return weir_ctx_write(ctx, weir_msg_of_bytes(&bytes));
}

int weir_ctx_write_text(weir_ctx *ctx, const char *text)
{
    return weir_ctx_write_data(ctx, text, strlen(text));
}

int weir_ctx_printf(weir_ctx *ctx, const char *format, ...)
{
    REFUSE_MISUSE(ctx);
    weir_buf text = weir_buf_in(weir_ctx_pool(ctx));
    va_list arguments;
    va_start(arguments, format);
    int err = weir_buf_vprintf(&text, format, arguments);
    va_end(arguments);
    if (err)
        words_forget(ctx->channel);
    err = err ? write_failed(ctx->channel, err, false) : weir_ctx_write(ctx, weir_msg_of_bytes(&text.bytes));
    weir_buf_release(&text);
    return err;
}

enum operation { FLUSH, SHUTDOWN, CLOSE };

static inline int (*hook_for(const weir_ctx *ctx, enum operation operation))(weir_ctx *)
{
    if (!ctx_is_live(ctx))
        return NULL;
    return operation == FLUSH      ? ctx->handler->flush
           : operation == SHUTDOWN ? ctx->handler->shutdown
                                   : ctx->handler->close;
}

static void begin_closing(weir_channel *channel)
{
    if (channel->state == CHANNEL_OPEN)
        channel_enter(channel, CHANNEL_CLOSING);
}

static inline int reach_head(weir_channel *channel, enum operation operation)
{
    if (!(channel->flags & HAS_STREAM)) {
        if (operation == CLOSE)
            channel_end(channel, 0);
        return 0;
    }
    if (operation == CLOSE)
        begin_closing(channel);
    if (operation != FLUSH) {
        channel->flags |= SHUTTING_DOWN;
        output_seal(channel->output);
    }
    stream_flush(channel);
    return 0;
}

static inline int travel(weir_channel *channel, weir_ctx *to, enum operation operation)
{
    if (channel_is_closed(channel))
        return operation == CLOSE ? 0 : WEIR_ECLOSED;
    if (operation == CLOSE)
        channel_refuse_writes(channel);
    /* A handler may write a goodbye and hold the operation back. Something must then flush that goodbye. */
    if (operation != FLUSH)
        channel_schedule(channel, FLUSH_DUE);
    while (to && !hook_for(to, operation))
        to = to->prev;
    if (!to)
        return reach_head(channel, operation);
    if (operation == CLOSE && (to->flags & CTX_FIRST_ANCHOR))
        begin_closing(channel);

    bool was_writing = channel->writing, wrote = channel->wrote_since_words;
    channel->writing = channel->wrote_since_words = true;
    const char *outer = ctx_enter(to);
    int err = hook_for(to, operation)(to);
    ctx_leave(outer);
    channel->writing = was_writing;
    if (err >= 0) {
        channel->wrote_since_words = wrote;
        return 0;
    }
    if (operation != CLOSE)
        return write_failed(channel, err, false);
    /* A close that fails aborts even a channel that survives errors, since nobody will ask for it again. */
    words_return(channel, err, true);
    channel_fail(channel, err);
    return err;
}

static uint64_t queued_position(const weir_channel *channel)
{
    return channel->bytes_sent + (channel->output ? channel->output->queued : 0);
}

/* The few bytes that the `close` hooks add, such as TLS's close_notify, are noted as a goodbye. */
static inline int close_from(weir_channel *channel, weir_ctx *to)
{
    if (channel->writing || !(channel->flags & HAS_STREAM) || channel->state != CHANNEL_OPEN)
        return travel(channel, to, CLOSE);
    uint64_t owed_until = channel->bytes_sent + channel_pending(channel);
    int err = travel(channel, to, CLOSE);
    uint64_t added = queued_position(channel) - owed_until;
    if (channel_is_closing(channel) && added <= UINT8_MAX)
        channel->goodbye_bytes = (uint8_t)added;
    return err;
}

int weir_ctx_flush(weir_ctx *ctx)
{
    REFUSE_MISUSE(ctx);
    return travel(ctx->channel, ctx_outbound_start(ctx), FLUSH);
}

int weir_ctx_shutdown(weir_ctx *ctx)
{
    REFUSE_MISUSE(ctx);
    return travel(ctx->channel, ctx_outbound_start(ctx), SHUTDOWN);
}

/* An encoder that is part way through a write would put its goodbye in the middle of a frame. */
static bool put_close_off(weir_channel *channel)
{
    if (channel_is_stand_in(channel) || channel_is_closed(channel))
        return false;
    remote_close(channel);
    return true;
}

int weir_ctx_close(weir_ctx *ctx)
{
    REFUSE_MISUSE(ctx);
    if (ctx->channel->interrupted && put_close_off(ctx->channel))
        return 0;
    if (UNLIKELY(ctx->channel->has_own_post) && remote_close_behind_posts(ctx))
        return 0;
    return close_from(ctx->channel, ctx_outbound_start(ctx));
}

void outbound_close_as_asked(weir_channel *channel)
{
    weir_ctx *asker = channel_is_closed(channel) ? NULL : channel->last;
    while (asker && !(asker->flags & CTX_CLOSES))
        asker = asker->prev;
    if (asker)
        asker->flags &= ~(uint32_t)CTX_CLOSES;
    close_from(channel, asker ? ctx_outbound_start(asker) : channel->last);
}

inline int outbound_flush(weir_channel *channel)
{
    return travel(channel, channel->last, FLUSH);
}

int outbound_shutdown(weir_channel *channel)
{
    return travel(channel, channel->last, SHUTDOWN);
}

int outbound_close(weir_channel *channel)
{
    if ((channel->writing || channel->interrupted) && put_close_off(channel))
        return 0;
    return close_from(channel, channel->last);
}
