/* server.h: the state of an HTTP/1 server's connection, for the files that read, answer and wait. */
#ifndef HTTP_H1_SERVER_H
#define HTTP_H1_SERVER_H

#include "http/h1/encode.h"
#include "http/h1/parse.h"
#include "http/observe/observer.h"

#include <weir/channel/channel.h>
#include <weir/channel/fairness.h>
#include <weir/channel/peer_wait.h>
#include <weir/http/rules.h>

enum reading {
    READ_IDLE,
    READ_HEAD,
    READ_BODY,
    READ_END_DUE, /* The request is consumed, but its end has yet to be fired. */
    READ_DONE,
    READ_STOPPED /* Closing, or upgraded. */
};

enum draining {
    DRAIN_NONE,
    DRAIN_KEPT,   /* Later handlers have yet to get weir_drain_event. */
    DRAIN_SHARED, /* A response has had it, and the codec still decides when to close. */
    DRAIN_LET_GO  /* The connection was idle, and later handlers decide. */
};

enum answering { ANSWER_NONE_DUE, ANSWER_DUE, ANSWER_BEGUN };

struct exchange {
    uint8_t method; /* An enum http_method. */
    bool is_http10, offers_upgrade;
    bool continue_due;
    bool last;     /* The connection closes after it. */
    bool cut_body; /* It does so without waiting for the rest of the request. */
    bool holds_input;
    bool has_own_timeout;
    bool told_to_drain;
    bool is_half_closed; /* And `half_close_timeout_ms` runs. */
};

struct server {
    struct http_parser parser;
    struct http_sender sender;
    uint64_t since_ms; /* When the present wait for the client began. */
    weir_peer_wait idleness;
    uint64_t head_timeout_ms, body_timeout_ms, idle_timeout_ms;
    union {
        uint64_t own_timeout_ms;  /* For the body of an exchange that has one. */
        uint64_t delivered_bytes; /* After a half-close: as they were at `since_ms`. */
    };
    const char *name, *alt_svc;
    uint32_t name_len, alt_svc_len;
    enum reading reading;
    enum answering answering;
    struct exchange exchange;
    bool manual_continue, abort_on_half_close, is_active;
    uint8_t draining;               /* An enum draining. */
    uint32_t early_requests;        /* At most this many more had arrived when the drain came. */
    uint32_t half_close_timeout_ms; /* Or 0. */
};

/* server_codec.c */

/* Closes the connection, with no more said. */
int h1_server_stop(weir_ctx *ctx, struct server *server);

/* Answers a fault of the request, if an answer is still possible, and closes. */
COLD int h1_server_refuse(weir_ctx *ctx, struct server *server, enum http_step step);

COLD int h1_server_give_up_client(weir_ctx *ctx);

/* server_responses.c */

int h1_server_write(weir_ctx *ctx, weir_msg msg);

/* Writes a response of the codec's own, which says that the connection will close. */
struct http_ending h1_server_write_last_words(weir_ctx *ctx, struct server *server, int status,
                                              const char *text);

/* server_waits.c */

int h1_server_check_timeouts(weir_ctx *ctx);
int h1_server_hear_drain(weir_ctx *ctx, weir_msg msg);
COLD void h1_server_answer_while_draining(weir_ctx *ctx, struct server *server);
COLD int h1_server_rest_while_draining(weir_ctx *ctx, struct server *server);

static inline void begin_wait(weir_ctx *ctx, struct server *server, enum reading reading)
{
    server->reading = reading;
    server->since_ms = weir_loop_now_ms(weir_ctx_loop(ctx));
}

/* Follows the end of either half of an exchange. */
static inline int settle(weir_ctx *ctx, struct server *server)
{
    if (server->answering != ANSWER_NONE_DUE)
        return 0;
    if (server->reading != READ_DONE)
        return server->reading == READ_BODY && server->exchange.cut_body ? h1_server_stop(ctx, server) : 0;
    if (server->exchange.last)
        return h1_server_stop(ctx, server);
    if (server->exchange.holds_input)
        weir_ctx_resume(ctx);
    server->exchange = (struct exchange){0};
    begin_wait(ctx, server, READ_IDLE);
    if (UNLIKELY(server->draining))
        return h1_server_rest_while_draining(ctx, server);
    return 0;
}

#endif
