/* Server-sent events: how they are written and read, and a stream's life in every version of HTTP. */
#include "http/wire.h"

#include <stdio.h>
#ifdef WEIR_WITH_HTTP2
#include <weir/http2.h>
#endif

/* Reading */

static struct {
    char text[1024];
    size_t events;
    bool pauses, has_gone;
    weir_ctx *ctx;
} heard;
static weir_http_event_cursor cursor;

static void WEIR_PRINTF(1, 2) append(const char *format, ...)
{
    size_t len = strlen(heard.text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(heard.text + len, sizeof heard.text - len, format, arguments);
    va_end(arguments);
}

#define SHOWN(bytes) (int)(bytes).len, (bytes).len ? (const char *)(bytes).data : ""

static int listen_to(weir_ctx *ctx, weir_msg msg)
{
    const weir_http_event *event = weir_msg_http_event(msg);
    if (event)
        append("<%.*s#%.*s:%.*s>", SHOWN(event->name), SHOWN(event->id), SHOWN(event->data));
    else if (weir_msg_bytes(msg))
        append("%.*s", SHOWN(*weir_msg_bytes(msg)));
    else if (weir_msg_http_end(msg))
        append(".");
    heard.events += event != NULL;
    heard.ctx = ctx;
    if (heard.pauses && event)
        weir_ctx_pause(ctx);
    return 0;
}

static int note_error(weir_ctx *ctx, const weir_error *error)
{
    append("!%s", error->code == WEIR_ETOOLONG ? "too long" : error->message);
    return weir_ctx_close(ctx);
}

static void note_gone(weir_ctx *ctx)
{
    heard.has_gone = true;
}

static const weir_handler listener =
    WEIR_HANDLER(.read = listen_to, .error = note_error, .removed = note_gone);

static void open_reader(int status, const char *type, size_t max_event_bytes)
{
    wire_open(weir_http_event_decoder(
                  &WEIR_HTTP_EVENT_DECODER(.max_event_bytes = max_event_bytes, .cursor = &cursor)),
              weir_stage_of(&listener, NULL));
    memset(&heard, 0, sizeof heard);
    weir_http_field field = weir_http_field_of("Content-Type", type);
    MUST(weir_embedded_feed(
        wire.embedded,
        weir_msg_of(&weir_http_response_type, &WEIR_HTTP_RESPONSE(.status = status, .fields = {&field, 1}))));
}

static void feed_end(void)
{
    weir_embedded_feed(wire.embedded, weir_msg_of(&weir_http_end_type, &(weir_http_fields){0}));
}

static const struct stream {
    const char *name;
    weir_bytes input;
    const char *heard; /* And then the cursor. */
} streams[] = {
    {"plain", TEXT("data: a\n\ndata:b\n\n"), "<#:a><#:b>. #0"},
    {"every ending", TEXT("data: a\rdata: b\r\ndata: c\n\r\ndata: d\r\r"), "<#:a\nb\nc><#:d>. #0"},
    {"one space is dropped", TEXT("data:  a \n\n"), "<#: a >. #0"},
    {"empty data", TEXT("data\n\ndata\ndata\n\ndata:"), "<#:><#:\n>. #0"},
    {"a name lasts for one event", TEXT("event: a\n\ndata: 1\n\nevent:b\nevent: c\ndata: 2\n\ndata: 3\n\n"),
     "<#:1><c#:2><#:3>. #0"},
    {"an id lasts", TEXT("id: 1\ndata: a\n\nid: 2\0\ndata: b\n\nid\ndata: c\n\nid: 4\n\nid: 5\ndata: cut\n"),
     "<#1:a><#1:b><#:c>. 4#0"},
    {"retry", TEXT("retry: 12\nretry: 1x\nretry: -1\nretry\nretry: 99999999999999999999\n"), ". #12"},
    {"comments and unknown fields", TEXT(": hi\n:\n\nData: a\n data: b\ndata : c\n\n"), ". #0"},
    {"one byte order mark",
     TEXT("\xef\xbb\xbf"
          "data: a\n\xef\xbb\xbf"
          "data: b\n\n"),
     "<#:a>. #0"},
    {"at the limit", TEXT("data:0123456789012345678\ndata:0123456\n\n"),
     "<#:0123456789012345678\n0123456>. #0"},
    {"over it", TEXT("data:a\n\ndata:0123456789012345678\ndata:01234567\n\n"), "<#:a>!too long #0"},
    {"a line with no end", TEXT(":01234567890123456789012345678901"), "!too long #0"},
};

static const char *stream_outcome(const void *row, size_t first, size_t step)
{
    cursor = (weir_http_event_cursor){0};
    open_reader(200, "Text/Event-Stream; charset=utf-8", 32);
    wire_feed_split(((const struct stream *)row)->input, first, step);
    feed_end();
    append(" %s#%d", cursor.last_id, (int)cursor.retry_ms);
    return heard.text;
}

static void streams_are_read_as_browsers_do(void **unused)
{
    for (const struct stream *row = streams; row < streams + COUNT_OF(streams); row++)
        wire_expect_any_split(row->name, row, row->input.len, stream_outcome, row->heard);
}

static void other_bodies_pass_and_a_cursor_carries_on(void **unused)
{
    cursor = (weir_http_event_cursor){.last_id = "7"};
    open_reader(404, "text/event-stream", 0);
    wire_feed("data: a\n\n");
    assert_string_equal(heard.text, "data: a\n\n");
    open_reader(200, "text/plain", 0);
    wire_feed("data: a\n\n");
    assert_string_equal(heard.text, "data: a\n\n");
    open_reader(200, "text/event-stream", 0);
    wire_feed("data: a\n\nid: ");
    char long_id[sizeof cursor.last_id + 1] = "";
    wire_feed(memset(long_id, 'x', sizeof cursor.last_id));
    wire_feed("\n\n");
    assert_string_equal(heard.text, "<#7:a>!too long");
    assert_string_equal(cursor.last_id, "7");
}

static void a_pause_holds_events_and_the_end(void **unused)
{
    cursor = (weir_http_event_cursor){0};
    open_reader(200, "text/event-stream", 0);
    heard.pauses = true;
    wire_feed("data: a\n\ndata: b\n\ndata: c\n\n");
    feed_end();
    for (size_t events = 1; events <= 3; events++) {
        assert_int_equal(heard.events, events);
        assert_null(strchr(heard.text, '.'));
        weir_ctx_resume(heard.ctx);
        weir_embedded_advance(wire.embedded, 0);
    }
    assert_string_equal(heard.text, "<#:a><#:b><#:c>.");
}

/* Writing */

#define HEAD                                                                                                 \
    "HTTP/1.1 200 OK\r\nContent-Type: text/event-stream\r\nCache-Control: no-cache\r\nX-Accel-Buffering: "   \
    "no\r\n"                                                                                                 \
    "Connection: close\r\n"

static void open_writer(const char *method, const weir_http_events_options *options)
{
    wire_open(weir_http_server_codec(NULL));
    wire_feed(method);
    wire_feed(" / HTTP/1.0\r\nConnection: keep-alive\r\n\r\n");
    MUST(weir_http_begin_events(wire.ctx, &WEIR_HTTP_REQUEST(.method = weir_bytes_of_text(method)), options));
}

static void users_text_stays_in_its_field(void **unused)
{
    open_writer("GET", &WEIR_HTTP_EVENTS(.retry_ms = 500));
    assert_string_equal(wire_output(), HEAD "\r\nretry: 500\n\n");
    MUST(weir_http_send_event(
        wire.ctx, &WEIR_HTTP_EVENT(.data = TEXT(" a\r\n\nid: b\r"), .name = TEXT("n"), .id = TEXT("1"))));
    MUST(weir_http_send_event(wire.ctx, &WEIR_HTTP_EVENT()));
    assert_string_equal(wire_output(),
                        "event: n\nid: 1\ndata:  a\ndata: \ndata: id: b\ndata: \n\ndata: \n\n");
    assert_int_equal(weir_http_send_event(wire.ctx, &WEIR_HTTP_EVENT(.name = TEXT("a\n"))), WEIR_EINVAL);
    assert_int_equal(weir_http_send_event(wire.ctx, &WEIR_HTTP_EVENT(.id = TEXT("a\rb"))), WEIR_EINVAL);
    assert_int_equal(weir_http_send_event(wire.ctx, &WEIR_HTTP_EVENT(.id = TEXT("a\0"))), WEIR_EINVAL);
    assert_int_equal(weir_http_begin_events(wire.ctx, &WEIR_HTTP_REQUEST(), NULL), WEIR_EEXIST);
    MUST(weir_http_end(wire.ctx, NULL));
    assert_int_equal(weir_http_send_event(wire.ctx, &WEIR_HTTP_EVENT()), WEIR_ECLOSED);
    assert_string_equal(wire_output(), "");
    assert_true(wire_is_closed());
}

static void silence_brings_a_heartbeat_and_head_ends_at_once(void **unused)
{
    open_writer("GET", &WEIR_HTTP_EVENTS(.heartbeat_ms = 1000));
    weir_embedded_advance(wire.embedded, 900);
    MUST(weir_http_send_event(wire.ctx, &WEIR_HTTP_EVENT(.data = TEXT("a"))));
    assert_string_equal(wire_output(), HEAD "\r\ndata: a\n\n");
    weir_embedded_advance(wire.embedded, 999);
    assert_string_equal(wire_output(), "");
    weir_embedded_advance(wire.embedded, 5000); /* Those that would queue behind the first are left out. */
    assert_string_equal(wire_output(), ":\n\n");

    open_writer("HEAD", NULL);
    assert_string_equal(wire_output(), HEAD "\r\n");
    assert_true(wire_is_closed());
}

/* Over sockets */

static weir_channel *subscriber;

static int subscribe(weir_ctx *ctx, weir_msg msg)
{
    if (!weir_msg_http_request(msg))
        return 0;
    subscriber = weir_ctx_channel(ctx);
    return weir_http_begin_events(ctx, weir_msg_http_request(msg), NULL);
}

static int say_goodbye(weir_ctx *ctx, weir_msg event)
{
    if (event.type == &weir_drain_event)
        MUST(weir_http_send_event(ctx, &WEIR_HTTP_EVENT(.name = TEXT("bye"))));
    return weir_ctx_fire_event(ctx, event);
}

static int add_application(weir_channel *channel, void *arg)
{
    static const weir_handler feed = WEIR_HANDLER(.read = subscribe, .event = say_goodbye);
    static const weir_http_route route = WEIR_HTTP_ROUTE(.handler = &feed);
    return weir_pipeline_add(channel,
                             weir_http_compressor(&WEIR_HTTP_COMPRESSOR(.zstd = true, .brotli = true)),
                             weir_http_router(&WEIR_HTTP_ROUTER(.routes = &route, .count = 1)));
}

static int add_http(weir_channel *channel, void *arg)
{
#ifdef WEIR_WITH_HTTP2
    return weir_pipeline_add(channel, weir_http2_or_http1(&WEIR_HTTP2(.setup = add_application)));
#else
    int err = weir_pipeline_add(channel, weir_http_server_codec(NULL));
    return err ? err : add_application(channel, arg);
#endif
}

static int ask(weir_ctx *ctx)
{
    weir_http_field field = weir_http_field_of("Accept-Encoding", weir_ctx_arg(ctx));
    return weir_ctx_write(
        ctx, weir_msg_of(&weir_http_whole_request_type, &WEIR_HTTP_REQUEST(.fields = {&field, 1})));
}

static int set_up_client(weir_channel *channel, void *coding)
{
    static const weir_handler asker = WEIR_HANDLER(.active = ask);
    return weir_pipeline_add(
        channel, weir_http_decompressor(&WEIR_HTTP_DECOMPRESSOR(.zstd = true, .brotli = true)),
        weir_http_event_decoder(NULL), weir_stage_of(&listener, NULL), weir_stage_of(&asker, coding));
}

#define RUN_UNTIL(loop, condition)                                                                           \
    for (uint64_t start_ms = weir_loop_now_ms(loop); !(condition); MUST(weir_loop_run_once(loop, 100)))      \
    assert_true(weir_loop_now_ms(loop) - start_ms < TEST_PATIENCE_MS)

static void run_stream(const weir_http_multiplexer *multiplexer, char *coding)
{
    weir_group *group;
    weir_server *server;
    weir_http_client *client;
    MUST(weir_group_new(&WEIR_GROUP(.no_thread = true), &group, NULL));
    MUST(weir_server_start(&WEIR_SERVER(.address = "127.0.0.1:0", .setup = add_http, .workers = group),
                           &server, NULL));
    MUST(weir_http_client_new(
        &WEIR_HTTP_CLIENT(.group = group, .multiplexer = multiplexer, .prior_knowledge = multiplexer != NULL),
        &client, NULL));
    weir_loop *loop = weir_http_client_loop(client);
    char url[64];
    snprintf(url, sizeof url, "http://127.0.0.1:%u", weir_address_port(weir_server_address(server)));
    memset(&heard, 0, sizeof heard);
    subscriber = NULL;
    MUST(weir_http_open(client, &WEIR_HTTP_EXCHANGE(.url = url, .setup = set_up_client, .arg = coding), NULL,
                        NULL));
    RUN_UNTIL(loop, subscriber);
    /* Each must arrive by itself, however it is compressed. */
    for (size_t sent = 1; sent <= 2; sent++) {
        weir_msg kept;
        MUST(weir_msg_keep(
            weir_msg_of(&weir_http_event_type, &WEIR_HTTP_EVENT(.data = TEXT("a"), .id = TEXT("1"))), &kept));
        MUST(weir_channel_write(subscriber, kept));
        weir_msg_release(&kept);
        RUN_UNTIL(loop, heard.events == sent);
    }
    MUST(weir_server_drain(server, 2 * TEST_PATIENCE_MS, NULL, NULL));
    RUN_UNTIL(loop, heard.has_gone);
    assert_string_equal(heard.text, "<#1:a><#1:a><bye#1:>.");
    weir_http_client_free(client);
    weir_server_free(server);
    weir_group_free(group);
}

static void a_drain_ends_a_stream_cleanly_in_every_version_and_coding(void **unused)
{
    char *codings[] = {"identity", "gzip", "zstd", "br"};
    for (size_t i = 0; i < COUNT_OF(codings); i++) {
        run_stream(NULL, codings[i]);
#ifdef WEIR_WITH_HTTP2
        run_stream(&weir_http2_multiplexer, codings[i]);
#endif
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        wire_test(streams_are_read_as_browsers_do),
        wire_test(other_bodies_pass_and_a_cursor_carries_on),
        wire_test(a_pause_holds_events_and_the_end),
        wire_test(users_text_stays_in_its_field),
        wire_test(silence_brings_a_heartbeat_and_head_ends_at_once),
        cmocka_unit_test(a_drain_ends_a_stream_cleanly_in_every_version_and_coding),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
