/* flow_test.c: flushing, water marks, limits, pauses, pacing and markers. */
#include "probe.h"
#include "support/log_capture.h"

#include <unistd.h>

enum { KIB = 1024, MIB = 1024 * KIB, QUIET_MS = 20 };

/* Sends until the kernel takes no more, even after the loop has had time to read. Returns the total. */
static size_t offer_until_stuck(void)
{
    size_t sent = 0;
    for (bool rested = false;;) {
        size_t len = rig_offer_pattern(sent, SIZE_MAX);
        if (!len && rested)
            return sent;
        rested = !len;
        rig_idle(rested ? QUIET_MS : 0);
        sent += len;
        assert_true(sent < 16 * MIB);
    }
}

static void a_peer_that_never_reads_costs_little_and_loses_nothing(void **state)
{
    rig_connect(NULL);
    rig_add(weir_stage_of(&echo_handler, NULL));
    size_t sent = offer_until_stuck();
    assert_in_range(weir_channel_pending_bytes(rig.channel), 32 * KIB, 512 * KIB);
    assert_in_range(rig_idle(50), 1, 10);
    rig_expect_pattern(0, sent);
    rig_send_text("more");
    rig_expect_text("more");
}

static void without_backpressure_reading_goes_on(void **state)
{
    rig_connect(&WEIR_CHANNEL(.backpressure = WEIR_BACKPRESSURE_OFF));
    rig_add(weir_stage_of(&echo_handler, NULL));
    size_t sent = 0;
    turn_until(
        (sent += rig_offer_pattern(sent, SIZE_MAX), weir_channel_pending_bytes(rig.channel) > 2 * MIB));
    rig_expect_pattern(0, sent);
}

static void writability_changes_inside_the_write_and_is_announced_later(void **state)
{
    rig_connect(&WEIR_CHANNEL(.manual_flush = true));
    rig_add(probe("A"));
    journal_start("writability");
    rig_write_pattern(0, 64 * KIB);
    assert_true(weir_channel_is_writable(rig.channel));
    rig_write_pattern(64 * KIB, 1);
    assert_false(weir_channel_is_writable(rig.channel));
    assert_int_equal(weir_channel_pending_bytes(rig.channel), 64 * KIB + 1);
    journal_check("");
    journal_expect("A.writability");
    assert_int_equal(weir_channel_flush(rig.channel), 0);
    journal_expect("A.writability");
    assert_true(weir_channel_is_writable(rig.channel));
    rig_expect_pattern(0, 64 * KIB + 1);
}

static void held_bytes_count_toward_the_marks_but_never_pause(void **state)
{
    rig_connect(NULL);
    rig_add(probe("A"));
    journal_start("read");
    weir_ctx_set_held(find("A"), 64 * KIB + 1);
    rig_send_text("x");
    journal_expect("A.read(x)");
    weir_ctx_set_held(find("A"), 32 * KIB);
    assert_false(weir_channel_is_writable(rig.channel));
    weir_ctx_set_held(find("A"), 32 * KIB - 1);
    assert_true(weir_channel_is_writable(rig.channel));
}

static void options_can_change_and_bad_ones_are_named(void **state)
{
    weir_error error;
    rig_connect(NULL);
    assert_int_equal(weir_channel_configure(
                         rig.channel, &WEIR_CHANNEL(.high_water_bytes = 10, .low_water_bytes = 20), &error),
                     WEIR_EINVAL);
    assert_non_null(strstr(error.message, "low_water_bytes"));
    assert_int_equal(weir_channel_configure(rig.channel, &WEIR_CHANNEL(.high_water_bytes = 4), NULL), 0);
    write_text("12345");
    assert_false(weir_channel_is_writable(rig.channel));
    rig_expect_text("12345");
}

static void manual_flush_sends_only_what_came_before_it(void **state)
{
    rig_connect(&WEIR_CHANNEL(.manual_flush = true));
    write_text("one");
    weir_channel_flush(rig.channel);
    write_text("two");
    rig_expect_text("one");
    rig_idle(QUIET_MS);
    assert_false(peer_readable(rig.peer, 0));
    weir_channel_close(rig.channel);
    rig_expect_text("two");
    rig_expect_eof();
}

static void output_that_awaits_a_flush_never_keeps_out_the_input_that_brings_it(void **state)
{
    rig_connect(&WEIR_CHANNEL(.manual_flush = true));
    rig_add(weir_stage_of(&echo_handler, NULL));
    size_t sent = 0;
    turn_until((sent += rig_offer_pattern(sent, MIB - sent), weir_channel_pending_bytes(rig.channel) == MIB));
    assert_false(weir_channel_is_writable(rig.channel));
    assert_false(peer_readable(rig.peer, 0));
    weir_channel_flush(rig.channel);
    rig_expect_pattern(0, MIB);
}

static void flushed_output_pauses_though_flushing_is_manual(void **state)
{
    static const weir_handler flusher = WEIR_HANDLER(.read_complete = weir_ctx_flush);
    rig_connect(&WEIR_CHANNEL(.manual_flush = true));
    rig_add(weir_stage_of(&echo_handler, NULL), weir_stage_of(&flusher, NULL));
    size_t sent = offer_until_stuck();
    assert_in_range(weir_channel_pending_bytes(rig.channel), 32 * KIB, 512 * KIB);
    assert_in_range(rig_idle(50), 1, 10);
    rig_expect_pattern(0, sent);
}

static void writes_of_every_size_keep_their_order(void **state)
{
    rig_connect(NULL);
    size_t total = 0;
    for (size_t i = 0; i < 3000; i++) {
        size_t len = i % 3 ? i % 100 : i * 7 % 9000;
        rig_write_pattern(total, len);
        total += len;
    }
    rig_expect_pattern(0, total);
}

static void bytes_go_in_place_only_where_a_write_would_do_no_more(void **state)
{
    rig_connect(&WEIR_CHANNEL(.high_water_bytes = 100));
    rig_add(probe("A"), probe("B"));
    assert_null(weir_ctx_write_in_place(find("A"), 1));
    write_text("1");
    memcpy(weir_ctx_write_in_place(find("A"), 2), "23", 2);
    assert_null(weir_ctx_write_in_place(find("B"), 1));
    assert_null(weir_ctx_write_in_place(find("A"), 98));
    write_text("4");
    assert_int_equal(weir_channel_pending_bytes(rig.channel), 4);
    weir_channel_shutdown(rig.channel);
    assert_null(weir_ctx_write_in_place(find("A"), 1));
    rig_expect_text("1234");
    rig_expect_eof();
}

static void one_message_may_pass_the_limit_but_the_next_aborts(void **state)
{
    rig_connect(&WEIR_CHANNEL(.max_output_bytes = MIB));
    rig_add(probe("A"));
    journal_start("error inactive");
    log_capture_start(WEIR_LOG_WARNING);
    rig_write_pattern(0, 2 * MIB);
    assert_int_equal(write_text("x"), WEIR_EOVERFLOW);
    assert_int_equal(write_text("x"), WEIR_ECLOSED);
    journal_expect("A.error(connection: too much output is queued) A.inactive");
    rig_expect_reset();
    log_capture_stop();
}

static void output_that_makes_no_progress_aborts(void **state)
{
    rig_connect(&WEIR_CHANNEL(.stall_timeout_ms = 40));
    log_capture_start(WEIR_LOG_WARNING);
    rig_write_pattern(0, 2 * MIB);
    turn_until(weir_channel_close_reason(rig.channel) == WEIR_ESTALLED);
    rig_expect_reset();
    log_capture_expect("the peer stopped reading");
    log_capture_stop();
}

static void each_pause_belongs_to_its_holder(void **state)
{
    rig_connect(NULL);
    rig_add(probe("A"), probe("B"), probe("C"));
    journal_start("read input_end");
    weir_ctx_pause(find("B"));
    weir_ctx_pause(find("B"));
    weir_ctx_pause(find("C"));
    peer_send_text(rig.peer, "x");
    shutdown(rig.peer, SHUT_WR);
    weir_ctx_resume(find("A"));
    weir_ctx_resume(find("B"));
    assert_true(weir_ctx_is_paused(find("B")));
    assert_false(weir_ctx_is_paused(find("C")));
    assert_in_range(rig_idle(QUIET_MS), 1, 10);
    journal_check("");
    weir_pipeline_remove(find("C"));
    journal_expect("A.read(x) B.read(x) A.input_end B.input_end");
}

static void a_pause_stops_the_socket_and_loses_nothing(void **state)
{
    rig_connect(NULL);
    rig_add(weir_stage_of(&echo_handler, NULL));
    weir_ctx_pause(find("echo"));
    size_t sent = offer_until_stuck();
    assert_in_range(rig_loop_stats().received_bytes, 0, 512 * KIB);
    assert_int_equal(rig_loop_stats().sent_bytes, 0);
    weir_ctx_resume(find("echo"));
    rig_expect_pattern(0, sent);
}

static void a_reset_closes_even_a_paused_channel(void **state)
{
    rig_connect(NULL);
    rig_add(probe("A"));
    weir_ctx_pause(find("A"));
    rig_idle(0);
    rig_reset_peer();
    turn_until(!weir_channel_is_open(rig.channel));
    assert_int_equal(weir_channel_close_reason(rig.channel), -ECONNRESET);
}

static void pacing_pauses_the_source_until_the_sink_drains_or_closes(void **state)
{
    rig_connect(NULL);
    weir_channel *source = weir_channel_retain(rig.channel);
    int source_peer = dup(rig.peer);
    rig_add(probe("source"));
    rig_connect(NULL);
    journal_start("read");
    assert_int_equal(weir_channel_pace(source, rig.channel), 0);

    rig_write_pattern(0, 2 * MIB);
    peer_send_text(source_peer, "1");
    rig_idle(QUIET_MS);
    journal_check("");
    rig_expect_pattern(0, 2 * MIB);
    journal_expect("source.read(1)");

    rig_write_pattern(0, 2 * MIB);
    peer_send_text(source_peer, "2");
    rig_idle(QUIET_MS);
    journal_check("");
    rig_reset_peer();
    journal_expect("source.read(2)");
    weir_channel_release(source);
    close(source_peer);
}

static void note_marker(void *name, int status)
{
    journal_note("%s(%s)", (char *)name, status ? weir_strerror(status) : "sent");
}

static void a_marker_completes_once_the_bytes_before_it_have_left(void **state)
{
    rig_connect(NULL);
    journal_start("");
    assert_int_equal(weir_channel_mark(rig.channel, note_marker, "first"), 0);
    rig_write_pattern(0, 2 * MIB);
    assert_int_equal(weir_channel_mark(rig.channel, note_marker, "second"), 0);
    journal_check("");
    journal_expect("first(sent)");
    rig_idle(QUIET_MS);
    journal_check("");
    rig_expect_pattern(0, 2 * MIB);
    journal_expect("second(sent)");
}

static void a_marker_that_cannot_complete_says_why_before_removed(void **state)
{
    rig_connect(&WEIR_CHANNEL(.backpressure = WEIR_BACKPRESSURE_OFF));
    rig_add(probe("A"), probe("B"));
    journal_start("removed");
    rig_write_pattern(0, 2 * MIB);
    assert_int_equal(weir_ctx_mark(find("A"), note_marker, "a"), 0);
    assert_int_equal(weir_ctx_mark(find("B"), note_marker, "b"), 0);
    weir_pipeline_remove(find("B"));
    journal_expect("b(operation canceled) B.removed");
    weir_channel_abort(rig.channel, WEIR_ETOOLONG);
    assert_int_equal(weir_channel_mark(rig.channel, note_marker, "refused"), WEIR_ECLOSED);
    journal_expect("a(too long) A.removed");
}

static int provoke_more_input(weir_ctx *ctx, weir_msg msg)
{
    peer_send_text(*(int *)weir_ctx_arg(ctx), "!");
    return 0;
}

/* A Unix socket is read until it is empty, which this one never is. */
static void input_without_end_does_not_starve_output(void **state)
{
    static const weir_handler insatiable = WEIR_HANDLER(.read = provoke_more_input);
    static uint8_t bytes[MIB];
    static int ends[2];
    weir_channel *channel;
    assert_int_equal(socketpair(AF_UNIX, SOCK_STREAM, 0, ends), 0);
    assert_int_equal(
        weir_channel_adopt(rig.loop, ends[0], ends[0],
                           &WEIR_ADOPT(.handler = &insatiable, .arg = &ends[1],
                                       .channel = &WEIR_CHANNEL(.backpressure = WEIR_BACKPRESSURE_OFF)),
                           &channel, NULL),
        0);
    close(ends[0]);
    peer_send_text(ends[1], "!");
    assert_int_equal(weir_channel_write_data(channel, bytes, MIB), 0);
    for (ssize_t left = MIB, len; left > 0; left -= len)
        turn_until((len = recv(ends[1], bytes, MIB, MSG_DONTWAIT)) > 0);
    weir_channel_abort(channel, 0);
    close(ends[1]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(a_peer_that_never_reads_costs_little_and_loses_nothing),
        rig_test(without_backpressure_reading_goes_on),
        rig_test(input_without_end_does_not_starve_output),
        rig_test(writability_changes_inside_the_write_and_is_announced_later),
        rig_test(held_bytes_count_toward_the_marks_but_never_pause),
        rig_test(options_can_change_and_bad_ones_are_named),
        rig_test(manual_flush_sends_only_what_came_before_it),
        rig_test(output_that_awaits_a_flush_never_keeps_out_the_input_that_brings_it),
        rig_test(flushed_output_pauses_though_flushing_is_manual),
        rig_test(writes_of_every_size_keep_their_order),
        rig_test(bytes_go_in_place_only_where_a_write_would_do_no_more),
        rig_test(one_message_may_pass_the_limit_but_the_next_aborts),
        rig_test(output_that_makes_no_progress_aborts),
        rig_test(each_pause_belongs_to_its_holder),
        rig_test(a_pause_stops_the_socket_and_loses_nothing),
        rig_test(a_reset_closes_even_a_paused_channel),
        rig_test(pacing_pauses_the_source_until_the_sink_drains_or_closes),
        rig_test(a_marker_completes_once_the_bytes_before_it_have_left),
        rig_test(a_marker_that_cannot_complete_says_why_before_removed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
