/* carrier_test.c: the duties that all carriers share. transports: none */
#include "probe.h"

#include <weir/channel/carrier.h>

static weir_ctx *carrier;

static int note_resume(weir_ctx *ctx)
{
    journal_note("carrier.resume");
    return 0;
}

static void open_carried(const char *hooks)
{
    static const weir_handler handler = WEIR_HANDLER(.name = "carrier", .resume = note_resume);
    assert_int_equal(weir_channel_open(rig.loop, &WEIR_CARRIER(.handler = &handler), &carrier, NULL), 0);
    rig.channel = weir_channel_retain(weir_ctx_channel(carrier));
    rig_add(probe("A"));
    weir_ctx_fire_active(carrier);
    journal_start(hooks);
}

static int feed(const char *text)
{
    weir_bytes bytes = weir_bytes_of_text(text);
    return weir_carrier_feed(carrier, weir_msg_of_bytes(&bytes));
}

static int pause_here(weir_ctx *ctx)
{
    weir_ctx_pause(ctx);
    return 0;
}

static void input_waits_out_each_pause_and_its_end_comes_last(void **state)
{
    open_carried("read read_complete input_end");
    probe_on("A.read", pause_here);
    assert_int_equal(feed("1"), 0);
    assert_int_equal(feed("2"), 0);
    journal_check("A.read(1)");

    probe_on("A.read", pause_here);
    weir_ctx_resume(find("A"));
    assert_int_equal(feed("3"), 0);
    weir_carrier_end_input(carrier);
    weir_carrier_end_input(carrier);
    assert_int_equal(feed("4"), WEIR_ECLOSED);
    journal_expect("A.read(2) A.read_complete");

    weir_ctx_resume(find("A"));
    journal_expect("A.read(3) A.read_complete carrier.resume A.input_end");
}

static int end_input(weir_ctx *ctx)
{
    weir_carrier_end_input(carrier);
    return 0;
}

static void an_end_does_not_overtake_input_that_is_being_passed_on(void **state)
{
    open_carried("read input_end");
    weir_ctx_pause(find("A"));
    feed("1");
    feed("2");
    probe_on("A.read", end_input);
    weir_ctx_resume(find("A"));
    journal_expect("A.read(1) A.read(2) carrier.resume A.input_end");
}

static void an_end_outlasts_the_handler_that_fired_it(void **state)
{
    open_carried("input_end");
    rig_add(probe("B"));
    weir_ctx_pause(find("B"));
    weir_ctx_fire_input_end(find("A"));
    weir_pipeline_remove(find("A"));
    weir_loop_run_once(rig.loop, 0);
    journal_check("");
    weir_ctx_resume(find("B"));
    journal_expect("carrier.resume carrier.resume B.input_end"); /* A, too, paused until it had gone */
}

static int note_first(weir_ctx *ctx)
{
    journal_note("first");
    return 0;
}

static int fail_second(weir_ctx *ctx)
{
    return weir_ctx_fail(ctx, WEIR_EPROTO, "second");
}

static void a_deferred_hook_runs_once_even_in_a_pause(void **state)
{
    open_carried("");
    weir_ctx_pause(find("A"));
    weir_carrier_defer(carrier, note_first);
    weir_carrier_defer(carrier, note_first);
    journal_check("");
    weir_loop_run_once(rig.loop, 0);
    journal_check("first");

    weir_carrier_defer(carrier, note_first);
    weir_carrier_defer(carrier, fail_second);
    turn_until(weir_channel_close_reason(rig.channel) == WEIR_EPROTO);
    journal_check("");
}

static void a_closed_channel_runs_no_deferred_hook(void **state)
{
    open_carried("removed");
    weir_carrier_defer(carrier, note_first);
    weir_channel_abort(rig.channel, 0);
    journal_expect("A.removed");
}

/* Waits for a peer follow this count, to tell when earlier output has gone. */
static void what_a_carrier_lets_go_counts_as_sent(void **state)
{
    open_carried("");
    weir_ctx_set_held(carrier, 700);
    weir_ctx_set_held(find("A"), 50);
    weir_ctx_set_held(carrier, 200);
    weir_ctx_set_held(find("A"), 0);
    weir_buf dump = {0};
    assert_int_equal(weir_channel_dump(rig.channel, &dump), 0);
    assert_int_equal(weir_buf_append(&dump, "", 1), 0);
    assert_non_null(strstr((const char *)dump.bytes.data, " 500 sent"));
    weir_buf_release(&dump);
}

static int add_b(weir_channel *channel, void *arg)
{
    return weir_pipeline_add(channel, probe("B"));
}

static int refuse(weir_ctx *ctx)
{
    return weir_ctx_fail(ctx, WEIR_EINVAL, "the token file is empty");
}

static void a_failed_build_keeps_its_words_and_the_channel(void **state)
{
    static const weir_handler refusing = WEIR_HANDLER(.added = refuse);
    weir_error error;
    open_carried("added");
    assert_int_equal(weir_pipeline_build(rig.channel, add_b, &refusing, NULL, &error), WEIR_EINVAL);
    journal_check("B.added");
    assert_non_null(strstr(error.message, "the token file is empty"));
    assert_true(weir_channel_is_open(rig.channel));
}

static void a_handler_on_an_executor_is_found_by_its_table(void **state)
{
    static const weir_handler slow = WEIR_HANDLER(.name = "slow", .state_size = 8);
    weir_executor *executor;
    assert_int_equal(weir_executor_new(NULL, &executor, NULL), 0);
    open_carried("");
    rig_add(weir_stage_on(executor, weir_stage_of(&slow, NULL)));
    assert_ptr_equal(weir_pipeline_find_handler(rig.channel, &slow), find("slow"));
    assert_null(weir_pipeline_find_state(rig.channel, &slow));
    assert_int_equal(weir_pipeline_remove(weir_pipeline_find_handler(rig.channel, &slow)), 0);
    assert_null(weir_pipeline_find_handler(rig.channel, &slow));

    rig_add(weir_stage_of(&slow, NULL));
    assert_ptr_equal(weir_pipeline_find_state(rig.channel, &slow), weir_ctx_state(find("slow")));
    assert_int_equal(weir_group_stop(rig.group, TEST_PATIENCE_MS), 0);
    weir_executor_free(executor);
}

static weir_ctx *open_child(void)
{
    static const weir_handler handler = WEIR_HANDLER(.name = "child");
    weir_ctx *child;
    assert_int_equal(
        weir_channel_open(rig.loop, &WEIR_CARRIER(.handler = &handler, .parent = rig.channel), &child, NULL),
        0);
    return child;
}

static void set_high_water(weir_channel *channel, size_t bytes)
{
    assert_int_equal(weir_channel_configure(channel, &WEIR_CHANNEL(.high_water_bytes = bytes), NULL), 0);
}

static void expect_high_water_and_abort(weir_ctx *child, size_t bytes)
{
    weir_ctx_set_held(child, bytes - 1);
    assert_true(weir_channel_is_writable(weir_ctx_channel(child)));
    weir_ctx_set_held(child, bytes + 1);
    assert_false(weir_channel_is_writable(weir_ctx_channel(child)));
    weir_channel_abort(weir_ctx_channel(child), 0);
    rig_idle(1);
}

static void a_child_keeps_the_options_that_its_parent_had(void **state)
{
    rig_connect(&WEIR_CHANNEL(.high_water_bytes = 100));
    weir_ctx *plain = open_child(), *configured = open_child();
    set_high_water(weir_ctx_channel(configured), 200);
    set_high_water(rig.channel, 300);
    weir_ctx *late = open_child();
    set_high_water(rig.channel, 400);
    expect_high_water_and_abort(configured, 200);
    expect_high_water_and_abort(late, 300);
    expect_high_water_and_abort(plain, 100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(input_waits_out_each_pause_and_its_end_comes_last),
        rig_test(an_end_does_not_overtake_input_that_is_being_passed_on),
        rig_test(an_end_outlasts_the_handler_that_fired_it),
        rig_test(a_deferred_hook_runs_once_even_in_a_pause),
        rig_test(a_closed_channel_runs_no_deferred_hook),
        rig_test(what_a_carrier_lets_go_counts_as_sent),
        rig_test(a_failed_build_keeps_its_words_and_the_channel),
        rig_test(a_handler_on_an_executor_is_found_by_its_table),
        rig_test(a_child_keeps_the_options_that_its_parent_had),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
