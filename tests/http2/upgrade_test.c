/* WebSocket's handshake on a stream (RFC 8441), as a server's handlers see it. transports: none */
#include "http2/wire.h"

#define ASK(stream, protocol)                                                                                \
    "HEADERS 4 " #stream " :method=CONNECT :protocol=" protocol " :scheme=http :path=/ws :authority=a b=c"
#define SEEN "0: GET a/ws upgrade=websocket b=c"

static void open_server(void)
{
    wire_open_server(WEIR_HTTP2(.websocket = true), "");
}

static int accept_upgrade(weir_ctx *ctx)
{
    weir_http_field fields[] = {weir_http_field_of("Upgrade", "websocket"),
                                weir_http_field_of("Connection", "Upgrade")};
    return weir_http_respond(ctx, &WEIR_HTTP_RESPONSE(.status = 101, .fields = {fields, 2}));
}

static int accept_at_once(weir_ctx *ctx, weir_msg msg)
{
    return weir_msg_http_request(msg) ? accept_upgrade(ctx) : 0;
}

static void it_is_announced_only_as_an_option(void **unused)
{
    for (int option = 0; option < 2; option++) {
        wire_open(weir_http2_server(&WEIR_HTTP2(.handler = &wire_probe, .websocket = option)));
        assert_int_equal(strstr(wire_heard(), "x0008 #1") != NULL, option);
    }
}

static void an_upgrade_at_the_head_has_no_end(void **unused)
{
    open_server();
    wire.on_read = accept_at_once;
    wire_say(ASK(1, "websocket") "; DATA 0 1 'up");
    MUST(weir_ctx_write_text(FIRST, "down"));
    weir_embedded_advance(wire.embedded, 600000);
    wire_say("DATA 1 1");
    assert_heard("HEADERS 4 1 :status=200; DATA 0 1 'down; DATA 1 1");
    assert_journal(SEEN "; 0: HTTP upgrade; 0: 'up; 0: gone");
}

static void early_bytes_wait_for_a_slow_answer(void **unused)
{
    for (int pauses = 0; pauses < 2; pauses++) {
        open_server();
        wire.pauses_at_once = pauses;
        wire_say(ASK(1, "websocket") "; DATA 0 1 'early");
        weir_ctx_resume(FIRST);
        weir_embedded_advance(wire.embedded, 600000);
        assert_journal(SEEN "; 0: end");
        MUST(accept_upgrade(FIRST));
        assert_journal("0: HTTP upgrade; 0: 'early");
        assert_heard("HEADERS 4 1 :status=200");
    }
}

/* To the client, any success would mean that the handler speaks WebSocket. */
static void any_other_answer_refuses_it(void **unused)
{
    open_server();
    wire_say(ASK(1, "websocket") "; DATA 0 1 'unread; " ASK(3, "websocket") "; " ASK(5, "other"));
    wire_journal();
    MUST(weir_http_respond(FIRST, &WEIR_HTTP_RESPONSE(.status = 403)));
    MUST(weir_http_respond(SECOND, &WEIR_HTTP_RESPONSE(.body = weir_bytes_of_text("page"))));
    wire_say("DATA 1 3");
    weir_embedded_advance(wire.embedded, 1000);
    assert_heard(
        "HEADERS 5 5 :status=501 content-length=0; RST 0 5 #0; HEADERS 5 1 :status=403 content-length=0; "
        "HEADERS 4 3 :status=501 content-length=4; DATA 1 3 'page; RST 0 1 #0");
    assert_journal("1: gone; 0: gone");
}

static void only_connect_with_a_path_may_have_a_protocol(void **unused)
{
    static const char *const heads[] = {"HEADERS 4 1 GET :protocol=websocket",
                                        "HEADERS 4 1 :method=CONNECT :protocol=websocket :authority=a:1"};
    for (size_t i = 0; i < 2; i++) {
        open_server();
        wire_say(heads[i]);
        assert_heard("HEADERS 5 1 :status=400 content-length=0; RST 0 1 #1");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_is_announced_only_as_an_option),
        cmocka_unit_test(an_upgrade_at_the_head_has_no_end),
        cmocka_unit_test(early_bytes_wait_for_a_slow_answer),
        cmocka_unit_test(any_other_answer_refuses_it),
        cmocka_unit_test(only_connect_with_a_path_may_have_a_protocol),
    };
    return cmocka_run_group_tests(tests, NULL, wire_close);
}
