/* tls.c: the echo scenario under TLS. */
#include "sim/trial.h"
#include "support/certificates.h"

#include <weir/tls.h>

static weir_tls_config *server_config, *client_config;

/* Making them takes longer than a trial, so they are kept. A resumed session would carry one trial into the
 * next, and P-256's signatures vary in length: either would spoil a replay. */
static int make_configs(struct trial *trial)
{
    if (server_config)
        return open_noise(trial);
    struct certificate own = certificate_make(
        (struct certificate_request){.name = "server", .hosts = "DNS:server", .ed25519 = true});
    int err = weir_tls_server_config_new(&WEIR_TLS(.cert_file = own.cert, .key_file = own.key),
                                         &server_config, NULL);
    if (!err)
        err = weir_tls_client_config_new(&WEIR_TLS(.ca_file = own.cert, .no_resumption = true),
                                         &client_config, NULL);
    return err ? err : open_noise(trial);
}

static int serve(weir_channel *channel, void *trial)
{
    weir_stage tls = trial_random(trial, 4) ? weir_tls_server(server_config) : (weir_stage){0};
    int err = weir_pipeline_add(
        channel, stream_meddler(trial),
        tls.handler
            ? tls
            : weir_tls_detector(&WEIR_TLS_DETECTOR(.config = server_config, .silence_ms = WEIR_UNLIMITED)),
        stream_meddler(trial));
    return err ? err : trial_add_echo(channel, trial);
}

static int talk(weir_channel *channel, void *arg)
{
    struct exchange *exchange = arg;
    struct trial *trial = exchange->trial;
    int err = weir_pipeline_add(channel, stream_meddler(trial),
                                weir_tls_client(&WEIR_TLS_CLIENT(.config = client_config, .host = "server")),
                                stream_meddler(trial));
    return err ? err : trial_add_talker(channel, exchange);
}

const struct scenario tls_scenario = {.name = "TLS",
                                      .is_slow = true,
                                      .open = make_configs,
                                      .server_setup = serve,
                                      .client_setup = talk,
                                      .send = send_bytes_or_file,
                                      .end_output = weir_ctx_shutdown};
