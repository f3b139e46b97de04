/* session.c: runs c-ares on a loop, with watchers for its sockets. */
#include "dns/dns.h"

#include <weir/base/memory.h>
#include <weir/channel/carrier.h>
#include <weir/channel/context.h>
#include <weir/loop/watcher.h>

/* Abandoned queries keep their ids until their line closes, and it has only 65,536. */
enum { QUERIES_PER_LINE = 8192 };

struct watched_socket {
    LIST_ENTRY(watched_socket) link;
    struct line *line;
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

static void close_idle_lines(struct session *session)
{
    for (struct line *line = LIST_FIRST(&session->lines), *next; line; line = next) {
        next = LIST_NEXT(line, link);
        if (line->wanted)
            continue;
        LIST_REMOVE(line, link);
        ares_destroy(line->ares);
        weir_free(line);
    }
}

static void follow_up(struct session *session)
{
    lookup_tell_news(session);
    close_idle_lines(session);
    if (session->lookup_count == 0) {
        unlist(session);
        weir_ctx_close(session->ctx);
    } else if (!TAILQ_EMPTY(&session->with_news)) {
        session_wake(session);
    }
}

static void socket_ready(void *arg, int fd, unsigned ready)
{
    struct line *line = ((struct watched_socket *)arg)->line;
    cares_process(line->ares, fd, ready);
    follow_up(line->session);
}

static int timer_fired(weir_ctx *ctx)
{
    follow_up(weir_ctx_state(ctx));
    return 0;
}

static int watch(struct line *line, int fd, unsigned wanted)
{
    struct watched_socket *socket = LIST_FIRST(&line->sockets);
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
        int err = socket ? weir_watcher_new(line->session->loop, fd, socket_ready, socket, &socket->watcher)
                         : WEIR_ENOMEM;
        if (err) {
            weir_free(socket);
            return err;
        }
        socket->line = line;
        socket->fd = fd;
        LIST_INSERT_HEAD(&line->sockets, socket, link);
    }
    return weir_watcher_set(socket->watcher, wanted);
}

static void socket_state_changed(void *arg, ares_socket_t fd, int readable, int writable)
{
    struct line *line = arg;
    int err = watch(line, fd, (readable ? WEIR_READABLE : 0) | (writable ? WEIR_WRITABLE : 0));
    if (err)
        weir_channel_abort(weir_ctx_channel(line->session->ctx), err);
}

int session_find_line(struct session *session, size_t server, struct line **found)
{
    struct line *line = LIST_FIRST(&session->lines);
    while (line && (line->server != server || line->pending == QUERIES_PER_LINE))
        line = LIST_NEXT(line, link);
    if (!line) {
        line = weir_malloc(sizeof *line);
        if (!line)
            return ARES_ENOMEM;
        *line = (struct line){.session = session, .server = server};
        int status = cares_open(session->dns->servers[server], socket_state_changed, line, &line->ares);
        if (status) {
            weir_free(line);
            return status;
        }
        LIST_INSERT_HEAD(&session->lines, line, link);
    }
    *found = line;
    return ARES_SUCCESS;
}

static int added(weir_ctx *ctx)
{
    struct session *session = weir_ctx_state(ctx);
    weir_dns *dns = weir_ctx_arg(ctx);
    *session = (struct session){.dns = dns, .loop = weir_ctx_loop(ctx), .ctx = ctx};
    TAILQ_INIT(&session->with_news);
    pthread_mutex_lock(&dns->lock);
    LIST_INSERT_HEAD(&dns->sessions, session, link);
    session->is_listed = true;
    atomic_fetch_add(&dns->references, 1);
    pthread_mutex_unlock(&dns->lock);
    return 0;
}

static void removed(weir_ctx *ctx)
{
    struct session *session = weir_ctx_state(ctx);
    unlist(session);
    lookup_end_all(session);
    close_idle_lines(session);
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
