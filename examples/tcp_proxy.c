/* tcp_proxy.c: relays each connection to another server, with back-pressure and half-close. */
#include "common/example.h"

static void connected(weir_channel *server, const weir_error *error, void *arg);

static bool sends_proxy_header;

static int introduce(weir_channel *server, void *client)
{
    if (!sends_proxy_header)
        return 0;
    weir_address peer, local;
    int err = weir_channel_peer_address(client, &peer);
    if (!err)
        err = weir_channel_local_address(client, &local);
    return err ? err
               : weir_pipeline_add(
                     server,
                     weir_proxy_sender(&WEIR_PROXY_SENDER(.peer = &peer, .local = &local, .checksum = true)));
}

/* Keeps the client waiting while a connection to the server is made, on the same loop. */
static int dial(weir_ctx *ctx)
{
    weir_channel *client = weir_channel_retain(weir_ctx_channel(ctx));
    weir_ctx_pause(ctx);
    int err = weir_connect(
        &WEIR_CLIENT(.address = weir_ctx_arg(ctx), .setup = introduce, .done = connected, .arg = client),
        weir_ctx_state(ctx), NULL);
    if (err)
        weir_channel_release(client);
    return err;
}

static void stop_dialling(weir_ctx *ctx)
{
    weir_attempt **attempt = weir_ctx_state(ctx);
    weir_attempt_cancel(*attempt);
    weir_attempt_release(*attempt);
}

static const weir_handler dialler = WEIR_HANDLER(.name = "dialler", .state_size = sizeof(weir_attempt *),
                                                 .active = dial, .removed = stop_dialling);

static void connected(weir_channel *server, const weir_error *error, void *arg)
{
    weir_channel *client = arg;
    if (error) {
        if (error->code != WEIR_ECANCELED)
            weir_log_limited(WEIR_LOG_WARNING, "%s", error->message);
        weir_channel_abort(client, error->code);
    } else if (weir_relay(client, server) == 0) {
        weir_pipeline_remove(weir_pipeline_find_handler(client, &dialler)); /* which ends its pause */
    }
    weir_channel_release(client);
}

int main(int argc, char **argv)
{
    const char *to = NULL;
    const struct flag flags[] = {
        {"to", "HOST:PORT", "The server to relay to, or unix:PATH", .text = &to},
        {"send-proxy", .help = "Tell it each client's address in a PROXY header", .on = &sends_proxy_header},
        {0}};
    struct example example;
    example_parse(&example, argc, argv, "Relays each connection to another server.", flags);
    flags_require_endpoint("to", to);
    return example_serve(&example, &WEIR_SERVER(.handler = &dialler, .arg = (void *)to));
}
