/* peer_libuv_udp.c: a UDP echo on libuv, tuned: recvmmsg into a shared buffer, and uv_udp_try_send. */
#include "must.h"
#include "server.h"

#include <uv.h>

enum { MOST_PER_RECEIVE = 20 /* libuv's own limit */ };

static void on_alloc(uv_handle_t *handle, size_t hint, uv_buf_t *buf)
{
    static char in[MOST_PER_RECEIVE * READ_MAX];
    *buf = uv_buf_init(in, sizeof in);
}

static void on_datagram(uv_udp_t *udp, ssize_t size, const uv_buf_t *buf, const struct sockaddr *peer,
                        unsigned flags)
{
    if (size < 0 || !peer)
        return;
    uv_buf_t reply = uv_buf_init(buf->base, (unsigned)size);
    uv_udp_try_send(udp, &reply, 1, peer);
}

int main(int argc, char **argv)
{
    uv_udp_t udp;
    MUST(uv_udp_init_ex(uv_default_loop(), &udp, AF_UNSPEC | UV_UDP_RECVMMSG) == 0);
    MUST(uv_udp_open(&udp, server_bind(argc, argv, SOCK_DGRAM | SOCK_NONBLOCK)) == 0);
    MUST(uv_udp_recv_start(&udp, on_alloc, on_datagram) == 0);
    return uv_run(uv_default_loop(), UV_RUN_DEFAULT);
}
