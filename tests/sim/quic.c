/* quic.c: the echo scenario on the streams of one QUIC connection for each wave, whose client may move. */
#include "sim/ordeal.h"
#include "support/certificates.h"

#include <stdio.h>
#include <weir/quic.h>
#include <weir/sim/datagram.h>

static weir_tls_config *server_config, *client_config;

/* As in tls.c, they are kept, and leave out what would spoil a replay. */
static int make_configs(struct trial *trial)
{
    if (server_config)
        return open_noise(trial);
    struct certificate own = certificate_make(
        (struct certificate_request){.name = "quic", .hosts = "DNS:server", .ed25519 = true});
    int err = weir_tls_server_config_new(
        &WEIR_TLS(.cert_file = own.cert, .key_file = own.key, .alpn = "echo", .no_resumption = true),
        &server_config, NULL);
    if (!err)
        err = weir_tls_client_config_new(
            &WEIR_TLS(.ca_file = own.cert, .alpn = "echo", .no_resumption = true), &client_config, NULL);
    return err ? err : open_noise(trial);
}

static weir_quic_options some_options(struct trial *trial)
{
    return WEIR_QUIC(.window_bytes = (size_t)4096 << trial_random(trial, 7),
                     .idle_timeout_ms = ordeal_patience_ms(trial));
}

static int set_up_connection(weir_channel *channel, void *trial)
{
    return weir_pipeline_add(channel, meddler(trial));
}

static int serve_connection(weir_channel *channel, void *trial)
{
    int err = witness_set_up_quic(channel, trial);
    return err ? err : set_up_connection(channel, trial);
}

static int serve_stream(weir_channel *channel, void *trial)
{
    uint64_t timeout_ms = ordeal_quic_read_timeout_ms(trial);
    int err = timeout_ms
                  ? weir_pipeline_add(channel, weir_read_timeout(&WEIR_TIMEOUT(.timeout_ms = timeout_ms)))
                  : 0;
    if (!err)
        err = weir_pipeline_add(channel, stream_meddler(trial), stream_meddler(trial));
    return err ? err : trial_add_echo(channel, trial);
}

static int serve(weir_group *group, struct trial *trial, weir_error *error)
{
    const weir_quic_options quic = some_options(trial);
    int err = weir_quic_server_start(
        &WEIR_QUIC_SERVER(.address = trial->sim ? ":80" : "127.0.0.1:0", .tls = server_config,
                          .workers = group, .setup = serve_connection, .stream_setup = serve_stream,
                          .arg = trial, .quic = &quic, .channel = &trial_channel_options,
                          .always_retry = trial_random(trial, 3) == 0),
        &trial->quic_server, error);
    if (!err)
        snprintf(trial->front_address, sizeof trial->front_address, "%s:%u",
                 trial->sim ? "server" : "127.0.0.1",
                 weir_address_port(weir_quic_server_address(trial->quic_server)));
    return trial_saw(trial, err);
}

/* No client may move during a handshake, and an answer shows that the server has finished that. A move loses
 * packets, so an ordeal has none. */
static int move_once(weir_ctx *ctx, weir_msg msg)
{
    struct trial *trial = weir_ctx_arg(ctx);
    bool *has_moved = weir_ctx_state(ctx);
    if (trial->sim && !trial->front && !*has_moved && trial_random(trial, 4) == 0) {
        *has_moved = true;
        (trial_random(trial, 2) ? weir_sim_move : weir_sim_rebind)(trial->client_host);
        if (trial_random(trial, 2))
            weir_quic_update_keys(weir_channel_parent(weir_ctx_channel(ctx)));
    }
    return weir_ctx_fire_read(ctx, msg);
}

static int set_up_stream(weir_channel *channel, void *arg)
{
    static const weir_handler mover =
        WEIR_HANDLER(.name = "mover", .state_size = sizeof(bool), .read = move_once);
    struct exchange *exchange = arg;
    int err =
        weir_pipeline_add(channel, weir_stage_of(&mover, exchange->trial), stream_meddler(exchange->trial));
    return err ? err : trial_add_talker(channel, exchange);
}

static int build_stream(weir_ctx *ctx)
{
    return set_up_stream(weir_ctx_channel(ctx), weir_ctx_arg(ctx));
}

static int set_up_client(weir_channel *channel, void *promise)
{
    return set_up_connection(channel, ((struct promise *)promise)->trial);
}

static void connected(weir_channel *connection, const weir_error *error, void *promise)
{
    static const weir_handler builder = WEIR_HANDLER(.name = "builder", .added = build_stream);
    struct exchange *wave = promise_keep(promise);
    trial_check(wave->trial, !connection != !error, "a connect gave both a channel and an error, or neither");
    for (struct exchange *exchange = wave; exchange < wave + TRIAL_WAVE; exchange++) {
        if (!exchange->awaits_connection)
            continue;
        exchange->awaits_connection = false;
        exchange_end(exchange, error ? error->code
                                     : weir_quic_open_stream(connection, WEIR_QUIC_TWO_WAY,
                                                             weir_stage_of(&builder, exchange), NULL, NULL));
    }
}

static int dial(struct trial *trial, struct exchange *wave)
{
    if (trial->sim && !trial->front && trial_random(trial, 2))
        weir_sim_set_datagram_link(
            trial->client_host,
            &WEIR_SIM_DATAGRAM_LINK(.bytes_per_second = (size_t)100000 << trial_random(trial, 8),
                                    .queue_bytes = (size_t)16000 << trial_random(trial, 4),
                                    .mtu_bytes = 1280 + trial_random(trial, 300),
                                    .ecn_mark_bytes = 8000 * trial_random(trial, 2),
                                    .clears_ecn = trial_random(trial, 4) == 0));
    const weir_quic_options quic = some_options(trial);
    struct promise *promise = promise_make(trial, "a connect's `done`", wave);
    int err =
        weir_quic_connect(trial->client_loop,
                          &WEIR_QUIC_CLIENT(.address = trial->front_address, .tls = client_config,
                                            .host = "server", .setup = set_up_client, .done = connected,
                                            .arg = promise, .quic = &quic, .channel = &trial_channel_options),
                          NULL, NULL);
    if (err)
        promise_keep(promise);
    return err;
}

static int begin(struct exchange *exchange)
{
    struct trial *trial = exchange->trial;
    struct exchange *wave = exchange - (exchange - trial->exchanges) % TRIAL_WAVE;
    bool is_dialling = false;
    for (size_t i = 0; i < TRIAL_WAVE; i++)
        is_dialling |= wave[i].awaits_connection;
    int err = is_dialling ? 0 : dial(trial, wave);
    if (!err) {
        exchange->awaits_connection = true;
        exchange_hold(exchange);
    }
    return err;
}

const struct scenario quic_scenario = {.name = "QUIC",
                                       .is_slow = true,
                                       .shares_connections = true,
                                       .open = make_configs,
                                       .boot_server = serve,

                                       .begin = begin,
                                       .send = send_bytes_or_file,
                                       .end_output = weir_ctx_shutdown};
