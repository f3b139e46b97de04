/* flow.c: sends the streams' output as the windows and the socket allow (RFC 9113 5.2), taking turns.
 * What cannot go waits on its stream, where it counts toward that stream's water marks. */
#include "http2/connection.h"

enum { TURN_BYTES = 64 * 1024 };

/* A queued head that does not end its stream. It is kept as an end is, which is also a list of fields, and
 * stands in the queue for any list that does. */

static int keep_head(const void *fields, void **kept)
{
    return weir_http_end_type.keep(fields, kept);
}

static void release_head(void *kept)
{
    weir_http_end_type.release(kept);
}

static size_t size_of_head(const void *fields)
{
    return weir_http_end_type.size(fields);
}

static const weir_msg_type head_type =
    WEIR_MSG_TYPE(.name = "HTTP/2 head", .keep = keep_head, .release = release_head, .size = size_of_head);

static inline bool has_room(const struct connection *connection)
{
    return connection->phase != PHASE_ENDED && weir_channel_is_writable(connection->channel);
}

static inline bool may_send_now(const struct stream *stream)
{
    return !stream->output.count && has_room(stream->connection);
}

static inline size_t allowance(const struct stream *stream)
{
    int64_t window = MIN(stream->send_window, stream->connection->send_window);
    return window > 0 ? (size_t)MIN(window, TURN_BYTES) : 0;
}

static void count_held(struct stream *stream)
{
    bool front_is_bytes = weir_msg_queue_peek(&stream->output).type == &weir_bytes_type;
    weir_ctx_set_held(stream->http.ctx, stream->output.size_bytes +
                                            stream->output.count * QUEUED_MESSAGE_BYTES -
                                            (front_is_bytes ? stream->front_sent : 0));
    stream_count_memory(stream);
}

static void wait_in(struct stream *stream, struct stream_list *list)
{
    if (stream->turn_list)
        TAILQ_REMOVE(stream->turn_list, stream, turn_link);
    stream->turn_list = list;
    if (list)
        TAILQ_INSERT_TAIL(list, stream, turn_link);
}

void flow_wake(struct stream *stream)
{
    if (stream->output.count && !stream->turn_list)
        wait_in(stream, &stream->connection->ready);
}

void flow_discard(struct stream *stream)
{
    if (!stream->output.count)
        return;
    wait_in(stream, NULL);
    weir_msg_queue_clear(&stream->output);
    stream->output_file_bytes = 0;
    stream->front_sent = 0;
    count_held(stream);
}

static inline void spend_windows(struct stream *stream, size_t len)
{
    stream->send_window -= (int64_t)len;
    stream->connection->send_window -= (int64_t)len;
}

static inline void emit_bytes(struct stream *stream, weir_bytes bytes, bool ends)
{
    spend_windows(stream, bytes.len);
    send_data(stream->connection, stream->id, bytes, ends);
    if (ends)
        stream_move(stream, MOVE_SEND_END);
}

static inline void emit_head(struct stream *stream, weir_http_fields fields, const weir_bytes *body,
                             bool ends)
{
    send_fields(stream->connection, stream->id, fields, stream->http.never_indexed_out, body, ends && !body);
    if (ends)
        stream_move(stream, MOVE_SEND_END);
}

static void emit_end(struct stream *stream, weir_http_fields last_fields)
{
    if (last_fields.count)
        emit_head(stream, last_fields, NULL, true);
    else
        emit_bytes(stream, weir_bytes_of(NULL, 0), true);
}

/* A stream's marker, while one of the connection's stands for it. */
struct relay {
    weir_channel *channel;
    weir_msg marker;
};

static void relay_done(void *arg, int status)
{
    struct relay *relay = arg;
    if (!status)
        weir_marker_reached(relay->marker);
    weir_msg_release(&relay->marker);
    weir_ctx *carrier = weir_pipeline_find_handler(relay->channel, &stream_carrier);
    if (carrier) {
        struct stream *stream = weir_ctx_state(carrier);
        stream->marks--;
        stream_settle(stream);
    }
    weir_channel_release(relay->channel);
    weir_free(relay);
}

/* If this fails the marker is dropped, which its callback is told. */
static void emit_marker(struct stream *stream, weir_msg marker)
{
    struct relay *relay = weir_calloc(1, sizeof *relay);
    if (!relay)
        return;
    if (weir_msg_keep(marker, &relay->marker) || weir_ctx_mark(stream->connection->ctx, relay_done, relay)) {
        weir_msg_release(&relay->marker);
        weir_free(relay);
        return;
    }
    relay->channel = weir_channel_retain(weir_ctx_channel(stream->http.ctx));
    stream->marks++;
}

/* A marker needs no room, and must be on its way before a connection that has no more streams closes. */
static void emit_due_markers(struct stream *stream)
{
    weir_msg marker;
    while (weir_msg_queue_peek(&stream->output).type == &weir_marker_type &&
           weir_msg_queue_pop(&stream->output, &marker)) {
        emit_marker(stream, marker);
        weir_msg_release(&marker);
    }
}

/* Frames need the bytes, and a mapped file that shrinks would raise SIGBUS. */
static int emit_file(struct stream *stream, weir_file_range range, size_t len)
{
    weir_buf bytes = weir_buf_in(weir_ctx_pool(stream->http.ctx));
    range.offset += stream->front_sent;
    range.len = len;
    int err = weir_file_range_read(&range, len, &bytes);
    if (!err)
        emit_bytes(stream, bytes.bytes, false);
    weir_buf_release(&bytes);
    return err;
}

/* Sends the front of the queue, or some of it, and returns where the stream is to wait for its next turn. */
static struct stream_list *take_turn(struct stream *stream)
{
    struct connection *connection = stream->connection;
    weir_msg front = weir_msg_queue_peek(&stream->output);
    uint64_t total = 0;
    if (weir_msg_http_piece(front, &total)) {
        size_t len = MIN(allowance(stream), total - stream->front_sent);
        if (!len && connection->input_ended)
            connection_check_soon(connection);
        if (!len)
            return stream->send_window > 0 ? &connection->starved : NULL;
        const weir_bytes *bytes = weir_msg_bytes(front);
        int err = 0;
        if (bytes)
            emit_bytes(stream, (weir_bytes){bytes->data + stream->front_sent, len, bytes->block}, false);
        else
            err = emit_file(stream, *(const weir_file_range *)front.value, len);
        if (err) {
            stream_reset(stream, WEIR_HTTP2_INTERNAL_ERROR);
            weir_channel_abort(weir_ctx_channel(stream->http.ctx), err);
            return NULL;
        }
        stream->front_sent += len;
    } else if (front.type == &head_type) {
        emit_head(stream, *(const weir_http_fields *)front.value, NULL, false);
    } else {
        emit_end(stream, *weir_msg_http_end(front));
    }
    size_t size_before = stream->output.size_bytes;
    if (stream->front_sent == total && weir_msg_queue_pop(&stream->output, &front)) {
        if (front.type == &weir_file_range_type)
            stream->output_file_bytes -= size_before - stream->output.size_bytes;
        weir_msg_release(&front);
        stream->front_sent = 0;
        emit_due_markers(stream);
    }
    stream->sent_ms = weir_loop_now_ms(connection->loop);
    count_held(stream);
    stream_settle(stream);
    return stream->output.count ? &connection->ready : NULL;
}

void flow_pump(struct connection *connection)
{
    while (has_room(connection)) {
        struct stream *stream = connection->send_window > 0 ? TAILQ_FIRST(&connection->starved) : NULL;
        if (!stream)
            stream = TAILQ_FIRST(&connection->ready);
        if (!stream)
            return;
        wait_in(stream, take_turn(stream));
    }
}

int flow_queue(struct stream *stream, weir_msg msg)
{
    if (!stream->output.count)
        stream->sent_ms = weir_loop_now_ms(stream->connection->loop);
    size_t size_before = stream->output.size_bytes;
    int err = weir_msg_queue_push(&stream->output, msg);
    if (err)
        return err;
    if (msg.type == &weir_file_range_type)
        stream->output_file_bytes += stream->output.size_bytes - size_before;
    emit_due_markers(stream);
    count_held(stream);
    flow_wake(stream);
    flow_pump(stream->connection);
    return 0;
}

/* A head needs no window, but sent to a peer that is not reading, it would make way for more requests. */
int flow_head(struct stream *stream, weir_http_fields fields, const weir_bytes *body, bool ends)
{
    if (!may_send_now(stream)) {
        int err = flow_queue(stream, weir_msg_of(ends && !body ? &weir_http_end_type : &head_type, &fields));
        return err || !body ? err : flow_bytes(stream, *body, ends);
    }
    if (body && (!ends || body->len > MIN(allowance(stream), SMALL_PAYLOAD_BYTES))) {
        emit_head(stream, fields, NULL, false);
        return flow_bytes(stream, *body, ends);
    }
    spend_windows(stream, body ? body->len : 0);
    emit_head(stream, fields, body, ends);
    return 0;
}

int flow_bytes(struct stream *stream, weir_bytes bytes, bool ends)
{
    for (size_t len; bytes.len && may_send_now(stream) && (len = allowance(stream));) {
        weir_bytes part = weir_bytes_take(&bytes, len);
        emit_bytes(stream, part, ends && !bytes.len);
    }
    if (!bytes.len)
        return 0;
    int err = flow_queue(stream, weir_msg_of_bytes(&bytes));
    return err || !ends ? err : flow_end(stream, (weir_http_fields){NULL, 0});
}

int flow_end(struct stream *stream, weir_http_fields trailers)
{
    if (!may_send_now(stream))
        return flow_queue(stream, weir_msg_of(&weir_http_end_type, &trailers));
    emit_end(stream, trailers);
    return 0;
}
