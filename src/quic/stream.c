/* stream.c: the life of a stream, and its carrier's side of the output. */
#include "quic/connection.h"

#include <weir/base/recycler.h>
#include <weir/channel/fairness.h>

const weir_msg_type weir_quic_stop_event = WEIR_MSG_TYPE(.name = "QUIC stop", .plain_size = sizeof(uint64_t));

/* Nothing tells a carrier when a handler on an executor has caught up. */
enum { HELD_END_CHECK_MS = 20 };

static weir_recycler spare_streams = WEIR_RECYCLER(sizeof(struct stream), 1024);

static struct stream **bucket_of(struct connection *connection, int64_t id)
{
    return &connection->buckets[(uint64_t)id / 4 % STREAM_BUCKETS];
}

struct stream *quic_stream_find(struct connection *connection, int64_t id)
{
    struct stream *stream = *bucket_of(connection, id);
    while (stream && stream->id != id)
        stream = stream->next_in_bucket;
    return stream;
}

int quic_stream_new(struct connection *connection, struct stream **made, weir_error *error)
{
    struct stream *stream = weir_recycler_get(&spare_streams);
    if (!stream)
        return weir_error_set(error, WEIR_ENOMEM, "open a QUIC stream");
    *stream = (struct stream){.id = -1,
                              .input_length = WEIR_UNLIMITED,
                              .stall_timeout_ms = connection->settings->channel.stall_timeout_ms};
    int err = weir_channel_open(
        connection->loop,
        &WEIR_CARRIER(.handler = &quic_stream_carrier, .arg = stream, .parent = connection->channel),
        &stream->ctx, error);
    if (err) {
        weir_recycler_put(&spare_streams, stream);
        return err;
    }
    stream->unread = weir_buf_in(weir_ctx_pool(stream->ctx));
    stream->connection = connection;
    TAILQ_INSERT_TAIL(&connection->streams, stream, link);
    connection->busy_streams++;
    *made = stream;
    return 0;
}

void quic_stream_begin(struct stream *stream, int64_t id, bool is_peers)
{
    struct stream **bucket = bucket_of(stream->connection, id);
    stream->id = id;
    stream->is_peers = is_peers;
    stream->is_in_library = true;
    stream->next_in_bucket = *bucket;
    *bucket = stream;
    if (stream_id_is_one_way(id) && is_peers)
        stream->output_state = OUTPUT_NONE;
    else if (stream_id_is_one_way(id))
        stream->input_state = INPUT_OVER;
}

/* The line */

void quic_stream_join_line(struct stream *stream)
{
    if (stream->is_in_line || !stream->is_in_library || !stream_has_work(stream))
        return;
    stream->is_in_line = true;
    stream->turn_bytes = 0;
    if (stream->is_control)
        TAILQ_INSERT_HEAD(&stream->connection->line, stream, turn_link);
    else
        TAILQ_INSERT_TAIL(&stream->connection->line, stream, turn_link);
}

void quic_stream_leave_line(struct stream *stream)
{
    if (stream->is_in_line)
        TAILQ_REMOVE(&stream->connection->line, stream, turn_link);
    stream->is_in_line = false;
}

void quic_stream_count(struct stream *stream)
{
    if (!stream->ctx)
        return;
    weir_ctx_set_held(stream->ctx, stream->output.unsent_bytes);
    weir_ctx_set_memory(stream->ctx,
                        stream->output.memory_bytes + stream->unread.bytes.len + stream->unread.room);
}

/* Ending */

static bool is_writing(const struct stream *stream)
{
    return stream->output_state != OUTPUT_DROPPED && stream->output_state != OUTPUT_NONE;
}

/* What has been sent stays, since ngtcp2 0.12 may send it again even after a reset. */
static void drop_output(struct stream *stream)
{
    stream->output_state = OUTPUT_DROPPED;
    quic_stream_leave_line(stream);
    quic_output_drop_unsent(&stream->output);
}

static void check_told(struct stream *stream, int library_error)
{
    if (library_error)
        weir_channel_abort(stream->connection->channel, WEIR_ENOMEM);
    quic_connection_wake(stream->connection);
}

void quic_stream_reset(struct stream *stream, uint64_t code)
{
    if (!stream->is_in_library || !is_writing(stream))
        return;
    drop_output(stream);
    quic_stream_count(stream);
    check_told(stream, library_reset(stream->connection->library, stream->id, code));
}

void quic_stream_stop_sending(struct stream *stream, uint64_t code)
{
    if (stream->is_in_library && stream->input_state == INPUT_OPEN)
        check_told(stream, library_stop_sending(stream->connection->library, stream->id, code));
    stream->input_state = INPUT_OVER;
    weir_buf_release(&stream->unread);
}

static void finish(struct stream *stream)
{
    if (stream->end_reason)
        weir_channel_abort(weir_ctx_channel(stream->ctx), stream->end_reason);
    else
        weir_ctx_close(stream->ctx);
}

/* Whether nothing more can be delivered to the peer. */
static bool is_output_over(const struct stream *stream)
{
    return !stream->is_in_library || !is_writing(stream);
}

static int settle(weir_ctx *ctx)
{
    struct stream *stream = weir_ctx_arg(ctx);
    if (stream->owes_stop_event) {
        stream->owes_stop_event = false;
        quic_stream_count(stream);
        weir_ctx_fire_event(ctx, weir_msg_of(&weir_quic_stop_event, &stream->stop_code));
    }
    if (!is_output_over(stream) || stream->input_state != INPUT_OVER ||
        (!stream->is_closing && weir_ctx_is_paused(ctx)))
        return 0;
    if (!stream->is_closing && weir_carrier_end_is_held(ctx))
        weir_ctx_start_timer(ctx, HELD_END_CHECK_MS);
    else
        finish(stream);
    return 0;
}

void quic_stream_settle_soon(struct stream *stream)
{
    if (stream->ctx && is_output_over(stream))
        weir_carrier_defer(stream->ctx, settle);
}

void quic_stream_note_stop(struct stream *stream, uint64_t code)
{
    if (!stream->ctx || is_output_over(stream))
        return;
    bool cancels_work = stream->is_peers && stream->output_state != OUTPUT_ENDED;
    drop_output(stream);
    stream->stop_code = code;
    stream->owes_stop_event = true;
    stream->end_reason = -EPIPE;
    quic_stream_settle_soon(stream);
    if (cancels_work)
        quic_stream_note_cancelled(stream);
}

void quic_stream_note_cancelled(struct stream *stream)
{
    struct connection *connection = stream->connection;
    if (!stream->was_cancelled && !allowance_spend(&connection->resets, connection_now_ns(connection), 1,
                                                   connection->settings->quic.max_resets_per_second))
        connection->has_too_many_resets = true;
    stream->was_cancelled = true;
}

static void leave_connection(struct stream *stream)
{
    struct connection *connection = stream->connection;
    quic_stream_leave_line(stream);
    TAILQ_REMOVE(&connection->streams, stream, link);
    if (stream->id >= 0) {
        struct stream **place = bucket_of(connection, stream->id);
        while (*place != stream)
            place = &(*place)->next_in_bucket;
        *place = stream->next_in_bucket;
    }
    connection->orphaned_bytes -= stream->orphaned_bytes;
    stream->connection = NULL;
}

/* Only now may the peer open another, so that a reset cannot make handlers pile up. */
static void free_stream(struct stream *stream)
{
    struct connection *connection = stream->connection;
    if (connection && stream->is_peers)
        quic_connection_allow_another(connection, stream->id);
    if (connection)
        leave_connection(stream);
    weir_recycler_put(&spare_streams, stream);
}

static void forget_output(struct stream *stream)
{
    stream->is_in_library = false;
    quic_stream_leave_line(stream);
    stream->connection->unacknowledged_bytes -= stream->output.unacknowledged_bytes;
    quic_output_clear(&stream->output);
}

void quic_stream_leave_library(struct stream *stream)
{
    forget_output(stream);
    if (!stream->ctx) {
        free_stream(stream);
    } else if (stream->is_closing && !stream->owes_stop_event) {
        finish(stream);
    } else {
        quic_stream_count(stream);
        quic_stream_settle_soon(stream);
    }
}

void quic_stream_lose_connection(struct stream *stream, int reason, const weir_error *error)
{
    bool has_lost_output = !is_output_over(stream) && !(stream->is_control && !stream->output.first);
    forget_output(stream);
    leave_connection(stream);
    if (!stream->ctx) {
        free_stream(stream);
        return;
    }
    if (has_lost_output)
        stream->end_reason = reason;
    /* One that has all its input may still read it, unless it is this side that gives up. */
    bool was_told = reason == -ECONNRESET;
    if (was_told && stream->input_state == INPUT_COMPLETE) {
        quic_stream_count(stream);
        return;
    }
    if (stream->input_state != INPUT_OVER)
        stream->end_reason = reason;
    if (!stream->end_reason && !stream->is_control) {
        quic_stream_settle_soon(stream);
        return;
    }
    stream->input_state = INPUT_OVER;
    if (error && stream->end_reason && !stream->is_control && !stream->is_closing)
        weir_ctx_fire_error(stream->ctx, error);
    finish(stream);
}

/* Hooks */

static void start_stall_timer(struct stream *stream)
{
    stream->progress_ms = weir_loop_now_ms(weir_ctx_loop(stream->ctx));
    if (!stream->is_timed)
        weir_ctx_start_timer(stream->ctx, stream->stall_timeout_ms);
    stream->is_timed = true;
}

static bool awaits_peer(const struct stream *stream)
{
    return !is_output_over(stream) && (stream->output.first || stream->is_closing);
}

static int on_timer(weir_ctx *ctx)
{
    struct stream *stream = weir_ctx_arg(ctx);
    uint64_t waited_ms = weir_loop_now_ms(weir_ctx_loop(ctx)) - stream->progress_ms;
    stream->is_timed = awaits_peer(stream);
    if (stream->is_timed && waited_ms < stream->stall_timeout_ms) {
        weir_ctx_start_timer(ctx, stream->stall_timeout_ms - waited_ms);
    } else if (stream->is_timed) {
        stream->end_reason = WEIR_ESTALLED;
        quic_stream_reset(stream, stream->connection->protocol.abort_code);
        quic_stream_stop_sending(stream, stream->connection->protocol.abort_code);
        weir_ctx_report(ctx, WEIR_ESTALLED, "send on a QUIC stream");
        finish(stream);
    } else {
        quic_stream_settle_soon(stream);
    }
    return 0;
}

static COLD int refuse_write(weir_ctx *ctx, struct stream *stream, weir_msg msg)
{
    if (msg.type == &weir_marker_type && is_writing(stream) && !stream->end_reason)
        return quic_output_add(&stream->output, msg, weir_ctx_pool(ctx));
    if (stream->output_state == OUTPUT_NONE)
        return weir_ctx_fail(ctx, WEIR_ENOTSUP, "write to a one-way stream of the peer's");
    return stream->output_state == OUTPUT_DROPPED ? weir_ctx_fail(ctx, -EPIPE, "write to a QUIC stream")
                                                  : WEIR_ECLOSED;
}

static int on_write(weir_ctx *ctx, weir_msg msg)
{
    struct stream *stream = weir_ctx_arg(ctx);
    if (UNLIKELY(stream->output_state != OUTPUT_OPEN || !stream->is_in_library))
        return refuse_write(ctx, stream, msg);
    if (!stream->output.first)
        start_stall_timer(stream);
    int err = quic_output_add(&stream->output, msg, weir_ctx_pool(ctx));
    quic_stream_count(stream);
    return err;
}

static int on_flush(weir_ctx *ctx)
{
    struct stream *stream = weir_ctx_arg(ctx);
    quic_stream_join_line(stream);
    if (stream->is_in_line)
        quic_connection_wake(stream->connection);
    return 0;
}

static int on_shutdown(weir_ctx *ctx)
{
    struct stream *stream = weir_ctx_arg(ctx);
    if (stream->output_state == OUTPUT_OPEN)
        stream->output_state = OUTPUT_ENDING;
    return on_flush(ctx);
}

static int on_close(weir_ctx *ctx)
{
    struct stream *stream = weir_ctx_arg(ctx);
    if (stream->is_closing)
        return 0;
    stream->is_closing = true;
    quic_stream_stop_sending(stream, stream->connection ? stream->connection->protocol.close_code : 0);
    if (is_output_over(stream)) {
        finish(stream);
        return 0;
    }
    if (!stream->output.first)
        start_stall_timer(stream);
    return on_shutdown(ctx);
}

/* After a close there is nothing left to tell. */
static void abandon(weir_ctx *ctx)
{
    struct stream *stream = weir_ctx_arg(ctx);
    if (!stream->is_in_library)
        return;
    quic_stream_reset(stream, stream->connection->protocol.abort_code);
    quic_stream_stop_sending(stream, stream->connection->protocol.abort_code);
}

static void removed(weir_ctx *ctx)
{
    struct stream *stream = weir_ctx_arg(ctx);
    struct connection *connection = stream->connection;
    abandon(ctx);
    weir_buf_release(&stream->unread);
    stream->ctx = NULL;
    if (connection) {
        connection->busy_streams -= !stream->is_control;
        if (connection->last_fed == stream)
            connection->last_fed = NULL;
        if (!connection->busy_streams && (connection->keep_alive_ns || connection->phase == PHASE_CLOSING))
            quic_connection_wake(connection);
    }
    /* ngtcp2 0.12 never lets go of a one-way stream of the peer's, and it has no bytes to hold on to. */
    if (stream->is_in_library && stream->output_state == OUTPUT_NONE) {
        ngtcp2_conn_set_stream_user_data(connection->library, stream->id, NULL);
        stream->is_in_library = false;
    }
    if (!stream->is_in_library) {
        free_stream(stream);
        return;
    }
    stream->orphaned_bytes = sizeof *stream + stream->output.memory_bytes;
    connection->orphaned_bytes += stream->orphaned_bytes;
}

const weir_handler quic_stream_carrier =
    WEIR_HANDLER(.name = "quic-stream", .resume = quic_stream_input_resume, .timer = on_timer,
                 .inactive = abandon, .removed = removed, .write = on_write, .flush = on_flush,
                 .shutdown = on_shutdown, .close = on_close);
