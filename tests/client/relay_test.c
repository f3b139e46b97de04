/* relay_test.c: how a relay ends while output is queued. tcp_proxy's tests cover the rest. */
#include "fixture.h"

enum { QUEUED_BYTES = 1024 * 1024 };

static struct result ends[2];
static int peers[2];

static int set_up(void **unused)
{
    int port, listener;
    start_loop(unused);
    listener = peer_listen(&port);
    for (int i = 0; i < 2; i++) {
        ends[i] = (struct result){0};
        assert_int_equal(
            weir_connect(&WEIR_CLIENT(.address = LOOPBACK(port), .loop = loop, .done = record,
                                      .arg = &ends[i],
                                      .channel = &WEIR_CHANNEL(.high_water_bytes = (size_t)2 * QUEUED_BYTES),
                                      .socket = &WEIR_SOCKET(.send_buffer_bytes = 65536)),
                         NULL, NULL),
            0);
        expect_channel(&ends[i]);
        peers[i] = accept_next(listener);
    }
    close(listener);
    return 0;
}

static int tear_down(void **unused)
{
    for (int i = 0; i < 2; i++) {
        forget(&ends[i]);
        close(peers[i]);
    }
    return stop_loop(unused);
}

static void relay_with_output_queued(void)
{
    static const uint8_t zeros[QUEUED_BYTES];
    weir_bytes bytes = weir_bytes_of(zeros, sizeof zeros);
    assert_int_equal(weir_relay(ends[0].channel, ends[1].channel), 0);
    assert_int_equal(weir_channel_write(ends[1].channel, weir_msg_of_bytes(&bytes)), 0);
    settle();
    assert_true(weir_channel_pending_bytes(ends[1].channel) > QUEUED_BYTES / 2);
}

/* Returns the count of bytes before the end, whose errno, or 0, goes into `cause`. */
static size_t receive_to_end(int fd, int *cause)
{
    static char scratch[65536];
    size_t total = 0;
    for (ssize_t len = 1; len > 0; total += len > 0 ? (size_t)len : 0) {
        TURN_UNTIL(peer_readable(fd, 0));
        len = read(fd, scratch, sizeof scratch);
        *cause = len < 0 ? errno : 0;
    }
    return total;
}

static void a_whole_stream_survives_a_later_failure(void **unused)
{
    int cause;
    relay_with_output_queued();
    assert_int_equal(shutdown(peers[0], SHUT_WR), 0);
    weir_bytes nothing = weir_bytes_of("", 0);
    TURN_UNTIL(weir_channel_write(ends[1].channel, weir_msg_of_bytes(&nothing)) == WEIR_ECLOSED);
    weir_channel_abort(ends[0].channel, -EPIPE);
    assert_int_equal(receive_to_end(peers[1], &cause), QUEUED_BYTES);
    assert_int_equal(cause, 0);
}

static void a_cut_stream_ends_in_a_reset_after_what_is_queued(void **unused)
{
    int cause;
    relay_with_output_queued();
    weir_channel_abort(ends[0].channel, -EPIPE);
    assert_true(receive_to_end(peers[1], &cause) > QUEUED_BYTES / 2);
    assert_int_equal(cause, ECONNRESET);
}

static void a_drain_waits_for_both_streams_to_end(void **unused)
{
    assert_int_equal(weir_relay(ends[0].channel, ends[1].channel), 0);
    weir_group_drain(group, TEST_PATIENCE_MS);
    settle();
    for (int i = 0; i < 2; i++) {
        int cause;
        peer_send_text(peers[i], "the rest");
        assert_int_equal(shutdown(peers[i], SHUT_WR), 0);
        assert_int_equal(receive_to_end(peers[!i], &cause), strlen("the rest"));
        assert_int_equal(cause, 0);
    }
    TURN_UNTIL(!weir_channel_is_open(ends[0].channel) && !weir_channel_is_open(ends[1].channel));
    assert_int_equal(weir_channel_close_reason(ends[0].channel), 0);
    assert_int_equal(weir_channel_close_reason(ends[1].channel), 0);
}

static void the_deadline_of_a_drain_resets_both_sides(void **unused)
{
    assert_int_equal(weir_relay(ends[0].channel, ends[1].channel), 0);
    weir_group_drain(group, 10);
    for (int i = 0; i < 2; i++) {
        int cause;
        assert_int_equal(receive_to_end(peers[i], &cause), 0);
        assert_int_equal(cause, ECONNRESET);
    }
}

static void a_misuse_changes_nothing(void **unused)
{
    assert_int_equal(weir_relay(ends[0].channel, ends[0].channel), WEIR_EINVAL);
    assert_int_equal(weir_relay(ends[0].channel, ends[1].channel), 0);
    assert_int_equal(weir_relay(ends[1].channel, ends[0].channel), WEIR_EEXIST);
    peer_send_text(peers[0], "hello");
    expect_text(peers[1], "hello");
}

static void a_closed_channel_takes_the_other_with_it(void **unused)
{
    weir_channel_close(ends[0].channel);
    assert_int_equal(weir_relay(ends[0].channel, ends[1].channel), WEIR_ECLOSED);
    assert_false(weir_channel_is_open(ends[1].channel));
}

#define relay_test(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        relay_test(a_whole_stream_survives_a_later_failure),
        relay_test(a_cut_stream_ends_in_a_reset_after_what_is_queued),
        relay_test(a_drain_waits_for_both_streams_to_end),
        relay_test(the_deadline_of_a_drain_resets_both_sides),
        relay_test(a_misuse_changes_nothing),
        relay_test(a_closed_channel_takes_the_other_with_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
