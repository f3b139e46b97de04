/* http3.c: the scenario of requests that share a QUIC connection, with windows smaller than their bodies.
 * The client may move. */
#include "sim/http.h"
#include "sim/ordeal.h"
#include "support/certificates.h"

#include <stdio.h>
#include <weir/http3.h>
#include <weir/sim/datagram.h>

static weir_tls_config *server_config, *client_config;

static const weir_quic_options quic =
    WEIR_TABLE(weir_quic_options, .max_streams = TRIAL_WAVE, .window_bytes = 64 << 10);

/* They are kept, and give handshakes of one length, for the reasons in tls.c. */
static int make_configs(struct trial *trial)
{
    if (server_config)
        return 0;
    struct certificate own = certificate_make(
        (struct certificate_request){.name = "http3", .hosts = "DNS:server,IP:127.0.0.1", .ed25519 = true});
    int err = weir_tls_server_config_new(
        &WEIR_TLS(.cert_file = own.cert, .key_file = own.key, .no_resumption = true), &server_config, NULL);
    return err ? err
               : weir_tls_client_config_new(&WEIR_TLS(.ca_file = own.cert, .no_resumption = true),
                                            &client_config, NULL);
}

/* A change of address before the last one has been validated may end the connection (RFC 9000 9.3.2). */
static void move(struct trial *trial, uint64_t now_ms)
{
    enum { VALIDATION_MS = 1000 };
    trial->ruined |= trial->moved_ms && now_ms - trial->moved_ms < VALIDATION_MS;
    trial->moved_ms = now_ms;
    (trial_random(trial, 2) ? weir_sim_move : weir_sim_rebind)(trial->client_host);
}

/* A client may move only after the handshake, and a request shows that it is over. A move loses packets, so
 * an ordeal has none. */
static int move_client(weir_ctx *ctx, weir_msg msg)
{
    struct trial *trial = weir_ctx_arg(ctx);
    if (!trial->front && trial->sim && weir_msg_http_end(msg) && trial_random(trial, 4) == 0)
        move(trial, weir_loop_now_ms(weir_ctx_loop(ctx)));
    return weir_ctx_fire_read(ctx, msg);
}

static int set_up_stream(weir_channel *stream, void *trial)
{
    static const weir_handler mover = WEIR_HANDLER(.name = "mover", .read = move_client);
    int err = weir_pipeline_add(stream, weir_stage_of(&mover, trial));
    return err ? err : http_add_application(stream, trial);
}

static int set_up(weir_channel *connection, void *trial)
{
    const weir_http_codec_options codec =
        WEIR_HTTP_CODEC(.idle_timeout_ms = ordeal_patience_ms(trial),
                        .body_timeout_ms = ordeal_quic_read_timeout_ms(trial));
    int err = witness_set_up_quic(connection, trial);
    return err ? err
               : weir_pipeline_add(
                     connection, meddler(trial),
                     weir_http3_server(&WEIR_HTTP3(.codec = &codec, .setup = set_up_stream, .arg = trial)));
}

static int serve(weir_group *group, struct trial *trial, weir_error *error)
{
    int err = weir_quic_server_start(&WEIR_QUIC_SERVER(.address = trial->sim ? ":443" : "127.0.0.1:0",
                                                       .tls = server_config, .alpn = WEIR_HTTP3_ALPN,
                                                       .workers = group, .setup = set_up, .arg = trial,
                                                       .quic = &quic, .channel = &trial_channel_options),
                                     &trial->quic_server, error);
    if (!err)
        snprintf(trial->front_address, sizeof trial->front_address, "%s:%u",
                 trial->sim ? "server" : "127.0.0.1",
                 weir_address_port(weir_quic_server_address(trial->quic_server)));
    return trial_saw(trial, err);
}

static int open_client(struct trial *trial)
{
    static weir_http3_options options = WEIR_TABLE(weir_http3_options, .quic = &quic);
    static weir_http_dialer dialer;
    dialer = weir_http3_dialer;
    dialer.multiplexer.arg = &options;
    weir_http_client *client = NULL;
    int err = weir_http_client_new(&WEIR_HTTP_CLIENT(.loop = trial->client_loop, .tls = client_config,
                                                     .http3 = &dialer, .connect_timeout_ms = 600000,
                                                     .silence_timeout_ms = ordeal_patience_ms(trial)),
                                   &client, NULL);
    trial->client = client;
    return err;
}

static int begin(struct exchange *exchange)
{
    return trial_random(exchange->trial, 3) ? http_stream_with(exchange, WEIR_HTTP_EXCHANGE(.version = 30))
                                            : http_fetch_with(exchange, WEIR_HTTP_FETCH(.version = 30));
}

const struct scenario http3_scenario = {.name = "HTTP/3",
                                        .open = make_configs,
                                        .boot_server = serve,
                                        .boot_client = open_client,
                                        .halt_client = http_close_client,
                                        .begin = begin,
                                        .end_output = http_end_request,
                                        .always_ends_output = true,
                                        .shares_connections = true,
                                        .is_slow = true};
