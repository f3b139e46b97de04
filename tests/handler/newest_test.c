/* newest_test.c: which writes wait, which are replaced, and how little the kernel then holds. */
#include "support/peer.h"
#include "support/rig.h"

#include <linux/sockios.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

/* A message is about the number that it begins with. One without a number is never replaced. */
static bool leading_number(weir_msg msg, uint64_t *key, void *arg)
{
    (void)arg;
    const weir_bytes *text = weir_msg_bytes(msg);
    size_t len = 0;
    for (; text && len < text->len && text->data[len] >= '0' && text->data[len] <= '9'; len++)
        *key = *key * 10 + text->data[len] - '0';
    return len;
}

static void write_all(weir_embedded *rig, const char *const *texts)
{
    while (*texts)
        assert_int_equal(rig_write(rig, *texts++), 0);
}
#define WRITE(rig, ...) write_all(rig, (const char *[]){__VA_ARGS__, NULL})

/* Taking output lets more through, which the same call may or may not take too. */
static void expect_in_the_end(weir_embedded *rig, const char *expected)
{
    weir_buf output = {0};
    for (int i = 0; i < 3; i++)
        assert_int_equal(weir_embedded_take_output(rig, &output), 0);
    assert_int_equal(weir_buf_append(&output, "", 1), 0);
    assert_string_equal((const char *)output.bytes.data, expected);
    assert_int_equal(weir_channel_pending_bytes(weir_embedded_channel(rig)), 0);
    weir_buf_release(&output);
}

static void a_prompt_peer_gets_all_and_a_slow_one_the_last(void **unused)
{
    (void)unused;
    weir_embedded *rig = rig_new(weir_newest(NULL));
    for (int i = 0; i < 3; i++) {
        WRITE(rig, "now");
        rig_expect_output(rig, "now");
    }
    WRITE(rig, "a", "b", "c", "d");
    expect_in_the_end(rig, "ad");
    rig_free(rig);
}

static void note_status(void *result, int status)
{
    *(int *)result = status;
}

static void what_is_not_replaced_keeps_its_order(void **unused)
{
    (void)unused;
    weir_embedded *rig = rig_new(weir_newest(&WEIR_NEWEST(.key = leading_number)));
    int marked = 1;
    WRITE(rig, "1a ", "hello ", "1b ", "2a ", "event ", "1c ");
    assert_int_equal(weir_channel_mark(weir_embedded_channel(rig), note_status, &marked), 0);
    WRITE(rig, "3a ", "event ", "3b ");
    assert_int_equal(marked, 1);
    expect_in_the_end(rig, "1a hello 2a event 1c event 3b ");
    assert_int_equal(marked, 0);
    rig_free(rig);
}

static void many_keys_each_keep_their_last(void **unused)
{
    (void)unused;
    enum { KEYS = 3000, ROUNDS = 3, STEP = 7 };
    weir_embedded *rig = rig_new(weir_newest(&WEIR_NEWEST(.key = leading_number)));
    weir_buf expected = {0};
    WRITE(rig, "first ");
    assert_int_equal(weir_buf_append_text(&expected, "first "), 0);
    for (int i = 0; i < KEYS * ROUNDS; i++) {
        char text[32];
        snprintf(text, sizeof text, "%d=%d ", i * STEP % KEYS, i);
        WRITE(rig, text);
        if (i >= KEYS * (ROUNDS - 1))
            assert_int_equal(weir_buf_append_text(&expected, text), 0);
    }
    assert_false(weir_channel_is_writable(weir_embedded_channel(rig)));
    assert_int_equal(weir_buf_append(&expected, "", 1), 0);
    expect_in_the_end(rig, (const char *)expected.bytes.data);
    weir_buf_release(&expected);
    rig_free(rig);
}

static void a_shutdown_sends_what_waits_and_a_removal_aborts(void **unused)
{
    (void)unused;
    weir_embedded *rig = rig_new(weir_newest(NULL));
    WRITE(rig, "a", "b", "c");
    assert_int_equal(weir_channel_shutdown(weir_embedded_channel(rig)), 0);
    assert_int_equal(rig_write(rig, "late"), WEIR_ECLOSED);
    expect_in_the_end(rig, "ac");
    rig_free(rig);

    rig = rig_new(weir_newest(NULL));
    WRITE(rig, "a", "b");
    assert_int_equal(weir_pipeline_remove(rig_ctx(rig, "newest")), 0);
    weir_embedded_advance(rig, 0);
    assert_int_equal(weir_channel_close_reason(weir_embedded_channel(rig)), WEIR_ECANCELED);
    rig_free(rig);
}

static int add_newest(weir_channel *channel, void *arg)
{
    (void)arg;
    return weir_pipeline_add(channel, weir_newest(NULL));
}

/* Writes numbered snapshots to a peer that reads none, and returns how many bytes the kernel holds unsent. */
static int unsent_after_flood(const weir_channel_options *at_first, const weir_channel_options *later)
{
    enum { SNAPSHOTS = 400, SIZE = 500 };
    int port, listener = peer_listen(&port), peer = peer_connect_narrow(port), fd = peer_accept(listener);
    weir_group *group;
    assert_int_equal(weir_group_new(&WEIR_GROUP(.no_thread = true), &group, NULL), 0);
    weir_loop *loop = weir_group_loop(group, 0);
    weir_channel *channel;
    assert_int_equal(weir_channel_adopt(loop, fd, fd, &WEIR_ADOPT(.setup = add_newest, .channel = at_first),
                                        &channel, NULL),
                     0);
    if (later)
        assert_int_equal(weir_channel_configure(channel, later, NULL), 0);
    int snapshot[SIZE / sizeof(int)] = {0}, unsent;
    while (++snapshot[0] <= SNAPSHOTS) {
        assert_int_equal(weir_channel_write_data(channel, snapshot, SIZE), 0);
        for (int turn = 0; turn < 3; turn++)
            weir_loop_run_once(loop, 0);
    }
    assert_int_equal(ioctl(fd, SIOCOUTQNSD, &unsent), 0);
    for (size_t at = 0; at || snapshot[0] != SNAPSHOTS;) { /* The last is never lost. */
        weir_loop_run_once(loop, 0);
        if (peer_readable(peer, 1))
            at = (at + (size_t)recv(peer, (char *)snapshot + at, SIZE - at, 0)) % SIZE;
    }
    weir_group_free(group);
    close(fd);
    close(peer);
    close(listener);
    return unsent;
}

static void the_option_keeps_all_but_one_message_out_of_the_kernel(void **unused)
{
    (void)unused;
    skip_under_qemu();
    assert_true(unsent_after_flood(NULL, NULL) > 10000);
    assert_in_range(unsent_after_flood(&WEIR_CHANNEL(.max_unsent_bytes = 1), NULL), 1, 500);
    assert_in_range(unsent_after_flood(NULL, &WEIR_CHANNEL(.max_unsent_bytes = 1)), 1, 500);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_prompt_peer_gets_all_and_a_slow_one_the_last),
        cmocka_unit_test(what_is_not_replaced_keeps_its_order),
        cmocka_unit_test(many_keys_each_keep_their_last),
        cmocka_unit_test(a_shutdown_sends_what_waits_and_a_removal_aborts),
        cmocka_unit_test(the_option_keeps_all_but_one_message_out_of_the_kernel),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
