/* crowding_test.c: servers that are at their limits. Some of these wait for seconds, so they run on the
 * default transport alone. transports: none */
#include "http_client/scene.h"

#include <linux/filter.h>
#include <weir/http.h>
#include <weir/weir.h>

static void idle_connections_make_room_for_one_that_is_not_heard(void **state)
{
    struct result first = {0}, second = {0};
    make_client();
    fetch(&first, );
    fetch(&second, );
    int served = accept_request();
    peer_send_text(served, ANSWER("a"));
    /* The other connection stays in the backlog until this one has closed. */
    expect_closed(served);
    peer_send_text(accept_request(), ANSWER("a"));
    expect(&first, 200, "a");
    expect(&second, 200, "a");
}

static void a_connection_that_is_never_idle_gives_way_too(void **state)
{
    struct result result = {0}, unheard = {0};
    make_client(.max_connections = 2);
    fetch(&result, );
    fetch(&unheard, );
    int served = accept_request();
    for (uint64_t began_ms = weir_loop_now_ms(scene.loop);; take_request(served)) {
        assert_true(weir_loop_now_ms(scene.loop) - began_ms < TEST_PATIENCE_MS);
        weir_loop_run_once(scene.loop, 50);
        peer_send_text(served, ANSWER("a"));
        expect(&result, 200, "a");
        fetch(&result, );
        turn_until(peer_readable(served, 0));
        if (recv(served, &(char){0}, 1, MSG_PEEK) == 0)
            break;
    }
    shutdown(served, SHUT_WR);
    peer_send_text(accept_request(), OK "Connection: close\r\nContent-Length: 1\r\n\r\nb");
    expect(&unheard, 200, "b");
    weir_group_stop(scene.group, 0);
    expect(&result, WEIR_ECANCELED, "");
}

/* The next connection's handshake succeeds, but its data is dropped, as at a backlog that has overflowed. */
static void drop_data_of_next_connection(void)
{
    enum { LONGEST_TCP_HEADER = 60 };
    struct sock_filter steps[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_LEN, 0),
        BPF_JUMP(BPF_JMP | BPF_JGT | BPF_K, LONGEST_TCP_HEADER, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, 0),
        BPF_STMT(BPF_RET | BPF_K, UINT32_MAX),
    };
    struct sock_fprog filter = {sizeof steps / sizeof *steps, steps};
    assert_int_equal(setsockopt(scene.listener, SOL_SOCKET, SO_ATTACH_FILTER, &filter, sizeof filter), 0);
    accept_from(scene.listener);
    assert_int_equal(setsockopt(scene.listener, SOL_SOCKET, SO_DETACH_FILTER, &(int){0}, sizeof(int)), 0);
}

static void a_request_that_the_server_s_kernel_never_takes_goes_again_if_it_may(void **state)
{
    struct result first = {0}, post = {0}, get = {0};
    make_client();
    fetch(&first, );
    int served = accept_request();
    fetch(&post, .request = &WEIR_HTTP_REQUEST(.method = TEXT("POST")));
    drop_data_of_next_connection();
    fetch(&get, );
    drop_data_of_next_connection();
    peer_send_text(served, OK "Connection: close\r\nContent-Length: 1\r\n\r\na");
    expect(&first, 200, "a");
    int fresh = accept_request();
    assert_memory_equal(scene.request, "GET", 3);
    peer_send_text(fresh, ANSWER("b"));
    expect(&get, 200, "b");
    assert_int_equal(get.outcome.tries, 2);
    weir_group_stop(scene.group, 0);
    expect(&post, WEIR_ECANCELED, "");
    assert_int_equal(post.outcome.tries, 1);
}

static void a_handshake_that_is_cut_off_fails_no_request_while_another_connection_lives(void **state)
{
    struct result first = {0}, second = {0};
    char address[32];
    snprintf(address, sizeof address, "127.0.0.1:%d", scene.port);
    make_client(.proxy = address);
    fetch(&first, .address = address);
    int kept = accept_request();
    peer_send_text(kept, OK "\r\n");
    take_request(kept);
    fetch(&second, .address = address, .request = &WEIR_HTTP_REQUEST(.method = TEXT("POST")));
    int cut = accept_request();
    uint64_t dropped_ms = weir_loop_now_ms(scene.loop);
    shutdown(cut, SHUT_WR);
    expect_closed(cut);
    idle(2);
    peer_send_text(kept, ANSWER("a"));
    expect(&first, 200, "a");
    peer_send_text(take_request_while_crowded(kept, dropped_ms), ANSWER("b"));
    expect(&second, 200, "b");
}

static void a_request_that_was_lost_twice_lets_a_newcomer_try_the_next_connection(void **state)
{
    const weir_http_request *post = &WEIR_HTTP_REQUEST(.method = TEXT("POST"));
    struct result unlucky = {0}, other = {0}, kept = {0};
    make_client(.max_connections = 2);
    /* While the server keeps this connection, the loss of a new one is worth a retry. */
    fetch(&kept, );
    int kept_peer = accept_request();
    fetch(&unlucky, );
    reset_peer(accept_request());
    int peer = accept_request();
    fetch(&other, .request = post);
    reset_peer(peer);
    peer = accept_request();
    assert_memory_equal(scene.request, "POST", 4);
    peer_send_text(peer, ANSWER("a"));
    expect(&other, 200, "a");
    peer_send_text(take_request(peer), ANSWER("b"));
    expect(&unlucky, 200, "b");
    peer_send_text(kept_peer, ANSWER("c"));
    expect(&kept, 200, "c");
}

static int refuse(weir_ctx *ctx, weir_msg msg)
{
    weir_channel_abort(weir_ctx_channel(ctx), WEIR_EAGAIN);
    return 0;
}

static int start_nothing(weir_channel *connection, const weir_http_codec_options *codec, void *arg)
{
    return 0;
}

static int open_refused_stream(weir_channel *connection, weir_stage stage, void *arg)
{
    static const weir_handler mock = WEIR_HANDLER(.write = refuse);
    weir_ctx *carrier;
    int err =
        weir_channel_open(scene.loop, &WEIR_CARRIER(.handler = &mock, .parent = connection), &carrier, NULL);
    if (!err)
        err = weir_pipeline_add(weir_ctx_channel(carrier), stage);
    return err ? err : weir_ctx_fire_active(carrier);
}

static void a_server_that_completes_nothing_is_given_up(void **state)
{
    struct result result = {0};
    make_client(.prior_knowledge = true,
                .multiplexer = &WEIR_OPTIONS(weir_http_multiplexer, .alpn = "mock", .start = start_nothing,
                                             .open_stream = open_refused_stream));
    fetch(&result, .request = &WEIR_HTTP_REQUEST(.method = TEXT("POST")));
    expect(&result, WEIR_EAGAIN, "");
    assert_int_equal(result.outcome.tries, 11);
    assert_true(result.outcome.safe_to_repeat);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scene_test(idle_connections_make_room_for_one_that_is_not_heard),
        scene_test(a_connection_that_is_never_idle_gives_way_too),
        scene_test(a_request_that_the_server_s_kernel_never_takes_goes_again_if_it_may),
        scene_test(a_handshake_that_is_cut_off_fails_no_request_while_another_connection_lives),
        scene_test(a_request_that_was_lost_twice_lets_a_newcomer_try_the_next_connection),
        scene_test(a_server_that_completes_nothing_is_given_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
