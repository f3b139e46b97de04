/* caller.c: learns who a connection's client is. That takes a system call, so the connection keeps it. */
#include "http/proxy/heads.h"

#include <stdio.h>
#include <weir/base/memory.h>
#include <weir/channel/attribute.h>
#include <weir/channel/carrier.h>
#ifdef WEIR_WITH_TLS
#include <weir/tls.h>
#endif

static const weir_attribute caller_key = WEIR_ATTRIBUTE(.name = "HTTP caller", .release = weir_free);

/* A client may claim any scheme, so only the connection is asked. */
static bool has_tls(weir_channel *connection)
{
#ifdef WEIR_WITH_TLS
    weir_tls_info info = WEIR_TLS_INFO;
    return weir_tls_get_info(connection, &info) != WEIR_ENOENT;
#else
    return false;
#endif
}

const struct http_caller *http_caller_of(weir_channel *channel, int version)
{
    struct http_caller *caller = weir_channel_attribute(channel, &caller_key);
    if (caller)
        return caller;
    weir_channel *connection =
        version >= 20 && weir_channel_parent(channel) ? weir_channel_parent(channel) : channel;
    caller = weir_malloc(sizeof *caller);
    if (!caller || weir_channel_set_attribute(connection, &caller_key, caller)) {
        weir_free(caller);
        return NULL;
    }
    weir_address peer;
    weir_address_string host = {"unknown"};
    if (weir_channel_peer_address(connection, &peer) == 0 && peer.len && peer.as.any.sa_family != AF_UNIX)
        host = weir_address_host(&peer);
    /* An IPv6 address's zone means nothing on another host. */
    caller->host_len = strcspn(host.text, "%");
    snprintf(caller->host, sizeof caller->host, "%.*s", (int)caller->host_len, host.text);
    caller->is_secure = has_tls(connection);
    return caller;
}
