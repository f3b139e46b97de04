/* closing_test.c: half-close, close, abort, resets and draining. */
#include "probe.h"
#include "support/log_capture.h"
#include "support/random.h"

#include <unistd.h>

enum { MIB = 1024 * 1024 };

static int write_32_mib(weir_ctx *ctx)
{
    rig_write_pattern(0, 32 * MIB);
    return 0;
}

static void a_peer_that_half_closes_gets_its_whole_reply(void **state)
{
    rig_connect(NULL);
    rig_add(probe("A"));
    journal_start("");
    probe_on("A.read", write_32_mib);
    peer_send_text(rig.peer, "request");
    shutdown(rig.peer, SHUT_WR);
    rig_expect_pattern(0, 32 * MIB);
    rig_expect_eof();
    turn_until(rig_loop_stats().connections == 0);
    assert_int_equal(weir_channel_close_reason(rig.channel), 0);
}

static int keep_open(weir_ctx *ctx)
{
    return 1;
}

static void a_handler_that_takes_the_end_of_input_can_answer_later(void **state)
{
    rig_connect(NULL);
    rig_add(probe("A"));
    journal_start("input_end inactive");
    probe_on("A.input_end", keep_open);
    shutdown(rig.peer, SHUT_WR);
    journal_expect("A.input_end");
    assert_in_range(rig_idle(20), 1, 10);
    assert_int_equal(write_text("late"), 0);
    rig_expect_text("late");
    assert_int_equal(weir_channel_shutdown(rig.channel), 0);
    journal_expect("A.inactive");
    rig_expect_eof();
}

static void reading_goes_on_after_a_shutdown(void **state)
{
    rig_connect(NULL);
    rig_add(probe("A"));
    journal_start("read");
    write_text("last");
    weir_channel_shutdown(rig.channel);
    assert_int_equal(write_text("more"), WEIR_ECLOSED);
    rig_expect_text("last");
    rig_expect_eof();
    rig_send_text("x");
    journal_expect("A.read(x)");
}

/* Closing a socket that has unread input resets it, which would destroy the end of the reply. */
static void close_delivers_everything_to_a_peer_that_keeps_sending(void **state)
{
    rig_connect(NULL);
    rig_add(probe("A"));
    journal_start("read inactive");
    rig_write_pattern(0, 2 * MIB);
    assert_int_equal(weir_channel_close(rig.channel), 0);
    assert_int_equal(weir_channel_close(rig.channel), WEIR_ECLOSED);
    assert_int_equal(write_text("x"), WEIR_ECLOSED);
    size_t sent = 0;
    turn_until((sent += rig_offer_pattern(0, SIZE_MAX)) > 2 * MIB);
    rig_expect_pattern(0, 2 * MIB);
    rig_expect_eof();
    shutdown(rig.peer, SHUT_WR);
    journal_expect("A.inactive");
}

static void close_waits_only_so_long_for_the_peer(void **state)
{
    rig_connect(&WEIR_CHANNEL(.linger_ms = 10));
    weir_channel_close(rig.channel);
    turn_until(rig_loop_stats().connections == 0);
    rig_expect_eof();
    assert_int_equal(weir_channel_close_reason(rig.channel), 0);
}

static void abort_passes_no_handler_and_never_looks_like_an_end(void **state)
{
    rig_connect(NULL);
    rig_add(probe("A"));
    journal_start("close error inactive");
    write_text("partial");
    weir_channel_abort(rig.channel, 0);
    journal_check("");
    journal_expect("A.inactive");
    rig_expect_reset();
    assert_int_equal(weir_channel_close_reason(rig.channel), -ECONNABORTED);
}

static int refuse(weir_ctx *ctx)
{
    return WEIR_EPROTO;
}

static void a_close_hook_that_fails_aborts(void **state)
{
    rig_connect(NULL);
    rig_add(probe("A"));
    journal_start("");
    probe_on("A.close", refuse);
    weir_channel_close(rig.channel);
    rig_expect_reset();
}

static int check_the_peer(weir_ctx *ctx)
{
    weir_address address;
    assert_int_equal(weir_channel_peer_address(rig.channel, &address), 0);
    journal_note("%s", weir_address_host(&address).text);
    return 0;
}

static void the_address_of_a_peer_that_reset_is_known_in_inactive(void **state)
{
    skip_under_qemu();
    rig_connect(NULL);
    rig_add(probe("A"));
    journal_start("error");
    probe_on("A.inactive", check_the_peer);
    rig_reset_peer();
    journal_expect("A.error(connection: connection reset by peer) 127.0.0.1");
}

static void act_at_random(struct random *random, bool *peer_has_ended)
{
    static const uint8_t data[300000];
    weir_bytes bytes = weir_bytes_of(data, random_below(random, sizeof data));
    size_t choice = random_below(random, 12);
    if (choice < 3 && !*peer_has_ended)
        rig_offer_pattern(0, 1 + random_below(random, 100000));
    else if (choice < 5)
        weir_channel_write(rig.channel, weir_msg_of_bytes(&bytes));
    else if (choice == 5)
        *peer_has_ended = shutdown(rig.peer, SHUT_WR) <= 0;
    else if (choice == 6)
        weir_channel_shutdown(rig.channel);
    else if (choice == 7)
        weir_channel_close(rig.channel);
    else
        weir_loop_run_once(rig.loop, 0);
}

static void resets_at_any_moment_leak_nothing(void **state)
{
    struct random random = {1};
    for (int round = 0; round < 200; round++) {
        rig_connect(NULL);
        rig_add(probe("A"), weir_stage_of(&echo_handler, NULL));
        journal_start("inactive removed");
        bool peer_has_ended = false;
        for (size_t steps = random_below(&random, 12); steps; steps--)
            act_at_random(&random, &peer_has_ended);
        rig_reset_peer();
        journal_expect("A.inactive A.removed");
        turn_until(rig_loop_stats().connections == 0);
    }
}

static void a_drain_waits_for_a_handler_that_pauses(void **state)
{
    rig_connect(NULL);
    rig_add(probe("A"));
    journal_start("event close");
    weir_ctx_pause(find("A"));
    weir_group_drain(rig.group, 60000);
    journal_expect("A.event(drain)");
    rig_idle(10);
    assert_int_equal(write_text("answer"), 0);
    weir_ctx_resume(find("A"));
    journal_expect("A.close");
    rig_expect_text("answer");
    rig_expect_eof();
    shutdown(rig.peer, SHUT_WR);
    assert_int_equal(weir_group_stop(rig.group, 60000), 0);
}

static void what_is_left_at_the_deadline_is_aborted(void **state)
{
    rig_connect(NULL);
    rig_write_pattern(0, 2 * MIB);
    assert_int_equal(weir_group_stop(rig.group, 10), WEIR_ETIMEDOUT);
    assert_int_equal(weir_channel_close_reason(rig.channel), WEIR_ECANCELED);
    peer_expect_reset(rig.peer);
}

static int write_a_stranger(weir_ctx *ctx)
{
    static const weir_msg_type stranger = WEIR_MSG_TYPE(.name = "stranger");
    rig_write_pattern(0, 2 * MIB);
    return weir_ctx_write(ctx, weir_msg_of(&stranger, NULL));
}

static void an_error_is_told_once_even_if_the_close_fails_too(void **state)
{
    rig_connect(NULL);
    rig_add(probe("A"));
    journal_start("inactive");
    log_capture_start(WEIR_LOG_WARNING);
    probe_on("A.read", write_a_stranger);
    rig_send_text("x");
    rig_reset_peer();
    journal_expect("A.inactive");
    assert_int_equal(log_capture_count("no handler encodes the message \"stranger\""), 1);
    assert_int_equal(log_capture_count(""), 1);
    log_capture_stop();
    assert_int_equal(weir_channel_close_reason(rig.channel), WEIR_ETYPE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(a_peer_that_half_closes_gets_its_whole_reply),
        rig_test(a_handler_that_takes_the_end_of_input_can_answer_later),
        rig_test(reading_goes_on_after_a_shutdown),
        rig_test(close_delivers_everything_to_a_peer_that_keeps_sending),
        rig_test(close_waits_only_so_long_for_the_peer),
        rig_test(abort_passes_no_handler_and_never_looks_like_an_end),
        rig_test(a_close_hook_that_fails_aborts),
        rig_test(the_address_of_a_peer_that_reset_is_known_in_inactive),
        rig_test(resets_at_any_moment_leak_nothing),
        rig_test(a_drain_waits_for_a_handler_that_pauses),
        rig_test(what_is_left_at_the_deadline_is_aborted),
        rig_test(an_error_is_told_once_even_if_the_close_fails_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
