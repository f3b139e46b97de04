/* What a peer can get wrong, and the limits on what it controls.
 * transports: epoll io_uring */
#include "http3/wire.h"

#define SETTLED "x00; SETTINGS"

static void errors_of_the_connection_have_their_codes(void **unused)
{
    enum { SERVER = 1, CLIENT = 2, BOTH = 3 };
    static const struct {
        const char *name;
        unsigned sides;
        size_t place;
        const char *steps;
        weir_http3_code code;
    } cases[] = {
        {"no SETTINGS", BOTH, CONTROL, "x00; GOAWAY x00", WEIR_HTTP3_MISSING_SETTINGS},
        {"an unknown frame before SETTINGS", BOTH, CONTROL, "x00; 21", WEIR_HTTP3_MISSING_SETTINGS},
        {"SETTINGS again", BOTH, CONTROL, SETTLED "; SETTINGS", WEIR_HTTP3_FRAME_UNEXPECTED},
        {"a setting of HTTP/2", BOTH, CONTROL, "x00; SETTINGS x0400", WEIR_HTTP3_SETTINGS_ERROR},
        {"a setting twice", BOTH, CONTROL, "x00; SETTINGS x06010601", WEIR_HTTP3_SETTINGS_ERROR},
        {"a setting out of range", BOTH, CONTROL, "x00; SETTINGS x0802", WEIR_HTTP3_SETTINGS_ERROR},
        {"half a setting", BOTH, CONTROL, "x00; SETTINGS x06", WEIR_HTTP3_FRAME_ERROR},
        {"endless SETTINGS", BOTH, CONTROL, "x00 x044401", WEIR_HTTP3_EXCESSIVE_LOAD},
        {"DATA for control", BOTH, CONTROL, SETTLED "; DATA", WEIR_HTTP3_FRAME_UNEXPECTED},
        {"HEADERS for control", BOTH, CONTROL, SETTLED "; HEADERS", WEIR_HTTP3_FRAME_UNEXPECTED},
        {"PING of HTTP/2", BOTH, CONTROL, SETTLED "; 6", WEIR_HTTP3_FRAME_UNEXPECTED},
        {"a long GOAWAY", BOTH, CONTROL, SETTLED "; GOAWAY x0000", WEIR_HTTP3_FRAME_ERROR},
        {"a GOAWAY that rises", BOTH, CONTROL, SETTLED "; GOAWAY x04; GOAWAY x08", WEIR_HTTP3_ID_ERROR},
        {"a GOAWAY of no request", CLIENT, CONTROL, SETTLED "; GOAWAY x05", WEIR_HTTP3_ID_ERROR},
        {"cancelling no push", BOTH, CONTROL, SETTLED "; CANCEL_PUSH x00", WEIR_HTTP3_ID_ERROR},
        {"a MAX_PUSH_ID that falls", SERVER, CONTROL, SETTLED "; d x02; d x01", WEIR_HTTP3_ID_ERROR},
        {"a server's MAX_PUSH_ID", CLIENT, CONTROL, SETTLED "; d x02", WEIR_HTTP3_FRAME_UNEXPECTED},
        {"the control stream ends", BOTH, CONTROL, SETTLED "; FIN", WEIR_HTTP3_CLOSED_CRITICAL_STREAM},
        {"an encoder's stream ends", BOTH, ONE_WAY, "x0220; FIN", WEIR_HTTP3_CLOSED_CRITICAL_STREAM},
        {"weir's control stream is stopped", BOTH, WEIRS_CONTROL, "STOP 100",
         WEIR_HTTP3_CLOSED_CRITICAL_STREAM},
        {"a client's push", SERVER, ONE_WAY, "x01", WEIR_HTTP3_STREAM_CREATION_ERROR},
        {"a server's push", CLIENT, ONE_WAY, "x0100", WEIR_HTTP3_ID_ERROR},
        {"a server's request", CLIENT, 1, "HEADERS GET", WEIR_HTTP3_STREAM_CREATION_ERROR},
        {"a table that was not offered", BOTH, ONE_WAY, "x0221", WEIR_HTTP3_QPACK_ENCODER_STREAM_ERROR},
        {"acknowledging no section", BOTH, ONE_WAY, "x03 x7f8101 x80", WEIR_HTTP3_QPACK_DECODER_STREAM_ERROR},
        {"an endless instruction", BOTH, ONE_WAY, "x03 x7fffffffffffffffffff",
         WEIR_HTTP3_QPACK_DECODER_STREAM_ERROR},
        {"DATA first", BOTH, 0, "DATA 'a", WEIR_HTTP3_FRAME_UNEXPECTED},
        {"SETTINGS in an exchange", BOTH, 0, "SETTINGS", WEIR_HTTP3_FRAME_UNEXPECTED},
        {"DATA after trailers", SERVER, 0, "HEADERS POST; HEADERS a=b; DATA", WEIR_HTTP3_FRAME_UNEXPECTED},
        {"trailers twice", SERVER, 0, "HEADERS POST; HEADERS a=b; HEADERS a=b", WEIR_HTTP3_FRAME_UNEXPECTED},
        {"a client's promise", SERVER, 0, "PUSH_PROMISE x00", WEIR_HTTP3_FRAME_UNEXPECTED},
        {"a server's promise", CLIENT, 0, "PUSH_PROMISE x00", WEIR_HTTP3_ID_ERROR},
        {"an end within a header", BOTH, 0, "x01; FIN", WEIR_HTTP3_FRAME_ERROR},
        {"an end within DATA", SERVER, 0, "HEADERS POST; x0005 'ab; FIN", WEIR_HTTP3_FRAME_ERROR},
        {"an empty section", BOTH, 0, "1", WEIR_HTTP3_QPACK_DECOMPRESSION_FAILED},
        {"a section that needs the table", BOTH, 0, "1 x0200", WEIR_HTTP3_QPACK_DECOMPRESSION_FAILED},
        {"a line from the table", BOTH, 0, "HEADERS x80", WEIR_HTTP3_QPACK_DECOMPRESSION_FAILED},
        {"a line beyond the static table", BOTH, 0, "HEADERS xff24", WEIR_HTTP3_QPACK_DECOMPRESSION_FAILED},
        {"half a line", BOTH, 0, "HEADERS x5005 'a", WEIR_HTTP3_QPACK_DECOMPRESSION_FAILED},
        {"bad Huffman code", BOTH, 0, "HEADERS x508100", WEIR_HTTP3_QPACK_DECOMPRESSION_FAILED},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        for (unsigned side = SERVER; side <= CLIENT; side++) {
            if (!(cases[i].sides & side))
                continue;
            (side == SERVER ? wire_open_server : wire_open_client)(WEIR_HTTP3());
            if (side == CLIENT)
                wire_ask("GET");
            wire_say(cases[i].place, cases[i].steps);
            for (uint64_t since_ms = weir_loop_now_ms(wire.loop); !wire.peer_has_ended;)
                wire_turn(since_ms, cases[i].name);
            if (wire.close_code != cases[i].code || (side == CLIENT && wire.error.code != WEIR_EPROTO))
                fail_msg("%s, side %u: code %jx, \"%s\"", cases[i].name, side, (uintmax_t)wire.close_code,
                         wire.error.message);
            if (side == CLIENT)
                expect_journal("!EPROTO");
            MUST(wire_close(NULL));
        }
    }
}

static void a_control_stream_comes_once_and_is_never_reset(void **unused)
{
    for (int resets = 0; resets < 2; resets++) {
        wire_open_server(WEIR_HTTP3());
        wire_say(CONTROL, SETTLED);
        wire_settle();
        wire_say(resets ? CONTROL : ONE_WAY, resets ? "RESET 100" : "x00");
        wire_await(wire.peer_has_ended);
        assert_int_equal(wire.close_code,
                         resets ? WEIR_HTTP3_CLOSED_CRITICAL_STREAM : WEIR_HTTP3_STREAM_CREATION_ERROR);
        MUST(wire_close(NULL));
    }
}

static int answer_at_end(weir_ctx *ctx, weir_msg msg)
{
    return weir_msg_http_end(msg) ? weir_http_respond(ctx, &WEIR_HTTP_RESPONSE(.status = 204)) : 0;
}

#define STATUS(number) "HEADERS :status=" #number " content-length=0; FIN"

static void a_bad_request_ends_only_its_stream(void **unused)
{
    static const struct {
        const char *steps, *heard, *journal;
    } cases[] = {
        {"HEADERS :method=GET; FIN", STATUS(400), ""},
        {"HEADERS GET Capital=a", STATUS(400) "; STOP 10e", ""},
        {"HEADERS GET connection=close; FIN", STATUS(400), ""},
        {"HEADERS POST content-length=1; DATA 'ab", STATUS(400) "; STOP 10e",
         "POST / content-length=1; !EPROTO"},
        {"HEADERS POST content-length=1; x0002 'a", STATUS(400) "; STOP 10e",
         "POST / content-length=1; !EPROTO"},
        {"HEADERS POST content-length=3; DATA 'ab; FIN", STATUS(400),
         "POST / content-length=3; 'ab; !ETRUNCATED"},
        {"HEADERS POST; HEADERS :path=/; FIN", STATUS(400), "POST /; !EPROTO"},
        {"21 'padding; FIN", "RESET 10d", ""},
        {"HEADERS GET a=*900; FIN", STATUS(431), ""},
        {"HEADERS GET *300=a; FIN", STATUS(431), ""},
        {"x01bfffffff", STATUS(431) "; STOP 100", ""},
        {"HEADERS xd1d7 :path=*990; FIN", STATUS(414), ""},
        {"HEADERS POST; HEADERS a=*90; FIN", STATUS(431), "POST /; !ETOOLONG"},
        {"x0140", STATUS(408) "; STOP 100", ""},
        {"HEADERS POST; DATA 'a", STATUS(408) "; STOP 100", "POST /; 'a; !ETIMEDOUT"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        bool is_slow = strstr(cases[i].heard, "408");
        wire_open_server(
            WEIR_HTTP3(.codec = &WEIR_HTTP_CODEC(.max_header_bytes = 1024, .max_trailer_bytes = 100,
                                                 .head_timeout_ms = is_slow ? 30 : 0,
                                                 .body_timeout_ms = is_slow ? 30 : 0)));
        wire.on_read = answer_at_end;
        wire_say(0, cases[i].steps);
        expect_heard(0, cases[i].heard);
        expect_journal(cases[i].journal);
        wire_say(1, "HEADERS GET; FIN");
        expect_heard(1, "HEADERS :status=204; FIN");
        MUST(wire_close(NULL));
    }
}

static void a_bad_response_ends_only_its_stream(void **unused)
{
    static const struct {
        const char *steps, *journal;
    } cases[] = {
        {"FIN", "!ETRUNCATED"},
        {"HEADERS :status=103; FIN", "!ETRUNCATED"},
        {"HEADERS a=b", "!EPROTO"},
        {"HEADERS :status=101", "!EPROTO"},
        {"HEADERS :status=200 a=*2000", "!ETOOLONG"},
        {"HEADERS :status=200 content-length=2; DATA 'a; FIN", "200 content-length=2; 'a; !ETRUNCATED"},
        {"RESET 102", "!ECONNRESET"},
        {"RESET 10b", "!EAGAIN"},
        {"RESET 110", "fallback; !ECONNRESET"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        wire_open_client(WEIR_HTTP3(.codec = &WEIR_HTTP_CODEC(.max_header_bytes = 1024)));
        wire_ask("GET");
        wire_say(0, cases[i].steps);
        expect_journal(cases[i].journal);
        wire_ask("GET");
        wire_say(1, "HEADERS :status=204; FIN");
        expect_journal("204; end");
        MUST(wire_close(NULL));
    }
}

static void options_are_checked(void **unused)
{
    weir_embedded *embedded;
    MUST(weir_embedded_new(NULL, &embedded, NULL));
    weir_channel *channel = weir_embedded_channel(embedded);
    assert_int_equal(weir_pipeline_add(channel, weir_http3_server(NULL)), WEIR_EINVAL);
    assert_int_equal(weir_pipeline_add(channel, weir_http3_client(NULL)), WEIR_ENOTSUP);
    assert_int_equal(weir_http3_open_stream(channel, weir_stage_of(&wire_probe, NULL), NULL, NULL),
                     WEIR_ENOTSUP);
    weir_embedded_free(embedded);
    assert_int_equal(
        weir_http3_serve(&WEIR_SERVER(.handler = &wire_probe), &WEIR_HTTP3(.handler = &wire_probe), NULL),
        WEIR_EINVAL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {wire_test(errors_of_the_connection_have_their_codes),
                                       wire_test(a_control_stream_comes_once_and_is_never_reset),
                                       wire_test(a_bad_request_ends_only_its_stream),
                                       wire_test(a_bad_response_ends_only_its_stream),
                                       cmocka_unit_test(options_are_checked)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
