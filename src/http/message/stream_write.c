/* stream_write.c: turns what a stream's handlers write into lists of fields and pieces, for its framer.
 * Nothing of a message that is refused is sent. */
#include "http/message/stream_field.h"
#include "http/observe/observer.h"

#include <weir/channel/drain.h>

enum {
    FRONT_FIELDS = 4, /* The most that go before a message's own: pseudo-fields, date, server and alt-svc. */
    USUAL_FIELDS = 32,
    USUAL_TEXT_BYTES = 1024,
    MOST_DIGITS = 20
};

/* A list of fields on its way out. It grows at both ends, and only an unusually long one needs `block`. */
struct draft {
    weir_http_field *first, *end;
    weir_block *block;
    bool has_date, has_server;
    uint8_t digits[MOST_DIGITS];
    weir_http_field usual_items[USUAL_FIELDS];
    uint8_t usual_text[USUAL_TEXT_BYTES];
};

#define EACH_BYTE(byte) (UINT64_MAX / 0xff * (byte))

/* Makes the capitals of ASCII text small, eight at a time. It may change up to seven bytes beyond `end`. */
static inline void lower_in_place(uint8_t *p, const uint8_t *end)
{
    for (uint64_t word; p < end; p += sizeof word) {
        memcpy(&word, p, sizeof word);
        uint64_t low = word & EACH_BYTE(0x7f);
        word |= ((low + EACH_BYTE(0x80 - 'A')) & ~(low + EACH_BYTE(0x7f - 'Z')) & EACH_BYTE(0x80)) >> 2;
        memcpy(p, &word, sizeof word);
    }
}

static inline void draft_release(struct draft *draft)
{
    if (draft->block)
        weir_block_release(draft->block);
}

/* Takes those of `fields` that a stream carries. Unless it fails, release the draft. */
static int draft_begin(struct draft *draft, weir_ctx *ctx, weir_http_fields fields, bool drops_host)
{
    size_t most_fields = FRONT_FIELDS + fields.count + 1, text_bytes = sizeof(uint64_t);
    for (size_t i = 0; i < fields.count; i++)
        text_bytes += fields.items[i].name.len;
    weir_http_field *items = draft->usual_items;
    uint8_t *text = draft->usual_text;
    draft->block = NULL;
    if (UNLIKELY(most_fields > USUAL_FIELDS || text_bytes > USUAL_TEXT_BYTES)) {
        draft->block = weir_block_new(weir_ctx_pool(ctx), most_fields * sizeof *items + text_bytes);
        if (!draft->block)
            return WEIR_ENOMEM;
        items = (weir_http_field *)(void *)weir_block_data(draft->block);
        text = (uint8_t *)(items + most_fields);
    }
    weir_http_field *next = draft->first = items + FRONT_FIELDS;
    draft->has_date = draft->has_server = false;
    for (size_t i = 0; i < fields.count; i++) {
        const weir_http_field *given = &fields.items[i];
        uint8_t *end = given->name.len ? http_copy(text, &given->name, HTTP_TOKEN) : NULL;
        if (!end || !http_is_all(&given->value, HTTP_VALUE)) {
            draft_release(draft);
            http_refuse_field(ctx);
            return WEIR_EINVAL;
        }
        lower_in_place(text, end);
        weir_http_field field = {http_between(text, end), http_trimmed(&given->value)};
        text = end;
        draft->has_date |= http_name_is(&field.name, "date");
        draft->has_server |= http_name_is(&field.name, "server");
        if (!http_is_connection_specific(&field) && !http_name_is(&field.name, "content-length") &&
            !(drops_host && http_name_is(&field.name, "host")))
            *next++ = field;
    }
    draft->end = next;
    return 0;
}

static inline void draft_prepend(struct draft *draft, weir_bytes name, weir_bytes value)
{
    *--draft->first = (weir_http_field){name, value};
}

static inline void draft_state_length(struct draft *draft, uint64_t length)
{
    uint8_t *end = draft->digits + MOST_DIGITS, *p = ascii_put_decimal_before(end, length);
    *draft->end++ = (weir_http_field){HTTP_LITERAL_TEXT("content-length"), http_between(p, end)};
}

static inline weir_http_fields draft_fields(const struct draft *draft)
{
    return (weir_http_fields){draft->first, (size_t)(draft->end - draft->first)};
}

static inline int finish(weir_http_stream *stream)
{
    stream->writing = WEIR_HTTP_ENDED;
    if (stream->unwanted_request)
        stream->cuts_request = stream->reading != WEIR_HTTP_ENDED || stream->awaits_upgrade;
    return 0;
}

static NOINLINE int send_end(weir_http_stream *stream, weir_http_fields trailers)
{
    struct draft draft;
    int err = draft_begin(&draft, stream->ctx, trailers, true);
    if (err)
        return err;
    if (stream->is_tunnel)
        draft.end = draft.first;
    if (!stream->sent_end)
        err = stream->framer->send_end(stream, draft_fields(&draft));
    draft_release(&draft);
    stream->sent_end |= !err;
    return err ? err : finish(stream);
}

/* Sends a final head. `body` and `trailers` are those of a whole message, and NULL if more is to come. */
static inline int send_message(weir_http_stream *stream, const struct draft *draft, const weir_bytes *body,
                               const weir_http_fields *trailers)
{
    bool ends = stream->drops_body || (body ? !trailers->count : !stream->promised_bytes);
    stream->writing = WEIR_HTTP_IN_BODY;
    int err = stream->framer->send_head(stream, draft_fields(draft),
                                        body && body->len && !stream->drops_body ? body : NULL, ends);
    if (err)
        return err;
    stream->sent_end = ends;
    return !body ? 0 : ends ? finish(stream) : send_end(stream, *trailers);
}

static int send_continue(weir_http_stream *stream)
{
    weir_http_field status = {HTTP_LITERAL_TEXT(":status"), HTTP_LITERAL_TEXT("100")};
    stream->continue_due = false;
    return stream->framer->send_head(stream, (weir_http_fields){&status, 1}, NULL, false);
}

static inline int send_final(weir_http_stream *stream, struct draft *draft,
                             const weir_http_response *response, enum http_sequel sequel, bool whole)
{
    uint64_t length = http_response_length(response, sequel, whole);
    if (length != HTTP_UNKNOWN_LENGTH)
        draft_state_length(draft, length);
    stream->is_tunnel = sequel == HTTP_SEQUEL_TUNNEL;
    stream->drops_body = sequel != HTTP_SEQUEL_BODY && !stream->is_tunnel;
    stream->promised_bytes = stream->drops_body ? HTTP_UNKNOWN_LENGTH : length;
    if (stream->is_tunnel) {
        stream->awaits_upgrade = stream->continue_due = false;
        int err = send_message(stream, draft, NULL, NULL);
        if (!err)
            http_announce_upgrade(stream->ctx);
        return err;
    }
    if (stream->reading != WEIR_HTTP_ENDED || stream->awaits_upgrade)
        stream->unwanted_request =
            http_cuts_request(stream->method, stream->continue_due,
                              weir_http_has_token(response->fields, "connection", "close"));
    stream->continue_due = false;
    return send_message(stream, draft, whole ? &response->body : NULL, &response->trailers);
}

static inline int write_response(weir_http_stream *stream, const weir_http_response *response, bool whole)
{
    int status = http_status_of(response);
    const char *why = http_response_objection(
        status, !stream->is_client && stream->writing == WEIR_HTTP_HEAD_DUE, stream->awaits_upgrade);
    if (why)
        return weir_ctx_fail(stream->ctx, WEIR_EINVAL, "write an HTTP response: %s", why);
    if (whole && response->trailers.count && !weir_http_fields_are_valid(response->trailers))
        return http_refuse_field(stream->ctx);
    if (UNLIKELY(stream->awaits_upgrade))
        status = http_status_for_extended_connect(status);
    struct draft draft;
    int err = draft_begin(&draft, stream->ctx, response->fields, false);
    if (err)
        return err;
    stream->never_indexed_out |= response->never_indexed;
    enum http_sequel sequel = http_sequel_of(stream->method, status);
    const char *server = stream->options->server;
    if (UNLIKELY(stream->options->alt_svc) && sequel != HTTP_SEQUEL_HEAD &&
        !weir_http_find(response->fields, "alt-svc")) {
        weir_bytes services = weir_bytes_of_text(stream->options->alt_svc);
        draft_prepend(&draft, HTTP_LITERAL_TEXT("alt-svc"), http_trimmed(&services));
    }
    if (sequel != HTTP_SEQUEL_HEAD && !draft.has_server && *server) {
        weir_bytes name = weir_bytes_of_text(server);
        draft_prepend(&draft, HTTP_LITERAL_TEXT("server"), http_trimmed(&name));
    }
    if (sequel != HTTP_SEQUEL_HEAD && !draft.has_date)
        draft_prepend(&draft, HTTP_LITERAL_TEXT("date"),
                      weir_bytes_of(weir_http_date_now(weir_ctx_loop(stream->ctx)), WEIR_HTTP_DATE_LEN));
    unsigned number = (unsigned)status;
    uint8_t digits[] = {'2', '0', '0'};
    for (size_t i = sizeof digits; status != 200 && i--; number /= 10)
        digits[i] = (uint8_t)('0' + number % 10);
    draft_prepend(&draft, HTTP_LITERAL_TEXT(":status"), weir_bytes_of(digits, sizeof digits));
    if (sequel == HTTP_SEQUEL_HEAD) {
        stream->continue_due &= status != 100;
        err = stream->framer->send_head(stream, draft_fields(&draft), NULL, false);
    } else {
        err = http_continues_first(stream->continue_due, status, whole) ? send_continue(stream) : 0;
        if (!err)
            err = send_final(stream, &draft, response, sequel, whole);
    }
    draft_release(&draft);
    return err;
}

/* `path` is the request's target, with a slash before it if it needs one. */
static int send_request(weir_http_stream *stream, const weir_http_request *request, weir_bytes path,
                        bool whole)
{
    enum http_method method = http_method_of(&request->method);
    bool is_connect = method == HTTP_METHOD_CONNECT;
    const weir_bytes *host = request->authority.len ? NULL : weir_http_find(request->fields, "host");
    weir_bytes authority = is_connect ? path : host ? http_trimmed(host) : request->authority;
    weir_bytes scheme =
        request->scheme.len ? request->scheme : weir_bytes_of_text(stream->is_secure ? "https" : "http");
    if (!http_is_authority(&authority) || !weir_http_is_token(&scheme))
        return weir_ctx_fail(stream->ctx, WEIR_EINVAL, "write an HTTP request: its scheme or host is bad");
    struct draft draft;
    int err = draft_begin(&draft, stream->ctx, request->fields, true);
    if (err)
        return err;
    if (!is_connect) {
        draft_prepend(&draft, HTTP_LITERAL_TEXT(":path"), path);
        draft_prepend(&draft, HTTP_LITERAL_TEXT(":scheme"), scheme);
    }
    if (authority.len)
        draft_prepend(&draft, HTTP_LITERAL_TEXT(":authority"), authority);
    draft_prepend(&draft, HTTP_LITERAL_TEXT(":method"), http_method_to_send(request));
    stream->method = (uint8_t)method;
    stream->never_indexed_out = request->never_indexed;
    stream->promised_bytes = is_connect ? HTTP_UNKNOWN_LENGTH : http_request_length(request, whole);
    if (http_request_states_length(request, stream->promised_bytes))
        draft_state_length(&draft, stream->promised_bytes);
    err = send_message(stream, &draft, whole && !is_connect ? &request->body : NULL, &request->trailers);
    draft_release(&draft);
    return err;
}

static int write_request(weir_http_stream *stream, const weir_http_request *request, bool whole)
{
    const char *why = stream->is_client && stream->writing == WEIR_HTTP_HEAD_DUE
                          ? http_request_objection(request)
                          : "only a client's stream takes one, and only one";
    if (why)
        return weir_ctx_fail(stream->ctx, WEIR_EINVAL, "write an HTTP request: %s", why);
    if (!http_target_lacks_path(&request->target))
        return send_request(stream, request, request->target, whole);
    weir_buf path = weir_buf_in(weir_ctx_pool(stream->ctx));
    int err = http_prepend_slash(&request->target, &path);
    if (!err)
        err = send_request(stream, request, path.bytes, whole);
    weir_buf_release(&path);
    return err;
}

static int write_piece(weir_http_stream *stream, weir_msg piece, uint64_t len)
{
    if (!len)
        return 0;
    int err =
        http_check_piece(stream->ctx, stream->writing == WEIR_HTTP_IN_BODY, stream->promised_bytes, len);
    if (err || stream->drops_body)
        return err;
    err = stream->framer->send_piece(stream, piece);
    if (!err)
        http_count_piece(&stream->promised_bytes, len);
    return err;
}

static int write_end(weir_http_stream *stream, weir_http_fields trailers)
{
    int err = http_check_end(stream->ctx, stream->writing == WEIR_HTTP_IN_BODY, stream->promised_bytes);
    return err ? err : send_end(stream, trailers);
}

static NOINLINE int write_other(weir_http_stream *stream, weir_msg msg)
{
    uint64_t len;
    if (weir_msg_http_piece(msg, &len))
        return write_piece(stream, msg, len);
    /* After the end of a request to CONNECT, the tunnel's bytes are still to come. */
    if (msg.type == &weir_http_end_type)
        return stream->is_client && stream->method == HTTP_METHOD_CONNECT
                   ? 0
                   : write_end(stream, *weir_msg_http_end(msg));
    if (weir_msg_http_request(msg))
        return write_request(stream, weir_msg_http_request(msg), weir_msg_http_is_whole(msg));
    const weir_http_timeouts *timeouts = weir_msg_as(msg, &http_timeouts_type);
    if (!timeouts || stream->is_client)
        return WEIR_ETYPE;
    if (timeouts->body_timeout_ms)
        stream->body_timeout_ms = timeouts->body_timeout_ms;
    if (timeouts->stall_timeout_ms)
        stream->stall_timeout_ms = timeouts->stall_timeout_ms;
    return 0;
}

int weir_http_stream_write(weir_http_stream *stream, weir_msg msg)
{
    const weir_http_response *response = weir_msg_http_response(msg);
    return response ? write_response(stream, response, weir_msg_http_is_whole(msg))
                    : write_other(stream, msg);
}

int weir_http_stream_await_body(weir_http_stream *stream)
{
    return stream->continue_due && !stream->options->manual_continue ? send_continue(stream) : 0;
}

int weir_http_stream_shutdown(weir_http_stream *stream)
{
    return stream->writing == WEIR_HTTP_IN_BODY ? write_end(stream, (weir_http_fields){NULL, 0}) : 0;
}

int weir_http_stream_close(weir_http_stream *stream)
{
    if (stream->is_tunnel)
        return weir_http_stream_shutdown(stream);
    if (stream->is_client || stream->writing != WEIR_HTTP_HEAD_DUE)
        return 0;
    weir_http_field type = weir_http_field_of("Content-Type", "text/plain");
    weir_bytes body = weir_bytes_of_text(weir_http_reason(500));
    int err = weir_http_stream_write(
        stream, weir_msg_of(&weir_http_whole_response_type,
                            &WEIR_HTTP_RESPONSE(.status = 500, .fields = {&type, 1}, .body = body)));
    if (!err)
        http_observe_unanswered(stream->ctx, 500, stream->drops_body ? 0 : body.len);
    return err;
}

uint64_t weir_http_stream_patience_ms(const weir_http_stream *stream)
{
    if (stream->is_client || stream->is_tunnel || stream->awaits_upgrade)
        return WEIR_UNLIMITED;
    return stream->body_timeout_ms ? stream->body_timeout_ms : stream->options->body_timeout_ms;
}

void weir_http_stream_drain(weir_http_stream *stream)
{
    bool is_open_ended = !stream->is_client && stream->writing == WEIR_HTTP_IN_BODY &&
                         stream->promised_bytes == HTTP_UNKNOWN_LENGTH;
    if (stream->told_to_drain || !(stream->is_tunnel || is_open_ended))
        return;
    stream->told_to_drain = true;
    /* Only its handler may end a response. */
    weir_ctx_hold_drain(stream->ctx, !stream->is_tunnel);
    weir_ctx_fire_event(stream->ctx, weir_msg_of(&weir_drain_event, NULL));
}
