/* dial.c: makes one connection for an origin: to the server or its proxy, then the tunnel, TLS and protocol.
 */
#include "http/client/connection.h"

#include <stdio.h>
#include <weir/base/log.h>
#include <weir/base/memory.h>
#include <weir/handler/tunnel.h>
#ifdef WEIR_WITH_TLS
#include <weir/tls.h>
#endif

static const char *server_address(const struct http_origin *origin)
{
    return *origin->key.address ? origin->key.address : origin->name;
}

static const char *tls_name(const struct http_origin *origin, const struct http_host *host)
{
    return *origin->key.tls_name ? origin->key.tls_name : host->text;
}

/* Whether the proxy reads each request and passes it on. Many allow tunnels to the port of https alone. */
static bool is_forwarded(const struct http_origin *origin)
{
    const struct http_origin_key *key = &origin->key;
    return origin->proxy && origin->proxy->kind == PROXY_HTTP && !key->secure && !key->needs_tunnel &&
           !*key->address && key->protocols == PROTOCOLS_HTTP1;
}

static int add_multiplexer(weir_channel *channel, struct http_origin *origin,
                           const weir_http_multiplexer *multiplexer)
{
    int err = multiplexer->start(channel, origin->client->options.codec, multiplexer->arg);
    return err ? err : http_multiplexed_add(channel, origin, multiplexer);
}

static int add_protocol(weir_channel *channel, struct http_origin *origin, bool multiplexes)
{
    const weir_http_client_options *options = &origin->client->options;
    if (multiplexes)
        return add_multiplexer(channel, origin, options->multiplexer);
    int err = weir_pipeline_add(channel, weir_http_client_codec(options->codec));
    if (!err && is_forwarded(origin))
        err = weir_pipeline_add(channel, http_forwarder(origin));
    return err ? err : http_connection_add(channel, origin);
}

#ifdef WEIR_WITH_TLS
/* Runs once the handshake is over. */
static int add_agreed_protocol(weir_ctx *ctx)
{
    struct http_origin *origin = weir_ctx_arg(ctx);
    weir_channel *channel = weir_ctx_channel(ctx);
    const char *alpn = origin->client->multiplexer.alpn;
    bool multiplexes = alpn && origin->key.protocols != PROTOCOLS_HTTP1 && weir_tls_negotiated(channel, alpn);
    if (!multiplexes && origin->key.protocols == PROTOCOLS_MULTIPLEXED)
        return weir_ctx_fail(ctx, -EPROTONOSUPPORT, "the server does not agree to speak %s", alpn);
    int err = add_protocol(channel, origin, multiplexes);
    return err ? err : weir_pipeline_remove(ctx);
}

static int add_tls(weir_channel *channel, struct http_origin *origin)
{
    static const weir_handler chooser = WEIR_HANDLER(.name = "http-chooser", .active = add_agreed_protocol);
    const weir_http_client *client = origin->client;
    struct http_host host = http_origin_host(origin);
    weir_tls_client_options tls =
        WEIR_TLS_CLIENT(.config = client->options.tls, .host = tls_name(origin, &host));
    if (client->options.multiplexer && origin->key.protocols != PROTOCOLS_BOTH)
        tls.alpn = origin->key.protocols == PROTOCOLS_HTTP1 ? "http/1.1" : client->multiplexer.alpn;
    return weir_pipeline_add(channel, weir_tls_client(&tls), weir_stage_of(&chooser, origin));
}
#endif

static int add_tunnel(weir_channel *channel, const struct http_origin *origin)
{
    const struct http_proxy *proxy = origin->proxy;
    weir_tunnel_options tunnel = WEIR_TUNNEL(.target = server_address(origin), .username = proxy->username,
                                             .password = proxy->password, .timeout_ms = WEIR_UNLIMITED);
    return weir_pipeline_add(channel, proxy->kind == PROXY_HTTP ? weir_http_tunnel(&tunnel)
                                                                : weir_socks5_tunnel(&tunnel));
}

static int set_up(weir_channel *channel, void *arg)
{
    struct http_dial *dial = arg;
    struct http_origin *origin = dial->origin;
    dial->phase = WEIR_HTTP_HANDSHAKING;
    int err = origin->proxy && !is_forwarded(origin) ? add_tunnel(channel, origin) : 0;
    if (err)
        return err;
#ifdef WEIR_WITH_TLS
    if (origin->key.secure)
        return add_tls(channel, origin);
#endif
    return add_protocol(channel, origin, origin->key.protocols == PROTOCOLS_MULTIPLEXED);
}

static int set_up_http3(weir_channel *channel, void *arg)
{
    const struct http_dial *dial = arg;
    return add_multiplexer(channel, dial->origin, &dial->origin->client->http3.multiplexer);
}

static void connected(weir_channel *channel, const weir_error *error, void *arg)
{
    struct http_dial *dial = arg;
    struct http_origin *origin = dial->origin;
    LIST_REMOVE(dial, in_origin);
    if (dial->is_trial)
        http_alternative_end_trial(origin);
    else
        origin->dial_count--;
    if (channel) {
        http_origin_take_connection(origin, channel);
    } else if (dial->is_trial) {
        weir_log_limited(WEIR_LOG_DEBUG, "HTTP/3 gives way to TCP: %s", error->message);
        http_alternative_note_failure(origin);
    } else {
        weir_error named = *error;
        if (origin->proxy)
            weir_error_prefix(&named, "proxy for %s", origin->name);
        http_origin_take_failure(dial, &named);
    }
    weir_attempt_release(dial->attempt);
    weir_channel_release(dial->connection);
    weir_free(dial);
    http_origin_serve(origin);
    http_origin_leave(origin);
}

static int connect_http3(struct http_dial *dial, weir_client_options *client, weir_error *error)
{
    const struct http_origin *origin = dial->origin;
    const weir_http_client_options *options = &origin->client->options;
    if (!origin->key.secure || origin->proxy)
        return weir_error_set(error, WEIR_ENOTSUP, "connect to %s: HTTP/3 needs https, and no proxy",
                              origin->name);
    struct http_host host = http_origin_host(origin);
    client->setup = set_up_http3;
    client->socket = NULL; /* Those options are TCP's. */
    return options->http3->connect(client, options->tls, tls_name(origin, &host), &dial->connection, error,
                                   options->http3->multiplexer.arg);
}

static int start(struct http_origin *origin, const char *address, bool is_trial, weir_error *error)
{
    const weir_http_client_options *options = &origin->client->options;
    struct http_dial *dial = weir_malloc(sizeof *dial);
    if (!dial)
        return weir_error_set(error, WEIR_ENOMEM, "connect to %s", origin->name);
    *dial = (struct http_dial){.origin = origin,
                               .completed = origin->completed,
                               .phase = WEIR_HTTP_CONNECTING,
                               .is_trial = is_trial};
    weir_channel_options channel = WEIR_CHANNEL(.outlasts_drain = true);
    weir_client_options client =
        WEIR_CLIENT(.address = address, .setup = set_up, .done = connected, .arg = dial,
                    .loop = options->loop, .channel = &channel, .socket = options->socket,
                    .resolver = options->resolver,
                    .timeout_ms = MAX(options->connect_timeout_ms, origin->connect_timeout_ms));
    int err = is_trial || origin->key.protocols == PROTOCOLS_HTTP3
                  ? connect_http3(dial, &client, error)
                  : weir_connect(&client, &dial->attempt, error);
    if (err) {
        weir_free(dial);
        return err;
    }
    LIST_INSERT_HEAD(&origin->dials, dial, in_origin);
    origin->dial_count += !is_trial;
    origin->users++;
    return 0;
}

int http_dial_start(struct http_origin *origin, weir_error *error)
{
    return start(origin, origin->proxy ? origin->proxy->address : server_address(origin), false, error);
}

int http_dial_start_trial(struct http_origin *origin, uint16_t port)
{
    char address[sizeof(struct http_host) + sizeof "[]:65535"];
    snprintf(address, sizeof address, "%.*s:%u", (int)origin->key.host.len, origin->name, port);
    return start(origin, address, true, NULL);
}

void http_dial_cancel(struct http_dial *dial)
{
    if (dial->connection)
        weir_channel_abort(dial->connection, WEIR_ECANCELED);
    weir_attempt_cancel(dial->attempt);
}
