/* stream_input.c: what ngtcp2 tells of streams: new ones, their bytes, and their acknowledgements and ends.
 */
#include "quic/connection.h"

#include <weir/base/log.h>

enum { UNREAD_STEP_BYTES = 64 << 10 };

const weir_msg_type weir_quic_reset_event =
    WEIR_MSG_TYPE(.name = "QUIC reset", .plain_size = sizeof(uint64_t));

void quic_stream_input_end_burst(struct connection *connection)
{
    struct stream *stream = connection->last_fed;
    connection->last_fed = NULL;
    if (stream)
        weir_ctx_fire_read_complete(stream->ctx);
}

/* Only what has been read earns the peer more window. */
static void feed(struct stream *stream, const weir_bytes *bytes)
{
    if (stream->input_state == INPUT_OPEN && stream->is_in_library &&
        ngtcp2_conn_extend_max_stream_offset(stream->connection->library, stream->id, bytes->len))
        weir_channel_abort(stream->connection->channel, WEIR_ENOMEM);
    int err = weir_carrier_feed(stream->ctx, weir_msg_of_bytes(bytes));
    if (UNLIKELY(err))
        weir_channel_abort(weir_ctx_channel(stream->ctx), err);
}

static void fire_end_if_due(struct stream *stream)
{
    if (stream->input_state != INPUT_COMPLETE || stream->unread.bytes.len)
        return;
    stream->input_state = INPUT_OVER;
    weir_carrier_end_input(stream->ctx);
    quic_stream_settle_soon(stream);
}

/* In steps no larger than a socket's reads, so that a handler's next pause can take effect. */
static void feed_unread(struct stream *stream)
{
    weir_bytes step = weir_bytes_take(&stream->unread.bytes, UNREAD_STEP_BYTES), kept = {0};
    int err = weir_bytes_keep(&step, &kept); /* a handler may drop the rest */
    if (err || !stream->unread.bytes.len)
        weir_buf_release(&stream->unread);
    quic_stream_count(stream);
    if (err)
        weir_channel_abort(weir_ctx_channel(stream->ctx), err);
    else
        feed(stream, &kept);
    weir_bytes_release(&kept);
}

int quic_stream_input_resume(weir_ctx *ctx)
{
    struct stream *stream = weir_ctx_arg(ctx);
    if (stream->unread.bytes.len && !weir_ctx_is_paused(ctx)) {
        while (stream->unread.bytes.len && !weir_ctx_is_paused(ctx))
            feed_unread(stream);
        weir_ctx_fire_read_complete(ctx);
        fire_end_if_due(stream);
        if (stream->connection)
            quic_connection_wake(stream->connection);
    }
    quic_stream_settle_soon(stream);
    return 0;
}

/* The core would keep each frame by itself, and a peer can make them one byte long. */
static void keep(struct stream *stream, const weir_bytes *bytes)
{
    if (weir_buf_append(&stream->unread, bytes->data, bytes->len))
        weir_channel_abort(weir_ctx_channel(stream->ctx), WEIR_ENOMEM);
    quic_stream_count(stream);
}

static int take_bytes(ngtcp2_conn *library, uint32_t flags, int64_t id, uint64_t offset, const uint8_t *data,
                      size_t len, void *arg, void *stream_arg)
{
    struct connection *connection = arg;
    struct stream *stream = stream_arg;
    const weir_bytes bytes = weir_bytes_of(data, len);
    (void)id;
    ngtcp2_conn_extend_max_offset(library, len);
    if (!stream || stream->input_state != INPUT_OPEN || connection->phase == PHASE_ENDED)
        return 0;
    if (connection->last_fed != stream)
        quic_stream_input_end_burst(connection);
    if (stream->input_state != INPUT_OPEN)
        return 0;
    if (flags & NGTCP2_STREAM_DATA_FLAG_FIN) {
        stream->input_state = INPUT_COMPLETE;
        stream->input_length = offset + len;
    }
    if (len && (stream->unread.bytes.len || weir_ctx_is_paused(stream->ctx))) {
        keep(stream, &bytes);
    } else if (len) {
        connection->last_fed = stream;
        feed(stream, &bytes);
    }
    if (stream->input_state == INPUT_COMPLETE) {
        quic_stream_input_end_burst(connection);
        fire_end_if_due(stream);
    }
    return 0;
}

static int refuse(struct connection *connection, int64_t id, uint64_t code)
{
    if (!allowance_spend(&connection->resets, connection_now_ns(connection), 1,
                         connection->settings->quic.max_resets_per_second))
        connection->has_too_many_resets = true;
    int err = library_stop_sending(connection->library, id, code);
    if (stream_id_is_one_way(id))
        quic_connection_allow_another(connection, id);
    else if (!err)
        err = library_reset(connection->library, id, code);
    return err ? NGTCP2_ERR_CALLBACK_FAILURE : 0;
}

static int take_stream(ngtcp2_conn *library, int64_t id, void *arg)
{
    struct connection *connection = arg;
    const weir_quic_protocol *protocol = &connection->protocol;
    struct stream *stream;
    if (connection->phase != PHASE_OPEN || !(protocol->setup || protocol->handler))
        return refuse(connection, id, protocol->refuse_code);
    int err = quic_stream_new(connection, &stream, NULL);
    if (err) {
        weir_log_limited(WEIR_LOG_WARNING, "take a QUIC stream: %s", weir_strerror(err));
        return refuse(connection, id, protocol->refuse_code);
    }
    quic_stream_begin(stream, id, true);
    ngtcp2_conn_set_stream_user_data(library, id, stream);
    weir_carrier_start(stream->ctx, protocol->setup, protocol->handler, protocol->arg, NULL);
    return 0;
}

/* A reset that answers STOP_SENDING, or follows all the bytes, changes nothing. */
static int take_reset(ngtcp2_conn *library, int64_t id, uint64_t length, uint64_t code, void *arg,
                      void *stream_arg)
{
    struct stream *stream = stream_arg;
    (void)library, (void)id, (void)length;
    quic_stream_input_end_burst(arg);
    if (!stream || stream->input_state != INPUT_OPEN)
        return 0;
    stream->input_state = INPUT_OVER;
    stream->end_reason = -ECONNRESET;
    if (stream->is_peers)
        quic_stream_note_cancelled(stream);
    weir_ctx_fire_event(stream->ctx, weir_msg_of(&weir_quic_reset_event, &code));
    weir_channel_abort(weir_ctx_channel(stream->ctx), -ECONNRESET);
    return 0;
}

static int take_acknowledgement(ngtcp2_conn *library, int64_t id, uint64_t offset, uint64_t len, void *arg,
                                void *stream_arg)
{
    struct connection *connection = arg;
    struct stream *stream = stream_arg;
    (void)library, (void)id, (void)offset;
    if (!stream || !len)
        return 0;
    connection->unacknowledged_bytes -= (size_t)len;
    quic_output_note_acknowledged(&stream->output, (size_t)len);
    stream->progress_ms = weir_loop_now_ms(connection->loop);
    quic_stream_count(stream);
    return 0;
}

static int take_window(ngtcp2_conn *library, int64_t id, uint64_t window, void *arg, void *stream_arg)
{
    (void)library, (void)id, (void)window, (void)arg;
    if (stream_arg)
        quic_stream_join_line(stream_arg);
    return 0;
}

static int take_close(ngtcp2_conn *library, uint32_t flags, int64_t id, uint64_t code, void *arg,
                      void *stream_arg)
{
    (void)flags, (void)code;
    if (stream_arg)
        quic_stream_leave_library(stream_arg);
    else if (!stream_id_is_one_way(id) && !ngtcp2_conn_is_local_stream(library, id))
        quic_connection_allow_another(arg, id); /* it was refused */
    return 0;
}

void quic_stream_input_install(ngtcp2_callbacks *callbacks)
{
    callbacks->stream_open = take_stream;
    callbacks->recv_stream_data = take_bytes;
    callbacks->stream_reset = take_reset;
    callbacks->acked_stream_data_offset = take_acknowledgement;
    callbacks->extend_max_stream_data = take_window;
    callbacks->stream_close = take_close;
}
