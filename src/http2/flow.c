/* flow.c: sends the streams' output as the windows and the socket allow (RFC 9113 5.2), taking turns.
 * What cannot go waits on its stream, where it counts toward that stream's water marks. */
#include "http2/connection.h"

enum {
    TURN_BYTES = 64 * 1024,
    QUEUED_MESSAGE_BYTES = 128 /* What a message costs to keep, or a peer could have millions of tiny ones. */
};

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
    weir_ctx_set_held(stream->ctx, stream->output.size_bytes + stream->output.count * QUEUED_MESSAGE_BYTES -
                                       (front_is_bytes ? stream->front_sent : 0));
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
    stream->front_sent = 0;
    count_held(stream);
}

void flow_note_end(struct stream *stream)
{
    stream->sent_end = true;
    if (stream->got_end)
        stream_retire(stream);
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
        flow_note_end(stream);
}

static inline void emit_response(struct stream *stream, const weir_http_response *response, int status,
                                 bool ends, const weir_bytes *body)
{
    struct draft draft;
    draft.fields = response->fields;
    draft.content_length = stream->stated_length;
    draft.body = body;
    draft.states_length = status >= 200 && stream->stated_length != UNKNOWN_LENGTH;
    draft.drops_host = false;
    send_response(stream->connection, stream->id, status, &draft, ends);
    if (ends || body)
        flow_note_end(stream);
}

static void emit_end(struct stream *stream, const weir_http_fields *trailers)
{
    if (trailers->count)
        send_fields(stream->connection, stream->id, &(struct draft){.fields = *trailers, .drops_host = true},
                    true);
    else
        send_data(stream->connection, stream->id, weir_bytes_of(NULL, 0), true);
    flow_note_end(stream);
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
    relay->channel = weir_channel_retain(weir_ctx_channel(stream->ctx));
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
    weir_buf bytes = weir_buf_in(weir_ctx_pool(stream->ctx));
    range.offset += stream->front_sent;
    range.len = len;
    int err = weir_file_range_read(&range, len, &bytes);
    if (!err)
        emit_bytes(stream, bytes.bytes, false);
    weir_buf_release(&bytes);
    return err;
}

static void emit_other(struct stream *stream, weir_msg msg)
{
    const weir_http_response *response = weir_msg_http_response(msg);
    if (response)
        emit_response(stream, response, response->status, response->bodiless, NULL);
    else
        emit_end(stream, weir_msg_http_end(msg));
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
            connection_look_soon(connection);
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
            weir_channel_abort(weir_ctx_channel(stream->ctx), err);
            return NULL;
        }
        stream->front_sent += len;
    } else {
        emit_other(stream, front);
    }
    if (stream->front_sent == total && weir_msg_queue_pop(&stream->output, &front)) {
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
    int err = weir_msg_queue_push(&stream->output, msg);
    if (err)
        return err;
    emit_due_markers(stream);
    count_held(stream);
    flow_wake(stream);
    flow_pump(stream->connection);
    return 0;
}

/* A head needs no window, but sent to a peer that is not reading, it would make way for more requests. */
int flow_response(struct stream *stream, const weir_http_response *response, int status, bool ends)
{
    if (!may_send_now(stream))
        return flow_queue(stream, weir_msg_of(&weir_http_response_type,
                                              &WEIR_HTTP_RESPONSE(.status = status, .bodiless = ends,
                                                                  .fields = response->fields)));
    emit_response(stream, response, status, ends, NULL);
    return 0;
}

bool flow_small_response(struct stream *stream, const weir_http_response *response, int status)
{
    if (response->body.len > MIN(allowance(stream), SMALL_PAYLOAD_BYTES) || !may_send_now(stream))
        return false;
    spend_windows(stream, response->body.len);
    emit_response(stream, response, status, false, &response->body);
    return true;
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
    return err || !ends ? err : flow_end(stream, &(weir_http_fields){NULL, 0});
}

int flow_end(struct stream *stream, const weir_http_fields *trailers)
{
    if (!may_send_now(stream))
        return flow_queue(stream, weir_msg_of(&weir_http_end_type, trailers));
    emit_end(stream, trailers);
    return 0;
}
