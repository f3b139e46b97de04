/* tunnel.h: reaches a server through a SOCKS5 or an HTTP proxy.
 *
 * Connect to the proxy, and add one of these stages first. Later handlers become active once the tunnel is
 * up, and the stage then removes itself. Until then it holds their writes, markers, shutdown and close.
 * Stages can follow each other, to pass through several proxies.
 *
 * A failure is an error event, and aborts the channel:
 * - -EACCES: the proxy wants other credentials, or forbids the target.
 * - -ECONNREFUSED: the proxy could not connect. SOCKS5 may also say -EHOSTUNREACH or -ENETUNREACH.
 * - WEIR_EPROTO: the reply is not of this protocol; or WEIR_ETRUNCATED, WEIR_ETOOLONG or WEIR_ETIMEDOUT. */
#ifndef WEIR_HANDLER_TUNNEL_H
#define WEIR_HANDLER_TUNNEL_H

#include <weir/channel/handler.h>

WEIR_BEGIN_DECLS

/** Checked and copied when the stage is added, which fails with WEIR_EINVAL or WEIR_ENOMEM. */
typedef struct weir_tunnel_options {
    size_t struct_size;
    const char *target WEIR_ZERO;   /**< "host:port". A name is resolved by the proxy. */
    const char *username WEIR_ZERO; /**< Up to 255 bytes. Both protocols send credentials unencrypted. */
    const char *password WEIR_ZERO; /**< Up to 255 bytes. */
    uint64_t timeout_ms WEIR_ZERO;  /**< For the proxy's part, within the connect's own. Default: 30 s. */
} weir_tunnel_options;
WEIR_ENDS_WITH(weir_tunnel_options, timeout_ms);
#define WEIR_TUNNEL(...) WEIR_OPTIONS(weir_tunnel_options, __VA_ARGS__)

/** SOCKS5 (RFC 1928), with no authentication or with a password (RFC 1929). Thread: any. */
weir_stage weir_socks5_tunnel(const weir_tunnel_options *options);

/** HTTP/1.1 CONNECT, with Basic authentication. The reply's head may take 64 KiB. Thread: any. */
weir_stage weir_http_tunnel(const weir_tunnel_options *options);

WEIR_END_DECLS
#endif
