/* starttls_server.c: echoes lines, and goes over to TLS at the line STARTTLS, as mail protocols do. */
#include "common/example.h"
#include "common/tls_flags.h"

#include <weir/tls.h>

static int answer(weir_ctx *ctx, weir_msg msg)
{
    weir_channel *channel = weir_ctx_channel(ctx);
    const weir_bytes *line = weir_msg_bytes(msg);
    weir_tls_info info = WEIR_TLS_INFO;
    bool secure = weir_tls_get_info(channel, &info) != WEIR_ENOENT;
    if (!weir_bytes_equal_text(line, "STARTTLS"))
        return weir_ctx_printf(ctx, "%s: %.*s\r\n", secure ? "secure" : "plain", (int)line->len,
                               (const char *)line->data);
    if (secure)
        return weir_ctx_write_text(ctx, "error: TLS has begun already\r\n");
    int err = weir_ctx_write_text(ctx, "go ahead\r\n");
    return err ? err : weir_tls_start(channel, weir_tls_server(weir_ctx_arg(ctx)));
}

static int setup(weir_channel *channel, void *config)
{
    static const weir_handler commands = WEIR_HANDLER(.name = "commands", .read = answer);
    return weir_pipeline_add(channel, weir_line_decoder(NULL), weir_stage_of(&commands, config));
}

int main(int argc, char **argv)
{
    struct tls_flags tls = {0};
    struct example example;
    example_parse(&example, argc, argv, "Echoes lines, and offers STARTTLS.",
                  (const struct flag[]){TLS_FLAGS(&tls), {0}});
    if (!tls.cert_file)
        flags_reject("--cert is needed");
    tls_flags_load(&tls, NULL);
    int status = example_serve(&example, &WEIR_SERVER(.setup = setup, .arg = tls.config));
    tls_flags_free(&tls);
    return status;
}
