/* tls_client.c: sends stdin to a TLS server, and prints what comes back. */
#include "common/console.h"
#include "common/example.h"

#include <stdio.h>
#include <weir/tls.h>

static int print_bytes(weir_ctx *ctx, weir_msg msg)
{
    return console_print(ctx, *weir_msg_bytes(msg));
}

static int print_handshake(weir_ctx *ctx, weir_msg event)
{
    const weir_tls_info *info = weir_msg_as(event, &weir_tls_handshake_event);
    if (info)
        fprintf(stderr, "%s, %s, ALPN \"%s\", with %s\n", info->protocol, info->cipher, info->alpn,
                info->peer_subject);
    return weir_ctx_fire_event(ctx, event);
}

static int setup(weir_channel *channel, void *options)
{
    static const weir_handler printer =
        WEIR_HANDLER(.name = "printer", .read = print_bytes, .event = print_handshake);
    return weir_pipeline_add(channel, weir_tls_client(options), weir_stage_of(&printer, NULL));
}

static int send_line(weir_channel *channel, weir_bytes line)
{
    return weir_channel_write(channel, weir_msg_of_bytes(&line));
}

int main(int argc, char **argv)
{
    const char *address;
    weir_tls_options files = WEIR_TLS();
    weir_tls_client_options client = WEIR_TLS_CLIENT();
    const struct flag flags[] = {
        {"cacert", "FILE", "Trust these authorities, and not the system's", .text = &files.ca_file},
        {"name", "HOST", "What the certificate must cover (the address's host)", .text = &client.host},
        {"cert", "FILE", "Show this certificate chain", .text = &files.cert_file},
        {"key", "FILE", "Its key (the same file)", .text = &files.key_file},
        {"alpn", "LIST", "Offer these protocols", .text = &files.alpn},
        {"tls-compact", .help = "Free OpenSSL's state after a TLS 1.3 handshake", .on = &files.compact},
        {0},
    };
    flags_parse(
        argc, argv,
        &(struct command){"Talks to a TLS server.", flags, .operand_name = "HOST:PORT", .operand = &address});

    weir_endpoint endpoint;
    weir_error error;
    if (weir_endpoint_parse(address, &endpoint, &error))
        flags_reject("%s", error.message);
    if (!client.host)
        client.host = endpoint.host;
    if (weir_tls_client_config_new(&files, &client.config, &error))
        example_fail(&error);
    int status = console_run(&(struct console){address, setup, &client, send_line});
    weir_tls_config_release(client.config);
    return status;
}
