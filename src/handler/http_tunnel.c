/* http_tunnel.c: the client's side of HTTP CONNECT (RFC 9110, section 9.3.6).
 * The reply is read a line at a time. Only its status matters: a success has no body, whatever it claims. */
#include "handler/tunnel.h"
#include "support/ascii.h"
#include "support/base64.h"

#include <stdio.h>
#include <string.h>

enum { MAX_HEAD_BYTES = 64 * 1024, MAX_QUOTED_BYTES = 60 };

struct http_tunnel {
    struct tunnel tunnel;
    size_t head_bytes; /* consumed, interim replies included */
    size_t scanned;    /* of the unfinished line */
    int status;        /* 0 before the status line */
};

static int added(weir_ctx *ctx)
{
    struct tunnel *tunnel = weir_ctx_state(ctx);
    int err = tunnel_init(ctx, "HTTP");
    if (!err && strchr(tunnel->username, ':')) /* RFC 7617, section 2 */
        return weir_ctx_fail(ctx, WEIR_EINVAL, "HTTP tunnel: a username cannot hold a colon");
    return err;
}

static int active(weir_ctx *ctx)
{
    struct tunnel *tunnel = weir_ctx_state(ctx);
    char login[sizeof tunnel->username + sizeof tunnel->password];
    char request[2 * sizeof tunnel->authority + 2 * sizeof login];
    char *end = request + snprintf(request, sizeof request, "CONNECT %s HTTP/1.1\r\nHost: %s\r\n",
                                   tunnel->authority, tunnel->authority);
    if (*tunnel->username) {
        int len = snprintf(login, sizeof login, "%s:%s", tunnel->username, tunnel->password);
        end = stpcpy(end, "Proxy-Authorization: Basic ");
        end = stpcpy(base64_put(end, login, (size_t)len), "\r\n");
    }
    end = stpcpy(end, "\r\n");
    return tunnel_begin(ctx, request, (size_t)(end - request));
}

/* The code in "HTTP/1.x NNN[ reason]", or 0. */
static int parse_status(const weir_bytes *line)
{
    const uint8_t *text = line->data;
    if (line->len < 12 || !weir_bytes_starts_with(line, "HTTP/1.", 7) || !ascii_is_digit(text[7]) ||
        text[8] != ' ' || (line->len > 12 && text[12] != ' '))
        return 0;
    uint64_t status;
    return ascii_parse_decimal(text + 9, 3, &status) && status >= 100 ? (int)status : 0;
}

static int take_status_line(weir_ctx *ctx, struct http_tunnel *http, const weir_bytes *line)
{
    int status = parse_status(line);
    http->status = status;
    if (status && status < 300 && status != 101)
        return 0;
    int code = status == 401 || status == 403 || status == 407 ? -EACCES
               : status >= 300                                 ? -ECONNREFUSED
                                                               : WEIR_EPROTO;
    return tunnel_fail(ctx, code, "the proxy answered \"%.*s\"",
                       (int)(line->len < MAX_QUOTED_BYTES ? line->len : MAX_QUOTED_BYTES),
                       (const char *)line->data);
}

static int decode(weir_ctx *ctx, weir_bytes *input)
{
    struct http_tunnel *http = weir_ctx_state(ctx);
    size_t newline = weir_bytes_find_byte(input, http->scanned, '\n');
    http->scanned = newline == WEIR_NOT_FOUND ? input->len : newline;
    if (http->head_bytes + http->scanned >= MAX_HEAD_BYTES)
        return tunnel_fail(ctx, WEIR_ETOOLONG, "the reply's head is over 64 KiB");
    if (newline == WEIR_NOT_FOUND)
        return 0;

    weir_bytes line = weir_bytes_take(input, newline + 1);
    http->head_bytes += line.len;
    http->scanned = 0;
    line.len -= newline && line.data[newline - 1] == '\r' ? 2 : 1;
    if (line.len)
        return http->status ? 0 : take_status_line(ctx, http, &line);
    if (http->status / 100 == 2)
        return tunnel_open(ctx);
    http->status = 0;
    return 0;
}

weir_stage weir_http_tunnel(const weir_tunnel_options *options)
{
    static const weir_handler handler =
        WEIR_HANDLER(.name = "http_tunnel", .state_size = sizeof(struct http_tunnel), .added = added,
                     .active = active, .decode = decode, TUNNEL_HOOKS);
    return weir_stage_of(&handler, options);
}
