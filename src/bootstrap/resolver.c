/* resolver.c: the default resolver, which calls getaddrinfo on an executor. */
#include "loop/loop.h"
#include "support/localhost.h"
#include "support/util.h"

#include <netdb.h>
#include <pthread.h>
#include <string.h>
#include <strings.h>
#include <weir/base/memory.h>
#include <weir/bootstrap/resolver.h>

enum { MAX_ADDRESSES = 64, SHARED_THREADS = 16 };

struct lookup {
    weir_resolved *resolved;
    void *arg;
    struct network *network;
    weir_address *addresses;
    size_t count;
    int verdict; /* getaddrinfo's */
    char host[];
};

/* It is never freed: nothing can tell that a process has made its last look-up. */
static int shared_executor(weir_executor **executor)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static weir_executor *shared;
    int err = 0;
    pthread_mutex_lock(&lock);
    if (!shared)
        err = weir_executor_new(&WEIR_EXECUTOR(.name = "weir-dns", .threads = SHARED_THREADS), &shared, NULL);
    *executor = shared;
    pthread_mutex_unlock(&lock);
    return err;
}

static int copy_addresses(struct lookup *lookup, const struct addrinfo *first)
{
    size_t count = 0;
    for (const struct addrinfo *info = first; info && count < MAX_ADDRESSES; info = info->ai_next)
        count++;
    lookup->addresses = weir_calloc(count, sizeof *lookup->addresses);
    if (!lookup->addresses)
        return WEIR_ENOMEM;
    for (const struct addrinfo *info = first; lookup->count < count; info = info->ai_next) {
        weir_address *address = &lookup->addresses[lookup->count++];
        address->len = MIN(info->ai_addrlen, sizeof address->as);
        memcpy(&address->as, info->ai_addr, address->len);
    }
    return 0;
}

static int look_up(void *arg)
{
    struct lookup *lookup = arg;
    struct addrinfo *found, hints = {.ai_socktype = SOCK_STREAM};
    int verdict = getaddrinfo(lookup->host, NULL, &hints, &found);
    if (verdict == EAI_MEMORY)
        return WEIR_ENOMEM;
    if (verdict == EAI_SYSTEM && errno)
        return -errno;
    lookup->verdict = verdict;
    if (verdict)
        return WEIR_ERESOLVE;
    int err = copy_addresses(lookup, found);
    freeaddrinfo(found);
    return err;
}

static int ask_network(void *arg)
{
    struct lookup *lookup = arg;
    lookup->count = 2;
    lookup->addresses = weir_calloc(lookup->count, sizeof *lookup->addresses);
    if (!lookup->addresses)
        return WEIR_ENOMEM;
    int err = lookup->network->resolve(lookup->network, lookup->host, lookup->addresses);
    lookup->verdict = err ? EAI_NONAME : 0;
    return err;
}

static void deliver(struct lookup *lookup, const weir_address *addresses, size_t count, int status)
{
    weir_error error;
    weir_resolution answer = {.addresses = addresses, .count = count};
    if (status) {
        weir_error_set(&error, status, "%s", lookup->verdict ? gai_strerror(lookup->verdict) : "getaddrinfo");
        answer = (weir_resolution){.error = &error};
    }
    lookup->resolved(lookup->arg, &answer);
    weir_free(lookup->addresses);
    weir_free(lookup);
}

static void looked_up(void *arg, int status)
{
    struct lookup *lookup = arg;
    deliver(lookup, lookup->addresses, lookup->count, status);
}

/* IPv4 goes first, since that is where a server that was told "localhost" listens. */
static void answer_loopback(void *arg, int status)
{
    const weir_address addresses[] = {
        {sizeof(struct sockaddr_in), {.ipv4 = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}}}},
        {sizeof(struct sockaddr_in6), {.ipv6 = {.sin6_family = AF_INET6, .sin6_addr = in6addr_loopback}}},
    };
    deliver(arg, addresses, COUNT_OF(addresses), status);
}

int weir_system_resolve(void *executor, weir_loop *loop, const char *host, weir_resolved *resolved,
                        void *resolved_arg)
{
    size_t size = strlen(host) + 1;
    struct lookup *lookup = weir_calloc(1, sizeof *lookup + size);
    if (!lookup)
        return WEIR_ENOMEM;
    lookup->resolved = resolved;
    lookup->arg = resolved_arg;
    lookup->network = loop_core(loop)->network;
    memcpy(lookup->host, host, size);

    int err;
    weir_executor *threads = executor;
    if (is_localhost(host))
        err = weir_loop_post(loop, answer_loopback, lookup);
    else if (threads || (err = shared_executor(&threads)) == 0)
        err = weir_loop_offload(loop, threads, lookup->network->resolve ? ask_network : look_up, looked_up,
                                lookup);
    if (err)
        weir_free(lookup);
    return err;
}
