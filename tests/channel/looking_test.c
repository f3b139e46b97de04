/* looking_test.c: a timer fires only after the loop has read what was waiting, however late the loop is. */
#include "probe.h"

#include <signal.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { CLIENTS = 400 /* more than any transport takes in one batch */, TIMER_MS = 20, LONG_MS = 60 };

static struct client {
    weir_ctx *ctx;
    int peer;
    size_t bytes_read, bytes_read_at_timer;
    uint64_t read_at_ms;
    bool timer_fired;
    void (*on_read)(struct client *client);
} clients[CLIENTS];

static size_t accepted, total_read, total_read_at_timer, timers_fired;

static int added(weir_ctx *ctx)
{
    clients[accepted].ctx = ctx;
    *(struct client **)weir_ctx_state(ctx) = &clients[accepted++];
    return 0;
}

static int on_read(weir_ctx *ctx, weir_msg msg)
{
    struct client *client = *(struct client **)weir_ctx_state(ctx);
    client->bytes_read += weir_msg_size(msg);
    total_read += weir_msg_size(msg);
    client->read_at_ms = weir_loop_now_ms(rig.loop);
    if (client->on_read)
        client->on_read(client);
    return 0;
}

static int timer(weir_ctx *ctx)
{
    struct client *client = *(struct client **)weir_ctx_state(ctx);
    client->bytes_read_at_timer = client->bytes_read;
    client->timer_fired = true;
    timers_fired++;
    return 0;
}

static void plain_timer(void *arg, int status)
{
    total_read_at_timer = total_read;
    timers_fired++;
}

static weir_timer *start_plain_timer(uint64_t delay_ms)
{
    weir_timer *made;
    assert_int_equal(weir_timer_new(rig.loop, plain_timer, NULL, &made), 0);
    weir_timer_start(made, delay_ms, 0);
    return made;
}

static void connect_clients(size_t count)
{
    static const weir_handler handler =
        WEIR_HANDLER(.state_size = sizeof(struct client *), .added = added, .read = on_read, .timer = timer);
    memset(clients, 0, sizeof clients);
    accepted = total_read = total_read_at_timer = timers_fired = 0;
    assert_int_equal(
        weir_server_start(&WEIR_SERVER(.address = "127.0.0.1:0", .handler = &handler, .workers = rig.group),
                          &rig.server, NULL),
        0);
    for (size_t i = 0; i < count; i++) {
        clients[i].peer = peer_connect(weir_address_port(weir_server_address(rig.server)));
        turn_until(accepted > i);
    }
    rig_idle(2);
}

static void disconnect_clients(void)
{
    for (size_t i = 0; i < accepted; i++) {
        clients[i].on_read = NULL;
        close(clients[i].peer);
    }
    turn_until(rig_loop_stats().connections == 0);
}

static uint64_t real_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000 + (uint64_t)now.tv_nsec / 1000000;
}

static void send_on_all(void)
{
    for (size_t i = 0; i < accepted; i++)
        peer_send_text(clients[i].peer, "x");
}

static void stall_and_hear_from_all(struct client *client)
{
    client->on_read = NULL;
    send_on_all();
    for (size_t i = 0; i < CLIENTS; i++)
        weir_ctx_start_timer(clients[i].ctx, TIMER_MS);
    usleep(LONG_MS * 1000);
}

static void after_a_long_turn_every_channel_is_read_before_its_timer(void **state)
{
    connect_clients(CLIENTS);
    clients[0].on_read = stall_and_hear_from_all;
    peer_send_text(clients[0].peer, "x");
    turn_until(timers_fired == CLIENTS);
    for (size_t i = 0; i < CLIENTS; i++)
        assert_int_equal(clients[i].bytes_read_at_timer, i ? 1 : 2);
    disconnect_clients();
}

static void a_plain_timer_waits_for_all_that_came_before_its_deadline(void **state)
{
    connect_clients(CLIENTS);
    send_on_all();
    weir_timer *plain = start_plain_timer(TIMER_MS);
    usleep(LONG_MS * 1000);
    turn_until(timers_fired);
    assert_int_equal(total_read_at_timer, CLIENTS);
    weir_timer_free(plain);
    disconnect_clients();
}

static void send_again(struct client *client)
{
    peer_send_text(client->peer, "x");
}

static void a_loop_that_never_catches_up_still_fires_timers(void **state)
{
    connect_clients(CLIENTS);
    for (size_t i = 0; i < CLIENTS; i++)
        clients[i].on_read = send_again;
    send_on_all();
    weir_timer *plain = start_plain_timer(0);
    weir_ctx_start_timer(clients[0].ctx, 0);
    turn_until(timers_fired == 2);
    /* A ring has fewer buffers than there are clients. While some wait for one, the others are read again:
     * on Linux 6.1 that comes to almost 8 reads for each. */
    assert_in_range(total_read_at_timer, CLIENTS,
                    (weir_loop_io(rig.loop) == WEIR_IO_URING ? 10 : 5) * CLIENTS);
    weir_timer_free(plain);
    disconnect_clients();
}

static uint64_t stall_ended_ms;

static void stall_and_hear_from_the_first(struct client *client)
{
    usleep(LONG_MS * 1000);
    send_again(&clients[0]);
    stall_ended_ms = real_ms();
}

/* Most timeouts only note the time of each read, and compare it with the clock when their timer fires. */
static void the_clock_and_the_reads_agree_around_a_stall(void **state)
{
    connect_clients(3);
    clients[1].on_read = stall_and_hear_from_the_first;
    weir_ctx_start_timer(clients[0].ctx, 0);
    send_on_all();
    turn_until(timers_fired && clients[2].bytes_read);
    assert_true(clients[2].read_at_ms + LONG_MS / 2 > stall_ended_ms);
    assert_int_equal(clients[0].bytes_read_at_timer, 2);
    disconnect_clients();
}

static void freeze_parent_and_send(uint64_t *sent_ms)
{
    usleep(TIMER_MS * 1000 / 4);
    kill(getppid(), SIGSTOP);
    usleep(TIMER_MS * 1000 / 4);
    bool sent = write(clients[0].peer, "x", 1) == 1;
    *sent_ms = real_ms();
    usleep(2 * LONG_MS * 1000);
    kill(getppid(), SIGCONT);
    _exit(!sent);
}

static void a_process_that_was_frozen_reads_first(void **state)
{
    uint64_t *sent_ms =
        mmap(NULL, sizeof *sent_ms, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    connect_clients(1);
    uint64_t deadline_ms = real_ms() + LONG_MS;
    weir_timer *plain = start_plain_timer(LONG_MS);
    pid_t child = fork();
    if (child == 0)
        freeze_parent_and_send(sent_ms);
    while (!timers_fired)
        weir_loop_run_once(rig.loop, TEST_PATIENCE_MS);
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_int_equal(status, 0);
    bool sent_in_time = *sent_ms < deadline_ms;
    munmap(sent_ms, sizeof *sent_ms);
    weir_timer_free(plain);
    disconnect_clients();
    if (!sent_in_time)
        skip();
    assert_int_equal(total_read_at_timer, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(after_a_long_turn_every_channel_is_read_before_its_timer),
        rig_test(a_plain_timer_waits_for_all_that_came_before_its_deadline),
        rig_test(a_loop_that_never_catches_up_still_fires_timers),
        rig_test(the_clock_and_the_reads_agree_around_a_stall),
        rig_test(a_process_that_was_frozen_reads_first),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
