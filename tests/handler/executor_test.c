/* executor_test.c: handlers on executors, and offloading, in an embedded channel. transports: none
 * Its jobs run between the loop's turns, so each case has one order. threads_test.c has real threads. */
#include "support/log_capture.h"
#include "support/rig.h"

#include <stdio.h>

static weir_executor *executor;
static char journal[512];

static int note(const char *word)
{
    size_t len = strlen(journal);
    snprintf(journal + len, sizeof journal - len, "%s ", word);
    return 0;
}

static void expect_journal(weir_embedded *rig, const char *expected)
{
    if (rig)
        weir_embedded_advance(rig, 0);
    char found[sizeof journal];
    memcpy(found, journal, sizeof found);
    journal[0] = '\0';
    assert_string_equal(found, expected);
}

static void note_mark(void *arg, int status)
{
    note(status ? "cancelled" : "sent");
}

static int on_added(weir_ctx *ctx)
{
    return weir_ctx_arg(ctx) ? weir_ctx_fail(ctx, WEIR_EINVAL, "told to fail") : note("added");
}

static int on_active(weir_ctx *ctx)
{
    return note("active");
}

static int on_timer(weir_ctx *ctx)
{
    return note("timer");
}

static int on_input_end(weir_ctx *ctx)
{
    note("end");
    weir_ctx_write_text(ctx, "bye");
    return weir_ctx_fire_input_end(ctx);
}

static void on_inactive(weir_ctx *ctx)
{
    note("inactive");
}

static void on_removed(weir_ctx *ctx)
{
    note("removed");
}

/* Each byte is an order. Those that it does not know are passed on. */
static int obey(weir_ctx *ctx, weir_bytes *input)
{
    weir_bytes order = weir_bytes_take(input, 1);
    switch (order.data[0]) {
    case 'W':
        return weir_ctx_write_text(ctx, "w");
    case 'M':
        return weir_ctx_mark(ctx, note_mark, NULL);
    case 'T':
    case 'S':
        weir_ctx_start_timer(ctx, order.data[0] == 'T' ? 10 : WEIR_UNLIMITED);
        return 0;
    case 'P':
        weir_ctx_pause(ctx);
        return 0;
    case 'R':
        return weir_pipeline_remove(ctx);
    case 'C':
        return weir_ctx_close(ctx);
    case 'E':
        return weir_ctx_report(ctx, WEIR_EPROTO, "as ordered");
    default:
        return weir_ctx_fire_read(ctx, weir_msg_of_bytes(&order));
    }
}

static int resume_on_event(weir_ctx *ctx, weir_msg event)
{
    weir_ctx_resume(ctx);
    return weir_ctx_fire_event(ctx, event);
}

static const weir_handler servant =
    WEIR_HANDLER(.name = "servant", .added = on_added, .active = on_active, .timer = on_timer,
                 .inactive = on_inactive, .removed = on_removed, .decode = obey, .input_end = on_input_end,
                 .event = resume_on_event);

static weir_embedded *start_servant(void)
{
    journal[0] = '\0';
    weir_embedded *rig = rig_new(weir_stage_on(executor, weir_stage_of(&servant, NULL)), rig_pass());
    expect_journal(rig, "added active ");
    return rig;
}

static void every_hook_runs_in_its_order(void **unused)
{
    weir_embedded *rig = start_servant();
    rig_feed(rig, "aWMbET");
    rig_expect_reads(rig, "a|b|");
    rig_expect_error(rig, WEIR_EPROTO, "as ordered");
    expect_journal(rig, "");
    rig_expect_output(rig, "w");
    weir_embedded_advance(rig, 10);
    rig_feed(rig, "TS");
    weir_embedded_advance(rig, 100);
    weir_embedded_end_input(rig);
    rig_expect_output(rig, "bye");
    expect_journal(rig, "sent timer end inactive removed ");
    rig_free(rig);
}

static void closing_sends_earlier_writes_and_ends_reading(void **unused)
{
    weir_embedded *rig = start_servant();
    rig_feed(rig, "WWCWa");
    rig_expect_output(rig, "ww");
    assert_true(weir_embedded_output_ended(rig));
    expect_journal(rig, "inactive removed ");
    rig_free(rig);
}

static void an_abort_cancels_markers_before_removal(void **unused)
{
    weir_embedded *rig = start_servant();
    char expected[sizeof journal] = "inactive ", *end = strchr(expected, '\0');
    rig_feed(rig, "WT");
    for (int i = 0; i < 40; i++) {
        rig_feed(rig, "M");
        end = stpcpy(end, "cancelled ");
    }
    stpcpy(end, "removed ");
    rig_free(rig);
    expect_journal(NULL, expected);
}

static void its_own_pause_holds_input_and_the_end(void **unused)
{
    static const weir_msg_type nudge = WEIR_MSG_TYPE(.name = "nudge");
    weir_embedded *rig = start_servant();
    rig_feed(rig, "aPb");
    rig_feed(rig, "c");
    weir_embedded_end_input(rig);
    rig_expect_reads(rig, "a|");
    expect_journal(rig, "");
    weir_channel_fire_event(weir_embedded_channel(rig), weir_msg_of(&nudge, NULL));
    rig_expect_reads(rig, "b|c|");
    expect_journal(rig, "end inactive removed ");
    rig_free(rig);
}

static int pause_at_each(weir_ctx *ctx, weir_msg msg)
{
    weir_ctx_pause(ctx);
    return weir_ctx_fire_read(ctx, msg);
}

static void a_later_pause_holds_what_comes_back(void **unused)
{
    static const weir_handler slow = WEIR_HANDLER(.name = "slow", .read = pause_at_each);
    weir_embedded *rig = start_servant();
    weir_pipeline_add(weir_embedded_channel(rig), weir_stage_of(&slow, NULL));
    rig_feed(rig, "abRcd");
    rig_feed(rig, "e");
    static const char *const steps[] = {"a|", "b|", "cd|", "e|"};
    for (size_t i = 0; i < 4; i++) {
        rig_expect_reads(rig, steps[i]);
        weir_ctx_resume(rig_ctx(rig, "slow"));
    }
    expect_journal(rig, "removed ");
    rig_free(rig);
}

static void removal_loses_and_reorders_nothing(void **unused)
{
    char input[1001] = "";
    for (size_t at = 0; at < 1000; at += 111) {
        for (size_t i = 0; i < 1000; i++)
            input[i] = i == at ? 'R' : (char)('a' + i % 26);
        weir_embedded *rig = start_servant();
        weir_pipeline_add_first(weir_embedded_channel(rig),
                                weir_fixed_decoder(&WEIR_FIXED(.frame_bytes = 2)));
        rig_feed(rig, input);
        weir_buf found = {0};
        assert_int_equal(rig_take_reads(rig, &found), 999);
        memmove(input + at, input + at + 1, 1000 - at);
        assert_memory_equal(found.bytes.data, input, 999);
        weir_buf_release(&found);
        expect_journal(rig, "removed ");
        rig_free(rig);
    }
}

static void removal_from_outside_hands_on_what_is_undecoded(void **unused)
{
    weir_embedded *rig = rig_new(weir_stage_on(executor, weir_line_decoder(NULL)));
    rig_feed(rig, "one\ntw");
    weir_pipeline_remove(rig_ctx(rig, "line-decoder"));
    rig_feed(rig, "o");
    rig_expect_reads(rig, "one|tw|o|");
    rig_free(rig);
}

static void outbound_operations_keep_their_order(void **unused)
{
    journal[0] = '\0';
    weir_embedded *rig = rig_new(weir_stage_on(executor, weir_line_encoder(NULL)));
    weir_channel *channel = weir_embedded_channel(rig);
    for (int i = 0; i < 40; i++)
        assert_int_equal(rig_write(rig, "x"), 0);
    assert_int_equal(weir_channel_pending_bytes(channel), 40);
    assert_int_equal(weir_channel_mark(channel, note_mark, NULL), 0);
    expect_journal(rig, "");
    assert_int_equal(rig_take_output(rig), 120);
    expect_journal(rig, "sent ");
    assert_int_equal(weir_channel_pending_bytes(channel), 0);
    assert_int_equal(rig_write(rig, "two\nlines"), 0);
    rig_expect_error(rig, WEIR_EPROTO, "LF");
    rig_write(rig, "last");
    weir_channel_close(channel);
    rig_expect_output(rig, "last\r\n");
    assert_true(weir_embedded_output_ended(rig));
    rig_free(rig);
}

static void later_writes_do_not_overtake_a_removed_handlers(void **unused)
{
    weir_embedded *rig = rig_new(weir_stage_on(executor, weir_line_encoder(NULL)));
    rig_write(rig, "first");
    assert_int_equal(weir_pipeline_remove(rig_ctx(rig, "line-encoder")), 0);
    assert_null(weir_pipeline_find(weir_embedded_channel(rig), "line-encoder"));
    rig_write(rig, "second");
    weir_embedded_advance(rig, 0);
    rig_write(rig, "third");
    rig_expect_output(rig, "first\r\nsecondthird");
    rig_free(rig);
}

static void one_that_joins_an_active_pipeline_keeps_no_handler_waiting(void **unused)
{
    journal[0] = '\0';
    weir_embedded *rig = rig_new(rig_pass());
    weir_channel *channel = weir_embedded_channel(rig);
    weir_pipeline_add_first(channel, weir_stage_on(executor, weir_line_encoder(NULL)));
    weir_pipeline_add(channel, weir_stage_of(&servant, NULL));
    expect_journal(NULL, "added active ");
    rig_free(rig);
}

static int hold_close(weir_ctx *ctx)
{
    return 0;
}

static void removal_after_a_close_lets_no_later_input_through(void **unused)
{
    static const weir_handler holder = WEIR_HANDLER(.name = "holder", .close = hold_close);
    journal[0] = '\0';
    weir_embedded *rig =
        rig_new(weir_stage_of(&holder, NULL), weir_stage_on(executor, weir_stage_of(&servant, NULL)));
    rig_feed(rig, "aC");
    rig_feed(rig, "b");
    weir_pipeline_remove(rig_ctx(rig, "servant"));
    weir_embedded_advance(rig, 0);
    rig_feed(rig, "c");
    rig_expect_reads(rig, "a|");
    rig_free(rig);
}

static void two_handlers_may_each_be_on_an_executor(void **unused)
{
    journal[0] = '\0';
    weir_embedded *rig = rig_new(weir_stage_on(executor, weir_line_encoder(NULL)),
                                 weir_stage_on(executor, weir_line_decoder(NULL)),
                                 weir_stage_on(executor, weir_stage_of(&servant, NULL)));
    rig_feed(rig, "aW\nb");
    rig_feed(rig, "W\n");
    weir_embedded_end_input(rig);
    rig_expect_reads(rig, "a|b|");
    rig_expect_output(rig, "w\r\nw\r\nbye\r\n");
    expect_journal(rig, "added active end inactive removed ");
    rig_free(rig);
}

static void a_message_that_cannot_be_kept_is_named(void **unused)
{
    static const weir_msg_type fleeting = WEIR_MSG_TYPE(.name = "fleeting");
    weir_embedded *rig = start_servant();
    weir_embedded_feed(rig, weir_msg_of(&fleeting, ""));
    rig_expect_error(rig, WEIR_ETYPE, "fleeting");
    rig_free(rig);
}

static void a_failure_to_add_aborts_the_channel(void **unused)
{
    journal[0] = '\0';
    log_capture_start(WEIR_LOG_WARNING);
    weir_embedded *rig = rig_new(weir_stage_on(executor, weir_stage_of(&servant, "fail")));
    assert_int_equal(weir_channel_close_reason(weir_embedded_channel(rig)), WEIR_EINVAL);
    assert_int_equal(log_capture_count("told to fail"), 1);
    log_capture_stop();
    rig_free(rig);
    expect_journal(NULL, "");
}

static int work(void *arg)
{
    note("work");
    return *(const char *)arg == '!' ? WEIR_ENOENT : 0;
}

static int answer(weir_ctx *ctx, void *arg, int status)
{
    note(status == WEIR_ECANCELED ? "cancelled" : "done");
    return status ? weir_ctx_fail(ctx, status, "look it up") : weir_ctx_write_text(ctx, "answer ");
}

static int offload(weir_ctx *ctx, weir_msg msg)
{
    uint8_t order = weir_msg_bytes(msg)->data[0];
    if (order == 'w')
        return weir_ctx_write_text(ctx, "quick ");
    int err = weir_ctx_offload(ctx, executor, work, answer, order == '!' ? "!" : "");
    if (order == 'R')
        weir_pipeline_remove(ctx);
    if (order == 'A')
        weir_channel_abort(weir_ctx_channel(ctx), 0);
    return err;
}

static weir_embedded *start_offloader(void)
{
    static const weir_handler offloader = WEIR_HANDLER(.read = offload, .removed = on_removed);
    journal[0] = '\0';
    return rig_new(weir_fixed_decoder(&WEIR_FIXED(.frame_bytes = 1)), weir_stage_of(&offloader, NULL));
}

static void offloaded_answers_keep_their_turn(void **unused)
{
    weir_embedded *rig = start_offloader();
    rig_feed(rig, "ow!ow");
    rig_expect_output(rig, "answer quick answer quick ");
    rig_expect_error(rig, WEIR_ENOENT, "look it up");
    expect_journal(rig, "work done work done work done ");
    rig_free(rig);
}

static void offloaded_work_is_cancelled_before_removal(void **unused)
{
    weir_embedded *rig = start_offloader();
    rig_feed(rig, "Rx");
    rig_expect_reads(rig, "x|");
    expect_journal(rig, "cancelled removed ");
    rig_free(rig);

    rig = start_offloader();
    rig_feed(rig, "Ax");
    expect_journal(rig, "cancelled removed ");
    rig_free(rig);
}

static int start(void **unused)
{
    return weir_executor_new(NULL, &executor, NULL);
}

static int stop(void **unused)
{
    weir_executor_free(executor);
    return 0;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_hook_runs_in_its_order),
        cmocka_unit_test(closing_sends_earlier_writes_and_ends_reading),
        cmocka_unit_test(an_abort_cancels_markers_before_removal),
        cmocka_unit_test(its_own_pause_holds_input_and_the_end),
        cmocka_unit_test(a_later_pause_holds_what_comes_back),
        cmocka_unit_test(removal_loses_and_reorders_nothing),
        cmocka_unit_test(removal_from_outside_hands_on_what_is_undecoded),
        cmocka_unit_test(outbound_operations_keep_their_order),
        cmocka_unit_test(later_writes_do_not_overtake_a_removed_handlers),
        cmocka_unit_test(one_that_joins_an_active_pipeline_keeps_no_handler_waiting),
        cmocka_unit_test(removal_after_a_close_lets_no_later_input_through),
        cmocka_unit_test(two_handlers_may_each_be_on_an_executor),
        cmocka_unit_test(a_message_that_cannot_be_kept_is_named),
        cmocka_unit_test(a_failure_to_add_aborts_the_channel),
        cmocka_unit_test(offloaded_answers_keep_their_turn),
        cmocka_unit_test(offloaded_work_is_cancelled_before_removal),
    };
    return cmocka_run_group_tests(tests, start, stop);
}
