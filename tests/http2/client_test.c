/* A client's streams as their handlers see them, frame by frame. transports: none */
#include "http2/wire.h"

static int open_stream(void)
{
    return weir_http2_open_stream(wire.channel, weir_stage_of(&wire_probe, NULL), NULL, NULL);
}

static void request(const char *method, const char *body)
{
    MUST(open_stream());
    MUST(weir_ctx_write(
        wire.streams[wire.opened - 1],
        weir_msg_of(&weir_http_whole_request_type, &WEIR_HTTP_REQUEST(.method = weir_bytes_of_text(method),
                                                                      .body = weir_bytes_of_text(body)))));
}

static void a_client_numbers_its_streams_as_their_heads_leave(void **unused)
{
    wire_open_client(WEIR_HTTP2(), "x0003 #2");
    MUST(open_stream());
    request("POST", "up");
    assert_int_equal(open_stream(), WEIR_EAGAIN);
    weir_http_field host = weir_http_field_of("Host", "there");
    assert_int_equal(weir_http_begin_request(FIRST, &WEIR_HTTP_REQUEST(.target = weir_bytes_of_text("/a b"))),
                     WEIR_EINVAL);
    MUST(weir_http_begin_request(FIRST, &WEIR_HTTP_REQUEST(.fields = {&host, 1}, .bodiless = true)));
    MUST(weir_http_end(FIRST, NULL));
    assert_heard("HEADERS 4 1 :method=POST :scheme=http :path=/ content-length=2; DATA 1 1 'up; "
                 "HEADERS 5 3 :method=GET :authority=there :scheme=http :path=/");
    wire_say("HEADERS 4 3 :status=103; HEADERS 4 3 :status=200; DATA 0 3 'down; HEADERS 5 3 a=b");
    assert_journal("0: 103; 0: 200; 0: 'down; 0: end a=b; 0: gone");
    MUST(open_stream());
    weir_ctx_close(SECOND);
    assert_heard("RST 0 1 #8");
}

static void a_server_that_states_no_limit_leaves_only_the_clients(void **unused)
{
    wire_open_client(WEIR_HTTP2(.max_streams = 150), "");
    for (int i = 0; i < 150; i++)
        MUST(open_stream());
    assert_int_equal(open_stream(), WEIR_EAGAIN);
}

static void a_limit_binds_streams_that_were_opened_before_it(void **unused)
{
    wire_open_client(WEIR_HTTP2(), "");
    MUST(open_stream());
    MUST(open_stream());
    wire_say("SETTINGS 0 0 x0003 #1");
    const weir_http_request get = WEIR_HTTP_REQUEST(.bodiless = true);
    MUST(weir_http_begin_request(FIRST, &get));
    assert_int_equal(weir_http_begin_request(SECOND, &get), WEIR_EAGAIN);
    assert_heard("SETTINGS 1 0; HEADERS 5 1 :method=GET :scheme=http :path=/");
    wire_say("HEADERS 5 1 :status=200");
    MUST(weir_http_begin_request(SECOND, &get));
    assert_heard("HEADERS 5 3 :method=GET :scheme=http :path=/");
}

static void a_client_checks_responses(void **unused)
{
    static const char *const bad[] = {
        "HEADERS 5 1 a=b",
        "HEADERS 5 1 :status=20",
        "HEADERS 5 1 :status=2x0",
        "HEADERS 4 1 :status=101",
        "HEADERS 5 1 :status=100",
        "HEADERS 5 1 :status=200 :path=/",
        "DATA 0 1 'a",
        "HEADERS 5 1 :status=200 content-length=1",
        "HEADERS 4 1 :status=200 content-length=2; DATA 1 1 'a",
        "HEADERS 4 1 :status=204; DATA 1 1 'a",
    };
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
        wire_open_client(WEIR_HTTP2(), "");
        request("GET", "");
        wire_heard();
        wire_say(bad[i]);
        if (strcmp(wire_heard(), "RST 0 1 #1") != 0 || !strstr(wire_journal(), "error"))
            fail_msg("%s was let pass", bad[i]);
    }
    request("HEAD", "");
    wire_say("HEADERS 5 3 :status=200 content-length=9");
    assert_journal("1: 200 content-length=9; 1: end; 1: gone");
    request("GET", "");
    wire_say("PUSH 4 5 #2 GET");
    assert_non_null(strstr(wire_heard(), "GOAWAY 0 0 #0 #1"));
    assert_journal("2: error protocol error; 2: gone");
}

static void a_client_tells_what_may_be_sent_again(void **unused)
{
    wire_open_client(WEIR_HTTP2(), "");
    for (int i = 0; i < 4; i++)
        request("GET", "");
    wire_say("RST 0 1 #7; GOAWAY 0 0 #5 #0");
    assert_journal("0: reset 7; 0: error resource temporarily unavailable; "
                   "3: error resource temporarily unavailable; 0: gone; 3: gone");
    assert_int_equal(open_stream(), WEIR_ECLOSED);
    wire_say("HEADERS 5 3 :status=200");
    weir_embedded_end_input(wire.embedded);
    assert_journal("1: 200; 1: end; 1: gone; 2: error cut short; 2: gone");
}

static void a_whole_response_survives_a_reset_and_the_connection(void **unused)
{
    for (int resets = 0; resets < 2; resets++) {
        wire_open_client(WEIR_HTTP2(), "x0004 #1");
        wire.pauses_at_once = true;
        request("POST", "never all sent");
        wire_say("HEADERS 4 1 :status=413; DATA 1 1 'kept");
        if (resets)
            wire_say("RST 0 1 #0");
        weir_channel_abort(wire.channel, 0);
        assert_journal("");
        weir_ctx_resume(FIRST);
        assert_journal("0: 413; 0: 'kept; 0: end; 0: gone");
    }
}

static void frames_on_a_closed_stream_harm_no_other_request(void **unused)
{
    static const char *const endings[] = {
        "HEADERS 5 1 :status=200; RST 0 1 #0; HEADERS 5 1 :status=200; RST 0 1 #0",
        "HEADERS 4 1 :status=200; DATA 1 1 'a; DATA 1 1 'b",
        "RST 0 1 #8; HEADERS 4 1 :status=200; DATA 1 1 'a",
    };
    for (size_t i = 0; i < sizeof endings / sizeof *endings; i++) {
        wire_open_client(WEIR_HTTP2(), "");
        request("GET", "");
        request("GET", "");
        wire_heard();
        wire_say(endings[i]);
        assert_heard("");
        wire_journal();
        wire_say("HEADERS 5 3 :status=204");
        assert_journal("1: 204; 1: end; 1: gone");
    }
}

static void a_client_tunnels(void **unused)
{
    wire_open_client(WEIR_HTTP2(), "");
    for (int i = 0; i < 2; i++) {
        MUST(open_stream());
        MUST(weir_http_begin_request(
            wire.streams[i], &WEIR_HTTP_REQUEST(.method = weir_bytes_of_text("CONNECT"),
                                                .target = weir_bytes_of_text("a:1"), .bodiless = true)));
        MUST(weir_http_end(wire.streams[i], NULL));
    }
    assert_heard("HEADERS 4 1 :method=CONNECT :authority=a:1; HEADERS 4 3 :method=CONNECT :authority=a:1");
    wire_say("HEADERS 4 1 :status=200; HEADERS 5 3 :status=403");
    MUST(weir_ctx_write_text(FIRST, "up"));
    MUST(weir_ctx_shutdown(FIRST));
    wire_say("DATA 1 1 'down");
    assert_heard("RST 0 3 #8; DATA 0 1 'up; DATA 1 1");
    assert_journal("0: HTTP upgrade; 0: 200; 1: 403; 1: end; 1: gone; 0: 'down; 0: gone");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_client_numbers_its_streams_as_their_heads_leave),
        cmocka_unit_test(a_server_that_states_no_limit_leaves_only_the_clients),
        cmocka_unit_test(a_limit_binds_streams_that_were_opened_before_it),
        cmocka_unit_test(a_client_checks_responses),
        cmocka_unit_test(a_client_tells_what_may_be_sent_again),
        cmocka_unit_test(a_whole_response_survives_a_reset_and_the_connection),
        cmocka_unit_test(frames_on_a_closed_stream_harm_no_other_request),
        cmocka_unit_test(a_client_tunnels),
    };
    return cmocka_run_group_tests(tests, NULL, wire_close);
}
