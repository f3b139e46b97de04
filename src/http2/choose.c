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
    if (weir_tls_ssl(channel))
        return weir_tls_negotiated(channel, "h2")         ? ALPN_HTTP2
               : weir_tls_negotiated(channel, "http/1.1") ? ALPN_HTTP1
                                                          : ALPN_UNDECIDED;
#endif
    return ALPN_NO_TLS;
}

static int become(weir_ctx *ctx, bool http2)
{
    const struct config *config = weir_ctx_state(ctx);
    weir_http2_options options = config->http2;
    options.codec = &config->codec;
    int err = weir_pipeline_replace(ctx, http2 ? weir_http2_server(&options)
                                               : weir_http_server_codec(options.codec));
    if (err || http2)
        return err;
    weir_channel *channel = weir_ctx_channel(ctx);
    if (options.setup)
        err = options.setup(channel, options.arg);
    if (err >= 0 && options.handler)
        err = weir_pipeline_add(channel, weir_stage_of(options.handler, options.arg));
    return err;
}

/* A removed handler gets no error event, and half a pipeline must get no request. */
static int become_or_close(weir_ctx *ctx, bool http2)
{
    int err = become(ctx, http2);
    if (err >= 0)
        return 0;
    weir_ctx_report(ctx, err, "set up the pipeline for HTTP/%d", http2 ? 2 : 1);
    weir_channel_abort(weir_ctx_channel(ctx), err);
    return 0;
}

static int added(weir_ctx *ctx)
{
    return config_load(ctx, false, weir_ctx_state(ctx));
}

static int active(weir_ctx *ctx)
{
    const struct config *config = weir_ctx_state(ctx);
    enum alpn alpn = alpn_of(weir_ctx_channel(ctx));
    if (alpn == ALPN_HTTP1 || alpn == ALPN_HTTP2)
        return become_or_close(ctx, alpn == ALPN_HTTP2);
    weir_ctx_start_timer(ctx, config->codec.idle_timeout_ms);
    return 0;
}

static int decode(weir_ctx *ctx, weir_bytes *input)
{
    bool agrees = memcmp(input->data, HTTP2_PREFACE, MIN(input->len, TELLING_BYTES)) == 0;
    return agrees && input->len < TELLING_BYTES ? 0 : become_or_close(ctx, agrees);
}

weir_stage weir_http2_or_http1(const weir_http2_options *options)
{
    static const weir_handler handler =
        WEIR_HANDLER(.name = "http2-or-http1", .state_size = sizeof(struct config), .added = added,
                     .active = active, .timer = weir_ctx_close, .decode = decode);
    return weir_stage_of(&handler, options);
}
