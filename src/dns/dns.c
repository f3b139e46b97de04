/* dns.c: the resolver's options, and its choice between the cache and a look-up. */
#include "dns/dns.h"
#include "support/util.h"

#include <arpa/inet.h>
#include <stdio.h>
#include <string.h>
#include <weir/base/memory.h>

#define SEPARATORS ", \t\r\n"
#define YEAR_MS (UINT64_C(365) * 24 * 60 * 60 * 1000)

enum { MAX_TRIES = 10, MAX_LOOKUPS = 16384, MAX_TIMEOUT_MS = 10 * 60 * 1000 };

static int read_options(weir_dns_options *options, const weir_dns_options *given, weir_error *error)
{
    if (weir_options_copy(options, sizeof *options, given))
        return weir_error_set(error, WEIR_EINVAL, "the resolver's options were not made by WEIR_DNS");
    if (!options->timeout_ms)
        options->timeout_ms = 2000;
    if (!options->tries)
        options->tries = 3;
    if (!options->max_lookups)
        options->max_lookups = 4096;
    if (!options->max_cached_names)
        options->max_cached_names = 4096;
    if (!options->max_ttl_ms)
        options->max_ttl_ms = 3600000;
    if (!options->negative_ttl_ms)
        options->negative_ttl_ms = 1000;
    /* These keep WEIR_UNLIMITED from overflowing a sum, here or in c-ares. */
    options->timeout_ms = MIN(options->timeout_ms, MAX_TIMEOUT_MS);
    options->max_ttl_ms = MIN(options->max_ttl_ms, YEAR_MS);
    options->negative_ttl_ms = MIN(options->negative_ttl_ms, YEAR_MS);
    if (options->tries > MAX_TRIES)
        return weir_error_set(error, WEIR_EINVAL, "DNS: tries is above %d", MAX_TRIES);
    if (options->max_lookups > MAX_LOOKUPS)
        return weir_error_set(error, WEIR_EINVAL, "DNS: max_lookups is above %d", MAX_LOOKUPS);
    return 0;
}

static int parse_server(const char *text, struct ares_addr_port_node *server, weir_error *error)
{
    *server = (struct ares_addr_port_node){.family = strchr(text, ':') ? AF_INET6 : AF_INET};
    if (inet_pton(server->family, text, &server->addr) == 1)
        return 0;
    weir_address address;
    int err = weir_address_parse(text, &address, error);
    if (err)
        return err;
    server->family = address.as.any.sa_family;
    server->udp_port = server->tcp_port = weir_address_port(&address);
    if (!server->udp_port)
        return weir_error_set(error, WEIR_EINVAL, "address \"%s\": it needs an IP address and a port", text);
    if (server->family == AF_INET)
        server->addr.addr4 = address.as.ipv4.sin_addr;
    else
        memcpy(&server->addr.addr6, &address.as.ipv6.sin6_addr, sizeof server->addr.addr6);
    return 0;
}

static int set_servers(weir_dns *dns, const char *list, weir_error *error)
{
    size_t count = 0;
    for (size_t len; *(list += strspn(list, SEPARATORS)); list += len, count++) {
        char text[128];
        len = strcspn(list, SEPARATORS);
        snprintf(text, sizeof text, "%.*s", (int)MIN(len, sizeof text), list);
        if (count == MAX_SERVERS)
            return weir_error_set(error, WEIR_EINVAL, "there are more than %d", MAX_SERVERS);
        int err = parse_server(text, &dns->servers[count], error);
        if (err)
            return err;
    }
    if (count == 0)
        return weir_error_set(error, WEIR_EINVAL, "the list is empty");
    dns->server_count = count;
    return 0;
}

static int take_system_servers(weir_dns *dns, weir_error *error)
{
    struct ares_addr_port_node *list = NULL;
    int status = ares_get_servers_ports(dns->hosts, &list);
    for (struct ares_addr_port_node *node = list; node && dns->server_count < MAX_SERVERS; node = node->next)
        dns->servers[dns->server_count++] = *node;
    ares_free_data(list);
    if (status)
        return lookup_error(status, error);
    return dns->server_count ? 0 : weir_error_set(error, WEIR_ERESOLVE, "the system names none");
}

static void start_library(void)
{
    (void)ares_library_init(ARES_LIB_INIT_ALL); /* it can fail only on Windows */
}

static int configure(weir_dns *dns, weir_error *error)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, start_library);
    search_read(&dns->search, "/etc/resolv.conf");
    int status = ares_init(&dns->hosts);
    if (status)
        return lookup_error(status, error);
    int err = dns->options.servers ? set_servers(dns, dns->options.servers, error)
                                   : take_system_servers(dns, error);
    if (err) {
        weir_error_prefix(error, "DNS servers");
        ares_destroy(dns->hosts);
    }
    return err;
}

/* An answer from the cache, on its way to the loop's next turn. */
struct hit {
    weir_resolved *resolved;
    void *arg;
    int status;
    size_t count;
    weir_address addresses[];
};

static void deliver(void *arg, int cancelled)
{
    struct hit *hit = arg;
    weir_error error;
    (void)cancelled; /* the answer is as good on a loop that is ending */
    if (!hit->count)
        lookup_error(hit->status, &error);
    hit->resolved(hit->arg,
                  &(weir_resolution){hit->addresses, hit->count, hit->count ? NULL : &error, false});
    weir_free(hit);
}

static int post_hit(weir_loop *loop, const struct record *record, weir_resolved *resolved, void *arg)
{
    size_t size = record->count * sizeof(weir_address);
    struct hit *hit = weir_malloc(sizeof *hit + size);
    if (!hit)
        return WEIR_ENOMEM;
    *hit = (struct hit){resolved, arg, record->status, record->count};
    memcpy(hit->addresses, record->addresses, size);
    int err = weir_loop_post(loop, deliver, hit);
    if (err)
        weir_free(hit);
    return err;
}

static int resolve(void *arg, weir_loop *loop, const char *host, weir_resolved *resolved, void *resolved_arg)
{
    weir_dns *dns = arg;
    struct record record;
    if (!weir_loop_is_current(loop))
        return WEIR_ETHREAD;
    if (cache_get(&dns->cache, host, weir_loop_now_ms(loop), &record))
        return post_hit(loop, &record, resolved, resolved_arg);
    /* c-ares would ask real servers. */
    if (weir_loop_io(loop) == WEIR_IO_SIM)
        return weir_system_resolve(NULL, loop, host, resolved, resolved_arg);
    struct session *session;
    int err = session_get(dns, loop, &session);
    if (err)
        return err;
    err = lookup_join(session, host, resolved, resolved_arg);
    session_wake(session);
    return err;
}

int weir_dns_new(const weir_dns_options *options, weir_dns **made, weir_error *error)
{
    weir_dns *dns = weir_calloc(1, sizeof *dns);
    if (!dns)
        return weir_error_set(error, WEIR_ENOMEM, "make a resolver");
    int err = read_options(&dns->options, options, error);
    if (!err)
        err = configure(dns, error);
    if (err) {
        weir_free(dns);
        return err;
    }
    dns->resolver = WEIR_RESOLVER(.resolve = resolve, .arg = dns);
    atomic_init(&dns->references, 1);
    pthread_mutex_init(&dns->lock, NULL);
    cache_init(&dns->cache, dns->options.max_cached_names);
    *made = dns;
    return 0;
}

void weir_dns_free(weir_dns *dns)
{
    if (!dns || atomic_fetch_sub(&dns->references, 1) > 1)
        return;
    ares_destroy(dns->hosts);
    cache_destroy(&dns->cache);
    pthread_mutex_destroy(&dns->lock);
    weir_free(dns);
}

const weir_resolver *weir_dns_resolver(weir_dns *dns)
{
    return &dns->resolver;
}
