/* session.c: runs c-ares on a loop, with watchers for its sockets. */
#include "dns/dns.h"

#include <weir/base/memory.h>
#include <weir/loop/watcher.h>

/* Abandoned queries keep their ids until their line closes, and it has only 65,536. */
enum { QUERIES_PER_LINE = 8192 };

struct watched_socket {
    LIST_ENTRY(watched_socket) link;
    struct line *line;
    weir_watcher *watcher;
    int fd;
};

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

static void discard(struct session *session)
{
    weir_drain_hook_free(session->drain);
    weir_timer_free(session->wake);
    weir_free(session);
}

static void end(void *arg, int status)
{
    struct session *session = arg;
    weir_dns *dns = session->dns;
    /* First, so that a callback which asks again gets another session, or a refusal. */
    pthread_mutex_lock(&dns->lock);
    LIST_REMOVE(session, link);
    pthread_mutex_unlock(&dns->lock);
    lookup_end_all(session);
    close_idle_lines(session);
    discard(session);
    weir_dns_free(dns);
}

/* It may end the session. */
static void follow_up(void *arg, int status)
{
    struct session *session = arg;
    lookup_tell_news(session);
    close_idle_lines(session);
    if (session->lookup_count == 0 || session->failure)
        end(session, 0);
    else if (!TAILQ_EMPTY(&session->with_news))
        session_wake(session);
}

static void socket_ready(void *arg, int fd, unsigned ready)
{
    struct line *line = ((struct watched_socket *)arg)->line;
    cares_process(line->ares, fd, ready);
    follow_up(line->session, 0);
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
    if (err) {
        line->session->failure = err;
        session_wake(line->session);
    }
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

static int begin(weir_dns *dns, weir_loop *loop, struct session **made)
{
    struct session *session = weir_malloc(sizeof *session);
    if (!session)
        return WEIR_ENOMEM;
    *session = (struct session){.dns = dns, .loop = loop};
    TAILQ_INIT(&session->with_news);
    int err = weir_loop_on_drain(loop, WEIR_DRAIN_CLOSING, end, session, &session->drain);
    if (!err)
        err = weir_timer_new(loop, follow_up, session, &session->wake);
    if (err) {
        discard(session);
        return err;
    }
    pthread_mutex_lock(&dns->lock);
    LIST_INSERT_HEAD(&dns->sessions, session, link);
    pthread_mutex_unlock(&dns->lock);
    atomic_fetch_add(&dns->references, 1);
    *made = session;
    return 0;
}

int session_get(weir_dns *dns, weir_loop *loop, struct session **found)
{
    pthread_mutex_lock(&dns->lock);
    struct session *session = LIST_FIRST(&dns->sessions);
    while (session && session->loop != loop)
        session = LIST_NEXT(session, link);
    pthread_mutex_unlock(&dns->lock);
    *found = session;
    return session ? 0 : begin(dns, loop, found);
}

void session_wake(struct session *session)
{
    weir_timer_start(session->wake, 0, 0);
}
