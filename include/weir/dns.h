/* dns.h: a resolver on c-ares, which needs no thread, and caches answers for as long as their TTLs allow.
 *
 * It reads /etc/resolv.conf when it is made, and looks in /etc/hosts before it asks a server. No server
 * is asked about "localhost" or a name under it. */
#ifndef WEIR_DNS_H
#define WEIR_DNS_H

#include <weir/bootstrap/resolver.h>

WEIR_BEGIN_DECLS

typedef struct weir_dns weir_dns;

typedef struct weir_dns_options {
    size_t struct_size;
    const char *servers WEIR_ZERO; /**< Such as "10.0.0.2, [::1]:5353"; up to 16. Default: the system's. */
    uint64_t timeout_ms WEIR_ZERO; /**< For a server's first try; it doubles each round. Default: 2 s. */
    size_t tries WEIR_ZERO;        /**< For each server; up to 10. Default: 3. */
    size_t max_lookups WEIR_ZERO;  /**< Names that one loop may await; up to 16,384. Default: 4,096. */
    size_t max_cached_names WEIR_ZERO;  /**< The least recently used goes first. Default: 4,096. */
    uint64_t max_ttl_ms WEIR_ZERO;      /**< Shortens longer TTLs. Default: 1 hour. */
    uint64_t negative_ttl_ms WEIR_ZERO; /**< For "no such name", and half an answer. Default: 1 s. */
} weir_dns_options;
WEIR_ENDS_WITH(weir_dns_options, negative_ttl_ms);
#define WEIR_DNS(...) WEIR_OPTIONS(weir_dns_options, __VA_ARGS__)

/**
 * Ownership: free it with weir_dns_free.
 * Thread:    any.
 * Returns:   0, WEIR_EINVAL, WEIR_ENOMEM, or WEIR_ERESOLVE if c-ares cannot start.
 */
int weir_dns_new(const weir_dns_options *options, weir_dns **dns, weir_error *error);

/** Look-ups that have begun carry on, but none may begin later. NULL is ignored. Thread: any. */
void weir_dns_free(weir_dns *dns);

/**
 * The resolver, for any number of clients and loops, which share its cache. It asks for IPv6 and IPv4 apart,
 * and gives up to 32 addresses of each. Look-ups of one name on one loop share their queries; a name beyond
 * `max_lookups` is refused with WEIR_EAGAIN.
 *
 * Ownership: valid until `dns` is freed.
 * Thread:    any.
 */
const weir_resolver *weir_dns_resolver(weir_dns *dns);

WEIR_END_DECLS
#endif
