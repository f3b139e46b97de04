/* channelset_test.c: channel sets, with an embedded channel as each member. transports: none */
#include "support/log_capture.h"
#include "support/random.h"
#include "support/rig.h"

static weir_channelset *new_set(const weir_channelset_options *options)
{
    weir_channelset *set;
    assert_int_equal(weir_channelset_new(options, &set, NULL), 0);
    return set;
}

static weir_embedded *join(weir_channelset *set, weir_stage stage)
{
    weir_embedded *rig = rig_new(stage);
    assert_int_equal(weir_channelset_add(set, weir_embedded_channel(rig)), 0);
    return rig;
}

static int broadcast(weir_channelset *set, const char *text, weir_embedded *except)
{
    weir_bytes bytes = weir_bytes_of_text(text);
    return weir_channelset_broadcast(set, weir_msg_of_bytes(&bytes),
                                     except ? weir_embedded_channel(except) : NULL);
}

static void members_are_found_written_to_and_leave(void **unused)
{
    enum { COUNT = 100 };
    weir_channelset *set = new_set(NULL);
    weir_embedded *rigs[COUNT];
    for (size_t i = 0; i < COUNT; i++)
        rigs[i] = join(set, rig_pass());
    assert_int_equal(weir_channelset_add(set, weir_embedded_channel(rigs[0])), WEIR_EEXIST);
    assert_int_equal(broadcast(set, "all", rigs[7]), 0);
    for (size_t i = 0; i < COUNT; i++) {
        rig_expect_output(rigs[i], i == 7 ? "" : "all");
        if (i % 3 == 1)
            assert_int_equal(weir_channelset_remove(set, weir_embedded_channel(rigs[i])), 0);
        if (i % 3 == 2)
            weir_embedded_end_input(rigs[i]);
    }
    assert_int_equal(weir_channelset_size(set), 34);
    assert_int_equal(weir_channelset_remove(set, weir_embedded_channel(rigs[1])), WEIR_ENOENT);
    assert_int_equal(weir_channelset_add(set, weir_embedded_channel(rigs[2])), WEIR_ECLOSED);
    for (size_t i = 0; i < COUNT; i++) {
        weir_channel *channel = weir_embedded_channel(rigs[i]),
                     *found = weir_channelset_find(set, weir_channel_id(channel));
        assert_ptr_equal(found, i % 3 ? NULL : channel);
        weir_channel_release(found);
    }
    assert_int_equal(broadcast(set, "rest", NULL), 0);
    assert_int_equal(weir_channelset_close(set), 0);
    for (size_t i = 0; i < COUNT; i++) {
        rig_expect_output(rigs[i], i % 3 ? "" : "rest");
        assert_int_equal(rig_is_open(rigs[i]), i % 3 == 1);
        rig_free(rigs[i]);
    }
    assert_int_equal(weir_channelset_size(set), 0);
    weir_channelset_free(set);
}

static void any_order_of_joining_and_leaving_keeps_the_set_right(void **unused)
{
    enum { COUNT = 90 };
    struct random random = {1};
    weir_channelset *set = new_set(NULL);
    weir_embedded *rigs[COUNT];
    bool is_member[COUNT] = {0};
    for (size_t i = 0; i < COUNT; i++) {
        /* Ids in a row would never collide. */
        for (size_t gap = random_below(&random, 8); gap > 0; gap--)
            rig_free(rig_new(rig_pass()));
        rigs[i] = rig_new(rig_pass());
    }
    for (int step = 0; step < 5000; step++) {
        size_t i = random_below(&random, COUNT);
        bool joins = random_below(&random, 2);
        if (joins)
            assert_int_equal(weir_channelset_add(set, weir_embedded_channel(rigs[i])),
                             is_member[i] ? WEIR_EEXIST : 0);
        else
            assert_int_equal(weir_channelset_remove(set, weir_embedded_channel(rigs[i])),
                             is_member[i] ? 0 : WEIR_ENOENT);
        is_member[i] = joins;
    }
    broadcast(set, "x", NULL);
    weir_channelset_free(set);
    for (size_t i = 0; i < COUNT; i++) {
        rig_expect_output(rigs[i], is_member[i] ? "x" : "");
        rig_free(rigs[i]);
    }
}

static void a_channel_may_rejoin_and_be_in_several_sets(void **unused)
{
    weir_channelset *one = new_set(NULL), *two = new_set(NULL);
    weir_embedded *rig = join(one, rig_pass());
    weir_channel *channel = weir_embedded_channel(rig);
    assert_int_equal(weir_channelset_add(two, channel), 0);
    assert_int_equal(weir_channelset_remove(one, channel), 0);
    broadcast(one, "missed", NULL);
    assert_int_equal(weir_channelset_add(one, channel), 0);
    weir_embedded_advance(rig, 0);
    broadcast(one, "1", NULL);
    weir_channelset_free(one);
    broadcast(two, "2", NULL);
    rig_expect_output(rig, "12");
    rig_free(rig);
    assert_int_equal(weir_channelset_size(two), 0);
    weir_channelset_free(two);
}

static void a_large_payload_is_shared(void **unused)
{
    static char large[100000];
    memset(large, 'x', sizeof large - 1);
    weir_channelset *set = new_set(NULL);
    weir_embedded *rigs[] = {join(set, rig_pass()), join(set, rig_pass())};
    weir_msg sent[2];
    broadcast(set, large, NULL);
    for (size_t i = 0; i < 2; i++)
        assert_true(weir_embedded_take_write(rigs[i], &sent[i]));
    assert_ptr_equal(weir_msg_bytes(sent[0])->data, weir_msg_bytes(sent[1])->data);
    for (size_t i = 0; i < 2; i++) {
        weir_msg_release(&sent[i]);
        rig_free(rigs[i]);
    }
    weir_channelset_free(set);
}

static void a_slow_member_is_skipped_or_dropped(void **unused)
{
    for (weir_slow_policy policy = WEIR_SLOW_DROP; policy <= WEIR_SLOW_SKIP; policy++) {
        weir_channelset *set = new_set(&WEIR_CHANNELSET(.slow_bytes = 4, .slow = policy));
        weir_embedded *slow = join(set, rig_pass()), *quick = join(set, rig_pass());
        for (const char *const *text = (const char *[]){"1234", "5", "6", NULL}; *text; text++) {
            broadcast(set, *text, NULL);
            weir_embedded_advance(slow, 0);
            rig_expect_output(quick, *text);
        }
        rig_expect_output(slow, "12345");
        broadcast(set, "7", NULL);
        rig_expect_output(slow, policy == WEIR_SLOW_SKIP ? "7" : "");
        assert_int_equal(weir_channel_close_reason(weir_embedded_channel(slow)),
                         policy == WEIR_SLOW_SKIP ? 0 : WEIR_ESTALLED);
        weir_channelset_free(set);
        rig_free(slow);
        rig_free(quick);
    }
}

/* Broadcasts, leaves and joins again from inside a broadcast. */
static int meddle(weir_ctx *ctx, weir_msg msg)
{
    weir_channelset *set = weir_ctx_arg(ctx);
    if (weir_bytes_equal_text(weir_msg_bytes(msg), "a")) {
        assert_int_equal(weir_channelset_remove(set, weir_ctx_channel(ctx)), 0);
        assert_int_equal(weir_channelset_add(set, weir_ctx_channel(ctx)), 0);
        assert_int_equal(broadcast(set, "b", NULL), 0);
    }
    return weir_ctx_write(ctx, msg);
}

static void a_write_hook_may_use_the_set(void **unused)
{
    static const weir_handler meddler = WEIR_HANDLER(.write = meddle);
    weir_channelset *set = new_set(&WEIR_CHANNELSET(.max_backlog_bytes = 1000));
    weir_embedded *rig = join(set, weir_stage_of(&meddler, set));
    broadcast(set, "a", NULL);
    size_t accepted = 0;
    while (accepted < 100 && broadcast(set, "c", NULL) == 0)
        accepted++;
    assert_int_equal(accepted, 3);
    assert_int_equal(broadcast(set, "c", NULL), WEIR_EAGAIN);
    rig_expect_output(rig, "abccc");
    assert_int_equal(weir_channelset_backlog_bytes(set), 0);
    assert_int_equal(weir_channelset_size(set), 1);
    weir_channelset_free(set);
    rig_free(rig);
}

static void a_member_that_cannot_take_a_message_is_aborted(void **unused)
{
    weir_channelset *set = new_set(NULL);
    weir_embedded *rig = join(set, weir_line_encoder(NULL));
    log_capture_start(WEIR_LOG_WARNING);
    assert_int_equal(broadcast(set, "two\nlines", NULL), 0);
    log_capture_expect("aborted 1 of a set's channels, whose writes failed: protocol error");
    log_capture_stop();
    assert_int_equal(weir_channel_close_reason(weir_embedded_channel(rig)), WEIR_EPROTO);
    rig_free(rig);
    weir_channelset_free(set);
    assert_int_equal(weir_channelset_new(&WEIR_CHANNELSET(.slow = 7), &set, NULL), WEIR_EINVAL);
}

struct walk {
    weir_channelset *set;
    int visits, stops_at;
};

static int number_and_expel(weir_channel *channel, void *arg)
{
    struct walk *walk = arg;
    assert_int_equal(weir_channel_printf(channel, "%d", walk->visits), 0);
    assert_int_equal(weir_channelset_remove(walk->set, channel), 0);
    return ++walk->visits == walk->stops_at ? 77 : 0;
}

static void a_walk_goes_by_id_and_may_change_the_set_or_stop(void **unused)
{
    enum { COUNT = 10 };
    struct walk walk = {new_set(NULL), .stops_at = 4};
    weir_embedded *rigs[COUNT];
    for (size_t i = 0; i < COUNT; i++)
        rigs[i] = join(walk.set, rig_pass());
    assert_int_equal(weir_channelset_walk(walk.set, number_and_expel, &walk), 77);
    assert_int_equal(weir_channelset_size(walk.set), COUNT - 4);
    for (int again = 0; again < 2; again++)
        assert_int_equal(weir_channelset_walk(walk.set, number_and_expel, &walk), 0);
    for (size_t i = 0; i < COUNT; i++) {
        rig_expect_output(rigs[i], (char[]){(char)('0' + i), 0});
        rig_free(rigs[i]);
    }
    weir_channelset_free(walk.set);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(members_are_found_written_to_and_leave),
        cmocka_unit_test(any_order_of_joining_and_leaving_keeps_the_set_right),
        cmocka_unit_test(a_channel_may_rejoin_and_be_in_several_sets),
        cmocka_unit_test(a_walk_goes_by_id_and_may_change_the_set_or_stop),
        cmocka_unit_test(a_large_payload_is_shared),
        cmocka_unit_test(a_slow_member_is_skipped_or_dropped),
        cmocka_unit_test(a_write_hook_may_use_the_set),
        cmocka_unit_test(a_member_that_cannot_take_a_message_is_aborted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
