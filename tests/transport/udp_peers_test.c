/* udp_peers_test.c: a pipeline for each peer of a UDP channel, on loopback. */
#include "ear.h"

#include <stdio.h>
#include <weir/handler/udp_peers.h>

static struct {
    weir_udp_peers_options options;
    weir_channel *server;
    weir_address_string address;
    weir_ctx *paused, *flooding;
    size_t opened, ended, bursts, marks, flooded, floods;
    int reason;
    weir_address last_peer;
} seen;

static int note_open(weir_ctx *ctx)
{
    seen.opened++;
    return weir_channel_peer_address(weir_ctx_channel(ctx), &seen.last_peer);
}

static void note_end(weir_ctx *ctx)
{
    seen.ended++;
    seen.reason = weir_channel_close_reason(weir_ctx_channel(ctx));
}

static int note_burst(weir_ctx *ctx)
{
    seen.bursts++;
    return 0;
}

static void note_mark(void *arg, int status)
{
    seen.marks += status == 0;
}

static int flood(weir_ctx *ctx)
{
    static const char kilobyte[1000];
    if (ctx != seen.flooding || !weir_channel_is_writable(weir_ctx_channel(ctx)) || seen.floods == 3)
        return 0;
    seen.floods++;
    int err = 0;
    for (; !err && weir_channel_is_writable(weir_ctx_channel(ctx)); seen.flooded++)
        err = weir_ctx_write_data(ctx, kilobyte, sizeof kilobyte);
    return err;
}

/* Obeys a few words, and answers the rest with their number on this channel. */
static int answer(weir_ctx *ctx, weir_msg msg)
{
    const weir_bytes *word = weir_msg_bytes(msg);
    unsigned *count = weir_ctx_state(ctx);
    if (weir_bytes_equal_text(word, "bye"))
        return weir_ctx_close(ctx);
    if (weir_bytes_equal_text(word, "mark"))
        return weir_ctx_mark(ctx, note_mark, NULL);
    if (weir_bytes_equal_text(word, "flood"))
        return flood(seen.flooding = ctx);
    if (weir_bytes_equal_text(word, "pause")) {
        weir_ctx_pause(seen.paused = ctx);
        return 0;
    }
    weir_bytes parts[] = {*word, weir_bytes_of(&(char){(char)('0' + ++*count % 10)}, 1)};
    return weir_ctx_write(ctx,
                          weir_msg_of(&weir_composite_type, &(weir_composite){.parts = parts, .count = 2}));
}

static int say_goodbye(weir_ctx *ctx, weir_msg event)
{
    int err = weir_ctx_write_text(ctx, "draining");
    return err || ctx == seen.paused ? err : weir_ctx_fire_event(ctx, event);
}

static int add_peers(weir_channel *channel, void *arg)
{
    return weir_pipeline_add(channel, weir_udp_peers(&seen.options));
}

static void serve(weir_udp_peers_options options, bool read_batches)
{
    static const weir_handler handler =
        WEIR_HANDLER(.name = "counter", .state_size = sizeof(unsigned), .active = note_open,
                     .read_complete = note_burst, .writability = flood, .inactive = note_end, .read = answer,
                     .event = say_goodbye);
    weir_address bound;
    memset(&seen, 0, sizeof seen);
    seen.options = options;
    seen.options.handler = &handler;
    assert_int_equal(weir_udp_open(stage.loop,
                                   &WEIR_UDP(.address = ":0", .setup = add_peers, .bound = &bound,
                                             .offload = read_batches, .read_batches = read_batches),
                                   &seen.server, NULL),
                     0);
    /* The routes would answer from 127.0.0.1, which a client does not hear. */
    snprintf(seen.address.text, sizeof seen.address.text, "127.0.0.2:%u", weir_address_port(&bound));
}

static void stop_serving(void)
{
    weir_channel_close(seen.server);
    weir_channel_release(seen.server);
    turn_until(seen.ended == seen.opened);
}

static void ask(struct ear *client, const char *word, const char *reply)
{
    say(client, NULL, word);
    expect_text(client, reply);
}

static void each_peer_has_its_own_state_until_it_closes(void **unused)
{
    for (int read_batches = 0; read_batches < 2; read_batches++) {
        struct ear a, b;
        serve(WEIR_UDP_PEERS(.max_peers = 0), read_batches);
        open_ear(&a, .peer = seen.address.text, .offload = true);
        open_ear(&b, .peer = seen.address.text);
        ask(&a, "a", "a1");
        ask(&b, "", "1");
        assert_true(weir_address_equal(&seen.last_peer, &b.address));
        assert_int_equal(seen.bursts, 2);
        say(&a, NULL, "two");
        say(&a, NULL, "bye");
        say(&a, NULL, "new");
        expect_text(&a, "two2");
        expect_text(&a, "new1");
        say(&b, NULL, "mark");
        turn_until(seen.marks == 1 && seen.ended == 1);
        assert_int_equal(seen.reason, 0);
        stop_serving();
        assert_int_equal(seen.reason, WEIR_ECLOSED);
        close_ear(&a);
        close_ear(&b);
    }
}

static void a_peer_over_the_limit_gets_in_once_another_has_fallen_silent(void **unused)
{
    struct ear a, b;
    serve(WEIR_UDP_PEERS(.max_peers = 1, .idle_timeout_ms = 100), false);
    open_ear(&a, .peer = seen.address.text);
    open_ear(&b, .peer = seen.address.text);
    say(&a, NULL, "a");
    weir_channel_flush(a.channel);
    say(&b, NULL, "dropped");
    weir_channel_flush(b.channel);
    expect_text(&a, "a1");
    turn_until(seen.ended);
    assert_int_equal(seen.reason, WEIR_ETIMEDOUT);
    ask(&b, "b", "b1");
    stop_serving();
    close_ear(&a);
    close_ear(&b);
}

static void a_paused_peer_keeps_a_bounded_amount_and_holds_up_nobody(void **unused)
{
    struct ear a, b;
    serve(WEIR_UDP_PEERS(.max_waiting_bytes = 8), false);
    open_ear(&a, .peer = seen.address.text);
    open_ear(&b, .peer = seen.address.text);
    say(&a, NULL, "pause");
    for (int i = 0; i < 10; i++)
        say(&a, NULL, "wait");
    turn_until(seen.paused);
    ask(&b, "b", "b1");
    weir_ctx_resume(seen.paused);
    expect_text(&a, "wait1");
    expect_text(&a, "wait2");
    ask(&a, "a", "a3");
    stop_serving();
    close_ear(&a);
    close_ear(&b);
}

static void a_peer_is_unwritable_while_the_socket_is(void **unused)
{
    struct ear a;
    serve(WEIR_UDP_PEERS(.max_peers = 0), false);
    open_ear(&a, .peer = seen.address.text);
    say(&a, NULL, "flood");
    turn_until(seen.floods == 3);
    assert_in_range(seen.flooded, 3 * 60, 3 * 70);
    stop_serving();
    close_ear(&a);
}

static void a_drain_reaches_each_peer_and_waits_for_the_last(void **unused)
{
    struct ear a, b, late;
    serve(WEIR_UDP_PEERS(.max_peers = 0), false);
    open_ear(&a, .peer = seen.address.text);
    open_ear(&b, .peer = seen.address.text);
    open_ear(&late, .peer = seen.address.text);
    ask(&a, "a", "a1");
    say(&b, NULL, "pause");
    turn_until(seen.paused);
    weir_ctx_resume(seen.paused);
    assert_int_equal(weir_channel_fire_event(seen.server, weir_msg_of(&weir_drain_event, NULL)), 0);
    expect_text(&a, "draining");
    expect_text(&b, "draining");
    say(&late, NULL, "late");
    ask(&b, "b", "b1");
    assert_int_equal(seen.opened, 2);
    say(&b, NULL, "bye");
    turn_until(!weir_channel_is_open(seen.server));
    assert_int_equal(seen.reason, 0);
    stop_serving();
    close_ear(&a);
    close_ear(&b);
    close_ear(&late);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        stage_test(each_peer_has_its_own_state_until_it_closes),
        stage_test(a_peer_over_the_limit_gets_in_once_another_has_fallen_silent),
        stage_test(a_paused_peer_keeps_a_bounded_amount_and_holds_up_nobody),
        stage_test(a_peer_is_unwritable_while_the_socket_is),
        stage_test(a_drain_reaches_each_peer_and_waits_for_the_last),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
