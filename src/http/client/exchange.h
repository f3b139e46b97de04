/* exchange.h: one request and its response, as the carrier of a channel. */
#ifndef HTTP_CLIENT_EXCHANGE_H
#define HTTP_CLIENT_EXCHANGE_H

#include "http/client/origin.h"

#include <weir/channel/tie.h>
#include <weir/http/url.h>

/* OPENING -> QUEUED -> JOINED -> RECEIVING -> ANSWERED, or JOINED -> TUNNEL. A retry goes from JOINED, and a
 * redirect from SKIPPING, through RESTING to QUEUED again. Any state before ANSWERED may lead to FAILED. */
enum http_exchange_state {
    EXCHANGE_OPENING,  /* Inside weir_http_open; or spare, as guide.h says. */
    EXCHANGE_QUEUED,   /* In a queue of its origin. */
    EXCHANGE_JOINED,   /* It has a connection, and the final head has not come. */
    EXCHANGE_SKIPPING, /* It drops the body of a redirect, so that the connection can be used again. */
    EXCHANGE_RESTING,  /* Its timer will queue it. */
    EXCHANGE_RECEIVING,
    EXCHANGE_TUNNEL,
    EXCHANGE_ANSWERED,
    EXCHANGE_FAILED
};

/* What the handlers have written. It is kept until the response begins, so that it can be sent again. */
struct http_request_log {
    weir_msg head;               /* Or the whole request. */
    weir_msg_queue sent, unsent; /* What follows the head. `sent` is empty unless `replayable`. */
    uint64_t body_bytes;         /* So far. */
    size_t replay_room;          /* What `sent` may still take. */
    size_t max_replay_bytes;
    enum { REQUEST_DUE, REQUEST_OPEN, REQUEST_ENDED } state;
    bool head_sent; /* On the present connection. */
    bool replayable;
    bool sent_bare_end; /* It belongs after `sent`, and has no trailers, so it need not be kept. */
    bool idempotent, is_connect;
    bool lacks_authority; /* Of a guided exchange: each origin's own is sent. */
    bool became_get;      /* By a redirect. What the handlers still write of the body is dropped. */
};

/* Counts since the last redirect. */
struct http_retry {
    uint64_t completed; /* The origin's count at the last setback. */
    uint16_t tries, setbacks;
    uint16_t yields; /* Newcomers that have gone ahead of it since the last setback. */
    uint8_t strikes; /* Setbacks in a row while the server completed nothing. */
    uint8_t losses;  /* Setbacks after which the request may have been processed. */
    bool was_reset;
    bool heard_interim;
};

struct http_exchange {
    weir_ctx *ctx; /* The carrier's. */
    struct http_origin *origin;
    struct http_connection *connection;
    TAILQ_ENTRY(http_exchange) in_origin;
    struct http_guide *guide;     /* Or NULL. See guide.h. */
    weir_tie *tie;                /* To its owner, or NULL. */
    weir_bytes url;               /* Kept. In ASCII, with a terminator. */
    weir_bytes authority, target; /* In `url`. */
    struct http_request_log request;
    struct http_retry retry;
    uint64_t deadline_ms, since_ms;
    uint64_t wakes_at_ms; /* When its timer fires, or WEIR_UNLIMITED. */
    uint64_t connect_timeout_ms, silence_timeout_ms;
    size_t max_tries, max_redirects, tries, redirects;
    size_t skipped_bytes;
    enum http_exchange_state state;
    weir_http_phase failed_in;
    int version;
    bool processed_before; /* An earlier try may have been. */
    bool succeeded;        /* The status is below 300. */
    bool input_ended;
};

/* exchange.c */

extern const weir_handler http_exchange_carrier;

/* Queues it for a connection. This, and what connections and origins tell it, may run its handlers. */
void http_exchange_wait(struct http_exchange *exchange);
void http_exchange_join(struct http_exchange *exchange, struct http_connection *connection);
void http_exchange_read(struct http_exchange *exchange, weir_msg msg);
void http_exchange_end_input(struct http_exchange *exchange);
void http_exchange_lose_connection(struct http_exchange *exchange, const weir_error *error);
void http_exchange_fail(struct http_exchange *exchange, const weir_error *error);
void http_exchange_fail_in(struct http_exchange *exchange, const weir_error *error, weir_http_phase phase);

/* These run none. */

/* Its phase, in words. */
const char *http_exchange_doing(const struct http_exchange *exchange);

/* Follows any change of what waits to be sent. */
void http_exchange_note_output(struct http_exchange *exchange);

/* Has an exchange that is neither queued nor joined wait for a connection after `delay_ms`. */
void http_exchange_rest(struct http_exchange *exchange, uint64_t delay_ms);

/* open.c */

/* Makes the channel, with only its carrier. */
int http_exchange_open(weir_loop *loop, struct http_exchange **exchange, weir_error *error);
void http_exchange_take_options(struct http_exchange *exchange, const weir_http_client_options *defaults,
                                const weir_http_exchange_options *options);

/* Puts an exchange at the origin of `key`, in place of the one that it has. It must not be queued. */
int http_exchange_move(struct http_exchange *exchange, const struct http_origin_key *key, weir_error *error);

/* The key for `url`, by an exchange's `version`. It has no address and no name for TLS of its own. */
struct http_origin_key http_exchange_key(const weir_http_client *client, const weir_http_url *url,
                                         int version);

/* Takes `text`, to which `url` points. */
void http_exchange_set_url(struct http_exchange *exchange, weir_buf *text, const weir_http_url *url);

/* What is wrong with the options that exchanges and fetches share, or NULL. Thread: any. */
const char *http_sending_fault(const weir_http_client *client, const weir_ctx *owner, int version);

/* Every release has the fields up to `reserved`. A later one may be set only if it lies within the size. */
static inline bool http_outcome_is_valid(const weir_http_outcome *outcome)
{
    return outcome && outcome->struct_size >= offsetof(weir_http_outcome, reserved);
}

/* request.c */

/* The carrier's `write` hook. */
int http_request_write(weir_ctx *ctx, weir_msg msg);

/* Gives the connection all that it has not had. */
int http_request_send(struct http_exchange *exchange);

/* Whether the connection has had all of it. */
bool http_request_is_sent(const struct http_request_log *request);

/* Changes a key to one whose connections can carry this head. Returns whether it had to. */
bool http_request_narrow_key(const weir_http_client *client, const weir_http_request *head,
                             struct http_origin_key *key);

/* Readies a replayable request to be sent from its start. Returns 0, or WEIR_ENOMEM. */
int http_request_rewind(struct http_request_log *request);

/* The memory of what has yet to be sent, or may be sent again. */
size_t http_request_kept_bytes(const struct http_request_log *request);

/* It will not be sent again. */
void http_request_forget(struct http_request_log *request);

/* retry.c */

enum http_setback {
    SETBACK_REFUSED, /* The server has not processed it. */
    SETBACK_LOST,    /* The connection has ended. */
    SETBACK_RESET,   /* The server has reset its stream alone. */
    SETBACK_SILENCE  /* The connection has not answered a probe. */
};

/* If the request may be sent again, aborts its connection with `code`, has it rest, and returns true. */
bool http_retry_after(struct http_exchange *exchange, enum http_setback setback, int code);
bool http_retry_after_error(struct http_exchange *exchange, int code);

/* The same for a stream whose peer wants the request over HTTP/1.1. */
void http_retry_in_http1(struct http_exchange *exchange);

/* guide.c */

/* If its guide keeps an exchange that has been answered, makes it spare, and returns true. */
bool http_guided_spare(struct http_exchange *exchange);

/* If its guide has another origin for a request that has failed, has it rest there, and returns true. */
bool http_guided_move(struct http_exchange *exchange, const weir_error *error, weir_http_phase phase);

/* redirect.c */

/* If `response` is a redirect to follow, turns the request into the next one, moves the exchange to its
 * origin and sets `*follows`. The connection stays joined. */
int http_redirect(struct http_exchange *exchange, const weir_http_response *response, bool *follows,
                  weir_error *error);

#endif
