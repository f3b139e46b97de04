/* chunked.c: the chunked writer. A source stays at the front of the queue until it ends.
 *
 * Each burst of chunks is followed by a marker, whose callback starts the next. Writability alone would not
 * do: writes that wait behind a source count against it, and could keep the channel unwritable for ever. */
#include "handler/source.h"

#include <weir/channel/channel.h>
#include <weir/channel/context.h>

enum {
    DEFAULT_CHUNK_BYTES = 64 << 10,
    /* Other channels get their turn, even if an earlier handler shrinks chunks to nothing. */
    MAX_PULLS_IN_BURST = 64
};

struct writer {
    size_t chunk_bytes;
    weir_msg_queue queue;
    bool awaiting_resume, shutdown_waits, close_waits;
};

static weir_source *front_source(const struct writer *writer)
{
    weir_msg front = weir_msg_queue_peek(&writer->queue);
    return front.type == &weir_source_type ? source_in(front) : NULL;
}

static void count_held(weir_ctx *ctx, const struct writer *writer)
{
    weir_ctx_set_held(ctx, writer->queue.size_bytes + weir_msg_queue_overhead_bytes(&writer->queue));
}

static void drop_front(struct writer *writer, int status)
{
    weir_source *source = front_source(writer);
    weir_msg front;
    /* While it is still queued, so that whatever `done` writes waits its turn. */
    if (source)
        source_finish(source, status);
    weir_msg_queue_pop(&writer->queue, &front);
    weir_msg_release(&front);
}

/* Sends one chunk of the front source. Returns 0, WEIR_EAGAIN or an error. */
static int send_chunk(weir_ctx *ctx, struct writer *writer)
{
    weir_buf chunk = weir_buf_in(weir_ctx_pool(ctx));
    int status = source_pull(front_source(writer), &chunk, writer->chunk_bytes);
    if (status > 0)
        status = WEIR_EINVAL;
    if (status && status != WEIR_EAGAIN) {
        weir_ctx_report(ctx, status, "pull from a source");
    } else if (chunk.bytes.len) {
        int err = weir_ctx_write(ctx, weir_msg_of_bytes(&chunk.bytes));
        status = err ? err : status;
    } else if (!status) {
        drop_front(writer, 0);
    }
    weir_buf_release(&chunk);
    return status;
}

/* Sends from the queue until it is empty or a source must wait. */
static int send_burst(weir_ctx *ctx, struct writer *writer)
{
    for (int pulls = 0; writer->queue.count;) {
        int err;
        if (!front_source(writer)) {
            err = weir_ctx_write(ctx, weir_msg_queue_peek(&writer->queue));
            drop_front(writer, 0);
        } else if (pulls == 0 ||
                   (pulls < MAX_PULLS_IN_BURST && weir_channel_is_writable(weir_ctx_channel(ctx)))) {
            pulls++;
            err = send_chunk(ctx, writer);
            writer->awaiting_resume = err == WEIR_EAGAIN;
            if (writer->awaiting_resume)
                return 0;
        } else {
            return 0;
        }
        if (err)
            return err;
    }
    return 0;
}

static void on_drained(void *arg, int status)
{
    weir_ctx *ctx = arg;
    struct writer *writer = weir_ctx_state(ctx);
    if (!writer->queue.count)
        return;
    int err = status ? status : send_burst(ctx, writer);
    count_held(ctx, writer);
    if (!err && writer->queue.count && !writer->awaiting_resume)
        err = weir_ctx_mark(ctx, on_drained, ctx);
    if (!err)
        err = weir_ctx_flush(ctx);
    if (!err && !writer->queue.count && writer->shutdown_waits)
        err = weir_ctx_shutdown(ctx);
    if (!err && !writer->queue.count && writer->close_waits)
        err = weir_ctx_close(ctx);
    if (err)
        weir_channel_abort(weir_ctx_channel(ctx), err);
}

static int on_event(weir_ctx *ctx, weir_msg event)
{
    struct writer *writer = weir_ctx_state(ctx);
    if (event.type != &source_resumed_event || source_in(event) != front_source(writer))
        return weir_ctx_fire_event(ctx, event);
    if (!writer->awaiting_resume)
        return 0;
    writer->awaiting_resume = false;
    int err = weir_ctx_mark(ctx, on_drained, ctx);
    if (!err)
        err = weir_ctx_flush(ctx);
    if (err)
        weir_channel_abort(weir_ctx_channel(ctx), err);
    return 0;
}

static int on_write(weir_ctx *ctx, weir_msg msg)
{
    struct writer *writer = weir_ctx_state(ctx);
    weir_source *source = msg.type == &weir_source_type ? source_in(msg) : NULL;
    if (!source && !writer->queue.count)
        return weir_ctx_write(ctx, msg);
    if ((writer->shutdown_waits || writer->close_waits) && weir_msg_size(msg))
        return WEIR_ECLOSED;
    if (source && !source_bind(source, weir_ctx_channel(ctx)))
        return weir_ctx_fail(ctx, WEIR_EINVAL, "write a source for the second time");
    int err = writer->queue.count ? 0 : weir_ctx_mark(ctx, on_drained, ctx);
    if (!err)
        err = weir_msg_queue_push(&writer->queue, msg);
    if (err && source)
        source_unbind(source);
    if (err == WEIR_ENOMEM)
        weir_channel_abort(weir_ctx_channel(ctx), err);
    count_held(ctx, writer);
    return err;
}

/* A shutdown or a close flushes, which under manual flushing is what starts a source. */
static int on_shutdown(weir_ctx *ctx)
{
    struct writer *writer = weir_ctx_state(ctx);
    writer->shutdown_waits = true;
    return writer->queue.count ? weir_ctx_flush(ctx) : weir_ctx_shutdown(ctx);
}

static int on_close(weir_ctx *ctx)
{
    struct writer *writer = weir_ctx_state(ctx);
    writer->close_waits = true;
    return writer->queue.count ? weir_ctx_flush(ctx) : weir_ctx_close(ctx);
}

static int on_added(weir_ctx *ctx)
{
    struct writer *writer = weir_ctx_state(ctx);
    weir_chunked_writer_options options;
    int err = weir_ctx_copy_options(ctx, &options, sizeof options);
    if (err)
        return err;
    writer->chunk_bytes = options.chunk_bytes ? options.chunk_bytes : DEFAULT_CHUNK_BYTES;
    return 0;
}

static void on_removed(weir_ctx *ctx)
{
    struct writer *writer = weir_ctx_state(ctx);
    weir_channel *channel = weir_ctx_channel(ctx);
    if (writer->queue.count)
        weir_channel_abort(channel, WEIR_ECANCELED);
    int reason = weir_channel_close_reason(channel);
    while (writer->queue.count)
        drop_front(writer, reason ? reason : WEIR_ECLOSED);
}

static const weir_handler chunked_writer =
    WEIR_HANDLER(.name = "chunked writer", .state_size = sizeof(struct writer), .added = on_added,
                 .removed = on_removed, .event = on_event, .write = on_write, .shutdown = on_shutdown,
                 .close = on_close);

weir_stage weir_chunked_writer(const weir_chunked_writer_options *options)
{
    return weir_stage_of(&chunked_writer, options);
}
