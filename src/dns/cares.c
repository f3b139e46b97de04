/* cares.c: see cares.h. */
#include "dns/cares.h"

#include <limits.h>
#include <string.h>
#include <weir/loop/watcher.h>

#ifndef ARES_OPT_QUERY_CACHE
#define ARES_OPT_QUERY_CACHE (1 << 21)
#endif

#if ARES_VERSION < 0x012200
enum { ARES_FD_EVENT_READ = 1, ARES_FD_EVENT_WRITE = 2, ARES_PROCESS_FLAG_SKIP_NON_FD = 1 };
typedef struct {
    ares_socket_t fd;
    unsigned events;
} ares_fd_events_t;
int ares_process_fds(ares_channel channel, const ares_fd_events_t *events, size_t count, unsigned flags);
#endif
#pragma weak ares_process_fds

enum { DAY_MS = 24 * 60 * 60 * 1000 };

int cares_open(struct ares_addr_port_node server, ares_sock_state_cb changed, void *arg,
               ares_channel *channel)
{
    /* A newer library finds its cache's lifetime, which is to be 0, past the end of an older struct. */
    struct {
        struct ares_options options;
        char newer_fields[128];
    } roomy;
    memset(&roomy, 0, sizeof roomy);
    roomy.options.flags = ARES_FLAG_NOSEARCH | ARES_FLAG_NOALIASES | ARES_FLAG_NOCHECKRESP;
    roomy.options.timeout = DAY_MS;
    roomy.options.tries = 1;
    roomy.options.lookups = (char[]){"b"};
    roomy.options.resolvconf_path = (char[]){"/dev/null"};
    roomy.options.sock_state_cb = changed;
    roomy.options.sock_state_cb_data = arg;
    int status = ares_init_options(channel, &roomy.options,
                                   ARES_OPT_FLAGS | ARES_OPT_TIMEOUTMS | ARES_OPT_TRIES | ARES_OPT_LOOKUPS |
                                       ARES_OPT_RESOLVCONF | ARES_OPT_SOCK_STATE_CB | ARES_OPT_QUERY_CACHE);
    if (status)
        return status;
    server.next = NULL;
    status = ares_set_servers_ports(*channel, &server);
    if (status)
        ares_destroy(*channel);
    return status;
}

void cares_process(ares_channel channel, int fd, unsigned ready)
{
    bool reads = ready & WEIR_READABLE, writes = ready & WEIR_WRITABLE;
    ares_fd_events_t event = {fd, (reads ? ARES_FD_EVENT_READ : 0) | (writes ? ARES_FD_EVENT_WRITE : 0)};
    /* Only this call, of 1.34, keeps a c-ares that ignores our timeout from giving queries up. */
    if (ares_process_fds)
        ares_process_fds(channel, &event, 1, ARES_PROCESS_FLAG_SKIP_NON_FD);
    else
        ares_process_fd(channel, reads ? fd : ARES_SOCKET_BAD, writes ? fd : ARES_SOCKET_BAD);
}

/* One with its top bit set counts as 0 (RFC 2181, section 8). Some versions report that as INT_MAX. */
unsigned cares_ttl(int ttl)
{
    return ttl < 0 || ttl == INT_MAX ? 0 : (unsigned)ttl;
}
