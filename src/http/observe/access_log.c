/* access_log.c: loops add lines to one buffer while a thread writes the other. The lock is held only to copy
 * a line or to swap the buffers, and never across a call that waits for the file. */
#include "http/observe/log_line.h"
#include "support/masked_thread.h"
#include "support/util.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <poll.h>
#include <pthread.h>
#include <stdatomic.h>
#include <unistd.h>
#include <weir/base/log.h>
#include <weir/base/memory.h>
#include <weir/http/access_log.h>

enum {
    DEFAULT_QUEUED_BYTES = 4 << 20,
    BATCH_BYTES = 64 << 10, /* The thread waits for this much, or for BATCH_MS. */
    BATCH_MS = 50,
    PATIENCE_MS = 1000, /* For a pipe that is full when the log is freed. */
    USUAL_LINE_BYTES = 1000
};

#define NO_REOPEN SIZE_MAX

struct lines {
    char *text;
    size_t len;
    size_t reopen_at; /* The lines from here on are for a new file; or NO_REOPEN. */
};

struct weir_http_access_log {
    char *path;
    size_t capacity, batch_bytes;
    bool json;
    pthread_t thread;
    _Atomic uint64_t dropped;
    atomic_bool stopping;

    pthread_mutex_t lock;
    pthread_cond_t wanted;
    struct lines queued;

    /* The thread's own. */
    struct lines taken;
    int fd;
    bool in_line; /* A failed write has left a line without its end. */
    uint64_t reported_drops;
};

/* Without O_NONBLOCK, a pipe that nobody reads could hold up the opening, and the freeing, for ever. */
static int open_file(const char *path)
{
    int fd = open(path, O_WRONLY | O_APPEND | O_CREAT | O_NONBLOCK | O_NOCTTY | O_CLOEXEC, 0640);
    return fd < 0 ? -errno : fd;
}

/* Consumes what it writes. */
static int write_all(weir_http_access_log *log, weir_bytes *rest)
{
    while (rest->len) {
        ssize_t written = write(log->fd, rest->data, rest->len);
        if (written > 0) {
            log->in_line = rest->data[written - 1] != '\n';
            weir_bytes_skip(rest, (size_t)written);
        } else if (written == 0 || (errno != EAGAIN && errno != EINTR)) {
            return written ? -errno : -EIO;
        } else if (poll(&(struct pollfd){log->fd, POLLOUT, 0}, 1, PATIENCE_MS) == 0 && log->stopping) {
            return WEIR_ETIMEDOUT;
        }
    }
    return 0;
}

static void write_lines(weir_http_access_log *log, const char *text, size_t len)
{
    weir_bytes ending = weir_bytes_of("\n", log->in_line && len), rest = weir_bytes_of(text, len);
    int err = write_all(log, &ending);
    if (!err)
        err = write_all(log, &rest);
    if (!err)
        return;
    uint64_t lost = 0;
    for (size_t i = 0; i < rest.len; i++)
        lost += rest.data[i] == '\n';
    log->dropped += lost;
    log->reported_drops += lost;
    weir_log_limited(WEIR_LOG_WARNING, "write the access log %s: %s", log->path, weir_strerror(err));
}

static void reopen(weir_http_access_log *log)
{
    int fd = open_file(log->path);
    if (fd < 0) {
        weir_log(WEIR_LOG_WARNING, "reopen the access log %s: %s", log->path, weir_strerror(fd));
        return;
    }
    close(log->fd);
    log->fd = fd;
}

static void write_taken(weir_http_access_log *log)
{
    const struct lines *taken = &log->taken;
    size_t old_len = MIN(taken->len, taken->reopen_at);
    write_lines(log, taken->text, old_len);
    if (taken->reopen_at != NO_REOPEN)
        reopen(log);
    write_lines(log, taken->text + old_len, taken->len - old_len);
    uint64_t unreported = log->dropped - log->reported_drops;
    log->reported_drops += unreported;
    if (unreported)
        weir_log_limited(WEIR_LOG_WARNING, "%" PRIu64 " lines were left out of the access log %s", unreported,
                         log->path);
}

static bool is_urgent(const weir_http_access_log *log)
{
    return log->stopping || log->queued.reopen_at != NO_REOPEN || log->queued.len >= log->batch_bytes;
}

/* Waits for a batch, and swaps the buffers. Returns false if that batch is the last. */
static bool take_batch(weir_http_access_log *log)
{
    pthread_mutex_lock(&log->lock);
    while (!log->queued.len && !is_urgent(log))
        pthread_cond_wait(&log->wanted, &log->lock);
    struct timespec deadline;
    clock_gettime(CLOCK_MONOTONIC, &deadline);
    deadline.tv_nsec += (long)(BATCH_MS * NS_PER_MS);
    deadline.tv_sec += deadline.tv_nsec / (long)(1000 * NS_PER_MS);
    deadline.tv_nsec %= (long)(1000 * NS_PER_MS);
    while (!is_urgent(log) && pthread_cond_timedwait(&log->wanted, &log->lock, &deadline) == 0)
        continue;
    struct lines empty = {log->taken.text, 0, NO_REOPEN};
    log->taken = log->queued;
    log->queued = empty;
    bool goes_on = !log->stopping;
    pthread_mutex_unlock(&log->lock);
    return goes_on;
}

static void *run_writer(void *log)
{
    pthread_setname_np(pthread_self(), "weir-access-log");
    for (bool goes_on = true; goes_on; write_taken(log))
        goes_on = take_batch(log);
    return NULL;
}

static bool enqueue(weir_http_access_log *log, const weir_bytes *line)
{
    pthread_mutex_lock(&log->lock);
    size_t before = log->queued.len;
    bool fits = line->len <= log->capacity - before;
    if (fits) {
        memcpy(log->queued.text + before, line->data, line->len);
        log->queued.len += line->len;
    }
    bool wakes = fits && (!before || (before < log->batch_bytes && log->queued.len >= log->batch_bytes));
    pthread_mutex_unlock(&log->lock);
    if (wakes)
        pthread_cond_signal(&log->wanted);
    return fits;
}

void weir_http_access_log_write(weir_channel *channel, const weir_http_summary *summary, void *arg)
{
    weir_http_access_log *log = arg;
    if (!log)
        return;
    weir_buf line = weir_buf_in(NULL);
    if (weir_buf_ensure(&line, USUAL_LINE_BYTES) != 0 ||
        (log->json ? log_line_json : log_line_combined)(summary, &line) != 0 || !enqueue(log, &line.bytes))
        log->dropped++;
    weir_buf_release(&line);
}

void weir_http_access_log_reopen(weir_http_access_log *log)
{
    if (!log)
        return;
    pthread_mutex_lock(&log->lock);
    log->queued.reopen_at = MIN(log->queued.reopen_at, log->queued.len);
    pthread_mutex_unlock(&log->lock);
    pthread_cond_signal(&log->wanted);
}

uint64_t weir_http_access_log_dropped(weir_http_access_log *log)
{
    return log->dropped;
}

static void destroy(weir_http_access_log *log)
{
    if (log->fd >= 0)
        close(log->fd);
    pthread_cond_destroy(&log->wanted);
    pthread_mutex_destroy(&log->lock);
    weir_free(log->queued.text);
    weir_free(log->taken.text);
    weir_free(log->path);
    weir_free(log);
}

static int start(weir_http_access_log *log, const weir_http_access_log_options *options)
{
    pthread_condattr_t monotonic;
    pthread_condattr_init(&monotonic);
    pthread_condattr_setclock(&monotonic, CLOCK_MONOTONIC);
    pthread_cond_init(&log->wanted, &monotonic);
    pthread_condattr_destroy(&monotonic);
    pthread_mutex_init(&log->lock, NULL);
    log->json = options->json;
    log->capacity = options->max_queued_bytes ? options->max_queued_bytes : DEFAULT_QUEUED_BYTES;
    log->batch_bytes = MIN(BATCH_BYTES, log->capacity / 4 + 1);
    log->path = weir_strdup(options->path);
    log->queued = (struct lines){weir_malloc(log->capacity), 0, NO_REOPEN};
    log->taken = (struct lines){weir_malloc(log->capacity), 0, NO_REOPEN};
    log->fd = log->path && log->queued.text && log->taken.text ? open_file(log->path) : WEIR_ENOMEM;
    /* The thread blocks SIGPIPE, so a pipe whose reader has gone is just an error. */
    return log->fd < 0 ? log->fd : masked_thread_start(&log->thread, run_writer, log);
}

int weir_http_access_log_new(const weir_http_access_log_options *given, weir_http_access_log **made,
                             weir_error *error)
{
    weir_http_access_log_options options;
    if (weir_options_copy(&options, sizeof options, given) != 0 || !options.path)
        return weir_error_set(error, WEIR_EINVAL, "an access log needs WEIR_HTTP_ACCESS_LOG with a `path`");
    weir_http_access_log *log = weir_calloc(1, sizeof *log);
    int err = log ? start(log, &options) : WEIR_ENOMEM;
    if (!err) {
        *made = log;
        return 0;
    }
    bool lacks_thread = log && log->fd >= 0;
    if (log)
        destroy(log);
    if (lacks_thread)
        return weir_error_set(error, err,
                              "start the access log's thread (see ulimit -u and -v, and TasksMax=)");
    return weir_error_set(error, err, "open the access log %s", options.path);
}

void weir_http_access_log_free(weir_http_access_log *log)
{
    if (!log)
        return;
    pthread_mutex_lock(&log->lock);
    log->stopping = true;
    pthread_mutex_unlock(&log->lock);
    pthread_cond_signal(&log->wanted);
    pthread_join(log->thread, NULL);
    destroy(log);
}
