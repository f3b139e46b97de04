/* origin_table.c: finds an origin by its key, and makes and frees origins. One lasts while anything uses it.
 */
#include "http/client/connection.h"
#include "support/ascii.h"

#include <stdio.h>
#include <weir/base/memory.h>
#ifdef WEIR_WITH_TLS
#include <weir/tls.h>
#endif

enum { FIRST_BUCKETS = 16 };

/* The table */

static uint64_t mix(uint64_t hash, uint64_t value)
{
    hash = (hash ^ value) * UINT64_C(0x9e3779b97f4a7c15);
    return hash ^ hash >> 29;
}

static uint64_t hash_of(const struct http_origin_key *key, uint64_t seed)
{
    uint64_t hash = mix(seed, key->port);
    for (size_t i = 0; i < key->host.len; i++)
        hash = mix(hash, ascii_lower(key->host.data[i]));
    for (const char *p = key->address; *p; p++)
        hash = mix(hash, (uint8_t)*p);
    for (const char *p = key->tls_name; *p; p++)
        hash = mix(hash, (uint8_t)*p);
    return hash;
}

static bool has_key(const struct http_origin *origin, const struct http_origin_key *key)
{
    const struct http_origin_key *own = &origin->key;
    if (own->host.len != key->host.len || own->port != key->port || own->secure != key->secure ||
        own->protocols != key->protocols || own->needs_tunnel != key->needs_tunnel)
        return false;
    for (size_t i = 0; i < key->host.len; i++)
        if (own->host.data[i] != ascii_lower(key->host.data[i]))
            return false;
    return strcmp(own->address, key->address) == 0 && strcmp(own->tls_name, key->tls_name) == 0;
}

static struct http_origin_list *bucket_of(const struct http_origin_table *table, uint64_t hash)
{
    return &table->buckets[hash & (table->bucket_count - 1)];
}

static int grow(struct http_origin_table *table)
{
    struct http_origin_table old = *table;
    size_t bucket_count = MAX(2 * old.bucket_count, (size_t)FIRST_BUCKETS);
    struct http_origin_list *buckets = weir_calloc(bucket_count, sizeof *buckets);
    if (!buckets)
        return WEIR_ENOMEM;
    table->buckets = buckets;
    table->bucket_count = bucket_count;
    for (size_t i = 0; i < old.bucket_count; i++) {
        for (struct http_origin *origin = LIST_FIRST(&old.buckets[i]), *next; origin; origin = next) {
            next = LIST_NEXT(origin, in_table);
            LIST_INSERT_HEAD(bucket_of(table, origin->hash), origin, in_table);
        }
    }
    weir_free(old.buckets);
    return 0;
}

static struct http_origin *find(const struct http_origin_table *table, const struct http_origin_key *key)
{
    if (!table->count)
        return NULL;
    struct http_origin *origin = LIST_FIRST(bucket_of(table, hash_of(key, table->seed)));
    while (origin && !has_key(origin, key))
        origin = LIST_NEXT(origin, in_table);
    return origin;
}

static void take_out(struct http_origin *origin)
{
    origin->shut = true;
    LIST_REMOVE(origin, in_table);
    origin->client->origins.count--;
}

/* An origin's life */

struct http_host http_origin_host(const struct http_origin *origin)
{
    struct http_host host = {0};
    size_t bracket = origin->name[0] == '[';
    memcpy(host.text, origin->name + bracket, origin->key.host.len - 2 * bracket);
    return host;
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

static struct http_origin *new_origin(const struct http_origin_key *key)
{
    size_t name_size = key->host.len + sizeof ":65535";
    struct http_origin *origin =
        weir_calloc(1, sizeof *origin + name_size + strlen(key->address) + 1 + strlen(key->tls_name) + 1);
    if (!origin)
        return NULL;
    for (size_t i = 0; i < key->host.len; i++)
        origin->name[i] = (char)ascii_lower(key->host.data[i]);
    snprintf(origin->name + key->host.len, sizeof ":65535", ":%u", key->port);
    char *address = origin->name + name_size, *tls_name = stpcpy(address, key->address) + 1;
    stpcpy(tls_name, key->tls_name);
    origin->key = *key;
    origin->key.host = weir_bytes_of(origin->name, key->host.len);
    origin->key.address = address;
    origin->key.tls_name = tls_name;
    TAILQ_INIT(&origin->retries);
    TAILQ_INIT(&origin->newcomers);
    return origin;
}

static int add_origin(weir_http_client *client, const struct http_origin_key *key, struct http_origin **made,
                      weir_error *error)
{
    struct http_origin_table *table = &client->origins;
    int err = key->secure ? prepare_tls(client, error) : 0;
    if (err)
        return err;
    struct http_origin *origin = table->count < table->bucket_count || !grow(table) ? new_origin(key) : NULL;
    if (!origin)
        return weir_error_set(error, WEIR_ENOMEM, "open an HTTP exchange");
    weir_endpoint endpoint;
    err = weir_endpoint_parse(*key->address ? key->address : origin->name, &endpoint, error);
    if (err) {
        weir_free(origin);
        return err;
    }
    if (endpoint.address.as.any.sa_family != AF_UNIX)
        origin->proxy =
            http_proxies_choose(&client->proxies, key->secure, http_origin_host(origin).text, key->port);
    origin->client = client;
    origin->ceiling = client->options.max_connections;
    origin->stream_limit = SIZE_MAX;
    origin->may_multiplex = key->protocols != PROTOCOLS_HTTP1;
    http_alternative_recall(origin);
    atomic_fetch_add(&client->references, 1);

    if (!table->count++)
        table->seed = weir_loop_random(client->options.loop);
    origin->hash = hash_of(key, table->seed);
    LIST_INSERT_HEAD(bucket_of(table, origin->hash), origin, in_table);
    *made = origin;
    return 0;
}

int http_origin_enter(weir_http_client *client, const struct http_origin_key *key,
                      struct http_origin **entered, weir_error *error)
{
    if (client->closed)
        return weir_error_set(error, WEIR_ECANCELED, "the HTTP client has been freed");
    struct http_origin *origin = find(&client->origins, key);
    int err = origin ? 0 : add_origin(client, key, &origin, error);
    if (err)
        return err;
    origin->users++;
    *entered = origin;
    return 0;
}

void http_origin_leave(struct http_origin *origin)
{
    if (--origin->users)
        return;
    if (!origin->shut)
        take_out(origin);
    weir_timer_free(origin->relief);
    weir_timer_free(origin->returns);
    http_alternative_remember(origin);
    http_client_release(origin->client);
    weir_free(origin);
}

void http_origin_shut(struct http_origin *origin)
{
    origin->users++;
    take_out(origin);
    struct http_dial *dial;
    LIST_FOREACH (dial, &origin->dials, in_origin)
        http_dial_cancel(dial);
    http_origin_close_idle(origin, UINT64_MAX);
    while (!LIST_EMPTY(&origin->multiplexed))
        http_multiplexed_leave(LIST_FIRST(&origin->multiplexed));
    http_origin_serve(origin);
    http_origin_leave(origin);
}
