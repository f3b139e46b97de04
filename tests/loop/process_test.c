/* process_test.c: groups and servers across fork and exit, with an inherited mask, and under limits. */
#include "loop/fixture.h"
#include "support/child.h"
#include "support/peer.h"

#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { NOBODY = 65534 };

static const weir_handler echo = WEIR_HANDLER(.read = weir_ctx_write);
static weir_group *group;
static int listener;

static void expect_echoes(int port)
{
    for (int i = 0; i < 4; i++) {
        int peer = peer_connect(port);
        for (int j = 0; j < 20; j++) {
            peer_send_text(peer, "ping");
            peer_expect_text(peer, "ping");
        }
        close(peer);
    }
}

static int serve(void)
{
    return weir_serve(&WEIR_SERVER(.inherited_fd = &listener, .handler = &echo, .workers = group,
                                   .drain_timeout_ms = 20),
                      NULL) != 0;
}

static int serve_and_free(void)
{
    int status = serve();
    weir_group_free(group);
    return status;
}

static void expect_both_children_to_serve(const weir_group_options *options)
{
    group = new_group(options);
    int ports[2];
    pid_t children[2];
    for (int i = 0; i < 2; i++) {
        listener = peer_listen(&ports[i]);
        children[i] = child_start(serve_and_free);
        close(listener);
    }
    for (int i = 0; i < 4; i++)
        expect_echoes(ports[i % 2]);
    for (int i = 0; i < 2; i++) {
        kill(children[i], SIGTERM);
        child_expect_status(children[i], 0);
    }
}

static void a_group_made_before_fork_serves_in_each_process(void **unused)
{
    expect_both_children_to_serve(&WEIR_GROUP(.loops = 2));
    weir_server *server;
    assert_int_equal(
        weir_server_start(&WEIR_SERVER(.address = "127.0.0.1:0", .handler = &echo, .workers = group), &server,
                          NULL),
        0);
    expect_echoes(weir_address_port(weir_server_address(server)));
    weir_server_free(server);
    weir_group_free(group);
}

static void so_does_a_group_without_a_thread(void **unused)
{
    expect_both_children_to_serve(&WEIR_GROUP(.no_thread = true));
    struct outcome task = {0};
    assert_int_equal(weir_loop_post(weir_group_loop(group, 0), record, &task), 0);
    turn_until(weir_group_loop(group, 0), &task.calls, 1);
    weir_group_free(group);
}

static int serve_with_all_signals_blocked(void)
{
    sigset_t mask;
    sigfillset(&mask);
    pthread_sigmask(SIG_SETMASK, &mask, NULL);
    signal(SIGINT, SIG_IGN);
    group = NULL;
    int status = serve();
    pthread_sigmask(SIG_SETMASK, NULL, &mask);
    return status || !sigismember(&mask, SIGTERM) || !sigismember(&mask, SIGINT);
}

static void serve_hears_its_signals_whatever_the_mask_and_restores_it(void **unused)
{
    for (int i = 0; i < 2; i++) {
        int port;
        listener = peer_listen(&port);
        pid_t child = child_start(serve_with_all_signals_blocked);
        expect_echoes(port);
        kill(child, i ? SIGINT : SIGTERM);
        child_expect_status(child, 0);
        close(listener);
    }
}

static int fail_to_serve(int code, const char *words)
{
    weir_error error = {0};
    int err = weir_serve(&WEIR_SERVER(.address = "127.0.0.1:0", .handler = &echo, .workers = group), &error);
    if (err == code && strstr(error.message, words))
        return 0;
    fprintf(stderr, "%d: %s\n", err, error.message);
    return 1;
}

static bool leave_one_mib_of_address_space(void)
{
    size_t pages;
    FILE *statm = fopen("/proc/self/statm", "r");
    if (!statm || fscanf(statm, "%zu", &pages) != 1)
        return false;
    rlim_t bytes = pages * (size_t)sysconf(_SC_PAGESIZE) + (1 << 20);
    return setrlimit(RLIMIT_AS, &(struct rlimit){bytes, bytes}) == 0;
}

static int serve_without_room_for_stacks(void)
{
    if (weir_group_new(&WEIR_GROUP(.loops = 32), &group, NULL) || !leave_one_mib_of_address_space())
        return 2;
    return fail_to_serve(WEIR_EAGAIN, "no address space is left for its stack");
}

static int serve_without_room_for_buffers(void)
{
    weir_pool *pool;
    if (weir_pool_new(NULL, &pool, NULL) ||
        weir_group_new(&WEIR_GROUP(.no_thread = true, .pool = pool), &group, NULL) ||
        !leave_one_mib_of_address_space())
        return 2;
    return fail_to_serve(WEIR_ENOMEM, "KiB of buffers");
}

static int serve_without_leave_for_threads(void)
{
    /* The limit does not hold for root. */
    if (weir_group_new(&WEIR_GROUP(.loops = 2), &group, NULL) || (getuid() == 0 && setuid(NOBODY)) ||
        setrlimit(RLIMIT_NPROC, &(struct rlimit){1, 1}))
        return 2;
    return fail_to_serve(WEIR_EAGAIN, "a limit on threads");
}

static int open_udp_without_room_for_stacks(void)
{
    if (weir_group_new(&WEIR_GROUP(.loops = 32), &group, NULL) || !leave_one_mib_of_address_space())
        return 2;
    /* The first few threads may find stacks that earlier ones have left. */
    const weir_udp_options options = WEIR_UDP(.address = "127.0.0.1:0", .handler = &echo);
    weir_error error;
    for (size_t i = 0; i < weir_group_size(group); i++)
        if (weir_udp_open(weir_group_loop(group, i), &options, NULL, &error))
            return !strstr(error.message, "no address space is left for its stack");
    return 1;
}

static void a_server_whose_loops_cannot_start_names_the_limit(void **unused)
{
    skip_under_qemu();
    const char *sanitizers = getenv("WEIR_SANITIZE");
    if (sanitizers && *sanitizers)
        skip(); /* they need memory and threads of their own */
    child_expect_status(child_start(serve_without_room_for_stacks), 0);
    child_expect_status(child_start(open_udp_without_room_for_stacks), 0);
    child_expect_status(child_start(serve_without_room_for_buffers), 0);
    child_expect_status(child_start(serve_without_leave_for_threads), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_group_made_before_fork_serves_in_each_process),
        cmocka_unit_test(so_does_a_group_without_a_thread),
        cmocka_unit_test(serve_hears_its_signals_whatever_the_mask_and_restores_it),
        cmocka_unit_test(a_server_whose_loops_cannot_start_names_the_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
