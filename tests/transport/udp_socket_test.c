/* udp_socket_test.c: datagram channels on Unix sockets, and on sockets that are inherited or handed over. */
#include "ear.h"
#include "support/child.h"

#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#define GROUP "239.255.77.2"

static char *self, unix_address[64];
static const char *const path = unix_address + sizeof "unix:" - 1;

static void unix_datagrams_are_answered_and_the_file_goes_with_the_channel(void **unused)
{
    static const uint8_t most[65527];
    struct ear server, client, rival;
    open_ear(&server, .address = unix_address, .offload = true, .dont_fragment = true);
    assert_int_equal(try_open(&rival, &WEIR_UDP(.address = unix_address)), -EADDRINUSE);
    open_ear(&client, .peer = unix_address);
    say(&client, NULL, "hello");
    say(&server, next_datagram(&server)->peer, "back");
    expect_text(&server, "hello");
    assert_true(weir_address_equal(next_datagram(&client)->peer, &server.address));
    expect_text(&client, "back");
    assert_int_equal(send_to(&client, NULL, most, sizeof most + 1), -EMSGSIZE);
    assert_int_equal(send_to(&client, NULL, most, sizeof most), 0);
    expect(&server, most, sizeof most, false);
    close_ear(&client);
    close_ear(&server);
    assert_int_equal(access(path, F_OK), -1);
}

static void a_unix_peer_that_does_not_read_holds_up_only_a_connected_channel(void **unused)
{
    enum { MANY = 3000 };
    struct ear slow, connected, server, other;
    open_ear(&slow, .address = unix_address);
    open_ear(&connected, .peer = unix_address);
    weir_ctx_pause(slow.ctx);
    for (int i = 0; i < MANY; i++)
        assert_int_equal(send_to(&connected, &slow.address, &i, sizeof i), 0);
    stage_expect_rest();
    assert_true(weir_channel_pending_bytes(connected.channel) > 0);

    char names[2][48];
    for (int i = 0; i < 2; i++)
        snprintf(names[i], sizeof names[i], "unix:@weir-udp-%d-%d", (int)getpid(), i);
    open_ear(&server, .address = names[0]);
    open_ear(&other, .address = names[1]);
    weir_ctx_resume(slow.ctx);
    for (int i = 0; i < MANY; i++)
        expect(&slow, &i, sizeof i, false);

    weir_ctx_pause(slow.ctx);
    for (int i = 0; i < MANY; i++)
        say(&server, &slow.address, "lost");
    turn_until(server.errors && !weir_channel_pending_bytes(server.channel));
    assert_int_equal(server.error.code, -ENOBUFS);
    close_ear(&slow);
    say(&server, &other.address, "through");
    expect_text(&other, "through");
    close_ear(&connected);
    close_ear(&server);
    close_ear(&other);
}

/* The stage fails the test if a descriptor is left over. */
static void a_sender_without_a_name_is_heard_and_its_descriptors_are_closed(void **unused)
{
    struct ear server;
    open_ear(&server, .address = unix_address);
    int fd = socket(AF_UNIX, SOCK_DGRAM, 0);
    union {
        struct cmsghdr header;
        char room[CMSG_SPACE(sizeof fd)];
    } control = {
        .header = {.cmsg_len = CMSG_LEN(sizeof fd), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS}};
    memcpy(CMSG_DATA(&control.header), &fd, sizeof fd);
    struct msghdr message = {.msg_name = &server.address.as,
                             .msg_namelen = server.address.len,
                             .msg_iov = &(struct iovec){"hi", 2},
                             .msg_iovlen = 1,
                             .msg_control = &control,
                             .msg_controllen = sizeof control};
    assert_int_equal(sendmsg(fd, &message, 0), 2);
    assert_int_equal(send_to(&server, next_datagram(&server)->peer, "", 0), -EDESTADDRREQ);
    expect_text(&server, "hi");
    close(fd);
    close_ear(&server);
}

static void an_inherited_socket_brings_its_address_its_peer_and_what_waits(void **unused)
{
    struct ear server, client;
    weir_address address;
    assert_int_equal(weir_address_parse("127.0.0.1:0", &address, NULL), 0);
    int bound = socket(AF_INET, SOCK_DGRAM, 0), connected = socket(AF_INET, SOCK_DGRAM, 0);
    assert_int_equal(bind(bound, &address.as.any, address.len), 0);
    weir_address_set_port(&address, (uint16_t)peer_local_port(bound));
    assert_int_equal(connect(connected, &address.as.any, address.len), 0);
    assert_int_equal(send(connected, "early", 5, 0), 5);
    open_ear(&server, .inherited_fd = &bound);
    open_ear(&client, .inherited_fd = &connected);
    close(bound);
    close(connected);
    assert_true(weir_address_equal(&server.address, &address));
    say(&client, NULL, "late");
    expect_text(&server, "early");
    expect_text(&server, "late");
    close_ear(&server);
    close_ear(&client);

    int stream = socket(AF_INET, SOCK_STREAM, 0);
    assert_int_equal(try_open(&server, &WEIR_UDP(.inherited_fd = &stream)), -EPROTOTYPE);
    close(stream);
}

static int answer_as_new(weir_ctx *ctx, weir_msg msg)
{
    weir_datagram reply = {weir_bytes_of_text("new"), weir_msg_datagram(msg)->peer};
    return weir_ctx_write(ctx, weir_msg_of_datagram(&reply));
}

static int join(weir_channel *channel, void *arg)
{
    return weir_udp_join(channel, GROUP, "lo", NULL);
}

static int succeed(const char *address)
{
    static const weir_handler handler = WEIR_HANDLER(.read = answer_as_new);
    weir_group *group;
    sigset_t stop;
    sigemptyset(&stop);
    sigaddset(&stop, SIGUSR1);
    alarm(TEST_PATIENCE_MS / 1000 * 2);
    if (!address || pthread_sigmask(SIG_BLOCK, &stop, NULL) || weir_take_over(NULL) ||
        weir_group_new(&WEIR_GROUP(.loops = 1), &group, NULL))
        return 2;
    weir_loop *loop = weir_group_loop(group, 0);
    int err = weir_udp_open(loop, &WEIR_UDP(.address = address, .handler = &handler), NULL, NULL);
    if (!err)
        err = weir_udp_open(loop, &WEIR_UDP(.address = "127.0.0.1:0", .setup = join, .handler = &handler),
                            NULL, NULL);
    if (!err)
        sigwait(&stop, &(int){0});
    weir_group_free(group);
    return err != 0;
}

static void note_successor(pid_t successor, const weir_error *error, void *result)
{
    *(pid_t *)result = error ? -1 : successor;
}

static void a_hand_over_moves_the_sockets_and_loses_no_datagram(void **unused)
{
    struct ear old[2], client;
    static pid_t successor;
    open_ear(&old[0], .address = "127.0.0.1:0", .setup = join);
    open_ear(&old[1], .address = unix_address);
    open_ear(&client, .peer = weir_address_text(&old[0].address).text);
    char *argv[] = {self, NULL, NULL};
    weir_channel *channels[] = {old[0].channel, old[1].channel, client.channel, NULL};
    weir_handover_options options =
        WEIR_HANDOVER(.udp_channels = channels, .argv = argv, .done = note_successor, .arg = &successor);
    assert_int_equal(weir_hand_over(stage.loop, &options, NULL), WEIR_EINVAL);
    channels[2] = NULL;

    assert_int_equal(weir_hand_over(stage.loop, &options, NULL), 0);
    assert_int_equal(weir_hand_over(stage.loop, &options, NULL), -EBUSY);
    turn_until(successor);
    assert_int_equal(successor, -1);
    say(&client, NULL, "still here");
    expect_text(&old[0], "still here");

    successor = 0;
    argv[1] = unix_address;
    assert_int_equal(weir_hand_over(stage.loop, &options, NULL), 0);
    turn_until(successor);
    assert_true(successor > 0);
    for (size_t sent = 1; sent <= 20; sent++) {
        say(&client, NULL, "who");
        turn_until(client.heard.count + old[0].heard.count == sent);
    }
    assert_true(old[0].heard.count <= 1);
    expect_text(&client, "new");
    close_ear(&old[0]);
    close_ear(&old[1]);
    close_ear(&client);

    open_ear(&client, .peer = unix_address);
    say(&client, NULL, "who");
    expect_text(&client, "new");
    close_ear(&client);
    kill(successor, SIGUSR1);
    child_expect_status(successor, 0);
    assert_int_equal(access(path, F_OK), -1);
}

int main(int argc, char **argv)
{
    if (getenv("WEIR_HANDOVER"))
        return succeed(argv[1]);
    if (getenv("QEMU_LD_PREFIX"))
        return 77; /* the new process would need the emulator too */
    self = argv[0];
    snprintf(unix_address, sizeof unix_address, "unix:/tmp/weir-udp-%d", (int)getpid());
    const struct CMUnitTest tests[] = {
        stage_test(unix_datagrams_are_answered_and_the_file_goes_with_the_channel),
        stage_test(a_unix_peer_that_does_not_read_holds_up_only_a_connected_channel),
        stage_test(a_sender_without_a_name_is_heard_and_its_descriptors_are_closed),
        stage_test(an_inherited_socket_brings_its_address_its_peer_and_what_waits),
        stage_test(a_hand_over_moves_the_sockets_and_loses_no_datagram),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
