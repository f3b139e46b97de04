/* redirect_test.c: which redirects are followed, with what method, body and fields. transports: epoll
 * io_uring */
#include "http_client/scene.h"

#include <weir/http.h>

static void redirect(int peer, int status, const char *location)
{
    char text[300];
    snprintf(text, sizeof text, "HTTP/1.1 %d R\r\nLocation: %s\r\nContent-Length: 5\r\n\r\nmoved", status,
             location);
    peer_send_text(peer, text);
}

static void a_redirect_is_the_response_unless_it_is_asked_for(void **state)
{
    struct result result = {0};
    make_client();
    fetch(&result, );
    int peer = accept_request();
    redirect(peer, 302, "/there");
    expect(&result, 302, "moved");
    fetch(&result, .max_redirects = 1);
    peer_send_text(take_request(peer), "HTTP/1.1 302 R\r\nContent-Length: 4\r\n\r\nlost");
    expect(&result, 302, "lost");
}

static void the_status_decides_the_method_and_the_body(void **state)
{
    static const struct {
        const char *method;
        int status;
        const char *next;
    } cases[] = {{"POST", 301, "GET"},  {"POST", 302, "GET"}, {"POST", 303, "GET"}, {"POST", 307, "POST"},
                 {"POST", 308, "POST"}, {"PUT", 302, "PUT"},  {"PUT", 303, "GET"}};
    struct result result = {0};
    make_client();
    int peer = warm_connection();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        bool keeps_body = strcmp(cases[i].next, "GET") != 0;
        fetch(&result, .max_redirects = 1,
              .request =
                  &WEIR_HTTP_REQUEST(.method = weir_bytes_of_text(cases[i].method), .body = TEXT("body"),
                                     .fields = FIELDS(FIELD("Content-Type", "a/b"), FIELD("Cookie", "c"))));
        peer_expect_text(take_request(peer), "body");
        redirect(peer, cases[i].status, "../new place?\xc3\xa9#part");
        take_request(peer);
        expect_request("%s /new%%20place?%%C3%%A9 HTTP/1.1\r\nHost: 127.0.0.1:%d\r\n%sCookie: c\r\n"
                       "Accept-Encoding: gzip\r\n%s\r\n",
                       cases[i].next, scene.port, keeps_body ? "Content-Type: a/b\r\n" : "",
                       keeps_body ? "Content-Length: 4\r\n" : "");
        if (keeps_body)
            peer_expect_text(peer, "body");
        peer_send_text(peer, ANSWER("a"));
        expect(&result, 200, "a");
        assert_int_equal(result.outcome.redirects, 1);
        assert_non_null(strstr(result.url, "/new%20place"));
    }
}

static void credentials_never_go_to_another_origin_nor_come_back(void **state)
{
    struct result result = {0};
    int port, other = keep_peer(peer_listen(&port));
    char location[64];
    make_client();
    fetch(&result, .max_redirects = 2,
          .request =
              &WEIR_HTTP_REQUEST(.fields = FIELDS(FIELD("authorization", "a"), FIELD("Cookie", "b"),
                                                  FIELD("X-Api-Key", "c"), FIELD("Host", "inner"),
                                                  FIELD("Proxy-Authorization", "d"), FIELD("Range", "e"))));
    int first = accept_request();
    snprintf(location, sizeof location, "//127.0.0.1:%d", port);
    redirect(first, 307, location);
    int second = take_request(accept_from(other));
    expect_request("GET / HTTP/1.1\r\nHost: 127.0.0.1:%d\r\nRange: e\r\n\r\n", port);
    redirect(second, 307, scene.url);
    take_request(first);
    expect_request("GET /p?q HTTP/1.1\r\nHost: 127.0.0.1:%d\r\nRange: e\r\n\r\n", scene.port);
    peer_send_text(first, ANSWER("a"));
    expect(&result, 200, "a");
}

static void a_bad_or_endless_redirect_is_an_error(void **state)
{
    static const struct {
        const char *location, *text;
    } cases[] = {{"file:///etc/passwd", "does not begin with http://"},
                 {"mailto:a@b", "does not begin with http://"},
                 {"http://ann:secret@127.0.0.1/", "may not hold a user name"},
                 {"http://127.0.0.1:99999/", "port"}};
    struct result result = {0};
    make_client();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        fetch(&result, .max_redirects = 1, .request = &WEIR_HTTP_REQUEST(.method = TEXT("POST")));
        redirect(accept_request(), 302, cases[i].location);
        expect(&result, WEIR_EPROTO, cases[i].text);
        assert_false(result.outcome.safe_to_repeat);
    }
    fetch(&result, .max_redirects = 3);
    int peer = accept_request();
    for (int i = 0; i < 4; i++)
        redirect(i ? take_request(peer) : peer, 302, "again");
    expect(&result, -ELOOP, "more than 3 redirects");
}

static void a_long_or_broken_body_costs_only_its_connection(void **state)
{
    static char body[20000];
    struct result result = {0};
    make_client();
    fetch(&result, .max_redirects = 2);
    int peer = accept_request();
    peer_send_text(peer, "HTTP/1.1 302 R\r\nLocation: /a\r\n\r\n");
    peer_send(peer, body, sizeof body);
    peer = accept_request();
    peer_send_text(peer, "HTTP/1.1 302 R\r\nLocation: /b\r\nContent-Length: 9\r\n\r\n");
    shutdown(peer, SHUT_WR);
    peer_send_text(accept_request(), ANSWER("a"));
    expect(&result, 200, "a");
}

static int note_status(weir_ctx *ctx, weir_msg msg)
{
    if (weir_msg_http_response(msg))
        *(int *)weir_ctx_arg(ctx) = weir_msg_http_response(msg)->status;
    return 0;
}

static void an_upload_in_progress_follows_if_it_can(void **state)
{
    static const weir_handler handler = WEIR_HANDLER(.read = note_status);
    static const struct {
        int status;
        size_t max_replay_bytes;
        const char *body; /* What the next request has, or NULL if there is none. */
    } cases[] = {{307, 0, "onetwo"}, {307, 1, NULL}, {303, 1, ""}};
    make_client();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        int status = 0;
        char body[8] = "";
        weir_channel *exchange;
        assert_int_equal(weir_http_open(scene.client,
                                        &WEIR_HTTP_EXCHANGE(.url = scene.url, .handler = &handler,
                                                            .arg = &status, .max_redirects = 1,
                                                            .max_replay_bytes = cases[i].max_replay_bytes),
                                        &exchange, NULL),
                         0);
        weir_channel_write(exchange,
                           weir_msg_of(&weir_http_request_type,
                                       &WEIR_HTTP_REQUEST(.method = TEXT("POST"), .content_length = 6)));
        weir_channel_write_text(exchange, "one");
        redirect(accept_request(), cases[i].status, "/there");
        if (cases[i].body) {
            int peer = accept_request();
            assert_int_equal(weir_channel_write_text(exchange, "two"), 0);
            assert_int_equal(
                weir_channel_write(exchange, weir_msg_of(&weir_http_end_type, &(weir_http_fields){0})), 0);
            receive_bytes(peer, body, strlen(cases[i].body));
            assert_string_equal(body, cases[i].body);
            peer_send_text(peer, OK "Connection: close\r\nContent-Length: 0\r\n\r\n");
            turn_until(peer_readable(peer, 0));
            peer_expect_eof(peer);
        }
        turn_until(!weir_channel_is_open(exchange));
        assert_int_equal(status, cases[i].body ? 200 : cases[i].status);
        weir_channel_release(exchange);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scene_test(a_redirect_is_the_response_unless_it_is_asked_for),
        scene_test(the_status_decides_the_method_and_the_body),
        scene_test(credentials_never_go_to_another_origin_nor_come_back),
        scene_test(a_bad_or_endless_redirect_is_an_error),
        scene_test(a_long_or_broken_body_costs_only_its_connection),
        scene_test(an_upload_in_progress_follows_if_it_can),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
