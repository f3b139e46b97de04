/* receive_head.c: gives a whole block of fields its meaning: a request, a response or trailers. */
#include "http2/connection.h"

enum {
    MAX_UNREAD_HEADS = 16, /* Interim responses, on a paused stream. */
    /* A stream that ends gives up its place at once, but its handlers may still be at work. Those of one that
     * has ended well have little left to do, though on an executor it waits behind later requests. */
    COSTLY_STREAMS_PER_PLACE = 2,
    LIVE_STREAMS_PER_PLACE = 32
};

HTTP2_COLD int receive_on_closed(struct connection *connection, uint32_t id, weir_http2_code code)
{
    return id <= connection->last_reset_id ? 0
                                           : connection_fail(connection, code, "a frame on a closed stream");
}

/* Turns a request away before it has a channel. A `status` of 0 means with no response. */
static HTTP2_COLD int turn_away(struct connection *connection, const struct frame *frame, int status,
                                weir_http2_code code, const char *why)
{
    weir_log(WEIR_LOG_DEBUG, "HTTP/2 request refused: %s", why);
    if (!connection_tolerate_waste(connection))
        return 0;
    if (status && !weir_channel_is_writable(connection->channel)) {
        send_reset(connection, frame->stream_id, WEIR_HTTP2_ENHANCE_YOUR_CALM);
        return 0;
    }
    if (status)
        send_response(connection, frame->stream_id, status, &(struct draft){.states_length = true}, true);
    if (!status || !(frame->flags & FLAG_END_STREAM))
        send_reset(connection, frame->stream_id, code);
    return 0;
}

static inline int take_request(struct connection *connection, const struct frame *frame,
                               const struct head *head)
{
    const weir_http2_options *options = &connection->config.http2;
    bool ends = frame->flags & FLAG_END_STREAM;
    connection->last_id = frame->stream_id;
    if (connection->phase == PHASE_LEAVING)
        return turn_away(connection, frame, 0, WEIR_HTTP2_REFUSED_STREAM, "the connection is closing");
    /* Until it acknowledges the limit, a client may not know it. */
    if (connection->open_streams >= options->max_streams && connection->settings_acknowledged)
        return connection_fail(connection, WEIR_HTTP2_PROTOCOL_ERROR, "too many streams are open");
    if (connection->open_streams >= options->max_streams ||
        connection->costly_streams / COSTLY_STREAMS_PER_PLACE >= options->max_streams ||
        connection->live_streams / LIVE_STREAMS_PER_PLACE >= options->max_streams)
        return turn_away(connection, frame, 0, WEIR_HTTP2_REFUSED_STREAM, "too many streams are at work");
    connection->last_taken_id = frame->stream_id;
    if (head->too_large)
        return turn_away(connection, frame, head->path_too_long ? 414 : 431, WEIR_HTTP2_NO_ERROR,
                         "its head is too large");
    weir_http_request request;
    const char *fault = head->fault ? head->fault : head_to_request(head, ends, &request);
    if (fault)
        return turn_away(connection, frame, 0, WEIR_HTTP2_PROTOCOL_ERROR, fault);

    struct stream *stream;
    int err = stream_new(connection, &stream, NULL);
    if (err == WEIR_ENOMEM)
        weir_log(WEIR_LOG_WARNING, "open an HTTP/2 stream: %s", weir_strerror(err));
    if (err)
        return turn_away(connection, frame, 0, WEIR_HTTP2_REFUSED_STREAM, "no channel could be made for it");
    stream_set_id(stream, frame->stream_id);
    stream->is_head = weir_bytes_equal_text(&request.method, "HEAD");
    stream->is_connect = weir_bytes_equal_text(&request.method, "CONNECT");
    stream->got_head = true;
    if (!ends) {
        stream->continue_due = head->expects_continue;
        stream->expected_bytes =
            head->has_length && !stream->is_connect ? head->content_length : UNKNOWN_LENGTH;
        stream->heard_ms = weir_loop_now_ms(connection->loop);
    }
    /* A pipeline that cannot be built aborts the channel, which resets the stream. */
    weir_carrier_start(stream->ctx, options->setup, options->handler, options->arg, NULL);
    stream_take_head(stream, weir_msg_of(&weir_http_request_type, &request), ends);
    return 0;
}

static int take_response(struct stream *stream, const struct head *head, bool ends)
{
    weir_http_response response;
    const char *fault = head_to_response(head, &response);
    if (fault)
        return stream_refuse(stream, WEIR_HTTP2_PROTOCOL_ERROR, WEIR_EPROTO, fault);
    if (stream->unread.count == MAX_UNREAD_HEADS)
        return stream_refuse(stream, WEIR_HTTP2_ENHANCE_YOUR_CALM, WEIR_ETOOLONG, "too many interim heads");
    int status = response.status;
    stream_note_status(stream, status);
    bool is_empty = status < 200 || stream->is_head || status == 204 || status == 304;
    if (status < 200 || status == 204 || stream->is_tunnel)
        response.content_length = 0;
    stream->expected_bytes = stream->is_tunnel  ? UNKNOWN_LENGTH
                             : is_empty         ? 0
                             : head->has_length ? head->content_length
                                                : UNKNOWN_LENGTH;
    if (ends && (status < 200 || (!is_empty && response.content_length)))
        return stream_refuse(stream, WEIR_HTTP2_PROTOCOL_ERROR, WEIR_ETRUNCATED, "it ends too soon");
    stream->got_head = status >= 200;
    stream->drops_trailers = response.bodiless = ends || is_empty;
    stream_take_head(stream, weir_msg_of(&weir_http_response_type, &response), ends);
    return 0;
}

static int take_on_stream(struct stream *stream, const struct head *head, bool ends)
{
    if (stream->got_end)
        return stream_refuse(stream, WEIR_HTTP2_STREAM_CLOSED, WEIR_EPROTO, "HEADERS after its end");
    if (head->too_large)
        return stream_refuse(stream, WEIR_HTTP2_ENHANCE_YOUR_CALM, WEIR_ETOOLONG, "its fields are too large");
    if (head->fault)
        return stream_refuse(stream, WEIR_HTTP2_PROTOCOL_ERROR, WEIR_EPROTO, head->fault);
    if (!stream->got_head)
        return take_response(stream, head, ends);
    if (stream->is_tunnel)
        return stream_refuse(stream, WEIR_HTTP2_PROTOCOL_ERROR, WEIR_EPROTO, "HEADERS in a tunnel");
    if (!ends || head->has_pseudo)
        return stream_refuse(stream, WEIR_HTTP2_PROTOCOL_ERROR, WEIR_EPROTO,
                             "its trailers do not end it, or have a pseudo-field");
    stream_take_end(stream, head->fields);
    return 0;
}

int receive_block(struct connection *connection, const struct frame *first, weir_bytes block)
{
    const weir_http_codec_options *codec = &connection->config.codec;
    uint32_t id = first->stream_id;
    bool is_new = id > connection->last_id;
    struct stream *stream = is_new ? NULL : stream_find(connection, id);
    struct head_limits limits = {codec->max_line_bytes, stream && stream->got_head ? codec->max_trailer_bytes
                                                                                   : codec->max_header_bytes};
    struct head_store store;
    struct head head;
    int err =
        head_inflate(&connection->inflater, block, limits, weir_ctx_pool(connection->ctx), &store, &head);
    if (connection->block.depends_on_itself)
        head.fault = "it depends on itself";
    if (err == WEIR_EPROTO)
        err = connection_fail(connection, WEIR_HTTP2_COMPRESSION_ERROR, "a head is badly compressed");
    else if (!err && is_new)
        err = take_request(connection, first, &head);
    else if (!err && stream)
        err = take_on_stream(stream, &head, first->flags & FLAG_END_STREAM);
    else if (!err)
        err =
            receive_on_closed(connection, id,
                              id == connection->last_id || connection->is_client ? WEIR_HTTP2_STREAM_CLOSED
                                                                                 : WEIR_HTTP2_PROTOCOL_ERROR);
    head_store_release(&store);
    return err;
}
