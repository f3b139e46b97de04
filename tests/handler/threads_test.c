/* threads_test.c: executors, channel sets, guards and idle events, with real threads and sockets. */
#include "support/counter.h"
#include "support/peer.h"

#include <poll.h>
#include <pthread.h>
#include <stdio.h>
#include <unistd.h>
#include <weir/weir.h>

static struct scene {
    weir_group *group;
    weir_server *server;
    weir_executor *executor;
    weir_channelset *set;
    weir_connection_limit *limit;
    weir_ip_filter *filter;
    int port;
    struct counter blocked, released, removed, closed, threads, strays, cancelled, read_bytes, idle;
} scene;

static _Thread_local bool is_worker;

static void enter_worker(void *arg)
{
    is_worker = true;
    counter_add(&scene.threads, 1);
}

static void leave_worker(void *arg)
{
    counter_add(&scene.threads, -1);
}

static void start(size_t loops, weir_setup *setup)
{
    scene = (struct scene){0};
    assert_false(
        weir_executor_new(
            &WEIR_EXECUTOR(.threads = 2, .thread_started = enter_worker, .thread_stopping = leave_worker),
            &scene.executor, NULL) ||
        weir_channelset_new(NULL, &scene.set, NULL) ||
        weir_connection_limit_new(&WEIR_CONNECTION_LIMIT(.max_per_address = 1), &scene.limit, NULL) ||
        weir_ip_filter_new(&WEIR_IP_FILTER(.deny = "127.0.0.0/8"), &scene.filter, NULL) ||
        weir_group_new(&WEIR_GROUP(.loops = loops), &scene.group, NULL) ||
        weir_server_start(&WEIR_SERVER(.address = "127.0.0.1:0", .setup = setup, .workers = scene.group),
                          &scene.server, NULL));
    scene.port = weir_address_port(weir_server_address(scene.server));
}

static void stop(void)
{
    weir_server_free(scene.server);
    weir_group_free(scene.group);
    weir_executor_free(scene.executor);
    weir_channelset_free(scene.set);
    weir_connection_limit_free(scene.limit);
    weir_ip_filter_free(scene.filter);
    assert_int_equal(counter_get(&scene.threads), 0);
    assert_int_equal(counter_get(&scene.strays), 0);
}

/* Blocking work. A line of "block" waits until the test releases it, and every line is echoed. */

static int expect_worker(weir_ctx *ctx)
{
    counter_add(&scene.strays, !is_worker);
    return 0;
}

static int block(void *arg)
{
    expect_worker(NULL);
    counter_add(&scene.blocked, 1);
    return counter_try_wait(&scene.released, 1, TEST_PATIENCE_MS) ? 0 : WEIR_ETIMEDOUT;
}

static int block_and_echo(weir_ctx *ctx, weir_msg line)
{
    int err = weir_bytes_equal_text(weir_msg_bytes(line), "block\n") ? block(NULL) : expect_worker(ctx);
    return err ? err : weir_ctx_write(ctx, line);
}

static void count_removal(weir_ctx *ctx)
{
    counter_add(&scene.removed, 1);
}

static void count_removal_on_worker(weir_ctx *ctx)
{
    expect_worker(ctx);
    count_removal(ctx);
}

static int count_bytes(weir_ctx *ctx, weir_msg msg)
{
    counter_add(&scene.read_bytes, (long)weir_msg_size(msg));
    return weir_ctx_fire_read(ctx, msg);
}

static void count_close(weir_ctx *ctx)
{
    counter_add(&scene.closed, 1);
}

static int ignore_error(weir_ctx *ctx, const weir_error *error)
{
    return 0;
}

static int add_lines(weir_channel *channel, weir_stage last)
{
    static const weir_handler meter =
        WEIR_HANDLER(.read = count_bytes, .inactive = count_close, .error = ignore_error);
    return weir_pipeline_add(channel, weir_stage_of(&meter, NULL),
                             weir_line_decoder(&WEIR_LINE(.keep_ending = true)), last);
}

static int set_up_bound(weir_channel *channel, void *arg)
{
    static const weir_handler bound =
        WEIR_HANDLER(.added = expect_worker, .active = expect_worker, .read_complete = expect_worker,
                     .read = block_and_echo, .removed = count_removal_on_worker);
    return add_lines(channel, weir_stage_on(scene.executor, weir_stage_of(&bound, NULL)));
}

static int answer(weir_ctx *ctx, void *arg, int status)
{
    counter_add(&scene.cancelled, status == WEIR_ECANCELED);
    return status ? status : weir_ctx_write_text(ctx, "block\n");
}

static int offload_and_echo(weir_ctx *ctx, weir_msg line)
{
    if (weir_bytes_equal_text(weir_msg_bytes(line), "block\n"))
        return weir_ctx_offload(ctx, scene.executor, block, answer, NULL);
    return weir_ctx_write(ctx, line);
}

static int set_up_offloading(weir_channel *channel, void *arg)
{
    static const weir_handler offloading = WEIR_HANDLER(.read = offload_and_echo, .removed = count_removal);
    return add_lines(channel, weir_stage_of(&offloading, NULL));
}

static weir_setup *const blocking_setups[] = {set_up_bound, set_up_offloading};

static int connect_and_block(const char *lines)
{
    int peer = peer_connect(scene.port);
    peer_send_text(peer, lines);
    counter_wait(&scene.blocked, 1);
    return peer;
}

static void a_blocked_channel_holds_up_no_other_and_is_answered_after_a_half_close(void **unused)
{
    for (size_t i = 0; i < 2; i++) {
        start(1, blocking_setups[i]);
        int slow = connect_and_block("block\nafter\n");
        shutdown(slow, SHUT_WR);
        for (int others = 0; others < 4; others++) {
            int quick = peer_connect(scene.port);
            peer_send_text(quick, "hi\n");
            peer_expect_text(quick, "hi\n");
            close(quick);
        }
        counter_add(&scene.released, 1);
        peer_expect_text(slow, "block\nafter\n");
        peer_expect_eof(slow);
        close(slow);
        counter_wait(&scene.removed, 5);
        stop();
    }
}

static void an_answer_for_a_client_that_has_left_is_dropped(void **unused)
{
    for (size_t i = 0; i < 2; i++) {
        start(1, blocking_setups[i]);
        peer_reset(connect_and_block("block\n"));
        if (blocking_setups[i] == set_up_bound) /* An offloading channel is paused, and may not notice yet. */
            counter_wait(&scene.closed, 1);
        assert_int_equal(counter_get(&scene.removed), 0);
        counter_add(&scene.released, 1);
        counter_wait(&scene.removed, 1);
        stop();
    }
}

static void a_stop_waits_for_blocked_work_only_until_its_deadline(void **unused)
{
    for (size_t i = 0; i < 2; i++) {
        start(1, blocking_setups[i]);
        int peer = connect_and_block("block\n");
        weir_group_drain(scene.group, 1);
        assert_int_equal(peer_expect_closed(peer), 0);
        close(peer);
        counter_add(&scene.released, 1);
        counter_wait(&scene.removed, 1);
        assert_int_equal(counter_get(&scene.cancelled), blocking_setups[i] == set_up_offloading);
        stop();
    }
}

static void a_backlog_pauses_reading(void **unused)
{
    static char line[1024], echo[sizeof line];
    memset(line, 'x', sizeof line);
    line[sizeof line - 1] = '\n';
    start(1, set_up_bound);
    int peer = connect_and_block("block\n");
    size_t sent = 0;
    while (sent < 64 << 20 && poll(&(struct pollfd){peer, POLLOUT}, 1, 20) == 1)
        sent += (size_t)send(peer, line + sent % sizeof line, sizeof line - sent % sizeof line, MSG_DONTWAIT);
    assert_in_range(counter_get(&scene.read_bytes), 0, 2 << 20);

    counter_add(&scene.released, 1);
    peer_expect_text(peer, "block\n");
    for (size_t i = 0; i < sent / sizeof line; i++) {
        peer_receive(peer, echo, sizeof echo);
        assert_int_equal(memcmp(echo, line, sizeof line), 0);
    }
    close(peer);
    counter_wait(&scene.removed, 1);
    stop();
}

enum { EXPORT_PIECES = 256, EXPORT_PIECE_BYTES = 32 << 10 };

static int export(weir_ctx *ctx, weir_msg line)
{
    static const uint8_t piece[EXPORT_PIECE_BYTES];
    weir_channel *channel = weir_ctx_channel(ctx);
    int err = 0;
    for (int i = 0; i < EXPORT_PIECES && !err; i++) {
        err = weir_channel_wait_writable(channel, TEST_PATIENCE_MS);
        counter_add(&scene.strays, weir_channel_pending_bytes(channel) > 8 * sizeof piece);
        err = err ? err : weir_ctx_write_data(ctx, piece, sizeof piece);
    }
    return err ? err : weir_ctx_close(ctx);
}

static int set_up_export(weir_channel *channel, void *arg)
{
    static const weir_handler exporter = WEIR_HANDLER(.read = export);
    return add_lines(channel, weir_stage_on(scene.executor, weir_stage_of(&exporter, NULL)));
}

static void a_long_answer_can_wait_for_its_reader(void **unused)
{
    start(1, set_up_export);
    int peer = peer_connect(scene.port);
    peer_send_text(peer, "go\n");
    assert_int_equal(peer_expect_closed(peer), EXPORT_PIECES * EXPORT_PIECE_BYTES);
    close(peer);
    stop();
}

/* Channel sets. */

static int join(weir_ctx *ctx)
{
    int err = weir_channelset_add(scene.set, weir_ctx_channel(ctx));
    return err ? err : weir_ctx_write_text(ctx, "+");
}

static int set_up_member(weir_channel *channel, void *arg)
{
    static const weir_handler member = WEIR_HANDLER(.active = join, .error = ignore_error);
    return weir_pipeline_add(channel, weir_stage_of(&member, NULL));
}

static int connect_member(void)
{
    int peer = peer_connect(scene.port);
    peer_expect_text(peer, "+");
    return peer;
}

enum { SPEAKERS = 2, MESSAGES = 2000, MEMBERS = 6 };

static void *speak(void *speaker)
{
    for (int number = 0; number < MESSAGES; number++) {
        const uint16_t message[] = {(uint16_t)(uintptr_t)speaker, (uint16_t)number};
        weir_bytes bytes = weir_bytes_of(message, sizeof message);
        counter_add(&scene.strays,
                    weir_channelset_broadcast(scene.set, weir_msg_of_bytes(&bytes), NULL) != 0);
    }
    return NULL;
}

static void broadcasts_from_any_thread_keep_their_order_while_members_come_and_go(void **unused)
{
    start(3, set_up_member);
    int members[MEMBERS];
    pthread_t speakers[SPEAKERS];
    for (size_t i = 0; i < MEMBERS; i++)
        members[i] = connect_member();
    for (uintptr_t i = 0; i < SPEAKERS; i++)
        pthread_create(&speakers[i], NULL, speak, (void *)i);
    for (int i = 0; i < 20; i++)
        close(connect_member());
    for (size_t i = 0; i < SPEAKERS; i++)
        pthread_join(speakers[i], NULL);
    assert_int_equal(weir_channelset_close(scene.set), 0);

    for (size_t i = 0; i < MEMBERS; i++) {
        uint16_t messages[SPEAKERS * MESSAGES][2], next[SPEAKERS] = {0};
        peer_receive(members[i], messages, sizeof messages);
        for (size_t at = 0; at < SPEAKERS * MESSAGES; at++)
            assert_int_equal(messages[at][1], next[messages[at][0] % SPEAKERS]++);
        peer_expect_eof(members[i]);
        close(members[i]);
    }
    stop();
}

/* Guards. */

static int set_up_limited(weir_channel *channel, void *arg)
{
    int err = weir_pipeline_add(channel, weir_connection_guard(scene.limit));
    return err ? err : set_up_member(channel, arg);
}

static int set_up_filtered(weir_channel *channel, void *arg)
{
    int err = weir_pipeline_add(channel, weir_ip_guard(scene.filter));
    return err ? err : set_up_member(channel, arg);
}

/* The reset may come so soon that connecting fails. */
static void expect_turned_away(void)
{
    int peer = peer_try_connect("127.0.0.1", scene.port);
    if (peer != -ECONNRESET) {
        assert_int_equal(peer_expect_closed(peer), 0);
        close(peer);
    }
}

static void guards_see_the_real_peer(void **unused)
{
    start(2, set_up_limited);
    int first = connect_member();
    expect_turned_away();
    close(first);
    stop();

    start(1, set_up_filtered);
    expect_turned_away();
    stop();
}

/* Idle events. */

enum { IDLE_MS = 150, DOWNLOAD_BYTES = 1 << 20 };

static int send_download(weir_ctx *ctx)
{
    static const uint8_t download[DOWNLOAD_BYTES];
    return weir_ctx_write_data(ctx, download, sizeof download);
}

static int count_idleness(weir_ctx *ctx, weir_msg event)
{
    counter_add(&scene.idle, event.type == &weir_idle_event);
    return weir_ctx_fire_event(ctx, event);
}

static int set_up_download(weir_channel *channel, void *arg)
{
    static const weir_handler download =
        WEIR_HANDLER(.active = send_download, .event = count_idleness, .error = ignore_error);
    return weir_pipeline_add(channel, weir_idle(&WEIR_IDLE(.all_ms = IDLE_MS)),
                             weir_stage_of(&download, NULL));
}

static uint64_t now_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000 + (uint64_t)now.tv_nsec / 1000000;
}

/* Returns false if this thread was itself held up for so long that the download really was idle. */
static bool download_slowly(int peer)
{
    uint8_t piece[4096];
    for (uint64_t begun = now_ms(), last = begun; last - begun < 2 * IDLE_MS; last = now_ms()) {
        peer_receive(peer, piece, sizeof piece);
        bool idle = counter_try_wait(&scene.idle, 1, 5);
        if (now_ms() - last > IDLE_MS / 3)
            return false;
        assert_false(idle);
    }
    return true;
}

static void a_slow_download_is_idle_only_once_it_stops(void **unused)
{
    bool steady = false;
    for (int attempt = 0; attempt < 20 && !steady; attempt++) {
        start(1, set_up_download);
        int peer = peer_connect_narrow(scene.port);
        steady = download_slowly(peer);
        counter_wait(&scene.idle, 1);
        close(peer);
        stop();
    }
    assert_true(steady);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_blocked_channel_holds_up_no_other_and_is_answered_after_a_half_close),
        cmocka_unit_test(an_answer_for_a_client_that_has_left_is_dropped),
        cmocka_unit_test(a_stop_waits_for_blocked_work_only_until_its_deadline),
        cmocka_unit_test(a_backlog_pauses_reading),
        cmocka_unit_test(a_long_answer_can_wait_for_its_reader),
        cmocka_unit_test(broadcasts_from_any_thread_keep_their_order_while_members_come_and_go),
        cmocka_unit_test(guards_see_the_real_peer),
        cmocka_unit_test(a_slow_download_is_idle_only_once_it_stops),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
