/* peer_libevent.c: libevent's bufferevents, tuned: no locks, the epoll change list, and a direct write in
 * the read callback, which spares two epoll_ctl calls and a turn of the loop for each reply. */
#include "must.h"
#include "server.h"

#include <arpa/inet.h>
#include <event2/buffer.h>
#include <event2/bufferevent.h>
#include <event2/event.h>
#include <event2/listener.h>

static struct evbuffer *frames;

/* Moves each whole frame from `in` to `frames`. Returns false if one is too long. */
static bool reframe(struct evbuffer *in)
{
    for (uint32_t header; evbuffer_copyout(in, &header, 4) == 4;) {
        uint32_t length = ntohl(header);
        if (length > FRAME_MAX)
            return false;
        if (evbuffer_get_length(in) < 4 + length)
            break;
        header = htonl(length);
        evbuffer_add(frames, &header, 4);
        evbuffer_add(frames, evbuffer_pullup(in, 4 + length) + 4, length);
        evbuffer_drain(in, 4 + length);
    }
    return true;
}

static void on_read(struct bufferevent *connection, void *unused)
{
    struct evbuffer *in = bufferevent_get_input(connection), *reply = server_framed ? frames : in;
    if (server_framed && !reframe(in)) {
        evbuffer_drain(frames, evbuffer_get_length(frames));
        bufferevent_free(connection);
        return;
    }
    if (!evbuffer_get_length(bufferevent_get_output(connection)))
        evbuffer_write(reply, bufferevent_getfd(connection));
    if (evbuffer_get_length(reply))
        bufferevent_write_buffer(connection, reply);
}

static void on_end(struct bufferevent *connection, short what, void *unused)
{
    bufferevent_free(connection);
}

static void on_accept(struct evconnlistener *listener, int fd, struct sockaddr *from, int size, void *base)
{
    struct bufferevent *connection = bufferevent_socket_new(base, fd, BEV_OPT_CLOSE_ON_FREE);
    MUST(connection);
    bufferevent_setcb(connection, on_read, NULL, on_end, NULL);
    bufferevent_enable(connection, EV_READ);
}

int main(int argc, char **argv)
{
    struct event_config *config = event_config_new();
    event_config_set_flag(config, EVENT_BASE_FLAG_NOLOCK | EVENT_BASE_FLAG_EPOLL_USE_CHANGELIST);
    struct event_base *base = event_base_new_with_config(config);
    MUST(base);
    MUST(frames = evbuffer_new());
    MUST(evconnlistener_new(base, on_accept, base, 0, 0, server_listen(argc, argv, SOCK_NONBLOCK)));
    return event_base_dispatch(base);
}
