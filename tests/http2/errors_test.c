/* What a server says to each mistake of RFC 9113, and at each limit. transports: none */
#include "http2/wire.h"

#include <stdio.h>

#define PROTOCOL_ERROR(last) "GOAWAY 0 0 #" #last " #1"
#define FLOW_CONTROL_ERROR(last) "GOAWAY 0 0 #" #last " #3"
#define FRAME_SIZE_ERROR(last) "GOAWAY 0 0 #" #last " #6"
#define CALM(last) "GOAWAY 0 0 #" #last " #11"
#define STATUS(status) "HEADERS 5 1 :status=" #status " content-length=0"
#define MALFORMED STATUS(400) "; RST 0 1 #1"
#define OPEN "HEADERS 4 1 POST; "

struct mistake {
    const char *name, *said, *heard;
};

static void check(const struct mistake *mistakes, size_t count, bool ends_connection)
{
    for (size_t i = 0; i < count; i++) {
        wire_open_server(WEIR_HTTP2(.window_bytes = 1000, .max_streams = 2, .max_continuations = 3), "");
        wire.pauses_at_once = true;
        wire_say(mistakes[i].said);
        const char *heard = wire_heard();
        if (strcmp(heard, mistakes[i].heard) != 0 ||
            weir_embedded_output_ended(wire.embedded) != ends_connection)
            fail_msg("%s: heard \"%s\"", mistakes[i].name, heard);
        for (size_t k = 0; ends_connection && k < WIRE_STREAMS; k++)
            if (wire.streams[k])
                fail_msg("%s: a stream outlives its connection", mistakes[i].name);
        if (ends_connection)
            continue;
        wire.pauses_at_once = false;
        wire_journal();
        wire_say("HEADERS 5 101 :method=PUT :scheme=http :path=/next");
        if (!strstr(wire_journal(), "PUT /next"))
            fail_msg("%s: the connection serves no more", mistakes[i].name);
    }
}

static void connection_errors(void **unused)
{
    static const struct mistake mistakes[] = {
        {"4.2 a frame over the size", OPEN "DATA 0 1 *16385", FRAME_SIZE_ERROR(1)},
        {"4.3 a bad index", "HEADERS 5 1 xff7f", "GOAWAY 0 0 #0 #9"},
        {"4.3 padding of zeros", "HEADERS 5 1 x8286 x048160", "GOAWAY 0 0 #0 #9"},
        {"4.3 a byte of padding", "HEADERS 5 1 x8286 x048263ff", "GOAWAY 0 0 #0 #9"},
        {"4.3 half a value", "HEADERS 5 1 x8286 x04032f61", "GOAWAY 0 0 #0 #9"},
        {"4.3 half a field", "HEADERS 5 1 x000561", "GOAWAY 0 0 #0 #9"},
        {"4.3 a table larger than agreed", "HEADERS 5 1 x3fe27f GET", "GOAWAY 0 0 #0 #9"},
        {"4.3 a frame within a head", "HEADERS 1 1 GET; PING 0 0 #0 #0", PROTOCOL_ERROR(0)},
        {"5.1 DATA when idle", "DATA 0 1 'a", PROTOCOL_ERROR(0)},
        {"5.1 RST_STREAM when idle", "RST 0 1 #8", PROTOCOL_ERROR(0)},
        {"5.1 WINDOW_UPDATE when idle", "WINDOW 0 1 #8", PROTOCOL_ERROR(0)},
        {"5.1 DATA after a reset", OPEN "RST 0 1 #8; DATA 0 1 'a", "GOAWAY 0 0 #1 #5"},
        {"5.1 HEADERS after a reset", OPEN "RST 0 1 #8; HEADERS 5 1 GET", "GOAWAY 0 0 #1 #5"},
        {"5.1.1 an even stream", "HEADERS 5 2 GET", PROTOCOL_ERROR(0)},
        {"5.1.1 a lower stream", "HEADERS 5 5 GET; HEADERS 5 3 GET", PROTOCOL_ERROR(5)},
        {"5.1.2 too many streams", "HEADERS 5 1 GET; HEADERS 5 3 GET; HEADERS 5 5 GET", PROTOCOL_ERROR(3)},
        {"5.5 an extension within a head", "HEADERS 1 1 GET; UNKNOWN 0 1", PROTOCOL_ERROR(0)},
        {"6.1 DATA with no stream", "DATA 0 0 'a", PROTOCOL_ERROR(0)},
        {"6.1 too much padding", OPEN "DATA 8 1 x02 'a", PROTOCOL_ERROR(1)},
        {"6.1 no room for the padding's length", OPEN "DATA 8 1", FRAME_SIZE_ERROR(1)},
        {"6.2 HEADERS with no stream", "HEADERS 5 0 GET", PROTOCOL_ERROR(0)},
        {"6.2 too much padding", "HEADERS d 1 x04 GET", PROTOCOL_ERROR(0)},
        {"6.2 no room for the priority", "HEADERS 25 1 GET", FRAME_SIZE_ERROR(0)},
        {"6.3 PRIORITY with no stream", "PRIORITY 0 0 #1 x00", PROTOCOL_ERROR(0)},
        {"6.3 a short PRIORITY", "PRIORITY 0 1 #0", FRAME_SIZE_ERROR(0)},
        {"6.3 depending on itself", "PRIORITY 0 1 #1 x00", PROTOCOL_ERROR(0)},
        {"6.4 RST_STREAM with no stream", "RST 0 0 #8", PROTOCOL_ERROR(0)},
        {"6.4 a short RST_STREAM", OPEN "RST 0 1 x08", FRAME_SIZE_ERROR(1)},
        {"6.5 an acknowledgement with a payload", "SETTINGS 1 0 x0001 #0", FRAME_SIZE_ERROR(0)},
        {"6.5 SETTINGS on a stream", "SETTINGS 0 1", PROTOCOL_ERROR(0)},
        {"6.5 half a setting", "SETTINGS 0 0 x0001", FRAME_SIZE_ERROR(0)},
        {"6.5 too many settings", "SETTINGS 0 0 *198", CALM(0)},
        {"6.5.2 a bad ENABLE_PUSH", "SETTINGS 0 0 x0002 #2", PROTOCOL_ERROR(0)},
        {"6.5.2 a huge window", "SETTINGS 0 0 x0004 #0x80000000", FLOW_CONTROL_ERROR(0)},
        {"6.5.2 a small frame size", "SETTINGS 0 0 x0005 #16383", PROTOCOL_ERROR(0)},
        {"6.5.2 a huge frame size", "SETTINGS 0 0 x0005 #0x1000000", PROTOCOL_ERROR(0)},
        {"6.7 PING on a stream", "PING 0 1 #0 #0", PROTOCOL_ERROR(0)},
        {"6.7 a short PING", "PING 0 0 #0", FRAME_SIZE_ERROR(0)},
        {"6.8 GOAWAY on a stream", "GOAWAY 0 1 #0 #0", PROTOCOL_ERROR(0)},
        {"6.8 a short GOAWAY", "GOAWAY 0 0 #0", FRAME_SIZE_ERROR(0)},
        {"6.9 no increment", "WINDOW 0 0 #0", PROTOCOL_ERROR(0)},
        {"6.9 a short WINDOW_UPDATE", "WINDOW 0 0 x01", FRAME_SIZE_ERROR(0)},
        {"6.9.1 overflow", "WINDOW 0 0 #0x7fff0001", FLOW_CONTROL_ERROR(0)},
        {"6.9.2 overflow by a setting", OPEN "WINDOW 0 1 #1; SETTINGS 0 0 x0004 #0x7fffffff",
         FLOW_CONTROL_ERROR(1)},
        {"6.10 CONTINUATION alone", "CONTINUATION 4 1 GET", PROTOCOL_ERROR(0)},
        {"6.10 CONTINUATION after the end", OPEN "CONTINUATION 4 1 a=b", PROTOCOL_ERROR(1)},
        {"6.10 CONTINUATION of another", "HEADERS 1 1 GET; CONTINUATION 4 3 a=b", PROTOCOL_ERROR(0)},
        {"8.4 a client pushes", OPEN "PUSH 4 1 #2 GET", PROTOCOL_ERROR(1)},
        {"10.5 too many CONTINUATION frames",
         "HEADERS 1 1 GET; CONTINUATION 0 1; CONTINUATION 0 1; CONTINUATION 0 1; CONTINUATION 0 1", CALM(0)},
    };
    check(mistakes, sizeof mistakes / sizeof *mistakes, true);
}

static void stream_errors(void **unused)
{
    static const struct mistake mistakes[] = {
        {"5.1 DATA after the end", "HEADERS 5 1 GET; DATA 0 1 'a", "RST 0 1 #5"},
        {"5.1 HEADERS after the end", "HEADERS 5 1 GET; HEADERS 5 1 a=b", "RST 0 1 #5"},
        {"5.1 frames that crossed a reset", "HEADERS 4 1 POST A=b; DATA 0 1 'a; HEADERS 5 1 a=b", MALFORMED},
        {"6.2 depending on itself", "HEADERS 25 1 #1 x00 GET", "RST 0 1 #1"},
        {"6.9 no increment", OPEN "WINDOW 0 1 #0", "RST 0 1 #1"},
        {"6.9.1 overflow", OPEN "WINDOW 0 1 #0x7fff0001", "RST 0 1 #3"},
        {"6.9.1 beyond the window", OPEN "DATA 0 1 *1000; DATA 0 1 'a", "RST 0 1 #3"},
        {"8.1 trailers that do not end", OPEN "HEADERS 4 1 a=b", MALFORMED},
        {"8.1 a pseudo-field in trailers", OPEN "HEADERS 5 1 :path=/", MALFORMED},
        {"8.1.1 a long body", "HEADERS 4 1 POST content-length=1; DATA 1 1 'ab", MALFORMED},
        {"8.1.1 a body of none", "HEADERS 4 1 POST content-length=0; DATA 1 1 'a", MALFORMED},
        {"8.1.1 a short body", "HEADERS 4 1 POST content-length=3; DATA 1 1 'ab", MALFORMED},
        {"8.1.1 a short body with trailers", "HEADERS 4 1 POST content-length=3; HEADERS 5 1 a=b", MALFORMED},
        {"8.1.1 no body", "HEADERS 5 1 POST content-length=3", MALFORMED},
        {"8.1.1 two lengths", "HEADERS 4 1 POST content-length=3 content-length=4", MALFORMED},
        {"8.1.1 a signed length", "HEADERS 4 1 POST content-length=+3", MALFORMED},
        {"8.1.1 a huge length", "HEADERS 4 1 POST content-length=18446744073709551616", MALFORMED},
        {"8.2.1 upper case", "HEADERS 5 1 GET Name=b", MALFORMED},
        {"8.2.1 no name", "HEADERS 5 1 GET =b", MALFORMED},
        {"8.2.1 a colon in a name", "HEADERS 5 1 GET a:b=c", MALFORMED},
        {"8.2.1 a line feed", "HEADERS 5 1 GET a=b\\nc", MALFORMED},
        {"8.2.2 Connection", "HEADERS 5 1 GET connection=close", MALFORMED},
        {"8.2.2 Transfer-Encoding", "HEADERS 4 1 POST transfer-encoding=chunked", MALFORMED},
        {"8.2.2 TE", "HEADERS 5 1 GET te=gzip", MALFORMED},
        {"8.3 an unknown pseudo-field", "HEADERS 5 1 GET :other=a", MALFORMED},
        {"8.3 a response's pseudo-field", "HEADERS 5 1 GET :status=200", MALFORMED},
        {"8.3 a late pseudo-field", "HEADERS 5 1 GET a=b :authority=a", MALFORMED},
        {"8.3 a repeated pseudo-field", "HEADERS 5 1 GET :path=/", MALFORMED},
        {"8.3.1 nothing", "HEADERS 5 1", MALFORMED},
        {"8.3.1 no method", "HEADERS 5 1 :scheme=http :path=/", MALFORMED},
        {"8.3.1 a space in the method", "HEADERS 5 1 :method=G\\sT :scheme=http :path=/", MALFORMED},
        {"8.3.1 no scheme", "HEADERS 5 1 :method=GET :path=/", MALFORMED},
        {"8.3.1 an empty path", "HEADERS 5 1 :method=GET :scheme=http :path=", MALFORMED},
        {"8.3.1 a relative path", "HEADERS 5 1 :method=GET :scheme=http :path=a", MALFORMED},
        {"8.3.1 a space in the path", "HEADERS 5 1 :method=GET :scheme=http :path=/\\sa", MALFORMED},
        {"8.3.1 a space in a long path", "HEADERS 5 1 :method=GET :scheme=http :path=/long\\senough",
         MALFORMED},
        {"8.3.1 DEL in a long path", "HEADERS 5 1 x8286 x04082f6161617f616161", MALFORMED},
        {"8.3.1 a user", "HEADERS 5 1 GET :authority=me@a", MALFORMED},
        {"8.3.1 two ports", "HEADERS 5 1 GET :authority=a:1:2", MALFORMED},
        {"8.3.1 a port by name", "HEADERS 5 1 GET :authority=a:http", MALFORMED},
        {"8.3.1 half an address", "HEADERS 5 1 GET host=[::1", MALFORMED},
        {"8.3.1 two hosts", "HEADERS 5 1 GET :authority=a host=b", MALFORMED},
        {"8.3.1 a bad Host", "HEADERS 5 1 GET host=a/b", MALFORMED},
        {"8.5 CONNECT with a path", "HEADERS 4 1 :method=CONNECT :authority=a:1 :path=/", MALFORMED},
        {"8.5 CONNECT to nowhere", "HEADERS 4 1 :method=CONNECT", MALFORMED},
        {"RFC 8441 unasked", "HEADERS 4 1 :method=CONNECT :protocol=websocket :scheme=http :path=/",
         MALFORMED},
        {"a long path", "HEADERS 5 1 :method=GET :scheme=http :path=*8193",
         "HEADERS 5 1 :status=414 content-length=0"},
        {"large trailers", OPEN "HEADERS 1 1 a=*9000; CONTINUATION 4 1 a=*9000", STATUS(431) "; RST 0 1 #11"},
    };
    check(mistakes, sizeof mistakes / sizeof *mistakes, false);
}

static void what_is_no_mistake(void **unused)
{
    static const struct mistake oddities[] = {
        {"unknown frames, flags and settings", "UNKNOWN ff 7 *20; PING fe 0 #1 #2; SETTINGS 0 0 x00ff #1",
         "PING 1 0 #1 #2; SETTINGS 1 0"},
        {"an answer to no PING", "PING 1 0 #0 #0", ""},
        {"the reserved bit", "HEADERS 5 0x80000001 GET; WINDOW 0 1 #0x80000001", ""},
        {"priorities", "PRIORITY 0 9 #0 x00; HEADERS 2d 1 x02 #9 x10 GET x0000", ""},
        {"late frames", OPEN "RST 0 1 #99; RST 0 1 #8; WINDOW 0 1 #1; PRIORITY 0 1 #0 x00", ""},
        {"TE and Host", "HEADERS 5 1 GET :authority=a te=trailers host=A", ""},
        {"every edge of a path's bytes", "HEADERS 5 1 x8286 x04082f217e80ff21a07e", ""},
        {"OPTIONS *", "HEADERS 5 1 :method=OPTIONS :scheme=http x04012a", ""},
    };
    check(oddities, sizeof oddities / sizeof *oddities, false);
}

static void a_bad_beginning(void **unused)
{
    static const char *const starts[] = {"GET / HTTP/1.1\r\n",
                                         "PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n\1\1\1\6\1\1\1\1\1"};
    for (size_t i = 0; i < 2; i++) {
        wire_open(weir_http2_server(&WEIR_HTTP2(.handler = &wire_probe)));
        assert_heard("SETTINGS 0 0 x0003 #128 x0004 #262144 x0006 #65536; WINDOW 0 0 #1073676289");
        weir_embedded_feed_data(wire.embedded, starts[i], strlen(starts[i]));
        assert_heard(PROTOCOL_ERROR(0));
    }
}

static void limits_bind_only_once_acknowledged(void **unused)
{
    wire_open(weir_http2_server(&WEIR_HTTP2(.handler = &wire_probe, .max_streams = 1, .window_bytes = 10)));
    wire.pauses_at_once = true;
    wire_heard();
    weir_embedded_feed_data(wire.embedded, "PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n", 24);
    wire_say("SETTINGS 0 0; " OPEN "DATA 0 1 *16000; HEADERS 4 3 POST; DATA 0 3 'a; SETTINGS 1 0");
    assert_heard("SETTINGS 1 0; RST 0 3 #7");
    weir_ctx_resume(wire.streams[0]);
    assert_heard("WINDOW 0 1 #16000");
}

/* The field goes into the table, and then each byte stands for all of it. */
static void a_small_block_that_inflates_hugely_gets_431(void **unused)
{
    char frames[40000];
    char *p = frames + sprintf(frames, "HEADERS 4 1 POST x4001617f8111 *2304 x");
    for (int i = 0; i < 10000; i++)
        p = stpcpy(p, "be");
    wire_open_server(WEIR_HTTP2(), "");
    wire_say(frames);
    assert_heard("HEADERS 5 1 :status=431 content-length=0; RST 0 1 #0");
    wire_say("HEADERS 5 3 GET xbe");
    assert_journal("0: GET / a=*2304; 0: end");
}

/* RFC 9113 6.5.2 counts 32 bytes more for each field. These three pseudo-fields come to 123. */
static void the_limit_on_a_head_is_the_one_announced(void **unused)
{
    wire_open_server(WEIR_HTTP2(.codec = &WEIR_HTTP_CODEC(.max_header_bytes = 123 + 34)), "");
    wire_say("HEADERS 5 1 x828684 a=b");
    assert_journal("0: GET / a=b; 0: end");
    wire_say("HEADERS 5 3 x828684 a=bc");
    assert_heard("HEADERS 5 3 :status=431 content-length=0");
}

/* nghttp2 takes no string over 64 KiB. One that is put in the table also empties it. */
static void one_huge_field_gets_431(void **unused)
{
    static const char *const starts[] = {"x000161", "x400161", "x04"};
    for (size_t i = 0; i < 3; i++) {
        char frames[256];
        wire_open_server(WEIR_HTTP2(), "");
        snprintf(frames, sizeof frames,
                 "HEADERS 1 1 x8286 x4001620163 %s x7ff1a104 *14000; CONTINUATION 0 1 *14000; "
                 "CONTINUATION 0 1 *14000; CONTINUATION 0 1 *14000; CONTINUATION 4 1 *14000 x4001640165",
                 starts[i]);
        wire_say(frames);
        assert_heard(i < 2 ? STATUS(431) : STATUS(414));
        wire_say("HEADERS 5 3 GET xbe; HEADERS 5 5 GET xbf");
        assert_heard(i == 1 ? "GOAWAY 0 0 #3 #9" : "");
        assert_non_null(
            strstr(wire_journal(), i == 1 ? "0: GET / d=e;" : "0: GET / d=e; 0: end; 1: GET / b=c;"));
    }
}

static void space_around_a_value_is_dropped(void **unused)
{
    wire_open_server(WEIR_HTTP2(), "");
    wire_say("HEADERS 4 1 POST x400161 x03206220 c=\\s content-length=1\\s; HEADERS 5 3 GET xbe");
    assert_journal("0: POST / a=b c= content-length=1; 1: GET / a=b; 1: end");
}

static void an_endless_block_ends_the_connection(void **unused)
{
    wire_open_server(WEIR_HTTP2(), "");
    wire_say("HEADERS 1 1 GET");
    for (int i = 0; i < 8; i++)
        wire_say("CONTINUATION 0 1 a=*16000");
    assert_heard("");
    wire_say("CONTINUATION 0 1 a=*16000");
    assert_heard(CALM(0));
}

/* Each time, @ stands for the next stream. */
static void say_each(const char *pattern, unsigned *id, int count)
{
    for (char frames[128]; count--; *id += 2) {
        char *end = frames;
        for (const char *p = pattern; *p; p++)
            end += *p == '@' ? sprintf(end, "%u", *id) : sprintf(end, "%c", *p);
        wire_say(frames);
    }
}

static void resets_have_a_rate(void **unused)
{
    static const char *const ways[] = {"HEADERS 5 @ GET; RST 0 @ #8", "HEADERS 4 @ POST; WINDOW 0 @ #0",
                                       "HEADERS 5 @", "DATA 0 1"};
    for (size_t i = 0; i < sizeof ways / sizeof *ways; i++) {
        wire_open_server(WEIR_HTTP2(.max_resets_per_second = 10), "");
        wire_say("HEADERS 4 1 POST");
        unsigned id = 3;
        say_each(ways[i], &id, 50);
        weir_embedded_advance(wire.embedded, 2000);
        say_each(ways[i], &id, 20);
        assert_null(strstr(wire_heard(), "GOAWAY"));
        say_each(ways[i], &id, 1);
        assert_non_null(strstr(wire_heard(), " #11"));
        assert_true(weir_embedded_output_ended(wire.embedded));
    }
}

static int answer(weir_ctx *ctx, weir_msg msg)
{
    return weir_msg_http_request(msg) ? weir_http_respond(ctx, &WEIR_HTTP_RESPONSE(.status = 204)) : 0;
}

static void resets_that_cancel_no_work_have_none(void **unused)
{
    static const char *const ways[] = {"HEADERS 4 @ POST; RST 0 @ #0", "HEADERS 5 @ GET; RST 0 @ #8",
                                       "HEADERS 4 @ POST content-length=9; DATA 1 @"};
    for (size_t i = 0; i < sizeof ways / sizeof *ways; i++) {
        wire_open_server(WEIR_HTTP2(.max_resets_per_second = 10), "");
        wire.on_read = answer;
        say_each(ways[i], &(unsigned){1}, 100);
        assert_null(strstr(wire_heard(), "GOAWAY"));
        assert_int_equal(wire.opened, 100);
    }
}

static void streams_that_are_reset_count_until_their_handlers_go(void **unused)
{
    wire_open_server(WEIR_HTTP2(.max_streams = 1), "");
    wire_say("HEADERS 5 1 GET; RST 0 1 #8; HEADERS 5 3 GET; RST 0 3 #8; HEADERS 5 5 GET");
    assert_heard("RST 0 5 #7");
    wire_say("HEADERS 5 7 GET");
    assert_int_equal(wire.opened, 3);
}

static void answers_that_nobody_reads_end_the_connection(void **unused)
{
    static const char *const floods[] = {"PING 0 0 #0 #0", "SETTINGS 0 0"};
    for (size_t i = 0; i < 2; i++) {
        wire_open_server(WEIR_HTTP2(.max_control_frames = 10), "");
        weir_channel_configure(wire.channel, &WEIR_CHANNEL(.high_water_bytes = 100), NULL);
        for (int round = 0; round < 50; round++) {
            say_each(floods[i], &(unsigned){0}, 15);
            assert_null(strstr(wire_heard(), "GOAWAY"));
        }
        say_each(floods[i], &(unsigned){0}, 1000);
        const char *heard = wire_heard();
        assert_in_range(strlen(heard), 1, 500);
        assert_non_null(strstr(heard, CALM(0)));
    }
}

static int answer_and_dawdle(weir_ctx *ctx, weir_msg msg)
{
    if (weir_msg_http_end(msg))
        weir_ctx_pause(ctx);
    return answer(ctx, msg);
}

static void finished_streams_that_stay_have_a_looser_limit(void **unused)
{
    wire_open_server(WEIR_HTTP2(.max_streams = 1), "");
    wire.on_read = answer_and_dawdle;
    say_each("HEADERS 5 @ GET", &(unsigned){1}, 33);
    assert_int_equal(wire.opened, 32);
    assert_non_null(strstr(wire_heard(), "RST 0 65 #7"));
}

static void responses_that_nobody_reads_end_it_too(void **unused)
{
    wire_open_server(WEIR_HTTP2(.max_streams = 5), "");
    weir_channel_configure(wire.channel, &WEIR_CHANNEL(.high_water_bytes = 100), NULL);
    wire.on_read = answer;
    say_each("HEADERS 5 @ GET", &(unsigned){1}, 1000);
    assert_in_range(wire.opened, 6, 20);
    assert_non_null(strstr(wire_heard(), "GOAWAY"));
}

static void every_wait_has_an_end(void **unused)
{
    static const struct {
        const char *said;
        uint64_t ms;
        const char *heard;
    } waits[] = {
        {"UNKNOWN 0 0", 120000, "GOAWAY 0 0 #0 #0"},
        {"HEADERS 1 1 GET", 30000, "GOAWAY 0 0 #0 #0"},
        {"HEADERS 4 1 POST", 60000, STATUS(408) "; RST 0 1 #0"},
    };
    for (size_t i = 0; i < sizeof waits / sizeof *waits; i++) {
        wire_open_server(WEIR_HTTP2(), "");
        uint64_t early_ms = i ? 7000 : 0;
        weir_embedded_advance(wire.embedded, early_ms);
        wire_say(waits[i].said);
        weir_embedded_advance(wire.embedded, waits[i].ms - 1);
        assert_heard("");
        weir_embedded_advance(wire.embedded, 1);
        assert_heard(waits[i].heard);
    }
    wire_open_server(WEIR_HTTP2(), "x0004 #0");
    wire_say("HEADERS 5 1 GET");
    weir_http_reply(wire.streams[0], 200, NULL, NULL);
    wire_heard();
    weir_embedded_advance(wire.embedded, 59000);
    wire_say("WINDOW 0 1 #1");
    weir_embedded_advance(wire.embedded, 59999);
    assert_heard("DATA 0 1 'O");
    weir_embedded_advance(wire.embedded, 1);
    assert_heard("RST 0 1 #8");
    assert_non_null(strstr(wire_journal(), "error the peer stopped reading"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(connection_errors),
        cmocka_unit_test(stream_errors),
        cmocka_unit_test(what_is_no_mistake),
        cmocka_unit_test(a_bad_beginning),
        cmocka_unit_test(limits_bind_only_once_acknowledged),
        cmocka_unit_test(a_small_block_that_inflates_hugely_gets_431),
        cmocka_unit_test(the_limit_on_a_head_is_the_one_announced),
        cmocka_unit_test(one_huge_field_gets_431),
        cmocka_unit_test(space_around_a_value_is_dropped),
        cmocka_unit_test(an_endless_block_ends_the_connection),
        cmocka_unit_test(resets_have_a_rate),
        cmocka_unit_test(resets_that_cancel_no_work_have_none),
        cmocka_unit_test(streams_that_are_reset_count_until_their_handlers_go),
        cmocka_unit_test(answers_that_nobody_reads_end_the_connection),
        cmocka_unit_test(finished_streams_that_stay_have_a_looser_limit),
        cmocka_unit_test(responses_that_nobody_reads_end_it_too),
        cmocka_unit_test(every_wait_has_an_end),
    };
    return cmocka_run_group_tests(tests, NULL, wire_close);
}
