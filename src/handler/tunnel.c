/* tunnel.c: holds a pipeline's output back while a proxy is asked for a tunnel. */
#include "handler/tunnel.h"

#include <stdio.h>
#include <string.h>
#include <weir/channel/channel.h>
#include <weir/channel/pipeline.h>

enum { DEFAULT_TIMEOUT_MS = 30000 };

static bool copy_credential(char *to, const char *text)
{
    return snprintf(to, TUNNEL_MAX_CREDENTIAL + 1, "%s", text ? text : "") <= TUNNEL_MAX_CREDENTIAL;
}

int tunnel_init(weir_ctx *ctx, const char *protocol)
{
    struct tunnel *tunnel = weir_ctx_state(ctx);
    weir_endpoint *target = &tunnel->target;
    weir_tunnel_options options;
    weir_error error;
    if (weir_options_copy(&options, sizeof options, weir_ctx_arg(ctx)) || !options.target)
        return weir_ctx_fail(ctx, WEIR_EINVAL, "%s tunnel: it needs WEIR_TUNNEL options with a target",
                             protocol);
    if (weir_endpoint_parse(options.target, target, &error)) {
        *strrchr(error.message, ':') = '\0'; /* weir_ctx_fail adds the code's words again */
        return weir_ctx_fail(ctx, error.code, "%s tunnel: %s", protocol, error.message);
    }
    if (target->port == 0)
        return weir_ctx_fail(ctx, WEIR_EINVAL, "%s tunnel: the target \"%s\" needs a host and a port",
                             protocol, options.target);
    if (!copy_credential(tunnel->username, options.username) ||
        !copy_credential(tunnel->password, options.password))
        return weir_ctx_fail(ctx, WEIR_EINVAL, "%s tunnel: a credential is over 255 bytes", protocol);
    if (*tunnel->password && !*tunnel->username)
        return weir_ctx_fail(ctx, WEIR_EINVAL, "%s tunnel: a password needs a username", protocol);

    if (target->address.len)
        snprintf(tunnel->authority, sizeof tunnel->authority, "%s", weir_address_text(&target->address).text);
    else
        snprintf(tunnel->authority, sizeof tunnel->authority, "%s:%u", target->host, target->port);
    tunnel->protocol = protocol;
    tunnel->timeout_ms = options.timeout_ms ? options.timeout_ms : DEFAULT_TIMEOUT_MS;
    return 0;
}

int tunnel_fail(weir_ctx *ctx, int code, const char *format, ...)
{
    struct tunnel *tunnel = weir_ctx_state(ctx);
    if (tunnel->settled)
        return 0;
    weir_error error;
    va_list arguments;
    va_start(arguments, format);
    weir_error_vset(&error, code, format, arguments);
    va_end(arguments);
    weir_error_prefix(&error, "%s tunnel to %s", tunnel->protocol, tunnel->authority);
    weir_ctx_fire_error(ctx, &error);
    tunnel->settled = true;
    weir_channel_abort(weir_ctx_channel(ctx), code);
    return 0;
}

int tunnel_send(weir_ctx *ctx, const void *request, size_t len)
{
    int err = weir_ctx_write_data(ctx, request, len);
    if (!err)
        err = weir_ctx_flush(ctx);
    return err ? tunnel_fail(ctx, err, "sending the request") : 0;
}

int tunnel_begin(weir_ctx *ctx, const void *request, size_t len)
{
    struct tunnel *tunnel = weir_ctx_state(ctx);
    weir_ctx_start_timer(ctx, tunnel->timeout_ms);
    tunnel_send(ctx, request, len);
    return WEIR_PENDING;
}

static int send_held(weir_ctx *ctx, struct tunnel *tunnel)
{
    int err = 0;
    for (weir_msg msg; !err && weir_msg_queue_pop(&tunnel->held, &msg);) {
        err = weir_ctx_write(ctx, msg);
        weir_msg_release(&msg);
    }
    weir_ctx_set_held(ctx, 0);
    if (!err && tunnel->holds_flush)
        err = weir_ctx_flush(ctx);
    if (!err && tunnel->holds_shutdown)
        err = weir_ctx_shutdown(ctx);
    if (!err && tunnel->holds_close)
        err = weir_ctx_close(ctx);
    return err;
}

int tunnel_open(weir_ctx *ctx)
{
    struct tunnel *tunnel = weir_ctx_state(ctx);
    int err = send_held(ctx, tunnel);
    if (err)
        return tunnel_fail(ctx, err, "sending what was written early");
    tunnel->settled = true;
    weir_ctx_fire_active(ctx);
    weir_pipeline_remove(ctx);
    return 0;
}

int tunnel_timer(weir_ctx *ctx)
{
    return tunnel_fail(ctx, WEIR_ETIMEDOUT, "waiting for the proxy");
}

void tunnel_removed(weir_ctx *ctx)
{
    struct tunnel *tunnel = weir_ctx_state(ctx);
    weir_msg_queue_clear(&tunnel->held);
    explicit_bzero(tunnel->password, sizeof tunnel->password);
}

int tunnel_input_end(weir_ctx *ctx)
{
    struct tunnel *tunnel = weir_ctx_state(ctx);
    return tunnel->settled ? weir_ctx_fire_input_end(ctx)
                           : tunnel_fail(ctx, WEIR_ETRUNCATED, "the proxy closed the connection");
}

int tunnel_write(weir_ctx *ctx, weir_msg msg)
{
    struct tunnel *tunnel = weir_ctx_state(ctx);
    if (tunnel->settled)
        return weir_ctx_write(ctx, msg);
    if (tunnel->holds_close || (tunnel->holds_shutdown && weir_msg_size(msg)))
        return WEIR_ECLOSED;
    int err = weir_msg_queue_push(&tunnel->held, msg);
    weir_ctx_set_held(ctx, tunnel->held.size_bytes + weir_msg_queue_overhead_bytes(&tunnel->held));
    return err;
}

int tunnel_flush(weir_ctx *ctx)
{
    struct tunnel *tunnel = weir_ctx_state(ctx);
    tunnel->holds_flush = true;
    return tunnel->settled ? weir_ctx_flush(ctx) : 0;
}

int tunnel_shutdown(weir_ctx *ctx)
{
    struct tunnel *tunnel = weir_ctx_state(ctx);
    tunnel->holds_shutdown = true;
    return tunnel->settled ? weir_ctx_shutdown(ctx) : 0;
}

int tunnel_close(weir_ctx *ctx)
{
    struct tunnel *tunnel = weir_ctx_state(ctx);
    tunnel->holds_close = true;
    /* With nothing to send, there is no reason to wait for the tunnel. */
    return tunnel->settled || tunnel->held.count == 0 ? weir_ctx_close(ctx) : 0;
}
