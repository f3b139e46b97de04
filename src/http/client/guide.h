/* guide.h: an exchange that can go to any of several origins, as a proxy's can. Its guide chooses them, and
 * the exchange's own copy of the request serves for each. It has no URL, and follows no redirect. */
#ifndef HTTP_CLIENT_GUIDE_H
#define HTTP_CLIENT_GUIDE_H

#include "http/client/origin.h"

/* A place to send a request. `authority` is for a request that has none, and must last while it is in use. */
struct http_destination {
    struct http_origin *origin;
    weir_bytes authority;
};

/* Why a request has got no answer from one origin. */
struct http_mishap {
    const weir_error *error;
    bool blames_server;   /* As opposed to the request, this process, or the end of keep-alive. */
    bool may_move;        /* The request can safely be sent again. */
    bool maybe_processed; /* In this try. */
};

/* Its hooks run no handler, and are called only while the exchange's channel is open. */
struct http_guide {
    /* Whether a request that its origin may have processed is to be sent there again. */
    bool (*may_repeat)(struct http_guide *guide);
    /* Fills in `next` and returns true, to go there in place of failing. Only with `may_move`. */
    bool (*find_another)(struct http_guide *guide, const struct http_mishap *mishap,
                         struct http_destination *next);
    /* The response has ended. Returns true to have the exchange made spare in place of being closed. */
    bool (*keeps)(struct http_guide *guide);
};

/*
 * Opens an exchange with `stage` as its pipeline. It is spare: it has no origin, and waits to be started. One
 * that has been made spare again closes by itself after a while. Making and ending a channel and its timer
 * would otherwise be a fifth of a proxy's work.
 */
int http_guided_open(weir_loop *loop, weir_stage stage, struct http_exchange **exchange, weir_error *error);

/* Of `options` it takes only the limits. `guide` must last until the channel closes. After an error, which
 * means no memory, abort the channel. Otherwise the handlers may have run. */
int http_guided_start(struct http_exchange *exchange, struct http_guide *guide,
                      const struct http_destination *first, const weir_http_exchange_options *options,
                      const weir_http_request *head);

#endif
