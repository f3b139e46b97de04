/* wire.c: turns the text of wire.h into frames and back. It shares no code with the library's framing. */
#include "http2/wire.h"

#include <nghttp2/nghttp2.h>
#include <stdio.h>
#include <stdlib.h>

#define PREFACE "PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n"

enum { DATA, HEADERS, GOAWAY = 7, CONTINUATION = 9, TYPES = 11, END_HEADERS = 4, LONGEST_TEXT = 32 };
static const char *const type_names[TYPES] = {"DATA",     "HEADERS",      "PRIORITY", "RST",
                                              "SETTINGS", "PUSH",         "PING",     "GOAWAY",
                                              "WINDOW",   "CONTINUATION", "UNKNOWN"};

struct wire wire;
static weir_buf journal, transcript, block;
static nghttp2_hd_inflater *inflater;

/* The probe */

static void begin_line(weir_ctx *ctx)
{
    MUST(weir_buf_printf(&journal, "%s%zu:", journal.bytes.len ? "; " : "", *(size_t *)weir_ctx_state(ctx)));
}

static void print_bytes(weir_buf *to, weir_bytes bytes)
{
    if (bytes.len > LONGEST_TEXT)
        MUST(weir_buf_printf(to, " *%zu", bytes.len));
    else if (bytes.len)
        MUST(weir_buf_printf(to, " '%.*s", (int)bytes.len, (const char *)bytes.data));
}

static void print_field(weir_buf *to, weir_bytes name, weir_bytes value)
{
    MUST(weir_buf_printf(to, " %.*s=", (int)name.len, (const char *)name.data));
    if (value.len > LONGEST_TEXT)
        MUST(weir_buf_printf(to, "*%zu", value.len));
    else
        MUST(weir_buf_append(to, value.data, value.len));
}

static int probe_added(weir_ctx *ctx)
{
    *(size_t *)weir_ctx_state(ctx) = wire.opened;
    if (wire.opened < WIRE_STREAMS)
        wire.streams[wire.opened] = ctx;
    wire.opened++;
    if (wire.pauses_at_once)
        weir_ctx_pause(ctx);
    return 0;
}

static int probe_read(weir_ctx *ctx, weir_msg msg)
{
    const weir_http_request *request = weir_msg_http_request(msg);
    const weir_http_response *response = weir_msg_http_response(msg);
    const weir_http_fields *fields = request    ? &request->fields
                                     : response ? &response->fields
                                                : weir_msg_http_end(msg);
    begin_line(ctx);
    if (request)
        MUST(weir_buf_printf(&journal, " %.*s %.*s%.*s", (int)request->method.len, request->method.data,
                             (int)request->authority.len,
                             request->authority.len ? (const char *)request->authority.data : "",
                             (int)request->target.len, request->target.data));
    else if (response)
        MUST(weir_buf_printf(&journal, " %d", response->status));
    else if (fields)
        MUST(weir_buf_append_text(&journal, " end"));
    else
        print_bytes(&journal, *weir_msg_bytes(msg));
    for (size_t i = 0; fields && i < fields->count; i++)
        print_field(&journal, fields->items[i].name, fields->items[i].value);
    return wire.on_read ? wire.on_read(ctx, msg) : 0;
}

static int probe_event(weir_ctx *ctx, weir_msg event)
{
    const uint32_t *code = weir_msg_as(event, &weir_http2_reset_event);
    begin_line(ctx);
    MUST(code ? weir_buf_printf(&journal, " reset %u", *code)
              : weir_buf_printf(&journal, " %s", event.type->name));
    return wire.on_event ? wire.on_event(ctx) : 0;
}

static int probe_error(weir_ctx *ctx, const weir_error *error)
{
    begin_line(ctx);
    MUST(weir_buf_printf(&journal, " error %s", weir_strerror(error->code)));
    return 0;
}

static void probe_removed(weir_ctx *ctx)
{
    size_t index = *(size_t *)weir_ctx_state(ctx);
    if (index < WIRE_STREAMS)
        wire.streams[index] = NULL;
    begin_line(ctx);
    MUST(weir_buf_append_text(&journal, " gone"));
}

const weir_handler wire_probe =
    WEIR_HANDLER(.name = "probe", .state_size = sizeof(size_t), .added = probe_added,
                 .removed = probe_removed, .read = probe_read, .event = probe_event, .error = probe_error);

static const char *hand_over(weir_buf *text, weir_buf *holder)
{
    weir_buf_release(holder);
    MUST(weir_buf_append(text, "", 1));
    *holder = *text;
    *text = weir_buf_in(NULL);
    return (const char *)holder->bytes.data;
}

static weir_buf last_journal, last_transcript;

const char *wire_journal(void)
{
    weir_embedded_advance(wire.embedded, 0);
    return hand_over(&journal, &last_journal);
}

/* Saying */

/* RFC 7541 5.1 and 5.2. */
static void put_string(weir_buf *to, const char *text, size_t len)
{
    MUST(weir_buf_write_uint(to, WEIR_BYTE, len < 127 ? len : 127));
    if (len >= 127)
        MUST(weir_buf_write_uint(to, WEIR_VARINT, len - 127));
    MUST(weir_buf_append(to, text, len));
}

static void put_field(weir_buf *to, const char *word)
{
    const char *equals = strchr(word, '=');
    assert_non_null(equals);
    weir_buf value = weir_buf_in(NULL);
    for (long count = equals[1] == '*' ? atol(equals + 2) : 0; count; count--)
        MUST(weir_buf_append(&value, "a", 1));
    for (const char *p = value.bytes.len ? "" : equals + 1; *p; p++)
        MUST(weir_buf_append(&value, *p != '\\' ? p : *++p == 's' ? " " : "\n", 1));
    MUST(weir_buf_append(to, "", 1));
    put_string(to, word, (size_t)(equals - word));
    put_string(to, (const char *)value.bytes.data, value.bytes.len);
    weir_buf_release(&value);
}

static void put_word(weir_buf *to, const char *word)
{
    if (strcmp(word, "GET") == 0 || strcmp(word, "POST") == 0) {
        MUST(weir_buf_append_text(to, *word == 'G' ? "\x82\x86\x84" : "\x83\x86\x84"));
    } else if (strchr(word, '=')) {
        put_field(to, word);
    } else if (*word == '\'') {
        MUST(weir_buf_append_text(to, word + 1));
    } else if (*word == '#') {
        MUST(weir_buf_write_uint(to, WEIR_BE32, strtoul(word + 1, NULL, 0)));
    } else if (*word == '*') {
        for (long count = atol(word + 1); count; count--)
            MUST(weir_buf_append(to, "a", 1));
    } else {
        assert_int_equal(*word, 'x');
        for (const char *p = word + 1; *p; p += 2)
            MUST(weir_buf_write_uint(to, WEIR_BYTE, strtoul((char[]){p[0], p[1], 0}, NULL, 16)));
    }
}

static void put_frame(weir_buf *to, char *text)
{
    const char *name = strtok_r(text, " ", &text);
    size_t type = 0, start = to->bytes.len;
    while (type < TYPES && strcmp(name, type_names[type]) != 0)
        type++;
    assert_in_range(type, 0, TYPES - 1);
    MUST(weir_buf_write_uint(to, WEIR_BE32, type));
    MUST(weir_buf_write_uint(to, WEIR_BYTE, strtoul(text, &text, 16)));
    MUST(weir_buf_write_uint(to, WEIR_BE32, strtoul(text, &text, 0)));
    for (const char *word; (word = strtok_r(text, " ", &text));)
        put_word(to, word);
    MUST(weir_buf_set_uint(to, start, WEIR_BE24, to->bytes.len - start - 9));
}

void wire_say(const char *frames)
{
    weir_buf bytes = weir_buf_in(NULL);
    char *copy = strdup(frames), *rest = copy;
    for (char *text; (text = strtok_r(rest, ";", &rest));)
        put_frame(&bytes, text);
    free(copy);
    weir_embedded_feed(wire.embedded, weir_msg_of_bytes(&bytes.bytes));
    weir_buf_release(&bytes);
}

/* Hearing */

static void print_block(void)
{
    int found = 0;
    for (weir_bytes rest = block.bytes; !(found & NGHTTP2_HD_INFLATE_FINAL);) {
        nghttp2_nv pair;
        found = 0;
        ssize_t used = nghttp2_hd_inflate_hd2(inflater, &pair, &found, rest.data, rest.len, true);
        assert_true(used >= 0);
        weir_bytes_skip(&rest, (size_t)used);
        if ((found & NGHTTP2_HD_INFLATE_EMIT) && strcmp((const char *)pair.name, "date") != 0)
            print_field(&transcript, weir_bytes_of(pair.name, pair.namelen),
                        weir_bytes_of(pair.value, pair.valuelen));
    }
    nghttp2_hd_inflate_end_headers(inflater);
    weir_buf_release(&block);
}

static uint64_t take(weir_bytes *bytes, weir_layout layout)
{
    uint64_t value;
    MUST(weir_bytes_read_uint(bytes, layout, &value));
    return value;
}

static void print_frame(weir_bytes *bytes)
{
    size_t len = take(bytes, WEIR_BE24), type = take(bytes, WEIR_BYTE), flags = take(bytes, WEIR_BYTE);
    size_t id = take(bytes, WEIR_BE32);
    assert_in_range(len, 0, bytes->len < 16384 ? bytes->len : 16384);
    assert_in_range(type, 0, CONTINUATION);
    weir_bytes payload = weir_bytes_take(bytes, len);
    MUST(weir_buf_printf(&transcript, "%s%s %zx %zu", transcript.bytes.len ? "; " : "", type_names[type],
                         flags, id));
    if (type == DATA) {
        print_bytes(&transcript, payload);
    } else if (type == HEADERS || type == CONTINUATION) {
        MUST(weir_buf_append(&block, payload.data, payload.len));
        if (flags & END_HEADERS)
            print_block();
    } else {
        for (int count = 0; payload.len && (type != GOAWAY || count < 2); count++) {
            if (strcmp(type_names[type], "SETTINGS") == 0)
                MUST(weir_buf_printf(&transcript, " x%04x", (unsigned)take(&payload, WEIR_BE16)));
            MUST(weir_buf_printf(&transcript, " #%u", (unsigned)take(&payload, WEIR_BE32)));
        }
    }
}

const char *wire_heard(void)
{
    weir_buf output = weir_buf_in(NULL);
    /* Taking output makes room for more. */
    for (size_t before = SIZE_MAX; output.bytes.len != before;) {
        before = output.bytes.len;
        weir_embedded_advance(wire.embedded, 0);
        MUST(weir_embedded_take_output(wire.embedded, &output));
    }
    if (weir_bytes_starts_with(&output.bytes, PREFACE, strlen(PREFACE)))
        weir_bytes_skip(&output.bytes, strlen(PREFACE));
    while (output.bytes.len)
        print_frame(&output.bytes);
    weir_buf_release(&output);
    return hand_over(&transcript, &last_transcript);
}

/* Opening and closing */

static int add_stage(weir_channel *channel, void *stage)
{
    return weir_pipeline_add_all(channel, stage, 1);
}

void wire_open(weir_stage stage)
{
    wire_close(NULL);
    MUST(nghttp2_hd_inflate_new(&inflater));
    MUST(weir_embedded_new(&WEIR_EMBEDDED(.setup = add_stage, .arg = &stage,
                                          .channel = &WEIR_CHANNEL(.backpressure = WEIR_BACKPRESSURE_ON)),
                           &wire.embedded, NULL));
    wire.channel = weir_embedded_channel(wire.embedded);
}

static void greet(const char *settings)
{
    char frames[256];
    snprintf(frames, sizeof frames, "SETTINGS 0 0 %s; SETTINGS 1 0", settings);
    wire_say(frames);
    assert_non_null(strstr(wire_heard(), "; SETTINGS 1 0"));
}

void wire_open_server(weir_http2_options options, const char *settings)
{
    weir_http_codec_options codec = options.codec ? *options.codec : WEIR_HTTP_CODEC();
    codec.server = codec.server ? codec.server : "";
    options.codec = &codec;
    if (!options.setup)
        options.handler = &wire_probe;
    wire_open(weir_http2_server(&options));
    MUST(weir_embedded_feed_data(wire.embedded, PREFACE, strlen(PREFACE)));
    greet(settings);
}

void wire_open_client(weir_http2_options options, const char *settings)
{
    wire_open(weir_http2_client(&options));
    greet(settings);
}

int wire_close(void **unused)
{
    weir_embedded_free(wire.embedded);
    if (inflater)
        nghttp2_hd_inflate_del(inflater);
    inflater = NULL;
    wire = (struct wire){0};
    weir_buf *buffers[] = {&journal, &transcript, &block, &last_journal, &last_transcript};
    for (size_t i = 0; i < sizeof buffers / sizeof buffers[0]; i++)
        weir_buf_release(buffers[i]);
    return 0;
}
