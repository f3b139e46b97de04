/* The life of streams and connections: splits, pauses, resets, tunnels, summaries and drains. */
#include "http3/wire.h"

#include <stdio.h>

#define FIRST wire.probes[0]
#define SETTINGS "SETTINGS 6 10000"
#define ECHOED "HEADERS :status=200 cookie=a; b e=; DATA 'abc; HEADERS t=1; FIN"
#define WARNING SETTINGS "; GOAWAY 3ffffffffffffffc"

static int echo(weir_ctx *ctx, weir_msg msg)
{
    const weir_http_request *request = weir_msg_http_request(msg);
    return request ? weir_http_begin_response(ctx, &WEIR_HTTP_RESPONSE(.fields = request->fields))
                   : weir_ctx_write(ctx, msg);
}

static void reply(weir_ctx *ctx, int status)
{
    MUST(weir_http_respond(ctx, &WEIR_HTTP_RESPONSE(.status = status)));
}

static void any_split_and_unknown_frames_change_nothing(void **unused)
{
    wire_open_server(WEIR_HTTP3());
    wire.on_read = echo;
    for (size_t i = 0; i < 2; i++) {
        (i ? wire_say_slowly : wire_say)(
            i,
            "40 'x; HEADERS POST cookie=a e= cookie=b; DATA; DATA 'ab; 21; DATA 'c; HEADERS t=1; 21 'y; FIN");
        expect_journal("POST / cookie=a; b e=; 'abc; end t=1");
        /* Trailers end a request, so the slow one is over before its stream is. */
        expect_heard(i, i ? ECHOED "; STOP 100" : ECHOED);
    }
    wire_say_slowly(CONTROL, "x00; SETTINGS x0100 x4040ff00000000000000; 21 'ab; d x04; GOAWAY x00");
    wire_say_slowly(ONE_WAY, "x0220");
    wire_say_slowly(OTHER_ONE_WAY, "x0341 x7f8101 x44");
    wire_settle();
    assert_true(weir_channel_is_open(wire.connection));
}

/* Lines are remembered by a hash of their ends, so these all meet in one place. */
static void fields_that_look_alike_stay_apart(void **unused)
{
    wire_open_server(WEIR_HTTP3());
    wire.on_read = echo;
    for (size_t i = 0; i < 2; i++) {
        wire_say(i, "HEADERS GET n=a1z n=a2z n=a1z nan=1 non=1 na=n1 long=*5000; FIN");
        expect_heard(i, "HEADERS :status=200 n=a1z n=a2z n=a1z nan=1 non=1 na=n1 long=*5000; FIN");
    }
}

static int echo_marks(weir_ctx *ctx, weir_msg msg)
{
    const weir_http_request *request = weir_msg_http_request(msg);
    return request ? weir_http_respond(ctx, &WEIR_HTTP_RESPONSE(.fields = request->fields,
                                                                .never_indexed = request->never_indexed))
                   : 0;
}

/* Both forms of a literal have the mark. A line that is remembered must neither gain nor lose it. */
static void a_field_that_is_never_indexed_stays_so(void **unused)
{
    wire_open_server(WEIR_HTTP3());
    wire.on_read = echo_marks;
    for (size_t i = 0; i < 4; i++) {
        wire_say(i,
                 i % 2 ? "HEADERS GET x316e0161 x750162 m=c; FIN" : "HEADERS GET x216e0161 x550162 m=c; FIN");
        expect_heard(i, i % 2 ? "HEADERS :status=200 !n=a !cookie=b m=c content-length=0; FIN"
                              : "HEADERS :status=200 n=a cookie=b m=c content-length=0; FIN");
    }
}

static int pause_each_time(weir_ctx *ctx, weir_msg msg)
{
    weir_ctx_pause(ctx);
    return 0;
}

static void each_message_waits_for_a_pause(void **unused)
{
    static const char *const requests[][4] = {
        {"HEADERS GET; FIN", "GET /", "end"},
        {"HEADERS POST; DATA 'a; HEADERS t=1; FIN", "POST /", "'a", "end t=1"}};
    wire_open_server(WEIR_HTTP3());
    wire.pauses_at_once = true;
    wire.on_read = pause_each_time;
    for (size_t i = 0; i < 2; i++) {
        wire_say(i, requests[i][0]);
        wire_await(wire.probes[i]);
        for (size_t step = 1; step < 4 && requests[i][step]; step++) {
            wire_settle();
            expect_journal("");
            weir_ctx_resume(wire.probes[i]);
            expect_journal(requests[i][step]);
        }
        reply(wire.probes[i], 204);
        expect_heard(i, "HEADERS :status=204; FIN");
        assert_non_null(wire.probes[i]);
        weir_ctx_resume(wire.probes[i]);
        wire_await(!wire.probes[i]);
    }
}

static void a_paused_stream_holds_a_window_and_has_no_timeout(void **unused)
{
    wire_open_server(WEIR_HTTP3(.quic = &WEIR_QUIC(.window_bytes = 20000),
                                .codec = &WEIR_HTTP_CODEC(.body_timeout_ms = 20)));
    wire.on_read = pause_each_time;
    wire_say(0, "HEADERS POST; DATA *200000; FIN");
    expect_journal("POST /");
    wire.on_read = echo;
    wire_say(1, "HEADERS POST");
    expect_journal("POST /; !ETIMEDOUT");
    expect_heard(1, "HEADERS :status=200; RESET 10c");
    assert_true(weir_channel_pending_bytes(weir_ctx_channel(wire.streams[0].ctx)) > 150000);
    MUST(weir_http_set_timeouts(FIRST, &WEIR_HTTP_TIMEOUTS(.body_timeout_ms = WEIR_UNLIMITED)));
    MUST(weir_http_begin_response(FIRST, &WEIR_HTTP_RESPONSE()));
    weir_ctx_resume(FIRST);
    expect_heard(0, "HEADERS :status=200; DATA *200000; FIN");
}

static void a_response_that_is_not_read_stalls(void **unused)
{
    static const char body[100000];
    wire_open_server(WEIR_HTTP3(.quic = &WEIR_QUIC(.window_bytes = 20000)));
    wire_say(0, "HEADERS GET; FIN");
    weir_ctx_pause(wire.streams[0].ctx);
    expect_journal("GET /; end");
    weir_channel *stream = weir_channel_retain(weir_ctx_channel(FIRST));
    MUST(weir_http_set_timeouts(FIRST, &WEIR_HTTP_TIMEOUTS(.stall_timeout_ms = 30)));
    MUST(weir_http_respond(FIRST, &WEIR_HTTP_RESPONSE(.body = weir_bytes_of(body, sizeof body))));
    wire_await(!FIRST);
    assert_int_equal(weir_channel_close_reason(stream), WEIR_ESTALLED);
    weir_channel_release(stream);
}

static void a_client_that_gives_up_ends_the_work(void **unused)
{
    static const char *const ways[] = {"RESET 10c", "STOP 10c", NULL};
    wire_open_server(WEIR_HTTP3());
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        wire_say(i, i ? "HEADERS GET; FIN" : "HEADERS GET");
        expect_journal(i ? "GET /; end" : "GET /");
        if (ways[i])
            wire_say(i, ways[i]);
        else
            MUST(weir_quic_close(wire.peer, WEIR_HTTP3_NO_ERROR, NULL));
        expect_journal("!ECONNRESET");
        wire_await(!wire.probes[i]);
    }
}

static void half_a_response_never_looks_whole(void **unused)
{
    wire_open_server(WEIR_HTTP3());
    wire.on_read = echo;
    for (size_t i = 0; i < 2; i++) {
        wire_say(i, "HEADERS POST; DATA 'a");
        expect_heard(i, "HEADERS :status=200; DATA 'a");
        if (i)
            weir_channel_abort(weir_ctx_channel(wire.probes[i]), 0);
        else
            MUST(weir_ctx_close(wire.probes[i]));
        expect_heard(i, "HEADERS :status=200; DATA 'a; RESET 102");
    }
}

static void an_early_answer_stops_the_request_and_still_arrives(void **unused)
{
    wire_open_server(WEIR_HTTP3());
    wire_say(0, "HEADERS POST expect=100-continue");
    wire.pauses_at_once = true;
    wire_await(FIRST);
    reply(FIRST, 204);
    wire_await(!FIRST);
    assert_non_null(strstr(wire_heard(0), "HEADERS :status=204; FIN"));
    MUST(wire_close(NULL));

    wire_open_client(WEIR_HTTP3());
    wire_ask("POST");
    wire_say(0, "STOP 100");
    wire_settle();
    MUST(weir_ctx_write_text(FIRST, "dropped"));
    wire_say(0, "HEADERS :status=413; DATA 'no; FIN");
    expect_journal("413; 'no; end");
    wire_await(!FIRST);
}

static void a_whole_response_outlasts_its_connection(void **unused)
{
    wire_open_client(WEIR_HTTP3());
    wire.pauses_at_once = true;
    wire_ask("GET");
    wire_ask("GET");
    wire_say(0, "HEADERS :status=200; DATA 'a; FIN");
    wire_say(1, "HEADERS :status=200; DATA 'b");
    wire_settle();
    MUST(weir_quic_close(wire.peer, WEIR_HTTP3_NO_ERROR, NULL));
    expect_journal("!ECONNRESET");
    weir_ctx_resume(FIRST);
    expect_journal("200; 'a; end");
}

static void an_extended_connect_is_an_upgrade(void **unused)
{
    static const char *const request =
        "HEADERS :method=CONNECT :protocol=websocket :scheme=https :path=/ws :authority=a; DATA 'early";
    wire_open_server(WEIR_HTTP3(.websocket = true));
    expect_heard(WEIRS_CONTROL, SETTINGS " 8 1");
    for (size_t i = 0; i < 2; i++) {
        wire_say(i, request);
        wire_settle();
        expect_journal("GET /ws upgrade=websocket; end");
    }
    reply(wire.probes[1], 403);
    expect_heard(1, "HEADERS :status=403 content-length=0; FIN; STOP 100");
    reply(FIRST, 101);
    expect_journal("'early");
    MUST(weir_ctx_write_text(FIRST, "down"));
    wire_say(0, "FIN");
    expect_heard(0, "HEADERS :status=200; DATA 'down; FIN");
    wire_await(wire.removed == 2);
}

static char summaries[200];

static void note_summary(weir_channel *channel, const weir_http_summary *summary, void *arg)
{
    size_t len = strlen(summaries);
    snprintf(summaries + len, sizeof summaries - len, "%d %s %.*s %d %d %d%s; ", summary->request->version,
             weir_address_host(summary->peer).text, (int)summary->request->method.len,
             summary->request->method.data, summary->status, (int)summary->request_bytes,
             (int)summary->response_bytes, summary->error ? " failed" : "");
}

static void every_exchange_has_one_summary(void **unused)
{
    static const char *const requests[] = {"HEADERS POST; DATA 'abc; FIN", "HEADERS GET Bad=a; FIN",
                                           "HEADERS POST content-length=1; DATA 'ab; FIN"};
    wire_open_server(WEIR_HTTP3(.codec = &WEIR_HTTP_CODEC(.on_summary = note_summary)));
    for (size_t i = 0; i < COUNT_OF(requests); i++) {
        wire.on_read = i ? NULL : echo;
        wire_say(i, requests[i]);
        wire_await(wire.streams[i].has_fin && wire.opened == wire.removed);
    }
    assert_string_equal(
        summaries,
        "30 127.0.0.1 POST 200 3 3; 30 127.0.0.1 GET 400 0 0 failed; 30 127.0.0.1 POST 400 0 0 failed; ");
}

static void an_idle_connection_is_sent_away(void **unused)
{
    wire_open_server(WEIR_HTTP3(.codec = &WEIR_HTTP_CODEC(.idle_timeout_ms = 30)));
    wire_await(wire.peer_has_ended);
    assert_string_equal(wire_heard(WEIRS_CONTROL), SETTINGS "; GOAWAY 0");
    assert_int_equal(wire.close_code, WEIR_HTTP3_NO_ERROR);
}

static void a_drain_finishes_what_crossed_its_warning(void **unused)
{
    wire_open_server(WEIR_HTTP3());
    wire_say(0, "HEADERS GET; FIN");
    expect_journal("GET /; end");
    wire_say(1, "HEADERS GET; FIN");
    MUST(weir_channel_fire_event(wire.connection, weir_msg_of(&weir_drain_event, NULL)));
    expect_heard(WEIRS_CONTROL, WARNING "; GOAWAY 8");
    expect_journal("GET /; end");
    wire_say(2, "HEADERS GET; FIN");
    expect_heard(2, "RESET 10b");

    reply(FIRST, 204);
    MUST(weir_http_begin_response(wire.probes[1], &WEIR_HTTP_RESPONSE()));
    expect_journal("drain");
    wire_settle();
    MUST(weir_http_end(wire.probes[1], NULL));
    wire_await(wire.peer_has_ended);
    assert_string_equal(wire_heard(0), "HEADERS :status=204; FIN");
    assert_string_equal(wire_heard(1), "HEADERS :status=200; FIN");
    assert_int_equal(wire.close_code, WEIR_HTTP3_NO_ERROR);
}

static void a_client_heeds_goaway(void **unused)
{
    wire_open_client(WEIR_HTTP3());
    wire_ask("GET");
    wire_ask("POST");
    expect_heard(0, "HEADERS :method=GET :authority=a :scheme=https :path=/; FIN");
    wire_say(CONTROL, "x00; SETTINGS; GOAWAY x04");
    expect_journal("!EAGAIN");
    assert_int_equal(weir_http3_open_stream(wire.connection, weir_stage_of(&wire_probe, NULL), NULL, NULL),
                     WEIR_ECLOSED);
    wire_say(0, "HEADERS :status=204; FIN");
    expect_journal("204; end");
    wire_await(wire.peer_has_ended);
    assert_int_equal(wire.close_code, WEIR_HTTP3_NO_ERROR);
}

int main(void)
{
    const struct CMUnitTest tests[] = {wire_test(any_split_and_unknown_frames_change_nothing),
                                       wire_test(fields_that_look_alike_stay_apart),
                                       wire_test(a_field_that_is_never_indexed_stays_so),
                                       wire_test(each_message_waits_for_a_pause),
                                       wire_test(a_paused_stream_holds_a_window_and_has_no_timeout),
                                       wire_test(a_response_that_is_not_read_stalls),
                                       wire_test(a_client_that_gives_up_ends_the_work),
                                       wire_test(half_a_response_never_looks_whole),
                                       wire_test(an_early_answer_stops_the_request_and_still_arrives),
                                       wire_test(a_whole_response_outlasts_its_connection),
                                       wire_test(an_extended_connect_is_an_upgrade),
                                       wire_test(every_exchange_has_one_summary),
                                       wire_test(an_idle_connection_is_sent_away),
                                       wire_test(a_drain_finishes_what_crossed_its_warning),
                                       wire_test(a_client_heeds_goaway)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
