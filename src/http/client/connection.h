/* connection.h: the last handlers of a client's connections.
 *
 * A `struct http_connection` carries one exchange at a time. It is an HTTP/1 connection, or one stream of a
 * `struct http_multiplexed`. Nothing here runs an exchange's handlers, except from these handlers' hooks. */
#ifndef HTTP_CLIENT_CONNECTION_H
#define HTTP_CLIENT_CONNECTION_H

#include "http/client/origin.h"

#include <weir/channel/peer_wait.h>

/* NEW -> IDLE -> BUSY -> RETURNING -> IDLE, and so on. A stream goes from NEW to BUSY. Any state may lead to
 * CLOSING, which is the last. */
enum http_connection_state {
    CONNECTION_NEW,       /* Its dial has not ended, so its origin does not count it. */
    CONNECTION_IDLE,      /* In its origin's list. */
    CONNECTION_BUSY,      /* It has an exchange. */
    CONNECTION_RETURNING, /* Its response has ended, but stray bytes or the peer's FIN may follow in this
                             turn. */
    CONNECTION_CLOSING
};

struct http_connection {
    weir_ctx *ctx;
    struct http_origin *origin;
    struct http_exchange *exchange;
    struct http_multiplexed *shared;     /* A stream's, until that has gone. */
    LIST_ENTRY(http_connection) in_list; /* Its origin's `idle` or `returning`, or the streams of `shared`. */
    uint64_t idle_since_ms, joined_ms;
    weir_peer_wait silence; /* Of its exchange. */
    weir_msg news;          /* A stream's last event, held back while a retry may yet make it void. */
    unsigned unheard_ticks; /* How often HTTP_UNHEARD_MS have passed without its first answer. */
    enum http_connection_state state;
    bool is_stream, is_http3;
    bool times_idleness; /* Its timer runs, and will fire no later than the idle timeout asks. */
    bool is_counted;     /* In its origin's `connection_count`. */
    bool answered;       /* The server has answered on it; or on its `shared`, if that has gone. */
    bool draining;       /* Its loop is stopping. */
};

/* Adds the handler. Beginning makes a connection whose dial has ended one of its origin's. */
int http_connection_add(weir_channel *channel, struct http_origin *origin);
void http_connection_begin(weir_channel *channel);

/* The stage of a stream. Adding it sets `making->made`. */
struct http_connection_making {
    struct http_origin *origin;
    struct http_multiplexed *shared;
    struct http_connection *made;
};
weir_stage http_connection_stage(struct http_connection_making *making);

void http_connection_join(struct http_connection *connection, struct http_exchange *exchange);

/* Each parts a connection from its exchange, if it has one. Releasing keeps it for the next, if it can. */
void http_connection_release(struct http_connection *connection);
void http_connection_close(struct http_connection *connection);
void http_connection_abort(struct http_connection *connection, int reason);

/* Whether some of what was written has yet to leave. With `asks_kernel`, which takes a system call, what
 * waits in the socket counts too. */
bool http_connection_has_unsent(const struct http_connection *connection, bool asks_kernel);

/* Whether the server has answered on it before, so that its end may be no more than the end of keep-alive. */
bool http_connection_is_proven(const struct http_connection *connection);

/* Whether an error is what a connection that its peer has closed gives. */
static inline bool http_is_loss(int code)
{
    return code == WEIR_ETRUNCATED || code == WEIR_ECLOSED || code == -ECONNRESET || code == -EPIPE;
}

/* multiplexed.c */

/* NEW -> OPEN <-> PROBING. Any state may lead to LEAVING, which is the last. */
enum http_multiplexed_state {
    MULTIPLEXED_NEW,
    MULTIPLEXED_OPEN,    /* In its origin's list. */
    MULTIPLEXED_PROBING, /* It takes no stream until the peer shows that it is alive. */
    MULTIPLEXED_LEAVING  /* It closes after its last stream. */
};

struct http_multiplexed {
    weir_ctx *ctx;
    struct http_origin *origin;
    LIST_ENTRY(http_multiplexed) in_origin;
    LIST_HEAD(, http_connection) streams;
    size_t busy_streams;
    size_t stream_limit;     /* What the peer has stated here, or SIZE_MAX. */
    uint64_t quiet_since_ms; /* When it was last heard, or last became busy, idle or probed. */
    uint64_t heard_ms;
    weir_peer_wait quiet;
    enum http_multiplexed_state state;
    bool is_counted, answered, is_http3;
    bool has_just_failed; /* An error made it leave, and no stream has yet drawn the lesson for its origin. */
    bool may_probe; /* Some servers, such as gRPC's, cut off a client that probes again with no data between.
                     */
};

int http_multiplexed_add(weir_channel *channel, struct http_origin *origin,
                         const weir_http_multiplexer *multiplexer);
struct http_multiplexed *http_multiplexed_of(weir_channel *channel);
void http_multiplexed_begin(struct http_multiplexed *shared);
void http_multiplexed_leave(struct http_multiplexed *shared);

/* Returns what the multiplexer does. A connection that will take no more streams is left. */
int http_multiplexed_open_stream(struct http_multiplexed *shared, struct http_connection **stream);

/* What a stream tells its connection. */
void http_multiplexed_note_busy(struct http_multiplexed *shared, bool busy);
void http_multiplexed_note_input(struct http_multiplexed *shared);
void http_multiplexed_note_timeout(struct http_multiplexed *shared, uint64_t joined_ms);
void http_multiplexed_note_stream_gone(struct http_multiplexed *shared);

#endif
