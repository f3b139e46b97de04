/* order_test.c: what one thread has had accepted takes effect before that thread's later close. */
#include "probe.h"

#include <pthread.h>

static weir_channelset *room;

static void write_from_task(void *arg, int status)
{
    journal_note("task(%s)", weir_channel_is_open(rig.channel) ? "open" : "closed");
    write_text("last");
}

static void write_from_channel_task(weir_channel *channel, void *arg, int status)
{
    write_from_task(arg, status);
}

static int write_directly(void)
{
    return write_text("last");
}

static int post_to_channel(void)
{
    return weir_channel_post(rig.channel, write_from_channel_task, NULL);
}

static int post_to_loop(void)
{
    return weir_loop_post(rig.loop, write_from_task, NULL);
}

static int broadcast(void)
{
    weir_bytes bytes = weir_bytes_of_text("last");
    return weir_channelset_broadcast(room, weir_msg_of_bytes(&bytes), NULL);
}

static int (*send_last)(void);

static void *send_and_close(void *arg)
{
    int sent = send_last(), closed = weir_channel_close(rig.channel);
    journal_note("%s", !sent && !closed && !weir_channel_is_open(rig.channel) &&
                               write_text("more") == WEIR_ECLOSED && weir_channel_close(rig.channel)
                           ? "closed"
                           : "wrong");
    return NULL;
}

static void on_another_thread(void)
{
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, send_and_close, NULL), 0);
    pthread_join(thread, NULL);
}

static void between_turns(void)
{
    send_and_close(NULL);
}

static void send_and_close_in_task(void *arg, int status)
{
    send_and_close(NULL);
}

static void in_a_task(void)
{
    assert_int_equal(weir_loop_post(rig.loop, send_and_close_in_task, NULL), 0);
}

static int send_and_close_in_hook(weir_ctx *ctx)
{
    send_and_close(NULL);
    return 1;
}

static void in_a_hook(void)
{
    probe_on("A.read", send_and_close_in_hook);
    rig_send_text("x");
}

static void connect_member(void)
{
    rig_connect(NULL);
    rig_add(probe("A"));
    journal_start("close");
}

static void expect_last_words(void)
{
    rig_expect_text("last");
    rig_expect_eof();
}

static void every_way_to_send_goes_before_a_close_from_anywhere(void **state)
{
    static int (*const ways[])(void) = {write_directly, broadcast, post_to_channel, post_to_loop};
    static void (*const places[])(void) = {on_another_thread, between_turns, in_a_task, in_a_hook};
    assert_int_equal(weir_channelset_new(NULL, &room, NULL), 0);
    for (size_t way = 0; way < 4; way++) {
        for (size_t place = 0; place < 4; place++) {
            connect_member();
            assert_int_equal(weir_channelset_add(room, rig.channel), 0);
            send_last = ways[way];
            places[place]();
            expect_last_words();
            bool is_posted = way >= 2, waits = is_posted || places[place] == on_another_thread;
            journal_check(is_posted ? "closed task(open) A.close"
                          : waits   ? "closed A.close"
                                    : "A.close closed");
        }
    }
    weir_channelset_free(room);
}

static void *write_last(void *arg)
{
    write_directly();
    return NULL;
}

static void a_close_on_the_loop_follows_a_write_from_another_thread(void **state)
{
    pthread_t thread;
    connect_member();
    assert_int_equal(pthread_create(&thread, NULL, write_last, NULL), 0);
    pthread_join(thread, NULL);
    weir_channel_close(rig.channel);
    expect_last_words();
}

static int post_and_close_from_context(weir_ctx *ctx)
{
    post_to_channel();
    weir_ctx_close(ctx);
    return 1;
}

static void a_handler_s_close_waits_and_still_starts_from_that_handler(void **state)
{
    rig_connect(NULL);
    rig_add(weir_line_decoder(NULL), probe("A"), probe("B"), probe("C"));
    journal_start("read close");
    probe_on("B.read", post_and_close_from_context);
    rig_send_text("one\ntwo\n");
    rig_expect_text("last");
    rig_expect_eof();
    journal_check("A.read(one) B.read(one) task(open) A.close");
}

static int hold(weir_ctx *ctx)
{
    return 1;
}

static void reading_goes_on_if_a_handler_holds_that_close(void **state)
{
    connect_member();
    journal_start("read close");
    probe_on("A.close", hold);
    post_to_channel();
    weir_channel_close(rig.channel);
    rig_send_text("x");
    journal_expect("task(open) A.close A.read(x)");
}

static void *close_and_post(void *arg)
{
    weir_channel_close(rig.channel);
    post_to_channel();
    return NULL;
}

static void a_task_that_follows_the_close_finds_it_done(void **state)
{
    pthread_t thread;
    connect_member();
    assert_int_equal(pthread_create(&thread, NULL, close_and_post, NULL), 0);
    pthread_join(thread, NULL);
    rig_expect_eof();
    journal_expect("A.close task(closed)");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(every_way_to_send_goes_before_a_close_from_anywhere),
        rig_test(a_close_on_the_loop_follows_a_write_from_another_thread),
        rig_test(a_handler_s_close_waits_and_still_starts_from_that_handler),
        rig_test(reading_goes_on_if_a_handler_holds_that_close),
        rig_test(a_task_that_follows_the_close_finds_it_done),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
