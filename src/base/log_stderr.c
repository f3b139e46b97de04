/* log_stderr.c: a line goes to stderr at once if there is room. Otherwise it joins a bounded queue, and a
 * thread does the waiting, for as long as the queue holds anything. Each line is one write, so that in a pipe
 * it does not mix with those of other processes. */
#include "base/log_stderr.h"

#include "base/clock.h"
#include "base/log.h"
#include "support/masked_thread.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>

#ifndef RWF_NOWAIT
#define RWF_NOWAIT 8 /* older musl lacks it */
#endif

enum { QUEUE_BYTES = 256 * 1024, RECORD_BYTES = LOG_LINE_BYTES + 32, EXIT_PATIENCE_MS = 1000 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static char queue[QUEUE_BYTES];
static struct {
    size_t head, tail;
    uint64_t dropped; /* lines that found the queue full, and are yet to be counted in it */
    bool has_writer;  /* while it does, only that thread writes */
} state;

/* Set on the thread that runs `exit`. */
static _Thread_local uint64_t exit_deadline_ns;

/* Writing */

/* O_NONBLOCK on stderr itself would reach every process that shares it, such as the user's shell. So this
 * asks for one write not to wait, which pipes allow from Linux 6.4, or else opens the pipe or terminal a
 * second time. */
static ssize_t write_to_pipe_or_device(int fd, const char *text, size_t len)
{
    ssize_t written = syscall(SYS_pwritev2, fd, &(struct iovec){(void *)text, len}, 1, -1L, -1L, RWF_NOWAIT);
    if (written >= 0 || errno == EAGAIN || errno == EPIPE || errno == EBADF)
        return written < 0 ? -errno : written;
    char path[sizeof "/proc/self/fd/-2147483648"];
    snprintf(path, sizeof path, "/proc/self/fd/%d", fd);
    int own = open(path, O_WRONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    if (own < 0)
        return -EAGAIN;
    written = write(own, text, len);
    written = written < 0 ? -errno : written;
    close(own);
    return written;
}

static ssize_t write_without_sigpipe(int fd, const char *text, size_t len)
{
    sigset_t broken_pipe, mask, pending;
    sigemptyset(&broken_pipe);
    sigaddset(&broken_pipe, SIGPIPE);
    pthread_sigmask(SIG_BLOCK, &broken_pipe, &mask);
    bool is_the_users = sigpending(&pending) == 0 && sigismember(&pending, SIGPIPE);
    ssize_t written = write_to_pipe_or_device(fd, text, len);
    if (written == -EPIPE && !is_the_users)
        sigtimedwait(&broken_pipe, NULL, &(struct timespec){0});
    pthread_sigmask(SIG_SETMASK, &mask, NULL);
    return written;
}

/* Returns how much went, -EAGAIN if it would have had to wait, or another error. */
static ssize_t write_at_once(const char *text, size_t len)
{
    int fd = fileno(stderr);
    struct stat status;
    if (fstat(fd, &status) < 0)
        return -errno;
    if (S_ISFIFO(status.st_mode) || S_ISCHR(status.st_mode))
        return write_without_sigpipe(fd, text, len);
    ssize_t written =
        S_ISSOCK(status.st_mode) ? send(fd, text, len, MSG_DONTWAIT | MSG_NOSIGNAL) : write(fd, text, len);
    return written < 0 ? -errno : written;
}

static ssize_t write_patiently(const char *text, size_t len)
{
    int fd = fileno(stderr);
    ssize_t written;
    /* Whoever shares stderr may have made it non-blocking. */
    while ((written = write(fd, text, len)) < 0 && (errno == EAGAIN || errno == EINTR))
        poll(&(struct pollfd){fd, POLLOUT, 0}, 1, -1);
    return written;
}

/* The queue. The lock is held. */

static bool append(const char *level, const char *line)
{
    size_t len = strlen(level) + strlen(line) + strlen("weir: : \n"), used = state.tail - state.head;
    if (used + len >= QUEUE_BYTES)
        return false;
    if (state.tail + len >= QUEUE_BYTES) {
        memmove(queue, queue + state.head, used);
        state.head = 0;
        state.tail = used;
    }
    state.tail += (size_t)snprintf(queue + state.tail, len + 1, "weir: %s: %s\n", level, line);
    return true;
}

static size_t first_line_len(void)
{
    const char *first = queue + state.head, *end = memchr(first, '\n', state.tail - state.head);
    return (size_t)(end - first) + 1;
}

/* A line that stderr refuses, as when its reader has gone, is lost. */
static void consume(size_t len, ssize_t written)
{
    state.head += written > 0 ? (size_t)written : len;
    if (state.head == state.tail)
        state.head = state.tail = 0;
    /* Not before half is free, or a slow reader would get a count for every line. */
    if (state.dropped && state.tail - state.head <= QUEUE_BYTES / 2) {
        char line[96];
        snprintf(line, sizeof line, "%" PRIu64 " lines were left out, as stderr was not read", state.dropped);
        append("warning", line);
        state.dropped = 0;
    }
}

static void *run_writer(void *arg)
{
    pthread_setname_np(pthread_self(), "weir-log");
    pthread_mutex_lock(&lock);
    while (state.tail) {
        char record[RECORD_BYTES]; /* a copy, since the queue may move meanwhile */
        size_t len = first_line_len();
        memcpy(record, queue + state.head, len);
        pthread_mutex_unlock(&lock);
        ssize_t written = write_patiently(record, len);
        pthread_mutex_lock(&lock);
        consume(len, written);
    }
    state.has_writer = false;
    pthread_mutex_unlock(&lock);
    return arg;
}

static void start_writer(void)
{
    pthread_t writer;
    state.has_writer = masked_thread_start(&writer, run_writer, NULL) == 0;
    if (state.has_writer)
        pthread_detach(writer);
}

/* If no thread can be started, what is queued waits for the next line, or for the exit. */
static void flush(void)
{
    while (state.tail && !state.has_writer) {
        size_t len = first_line_len();
        ssize_t written = write_at_once(queue + state.head, len);
        if (written == -EAGAIN || written == -EINTR) {
            start_writer();
            return;
        }
        consume(len, written);
    }
}

static void flush_until_exit_deadline(void)
{
    for (flush(); state.tail && clock_read_ns(CLOCK_MONOTONIC) < exit_deadline_ns; flush()) {
        pthread_mutex_unlock(&lock);
        poll(NULL, 0, 1);
        pthread_mutex_lock(&lock);
    }
}

void log_to_stderr(void *arg, weir_log_level level, const char *line)
{
    static const char *const names[] = {"debug", "info", "warning", "error"};
    int cancellation;
    (void)arg;
    /* A user's thread that was cancelled in a write would keep the lock. */
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancellation);
    pthread_mutex_lock(&lock);
    if (state.dropped || !append(names[level], line))
        state.dropped++;
    if (exit_deadline_ns)
        flush_until_exit_deadline();
    else
        flush();
    pthread_mutex_unlock(&lock);
    pthread_setcancelstate(cancellation, NULL);
}

void log_stderr_at_exit(void)
{
    exit_deadline_ns = deadline_after(clock_read_ns(CLOCK_MONOTONIC), EXIT_PATIENCE_MS);
    /* `exit` may have been called by a signal's handler, on a thread that holds the lock. */
    struct timespec give_up;
    clock_gettime(CLOCK_REALTIME, &give_up);
    give_up.tv_sec += EXIT_PATIENCE_MS / 1000;
    if (pthread_mutex_timedlock(&lock, &give_up) != 0)
        return;
    flush_until_exit_deadline();
    pthread_mutex_unlock(&lock);
}

void log_stderr_after_fork(void)
{
    pthread_mutex_init(&lock, NULL);
    memset(&state, 0, sizeof state);
}
