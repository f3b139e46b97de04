/* handoff_libuv.c: tasks and writes from another thread, on libuv. See handoff.h.
 * uv_async carries no data, so this adds the usual queue: two arrays, swapped under a lock. Writes are
 * gathered. */
#include "handoff.h"

#include <uv.h>

struct inbox {
    size_t tasks, len;
    void (*task[BATCH * BATCHES_UNDER_WAY])(void);
    char bytes[BATCH * BATCHES_UNDER_WAY * MESSAGE_BYTES];
};

static uv_async_t async;
static uv_tcp_t tcp;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct inbox inboxes[2], *filling = inboxes;

static void on_written(uv_write_t *request, int status)
{
    MUST(status == 0);
    free(request);
}

static void write_bytes(char *bytes, size_t len)
{
    uv_buf_t buf = {bytes, len};
    int sent = uv_try_write((uv_stream_t *)&tcp, &buf, 1);
    size_t rest = len - (sent > 0 ? (size_t)sent : 0);
    if (rest == 0)
        return;
    uv_write_t *request = malloc(sizeof *request + rest);
    MUST(request);
    buf = (uv_buf_t){memcpy(request + 1, bytes + len - rest, rest), rest};
    MUST(uv_write(request, (uv_stream_t *)&tcp, &buf, 1, on_written) == 0);
}

static void on_async(uv_async_t *handle)
{
    (void)handle;
    pthread_mutex_lock(&lock);
    struct inbox *inbox = filling;
    filling = &inboxes[inbox == inboxes];
    pthread_mutex_unlock(&lock);
    for (size_t i = 0; i < inbox->tasks; i++)
        inbox->task[i]();
    if (inbox->len)
        write_bytes(inbox->bytes, inbox->len);
    inbox->tasks = inbox->len = 0;
}

static void *run_loop(void *unused)
{
    uv_run(uv_default_loop(), UV_RUN_DEFAULT);
    return unused;
}

static void start_loop(int port)
{
    if (port) {
        struct sockaddr_in address;
        int fd = socket(AF_INET, SOCK_STREAM, 0);
        MUST(uv_ip4_addr("127.0.0.1", port, &address) == 0);
        MUST(connect(fd, (struct sockaddr *)&address, sizeof address) == 0);
        MUST(uv_tcp_init(uv_default_loop(), &tcp) == 0 && uv_tcp_open(&tcp, fd) == 0);
        MUST(uv_tcp_nodelay(&tcp, 1) == 0);
    }
    pthread_t thread;
    MUST(uv_async_init(uv_default_loop(), &async, on_async) == 0);
    MUST(pthread_create(&thread, NULL, run_loop, NULL) == 0);
}

static void hand_task(void)
{
    pthread_mutex_lock(&lock);
    filling->task[filling->tasks++] = task_ran;
    pthread_mutex_unlock(&lock);
    uv_async_send(&async);
}

static void hand_write(const char *message)
{
    pthread_mutex_lock(&lock);
    memcpy(filling->bytes + filling->len, message, MESSAGE_BYTES);
    filling->len += MESSAGE_BYTES;
    pthread_mutex_unlock(&lock);
    uv_async_send(&async);
}

int main(int argc, char **argv)
{
    return measure_handoff(argc, argv);
}
