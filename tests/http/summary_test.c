/* Summaries and dumps of exchanges, in HTTP/1 from raw bytes and in every version from weir's client. */
#include "http/wire.h"
#include "support/peer.h"

#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>
#ifdef WEIR_WITH_HTTP2
#include <weir/http2.h>
#endif

static struct {
    char text[4096];
    size_t count;
    uint64_t duration_ns;
    weir_address peer;
    int version;
} seen;

static void WEIR_PRINTF(1, 2) append(const char *format, ...)
{
    size_t len = strlen(seen.text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(seen.text + len, sizeof seen.text - len, format, arguments);
    va_end(arguments);
}

static void append_word(const weir_bytes *word)
{
    append("%.*s ", word->len ? (int)(word->len < 20 ? word->len : 20) : 1,
           word->len ? (const char *)word->data : "-");
}

/* "METHOD TARGET STATUS IN/OUT", each note, and "!why". */
static void take_summary(weir_channel *channel, const weir_http_summary *summary, void *arg)
{
    assert_ptr_equal(arg, &seen);
    append("%s", seen.count++ ? "; " : "");
    append_word(&summary->request->method);
    append_word(&summary->request->target);
    append("%d %" PRIu64 "/%" PRIu64, summary->status, summary->request_bytes, summary->response_bytes);
    for (const weir_http_field *note = summary->notes.items;
         note < summary->notes.items + summary->notes.count; note++)
        append(" %s=%s", (const char *)note->name.data, (const char *)note->value.data);
    assert_int_equal(!summary->error, !*summary->why);
    const weir_bytes *route = weir_http_find(summary->notes, "route");
    assert_string_equal(summary->route, route ? (const char *)route->data : "");
    if (summary->error)
        append(" !%s", summary->why);
    seen.duration_ns = summary->duration_ns;
    seen.peer = *summary->peer;
    seen.version = summary->request->version;
}

static const weir_http_codec_options codec =
    WEIR_TABLE(weir_http_codec_options, .max_line_bytes = 100, .max_header_bytes = 400,
               .on_summary = take_summary, .summary_arg = &seen);

static weir_ctx *waiting;

static int serve(weir_ctx *ctx, const weir_http_request *request, void *arg)
{
    const weir_bytes *target = &request->target;
    if (weir_bytes_equal_text(target, "/do/close"))
        return weir_ctx_close(ctx);
    if (weir_bytes_equal_text(target, "/do/fail"))
        return weir_ctx_fail(ctx, -EIO, "on purpose");
    if (weir_bytes_equal_text(target, "/do/upgrade"))
        return weir_http_respond(ctx, &WEIR_HTTP_RESPONSE(.status = 101));
    if (weir_bytes_equal_text(target, "/do/note")) {
        MUST(weir_http_note(ctx, "user", weir_bytes_of_text("first")));
        MUST(weir_http_note(ctx, "empty", weir_bytes_of(NULL, 0)));
        MUST(weir_http_note(ctx, "user", weir_bytes_of_text("ann")));
    }
    if (weir_bytes_equal_text(target, "/do/hint")) {
        MUST(weir_http_respond(ctx, &WEIR_HTTP_RESPONSE(.status = 103)));
        assert_int_equal(weir_http_respond(ctx, &WEIR_HTTP_RESPONSE(.status = 99)), WEIR_EINVAL);
    }
    if (weir_bytes_starts_with(target, "/do/stream", 10)) {
        MUST(weir_http_begin_response(ctx, &WEIR_HTTP_RESPONSE(.status = 201)));
        MUST(weir_ctx_write_text(ctx, "ab"));
        MUST(weir_ctx_write_text(ctx, "c"));
        return weir_bytes_equal_text(target, "/do/stream-cut") ? weir_ctx_close(ctx)
                                                               : weir_http_end(ctx, NULL);
    }
    if (!weir_bytes_equal_text(target, "/do/wait"))
        return weir_http_reply(ctx, 200, NULL, "hello");
    waiting = ctx;
    return 0;
}

static const weir_http_route routes[] = {WEIR_HTTP_ROUTE(.path = "/do/:what", .answer = serve)};
static const weir_http_router_options router =
    WEIR_TABLE(weir_http_router_options, .routes = routes, .count = 1);

static void forget(void)
{
    memset(&seen, 0, sizeof seen);
    waiting = NULL;
}

static void open_http1(void)
{
    wire_open(weir_http_server_codec(&codec), weir_http_router(&router));
    forget();
}

#define HOST " HTTP/1.1\r\nHost: a\r\n"
#define ROUTE " route=/do/:what"
#define TEN "0123456789"
#define HUNDRED TEN TEN TEN TEN TEN TEN TEN TEN TEN TEN

static const struct raw_case {
    const char *name, *input, *summaries;
} raw_cases[] = {
    {"nothing", "\r\n", ""},
    {"pipelined", "GET /do/a" HOST "\r\nGET /b" HOST "\r\nHEAD /do/c" HOST "\r\n",
     "GET /do/a 200 0/5" ROUTE "; GET /b 404 0/9; HEAD /do/c 200 0/0" ROUTE},
    {"a chunked body", "PUT /do/a" HOST "Transfer-Encoding: chunked\r\n\r\n2\r\nab\r\n1\r\nc\r\n0\r\n\r\n",
     "PUT /do/a 200 3/5" ROUTE},
    {"a bad field", "GET /do/a" HOST "A B: c\r\n\r\n", "GET /do/a 400 0/15 !malformed field"},
    {"no host", "HEAD /do/a HTTP/1.1\r\n\r\n", "HEAD /do/a 400 0/0 !missing, repeated or malformed Host"},
    {"a long line", "GET /" HUNDRED HOST "\r\n",
     "GET /0123456789012345678 414 0/25 !first line over the limit"},
    {"a head that is cut short", "GET /do/a" HOST "\r\nGET /",
     "GET /do/a 200 0/5" ROUTE "; - - 400 0/21 !the input ended early"},
    {"a bad chunk", "PUT /do/a" HOST "Transfer-Encoding: chunked\r\n\r\n1\r\na\r\nx",
     "PUT /do/a 400 1/15" ROUTE " !malformed chunk"},
    {"a bad chunk after the answer", "PUT /b" HOST "Transfer-Encoding: chunked\r\n\r\nx", "PUT /b 404 0/9"},
    {"an upgrade", "GET /do/upgrade" HOST "Upgrade: x\r\n\r\nGET /b" HOST "\r\n",
     "GET /do/upgrade 101 0/0" ROUTE},
};

static const char *raw_outcome(const void *row, size_t first, size_t step)
{
    open_http1();
    wire_feed_split(weir_bytes_of_text(((const struct raw_case *)row)->input), first, step);
    weir_embedded_end_input(wire.embedded);
    wire_close(NULL);
    return seen.text;
}

static void each_request_has_one_summary_however_it_is_split(void **unused)
{
    for (const struct raw_case *row = raw_cases; row < raw_cases + COUNT_OF(raw_cases); row++)
        wire_expect_any_split(row->name, row, strlen(row->input), raw_outcome, row->summaries);
}

static const char *dump_of(weir_channel *channel)
{
    static char copy[2048];
    weir_buf text = {0};
    MUST(weir_channel_dump(channel, &text));
    snprintf(copy, sizeof copy, "%.*s", (int)text.bytes.len, (const char *)text.bytes.data);
    weir_buf_release(&text);
    return copy;
}

static void expect_in_dump(weir_channel *channel, const char *part)
{
    if (!strstr(dump_of(channel), part))
        fail_msg("no \"%s\" in:\n%s", part, dump_of(channel));
}

static void a_late_answer_is_timed_and_shows_in_a_dump(void **unused)
{
    open_http1();
    expect_in_dump(wire.channel, "\n    awaiting a request\n");
    wire_feed("POST /do/wait" HOST);
    expect_in_dump(wire.channel, "\n    in a request's head\n");
    wire_feed("Content-Length: 1\r\n\r\n");
    expect_in_dump(wire.channel, "\n    in the request's body\n");
    wire_feed("x");
    weir_embedded_advance(wire.embedded, 250);
    MUST(weir_http_note(waiting, "user", weir_bytes_of_text("a\nb")));
    expect_in_dump(wire.channel, "\n    awaiting the response\n");
    expect_in_dump(wire.channel, "\n    POST /do/wait for 250 ms, route /do/:what, user a\\x0Ab\n");
    expect_in_dump(wire.channel, "\n    latest route /do/:what\n");
    MUST(weir_http_begin_response(waiting, &WEIR_HTTP_RESPONSE()));
    expect_in_dump(wire.channel, "\n    in the response's body\n");
    assert_int_equal(seen.count, 0);
    MUST(weir_http_end(waiting, NULL));
    assert_string_equal(seen.text, "POST /do/wait 200 1/0" ROUTE " user=a\nb");
    assert_int_equal(seen.duration_ns, 250000000);
}

static void notes_are_limited_and_slow_heads_are_summed_up(void **unused)
{
    open_http1();
    wire_feed("GET /do/wait" HOST "\r\n");
    for (int i = 1; i <= WEIR_HTTP_MAX_NOTES; i++)
        assert_int_equal(weir_http_note(waiting, (char[]){(char)('a' + i), 0}, weir_bytes_of_text("x")),
                         i < WEIR_HTTP_MAX_NOTES ? 0 : WEIR_ETOOLONG);
    open_http1();
    wire_feed("GET /do/a");
    weir_embedded_advance(wire.embedded, 31000);
    assert_string_equal(seen.text, "- - 408 0/21 !the rest did not come");
}

/* Over sockets */

static int add_router(weir_channel *channel, void *arg)
{
    return weir_pipeline_add(channel, weir_http_router(&router));
}

static int add_http(weir_channel *channel, void *arg)
{
#ifdef WEIR_WITH_HTTP2
    return weir_pipeline_add(channel, weir_http2_or_http1(&WEIR_HTTP2(.setup = add_router, .codec = &codec)));
#else
    return weir_pipeline_add(channel, weir_http_server_codec(&codec), weir_http_router(&router));
#endif
}

static const struct version {
    int number;
    const weir_http_multiplexer *multiplexer;
} versions[] = {
    {11, NULL},
#ifdef WEIR_WITH_HTTP2
    {20, &weir_http2_multiplexer},
#endif
};

/* Where the versions have words of their own for a fault, `summary` is only how it begins. */
static const struct exchange {
    const char *method, *target, *body, *field, *value, *summary;
} exchanges[] = {
    {"GET", "/do/a", "", "A", "b", "GET /do/a 200 0/5" ROUTE},
    {"HEAD", "/do/stream", "", "A", "b", "HEAD /do/stream 201 0/0" ROUTE},
    {"POST", "/do/stream", "four", "A", "b", "POST /do/stream 201 4/3" ROUTE},
    {"GET", "/do/hint", "", "A", "b", "GET /do/hint 200 0/5" ROUTE},
    {"GET", "/do/note", "", "A", "b", "GET /do/note 200 0/5" ROUTE " user=ann empty="},
    {"GET", "/do/close", "", "A", "b", "GET /do/close 500 0/21" ROUTE " !it was closed without an answer"},
    {"GET", "/do/fail", "", "A", "b", "GET /do/fail 500 0/21" ROUTE " !"},
    {"POST", "/do/stream-cut", "", "A", "b", "POST /do/stream-cut 201 0/3" ROUTE " !"},
    {"GET", "/do/a", "", "Expect", "wonders", "GET /do/a 417 0/"},
    {"GET", "/do/a", "", "A", HUNDRED HUNDRED HUNDRED HUNDRED, "GET /do/a 431 0/"},
    {"GET", "/" HUNDRED, "", "A", "b", "GET /0123456789012345678 414 0/"},
    {"GET", "/do/wait", "", "A", "b", "GET /do/wait 0 0/0" ROUTE " !"},
};

static int ask(weir_ctx *ctx)
{
    const struct exchange *exchange = weir_ctx_arg(ctx);
    weir_http_field field = weir_http_field_of(exchange->field, exchange->value);
    return weir_ctx_write(ctx, weir_msg_of(&weir_http_whole_request_type,
                                           &WEIR_HTTP_REQUEST(.method = weir_bytes_of_text(exchange->method),
                                                              .target = weir_bytes_of_text(exchange->target),
                                                              .fields = {&field, 1},
                                                              .body = weir_bytes_of_text(exchange->body))));
}

static int ignore_read(weir_ctx *ctx, weir_msg msg)
{
    return 0;
}

static bool client_has_gone;

static void note_gone(weir_ctx *ctx)
{
    client_has_gone = true;
}

static int abort_if_waiting(weir_channel *channel, void *found)
{
    if (!strstr(dump_of(channel), "GET /do/wait for "))
        return 0;
    expect_in_dump(channel, "(127.0.0.1:");
    expect_in_dump(channel, "awaiting the response\n");
    ++*(int *)found;
    weir_channel_abort(channel, -EIO);
    return 0;
}

static void run_exchange(weir_group *group, const char *url, const struct version *version,
                         const struct exchange *exchange)
{
    static const weir_handler asker =
        WEIR_HANDLER(.name = "asker", .active = ask, .read = ignore_read, .removed = note_gone);
    weir_http_client *client;
    MUST(weir_http_client_new(&WEIR_HTTP_CLIENT(.group = group, .multiplexer = version->multiplexer,
                                                .prior_knowledge = version->multiplexer != NULL),
                              &client, NULL));
    weir_loop *loop = weir_http_client_loop(client);
    forget();
    client_has_gone = false;
    MUST(weir_http_open(
        client, &WEIR_HTTP_EXCHANGE(.url = url, .handler = &asker, .arg = (void *)(uintptr_t)exchange), NULL,
        NULL));
    for (uint64_t start_ms = weir_loop_now_ms(loop); !seen.count || !client_has_gone;) {
        assert_true(weir_loop_now_ms(loop) - start_ms < TEST_PATIENCE_MS);
        MUST(weir_loop_run_once(loop, 100));
        if (waiting) {
            int found = 0;
            waiting = NULL;
            MUST(weir_loop_walk_channels(loop, abort_if_waiting, &found));
            assert_int_equal(found, 1);
        }
    }
    weir_http_client_free(client);
    size_t len = strlen(exchange->summary);
    bool is_start = strchr("!/", exchange->summary[len - 1]);
    if (strncmp(seen.text, exchange->summary, is_start ? len : len + 1) != 0 || seen.count != 1)
        fail_msg("version %d: \"%s\", not \"%s\"", version->number, seen.text, exchange->summary);
    assert_int_equal(seen.version, version->number);
    assert_string_equal(weir_address_host(&seen.peer).text, "127.0.0.1");
}

static void summaries_are_the_same_in_every_version(void **unused)
{
    weir_group *group;
    weir_server *server;
    MUST(weir_group_new(&WEIR_GROUP(.no_thread = true), &group, NULL));
    MUST(weir_server_start(&WEIR_SERVER(.address = "127.0.0.1:0", .setup = add_http, .workers = group),
                           &server, NULL));
    char url[64];
    snprintf(url, sizeof url, "http://127.0.0.1:%u", weir_address_port(weir_server_address(server)));
    for (size_t v = 0; v < COUNT_OF(versions); v++)
        for (size_t i = 0; i < COUNT_OF(exchanges); i++)
            run_exchange(group, url, &versions[v], &exchanges[i]);
    weir_server_free(server);
    weir_group_free(group);
}

static int count_up_to_two(weir_channel *channel, void *count)
{
    return ++*(int *)count == 2 ? 7 : 0;
}

/* The kernel no longer knows the peer of a connection that has been reset. */
static void a_client_that_resets_is_still_named(void **unused)
{
    weir_group *group;
    weir_server *server;
    MUST(weir_group_new(&WEIR_GROUP(.no_thread = true), &group, NULL));
    weir_loop *loop = weir_group_loop(group, 0);
    int count = 0;
    MUST(weir_loop_walk_channels(loop, count_up_to_two, &count));
    assert_int_equal(count, 0);
    MUST(weir_server_start(&WEIR_SERVER(.address = "127.0.0.1:0", .setup = add_http, .workers = group),
                           &server, NULL));
    forget();
    int fd = peer_connect(weir_address_port(weir_server_address(server))), port = peer_local_port(fd);
    peer_send_text(fd, "PUT /do/a" HOST "Content-Length: 9\r\nExpect: 100-continue\r\n\r\n");
    for (int turns = 0; !peer_readable(fd, 0) && turns < TEST_PATIENCE_MS / 10; turns++)
        MUST(weir_loop_run_once(loop, 10));
    assert_int_equal(weir_loop_walk_channels(loop, count_up_to_two, &count), 7);
    peer_reset(fd);
    for (int turns = 0; !seen.count && turns < TEST_PATIENCE_MS / 10; turns++)
        MUST(weir_loop_run_once(loop, 10));
    assert_non_null(strstr(seen.text, "PUT /do/a 0 0/0" ROUTE " !"));
    assert_int_equal(weir_address_port(&seen.peer), port);
    weir_server_free(server);
    weir_group_free(group);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        wire_test(each_request_has_one_summary_however_it_is_split),
        wire_test(a_late_answer_is_timed_and_shows_in_a_dump),
        wire_test(notes_are_limited_and_slow_heads_are_summed_up),
        cmocka_unit_test(summaries_are_the_same_in_every_version),
        cmocka_unit_test(a_client_that_resets_is_still_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
