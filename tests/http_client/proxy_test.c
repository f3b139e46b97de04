/* proxy_test.c: what a proxy is sent, and which requests go to one. transports: epoll io_uring
 *
 * The scene's listener is the proxy. Names end in .test, and are never resolved. */
#include "http_client/scene.h"

#include <stdlib.h>
#include <weir/http.h>

static char proxy[100];

static const char *proxy_with(const char *prefix)
{
    snprintf(proxy, sizeof proxy, "%s127.0.0.1:%d", prefix, scene.port);
    return proxy;
}

static void aim_at(const char *url)
{
    snprintf(scene.url, sizeof scene.url, "%s", url);
}

static void expect_bytes(int peer, const char *bytes, size_t len)
{
    char got[64];
    receive_bytes(peer, got, len);
    assert_memory_equal(got, bytes, len);
}

static void an_http_proxy_gets_whole_urls_and_its_credentials(void **state)
{
    struct result result = {0};
    make_client(.proxy = proxy_with(" HTTP://ann:p%40ss@"));
    aim_at("http://Shop.test?q");
    fetch(&result, );
    int peer = accept_request();
    expect_request("GET http://shop.test/?q HTTP/1.1\r\nHost: Shop.test\r\nAccept-Encoding: gzip\r\n"
                   "Proxy-Authorization: Basic YW5uOnBAc3M=\r\n\r\n");
    peer_send_text(peer, "HTTP/1.1 407 Who\r\nContent-Length: 0\r\n\r\n");
    expect(&result, 407, "");
}

static void an_upgrade_takes_a_tunnel_and_the_origin_sees_no_credentials(void **state)
{
    struct result result = {0};
    make_client(.proxy = proxy_with("ann:x@"));
    aim_at("ws://chat.test:81/room");
    for (int refused = 0; refused < 2; refused++) {
        fetch(&result, .request = &WEIR_HTTP_REQUEST(.fields = FIELDS(FIELD("Upgrade", "x"))));
        int peer = accept_request();
        assert_non_null(strstr(scene.request, "CONNECT chat.test:81 HTTP/1.1\r\n"));
        assert_non_null(strstr(scene.request, "Basic YW5uOng="));
        peer_send_text(peer, refused ? "HTTP/1.1 403 No\r\n\r\n" : OK "\r\n");
        if (refused)
            break;
        take_request(peer);
        expect_request(
            "GET /room HTTP/1.1\r\nHost: chat.test:81\r\nUpgrade: x\r\nAccept-Encoding: gzip\r\n\r\n");
        peer_send_text(peer, "HTTP/1.1 101 S\r\n\r\n");
        expect(&result, 101, "");
    }
    expect(&result, -EACCES, "proxy for chat.test:81");
    assert_int_equal(result.outcome.phase, WEIR_HTTP_HANDSHAKING);
    assert_false(result.outcome.maybe_processed);
}

static void a_socks_proxy_resolves_the_name(void **state)
{
    struct result result = {0};
    make_client(.proxy = proxy_with("socks5://"));
    aim_at("http://a.test/p");
    fetch(&result, );
    int peer = accept_from(scene.listener);
    expect_bytes(peer, "\5\1\0", 3);
    peer_send(peer, "\5\0", 2);
    expect_bytes(peer, "\5\1\0\3\6a.test\0\x50", 13);
    peer_send(peer, "\5\0\0\1\0\0\0\0\0\0", 10);
    take_request(peer);
    expect_request("GET /p HTTP/1.1\r\nHost: a.test\r\nAccept-Encoding: gzip\r\n\r\n");
    peer_send_text(peer, ANSWER("a"));
    expect(&result, 200, "a");
}

/* The request's address is the listener too, so only its first line tells which way it came. */
static bool is_proxied(const char *host)
{
    struct result result = {0};
    char address[32];
    snprintf(address, sizeof address, "127.0.0.1:%d", scene.port);
    snprintf(scene.url, sizeof scene.url, "http://%s/", host);
    fetch(&result, .address = address);
    reset_peer(accept_request());
    expect(&result, -ECONNRESET, "");
    weir_http_client_free(scene.client);
    scene.client = NULL;
    return strncmp(scene.request, "CONNECT ", 8) == 0;
}

static void exceptions_are_reached_directly(void **state)
{
    static const struct {
        const char *list, *host;
        bool proxied;
    } cases[] = {
        {"", "a.test", true},
        {"*", "a.test", false},
        {"x.test, A.Test ,y", "a.TEST", false},
        {"a.test", "b.a.test", false},
        {".a.test", "a.test", false},
        {"*.a.test.", "b.a.test", false},
        {"a.test", "ba.test", true},
        {"b.a.test", "a.test", true},
        {"a.test:81", "a.test:81", false},
        {"a.test:81", "a.test", true},
        {"127.0.0.2", "127.0.0.2", false},
        {"0.0.2", "127.0.0.2", true},
        {"127.0.0.0/30", "127.0.0.3", false},
        {"127.0.0.0/30", "127.0.0.4", true},
        {"127.0.0.0/99,.,:,/,[", "127.0.0.4", true},
        {"0::1", "[::1]", false},
        {"[::1]:81", "[::1]:81", false},
        {"::/127", "[::1]", false},
        {"0.0.0.0/0", "[::1]", true},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        make_client(.proxy = proxy_with(""), .no_proxy = cases[i].list);
        if (is_proxied(cases[i].host) != cases[i].proxied)
            fail_msg("\"%s\" is wrong about %s", cases[i].list, cases[i].host);
    }
}

static void the_environment_is_read_only_when_asked(void **state)
{
    static const char *const names[] = {"http_proxy",  "HTTP_PROXY", "https_proxy",
                                        "HTTPS_PROXY", "all_proxy",  "ALL_PROXY",
                                        "no_proxy",    "NO_PROXY",   "REQUEST_METHOD"};
    static const struct {
        const char *proxy_name, *other_name, *other_value;
        bool proxied;
    } cases[] = {
        {"http_proxy", .proxied = true},
        {"HTTP_PROXY", .proxied = true},
        {"ALL_PROXY", "http_proxy", "", true},
        {"https_proxy", .proxied = false},
        {"http_proxy", "NO_PROXY", "test", false},
        {"HTTP_PROXY", "REQUEST_METHOD", "GET", false},
        {"http_proxy", "REQUEST_METHOD", "GET", true},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        for (size_t j = 0; j < COUNT_OF(names); j++)
            unsetenv(names[j]);
        setenv(cases[i].proxy_name, proxy_with("http://"), 1);
        if (cases[i].other_name)
            setenv(cases[i].other_name, cases[i].other_value, 1);
        make_client(.proxy_from_environment = true);
        if (is_proxied("a.test") != cases[i].proxied)
            fail_msg("case %zu, with %s", i, cases[i].proxy_name);
    }
    make_client();
    assert_false(is_proxied("a.test"));
    make_client(.proxy_from_environment = true, .proxy = "");
    assert_false(is_proxied("a.test"));
}

static void a_bad_proxy_is_refused_and_its_password_not_shown(void **state)
{
    static const struct {
        const char *proxy, *text;
    } cases[] = {{"https://a:secret@p", "only http:// and socks5://"},
                 {"socks4://p", "only http:// and socks5://"},
                 {"http://a:secret%zz@p", "badly encoded"},
                 {"http://:secret@p", "missing"},
                 {"http://a:secret@p:0", "bad host or port"},
                 {"http://a:secret", "bad host or port"},
                 {"http://", "bad host or port"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        weir_error error = {0};
        weir_http_client_new(&WEIR_HTTP_CLIENT(.loop = scene.loop, .proxy = cases[i].proxy), &scene.client,
                             &error);
        if (error.code != WEIR_EINVAL || !strstr(error.message, cases[i].text) ||
            strstr(error.message, "secret"))
            fail_msg("%s gave \"%s\"", cases[i].proxy, error.message);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scene_test(an_http_proxy_gets_whole_urls_and_its_credentials),
        scene_test(an_upgrade_takes_a_tunnel_and_the_origin_sees_no_credentials),
        scene_test(a_socks_proxy_resolves_the_name),
        scene_test(exceptions_are_reached_directly),
        scene_test(the_environment_is_read_only_when_asked),
        scene_test(a_bad_proxy_is_refused_and_its_password_not_shown),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
