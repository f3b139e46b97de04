/* lookup.c: one name's two queries, and everyone on the loop who waits for them.
 *
 * The two go through the search list together, so that a name's addresses all belong to one host. */
#include "dns/question.h"
#include "support/localhost.h"
#include "support/util.h"

#include <arpa/inet.h>
#include <netdb.h>
#include <search.h>
#include <string.h>
#include <weir/base/memory.h>
#include <weir/channel/channel.h>
#include <weir/channel/context.h>

enum { IPV6, IPV4, FAMILIES };
static const int address_families[FAMILIES] = {[IPV6] = AF_INET6, [IPV4] = AF_INET};

struct query {
    struct question question;
    struct lookup *lookup;
    bool done;
    int status;
    size_t count;
    weir_address addresses[MAX_PER_FAMILY];
};

struct waiter {
    STAILQ_ENTRY(waiter) link;
    weir_resolved *resolved;
    void *arg;
    bool told[FAMILIES];
};

struct lookup {
    const char *name; /* follows the struct */
    struct session *session;
    TAILQ_ENTRY(lookup) link;
    bool has_news;
    STAILQ_HEAD(, waiter) waiters;
    uint64_t ttl_ms, answered_ms; /* the shortest TTL, from the first answer on */
    size_t search_position;
    char full_name[FULL_NAME_BYTES]; /* the entry of the search list that is being asked about */
    struct query queries[FAMILIES];
};

int lookup_error(int status, weir_error *error)
{
    int code = status == ARES_ENOMEM         ? WEIR_ENOMEM
               : status == ARES_EDESTRUCTION ? WEIR_ECANCELED
                                             : WEIR_ERESOLVE;
    return weir_error_set(error, code, "%s", code == WEIR_ERESOLVE ? ares_strerror(status) : "DNS");
}

static void note_news(struct lookup *lookup)
{
    if (!lookup->has_news)
        TAILQ_INSERT_TAIL(&lookup->session->with_news, lookup, link);
    lookup->has_news = true;
}

/* Asking */

static void add_address(struct query *query, int family, const void *host)
{
    if (query->count == MAX_PER_FAMILY)
        return;
    weir_address *address = &query->addresses[query->count++];
    address->as.any.sa_family = (sa_family_t)family;
    if (family == AF_INET) {
        address->len = sizeof address->as.ipv4;
        memcpy(&address->as.ipv4.sin_addr, host, sizeof(struct in_addr));
    } else {
        address->len = sizeof address->as.ipv6;
        memcpy(&address->as.ipv6.sin6_addr, host, sizeof(struct in6_addr));
    }
}

static void note_ttl(struct lookup *lookup, int seconds)
{
    lookup->ttl_ms = MIN(lookup->ttl_ms, (uint64_t)cares_ttl(seconds) * 1000);
}

static void answered(struct question *question, int status, const struct ares_addrinfo *found)
{
    struct query *query = CONTAINER_OF(question, struct query, question);
    struct lookup *lookup = query->lookup;
    for (struct ares_addrinfo_node *node = found ? found->nodes : NULL; node; node = node->ai_next) {
        if (node->ai_family == AF_INET)
            add_address(query, AF_INET, &((struct sockaddr_in *)node->ai_addr)->sin_addr);
        else
            add_address(query, AF_INET6, &((struct sockaddr_in6 *)node->ai_addr)->sin6_addr);
        note_ttl(lookup, node->ai_ttl);
    }
    for (struct ares_addrinfo_cname *alias = found ? found->cnames : NULL; alias; alias = alias->next)
        note_ttl(lookup, alias->ttl);
    if (query->count && !lookup->answered_ms)
        lookup->answered_ms = weir_loop_now_ms(lookup->session->loop);
    query->status = status || query->count ? status : ARES_ENODATA;
    query->done = true;
    note_news(lookup);
}

/* A line for one family must keep the servers from being asked about the other. */
static bool find_in_hosts_file(struct lookup *lookup)
{
    weir_dns *dns = lookup->session->dns;
    pthread_mutex_lock(&dns->lock);
    for (int i = 0; i < FAMILIES; i++) {
        struct hostent *host;
        if (ares_gethostbyname_file(dns->hosts, lookup->name, address_families[i], &host))
            continue;
        for (char **address = host->h_addr_list; *address; address++)
            add_address(&lookup->queries[i], host->h_addrtype, *address);
        ares_free_hostent(host);
    }
    pthread_mutex_unlock(&dns->lock);
    return lookup->queries[IPV6].count || lookup->queries[IPV4].count;
}

static bool find_without_server(struct lookup *lookup)
{
    struct in6_addr host;
    for (int i = 0; i < FAMILIES; i++) {
        if (inet_pton(address_families[i], lookup->name, &host) == 1) {
            add_address(&lookup->queries[i], address_families[i], &host);
            return true;
        }
    }
    if (!is_localhost(lookup->name))
        return find_in_hosts_file(lookup);
    add_address(&lookup->queries[IPV6], AF_INET6, &in6addr_loopback);
    add_address(&lookup->queries[IPV4], AF_INET, &(struct in_addr){htonl(INADDR_LOOPBACK)});
    return true;
}

/* Returns false, and leaves what is being asked alone, at the end of the search list. */
static bool ask_about_next_name(struct lookup *lookup)
{
    weir_dns *dns = lookup->session->dns;
    char next[FULL_NAME_BYTES];
    if (!search_next(&dns->search, lookup->name, &lookup->search_position, next))
        return false;
    memcpy(lookup->full_name, next, sizeof next);
    size_t first_server = dns->search.rotates ? atomic_fetch_add(&dns->rotation, 1) % dns->server_count : 0;
    struct waiter *waiter;
    STAILQ_FOREACH (waiter, &lookup->waiters, link)
        waiter->told[IPV6] = waiter->told[IPV4] = false;
    for (int i = 0; i < FAMILIES; i++) {
        lookup->queries[i].done = false;
        question_ask(&lookup->queries[i].question, lookup->full_name, first_server);
    }
    return true;
}

/* "No such name" for IPv4 is enough, since some networks never answer about IPv6. The reverse is not: some
 * servers say that of any name without an IPv6 address (RFC 4074). */
static bool name_has_no_address(const struct lookup *lookup)
{
    const struct query *ipv6 = &lookup->queries[IPV6], *ipv4 = &lookup->queries[IPV4];
    if (ipv6->count || ipv4->count || !ipv4->done)
        return false;
    return ipv4->status == ARES_ENOTFOUND ||
           (ipv6->done && is_definite(ipv4->status) && is_definite(ipv6->status));
}

static void end_queries(struct lookup *lookup, int status)
{
    for (int i = 0; i < FAMILIES; i++) {
        if (!lookup->queries[i].done)
            lookup->queries[i].status = status;
        lookup->queries[i].done = true;
    }
}

static void ask(struct lookup *lookup)
{
    if (find_without_server(lookup)) {
        end_queries(lookup, ARES_SUCCESS);
        lookup->ttl_ms = 0;
    } else if (!ask_about_next_name(lookup)) {
        end_queries(lookup, ARES_EBADNAME);
    }
}

static void free_lookup(struct lookup *lookup)
{
    for (int i = 0; i < FAMILIES; i++)
        question_destroy(&lookup->queries[i].question);
    weir_free(lookup);
}

static int find_or_begin(struct session *session, const char *name, struct lookup **found)
{
    struct lookup **node = tfind(&name, &session->lookups, compare_names);
    if (node) {
        *found = *node;
        return 0;
    }
    if (session->lookup_count >= session->dns->options.max_lookups)
        return WEIR_EAGAIN;
    size_t name_size = strlen(name) + 1;
    struct lookup *lookup = weir_calloc(1, sizeof *lookup + name_size);
    if (!lookup)
        return WEIR_ENOMEM;
    lookup->name = memcpy(lookup + 1, name, name_size);
    int err = 0;
    for (int i = 0; i < FAMILIES && !err; i++) {
        lookup->queries[i].lookup = lookup;
        err = question_init(&lookup->queries[i].question, session, address_families[i], answered);
    }
    if (err || !tsearch(lookup, &session->lookups, compare_names)) {
        free_lookup(lookup);
        return WEIR_ENOMEM;
    }
    session->lookup_count++;
    lookup->session = session;
    lookup->ttl_ms = session->dns->options.max_ttl_ms;
    STAILQ_INIT(&lookup->waiters);
    ask(lookup);
    *found = lookup;
    return 0;
}

int lookup_join(struct session *session, const char *name, weir_resolved *resolved, void *arg)
{
    struct lookup *lookup;
    struct waiter *waiter = weir_malloc(sizeof *waiter);
    int err = waiter ? find_or_begin(session, name, &lookup) : WEIR_ENOMEM;
    if (err) {
        weir_free(waiter);
        return err;
    }
    *waiter = (struct waiter){.resolved = resolved, .arg = arg};
    STAILQ_INSERT_TAIL(&lookup->waiters, waiter, link);
    if (lookup->queries[IPV6].done || lookup->queries[IPV4].done)
        note_news(lookup);
    return 0;
}

/* Telling */

static void sum_up(const struct lookup *lookup, struct record *record)
{
    const struct query *ipv6 = &lookup->queries[IPV6], *ipv4 = &lookup->queries[IPV4];
    record->status = is_definite(ipv6->status) ? ipv4->status : ipv6->status;
    record->count = ipv6->count + ipv4->count;
    memcpy(record->addresses, ipv6->addresses, ipv6->count * sizeof(weir_address));
    memcpy(record->addresses + ipv6->count, ipv4->addresses, ipv4->count * sizeof(weir_address));
}

static void remember(const struct lookup *lookup, const struct record *record)
{
    weir_dns *dns = lookup->session->dns;
    uint64_t now_ms = weir_loop_now_ms(lookup->session->loop);
    uint64_t expires_ms = (record->count ? lookup->answered_ms : now_ms) + lookup->ttl_ms;
    if (!record->count || !is_definite(record->status))
        expires_ms = MIN(expires_ms, now_ms + dns->options.negative_ttl_ms);
    if (expires_ms > now_ms && (record->count || is_definite(record->status)))
        cache_put(&dns->cache, lookup->name, expires_ms, record);
}

static void tell(const struct lookup *lookup, struct waiter *waiter, const weir_error *error)
{
    for (int i = 0; i < FAMILIES; i++) {
        const struct query *query = &lookup->queries[i];
        if (!query->done || waiter->told[i])
            continue;
        waiter->told[i] = true;
        bool more = !waiter->told[IPV6] || !waiter->told[IPV4];
        if (query->count || !more)
            waiter->resolved(waiter->arg,
                             &(weir_resolution){query->addresses, query->count, more ? NULL : error, more});
    }
}

static void finish(struct lookup *lookup)
{
    struct session *session = lookup->session;
    struct record record;
    weir_error error;
    tdelete(lookup, &session->lookups, compare_names);
    session->lookup_count--;
    sum_up(lookup, &record);
    remember(lookup, &record);
    int reason = session->failure;
    if (reason)
        weir_error_set(&error, reason, "DNS");
    else
        lookup_error(record.status, &error);
    for (struct waiter *waiter = STAILQ_FIRST(&lookup->waiters), *next; waiter; waiter = next) {
        next = STAILQ_NEXT(waiter, link);
        tell(lookup, waiter, record.count ? NULL : &error);
        weir_free(waiter);
    }
    free_lookup(lookup);
}

void lookup_end_all(struct session *session)
{
    TAILQ_INIT(&session->with_news);
    while (session->lookups) {
        struct lookup *root = *(struct lookup **)session->lookups;
        end_queries(root, ARES_EDESTRUCTION);
        finish(root);
    }
}

void lookup_tell_news(struct session *session)
{
    /* What the callbacks ask for waits for the next turn, or one that kept asking would hold the loop. */
    struct lookup_list due = TAILQ_HEAD_INITIALIZER(due);
    TAILQ_CONCAT(&due, &session->with_news, link);
    for (struct lookup *lookup = TAILQ_FIRST(&due), *next; lookup; lookup = next) {
        next = TAILQ_NEXT(lookup, link);
        lookup->has_news = false;
        if (name_has_no_address(lookup) && ask_about_next_name(lookup))
            continue;
        if (lookup->queries[IPV6].done && lookup->queries[IPV4].done) {
            finish(lookup);
            continue;
        }
        struct waiter *waiter;
        STAILQ_FOREACH (waiter, &lookup->waiters, link)
            tell(lookup, waiter, NULL);
    }
}
