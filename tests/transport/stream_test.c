/* stream_test.c: what every I/O model promises to streams: bounds, fairness, safe closing and no spinning. */
#include "stage.h"
#include "support/log_capture.h"
#include "support/random.h"
#include "support/util.h"

#include <dirent.h>
#include <netinet/tcp.h>
#include <stdlib.h>
#include <sys/epoll.h>
#include <sys/resource.h>
#include <unistd.h>

enum { KIB = 1 << 10, MIB = 1 << 20 };

static size_t count_threads(void)
{
    size_t count = 0;
    DIR *tasks = opendir("/proc/self/task");
    for (struct dirent *entry; (entry = readdir(tasks));)
        count += entry->d_name[0] != '.';
    closedir(tasks);
    return count;
}

static void never_ready(void *arg, int fd, unsigned ready)
{
    (void)arg;
    fail_msg("descriptor %d, which is no longer watched, was reported with %u", fd, ready);
}

/* Closes a watched descriptor whose duplicate keeps the registration alive, and ready. */
static void provoke_a_rebuild(void)
{
    int ends[2];
    weir_watcher *watcher;
    assert_int_equal(pipe(ends), 0);
    assert_int_equal(weir_watcher_new(stage.loop, ends[0], never_ready, NULL, &watcher), 0);
    assert_int_equal(weir_watcher_set(watcher, WEIR_READABLE), 0);
    int duplicate = dup(ends[0]);
    close(ends[0]);
    weir_watcher_free(watcher);
    assert_int_equal(write(ends[1], "!", 1), 1);

    uint64_t before = stage_loop_stats().poller_rebuilds;
    int turns = 0;
    for (; stage_loop_stats().poller_rebuilds == before; turns++) {
        assert_in_range(turns, 0, 100000);
        weir_loop_run_once(stage.loop, TEST_PATIENCE_MS);
    }
    assert_true(turns >= 512);
    stage_expect_rest();
    close(duplicate);
    close(ends[1]);
}

static void a_spinning_poller_is_replaced_and_no_connection_loses_a_byte(void **unused)
{
    (void)unused;
    struct pair idle, jammed, paused;
    pair_open(&idle);
    pair_open(&jammed);
    pair_open(&paused);
    pair_jam(&jammed);
    weir_ctx_pause(paused.echo);
    pair_jam(&paused);

    log_capture_start(WEIR_LOG_WARNING);
    provoke_a_rebuild();
    provoke_a_rebuild();
    assert_int_equal(log_capture_count("poller was rebuilt"), 1);
    log_capture_stop();
    assert_int_equal(stage_loop_stats().poller_rebuilds, 2);

    pair_exchange(&idle, 100);
    pair_await_echo(&jammed);
    weir_ctx_resume(paused.echo);
    pair_await_echo(&paused);
    pair_close(&idle);
    pair_open(&idle);
    pair_exchange(&idle, 100);
    pair_close(&idle);
    pair_close(&jammed);
    pair_close(&paused);
}

static void little_is_received_after_a_pause(void **unused)
{
    (void)unused;
    struct pair pair;
    pair_open(&pair);
    pair_exchange(&pair, MIB);
    for (int round = 0; round < 3; round++) {
        uint64_t before = stage_loop_stats().received_bytes;
        weir_ctx_pause(pair.echo);
        pair_jam(&pair);
        stage_expect_rest();
        assert_in_range(stage_loop_stats().received_bytes - before, 0, 160 * KIB);
        assert_int_equal(pair_take(&pair), 0);
        weir_ctx_resume(pair.echo);
        pair_await_echo(&pair);
    }
    pair_close(&pair);
}

static void pausing_and_resuming_at_random_keeps_every_stream_whole(void **unused)
{
    (void)unused;
    struct pair pairs[8];
    struct random random = {3};
    for (size_t i = 0; i < 8; i++)
        pair_open(&pairs[i]);
    for (int step = 0; step < 3000; step++) {
        struct pair *pair = &pairs[random_below(&random, 8)];
        switch (random_below(&random, 6)) {
        case 0:
            weir_ctx_pause(pair->echo);
            break;
        case 1:
            weir_ctx_resume(pair->echo);
            break;
        case 2:
            pair_take(pair);
            break;
        case 3:
            weir_loop_run_once(stage.loop, 0);
            break;
        default:
            pair_offer(pair, (size_t)1 << random_below(&random, 18));
        }
    }
    for (size_t i = 0; i < 8; i++) {
        weir_ctx_resume(pairs[i].echo);
        pair_await_echo(&pairs[i]);
        pair_close(&pairs[i]);
    }
}

static void a_channel_that_keeps_every_buffer_starves_no_other(void **unused)
{
    (void)unused;
    struct pair hoarder, other;
    weir_msg_queue hoard = {0};
    pair_open(&hoarder);
    pair_open(&other);
    hoarder.hoard = &hoard;
    while (hoard.size_bytes < 12 * MIB) {
        pair_offer(&hoarder, SIZE_MAX);
        pair_exchange(&other, 10);
    }
    turn_until(hoard.size_bytes == hoarder.sent);

    /* Nothing that it kept has been received into again. */
    hoarder.hoard = NULL;
    for (weir_msg kept; weir_msg_queue_pop(&hoard, &kept); pair_take(&hoarder)) {
        assert_int_equal(weir_ctx_write(hoarder.echo, kept), 0);
        weir_msg_release(&kept);
    }
    pair_await_echo(&hoarder);
    pair_close(&hoarder);
    pair_close(&other);
}

static void floods_do_not_keep_a_quiet_channel_waiting(void **unused)
{
    (void)unused;
    enum { FLOODS = 6 };
    struct pair floods[FLOODS], quiet;
    for (size_t i = 0; i < FLOODS; i++)
        pair_open(&floods[i]);
    pair_open(&quiet);
    for (int exchange = 0; exchange < 5; exchange++) {
        assert_int_equal(pair_offer(&quiet, 10), 10);
        for (int turns = 0; pair_take(&quiet) == 0; turns++) {
            assert_in_range(turns, 0, FLOODS + 4);
            for (size_t i = 0; i < FLOODS; i++) {
                pair_take(&floods[i]);
                pair_offer(&floods[i], 256 * KIB);
            }
            weir_loop_run_once(stage.loop, TEST_PATIENCE_MS);
        }
    }
    for (size_t i = 0; i < FLOODS; i++) {
        pair_await_echo(&floods[i]);
        pair_close(&floods[i]);
    }
    pair_close(&quiet);
}

static void a_wave_of_new_connections_leaves_no_buffers_behind(void **unused)
{
    (void)unused;
    struct pair first, wave[100];
    pair_open(&first);
    pair_exchange(&first, 100);
    for (size_t i = 0; i < sizeof wave / sizeof wave[0]; i++)
        pair_open(&wave[i]);
    for (size_t i = 0; i < sizeof wave / sizeof wave[0]; i++)
        pair_offer(&wave[i], 100);
    for (size_t i = 0; i < sizeof wave / sizeof wave[0]; i++)
        pair_await_echo(&wave[i]);
    assert_in_range(stage_pool_stats().used_bytes, 0, 256 * KIB);
    for (size_t i = 0; i < sizeof wave / sizeof wave[0]; i++)
        pair_close(&wave[i]);
    pair_close(&first);
}

/* There are more than io_uring has buffers, submission entries or completion entries. */
static void a_crowd_that_speaks_at_once_is_served_in_bounded_memory(void **unused)
{
    (void)unused;
    size_t count = weir_loop_io(stage.loop) == WEIR_IO_URING ? 2200 : 300;
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0 || limit.rlim_cur < 2 * count + 100)
        skip();
    struct pair *pairs = calloc(count, sizeof *pairs);
    for (size_t i = 0; i < count; i++)
        pair_open(&pairs[i]);
    assert_in_range(stage_pool_stats().used_bytes, 0, 256 * KIB);

    for (int round = 0; round < 3; round++) {
        uint64_t goal = stage_loop_stats().sent_bytes;
        for (size_t i = 0; i < count; i++)
            goal += pair_offer(&pairs[i], 100);
        turn_until((assert_in_range(stage_pool_stats().used_bytes, 0, 9 * MIB),
                    stage_loop_stats().sent_bytes == goal));
    }
    turn_until(stage_pool_stats().used_bytes <= 256 * KIB);

    for (size_t i = 0; i < count; i++) {
        pair_await_echo(&pairs[i]);
        if (i % 100 == 0)
            pair_exchange(&pairs[i], 100);
    }
    for (size_t i = 0; i < count; i++)
        weir_channel_abort(pairs[i].channel, 0);
    for (size_t i = 0; i < count; i++)
        pair_close(&pairs[i]);
    free(pairs);
}

/* Urgent bytes wake a receive and give it nothing. After 128 of them io_uring hands it to a thread, which
 * takes a buffer and keeps it while the loop gives the others back. */
static void urgent_bytes_win_few_threads_and_no_freed_buffer(void **unused)
{
    (void)unused;
    struct pair urgent[6], crowd[32];
    size_t threads = count_threads();
    for (size_t i = 0; i < COUNT_OF(urgent); i++) {
        pair_open(&urgent[i]);
        /* An urgent byte that is sent together with the next one becomes an ordinary one. */
        for (int n = 0; n < 150; n++) {
            assert_int_equal(send(urgent[i].peer, "!", 1, MSG_OOB), 1);
            assert_int_equal(weir_channel_set_socket_option(urgent[i].channel, IPPROTO_TCP, TCP_QUICKACK,
                                                            &(int){1}, sizeof(int)),
                             0);
            weir_loop_run_once(stage.loop, 0);
        }
    }
    assert_in_range(count_threads(), 1, threads + 1);
    for (size_t i = 0; i < COUNT_OF(crowd); i++)
        pair_open(&crowd[i]);
    for (int round = 0; round < 4; round++) {
        for (size_t i = 0; i < COUNT_OF(crowd); i++)
            pair_offer(&crowd[i], 100);
        for (size_t i = 0; i < COUNT_OF(crowd); i++)
            pair_await_echo(&crowd[i]);
    }
    turn_until(stage_pool_stats().used_bytes <= 256 * KIB);
    peer_send_text(urgent[0].peer, "$");
    char echo;
    turn_until(recv(urgent[0].peer, &echo, 1, MSG_DONTWAIT) == 1 && echo == '$');
    for (size_t i = 0; i < COUNT_OF(urgent); i++)
        pair_close(&urgent[i]);
    for (size_t i = 0; i < COUNT_OF(crowd); i++) {
        pair_exchange(&crowd[i], 100);
        pair_close(&crowd[i]);
    }
}

static void a_pool_at_its_cap_fails_the_channel_that_asks_and_then_recovers(void **unused)
{
    (void)unused;
    stage_start(&WEIR_POOL(.max_bytes = MIB));
    struct pair unlucky, later;
    pair_open(&unlucky);
    pair_open(&later);
    weir_block *blocks[MIB / (16 * KIB) + 1];
    size_t count = 0;
    while ((blocks[count] = weir_block_new(stage.pool, 16 * KIB)))
        count++;

    log_capture_start(WEIR_LOG_WARNING);
    pair_offer(&unlucky, 10);
    turn_until(!unlucky.echo);
    log_capture_stop();
    assert_int_equal(weir_channel_close_reason(unlucky.channel), WEIR_ENOMEM);
    while (count)
        weir_block_release(blocks[--count]);
    pair_exchange(&later, 10 * KIB);
    pair_close(&unlucky);
    pair_close(&later);
}

/* Each new connection takes the descriptor, and the memory, of one that has only just gone. */
static void closing_with_operations_in_flight_never_reaches_another_connection(void **unused)
{
    (void)unused;
    struct pair pairs[6];
    struct random random = {7};
    for (size_t i = 0; i < 6; i++)
        pair_open(&pairs[i]);
    for (int step = 0; step < 1500; step++) {
        struct pair *pair = &pairs[random_below(&random, 6)];
        pair_offer(pair, (size_t)1 << random_below(&random, 19));
        for (size_t turns = random_below(&random, 3); turns; turns--)
            weir_loop_run_once(stage.loop, 0);
        size_t action = random_below(&random, 10);
        if (action == 0) {
            weir_channel_abort(pair->channel, 0);
            turn_until(!pair->echo);
        } else if (action == 1) {
            weir_channel_close(pair->channel);
        } else if (action == 2) {
            shutdown(pair->peer, SHUT_WR);
        }
        if (action < 4 || action > 7)
            pair_take(pair);
        if (action < 4) {
            pair_close(pair);
            pair_open(pair);
        }
    }
    for (size_t i = 0; i < 6; i++) {
        pair_await_echo(&pairs[i]);
        pair_close(&pairs[i]);
    }
}

/* The kernel announces both as one event, whether it comes before a receive is asked for or after. */
static void an_end_right_behind_the_last_bytes_is_noticed(void **unused)
{
    (void)unused;
    for (int round = 0; round < 12; round++) {
        struct pair pair;
        weir_msg_queue hoard = {0};
        pair_open(&pair);
        pair.hoard = &hoard;
        for (int earlier = round % 3; earlier; earlier--) {
            pair_offer(&pair, 10);
            turn_until(hoard.size_bytes == pair.sent);
        }
        if (round / 3 % 2)
            weir_loop_run_once(stage.loop, 0);
        pair_offer(&pair, 10);
        if (round < 6) {
            close(pair.peer);
            pair.peer = -1;
        }
        pair_close(&pair);
        assert_int_equal(hoard.size_bytes, pair.sent);
        weir_msg_queue_clear(&hoard);
    }
}

static void stopping_the_loop_cancels_a_send_that_is_stuck(void **unused)
{
    (void)unused;
    struct pair pair;
    pair_open(&pair);
    pair_jam(&pair);
    assert_int_equal(weir_group_stop(stage.group, 0), WEIR_ETIMEDOUT);
    peer_expect_reset(pair.peer);
    close(pair.peer);
    weir_channel_release(pair.channel);
}

/* A peer's FIN is a condition that lasts, and that io_uring reports whether it is asked to or not. */
static void a_half_closed_peer_that_does_not_read_costs_no_turn_and_no_thread(void **unused)
{
    (void)unused;
    struct pair pair;
    pair_open(&pair);
    size_t threads = count_threads();
    weir_ctx_pause(pair.echo);
    pair_offer(&pair, 10);
    shutdown(pair.peer, SHUT_WR);
    stage_expect_rest();

    static const char reply[8 * MIB];
    assert_int_equal(weir_ctx_write_data(pair.echo, reply, sizeof reply), 0);
    stage_expect_rest();
    assert_true(weir_channel_pending_bytes(pair.channel) > 0);
    assert_in_range(count_threads(), 1, threads);
    pair_close(&pair);
}

/* The foreign loop is an epoll set, which must be woken: it does not look again by itself. */
static void traffic_wakes_a_foreign_loop_and_nothing_else_does(void **unused)
{
    (void)unused;
    if (weir_loop_io(stage.loop) == WEIR_IO_POLL) {
        assert_int_equal(weir_loop_descriptor(stage.loop), WEIR_ENOTSUP);
        return;
    }
    struct pair pair;
    pair_open(&pair);
    struct epoll_event event = {.events = EPOLLIN};
    int foreign = epoll_create1(0);
    assert_int_equal(epoll_ctl(foreign, EPOLL_CTL_ADD, weir_loop_descriptor(stage.loop), &event), 0);
    for (int round = 0; round < 5; round++) {
        if (round == 3)
            provoke_a_rebuild();
        int timeout_ms = 0;
        for (int turns = 0; timeout_ms == 0 || epoll_wait(foreign, &event, 1, 0) != 0; turns++) {
            assert_in_range(turns, 0, 10);
            assert_int_equal(weir_loop_run_once(stage.loop, 0), 0);
            assert_int_equal(weir_loop_prepare(stage.loop, &timeout_ms), 0);
        }
        pair_offer(&pair, 10);
        int ready;
        do
            ready = epoll_wait(foreign, &event, 1, TEST_PATIENCE_MS);
        while (ready < 0 && errno == EINTR);
        assert_int_equal(ready, 1);
        pair_await_echo(&pair);
    }
    close(foreign);
    pair_close(&pair);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        stage_test(a_spinning_poller_is_replaced_and_no_connection_loses_a_byte),
        stage_test(little_is_received_after_a_pause),
        stage_test(pausing_and_resuming_at_random_keeps_every_stream_whole),
        stage_test(a_channel_that_keeps_every_buffer_starves_no_other),
        stage_test(floods_do_not_keep_a_quiet_channel_waiting),
        stage_test(a_wave_of_new_connections_leaves_no_buffers_behind),
        stage_test(a_crowd_that_speaks_at_once_is_served_in_bounded_memory),
        stage_test(urgent_bytes_win_few_threads_and_no_freed_buffer),
        cmocka_unit_test_teardown(a_pool_at_its_cap_fails_the_channel_that_asks_and_then_recovers,
                                  stage_tear_down),
        stage_test(closing_with_operations_in_flight_never_reaches_another_connection),
        stage_test(an_end_right_behind_the_last_bytes_is_noticed),
        stage_test(stopping_the_loop_cancels_a_send_that_is_stuck),
        stage_test(a_half_closed_peer_that_does_not_read_costs_no_turn_and_no_thread),
        stage_test(traffic_wakes_a_foreign_loop_and_nothing_else_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
