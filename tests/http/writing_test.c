/* writing_test.c: what the codecs send, what they refuse to, and the order of exchanges.
 * transports: none */
#include "http/wire.h"

#define GET "GET / HTTP/1.1\r\nHost: h\r\n\r\n"
#define HEAD "HEAD / HTTP/1.1\r\nHost: h\r\n\r\n"
#define OLD_GET "GET / HTTP/1.0\r\nConnection: keep-alive\r\n\r\n"
#define EXPECTING "PUT / HTTP/1.1\r\nHost: h\r\nExpect: 100-continue\r\nContent-Length: 1\r\n\r\n"
#define UPGRADE "GET / HTTP/1.1\r\nHost: h\r\nConnection: upgrade\r\nUpgrade: x\r\n\r\n"
#define OK "HTTP/1.1 200 OK\r\n"
#define EMPTY_OK OK "Content-Length: 0\r\n\r\n"
#define RESPONSE(...) WEIR_TABLE(weir_http_response, __VA_ARGS__)
#define REQUEST(...) WEIR_TABLE(weir_http_request, __VA_ARGS__)
#define respond(...) weir_http_respond(wire.ctx, &WEIR_HTTP_RESPONSE(__VA_ARGS__))

static void receive(const char *request)
{
    wire_open(weir_http_server_codec(&WEIR_HTTP_CODEC(.manual_continue = true)));
    wire_feed(request);
}

static void responses_are_framed(void **state)
{
    const weir_http_fields trailers = FIELDS(FIELD("X", "1"));
    /* One that streams has the pieces "a", "" and "b". */
    const struct {
        const char *name, *request;
        bool streams;
        weir_http_response response;
        const char *output;
    } cases[] = {
        {"whole", GET, false, RESPONSE(.body = TEXT("ab")), OK "Content-Length: 2\r\n\r\nab"},
        {"own reason", GET, false, RESPONSE(.status = 799, .reason = TEXT("Odd")),
         "HTTP/1.1 799 Odd\r\nContent-Length: 0\r\n\r\n"},
        {"own Date and Server", GET, false,
         RESPONSE(.fields = FIELDS(FIELD("date", "d"), FIELD("SERVER", "s"))),
         OK "date: d\r\nSERVER: s\r\nContent-Length: 0\r\n\r\n"},
        {"framing fields are the codec's", GET, false,
         RESPONSE(.fields = FIELDS(FIELD("Content-Length", "9"), FIELD("Transfer-Encoding", "chunked"))),
         EMPTY_OK},
        {"whole with trailers", GET, false, RESPONSE(.body = TEXT("ab"), .trailers = trailers),
         OK "Transfer-Encoding: chunked\r\n\r\n2\r\nab\r\n0\r\nX: 1\r\n\r\n"},
        {"counted", GET, true, RESPONSE(.content_length = 2), OK "Content-Length: 2\r\n\r\nab"},
        {"chunked", GET, true, RESPONSE(),
         OK "Transfer-Encoding: chunked\r\n\r\n1\r\na\r\n1\r\nb\r\n0\r\n\r\n"},
        {"HEAD, whole", HEAD, false, RESPONSE(.body = TEXT("ab")), OK "Content-Length: 2\r\n\r\n"},
        {"HEAD, length only", HEAD, false, RESPONSE(.content_length = 1234567890123),
         OK "Content-Length: 1234567890123\r\n\r\n"},
        {"HEAD, streamed", HEAD, true, RESPONSE(), OK "\r\n"},
        {"204", GET, true, RESPONSE(.status = 204), "HTTP/1.1 204 No Content\r\n\r\n"},
        {"304", GET, false, RESPONSE(.status = 304, .body = TEXT("ab")), "HTTP/1.1 304 Not Modified\r\n\r\n"},
        {"1.0, whole", OLD_GET, false, RESPONSE(), OK "Content-Length: 0\r\nConnection: keep-alive\r\n\r\n"},
        {"1.0, streamed", OLD_GET, true, RESPONSE(), OK "Connection: close\r\n\r\nab"},
        {"1.0, interim", OLD_GET, false, RESPONSE(.status = 103), ""},
        {"interim", GET, false, RESPONSE(.status = 103, .fields = trailers),
         "HTTP/1.1 103 Early Hints\r\nX: 1\r\n\r\n"},
        {"close", GET, false, RESPONSE(.fields = FIELDS(FIELD("Connection", "close"))),
         OK "Connection: close\r\nContent-Length: 0\r\n\r\n"},
        {"expectation refused", EXPECTING, false, RESPONSE(.status = 403),
         "HTTP/1.1 403 Forbidden\r\nContent-Length: 0\r\nConnection: close\r\n\r\n"},
        {"expectation met by a stream", EXPECTING, true, RESPONSE(.content_length = 2),
         "HTTP/1.1 100 Continue\r\n\r\n" OK "Content-Length: 2\r\n\r\nab"},
        {"CONNECT refused", "CONNECT h:1 HTTP/1.1\r\nHost: h\r\n\r\n", false, RESPONSE(.status = 403),
         "HTTP/1.1 403 Forbidden\r\nContent-Length: 0\r\nConnection: close\r\n\r\n"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        receive(cases[i].request);
        int err = cases[i].streams
                      ? weir_http_begin_response(wire.ctx, &cases[i].response) ||
                            weir_ctx_write_text(wire.ctx, "a") || weir_ctx_write_text(wire.ctx, "") ||
                            weir_ctx_write_text(wire.ctx, "b") || weir_http_end(wire.ctx, NULL)
                      : weir_http_respond(wire.ctx, &cases[i].response);
        bool closed = wire_is_closed();
        const char *output = wire_output();
        if (err || strcmp(output, cases[i].output) != 0 || closed != !!strstr(output, "Connection: close"))
            fail_msg("%s: error %d, closed %d, output \"%s\"", cases[i].name, err, closed, output);
    }
}

static void large_heads_and_bodies_are_whole(void **state)
{
    static char text[20000];
    memset(text, 'a', sizeof text - 1);
    weir_http_field field = weir_http_field_of("X", text);
    receive(GET);
    assert_int_equal(respond(.fields = {&field, 1}, .body = field.value), 0);
    const char *output = wire_output();
    assert_int_equal(strlen(output), strlen(OK "X: \r\nContent-Length: 19999\r\n\r\n") + 2 * strlen(text));
    assert_string_equal(strstr(output, "\r\n\r\n") + 4, text);
}

static void bad_responses_send_nothing(void **state)
{
    const weir_http_response bad[] = {
        RESPONSE(.status = 99),
        RESPONSE(.status = 1000),
        RESPONSE(.status = 101),
        RESPONSE(.reason = TEXT("OK\r\nX: 1")),
        RESPONSE(.fields = FIELDS(FIELD("X", "a\r\nY: b"))),
        RESPONSE(.fields = FIELDS(FIELD("X", "a\nb"))),
        RESPONSE(.fields = FIELDS(FIELD("X", "long enough for a vector\0"))),
        RESPONSE(.fields = FIELDS(FIELD("X", "\r"))),
        RESPONSE(.fields = FIELDS(FIELD("X: 1\r\nY", "b"))),
        RESPONSE(.fields = FIELDS(FIELD("Content-Type ", "b"))),
        RESPONSE(.fields = FIELDS(FIELD("", "b"))),
        RESPONSE(.trailers = FIELDS(FIELD("X", "a\r\n"))),
    };
    receive(GET);
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        if (weir_http_respond(wire.ctx, &bad[i]) != WEIR_EINVAL || *wire_output())
            fail_msg("case %zu", i);
    assert_int_equal(weir_ctx_write_text(wire.ctx, "a"), WEIR_EINVAL);
    assert_int_equal(weir_http_end(wire.ctx, NULL), WEIR_EINVAL);
    assert_int_equal(weir_http_begin_response(wire.ctx, &WEIR_HTTP_RESPONSE(.content_length = 2)), 0);
    assert_int_equal(respond(), WEIR_EINVAL);
    assert_int_equal(weir_ctx_write_text(wire.ctx, "abc"), WEIR_ETOOLONG);
    assert_int_equal(weir_http_end(wire.ctx, NULL), WEIR_ETRUNCATED);
    assert_string_equal(wire_output(), OK "Content-Length: 2\r\n\r\n");
}

static void late_answers_keep_their_order_past_a_half_close(void **state)
{
    receive(GET HEAD GET);
    weir_embedded_end_input(wire.embedded);
    for (int i = 0; i < 3; i++) {
        weir_embedded_advance(wire.embedded, 600000);
        assert_string_equal(wire_journal(), i == 1 ? "HEAD /@h;" : "GET /@h;");
        assert_int_equal(respond(.body = TEXT("a")), 0);
        assert_string_equal(wire_output(),
                            i == 1 ? OK "Content-Length: 1\r\n\r\n" : OK "Content-Length: 1\r\n\r\na");
    }
    assert_true(wire_is_closed());
}

static void a_client_that_does_not_read_is_not_served(void **state)
{
    wire_open(weir_http_server_codec(NULL));
    wire.answers = true;
    assert_int_equal(weir_channel_configure(wire.channel,
                                            &WEIR_CHANNEL(.high_water_bytes = 150, .low_water_bytes = 1,
                                                          .backpressure = WEIR_BACKPRESSURE_ON),
                                            NULL),
                     0);
    wire_feed(GET GET GET);
    assert_string_equal(wire_journal(), "GET /@h;GET /@h;");
    wire_output();
    assert_string_equal(wire_journal(), "GET /@h;");
}

static void an_early_answer_leaves_the_connection_usable(void **state)
{
    receive("PUT / HTTP/1.1\r\nHost: h\r\nContent-Length: 2\r\n\r\na");
    assert_int_equal(respond(), 0);
    wire_feed("b" GET);
    assert_string_equal(wire_journal(), "PUT /@h[ab];GET /@h;");
    assert_string_equal(wire_output(), EMPTY_OK);
}

static void closing_without_an_answer_is_500(void **state)
{
    receive(GET);
    weir_channel_close(wire.channel);
    assert_non_null(strstr(wire_output(), "HTTP/1.1 500 "));
}

static void a_refusal_of_head_has_no_body(void **state)
{
    static const char *const heads[] = {"HEAD / HTTP/1.1\r\n\r\n", "HEAD / HTTP/3.0\r\n",
                                        "HEAD / HTTP/1.1\r\nX\r\n", "HEAD /"};
    for (size_t i = 0; i < COUNT_OF(heads); i++) {
        receive(heads[i]);
        weir_embedded_advance(wire.embedded, 30000);
        const char *end = strstr(wire_output(), "\r\n\r\n");
        assert_non_null(end);
        assert_string_equal(end, "\r\n\r\n");
    }
}

static void truncation_is_an_error_only_within_a_request(void **state)
{
    static const weir_handler transport = WEIR_HANDLER(.name = "transport");
    static const char *const cases[][2] = {
        {"", ""}, {GET, "GET /@h;"}, {"GET /", "!cut short"}, {EXPECTING, "PUT /@h!cut short"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        wire_open(weir_stage_of(&transport, NULL), weir_http_server_codec(NULL));
        wire.answers = true;
        wire_feed(cases[i][0]);
        weir_ctx_report(weir_pipeline_find_handler(wire.channel, &transport), WEIR_ETRUNCATED,
                        "no close_notify");
        assert_string_equal(wire_journal(), cases[i][1]);
        assert_true(wire_is_closed());
    }
}

static void draining_waits_for_the_answer(void **state)
{
    receive(GET GET);
    weir_channel_fire_event(wire.channel, weir_msg_of(&weir_drain_event, NULL));
    assert_false(wire_is_closed());
    assert_int_equal(respond(), 0);
    assert_string_equal(wire_output(), OK "Content-Length: 0\r\nConnection: close\r\n\r\n");
    assert_string_equal(wire_journal(), "GET /@h;");
    assert_true(wire_is_closed());
}

static void a_late_upgrade_loses_no_bytes(void **state)
{
    wire_open(weir_http_server_codec(NULL), weir_http_compressor(NULL), weir_http_aggregator(NULL));
    wire_feed(UPGRADE "early");
    assert_string_equal(wire_journal(), "whole GET /@h;");
    assert_int_equal(respond(.status = 101), 0);
    assert_int_equal(weir_ctx_write_text(wire.ctx, "raw"), 0);
    wire_feed(" late");
    assert_string_equal(wire_journal(), "[early late]");
    assert_string_equal(wire_output(), "HTTP/1.1 101 Switching Protocols\r\n\r\nraw");
}

static int send_whole(const weir_http_request *request)
{
    return weir_ctx_write(wire.ctx, weir_msg_of(&weir_http_whole_request_type, request));
}

#define TO_H(...) REQUEST(.authority = TEXT("h"), __VA_ARGS__)

static void requests_are_framed_or_refused(void **state)
{
    const struct {
        weir_http_request request;
        const char *output;
    } cases[] = {
        {TO_H(), GET},
        {TO_H(.fields = FIELDS(FIELD("Host", "other"))), GET},
        {REQUEST(.fields = FIELDS(FIELD("Host", "h"))), GET},
        {TO_H(.target = TEXT("?q")), "GET /?q HTTP/1.1\r\nHost: h\r\n\r\n"},
        {TO_H(.method = TEXT("POST")), "POST / HTTP/1.1\r\nHost: h\r\nContent-Length: 0\r\n\r\n"},
        {TO_H(.body = TEXT("ab")), "GET / HTTP/1.1\r\nHost: h\r\nContent-Length: 2\r\n\r\nab"},
        {TO_H(.trailers = FIELDS(FIELD("X", "1"))),
         "GET / HTTP/1.1\r\nHost: h\r\nTransfer-Encoding: chunked\r\n\r\n0\r\nX: 1\r\n\r\n"},
        {REQUEST(), ""},
        {REQUEST(.authority = TEXT("h\r\nX: 1")), ""},
        {TO_H(.method = TEXT("GET /")), ""},
        {TO_H(.target = TEXT("/ HTTP/1.1\r\n")), ""},
        {TO_H(.fields = FIELDS(FIELD("X", "\n"))), ""},
        {TO_H(.trailers = FIELDS(FIELD("X", "\n"))), ""},
    };
    wire_open(weir_http_client_codec(NULL));
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_int_equal(send_whole(&cases[i].request), *cases[i].output ? 0 : WEIR_EINVAL);
        assert_string_equal(wire_output(), cases[i].output);
    }
}

static void a_client_pipelines_up_to_its_limit(void **state)
{
    const weir_http_request get = TO_H(), head = TO_H(.method = TEXT("HEAD"));
    wire_open(weir_http_client_codec(NULL));
    for (int i = 0; i < 64; i++)
        assert_int_equal(send_whole(i % 3 ? &get : &head), 0);
    assert_int_equal(send_whole(&get), WEIR_EAGAIN);
    for (int i = 0; i < 64; i++) {
        wire_feed(i % 3 ? OK "Content-Length: 1\r\n\r\na" : OK "Content-Length: 1\r\n\r\n");
        assert_string_equal(wire_journal(), i % 3 ? "(200 OK)[a];" : "(200 OK);");
    }
}

static void a_timeout_for_one_exchange_ends_with_it(void **state)
{
    static const char post[] = "POST / HTTP/1.1\r\nHost: h\r\nContent-Length: 1\r\n\r\n";
    wire_open(weir_http_server_codec(NULL));
    wire.answers = true;
    wire_feed(post);
    assert_int_equal(weir_http_set_timeouts(wire.ctx, &WEIR_HTTP_TIMEOUTS(.body_timeout_ms = WEIR_UNLIMITED)),
                     0);
    weir_embedded_advance(wire.embedded, 600000);
    wire_feed("a");
    assert_memory_equal(wire_output(), "HTTP/1.1 200 ", 13);
    wire_feed(post);
    weir_embedded_advance(wire.embedded, 60000);
    assert_memory_equal(wire_output(), "HTTP/1.1 408 ", 13);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        wire_test(a_timeout_for_one_exchange_ends_with_it),
        wire_test(responses_are_framed),
        wire_test(large_heads_and_bodies_are_whole),
        wire_test(bad_responses_send_nothing),
        wire_test(late_answers_keep_their_order_past_a_half_close),
        wire_test(a_client_that_does_not_read_is_not_served),
        wire_test(an_early_answer_leaves_the_connection_usable),
        wire_test(closing_without_an_answer_is_500),
        wire_test(a_refusal_of_head_has_no_body),
        wire_test(truncation_is_an_error_only_within_a_request),
        wire_test(draining_waits_for_the_answer),
        wire_test(a_late_upgrade_loses_no_bytes),
        wire_test(requests_are_framed_or_refused),
        wire_test(a_client_pipelines_up_to_its_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
