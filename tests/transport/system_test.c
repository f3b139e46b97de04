/* system_test.c: what the system around a server can do to it: end its process, pass it a descriptor, and
 * refuse it sendfile. */
#include "buffer/scratch_file.h"
#include "sandbox.h"
#include "stage.h"
#include "support/random.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/syscall.h>

static const weir_handler echo = WEIR_HANDLER(.name = "echo", .read = weir_ctx_write);

struct addresses {
    weir_address tcp, udp;
};

/* Says where it listens once its loop has slept, and then waits to be killed or replaces itself. */
static void serve_until_the_end(int report, bool execs)
{
    struct addresses addresses;
    setenv("CMOCKA_TEST_ABORT", "1", 1);
    stage_start(NULL);
    addresses.tcp = *weir_server_address(stage.server);
    weir_udp_options udp = WEIR_UDP(.address = "127.0.0.1:0", .handler = &echo, .bound = &addresses.udp);
    assert_int_equal(weir_udp_open(stage.loop, &udp, NULL, NULL), 0);
    stage_expect_rest();
    assert_int_equal(write(report, &addresses, sizeof addresses), sizeof addresses);
    if (execs)
        execlp("true", "true", (char *)NULL);
    for (;;)
        pause();
}

static void expect_free(int type, const weir_address *address)
{
    int fd = socket(AF_INET, type, 0);
    assert_int_equal(bind(fd, &address->as.any, address->len), 0);
    close(fd);
}

static void ports_are_free_as_soon_as_the_process_has_died_or_called_exec(void **unused)
{
    (void)unused;
    for (int round = 0; round < 4; round++) {
        int report[2];
        struct addresses addresses;
        bool execs = round % 2;
        assert_int_equal(pipe(report), 0);
        pid_t child = fork();
        if (child == 0)
            serve_until_the_end(report[1], execs);
        close(report[1]);
        assert_int_equal(read(report[0], &addresses, sizeof addresses), sizeof addresses);
        if (!execs)
            kill(child, SIGKILL);
        assert_int_equal(waitpid(child, NULL, 0), child);
        expect_free(SOCK_STREAM, &addresses.tcp);
        expect_free(SOCK_DGRAM, &addresses.udp);
        close(report[0]);
    }
}

/* There are more than io_uring's port set reports at once. */
static void many_ports_that_are_ready_at_once_are_all_heard(void **unused)
{
    (void)unused;
    enum { PORTS = 150 };
    weir_address addresses[PORTS];
    for (size_t i = 0; i < PORTS; i++) {
        weir_udp_options udp = WEIR_UDP(.address = "127.0.0.1:0", .handler = &echo, .bound = &addresses[i]);
        assert_int_equal(weir_udp_open(stage.loop, &udp, NULL, NULL), 0);
    }
    stage_expect_rest();
    int peer = socket(AF_INET, SOCK_DGRAM, 0);
    for (size_t i = 0; i < PORTS; i++)
        assert_int_equal(sendto(peer, "!", 1, 0, &addresses[i].as.any, addresses[i].len), 1);
    turn_until(stage_loop_stats().sent_bytes == PORTS);
    close(peer);
}

static void expect_bytes_behind_a_descriptor(int peer)
{
    union {
        struct cmsghdr header;
        char room[CMSG_SPACE(sizeof(int))];
    } control = {{.cmsg_len = CMSG_LEN(sizeof(int)), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS}};
    memcpy(CMSG_DATA(&control.header), &(int){STDERR_FILENO}, sizeof(int));
    struct msghdr message = {.msg_iov = &(struct iovec){"first ", 6},
                             .msg_iovlen = 1,
                             .msg_control = &control,
                             .msg_controllen = sizeof control};
    for (int round = 0; round < 4; round++) {
        uint64_t goal = stage_loop_stats().sent_bytes + 12;
        stage_expect_rest();
        assert_int_equal(sendmsg(peer, &message, 0), 6);
        peer_send_text(peer, "second");
        turn_until(stage_loop_stats().sent_bytes == goal);
        peer_expect_text(peer, "first second");
    }
    close(peer);
}

/* A receive stops short behind bytes that carried a descriptor, and no new edge announces the rest. */
static void unix_bytes_behind_a_passed_descriptor_arrive_in_both_roles(void **unused)
{
    (void)unused;
    char folder[] = "/tmp/weir-XXXXXX", text[64];
    snprintf(text, sizeof text, "unix:%s/socket", mkdtemp(folder));
    const char *path = text + strlen("unix:");
    weir_server *server;
    assert_int_equal(
        weir_server_start(&WEIR_SERVER(.address = text, .handler = &echo, .workers = stage.group), &server,
                          NULL),
        0);
    weir_address address = *weir_server_address(server);
    expect_bytes_behind_a_descriptor(peer_connect_unix(path));
    weir_server_free(server);
    unlink(path);

    int listener = socket(AF_UNIX, SOCK_STREAM, 0);
    assert_int_equal(bind(listener, &address.as.any, address.len) || listen(listener, 1), 0);
    assert_int_equal(
        weir_connect(&WEIR_CLIENT(.address = text, .handler = &echo, .loop = stage.loop), NULL, NULL), 0);
    turn_until(peer_readable(listener, 0));
    expect_bytes_behind_a_descriptor(peer_accept(listener));
    close(listener);
    unlink(path);
    rmdir(folder);
}

static int send_the_file(weir_ctx *ctx, weir_msg request)
{
    (void)request;
    weir_file *file = weir_ctx_arg(ctx);
    return weir_ctx_write(
        ctx, weir_msg_of(&weir_file_range_type, &(weir_file_range){file, 1, weir_file_size(file) - 1}));
}

static void download_without_sendfile(int code)
{
    static const weir_handler handler = WEIR_HANDLER(.name = "file", .read = send_the_file);
    static uint8_t contents[300000];
    weir_group *group;
    weir_server *server;
    setenv("CMOCKA_TEST_ABORT", "1", 1);
    forbid_call(SYS_sendfile, code);
    random_fill(&(struct random){1}, contents, sizeof contents);
    assert_int_equal(weir_group_new(&WEIR_GROUP(.loops = 1), &group, NULL), 0);
    assert_int_equal(
        weir_server_start(&WEIR_SERVER(.address = "127.0.0.1:0", .handler = &handler,
                                       .arg = scratch_file(contents, sizeof contents), .workers = group,
                                       .socket = &WEIR_SOCKET(.send_buffer_bytes = 20000)),
                          &server, NULL),
        0);
    int peer = peer_connect(weir_address_port(weir_server_address(server)));
    peer_send_text(peer, "?");
    peer_expect(peer, contents + 1, sizeof contents - 1);
    _exit(0);
}

static void a_file_is_sent_where_sendfile_is_refused(void **unused)
{
    (void)unused;
    static const int codes[] = {EINVAL, ENOSYS};
    for (size_t i = 0; i < sizeof codes / sizeof *codes; i++) {
        pid_t child = fork();
        if (child == 0)
            download_without_sendfile(codes[i]);
        expect_success(child);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ports_are_free_as_soon_as_the_process_has_died_or_called_exec),
        cmocka_unit_test(a_file_is_sent_where_sendfile_is_refused),
        stage_test(unix_bytes_behind_a_passed_descriptor_arrive_in_both_roles),
        stage_test(many_ports_that_are_ready_at_once_are_all_heard),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
