/* operating_test.c: listeners that are shared or handed over, and a look into a running channel. */
#include "fixture.h"
#include "support/peer.h"

#include <fcntl.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static int echo(weir_ctx *ctx, weir_msg msg)
{
    return weir_ctx_write(ctx, msg);
}

static const weir_handler echo_handler = WEIR_HANDLER(.name = "echo", .read = echo);

static weir_server *start(const weir_server_options *options)
{
    weir_server *server = NULL;
    weir_error error;
    if (weir_server_start(options, &server, &error))
        fail_msg("%s", error.message);
    return server;
}

static int port_of(const weir_server *server)
{
    return weir_address_port(weir_server_address(server));
}

static size_t always_first(void *arg, weir_group *group)
{
    return 0;
}

static void each_loop_accepts_for_itself(void **state)
{
    weir_group *group = new_group(&WEIR_GROUP(.loops = 3, .chooser = always_first));
    weir_server *server = start(&WEIR_SERVER(.address = "127.0.0.1:0", .handler = &echo_handler,
                                             .workers = group, .listener_per_loop = true));
    int port = port_of(server);
    for (int i = 0; i < 60; i++) {
        int fd = peer_connect(port);
        peer_send_text(fd, "x");
        peer_expect_text(fd, "x");
        close(fd);
    }
    for (size_t i = 0; i < 3; i++)
        assert_true(stats_of(weir_group_loop(group, i)).connections_opened > 0);
    weir_server_free(server);
    assert_int_equal(peer_try_connect("127.0.0.1", port), -ECONNREFUSED);
    weir_group_free(group);
}

struct callers {
    weir_address address;
    atomic_bool stop;
    struct counter calls, lost;
};

static void *call_again_and_again(void *arg)
{
    struct callers *callers = arg;
    while (!callers->stop) {
        char byte;
        int fd = socket(AF_INET, SOCK_STREAM, 0);
        setsockopt(fd, SOL_SOCKET, SO_RCVTIMEO, &(struct timeval){.tv_sec = TEST_PATIENCE_MS / 2000},
                   sizeof(struct timeval));
        bool served = connect(fd, &callers->address.as.any, callers->address.len) == 0 &&
                      send(fd, "x", 1, MSG_NOSIGNAL) == 1 && recv(fd, &byte, 1, 0) == 1;
        peer_reset(fd);
        counter_add(&callers->lost, !served);
        counter_add(&callers->calls, 1);
    }
    return NULL;
}

static void a_listener_is_handed_over_under_load_and_loses_nobody(void **state)
{
    enum { CALLERS = 3, HANDOVERS = 100 };
    weir_group *groups[] = {new_group(&WEIR_GROUP(.loops = 1)), new_group(&WEIR_GROUP(.loops = 2))};
    weir_server *old =
        start(&WEIR_SERVER(.address = "127.0.0.1:0", .handler = &echo_handler, .workers = groups[1]));
    static struct callers callers;
    callers.address = *weir_server_address(old);
    pthread_t threads[CALLERS];
    for (int i = 0; i < CALLERS; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, call_again_and_again, &callers), 0);
    for (int i = 0; i < HANDOVERS; i++) {
        int fd = weir_server_fd(old);
        weir_server *heir =
            start(&WEIR_SERVER(.inherited_fd = &fd, .handler = &echo_handler, .workers = groups[i % 2]));
        long goal = counter_get(&callers.calls) + 5;
        counter_wait(&callers.calls, goal);
        weir_server_free(old);
        old = heir;
    }
    callers.stop = true;
    for (int i = 0; i < CALLERS; i++)
        pthread_join(threads[i], NULL);
    weir_server_free(old);
    weir_group_free(groups[0]);
    weir_group_free(groups[1]);
    assert_int_equal(counter_get(&callers.lost), 0);
}

static void passed_sockets_are_found_by_name(void **state)
{
    char pid[16];
    int fd = -1, held = open("/dev/null", O_RDONLY); /* descriptor 3 is open, by now if not before */
    snprintf(pid, sizeof pid, "%d", getpid());
    assert_int_equal(weir_activation_fd(NULL, 0, &fd, NULL), WEIR_ENOENT);
    setenv("LISTEN_PID", "1", 1);
    setenv("LISTEN_FDS", "1", 1);
    setenv("LISTEN_FDNAMES", "http:admin", 1);
    assert_int_equal(weir_activation_fd(NULL, 0, &fd, NULL), getpid() == 1 ? 0 : WEIR_ENOENT);
    setenv("LISTEN_PID", pid, 1);
    assert_int_equal(weir_activation_fd("http", 0, &fd, NULL), 0);
    assert_true(fd == 3 && fcntl(fd, F_GETFD) == FD_CLOEXEC);
    assert_int_equal(weir_activation_fd("htt", 0, &fd, NULL), WEIR_ENOENT);
    assert_int_equal(weir_activation_fd("http", 1, &fd, NULL), WEIR_ENOENT);
    assert_int_equal(weir_activation_fd("admin", 0, &fd, NULL), WEIR_ENOENT);
    setenv("LISTEN_FDS", "900", 1);
    assert_int_equal(weir_activation_fd(NULL, 899, &fd, NULL), -EBADF);
    setenv("LISTEN_FDS", "two", 1);
    assert_int_equal(weir_activation_fd(NULL, 0, &fd, NULL), WEIR_EINVAL);
    unsetenv("LISTEN_PID");
    close(held);
}

/* The watchdog */

static struct {
    struct counter blocks, reports, releases;
    bool flush_blocks;
    char names[128];
} culprits;

static void block(void)
{
    counter_add(&culprits.blocks, 1);
    counter_try_wait(&culprits.releases, counter_get(&culprits.blocks), TEST_PATIENCE_MS);
}

static void note_culprit(void *arg, weir_loop *loop, const char *handler, uint64_t blocked_ms)
{
    size_t len = strlen(culprits.names);
    snprintf(culprits.names + len, sizeof culprits.names - len, "%s ", handler ? handler : "none");
    counter_add(&culprits.reports, 1);
}

static bool says(weir_msg msg, const char *text)
{
    return weir_bytes_equal_text(weir_msg_bytes(msg), text);
}

static int outer_read(weir_ctx *ctx, weir_msg msg)
{
    weir_ctx_fire_read(ctx, msg);
    if (says(msg, "a"))
        block();
    return 0;
}

static int outer_write(weir_ctx *ctx, weir_msg msg)
{
    if (says(msg, "w"))
        block();
    return weir_ctx_write(ctx, msg);
}

static int outer_flush(weir_ctx *ctx)
{
    if (culprits.flush_blocks)
        block();
    culprits.flush_blocks = false;
    return weir_ctx_flush(ctx);
}

static int inner_read(weir_ctx *ctx, weir_msg msg)
{
    if (says(msg, "r"))
        block();
    if (says(msg, "f")) {
        culprits.flush_blocks = true;
        weir_ctx_flush(ctx);
    }
    if (says(msg, "t"))
        weir_ctx_start_timer(ctx, 1);
    return weir_ctx_write(ctx, msg);
}

static int inner_timer(weir_ctx *ctx)
{
    block();
    return 0;
}

static int add_suspects(weir_channel *channel, void *arg)
{
    static const weir_handler outer =
        WEIR_HANDLER(.name = "outer", .read = outer_read, .write = outer_write, .flush = outer_flush);
    static const weir_handler inner = WEIR_HANDLER(.name = "inner", .read = inner_read, .timer = inner_timer);
    return weir_pipeline_add(channel, weir_stage_of(&outer, NULL), weir_stage_of(&inner, NULL));
}

static void the_watchdog_names_the_innermost_handler(void **state)
{
    weir_group *group = new_group(&WEIR_GROUP(.loops = 1));
    weir_server *server =
        start(&WEIR_SERVER(.address = "127.0.0.1:0", .setup = add_suspects, .workers = group));
    int fd = peer_connect(port_of(server));
    const char *orders[] = {"r", "w", "a", "f", "t"};
    for (long i = 0; i < 5; i++) {
        /* It starts once the loop is blocked, so that a turn which is merely slow is not the one reported. */
        peer_send_text(fd, orders[i]);
        counter_wait(&culprits.blocks, i + 1);
        weir_watchdog *watchdog;
        assert_int_equal(weir_watchdog_new(group, &WEIR_WATCHDOG(.threshold_ms = 4, .blocked = note_culprit),
                                           &watchdog, NULL),
                         0);
        counter_wait(&culprits.reports, i + 1);
        weir_watchdog_free(watchdog);
        counter_add(&culprits.releases, 1);
        peer_expect_text(fd, orders[i]);
    }
    assert_string_equal(culprits.names, "inner outer outer outer inner ");
    close(fd);
    weir_server_free(server);
    weir_group_free(group);
}

/* The dump */

static struct {
    struct counter dumps;
    weir_channel *channel;
    weir_buf text;
} stuck;

static int hold_up(weir_ctx *ctx, weir_msg msg)
{
    static const char reply[100000];
    weir_ctx_pause(ctx);
    weir_ctx_set_held(ctx, 7);
    int err = weir_ctx_write_data(ctx, reply, sizeof reply);
    if (weir_channel_dump(stuck.channel, &stuck.text) == 0)
        weir_buf_append(&stuck.text, "", 1);
    counter_add(&stuck.dumps, 1);
    return err;
}

static int add_stuck_handlers(weir_channel *channel, void *arg)
{
    static const weir_handler holder = WEIR_HANDLER(.name = "holder", .read = hold_up);
    stuck.channel = channel;
    return weir_pipeline_add(channel, weir_stage_named("lines", weir_line_decoder(NULL)),
                             weir_stage_of(&holder, NULL));
}

static void the_dump_shows_where_a_channel_is_stuck(void **state)
{
    weir_group *group = new_group(&WEIR_GROUP(.loops = 1));
    weir_server *server =
        start(&WEIR_SERVER(.address = "127.0.0.1:0", .setup = add_stuck_handlers, .workers = group,
                           .channel = &WEIR_CHANNEL(.manual_flush = true)));
    int fd = peer_connect(port_of(server));
    peer_send_text(fd, "one\ntwo\n");
    counter_wait(&stuck.dumps, 1);
    assert_int_equal(weir_channel_dump(stuck.channel, &stuck.text), WEIR_ETHREAD);

    char expected[512];
    snprintf(expected, sizeof expected,
             "channel %llu (127.0.0.1:%d): open, unwritable, paused by its output\n"
             "  head: 0 bytes of input kept, 100000 queued, 0 from other threads, 0 sent\n"
             "  lines: 4 bytes undecoded, 0 held\n"
             "  holder: 0 bytes undecoded, 7 held, pauses\n",
             (unsigned long long)weir_channel_id(stuck.channel), peer_local_port(fd));
    assert_string_equal((const char *)stuck.text.bytes.data, expected);
    weir_buf_release(&stuck.text);
    close(fd);
    weir_server_free(server);
    weir_group_free(group);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(passed_sockets_are_found_by_name),
        cmocka_unit_test(each_loop_accepts_for_itself),
        cmocka_unit_test(a_listener_is_handed_over_under_load_and_loses_nobody),
        cmocka_unit_test(the_watchdog_names_the_innermost_handler),
        cmocka_unit_test(the_dump_shows_where_a_channel_is_stuck),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
