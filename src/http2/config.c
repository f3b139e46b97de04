/* config.c: checks options, and fills in their defaults. */
#include "http2/connection.h"

enum { KIB = 1024, SECOND_MS = 1000, MOST = 1 << 30 };

static size_t size_or(size_t given, size_t otherwise)
{
    return given ? MIN(given, MOST) : otherwise;
}

int config_load(weir_ctx *ctx, bool is_client, struct config *config)
{
    weir_http2_options *http2 = &config->http2;
    weir_http_codec_options *codec = &config->codec;
    int err = weir_ctx_copy_options(ctx, http2, sizeof *http2);
    if (err)
        return err;
    err = weir_http_codec_options_load(ctx, codec, sizeof *codec, http2->codec);
    if (err)
        return err;
    if (!is_client && !http2->setup && !http2->handler)
        return weir_ctx_fail(ctx, WEIR_EINVAL, "an HTTP/2 server needs a `setup` or a `handler`");

    http2->codec = NULL;
    http2->max_streams = size_or(http2->max_streams, 128);
    http2->window_bytes = size_or(http2->window_bytes, is_client ? 1024 * KIB : 256 * KIB);
    http2->max_continuations = size_or(http2->max_continuations, 64);
    http2->max_resets_per_second = size_or(http2->max_resets_per_second, 200);
    http2->max_control_frames = size_or(http2->max_control_frames, 1000);
    if (!http2->stall_timeout_ms)
        http2->stall_timeout_ms = UINT64_C(60) * SECOND_MS;
    return 0;
}
