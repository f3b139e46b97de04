/* wire.c: see wire.h. */
#include "http3/wire.h"
#include "support/certificates.h"

#include <nghttp3/nghttp3.h>
#include <stdio.h>

struct wire wire;
static weir_buf journal, heard;
static weir_http3_options given;
static bool in_piece;

static const char *const frame_names[] = {"DATA",     "HEADERS",      NULL, "CANCEL_PUSH",
                                          "SETTINGS", "PUSH_PROMISE", NULL, "GOAWAY"};

weir_tls_config *wire_server_tls(void)
{
    static weir_tls_config *config;
    const struct certificate *own = certificate_localhost();
    if (!config)
        MUST(weir_tls_server_config_new(&WEIR_TLS(.cert_file = own->cert, .key_file = own->key), &config,
                                        NULL));
    return config;
}

weir_tls_config *wire_client_tls(void)
{
    static weir_tls_config *config;
    if (!config)
        MUST(weir_tls_client_config_new(&WEIR_TLS(.ca_file = certificate_authority()->cert), &config, NULL));
    return config;
}

static void WEIR_PRINTF(2, 3) begin_line(weir_buf *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    MUST(weir_buf_append_text(text, text->bytes.len ? "; " : ""));
    MUST(weir_buf_vprintf(text, format, arguments));
    va_end(arguments);
}

static const char *text_of(weir_buf *text)
{
    uint8_t *end = NULL;
    MUST(weir_buf_reserve(text, 1, &end));
    *end = '\0';
    return (const char *)text->bytes.data;
}

/* The probe */

static void note_fields(weir_http_fields fields)
{
    for (size_t i = 0; i < fields.count; i++) {
        const weir_http_field *field = &fields.items[i];
        if (field->value.len > 40)
            MUST(weir_buf_printf(&journal, " %.*s=*%zu", (int)field->name.len, field->name.data,
                                 field->value.len));
        else
            MUST(weir_buf_printf(&journal, " %.*s=%.*s", (int)field->name.len, field->name.data,
                                 (int)field->value.len, field->value.data));
    }
}

static int probe_read(weir_ctx *ctx, weir_msg msg)
{
    const weir_http_request *request = weir_msg_http_request(msg);
    const weir_http_response *response = weir_msg_http_response(msg);
    const weir_bytes *piece = weir_msg_bytes(msg);
    if (request)
        begin_line(&journal, "%.*s %.*s", (int)request->method.len, request->method.data,
                   (int)request->target.len, request->target.data);
    else if (response)
        begin_line(&journal, "%d", response->status);
    else if (!piece || !in_piece)
        begin_line(&journal, piece ? "'" : "end");
    if (piece)
        MUST(weir_buf_append(&journal, piece->data, piece->len));
    else
        note_fields(request ? request->fields : response ? response->fields : *weir_msg_http_end(msg));
    in_piece = piece != NULL;
    return wire.on_read ? wire.on_read(ctx, msg) : 0;
}

static int probe_event(weir_ctx *ctx, weir_msg event)
{
    if (event.type == &weir_drain_event || event.type == &weir_http_fallback_event)
        begin_line(&journal, event.type == &weir_drain_event ? "drain" : "fallback");
    return weir_ctx_fire_event(ctx, event);
}

static int probe_error(weir_ctx *ctx, const weir_error *error)
{
    begin_line(&journal, "!%s",
               error->code == WEIR_EPROTO       ? "EPROTO"
               : error->code == WEIR_EAGAIN     ? "EAGAIN"
               : error->code == WEIR_ETOOLONG   ? "ETOOLONG"
               : error->code == WEIR_ETIMEDOUT  ? "ETIMEDOUT"
               : error->code == WEIR_ETRUNCATED ? "ETRUNCATED"
               : error->code == -ECONNRESET     ? "ECONNRESET"
                                                : error->message);
    return weir_ctx_close(ctx);
}

static int probe_added(weir_ctx *ctx)
{
    wire.probes[wire.opened++ % WIRE_REQUESTS] = ctx;
    if (wire.pauses_at_once)
        weir_ctx_pause(ctx);
    return 0;
}

static void probe_removed(weir_ctx *ctx)
{
    wire.removed++;
    for (size_t i = 0; i < WIRE_REQUESTS; i++)
        if (wire.probes[i] == ctx)
            wire.probes[i] = NULL;
}

const weir_handler wire_probe = WEIR_HANDLER(.name = "probe", .added = probe_added, .removed = probe_removed,
                                             .read = probe_read, .event = probe_event, .error = probe_error);

/* The peer's handlers. None closes anything by itself. */

static int stream_added(weir_ctx *ctx)
{
    struct wire_stream *stream = weir_ctx_arg(ctx);
    stream->ctx = ctx;
    stream->is_opened = true;
    return 0;
}

static void stream_removed(weir_ctx *ctx)
{
    ((struct wire_stream *)weir_ctx_arg(ctx))->ctx = NULL;
}

static int stream_read(weir_ctx *ctx, weir_msg msg)
{
    return weir_buf_append(&((struct wire_stream *)weir_ctx_arg(ctx))->input, weir_msg_bytes(msg)->data,
                           weir_msg_bytes(msg)->len);
}

static int stream_end(weir_ctx *ctx)
{
    ((struct wire_stream *)weir_ctx_arg(ctx))->has_fin = true;
    return 0;
}

static int stream_event(weir_ctx *ctx, weir_msg event)
{
    struct wire_stream *stream = weir_ctx_arg(ctx);
    if (event.type == &weir_quic_reset_event || event.type == &weir_quic_stop_event)
        *(event.type == &weir_quic_reset_event ? &stream->reset_code : &stream->stop_code) =
            *(const uint64_t *)event.value;
    return 0;
}

static int ignore_error(weir_ctx *ctx, const weir_error *error)
{
    return 0;
}

static const weir_handler stream_handler =
    WEIR_HANDLER(.added = stream_added, .removed = stream_removed, .read = stream_read,
                 .input_end = stream_end, .event = stream_event, .error = ignore_error);

static int take_stream(weir_channel *channel, void *arg)
{
    int64_t id = weir_quic_stream_id(channel);
    return weir_pipeline_add(channel,
                             weir_stage_of(&stream_handler, &wire.streams[id & 2 ? WEIRS_CONTROL : id / 4]));
}

static int peer_event(weir_ctx *ctx, weir_msg event)
{
    const weir_quic_closure *closure = weir_msg_as(event, &weir_quic_close_event);
    if (closure)
        wire.close_code = closure->code;
    return 0;
}

static void peer_removed(weir_ctx *ctx)
{
    wire.peer_has_ended = true;
}

static int set_up_peer(weir_channel *channel, void *arg)
{
    static const weir_handler handler =
        WEIR_HANDLER(.removed = peer_removed, .event = peer_event, .error = ignore_error);
    wire.peer = weir_channel_retain(channel);
    return weir_pipeline_add(channel, weir_stage_of(&handler, NULL));
}

/* Opening and closing */

static int note_error(weir_ctx *ctx, const weir_error *error)
{
    if (!wire.error.code)
        wire.error = *error;
    return 0;
}

static int set_up_server(weir_channel *channel, void *arg)
{
    wire.connection = weir_channel_retain(channel);
    return weir_pipeline_add(channel, weir_http3_server(&given));
}

static int set_up_client(weir_channel *channel, void *arg)
{
    static const weir_handler handler = WEIR_HANDLER(.error = note_error);
    wire.connection = weir_channel_retain(channel);
    return weir_pipeline_add(channel, weir_http3_client(&given), weir_stage_of(&handler, NULL));
}

static void open_both(weir_setup *server, weir_setup *client)
{
    MUST(weir_group_new(&WEIR_GROUP(.no_thread = true), &wire.group, NULL));
    wire.loop = weir_group_loop(wire.group, 0);
    MUST(weir_quic_server_start(&WEIR_QUIC_SERVER(.address = "127.0.0.1:0", .tls = wire_server_tls(),
                                                  .alpn = "h3", .workers = wire.group, .setup = server,
                                                  .stream_setup = take_stream, .quic = given.quic),
                                &wire.server, NULL));
    MUST(weir_quic_connect(
        wire.loop,
        &WEIR_QUIC_CLIENT(.address = weir_address_text(weir_quic_server_address(wire.server)).text,
                          .tls = wire_client_tls(), .alpn = "h3", .setup = client,
                          .stream_setup = take_stream, .quic = given.quic),
        NULL, NULL));
    wire_await(wire.peer && wire.connection && wire.streams[WEIRS_CONTROL].input.bytes.len);
}

void wire_open_server(weir_http3_options options)
{
    given = options;
    given.handler = given.handler || given.setup ? given.handler : &wire_probe;
    open_both(set_up_server, set_up_peer);
}

void wire_open_client(weir_http3_options options)
{
    given = options;
    open_both(set_up_peer, set_up_client);
}

int wire_close(void **unused)
{
    weir_quic_server_free(wire.server);
    weir_group_free(wire.group);
    weir_channel_release(wire.peer);
    weir_channel_release(wire.connection);
    for (size_t i = 0; i < WIRE_STREAMS; i++)
        weir_buf_release(&wire.streams[i].input);
    weir_buf_release(&journal);
    weir_buf_release(&heard);
    in_piece = false;
    bool is_balanced = wire.opened == wire.removed;
    wire = (struct wire){0};
    return !is_balanced;
}

void wire_ask(const char *method)
{
    weir_channel *stream;
    bool is_whole = strcmp(method, "POST") != 0;
    MUST(weir_http3_open_stream(wire.connection, weir_stage_of(&wire_probe, NULL), &stream, NULL));
    MUST(weir_channel_write(stream,
                            weir_msg_of(is_whole ? &weir_http_whole_request_type : &weir_http_request_type,
                                        &WEIR_HTTP_REQUEST(.method = weir_bytes_of_text(method),
                                                           .authority = weir_bytes_of_text("a")))));
    const struct wire_stream *other_end = &wire.streams[weir_quic_stream_id(stream) / 4];
    weir_channel_release(stream);
    wire_await(other_end->input.bytes.len);
}

/* Waiting */

void wire_turn(uint64_t since_ms, const char *awaited)
{
    if (weir_loop_now_ms(wire.loop) - since_ms > TEST_PATIENCE_MS)
        fail_msg("waited in vain for %s; the journal has \"%s\", and the peer has heard \"%s\"", awaited,
                 text_of(&journal), text_of(&heard));
    weir_loop_run_once(wire.loop, 10);
}

static int note_stream_gone(weir_ctx *ctx, weir_msg event)
{
    *(bool *)weir_ctx_arg(ctx) = true;
    return 0;
}

/* A stream of an unknown type is answered with STOP_SENDING, behind whatever came before. */
void wire_settle(void)
{
    static const weir_handler handler = WEIR_HANDLER(.event = note_stream_gone, .error = ignore_error);
    static bool answered;
    weir_channel *stream;
    answered = false;
    MUST(weir_quic_open_stream(wire.peer, WEIR_QUIC_ONE_WAY, weir_stage_of(&handler, &answered), &stream,
                               NULL));
    MUST(weir_channel_write_text(stream, "\x21"));
    weir_channel_release(stream);
    wire_await(answered);
}

void expect_heard(size_t place, const char *expected)
{
    for (uint64_t since_ms = weir_loop_now_ms(wire.loop); strcmp(wire_heard(place), expected) != 0;)
        wire_turn(since_ms, expected);
}

void expect_journal(const char *expected)
{
    for (uint64_t since_ms = weir_loop_now_ms(wire.loop); strcmp(text_of(&journal), expected) != 0;)
        wire_turn(since_ms, expected);
    weir_buf_truncate(&journal, 0);
    in_piece = false;
}

/* Writing frames */

static void put_varint(weir_buf *out, uint64_t value)
{
    MUST(value < 64 ? weir_buf_write_uint(out, WEIR_BYTE, value)
                    : weir_buf_write_uint(out, WEIR_BE32, value | 2u << 30));
}

static void put_word(weir_buf *out, const char *word)
{
    if (*word == 'x') {
        for (word++; *word; word += 2)
            MUST(weir_buf_write_uint(out, WEIR_BYTE, strtoul((char[]){word[0], word[1], 0}, NULL, 16)));
    } else if (*word == '*') {
        for (unsigned long count = strtoul(word + 1, NULL, 10); count; count--)
            MUST(weir_buf_append_text(out, "a"));
    } else {
        MUST(weir_buf_append_text(out, word + (*word == '\'')));
    }
}

static void put_string(weir_buf *out, uint8_t first, uint8_t mask, const char *word)
{
    weir_buf text = {0};
    if (*word == '*')
        put_word(&text, word);
    else
        MUST(weir_buf_append_text(&text, word));
    size_t len = text.bytes.len;
    MUST(weir_buf_write_uint(out, WEIR_BYTE, first | (len < mask ? len : mask)));
    if (len >= mask)
        MUST(weir_buf_write_uint(out, WEIR_VARINT, len - mask));
    MUST(weir_buf_append(out, text.bytes.data, len));
    weir_buf_release(&text);
}

static void put_words(weir_buf *out, char *words)
{
    for (char *word; (word = strtok_r(words, " ", &words));) {
        char *equals = strchr(word, '=');
        if (equals) {
            *equals = '\0';
            put_string(out, 0x20, 0x07, word);
            put_string(out, 0, 0x7f, equals + 1);
        } else if (strcmp(word, "GET") == 0 || strcmp(word, "POST") == 0) {
            put_word(out, *word == 'G' ? "xd1d7c1500161"
                                       : "xd4d7c1500161"); /* By the static table, to the host "a". */
        } else {
            put_word(out, word);
        }
    }
}

static void put_step(weir_buf *out, char *step)
{
    if (strchr("x'*", *step)) {
        put_words(out, step);
        return;
    }
    const char *name = strtok_r(step, " ", &step);
    uint64_t type = strtoull(name, NULL, 16);
    for (size_t i = 0; i < COUNT_OF(frame_names); i++)
        if (frame_names[i] && strcmp(name, frame_names[i]) == 0)
            type = i;
    weir_buf payload = {0};
    if (strcmp(name, "HEADERS") == 0)
        put_word(&payload, "x0000");
    put_words(&payload, step);
    put_varint(out, type);
    put_varint(out, payload.bytes.len);
    MUST(weir_buf_append(out, payload.bytes.data, payload.bytes.len));
    weir_buf_release(&payload);
}

static void note_arrival(void *arrived, int status)
{
    *(bool *)arrived = true;
}

static void write_out(struct wire_stream *stream, weir_bytes rest, bool slowly)
{
    while (rest.len && stream->ctx) {
        weir_bytes part = weir_bytes_take(&rest, slowly ? 1 : rest.len);
        static bool arrived;
        arrived = false;
        if (weir_ctx_write(stream->ctx, weir_msg_of_bytes(&part)) == 0 && slowly &&
            weir_ctx_mark(stream->ctx, note_arrival, &arrived) == 0)
            wire_await(arrived);
    }
}

static void say(size_t place, const char *steps, bool slowly)
{
    struct wire_stream *stream = &wire.streams[place];
    if (!stream->is_opened)
        MUST(weir_quic_open_stream(wire.peer, place < WIRE_REQUESTS ? WEIR_QUIC_TWO_WAY : WEIR_QUIC_ONE_WAY,
                                   weir_stage_of(&stream_handler, stream), NULL, NULL));
    char text[512], *rest = text;
    snprintf(text, sizeof text, "%s", steps);
    for (char *step; stream->ctx && (step = strtok_r(rest, ";", &rest));) {
        step += *step == ' ';
        weir_channel *channel = weir_ctx_channel(stream->ctx);
        weir_buf out = {0};
        if (strcmp(step, "FIN") == 0)
            weir_ctx_shutdown(stream->ctx);
        else if (strncmp(step, "RESET ", 6) == 0)
            MUST(weir_quic_reset(channel, strtoull(step + 6, NULL, 16)));
        else if (strncmp(step, "STOP ", 5) == 0)
            MUST(weir_quic_stop_sending(channel, strtoull(step + 5, NULL, 16)));
        else
            put_step(&out, step);
        write_out(stream, out.bytes, slowly);
        weir_buf_release(&out);
    }
}

void wire_say(size_t place, const char *steps)
{
    say(place, steps, false);
}

void wire_say_slowly(size_t place, const char *steps)
{
    say(place, steps, true);
}

/* Reading frames */

static bool take_varint(weir_bytes *input, uint64_t *value)
{
    size_t len = input->len ? (size_t)1 << (input->data[0] >> 6) : 1;
    if (input->len < len)
        return false;
    *value = input->data[0] & 0x3f;
    for (size_t i = 1; i < len; i++)
        *value = *value << 8 | input->data[i];
    weir_bytes_skip(input, len);
    return true;
}

static void note_section(weir_bytes section)
{
    nghttp3_qpack_decoder *decoder;
    nghttp3_qpack_stream_context *context;
    MUST(nghttp3_qpack_decoder_new(&decoder, 0, 0, nghttp3_mem_default()));
    MUST(nghttp3_qpack_stream_context_new(&context, 0, nghttp3_mem_default()));
    for (uint8_t flags = 0; !(flags & NGHTTP3_QPACK_DECODE_FLAG_FINAL);) {
        nghttp3_qpack_nv pair;
        nghttp3_ssize used = nghttp3_qpack_decoder_read_request(decoder, context, &pair, &flags, section.data,
                                                                section.len, true);
        assert_true(used >= 0 && flags);
        weir_bytes_skip(&section, (size_t)used);
        if (!(flags & NGHTTP3_QPACK_DECODE_FLAG_EMIT))
            continue;
        const char *name = (const char *)nghttp3_rcbuf_get_buf(pair.name).base;
        nghttp3_vec value = nghttp3_rcbuf_get_buf(pair.value);
        const char *mark = pair.flags & NGHTTP3_NV_FLAG_NEVER_INDEX ? "!" : "";
        if (value.len > 40)
            MUST(weir_buf_printf(&heard, " %s%s=*%zu", mark, name, value.len));
        else if (strcmp(name, "date") != 0 && strcmp(name, "server") != 0)
            MUST(weir_buf_printf(&heard, " %s%s=%.*s", mark, name, (int)value.len, value.base));
        nghttp3_rcbuf_decref(pair.name);
        nghttp3_rcbuf_decref(pair.value);
    }
    nghttp3_qpack_stream_context_del(context);
    nghttp3_qpack_decoder_del(decoder);
}

static void note_data(weir_buf *data)
{
    if (data->bytes.len > 40)
        begin_line(&heard, "DATA *%zu", data->bytes.len);
    else if (data->bytes.len)
        begin_line(&heard, "DATA '%.*s", (int)data->bytes.len, data->bytes.data);
    weir_buf_release(data);
}

const char *wire_heard(size_t place)
{
    const struct wire_stream *stream = &wire.streams[place];
    weir_bytes input = stream->input.bytes;
    weir_buf data = {0};
    weir_buf_truncate(&heard, 0);
    uint64_t type, len, number;
    if (place == WEIRS_CONTROL && take_varint(&input, &type))
        assert_int_equal(type, 0);
    while (take_varint(&input, &type) && take_varint(&input, &len) && len <= input.len) {
        weir_bytes payload = weir_bytes_take(&input, len);
        if (type == 0)
            MUST(weir_buf_append(&data, payload.data, payload.len));
        if (type == 0 || type >= COUNT_OF(frame_names))
            continue;
        note_data(&data);
        begin_line(&heard, "%s", frame_names[type]);
        if (type == 1)
            note_section(payload);
        while (type != 1 && take_varint(&payload, &number))
            MUST(weir_buf_printf(&heard, " %jx", (uintmax_t)number));
    }
    note_data(&data);
    if (stream->has_fin)
        begin_line(&heard, "FIN");
    /* A reset ends the peer's channel, so what comes with it may go unheard. */
    if (stream->reset_code)
        begin_line(&heard, "RESET %jx", (uintmax_t)stream->reset_code);
    else if (stream->stop_code)
        begin_line(&heard, "STOP %jx", (uintmax_t)stream->stop_code);
    return text_of(&heard);
}
