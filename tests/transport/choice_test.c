/* choice_test.c: how an I/O model is chosen, also where a sandbox refuses io_uring.
 *
 * transports: none
 */
#include "sandbox.h"
#include "support/log_capture.h"
#include "support/peer.h"

#include <stdlib.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>
#include <weir/weir.h>

static weir_io model_chosen(weir_io asked)
{
    weir_group *group;
    assert_int_equal(weir_group_new(&WEIR_GROUP(.loops = 1, .io = asked), &group, NULL), 0);
    weir_io io = weir_loop_io(weir_group_loop(group, 0));
    weir_group_free(group);
    return io;
}

static void the_option_comes_before_the_environment_and_that_before_auto(void **unused)
{
    (void)unused;
    weir_io best = weir_io_probe(WEIR_IO_URING, NULL) ? WEIR_IO_EPOLL : WEIR_IO_URING;
    setenv("WEIR_IO", " Epoll-LT\r\n", 1);
    assert_int_equal(model_chosen(WEIR_IO_POLL), WEIR_IO_POLL);
    assert_int_equal(model_chosen(WEIR_IO_AUTO), best);
    assert_int_equal(model_chosen(WEIR_IO_DEFAULT), WEIR_IO_EPOLL_LT);
    setenv("WEIR_IO", "", 1);
    assert_int_equal(model_chosen(WEIR_IO_DEFAULT), best);

    weir_group *group;
    assert_int_equal(weir_group_new(&WEIR_GROUP(.no_thread = true), &group, NULL), 0);
    assert_int_equal(weir_loop_io(weir_group_loop(group, 0)), WEIR_IO_EPOLL);
    weir_group_free(group);

    weir_error error;
    setenv("WEIR_IO", "kqueue", 1);
    assert_int_equal(weir_group_new(NULL, &group, &error), WEIR_EINVAL);
    assert_non_null(strstr(error.message, "WEIR_IO: I/O model \"kqueue\" is none of"));
    unsetenv("WEIR_IO");
    assert_int_equal(weir_group_new(&WEIR_GROUP(.io = WEIR_IO_SIM), &group, NULL), WEIR_EINVAL);
}

static void expect_echo(weir_group *group)
{
    static const weir_handler handler = WEIR_HANDLER(.name = "echo", .read = weir_ctx_write);
    weir_server *server;
    assert_int_equal(
        weir_server_start(&WEIR_SERVER(.address = "127.0.0.1:0", .handler = &handler, .workers = group),
                          &server, NULL),
        0);
    for (size_t i = 0; i < weir_group_size(group); i++) {
        int peer = peer_connect(weir_address_port(weir_server_address(server)));
        peer_send_text(peer, "hello");
        peer_expect_text(peer, "hello");
    }
}

static void expect_fallback(int code)
{
    weir_group *group;
    weir_error error;
    int descriptors = count_descriptors();
    assert_int_equal(weir_io_probe(WEIR_IO_URING, NULL), -code);
    assert_int_equal(weir_group_new(&WEIR_GROUP(.io = WEIR_IO_URING), &group, &error), -code);
    assert_non_null(strstr(error.message, "io_uring"));
    assert_non_null(strstr(error.message, weir_strerror(-code)));
    expect_descriptors(descriptors);

    log_capture_start(WEIR_LOG_INFO);
    assert_int_equal(weir_group_new(&WEIR_GROUP(.loops = 1), &group, NULL), 0);
    assert_int_equal(weir_loop_io(weir_group_loop(group, 0)), WEIR_IO_EPOLL);
    assert_int_equal(log_capture_count(weir_strerror(-code)), 1);
    expect_echo(group);
}

static void where_the_ring_is_refused_auto_runs_on_epoll_and_says_why(void **unused)
{
    (void)unused;
    static const struct {
        unsigned call;
        int code;
    } cases[] = {{SYS_io_uring_setup, EPERM},
                 {SYS_io_uring_setup, ENOSYS},
                 {SYS_io_uring_setup, ENOMEM},
                 {SYS_io_uring_register, ENOMEM},
                 {SYS_io_uring_enter, EPERM}};
    if (weir_io_probe(WEIR_IO_URING, NULL))
        skip();
    unsetenv("WEIR_IO");
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        pid_t child = fork();
        if (child == 0) {
            setenv("CMOCKA_TEST_ABORT", "1", 1);
            forbid_call(cases[i].call, cases[i].code);
            expect_fallback(cases[i].code);
            _exit(0);
        }
        int status;
        assert_int_equal(waitpid(child, &status, 0), child);
        if (status)
            fail_msg("system call %u failing with %s", cases[i].call, strerror(cases[i].code));
    }
}

/* Whether rings count against the limit depends on the kernel. Root is exempt from it. */
static void with_little_locked_memory_auto_serves_and_io_uring_names_the_limit(void **unused)
{
    (void)unused;
    enum { LOOPS = 8, NOBODY = 65534 };
    if (weir_io_probe(WEIR_IO_URING, NULL))
        skip();
    pid_t child = fork();
    if (child == 0) {
        setenv("CMOCKA_TEST_ABORT", "1", 1);
        assert_int_equal(setrlimit(RLIMIT_MEMLOCK, &(struct rlimit){128 << 10, 128 << 10}), 0);
        if (geteuid() == 0 && setuid(NOBODY) != 0)
            print_message("root cannot become another user here\n");
        weir_group *group;
        weir_error error;
        assert_int_equal(weir_group_new(&WEIR_GROUP(.loops = LOOPS, .io = WEIR_IO_AUTO), &group, NULL), 0);
        expect_echo(group);
        if (weir_group_new(&WEIR_GROUP(.loops = LOOPS, .io = WEIR_IO_URING), &group, &error))
            assert_non_null(strstr(error.message, "RLIMIT_MEMLOCK (128 KiB)"));
        else
            expect_echo(group);
        _exit(0);
    }
    expect_success(child);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_option_comes_before_the_environment_and_that_before_auto),
        cmocka_unit_test(where_the_ring_is_refused_auto_runs_on_epoll_and_says_why),
        cmocka_unit_test(with_little_locked_memory_auto_serves_and_io_uring_names_the_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
