/* words_test.c: an error has its own words, and never those of an earlier one. transports: none */
#include "support/test.h"

#include <string.h>
#include <weir/weir.h>

#define OWN "picky refuses: invalid argument"

static weir_embedded *embedded;
static weir_channel *channel;
static int (*steps[2])(weir_ctx *ctx);
static size_t next_step;

/* It refuses "words" with words and "bare" without, and deals itself with a failure on "swallow". */
static int write_pickily(weir_ctx *ctx, weir_msg msg)
{
    const weir_bytes *bytes = weir_msg_bytes(msg);
    if (weir_bytes_equal_text(bytes, "bare"))
        return WEIR_EINVAL;
    if (weir_bytes_equal_text(bytes, "fine"))
        return weir_ctx_write(ctx, msg);
    int err = weir_ctx_fail(ctx, WEIR_EINVAL, "picky refuses");
    return weir_bytes_equal_text(bytes, "swallow") ? 0 : err;
}

static int refuse_to_be_added(weir_ctx *ctx)
{
    return weir_ctx_fail(ctx, WEIR_EINVAL, "picky refuses");
}

static int take_step(weir_ctx *ctx)
{
    return steps[next_step++](ctx);
}

static int step_on_message(weir_ctx *ctx, weir_msg msg)
{
    return take_step(ctx);
}

static int step_on_byte(weir_ctx *ctx, weir_bytes *input)
{
    weir_bytes_skip(input, 1);
    return take_step(ctx);
}

static const weir_handler picky = WEIR_HANDLER(.name = "picky", .write = write_pickily);
static const weir_handler unaddable = WEIR_HANDLER(.added = refuse_to_be_added);
static const weir_handler quiet = WEIR_HANDLER(.name = "quiet", .active = weir_ctx_flush);
static const weir_handler reader =
    WEIR_HANDLER(.timer = take_step, .read = step_on_message, .event = step_on_message);
static const weir_handler decoder = WEIR_HANDLER(.decode = step_on_byte);
static const weir_msg_type news = WEIR_MSG_TYPE(.name = "news");

/* Steps */

static int fail_bare(weir_ctx *ctx)
{
    return WEIR_EINVAL;
}

static int pass_refusal_on(weir_ctx *ctx)
{
    return weir_ctx_write_text(ctx, "words");
}

static int handle_refusal(weir_ctx *ctx)
{
    assert_int_equal(pass_refusal_on(ctx), WEIR_EINVAL);
    return 0;
}

static int drop_own_failure(weir_ctx *ctx)
{
    weir_ctx_fail(ctx, WEIR_EINVAL, "picky refuses");
    weir_ctx_start_timer(ctx, 5);
    return 0;
}

static int handle_by_writing_then_fail(weir_ctx *ctx)
{
    handle_refusal(ctx);
    weir_ctx_write_text(ctx, "fine");
    return WEIR_EINVAL;
}

static int handle_then_pass_bare_refusal_on(weir_ctx *ctx)
{
    handle_refusal(ctx);
    return weir_ctx_write_text(ctx, "bare");
}

static int fail_after_swallowed_write(weir_ctx *ctx)
{
    weir_ctx_write_text(ctx, "swallow");
    return WEIR_EINVAL;
}

static int handle_then_fire(weir_ctx *ctx)
{
    handle_refusal(ctx);
    return weir_ctx_fire_read(ctx, weir_msg_of(&news, NULL));
}

static int fire_then_fail(weir_ctx *ctx)
{
    weir_ctx_fire_read(ctx, weir_msg_of(&news, NULL));
    return WEIR_EINVAL;
}

static int handle_then_fire_event(weir_ctx *ctx)
{
    handle_refusal(ctx);
    return weir_ctx_fire_event(ctx, weir_msg_of(&news, NULL));
}

static int handle_failed_add_then_add_nonsense(weir_ctx *ctx)
{
    weir_pipeline_add(channel, weir_stage_of(&unaddable, NULL));
    return weir_pipeline_add(channel, weir_stage_of(NULL, NULL));
}

static int pass_failed_add_on(weir_ctx *ctx)
{
    return weir_pipeline_add(channel, weir_stage_of(&quiet, NULL), weir_stage_of(&unaddable, NULL));
}

static int fail_and_say_goodbye(weir_ctx *ctx)
{
    int err = weir_ctx_fail(ctx, WEIR_EINVAL, "picky refuses");
    weir_ctx_write_text(ctx, "fine");
    weir_ctx_flush(ctx);
    return err;
}

static int flush_and_pass_refusal_on(weir_ctx *ctx)
{
    int err = pass_refusal_on(ctx);
    weir_ctx_flush(ctx);
    return err;
}

static void words_go_with_their_own_error(void **unused)
{
    static const struct {
        const char *name;
        int (*first)(weir_ctx *), (*second)(weir_ctx *);
        const weir_handler *handlers[2];
        int reads;
        bool keeps_words;
    } cases[] = {
        {"a refusal that is passed on", pass_refusal_on, NULL, {&reader}, 1, true},
        {"a refusal, and then a flush", flush_and_pass_refusal_on, NULL, {&reader}, 1, true},
        {"a failed add among others", pass_failed_add_on, NULL, {&reader}, 1, true},
        {"a failure, and then a goodbye", fail_and_say_goodbye, NULL, {&reader, &reader}, 1, true},
        {"a later read", handle_refusal, fail_bare, {&reader}, 2, false},
        {"a later read, after a dropped failure", drop_own_failure, fail_bare, {&reader}, 2, false},
        {"a later timer", drop_own_failure, fail_bare, {&reader}, 1, false},
        {"the next frame of one read", handle_refusal, fail_bare, {&decoder}, 1, false},
        {"a later handler's read", handle_then_fire, fail_bare, {&reader, &reader}, 1, false},
        {"a later handler's event", handle_then_fire_event, fail_bare, {&reader, &reader}, 1, false},
        {"an earlier handler", fire_then_fail, handle_refusal, {&reader, &reader}, 1, false},
        {"an earlier handler, after a dropped failure",
         fire_then_fail,
         drop_own_failure,
         {&reader, &reader},
         1,
         false},
        {"the same hook, after an answer", handle_by_writing_then_fail, NULL, {&reader}, 1, false},
        {"a second refusal", handle_then_pass_bare_refusal_on, NULL, {&reader}, 1, false},
        {"the caller of a write that coped", fail_after_swallowed_write, NULL, {&reader}, 1, false},
        {"a second failed add", handle_failed_add_then_add_nonsense, NULL, {&reader}, 1, false},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        weir_error error = {0};
        steps[0] = cases[i].first, steps[1] = cases[i].second, next_step = 0;
        assert_int_equal(weir_embedded_new(&WEIR_EMBEDDED(.handler = &picky), &embedded, NULL), 0);
        channel = weir_embedded_channel(embedded);
        for (size_t n = 0; n < 2 && cases[i].handlers[n]; n++)
            assert_int_equal(weir_pipeline_add(channel, weir_stage_of(cases[i].handlers[n], NULL)), 0);
        for (int n = 0; n < cases[i].reads; n++)
            weir_embedded_feed_data(embedded, "ab", 2);
        if (!weir_embedded_take_error(embedded, &error)) {
            weir_embedded_advance(embedded, 5);
            weir_embedded_take_error(embedded, &error);
        }
        weir_embedded_free(embedded);
        if (strcmp(error.message, cases[i].keeps_words ? OWN : "handler: invalid argument") != 0)
            fail_msg("%s: \"%s\"", cases[i].name, error.message);
    }
}

static int set_up_badly(weir_channel *of, void *arg)
{
    return WEIR_EINVAL;
}

static void a_setup_gets_no_words_from_before_it(void **unused)
{
    weir_error error;
    weir_bytes words = weir_bytes_of_text("words");
    assert_int_equal(weir_embedded_new(&WEIR_EMBEDDED(.handler = &picky), &embedded, NULL), 0);
    channel = weir_embedded_channel(embedded);
    assert_int_equal(weir_channel_write(channel, weir_msg_of_bytes(&words)), WEIR_EINVAL);
    assert_int_equal(weir_pipeline_build(channel, set_up_badly, NULL, NULL, &error), WEIR_EINVAL);
    assert_string_equal(error.message, "set up the pipeline: invalid argument");
    weir_embedded_free(embedded);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(words_go_with_their_own_error),
        cmocka_unit_test(a_setup_gets_no_words_from_before_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
