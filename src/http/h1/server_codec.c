/* server_codec.c: the server's side of HTTP/1: one exchange at a time, in two halves that may end in either
 * order. While an answer is awaited it pauses, which keeps pipelined answers in order with no queue. */
#include "http/h1/encode.h"
#include "http/h1/parse.h"
#include "http/observe/observer.h"
#include "support/gather.h"

#include <weir/base/log.h>
#include <weir/channel/channel.h>
#include <weir/channel/drain.h>
#include <weir/channel/fairness.h>
#include <weir/channel/peer_wait.h>
#include <weir/channel/pipeline.h>
#include <weir/http/rules.h>

enum reading {
    READ_IDLE,
    READ_HEAD,
    READ_BODY,
    READ_END_DUE, /* The request is consumed, but its end has yet to be fired. */
    READ_DONE,
    READ_STOPPED /* Closing, or upgraded. */
};

enum {
    /* A client that was answered less than this long ago may be sending its next request, which a close would
     * lose. So a drain waits for that request, and answers it with `Connection: close`. */
    BUSY_MS = 500,
    SHORTEST_REQUEST_BYTES = sizeof "A / HTTP/1.0\n\n" - 1
};

enum draining {
    DRAIN_NONE,
    DRAIN_KEPT,   /* Later handlers have yet to get weir_drain_event. */
    DRAIN_SHARED, /* A response has had it, and the codec still decides when to close. */
    DRAIN_LET_GO  /* The connection was idle, and later handlers decide. */
};

enum answering { ANSWER_NONE_DUE, ANSWER_DUE, ANSWER_BEGUN };

struct exchange {
    uint8_t method; /* An enum http_method. */
    bool is_http10, offers_upgrade;
    bool continue_due;
    bool last;     /* The connection closes after it. */
    bool cut_body; /* It does so without waiting for the rest of the request. */
    bool holds_input;
    bool has_own_timeout;
    bool told_to_drain;
    bool is_half_closed; /* And `half_close_timeout_ms` runs. */
};

struct server {
    struct http_parser parser;
    struct http_sender sender;
    uint64_t since_ms; /* When the present wait for the client began. */
    weir_peer_wait idleness;
    uint64_t head_timeout_ms, body_timeout_ms, idle_timeout_ms;
    union {
        uint64_t own_timeout_ms;  /* For the body of an exchange that has one. */
        uint64_t delivered_bytes; /* After a half-close: as they were at `since_ms`. */
    };
    const char *name, *alt_svc;
    uint32_t name_len, alt_svc_len;
    enum reading reading;
    enum answering answering;
    struct exchange exchange;
    bool manual_continue, abort_on_half_close, is_active;
    uint8_t draining;               /* An enum draining. */
    uint32_t early_requests;        /* At most this many more had arrived when the drain came. */
    uint32_t half_close_timeout_ms; /* Or 0. */
};

static int write_head(weir_ctx *ctx, struct server *server, const weir_http_response *response, bool whole);

static void begin_wait(weir_ctx *ctx, struct server *server, enum reading reading)
{
    server->reading = reading;
    server->since_ms = weir_loop_now_ms(weir_ctx_loop(ctx));
}

static int stop(weir_ctx *ctx, struct server *server)
{
    server->reading = READ_STOPPED;
    server->answering = ANSWER_NONE_DUE;
    /* An orderly close would make half a body of this kind look whole. */
    if (server->sender.mode == HTTP_SEND_UNTIL_CLOSE)
        weir_channel_abort(weir_ctx_channel(ctx), WEIR_ETRUNCATED);
    return weir_ctx_close(ctx);
}

/* The last response did not say `Connection: close`, so its client gets a moment, if the drain has one. */
static COLD int rest_while_draining(weir_ctx *ctx, struct server *server)
{
    if (server->draining == DRAIN_LET_GO || !weir_channel_drain_ms(weir_ctx_channel(ctx)))
        return stop(ctx, server);
    weir_ctx_start_timer(ctx, 0);
    return 0;
}

/* Follows the end of either half of an exchange. */
static inline int settle(weir_ctx *ctx, struct server *server)
{
    if (server->answering != ANSWER_NONE_DUE)
        return 0;
    if (server->reading != READ_DONE)
        return server->reading == READ_BODY && server->exchange.cut_body ? stop(ctx, server) : 0;
    if (server->exchange.last)
        return stop(ctx, server);
    if (server->exchange.holds_input)
        weir_ctx_resume(ctx);
    server->exchange = (struct exchange){0};
    begin_wait(ctx, server, READ_IDLE);
    if (UNLIKELY(server->draining))
        return rest_while_draining(ctx, server);
    return 0;
}

static struct http_ending write_last_words(weir_ctx *ctx, struct server *server, int status, const char *text)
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

/* `head` is what has come of a bad one, if that is at hand. */
static COLD int refuse_with_head(weir_ctx *ctx, struct server *server, enum http_step step, weir_bytes head)
{
    const struct http_fault *fault = http_fault_of(step);
    bool in_body = server->reading == READ_BODY;
    struct http_ending ending = {0};
    if (!in_body || server->answering == ANSWER_DUE)
        ending = write_last_words(ctx, server, fault->status, fault->text);
    server->reading = READ_STOPPED;
    ending.error = fault->code;
    ending.why = fault->text;
    if (in_body)
        http_observe_ending(ctx, &ending);
    else
        http_observe_bad_head(ctx, head, &ending);
    if (in_body)
        weir_ctx_report(ctx, fault->code, "HTTP request body: %s", fault->text);
    else if (step == HTTP_NO_MEMORY) /* The one refusal that is no fault of the client's. */
        weir_log_limited(WEIR_LOG_WARNING, "read an HTTP request: %s", weir_strerror(fault->code));
    else
        weir_log_limited(WEIR_LOG_DEBUG, "HTTP request refused with %d: %s", fault->status, fault->text);
    return stop(ctx, server);
}

static COLD int refuse(weir_ctx *ctx, struct server *server, enum http_step step)
{
    return refuse_with_head(ctx, server, step, weir_bytes_of(NULL, 0));
}

static int send_continue(weir_ctx *ctx, struct server *server)
{
    server->exchange.continue_due = false;
    return weir_ctx_write_text(ctx, "HTTP/1.1 100 Continue\r\n\r\n");
}

/* Keeps later requests unread until the present one is answered. */
static int hold_input(weir_ctx *ctx, struct server *server)
{
    server->exchange.holds_input = true;
    weir_ctx_pause(ctx);
    return 0;
}

static bool may_switch(const struct exchange *exchange)
{
    return exchange->offers_upgrade || exchange->method == HTTP_METHOD_CONNECT;
}

/* Whether it reads on while it awaits the answer, as far as the next message. A client that may get its
 * answer after a half-close may get a tunnel too, and the end of its input must then be left for that. */
static inline bool watches_for_end(const struct server *server)
{
    return server->abort_on_half_close || (server->half_close_timeout_ms && !may_switch(&server->exchange));
}

static inline int end_request(weir_ctx *ctx, struct server *server, const weir_http_fields *trailers)
{
    server->reading = READ_DONE;
    weir_ctx_fire_read(ctx, weir_msg_of(&weir_http_end_type, trailers));
    if (server->reading != READ_DONE)
        return 0;
    if (server->answering == ANSWER_NONE_DUE)
        return settle(ctx, server);
    if (!watches_for_end(server))
        hold_input(ctx, server);
    return 0;
}

/* Does what needs no more input, unless a later handler has paused. */
static inline int carry_on(weir_ctx *ctx, struct server *server)
{
    static const weir_http_fields no_trailers;
    if (weir_ctx_is_paused(ctx))
        return 0;
    if (server->reading == READ_END_DUE)
        return end_request(ctx, server, &no_trailers);
    if (server->reading == READ_BODY && server->exchange.continue_due && !server->manual_continue)
        return send_continue(ctx, server);
    return 0;
}

/* An absolute target may have no path, which means "/". */
static COLD int fire_with_root_path(weir_ctx *ctx, weir_http_request *request)
{
    weir_buf target = weir_buf_in(weir_ctx_pool(ctx));
    int err = http_prepend_slash(&request->target, &target);
    request->target = target.bytes;
    if (!err)
        weir_ctx_fire_read(ctx, weir_msg_of(&weir_http_request_type, request));
    weir_buf_release(&target);
    return err;
}

static int await_or_refuse_head(weir_ctx *ctx, struct server *server, enum http_step step, weir_bytes head)
{
    /* Not even a refusal has a body, in answer to HEAD. */
    server->exchange.method =
        weir_bytes_starts_with(&head, "HEAD ", 5) ? HTTP_METHOD_HEAD : HTTP_METHOD_OTHER;
    if (step != HTTP_MORE)
        return refuse_with_head(ctx, server, step, head);
    if (server->reading == READ_IDLE)
        begin_wait(ctx, server, READ_HEAD);
    return weir_ctx_set_memory(ctx, gather_footprint(&server->parser.saved_fields));
}

static int decode_head(weir_ctx *ctx, struct server *server, weir_bytes *input)
{
    if (server->reading == READ_IDLE && !http_skip_empty_lines(input))
        return 0;
    weir_http_request request;
    struct http_framing framing;
    struct http_field_store store;
    const uint8_t *start = input->data;
    enum http_step step = http_parse_request(&server->parser, input, &request, &framing, &store);
    if (step != HTTP_DONE)
        return await_or_refuse_head(ctx, server, step, http_between(start, input->data + input->len));

    if (UNLIKELY(server->reading == READ_HEAD))
        weir_ctx_set_memory(ctx, 0);
    bool is_http10 = request.version == 10;
    server->exchange = (struct exchange){
        .method = (uint8_t)http_method_of(&request.method),
        .is_http10 = is_http10,
        .offers_upgrade = framing.upgrade && !is_http10,
        .continue_due = (framing.expects & HTTP_EXPECTS_CONTINUE) && !is_http10 && !request.bodiless,
        .last = !http_persists(&framing, request.version),
    };
    server->answering = ANSWER_DUE;
    if (request.bodiless)
        server->reading = READ_END_DUE;
    else
        begin_wait(ctx, server, READ_BODY);
    int err = request.scheme.len && !weir_bytes_starts_with(&request.target, "/", 1)
                  ? fire_with_root_path(ctx, &request)
                  : weir_ctx_fire_read(ctx, weir_msg_of(&weir_http_request_type, &request));
    http_field_store_release(&store);
    return err ? err : carry_on(ctx, server);
}

static NOINLINE int decode_body(weir_ctx *ctx, struct server *server, weir_bytes *input)
{
    weir_bytes piece;
    struct http_field_store trailers;
    server->exchange.continue_due = false;
    enum http_step step = http_parse_body(&server->parser, input, &piece, &trailers);
    if (step >= HTTP_FIRST_FAULT)
        return refuse(ctx, server, step);
    if (step == HTTP_DONE) {
        int err = end_request(ctx, server, &trailers.fields);
        http_field_store_release(&trailers);
        return err;
    }
    begin_wait(ctx, server, server->parser.body == HTTP_BODY_NONE ? READ_END_DUE : READ_BODY);
    if (step == HTTP_PIECE)
        weir_ctx_fire_read(ctx, weir_msg_of_bytes(&piece));
    return carry_on(ctx, server);
}

static int decode(weir_ctx *ctx, weir_bytes *input)
{
    struct server *server = weir_ctx_state(ctx);
    if (server->reading == READ_END_DUE) {
        int err = carry_on(ctx, server);
        if (err || server->reading != READ_IDLE || weir_ctx_is_paused(ctx))
            return err;
    }
    if (server->reading <= READ_HEAD)
        return decode_head(ctx, server, input);
    if (server->reading == READ_BODY)
        return decode_body(ctx, server, input);
    if (server->reading != READ_DONE)
        return 0;
    return may_switch(&server->exchange) || http_skip_empty_lines(input) ? hold_input(ctx, server) : 0;
}

static int resume(weir_ctx *ctx)
{
    struct server *server = weir_ctx_state(ctx);
    if (server->reading == READ_BODY)
        begin_wait(ctx, server, READ_BODY);
    return carry_on(ctx, server);
}

static COLD int give_up_client(weir_ctx *ctx)
{
    weir_ctx_report(ctx, -ECONNRESET, "the HTTP client has gone");
    weir_channel_abort(weir_ctx_channel(ctx), -ECONNRESET);
    return 0;
}

/* Returns when to look again, or 0 if the client seems to have gone. A close would have been answered with a
 * reset, so only a client that is still there takes delivery. */
static COLD uint64_t check_half_close(weir_ctx *ctx, struct server *server)
{
    uint64_t now = weir_loop_now_ms(weir_ctx_loop(ctx)), limit = server->half_close_timeout_ms;
    if (now - server->since_ms < limit)
        return limit - (now - server->since_ms);
    weir_channel *channel = weir_ctx_channel(ctx);
    uint64_t before = server->delivered_bytes;
    server->delivered_bytes = weir_channel_delivered_bytes(channel);
    server->since_ms = now;
    return server->delivered_bytes != before || weir_channel_pending_bytes(channel) ? limit : 0;
}

static int input_end(weir_ctx *ctx)
{
    struct server *server = weir_ctx_state(ctx);
    if (server->reading == READ_HEAD || server->reading == READ_BODY)
        return refuse(ctx, server, HTTP_CUT_SHORT);
    if (server->reading == READ_IDLE || server->reading == READ_STOPPED)
        return weir_ctx_fire_input_end(ctx);
    if (server->abort_on_half_close && server->answering != ANSWER_NONE_DUE)
        return give_up_client(ctx);
    if (server->half_close_timeout_ms && server->answering != ANSWER_NONE_DUE) {
        server->exchange.is_half_closed = true;
        server->delivered_bytes = weir_channel_delivered_bytes(weir_ctx_channel(ctx));
        begin_wait(ctx, server, server->reading);
        weir_ctx_start_timer(ctx, 0);
    }
    server->exchange.last = true;
    return carry_on(ctx, server);
}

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

/* In a drain, a response is the last unless a request that came before the drain may be waiting behind it. */
static COLD void answer_while_draining(weir_ctx *ctx, struct server *server)
{
    if (server->early_requests && weir_channel_unread_bytes(weir_ctx_channel(ctx)))
        server->early_requests--;
    else
        server->exchange.last = true;
    weir_ctx_start_timer(ctx, 0);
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
            answer_while_draining(ctx, server);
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

static int write_message(weir_ctx *ctx, weir_msg msg)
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
            return http_send_whole(ctx, msg, response->trailers, write_message);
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

static int close_connection(weir_ctx *ctx)
{
    struct server *server = weir_ctx_state(ctx);
    if (server->answering == ANSWER_DUE) {
        struct http_ending ending = write_last_words(ctx, server, 500, weir_http_reason(500));
        http_observe_unanswered(ctx, ending.status, ending.body_bytes);
    }
    return stop(ctx, server);
}

static void share_drain(weir_ctx *ctx, struct server *server, enum draining state)
{
    server->draining = (uint8_t)state;
    weir_ctx_hold_drain(ctx, state != DRAIN_LET_GO);
    weir_ctx_fire_event(ctx, weir_msg_of(&weir_drain_event, NULL));
}

/* Returns when to look again. */
static COLD uint64_t check_drain(weir_ctx *ctx, struct server *server)
{
    /* A response of no stated length may never end unless it is asked to. */
    bool is_open_ended =
        server->sender.mode == HTTP_SEND_CHUNKED || server->sender.mode == HTTP_SEND_UNTIL_CLOSE;
    if (server->answering == ANSWER_BEGUN && is_open_ended && !server->exchange.told_to_drain) {
        server->exchange.told_to_drain = true;
        share_drain(ctx, server, DRAIN_SHARED);
    }
    if (server->reading != READ_IDLE)
        return WEIR_UNLIMITED;
    uint64_t quiet_ms = weir_loop_now_ms(weir_ctx_loop(ctx)) - server->since_ms;
    uint64_t busy_ms = MIN((uint64_t)BUSY_MS, weir_channel_drain_ms(weir_ctx_channel(ctx)) / 2);
    if (quiet_ms < busy_ms)
        return busy_ms - quiet_ms;
    if (server->draining == DRAIN_KEPT)
        share_drain(ctx, server, DRAIN_LET_GO);
    else if (server->draining == DRAIN_SHARED)
        stop(ctx, server);
    return WEIR_UNLIMITED;
}

static int check_timeouts(weir_ctx *ctx);

static int event(weir_ctx *ctx, weir_msg msg)
{
    struct server *server = weir_ctx_state(ctx);
    weir_channel *channel = weir_ctx_channel(ctx);
    if (msg.type != &weir_drain_event || server->reading == READ_STOPPED)
        return weir_ctx_fire_event(ctx, msg);
    server->draining = DRAIN_KEPT;
    weir_ctx_hold_drain(ctx, true);
    size_t early_bytes = weir_channel_drain_ms(channel) ? weir_channel_unread_bytes(channel) : 0;
    server->early_requests = (uint32_t)MIN(early_bytes / SHORTEST_REQUEST_BYTES, UINT32_MAX);
    /* A client whose handshake is under way is about to ask for something. */
    if (!server->is_active)
        begin_wait(ctx, server, READ_IDLE);
    return check_timeouts(ctx);
}

/* Many clients leave TLS without close_notify. Between requests, that has cut nothing off. */
static int take_error(weir_ctx *ctx, const weir_error *error)
{
    struct server *server = weir_ctx_state(ctx);
    bool harmless = error->code == WEIR_ETRUNCATED && server->is_active && server->reading == READ_IDLE;
    return harmless ? stop(ctx, server) : weir_ctx_fire_error(ctx, error);
}

/* Traffic only moves `since_ms`. The timer never sleeps longer than the shortest timeout, and so is in time
 * for whichever wait has begun meanwhile. */
static int check_timeouts(weir_ctx *ctx)
{
    struct server *server = weir_ctx_state(ctx);
    weir_channel *channel = weir_ctx_channel(ctx);
    uint64_t body_ms = server->exchange.has_own_timeout ? server->own_timeout_ms : server->body_timeout_ms;
    uint64_t limit = server->reading == READ_IDLE   ? server->idle_timeout_ms
                     : server->reading == READ_HEAD ? server->head_timeout_ms
                     : server->reading == READ_BODY ? body_ms
                                                    : WEIR_UNLIMITED;
    bool held_up = weir_ctx_is_paused(ctx) || !weir_channel_is_writable(channel) ||
                   (server->reading == READ_IDLE && weir_channel_pending_bytes(channel));
    uint64_t now = weir_loop_now_ms(weir_ctx_loop(ctx));
    if (held_up)
        server->since_ms = now;
    /* A whole exchange may yet follow within this millisecond, so a wait that young is not begun. */
    uint64_t left = server->reading == READ_IDLE && now != server->since_ms
                        ? weir_peer_wait_check(&server->idleness, channel, server->since_ms, limit)
                    : limit == WEIR_UNLIMITED ? limit
                                              : limit - MIN(now - server->since_ms, limit);
    if (!left)
        return server->reading == READ_IDLE ? stop(ctx, server) : refuse(ctx, server, HTTP_TOO_SLOW);
    uint64_t shortest = MIN(server->idle_timeout_ms / WEIR_PEER_WAIT_SAMPLES + 1,
                            MIN(server->head_timeout_ms, server->body_timeout_ms));
    if (UNLIKELY(server->exchange.is_half_closed) && server->reading != READ_STOPPED &&
        !(left = check_half_close(ctx, server)))
        return give_up_client(ctx);
    if (UNLIKELY(server->draining)) {
        uint64_t drain_ms = check_drain(ctx, server);
        left = MIN(left, drain_ms);
    }
    weir_ctx_start_timer(ctx, MIN(shortest, left));
    return 0;
}

static int active(weir_ctx *ctx)
{
    struct server *server = weir_ctx_state(ctx);
    server->is_active = true;
    begin_wait(ctx, server, READ_IDLE);
    return check_timeouts(ctx);
}

static int added(weir_ctx *ctx)
{
    struct server *server = weir_ctx_state(ctx);
    weir_http_codec_options options;
    int err = weir_http_codec_options_load(ctx, &options, sizeof options, weir_ctx_arg(ctx));
    if (err)
        return err;
    http_parser_init(&server->parser, weir_ctx_pool(ctx), &options);
    server->name = options.server;
    server->name_len = (uint32_t)strlen(options.server);
    server->alt_svc = options.alt_svc;
    server->alt_svc_len = options.alt_svc ? (uint32_t)strlen(options.alt_svc) : 0;
    server->head_timeout_ms = options.head_timeout_ms;
    server->body_timeout_ms = options.body_timeout_ms;
    server->idle_timeout_ms = options.idle_timeout_ms;
    server->manual_continue = options.manual_continue;
    server->abort_on_half_close = options.abort_on_half_close;
    server->half_close_timeout_ms =
        options.half_close_timeout_ms <= UINT32_MAX ? (uint32_t)options.half_close_timeout_ms : 0;
    return http_observe(ctx, &options);
}

static int describe(weir_ctx *ctx, weir_buf *text)
{
    const struct server *server = weir_ctx_state(ctx);
    if (server->reading == READ_HEAD || server->reading == READ_STOPPED)
        return weir_buf_append_text(text, server->reading == READ_HEAD ? "in a request's head" : "stopped");
    weir_http_progress reading = server->reading == READ_IDLE   ? WEIR_HTTP_HEAD_DUE
                                 : server->reading == READ_BODY ? WEIR_HTTP_IN_BODY
                                                                : WEIR_HTTP_ENDED;
    weir_http_progress writing = server->answering == ANSWER_DUE     ? WEIR_HTTP_HEAD_DUE
                                 : server->answering == ANSWER_BEGUN ? WEIR_HTTP_IN_BODY
                                                                     : WEIR_HTTP_ENDED;
    return weir_buf_append_text(text, http_phase_text(false, reading, writing));
}

static void removed(weir_ctx *ctx)
{
    struct server *server = weir_ctx_state(ctx);
    http_parser_release(&server->parser);
    /* The drain that was held back for an exchange is now for the protocol that it upgraded to. */
    if (server->draining && weir_channel_is_open(weir_ctx_channel(ctx)))
        weir_ctx_fire_event(ctx, weir_msg_of(&weir_drain_event, NULL));
}

weir_stage weir_http_server_codec(const weir_http_codec_options *options)
{
    static const weir_handler handler =
        WEIR_HANDLER(.name = "http-server", .state_size = sizeof(struct server), .added = added,
                     .active = active, .resume = resume, .timer = check_timeouts, .removed = removed,
                     .decode = decode, .input_end = input_end, .event = event, .error = take_error,
                     .write = write_message, .close = close_connection, .describe = describe);
    return weir_stage_of(&handler, options);
}
