/* dns.h: what the parts of the module share. */
#ifndef DNS_DNS_H
#define DNS_DNS_H

#include "dns/cache.h"

#include <ares.h>
#include <stdatomic.h>
#include <weir/channel/handler.h>
#include <weir/dns.h>

struct weir_dns {
    weir_dns_options options;
    weir_resolver resolver;
    atomic_size_t references; /* the user, and each session */
    struct cache cache;
    pthread_mutex_t lock; /* for the rest */
    ares_channel model;   /* holds the configuration, so that no loop has to read it */
    LIST_HEAD(, session) sessions;
};

/* One loop's use of c-ares. It lasts while that loop awaits a name, as the state of a channel without a
 * socket, through which it hears that the loop is stopping. */
struct session {
    LIST_ENTRY(session) link;
    weir_dns *dns;
    weir_loop *loop;
    weir_ctx *ctx;
    ares_channel ares;
    LIST_HEAD(, watched_socket) sockets;
    void *lookups; /* by name */
    size_t lookup_count;
    TAILQ_HEAD(lookup_list, lookup) with_news;
    bool is_listed;
};

/* session.c. The loop's session, which is opened if need be. Call session_wake after using it. */
int session_get(weir_dns *dns, weir_loop *loop, struct session **session);
void session_wake(struct session *session);

/* lookup.c */
int lookup_join(struct session *session, const char *name, weir_resolved *resolved, void *arg);
/* Runs the users' callbacks, which is safe only outside c-ares's calls. */
void lookup_tell_news(struct session *session);
/* Words a failure of c-ares. */
int lookup_error(int status, weir_error *error);

#endif
