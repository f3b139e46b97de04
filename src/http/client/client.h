/* client.h: a client, and its table of origins. All but a client's `references` belongs to its loop.
 *
 * A client has origins (origin.h), and each of those has connections (connection.h). An exchange (exchange.h)
 * waits at its origin until it is joined to a connection, and leaves it again to be retried or redirected. */
#ifndef HTTP_CLIENT_CLIENT_H
#define HTTP_CLIENT_CLIENT_H

#include "http/client/alternative.h"
#include "http/client/proxy.h"
#include "support/util.h"

#include <stdatomic.h>
#include <sys/queue.h>
#include <weir/channel/carrier.h>
#include <weir/channel/context.h>
#include <weir/channel/pipeline.h>
#include <weir/http/client.h>

LIST_HEAD(http_origin_list, http_origin);

/* A hash table that doubles as it fills. All zero is an empty one. */
struct http_origin_table {
    struct http_origin_list *buckets;
    size_t bucket_count, count;
    uint64_t seed; /* So that whoever chooses the URLs cannot choose their buckets. */
};

struct weir_http_client {
    atomic_size_t references;         /* The user, each origin and each fetch. */
    weir_http_client_options options; /* With its defaults filled in, and pointing to these copies. */
    weir_http_codec_options codec;
    weir_http_multiplexer multiplexer;
    weir_http_dialer http3;
    weir_resolver resolver;
    weir_socket_options socket;
    struct http_proxies proxies;
    struct http_origin_table origins;
    struct http_alternative_memory alternatives;
    bool closed;
};

void http_client_release(weir_http_client *client);

/* As weir_http_client_free, but at once, on the client's loop. */
void http_client_close(weir_http_client *client);

/* What is wrong with options whose `loop` is yet to be chosen, or NULL. */
const char *http_client_options_fault(const weir_http_client_options *options);

#endif
