/* calls_test.c: the calls stage, on the virtual clock. transports: none */
#include "support/rig.h"

#include <pthread.h>
#include <stdio.h>

struct outcome {
    int completions, code;
    char answer[16];
};

static void note(weir_msg answer, const weir_error *error, void *arg)
{
    struct outcome *outcome = arg;
    outcome->completions++;
    outcome->code = error ? error->code : 0;
    if (!error)
        weir_bytes_peek(weir_msg_bytes(answer), 0, weir_msg_size(answer), outcome->answer);
}

/* An answer begins with its id, in digits. */
static bool is_answer(weir_msg msg, uint64_t *id, void *arg)
{
    char text[16] = "", *end;
    weir_bytes_peek(weir_msg_bytes(msg), 0, weir_msg_size(msg), text);
    *id = strtoul(text, &end, 10);
    return end != text;
}

static int call(weir_embedded *rig, uint64_t id, uint64_t timeout_ms, struct outcome *outcome)
{
    const weir_bytes request = weir_bytes_of_text("?");
    return weir_call(weir_embedded_channel(rig), weir_msg_of_bytes(&request),
                     &WEIR_CALL(.id = id, .timeout_ms = timeout_ms, .done = note, .arg = outcome));
}

static void expect(const struct outcome *outcome, int code, const char *answer)
{
    assert_int_equal(outcome->completions, 1);
    assert_int_equal(outcome->code, code);
    assert_string_equal(outcome->answer, answer);
}

static void answers_find_their_calls_by_id(void **unused)
{
    enum { CALLS = 100 };
    struct outcome outcomes[CALLS] = {0};
    weir_embedded *rig =
        rig_new(weir_calls(&WEIR_CALLS(.by_id = true, .is_answer = is_answer, .max_calls = CALLS)));
    for (size_t i = 0; i < CALLS; i++) {
        assert_int_equal(call(rig, i, i ? 0 : 5, &outcomes[i]), 0);
        assert_int_equal(call(rig, 0, 0, NULL), i + 1 < CALLS ? WEIR_EEXIST : WEIR_EAGAIN);
    }
    assert_int_equal(rig_take_output(rig), CALLS);
    weir_embedded_advance(rig, 5);
    rig_feed(rig, "0 is late");
    rig_feed(rig, "news");
    rig_expect_reads(rig, "news|");
    expect(&outcomes[0], WEIR_ETIMEDOUT, "");
    for (size_t i = CALLS - 1; i > 1; i--) {
        char text[16];
        snprintf(text, sizeof text, "%zu!", i);
        rig_feed(rig, text);
        rig_feed(rig, text);
        expect(&outcomes[i], 0, text);
    }
    weir_embedded_advance(rig, 29994);
    assert_int_equal(outcomes[1].completions, 0);
    weir_embedded_advance(rig, 100000);
    expect(&outcomes[1], WEIR_ETIMEDOUT, "");
    assert_true(rig_is_open(rig));
    rig_free(rig);
}

static void in_order_a_late_answer_goes_to_nobody_else(void **unused)
{
    struct outcome first = {0}, second = {0};
    weir_embedded *rig = rig_new(weir_calls(NULL));
    call(rig, 0, 10, &first);
    call(rig, 0, WEIR_UNLIMITED, &second);
    weir_embedded_advance(rig, 10);
    rig_feed(rig, "late");
    weir_embedded_advance(rig, 1000000);
    rig_feed(rig, "mine");
    expect(&first, WEIR_ETIMEDOUT, "");
    expect(&second, 0, "mine");
    rig_feed(rig, "unasked");
    rig_expect_error(rig, WEIR_EPROTO, "no request");
    rig_free(rig);
}

static void in_order_a_peer_that_stays_silent_is_left(void **unused)
{
    struct outcome first = {0}, second = {0};
    weir_embedded *rig = rig_new(weir_calls(&WEIR_CALLS(.timeout_ms = 100)));
    call(rig, 0, 10, &first);
    call(rig, 0, WEIR_UNLIMITED, &second);
    weir_embedded_advance(rig, 109);
    assert_true(rig_is_open(rig));
    weir_embedded_advance(rig, 1);
    expect(&first, WEIR_ETIMEDOUT, "");
    expect(&second, WEIR_ETIMEDOUT, "");
    assert_int_equal(call(rig, 0, 0, NULL), WEIR_ECLOSED);
    rig_free(rig);
}

static void every_ending_completes_each_call_once(void **unused)
{
    for (int ending = 0; ending < 4; ending++) {
        struct outcome outcome = {0};
        weir_embedded *rig = rig_new(weir_calls(NULL));
        call(rig, 0, 0, &outcome);
        rig_take_output(rig);
        if (ending == 0)
            weir_embedded_end_input(rig);
        else if (ending == 1)
            weir_channel_close(weir_embedded_channel(rig));
        else if (ending == 2)
            weir_pipeline_remove(rig_ctx(rig, "calls"));
        else
            weir_channel_abort(weir_embedded_channel(rig), -EPIPE);
        weir_embedded_advance(rig, 0);
        expect(&outcome, ending == 3 ? -EPIPE : WEIR_ECLOSED, "");
        assert_int_equal(call(rig, 0, 0, NULL), ending == 2 ? WEIR_ENOENT : WEIR_ECLOSED);
        weir_embedded_advance(rig, 100000);
        rig_free(rig);
        assert_int_equal(outcome.completions, 1);
    }
}

static void a_drain_waits_for_the_last_answer(void **unused)
{
    struct outcome outcome = {0};
    weir_msg event;
    weir_embedded *rig = rig_new(weir_calls(NULL));
    call(rig, 0, 0, &outcome);
    weir_channel_fire_event(weir_embedded_channel(rig), weir_msg_of(&weir_drain_event, NULL));
    assert_false(weir_embedded_take_event(rig, &event));
    rig_feed(rig, "in time");
    expect(&outcome, 0, "in time");
    assert_true(weir_embedded_take_event(rig, &event) && event.type == &weir_drain_event);
    rig_free(rig);
}

static void a_drain_waits_for_no_call_that_has_timed_out(void **unused)
{
    for (int is_late_already = 0; is_late_already < 2; is_late_already++) {
        struct outcome outcome = {0};
        weir_msg event;
        weir_embedded *rig = rig_new(weir_calls(NULL));
        call(rig, 0, 10, &outcome);
        weir_embedded_advance(rig, is_late_already ? 10 : 0);
        weir_channel_fire_event(weir_embedded_channel(rig), weir_msg_of(&weir_drain_event, NULL));
        weir_embedded_advance(rig, 10);
        assert_true(weir_embedded_take_event(rig, &event) && event.type == &weir_drain_event);
        assert_false(rig_is_open(rig));
        expect(&outcome, WEIR_ETIMEDOUT, "");
        rig_free(rig);
    }
}

/* As a cache or a test's stand-in for a device does. Its answers count from 1, and its third is its last. */
static int answer_at_once(weir_ctx *ctx, weir_msg request)
{
    int *count = weir_ctx_state(ctx);
    const char digit = (char)('0' + ++*count);
    const weir_bytes answer = weir_bytes_of(&digit, 1);
    weir_ctx_fire_read(ctx, weir_msg_of_bytes(&answer));
    return *count == 3 ? weir_ctx_fire_input_end(ctx) : 0;
}

static void an_answer_from_inside_the_write_waits_for_the_call_to_return(void **unused)
{
    static const weir_handler cache = WEIR_HANDLER(.state_size = sizeof(int), .write = answer_at_once);
    for (int way = 0; way < 6; way++) {
        bool by_id = way % 2, aborts = way / 2 == 1, ends_input = way / 2 == 2;
        size_t count = ends_input ? 3 : 2;
        struct outcome outcomes[3] = {0};
        weir_embedded *rig = rig_new(weir_stage_of(&cache, NULL),
                                     weir_calls(&WEIR_CALLS(.by_id = by_id, .is_answer = is_answer)));
        for (size_t i = 0; i < count; i++) {
            assert_int_equal(call(rig, i + 1, 0, &outcomes[i]), 0);
            assert_int_equal(outcomes[i].completions, 0);
        }
        if (aborts)
            weir_channel_abort(weir_embedded_channel(rig), -EPIPE);
        weir_embedded_advance(rig, 0);
        for (size_t i = 0; i < count; i++)
            expect(&outcomes[i], 0, (char[]){(char)('1' + i), 0});
        if (ends_input)
            assert_int_equal(call(rig, 4, 0, NULL), WEIR_ECLOSED);
        weir_embedded_advance(rig, 100000);
        rig_free(rig);
        assert_int_equal(outcomes[0].completions, 1);
    }
}

static struct outcome remote[2];

static void *call_twice(void *rig)
{
    return call(rig, 0, 0, &remote[0]) || call(rig, 0, 0, &remote[1]) ? rig : NULL;
}

static void another_thread_hears_of_a_refusal_in_its_callback(void **unused)
{
    weir_embedded *rig = rig_new(weir_calls(&WEIR_CALLS(.max_calls = 1)));
    pthread_t thread;
    void *failed;
    assert_int_equal(pthread_create(&thread, NULL, call_twice, rig), 0);
    pthread_join(thread, &failed);
    assert_null(failed);
    rig_expect_output(rig, "?");
    rig_feed(rig, "!");
    expect(&remote[0], 0, "!");
    expect(&remote[1], WEIR_EAGAIN, "");
    rig_free(rig);
    rig_expect_refusal(weir_calls(&WEIR_CALLS(.by_id = true)), "is_answer");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(answers_find_their_calls_by_id),
        cmocka_unit_test(in_order_a_late_answer_goes_to_nobody_else),
        cmocka_unit_test(in_order_a_peer_that_stays_silent_is_left),
        cmocka_unit_test(every_ending_completes_each_call_once),
        cmocka_unit_test(a_drain_waits_for_the_last_answer),
        cmocka_unit_test(a_drain_waits_for_no_call_that_has_timed_out),
        cmocka_unit_test(an_answer_from_inside_the_write_waits_for_the_call_to_return),
        cmocka_unit_test(another_thread_hears_of_a_refusal_in_its_callback),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
