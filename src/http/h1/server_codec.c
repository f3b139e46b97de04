/* server_codec.c: the server's side of HTTP/1: one exchange at a time, in two halves that may end in either
 * order. While an answer is awaited it pauses, which keeps pipelined answers in order with no queue. */
#include "http/h1/server.h"
#include "support/gather.h"

#include <weir/base/log.h>
#include <weir/channel/drain.h>

int h1_server_stop(weir_ctx *ctx, struct server *server)
{
    server->reading = READ_STOPPED;
    server->answering = ANSWER_NONE_DUE;
    /* An orderly close would make half a body of this kind look whole. */
    if (server->sender.mode == HTTP_SEND_UNTIL_CLOSE)
        weir_channel_abort(weir_ctx_channel(ctx), WEIR_ETRUNCATED);
    return weir_ctx_close(ctx);
}

/* `head` is what has come of a bad one, if that is at hand. */
static COLD int refuse_with_head(weir_ctx *ctx, struct server *server, enum http_step step, weir_bytes head)
{
    const struct http_fault *fault = http_fault_of(step);
    bool in_body = server->reading == READ_BODY;
    struct http_ending ending = {0};
    if (!in_body || server->answering == ANSWER_DUE)
        ending = h1_server_write_last_words(ctx, server, fault->status, fault->text);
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
    return h1_server_stop(ctx, server);
}

COLD int h1_server_refuse(weir_ctx *ctx, struct server *server, enum http_step step)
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
        return h1_server_refuse(ctx, server, step);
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

COLD int h1_server_give_up_client(weir_ctx *ctx)
{
    weir_ctx_report(ctx, -ECONNRESET, "the HTTP client has gone");
    weir_channel_abort(weir_ctx_channel(ctx), -ECONNRESET);
    return 0;
}

static int input_end(weir_ctx *ctx)
{
    struct server *server = weir_ctx_state(ctx);
    if (server->reading == READ_HEAD || server->reading == READ_BODY)
        return h1_server_refuse(ctx, server, HTTP_CUT_SHORT);
    if (server->reading == READ_IDLE || server->reading == READ_STOPPED)
        return weir_ctx_fire_input_end(ctx);
    if (server->abort_on_half_close && server->answering != ANSWER_NONE_DUE)
        return h1_server_give_up_client(ctx);
    if (server->half_close_timeout_ms && server->answering != ANSWER_NONE_DUE) {
        server->exchange.is_half_closed = true;
        server->delivered_bytes = weir_channel_delivered_bytes(weir_ctx_channel(ctx));
        begin_wait(ctx, server, server->reading);
        weir_ctx_start_timer(ctx, 0);
    }
    server->exchange.last = true;
    return carry_on(ctx, server);
}

static int close_connection(weir_ctx *ctx)
{
    struct server *server = weir_ctx_state(ctx);
    if (server->answering == ANSWER_DUE) {
        struct http_ending ending = h1_server_write_last_words(ctx, server, 500, weir_http_reason(500));
        http_observe_unanswered(ctx, ending.status, ending.body_bytes);
    }
    return h1_server_stop(ctx, server);
}

/* Many clients leave TLS without close_notify. Between requests, that has cut nothing off. */
static int take_error(weir_ctx *ctx, const weir_error *error)
{
    struct server *server = weir_ctx_state(ctx);
    bool harmless = error->code == WEIR_ETRUNCATED && server->is_active && server->reading == READ_IDLE;
    return harmless ? h1_server_stop(ctx, server) : weir_ctx_fire_error(ctx, error);
}

static int active(weir_ctx *ctx)
{
    struct server *server = weir_ctx_state(ctx);
    server->is_active = true;
    begin_wait(ctx, server, READ_IDLE);
    return h1_server_check_timeouts(ctx);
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
                     .active = active, .resume = resume, .timer = h1_server_check_timeouts,
                     .removed = removed, .decode = decode, .input_end = input_end,
                     .event = h1_server_hear_drain, .error = take_error, .write = h1_server_write,
                     .close = close_connection, .describe = describe);
    return weir_stage_of(&handler, options);
}
