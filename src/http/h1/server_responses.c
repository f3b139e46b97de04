/* server_responses.c: writes an HTTP/1 server's responses, and decides how each is framed. */
#include "http/h1/server.h"

#include <weir/channel/pipeline.h>

/* How the body of a response goes. */
static inline enum http_sending sending_of(const struct exchange *exchange, enum http_sequel sequel,
                                           uint64_t length)
{
    if (sequel == HTTP_SEQUEL_HEAD || sequel == HTTP_SEQUEL_TUNNEL)
        return HTTP_SEND_NOTHING;
    if (sequel != HTTP_SEQUEL_BODY)
        return HTTP_SEND_DROPPED;
    if (length != HTTP_UNKNOWN_LENGTH)
        return HTTP_SEND_COUNTED;
    return exchange->is_http10 ? HTTP_SEND_UNTIL_CLOSE : HTTP_SEND_CHUNKED;
}

static inline uint8_t *put_status_line(uint8_t *p, int status, const weir_bytes *reason)
{
    if (status == 200 && !reason->len)
        return HTTP_PUT(p, "HTTP/1.1 200 OK\r\n");
    p = HTTP_PUT(p, "HTTP/1.1 ");
    *p++ = (uint8_t)('0' + status / 100);
    *p++ = (uint8_t)('0' + status / 10 % 10);
    *p++ = (uint8_t)('0' + status % 10);
    *p++ = ' ';
    weir_bytes phrase = reason->len ? *reason : weir_bytes_of_text(weir_http_reason(status));
    return HTTP_PUT(http_put_bytes(p, &phrase), "\r\n");
}

/* Decides whether the connection outlives this final response, and tells the client. */
static inline uint8_t *put_connection(uint8_t *p, struct exchange *exchange, const struct http_said *said,
                                      enum http_sending mode)
{
    exchange->cut_body = http_cuts_request(exchange->method, exchange->continue_due, said->close) ||
                         mode == HTTP_SEND_UNTIL_CLOSE;
    exchange->last |= exchange->cut_body;
    exchange->continue_due = false;
    if (exchange->last)
        return said->close ? p : HTTP_PUT(p, "Connection: close\r\n");
    return exchange->is_http10 && !said->keep_alive ? HTTP_PUT(p, "Connection: keep-alive\r\n") : p;
}

static COLD void switch_protocols(weir_ctx *ctx, struct server *server)
{
    server->reading = READ_STOPPED;
    server->answering = ANSWER_NONE_DUE;
    weir_pipeline_remove(ctx);
    http_announce_upgrade(ctx);
}

/* Writes a head, and with it the body of a whole response. */
static int write_head(weir_ctx *ctx, struct server *server, const weir_http_response *response, bool whole)
{
    struct exchange *exchange = &server->exchange;
    int status = http_status_of(response);
    enum http_sequel sequel = http_sequel_of(exchange->method, status);
    uint64_t length = http_response_length(response, sequel, whole);
    enum http_sending mode = sending_of(exchange, sequel, length);
    size_t body_len = whole && mode == HTTP_SEND_COUNTED ? response->body.len : 0;
    weir_bytes small = weir_bytes_of(response->body.data, body_len <= HTTP_SMALL_BODY_BYTES ? body_len : 0);

    struct http_draft draft;
    struct http_said said = {0};
    uint8_t *p = http_draft_begin(&draft, ctx,
                                  HTTP_FIXED_HEAD_BYTES + response->reason.len + server->name_len +
                                      server->alt_svc_len + http_fields_size(response->fields) + small.len);
    if (!p)
        return WEIR_ENOMEM;
    bool continues = http_continues_first(exchange->continue_due, status, whole);
    if (continues)
        p = HTTP_PUT(p, "HTTP/1.1 100 Continue\r\n\r\n");
    p = http_put_fields(put_status_line(p, status, &response->reason), response->fields, &said);
    if (!p)
        return http_refuse_fields(&draft, ctx);
    if (continues || status == 100)
        exchange->continue_due = false;
    if (status >= 200 && !said.date)
        p = HTTP_PUT(
            http_put(HTTP_PUT(p, "Date: "), weir_http_date_now(weir_ctx_loop(ctx)), WEIR_HTTP_DATE_LEN),
            "\r\n");
    if (status >= 200 && !said.server && server->name_len)
        p = HTTP_PUT(http_put(HTTP_PUT(p, "Server: "), server->name, server->name_len), "\r\n");
    if (UNLIKELY(server->alt_svc_len) && status >= 200 && !weir_http_find(response->fields, "alt-svc"))
        p = HTTP_PUT(http_put(HTTP_PUT(p, "Alt-Svc: "), server->alt_svc, server->alt_svc_len), "\r\n");
    if (length != HTTP_UNKNOWN_LENGTH)
        p = http_put_length(p, length);
    if (mode == HTTP_SEND_CHUNKED)
        p = HTTP_PUT(p, "Transfer-Encoding: chunked\r\n");
    if (mode != HTTP_SEND_NOTHING) {
        if (UNLIKELY(server->draining))
            h1_server_answer_while_draining(ctx, server);
        p = put_connection(p, exchange, &said, mode);
        server->answering = whole ? ANSWER_NONE_DUE : ANSWER_BEGUN;
        server->sender = (struct http_sender){mode == HTTP_SEND_COUNTED ? length : HTTP_UNKNOWN_LENGTH,
                                              whole ? HTTP_SEND_NOTHING : mode};
    }
    int err = http_draft_send(&draft, ctx, http_put_bytes(HTTP_PUT(p, "\r\n"), &small));
    if (!err && body_len > small.len)
        err = weir_ctx_write(ctx, weir_msg_of_bytes(&response->body));
    if (err)
        weir_channel_abort(weir_ctx_channel(ctx), err); /* The exchange counts as answered, and is not. */
    else if (sequel == HTTP_SEQUEL_TUNNEL)
        switch_protocols(ctx, server);
    return err;
}

struct http_ending h1_server_write_last_words(weir_ctx *ctx, struct server *server, int status,
                                              const char *text)
{
    weir_http_field fields[] = {weir_http_field_of("Content-Type", "text/plain"),
                                weir_http_field_of("Connection", "close")};
    server->reading = READ_STOPPED;
    weir_bytes body = weir_bytes_of_text(text);
    if (write_head(ctx, server, &WEIR_HTTP_RESPONSE(.status = status, .fields = {fields, 2}, .body = body),
                   true))
        return (struct http_ending){0};
    return (struct http_ending){.status = status,
                                .body_bytes = server->exchange.method == HTTP_METHOD_HEAD ? 0 : body.len};
}

/* Returns why a response may not be written, or NULL. */
static inline const char *objection(const struct server *server, const weir_http_response *response)
{
    int status = http_status_of(response);
    const char *why =
        http_response_objection(status, server->answering == ANSWER_DUE, server->exchange.offers_upgrade);
    if (why)
        return why;
    if (!http_is_all(&response->reason, HTTP_VALUE))
        return "its reason is bad";
    if (server->reading == READ_BODY && http_sequel_of(server->exchange.method, status) == HTTP_SEQUEL_TUNNEL)
        return "the request's body must be read before an upgrade";
    return NULL;
}

static NOINLINE int write_other(weir_ctx *ctx, struct server *server, weir_msg msg)
{
    const weir_http_timeouts *timeouts = weir_msg_as(msg, &http_timeouts_type);
    if (!timeouts)
        return weir_ctx_write(ctx, msg);
    if (timeouts->body_timeout_ms && server->reading == READ_BODY) {
        server->exchange.has_own_timeout = true;
        server->own_timeout_ms = timeouts->body_timeout_ms;
        weir_ctx_start_timer(ctx, 0);
    }
    return 0;
}

int h1_server_write(weir_ctx *ctx, weir_msg msg)
{
    struct server *server = weir_ctx_state(ctx);
    const weir_http_response *response = weir_msg_http_response(msg);
    const weir_http_fields *trailers = weir_msg_http_end(msg);
    uint64_t len = 0;
    if (!response && !trailers && !weir_msg_http_piece(msg, &len))
        return write_other(ctx, server, msg);
    if (server->reading == READ_STOPPED)
        return WEIR_ECLOSED;

    int err;
    if (response) {
        bool whole = msg.type == &weir_http_whole_response_type;
        const char *why = objection(server, response);
        if (why)
            return weir_ctx_fail(ctx, WEIR_EINVAL, "write an HTTP response: %s", why);
        if (response->status / 100 == 1 && server->exchange.is_http10)
            return 0; /* RFC 9110 15.2. */
        if (whole && response->trailers.count)
            return http_send_whole(ctx, msg, response->trailers, h1_server_write);
        err = write_head(ctx, server, response, whole);
    } else if (trailers) {
        err = http_send_end(ctx, &server->sender, *trailers);
        if (!err)
            server->answering = ANSWER_NONE_DUE;
    } else {
        return http_send_piece(ctx, &server->sender, msg, len);
    }
    return err ? err : settle(ctx, server);
}
