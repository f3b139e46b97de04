/* handlers_test.c: the router, the aggregator, content codings, and the text of URLs and dates.
 * transports: none */
#include "http/wire.h"
#include "support/log_capture.h"
#include "support/random.h"

#include <stdio.h>
#define ZLIB_CONST
#include <zlib.h>

#define OK "HTTP/1.1 200 OK\r\n"
#define REST " HTTP/1.1\r\nHost: h\r\n"

static const char *body_of(const char *output)
{
    assert_non_null(strstr(output, "\r\n\r\n"));
    return strstr(output, "\r\n\r\n") + 4;
}

/* Answers with its argument, the parameter "id", the query's "q" and the body. */
static int describe(weir_ctx *ctx, const weir_http_request *request, void *arg)
{
    weir_buf text = {0};
    weir_buf_printf(&text, "%s ", (const char *)arg);
    if (weir_http_path_param(request, "id", &text) == WEIR_EINVAL)
        weir_buf_append_text(&text, "bad");
    weir_http_query_param(request, "q", &text);
    weir_buf_append_bytes(&text, &request->body);
    int err = weir_http_respond(ctx, &WEIR_HTTP_RESPONSE(.body = text.bytes));
    weir_buf_release(&text);
    return err;
}

static int fail_to_answer(weir_ctx *ctx, const weir_http_request *request, void *arg)
{
    return WEIR_EINVAL;
}

static int echo(weir_ctx *ctx, weir_msg msg)
{
    return weir_msg_http_request(msg) ? weir_http_begin_response(ctx, &WEIR_HTTP_RESPONSE())
                                      : weir_ctx_write(ctx, msg);
}

static const weir_handler echo_handler = WEIR_HANDLER(.read = echo);
static weir_http_route routes[] = {
    WEIR_HTTP_ROUTE(.path = "/slow/:id", .answer = describe, .arg = "slow"),
    WEIR_HTTP_ROUTE(.path = "/slow-echo", .handler = &echo_handler),
    WEIR_HTTP_ROUTE(.path = "/echo", .handler = &echo_handler),
    WEIR_HTTP_ROUTE(.method = "GET", .path = "/users/me", .answer = describe, .arg = "me"),
    WEIR_HTTP_ROUTE(.method = "GET", .path = "/users/:id", .answer = describe, .arg = "user"),
    WEIR_HTTP_ROUTE(.method = "PUT", .path = "/users/:other/:id", .answer = describe, .arg = "put"),
    WEIR_HTTP_ROUTE(.path = "/all/*id", .answer = describe, .arg = "all"),
    WEIR_HTTP_ROUTE(.path = "/broken", .answer = fail_to_answer),
};

static void open_router(void)
{
    wire_open(weir_http_server_codec(NULL),
              weir_http_router(
                  &WEIR_HTTP_ROUTER(.routes = routes, .count = COUNT_OF(routes), .max_body_bytes = 4)));
}

static void routes_match(void **state)
{
    static const char *const cases[][2] = {
        {"GET /users/me", "me "},
        {"GET /%75sers/m%65?q=a+b%26", "me a b&"},
        {"GET /users/a%2Fb+?x=1&%71=2&q=3", "user a/b+2"},
        {"GET /users/%zz", "user bad"},
        {"GET /users/%00", "user bad"},
        {"GET http://other/users/7", "user 7"},
        {"HEAD /users/7", ""},
        {"PUT /users/1/2", "put 2"},
        {"DELETE /all/a/b?c/d", "all a/b"},
        {"GET /all/", "all "},
        {"GET /users/", "Not Found"},
        {"GET /users/1/", "Not Found"},
        {"GET /users%2Fme", "Not Found"},
        {"GET /Users/me", "Not Found"},
        {"POST /users/me", "Not Found"},
        {"GETS /users/me", "Not Found"},
        {"GET /broken", "Internal Server Error"},
    };
    open_router();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        wire_feed(cases[i][0]);
        wire_feed(REST "\r\n");
        assert_string_equal(body_of(wire_output()), cases[i][1]);
    }
}

static int hold_channel(weir_ctx *ctx, const weir_http_request *request, void *held)
{
    *(weir_channel **)held = weir_channel_retain(weir_ctx_channel(ctx));
    return 0;
}

static void an_answer_may_come_later_through_the_channel(void **state)
{
    static weir_channel *held;
    static const weir_http_route route = WEIR_HTTP_ROUTE(.answer = hold_channel, .arg = &held);
    wire_open(weir_http_server_codec(NULL),
              weir_http_router(&WEIR_HTTP_ROUTER(.routes = &route, .count = 1)));
    wire_feed("GET /1" REST "\r\nPUT /2" REST "Content-Length: 1\r\n\r\na");
    for (int i = 0; i < 2; i++) {
        weir_channel *channel = held;
        held = NULL;
        assert_non_null(channel);
        assert_int_equal(weir_channel_write(channel, weir_msg_of(&weir_http_whole_response_type,
                                                                 &WEIR_HTTP_RESPONSE(.body = TEXT("late")))),
                         0);
        weir_channel_release(channel);
        assert_string_equal(body_of(wire_output()), "late");
    }
}

static void bad_routes_are_refused(void **state)
{
    static const weir_http_route bad[] = {
        WEIR_HTTP_ROUTE(.path = "/"),
        WEIR_HTTP_ROUTE(.path = "a", .answer = describe),
        WEIR_HTTP_ROUTE(.path = "/*a/b", .answer = describe),
        {.path = "/", .answer = describe},
    };
    open_router();
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        assert_int_equal(weir_pipeline_add(wire.channel, weir_http_router(&WEIR_HTTP_ROUTER(.routes = &bad[i],
                                                                                            .count = 1))),
                         WEIR_EINVAL);
}

static const char *route_all(const void *input, size_t first, size_t step)
{
    open_router();
    wire_feed_split(weir_bytes_of_text(input), first, step);
    weir_embedded_end_input(wire.embedded);
    assert_true(wire_is_closed());
    return wire_output();
}

static void routes_of_every_kind_answer_in_order(void **state)
{
    static const char input[] = "PUT /slow/1" REST "Content-Length: 2\r\n\r\nab"
                                "GET /users/2" REST "\r\n"
                                "PUT /slow-echo" REST "Content-Length: 1\r\n\r\nc"
                                "PUT /echo" REST "Content-Length: 1\r\n\r\nd"
                                "PUT /none" REST "Content-Length: 1\r\n\r\ne"
                                "GET /slow/3" REST "\r\nGET /slow/4" REST "\r\n";
    weir_executor *executor;
    assert_int_equal(weir_executor_new(NULL, &executor, NULL), 0);
    routes[0].executor = routes[1].executor = executor;
    wire_expect_any_split("pipeline", input, strlen(input), route_all,
                          OK "Content-Length: 8\r\n\r\nslow 1ab" OK "Content-Length: 6\r\n\r\nuser 2" OK
                             "Transfer-Encoding: chunked\r\n\r\n1\r\nc\r\n0\r\n\r\n" OK
                             "Transfer-Encoding: chunked\r\n\r\n1\r\nd\r\n0\r\n\r\n"
                             "HTTP/1.1 404 Not Found\r\nContent-Type: text/plain; "
                             "charset=utf-8\r\nContent-Length: 9\r\n\r\nNot Found" OK
                             "Content-Length: 6\r\n\r\nslow 3" OK "Content-Length: 6\r\n\r\nslow 4");
    wire_close(NULL);
    routes[0].executor = routes[1].executor = NULL;
    weir_executor_free(executor);
}

static void bodies_are_gathered_up_to_the_limit(void **state)
{
    wire_open(weir_http_server_codec(NULL), weir_http_aggregator(&WEIR_HTTP_AGGREGATOR(.max_body_bytes = 4)));
    wire.answers = true;
    wire_feed("PUT /" REST "X: 1\r\nTransfer-Encoding: chunked\r\n\r\n2\r\nab\r\n");
    wire_feed("2\r\ncd\r\n0\r\nX: 2\r\n\r\nGET /" REST "\r\n");
    assert_string_equal(wire_journal(), "whole PUT /@h X=1[abcd] X=2;whole GET /@h;");

    static const char *const too_large[] = {
        "PUT /all/" REST "Expect: 100-continue\r\nContent-Length: 5\r\n\r\n",
        "PUT /all/" REST "Transfer-Encoding: chunked\r\n\r\n4\r\nabcd\r\n1\r\ne",
    };
    for (size_t i = 0; i < 2 * COUNT_OF(too_large); i++) {
        if (i % 2)
            open_router();
        else
            wire_open(weir_http_server_codec(NULL),
                      weir_http_aggregator(&WEIR_HTTP_AGGREGATOR(.max_body_bytes = 4)));
        wire_feed(too_large[i / 2]);
        assert_memory_equal(wire_output(), "HTTP/1.1 413 ", 13);
        assert_true(wire_is_closed());
        assert_string_equal(wire_journal(), "");
    }
}

/* Content codings */

static char prose[100000];

static int write_prose(void **state)
{
    struct random random = {1};
    for (size_t i = 0; i < sizeof prose - 1; i++)
        prose[i] = "abc "[random_below(&random, 4)];
    return 0;
}

static void open_compressor(const char *accepted)
{
    char request[200];
    snprintf(request, sizeof request, "GET /" REST "Accept-Encoding: %s\r\n\r\n", accepted);
    wire_open(weir_http_server_codec(NULL), weir_http_compressor(NULL));
    wire_feed(request);
}

static void gzip_is_negotiated(void **state)
{
    static const struct {
        const char *accepted, *type, *name, *value;
        size_t len;
        bool varies, compresses;
    } cases[] = {
        {"gzip", "text/html; charset=utf-8", "X", "", 256, true, true},
        {"br;q=1, GZIP ; q=0.001", "Application/JSON", "X", "", 256, true, true},
        {"*", "image/svg+xml", "X", "", 256, true, true},
        {"", "text/plain", "X", "", 256, true, false},
        {"br", "text/plain", "X", "", 256, true, false},
        {"gzip;q=0", "text/plain", "X", "", 256, true, false},
        {"*, gzip; Q=0.000", "text/plain", "X", "", 256, true, false},
        {"gzip", "text/plain", "X", "", 255, false, false},
        {"gzip", "image/png", "X", "", 256, false, false},
        {"gzip", "text/plain", "Content-Encoding", "br", 256, false, false},
        {"gzip", "text/plain", "Content-Range", "bytes 0-255/999", 256, false, false},
        {"gzip", "text/plain", "Cache-Control", "public, no-transform", 256, false, false},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        weir_http_field fields[] = {weir_http_field_of("Content-Type", cases[i].type), FIELD("ETag", "\"t\""),
                                    weir_http_field_of(cases[i].name, cases[i].value)};
        open_compressor(cases[i].accepted);
        assert_int_equal(
            weir_http_respond(wire.ctx, &WEIR_HTTP_RESPONSE(.fields = {fields, 3},
                                                            .body = weir_bytes_of(prose, cases[i].len))),
            0);
        const char *output = wire_output();
        if (!!strstr(output, "Vary: Accept-Encoding") != cases[i].varies ||
            !!strstr(output, "Content-Encoding: gzip") != cases[i].compresses ||
            !!strstr(output, "ETag: W/\"t\"") != cases[i].compresses ||
            (*body_of(output) == 0x1f) != cases[i].compresses)
            fail_msg("case %zu: %s", i, output);
    }
}

static void a_method_that_can_never_match_is_named_once(void **state)
{
    static const weir_http_route doubtful[] = {
        WEIR_HTTP_ROUTE(.method = "get", .answer = describe, .arg = "small"),
        WEIR_HTTP_ROUTE(.method = "GET, POST", .answer = describe, .arg = "list"),
        WEIR_HTTP_ROUTE(.method = "CONNECT", .path = "/ws", .answer = describe, .arg = "path"),
        WEIR_HTTP_ROUTE(.method = "Purge", .answer = describe, .arg = "own"),
        WEIR_HTTP_ROUTE(.method = "GET", .answer = describe, .arg = "good")};
    log_capture_start(WEIR_LOG_WARNING);
    for (int connection = 0; connection < 2; connection++) {
        wire_open(weir_http_server_codec(NULL),
                  weir_http_router(&WEIR_HTTP_ROUTER(.routes = doubtful, .count = COUNT_OF(doubtful))));
        wire_feed("GET /" REST "\r\n");
        assert_string_equal(body_of(wire_output()), "good ");
    }
    for (size_t i = 0; i < 3; i++) {
        char quoted[32];
        snprintf(quoted, sizeof quoted, "\"%s\"", doubtful[i].method);
        assert_int_equal(log_capture_count(quoted), 1);
    }
    assert_int_equal(log_capture_count(""), 3);
    log_capture_stop();
}

static struct {
    size_t added, removed, most_at_once;
} stages;

static int count_added(weir_ctx *ctx)
{
    if (++stages.added - stages.removed > stages.most_at_once)
        stages.most_at_once = stages.added - stages.removed;
    return 0;
}

static void count_removed(weir_ctx *ctx)
{
    stages.removed++;
}

/* Each change of a pipeline walks it, so stages that piled up would cost quadratic time. */
static void the_stages_of_pipelined_requests_do_not_pile_up(void **state)
{
    static const weir_handler counted =
        WEIR_HANDLER(.added = count_added, .removed = count_removed, .read = echo);
    static const weir_http_route route = WEIR_HTTP_ROUTE(.handler = &counted);
    wire_open(weir_http_server_codec(NULL),
              weir_http_router(&WEIR_HTTP_ROUTER(.routes = &route, .count = 1)));
    weir_buf requests = {0};
    for (int i = 0; i < 500; i++)
        weir_buf_append_text(&requests, "GET /" REST "\r\n");
    wire_feed_split(requests.bytes, SIZE_MAX, SIZE_MAX);
    weir_buf_release(&requests);
    for (int turn = 0; turn < 100 && stages.removed < 500; turn++)
        wire_output();
    assert_int_equal(stages.removed, 500);
    assert_in_range(stages.most_at_once, 1, 16);
}

static void open_decompressor(size_t max_body_bytes)
{
    wire_open(weir_http_client_codec(NULL),
              weir_http_decompressor(&WEIR_HTTP_DECOMPRESSOR(.max_body_bytes = max_body_bytes)));
    assert_int_equal(weir_ctx_write(wire.ctx, weir_msg_of(&weir_http_whole_request_type,
                                                          &WEIR_HTTP_REQUEST(.authority = TEXT("h")))),
                     0);
}

static void expect_prose(const char *journal, const char *after)
{
    assert_memory_equal(journal, "(200 OK)[", 9);
    assert_memory_equal(journal + 9, prose, strlen(prose));
    assert_string_equal(journal + 9 + strlen(prose), after);
}

static void a_compressed_stream_can_be_read_after_each_flush(void **state)
{
    weir_buf first = {0}, second = {0};
    open_compressor("gzip");
    assert_int_equal(weir_http_begin_response(
                         wire.ctx, &WEIR_HTTP_RESPONSE(.fields = FIELDS(FIELD("Content-Type", "text/plain")),
                                                       .content_length = strlen(prose) + 1)),
                     0);
    assert_int_equal(weir_ctx_write_text(wire.ctx, prose), 0);
    weir_embedded_take_output(wire.embedded, &first);
    assert_int_equal(weir_ctx_write_text(wire.ctx, "."), 0);
    assert_int_equal(weir_http_end(wire.ctx, &(weir_http_fields)FIELDS(FIELD("X", "1"))), 0);
    weir_embedded_take_output(wire.embedded, &second);
    assert_in_range(first.bytes.len, 1000, sizeof prose / 2);

    open_decompressor(0);
    wire_feed_split(first.bytes, 1, 1000);
    expect_prose(wire_journal(), "]");
    wire_feed_split(second.bytes, 1, 1);
    assert_string_equal(wire_journal(), "[.] X=1;");
    weir_buf_release(&first);
    weir_buf_release(&second);
}

/* Appends what zlib itself makes of `text`. */
static void squeeze(weir_bytes text, int window, weir_buf *to)
{
    z_stream stream = {.next_in = text.data, .avail_in = (uInt)text.len, .avail_out = (uInt)text.len + 100};
    assert_int_equal(weir_buf_reserve(to, stream.avail_out, &stream.next_out), 0);
    assert_int_equal(deflateInit2(&stream, 6, Z_DEFLATED, window, 8, Z_DEFAULT_STRATEGY), Z_OK);
    assert_int_equal(deflate(&stream, Z_FINISH), Z_STREAM_END);
    weir_buf_commit(to, stream.total_out);
    deflateEnd(&stream);
}

static const char *receive_coded(const char *start, const char *coding, weir_bytes body, size_t step)
{
    char head[200];
    snprintf(head, sizeof head, "%sContent-Encoding: %s\r\nContent-Length: %zu\r\n\r\n", start, coding,
             body.len);
    wire_feed(head);
    wire_feed_split(body, step, step);
    return wire_journal();
}

static void codings_are_inflated(void **state)
{
    static const struct {
        const char *coding;
        int window;
        size_t first_member;
    } cases[] = {
        {"gzip", 31, SIZE_MAX}, {"X-GZIP", 31, 16384}, {"deflate", 15, SIZE_MAX}, {"deflate", -15, SIZE_MAX}};
    for (size_t i = 0; i < 2 * COUNT_OF(cases); i++) {
        weir_buf body = {0};
        weir_bytes rest = weir_bytes_of_text(prose);
        squeeze(weir_bytes_take(&rest, cases[i / 2].first_member), cases[i / 2].window, &body);
        if (rest.len)
            squeeze(rest, cases[i / 2].window, &body);
        open_decompressor(strlen(prose));
        expect_prose(receive_coded(OK, cases[i / 2].coding, body.bytes, i % 2 ? 7 : SIZE_MAX), "];");
        weir_buf_release(&body);
    }
    open_decompressor(0);
    assert_string_equal(receive_coded(OK, "gzip, br", weir_bytes_of_text("as is"), 9), "(200 OK)[as is];");
}

static void stray_bytes_after_a_whole_body_are_ignored(void **state)
{
    static const weir_bytes strays[] = {TEXT("\n"), TEXT("\r\n"), TEXT("\0\0\0\0"), TEXT("\x1f"),
                                        TEXT("\x1f<p>")};
    static const int windows[] = {31, 15, -15};
    for (size_t i = 0; i < COUNT_OF(strays) * COUNT_OF(windows) * 2; i++) {
        int window = windows[i / 2 % COUNT_OF(windows)];
        weir_buf body = {0};
        squeeze(weir_bytes_of_text("abc"), window, &body);
        weir_buf_append_bytes(&body, &strays[i / 2 / COUNT_OF(windows)]);
        open_decompressor(0);
        assert_string_equal(receive_coded(OK, window == 31 ? "gzip" : "deflate", body.bytes, i % 2 ? 1 : 99),
                            "(200 OK)[abc];");
        weir_buf_release(&body);
    }
}

static void the_limit_is_for_each_body(void **state)
{
    weir_buf body = {0};
    squeeze(weir_bytes_of_text("abcdef"), 31, &body);
    wire_open(weir_http_server_codec(NULL),
              weir_http_decompressor(&WEIR_HTTP_DECOMPRESSOR(.max_body_bytes = 10)));
    wire.answers = true;
    for (int i = 0; i < 3; i++)
        assert_non_null(strstr(receive_coded("PUT /" REST, "gzip", body.bytes, 99), "[abcdef];"));
    assert_false(wire_is_closed());
    weir_buf_release(&body);
}

static void a_damaged_second_member_and_endless_strays_are_errors(void **state)
{
    static const struct {
        weir_bytes after;
        const char *journal;
    } cases[] = {{TEXT("\x1f\x8b"), "(200 OK)[abc]!cut short"},
                 {TEXT("\x1f\x8b\x01\x01"), "(200 OK)[abc]!protocol error"},
                 {TEXT("over the limit"), "(200 OK)[abc]!too long"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        weir_buf body = {0};
        squeeze(weir_bytes_of_text("abc"), 31, &body);
        weir_buf_append_bytes(&body, &cases[i].after);
        open_decompressor(10);
        assert_string_equal(receive_coded(OK, "gzip", body.bytes, 99), cases[i].journal);
        weir_buf_release(&body);
    }
}

static void bad_codings_are_errors(void **state)
{
    weir_buf body = {0};
    squeeze(weir_bytes_of_text("abc"), 31, &body);
    open_decompressor(2);
    assert_string_equal(receive_coded(OK, "gzip", body.bytes, 99), "(200 OK)!too long");
    open_decompressor(0);
    assert_string_equal(receive_coded(OK, "gzip", weir_bytes_of(body.bytes.data, body.bytes.len - 1), 99),
                        "(200 OK)[abc]!cut short");
    wire_open(weir_http_server_codec(NULL), weir_http_decompressor(NULL));
    assert_string_equal(receive_coded("PUT /" REST, "gzip", weir_bytes_of_text("plain"), 99),
                        "PUT /@h!protocol error");
    assert_memory_equal(wire_output(), "HTTP/1.1 400 ", 13);
    weir_buf_release(&body);
}

static int pause_at_each_piece(weir_ctx *ctx, weir_msg msg)
{
    if (weir_msg_bytes(msg))
        weir_ctx_pause(ctx);
    return weir_ctx_fire_read(ctx, msg);
}

static void inflating_heeds_a_pause(void **state)
{
    static const weir_handler pauser = WEIR_HANDLER(.name = "pauser", .read = pause_at_each_piece);
    weir_buf body = {0};
    squeeze(weir_bytes_of(prose, 3 * 16384 + 1), 31, &body);
    open_decompressor(0);
    assert_int_equal(weir_pipeline_add_before(wire.ctx, weir_stage_of(&pauser, NULL)), 0);
    size_t len = strlen(receive_coded(OK, "gzip", body.bytes, SIZE_MAX)) - strlen("(200 OK)");
    weir_embedded_end_input(wire.embedded);
    for (int piece = 0; piece < 4; piece++) {
        assert_int_equal(piece ? strlen(wire_journal()) : len, strlen("[]") + (piece < 3 ? 16384 : 1));
        weir_ctx_resume(weir_pipeline_find(wire.channel, "pauser"));
    }
    assert_string_equal(wire_journal(), ";");
    weir_buf_release(&body);
}

/* Text */

#define SPELL(bytes) (int)(bytes).len, (const char *)(bytes).data

static void an_edit_leaves_the_original_fields_alone(void **state)
{
    weir_http_fields original = FIELDS(FIELD("A", "1"), FIELD("a", "3"), FIELD("C", "4"));
    weir_http_edit edit = {.fields = original};
    assert_int_equal(weir_http_edit_drop(&edit, "absent"), 0);
    assert_ptr_equal(edit.fields.items, original.items);
    assert_int_equal(weir_http_edit_drop(&edit, "a"), 0);
    for (int i = 0; i < 100; i++)
        assert_int_equal(weir_http_edit_add(&edit, weir_http_field_of("D", "5")), 0);
    assert_int_equal(edit.fields.count, 101);
    assert_true(weir_bytes_equal_text(&edit.fields.items[0].name, "C"));
    assert_true(weir_bytes_equal_text(&edit.fields.items[100].name, "D"));
    assert_true(weir_bytes_equal_text(&original.items[0].name, "A"));
    weir_http_edit_release(&edit);
}

static void urls_are_parsed(void **state)
{
    static const char *const cases[][2] = {
        {"http://a", "a 80 0 "},
        {" HTTPS://A.b:8443/p?q#f\r\n", "A.b 8443 1 /p?q"},
        {"wss://[::1]?q", "[::1] 443 1 ?q"},
        {"http://a:/", "a 80 0 /"},
        {"a/b", "does not begin with"},
        {"ftp://a", "does not begin with"},
        {"http://", "has no host"},
        {"http://u:secret@a", "user name"},
        {"http://a:65536", "port outside"},
        {"http://[::1", "bad host"},
        {"http://a/b c", "holds a space"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        weir_http_url url;
        weir_error got;
        if (weir_http_url_parse(cases[i][0], &url, &got) == 0)
            snprintf(got.message, sizeof got.message, "%.*s %d %d %.*s", SPELL(url.host), url.port,
                     url.secure, SPELL(url.target));
        if (!strstr(got.message, cases[i][1]) || strstr(got.message, "secret") || strchr(got.message, '#'))
            fail_msg("%s: %s", cases[i][0], got.message);
    }
}

static void queries_and_escapes(void **state)
{
    weir_buf name = {0}, value = {0}, all = {0};
    weir_bytes query = TEXT("a=1&&b&c%20=x+%2b=&=e&f=%4");
    int err;
    while (!(err = weir_http_query_next(&query, &name, &value)))
        weir_buf_printf(&all, "<%.*s|%.*s>", SPELL(name.bytes), SPELL(value.bytes));
    assert_int_equal(err, WEIR_EINVAL);
    assert_true(weir_bytes_equal_text(&all.bytes, "<a|1><b|><c |x +=><|e>"));
    weir_buf_truncate(&all, 0);
    assert_int_equal(weir_http_percent_encode(&(weir_bytes)TEXT("a-~ /+\xff"), &all), 0);
    assert_true(weir_bytes_equal_text(&all.bytes, "a-~%20%2F%2B%FF"));
    weir_buf_release(&name);
    weir_buf_release(&value);
    weir_buf_release(&all);
}

/* RFC 9110 5.6.7. */
static void dates_have_three_forms(void **state)
{
    static const char *const forms[] = {"Sun, 06 Nov 1994 08:49:37 GMT",
                                        "Sunday, 06-Nov-94 08:49:37 GMT",
                                        "Sun Nov  6 08:49:37 1994",
                                        "Sun, 06 Nov 1994 08:49:37 UTC",
                                        "Sun, 06 Nob 1994 08:49:37 GMT",
                                        "Sun, 06 Nov 1994 24:49:37 GMT",
                                        ""};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        weir_bytes text = weir_bytes_of_text(forms[i]);
        int64_t seconds = 0;
        assert_int_equal(weir_http_date_parse(&text, &seconds), i < 3 ? 0 : WEIR_EINVAL);
        assert_int_equal(seconds, i < 3 ? 784111777 : 0);
    }
    weir_http_date date = weir_http_date_of(784111777);
    assert_string_equal(date.text, forms[0]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        wire_test(routes_match),
        wire_test(an_answer_may_come_later_through_the_channel),
        wire_test(bad_routes_are_refused),
        wire_test(routes_of_every_kind_answer_in_order),
        wire_test(a_method_that_can_never_match_is_named_once),
        wire_test(the_stages_of_pipelined_requests_do_not_pile_up),
        wire_test(bodies_are_gathered_up_to_the_limit),
        wire_test(gzip_is_negotiated),
        wire_test(a_compressed_stream_can_be_read_after_each_flush),
        wire_test(codings_are_inflated),
        wire_test(stray_bytes_after_a_whole_body_are_ignored),
        wire_test(the_limit_is_for_each_body),
        wire_test(a_damaged_second_member_and_endless_strays_are_errors),
        wire_test(bad_codings_are_errors),
        wire_test(inflating_heeds_a_pause),
        cmocka_unit_test(an_edit_leaves_the_original_fields_alone),
        cmocka_unit_test(urls_are_parsed),
        cmocka_unit_test(queries_and_escapes),
        cmocka_unit_test(dates_have_three_forms),
    };
    return cmocka_run_group_tests(tests, write_prose, NULL);
}
