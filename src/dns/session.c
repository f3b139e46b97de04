/* session.c: runs c-ares on a loop, with watchers for its sockets and a timer for its retries. */
#include "dns/dns.h"

#include <weir/base/memory.h>
#include <weir/channel/carrier.h>
#include <weir/channel/context.h>
#include <weir/loop/watcher.h>

struct watched_socket {
    LIST_ENTRY(watched_socket) link;
    weir_watcher *watcher;
    int fd;
};

static void unlist(struct session *session)
{
    pthread_mutex_lock(&session->dns->lock);
    if (session->is_listed)
        LIST_REMOVE(session, link);
    session->is_listed = false;
    pthread_mutex_unlock(&session->dns->lock);
}

static void process(struct session *session, int readable_fd, int writable_fd)
{
    ares_process_fd(session->ares, readable_fd, writable_fd);
    lookup_tell_news(session);
    struct timeval wait;
    if (session->lookup_count == 0) {
        unlist(session);
        weir_ctx_close(session->ctx);
    } else if (!TAILQ_EMPTY(&session->with_news)) {
        session_wake(session);
    } else if (ares_timeout(session->ares, NULL, &wait)) {
        weir_ctx_start_timer(session->ctx, (uint64_t)(wait.tv_sec * 1000 + (wait.tv_usec + 999) / 1000));
    }
}

static void socket_ready(void *session, int fd, unsigned ready)
{
    process(session, ready & WEIR_READABLE ? fd : ARES_SOCKET_BAD,
            ready & WEIR_WRITABLE ? fd : ARES_SOCKET_BAD);
}

static int timer_fired(weir_ctx *ctx)
{
    process(weir_ctx_state(ctx), ARES_SOCKET_BAD, ARES_SOCKET_BAD);
    return 0;
}

static int watch(struct session *session, int fd, unsigned wanted)
{
    struct watched_socket *socket = LIST_FIRST(&session->sockets);
    while (socket && socket->fd != fd)
        socket = LIST_NEXT(socket, link);
    if (!wanted) {
        if (socket) {
            LIST_REMOVE(socket, link);
            weir_watcher_free(socket->watcher);
            weir_free(socket);
        }
        return 0;
    }
    if (!socket) {
        socket = weir_malloc(sizeof *socket);
        int err = socket ? weir_watcher_new(session->loop, fd, socket_ready, session, &socket->watcher)
                         : WEIR_ENOMEM;
        if (err) {
            weir_free(socket);
            return err;
        }
        socket->fd = fd;
        LIST_INSERT_HEAD(&session->sockets, socket, link);
    }
    return weir_watcher_set(socket->watcher, wanted);
}

static void socket_state_changed(void *arg, ares_socket_t fd, int readable, int writable)
{
    struct session *session = arg;
    int err = watch(session, fd, (readable ? WEIR_READABLE : 0) | (writable ? WEIR_WRITABLE : 0));
    if (err)
        weir_channel_abort(weir_ctx_channel(session->ctx), err);
}

/* As ares_dup, which cannot give the copy a callback of its own. The caller holds the lock. */
static int copy_model(struct session *session)
{
    struct ares_options options;
    struct ares_addr_port_node *servers = NULL;
    int mask, status = ares_save_options(session->dns->model, &options, &mask);
    options.sock_state_cb = socket_state_changed;
    options.sock_state_cb_data = session;
    if (!status)
        status = ares_init_options(&session->ares, &options, mask | ARES_OPT_SOCK_STATE_CB);
    if (!status)
        status = ares_get_servers_ports(session->dns->model, &servers);
    if (!status)
        status = ares_set_servers_ports(session->ares, servers);
    if (status && session->ares)
        ares_destroy(session->ares);
    ares_free_data(servers);
    ares_destroy_options(&options);
    return status ? lookup_error(status, NULL) : 0;
}

static int added(weir_ctx *ctx)
{
    struct session *session = weir_ctx_state(ctx);
    weir_dns *dns = weir_ctx_arg(ctx);
    *session = (struct session){.dns = dns, .loop = weir_ctx_loop(ctx), .ctx = ctx};
    TAILQ_INIT(&session->with_news);
    pthread_mutex_lock(&dns->lock);
    int err = copy_model(session);
    if (!err) {
        LIST_INSERT_HEAD(&dns->sessions, session, link);
        session->is_listed = true;
        atomic_fetch_add(&dns->references, 1);
    }
    pthread_mutex_unlock(&dns->lock);
    return err;
}

static void removed(weir_ctx *ctx)
{
    struct session *session = weir_ctx_state(ctx);
    unlist(session);
    ares_destroy(session->ares);
    lookup_tell_news(session);
    weir_dns_free(session->dns);
}

int session_get(weir_dns *dns, weir_loop *loop, struct session **found)
{
    static const weir_handler handler =
        WEIR_HANDLER(.name = "dns", .state_size = sizeof(struct session), .added = added,
                     .timer = timer_fired, .removed = removed);
    pthread_mutex_lock(&dns->lock);
    struct session *session = LIST_FIRST(&dns->sessions);
    while (session && session->loop != loop)
        session = LIST_NEXT(session, link);
    pthread_mutex_unlock(&dns->lock);
    if (!session) {
        weir_ctx *ctx;
        int err = weir_channel_open(loop, &WEIR_CARRIER(.handler = &handler, .arg = dns), &ctx, NULL);
        if (err)
            return err;
        weir_ctx_fire_active(ctx);
        session = weir_ctx_state(ctx);
    }
    *found = session;
    return 0;
}

void session_wake(struct session *session)
{
    weir_ctx_start_timer(session->ctx, 0);
}
