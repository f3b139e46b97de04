/* handover_test.c: a hand-over, with this same program as the new process. */
#include "loop/fixture.h"
#include "support/child.h"
#include "support/peer.h"

#include <signal.h>
#include <stdio.h>
#include <unistd.h>

static const char *name = "old";
static char *self, unix_address[64];
static weir_group *group;
static weir_server *servers[3];
static int descriptors_before;

static int greet(weir_ctx *ctx)
{
    return weir_ctx_printf(ctx, "%s%s", name, (const char *)weir_ctx_arg(ctx));
}

static const weir_handler greeter = WEIR_HANDLER(.active = greet, .read = weir_ctx_write);

static int start(size_t index, const char *address, bool listener_per_loop)
{
    return weir_server_start(&WEIR_SERVER(.address = address, .handler = &greeter, .arg = index ? "1" : "0",
                                          .workers = group, .listener_per_loop = listener_per_loop),
                             &servers[index], NULL);
}

/* The new process. Its arguments are the addresses of its servers, or "quit". */
static int succeed(char **addresses)
{
    sigset_t mask;
    pthread_sigmask(SIG_SETMASK, NULL, &mask);
    name = "new";
    alarm(TEST_PATIENCE_MS / 1000 * 2);
    sigaddset(&mask, SIGUSR1);
    if (sigismember(&mask, SIGTERM) || pthread_sigmask(SIG_BLOCK, &mask, NULL) || weir_take_over(NULL) ||
        getenv("WEIR_HANDOVER") || weir_group_new(&WEIR_GROUP(.loops = 2), &group, NULL))
        return 2;
    int status = 0;
    for (size_t i = 0; addresses[i] && !status; i++)
        status = strcmp(addresses[i], "quit") == 0 ? 7 : start(i, addresses[i], false) != 0;
    if (!status)
        sigwait(&mask, &(int){0});
    for (size_t i = 0; servers[i]; i++)
        weir_server_free(servers[i]);
    weir_group_free(group);
    return status;
}

static struct attempt {
    char *argv[4];
    uint64_t timeout_ms;
    struct counter ended;
    pid_t successor;
    weir_error error;
    int second_result;
} attempt;

static void note_end(pid_t successor, const weir_error *error, void *arg)
{
    attempt.successor = successor;
    if (error)
        attempt.error = *error;
    counter_add(&attempt.ended, 1);
}

static void hand_over(void *arg, int status)
{
    weir_handover_options options = WEIR_HANDOVER(.servers = servers, .argv = attempt.argv,
                                                  .timeout_ms = attempt.timeout_ms, .done = note_end);
    if (weir_hand_over(weir_loop_current(), &options, &attempt.error))
        counter_add(&attempt.ended, 1);
    else
        attempt.second_result = weir_hand_over(weir_loop_current(), &options, NULL);
}

static void begin(struct attempt wanted)
{
    attempt = wanted;
    run_on(weir_group_loop(group, 0), hand_over, NULL);
}

static void expect_end(int code, const char *words)
{
    counter_wait(&attempt.ended, 1);
    if (attempt.error.code != code || !strstr(attempt.error.message, words))
        fail_msg("it ended with %d: %s", attempt.error.code, attempt.error.message);
    assert_int_equal(attempt.successor == 0, code != 0);
}

static int port_of(size_t index)
{
    return weir_address_port(weir_server_address(servers[index]));
}

static void expect_greeting(int peer, const char *greeting)
{
    peer_expect_text(peer, greeting);
    close(peer);
}

static void end_successor(void)
{
    kill(attempt.successor, SIGUSR1);
    child_expect_status(attempt.successor, 0);
}

static int set_up(void **unused)
{
    descriptors_before = count_descriptors();
    group = new_group(&WEIR_GROUP(.loops = 3));
    return 0;
}

static void free_servers(void)
{
    for (size_t i = 0; servers[i]; i++) {
        weir_server_free(servers[i]);
        servers[i] = NULL;
    }
}

static int tear_down(void **unused)
{
    free_servers();
    weir_group_free(group);
    expect_descriptors(descriptors_before);
    return 0;
}

static void every_listener_moves_and_nobody_is_lost_meanwhile(void **unused)
{
    assert_int_equal(start(0, "127.0.0.1:0", true), 0);
    assert_int_equal(start(1, "127.0.0.1:0", false), 0);
    int early = peer_connect(port_of(0));
    peer_expect_text(early, "old0");
    begin((struct attempt){.argv = {self, "127.0.0.1:0", "127.0.0.1:0"}});
    assert_int_equal(attempt.second_result, -EBUSY);
    for (size_t i = 0; !counter_try_wait(&attempt.ended, 1, 1); i ^= 1) {
        char greeting[4];
        int peer = peer_connect(port_of(i));
        peer_receive(peer, greeting, sizeof greeting);
        assert_int_equal(greeting[3], '0' + i);
        close(peer);
    }
    expect_end(0, "");
    for (size_t i = 0; i < 40; i++)
        expect_greeting(peer_connect(port_of(i % 2)), i % 2 ? "new1" : "new0");
    peer_send_text(early, "still open");
    expect_greeting(early, "still open");
    end_successor();

    begin((struct attempt){.argv = {self}});
    expect_end(WEIR_ECLOSED, "hand over to");
}

static void a_failed_attempt_names_its_cause_and_changes_nothing(void **unused)
{
    const char *path = unix_address + strlen("unix:");
    assert_int_equal(start(0, unix_address, false), 0);
    assert_int_equal(start(1, "127.0.0.1:0", false), 0);
    const struct {
        struct attempt attempt;
        int code;
        const char *words;
    } cases[] = {
        {{.argv = {NULL}}, WEIR_EINVAL, "`argv`"},
        {{.argv = {"/no/such/program"}}, WEIR_ENOENT, "/no/such/program"},
        {{.argv = {self, unix_address, "quit"}}, WEIR_ECLOSED, "exited with status 7"},
        {{.argv = {"sh", "-c", "kill -9 $$"}}, WEIR_ECLOSED, "died of signal 9"},
        {{.argv = {self, unix_address}, .timeout_ms = 100}, WEIR_ETIMEDOUT, "after 100 ms"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        begin(cases[i].attempt);
        expect_end(cases[i].code, cases[i].words);
        expect_greeting(peer_connect_unix(path), "old0");
        expect_greeting(peer_connect(port_of(1)), "old1");
    }

    begin((struct attempt){.argv = {self, unix_address, "127.0.0.1:0"}});
    expect_end(0, "");
    free_servers();
    expect_greeting(peer_connect_unix(path), "new0");
    end_successor();
    assert_int_equal(access(path, F_OK), -1);
}

static void a_stop_cancels_it_and_leaves_no_process(void **unused)
{
    assert_int_equal(start(0, "127.0.0.1:0", false), 0);
    int port = port_of(0);
    begin((struct attempt){.argv = {self}});
    free_servers();
    assert_int_equal(weir_group_stop(group, TEST_PATIENCE_MS), 0);
    expect_end(WEIR_ECANCELED, "stopping");
    assert_int_equal(peer_try_connect("127.0.0.1", port), -ECONNREFUSED);
}

static void a_variable_that_is_stale_or_malformed_takes_nothing(void **unused)
{
    int pair[2];
    assert_int_equal(socketpair(AF_UNIX, SOCK_STREAM, 0, pair), 0);
    assert_int_equal(weir_take_over(NULL), WEIR_ENOENT);
    const struct {
        int pid;
        const char *servers;
        int code;
    } cases[] = {
        {getpid() + 1, " 0:0", WEIR_ENOENT}, {getpid(), "", WEIR_EINVAL},
        {getpid(), " 0:", WEIR_EINVAL},      {getpid(), " 0:99999999999", WEIR_EINVAL},
        {getpid(), " x", WEIR_EINVAL},       {getpid(), " 0:9999", -EBADF},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char text[64];
        snprintf(text, sizeof text, "%d %d%s", cases[i].pid, pair[0], cases[i].servers);
        setenv("WEIR_HANDOVER", text, 1);
        assert_int_equal(weir_take_over(NULL), cases[i].code);
    }
    unsetenv("WEIR_HANDOVER");
    close(pair[0]);
    close(pair[1]);
}

#define handover_test(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(int argc, char **argv)
{
    if (getenv("WEIR_HANDOVER"))
        return succeed(argv + 1);
    if (getenv("QEMU_LD_PREFIX"))
        return 77; /* the new process would need the emulator too */
    self = argv[0];
    snprintf(unix_address, sizeof unix_address, "unix:/tmp/weir-handover-%d", (int)getpid());
    const struct CMUnitTest tests[] = {
        handover_test(every_listener_moves_and_nobody_is_lost_meanwhile),
        handover_test(a_failed_attempt_names_its_cause_and_changes_nothing),
        handover_test(a_stop_cancels_it_and_leaves_no_process),
        cmocka_unit_test(a_variable_that_is_stale_or_malformed_takes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
