/* dns.h: what the parts of the module share. */
#ifndef DNS_DNS_H
#define DNS_DNS_H

#include "dns/cache.h"
#include "dns/cares.h"
#include "dns/search.h"

#include <stdatomic.h>
#include <weir/dns.h>
#include <weir/loop/drain.h>
#include <weir/loop/timer.h>

enum { MAX_SERVERS = 16 };

struct weir_dns {
    weir_dns_options options;
    weir_resolver resolver;
    atomic_size_t references; /* the user, and each session */
    struct cache cache;
    struct search search;
    struct ares_addr_port_node servers[MAX_SERVERS];
    size_t server_count;
    atomic_size_t rotation; /* counts look-ups, if they begin at each server in turn */
    pthread_mutex_t lock;   /* for the rest */
    ares_channel hosts;     /* reads /etc/hosts, and asks no server */
    LIST_HEAD(, session) sessions;
};

/* A c-ares channel to one server. It lasts while an answer from it is wanted. */
struct line {
    LIST_ENTRY(line) link;
    struct session *session;
    size_t server;
    ares_channel ares;
    LIST_HEAD(, watched_socket) sockets;
    size_t pending, wanted; /* its queries, and those of them that have not been abandoned */
};

/* One loop's use of c-ares. It lasts while that loop awaits a name, or until its drain cancels look-ups. */
struct session {
    LIST_ENTRY(session) link;
    weir_dns *dns;
    weir_loop *loop;
    weir_timer *wake;
    weir_drain_hook *drain;
    int failure; /* ends it at its next wake */
    LIST_HEAD(, line) lines;
    void *lookups; /* by name */
    size_t lookup_count;
    TAILQ_HEAD(lookup_list, lookup) with_news;
};

/* session.c. The loop's session, which is opened if need be. Call session_wake after using it. */
int session_get(weir_dns *dns, weir_loop *loop, struct session **session);
void session_wake(struct session *session);
/* A line with room for a query, which is opened if need be. Returns c-ares's status. */
int session_find_line(struct session *session, size_t server, struct line **line);

/* lookup.c */
int lookup_join(struct session *session, const char *name, weir_resolved *resolved, void *arg);
/* Runs the users' callbacks, which is safe only outside c-ares's calls. */
void lookup_tell_news(struct session *session);
/* Ends every look-up with what it has found so far. */
void lookup_end_all(struct session *session);
/* Words a failure of c-ares. */
int lookup_error(int status, weir_error *error);

#endif
