/* websocket_client.c: sends each line of stdin as a text message, and prints each message as a line. */
#include "common/console.h"
#include "common/example.h"

#include <stdio.h>
#include <weir/http/url.h>
#include <weir/websocket.h>
#ifdef WEIR_WITH_TLS
#include <weir/tls.h>
#endif

struct target {
    weir_websocket_options options;
    char host[256];
    struct weir_tls_config *tls; /* for wss */
};

static int print_message(weir_ctx *ctx, weir_msg msg)
{
    int err = console_print(ctx, weir_msg_websocket(msg)->data);
    return err ? err : console_print(ctx, weir_bytes_of_text("\n"));
}

static int check_close(weir_ctx *ctx, weir_msg event)
{
    const weir_websocket_message *close = weir_msg_websocket(event);
    if (!close || close->kind != WEIR_WEBSOCKET_CLOSE || close->code == WEIR_WEBSOCKET_NORMAL ||
        close->code == WEIR_WEBSOCKET_NO_CODE)
        return weir_ctx_fire_event(ctx, event);
    return weir_ctx_report(ctx, WEIR_ECLOSED, "code %d \"%.*s\"", close->code, (int)close->data.len,
                           (const char *)close->data.data);
}

static int setup(weir_channel *channel, void *arg)
{
    static const weir_handler printer =
        WEIR_HANDLER(.name = "printer", .read = print_message, .event = check_close);
    const struct target *target = arg;
    int err = 0;
#ifdef WEIR_WITH_TLS
    if (target->tls)
        err = weir_pipeline_add(
            channel, weir_tls_client(&WEIR_TLS_CLIENT(.config = target->tls, .host = target->host)));
#endif
    return err ? err
               : weir_pipeline_add(channel, weir_websocket_client(&target->options),
                                   weir_stage_of(&printer, NULL));
}

static int send_line(weir_channel *channel, weir_bytes line)
{
    while (line.len > 0 && (line.data[line.len - 1] == '\n' || line.data[line.len - 1] == '\r'))
        line.len--;
    return weir_channel_write(
        channel, weir_msg_of(&weir_websocket_type,
                             &WEIR_WEBSOCKET_MESSAGE(.kind = WEIR_WEBSOCKET_TEXT, .data = line)));
}

int main(int argc, char **argv)
{
    struct target target = {WEIR_WEBSOCKET(.deflate = true)};
    const char *ca_file = NULL;
    const struct flag flags[] = {
        {"protocols", "LIST", "Offer these subprotocols", .text = &target.options.protocols},
        {"cacert", "FILE", "Trust these PEM authorities, and not the system's", .text = &ca_file},
        {0},
    };
    flags_parse(argc, argv,
                &(struct command){"Talks to a WebSocket server.", flags, .operand_name = "URL",
                                  .operand = &target.options.url});

    weir_http_url url;
    weir_error error;
    char address[sizeof target.host + sizeof ":65535"];
    if (weir_http_url_parse(target.options.url, &url, &error))
        flags_reject("%s", error.message);
    snprintf(target.host, sizeof target.host, "%.*s", (int)url.host.len, (const char *)url.host.data);
    snprintf(address, sizeof address, "%s:%d", target.host, url.port);
#ifdef WEIR_WITH_TLS
    if (url.secure && weir_tls_client_config_new(&WEIR_TLS(.ca_file = ca_file), &target.tls, &error))
        example_fail(&error);
#endif
    int status = console_run(&(struct console){address, setup, &target, send_line});
#ifdef WEIR_WITH_TLS
    weir_tls_config_release(target.tls);
#endif
    return status;
}
