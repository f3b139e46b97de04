/* floor_uring.c: the least that a server on io_uring can cost. It has multishot accept and recv, a ring of
 * provided buffers that grows on demand, direct descriptors, and one io_uring_enter for each turn. */
#include "must.h"
#include "server.h"

#include <errno.h>
#include <liburing.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>

enum { BUFFERS = 4096, FIRST_BUFFERS = 8, BUFFER_SIZE = 32768, SLOT_SIZE = BUFFER_SIZE + 64 };
enum { MOST_FILES = 65536, ON_HEAP = -1 };

/* The low bits of a request's user data; the rest points at its connection. */
enum operation { ACCEPT, RECEIVE, SEND, CLOSE };
#define OPERATION_BITS UINT64_C(3)

/* Bytes to send: a provided buffer just as it came in, or reframed bytes ON_HEAP. */
struct chunk {
    struct chunk *next;
    int buffer_id, sent, size;
    char data[];
};

struct connection {
    int fd;
    bool ended;
    struct carry carry;
    struct chunk *head, *tail;
};

static struct io_uring ring;
static struct io_uring_buf_ring *buffer_ring;
static char *arena;
static int buffers_in_use, buffers_returned, listener;

static struct chunk *slot(int buffer_id)
{
    return (struct chunk *)(arena + (size_t)buffer_id * SLOT_SIZE);
}

static void provide(int buffer_id)
{
    io_uring_buf_ring_add(buffer_ring, slot(buffer_id)->data, BUFFER_SIZE, (unsigned short)buffer_id,
                          BUFFERS - 1, buffers_returned++);
}

static void add_buffer(void)
{
    if (buffers_in_use < BUFFERS)
        provide(buffers_in_use++);
}

static void start(enum operation operation, struct connection *connection)
{
    struct io_uring_sqe *sqe;
    while (!(sqe = io_uring_get_sqe(&ring)))
        io_uring_submit(&ring);
    switch (operation) {
    case ACCEPT:
        io_uring_prep_multishot_accept_direct(sqe, listener, NULL, NULL, 0);
        break;
    case RECEIVE:
        io_uring_prep_recv_multishot(sqe, connection->fd, NULL, 0, 0);
        sqe->flags = IOSQE_BUFFER_SELECT | IOSQE_FIXED_FILE;
        sqe->buf_group = 0;
        break;
    case SEND:
        io_uring_prep_send(sqe, connection->fd, connection->head->data + connection->head->sent,
                           (size_t)(connection->head->size - connection->head->sent), MSG_NOSIGNAL);
        sqe->flags = IOSQE_FIXED_FILE;
        break;
    case CLOSE:
        io_uring_prep_close_direct(sqe, (unsigned)connection->fd);
        sqe->flags = IOSQE_CQE_SKIP_SUCCESS;
        break;
    }
    sqe->user_data = (uintptr_t)connection | operation;
}

static void reply(struct connection *connection, int buffer_id, int size)
{
    struct chunk *chunk = slot(buffer_id);
    if (server_framed) {
        MUST(chunk = malloc(sizeof *chunk + connection->carry.size + (size_t)size));
        size = (int)server_reframe(&connection->carry, slot(buffer_id)->data, (size_t)size, chunk->data);
        MUST(size >= 0);
        provide(buffer_id);
        buffer_id = ON_HEAP;
        if (!size) {
            free(chunk);
            return;
        }
    }
    chunk->next = NULL;
    chunk->buffer_id = buffer_id;
    chunk->sent = 0;
    chunk->size = size;
    if (connection->head) {
        /* One send at a time keeps the bytes in order. */
        connection->tail = connection->tail->next = chunk;
    } else {
        connection->head = connection->tail = chunk;
        start(SEND, connection);
    }
}

static void on_accepted(const struct io_uring_cqe *cqe)
{
    if (!(cqe->flags & IORING_CQE_F_MORE))
        start(ACCEPT, NULL);
    if (cqe->res < 0)
        return;
    struct connection *connection = calloc(1, sizeof *connection);
    MUST(connection);
    connection->fd = cqe->res;
    start(RECEIVE, connection);
} /* NOLINT(clang-analyzer-unix.Malloc): the request holds the connection */

static void on_received(struct connection *connection, const struct io_uring_cqe *cqe)
{
    int buffer_id = (int)(cqe->flags >> IORING_CQE_BUFFER_SHIFT);
    if (cqe->res > 0)
        reply(connection, buffer_id, cqe->res);
    else if (cqe->res == -ENOBUFS)
        add_buffer();
    else if (cqe->flags & IORING_CQE_F_BUFFER)
        provide(buffer_id);
    connection->ended = cqe->res <= 0 && cqe->res != -ENOBUFS;
    if (!(cqe->flags & IORING_CQE_F_MORE) && !connection->ended)
        start(RECEIVE, connection);
}

static void on_sent(struct connection *connection, int result)
{
    struct chunk *chunk = connection->head;
    chunk->sent = result > 0 ? chunk->sent + result : chunk->size;
    if (chunk->sent == chunk->size) {
        connection->head = chunk->next;
        if (chunk->buffer_id == ON_HEAP)
            free(chunk);
        else
            provide(chunk->buffer_id);
    }
    if (connection->head)
        start(SEND, connection);
}

static void complete(const struct io_uring_cqe *cqe)
{
    struct connection *connection = (struct connection *)(uintptr_t)(cqe->user_data & ~OPERATION_BITS);
    switch ((enum operation)(cqe->user_data & OPERATION_BITS)) {
    case ACCEPT:
        on_accepted(cqe);
        return;
    case RECEIVE:
        on_received(connection, cqe);
        break;
    case SEND:
        on_sent(connection, cqe->res);
        break;
    case CLOSE:
        return;
    }
    if (connection->ended && !connection->head) {
        start(CLOSE, connection);
        free(connection->carry.data);
        free(connection);
    }
}

static void *map(size_t size)
{
    void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    MUST(memory != MAP_FAILED);
    return memory;
}

static void check(int result, const char *what)
{
    errno = -result;
    if (result < 0)
        err(1, "cannot %s", what);
}

static void set_up_ring(void)
{
    struct io_uring_params params = {.cq_entries = 8192,
                                     .flags = IORING_SETUP_CQSIZE | IORING_SETUP_SUBMIT_ALL |
                                              IORING_SETUP_SINGLE_ISSUER | IORING_SETUP_DEFER_TASKRUN};
    check(io_uring_queue_init_params(1024, &ring, &params), "set up io_uring");
    io_uring_register_ring_fd(&ring);

    struct rlimit files;
    MUST(getrlimit(RLIMIT_NOFILE, &files) == 0);
    unsigned file_count = files.rlim_cur < MOST_FILES ? (unsigned)files.rlim_cur : MOST_FILES;
    check(io_uring_register_files_sparse(&ring, file_count), "register descriptors");

    buffer_ring = map(BUFFERS * sizeof(struct io_uring_buf));
    arena = map((size_t)BUFFERS * SLOT_SIZE);
    struct io_uring_buf_reg registration = {.ring_addr = (uintptr_t)buffer_ring, .ring_entries = BUFFERS};
    check(io_uring_register_buf_ring(&ring, &registration, 0), "register buffers");
    for (int i = 0; i < FIRST_BUFFERS; i++)
        add_buffer();
}

int main(int argc, char **argv)
{
    set_up_ring();
    listener = server_listen(argc, argv, 0);
    start(ACCEPT, NULL);
    for (;;) {
        io_uring_buf_ring_advance(buffer_ring, buffers_returned);
        buffers_returned = 0;
        io_uring_submit_and_wait(&ring, 1);

        struct io_uring_cqe *cqe;
        unsigned head, seen = 0;
        io_uring_for_each_cqe (&ring, head, cqe) {
            complete(cqe);
            seen++;
        }
        io_uring_cq_advance(&ring, seen);
    }
}
