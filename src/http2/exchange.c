/* exchange.c: takes what a stream's handlers write, and holds it to the same rules as the HTTP/1 codecs do.
 */
#include "http2/connection.h"

static const weir_http_fields no_trailers;

static int refuse_fields(struct stream *stream)
{
    return weir_ctx_fail(stream->ctx, WEIR_EINVAL,
                         "an HTTP field has a bad name, or a control character in its value");
}

static inline int finish(struct stream *stream)
{
    stream->writing = WRITE_DONE;
    stream->closing |= stream->cuts_request && !stream->got_end;
    stream_settle(stream);
    return 0;
}

/* Sends what a whole message has beyond its head. */
static inline int write_rest(struct stream *stream, const weir_bytes *body, const weir_http_fields *trailers)
{
    int err = 0;
    if (!stream->wrote_end && body->len)
        err = flow_bytes(stream, *body, !trailers->count);
    if (!err && !stream->wrote_end && trailers->count)
        err = flow_end(stream, trailers);
    return err ? err : finish(stream);
}

int write_continue(struct stream *stream)
{
    stream->continue_due = false;
    return flow_response(stream, &WEIR_HTTP_RESPONSE(.status = 100), 100, false);
}

/* Decides the framing of a final response. */
static inline void plan_response(struct stream *stream, const weir_http_response *response, int status,
                                 bool whole)
{
    uint64_t length = response->content_length ? response->content_length : UNKNOWN_LENGTH;
    stream_note_status(stream, status);
    stream->drops_body = !stream->is_tunnel && (stream->is_head || status == 204 || status == 304);
    if (stream->is_tunnel || status == 204)
        length = UNKNOWN_LENGTH;
    else if (whole && status != 304 && (response->body.len || !stream->is_head || !response->content_length))
        length = response->body.len;
    else if (response->bodiless && !stream->drops_body)
        length = 0;
    stream->stated_length = stream->promised_bytes = length;
    stream->wrote_end = stream->drops_body || (!length && !(whole && response->trailers.count));
    stream->writing = WRITE_BODY;
    /* A client that was not told to continue may never send the body. */
    if (!stream->got_end && !stream->is_tunnel)
        stream->cuts_request = stream->continue_due || stream->is_connect ||
                               weir_http_has_token(response->fields, "connection", "close");
    stream->continue_due = false;
}

static inline int write_response(struct stream *stream, const weir_http_response *response, bool whole)
{
    int status = response->status ? response->status : 200;
    const char *why = stream->writing != WRITE_HEAD_DUE || !stream->got_head || stream->is_client
                          ? "no request awaits it"
                      : status < 100 || status > 999 ? "its status is bad"
                      : status == 101                ? "HTTP/2 has no upgrades"
                                                     : NULL;
    if (why)
        return weir_ctx_fail(stream->ctx, WEIR_EINVAL, "write an HTTP response: %s", why);
    if (!weir_http_fields_are_valid(response->fields) ||
        (whole && !weir_http_fields_are_valid(response->trailers)))
        return refuse_fields(stream);
    if (status < 200) {
        stream->continue_due &= status != 100;
        return flow_response(stream, response, status, false);
    }
    /* A success that streams may depend on the body. */
    int err = stream->continue_due && !whole && status / 100 == 2 ? write_continue(stream) : 0;
    if (err)
        return err;
    plan_response(stream, response, status, whole);
    if (whole && !stream->wrote_end && !stream->is_tunnel && !response->trailers.count &&
        flow_small_response(stream, response, status))
        return finish(stream);
    err = flow_response(stream, response, status, stream->wrote_end);
    return err || !whole || stream->is_tunnel ? err
                                              : write_rest(stream, &response->body, &response->trailers);
}

static bool draft_request(const struct stream *stream, const weir_http_request *request, struct draft *draft)
{
    weir_bytes method = request->method.len ? request->method : LITERAL("GET");
    weir_bytes target = request->target.len ? request->target : LITERAL("/");
    weir_bytes scheme = request->scheme.len             ? request->scheme
                        : stream->connection->is_secure ? LITERAL("https")
                                                        : LITERAL("http");
    const weir_bytes *host = request->authority.len ? NULL : weir_http_find(request->fields, "host");
    weir_bytes authority = stream->is_connect ? target : host ? *host : request->authority;
    draft_add(draft, LITERAL(":method"), method);
    if (authority.len)
        draft_add(draft, LITERAL(":authority"), authority);
    if (!stream->is_connect) {
        draft_add(draft, LITERAL(":scheme"), scheme);
        draft_add(draft, LITERAL(":path"), target);
    }
    return weir_http_is_token(&method) && weir_http_is_token(&scheme) && is_target(&target) &&
           is_authority(&authority);
}

/* The server may have stated or lowered its limit since a stream was opened. */
static bool may_begin_stream(const struct connection *connection)
{
    if (connection->open_streams <= connection->peer_max_streams)
        return true;
    size_t begun = 0;
    const struct stream *stream;
    TAILQ_FOREACH (stream, &connection->streams, link)
        begun += stream->open && stream->id;
    return begun < connection->peer_max_streams;
}

/* The head goes at once, since streams must begin in the order of their identifiers. */
static int write_request(struct stream *stream, const weir_http_request *request, bool whole)
{
    struct connection *connection = stream->connection;
    if (stream->writing != WRITE_HEAD_DUE || !stream->is_client)
        return weir_ctx_fail(stream->ctx, WEIR_EINVAL, "a client's HTTP/2 stream takes one request");
    if (!may_begin_stream(connection))
        return weir_ctx_fail(stream->ctx, WEIR_EAGAIN, "the HTTP/2 server takes no more streams at once");
    stream->is_head = weir_bytes_equal_text(&request->method, "HEAD");
    stream->is_connect = weir_bytes_equal_text(&request->method, "CONNECT");
    struct draft draft = {.fields = request->fields, .drops_host = true};
    if (!draft_request(stream, request, &draft))
        return weir_ctx_fail(stream->ctx, WEIR_EINVAL, "an HTTP request has a bad method, target or host");
    if (!weir_http_fields_are_valid(request->fields) ||
        (whole && !weir_http_fields_are_valid(request->trailers)))
        return refuse_fields(stream);

    uint64_t length = stream->is_connect        ? UNKNOWN_LENGTH
                      : whole                   ? request->body.len
                      : request->bodiless       ? 0
                      : request->content_length ? request->content_length
                                                : UNKNOWN_LENGTH;
    stream->promised_bytes = draft.content_length = length;
    /* RFC 9110 8.6: only a method that expects a body states that it has none. */
    draft.states_length = length ? length != UNKNOWN_LENGTH
                                 : weir_bytes_equal_text(&request->method, "POST") ||
                                       weir_bytes_equal_text(&request->method, "PUT") ||
                                       weir_bytes_equal_text(&request->method, "PATCH");
    stream->wrote_end = !length && !(whole && request->trailers.count);
    stream->writing = WRITE_BODY;
    connection->last_id += connection->last_id ? 2 : 1;
    stream_set_id(stream, connection->last_id);
    send_fields(connection, stream->id, &draft, stream->wrote_end);
    if (stream->wrote_end)
        flow_note_end(stream);
    return whole && !stream->is_connect ? write_rest(stream, &request->body, &request->trailers) : 0;
}

static int write_piece(struct stream *stream, weir_msg piece, uint64_t len)
{
    if (!len || (stream->writing == WRITE_BODY && stream->drops_body))
        return 0;
    if (stream->writing != WRITE_BODY)
        return weir_ctx_fail(stream->ctx, WEIR_EINVAL, "an HTTP body piece has no head before it");
    if (len > stream->promised_bytes)
        return weir_ctx_fail(stream->ctx, WEIR_ETOOLONG, "an HTTP body goes beyond its stated length");
    const weir_bytes *parts;
    size_t count;
    int err = 0;
    if (weir_msg_parts(piece, &parts, &count))
        for (size_t i = 0; i < count && !err; i++)
            err = flow_bytes(stream, parts[i], false);
    else
        err = ((const weir_file_range *)piece.value)->file ? flow_queue(stream, piece) : WEIR_EINVAL;
    if (!err && stream->promised_bytes != UNKNOWN_LENGTH)
        stream->promised_bytes -= len;
    return err;
}

static int write_end(struct stream *stream, const weir_http_fields *trailers)
{
    if (stream->writing != WRITE_BODY)
        return weir_ctx_fail(stream->ctx, WEIR_EINVAL, "an HTTP end has no head before it");
    if (!stream->drops_body && stream->promised_bytes && stream->promised_bytes != UNKNOWN_LENGTH)
        return weir_ctx_fail(stream->ctx, WEIR_ETRUNCATED, "an HTTP body ends before its stated length");
    if (!weir_http_fields_are_valid(*trailers))
        return refuse_fields(stream);
    int err = stream->wrote_end ? 0 : flow_end(stream, stream->is_tunnel ? &no_trailers : trailers);
    return err ? err : finish(stream);
}

static inline bool takes_writes(const struct stream *stream)
{
    return !stream->closing && (stream->open || stream->wrote_end);
}

int write_message(weir_ctx *ctx, weir_msg msg)
{
    struct stream *stream = weir_ctx_state(ctx);
    if (msg.type == &weir_marker_type)
        return stream->connection && (stream->open || stream->sent_end) ? flow_queue(stream, msg)
                                                                        : WEIR_ECLOSED;
    if (!takes_writes(stream))
        return WEIR_ECLOSED;
    const weir_http_response *response = weir_msg_http_response(msg);
    if (response)
        return write_response(stream, response, weir_msg_http_is_whole(msg));
    uint64_t len;
    if (weir_msg_http_piece(msg, &len))
        return write_piece(stream, msg, len);
    /* After the end of a request to CONNECT, the tunnel's bytes are still to come. */
    if (msg.type == &weir_http_end_type)
        return stream->is_connect && stream->is_client ? 0 : write_end(stream, msg.value);
    const weir_http_request *request = weir_msg_http_request(msg);
    return request ? write_request(stream, request, weir_msg_http_is_whole(msg)) : WEIR_ETYPE;
}

int write_shutdown(weir_ctx *ctx)
{
    struct stream *stream = weir_ctx_state(ctx);
    return takes_writes(stream) && stream->writing == WRITE_BODY ? write_end(stream, &no_trailers) : 0;
}

int write_close(weir_ctx *ctx)
{
    struct stream *stream = weir_ctx_state(ctx);
    int err = 0;
    if (takes_writes(stream) && stream->is_tunnel) {
        err = write_shutdown(ctx);
    } else if (takes_writes(stream) && stream->writing == WRITE_HEAD_DUE && !stream->is_client) {
        weir_http_field type = weir_http_field_of("content-type", "text/plain");
        err = write_response(stream,
                             &WEIR_HTTP_RESPONSE(.status = 500, .fields = {&type, 1},
                                                 .body = weir_bytes_of_text(weir_http_reason(500))),
                             true);
    }
    /* Half a message must never look whole. */
    if (stream->writing != WRITE_DONE && !stream->wrote_end)
        stream_reset(stream, stream_abort_code(stream));
    stream->closing = true;
    stream_drop_input(stream);
    stream_settle(stream);
    return err;
}
