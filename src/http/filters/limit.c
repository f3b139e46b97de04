/* limit.c: the generic cell rate algorithm, which needs one number for each key: the time by which its
 * requests so far will have been paid off.
 *
 * The table holds hashes, not keys, in buckets of fixed size. Clients choose their keys, so the hash has a
 * secret: none can aim at another's allowance, or at its bucket. */
#include "support/util.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdio.h>
#include <sys/random.h>
#include <weir/base/memory.h>
#include <weir/channel/channel.h>
#include <weir/channel/context.h>
#include <weir/http/limit.h>

enum {
    DEFAULT_PERIOD_MS = 1000,
    DEFAULT_MAX_KEYS = 65536,
    BUCKET_KEYS = 8,
    LOCKS = 64,
    CACHE_LINE_BYTES = 64
};

#define PRIME ((UINT64_C(1) << 61) - 1)
#define MAX_DEBT_NS (UINT64_C(1) << 62)

struct bucket {
    struct debt {
        uint64_t hash, paid_ns;
    } debts[BUCKET_KEYS];
};

struct weir_http_limiter {
    uint64_t cost_ns, max_debt_ns, secret;
    weir_http_limit_key *key;
    void *arg;
    struct bucket *buckets;
    size_t bucket_count;
    union {
        pthread_mutex_t mutex;
        char spacing[CACHE_LINE_BYTES];
    } locks[LOCKS];
};

/* The key is a polynomial, evaluated at the secret. Two keys of n bytes collide for under n of 2^61 secrets.
 */
static uint64_t hash_of(const weir_http_limiter *limiter, weir_bytes key)
{
    uint64_t hash = key.len + 1;
    while (key.len) {
        uint32_t term = 0;
        weir_bytes part = weir_bytes_take(&key, sizeof term);
        memcpy(&term, part.data, part.len);
        __extension__ unsigned __int128 product = (unsigned __int128)hash * limiter->secret + term;
        hash = (uint64_t)(product & PRIME) + (uint64_t)(product >> 61);
        hash = (hash & PRIME) + (hash >> 61);
    }
    return hash;
}

/* Keys that differ only at their end have neighbouring hashes. */
static size_t bucket_of(const weir_http_limiter *limiter, uint64_t hash)
{
    hash *= limiter->secret | 1;
    hash = (hash ^ hash >> 32) * UINT64_C(0x9e3779b97f4a7c15);
    return (size_t)(hash >> 32) % limiter->bucket_count;
}

uint64_t weir_http_limiter_take(weir_http_limiter *limiter, weir_loop *loop, const weir_bytes *key)
{
    uint64_t hash = hash_of(limiter, *key), now_ns = weir_loop_now_ns(loop);
    size_t index = bucket_of(limiter, hash);
    struct debt *debts = limiter->buckets[index].debts, *debt = debts;
    pthread_mutex_t *lock = &limiter->locks[index % LOCKS].mutex;
    pthread_mutex_lock(lock);
    /* A new key takes the place of the one that owes least, so a flood of them frees no heavy user. */
    for (size_t i = 1; i < BUCKET_KEYS && debt->hash != hash; i++)
        if (debts[i].hash == hash || debts[i].paid_ns < debt->paid_ns)
            debt = &debts[i];
    uint64_t owed_ns =
        (debt->hash == hash && debt->paid_ns > now_ns ? debt->paid_ns - now_ns : 0) + limiter->cost_ns;
    if (owed_ns <= limiter->max_debt_ns)
        *debt = (struct debt){hash, now_ns + owed_ns};
    pthread_mutex_unlock(lock);
    return owed_ns <= limiter->max_debt_ns ? 0 : (owed_ns - limiter->max_debt_ns - 1) / NS_PER_MS + 1;
}

/* One subscriber has a whole /64. Clients with no IP address share the empty key. */
static int key_of_peer(weir_ctx *ctx, const weir_http_request *request, void *arg, weir_buf *key)
{
    weir_address peer;
    if (weir_channel_peer_address(weir_ctx_channel(ctx), &peer))
        return 0;
    if (peer.as.any.sa_family == AF_INET)
        return weir_buf_append(key, &peer.as.ipv4.sin_addr, 4);
    if (peer.as.any.sa_family != AF_INET6)
        return 0;
    const struct in6_addr *address = &peer.as.ipv6.sin6_addr;
    return IN6_IS_ADDR_V4MAPPED(address) ? weir_buf_append(key, address->s6_addr + 12, 4)
                                         : weir_buf_append(key, address->s6_addr, 8);
}

int weir_http_limit_filter(weir_ctx *ctx, const weir_http_request *request, void *arg)
{
    weir_http_limiter *limiter = arg;
    if (!limiter)
        return weir_ctx_fail(ctx, WEIR_EINVAL, "weir_http_limit_filter needs a limiter");
    weir_buf key = weir_buf_in(weir_ctx_pool(ctx));
    int err = limiter->key(ctx, request, limiter->arg, &key);
    uint64_t wait_ms = err ? 0 : weir_http_limiter_take(limiter, weir_ctx_loop(ctx), &key.bytes);
    weir_buf_release(&key);
    if (!wait_ms)
        return err && err != WEIR_ENOENT ? err : weir_http_pass(ctx, request);
    char seconds[24];
    snprintf(seconds, sizeof seconds, "%" PRIu64, (wait_ms + 999) / 1000);
    weir_http_field fields[] = {weir_http_field_of("Retry-After", seconds),
                                weir_http_field_of("Content-Type", "text/plain; charset=utf-8")};
    return weir_http_respond(ctx, &WEIR_HTTP_RESPONSE(.status = 429, .fields = {fields, 2},
                                                      .body = weir_bytes_of_text(weir_http_reason(429))));
}

int weir_http_limiter_new(const weir_http_limiter_options *given, weir_http_limiter **made, weir_error *error)
{
    weir_http_limiter_options options;
    if (weir_options_copy(&options, sizeof options, given) || !options.requests)
        return weir_error_set(error, WEIR_EINVAL, "a limiter needs WEIR_HTTP_LIMITER with `requests`");
    uint64_t period_ms = options.period_ms ? options.period_ms : DEFAULT_PERIOD_MS;
    uint64_t burst = options.burst ? options.burst : options.requests;
    uint64_t cost_ns = MIN(period_ms, MAX_DEBT_NS / NS_PER_MS) * NS_PER_MS / options.requests, secret;
    if (getrandom(&secret, sizeof secret, 0) < 0)
        return weir_error_set(error, -errno, "make a limiter's secret");
    size_t bucket_count = ((options.max_keys ? options.max_keys : DEFAULT_MAX_KEYS) - 1) / BUCKET_KEYS + 1;
    weir_http_limiter *limiter = weir_malloc(sizeof *limiter);
    struct bucket *buckets = weir_calloc(bucket_count, sizeof *buckets);
    if (!limiter || !buckets) {
        weir_free(limiter);
        weir_free(buckets);
        return weir_error_set(error, WEIR_ENOMEM, "make a limiter's table");
    }
    *limiter = (weir_http_limiter){.cost_ns = cost_ns,
                                   .max_debt_ns = cost_ns && burst < MAX_DEBT_NS / cost_ns ? burst * cost_ns
                                                                                           : MAX_DEBT_NS,
                                   .secret = secret % PRIME,
                                   .key = options.key ? options.key : key_of_peer,
                                   .arg = options.arg,
                                   .buckets = buckets,
                                   .bucket_count = bucket_count};
    for (size_t i = 0; i < LOCKS; i++)
        pthread_mutex_init(&limiter->locks[i].mutex, NULL);
    *made = limiter;
    return 0;
}

void weir_http_limiter_free(weir_http_limiter *limiter)
{
    if (!limiter)
        return;
    for (size_t i = 0; i < LOCKS; i++)
        pthread_mutex_destroy(&limiter->locks[i].mutex);
    weir_free(limiter->buckets);
    weir_free(limiter);
}
