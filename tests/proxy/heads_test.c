/* heads_test.c: what the proxy changes in heads and trailers, what it refuses, and its hooks. */
#include "proxy/scene.h"

#include <weir/http.h>

#define LINE "GET /p HTTP/1.1\r\nHost: site\r\n"

static void expect_forwarded(const char *sent, const char *seen)
{
    int client = ask(sent), upstream = take_request();
    assert_string_equal(scene.head, seen);
    peer_send_text(upstream, OK "Connection: close\r\nContent-Length: 0\r\n\r\n");
    expect_status(client, 200);
    drop_peer(upstream, false);
}

static void start_one(void)
{
    open_origins("0");
    start("0");
}

static void fields_of_one_hop_stay_behind(void **state)
{
    start_one();
    expect_forwarded(LINE
                     "Connection: keep-alive, x-HOP\r\nX-Hop: 1\r\nKeep-Alive: 5\r\nTE: gzip\r\nX-End: 2\r\n"
                     "Proxy-Authorization: Basic eA==\r\nProxy-Connection: close\r\n\r\n",
                     LINE "X-End: 2\r\n" ADDED "\r\n");
    expect_forwarded(LINE "TE: gzip, Trailers\r\nConnection: TE\r\n\r\n",
                     LINE ADDED "TE: trailers\r\nConnection: TE\r\n\r\n");
    int client = ask(GET), upstream = take_request();
    peer_send_text(upstream, "HTTP/1.1 103 Early Hints\r\nLink: </a>\r\n\r\n"
                             "HTTP/1.1 203 Fine\r\nConnection: X-Hop, close\r\nX-Hop: 1\r\nSet-Cookie: a\r\n"
                             "Upgrade: h2\r\nSet-Cookie: b\r\nContent-Length: 0\r\n\r\n");
    peer_expect_text(client, "HTTP/1.1 103 Early Hints\r\nLink: </a>\r\n\r\n");
    take_head(client);
    assert_string_equal(scene.head,
                        "HTTP/1.1 203 Fine\r\nSet-Cookie: a\r\nSet-Cookie: b\r\nContent-Length: 0\r\n\r\n");
}

#define CLAIMS                                                                                               \
    "X-Forwarded-For: 1.1.1.1\r\nx-forwarded-for: 2.2.2.2, 3.3.3.3\r\nX-Forwarded-Proto: https\r\n"          \
    "X-Forwarded-Host: other\r\nX-Forwarded-Port: 1\r\nX_Forwarded_For: 4.4.4.4\r\nForwarded: "              \
    "for=5.5.5.5\r\n"

static void a_client_cannot_say_who_it_is(void **state)
{
    start_one();
    expect_forwarded(LINE CLAIMS "\r\n", LINE
                     "X-Forwarded-For: 1.1.1.1, 2.2.2.2, 3.3.3.3, 127.0.0.1\r\nX-Forwarded-Proto: http\r\n"
                     "X-Forwarded-Host: site\r\nVia: 1.1 weir\r\n\r\n");
    expect_forwarded(
        "GET https://site/p HTTP/1.1\r\nHost: other\r\nConnection: X-Forwarded-For, Host\r\n\r\n",
        LINE ADDED "\r\n");
}

static void forwarded_alone_keeps_no_claim(void **state)
{
    scene.proxy.forwarding = WEIR_HTTP_FORWARDED;
    start_one();
    expect_forwarded(LINE CLAIMS "\r\n",
                     LINE "Forwarded: for=127.0.0.1;proto=http;host=\"site\"\r\nVia: 1.1 weir\r\n\r\n");
}

static void a_trusted_client_is_believed(void **state)
{
    scene.proxy = WEIR_HTTP_PROXY(.forwarding = WEIR_HTTP_FORWARDED_BOTH, .trusts_client = true);
    start_one();
    expect_forwarded(
        LINE CLAIMS "\r\n",
        LINE "X-Forwarded-Proto: https\r\nX-Forwarded-Host: other\r\nX-Forwarded-Port: 1\r\n"
             "X-Forwarded-For: 1.1.1.1, 2.2.2.2, 3.3.3.3, 127.0.0.1\r\n"
             "Forwarded: for=5.5.5.5, for=127.0.0.1;proto=http;host=\"site\"\r\nVia: 1.1 weir\r\n\r\n");
}

static void a_long_head_gets_through_whole(void **state)
{
    start_one();
    char sent[8000] = LINE, seen[8000] = LINE, *to = sent + strlen(LINE), *from = seen + strlen(LINE);
    for (int i = 0; i < 100; i++) {
        to += sprintf(to, "X-%d: %d\r\nX-Forwarded-For: 10.0.0.%d\r\n", i, i, i);
        from += sprintf(from, "X-%d: %d\r\n", i, i);
    }
    from = stpcpy(from, "X-Forwarded-For: ");
    for (int i = 0; i < 100; i++)
        from += sprintf(from, "10.0.0.%d, ", i);
    stpcpy(to, "\r\n");
    stpcpy(from, &(ADDED "\r\n")[strlen("X-Forwarded-For: ")]);
    expect_forwarded(sent, seen);
}

static void what_could_be_framed_in_two_ways_is_refused(void **state)
{
    static const struct {
        const char *fields;
        int status;
    } rows[] = {
        {"Content-Length: 5\r\nTransfer-Encoding: chunked", 400},
        {"Content-Length: 5\r\nContent-Length: 6", 400},
        {"Content-Length: +5", 400},
        {"Content-Length : 5", 400},
        {"Transfer-Encoding: chunked, identity", 400},
        {"Transfer-Encoding: xchunked", 400},
        {"Transfer-Encoding: gzip, chunked", 501},
        {"Transfer-Encoding:\r\n chunked", 400},
        {"X: a\rTransfer-Encoding: chunked", 400},
        {"Content-Length: 5\r\nTransfer_Encoding: chunked", 400},
        {"Content_Length: 5", 400},
        {"content.length: 5", 400},
        {"Host: other", 400},
    };
    start_one();
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        char text[200];
        snprintf(text, sizeof text, "POST /p HTTP/1.1\r\nHost: site\r\n%s\r\n\r\n0\r\n\r\n", rows[i].fields);
        expect_status(ask(text), rows[i].status);
    }
    expect_status(ask("CONNECT site:443 HTTP/1.1\r\nHost: site:443\r\n\r\n"), 501);
    assert_false(any_request_within(0));
}

static void the_proxy_does_its_own_framing(void **state)
{
    start_one();
    int client = ask("POST /p HTTP/1.1\nHost: site\nContent-Length: 02, 2\nConnection: Content-Length\n\nab");
    int upstream = take_request();
    assert_string_equal(scene.head, "POST /p HTTP/1.1\r\nHost: site\r\n" ADDED "Content-Length: 2\r\n\r\n");
    peer_expect_text(upstream, "ab");
    peer_send_text(upstream, EMPTY_OK);
    expect_status(client, 200);

    peer_send_text(client,
                   "POST /p HTTP/1.1\r\nHost: site\r\nTransfer-Encoding: CHUNKED\r\n\r\n002;x=\"y\"\r\nab\r\n"
                   "0\r\nX-Sum: 1\r\nX-Forwarded-For: 1.1.1.1\r\nContent-Length: 9\r\n\r\n");
    upstream = take_request();
    peer_expect_text(upstream, "2\r\nab\r\n0\r\nX-Sum: 1\r\n\r\n");
    peer_send_text(upstream, OK "Transfer-Encoding: chunked\r\n\r\n1\r\nc\r\n0\r\nX-Sum: 2\r\n\r\n");
    take_head(client);
    peer_expect_text(client, "1\r\nc\r\n0\r\nX-Sum: 2\r\n\r\n");

    /* A bad chunk never lets the request look whole. */
    peer_send_text(client, "POST /p HTTP/1.1\r\nHost: site\r\nTransfer-Encoding: chunked\r\n\r\n1\r\na\r\n");
    upstream = take_request();
    peer_expect_text(upstream, "1\r\na\r\n");
    peer_send_text(client, "0\n\r\n");
    expect_status(client, 400);
    assert_int_equal(peer_expect_closed(upstream), 0);
}

static void a_body_that_may_go_unread_ends_its_connection(void **state)
{
    start_one();
    int client = ask(LINE "Content-Length: 2\r\n\r\nab"), upstream = take_request();
    assert_string_equal(scene.head, LINE ADDED "Connection: close\r\nContent-Length: 2\r\n\r\n");
    peer_expect_text(upstream, "ab");
    peer_send_text(upstream, EMPTY_OK);
    expect_status(client, 200);
    peer_expect_closed(upstream);
}

static void only_a_safe_upgrade_is_offered(void **state)
{
    start_one();
    expect_forwarded(LINE "Connection: Upgrade, HTTP2-Settings\r\nUpgrade: h2c\r\nHTTP2-Settings: AA\r\n\r\n",
                     LINE ADDED "\r\n");
    expect_forwarded(LINE "Connection: Upgrade\r\nUpgrade: websocket, H2C\r\n\r\n", LINE ADDED "\r\n");
    expect_forwarded(LINE "Upgrade: websocket\r\n\r\n", LINE ADDED "\r\n");
    /* It is refused, so what follows is a request like any other. */
    int client = ask(LINE "Connection: Upgrade\r\nUpgrade: chat\r\n\r\n" GET), upstream = take_request();
    assert_string_equal(scene.head, LINE ADDED "Upgrade: chat\r\nConnection: Upgrade\r\n\r\n");
    peer_send_text(upstream, EMPTY_OK);
    expect_status(client, 200);
    upstream = take_request();
    assert_string_equal(scene.head, LINE ADDED "\r\n");
    peer_send_text(upstream, "HTTP/1.1 101 Switching Protocols\r\nUpgrade: chat\r\n\r\n");
    expect_status(client, 502);
}

static int choose(weir_ctx *ctx, const weir_http_request *request, weir_http_upstreams **upstreams,
                  weir_bytes *key, void *other)
{
    if (weir_http_find(request->fields, "x-other"))
        *upstreams = other;
    return weir_http_find(request->fields, "x-deny")    ? 403
           : weir_http_find(request->fields, "x-break") ? WEIR_ENOTSUP
                                                        : 0;
}

static int edit_request(weir_ctx *ctx, weir_http_request *request, weir_http_edit *fields, void *arg)
{
    weir_bytes_skip(&request->target, strlen("/api"));
    request->authority = weir_bytes_of(NULL, 0);
    int err = weir_http_edit_drop(fields, "via");
    const char *user = weir_http_find(fields->fields, "x-bad") ? "a\r\nb" : "ann";
    return err ? err : weir_http_edit_add(fields, weir_http_field_of("X-User", user));
}

static int edit_response(weir_ctx *ctx, weir_http_response *response, weir_http_edit *fields, void *arg)
{
    if (response->status == 500)
        return 503;
    response->status = 202;
    return weir_http_edit_drop(fields, "x-secret");
}

static void hooks_choose_and_edit(void **state)
{
    weir_http_upstreams *other;
    assert_int_equal(weir_http_upstreams_new(&WEIR_HTTP_UPSTREAMS(.urls = urls_of("21")), &other, NULL), 0);
    scene.proxy =
        WEIR_HTTP_PROXY(.choose = choose, .edit_request = edit_request, .edit_response = edit_response,
                        .arg = other, .forwarding = WEIR_HTTP_FORWARDED_NONE);
    open_origins("01");
    start("0");
    /* The authority is that of the member which the request ends up at. */
    int client = ask("GET /api/p HTTP/1.1\r\nHost: site\r\nX-Other: 1\r\n\r\n"), upstream = take_request();
    char expected[200];
    snprintf(expected, sizeof expected,
             "GET /p HTTP/1.1\r\nHost: 127.0.0.1:%d\r\nX-Other: 1\r\nX-User: ann\r\n\r\n",
             scene.origins[1].port);
    assert_string_equal(scene.head, expected);
    peer_send_text(upstream, OK "X-Secret: 1\r\nContent-Length: 0\r\n\r\n");
    take_head(client);
    assert_string_equal(scene.head, "HTTP/1.1 202 Accepted\r\nContent-Length: 0\r\n\r\n");

    peer_send_text(client, LINE "X-Deny: 1\r\n\r\n" LINE "X-Break: 1\r\n\r\n" LINE "X-Bad: 1\r\n\r\n" GET);
    expect_status(client, 403);
    expect_status(client, 500);
    expect_status(client, 500);
    log_capture_expect("`choose` failed");
    upstream = take_request();
    assert_int_equal(origin_of(upstream), 0);
    peer_send_text(upstream, "HTTP/1.1 500 Oops\r\nContent-Length: 5\r\n\r\ntrace");
    expect_status(client, 503);
    weir_http_upstreams_free(other);
}

static void a_101_must_name_a_safe_protocol(void **state)
{
    static const char *const answers[] = {"HTTP/1.1 101 Go\r\n\r\n",
                                          "HTTP/1.1 101 Go\r\nConnection: upgrade\r\nUpgrade: h2c\r\n\r\n"};
    start_one();
    for (size_t i = 0; i < COUNT_OF(answers); i++) {
        int client = ask(LINE "Connection: upgrade\r\nUpgrade: websocket\r\n\r\n" GET);
        int upstream = take_request();
        peer_send_text(upstream, answers[i]);
        expect_status(client, 502);
        assert_int_equal(peer_expect_closed(upstream), 0);
        /* What followed is a request like any other. */
        upstream = take_request();
        assert_string_equal(scene.head, LINE ADDED "\r\n");
        peer_send_text(upstream, EMPTY_OK);
        expect_status(client, 200);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scene_test(fields_of_one_hop_stay_behind),
        scene_test(a_client_cannot_say_who_it_is),
        scene_test(forwarded_alone_keeps_no_claim),
        scene_test(a_trusted_client_is_believed),
        scene_test(a_long_head_gets_through_whole),
        scene_test(what_could_be_framed_in_two_ways_is_refused),
        scene_test(the_proxy_does_its_own_framing),
        scene_test(a_body_that_may_go_unread_ends_its_connection),
        scene_test(only_a_safe_upgrade_is_offered),
        scene_test(hooks_choose_and_edit),
        scene_test(a_101_must_name_a_safe_protocol),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
