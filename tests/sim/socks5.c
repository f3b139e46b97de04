/* socks5.c: the scenario of a stream through weir's SOCKS5 server, with a PROXY header inside the tunnel. */
#include "sim/trial.h"

static int serve(weir_channel *channel, void *trial)
{
    int err =
        weir_pipeline_add(channel, stream_meddler(trial),
                          weir_proxy_protocol(&WEIR_PROXY_PROTOCOL(.timeout_ms = 600000)), meddler(trial));
    return err ? err : trial_add_echo(channel, trial);
}

static bool is_known(weir_channel *client, const weir_bytes *user, const weir_bytes *password, void *arg)
{
    return weir_bytes_equal_text(user, "me") && weir_bytes_equal_text(password, "word");
}

static int proxy(weir_channel *channel, void *trial)
{
    return weir_pipeline_add(channel, weir_socks5_server(&WEIR_SOCKS5_SERVER(.authenticate = is_known,
                                                                             .handshake_timeout_ms = 600000,
                                                                             .socket = &trial_keepalive)));
}

static int talk(weir_channel *channel, void *arg)
{
    struct exchange *exchange = arg;
    weir_address address;
    weir_address_parse("192.0.2.1:1", &address, NULL);
    int err = weir_pipeline_add(
        channel, stream_meddler(exchange->trial),
        weir_socks5_tunnel(
            &WEIR_TUNNEL(.target = exchange->trial->server_address, .username = "me", .password = "word")),
        weir_proxy_sender(&WEIR_PROXY_SENDER(.peer = &address, .local = &address, .checksum = true)),
        meddler(exchange->trial));
    return err ? err : trial_add_talker(channel, exchange);
}

const struct scenario socks5_scenario = {.name = "SOCKS5",
                                         .server_setup = serve,
                                         .proxy_setup = proxy,
                                         .client_setup = talk,
                                         .end_output = weir_ctx_shutdown};
