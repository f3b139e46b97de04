/* origin.c: matches the exchanges that wait at one origin with connections. It lasts while it has either.
 *
 * A connection that is asked for belongs to no exchange in particular: it goes to whichever is oldest when it
 * comes, and if it multiplexes, to them all. */
#include "http/client/client.h"
#include "http/message/text.h"

#include <stdio.h>
#include <sys/param.h>
#include <weir/base/memory.h>
#include <zlib.h>
#ifdef WEIR_WITH_TLS
#include <weir/tls.h>
#endif

static void free_if_done(struct http_origin *origin)
{
    if (origin->users || !origin->drained)
        return;
    http_client_release(origin->client);
    weir_free(origin);
}

static void pool_closed(void *arg)
{
    struct http_origin *origin = arg;
    origin->drained = true;
    free_if_done(origin);
}

void http_origin_shut(struct http_origin *origin)
{
    weir_client_pool *pool = origin->pool;
    if (!pool)
        return;
    origin->pool = NULL;
    LIST_REMOVE(origin, in_client);
    origin->users++;
    weir_client_pool_free(pool);
    while (!LIST_EMPTY(&origin->multiplexed))
        http_link_finish(LIST_FIRST(&origin->multiplexed), 0);
    http_origin_serve(origin);
    origin->users--;
    free_if_done(origin);
}

void http_origin_leave(struct http_origin *origin)
{
    if (--origin->users)
        return;
    if (origin->pool)
        http_origin_shut(origin);
    else
        free_if_done(origin);
}

/* Reading the system's store is slow, so a client that never needs it never does. */
static int prepare_tls(weir_http_client *client, weir_error *error)
{
#ifdef WEIR_WITH_TLS
    if (client->options.tls || !client->options.multiplexer)
        return 0;
    char alpn[300];
    snprintf(alpn, sizeof alpn, "%s,http/1.1", client->multiplexer.alpn);
    return weir_tls_client_config_new(&WEIR_TLS(.alpn = alpn), &client->options.tls, error);
#else
    (void)client;
    return weir_error_set(error, WEIR_ENOTSUP, "https needs weir-tls, which this build lacks");
#endif
}

static int make_origin(weir_http_client *client, const weir_http_url *url, const char *address,
                       struct http_origin **made, weir_error *error)
{
    const weir_http_client_options *options = &client->options;
    int err = url->secure ? prepare_tls(client, error) : 0;
    if (err)
        return err;
    struct http_origin *origin = weir_calloc(1, sizeof *origin);
    if (!origin)
        return weir_error_set(error, WEIR_ENOMEM, "request to %s", address);
    size_t bracket = address[0] == '[';
    memcpy(origin->host, address + bracket, url->host.len - 2 * bracket);
    memcpy(origin->address, address, strlen(address));
    origin->client = client;
    origin->secure = url->secure;
    origin->may_multiplex = options->multiplexer && (url->secure || options->prior_knowledge);
    TAILQ_INIT(&origin->waiters);
    err = weir_client_pool_new(
        &WEIR_CLIENT_POOL(.client = &WEIR_CLIENT(.address = address, .setup = http_link_set_up, .arg = origin,
                                                 .loop = options->loop, .resolver = options->resolver,
                                                 .timeout_ms = options->connect_timeout_ms),
                          .max_connections = options->max_connections, .max_waiters = WEIR_UNLIMITED,
                          .acquire_timeout_ms = WEIR_UNLIMITED, .idle_timeout_ms = options->idle_timeout_ms,
                          .closed = pool_closed),
        &origin->pool, error);
    if (err) {
        weir_free(origin);
        return err;
    }
    atomic_fetch_add(&client->references, 1);
    *made = origin;
    return 0;
}

int http_origin_enter(weir_http_client *client, const weir_http_url *url, struct http_origin **entered,
                      weir_error *error)
{
    struct http_origin *origin;
    char address[sizeof origin->address];
    for (size_t i = 0; i < url->host.len; i++)
        address[i] = (char)http_lower(url->host.data[i]);
    snprintf(address + url->host.len, sizeof address - url->host.len, ":%u", url->port);
    size_t bucket = crc32_z(0, (const uint8_t *)address, strlen(address)) % HTTP_ORIGIN_BUCKETS;
    origin = LIST_FIRST(&client->origins[bucket]);
    while (origin && (origin->secure != url->secure || strcmp(origin->address, address) != 0))
        origin = LIST_NEXT(origin, in_client);

    if (!origin) {
        int err = make_origin(client, url, address, &origin, error);
        if (err)
            return err;
        LIST_INSERT_HEAD(&client->origins[bucket], origin, in_client);
    }
    size_t spare = client->options.max_connections - MIN(origin->busy, client->options.max_connections);
    if (origin->waiting >= spare && origin->waiting - spare >= client->options.max_waiters)
        return weir_error_set(error, WEIR_EAGAIN, "request to %s: %zu wait already", address,
                              origin->waiting);
    origin->users++;
    *entered = origin;
    return 0;
}

void http_origin_enqueue(struct http_exchange *exchange)
{
    struct http_origin *origin = exchange->origin;
    if (exchange->replayed || exchange->refusals)
        TAILQ_INSERT_HEAD(&origin->waiters, exchange, in_origin);
    else
        TAILQ_INSERT_TAIL(&origin->waiters, exchange, in_origin);
    exchange->waiting = true;
    origin->waiting++;
    http_origin_serve(origin);
}

void http_origin_dequeue(struct http_exchange *exchange)
{
    if (!exchange->waiting)
        return;
    TAILQ_REMOVE(&exchange->origin->waiters, exchange, in_origin);
    exchange->waiting = false;
    exchange->origin->waiting--;
}

/* The oldest waiter that has not been cancelled, or NULL. */
static struct http_exchange *oldest(struct http_origin *origin)
{
    struct http_exchange *exchange;
    while ((exchange = TAILQ_FIRST(&origin->waiters)) &&
           !weir_channel_is_open(weir_ctx_channel(exchange->ctx)))
        http_origin_dequeue(exchange);
    return exchange;
}

static void refuse_oldest(struct http_origin *origin, int code)
{
    weir_error error;
    weir_error_set(&error, code, "request to %s", origin->address);
    if (oldest(origin))
        http_exchange_fail(oldest(origin), &error);
}

static int give_stream(struct http_link *connection, struct http_exchange *exchange)
{
    struct http_link *stream;
    int err = http_link_open_stream(connection, &stream);
    if (!err)
        http_exchange_join(exchange, stream);
    return err;
}

static bool give_any_stream(struct http_origin *origin, struct http_exchange *exchange)
{
    for (struct http_link *connection = LIST_FIRST(&origin->multiplexed), *next; connection;
         connection = next) {
        next = LIST_NEXT(connection, in_origin);
        if (give_stream(connection, exchange) == 0)
            return true;
    }
    return false;
}

static void use_connection(struct http_origin *origin, struct http_link *link)
{
    struct http_exchange *exchange = oldest(origin);
    origin->may_multiplex = link->multiplexes;
    if (!origin->pool || (!exchange && !link->multiplexes)) {
        http_link_finish(link, 0);
    } else if (!link->multiplexes) {
        http_exchange_join(exchange, link);
    } else if (exchange) {
        /* If even a new connection takes no stream, another would do no better. */
        int err = give_stream(link, exchange);
        if (err)
            refuse_oldest(origin, err);
    }
}

static void acquired(weir_channel *connection, const weir_error *error, void *arg)
{
    struct http_origin *origin = arg;
    origin->asked--;
    if (connection)
        use_connection(origin, http_link_borrow(connection));
    else if (origin->waiting > origin->asked && oldest(origin))
        http_exchange_fail(oldest(origin), error);
    http_origin_serve(origin);
    http_origin_leave(origin);
}

void http_origin_serve(struct http_origin *origin)
{
    for (struct http_exchange *exchange; (exchange = oldest(origin));) {
        if (give_any_stream(origin, exchange))
            continue;
        size_t wanted =
            origin->may_multiplex ? 1 : MIN(origin->waiting, origin->client->options.max_connections);
        if (origin->pool && origin->asked >= wanted)
            return;
        int err =
            origin->pool ? weir_client_pool_acquire(origin->pool, acquired, origin, NULL) : WEIR_ECANCELED;
        if (err) {
            refuse_oldest(origin, err);
        } else {
            origin->asked++;
            origin->users++;
        }
    }
}
