/* tls_or_plain_server.c: serves TLS and plain text on one port. It says which it has met, and then echoes. */
#include "common/example.h"
#include "common/tls_flags.h"

#include <weir/tls.h>

static int greet(weir_ctx *ctx)
{
    weir_tls_info info = WEIR_TLS_INFO;
    bool secure = weir_tls_get_info(weir_ctx_channel(ctx), &info) == 0;
    return weir_ctx_printf(ctx, "you speak %s\r\n", secure ? info.protocol : "plain text");
}

static int setup(weir_channel *channel, void *config)
{
    static const weir_handler echo = WEIR_HANDLER(.name = "echo", .active = greet, .read = weir_ctx_write);
    return weir_pipeline_add(channel,
                             weir_tls_detector(&WEIR_TLS_DETECTOR(.config = config, .silence_ms = 2000)),
                             weir_stage_of(&echo, NULL));
}

int main(int argc, char **argv)
{
    struct tls_flags tls = {0};
    struct example example;
    example_parse(&example, argc, argv, "Echoes, with TLS or without.",
                  (const struct flag[]){TLS_FLAGS(&tls), {0}});
    if (!tls.cert_file)
        flags_reject("--cert is needed");
    tls_flags_load(&tls, NULL);
    int status = example_serve(&example, &WEIR_SERVER(.setup = setup, .arg = tls.config));
    tls_flags_free(&tls);
    return status;
}
