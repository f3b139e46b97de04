/* pipeline_test.c: the order and direction of events, and changes to a pipeline while they travel. */
#include "probe.h"
#include "support/log_capture.h"

#include <stdalign.h>
#include <stdlib.h>

enum { HANDLED = 1 };

static void start_with_three(const char *hooks)
{
    rig_connect(NULL);
    rig_add(probe("A"), probe("B"), probe("C"));
    journal_start(hooks);
}

static void a_life_goes_in_order(void **state)
{
    rig_connect(NULL);
    journal_start("added active read read_complete input_end close inactive removed");
    rig_add(probe("A"), probe("B"));
    journal_check("A.added B.added A.active B.active");
    rig_send_text("hi");
    journal_expect("A.read(hi) B.read(hi) A.read_complete B.read_complete");
    shutdown(rig.peer, SHUT_WR);
    journal_expect("A.input_end B.input_end B.close A.close A.inactive B.inactive B.removed A.removed");
    rig_expect_eof();
    assert_int_equal(weir_channel_close_reason(rig.channel), 0);
}

static void operations_go_backward_from_the_context_or_the_tail(void **state)
{
    start_with_three("write flush shutdown");
    assert_int_equal(weir_ctx_printf(find("B"), "%d", 1), 0);
    journal_check("A.write(1)");
    assert_int_equal(write_text("2"), 0);
    journal_check("C.write(2) B.write(2) A.write(2)");
    journal_expect("C.flush B.flush A.flush");
    assert_int_equal(weir_ctx_shutdown(find("C")), 0);
    journal_check("B.shutdown A.shutdown");
    rig_expect_text("12");
    rig_expect_eof();
}

static void absent_hooks_are_skipped(void **state)
{
    static const weir_handler empty = WEIR_HANDLER(.name = "empty");
    weir_stage gap = weir_stage_of(&empty, NULL);
    rig_connect(NULL);
    rig_add(gap, probe("A"), gap, gap, weir_stage_of(&echo_handler, NULL), probe("B"), gap);
    journal_start("read write");
    rig_send_text("x");
    journal_expect("A.read(x) A.write(x)");
    rig_expect_text("x");
}

static void handlers_go_where_they_are_put(void **state)
{
    rig_connect(NULL);
    rig_add(probe("C"));
    assert_int_equal(weir_pipeline_add_first(rig.channel, probe("A")), 0);
    assert_int_equal(weir_pipeline_add_before(find("C"), probe("B")), 0);
    assert_int_equal(weir_pipeline_add_after(find("C"), probe("D")), 0);
    journal_start("read");
    rig_send_text("x");
    journal_expect("A.read(x) B.read(x) C.read(x) D.read(x)");
    assert_ptr_equal(weir_pipeline_find_handler(rig.channel, &probe_handler), find("A"));
    assert_null(weir_pipeline_find_handler(rig.channel, &echo_handler));
    assert_null(find("E"));
}

static void a_name_is_refused_only_while_it_is_taken(void **state)
{
    start_with_three("added");
    assert_int_equal(weir_pipeline_add(rig.channel, probe("B")), WEIR_EEXIST);
    assert_int_equal(weir_pipeline_replace(find("A"), probe("B")), WEIR_EEXIST);
    journal_check("");
    assert_int_equal(weir_pipeline_replace(find("B"), probe("B")), 0);
    weir_ctx *last = find("C");
    assert_int_equal(weir_pipeline_remove(last), 0);
    assert_int_equal(weir_pipeline_remove(last), WEIR_ENOENT);
    assert_int_equal(weir_pipeline_remove(find("C")), WEIR_ENOENT);
    rig_add(probe("C"));
    journal_check("B.added C.added");
}

static int never_decode(weir_ctx *ctx, weir_bytes *input)
{
    return 0;
}

static void tables_that_make_no_sense_are_refused(void **state)
{
    weir_handler unsized = {.name = "unsized"}, both = echo_handler;
    both.decode = never_decode;
    rig_connect(NULL);
    assert_int_equal(weir_pipeline_add(rig.channel, weir_stage_of(NULL, NULL)), WEIR_EINVAL);
    assert_int_equal(weir_pipeline_add(rig.channel, weir_stage_of(&unsized, NULL)), WEIR_EINVAL);
    assert_int_equal(weir_pipeline_add(rig.channel, weir_stage_of(&both, NULL)), WEIR_EINVAL);
    assert_int_equal(weir_pipeline_add_after(NULL, probe("A")), WEIR_EINVAL);
}

static int remove_self(weir_ctx *ctx)
{
    return weir_pipeline_remove(ctx);
}

static void a_handler_that_removes_itself_still_passes_the_event_on(void **state)
{
    start_with_three("read removed");
    probe_on("B.read", remove_self);
    rig_send_text("1");
    journal_expect("A.read(1) B.read(1) C.read(1) B.removed");
    rig_send_text("2");
    journal_expect("A.read(2) C.read(2)");
}

static int swap_the_neighbours(weir_ctx *ctx)
{
    assert_int_equal(weir_pipeline_remove(find("A")), 0);
    assert_int_equal(weir_pipeline_remove(find("C")), 0);
    assert_int_equal(weir_pipeline_add_before(ctx, probe("P")), 0);
    return weir_pipeline_add_after(ctx, probe("N"));
}

static void a_read_sees_the_changes_made_in_its_course(void **state)
{
    start_with_three("active read removed");
    probe_on("B.read", swap_the_neighbours);
    rig_send_text("x");
    journal_expect("A.read(x) B.read(x) P.active N.active N.read(x) C.removed A.removed");
}

static void a_write_sees_the_changes_made_in_its_course(void **state)
{
    start_with_three("write removed");
    probe_on("B.write", swap_the_neighbours);
    write_text("x");
    journal_check("C.write(x) B.write(x) P.write(x)");
    journal_expect("C.removed A.removed");
    rig_expect_text("x");
}

static int replace_self(weir_ctx *ctx)
{
    assert_int_equal(weir_pipeline_replace(ctx, probe("R")), 0);
    return weir_ctx_write_text(ctx, "bye");
}

static void a_replacement_gets_what_the_old_handler_passes_on_either_way(void **state)
{
    start_with_three("read write removed");
    probe_on("B.read", replace_self);
    rig_send_text("x");
    journal_expect("A.read(x) B.read(x) R.write(bye) A.write(bye) R.read(x) C.read(x) B.removed");
}

static int refuse(weir_ctx *ctx)
{
    return weir_ctx_fail(ctx, WEIR_EPROTO, "no %s", "good");
}

static void a_handler_whose_added_fails_gets_nothing_more(void **state)
{
    rig_connect(NULL);
    journal_start("added active read removed");
    probe_on("B.added", refuse);
    assert_int_equal(weir_pipeline_add(rig.channel, probe("A"), probe("B"), probe("C")), WEIR_EPROTO);
    rig_send_text("x");
    journal_expect("A.added B.added A.active A.read(x)");
    weir_channel_abort(rig.channel, 0);
    journal_expect("A.removed");
}

static int hold(weir_ctx *ctx)
{
    return WEIR_PENDING;
}

static int add_late(weir_channel *channel, void *name)
{
    return weir_pipeline_add(channel, probe(name));
}

static void an_initializer_waits_for_the_handshake_and_removes_itself(void **state)
{
    rig_connect(NULL);
    journal_start("added active");
    probe_on("A.active", hold);
    rig_add(probe("A"),
            weir_stage_named("init", weir_initializer(&WEIR_INITIALIZER(.setup = add_late, .arg = "B"))));
    rig_send_text("handshake");
    journal_check("A.added A.active");
    assert_non_null(find("init"));
    weir_ctx_fire_active(find("A"));
    journal_check("B.added B.active");
    assert_null(find("init"));
}

static void input_does_not_pass_a_handler_that_holds_active_back(void **state)
{
    static const weir_handler gate = WEIR_HANDLER(.name = "gate", .active = hold);
    rig_connect(NULL);
    journal_start("active read input_end");
    rig_add(weir_stage_of(&gate, NULL), probe("A"));
    peer_send_text(rig.peer, "hi");
    shutdown(rig.peer, SHUT_WR);
    rig_idle(20);
    journal_check("");
    weir_ctx_fire_active(find("gate"));
    journal_expect("A.active A.read(hi) A.input_end");
}

static void inactive_comes_only_after_active(void **state)
{
    rig_connect(NULL);
    journal_start("active inactive removed");
    probe_on("A.active", hold);
    rig_add(probe("A"), probe("B"));
    weir_channel_abort(rig.channel, 0);
    journal_expect("A.active A.inactive B.removed A.removed");
    assert_int_equal(weir_pipeline_add(rig.channel, probe("C")), WEIR_ECLOSED);
}

static void an_unhandled_error_goes_forward_and_is_logged_and_closes(void **state)
{
    start_with_three("error");
    log_capture_start(WEIR_LOG_WARNING);
    probe_on("B.read", refuse);
    rig_send_text("x");
    journal_expect("B.error(no good: protocol error) C.error(no good: protocol error)");
    rig_expect_eof();
    assert_int_equal(log_capture_count("(127.0.0.1:"), 1);
    assert_int_equal(log_capture_count("no good: protocol error"), 1);
    assert_int_equal(weir_channel_close_reason(rig.channel), WEIR_EPROTO);
    log_capture_stop();
}

static int handle(weir_ctx *ctx)
{
    return HANDLED;
}

static void a_handled_error_leaves_the_channel_open(void **state)
{
    start_with_three("error read");
    probe_on("B.error", handle);
    weir_ctx_report(find("A"), WEIR_ETOOLONG, "line");
    journal_check("B.error(line: too long)");
    rig_send_text("x");
    journal_expect("A.read(x) B.read(x) C.read(x)");
}

static void an_outbound_error_returns_to_its_caller(void **state)
{
    static const weir_msg_type strange = WEIR_MSG_TYPE(.name = "strange");
    start_with_three("error");
    probe_on("A.write", refuse);
    assert_int_equal(write_text("lost"), WEIR_EPROTO);
    assert_int_equal(weir_channel_write(rig.channel, weir_msg_of(&strange, NULL)), WEIR_ETYPE);
    assert_int_equal(write_text("sent"), 0);
    rig_expect_text("sent");
    journal_check("");
}

static void user_events_and_typed_messages_travel(void **state)
{
    static const weir_msg_type number = WEIR_MSG_TYPE(.name = "number", .plain_size = sizeof(int));
    static const weir_msg_type borrowed = WEIR_MSG_TYPE(.name = "borrowed");
    int value = 7;
    weir_msg msg = weir_msg_of(&number, &value), kept;
    start_with_three("read event");
    probe_on("B.event", handle);
    assert_int_equal(weir_channel_fire_event(rig.channel, msg), 0);
    weir_ctx_fire_read(find("B"), msg);
    journal_check("A.event(number) B.event(number) C.read(number)");

    assert_null(weir_msg_as(msg, &borrowed));
    assert_int_equal(weir_msg_keep(weir_msg_of(&borrowed, &value), &kept), WEIR_ETYPE);
    assert_int_equal(weir_msg_keep(msg, &kept), 0);
    value = 8;
    assert_int_equal(*(const int *)weir_msg_as(kept, &number), 7);
    weir_msg_release(&kept);
}

static void a_timer_fires_once_unless_it_is_stopped_or_removed(void **state)
{
    start_with_three("timer");
    weir_ctx_start_timer(find("A"), 1);
    weir_ctx_start_timer(find("B"), 1);
    weir_ctx_start_timer(find("C"), 60000);
    weir_ctx_start_timer(find("C"), 3);
    weir_ctx_stop_timer(find("A"));
    weir_pipeline_remove(find("B"));
    journal_expect("C.timer");
    assert_int_equal(rig_loop_stats().timers, 0);
}

static void state_is_zeroed_and_aligned(void **state)
{
    static const char zeros[100];
    weir_handler stateful = probe_handler;
    stateful.state_size = sizeof zeros;
    rig_connect(NULL);
    rig_add(weir_stage_named("odd length", weir_stage_of(&stateful, &stateful)));
    weir_ctx *ctx = find("odd length");
    assert_memory_equal(weir_ctx_state(ctx), zeros, sizeof zeros);
    assert_int_equal((uintptr_t)weir_ctx_state(ctx) % alignof(max_align_t), 0);
    memset(weir_ctx_state(ctx), 0xff, sizeof zeros);
    assert_string_equal(weir_ctx_name(ctx), "odd length");
    assert_ptr_equal(weir_ctx_arg(ctx), &stateful);
    journal_start("removed");
    weir_pipeline_remove(ctx);
    journal_expect("odd length.removed");
}

static void release_user(void *name)
{
    journal_note("release(%s)", (char *)name);
}

WEIR_DEFINE_ATTRIBUTE(user, char, release_user);

static void attributes_are_released_when_replaced_and_after_the_handlers(void **state)
{
    start_with_three("removed");
    assert_null(user_get(rig.channel));
    assert_int_equal(user_set(rig.channel, "first"), 0);
    assert_int_equal(user_set(rig.channel, "second"), 0);
    assert_string_equal(user_get(rig.channel), "second");
    weir_channel_abort(rig.channel, 0);
    journal_expect("release(first) C.removed B.removed A.removed release(second)");
    assert_int_equal(user_set(rig.channel, "late"), WEIR_ECLOSED);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(a_life_goes_in_order),
        rig_test(operations_go_backward_from_the_context_or_the_tail),
        rig_test(absent_hooks_are_skipped),
        rig_test(handlers_go_where_they_are_put),
        rig_test(a_name_is_refused_only_while_it_is_taken),
        rig_test(tables_that_make_no_sense_are_refused),
        rig_test(a_handler_that_removes_itself_still_passes_the_event_on),
        rig_test(a_read_sees_the_changes_made_in_its_course),
        rig_test(a_write_sees_the_changes_made_in_its_course),
        rig_test(a_replacement_gets_what_the_old_handler_passes_on_either_way),
        rig_test(a_handler_whose_added_fails_gets_nothing_more),
        rig_test(an_initializer_waits_for_the_handshake_and_removes_itself),
        rig_test(input_does_not_pass_a_handler_that_holds_active_back),
        rig_test(inactive_comes_only_after_active),
        rig_test(an_unhandled_error_goes_forward_and_is_logged_and_closes),
        rig_test(a_handled_error_leaves_the_channel_open),
        rig_test(an_outbound_error_returns_to_its_caller),
        rig_test(user_events_and_typed_messages_travel),
        rig_test(a_timer_fires_once_unless_it_is_stopped_or_removed),
        rig_test(state_is_zeroed_and_aligned),
        rig_test(attributes_are_released_when_replaced_and_after_the_handlers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
