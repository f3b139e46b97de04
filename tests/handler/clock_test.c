/* clock_test.c: idle events, timeouts and rate limits, on the virtual clock. transports: none */
#include "support/random.h"
#include "support/rig.h"

static uint8_t filler[400 << 10];

/* Events read 'R', 'W' or 'A' if they are the first of their kind, and are otherwise in lower case. */
static void expect_idle(weir_embedded *rig, uint64_t after_ms, const char *expected)
{
    char found[64] = "";
    size_t count = 0;
    weir_embedded_advance(rig, after_ms);
    for (weir_msg msg; count < sizeof found - 1 && weir_embedded_take_event(rig, &msg);
         weir_msg_release(&msg)) {
        const weir_idle_info *event = weir_msg_as(msg, &weir_idle_event);
        found[count++] = (event->first ? "RWA" : "rwa")[event->kind];
    }
    assert_string_equal(found, expected);
}

static void each_kind_of_idleness_has_its_own_period(void **unused)
{
    weir_embedded *rig = rig_new(weir_idle(&WEIR_IDLE(.reader_ms = 1000, .writer_ms = 1500, .all_ms = 2000)));
    expect_idle(rig, 999, "");
    expect_idle(rig, 1, "R");
    expect_idle(rig, 500, "W");
    expect_idle(rig, 500, "rA");
    rig_feed(rig, "x");
    rig_expect_reads(rig, "x|");
    expect_idle(rig, 999, "");
    expect_idle(rig, 1, "Rw");
    rig_write(rig, "y");
    rig_expect_output(rig, "y");
    expect_idle(rig, 1499, "r");
    expect_idle(rig, 1, "W");
    expect_idle(rig, 500, "rA");
    assert_true(rig_is_open(rig));
    rig_free(rig);
}

static void writing_to_a_peer_that_takes_nothing_is_idleness(void **unused)
{
    weir_embedded *rig = rig_new(weir_idle(&WEIR_IDLE(.writer_ms = 1000)));
    rig_write_data(rig, filler, sizeof filler);
    expect_idle(rig, 900, "");
    rig_write(rig, "more");
    expect_idle(rig, 100, "W");
    rig_free(rig);
}

static void idleness_is_timed_for_months(void **unused)
{
    const uint64_t month_ms = UINT64_C(30) * 24 * 3600 * 1000;
    weir_embedded *rig = rig_new(weir_idle(&WEIR_IDLE(.all_ms = month_ms, .reader_ms = WEIR_UNLIMITED)));
    for (int month = 0; month < 5; month++) {
        expect_idle(rig, month_ms - 1, "");
        expect_idle(rig, 1, month ? "a" : "A");
    }
    rig_free(rig);
    rig_expect_refusal(weir_idle(&WEIR_IDLE(.writer_ms = month_ms + 1)), "writer_ms");
}

static void a_removed_handler_falls_silent(void **unused)
{
    weir_embedded *rig =
        rig_new(weir_idle(&WEIR_IDLE(.all_ms = 10)), weir_read_timeout(&WEIR_TIMEOUT(.timeout_ms = 10)),
                weir_write_timeout(&WEIR_TIMEOUT(.timeout_ms = 10)));
    rig_write(rig, "untaken");
    expect_idle(rig, 5, "");
    weir_pipeline_remove(rig_ctx(rig, "idle"));
    weir_pipeline_remove(rig_ctx(rig, "read-timeout"));
    weir_pipeline_remove(rig_ctx(rig, "write-timeout"));
    expect_idle(rig, 100, "");
    assert_true(rig_is_open(rig));
    rig_free(rig);
}

static void a_silent_peer_times_out_once(void **unused)
{
    weir_embedded *rig = rig_new(weir_read_timeout(&WEIR_TIMEOUT(.timeout_ms = 100)));
    weir_embedded_advance(rig, 99);
    rig_feed(rig, "x");
    rig_expect_reads(rig, "x|");
    weir_embedded_advance(rig, 99);
    assert_true(rig_is_open(rig));
    weir_embedded_advance(rig, 1);
    assert_false(rig_is_open(rig));
    rig_expect_error(rig, WEIR_ETIMEDOUT, "100 ms");
    weir_embedded_advance(rig, 1000);
    rig_free(rig);
}

static int stay_open(weir_ctx *ctx)
{
    return 0;
}

static void a_pause_and_the_end_of_input_are_not_silence(void **unused)
{
    static const weir_handler half_open = WEIR_HANDLER(.name = "half-open", .input_end = stay_open);
    weir_embedded *rig =
        rig_new(weir_read_timeout(&WEIR_TIMEOUT(.timeout_ms = 100)), weir_stage_of(&half_open, NULL));
    weir_ctx_pause(rig_ctx(rig, "half-open"));
    weir_embedded_advance(rig, 590);
    weir_ctx_resume(rig_ctx(rig, "half-open"));
    weir_embedded_advance(rig, 99);
    weir_embedded_end_input(rig);
    weir_embedded_advance(rig, 1000);
    assert_true(rig_is_open(rig));
    rig_free(rig);
}

static void a_write_times_out_on_time_whatever_came_before(void **unused)
{
    for (uint64_t lead_ms = 0; lead_ms < 150; lead_ms += 7) {
        weir_embedded *rig = rig_new(weir_write_timeout(&WEIR_TIMEOUT(.timeout_ms = 100)));
        rig_write(rig, "first");
        weir_embedded_advance(rig, lead_ms % 100);
        rig_expect_output(rig, "first");
        weir_embedded_advance(rig, lead_ms / 2);
        rig_write(rig, "stuck");
        weir_embedded_advance(rig, 99);
        assert_true(rig_is_open(rig));
        weir_embedded_advance(rig, 26);
        assert_int_equal(weir_channel_close_reason(weir_embedded_channel(rig)), WEIR_ETIMEDOUT);
        rig_expect_error(rig, WEIR_ETIMEDOUT, "100 ms");
        rig_free(rig);
    }
}

static void a_queue_that_moves_never_times_out(void **unused)
{
    weir_embedded *rig = rig_new(weir_write_timeout(&WEIR_TIMEOUT(.timeout_ms = 100)));
    for (int step = 0; step < 200; step++) {
        weir_msg oldest;
        if (step >= 9 && weir_embedded_take_write(rig, &oldest))
            weir_msg_release(&oldest);
        assert_int_equal(rig_write(rig, "x"), 0);
        weir_embedded_advance(rig, 10);
    }
    assert_true(rig_is_open(rig));
    rig_free(rig);
}

static void reads_keep_to_the_rate_and_their_order(void **unused)
{
    weir_embedded *rig = rig_new(weir_rate_limit(&WEIR_RATE(.read_bytes_per_second = 10000)));
    weir_buf all = {0};
    random_fill(&(struct random){1}, filler, 30000);
    weir_embedded_feed_data(rig, filler, 20000);
    weir_embedded_feed_data(rig, filler + 20000, 10000);
    weir_embedded_end_input(rig);
    assert_int_equal(rig_take_reads(rig, &all), 1000);
    weir_embedded_advance(rig, 2000);
    assert_int_equal(rig_take_reads(rig, &all), 20000);
    assert_true(rig_is_open(rig));
    weir_embedded_advance(rig, 900);
    assert_int_equal(rig_take_reads(rig, &all), 9000);
    assert_memory_equal(all.bytes.data, filler, 30000);
    assert_false(rig_is_open(rig));
    weir_buf_release(&all);
    rig_free(rig);
}

static void store_status(void *arg, int status)
{
    *(int *)arg = status;
}

static void writes_wait_with_markers_and_close_behind_them(void **unused)
{
    weir_embedded *rig = rig_new(weir_rate_limit(&WEIR_RATE(.write_bytes_per_second = 10)));
    weir_channel *channel = weir_embedded_channel(rig);
    weir_bytes parts[] = {weir_bytes_of_text("de"), weir_bytes_of_text("f")};
    weir_composite composite = weir_composite_of(parts, 2);
    weir_file_range range = weir_file_whole(rig_file("ghij", 4));
    int status = 1;
    assert_int_equal(rig_write(rig, "abc"), 0);
    assert_int_equal(weir_channel_write(channel, weir_msg_of(&weir_composite_type, &composite)), 0);
    assert_int_equal(weir_channel_mark(channel, store_status, &status), 0);
    assert_int_equal(weir_channel_write(channel, weir_msg_of(&weir_file_range_type, &range)), 0);
    weir_file_release(range.file);
    weir_channel_close(channel);
    rig_expect_output(rig, "a");
    assert_int_equal(weir_channel_pending_bytes(channel), 9);
    weir_embedded_advance(rig, 400);
    rig_expect_output(rig, "bcde");
    assert_int_equal(status, 1);
    weir_embedded_advance(rig, 300);
    rig_expect_output(rig, "fgh");
    assert_int_equal(status, 0);
    assert_false(weir_embedded_output_ended(rig));
    weir_embedded_advance(rig, 200);
    rig_expect_output(rig, "ij");
    assert_true(weir_embedded_output_ended(rig));
    rig_free(rig);
}

static void a_backlog_of_writes_pauses_reading(void **unused)
{
    weir_embedded *rig = rig_new(weir_rate_limit(&WEIR_RATE(.write_bytes_per_second = 100 << 10)));
    rig_write_data(rig, filler, sizeof filler);
    rig_feed(rig, "x");
    rig_expect_reads(rig, "");
    assert_false(weir_channel_is_writable(weir_embedded_channel(rig)));
    weir_embedded_advance(rig, 2000);
    assert_in_range(rig_take_output(rig), 208 << 10, 210 << 10);
    rig_expect_reads(rig, "x|");
    weir_pipeline_remove(rig_ctx(rig, "rate-limit"));
    assert_false(rig_is_open(rig));
    rig_free(rig);
}

static void a_backlog_of_empty_writes_pauses_reading_too(void **unused)
{
    weir_embedded *rig = rig_new(weir_rate_limit(&WEIR_RATE(.write_bytes_per_second = 10)));
    rig_write(rig, "abc");
    for (int i = 0; i < 9000; i++)
        rig_write(rig, "");
    rig_feed(rig, "x");
    rig_expect_reads(rig, "");
    weir_embedded_advance(rig, 1000);
    rig_expect_output(rig, "abc");
    rig_expect_reads(rig, "x|");
    rig_free(rig);
}

static void a_lull_saves_up_no_more_than_the_burst(void **unused)
{
    weir_embedded *rig =
        rig_new(weir_rate_limit(&WEIR_RATE(.write_bytes_per_second = 1000, .burst_ms = 500)));
    weir_embedded_advance(rig, 60000);
    rig_write_data(rig, filler, 5000);
    assert_int_equal(rig_take_output(rig), 500);
    rig_free(rig);
}

/* A burst that is shorter than a slice must not lose the time that the timer's rounding takes. */
static void any_rate_is_met(void **unused)
{
    static const size_t rates[] = {1, 7, 333, 100000}, bursts_ms[] = {1, 100};
    for (size_t i = 0; i < 8; i++) {
        size_t rate = rates[i / 2];
        weir_embedded *rig = rig_new(
            weir_rate_limit(&WEIR_RATE(.write_bytes_per_second = rate, .burst_ms = bursts_ms[i % 2])));
        rig_write_data(rig, filler, 4 * rate);
        weir_embedded_advance(rig, 3000);
        assert_in_range(rig_take_output(rig), rate * 297 / 100, rate * 310 / 100);
        rig_free(rig);
    }
}

static void channels_share_a_budget_fairly(void **unused)
{
    weir_rate_budget *budget;
    assert_int_equal(weir_rate_budget_new(&WEIR_RATE(.write_bytes_per_second = 30000), &budget, NULL), 0);
    weir_embedded *rigs[3];
    for (size_t i = 0; i < 3; i++) {
        rigs[i] = rig_new(weir_rate_limit(&WEIR_RATE(.shared = budget)));
        rig_write_data(rigs[i], filler, 200000);
    }
    weir_rate_budget_free(budget);
    for (int step = 0; step < 3 * 500; step++)
        weir_embedded_advance(rigs[step % 3], 10);
    size_t total = 0;
    for (size_t i = 0; i < 3; i++) {
        size_t sent = rig_take_output(rigs[i]);
        assert_in_range(sent, 49000, 54000);
        total += sent;
        rig_free(rigs[i]);
    }
    assert_in_range(total, 150000, 153000);
}

static void senseless_settings_are_refused_by_name(void **unused)
{
    rig_expect_refusal(weir_idle(NULL), "reader_ms");
    rig_expect_refusal(weir_read_timeout(NULL), "timeout_ms");
    rig_expect_refusal(weir_write_timeout(NULL), "timeout_ms");
    rig_expect_refusal(weir_rate_limit(NULL), "read_bytes_per_second");
    rig_expect_refusal(weir_rate_limit(&WEIR_RATE(.read_bytes_per_second = 1, .burst_ms = 3600001)),
                       "burst_ms");
}

static int hold_close(weir_ctx *ctx)
{
    return 0;
}

static void a_closing_channel_is_idle_only_while_its_output_is_stuck(void **unused)
{
    static const weir_handler lingerer = WEIR_HANDLER(.close = hold_close);
    weir_embedded *rig =
        rig_new(weir_stage_of(&lingerer, NULL), weir_idle(&WEIR_IDLE(.reader_ms = 100, .all_ms = 100)));
    rig_write(rig, "bye");
    weir_channel_close(weir_embedded_channel(rig));
    expect_idle(rig, 100, "A");
    rig_expect_output(rig, "bye");
    expect_idle(rig, 1000, "");
    rig_free(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_of_idleness_has_its_own_period),
        cmocka_unit_test(writing_to_a_peer_that_takes_nothing_is_idleness),
        cmocka_unit_test(idleness_is_timed_for_months),
        cmocka_unit_test(a_removed_handler_falls_silent),
        cmocka_unit_test(a_silent_peer_times_out_once),
        cmocka_unit_test(a_pause_and_the_end_of_input_are_not_silence),
        cmocka_unit_test(a_write_times_out_on_time_whatever_came_before),
        cmocka_unit_test(a_queue_that_moves_never_times_out),
        cmocka_unit_test(reads_keep_to_the_rate_and_their_order),
        cmocka_unit_test(writes_wait_with_markers_and_close_behind_them),
        cmocka_unit_test(a_backlog_of_writes_pauses_reading),
        cmocka_unit_test(a_backlog_of_empty_writes_pauses_reading_too),
        cmocka_unit_test(a_lull_saves_up_no_more_than_the_burst),
        cmocka_unit_test(any_rate_is_met),
        cmocka_unit_test(channels_share_a_budget_fairly),
        cmocka_unit_test(senseless_settings_are_refused_by_name),
        cmocka_unit_test(a_closing_channel_is_idle_only_while_its_output_is_stuck),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
