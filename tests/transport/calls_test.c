/* calls_test.c: counts the system calls that a loop makes, by tracing a child that runs it. */
#include "stage.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/ptrace.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef WEIR_WITH_HTTP
#include <weir/http.h>
#endif

enum { CONNECTIONS = 20, ROUNDS = 5, DATAGRAMS = 60, HOUR_MS = 3600 * 1000, EXIT_CANNOT_TRACE = 77 };

struct tally {
    int waits, receives, sends, others;
};

/* The tracer counts from one of these calls to the next. */
static void toggle_counting(void)
{
    syscall(SYS_getppid);
}

static void note(struct tally *tally, uint64_t call)
{
    switch (call) {
    case SYS_clock_gettime: /* a call only where the machine has no fast clock */
    case SYS_mmap:          /* these two are the sanitizers' */
    case SYS_madvise:
#ifndef __GLIBC__
    case SYS_munmap: /* musl's heap, as leak detection frees its records */
#endif
        break;
#ifdef SYS_epoll_wait
    case SYS_epoll_wait:
    case SYS_poll:
#endif
    case SYS_epoll_pwait:
    case SYS_ppoll:
    case SYS_io_uring_enter:
        tally->waits++;
        break;
    case SYS_recvfrom:
    case SYS_recvmmsg:
        tally->receives++;
        break;
    case SYS_sendto:
    case SYS_sendmsg:
    case SYS_sendmmsg:
        tally->sends++;
        break;
    default:
        tally->others++;
    }
}

static struct tally count_calls(void (*scenario)(void))
{
    pid_t child = fork();
    if (child == 0) {
        setenv("CMOCKA_TEST_ABORT", "1", 1);
        stage_start(NULL);
        if (ptrace(PTRACE_TRACEME, 0, 0, 0) < 0)
            _exit(EXIT_CANNOT_TRACE);
        raise(SIGSTOP);
        scenario();
        _exit(0);
    }
    int status;
    waitpid(child, &status, 0);
    if (WIFEXITED(status) && WEXITSTATUS(status) == EXIT_CANNOT_TRACE)
        skip();
    ptrace(PTRACE_SETOPTIONS, child, 0, PTRACE_O_TRACESYSGOOD | PTRACE_O_EXITKILL);
    struct tally tally = {0};
    bool counting = false;
    while (ptrace(PTRACE_SYSCALL, child, 0, 0) == 0 && waitpid(child, &status, 0) == child &&
           WIFSTOPPED(status) && WSTOPSIG(status) == (SIGTRAP | 0x80)) {
        struct __ptrace_syscall_info call = {0};
        if (ptrace(PTRACE_GET_SYSCALL_INFO, child, sizeof call, &call) < 0 ||
            call.op != PTRACE_SYSCALL_INFO_ENTRY)
            continue;
        if (call.entry.nr == SYS_getppid)
            counting = !counting;
        else if (counting)
            note(&tally, call.entry.nr);
    }
    assert_int_equal(status, 0);
    return tally;
}

#define count_turns_until(condition)                                                                         \
    for (toggle_counting(); !(condition) || (toggle_counting(), false);)                                     \
    weir_loop_run_once(stage.loop, TEST_PATIENCE_MS)

static bool is_on(const char *model)
{
    weir_group *group;
    assert_int_equal(weir_group_new(&WEIR_GROUP(.no_thread = true), &group, NULL), 0);
    bool is = strcmp(weir_io_name(weir_loop_io(weir_group_loop(group, 0))), model) == 0;
    weir_group_free(group);
    return is;
}

static void echo_in_rounds(void)
{
    struct pair pairs[CONNECTIONS];
    for (size_t i = 0; i < CONNECTIONS; i++)
        pair_open(&pairs[i]);
    for (int round = -3; round < ROUNDS; round++) {
        uint64_t goal = stage_loop_stats().sent_bytes;
        for (size_t i = 0; i < CONNECTIONS; i++)
            goal += pair_offer(&pairs[i], 64);
        if (round < 0)
            turn_until(stage_loop_stats().sent_bytes == goal);
        else
            count_turns_until(stage_loop_stats().sent_bytes == goal);
        for (size_t i = 0; i < CONNECTIONS; i++)
            pair_await_echo(&pairs[i]);
    }
}

static void expect_one_receive_and_one_send_each(void (*rounds)(void))
{
    struct tally tally = count_calls(rounds);
    int each = is_on("io_uring") ? 0 : ROUNDS * CONNECTIONS;
    assert_int_equal(tally.receives, each);
    assert_int_equal(tally.sends, each);
    assert_int_equal(tally.others, 0);
    assert_in_range(tally.waits, ROUNDS, 3 * ROUNDS);
}

static void a_message_costs_one_receive_and_one_send_and_on_io_uring_neither(void **unused)
{
    (void)unused;
    expect_one_receive_and_one_send_each(echo_in_rounds);
}

static void echo_after_a_flood(void)
{
    struct pair pair;
    pair_open(&pair);
    pair_jam(&pair);
    pair_await_echo(&pair);
    for (int round = -3; round < ROUNDS; round++) {
        uint64_t goal = pair.sent + 64;
        pair_offer(&pair, 64);
        if (round >= 0)
            count_turns_until(stage_loop_stats().sent_bytes == goal);
        pair_await_echo(&pair);
    }
}

static void small_messages_cost_no_more_after_a_flood(void **unused)
{
    (void)unused;
    assert_int_equal(count_calls(echo_after_a_flood).receives, is_on("io_uring") ? 0 : ROUNDS);
}

#ifdef WEIR_WITH_HTTP
static size_t answers;

static int hello(weir_ctx *ctx, const weir_http_request *request, void *arg)
{
    answers++;
    return weir_http_reply(ctx, 200, "text/plain", "Hello!");
}

static int set_up_http(weir_channel *channel, void *arg)
{
    static const weir_http_route route = WEIR_HTTP_ROUTE(.path = "/", .answer = hello);
    /* A timeout now and then asks the kernel about progress, which a slow machine would count here. */
    const weir_http_codec_options codec =
        WEIR_HTTP_CODEC(.head_timeout_ms = HOUR_MS, .body_timeout_ms = HOUR_MS, .idle_timeout_ms = HOUR_MS);
    return weir_pipeline_add(channel, weir_http_server_codec(&codec),
                             weir_http_router(&WEIR_HTTP_ROUTER(.routes = &route, .count = 1)));
}

static void request_in_rounds(void)
{
    weir_server *server;
    assert_int_equal(weir_server_start(
                         &WEIR_SERVER(.address = "127.0.0.1:0", .setup = set_up_http, .workers = stage.group),
                         &server, NULL),
                     0);
    int peers[CONNECTIONS];
    for (size_t i = 0; i < CONNECTIONS; i++)
        peers[i] = peer_connect(weir_address_port(weir_server_address(server)));
    char reply[256];
    size_t reply_len = 0;
    for (int round = -3; round < ROUNDS; round++) {
        uint64_t goal = stage_loop_stats().sent_bytes + CONNECTIONS * reply_len;
        for (size_t i = 0; i < CONNECTIONS; i++)
            peer_send_text(peers[i], "GET / HTTP/1.1\r\nHost: h\r\n\r\n");
        if (round >= 0)
            count_turns_until(stage_loop_stats().sent_bytes == goal);
        for (size_t i = 0; i < CONNECTIONS; i++) {
            turn_until(peer_readable(peers[i], 0));
            reply_len = peer_receive_until(peers[i], "Hello!", reply, sizeof reply);
        }
        turn_until(stage_loop_stats().sent_bytes == answers * reply_len);
    }
}

static void an_http_request_costs_no_more_than_an_echo(void **unused)
{
    (void)unused;
    expect_one_receive_and_one_send_each(request_in_rounds);
}
#endif

static void serve_one_connection(void)
{
    struct pair pair;
    pair_open(&pair);
    pair_exchange(&pair, 64);
    pair_close(&pair);
    stage_expect_rest();

    pair_dial(&pair);
    count_turns_until(pair.channel);
    pair_offer(&pair, 64);
    count_turns_until(stage_loop_stats().sent_bytes == 128);
    pair_await_echo(&pair);
    close(pair.peer);
    count_turns_until(stage_loop_stats().connections == 0);
}

static void a_connection_costs_no_more_calls_than_it_must(void **unused)
{
    (void)unused;
    struct tally tally = count_calls(serve_one_connection);
    assert_in_range(tally.waits, 3, 7);
    bool on_ring = is_on("io_uring");
    assert_int_equal(tally.receives, on_ring ? 0 : 2);
    assert_int_equal(tally.sends, on_ring ? 0 : 1);
    /* An accept, another that finds no more, and a call that asks whether all was delivered. Off the ring
     * also a close, and on epoll one call to join and one to leave. */
#ifdef __SANITIZE_THREAD__
    tally.others -= on_ring; /* The ring leaves the close to a call, which this sanitizer can see. */
#endif
    assert_in_range(tally.others, 0, on_ring ? 3 : is_on("poll") ? 4 : 6);
}

static int reflect(weir_ctx *ctx, weir_msg msg)
{
    return weir_ctx_write(ctx, msg);
}

static void echo_datagrams(void)
{
    static const weir_handler handler = WEIR_HANDLER(.name = "reflect", .read = reflect);
    weir_address address;
    assert_int_equal(
        weir_udp_open(stage.loop, &WEIR_UDP(.address = "127.0.0.1:0", .handler = &handler, .bound = &address),
                      NULL, NULL),
        0);
    int peer = socket(AF_INET, SOCK_DGRAM, 0);
    assert_int_equal(sendto(peer, "!", 1, 0, &address.as.any, address.len), 1);
    turn_until(stage_loop_stats().sent_bytes == 1);
    stage_expect_rest();
    for (int i = 0; i < DATAGRAMS; i++)
        assert_int_equal(sendto(peer, "!", 1, 0, &address.as.any, address.len), 1);
    count_turns_until(stage_loop_stats().sent_bytes == 1 + DATAGRAMS);
}

static void datagrams_come_and_go_in_batches(void **unused)
{
    (void)unused;
    struct tally tally = count_calls(echo_datagrams);
    assert_int_equal(tally.receives, 2);
#ifdef __GLIBC__
    assert_int_equal(tally.sends, 2);
#else
    assert_int_equal(tally.sends, DATAGRAMS); /* musl's sendmmsg is a loop of sendmsg */
#endif
    assert_in_range(tally.waits + tally.others, 1, 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_message_costs_one_receive_and_one_send_and_on_io_uring_neither),
        cmocka_unit_test(small_messages_cost_no_more_after_a_flood),
#ifdef WEIR_WITH_HTTP
        cmocka_unit_test(an_http_request_costs_no_more_than_an_echo),
#endif
        cmocka_unit_test(a_connection_costs_no_more_calls_than_it_must),
        cmocka_unit_test(datagrams_come_and_go_in_batches),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
