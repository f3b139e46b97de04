/* options.c: checks the options that the codecs of every version share, and fills in their defaults. */
#include "http/message/rules.h"

#include <weir/http/rules.h>

enum { KIB = 1024, SECOND_MS = 1000, MOST_BYTES = 1 << 30 };

const weir_msg_type http_timeouts_type =
    WEIR_MSG_TYPE(.name = "HTTP timeouts", .plain_size = sizeof(weir_http_timeouts));

const weir_attribute *weir_http_alt_svc_attribute(void)
{
    static const weir_attribute key = WEIR_ATTRIBUTE(.name = "Alt-Svc");
    return &key;
}

static size_t size_or(size_t given, size_t kibibytes)
{
    return given ? MIN(given, MOST_BYTES) : kibibytes * KIB;
}

static uint64_t time_or(uint64_t given, uint64_t seconds)
{
    return given ? given : seconds * SECOND_MS;
}

int weir_http_codec_options_load(weir_ctx *ctx, weir_http_codec_options *copy, size_t size,
                                 const weir_http_codec_options *given)
{
    weir_http_codec_options options;
    if (weir_options_copy(&options, sizeof options, given) != 0)
        return weir_ctx_fail(ctx, WEIR_EINVAL, "the codec's options were not made by WEIR_HTTP_CODEC");
    if (!options.server)
        options.server = "weir";
    weir_bytes name = weir_bytes_of_text(options.server);
    if (!weir_http_is_field_value(&name))
        return weir_ctx_fail(ctx, WEIR_EINVAL, "the HTTP server's name holds a control character");
    if (!options.alt_svc)
        options.alt_svc = weir_channel_attribute(weir_ctx_channel(ctx), weir_http_alt_svc_attribute());
    weir_bytes services = weir_bytes_of_text(options.alt_svc ? options.alt_svc : "");
    if (!weir_http_is_field_value(&services))
        return weir_ctx_fail(ctx, WEIR_EINVAL, "the HTTP server's Alt-Svc holds a control character");
    if (!services.len)
        options.alt_svc = NULL;
    options.max_line_bytes = size_or(options.max_line_bytes, 8);
    options.max_header_bytes = size_or(options.max_header_bytes, 64);
    options.max_trailer_bytes = size_or(options.max_trailer_bytes, 16);
    options.head_timeout_ms = time_or(options.head_timeout_ms, 30);
    options.body_timeout_ms = time_or(options.body_timeout_ms, 60);
    options.idle_timeout_ms = time_or(options.idle_timeout_ms, 120);
    /* A codec that was built on older headers has room for less. */
    memset(copy, 0, size);
    memcpy(copy, &options, MIN(size, sizeof options));
    copy->struct_size = size;
    return 0;
}

int weir_http_set_timeouts(weir_ctx *ctx, const weir_http_timeouts *given)
{
    weir_http_timeouts timeouts;
    if (weir_options_copy(&timeouts, sizeof timeouts, given) != 0)
        return weir_ctx_fail(ctx, WEIR_EINVAL, "the timeouts were not made by WEIR_HTTP_TIMEOUTS");
    return weir_ctx_write(ctx, weir_msg_of(&http_timeouts_type, &timeouts));
}
