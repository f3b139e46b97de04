/* choose.c: finds out which version of HTTP a client speaks, and builds the pipeline for it. */
#include "http2/connection.h"

#ifdef WEIR_WITH_TLS
#include <weir/tls.h>
#endif

/* "PRI * HTTP/2.0", which no HTTP/1 server takes. */
enum { TELLING_BYTES = 14 };

enum alpn alpn_of(weir_channel *channel)
{
#ifdef WEIR_WITH_TLS
    weir_tls_info info = WEIR_TLS_INFO;
    if (weir_tls_get_info(channel, &info) != WEIR_ENOENT)
        return weir_tls_negotiated(channel, "h2")         ? ALPN_HTTP2
               : weir_tls_negotiated(channel, "http/1.1") ? ALPN_HTTP1
                                                          : ALPN_UNDECIDED;
#endif
    return ALPN_NO_TLS;
}

struct chooser {
    struct config config;
    uint64_t active_ms;
    bool is_active, is_http2, keeps_drain;
};

static int become(weir_channel *channel, void *ctx)
{
    const struct chooser *chooser = weir_ctx_state(ctx);
    weir_http2_options options = chooser->config.http2;
    options.codec = &chooser->config.codec;
    if (chooser->is_http2)
        return weir_pipeline_replace(ctx, weir_http2_server(&options));
    int err = weir_pipeline_replace(ctx, weir_http_server_codec(options.codec));
    return err ? err : weir_pipeline_build(channel, options.setup, options.handler, options.arg, NULL);
}

/* A removed handler gets no error event, and half a pipeline must get no request. */
static int become_or_close(weir_ctx *ctx, bool http2)
{
    struct chooser *chooser = weir_ctx_state(ctx);
    chooser->is_http2 = http2;
    weir_error error;
    if (weir_pipeline_build(weir_ctx_channel(ctx), become, NULL, ctx, &error) == 0)
        return chooser->keeps_drain ? weir_ctx_fire_event(ctx, weir_msg_of(&weir_drain_event, NULL)) : 0;
    weir_ctx_fire_error(ctx, &error);
    weir_channel_abort(weir_ctx_channel(ctx), error.code);
    return 0;
}

static int added(weir_ctx *ctx)
{
    struct chooser *chooser = weir_ctx_state(ctx);
    return config_load(ctx, false, &chooser->config);
}

static int active(weir_ctx *ctx)
{
    struct chooser *chooser = weir_ctx_state(ctx);
    enum alpn alpn = alpn_of(weir_ctx_channel(ctx));
    if (alpn == ALPN_HTTP1 || alpn == ALPN_HTTP2)
        return become_or_close(ctx, alpn == ALPN_HTTP2);
    chooser->is_active = true;
    chooser->active_ms = weir_loop_now_ms(weir_ctx_loop(ctx));
    weir_ctx_start_timer(ctx, chooser->keeps_drain ? newcomer_ms(weir_ctx_channel(ctx))
                                                   : chooser->config.codec.idle_timeout_ms);
    return 0;
}

/* The first request may be on its way, so the event is kept for the protocol that it chooses. */
static int event(weir_ctx *ctx, weir_msg msg)
{
    struct chooser *chooser = weir_ctx_state(ctx);
    if (msg.type != &weir_drain_event)
        return weir_ctx_fire_event(ctx, msg);
    uint64_t wait_ms = newcomer_ms(weir_ctx_channel(ctx));
    uint64_t quiet_ms = chooser->is_active ? weir_loop_now_ms(weir_ctx_loop(ctx)) - chooser->active_ms : 0;
    if (quiet_ms >= wait_ms)
        return weir_ctx_fire_event(ctx, msg);
    chooser->keeps_drain = true;
    weir_ctx_start_timer(ctx, wait_ms - quiet_ms);
    return 0;
}

/* A client that leaves TLS without close_notify, before any request, has cut nothing off. */
static int take_error(weir_ctx *ctx, const weir_error *error)
{
    const struct chooser *chooser = weir_ctx_state(ctx);
    return chooser->is_active && error->code == WEIR_ETRUNCATED ? weir_ctx_close(ctx)
                                                                : weir_ctx_fire_error(ctx, error);
}

static int decode(weir_ctx *ctx, weir_bytes *input)
{
    bool agrees = memcmp(input->data, HTTP2_PREFACE, MIN(input->len, TELLING_BYTES)) == 0;
    return agrees && input->len < TELLING_BYTES ? 0 : become_or_close(ctx, agrees);
}

weir_stage weir_http2_or_http1(const weir_http2_options *options)
{
    static const weir_handler handler =
        WEIR_HANDLER(.name = "http2-or-http1", .state_size = sizeof(struct chooser), .added = added,
                     .active = active, .timer = weir_ctx_close, .decode = decode, .event = event,
                     .error = take_error);
    return weir_stage_of(&handler, options);
}
