/* A server's handlers learn that their client has gone, while they hold its request. */
#include "support/counter.h"
#include "support/log_capture.h"
#include "support/peer.h"

#include <sys/socket.h>
#include <unistd.h>
#include <weir/http.h>
#ifdef WEIR_WITH_HTTP2
#include <weir/http2.h>
#endif

#define GET "GET / HTTP/1.1\r\nHost: a\r\n\r\n"

static struct test {
    weir_http_codec_options codec;
    weir_group *group;
    weir_server *server;
    struct counter held, told;
    weir_channel *channels[2];
} test;

static int hold(weir_ctx *ctx, weir_msg msg)
{
    if (weir_msg_http_end(msg)) {
        test.channels[counter_get(&test.held)] = weir_channel_retain(weir_ctx_channel(ctx));
        counter_add(&test.held, 1);
    }
    return 0;
}

static int take_error(weir_ctx *ctx, const weir_error *error)
{
    counter_add(&test.told, error->code == -ECONNRESET);
    return weir_ctx_fire_error(ctx, error);
}

static const weir_handler holder = WEIR_HANDLER(.read = hold, .error = take_error);

static int set_up(weir_channel *channel, void *arg)
{
#ifdef WEIR_WITH_HTTP2
    return weir_pipeline_add(channel,
                             weir_http2_or_http1(&WEIR_HTTP2(.handler = &holder, .codec = &test.codec)));
#else
    return weir_pipeline_add(channel, weir_http_server_codec(&test.codec), weir_stage_of(&holder, NULL));
#endif
}

static int ask(bool abort_on_half_close, const char *request, size_t len)
{
    test = (struct test){.codec = WEIR_HTTP_CODEC(.abort_on_half_close = abort_on_half_close)};
    log_capture_start(WEIR_LOG_WARNING);
    MUST(weir_group_new(&WEIR_GROUP(.loops = 1), &test.group, NULL));
    MUST(weir_server_start(&WEIR_SERVER(.address = "127.0.0.1:0", .setup = set_up, .workers = test.group),
                           &test.server, NULL));
    int client = peer_connect(weir_address_port(weir_server_address(test.server)));
    peer_send(client, request, len);
    counter_wait(&test.held, 1);
    return client;
}

static void answer(int client, size_t index)
{
    char head[512];
    MUST(weir_channel_write(test.channels[index],
                            weir_msg_of(&weir_http_whole_response_type, &WEIR_HTTP_RESPONSE())));
    peer_receive_until(client, "\r\n\r\n", head, sizeof head);
    assert_memory_equal(head, "HTTP/1.1 200 ", 13);
}

static int stop(void **unused)
{
    for (long i = 0; i < counter_get(&test.held); i++)
        weir_channel_release(test.channels[i]);
    weir_server_free(test.server);
    weir_group_free(test.group);
    size_t warnings = log_capture_count("");
    log_capture_stop();
    return (int)warnings;
}

static void http1_answers_after_a_half_close_by_default(void **unused)
{
    int client = ask(false, GET, strlen(GET));
    MUST(shutdown(client, SHUT_WR));
    answer(client, 0);
    peer_expect_eof(client);
    assert_int_equal(counter_get(&test.told), 0);
    close(client);
}

/* Some clients send an empty line after a request. */
static void http1_notices_as_an_option(void **unused)
{
    close(ask(true, GET "\r\n", strlen(GET "\r\n")));
    counter_wait(&test.told, 1);
}

static void that_option_keeps_pipelined_requests_in_order(void **unused)
{
    int client = ask(true, GET GET, strlen(GET GET));
    assert_int_equal(counter_get(&test.held), 1);
    answer(client, 0);
    counter_wait(&test.held, 2);
    close(client);
    counter_wait(&test.told, 1);
}

#ifdef WEIR_WITH_HTTP2
/* The client half-closes and reads on, as far as the server's first PING. With nothing unread, its close then
 * sends nothing. */
static void http2_notices_by_default(void **unused)
{
    enum { PING = 6 };
    static const char request[] =
        "PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n\0\0\0\4\0\0\0\0\0\0\0\3\1\5\0\0\0\1\x82\x86\x84";
    int client = ask(false, request, sizeof request - 1);
    MUST(shutdown(client, SHUT_WR));
    for (uint8_t header[9] = {0}, payload[255]; header[3] != PING;) {
        peer_receive(client, header, sizeof header);
        peer_receive(client, payload, header[2]);
    }
    assert_int_equal(counter_get(&test.told), 0);
    close(client);
    counter_wait(&test.told, 1);
}
#endif

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(http1_answers_after_a_half_close_by_default, stop),
        cmocka_unit_test_teardown(http1_notices_as_an_option, stop),
        cmocka_unit_test_teardown(that_option_keeps_pipelined_requests_in_order, stop),
#ifdef WEIR_WITH_HTTP2
        cmocka_unit_test_teardown(http2_notices_by_default, stop),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
