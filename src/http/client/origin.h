/* origin.h: the exchanges and connections that can stand in for one another, because they have the same key.
 */
#ifndef HTTP_CLIENT_ORIGIN_H
#define HTTP_CLIENT_ORIGIN_H

#include "http/client/client.h"

#include <weir/loop/timer.h>

/* BOTH is whichever TLS agrees on, with HTTP/3 as an alternative. */
enum http_protocols { PROTOCOLS_BOTH, PROTOCOLS_HTTP1, PROTOCOLS_MULTIPLEXED, PROTOCOLS_HTTP3 };

/* All that decides how a connection is made. Its text is borrowed. */
struct http_origin_key {
    weir_bytes host;                /* In any letter case. An IPv6 address has its brackets. */
    const char *address, *tls_name; /* "" for the host's own. */
    uint16_t port;
    enum http_protocols protocols;
    bool secure;
    bool needs_tunnel; /* An HTTP proxy may not read what passes. */
};

TAILQ_HEAD(http_exchange_queue, http_exchange);

struct http_origin {
    LIST_ENTRY(http_origin) in_table;
    uint64_t hash;
    weir_http_client *client;
    struct http_origin_key key;     /* Its text is in `name`. */
    const struct http_proxy *proxy; /* Or NULL. */
    size_t users;                   /* Exchanges, dials, connections and streams. With none, it is freed. */

    struct http_exchange_queue retries, newcomers; /* Served in this order, each oldest first. */
    size_t waiting;                                /* In both. */
    uint64_t completed;                            /* Whole responses, ever: the sign of a server at work. */
    uint64_t connect_timeout_ms;                   /* The longest that any exchange has asked for. */

    LIST_HEAD(, http_dial) dials;
    LIST_HEAD(, http_connection) idle; /* The one that was used last is first. */
    LIST_HEAD(, http_connection) returning;
    weir_timer *returns; /* Makes those idle, late in their turn. NULL until it is needed. */
    LIST_HEAD(, http_multiplexed) multiplexed; /* Those that may take more streams, HTTP/3 first. */
    size_t dial_count, connection_count;       /* Together they stay within `ceiling`. */
    size_t idle_count, returning_count;        /* Of `connection_count`. */
    size_t ceiling;                            /* `max_connections`, or less while the server is crowded. */
    weir_timer *relief;                        /* Raises the ceiling again. NULL until it is needed. */
    size_t owed_closes;                        /* Connections to close as they return: see ask_for_room. */
    size_t stream_limit;                       /* What the server last stated, or SIZE_MAX. */

    struct http_alternative alternative;
    weir_timer *head_start; /* While it exists, TCP is not dialled. */
    bool has_alternative;   /* It may use one, if the server offers that. */
    bool in_trial;          /* That is being dialled, beside those of `dial_count`. */

    bool may_multiplex; /* As the last connection did. Then one new connection serves many waiters. */
    bool serving;       /* http_origin_serve is on the stack. */
    bool shut;          /* It is out of the table, and makes no more connections. */
    char name[];        /* "host:port" in lower case; then the rest of the key. */
};

/* origin_table.c */

/* Finds or makes an origin. It comes with a use, to be ended by http_origin_leave. */
int http_origin_enter(weir_http_client *client, const struct http_origin_key *key,
                      struct http_origin **origin, weir_error *error);
void http_origin_leave(struct http_origin *origin);

/* Cancels what waits and closes what is idle. Exchanges that have a connection carry on. */
void http_origin_shut(struct http_origin *origin);

/* The host without brackets. */
struct http_host {
    char text[254];
};
struct http_host http_origin_host(const struct http_origin *origin);

/* origin.c */

/* Returns WEIR_EAGAIN if `max_waiters` wait already. */
int http_origin_admit(const struct http_origin *origin, weir_error *error);

/* Queueing does not serve. */
void http_origin_enqueue(struct http_exchange *exchange);
void http_origin_dequeue(struct http_exchange *exchange);

/* Joins as many waiters to connections as it can, and dials for the rest. It may run any exchange's handlers.
 */
void http_origin_serve(struct http_origin *origin);

/* What a dial ends with. The origin has forgotten the dial by then. */
void http_origin_take_connection(struct http_origin *origin, weir_channel *channel);
void http_origin_take_failure(const struct http_dial *dial, const weir_error *error);

/* The server has dropped a new connection while it keeps `others`: it seems to take no more than those. */
void http_origin_note_crowding(struct http_origin *origin, size_t others);

/* Closes the connections that have been idle since `since_ms`, or longer. */
void http_origin_close_idle(struct http_origin *origin, uint64_t since_ms);

/* A server at its limit may leave a new connection in its backlog, unheard, until another closes. So while
 * one has owed its first answer for HTTP_UNHEARD_MS, this is called that often, and closes what has long been
 * idle. */
enum { HTTP_UNHEARD_MS = 1000 };
void http_origin_make_room(struct http_origin *origin);

/* What an exchange that waits here is waiting for. */
weir_http_phase http_origin_phase(const struct http_origin *origin);

/* dial.c: makes one connection, with its proxy, TLS and protocol. */
struct http_dial {
    LIST_ENTRY(http_dial) in_origin;
    struct http_origin *origin;
    weir_attempt *attempt;    /* On TCP. */
    weir_channel *connection; /* For HTTP/3, in its place. */
    uint64_t completed;       /* The origin's count when it began. */
    weir_http_phase phase;
    bool is_trial; /* Of the origin's alternative. No exchange fails with it. */
};

int http_dial_start(struct http_origin *origin, weir_error *error);
int http_dial_start_trial(struct http_origin *origin, uint16_t port);
void http_dial_cancel(struct http_dial *dial);

#endif
