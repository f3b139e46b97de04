/* syscall_test.c: fails each system call and each allocation of each scenario in its turn, on real sockets.
 * This program's functions stand between weir's libraries and the kernel. */
#include "sim/injection.h"
#include "support/test.h"

#include <dlfcn.h>
#include <poll.h>
#include <stdio.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/mman.h>
#include <sys/random.h>

static _Thread_local bool turns_by_hand;

/* Defines `name` under another name in C, since libc declares some of these with unions for their types. */
#define INTERPOSE_IF(condition, type, name, code, failure, parameters, arguments)                            \
    __attribute__((visibility("default"))) type fallible_##name parameters __asm__(#name);                   \
    type fallible_##name parameters                                                                          \
    {                                                                                                        \
        static __typeof__(fallible_##name) *_Atomic real;                                                    \
        if ((condition) && injection_strikes(#name, -(code)))                                                \
            return errno = (code), (failure);                                                                \
        if (!real)                                                                                           \
            real = (__typeof__(fallible_##name) *)dlsym(RTLD_NEXT, #name);                                   \
        return real arguments;                                                                               \
    }
#define INTERPOSE(type, name, code, parameters, arguments)                                                   \
    INTERPOSE_IF(true, type, name, code, -1, parameters, arguments)

/* clang-format off */
INTERPOSE(int, socket, EMFILE, (int a, int b, int c), (a, b, c))
INTERPOSE(int, bind, EADDRINUSE, (int a, const void *b, socklen_t c), (a, b, c))
INTERPOSE(int, listen, EADDRINUSE, (int a, int b), (a, b))
INTERPOSE(int, accept4, EMFILE, (int a, void *b, socklen_t *c, int d), (a, b, c, d))
INTERPOSE(int, connect, EADDRNOTAVAIL, (int a, const void *b, socklen_t c), (a, b, c))
INTERPOSE(int, setsockopt, ENOBUFS, (int a, int b, int c, const void *d, socklen_t e), (a, b, c, d, e))
INTERPOSE(int, getsockopt, ENOBUFS, (int a, int b, int c, void *d, socklen_t *e), (a, b, c, d, e))
INTERPOSE(int, getsockname, ENOBUFS, (int a, void *b, socklen_t *c), (a, b, c))
INTERPOSE(int, getpeername, ENOBUFS, (int a, void *b, socklen_t *c), (a, b, c))
INTERPOSE(ssize_t, send, ENOBUFS, (int a, const void *b, size_t c, int d), (a, b, c, d))
INTERPOSE(ssize_t, sendmsg, ENOBUFS, (int a, const void *b, int c), (a, b, c))
INTERPOSE(ssize_t, recv, EHOSTUNREACH, (int a, void *b, size_t c, int d), (a, b, c, d))
INTERPOSE(ssize_t, sendfile, EIO, (int a, int b, off_t *c, size_t d), (a, b, c, d))
INTERPOSE(ssize_t, pread, EIO, (int a, void *b, size_t c, off_t d), (a, b, c, d))
INTERPOSE(int, open, EMFILE, (const char *a, int b, mode_t c), (a, b, c))
INTERPOSE(int, fstat, EIO, (int a, void *b), (a, b))
INTERPOSE(int, fcntl, EMFILE, (int a, int b, long c), (a, b, c))
INTERPOSE(int, ioctl, EINVAL, (int a, unsigned long b, void *c), (a, b, c))
INTERPOSE(int, sendmmsg, ENOBUFS, (int a, void *b, unsigned c, int d), (a, b, c, d))
INTERPOSE(int, recvmmsg, EHOSTUNREACH, (int a, void *b, unsigned c, int d, void *e), (a, b, c, d, e))
INTERPOSE_IF(true, int, pthread_create, EAGAIN, EAGAIN, (void *a, const void *b, void *(*c)(void *), void *d), (a, b, c, d))
INTERPOSE(int, shutdown, ENOBUFS, (int a, int b), (a, b))
INTERPOSE(int, eventfd, EMFILE, (unsigned a, int b), (a, b))
INTERPOSE(int, epoll_create1, EMFILE, (int a), (a))
INTERPOSE(int, epoll_wait, EINTR, (int a, void *b, int c, int d), (a, b, c, d))
INTERPOSE(int, poll, EINTR, (void *a, nfds_t b, int c), (a, b, c))
INTERPOSE(ssize_t, getrandom, EAGAIN, (void *a, size_t b, unsigned c), (a, b, c))
/* Changing and deleting allocate nothing in the kernel, and cannot fail. */
INTERPOSE_IF(b == EPOLL_CTL_ADD, int, epoll_ctl, ENOSPC, -1, (int a, int b, int c, void *d), (a, b, c, d))
#ifndef __SANITIZE_THREAD__ /* which maps memory before it is ready for any code of ours */
INTERPOSE_IF(true, void *, mmap, ENOMEM, MAP_FAILED, (void *a, size_t b, int c, int d, int e, off_t f), (a, b, c, d, e, f))
#endif
/* clang-format on */

#ifdef WEIR_WITH_URING
#include <liburing.h>

static struct io_uring *_Atomic ring; /* the latest, which is the only one of a loop that is turned by hand */

static bool note_ring(struct io_uring *opened)
{
    ring = opened;
    return true;
}

/* A request cannot be told to fail, but it can be given a descriptor that is none. */
static bool spoil_requests(void)
{
    static const char *const names[IORING_OP_LAST] = {[IORING_OP_SEND] = "a ring's send",
                                                      [IORING_OP_SENDMSG] = "a ring's sendmsg",
                                                      [IORING_OP_RECV] = "a ring's recv",
                                                      [IORING_OP_ACCEPT] = "a ring's accept",
                                                      [IORING_OP_CONNECT] = "a ring's connect"};
    if (!turns_by_hand)
        return true;
    for (unsigned at = *ring->sq.khead; at != *ring->sq.ktail; at++) {
        struct io_uring_sqe *request = &ring->sq.sqes[at & *ring->sq.kring_mask];
        if (request->opcode < IORING_OP_LAST && names[request->opcode] &&
            injection_strikes(names[request->opcode], -EBADF))
            request->fd = -1;
    }
    return true;
}

/* clang-format off */
INTERPOSE_IF(note_ring(b), int, io_uring_queue_init_params, ENOMEM, -ENOMEM, (unsigned a, struct io_uring *b, void *c), (a, b, c))
INTERPOSE_IF(true, int, io_uring_register, ENOMEM, -ENOMEM, (unsigned a, unsigned b, const void *c, unsigned d), (a, b, c, d))
INTERPOSE_IF(true, int, io_uring_register_buf_ring, ENOMEM, -ENOMEM, (void *a, void *b, unsigned c), (a, b, c))
INTERPOSE_IF(true, int, io_uring_register_ring_fd, ENOMEM, -ENOMEM, (void *a), (a))
INTERPOSE_IF(spoil_requests(), int, io_uring_enter2, EAGAIN, -EAGAIN, (unsigned a, unsigned b, unsigned c, unsigned d, void *e, size_t f), (a, b, c, d, e, f))
/* clang-format on */
#endif

static struct trial trial;

static void read_line(void *arg, weir_log_level level, const char *line)
{
    injection_read_line(line);
}

static void turn_until(weir_loop *loop, const bool *done)
{
    uint64_t give_up_ms = weir_loop_now_ms(loop) + TEST_PATIENCE_MS;
    while (!*done && weir_loop_now_ms(loop) < give_up_ms)
        weir_loop_run_once(loop, 100);
}

static void exchange(weir_loop *loop)
{
    trial_begin_wave(&trial);
    turn_until(loop, &trial.answered);
    injection_judge(&trial);
    injection_disarm();
    /* A fault in the last turn has yet to end the connection that it struck, which might be used again. */
    for (int turn = 0; turn < 8; turn++)
        weir_loop_run_once(loop, 0);
    trial.longest_stream = 200;
    trial_begin_wave(&trial);
    turn_until(loop, &trial.answered);
    trial_check(&trial, trial_judge_wave(&trial) == 0, "an exchange failed after the fault");
}

static void check_start(int err, const weir_error *error)
{
    trial_check(&trial, !err || (err == trial.expected_error && error->code == err && error->message[0]),
                "starting failed with '%s' (%s)", error->message, weir_strerror(err));
}

static const char *run(const struct scenario *scenario)
{
    /* That resets the log's limit, which could leave out the one line that names a cause. */
    weir_set_logger(WEIR_LOG_WARNING, read_line, NULL);
    trial_init(&trial, scenario, NULL, 1);
    injection_arm(&trial);
    weir_error error = {0};
    turns_by_hand = true;
    weir_pool *pool = NULL;
    weir_group *group = NULL;
    /* With small chunks, the pool keeps asking the kernel for more. */
    int err = weir_pool_new(&WEIR_POOL(.chunk_bytes = 64 << 10, .leaks = WEIR_LEAKS_OFF), &pool, &error);
    if (!err)
        err = weir_group_new(&WEIR_GROUP(.no_thread = true, .pool = pool), &group, &error);
    if (!err)
        err = weir_executor_new(&WEIR_EXECUTOR(.threads = 1), &trial.executor, &error);
    if (!err)
        err = trial_boot_server(group, &trial, &error);
    if (!err && scenario->proxy_setup)
        err = trial_boot_proxy(group, &trial, &error);
    if (!err && (err = trial_boot_client(group, &trial, &error)) == 0)
        exchange(weir_group_loop(group, 0));
    check_start(err, &error);
    injection_disarm();
    trial_halt_client(&trial);
    trial_halt_proxy(&trial);
    trial_halt_server(&trial);
    weir_group_free(group);
    weir_executor_free(trial.executor);
    weir_pool_release(pool);
    trial_destroy(&trial);
    return trial.failure[0] ? trial.failure : NULL;
}

/* The loops' threads start on first use, and run the listeners' set-up. */
static const char *start_threads(const struct scenario *scenario)
{
    static const weir_handler idle = WEIR_HANDLER(.name = "idle");
    trial_init(&trial, scenario, NULL, 1);
    injection_arm(&trial);
    weir_error error = {0};
    weir_group *group = NULL;
    weir_server *server = NULL;
    int err = weir_group_new(&WEIR_GROUP(.loops = 2), &group, &error);
    if (!err)
        err = weir_server_start(&WEIR_SERVER(.address = "127.0.0.1:0", .workers = group, .handler = &idle,
                                             .listener_per_loop = true),
                                &server, &error);
    weir_server_free(server);
    weir_group_free(group);
    injection_disarm();
    check_start(err, &error);
    return trial.failure[0] ? trial.failure : NULL;
}

static void starting_threads_survives(void **state)
{
    assert_true(injection_sweep(start_threads, &echo_scenario, 1) >= 20);
}

/* A failed accept costs a wait of 100 ms, so the suite takes only a sample. */
static void survives(void **state)
{
    const struct scenario *scenario = *state;
    size_t faults = injection_sweep(run, scenario,
                                    scenario == &echo_scenario ? 3
                                    : scenario->is_slow        ? 59
                                                               : 23);
    print_message("%zu calls failed\n", faults);
    assert_true(faults >= 3);
}

int main(int argc, char **argv)
{
    weir_set_logger(WEIR_LOG_WARNING, read_line, NULL);
    const struct CMUnitTest tests[] = {cmocka_unit_test(starting_threads_survives)};
    int failures = injection_main(argc, argv, survives);
    return failures + cmocka_run_group_tests(tests, NULL, NULL);
}
