/* embedded_test.c: embedded channels that share a loop and a clock. transports: none */
#include "support/test.h"

#include <weir/weir.h>

static weir_embedded *make(weir_embedded_options options)
{
    weir_embedded *embedded;
    assert_int_equal(weir_embedded_new(&options, &embedded, NULL), 0);
    return embedded;
}

static void expect_output(weir_embedded *embedded, const char *text)
{
    weir_msg kept;
    assert_true(weir_embedded_take_write(embedded, &kept));
    assert_true(weir_bytes_equal_text(weir_msg_bytes(kept), text));
    weir_msg_release(&kept);
}

static void a_relay_joins_two_on_one_loop(void **unused)
{
    weir_embedded *left = make(WEIR_EMBEDDED()), *right = make(WEIR_EMBEDDED(.beside = left));
    weir_embedded *apart = make(WEIR_EMBEDDED());
    assert_ptr_not_equal(weir_channel_loop(weir_embedded_channel(left)),
                         weir_channel_loop(weir_embedded_channel(apart)));
    assert_int_equal(weir_relay(weir_embedded_channel(left), weir_embedded_channel(right)), 0);
    assert_int_equal(weir_embedded_feed_data(left, "ping", 4), 0);
    expect_output(right, "ping");
    assert_int_equal(weir_embedded_feed_data(right, "pong", 4), 0);
    expect_output(left, "pong");
    weir_embedded_free(left);
    assert_false(weir_channel_is_open(weir_embedded_channel(right)));
    weir_embedded_free(right);
    weir_embedded_free(apart);
}

static int time_out_in_a_second(weir_channel *channel, void *arg)
{
    return weir_pipeline_add(channel, weir_read_timeout(&WEIR_TIMEOUT(.timeout_ms = 1000)));
}

static void one_clock_moves_all_and_outlasts_the_first(void **unused)
{
    weir_embedded *first = make(WEIR_EMBEDDED(.setup = time_out_in_a_second));
    weir_embedded_advance(first, 600);
    weir_embedded *second = make(WEIR_EMBEDDED(.setup = time_out_in_a_second, .beside = first));
    weir_embedded_advance(second, 600);
    assert_int_equal(weir_embedded_take_error(first, NULL), WEIR_ETIMEDOUT);
    assert_int_equal(weir_embedded_take_error(second, NULL), 0);
    weir_embedded_free(first);
    weir_embedded *third = make(WEIR_EMBEDDED(.beside = second));
    weir_embedded_advance(third, 600);
    assert_int_equal(weir_embedded_take_error(second, NULL), WEIR_ETIMEDOUT);
    weir_embedded_free(third);
    weir_embedded_free(second);
}

static int free_the_other(weir_ctx *ctx, weir_msg msg)
{
    weir_embedded_free(weir_ctx_arg(ctx));
    return 0;
}

static void count_removal(weir_ctx *ctx)
{
    ++*(int *)weir_ctx_arg(ctx);
}

static int refuse(weir_channel *channel, void *arg)
{
    return -EIO;
}

static void one_may_go_or_fail_while_the_others_stay(void **unused)
{
    static const weir_handler counter = WEIR_HANDLER(.removed = count_removal);
    static const weir_handler freer = WEIR_HANDLER(.read = free_the_other);
    int removals = 0;
    weir_embedded *victim = make(WEIR_EMBEDDED(.handler = &counter, .arg = &removals)), *failed;
    weir_embedded *survivor = make(WEIR_EMBEDDED(.handler = &freer, .arg = victim, .beside = victim));
    assert_int_equal(weir_embedded_new(&WEIR_EMBEDDED(.setup = refuse, .beside = victim), &failed, NULL),
                     -EIO);
    assert_int_equal(weir_embedded_feed_data(victim, "kept", 4), 0);
    assert_int_equal(weir_embedded_feed_data(survivor, "x", 1), 0);
    assert_int_equal(removals, 1);
    assert_true(weir_channel_is_open(weir_embedded_channel(survivor)));
    weir_embedded_free(survivor);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_relay_joins_two_on_one_loop),
        cmocka_unit_test(one_clock_moves_all_and_outlasts_the_first),
        cmocka_unit_test(one_may_go_or_fail_while_the_others_stay),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
