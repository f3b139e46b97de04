/* config.c: checks options, and fills in their defaults. */
#include "http2/connection.h"

enum { KIB = 1024, SECOND_MS = 1000, MOST = 1 << 30 };

static size_t size_or(size_t given, size_t otherwise)
{
    return given ? MIN(given, MOST) : otherwise;
}

static uint64_t time_or(uint64_t given, unsigned seconds)
{
    return given ? given : (uint64_t)seconds * SECOND_MS;
}

int config_load(weir_ctx *ctx, bool is_client, struct config *config)
{
    weir_http2_options *http2 = &config->http2;
    weir_http_codec_options *codec = &config->codec;
    int err = weir_ctx_copy_options(ctx, http2, sizeof *http2);
    if (err)
        return err;
    if (weir_options_copy(codec, sizeof *codec, http2->codec) != 0)
        return weir_ctx_fail(ctx, WEIR_EINVAL, "`codec` must come from WEIR_HTTP_CODEC");
    if (!is_client && !http2->setup && !http2->handler)
        return weir_ctx_fail(ctx, WEIR_EINVAL, "an HTTP/2 server needs a `setup` or a `handler`");
    if (!codec->server)
        codec->server = "weir";
    weir_bytes name = weir_bytes_of_text(codec->server);
    if (!weir_http_is_field_value(&name))
        return weir_ctx_fail(ctx, WEIR_EINVAL, "the HTTP server's name holds a control character");

    http2->codec = NULL;
    http2->max_streams = size_or(http2->max_streams, 128);
    http2->window_bytes = size_or(http2->window_bytes, is_client ? 1024 * KIB : 256 * KIB);
    http2->max_continuations = size_or(http2->max_continuations, 64);
    http2->max_resets_per_second = size_or(http2->max_resets_per_second, 200);
    http2->max_control_frames = size_or(http2->max_control_frames, 1000);
    http2->stall_timeout_ms = time_or(http2->stall_timeout_ms, 60);
    codec->max_line_bytes = size_or(codec->max_line_bytes, (size_t)8 * KIB);
    codec->max_header_bytes = size_or(codec->max_header_bytes, (size_t)64 * KIB);
    codec->max_trailer_bytes = size_or(codec->max_trailer_bytes, (size_t)16 * KIB);
    codec->head_timeout_ms = time_or(codec->head_timeout_ms, 30);
    codec->body_timeout_ms = time_or(codec->body_timeout_ms, 60);
    codec->idle_timeout_ms = time_or(codec->idle_timeout_ms, 120);
    return 0;
}
