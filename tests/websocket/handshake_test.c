/* handshake_test.c: the opening handshake, in both roles (RFC 6455, 4; RFC 7692, 7.1). transports: none */
#include "support/log_capture.h"
#include "websocket/rig.h"

#include <stdio.h>

#define GET "GET / HTTP/1.1\r\n"
#define HOST "Host: example.test\r\n"
#define UPGRADE "Upgrade: websocket\r\nConnection: Upgrade\r\n"
#define VERSION "Sec-WebSocket-Version: 13\r\n"
#define KEY "Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n"

static struct rig rig;

static int clean_up(void **unused)
{
    rig_free(&rig);
    return 0;
}

static void ask(weir_websocket_options options, const char *head, const char *name, const char *value)
{
    char request[1024];
    snprintf(request, sizeof request, "%s%s%s%s\r\n", head, name ? name : "", name ? value : "",
             name ? "\r\n" : "");
    rig_free(&rig);
    rig_start(&rig, false, options);
    rig_feed(&rig, weir_bytes_of_text(request), 0);
    rig_take_head(&rig);
}

static void expect_in_head(const char *text, const char *asked)
{
    if (!strstr(rig.head, text))
        fail_msg("\"%s\" is missing from:\n%s\nwhich answers: %s", text, rig.head, asked);
}

static void requests_get_the_right_status(void **unused)
{
    static const char *const cases[][2] = {
        {GET HOST UPGRADE VERSION KEY, "Sec-WebSocket-Accept: s3pPLMBiTxaQ9kYGzzhZRbK+xOo=\r\n"},
        {GET HOST "upgrade: h2c, WebSocket\r\nCONNECTION: keep-alive, upgrade\r\n" VERSION KEY, " 101 "},
        {GET HOST, " 426 "},
        {GET HOST "Upgrade: websocket\r\n" VERSION KEY, " 400 "},
        {"POST / HTTP/1.1\r\n" HOST UPGRADE VERSION KEY, " 405 "},
        {"GET / HTTP/1.0\r\n" HOST UPGRADE VERSION KEY, " 400 "},
        {GET HOST UPGRADE "Sec-WebSocket-Version: 8\r\n" KEY, " 426 "},
        {GET HOST UPGRADE "Sec-WebSocket-Version: 8\r\n" KEY, "Sec-WebSocket-Version: 13\r\n"},
        {GET HOST UPGRADE KEY, " 400 "},
        {GET HOST UPGRADE VERSION, " 400 "},
        {GET HOST UPGRADE VERSION KEY KEY, " 400 "},
        {GET HOST UPGRADE VERSION "Sec-WebSocket-Key: c2hvcnQ=\r\n", " 400 "},
        {GET HOST UPGRADE VERSION "Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQAA\r\n", " 400 "},
        {GET HOST UPGRADE VERSION "Sec-WebSocket-Key: dGhlIHNhbXBs*SBub25jZQ==\r\n", " 400 "},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        ask(WEIR_WEBSOCKET(), cases[i][0], NULL, NULL);
        expect_in_head(cases[i][1], cases[i][0]);
        assert_int_equal(rig.ctx != NULL, strstr(rig.head, " 101 ") != NULL);
    }
}

static void origins_are_checked(void **unused)
{
    static const char *const cases[][3] = {
        {NULL, "https://Example.test", " 101 "},
        {NULL, "https://example.test:8443", " 403 "},
        {NULL, "https://example.test.other.test", " 403 "},
        {NULL, "null", " 403 "},
        {NULL, "", " 403 "},
        {"https://a.test, https://b.test/", "https://b.test", " 101 "},
        {"https://a.test", "http://a.test", " 403 "},
        {"https://a.test", "https://example.test", " 403 "},
        {"*", "null", " 101 "},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        ask(WEIR_WEBSOCKET(.origins = cases[i][0]), GET GOOD_REQUEST_FIELDS, "Origin: ", cases[i][1]);
        expect_in_head(cases[i][2], cases[i][1]);
    }
}

static void an_origin_that_can_never_match_is_named_once(void **unused)
{
    static const char *const faulty[] = {"app.test",
                                         "https://app.test:443",
                                         "http://app.test:80",
                                         "https://*.test",
                                         "https://www.test https://app.test",
                                         "https://app.test/chat",
                                         "wss://app.test",
                                         "https://app.test:",
                                         "https://b\xc3\xbc.test",
                                         "https://[::1"};
    for (size_t i = 0; i < sizeof faulty / sizeof *faulty; i++) {
        char list[128], quoted[128];
        snprintf(list, sizeof list, "%s, https://good.test", faulty[i]);
        snprintf(quoted, sizeof quoted, "\"%s\"", faulty[i]);
        log_capture_start(WEIR_LOG_WARNING);
        ask(WEIR_WEBSOCKET(.origins = list), GET GOOD_REQUEST_FIELDS, "Origin: ", "https://good.test");
        expect_in_head(" 101 ", list);
        assert_int_equal(log_capture_count(quoted), 1);
        rig_free(&rig);
        rig_start(&rig, false, WEIR_WEBSOCKET(.origins = list));
        rig_feed(&rig, weir_bytes_of_text(GET GOOD_REQUEST_FIELDS "Origin: https://app.test\r\n\r\n"), 0);
        assert_int_equal(weir_embedded_take_error(rig.embedded, NULL), WEIR_EINVAL);
        assert_null(rig.ctx);
        assert_int_equal(log_capture_count(""), 1);
    }
    log_capture_start(WEIR_LOG_WARNING);
    ask(WEIR_WEBSOCKET(.origins = "null, HTTPS://A.test:8443/, http://[::1]:443, chrome-extension://abc"),
        GET GOOD_REQUEST_FIELDS, "Origin: ", "https://app.test");
    expect_in_head(" 403 ", "a sound list");
    assert_int_equal(log_capture_count(""), 0);
    log_capture_stop();
}

static void the_server_picks_its_best_subprotocol(void **unused)
{
    static const char *const cases[][2] = {
        {"v1, v2", "v2"}, {"other\r\nSec-WebSocket-Protocol: v1", "v1"}, {"V2, v", ""}};
    const weir_http_field cookie = weir_http_field_of("Set-Cookie", "a=b");
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        ask(WEIR_WEBSOCKET(.protocols = "v2,v1", .fields = {&cookie, 1}), GET GOOD_REQUEST_FIELDS,
            "Sec-WebSocket-Protocol: ", cases[i][0]);
        assert_string_equal(weir_websocket_protocol(rig.channel), cases[i][1]);
        assert_int_equal(strstr(rig.head, "Sec-WebSocket-Protocol: v") != NULL, cases[i][1][0] != '\0');
        expect_in_head("Set-Cookie: a=b\r\n", cases[i][0]);
    }
}

#define DEFLATE "permessage-deflate"

static void deflate_offers_are_taken_or_declined(void **unused)
{
    static const char *const cases[][2] = {
        {DEFLATE "; client_max_window_bits", DEFLATE},
        {"x-webkit-deflate-frame, " DEFLATE, DEFLATE},
        {DEFLATE ";server_max_window_bits = \"10\"", DEFLATE "; server_max_window_bits=10"},
        {DEFLATE "; client_max_window_bits=8", DEFLATE},
        {DEFLATE "; server_no_context_takeover", DEFLATE "; server_no_context_takeover"},
        {DEFLATE "; server_max_window_bits=8, " DEFLATE "; client_no_context_takeover",
         DEFLATE "; client_no_context_takeover"},
        {DEFLATE "; server_max_window_bits"},
        {DEFLATE "; server_max_window_bits=16"},
        {DEFLATE "; client_max_window_bits=010"},
        {DEFLATE "; client_max_window_bits="},
        {DEFLATE "; server_no_context_takeover=1"},
        {DEFLATE "; server_no_context_takeover; server_no_context_takeover"},
        {DEFLATE "; unknown"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char field[256];
        ask(WEIR_WEBSOCKET(.deflate = true), GET GOOD_REQUEST_FIELDS,
            "Sec-WebSocket-Extensions: ", cases[i][0]);
        expect_in_head(" 101 ", cases[i][0]);
        if (cases[i][1]) {
            snprintf(field, sizeof field, "Extensions: %s\r\n", cases[i][1]);
            expect_in_head(field, cases[i][0]);
        } else if (strstr(rig.head, "Extensions")) {
            fail_msg("took %s", cases[i][0]);
        }
    }
    ask(WEIR_WEBSOCKET(), GET GOOD_REQUEST_FIELDS, "Sec-WebSocket-Extensions: ", DEFLATE);
    assert_null(strstr(rig.head, "Extensions"));
}

static void frames_that_share_a_read_with_the_handshake_arrive(void **unused)
{
    for (size_t run = 0; run < 400; run++) {
        weir_buf wire = {0};
        rig_start(&rig, run % 2, WEIR_WEBSOCKET());
        if (rig.client)
            weir_buf_printf(&wire,
                            "HTTP/1.1 103 Early\r\n\r\nHTTP/1.1 101 \r\n" UPGRADE
                            "Sec-WebSocket-Accept: %s\r\n\r\n",
                            rig_proof(&rig));
        else
            weir_buf_append_text(&wire, GET GOOD_REQUEST_FIELDS "\r\n");
        rig_frame(&rig, &wire, TEXT, weir_bytes_of_text("one"));
        rig_frame(&rig, &wire, TEXT, weir_bytes_of_text("two"));
        rig_feed(&rig, wire.bytes, run / 2);
        if (!rig.client)
            rig_take_head(&rig);
        assert_string_equal(rig_take_frames(&rig), "81:one 81:two ");
        weir_buf_release(&wire);
        rig_free(&rig);
    }
}

static void the_client_asks_for_what_its_url_says(void **unused)
{
    const weir_http_field origin = weir_http_field_of("Origin", "https://a.test");
    char first_proof[32];
    rig_start(
        &rig, true,
        WEIR_WEBSOCKET(.url = "ws://example.test:81?x=1#part", .protocols = "a, b", .fields = {&origin, 1}));
    expect_in_head("GET /?x=1 HTTP/1.1\r\n", "");
    expect_in_head(": example.test:81\r\n", "");
    expect_in_head("Origin: https://a.test\r\n", "");
    expect_in_head("Sec-WebSocket-Protocol: a, b\r\n", "");
    assert_int_equal(weir_channel_write(rig.channel, weir_msg_of_bytes(&(weir_bytes)BYTES("early"))),
                     -ENOTCONN);
    snprintf(first_proof, sizeof first_proof, "%s", rig_proof(&rig));
    rig_free(&rig);
    rig_start(&rig, true, WEIR_WEBSOCKET(.url = "ws://example.test/caf\xc3\xa9"));
    expect_in_head("GET /caf%C3%A9 HTTP/1.1\r\n", "");
    assert_string_not_equal(first_proof, rig_proof(&rig));
    rig_free(&rig);

    const weir_websocket_options bad[] = {WEIR_WEBSOCKET(.url = "example.test"),
                                          WEIR_WEBSOCKET(.url = "wss://example.test"),
                                          WEIR_WEBSOCKET(.protocols = "a b")};
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
        rig_start(&rig, true, bad[i]);
        assert_int_equal(rig.error.code, WEIR_EINVAL);
    }
}

static void the_client_checks_the_answer(void **unused)
{
    static const struct {
        const char *head, *fault;
    } cases[] = {
        {"101 OK\r\n" UPGRADE "Sec-WebSocket-Protocol: b\r\n", NULL},
        {"403 No\r\nContent-Length: 0\r\n", "403 Forbidden"},
        {"101 OK\r\nUpgrade: other\r\nConnection: Upgrade\r\n", "did not upgrade"},
        {"101 OK\r\n" UPGRADE "Sec-WebSocket-Accept: s3pPLMBiTxaQ9kYGzzhZRbK+xOo=\r\n",
         "Sec-WebSocket-Accept"},
        {"101 OK\r\n" UPGRADE "Sec-WebSocket-Protocol: c\r\n", "subprotocol"},
        {"101 OK\r\n" UPGRADE "Sec-WebSocket-Protocol: a,b\r\n", "subprotocol"},
        {"101 OK\r\n" UPGRADE "Sec-WebSocket-Extensions: other\r\n", "extension"},
        {"101 OK\r\n" UPGRADE "Sec-WebSocket-Extensions: " DEFLATE "; client_max_window_bits\r\n",
         "extension"},
        {"101 OK\r\n" UPGRADE "Sec-WebSocket-Extensions: " DEFLATE ", " DEFLATE "\r\n", "extension"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char response[512];
        rig_start(&rig, true, WEIR_WEBSOCKET(.protocols = "a,b", .deflate = true));
        bool proved = strstr(cases[i].head, "Accept");
        snprintf(response, sizeof response, "HTTP/1.1 %s%s: %s\r\n\r\n\x81\x01!", cases[i].head,
                 proved ? "Other" : "Sec-WebSocket-Accept", rig_proof(&rig));
        rig_feed(&rig, weir_bytes_of_text(response), 0);
        if (cases[i].fault) {
            assert_int_equal(rig.error.code, WEIR_EPROTO);
            assert_non_null(strstr(rig.error.message, cases[i].fault));
            assert_true(!rig.ctx && weir_embedded_output_ended(rig.embedded));
        } else {
            assert_string_equal(weir_websocket_protocol(rig.channel), "b");
        }
        assert_string_equal(rig_take_frames(&rig), cases[i].fault ? "" : "81:! ");
        rig_free(&rig);
    }
}

static int hold_close(weir_ctx *ctx)
{
    return 0;
}

static void a_refused_client_keeps_the_end_from_handlers_that_are_not_active(void **unused)
{
    static const weir_handler slow_closer = WEIR_HANDLER(.name = "slow closer", .close = hold_close);
    rig_start(&rig, true, WEIR_WEBSOCKET());
    assert_int_equal(weir_pipeline_add_first(rig.channel, weir_stage_of(&slow_closer, NULL)), 0);
    rig_feed(&rig, weir_bytes_of_text("HTTP/1.1 403 No\r\nContent-Length: 0\r\n\r\n"), 0);
    weir_embedded_end_input(rig.embedded);
    assert_int_equal(rig.error.code, WEIR_EPROTO);
    rig_expect_events(&rig, "");
}

static void the_client_does_not_wait_for_ever(void **unused)
{
    rig_start(&rig, true, WEIR_WEBSOCKET());
    weir_embedded_advance(rig.embedded, 29999);
    assert_int_equal(rig.error.code, 0);
    weir_embedded_advance(rig.embedded, 1);
    assert_int_equal(rig.error.code, WEIR_ETIMEDOUT);
    assert_true(weir_embedded_output_ended(rig.embedded));
}

#define TEST(name) cmocka_unit_test_teardown(name, clean_up)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(requests_get_the_right_status),
        TEST(origins_are_checked),
        TEST(an_origin_that_can_never_match_is_named_once),
        TEST(the_server_picks_its_best_subprotocol),
        TEST(deflate_offers_are_taken_or_declined),
        TEST(frames_that_share_a_read_with_the_handshake_arrive),
        TEST(the_client_asks_for_what_its_url_says),
        TEST(the_client_checks_the_answer),
        TEST(a_refused_client_keeps_the_end_from_handlers_that_are_not_active),
        TEST(the_client_does_not_wait_for_ever),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
