/* streams_test.c: bodies and tunnels through the proxy, with peers that stall, leave or fail; and its cost.
 */
#include "proxy/scene.h"

#include <errno.h>
#include <poll.h>
#include <weir/http.h>
#ifdef WEIR_WITH_HTTP2
#include <weir/http2.h>
#endif

static _Atomic size_t allocations, half_close_ms;

static void *count(void *arg, void *memory, size_t size)
{
    if (!size) {
        free(memory);
        return NULL;
    }
    allocations++;
    return realloc(memory, size);
}

static void start_one(void)
{
    open_origins("0");
    start("0");
}

/* Sends until the proxy has stopped taking more, and returns how much that was. */
static size_t fill(int fd)
{
    static const char zeros[64 << 10];
    size_t sent = 0;
    while (poll(&(struct pollfd){fd, POLLOUT, 0}, 1, 200) > 0) {
        ssize_t len = send(fd, zeros, sizeof zeros, MSG_DONTWAIT | MSG_NOSIGNAL);
        assert_true(len > 0 || errno == EAGAIN);
        sent += len > 0 ? (size_t)len : 0;
        assert_true(sent < 60 << 20); /* Far more than four sockets hold. */
    }
    return sent;
}

static void empty(int fd, size_t len)
{
    static char room[64 << 10];
    for (size_t part; len; len -= part)
        peer_receive(fd, room, part = len < sizeof room ? len : sizeof room);
}

static void each_way_goes_no_faster_than_it_is_taken(void **state)
{
    start_one();
    int client = ask(POST(1000000000)), upstream = take_request();
    size_t up = fill(client);
    peer_send_text(upstream, OK "Content-Length: 1000000000\r\n\r\n");
    size_t down = fill(upstream);
    /* One way flows while the other is stuck. */
    empty(upstream, up);
    take_head(client);
    empty(client, down);
}

static void events_arrive_as_they_are_sent(void **state)
{
    start_one();
    int client = ask(GET), upstream = take_request();
    peer_send_text(upstream, OK "Content-Type: text/event-stream\r\n\r\n");
    take_head(client);
    for (int i = 0; i < 3; i++) {
        peer_send_text(upstream, "data: 1\n\n");
        peer_expect_text(client, "9\r\ndata: 1\n\n\r\n");
    }
    drop_peer(upstream, false);
    peer_expect_text(client, "0\r\n\r\n");
}

static void a_client_that_goes_cancels_its_request(void **state)
{
    start_one();
    for (int way = 0; way < 4; way++) {
        int client = ask(GET), upstream = take_request();
        if (way & 1) {
            peer_send_text(upstream, OK "\r\n");
            take_head(client);
        }
        drop_peer(client, way & 2);
        assert_int_equal(peer_expect_closed(upstream), 0);
    }
    assert_int_equal(weir_http_upstreams_count_up(scene.upstreams), 1);
    assert_int_equal(log_capture_count(""), 0);
}

static int add_lenient_proxy(weir_channel *channel, void *arg)
{
    return weir_pipeline_add(channel,
                             weir_http_server_codec(&WEIR_HTTP_CODEC(.half_close_timeout_ms = half_close_ms)),
                             weir_http_proxy(&scene.proxy));
}

static void a_client_that_half_closes_is_given_a_while(void **state)
{
    scene.setup = add_lenient_proxy;
    start_one();
    half_close_ms = TEST_PATIENCE_MS;
    int client = ask(GET GET);
    shutdown(client, SHUT_WR);
    for (int i = 0; i < 2; i++) {
        peer_send_text(take_request(), EMPTY_OK);
        expect_status(client, 200);
    }
    peer_expect_eof(client);

    half_close_ms = 30;
    client = ask(GET);
    int upstream = take_request();
    drop_peer(client, false);
    assert_int_equal(peer_expect_closed(upstream), 0);
}

static void a_response_that_is_cut_short_never_looks_whole(void **state)
{
    start_one();
    const char *const requests[] = {GET, "GET /p HTTP/1.0\r\n\r\n"};
    for (size_t i = 0; i < COUNT_OF(requests); i++) {
        int client = ask(requests[i]), upstream = take_request();
        peer_send_text(upstream, OK "Transfer-Encoding: chunked\r\n\r\n1\r\na\r\n");
        drop_peer(upstream, false);
        peer_expect_reset(client);
    }
    assert_false(any_request_within(0));
}

static void a_silent_upstream_is_a_timeout(void **state)
{
    scene.proxy.silence_timeout_ms = 100;
    start_one();
    expect_status(ask(GET), 504);
    log_capture_expect("silence for 100 ms");
}

static void an_early_answer_leaves_the_client_its_connection(void **state)
{
    start_one();
    int client = ask("PUT /p HTTP/1.1\r\nHost: site\r\nExpect: 100-continue\r\nContent-Length: 4\r\n\r\n");
    int upstream = take_request();
    assert_null(strstr(scene.head, "Expect"));
    expect_status(client, 100);
    peer_send_text(upstream, "HTTP/1.1 100 Continue\r\n\r\nHTTP/1.1 413 No\r\nContent-Length: 0\r\n\r\n");
    expect_status(client, 413);
    peer_expect_closed(upstream);
    serve_one(client, "body" GET);
}

static void a_tunnel_carries_early_bytes_and_half_closes(void **state)
{
    start_one();
    int client = ask("GET /p HTTP/1.1\r\nHost: site\r\nConnection: upgrade\r\nUpgrade: chat\r\n\r\nearly");
    int upstream = take_request();
    assert_false(peer_readable(upstream, 0));
    peer_send_text(upstream, "HTTP/1.1 101 Go\r\nConnection: upgrade\r\nUpgrade: chat\r\n\r\nhello");
    peer_expect_text(client, "HTTP/1.1 101 Go\r\nUpgrade: chat\r\nConnection: Upgrade\r\n\r\nhello");
    peer_expect_text(upstream, "early");
    empty(upstream, fill(client));
    shutdown(client, SHUT_WR);
    peer_expect_eof(upstream);
    peer_send_text(upstream, "bye");
    drop_peer(upstream, false);
    peer_expect_text(client, "bye");
    peer_expect_eof(client);
}

static void a_drain_lets_a_request_fail_over_and_finish(void **state)
{
    open_origins("01");
    start("01");
    int client = ask(GET), first = take_request();
    weir_group_drain(scene.group, TEST_PATIENCE_MS);
    drop_peer(first, true);
    peer_send_text(take_request(), EMPTY_OK);
    expect_status(client, 200);
    drop_peer(client, false);
    while (scene.peer_count)
        drop_peer(scene.peers[0].fd, false);
    assert_int_equal(weir_group_stop(scene.group, TEST_PATIENCE_MS), 0);
}

#define EVENTS OK "Content-Type: text/event-stream; charset=utf-8\r\n"

static void close_descriptor(void *fd, int status)
{
    close((int)(intptr_t)fd);
}

/* Returns after the turn in which the drain closed an idle channel, and so told the others. */
static void drain_now(void)
{
    int idle = ask("");
    weir_group_drain(scene.group, 2 * TEST_PATIENCE_MS);
    peer_expect_eof(idle);
    int pair[2];
    assert_int_equal(socketpair(AF_UNIX, SOCK_STREAM, 0, pair), 0);
    assert_int_equal(
        weir_loop_post(weir_group_loop(scene.group, 0), close_descriptor, (void *)(intptr_t)pair[1]), 0);
    peer_expect_eof(pair[0]);
    close(pair[0]);
}

static void a_drain_ends_an_event_stream_between_events(void **state)
{
    static const char *const rows[][3] = {{"", "", ""},
                                          {"data:1\r\n\r\n", "", ""},
                                          {"data:1\n\nda", "ta:2\n\ndata:3\n\n", "6\r\nta:2\n\n\r\n"},
                                          {"data:one\r\n", "data:2\r\rda", "8\r\ndata:2\r\r\r\n"}};
    start_one();
    int clients[COUNT_OF(rows)], upstreams[COUNT_OF(rows)];
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        clients[i] = ask(GET);
        peer_send_text(upstreams[i] = take_request(), EVENTS "\r\n");
        take_head(clients[i]);
        peer_send_text(upstreams[i], rows[i][0]);
        if (*rows[i][0])
            empty(clients[i], strlen("a\r\n\r\n") + strlen(rows[i][0]));
    }
    drain_now();
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        if (*rows[i][1]) {
            peer_send_text(upstreams[i], rows[i][1]);
            peer_expect_text(clients[i], rows[i][2]);
        }
        peer_expect_text(clients[i], "0\r\n\r\n");
        peer_expect_closed(upstreams[i]);
    }
}

static void a_drain_leaves_other_streams_to_finish(void **state)
{
    static const char *const rows[][2] = {{POST(0), EVENTS "\r\n"},
                                          {GET, EVENTS "Content-Encoding: br\r\n\r\n"},
                                          {GET, OK "Content-Type: text/plain\r\n\r\n"}};
    start_one();
    int clients[COUNT_OF(rows)], upstreams[COUNT_OF(rows)];
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        clients[i] = ask(rows[i][0]);
        peer_send_text(upstreams[i] = take_request(), rows[i][1]);
        take_head(clients[i]);
    }
    drain_now();
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        peer_send_text(upstreams[i], "1\n\n2\n\n");
        drop_peer(upstreams[i], false);
        peer_expect_text(clients[i], "6\r\n1\n\n2\n\n\r\n0\r\n\r\n");
    }
}

#define TO_WEBSOCKET "Connection: upgrade\r\nUpgrade: WebSocket\r\n\r\n"

static void expect_going_away(int upstream)
{
    char frame[8];
    peer_receive(upstream, frame, sizeof frame);
    assert_memory_equal(frame, "\x88\x82\0\0\0\0\x03\xe9", sizeof frame);
}

static void a_drain_closes_a_websocket_between_messages(void **state)
{
    start_one();
    int client = ask("GET /p HTTP/1.1\r\nHost: site\r\n" TO_WEBSOCKET), upstream = take_request();
    int late = ask("GET /p HTTP/1.1\r\nHost: site\r\n" TO_WEBSOCKET "\x81\x81maskx");
    int late_upstream = take_request();
    peer_send_text(upstream, "HTTP/1.1 101 Go\r\n" TO_WEBSOCKET);
    take_head(client);
    peer_send_text(client, "\x01\xfe\x01");
    empty(upstream, 3);
    drain_now();

    /* The rest of a first fragment of 257 bytes, a ping, the last fragment, and a message that is too late.
     */
    peer_send_text(client, "\x01mask");
    peer_send(client, (char[257]){0}, 257);
    peer_send_text(client, "\x89\x80mask\x80\x81maskz\x81\x81maskx");
    empty(upstream, 5 + 257);
    peer_expect_text(upstream, "\x89\x80mask\x80\x81maskz");
    expect_going_away(upstream);
    peer_send_text(upstream, "\x81\x02ok\x88\x02\x03\xe9");
    peer_expect_text(client, "\x81\x02ok\x88\x02\x03\xe9");
    peer_send_text(client, "\x88\x80mask");
    shutdown(client, SHUT_WR);
    peer_expect_eof(upstream);

    peer_send_text(late_upstream, "HTTP/1.1 101 Go\r\n" TO_WEBSOCKET);
    take_head(late);
    peer_expect_text(late_upstream, "\x81\x81maskx");
    expect_going_away(late_upstream);
}

static int add_route(weir_channel *channel, void *arg)
{
    static weir_http_route route; /* The scene has one loop. */
    route = (weir_http_route)WEIR_HTTP_ROUTE(.handler = weir_http_proxy_handler(), .arg = &scene.proxy,
                                             .lasting = true);
    return weir_pipeline_add(channel, weir_http_server_codec(NULL),
                             weir_http_router(&WEIR_HTTP_ROUTER(.routes = &route, .count = 1)));
}

static size_t allocations_in_100_requests(int client)
{
    size_t before = allocations;
    for (int i = 0; i < 50; i++) {
        serve_one(client, "GET /p HTTP/1.1\r\nHost: site\r\nX-Forwarded-For: 1.1.1.1\r\n\r\n");
        peer_send_text(client, PUT(4) "body");
        int upstream = take_request();
        peer_expect_text(upstream, "body");
        peer_send_text(upstream, OK "Content-Length: 4\r\n\r\nbody");
        expect_status(client, 200);
    }
    return allocations - before;
}

/* On a busy machine a request may overtake the end of the last, and so need a second of everything, once. */
static void expect_no_allocations(const char *greeting, size_t (*allocations_in_round)(int client))
{
    open_origins("01");
    start("01", .balance = WEIR_HTTP_LEAST_BUSY);
    int client = ask(greeting);
    assert_int_not_equal(allocations_in_round(client), 0);
    size_t last = 1;
    for (int round = 0; round < 10 && last; round++)
        last = allocations_in_round(client);
    assert_int_equal(last, 0);
}

static void a_request_allocates_nothing(void **state)
{
    expect_no_allocations("", allocations_in_100_requests);
}

static void nor_does_it_as_a_route(void **state)
{
    scene.setup = add_route;
    a_request_allocates_nothing(state);
}

#ifdef WEIR_WITH_HTTP2
static int add_http2(weir_channel *channel, void *arg)
{
    return weir_pipeline_add(
        channel, weir_http2_or_http1(&WEIR_HTTP2(.handler = weir_http_proxy_handler(), .arg = &scene.proxy)));
}

static size_t allocations_in_100_streams(int client)
{
    enum { HEADERS = 1, SETTINGS = 4, END_STREAM = 1, END_HEADERS = 4, STATUS_200 = 0x88 };
    static unsigned id = 1;
    size_t before = allocations;
    if (id == 1)
        peer_send(client, (uint8_t[9]){[3] = SETTINGS}, 9);
    for (int i = 0; i < 100; i++, id += 2) {
        /* GET / at "a", from the static table. */
        const uint8_t request[] = {
            0,    0, 6, HEADERS, END_STREAM | END_HEADERS, 0, 0, (uint8_t)(id >> 8), (uint8_t)id, 0x82, 0x86,
            0x84, 1, 1, 'a'};
        peer_send(client, request, sizeof request);
        peer_send_text(take_request(), OK "Content-Length: 4\r\n\r\nbody");
        uint8_t header[9], payload[256];
        do {
            peer_receive(client, header, sizeof header);
            assert_false(header[0] || header[1]);
            peer_receive(client, payload, header[2]);
            assert_true(header[3] != HEADERS || payload[0] == STATUS_200);
        } while (header[3] > HEADERS || !(header[4] & END_STREAM));
    }
    return allocations - before;
}

static void nor_does_it_on_a_stream(void **state)
{
    scene.setup = add_http2;
    expect_no_allocations("PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n", allocations_in_100_streams);
}
#endif

int main(void)
{
    weir_set_allocator(count, NULL);
    const struct CMUnitTest tests[] = {
        scene_test(each_way_goes_no_faster_than_it_is_taken),
        scene_test(events_arrive_as_they_are_sent),
        scene_test(a_client_that_goes_cancels_its_request),
        scene_test(a_client_that_half_closes_is_given_a_while),
        scene_test(a_response_that_is_cut_short_never_looks_whole),
        scene_test(a_silent_upstream_is_a_timeout),
        scene_test(an_early_answer_leaves_the_client_its_connection),
        scene_test(a_tunnel_carries_early_bytes_and_half_closes),
        scene_test(a_drain_lets_a_request_fail_over_and_finish),
        scene_test(a_drain_ends_an_event_stream_between_events),
        scene_test(a_drain_leaves_other_streams_to_finish),
        scene_test(a_drain_closes_a_websocket_between_messages),
        scene_test(a_request_allocates_nothing),
        scene_test(nor_does_it_as_a_route),
#ifdef WEIR_WITH_HTTP2
        scene_test(nor_does_it_on_a_stream),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
