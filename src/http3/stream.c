/* stream.c: the life of a request's stream: what is due to its handlers, its timeouts, and how it ends. */
#include "http3/stream.h"
#include "support/field_list.h"

static const weir_http_fields no_trailers;

static uint64_t now_ms(const struct stream *stream)
{
    return weir_loop_now_ms(weir_ctx_loop(stream->http.ctx));
}

/* Endings */

static void tell_handlers(struct stream *stream, const weir_error *error)
{
    bool has_listeners = stream->state == STREAM_RUNNING;
    stream->state = STREAM_OVER;
    if (has_listeners)
        weir_ctx_fire_error(stream->http.ctx, error);
}

static void fail_with(struct stream *stream, const weir_error *error)
{
    /* Before a handler can close it in good order. */
    if (!stream->http.sent_end)
        weir_quic_reset(weir_ctx_channel(stream->http.ctx), stream_abort_code(stream->http.is_client));
    tell_handlers(stream, error);
    weir_channel_abort(weir_ctx_channel(stream->http.ctx), error->code);
}

COLD void h3_stream_fail(struct stream *stream, int err, const char *format, ...)
{
    weir_error error;
    va_list arguments;
    va_start(arguments, format);
    weir_error_vset(&error, err, format, arguments);
    va_end(arguments);
    fail_with(stream, &error);
}

/* A response that has come to its end can still be read. A server's streams end as they would if their client
 * reset them, which is not worth a warning. */
COLD void h3_stream_cut_off(struct stream *stream, const weir_error *error)
{
    if (!stream->http.is_client)
        h3_stream_fail(stream, -ECONNRESET, "%s", error->message);
    else if (error->code == -ECONNRESET &&
             weir_quic_input_length(weir_ctx_channel(stream->http.ctx)) != WEIR_UNLIMITED)
        stream->output_unwanted = true;
    else
        fail_with(stream, error);
}

/* A reset would drop the response, so where there is one, the code goes only in STOP_SENDING. */
COLD void h3_stream_refuse(struct stream *stream, int status, weir_http3_code code, int err, const char *why)
{
    weir_http_stream *http = &stream->http;
    weir_channel *channel = weir_ctx_channel(http->ctx);
    bool answers = !http->is_client && http->writing == WEIR_HTTP_HEAD_DUE &&
                   weir_http_stream_write(http, weir_msg_of(&weir_http_whole_response_type,
                                                            &WEIR_HTTP_RESPONSE(.status = status))) == 0;
    bool has_answer = !http->is_client && http->sent_end;
    weir_http_fields fields = {stream->list ? stream->list->items : NULL,
                               stream->list ? stream->list->count : 0};
    weir_http_stream_note_refusal(http, fields, answers ? status : 0, err, why);
    weir_quic_stop_sending(channel,
                           has_answer && code != WEIR_HTTP3_MESSAGE_ERROR ? WEIR_HTTP3_NO_ERROR : code);
    if (!has_answer)
        weir_quic_reset(channel, code);
    weir_error error;
    weir_error_set(&error, err, "HTTP/3 %s: %s", http->is_client ? "response" : "request", why);
    if (stream->state == STREAM_UNSERVED)
        weir_log_limited(WEIR_LOG_DEBUG, "%s", error.message);
    tell_handlers(stream, &error);
    if (has_answer)
        weir_ctx_close(http->ctx);
    else
        weir_channel_abort(channel, err);
}

static void refuse(weir_http_stream *http, int status, int err, const char *why)
{
    h3_stream_refuse(stream_of(http), status,
                     err == WEIR_ENOMEM ? WEIR_HTTP3_INTERNAL_ERROR
                     : status == 400    ? WEIR_HTTP3_MESSAGE_ERROR
                                        : WEIR_HTTP3_NO_ERROR,
                     err, why);
}

/* RFC 9114 4.1.1: a rejection is the server's promise that it has not processed the request. */
static COLD void take_reset(struct stream *stream, weir_msg event)
{
    uint64_t code = *(const uint64_t *)event.value;
    bool is_unanswered = stream->http.is_client && stream->http.reading == WEIR_HTTP_HEAD_DUE;
    if (stream->state == STREAM_RUNNING) {
        if (is_unanswered && code == WEIR_HTTP3_VERSION_FALLBACK)
            weir_ctx_fire_event(stream->http.ctx, weir_msg_of(&weir_http_fallback_event, NULL));
        weir_ctx_fire_event(stream->http.ctx, event);
    }
    h3_stream_fail(stream, is_unanswered && code == WEIR_HTTP3_REQUEST_REJECTED ? WEIR_EAGAIN : -ECONNRESET,
                   "the peer has reset an HTTP/3 stream with 0x%jx", (uintmax_t)code);
}

/* Progress */

static inline bool may_fire(const struct stream *stream)
{
    return stream->state == STREAM_RUNNING && !weir_ctx_is_paused(stream->http.ctx);
}

static inline bool has_written_all(const struct stream *stream)
{
    return stream->http.writing == WEIR_HTTP_ENDED || stream->output_unwanted || stream->http.cuts_request;
}

int h3_stream_carry_on(struct stream *stream)
{
    weir_http_stream *http = &stream->http;
    stream->in_hook = true;
    if (UNLIKELY(stream->held_head.type) && may_fire(stream)) {
        weir_msg head = stream->held_head;
        stream->held_head = weir_msg_of(NULL, NULL);
        weir_ctx_fire_read(http->ctx, head);
        weir_msg_release(&head);
    }
    /* A request for an upgrade is a head and an end, as in HTTP/1.1. What else comes is the tunnel's. */
    if (UNLIKELY(http->awaits_upgrade) && !stream->ended_handshake && may_fire(stream)) {
        stream->ended_handshake = true;
        weir_ctx_fire_read(http->ctx, weir_msg_of(&weir_http_end_type, &no_trailers));
    }
    if (stream->input == INPUT_END_DUE && !http->awaits_upgrade && may_fire(stream)) {
        stream->input = INPUT_END_FIRED;
        if (http->is_tunnel)
            weir_ctx_fire_input_end(http->ctx);
        else
            weir_ctx_fire_read(http->ctx, weir_msg_of(&weir_http_end_type, &no_trailers));
    }
    stream->in_hook = false;
    if (!may_fire(stream))
        return 0;
    if (stream->input == INPUT_COMING)
        return weir_http_stream_await_body(http);
    if (stream->input != INPUT_END_FIRED || !has_written_all(stream))
        return 0;
    stream->input = INPUT_FINISHED;
    return http->is_tunnel ? weir_ctx_close(http->ctx) : weir_ctx_fire_input_end(http->ctx);
}

void h3_stream_drain(struct stream *stream)
{
    stream->draining = true;
    if (stream->state == STREAM_RUNNING)
        weir_http_stream_drain(&stream->http);
}

/* Traffic only moves `heard_ms`, and the timer catches up when it fires. */
static void check_silence(struct stream *stream)
{
    weir_http_stream *http = &stream->http;
    bool awaits_head = stream->state == STREAM_UNSERVED;
    uint64_t limit_ms = awaits_head ? http->options->head_timeout_ms : weir_http_stream_patience_ms(http);
    if (http->reading == WEIR_HTTP_ENDED || limit_ms == WEIR_UNLIMITED)
        return;
    if (weir_ctx_is_paused(http->ctx))
        stream->heard_ms = now_ms(stream);
    uint64_t silent_ms = now_ms(stream) - stream->heard_ms;
    if (silent_ms < limit_ms)
        weir_ctx_start_timer(http->ctx, limit_ms - silent_ms);
    else
        h3_stream_refuse(stream, 408, WEIR_HTTP3_REQUEST_CANCELLED, WEIR_ETIMEDOUT,
                         awaits_head ? "its head is too slow" : "its body is too slow");
}

static int timer(weir_ctx *ctx)
{
    struct stream *stream = weir_ctx_state(ctx);
    if (stream->state <= STREAM_RUNNING)
        check_silence(stream);
    if (stream->draining)
        h3_stream_drain(stream);
    int err = h3_stream_carry_on(stream);
    weir_ctx_fire_read_complete(ctx);
    return err;
}

static int resume(weir_ctx *ctx)
{
    struct stream *stream = weir_ctx_state(ctx);
    if (stream->state == STREAM_RUNNING)
        stream->heard_ms = now_ms(stream);
    return h3_stream_carry_on(stream);
}

/* h3_stream_decode_last has dealt with it. The handlers get theirs once the output has ended too. */
static int input_end(weir_ctx *ctx)
{
    return 0;
}

static int event(weir_ctx *ctx, weir_msg msg)
{
    struct stream *stream = weir_ctx_state(ctx);
    if (msg.type == &weir_drain_event) {
        h3_stream_drain(stream);
    } else if (msg.type == &weir_quic_stop_event && stream->http.is_client) {
        stream->output_unwanted = true; /* RFC 9114 4.1: the response may come all the same. */
        return h3_stream_carry_on(stream);
    } else if (msg.type == &weir_quic_reset_event || msg.type == &weir_quic_stop_event) {
        take_reset(stream, msg);
    } else {
        return weir_ctx_fire_event(ctx, msg);
    }
    return 0;
}

/* Frames cannot be told apart after an error, so no handler can carry on. */
static int take_error(weir_ctx *ctx, const weir_error *error)
{
    fail_with(weir_ctx_state(ctx), error);
    return 0;
}

static int added(weir_ctx *ctx)
{
    static const weir_http_framer framer =
        WEIR_HTTP_FRAMER(.send_head = h3_stream_send_head, .send_piece = h3_stream_send_piece,
                         .send_end = h3_stream_send_end, .take = h3_stream_take, .refuse = refuse,
                         .version = 30);
    struct stream *stream = weir_ctx_state(ctx);
    struct connection *connection = stream->connection = connection_retain(weir_ctx_arg(ctx));
    stream->http.ctx = ctx;
    stream->http.framer = &framer;
    stream->http.options = &connection->codec;
    stream->http.is_client = connection->is_client;
    stream->http.is_secure = true;
    stream->http.takes_websocket = connection->options.websocket;
    stream->draining = connection->draining;
    LIST_INSERT_HEAD(&connection->streams, stream, link);
    connection->stream_count++;
    if (connection->is_client) {
        stream->state = STREAM_RUNNING;
    } else {
        stream->heard_ms = now_ms(stream);
        weir_ctx_start_timer(ctx, connection->codec.head_timeout_ms);
    }
    return 0;
}

static int describe(weir_ctx *ctx, weir_buf *text)
{
    const struct stream *stream = weir_ctx_state(ctx);
    return weir_http_stream_describe(&stream->http, text);
}

static void inactive(weir_ctx *ctx)
{
    ((struct stream *)weir_ctx_state(ctx))->state = STREAM_OVER;
}

static void removed(weir_ctx *ctx)
{
    struct stream *stream = weir_ctx_state(ctx);
    weir_msg_release(&stream->held_head);
    LIST_REMOVE(stream, link);
    if (--stream->connection->stream_count == 0)
        h3_connection_note_idle(stream->connection);
    h3_connection_release(stream->connection);
}

const weir_handler h3_stream_codec =
    WEIR_HANDLER(.name = "http3-stream", .state_size = sizeof(struct stream), .added = added,
                 .resume = resume, .timer = timer, .inactive = inactive, .removed = removed,
                 .decode = h3_stream_decode, .decode_last = h3_stream_decode_last, .input_end = input_end,
                 .event = event, .error = take_error, .write = h3_stream_write,
                 .shutdown = h3_stream_shutdown, .close = h3_stream_close, .describe = describe);
