/* delivery_test.c: a close lasts while the peer takes what the kernel holds, and says so if some is lost. */
#include "probe.h"

#include <unistd.h>

enum { REPLY_BYTES = 1024 * 1024, STEP_BYTES = 16 * 1024, LINGER_MS = 10 };

static size_t taken;

/* Writes a reply, reads just until the kernel alone holds the rest, and then calls `end`. */
static void leave_a_reply_in_the_kernel(uint64_t stall_timeout_ms, int (*end)(weir_channel *))
{
    rig_connect(&WEIR_CHANNEL(.linger_ms = LINGER_MS, .stall_timeout_ms = WEIR_UNLIMITED));
    rig_add(probe("A"));
    journal_start("error inactive");
    rig_write_pattern(0, REPLY_BYTES);
    taken = 0;
    turn_until(!weir_channel_pending_bytes(rig.channel) ||
               (taken += rig_take_pattern(taken, STEP_BYTES), false));
    weir_channel_options options = WEIR_CHANNEL(.linger_ms = LINGER_MS, .stall_timeout_ms = stall_timeout_ms);
    assert_int_equal(weir_channel_configure(rig.channel, &options, NULL), 0);
    assert_int_equal(end(rig.channel), 0);
    weir_loop_run_once(rig.loop, 0);
    assert_in_range(weir_channel_delivered_bytes(rig.channel), 1, REPLY_BYTES - 1);
}

static void expect_the_rest(void)
{
    rig_expect_pattern(taken, REPLY_BYTES - taken);
    rig_expect_eof();
}

static void expect_reason(int reason)
{
    turn_until(rig_loop_stats().connections == 0);
    assert_int_equal(weir_channel_close_reason(rig.channel), reason);
}

static void a_slow_reader_that_also_sends_gets_everything(void **state)
{
    leave_a_reply_in_the_kernel(0, weir_channel_close);
    rig_idle(8 * LINGER_MS);
    journal_check("");
    rig_send_text("heartbeat");
    expect_the_rest();
    journal_expect("A.inactive");
    expect_reason(0);
}

static void a_close_waits_for_a_reader_that_has_half_closed(void **state)
{
    leave_a_reply_in_the_kernel(0, weir_channel_close);
    shutdown(rig.peer, SHUT_WR);
    rig_idle(5 * LINGER_MS);
    journal_check("");
    expect_the_rest();
    expect_reason(0);
}

static int keep_open(weir_ctx *ctx)
{
    return 1;
}

static void two_half_closes_wait_for_delivery_too(void **state)
{
    leave_a_reply_in_the_kernel(0, weir_channel_shutdown);
    probe_on("A.input_end", keep_open);
    shutdown(rig.peer, SHUT_WR);
    turn_until(!weir_channel_is_open(rig.channel));
    rig_idle(5 * LINGER_MS);
    journal_check("");
    expect_the_rest();
    expect_reason(0);
}

static void a_reader_that_stops_is_given_up_on_without_a_reset(void **state)
{
    leave_a_reply_in_the_kernel(100, weir_channel_close);
    journal_expect("A.error(connection: the peer stopped reading) A.inactive");
    expect_reason(WEIR_ESTALLED);
    expect_the_rest();
}

static void a_reset_that_loses_output_is_reported(void **state)
{
    leave_a_reply_in_the_kernel(0, weir_channel_close);
    rig_reset_peer();
    journal_expect("A.error(connection: connection reset by peer) A.inactive");
    expect_reason(-ECONNRESET);
}

static void a_reset_that_loses_nothing_is_not(void **state)
{
    rig_connect(NULL);
    write_text("all");
    weir_channel_close(rig.channel);
    rig_expect_text("all");
    turn_until(weir_channel_delivered_bytes(rig.channel) == 3);
    rig_reset_peer();
    expect_reason(0);
}

static void a_deadline_leaves_the_kernel_to_deliver(int (*end)(weir_channel *))
{
    leave_a_reply_in_the_kernel(0, end);
    assert_int_equal(weir_group_stop(rig.group, 10), WEIR_ETIMEDOUT);
    assert_int_equal(weir_channel_close_reason(rig.channel), WEIR_ECANCELED);
    assert_int_equal(peer_expect_closed(rig.peer), REPLY_BYTES - taken);
}

static void a_drain_sends_no_reset_after_a_close(void **state)
{
    a_deadline_leaves_the_kernel_to_deliver(weir_channel_close);
}

static int shut_down_and_outlast_the_drain(weir_channel *channel)
{
    probe_on("A.event", keep_open);
    return weir_channel_shutdown(channel);
}

static void a_drain_sends_no_reset_after_a_half_close(void **state)
{
    a_deadline_leaves_the_kernel_to_deliver(shut_down_and_outlast_the_drain);
}

static void input_never_extends_the_linger(void **state)
{
    rig_connect(&WEIR_CHANNEL(.linger_ms = 5 * LINGER_MS));
    write_text("bye");
    weir_channel_close(rig.channel);
    turn_until(rig_loop_stats().connections == 0 || (send(rig.peer, ".", 1, MSG_NOSIGNAL), false));
    expect_reason(0);
}

static int write_late(weir_ctx *ctx)
{
    return weir_ctx_write_text(ctx, "late");
}

static void write_to_a_peer_that_has_gone(const char *hook)
{
    rig_connect(NULL);
    rig_add(probe("A"));
    journal_start("");
    probe_on(hook, write_late);
    close(rig.peer);
    rig.peer = -1;
    turn_until(rig_loop_stats().connections == 0);
}

static void a_reply_to_a_peer_that_has_gone_is_reported_lost(void **state)
{
    write_to_a_peer_that_has_gone("A.input_end");
    int reason = weir_channel_close_reason(rig.channel);
    assert_true(reason == -ECONNRESET || reason == -EPIPE);
}

static void a_goodbye_to_a_peer_that_has_gone_is_not(void **state)
{
    write_to_a_peer_that_has_gone("A.close");
    expect_reason(0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(a_slow_reader_that_also_sends_gets_everything),
        rig_test(a_close_waits_for_a_reader_that_has_half_closed),
        rig_test(two_half_closes_wait_for_delivery_too),
        rig_test(a_reader_that_stops_is_given_up_on_without_a_reset),
        rig_test(a_reset_that_loses_output_is_reported),
        rig_test(a_reset_that_loses_nothing_is_not),
        rig_test(a_drain_sends_no_reset_after_a_close),
        rig_test(a_drain_sends_no_reset_after_a_half_close),
        rig_test(input_never_extends_the_linger),
        rig_test(a_reply_to_a_peer_that_has_gone_is_reported_lost),
        rig_test(a_goodbye_to_a_peer_that_has_gone_is_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
