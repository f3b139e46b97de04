/* conformance_test.c: frames in, frames out, by the sections of RFC 6455 and 7692. Every case runs in both
 * roles, and whole as well as split. transports: none */
#include "support/random.h"
#include "websocket/rig.h"

#include <stdio.h>
#define ZLIB_CONST
#include <zlib.h>

struct frame {
    unsigned flags;
    weir_bytes payload;
};

struct exchange {
    const char *name;
    struct frame frames[6];
    const char *answer;
};

#define F(flags, literal)                                                                                    \
    {                                                                                                        \
        flags, BYTES(literal)                                                                                \
    }
#define X25 "xxxxxxxxxxxxxxxxxxxxxxxxx"
#define X125 X25 X25 X25 X25 X25
#define BROKEN "close:1002 "
#define INVALID "close:1007 "
#define TOO_LARGE "close:1009 "
#define HELLO "\xf2\x48\xcd\xc9\xc9\x07\x00"

static void check(const struct exchange *exchange, weir_websocket_options options, const char *extensions)
{
    static const size_t steps[] = {0, 1, 3};
    options.min_deflate_bytes = WEIR_UNLIMITED;
    for (int run = 0; run < 6; run++) {
        struct rig rig;
        weir_buf wire = {0};
        rig_open(&rig, run % 2, options, extensions);
        for (const struct frame *frame = exchange->frames; frame->payload.data; frame++)
            rig_frame(&rig, &wire, frame->flags, frame->payload);
        rig_feed(&rig, wire.bytes, steps[run / 2]);
        const char *answer = rig_take_frames(&rig);
        bool faulty = strstr(answer, BROKEN) || strstr(answer, INVALID) || strstr(answer, TOO_LARGE);
        bool peer_said_so = weir_bytes_starts_with(&rig.events.bytes, "close:", 6);
        if (strcmp(answer, exchange->answer) != 0 ||
            (faulty && !peer_said_so) != (rig.error.code && weir_embedded_output_ended(rig.embedded)))
            fail_msg("%s (run %d): got \"%s\" and error \"%s\"", exchange->name, run, answer,
                     rig.error.message);
        weir_buf_release(&wire);
        rig_free(&rig);
    }
}

#define CHECK_ALL(cases, options, extensions)                                                                \
    for (size_t i_ = 0; i_ < sizeof(cases) / sizeof *(cases); i_++)                                          \
    check(&(cases)[i_], options, extensions)

static void base_framing(void **unused)
{
    static const struct exchange cases[] = {
        {"text", {F(TEXT, "Hello")}, "81:Hello "},
        {"empty messages", {F(TEXT, ""), F(BINARY, "")}, "81: 82: "},
        {"binary is not text", {F(BINARY, "\0\xff\xc0")}, "82:%00%ff%c0 "},
        {"RSV1 without an extension", {F(TEXT | 0x40, HELLO)}, BROKEN},
        {"RSV2 after a good message", {F(TEXT, "a"), F(TEXT | 0x20, "b"), F(PING, "")}, "81:a " BROKEN},
        {"RSV3", {F(BINARY | 0x10, "b")}, BROKEN},
        {"RSV on a ping", {F(PING | 0x60, "")}, BROKEN},
        {"RSV on a close", {F(CLOSE | 0x70, "")}, BROKEN},
    };
    CHECK_ALL(cases, WEIR_WEBSOCKET(), NULL);
    static const unsigned reserved[] = {3, 4, 5, 6, 7, 11, 12, 13, 14, 15};
    for (size_t i = 0; i < sizeof reserved / sizeof *reserved; i++)
        check(&(struct exchange){"reserved opcode",
                                 {F(TEXT, "a"), F(0x80 | reserved[i], "b"), F(PING, "")},
                                 "81:a " BROKEN},
              WEIR_WEBSOCKET(), NULL);
}

static void headers_that_are_malformed(void **unused)
{
    static const struct {
        bool client;
        weir_bytes wire;
        const char *answer;
    } cases[] = {
        {false, BYTES("\x81\x85\x37\xfa\x21\x3d\x7f\x9f\x4d\x51\x58"), "81:Hello "},
        {false, BYTES("\x81\x01!"), BROKEN},
        {true, BYTES("\x81\x81\0\0\0\0!"), BROKEN},
        {true, BYTES("\x82\x7e\x00\x7d"), BROKEN},
        {true, BYTES("\x82\x7f\0\0\0\0\0\0\xff\xff"), BROKEN},
        {true, BYTES("\x82\x7f\x80\0\0\0\0\0\0\0"), BROKEN},
        {true, BYTES("\x82\x7f\x7f\xff\xff\xff\xff\xff\xff\xff"), TOO_LARGE},
        {true, BYTES("\x82\x7f\0\0\0\0\x01\0\0\x01"), TOO_LARGE},
        {true, BYTES("\x82\x7f\0\0\0\0\x01\0\0\0"), ""},
        {true, BYTES("\x81\x20ok\xf4\x90"), INVALID}, /* at once, in the middle of a frame */
    };
    for (size_t i = 0; i < 2 * sizeof cases / sizeof *cases; i++) {
        struct rig rig;
        rig_open(&rig, cases[i / 2].client, WEIR_WEBSOCKET(), NULL);
        rig_feed(&rig, cases[i / 2].wire, i % 2);
        assert_string_equal(rig_take_frames(&rig), cases[i / 2].answer);
        rig_free(&rig);
    }
}

static void every_form_of_length(void **unused)
{
    static const size_t lengths[] = {125, 126, 127, 512, 513, 65535, 65536, 300000};
    static uint8_t data[300000];
    for (size_t i = 0; i < sizeof data; i++)
        data[i] = (uint8_t)(i * 7 % 127);
    for (size_t run = 0; run < 4 * sizeof lengths / sizeof *lengths; run++) {
        struct rig rig;
        weir_buf wire = {0}, echo;
        weir_bytes payload = weir_bytes_of(data, lengths[run / 4]);
        rig_open(&rig, run & 1, WEIR_WEBSOCKET(), NULL);
        rig_frame(&rig, &wire, TEXT, payload);
        rig_feed(&rig, wire.bytes, run & 2 ? 997 : 0);
        assert_int_equal(rig_take_frame(&rig, &echo), TEXT);
        assert_true(weir_bytes_equal(&echo.bytes, &payload));
        weir_buf_release(&wire);
        weir_buf_release(&echo);
        rig_free(&rig);
    }
}

static void fragmentation(void **unused)
{
    static const struct exchange cases[] = {
        {"three fragments", {F(TEXT_START, "a"), F(MIDDLE, "bc"), F(LAST, "d")}, "81:abcd "},
        {"empty fragments", {F(BINARY_START, ""), F(MIDDLE, ""), F(LAST, "")}, "82: "},
        {"two messages",
         {F(TEXT_START, "a"), F(LAST, "b"), F(BINARY_START, "c"), F(LAST, "d")},
         "81:ab 82:cd "},
        {"control frames between",
         {F(TEXT_START, "a"), F(PING, "1"), F(PONG, "2"), F(LAST, "b")},
         "8a:1 81:ab "},
        {"close between", {F(TEXT_START, "a"), F(CLOSE, "\x03\xe8"), F(LAST, "b")}, "close:1000 "},
        {"stray last", {F(LAST, "a"), F(TEXT, "b")}, BROKEN},
        {"stray middle", {F(MIDDLE, "a")}, BROKEN},
        {"continuation after the end", {F(TEXT_START, "a"), F(LAST, "b"), F(LAST, "c")}, "81:ab " BROKEN},
        {"message inside another", {F(TEXT_START, "a"), F(TEXT, "b")}, BROKEN},
        {"fragmented ping", {F(0x09, "a"), F(LAST, "b")}, BROKEN},
        {"fragmented pong", {F(0x0a, "a"), F(LAST, "b")}, BROKEN},
    };
    CHECK_ALL(cases, WEIR_WEBSOCKET(), NULL);
}

static void pings_and_pongs(void **unused)
{
    static const struct exchange cases[] = {
        {"empty ping", {F(PING, "")}, "8a: "},
        {"binary ping", {F(PING, "\0\xff")}, "8a:%00%ff "},
        {"longest ping", {F(PING, X125)}, "8a:" X125 " "},
        {"ping too long", {F(PING, X125 "x")}, BROKEN},
        {"each is answered", {F(PING, "1"), F(PING, "2"), F(PING, "3")}, "8a:1 8a:2 8a:3 "},
        {"pong not asked for", {F(PONG, "1"), F(PING, "2")}, "8a:2 "},
    };
    CHECK_ALL(cases, WEIR_WEBSOCKET(), NULL);
}

static void closing(void **unused)
{
    static const struct exchange cases[] = {
        {"no code", {F(CLOSE, "")}, "close:0 "},
        {"half a code", {F(CLOSE, "\x03")}, BROKEN},
        {"a reason", {F(CLOSE, "\x03\xe8goodbye")}, "close:1000 "},
        {"longest reason", {F(CLOSE, "\x03\xe8" X25 X25 X25 X25 "xxxxxxxxxxxxxxxxxxxxxxx")}, "close:1000 "},
        {"reason too long", {F(CLOSE, "\x03\xe8" X25 X25 X25 X25 "xxxxxxxxxxxxxxxxxxxxxxxx")}, BROKEN},
        {"reason not UTF-8", {F(CLOSE, "\x03\xe8\xed\xa0\x80")}, INVALID},
        {"reason cut short", {F(CLOSE, "\x03\xe8\xc3")}, INVALID},
        {"echo comes first", {F(TEXT, "a"), F(CLOSE, "\x03\xe8")}, "81:a close:1000 "},
        {"nothing after it", {F(CLOSE, "\x03\xe8"), F(PING, ""), F(TEXT, "a"), F(CLOSE, "")}, "close:1000 "},
    };
    CHECK_ALL(cases, WEIR_WEBSOCKET(), NULL);

    static const int legal[] = {1000, 1001, 1002, 1003, 1007, 1008, 1009, 1010,
                                1011, 1012, 1013, 1014, 3000, 3999, 4000, 4999};
    static const int illegal[] = {0, 999, 1004, 1005, 1006, 1015, 1016, 1100, 2000, 2999, 5000, 65535};
    uint8_t code[2];
    char answer[16];
    for (size_t i = 0; i < sizeof legal / sizeof *legal; i++) {
        weir_number_store(code, WEIR_BE16, legal[i]);
        snprintf(answer, sizeof answer, "close:%d ", legal[i]);
        check(&(struct exchange){"legal code", {{CLOSE, {code, 2}}}, answer}, WEIR_WEBSOCKET(), NULL);
    }
    for (size_t i = 0; i < sizeof illegal / sizeof *illegal; i++) {
        weir_number_store(code, WEIR_BE16, illegal[i]);
        check(&(struct exchange){"illegal code", {{CLOSE, {code, 2}}}, BROKEN}, WEIR_WEBSOCKET(), NULL);
    }
}

static void text_is_utf8(void **unused)
{
    static const struct exchange cases[] = {
        {"edges",
         {F(TEXT, "\0\x7f\xc2\x80\xef\xbf\xbf\xf4\x8f\xbf\xbf")},
         "81:%00%7f%c2%80%ef%bf%bf%f4%8f%bf%bf "},
        {"across fragments",
         {F(TEXT_START, "\xf0"), F(MIDDLE, "\x9f"), F(PING, "\xff"), F(LAST, "\x98\x80")},
         "8a:%ff 81:%f0%9f%98%80 "},
        {"overlong", {F(TEXT, "\xc0\xaf")}, INVALID},
        {"overlong of three", {F(TEXT, "\xe0\x9f\xbf")}, INVALID},
        {"surrogate", {F(TEXT, "\xed\xa0\x80")}, INVALID},
        {"beyond the last", {F(TEXT, "\xf4\x90\x80\x80")}, INVALID},
        {"five bytes", {F(TEXT, "\xf8\x88\x80\x80\x80")}, INVALID},
        {"lone continuation", {F(TEXT, X25 "\x80" X25)}, INVALID},
        {"cut short", {F(TEXT, X25 "\xe2\x82")}, INVALID},
        {"cut short in fragments", {F(TEXT_START, "\xe2"), F(LAST, "")}, INVALID},
        {"before the message ends", {F(TEXT_START, "ok"), F(MIDDLE, "\xf4\x90")}, INVALID},
    };
    CHECK_ALL(cases, WEIR_WEBSOCKET(), NULL);
}

static void the_limit_is_on_the_whole_message(void **unused)
{
    static const struct exchange cases[] = {
        {"at the limit", {F(TEXT, "abcde"), F(TEXT_START, "abc"), F(LAST, "de")}, "81:abcde 81:abcde "},
        {"over it", {F(TEXT, "abcdef")}, TOO_LARGE},
        {"over it in fragments", {F(BINARY_START, "abc"), F(MIDDLE, "def")}, TOO_LARGE},
        {"a ping does not count",
         {F(TEXT_START, "abcd"), F(PING, X25), F(LAST, "e")},
         "8a:" X25 " 81:abcde "},
        {"inflated to the limit", {F(TEXT | DEFLATED, HELLO)}, "81:Hello "},
        {"inflated beyond it", {F(TEXT_START | DEFLATED, HELLO "\0\0\xff\xff"), F(LAST, HELLO)}, TOO_LARGE},
    };
    CHECK_ALL(cases, WEIR_WEBSOCKET(.max_message_bytes = 5, .deflate = true), "permessage-deflate");
}

static void compressed_messages(void **unused)
{
    static const struct exchange cases[] = {
        {"7.2.3.1 one frame", {F(TEXT | DEFLATED, HELLO)}, "81:Hello "},
        {"7.2.3.1 two frames",
         {F(TEXT_START | DEFLATED, "\xf2\x48\xcd"), F(LAST, "\xc9\xc9\x07\x00")},
         "81:Hello "},
        {"7.2.3.2 shared window",
         {F(TEXT | DEFLATED, HELLO), F(TEXT, "-"), F(TEXT | DEFLATED, "\xf2\x00\x11\x00\x00")},
         "81:Hello 81:- 81:Hello "},
        {"7.2.3.3 stored block", {F(TEXT | DEFLATED, "\x00\x05\x00\xfa\xffHello\x00")}, "81:Hello "},
        {"7.2.3.4 final block",
         {F(TEXT | DEFLATED, "\xf3\x48\xcd\xc9\xc9\x07\x00\x00"), F(TEXT | DEFLATED, "\xf2\x00\x11\x00\x00")},
         "81:Hello 81:Hello "},
        {"final block, not padded",
         {F(TEXT | DEFLATED, "\xf3\x48\xcd\xc9\xc9\x07\x00"), F(TEXT | DEFLATED, HELLO)},
         "81:Hello 81:Hello "},
        {"7.2.3.5 two blocks",
         {F(TEXT | DEFLATED, "\xf2\x48\x05\x00\x00\x00\xff\xff\xca\xc9\xc9\x07\x00")},
         "81:Hello "},
        {"7.2.3.6 empty fragment",
         {F(TEXT_START | DEFLATED, HELLO "\0\0\xff\xff"), F(LAST, "\0")},
         "81:Hello "},
        {"empty messages",
         {F(TEXT | DEFLATED, "\0"), F(BINARY | DEFLATED, ""), F(TEXT | DEFLATED, HELLO)},
         "81: 82: 81:Hello "},
        {"empty last frame", {F(TEXT_START | DEFLATED, HELLO), F(LAST, "")}, "81:Hello "},
        {"RSV1 on a continuation", {F(TEXT_START | DEFLATED, "\xf2"), F(LAST | DEFLATED, "\x48")}, BROKEN},
        {"RSV1 on a ping", {F(PING | DEFLATED, "\0")}, BROKEN},
        {"corrupt", {F(BINARY | DEFLATED, "\xff\xff")}, INVALID},
        {"cut short", {F(BINARY | DEFLATED, "\x00\x20\x00\xdf\xffHello")}, INVALID},
        {"inflates to bad text", {F(TEXT | DEFLATED, "\x00\x01\x00\xfe\xff\xc0\x00")}, INVALID},
    };
    CHECK_ALL(cases, WEIR_WEBSOCKET(.deflate = true), "permessage-deflate");
}

/* Runs zlib over one whole message. */
static weir_buf through(z_stream *stream, int (*run)(z_stream *, int), weir_bytes input, size_t room)
{
    weir_buf output = {0};
    assert_int_equal(weir_buf_reserve(&output, room, &stream->next_out), 0);
    stream->next_in = input.data;
    stream->avail_in = input.len;
    stream->avail_out = room;
    assert_int_equal(run(stream, Z_SYNC_FLUSH), Z_OK);
    assert_int_equal(stream->avail_in, 0);
    weir_buf_commit(&output, room - stream->avail_out);
    return output;
}

static void round_trips_through_zlib(bool client, const char *extensions, bool resets)
{
    static uint8_t data[70000];
    struct random random = {5};
    z_stream deflater = {0}, inflater = {0};
    struct rig rig;
    for (size_t i = 0; i < sizeof data; i++)
        data[i] = i < sizeof data / 2 ? "weir "[random_below(&random, 5)] : (uint8_t)random_next(&random);
    assert_int_equal(deflateInit2(&deflater, 1, Z_DEFLATED, -15, 8, Z_DEFAULT_STRATEGY), Z_OK);
    assert_int_equal(inflateInit2(&inflater, -15), Z_OK);
    rig_open(&rig, client, WEIR_WEBSOCKET(.deflate = true, .min_deflate_bytes = 1), extensions);
    for (int round = 0; round < 8; round++) {
        weir_bytes message = weir_bytes_of(data, round < 2 ? sizeof data : 1 + random_below(&random, 2000));
        weir_buf packed = through(&deflater, deflate, message, 2 * sizeof data), wire = {0}, echo;
        rig_frame(&rig, &wire, BINARY | DEFLATED, weir_bytes_of(packed.bytes.data, packed.bytes.len - 4));
        rig_feed(&rig, wire.bytes, 1 + random_below(&random, 9000));
        assert_int_equal(rig_take_frame(&rig, &echo), BINARY | DEFLATED);
        weir_buf_append(&echo, "\0\0\xff\xff", 4);
        weir_buf plain = through(&inflater, inflate, echo.bytes, 2 * sizeof data);
        assert_true(weir_bytes_equal(&plain.bytes, &message));
        if (resets) {
            deflateReset(&deflater);
            inflateReset(&inflater);
        }
        weir_buf_release(&packed);
        weir_buf_release(&wire);
        weir_buf_release(&echo);
        weir_buf_release(&plain);
    }
    deflateEnd(&deflater);
    inflateEnd(&inflater);
    rig_free(&rig);
}

static void compression_follows_the_terms(void **unused)
{
    for (int client = 0; client < 2; client++) {
        round_trips_through_zlib(client, "permessage-deflate", false);
        round_trips_through_zlib(
            client, "permessage-deflate; server_no_context_takeover; client_no_context_takeover", true);
    }
}

static void inflation_stops_at_the_limit(void **unused)
{
    static uint8_t zeros[1 << 20];
    z_stream deflater = {0};
    struct rig rig;
    assert_int_equal(deflateInit2(&deflater, 1, Z_DEFLATED, -15, 8, Z_RLE), Z_OK);
    weir_buf piece = through(&deflater, deflate, weir_bytes_of(zeros, sizeof zeros), 65536), gigabyte = {0};
    deflateEnd(&deflater);
    for (int i = 0; i < 1024; i++)
        weir_buf_append(&gigabyte, piece.bytes.data, piece.bytes.len);
    weir_pool *pool;
    assert_int_equal(weir_pool_new(&WEIR_POOL(.max_bytes = 4 << 20), &pool, NULL), 0);
    rig_start_with(&rig, false, WEIR_WEBSOCKET(.deflate = true, .max_message_bytes = 1 << 20),
                   &WEIR_CHANNEL(.pool = pool));
    rig_feed(&rig,
             weir_bytes_of_text("GET / HTTP/1.1\r\n" GOOD_REQUEST_FIELDS
                                "Sec-WebSocket-Extensions: permessage-deflate\r\n\r\n"),
             0);
    rig_take_head(&rig);
    rig_feed_frame(&rig, BINARY | DEFLATED, gigabyte.bytes);
    assert_string_equal(rig_take_frames(&rig), TOO_LARGE);
    assert_int_equal(rig.error.code, WEIR_ETOOLONG);
    rig_free(&rig);
    weir_pool_release(pool);
    weir_buf_release(&piece);
    weir_buf_release(&gigabyte);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(base_framing),
        cmocka_unit_test(headers_that_are_malformed),
        cmocka_unit_test(every_form_of_length),
        cmocka_unit_test(fragmentation),
        cmocka_unit_test(pings_and_pongs),
        cmocka_unit_test(closing),
        cmocka_unit_test(text_is_utf8),
        cmocka_unit_test(the_limit_is_on_the_whole_message),
        cmocka_unit_test(compressed_messages),
        cmocka_unit_test(compression_follows_the_terms),
        cmocka_unit_test(inflation_stops_at_the_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
