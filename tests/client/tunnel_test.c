/* tunnel_test.c: SOCKS5, HTTP CONNECT and the PROXY header: byte by byte, and then with real proxies.
 * transports: epoll io_uring */
#include "fixture.h"

#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>

#define BYTES(literal) ((weir_bytes){.data = (const uint8_t *)(literal), .len = sizeof(literal) - 1})
#define COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define SOCKS_SUCCESS "\5\0\0\1\0\0\0\0\0\0"
#define V2 "\r\n\r\n\0\r\nQUIT\n"

static weir_stage stages[2];
static struct result result;
static weir_embedded *embedded;
static weir_channel *channel;

static int add_stages(weir_channel *to, void *arg)
{
    return weir_pipeline_add_all(to, stages, stages[1].handler ? 2 : 1);
}

static int try_embed(weir_stage stage, weir_error *error)
{
    weir_embedded_free(embedded);
    embedded = NULL;
    stages[0] = stage;
    stages[1] = (weir_stage){0};
    result = (struct result){0};
    return weir_embedded_new(&WEIR_EMBEDDED(.setup = add_stages, .handler = &recorder, .arg = &result),
                             &embedded, error);
}

static void embed(weir_stage stage)
{
    assert_int_equal(try_embed(stage, NULL), 0);
    channel = weir_embedded_channel(embedded);
}

static int free_embedded(void **unused)
{
    weir_embedded_free(embedded);
    embedded = NULL;
    return 0;
}

static void feed(weir_bytes input, size_t step)
{
    while (input.len) {
        weir_bytes piece = weir_bytes_take(&input, step);
        weir_embedded_feed(embedded, weir_msg_of_bytes(&piece));
    }
}

static void expect_output(weir_bytes expected)
{
    weir_buf output = {0};
    assert_int_equal(weir_embedded_take_output(embedded, &output), 0);
    assert_int_equal(output.bytes.len, expected.len);
    assert_true(weir_bytes_equal(&output.bytes, &expected));
    weir_buf_release(&output);
}

static void expect_abort(int code, const char *words)
{
    weir_error error;
    int reported = weir_embedded_take_error(embedded, &error);
    expect_words(&error, words);
    assert_int_equal(reported, code);
    assert_int_equal(weir_channel_close_reason(channel), code);
    assert_int_equal(weir_embedded_take_error(embedded, &error), 0);
    assert_int_equal(result.activations, 0);
    assert_string_equal(result.input, "");
}

static void tunnels_say_the_right_bytes(void **unused)
{
    const struct {
        weir_stage stage;
        weir_bytes replies, requests;
    } cases[] = {
        {weir_socks5_tunnel(&WEIR_TUNNEL(.target = "127.0.0.2:80")), BYTES("\5\0" SOCKS_SUCCESS "hello"),
         BYTES("\5\1\0\5\1\0\1\177\0\0\2\0Pearly")},
        {weir_socks5_tunnel(&WEIR_TUNNEL(.target = "[::1]:80")),
         BYTES("\5\0\5\0\0\0040123456789abcdef\0\0hello"),
         BYTES("\5\1\0\5\1\0\4\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0Pearly")},
        {weir_socks5_tunnel(&WEIR_TUNNEL(.target = " DB.test:80", .username = "me", .password = "pw")),
         BYTES("\5\2\1\0\5\0\0\3\1x\0\0hello"), BYTES("\5\2\0\2\1\2me\2pw\5\1\0\3\7db.test\0Pearly")},
        {weir_http_tunnel(&WEIR_TUNNEL(.target = "[::1]:80")),
         BYTES("HTTP/1.1 100 Continue\r\n\r\nHTTP/1.0 200\nContent-Length: 3\n\nhello"),
         BYTES("CONNECT [::1]:80 HTTP/1.1\r\nHost: [::1]:80\r\n\r\nearly")},
        {weir_http_tunnel(
             &WEIR_TUNNEL(.target = "db.test:80", .username = "Aladdin", .password = "open sesame")),
         BYTES("HTTP/1.1 200 OK\r\n\r\nhello"),
         BYTES("CONNECT db.test:80 HTTP/1.1\r\nHost: db.test:80\r\n"
               "Proxy-Authorization: Basic QWxhZGRpbjpvcGVuIHNlc2FtZQ==\r\n\r\nearly")},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        for (size_t step = 1; step <= cases[i].replies.len; step++) {
            embed(cases[i].stage);
            assert_int_equal(weir_channel_write(channel, weir_msg_of_bytes(&BYTES("early"))), 0);
            assert_int_equal(weir_channel_shutdown(channel), 0);
            assert_false(weir_embedded_output_ended(embedded) || result.activations);
            feed(cases[i].replies, step);
            expect_output(cases[i].requests);
            assert_true(weir_embedded_output_ended(embedded));
            assert_int_equal(result.activations, 1);
            assert_string_equal(result.input, "hello");
            assert_null(weir_pipeline_find_handler(channel, cases[i].stage.handler));
        }
    }
}

static void bad_input_is_named_and_aborts(void **unused)
{
    const weir_tunnel_options options = WEIR_TUNNEL(.target = "db.test:80");
    weir_stage socks = weir_socks5_tunnel(&options), http = weir_http_tunnel(&options),
               header = weir_proxy_protocol(NULL);
    const struct {
        weir_stage stage;
        weir_bytes input;
        int code;
        const char *words;
    } cases[] = {
        {socks, BYTES("HTTP/1.1 400"), WEIR_EPROTO, "SOCKS5 tunnel to db.test:80: the reply is not SOCKS5"},
        {socks, BYTES("\5\377"), -EACCES, "wants credentials"},
        {socks, BYTES("\5\1"), WEIR_EPROTO, "was not offered"},
        {socks, BYTES("\5\0\5\4"), -EHOSTUNREACH, "answered 4"},
        {socks, BYTES("\5\0\5\77"), WEIR_EPROTO, "answered 63"},
        {socks, BYTES("\5\0\5\0\0\2\0"), WEIR_EPROTO, "type 2"},
        {socks, BYTES("\5\0\5\0\0\1\0"), WEIR_ETRUNCATED, "the proxy closed"},
        {http, BYTES("HTTP/1.1 407 Who?\r\n"), -EACCES, "\"HTTP/1.1 407 Who?\""},
        {http, BYTES("HTTP/1.1 502 No\r\n"), -ECONNREFUSED, "502"},
        {http, BYTES("HTTP/1.1 2000\r\n"), WEIR_EPROTO, "2000"},
        {http, BYTES("SSH-2.0-\33x\r\n"), WEIR_EPROTO, "SSH-2.0-?x"},
        {http, BYTES("HTTP/1.1 200 OK\r\n"), WEIR_ETRUNCATED, "the proxy closed"},
        {header, BYTES("GET / HTTP/1.1\r\n"), WEIR_EPROTO, "does not begin with one"},
        {header, BYTES("PROXY TCP4 1.2.3.4 5.6.7.8 1 2\n"), WEIR_EPROTO, "CRLF"},
        {header, BYTES("PROXY UDP4 1.2.3.4 5.6.7.8 1 2\r\n"), WEIR_EPROTO, "protocol is not"},
        {header, BYTES("PROXY TCP4 1.2.3.4 5.6.7.8 1\r\n"), WEIR_EPROTO, "two ports"},
        {header, BYTES("PROXY TCP4 ::1 5.6.7.8 1 2\r\n"), WEIR_EPROTO, "source's"},
        {header, BYTES("PROXY TCP4 1.2.3.4 5.6.7.8 1 65536\r\n"), WEIR_EPROTO, "destination's"},
        {header, BYTES("PROXY TCP4 1.2"), WEIR_ETRUNCATED, "ends inside it"},
        {header, BYTES(V2 "\x31\x11\0\0"), WEIR_EPROTO, "version"},
        {header, BYTES(V2 "\x21\x41\0\0"), WEIR_EPROTO, "family"},
        {header, BYTES(V2 "\x21\x11\0\4abcd"), WEIR_EPROTO, "too short"},
        {header, BYTES(V2 "\x21\x11\0\17abcdefghijkl\1\0\1"), WEIR_EPROTO, "runs past"},
    };
    for (size_t i = 0; i < 2 * COUNT(cases); i++) {
        embed(cases[i / 2].stage);
        feed(cases[i / 2].input, i % 2 ? 1 : SIZE_MAX);
        weir_embedded_end_input(embedded);
        expect_abort(cases[i / 2].code, cases[i / 2].words);
    }
}

static void waits_and_sizes_are_limited(void **unused)
{
    embed(weir_socks5_tunnel(&WEIR_TUNNEL(.target = "db.test:80")));
    weir_embedded_advance(embedded, 29999);
    feed(BYTES("\5\0"), 1);
    weir_embedded_advance(embedded, 1);
    expect_abort(WEIR_ETIMEDOUT, "waiting for the proxy");

    embed(weir_socks5_tunnel(&WEIR_TUNNEL(.target = "db.test:80")));
    for (int i = 0; i < 3000; i++)
        assert_int_equal(weir_channel_write_text(channel, ""), 0);
    assert_false(weir_channel_is_writable(channel));

    embed(weir_proxy_protocol(&WEIR_PROXY_PROTOCOL(.timeout_ms = 7)));
    weir_embedded_advance(embedded, 7);
    expect_abort(WEIR_ETIMEDOUT, "PROXY header");

    embed(weir_http_tunnel(&WEIR_TUNNEL(.target = "db.test:80")));
    for (int i = 0; i < 5000; i++)
        feed(BYTES("HTTP/1.1 100\n\n"), SIZE_MAX);
    expect_abort(WEIR_ETOOLONG, "64 KiB");

    embed(weir_proxy_protocol(NULL));
    for (int i = 0; i < 8; i++)
        feed(BYTES("PROXY UNKNOWN "), SIZE_MAX);
    expect_abort(WEIR_EPROTO, "107 bytes");
}

static void bad_tunnel_options_are_named(void **unused)
{
    char long_text[257] = {0};
    memset(long_text, 'x', 256);
    const struct {
        const weir_tunnel_options *options;
        const char *words;
    } cases[] = {
        {NULL, "with a target"},
        {&WEIR_TUNNEL(.target = "db\r\nX-Extra:80"), "a host name has only"},
        {&WEIR_TUNNEL(.target = "unix:/run/db"), "needs a host and a port"},
        {&WEIR_TUNNEL(.target = "db:80", .username = long_text), "over 255"},
        {&WEIR_TUNNEL(.target = "db:80", .password = "pw"), "needs a username"},
        {&WEIR_TUNNEL(.target = "db:80", .username = "a:b"), "colon"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        weir_error error;
        assert_int_equal(try_embed(weir_http_tunnel(cases[i].options), &error), WEIR_EINVAL);
        expect_words(&error, cases[i].words);
    }
}

static void expect_addresses(weir_channel *of, const char *peer, const char *local)
{
    weir_address address = {0};
    weir_channel_peer_address(of, &address);
    assert_string_equal(weir_address_text(&address).text, peer);
    weir_channel_local_address(of, &address);
    assert_string_equal(weir_address_text(&address).text, local);
}

static void a_proxy_header_sets_the_addresses(void **unused)
{
    uint8_t unix_header[16 + 216 + 5] = V2 "\x21\x31\0\xd8/run/client";
    memcpy(unix_header + 16 + 108, "\0server", 8);
    memcpy(unix_header + 16 + 216, BYTES("hello").data, 5);
    const struct {
        weir_bytes input;
        const char *peer, *local;
    } cases[] = {
        {BYTES("PROXY TCP4 192.0.2.1 192.0.2.2 65535 0\r\nhello"), "192.0.2.1:65535", "192.0.2.2:0"},
        {BYTES("PROXY TCP6 2001:DB8::1 ::1 1 2\r\nhello"), "[2001:db8::1]:1", "[::1]:2"},
        {BYTES("PROXY UNKNOWN whatever\r\nhello"), "", ""},
        {BYTES(V2 "\x21\x11\0\17\300\0\2\1\300\0\2\2\1\0\0P\4\0\0hello"), "192.0.2.1:256", "192.0.2.2:80"},
        {BYTES(V2 "\x20\x11\0\3abchello"), "", ""},
        {weir_bytes_of(unix_header, sizeof unix_header), "unix:/run/client", "unix:@server"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        for (size_t step = 1; step < 1000; step *= 3) {
            embed(weir_proxy_protocol(NULL));
            feed(cases[i].input, step);
            assert_int_equal(result.activations, 1);
            assert_string_equal(result.input, "hello");
            expect_addresses(channel, cases[i].peer, cases[i].local);
        }
    }
}

static void a_health_check_is_no_error(void **unused)
{
    embed(weir_proxy_protocol(NULL));
    weir_embedded_end_input(embedded);
    assert_int_equal(weir_embedded_take_error(embedded, &(weir_error){0}), 0);
    assert_false(weir_channel_is_open(channel));
}

/* Real proxies */

static pid_t proxies[2];

/* Runs a shell command, in which $PORT is the port to listen on, and `configuration` is /dev/stdin. The port
 * is held meanwhile, by a socket that lets the proxy bind too. */
static int start_proxy(const char *command, const char *configuration)
{
    int port, holder = peer_reserve_port(&port), input = memfd_create("configuration", 0);
    assert_int_equal(setsockopt(holder, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)), 0);
    char script[1024];
    snprintf(script, sizeof script,
             "PATH=$PATH:/usr/sbin PORT=%d; cat >&%d <<END\n%s\nEND\nexec %s <&%d >/dev/null 2>&1", port,
             input, configuration, command, input);
    pid_t *pid = &proxies[proxies[0] != 0];
    assert_int_equal(posix_spawnp(pid, "bash", NULL, NULL, (char *[]){"bash", "-c", script, NULL}, environ),
                     0);
    int probe;
    TURN_UNTIL((probe = peer_try_connect("127.0.0.1", port)) >= 0 || waitpid(*pid, NULL, WNOHANG));
    if (probe < 0) {
        *pid = 0;
        fail_msg("%s did not start: see packages/test.txt", command);
    }
    close(probe);
    close(input);
    close(holder);
    return port;
}

static int stop_proxies(void **unused)
{
    for (size_t i = 0; i < COUNT(proxies) && proxies[i]; i++) {
        kill(proxies[i], SIGKILL);
        waitpid(proxies[i], NULL, 0);
        proxies[i] = 0;
    }
    forget(&result);
    return stop_loop(unused);
}

static void connect_through(int port, weir_stage first, weir_stage second)
{
    stages[0] = first;
    stages[1] = second;
    forget(&result);
    result = (struct result){0};
    assert_int_equal(weir_connect(&WEIR_CLIENT(.address = LOOPBACK(port), .loop = loop, .setup = add_stages,
                                               .handler = &recorder, .done = record, .arg = &result),
                                  NULL, NULL),
                     0);
    TURN_UNTIL(result.calls);
}

static void expect_conversation(int listener)
{
    expect_channel(&result);
    int server = accept_next(listener);
    peer_send_text(server, "hello");
    TURN_UNTIL(strcmp(result.input, "hello") == 0);
    assert_int_equal(weir_channel_write(result.channel, weir_msg_of_bytes(&BYTES("hi"))), 0);
    expect_text(server, "hi");
    close(server);
    TURN_UNTIL(result.removed);
}

#define LOGIN(target_, password_) &WEIR_TUNNEL(.target = (target_), .username = "me", .password = (password_))

static void tunnels_pass_through_microsocks_and_tinyproxy(void **unused)
{
    skip_on_bare_machine();
    int ports[] = {start_proxy("microsocks -i 127.0.0.1 -p $PORT -u me -P secret", ""),
                   start_proxy("tinyproxy -d -c /dev/stdin",
                               "Listen 127.0.0.1\nPort $PORT\nTimeout 60\nBasicAuth me secret")};
    weir_stage (*tunnels[])(const weir_tunnel_options *) = {weir_socks5_tunnel, weir_http_tunnel}, none = {0};
    int port, closed_port, listener = peer_listen(&port), reserved = peer_reserve_port(&closed_port);
    for (int i = 0; i < 2; i++) {
        connect_through(ports[i], tunnels[i](LOGIN(LOOPBACK(port), "secret")), none);
        expect_conversation(listener);
        /* This goes as a name, and is 127.0.0.1 to the proxy's libc, without a look-up. */
        connect_through(ports[i], tunnels[i](LOGIN(at("0x7f000001", port).text, "secret")), none);
        expect_conversation(listener);
        connect_through(ports[i], tunnels[i](LOGIN(LOOPBACK(ports[!i]), "secret")),
                        tunnels[!i](LOGIN(LOOPBACK(port), "secret")));
        expect_conversation(listener);

        connect_through(ports[i], tunnels[i](LOGIN(LOOPBACK(port), "wrong")), none);
        assert_int_equal(result.error.code, -EACCES);
        connect_through(ports[i], tunnels[i](&WEIR_TUNNEL(.target = LOOPBACK(port))), none);
        assert_int_equal(result.error.code, -EACCES);
        connect_through(ports[i], tunnels[i](LOGIN(LOOPBACK(closed_port), "secret")), none);
        assert_int_equal(result.error.code, -ECONNREFUSED);
        expect_words(&result.error, LOOPBACK(ports[i]));
        expect_words(&result.error, LOOPBACK(closed_port));
    }
    close(listener);
    close(reserved);
}

/* Answers the first read with the addresses and the id that the header gave. */
static int describe(weir_ctx *ctx, weir_msg msg)
{
    weir_channel *client = weir_ctx_channel(ctx);
    weir_address peer, local;
    weir_bytes id = BYTES("none");
    assert_true(weir_bytes_equal_text(weir_msg_bytes(msg), "?"));
    assert_int_equal(weir_channel_peer_address(client, &peer), 0);
    assert_int_equal(weir_channel_local_address(client, &local), 0);
    assert_int_equal(weir_proxy_protocol_tlv(client, WEIR_PROXY_TLV_ALPN, &id), WEIR_ENOENT);
    weir_proxy_protocol_tlv(client, WEIR_PROXY_TLV_UNIQUE_ID, &id);
    return weir_ctx_printf(ctx, "%s %s %.*s", weir_address_text(&peer).text, weir_address_text(&local).text,
                           (int)id.len, (const char *)id.data);
}

static void a_server_behind_haproxy_sees_the_client(void **unused)
{
    skip_on_bare_machine();
    static const weir_handler describer = WEIR_HANDLER(.name = "describer", .read = describe);
    static const char *const versions[] = {"send-proxy", "send-proxy-v2 proxy-v2-options crc32c,unique-id"};
    weir_server *server;
    stages[0] = weir_proxy_protocol(NULL);
    stages[1] = weir_stage_of(&describer, NULL);
    assert_int_equal(
        weir_server_start(&WEIR_SERVER(.address = "127.0.0.1:0", .setup = add_stages, .workers = group),
                          &server, NULL),
        0);
    for (int i = 0; i < 2; i++) {
        char text[512];
        snprintf(
            text, sizeof text,
            "global\n nbthread 1\n maxconn 16\nlisten front\n bind 127.0.0.1:$PORT\n unique-id-format id7\n"
            " server weir %s %s",
            weir_address_text(weir_server_address(server)).text, versions[i]);
        int port = start_proxy("haproxy -db -f /dev/stdin", text), client = peer_connect(port);
        peer_send_text(client, "?");
        snprintf(text, sizeof text, "127.0.0.1:%d 127.0.0.1:%d %s", peer_local_port(client), port,
                 i ? "id7" : "none");
        expect_text(client, text);
        close(client);
    }
    weir_server_free(server);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(tunnels_say_the_right_bytes, free_embedded),
        cmocka_unit_test_teardown(bad_input_is_named_and_aborts, free_embedded),
        cmocka_unit_test_teardown(waits_and_sizes_are_limited, free_embedded),
        cmocka_unit_test_teardown(bad_tunnel_options_are_named, free_embedded),
        cmocka_unit_test_teardown(a_proxy_header_sets_the_addresses, free_embedded),
        cmocka_unit_test_teardown(a_health_check_is_no_error, free_embedded),
        cmocka_unit_test_setup_teardown(tunnels_pass_through_microsocks_and_tinyproxy, start_loop,
                                        stop_proxies),
        cmocka_unit_test_setup_teardown(a_server_behind_haproxy_sees_the_client, start_loop, stop_proxies),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
