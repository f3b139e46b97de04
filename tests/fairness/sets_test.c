/* sets_test.c: what a channel set does with a burst of broadcasts, on real sockets. */
#include "crowd.h"

enum { MESSAGE_BYTES = 1000, SLOW_BYTES = 4 * MESSAGE_BYTES, BURST = 50 };

static void broadcast_burst(weir_channelset *set)
{
    static const char text[MESSAGE_BYTES];
    weir_bytes bytes = weir_bytes_of(text, sizeof text);
    for (int i = 0; i < BURST; i++)
        assert_int_equal(weir_channelset_broadcast(set, weir_msg_of_bytes(&bytes), NULL), 0);
}

static void a_member_is_slow_only_after_it_has_tried_to_send(void **unused)
{
    crowd_start(NULL, NULL);
    weir_channelset *set;
    assert_int_equal(weir_channelset_new(&WEIR_CHANNELSET(.slow_bytes = SLOW_BYTES), &set, NULL), 0);
    struct client *prompt = crowd_join({0}), *stalled = crowd_join({0});
    weir_channelset_add(set, prompt->channel);
    weir_channelset_add(set, stalled->channel);

    size_t bursts = 0, got = 0;
    while (weir_channel_is_open(stalled->channel)) {
        assert_true(++bursts < 1000);
        broadcast_burst(set);
        turn_until((got += client_take(prompt)) == bursts * BURST * MESSAGE_BYTES &&
                   !weir_channel_pending_bytes(prompt->channel));
    }
    assert_true(bursts > 1);
    assert_int_equal(weir_channel_close_reason(stalled->channel), WEIR_ESTALLED);
    assert_true(weir_channel_is_open(prompt->channel));
    weir_channelset_free(set);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        crowd_test(a_member_is_slow_only_after_it_has_tried_to_send),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
