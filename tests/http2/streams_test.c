/* A server's streams as their handlers see them, frame by frame. transports: none */
#include "http2/wire.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static char filler[100000];

static int respond_with(weir_ctx *ctx, const char *text)
{
    return weir_http_respond(ctx, &WEIR_HTTP_RESPONSE(.body = weir_bytes_of_text(text)));
}

static void note_status(void *status, int given)
{
    *(int *)status = given;
}

static void an_exchange_in_parts_with_trailers_both_ways(void **unused)
{
    wire_open_server(WEIR_HTTP2(.codec = &WEIR_HTTP_CODEC(.server = "test")), "");
    wire_say("HEADERS 0 1 POST cookie=a; CONTINUATION 4 1 host=here cookie=b; DATA 8 1 x02 'one x0000; "
             "DATA 0 1 'two; HEADERS 5 1 sum=6");
    assert_journal("0: POST here/ cookie=a; b host=here; 0: 'one; 0: 'two; 0: end sum=6");
    weir_http_field fields[] = {weir_http_field_of("Mixed-Case", " padded "),
                                weir_http_field_of("Upgrade", "x"), weir_http_field_of("Content-Length", "9"),
                                weir_http_field_of("Keep-Alive", "x")};
    MUST(weir_http_respond(FIRST, &WEIR_HTTP_RESPONSE(.status = 103, .fields = {fields, 1})));
    MUST(weir_http_begin_response(FIRST, &WEIR_HTTP_RESPONSE(.status = 201, .fields = {fields, 4})));
    MUST(weir_ctx_write_text(FIRST, "back"));
    MUST(weir_http_end(FIRST, &(weir_http_fields){fields, 1}));
    assert_heard(
        "HEADERS 4 1 :status=103 mixed-case=padded; HEADERS 4 1 :status=201 server=test mixed-case=padded; "
        "DATA 0 1 'back; HEADERS 5 1 mixed-case=padded");
    assert_journal("0: gone");
}

static void responses_without_a_body(void **unused)
{
    wire_open_server(WEIR_HTTP2(), "");
    wire_say(
        "HEADERS 5 1 :method=HEAD :scheme=http :path=/; HEADERS 5 3 GET; HEADERS 5 5 GET; HEADERS 5 7 GET");
    MUST(respond_with(FIRST, "four"));
    MUST(weir_http_reply(SECOND, 304, "a", NULL));
    MUST(respond_with(wire.streams[2], ""));
    MUST(weir_ctx_close(wire.streams[3]));
    assert_heard(
        "HEADERS 5 1 :status=200 content-length=4; HEADERS 5 3 :status=304 content-type=a; "
        "HEADERS 5 5 :status=200 content-length=0; "
        "HEADERS 4 7 :status=500 content-type=text/plain content-length=21; DATA 1 7 'Internal Server Error");
}

static void small_responses_spend_the_connections_window_too(void **unused)
{
    wire_open_server(WEIR_HTTP2(), "");
    const char *heard = "";
    for (unsigned id = 1; id <= 131; id += 2) {
        char frames[32];
        snprintf(frames, sizeof frames, "HEADERS 5 %u GET", id);
        wire.opened = 0;
        wire_say(frames);
        MUST(weir_http_respond(FIRST, &WEIR_HTTP_RESPONSE(.body = weir_bytes_of(filler, 1000))));
        heard = wire_heard();
    }
    assert_string_equal(heard, "HEADERS 4 131 :status=200 content-length=1000; DATA 0 131 *535");
}

static void a_bad_write_sends_nothing(void **unused)
{
    wire_open_server(WEIR_HTTP2(), "");
    wire_say("HEADERS 5 1 GET");
    weir_http_field bad = weir_http_field_of("a", "b\r\nc: d");
    assert_int_equal(weir_ctx_write_text(FIRST, "early"), WEIR_EINVAL);
    assert_int_equal(weir_http_end(FIRST, NULL), WEIR_EINVAL);
    assert_int_equal(weir_http_respond(FIRST, &WEIR_HTTP_RESPONSE(.status = 101)), WEIR_EINVAL);
    assert_int_equal(weir_http_respond(FIRST, &WEIR_HTTP_RESPONSE(.fields = {&bad, 1})), WEIR_EINVAL);
    assert_int_equal(weir_http_respond(FIRST, &WEIR_HTTP_RESPONSE(.trailers = {&bad, 1})), WEIR_EINVAL);
    assert_int_equal(weir_http_begin_request(FIRST, &WEIR_HTTP_REQUEST()), WEIR_EINVAL);
    MUST(weir_http_begin_response(FIRST, &WEIR_HTTP_RESPONSE(.content_length = 2)));
    assert_int_equal(respond_with(FIRST, "again"), WEIR_EINVAL);
    assert_int_equal(weir_ctx_write_text(FIRST, "long"), WEIR_ETOOLONG);
    assert_int_equal(weir_http_end(FIRST, NULL), WEIR_ETRUNCATED);
    MUST(weir_ctx_close(FIRST));
    assert_heard("HEADERS 4 1 :status=200 content-length=2; RST 0 1 #2");
}

static void a_pause_withholds_only_its_own_window(void **unused)
{
    wire_open_server(WEIR_HTTP2(.window_bytes = 100), "");
    wire_say("HEADERS 4 1 POST; HEADERS 4 3 POST");
    weir_ctx_pause(FIRST);
    wire_journal();
    wire_say("DATA 0 1 *60; DATA 0 1 *40; DATA 0 3 *100; DATA 8 3 x3b *99");
    assert_heard("WINDOW 0 3 #100; WINDOW 0 3 #60");
    assert_journal("1: *100; 1: *40");
    weir_embedded_advance(wire.embedded, 59000);
    wire_say("DATA 1 3");
    weir_embedded_advance(wire.embedded, 600000);
    weir_ctx_resume(FIRST);
    assert_heard("WINDOW 0 1 #100");
    assert_journal("1: end; 0: *100");
}

static void held_pieces_are_joined(void **unused)
{
    wire_open_server(WEIR_HTTP2(.window_bytes = 40000), "");
    wire.pauses_at_once = true;
    wire_say(
        "HEADERS 4 1 POST; DATA 0 1 *1; DATA 0 1 *16384; DATA 0 1 *16383; DATA 0 1 'the; DATA 0 1 'rest");
    weir_ctx_resume(FIRST);
    assert_journal("0: POST /; 0: *16384; 0: *16384; 0: 'therest");
    assert_heard("WINDOW 0 1 #32768");
}

static void held_input_outlives_the_stream_and_the_connection(void **unused)
{
    wire_open_server(WEIR_HTTP2(), "");
    wire.pauses_at_once = true;
    wire_say("HEADERS 4 1 POST; DATA 0 1 'kept; HEADERS 5 1 a=b");
    MUST(respond_with(FIRST, ""));
    wire_say("GOAWAY 0 0 #0 #0");
    assert_heard("HEADERS 5 1 :status=200 content-length=0; GOAWAY 0 0 #1 #0");
    assert_true(weir_embedded_output_ended(wire.embedded));
    assert_journal("");
    weir_ctx_resume(FIRST);
    assert_journal("0: POST /; 0: 'kept; 0: end a=b; 0: gone");
}

static void writability_follows_the_window(void **unused)
{
    wire_open_server(WEIR_HTTP2(), "x0004 #10");
    wire_say("HEADERS 4 1 POST; HEADERS 5 3 GET");
    weir_channel *stream = weir_ctx_channel(FIRST);
    int status = 1;
    MUST(weir_http_begin_response(FIRST, &WEIR_HTTP_RESPONSE()));
    MUST(weir_ctx_write_data(FIRST, filler, 70010));
    MUST(weir_ctx_mark(FIRST, note_status, &status));
    assert_false(weir_channel_is_writable(stream));
    MUST(respond_with(SECOND, "free"));
    assert_non_null(strstr(wire_heard(), "DATA 1 3 'free"));
    wire_journal();
    wire_say("DATA 0 1 'waits; SETTINGS 0 0 x0004 #0; WINDOW 0 1 #10");
    assert_heard("SETTINGS 1 0");
    assert_journal("");
    wire_say("WINDOW 0 1 #70000");
    assert_heard("DATA 0 1 *16384; DATA 0 1 *16384; DATA 0 1 *16384; DATA 0 1 *16369");
    assert_true(weir_channel_is_writable(stream));
    assert_journal("0: 'waits");
    assert_int_equal(status, 1);
    wire_say("WINDOW 0 0 #5000");
    assert_int_equal(status, 1);
    assert_heard("DATA 0 1 *4479");
    assert_int_equal(status, 0);
}

static void writability_follows_the_socket_and_streams_take_turns(void **unused)
{
    wire_open_server(WEIR_HTTP2(), "x0004 #9000000");
    wire_say("WINDOW 0 0 #9000000; HEADERS 5 1 GET; HEADERS 5 3 GET");
    for (int k = 0; k < 2; k++) {
        MUST(weir_http_begin_response(wire.streams[k], &WEIR_HTTP_RESPONSE()));
        for (int i = 0; i < 5; i++)
            MUST(weir_ctx_write_data(wire.streams[k], filler, sizeof filler));
        assert_false(weir_channel_is_writable(weir_ctx_channel(wire.streams[k])));
    }
    assert_in_range(weir_channel_pending_bytes(wire.channel), 65536, 2 * 65536 + 1000);
    wire_journal();
    wire_say("HEADERS 5 5 GET");
    assert_journal("2: GET /; 2: end");
    const char *heard = wire_heard();
    assert_non_null(strstr(strstr(heard, "DATA 0 3"), "DATA 0 1"));
    assert_true(weir_channel_is_writable(weir_ctx_channel(FIRST)));
}

static void waiting_for_a_turn_on_a_slow_connection_is_no_stall(void **unused)
{
    wire_open_server(WEIR_HTTP2(), "x0004 #1000000");
    wire_say("HEADERS 5 1 GET; HEADERS 5 3 GET; HEADERS 5 5 GET");
    for (int k = 0; k < 3; k++)
        MUST(weir_http_respond(wire.streams[k],
                               &WEIR_HTTP_RESPONSE(.body = weir_bytes_of(filler, sizeof filler))));
    wire_heard();
    for (int turn = 0; turn < 6; turn++) {
        char frame[32];
        snprintf(frame, sizeof frame, "DATA 0 %d *1000", 1 + turn % 3 * 2);
        weir_embedded_advance(wire.embedded, 50000);
        wire_say("WINDOW 0 0 #1000");
        assert_heard(frame);
    }
    weir_embedded_advance(wire.embedded, 60000);
    assert_heard("RST 0 1 #8; RST 0 3 #8; RST 0 5 #8");
}

static void composites_and_files_are_framed_and_a_short_file_resets(void **unused)
{
    FILE *scratch = tmpfile();
    assert_int_equal(write(fileno(scratch), "0123456789", 10), 10);
    weir_file *file;
    MUST(weir_file_adopt(dup(fileno(scratch)), &file, NULL));
    fclose(scratch);
    wire_open_server(WEIR_HTTP2(), "x0004 #5");
    wire_say("HEADERS 5 1 GET");
    weir_composite parts = {0};
    MUST(weir_composite_append(&parts, &(weir_bytes){(const uint8_t *)"ab", 2, NULL}));
    MUST(weir_http_begin_response(FIRST, &WEIR_HTTP_RESPONSE()));
    MUST(weir_ctx_write(FIRST, weir_msg_of(&weir_composite_type, &parts)));
    MUST(weir_ctx_write(FIRST, weir_msg_of(&weir_file_range_type, &(weir_file_range){file, 2, 20})));
    weir_composite_release(&parts);
    weir_file_release(file);
    wire_say("WINDOW 0 1 #4; WINDOW 0 1 #100");
    assert_heard("HEADERS 4 1 :status=200; DATA 0 1 'ab; DATA 0 1 '234; DATA 0 1 '5678; RST 0 1 #2");
    assert_null(FIRST);
}

static void closing_sends_what_is_queued_and_then_stops_the_request(void **unused)
{
    wire_open_server(WEIR_HTTP2(), "x0004 #2");
    wire_say("HEADERS 4 1 POST");
    MUST(respond_with(FIRST, "four"));
    MUST(weir_ctx_close(FIRST));
    wire_say("DATA 0 1 'unread; WINDOW 0 1 #2");
    weir_embedded_advance(wire.embedded, 999);
    assert_heard("HEADERS 4 1 :status=200 content-length=4; DATA 0 1 'fo; DATA 0 1 'ur; DATA 1 1");
    weir_embedded_advance(wire.embedded, 1);
    wire_say("DATA 1 1 'crossed");
    assert_heard("RST 0 1 #0");
    assert_journal("0: POST /; 0: gone");
}

static void resets_in_both_directions(void **unused)
{
    wire_open_server(WEIR_HTTP2(), "x0004 #0");
    wire_say("HEADERS 4 1 POST; HEADERS 4 3 POST; HEADERS 4 5 POST");
    int status = 1;
    MUST(respond_with(FIRST, "stuck"));
    MUST(weir_ctx_mark(FIRST, note_status, &status));
    weir_ctx_pause(FIRST);
    wire_heard();
    wire_journal();
    wire_say("RST 0 1 #8");
    assert_journal("0: reset 8; 0: error connection reset by peer; 0: gone");
    assert_int_equal(status, -ECONNRESET);
    MUST(weir_http2_reset(weir_ctx_channel(SECOND), WEIR_HTTP2_HTTP_1_1_REQUIRED));
    weir_channel_abort(weir_ctx_channel(wire.streams[2]), 0);
    assert_heard("RST 0 3 #13; RST 0 5 #2");
    assert_int_equal(weir_http2_reset(wire.channel, 0), WEIR_ENOTSUP);
}

static int refuse_at_once(weir_ctx *ctx, weir_msg msg)
{
    return weir_msg_http_request(msg) ? weir_http_respond(ctx, &WEIR_HTTP_RESPONSE(.status = 403)) : 0;
}

static void continue_is_sent_only_if_the_body_is_wanted(void **unused)
{
    wire_open_server(WEIR_HTTP2(), "");
    wire_say("HEADERS 4 1 POST expect=100-continue");
    assert_heard("HEADERS 4 1 :status=100");
    wire.on_read = refuse_at_once;
    wire_say("HEADERS 4 3 POST expect=100-continue");
    wire_say("DATA 1 3");
    assert_heard("HEADERS 5 3 :status=403 content-length=0");
    assert_null(SECOND);
}

static void a_body_that_has_begun_is_not_told_to_continue(void **unused)
{
    wire_open_server(WEIR_HTTP2(), "");
    wire.pauses_at_once = true;
    wire_say("HEADERS 4 1 POST expect=100-continue; DATA 0 1 'a");
    weir_ctx_resume(FIRST);
    assert_heard("");
    assert_non_null(strstr(wire_journal(), "0: 'a"));
}

static void a_tunnel_carries_bytes_and_half_closes(void **unused)
{
    wire_open_server(WEIR_HTTP2(), "");
    wire_say("HEADERS 4 1 :method=CONNECT :authority=a:1");
    MUST(respond_with(FIRST, ""));
    MUST(weir_ctx_write_text(FIRST, "down"));
    weir_embedded_advance(wire.embedded, 600000);
    wire_say("DATA 1 1 'up");
    assert_heard("HEADERS 4 1 :status=200; DATA 0 1 'down; DATA 1 1");
    assert_journal("0: CONNECT a:1a:1; 0: HTTP upgrade; 0: 'up; 0: gone");
}

static void a_tunnel_has_no_trailers(void **unused)
{
    wire_open_server(WEIR_HTTP2(), "");
    wire_say("HEADERS 4 1 :method=CONNECT :authority=a:1");
    MUST(respond_with(FIRST, ""));
    weir_http_field field = weir_http_field_of("a", "b");
    MUST(weir_http_end(FIRST, &(weir_http_fields){&field, 1}));
    wire_say("HEADERS 5 1 a=b");
    assert_heard("HEADERS 4 1 :status=200; DATA 1 1; RST 0 1 #1");
}

static void a_drain_serves_what_crossed_it_and_refuses_the_rest(void **unused)
{
    for (int answers_ping = 0; answers_ping < 2; answers_ping++) {
        wire_open_server(WEIR_HTTP2(), "");
        weir_channel_fire_event(wire.channel, weir_msg_of(&weir_drain_event, NULL));
        assert_heard("GOAWAY 0 0 #2147483647 #0; PING 0 0 #0 #0");
        wire_say("HEADERS 5 1 GET");
        if (answers_ping)
            wire_say("PING 1 0 #0 #0");
        else
            weir_embedded_advance(wire.embedded, 1000);
        wire_say("HEADERS 5 3 GET");
        assert_heard("GOAWAY 0 0 #1 #0; RST 0 3 #7");
        assert_false(weir_embedded_output_ended(wire.embedded));
        int status = 1;
        MUST(respond_with(FIRST, ""));
        MUST(weir_ctx_mark(FIRST, note_status, &status));
        assert_heard("HEADERS 5 1 :status=200 content-length=0");
        assert_true(weir_embedded_output_ended(wire.embedded));
        assert_int_equal(status, 0);
    }
}

static void a_drain_asks_each_tunnel_once_whenever_it_opens(void **unused)
{
    wire_open_server(WEIR_HTTP2(), "");
    wire_say("HEADERS 4 1 :method=CONNECT :authority=a:1; HEADERS 4 3 :method=CONNECT :authority=a:1");
    MUST(respond_with(FIRST, ""));
    wire_journal();
    weir_channel_fire_event(wire.channel, weir_msg_of(&weir_drain_event, NULL));
    weir_embedded_advance(wire.embedded, 2000);
    assert_journal("0: drain");
    MUST(respond_with(SECOND, ""));
    weir_embedded_advance(wire.embedded, 1);
    assert_journal("1: HTTP upgrade; 1: drain");
}

static void a_late_tunnel_that_closes_when_asked_lingers_only_a_second(void **unused)
{
    wire_open_server(WEIR_HTTP2(), "");
    wire_say("HEADERS 4 1 :method=CONNECT :authority=a:1");
    weir_channel_fire_event(wire.channel, weir_msg_of(&weir_drain_event, NULL));
    weir_embedded_advance(wire.embedded, 2000);
    wire_heard();
    MUST(respond_with(FIRST, ""));
    wire.on_event = weir_ctx_close;
    weir_embedded_advance(wire.embedded, 1100);
    assert_heard("HEADERS 4 1 :status=200; DATA 1 1; RST 0 1 #0");
    assert_true(weir_embedded_output_ended(wire.embedded));
}

static void whole_requests_are_answered_after_a_half_close(void **unused)
{
    wire_open_server(WEIR_HTTP2(), "");
    wire_say("HEADERS 5 1 GET; HEADERS 4 3 POST");
    weir_embedded_end_input(wire.embedded);
    assert_null(SECOND);
    MUST(respond_with(FIRST, "late"));
    assert_heard("RST 0 3 #8; HEADERS 4 1 :status=200 content-length=4; DATA 1 1 'late");
    assert_true(weir_embedded_output_ended(wire.embedded));
}

static void a_half_closed_client_is_probed_ever_less_often_or_taken_for_gone(void **unused)
{
    wire_open_server(WEIR_HTTP2(), "");
    wire_say("HEADERS 5 1 GET");
    weir_embedded_end_input(wire.embedded);
    for (uint64_t gap_ms = 50; gap_ms < 10000; gap_ms *= 2) {
        weir_embedded_advance(wire.embedded, (gap_ms < 2000 ? gap_ms : 2000) - 1);
        assert_heard("");
        weir_embedded_advance(wire.embedded, 1);
        assert_heard("PING 0 0 #0 #0");
    }
    wire_open_server(WEIR_HTTP2(.codec = &WEIR_HTTP_CODEC(.abort_on_half_close = true)), "");
    wire_say("HEADERS 5 1 GET");
    weir_embedded_end_input(wire.embedded);
    assert_journal("0: GET /; 0: end; 0: error connection reset by peer; 0: gone");
}

static void one_exchange_has_timeouts_of_its_own(void **unused)
{
    wire_open_server(WEIR_HTTP2(), "x0004 #0");
    wire_say("HEADERS 4 1 POST; HEADERS 4 3 POST; HEADERS 5 5 GET");
    MUST(weir_http_set_timeouts(FIRST, &WEIR_HTTP_TIMEOUTS(.body_timeout_ms = WEIR_UNLIMITED)));
    MUST(weir_http_set_timeouts(wire.streams[2], &WEIR_HTTP_TIMEOUTS(.stall_timeout_ms = 100)));
    weir_embedded_advance(wire.embedded, 5030);
    MUST(respond_with(wire.streams[2], "stuck"));
    weir_embedded_advance(wire.embedded, 99);
    assert_heard("HEADERS 4 5 :status=200 content-length=5");
    weir_embedded_advance(wire.embedded, 1);
    assert_heard("RST 0 5 #8");
    weir_embedded_advance(wire.embedded, 600000);
    assert_heard("HEADERS 5 3 :status=408 content-length=0; RST 0 3 #0");
}

static void pings_are_answered_or_cancelled(void **unused)
{
    wire_open_server(WEIR_HTTP2(), "");
    wire_say("HEADERS 5 1 GET");
    int first = 1, second = 1;
    MUST(weir_http2_ping(wire.channel, note_status, &first));
    MUST(weir_http2_ping(weir_ctx_channel(FIRST), note_status, &second));
    assert_heard("PING 0 0 #0 #1; PING 0 0 #0 #2");
    wire_say("PING 1 0 #0 #2; PING 1 0 #0 #2");
    assert_true(first == 1 && second == 0);
    weir_channel_close(wire.channel);
    assert_heard("GOAWAY 0 0 #1 #0");
    assert_int_equal(first, WEIR_ECLOSED);
    assert_null(FIRST);
}

static void a_channel_of_another_kind_is_not_supported(void **unused)
{
    wire_open(weir_http_server_codec(NULL));
    weir_stage probe = weir_stage_of(&wire_probe, NULL);
    assert_int_equal(weir_http2_ping(wire.channel, note_status, NULL), WEIR_ENOTSUP);
    assert_int_equal(weir_http2_reset(wire.channel, 0), WEIR_ENOTSUP);
    assert_int_equal(weir_http2_open_stream(wire.channel, probe, NULL, NULL), WEIR_ENOTSUP);
    weir_channel_abort(wire.channel, 0);
    assert_int_equal(weir_http2_ping(wire.channel, note_status, NULL), WEIR_ECLOSED);
    assert_int_equal(weir_http2_reset(wire.channel, 0), WEIR_ECLOSED);
    assert_int_equal(weir_http2_open_stream(wire.channel, probe, NULL, NULL), WEIR_ECLOSED);
}

static void the_version_is_found_however_the_input_is_split(void **unused)
{
    static const char *const starts[] = {"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n",
                                         "PRIME / HTTP/1.1\r\nHost: a\r\n\r\n"};
    for (size_t i = 0; i < 2; i++) {
        wire_open(weir_http2_or_http1(&WEIR_HTTP2(.handler = &wire_probe)));
        for (const char *p = starts[i]; *p; p++)
            MUST(weir_embedded_feed_data(wire.embedded, p, 1));
        if (i == 0)
            wire_say("SETTINGS 0 0; HEADERS 5 1 GET");
        assert_journal(i == 0 ? "0: GET /; 0: end" : "0: PRIME a/ Host=a; 0: end");
    }
    wire_open(weir_http2_or_http1(&WEIR_HTTP2(.handler = &wire_probe)));
    weir_embedded_advance(wire.embedded, 120000);
    assert_true(weir_embedded_output_ended(wire.embedded));
}

static long allocations_left = -1;

static void *allocate(void *arg, void *memory, size_t size)
{
    if (size)
        return allocations_left-- == 0 ? NULL : realloc(memory, size);
    free(memory);
    return NULL;
}

static int echo(weir_ctx *ctx, weir_msg msg)
{
    return weir_msg_http_request(msg) ? weir_http_begin_response(ctx, &WEIR_HTTP_RESPONSE())
                                      : weir_ctx_write(ctx, msg);
}

static int add_echo(weir_channel *stream, void *arg)
{
    static const weir_handler handler = WEIR_HANDLER(.read = echo, .state_size = 1000);
    return weir_pipeline_add(stream, weir_stage_of(&handler, NULL));
}

static void a_failed_allocation_never_passes_for_a_whole_response(void **unused)
{
    for (long allowed = 0, failed = true; failed; allowed++) {
        wire_open_server(WEIR_HTTP2(.setup = add_echo), "x0004 #2");
        allocations_left = allowed;
        wire_say("HEADERS 0 1 POST x4001610162; CONTINUATION 4 1 c=d; DATA 0 1 'four; HEADERS 5 1 e=f; "
                 "WINDOW 0 1 #2");
        failed = allocations_left < 0;
        allocations_left = -1;
        const char *heard = wire_heard();
        if (!failed || strstr(heard, "HEADERS 5"))
            assert_string_equal(heard,
                                "HEADERS 4 1 :status=200; DATA 0 1 'fo; DATA 0 1 'ur; HEADERS 5 1 e=f");
        else
            assert_true(strstr(heard, "RST 0 1") || !weir_channel_is_open(wire.channel));
    }
}

static int answer_nothing(weir_ctx *ctx, const weir_http_request *request, void *arg)
{
    return 0;
}

static void a_later_stream_with_more_routes_has_them_checked(void **unused)
{
    static const weir_http_route routes[] = {WEIR_HTTP_ROUTE(.path = "/good", .answer = answer_nothing),
                                             WEIR_HTTP_ROUTE(.path = "/unanswered")};
    wire_open_server(WEIR_HTTP2(), "");
    wire_say("HEADERS 5 1 GET; HEADERS 5 3 GET; HEADERS 5 5 GET");
    for (size_t i = 0; i < 3; i++) {
        const weir_http_router_options options = WEIR_HTTP_ROUTER(.routes = routes, .count = i ? 2 : 1);
        assert_int_equal(weir_pipeline_add(weir_ctx_channel(wire.streams[i]), weir_http_router(&options)),
                         i ? WEIR_EINVAL : 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_exchange_in_parts_with_trailers_both_ways),
        cmocka_unit_test(responses_without_a_body),
        cmocka_unit_test(small_responses_spend_the_connections_window_too),
        cmocka_unit_test(a_bad_write_sends_nothing),
        cmocka_unit_test(a_pause_withholds_only_its_own_window),
        cmocka_unit_test(held_pieces_are_joined),
        cmocka_unit_test(held_input_outlives_the_stream_and_the_connection),
        cmocka_unit_test(writability_follows_the_window),
        cmocka_unit_test(writability_follows_the_socket_and_streams_take_turns),
        cmocka_unit_test(waiting_for_a_turn_on_a_slow_connection_is_no_stall),
        cmocka_unit_test(composites_and_files_are_framed_and_a_short_file_resets),
        cmocka_unit_test(closing_sends_what_is_queued_and_then_stops_the_request),
        cmocka_unit_test(resets_in_both_directions),
        cmocka_unit_test(continue_is_sent_only_if_the_body_is_wanted),
        cmocka_unit_test(a_body_that_has_begun_is_not_told_to_continue),
        cmocka_unit_test(a_tunnel_carries_bytes_and_half_closes),
        cmocka_unit_test(a_tunnel_has_no_trailers),
        cmocka_unit_test(a_drain_serves_what_crossed_it_and_refuses_the_rest),
        cmocka_unit_test(a_drain_asks_each_tunnel_once_whenever_it_opens),
        cmocka_unit_test(a_late_tunnel_that_closes_when_asked_lingers_only_a_second),
        cmocka_unit_test(whole_requests_are_answered_after_a_half_close),
        cmocka_unit_test(a_half_closed_client_is_probed_ever_less_often_or_taken_for_gone),
        cmocka_unit_test(one_exchange_has_timeouts_of_its_own),
        cmocka_unit_test(a_later_stream_with_more_routes_has_them_checked),
        cmocka_unit_test(pings_are_answered_or_cancelled),
        cmocka_unit_test(a_channel_of_another_kind_is_not_supported),
        cmocka_unit_test(the_version_is_found_however_the_input_is_split),
        cmocka_unit_test(a_failed_allocation_never_passes_for_a_whole_response),
    };
    weir_set_allocator(allocate, NULL);
    return cmocka_run_group_tests(tests, NULL, wire_close);
}
