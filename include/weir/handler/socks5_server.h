/* socks5_server.h: the proxy's side of SOCKS5 CONNECT (RFC 1928), with passwords (RFC 1929). */
#ifndef WEIR_HANDLER_SOCKS5_SERVER_H
#define WEIR_HANDLER_SOCKS5_SERVER_H

#include <weir/bootstrap/resolver.h>
#include <weir/channel/handler.h>
#include <weir/transport/io.h>

WEIR_BEGIN_DECLS

/** The hooks run on the client's loop. `resolver` is not copied, and must outlive the channel. */
typedef struct weir_socks5_server_options {
    size_t struct_size;
    /** Says whether a login is right. Default: none is asked for. */
    bool (*authenticate)(weir_channel *client, const weir_bytes *user, const weir_bytes *password,
                         void *arg) WEIR_ZERO;
    /** Says whether the client may reach `target`, which may be a name that is not yet resolved. Default:
     * any. */
    bool (*permit)(weir_channel *client, const weir_endpoint *target, void *arg) WEIR_ZERO;
    void *arg WEIR_ZERO;
    const weir_resolver *resolver
        WEIR_ZERO; /**< To keep names from leading to some addresses, drop those here. */
    uint64_t handshake_timeout_ms WEIR_ZERO; /**< Until the client's request. Default: 10 s. */
    uint64_t connect_timeout_ms WEIR_ZERO;   /**< Default: that of weir_connect. */
    /** For connections to targets, and must outlast the stage. Only keepalive finds one that has died
     * silently. */
    const weir_socket_options *socket WEIR_ZERO;
} weir_socks5_server_options;
WEIR_ENDS_WITH(weir_socks5_server_options, socket);
#define WEIR_SOCKS5_SERVER(...) WEIR_OPTIONS(weir_socks5_server_options, __VA_ARGS__)

/**
 * The last stage of a client's pipeline. It connects to the target, joins the two by weir_relay, and removes
 * itself. A failure gets the reply code of its cause, and closes the channel. Input that is not SOCKS5 is
 * WEIR_EPROTO.
 *
 * Thread: any.
 */
weir_stage weir_socks5_server(const weir_socks5_server_options *options);

WEIR_END_DECLS
#endif
