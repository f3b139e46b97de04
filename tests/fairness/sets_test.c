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

static int speak(weir_ctx *ctx, weir_msg line)
{
    size_t *lines = weir_ctx_state(ctx);
    ++*lines;
    return weir_channelset_broadcast(weir_ctx_arg(ctx), line, NULL);
}

static void broadcasts_and_their_sends_are_spread_over_turns(void **unused)
{
    enum { MEMBERS = CROWD_MAX_CLIENTS - 1, SENDS_IN_A_RUN = 2 * 200, LINES = 1000 };
    static const weir_handler speaker = WEIR_HANDLER(.state_size = sizeof(size_t), .read = speak);
    crowd_start(NULL, NULL);
    weir_channelset *set;
    assert_int_equal(weir_channelset_new(NULL, &set, NULL), 0);
    for (size_t i = 0; i < MEMBERS; i++)
        weir_channelset_add(set, crowd_join({0})->channel);

    weir_bytes first = weir_bytes_of_text("0");
    assert_int_equal(weir_channelset_broadcast(set, weir_msg_of_bytes(&first), NULL), 0);
    assert_int_equal(weir_loop_run_once(crowd.loop, 0), 0);
    assert_in_range(crowd_stats().sent_bytes, 1, SENDS_IN_A_RUN);

    struct client *client =
        crowd_join(weir_fixed_decoder(&WEIR_FIXED(.frame_bytes = 1)), weir_stage_of(&speaker, set));
    const size_t *lines = weir_pipeline_find_state(client->channel, &speaker);
    char text[1 + LINES];
    for (size_t i = 0; i < sizeof text; i++)
        text[i] = (char)('0' + i % 10);
    peer_send(client->peer, text + 1, LINES);
    turn_until(*lines);
    assert_true(*lines < LINES / 2);
    turn_until(crowd_stats().sent_bytes == MEMBERS * sizeof text);
    for (size_t i = 0; i < MEMBERS; i++)
        peer_expect(crowd.clients[i].peer, text, sizeof text);
    weir_channelset_free(set);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        crowd_test(a_member_is_slow_only_after_it_has_tried_to_send),
        crowd_test(broadcasts_and_their_sends_are_spread_over_turns),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
