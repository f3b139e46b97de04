/* arrived_test.c: what had reached a socket or the backlog before a drain is answered. */
#include "drain/scene.h"

#include <sys/resource.h>
#include <sys/socket.h>

/* More than one turn's events on any transport, and within the usual limit of descriptors. */
enum { CLIENTS = 300, WAITING = 40 };

static int close_on_event(weir_ctx *ctx, weir_msg event)
{
    return weir_ctx_close(ctx);
}

/* It answers only what is read before the event. */
static const weir_handler hasty =
    WEIR_HANDLER(.name = "hasty", .read = weir_ctx_write, .event = close_on_event);

static void expect_answers(const int *peers, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        peer_expect_text(peers[i], "request");
        peer_expect_eof(peers[i]);
        scene_hang_up(peers[i]);
    }
}

static void unread_requests_come_before_the_event(void **unused)
{
    int peers[CLIENTS];
    scene_serve(WEIR_SERVER(.handler = &hasty));
    for (size_t i = 0; i < CLIENTS; i++) {
        peers[i] = scene_connect();
        peer_send_text(peers[i], "first");
        peer_expect_text(peers[i], "first");
    }
    scene_stall();
    for (size_t i = 0; i < CLIENTS; i++)
        peer_send_text(peers[i], "request");
    weir_group_drain(scene.workers, TEST_PATIENCE_MS);
    scene_resume();
    expect_answers(peers, CLIENTS);
    MUST(weir_group_stop(scene.workers, TEST_PATIENCE_MS));
}

static void the_backlog_is_answered(weir_server_options options, void (*drain)(void))
{
    int peers[WAITING];
    options.handler = &hasty;
    scene_serve(options);
    scene_stall();
    for (size_t i = 0; i < WAITING; i++)
        peer_send_text(peers[i] = scene_connect(), "request");
    drain();
    scene_resume();
    expect_answers(peers, WAITING);
    MUST(weir_group_stop(scene.workers, TEST_PATIENCE_MS));
}

static void drain_workers(void)
{
    weir_group_drain(scene.workers, TEST_PATIENCE_MS);
}

static void drain_both(void)
{
    weir_group_drain(scene.acceptors, TEST_PATIENCE_MS);
    drain_workers();
}

static void drain_server(void)
{
    MUST(weir_server_drain(scene.server, TEST_PATIENCE_MS, NULL, NULL));
}

static void the_backlog_of_a_worker(void **unused)
{
    the_backlog_is_answered(WEIR_SERVER(), drain_workers);
}

static void the_backlog_of_each_worker(void **unused)
{
    the_backlog_is_answered(WEIR_SERVER(.listener_per_loop = true), drain_workers);
}

static void the_backlog_of_one_server(void **unused)
{
    the_backlog_is_answered(WEIR_SERVER(), drain_server);
}

static void the_backlog_of_an_accepting_group(void **unused)
{
    MUST(weir_group_new(&WEIR_GROUP(.loops = 1), &scene.acceptors, NULL));
    the_backlog_is_answered(WEIR_SERVER(), drain_both);
}

static void the_backlog_of_an_accepting_group_that_lives_on(void **unused)
{
    MUST(weir_group_new(&WEIR_GROUP(.loops = 1), &scene.acceptors, NULL));
    the_backlog_is_answered(WEIR_SERVER(), drain_workers);
    weir_server_free(scene.server);
    scene.server = NULL;
    assert_int_equal(peer_try_connect("127.0.0.1", scene.port), -ECONNREFUSED);
}

/* Nobody turns that group while its owner waits for the workers. */
static void workers_do_not_wait_for_acceptors_without_a_thread(void **unused)
{
    MUST(weir_group_new(&WEIR_GROUP(.no_thread = true), &scene.acceptors, NULL));
    scene_serve(WEIR_SERVER(.handler = &hasty));
    MUST(weir_group_stop(scene.workers, WEIR_UNLIMITED));
}

static int admit_one_at_a_time(weir_ctx *ctx, weir_msg accepted)
{
    weir_ctx_fire_read(ctx, accepted);
    weir_ctx_pause(ctx);
    weir_ctx_start_timer(ctx, 1);
    return 0;
}

static int resume(weir_ctx *ctx)
{
    weir_ctx_resume(ctx);
    return 0;
}

static int add_gate(weir_channel *listener, void *unused)
{
    static const weir_handler gate =
        WEIR_HANDLER(.name = "gate", .timer = resume, .read = admit_one_at_a_time);
    return weir_pipeline_add(listener, weir_stage_of(&gate, NULL));
}

static void the_backlog_of_a_listener_that_pauses(void **unused)
{
    the_backlog_is_answered(WEIR_SERVER(.listener_setup = add_gate), drain_workers);
}

static void a_listener_that_is_shared_leaves_its_backlog(void **unused)
{
    scene_serve(WEIR_SERVER(.handler = &hasty));
    int successor = scene_own(dup(weir_server_fd(scene.server)));
    scene_stall();
    int peers[WAITING];
    for (size_t i = 0; i < WAITING; i++)
        peers[i] = scene_connect();
    weir_group_drain(scene.workers, TEST_PATIENCE_MS);
    scene_resume();
    for (size_t i = 0; i < WAITING; i++)
        shutdown(peers[i], SHUT_WR);
    MUST(weir_group_stop(scene.workers, TEST_PATIENCE_MS));
    /* The turn in which the drain begins accepts its usual share first. */
    assert_true(peer_readable(successor, 0));
}

static void datagrams_that_had_come_are_answered(void **unused)
{
    enum { DATAGRAMS = 150 }; /* More than two turns take, and fewer than a socket holds. */
    weir_address bound;
    weir_channel *channel;
    MUST(weir_udp_open(scene_worker(0),
                       &WEIR_UDP(.address = "127.0.0.1:0", .handler = &hasty, .bound = &bound), &channel,
                       NULL));
    weir_channel_release(channel);
    int peer = scene_own(socket(AF_INET, SOCK_DGRAM, 0));
    MUST(connect(peer, &bound.as.any, bound.len));
    scene_stall();
    for (int i = 0; i < DATAGRAMS; i++)
        peer_send_text(peer, "request");
    weir_group_drain(scene.workers, TEST_PATIENCE_MS);
    scene_resume();
    for (int i = 0; i < DATAGRAMS; i++)
        peer_expect_text(peer, "request");
    MUST(weir_group_stop(scene.workers, TEST_PATIENCE_MS));
}

static void a_shortage_of_descriptors_only_delays_the_backlog(void **unused)
{
    struct rlimit usual;
    int peers[WAITING];
    scene_serve(WEIR_SERVER(.handler = &hasty));
    scene_stall();
    for (size_t i = 0; i < WAITING; i++)
        peer_send_text(peers[i] = scene_connect(), "request");
    MUST(getrlimit(RLIMIT_NOFILE, &usual));
    MUST(
        setrlimit(RLIMIT_NOFILE, &(struct rlimit){(rlim_t)peers[WAITING - 1] + WAITING / 2, usual.rlim_max}));
    drain_workers();
    scene_resume();
    expect_answers(peers, WAITING);
    MUST(setrlimit(RLIMIT_NOFILE, &usual));
    MUST(weir_group_stop(scene.workers, TEST_PATIENCE_MS));
}

/* Answers each line a moment later, and reads nothing meanwhile. */
static int begin_answer(weir_ctx *ctx, weir_msg line)
{
    weir_ctx_pause(ctx);
    weir_ctx_start_timer(ctx, 1);
    return 0;
}

static int end_answer(weir_ctx *ctx)
{
    weir_ctx_resume(ctx);
    return weir_ctx_write_text(ctx, "ok");
}

static int pause_at_first(weir_ctx *ctx)
{
    weir_ctx_pause(ctx);
    return weir_ctx_write_text(ctx, "hello");
}

static int resume_on_event(weir_ctx *ctx, weir_msg event)
{
    weir_ctx_resume(ctx);
    return weir_ctx_fire_event(ctx, event);
}

static int add_slow_answerer(weir_channel *channel, void *unused)
{
    static const weir_handler slow =
        WEIR_HANDLER(.name = "slow", .active = pause_at_first, .timer = end_answer, .read = begin_answer,
                     .event = resume_on_event);
    return weir_pipeline_add(channel, weir_line_decoder(NULL), weir_stage_of(&slow, NULL));
}

static void a_paused_channel_is_told_at_once_and_still_reads_what_had_come(void **unused)
{
    scene_serve(WEIR_SERVER(.setup = add_slow_answerer));
    int peer = scene_connect();
    peer_expect_text(peer, "hello");
    peer_send_text(peer, "1\n2\n3\n");
    weir_group_drain(scene.workers, TEST_PATIENCE_MS);
    peer_expect_text(peer, "okokok");
    peer_expect_eof(peer);
}

static int ignore(weir_ctx *ctx, weir_msg msg)
{
    return 0;
}

static int add_sink(weir_channel *channel, void *unused)
{
    static const weir_handler sink = WEIR_HANDLER(.name = "sink", .read = ignore);
    return weir_pipeline_add(channel, weir_fixed_decoder(&WEIR_FIXED(.frame_bytes = 7)),
                             weir_stage_of(&sink, NULL));
}

static void a_peer_that_keeps_sending_does_not_put_the_event_off(void **unused)
{
    static const char noise[1 << 16];
    scene_serve(WEIR_SERVER(.setup = add_sink));
    int peer = scene_connect();
    peer_send(peer, noise, sizeof noise);
    weir_group_drain(scene.workers, TEST_PATIENCE_MS);
    while (!peer_readable(peer, 0))
        peer_send(peer, noise, sizeof noise);
    peer_expect_eof(peer);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scene_test(unread_requests_come_before_the_event),
        scene_test(the_backlog_of_a_worker),
        scene_test(the_backlog_of_each_worker),
        scene_test(the_backlog_of_one_server),
        scene_test(the_backlog_of_an_accepting_group),
        scene_test(the_backlog_of_an_accepting_group_that_lives_on),
        scene_test(workers_do_not_wait_for_acceptors_without_a_thread),
        scene_test(the_backlog_of_a_listener_that_pauses),
        scene_test(a_listener_that_is_shared_leaves_its_backlog),
        scene_test(datagrams_that_had_come_are_answered),
        scene_test(a_shortage_of_descriptors_only_delays_the_backlog),
        scene_test(a_paused_channel_is_told_at_once_and_still_reads_what_had_come),
        scene_test(a_peer_that_keeps_sending_does_not_put_the_event_off),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
