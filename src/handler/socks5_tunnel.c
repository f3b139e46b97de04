/* socks5_tunnel.c: the client's side of SOCKS5 CONNECT (RFC 1928), with passwords (RFC 1929). */
#include "handler/socks5.h"
#include "handler/tunnel.h"

#include <string.h>

struct socks5 {
    struct tunnel tunnel;
    enum { AWAIT_METHOD, AWAIT_LOGIN, AWAIT_REPLY } step;
};

static uint8_t *put_counted(uint8_t *to, const char *text)
{
    size_t len = strlen(text);
    *to++ = (uint8_t)len;
    return mempcpy(to, text, len);
}

static int send_login(weir_ctx *ctx, struct socks5 *socks)
{
    uint8_t request[3 + 2 * TUNNEL_MAX_CREDENTIAL] = {PASSWORD_VERSION};
    uint8_t *end = put_counted(put_counted(request + 1, socks->tunnel.username), socks->tunnel.password);
    socks->step = AWAIT_LOGIN;
    return tunnel_send(ctx, request, (size_t)(end - request));
}

static int send_connect(weir_ctx *ctx, struct socks5 *socks)
{
    const weir_endpoint *target = &socks->tunnel.target;
    uint8_t request[7 + sizeof target->host] = {VERSION, COMMAND_CONNECT, 0};
    uint8_t *end = request + 4;
    if (target->address.len == 0) {
        request[3] = ADDRESS_NAME;
        end = put_counted(end, target->host);
    } else {
        end = socks5_put_ip(request + 3, &target->address);
    }
    end += weir_number_store(end, WEIR_BE16, target->port);
    socks->step = AWAIT_REPLY;
    return tunnel_send(ctx, request, (size_t)(end - request));
}

static int take_method(weir_ctx *ctx, struct socks5 *socks, uint8_t method)
{
    bool has_login = *socks->tunnel.username;
    if (method == METHOD_NONE)
        return send_connect(ctx, socks);
    if (method == METHOD_PASSWORD && has_login)
        return send_login(ctx, socks);
    if (method == METHOD_PASSWORD || method == METHOD_UNACCEPTABLE)
        return tunnel_fail(ctx, -EACCES, "the proxy wants %s",
                           has_login ? "another kind of authentication" : "credentials");
    return tunnel_fail(ctx, WEIR_EPROTO, "the proxy chose method %u, which was not offered", method);
}

/* The reply to a connect ends with an address of the proxy's, which is of no use here. */
static int take_success(weir_ctx *ctx, weir_bytes *input)
{
    if (input->len < 5)
        return 0;
    uint8_t type = input->data[3];
    if (type != ADDRESS_IPV4 && type != ADDRESS_IPV6 && type != ADDRESS_NAME)
        return tunnel_fail(ctx, WEIR_EPROTO, "the reply has an address of type %u", type);
    size_t address_len = type == ADDRESS_IPV4 ? 4 : type == ADDRESS_IPV6 ? 16 : 1U + input->data[4];
    if (input->len < 4 + address_len + 2)
        return 0;
    weir_bytes_skip(input, 4 + address_len + 2);
    return tunnel_open(ctx);
}

static int decode(weir_ctx *ctx, weir_bytes *input)
{
    struct socks5 *socks = weir_ctx_state(ctx);
    if (input->len < 2)
        return 0;
    uint8_t version = input->data[0], verdict = input->data[1];
    /* Some proxies answer a login with the version of SOCKS, rather than that of the login. */
    if (version != VERSION && !(socks->step == AWAIT_LOGIN && version == PASSWORD_VERSION))
        return tunnel_fail(ctx, WEIR_EPROTO, "the reply is not SOCKS5: it begins with byte 0x%02x", version);
    switch (socks->step) {
    case AWAIT_METHOD:
        weir_bytes_skip(input, 2);
        return take_method(ctx, socks, verdict);
    case AWAIT_LOGIN:
        weir_bytes_skip(input, 2);
        return verdict ? tunnel_fail(ctx, -EACCES, "the proxy refused the credentials")
                       : send_connect(ctx, socks);
    case AWAIT_REPLY:
        break;
    }
    return verdict ? tunnel_fail(ctx, socks5_reply_error(verdict), "the proxy answered %u", verdict)
                   : take_success(ctx, input);
}

static int added(weir_ctx *ctx)
{
    return tunnel_init(ctx, "SOCKS5");
}

static int active(weir_ctx *ctx)
{
    struct socks5 *socks = weir_ctx_state(ctx);
    uint8_t methods = *socks->tunnel.username ? 2 : 1;
    const uint8_t greeting[] = {VERSION, methods, METHOD_NONE, METHOD_PASSWORD};
    return tunnel_begin(ctx, greeting, 2U + methods);
}

weir_stage weir_socks5_tunnel(const weir_tunnel_options *options)
{
    static const weir_handler handler =
        WEIR_HANDLER(.name = "socks5_tunnel", .state_size = sizeof(struct socks5), .added = added,
                     .active = active, .decode = decode, TUNNEL_HOOKS);
    return weir_stage_of(&handler, options);
}
