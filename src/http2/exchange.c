/* exchange.c: joins a stream to its HTTP half (weir/http/rules.h), which decides what is sent and what the
 * handlers read. */
#include "http2/connection.h"

enum { MAX_UNREAD_HEADS = 16 }; /* Interim responses, on a paused stream. */

static inline struct stream *stream_of(weir_http_stream *http)
{
    return CONTAINER_OF(http, struct stream, http);
}

/* A request's head goes at once, since streams must begin in the order of their identifiers. */
static NOINLINE int send_request(struct stream *stream, weir_http_fields fields, const weir_bytes *body,
                                 bool ends)
{
    struct connection *connection = stream->connection;
    connection->last_id += connection->last_id ? 2 : 1;
    stream_begin(stream, connection->last_id);
    send_fields(connection, stream->id, fields, stream->http.never_indexed_out, NULL, ends && !body);
    if (body)
        return flow_bytes(stream, *body, ends);
    if (ends)
        stream_move(stream, MOVE_SEND_END);
    return 0;
}

static int send_head(weir_http_stream *http, weir_http_fields fields, const weir_bytes *body, bool ends)
{
    struct connection *connection = stream_of(http)->connection;
    if (UNLIKELY(!ends && connection->draining)) /* The response may be one that has to be asked to end. */
        connection_check_soon(connection);
    struct stream *stream = stream_of(http);
    int err =
        http->is_client ? send_request(stream, fields, body, ends) : flow_head(stream, fields, body, ends);
    /* The head counts as written, so a body could otherwise follow without it. */
    if (UNLIKELY(err)) {
        stream_reset(stream, stream_abort_code(stream));
        weir_channel_abort(weir_ctx_channel(http->ctx), err);
    }
    return err;
}

static int send_piece(weir_http_stream *http, weir_msg piece)
{
    const weir_bytes *parts;
    size_t count;
    if (!weir_msg_parts(piece, &parts, &count))
        return ((const weir_file_range *)piece.value)->file ? flow_queue(stream_of(http), piece)
                                                            : WEIR_EINVAL;
    int err = 0;
    for (size_t i = 0; i < count && !err; i++)
        err = flow_bytes(stream_of(http), parts[i], false);
    return err;
}

static int send_end(weir_http_stream *http, weir_http_fields trailers)
{
    return flow_end(stream_of(http), trailers);
}

/* A tunnel that opens during a drain has yet to be asked to close. */
static void note_tunnel(struct stream *stream)
{
    if (stream->connection->draining)
        connection_check_soon(stream->connection);
}

static void take(weir_http_stream *http, weir_msg msg)
{
    struct stream *stream = stream_of(http);
    if (weir_msg_http_end(msg)) {
        stream_take_end(stream, weir_msg_http_end(msg));
    } else if (stream->unread.count == MAX_UNREAD_HEADS) {
        stream_refuse(stream, WEIR_HTTP2_ENHANCE_YOUR_CALM, WEIR_ETOOLONG, "too many interim heads");
    } else {
        if (http->is_tunnel)
            note_tunnel(stream);
        stream_take_head(stream, msg);
    }
}

static void refuse(weir_http_stream *http, int status, int err, const char *why)
{
    exchange_refuse(stream_of(http), status,
                    err == WEIR_ENOMEM ? WEIR_HTTP2_INTERNAL_ERROR : WEIR_HTTP2_PROTOCOL_ERROR, err, why);
}

const weir_http_framer exchange_framer =
    WEIR_HTTP_FRAMER(.send_head = send_head, .send_piece = send_piece, .send_end = send_end, .take = take,
                     .refuse = refuse, .version = 20);

/* Refusals */

/* Stands for a stream that has no channel, or whose handlers have no say. */
struct bare_stream {
    weir_http_stream http;
    uint32_t id;
};

static int send_bare_head(weir_http_stream *http, weir_http_fields fields, const weir_bytes *body, bool ends)
{
    send_fields(weir_ctx_state(http->ctx), CONTAINER_OF(http, struct bare_stream, http)->id, fields, 0, NULL,
                ends);
    return 0;
}

COLD bool exchange_send_status(struct connection *connection, uint32_t id, int status)
{
    static const weir_http_framer framer = WEIR_HTTP_FRAMER(.send_head = send_bare_head);
    struct bare_stream bare = {connection->blank_http, id};
    bare.http.framer = &framer;
    return weir_channel_is_writable(connection->channel) &&
           weir_http_stream_write(&bare.http, weir_msg_of(&weir_http_whole_response_type,
                                                          &WEIR_HTTP_RESPONSE(.status = status))) == 0;
}

/* RFC 9113 8.1.1 allows a response before the reset. Without one, Go's client repeats its request. */
COLD void exchange_refuse(struct stream *stream, int status, weir_http2_code code, int err, const char *why)
{
    if (!stream->http.is_client && stream->http.writing == WEIR_HTTP_HEAD_DUE &&
        exchange_send_status(stream->connection, stream->id, status))
        weir_http_stream_note_refusal(&stream->http, (weir_http_fields){NULL, 0}, status, err, why);
    stream_refuse(stream, code, err, why);
}

/* The carrier's outbound hooks */

static inline bool may_send(const struct stream *stream)
{
    return stream->service == SERVICE_RUNNING &&
           (stream_has_place(stream) ||
            (stream->state == STREAM_CLOSED && stream->http.writing != WEIR_HTTP_ENDED));
}

static inline int follow_write(struct stream *stream, int err)
{
    if (stream->http.writing == WEIR_HTTP_ENDED) {
        if (stream->http.cuts_request && stream->service == SERVICE_RUNNING)
            stream->service = SERVICE_CLOSING;
        stream_settle(stream);
    }
    if (CHECKS_INVARIANTS)
        stream_check(stream);
    return err;
}

/* The server may have stated or lowered its limit since a stream was opened. */
static bool may_begin_stream(const struct connection *connection)
{
    if (connection->open_streams <= connection->peer_max_streams)
        return true;
    size_t begun = 0;
    const struct stream *stream;
    TAILQ_FOREACH (stream, &connection->streams, link)
        begun += stream_has_place(stream) && stream->id;
    return begun < connection->peer_max_streams;
}

static NOINLINE int write_other(struct stream *stream, weir_msg msg)
{
    uint64_t len;
    bool is_body = weir_msg_http_piece(msg, &len) || weir_msg_http_end(msg);
    if (msg.type == &weir_marker_type)
        return stream->connection && stream->state <= STREAM_CLOSED ? flow_queue(stream, msg) : WEIR_ECLOSED;
    if (is_body && stream->state == STREAM_ABANDONED && stream->service == SERVICE_RUNNING)
        return 0;
    if (!may_send(stream))
        return WEIR_ECLOSED;
    if (stream->state == STREAM_IDLE && weir_msg_http_request(msg) && !may_begin_stream(stream->connection))
        return weir_ctx_fail(stream->http.ctx, WEIR_EAGAIN,
                             "the HTTP/2 server takes no more streams at once");
    uint64_t body_ms = stream->http.body_timeout_ms, stall_ms = stream->http.stall_timeout_ms;
    int err = weir_http_stream_write(&stream->http, msg);
    if (stream_has_place(stream) &&
        (body_ms != stream->http.body_timeout_ms || stall_ms != stream->http.stall_timeout_ms))
        connection_check_soon(stream->connection);
    return follow_write(stream, err);
}

int exchange_write(weir_ctx *ctx, weir_msg msg)
{
    struct stream *stream = weir_ctx_state(ctx);
    if (!weir_msg_http_response(msg))
        return write_other(stream, msg);
    if (stream->service != SERVICE_RUNNING || !stream_has_place(stream))
        return WEIR_ECLOSED;
    int err = weir_http_stream_write(&stream->http, msg);
    if (UNLIKELY(stream->http.is_tunnel) && !err) {
        note_tunnel(stream);
        stream_deliver_soon(stream); /* Bytes may have waited for the upgrade. */
    }
    return follow_write(stream, err);
}

int exchange_shutdown(weir_ctx *ctx)
{
    struct stream *stream = weir_ctx_state(ctx);
    return may_send(stream) ? follow_write(stream, weir_http_stream_shutdown(&stream->http)) : 0;
}

int exchange_close(weir_ctx *ctx)
{
    struct stream *stream = weir_ctx_state(ctx);
    int err = may_send(stream) ? weir_http_stream_close(&stream->http) : 0;
    if (!stream->http.sent_end)
        stream_reset(stream, stream_abort_code(stream));
    stream->service = MAX(stream->service, SERVICE_CLOSING);
    stream_drop_input(stream);
    stream_settle(stream);
    return err;
}
