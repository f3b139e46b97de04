/* peer_libevent.c: a TLS echo server on libevent's OpenSSL bufferevents: --port N CERT KEY.
 * It has no locks, and the settings of OpenSSL that weir uses to save time and memory. */
#include "yardstick/must.h"
#include "yardstick/server.h"

#include <event2/bufferevent.h>
#include <event2/bufferevent_ssl.h>
#include <event2/event.h>
#include <event2/listener.h>
#include <openssl/ssl.h>
#include <unistd.h>

static SSL_CTX *context;

static void on_read(struct bufferevent *connection, void *unused)
{
    bufferevent_write_buffer(connection, bufferevent_get_input(connection));
}

static void on_event(struct bufferevent *connection, short what, void *unused)
{
    if (!(what & BEV_EVENT_CONNECTED))
        bufferevent_free(connection);
}

static void on_accept(struct evconnlistener *listener, int fd, struct sockaddr *from, int size, void *base)
{
    struct bufferevent *connection = bufferevent_openssl_socket_new(
        base, fd, SSL_new(context), BUFFEREVENT_SSL_ACCEPTING, BEV_OPT_CLOSE_ON_FREE);
    MUST(connection);
    bufferevent_setcb(connection, on_read, NULL, on_event, NULL);
    bufferevent_enable(connection, EV_READ);
}

int main(int argc, char **argv)
{
    int listener = server_listen(argc, argv, SOCK_NONBLOCK);
    MUST(argc - optind == 2 && (context = SSL_CTX_new(TLS_server_method())));
    MUST(SSL_CTX_use_certificate_chain_file(context, argv[optind]) == 1);
    MUST(SSL_CTX_use_PrivateKey_file(context, argv[optind + 1], SSL_FILETYPE_PEM) == 1);
    SSL_CTX_set_mode(context, SSL_MODE_RELEASE_BUFFERS | SSL_MODE_NO_AUTO_CHAIN);
    SSL_CTX_set_session_cache_mode(context, SSL_SESS_CACHE_OFF);
    SSL_CTX_set_num_tickets(context, 1);

    struct event_config *config = event_config_new();
    event_config_set_flag(config, EVENT_BASE_FLAG_NOLOCK | EVENT_BASE_FLAG_EPOLL_USE_CHANGELIST);
    struct event_base *base = event_base_new_with_config(config);
    MUST(base && evconnlistener_new(base, on_accept, base, 0, 0, listener));
    return event_base_dispatch(base);
}
