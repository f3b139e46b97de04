/* peer_libuv.c: libuv, tuned: a shared read buffer, uv_try_write first, and uv_write only for the rest. */
#include "must.h"
#include "server.h"

#include <stdlib.h>
#include <string.h>
#include <uv.h>

struct connection {
    uv_tcp_t tcp;
    struct carry carry;
};

struct queued_write {
    uv_write_t request;
    char data[];
};

static char in[READ_MAX], out[REPLY_MAX];

static void on_alloc(uv_handle_t *handle, size_t hint, uv_buf_t *buf)
{
    *buf = uv_buf_init(in, sizeof in);
}

static void on_close(uv_handle_t *handle)
{
    free(((struct connection *)handle)->carry.data);
    free(handle);
}

static void on_written(uv_write_t *request, int status)
{
    free(request);
}

static void queue(uv_stream_t *stream, const char *data, size_t size)
{
    struct queued_write *queued = malloc(sizeof *queued + size);
    MUST(queued);
    uv_buf_t rest = uv_buf_init(memcpy(queued->data, data, size), (unsigned)size);
    if (uv_write(&queued->request, stream, &rest, 1, on_written))
        free(queued);
}

static void on_read(uv_stream_t *stream, ssize_t size, const uv_buf_t *buf)
{
    if (server_framed && size > 0)
        size = server_reframe(&((struct connection *)stream)->carry, in, (size_t)size, out);
    if (size < 0)
        uv_close((uv_handle_t *)stream, on_close);
    if (size <= 0)
        return;
    uv_buf_t reply = uv_buf_init(server_framed ? out : in, (unsigned)size);
    int sent = uv_try_write(stream, &reply, 1);
    if (sent < 0)
        sent = 0;
    if (sent < size)
        queue(stream, reply.base + sent, (size_t)(size - sent));
}

static void on_connection(uv_stream_t *server, int status)
{
    if (status < 0)
        return;
    struct connection *connection = calloc(1, sizeof *connection);
    MUST(connection && uv_tcp_init(server->loop, &connection->tcp) == 0);
    MUST(uv_accept(server, (uv_stream_t *)connection) == 0);
    uv_read_start((uv_stream_t *)connection, on_alloc, on_read);
}

int main(int argc, char **argv)
{
    uv_tcp_t server;
    MUST(uv_tcp_init(uv_default_loop(), &server) == 0);
    MUST(uv_tcp_open(&server, server_listen(argc, argv, SOCK_NONBLOCK)) == 0);
    MUST(uv_listen((uv_stream_t *)&server, BACKLOG, on_connection) == 0);
    return uv_run(uv_default_loop(), UV_RUN_DEFAULT);
}
