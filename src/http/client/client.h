/* client.h: the parts of the HTTP client. All but a client's `references` belongs to its loop.
 *
 * A client has origins, and each of those a pool of connections. An exchange waits at its origin until it is
 * joined to a link: the last handler of an HTTP/1 connection, or of a stream in a multiplexed one. */
#ifndef HTTP_CLIENT_CLIENT_H
#define HTTP_CLIENT_CLIENT_H

#include <stdatomic.h>
#include <sys/queue.h>
#include <weir/bootstrap/client_pool.h>
#include <weir/channel/context.h>
#include <weir/http/client.h>
#include <weir/http/url.h>

enum { HTTP_ORIGIN_BUCKETS = 256 };

struct weir_http_client {
    atomic_size_t references;         /* The user, each origin and each fetch. */
    weir_http_client_options options; /* With its defaults filled in, and pointing to these copies. */
    weir_http_codec_options codec;
    weir_http_multiplexer multiplexer;
    weir_resolver resolver;
    bool closed;
    LIST_HEAD(, http_origin) origins[HTTP_ORIGIN_BUCKETS];
};

void http_client_release(weir_http_client *client);

struct http_origin {
    LIST_ENTRY(http_origin) in_client;
    weir_http_client *client;
    weir_client_pool *pool; /* NULL once it is shut. */
    TAILQ_HEAD(, http_exchange) waiters;
    LIST_HEAD(, http_link) multiplexed; /* Connections that may take more streams. */
    size_t users;                       /* Exchanges, links and `asked`. With none, it is shut. */
    size_t waiting, asked, busy;        /* Exchanges; and connections, asked of the pool or in use. */
    bool secure;
    bool may_multiplex; /* Then one new connection at a time is enough. */
    bool drained;       /* The pool has gone. */
    char host[254];     /* Without brackets. */
    char address[264];
};

/* Finds or makes the URL's origin. It comes with a use, to be ended by http_origin_leave. */
int http_origin_enter(weir_http_client *client, const weir_http_url *url, struct http_origin **origin,
                      weir_error *error);
void http_origin_leave(struct http_origin *origin);
void http_origin_shut(struct http_origin *origin);

void http_origin_enqueue(struct http_exchange *exchange);
void http_origin_dequeue(struct http_exchange *exchange);

/* Finds links for as many waiters as it can, and asks the pool for the rest. */
void http_origin_serve(struct http_origin *origin);

struct http_link {
    weir_ctx *ctx;
    struct http_origin *origin;
    struct http_exchange *exchange;
    bool is_stream, busy;
    bool reused; /* The server may have closed it for being idle. */
    bool spent;  /* It takes no further exchange. */
    /* For the link of a multiplexed connection itself, which never has an exchange. */
    bool multiplexes, listed;
    size_t streams;
    LIST_ENTRY(http_link) in_origin;
};

/* The weir_setup of an origin's connections. */
int http_link_set_up(weir_channel *connection, void *origin);

/* Puts a connection that the pool has lent to use. A multiplexed one joins its origin's list. */
struct http_link *http_link_borrow(weir_channel *connection);

/* Returns what the multiplexer does. A connection that will take no more leaves its origin's list. */
int http_link_open_stream(struct http_link *connection, struct http_link **stream);

/* Parts a link from its exchange, if it has one, then reuses or closes it; or with a `reason` aborts it. */
void http_link_finish(struct http_link *link, int reason);

struct http_exchange {
    weir_ctx *ctx; /* The carrier's. */
    struct http_origin *origin;
    struct http_link *link;
    TAILQ_ENTRY(http_exchange) in_origin;
    char *url_text;
    weir_http_url url;
    weir_msg_queue unsent; /* While there is no link. */
    weir_msg_queue sent;   /* While `replayable`. */
    weir_msg_queue unread; /* While paused. */
    uint64_t deadline_ms, since_ms;
    unsigned refusals;
    bool waiting;
    bool resting; /* After a refusal, until its timer fires. */
    bool began, request_ended, is_connect, idempotent;
    bool replayable, replayed;
    bool tunnel;
    bool input_ended, end_fired;
};

/* What links and origins tell an exchange. Any of them may run its handlers. */
void http_exchange_join(struct http_exchange *exchange, struct http_link *link);
void http_exchange_read(struct http_exchange *exchange, weir_msg msg);
void http_exchange_end_input(struct http_exchange *exchange);
void http_exchange_update_writability(struct http_exchange *exchange);
void http_exchange_lose_link(struct http_exchange *exchange, const weir_error *error);
void http_exchange_fail(struct http_exchange *exchange, const weir_error *error);

#endif
