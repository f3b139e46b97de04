/* receive_head.c: takes a whole block of fields to its stream, and admits the stream that a request opens. */
#include "http2/connection.h"

enum {
    /* A stream that ends gives up its place at once, but its handlers may still be at work. Those of one that
     * has ended well have little left to do, though on an executor it waits behind later requests. */
    COSTLY_STREAMS_PER_PLACE = 2,
    LIVE_STREAMS_PER_PLACE = 32
};

/* RFC 9113 5.1 allows an error here, but does not demand one. A client raises none, because gRPC's own server
 * may end a stream twice when its deadline passes, and the connection's other calls would be lost. */
COLD int receive_on_closed(struct connection *connection, uint32_t id, weir_http2_code code)
{
    if (connection->is_client || id <= connection->last_reset_id)
        return 0;
    return connection_fail(connection, code, "a frame on a closed stream");
}

/* Returns the status that has gone, or 0. */
static int send_refusal(struct connection *connection, const struct frame *frame, int status,
                        weir_http2_code code)
{
    if (!connection_tolerate_waste(connection))
        return 0;
    if (status && !exchange_send_status(connection, frame->stream_id, status)) {
        code = WEIR_HTTP2_ENHANCE_YOUR_CALM;
        status = 0;
    }
    if (code != WEIR_HTTP2_NO_ERROR || !(frame->flags & FLAG_END_STREAM))
        send_reset(connection, frame->stream_id, code);
    return status;
}

/* Turns a request away before it has a channel. A `status` of 0 means with no response. */
static COLD void turn_away(struct connection *connection, const struct frame *frame,
                           const struct field_list *list, int status, int err, const char *why)
{
    weir_log_limited(WEIR_LOG_DEBUG, "HTTP/2 request refused: %s", why);
    /* RFC 9113 8.1.1: a malformed request is a stream error, whatever response goes before that. */
    weir_http2_code code = err == WEIR_EPROTO ? WEIR_HTTP2_PROTOCOL_ERROR
                           : status           ? WEIR_HTTP2_NO_ERROR
                                              : WEIR_HTTP2_REFUSED_STREAM;
    weir_http_stream http = connection->blank_http;
    http.framer = &exchange_framer;
    weir_http_stream_note_refusal(&http, (weir_http_fields){list->items, list->count},
                                  send_refusal(connection, frame, status, code), err, why);
}

/* A request that has yet to be found good, and so has no channel. */
struct newcomer {
    weir_http_stream http;
    struct connection *connection;
    const struct frame *frame;
    const struct field_list *list;
};

static void refuse_newcomer(weir_http_stream *http, int status, int err, const char *why)
{
    const struct newcomer *newcomer = CONTAINER_OF(http, struct newcomer, http);
    turn_away(newcomer->connection, newcomer->frame, newcomer->list, status, err, why);
}

static void admit_newcomer(weir_http_stream *http, weir_msg request)
{
    const struct newcomer *newcomer = CONTAINER_OF(http, struct newcomer, http);
    struct connection *connection = newcomer->connection;
    const weir_http2_options *options = &connection->config.http2;
    struct stream *stream;
    int err = stream_new(connection, http, &stream, NULL);
    if (err) {
        if (err == WEIR_ENOMEM)
            weir_log_limited(WEIR_LOG_WARNING, "open an HTTP/2 stream: %s", weir_strerror(err));
        turn_away(connection, newcomer->frame, newcomer->list, 0, err, "no channel could be made for it");
        return;
    }
    stream_begin(stream, newcomer->frame->stream_id);
    if (http->reading != WEIR_HTTP_ENDED)
        stream->heard_ms = weir_loop_now_ms(connection->loop);
    /* A pipeline that cannot be built aborts the channel, which resets the stream. */
    if (LIKELY(!connection->config.codec.on_summary) || weir_http_stream_observe(&stream->http) == 0)
        weir_carrier_start(stream->http.ctx, options->setup, options->handler, options->arg, NULL);
    stream_take_head(stream, request);
}

/* Turns the request away unless the connection has room for it. */
static inline bool has_room(struct connection *connection, const struct frame *frame,
                            const struct field_list *list)
{
    size_t places = connection->config.http2.max_streams;
    if (connection->phase == PHASE_LEAVING)
        turn_away(connection, frame, list, 0, WEIR_EAGAIN, "the connection is closing");
    /* Until it acknowledges the limit, a client may not know it. */
    else if (connection->open_streams >= places && connection->settings_acknowledged)
        connection_fail(connection, WEIR_HTTP2_PROTOCOL_ERROR, "too many streams are open");
    else if (connection->open_streams >= places ||
             connection->costly_streams / COSTLY_STREAMS_PER_PLACE >= places ||
             connection->live_streams / LIVE_STREAMS_PER_PLACE >= places)
        turn_away(connection, frame, list, 0, WEIR_EAGAIN, "too many streams are at work");
    else
        return true;
    return false;
}

static inline void take_request(struct connection *connection, const struct frame *frame,
                                const struct field_list *list)
{
    static const weir_http_framer framer =
        WEIR_HTTP_FRAMER(.take = admit_newcomer, .refuse = refuse_newcomer, .version = 20);
    connection->last_id = frame->stream_id;
    if (!has_room(connection, frame, list))
        return;
    connection->last_taken_id = frame->stream_id;
    if (list->too_large) {
        turn_away(connection, frame, list, field_list_refusal(list), WEIR_ETOOLONG, "its head is too large");
    } else if (connection->block.depends_on_itself) {
        turn_away(connection, frame, list, 0, WEIR_EPROTO, "it depends on itself");
    } else {
        struct newcomer newcomer = {connection->blank_http, connection, frame, list};
        newcomer.http.framer = &framer;
        newcomer.http.never_indexed_in = list->never_indexed;
        weir_http_stream_read_fields(&newcomer.http, list->items, list->kinds, list->count,
                                     frame->flags & FLAG_END_STREAM);
    }
}

/* A stream that is closing wants no more of its input, so how that ends is not checked. */
void receive_end(struct stream *stream)
{
    if (stream->service == SERVICE_RUNNING)
        weir_http_stream_read_end(&stream->http);
    else
        stream_take_end(stream, NULL);
}

static void take_on_stream(struct stream *stream, const struct field_list *list, bool ends)
{
    stream->http.never_indexed_in = list->never_indexed;
    if (stream_got_end(stream))
        stream_refuse(stream, WEIR_HTTP2_STREAM_CLOSED, WEIR_EPROTO, "HEADERS after its end");
    else if (list->too_large)
        exchange_refuse(stream, 431, WEIR_HTTP2_ENHANCE_YOUR_CALM, WEIR_ETOOLONG, "its fields are too large");
    else if (stream->connection->block.depends_on_itself)
        stream_refuse(stream, WEIR_HTTP2_PROTOCOL_ERROR, WEIR_EPROTO, "it depends on itself");
    else if (ends && stream->service != SERVICE_RUNNING)
        receive_end(stream);
    else
        weir_http_stream_read_fields(&stream->http, list->items, list->kinds, list->count, ends);
}

int receive_block(struct connection *connection, const struct frame *first, weir_bytes block)
{
    const weir_http_codec_options *codec = &connection->config.codec;
    uint32_t id = first->stream_id;
    bool is_new = id > connection->last_id;
    struct stream *stream = is_new ? NULL : stream_find(connection, id);
    size_t max_bytes = stream && stream_got_head(stream) ? codec->max_trailer_bytes : codec->max_header_bytes;
    struct field_list list;
    int err = hpack_decode(&connection->decoder, block, max_bytes, weir_ctx_pool(connection->ctx), &list);
    if (err == WEIR_EPROTO)
        err = connection_fail(connection, WEIR_HTTP2_COMPRESSION_ERROR, "a head is badly compressed");
    else if (!err && is_new)
        take_request(connection, first, &list);
    else if (!err && stream)
        take_on_stream(stream, &list, first->flags & FLAG_END_STREAM);
    else if (!err)
        receive_on_closed(connection, id,
                          id == connection->last_id ? WEIR_HTTP2_STREAM_CLOSED : WEIR_HTTP2_PROTOCOL_ERROR);
    field_list_release(&list);
    return err;
}
