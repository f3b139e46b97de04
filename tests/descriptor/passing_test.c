/* passing_test.c: descriptors as messages on Unix sockets. The scene fails any test that leaks one. */
#include "descriptor/scene.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

static const weir_channel_options passing = WEIR_TABLE(weir_channel_options, .passes_descriptors = true);

static void open_pair(struct seen *sender, struct seen *receiver, const weir_channel_options *receiving)
{
    int ends[2];
    assert_int_equal(socketpair(AF_UNIX, SOCK_STREAM, 0, ends), 0);
    for (int i = 0; i < 2; i++) {
        assert_int_equal(weir_channel_adopt(loop, ends[i], ends[i],
                                            &WEIR_ADOPT(.handler = &recorder, .arg = i ? receiver : sender,
                                                        .channel = i ? receiving : &passing),
                                            NULL, NULL),
                         0);
        close(ends[i]);
    }
}

/* A file's size says which it is. */
static int send_file_of_size(weir_ctx *ctx, off_t size)
{
    int fd = memfd_create("passed", 0);
    assert_int_equal(ftruncate(fd, size), 0);
    int err = weir_ctx_write(ctx, weir_msg_of_descriptor(&fd));
    close(fd);
    return err;
}

static void expect_file_of_size(struct seen *seen, off_t size)
{
    weir_msg kept;
    assert_true(weir_msg_queue_pop(&seen->descriptors, &kept));
    assert_int_equal(lseek(weir_msg_descriptor(kept), 0, SEEK_END), size);
    assert_int_equal(fcntl(weir_msg_descriptor(kept), F_GETFD), FD_CLOEXEC);
    weir_msg_release(&kept);
}

static void a_server_and_a_client_pass_them_through_their_codecs(void **unused)
{
    (void)unused;
    char address[64];
    snprintf(address, sizeof address, "unix:@weir-passing-%d", (int)getpid());
    struct seen accepted = {0}, client = {0};
    weir_server *server;
    assert_int_equal(
        weir_server_start(&WEIR_SERVER(.address = address, .workers = group, .handler = &recorder,
                                       .arg = &accepted, .channel = &passing),
                          &server, NULL),
        0);
    assert_int_equal(weir_connect(&WEIR_CLIENT(.address = address, .loop = loop, .handler = &recorder,
                                               .arg = &client, .channel = &passing),
                                  NULL, NULL),
                     0);
    turn_until(accepted.ctx && client.ctx);
    weir_credentials credentials;
    assert_int_equal(weir_channel_peer_credentials(weir_ctx_channel(accepted.ctx), &credentials), 0);
    assert_int_equal(credentials.pid, getpid());
    assert_int_equal(weir_pipeline_add_before(client.ctx, weir_varint_prepender()), 0);
    assert_int_equal(weir_pipeline_add_before(accepted.ctx, weir_varint_decoder(NULL)), 0);
    assert_true(!send_file_of_size(client.ctx, 7) && !send_file_of_size(client.ctx, 8));
    assert_int_equal(weir_ctx_write_text(client.ctx, "two files"), 0);
    expect_input(&accepted, "two files");
    assert_int_equal(accepted.bytes_before_descriptor, 0);
    expect_file_of_size(&accepted, 7);
    expect_file_of_size(&accepted, 8);
    weir_server_free(server);
    weir_ctx_close(client.ctx);
    turn_until(accepted.is_gone && client.is_gone);
    assert_true(!accepted.reason && !client.reason);
    scene_forget(&accepted);
}

static void they_keep_their_order_behind_a_slow_reader(void **unused)
{
    (void)unused;
    enum { COUNT = 40, BETWEEN = 50001 };
    struct seen sender = {0}, receiver = {0};
    open_pair(&sender, &receiver, &passing);
    weir_ctx_pause(receiver.ctx);
    weir_buf data = pattern(BETWEEN);
    for (int i = 0; i < COUNT; i++)
        assert_true(!send_file_of_size(sender.ctx, i) &&
                    !weir_ctx_write(sender.ctx, weir_msg_of_bytes(&data.bytes)));
    settle();
    assert_false(weir_channel_is_writable(weir_ctx_channel(sender.ctx)));
    weir_ctx_close(sender.ctx);
    weir_ctx_resume(receiver.ctx);
    while (!receiver.is_gone) {
        assert_int_equal(weir_loop_run_once(loop, 5), 0);
        assert_true(receiver.descriptors.count * BETWEEN >= receiver.input.bytes.len);
    }
    assert_int_equal(receiver.input.bytes.len, COUNT * BETWEEN);
    for (int i = 0; i < COUNT; i++)
        expect_file_of_size(&receiver, i);
    assert_int_equal(receiver.descriptors.count, 0);
    weir_buf_release(&data);
    scene_forget(&receiver);
    scene_forget(&sender);
}

static void one_byte_carries_253_and_none_carries_nothing(void **unused)
{
    (void)unused;
#ifndef __GLIBC__
    skip(); /* the sendmsg of Debian 12's musl has room for only 252 */
#endif
    struct seen sender = {0}, receiver = {0};
    open_pair(&sender, &receiver, &passing);
    assert_int_equal(weir_ctx_write(sender.ctx, weir_msg_of_descriptor(&(int){9999})), -EBADF);
    for (int i = 0; i < 254; i++)
        assert_int_equal(send_file_of_size(sender.ctx, i), i < 253 ? 0 : WEIR_ETOOLONG);
    assert_true(!weir_ctx_write_text(sender.ctx, "x") && !send_file_of_size(sender.ctx, 1));
    weir_ctx_close(sender.ctx);
    turn_until(sender.is_gone && receiver.is_gone);
    assert_true(receiver.descriptors.count == 253 && sender.reason == WEIR_ETRUNCATED);
    scene_forget(&receiver);
}

static void a_channel_that_did_not_ask_gets_only_the_bytes(void **unused)
{
    (void)unused;
    struct seen sender = {0}, receiver = {0};
    open_pair(&sender, &receiver, NULL);
    assert_true(!send_file_of_size(sender.ctx, 1) && !weir_ctx_write_text(sender.ctx, "bytes"));
    expect_input(&receiver, "bytes");
    assert_int_equal(receiver.descriptors.count, 0);
    assert_int_equal(send_file_of_size(receiver.ctx, 1), WEIR_ETYPE);
    assert_int_equal(send_file_of_size(sender.ctx, 1), 0); /* for the abort to close */
    scene_forget(&sender);
    scene_forget(&receiver);
}

static void a_receiver_that_runs_out_of_numbers_fails_and_closes_those_it_got(void **unused)
{
    (void)unused;
    struct seen sender = {0}, receiver = {0};
    open_pair(&sender, &receiver, &passing);
    for (int i = 0; i < 200; i++)
        assert_int_equal(send_file_of_size(sender.ctx, i), 0);
    assert_true(!weir_ctx_write_text(sender.ctx, "x") && !weir_ctx_flush(sender.ctx));
    struct rlimit before;
    assert_int_equal(getrlimit(RLIMIT_NOFILE, &before), 0);
    assert_int_equal(setrlimit(RLIMIT_NOFILE, &(struct rlimit){100, before.rlim_max}), 0);
    turn_until(receiver.is_gone);
    assert_int_equal(setrlimit(RLIMIT_NOFILE, &before), 0);
    assert_true(receiver.error == -EMFILE && !receiver.descriptors.count && !receiver.input.bytes.len);
    scene_forget(&sender);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE(a_server_and_a_client_pass_them_through_their_codecs),
        SCENE(they_keep_their_order_behind_a_slow_reader),
        SCENE(one_byte_carries_253_and_none_carries_nothing),
        SCENE(a_channel_that_did_not_ask_gets_only_the_bytes),
        SCENE(a_receiver_that_runs_out_of_numbers_fails_and_closes_those_it_got),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
