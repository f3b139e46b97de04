/* tunnel.h: what the SOCKS5 and HTTP tunnels share: their options, and holding output until they are up. */
#ifndef HANDLER_TUNNEL_H
#define HANDLER_TUNNEL_H

#include <weir/base/address.h>
#include <weir/channel/context.h>
#include <weir/handler/tunnel.h>

enum { TUNNEL_MAX_CREDENTIAL = 255 };

/* The first member of such a handler's state. */
struct tunnel {
    const char *protocol; /* for messages */
    weir_endpoint target;
    char authority[sizeof((weir_endpoint *)0)->host + sizeof "[]:65535"];
    char username[TUNNEL_MAX_CREDENTIAL + 1], password[TUNNEL_MAX_CREDENTIAL + 1];
    uint64_t timeout_ms;
    weir_msg_queue held;
    bool settled; /* up, or failed */
    bool holds_flush, holds_shutdown, holds_close;
};

/* For `added`: reads the stage's options. */
int tunnel_init(weir_ctx *ctx, const char *protocol);

/* A hook ends with these. `tunnel_send` sends a request; `tunnel_begin` the first, from `active`. */
int tunnel_begin(weir_ctx *ctx, const void *request, size_t len);
int tunnel_send(weir_ctx *ctx, const void *request, size_t len);
int tunnel_open(weir_ctx *ctx);
int tunnel_fail(weir_ctx *ctx, int code, const char *format, ...) WEIR_PRINTF(3, 4);

int tunnel_timer(weir_ctx *ctx);
void tunnel_removed(weir_ctx *ctx);
int tunnel_input_end(weir_ctx *ctx);
int tunnel_write(weir_ctx *ctx, weir_msg msg);
int tunnel_flush(weir_ctx *ctx);
int tunnel_shutdown(weir_ctx *ctx);
int tunnel_close(weir_ctx *ctx);

#define TUNNEL_HOOKS                                                                                         \
    .timer = tunnel_timer, .removed = tunnel_removed, .input_end = tunnel_input_end, .write = tunnel_write,  \
    .flush = tunnel_flush, .shutdown = tunnel_shutdown, .close = tunnel_close

#endif
