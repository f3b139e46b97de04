/* settings.c: the options' defaults, and what ngtcp2 and the sockets are told of them. */
#include "quic/connection.h"

#include <weir/base/memory.h>

enum {
    SOCKET_BUFFER_BYTES = 4 << 20, /* the kernel grants what its limits allow */
    LARGEST_WINDOW_BYTES = 1 << 30,
    MOST_STREAMS = 1 << 20,
    /* The longest DATAGRAM frame that is taken, as RFC 9221 advises. */
    DATAGRAM_FRAME_BYTES = 65535,
};

#define LONGEST_WAIT_MS (UINT64_C(1) << 40)
#define OR_DEFAULT(given, value) ((given) ? (given) : (value))

int quic_settings_fill(struct settings *settings, const weir_quic_options *given,
                       const weir_channel_options *channel, const weir_socket_options *socket,
                       weir_error *error)
{
    weir_quic_options *quic = &settings->quic;
    if (weir_options_copy(quic, sizeof *quic, given) ||
        weir_options_copy(&settings->channel, sizeof settings->channel, channel) ||
        weir_options_copy(&settings->socket, sizeof settings->socket, socket)) {
        settings->channel.pool = NULL;
        return weir_error_set(error, WEIR_EINVAL,
                              "options must come from WEIR_QUIC, WEIR_CHANNEL and WEIR_SOCKET");
    }
    quic->max_streams = MIN(OR_DEFAULT(quic->max_streams, 128), MOST_STREAMS);
    quic->max_one_way_streams = MIN(OR_DEFAULT(quic->max_one_way_streams, 16), MOST_STREAMS);
    quic->window_bytes =
        MIN(OR_DEFAULT(quic->window_bytes, settings->is_server ? 256 << 10 : 1 << 20), LARGEST_WINDOW_BYTES);
    quic->max_resets_per_second = OR_DEFAULT(quic->max_resets_per_second, 200);
    quic->idle_timeout_ms = MIN(OR_DEFAULT(quic->idle_timeout_ms, 30000), LONGEST_WAIT_MS);
    quic->keep_alive_ms = MIN(quic->keep_alive_ms, LONGEST_WAIT_MS);

    settings->channel.struct_size = sizeof settings->channel;
    settings->channel.stall_timeout_ms = OR_DEFAULT(settings->channel.stall_timeout_ms, 60000);
    settings->channel.linger_ms = OR_DEFAULT(settings->channel.linger_ms, 2000);
    if (settings->is_server && settings->channel.backpressure == WEIR_BACKPRESSURE_DEFAULT)
        settings->channel.backpressure = WEIR_BACKPRESSURE_ON;
    if (settings->channel.pool)
        weir_pool_retain(settings->channel.pool);

    settings->socket.struct_size = sizeof settings->socket;
    settings->socket.receive_buffer_bytes =
        OR_DEFAULT(settings->socket.receive_buffer_bytes, SOCKET_BUFFER_BYTES);
    settings->socket.send_buffer_bytes = OR_DEFAULT(settings->socket.send_buffer_bytes, SOCKET_BUFFER_BYTES);
    return 0;
}

void quic_settings_free(struct settings *settings)
{
    if (settings->channel.pool)
        weir_pool_release(settings->channel.pool);
    weir_tls_config_release(settings->tls);
    weir_free(settings->alpn);
}

/* It comes back as bytes arrive, read or not, so it bounds only what is in flight or waits behind a gap. */
size_t quic_settings_connection_window(const struct settings *settings)
{
    return MAX(2 * settings->quic.window_bytes, 2 << 20);
}

weir_udp_options quic_settings_for_udp(const weir_socket_options *socket, const weir_channel_options *channel)
{
    return WEIR_UDP(.socket = socket, .channel = channel, .offload = true, .read_batches = true,
                    .dont_fragment = true);
}

/* ngtcp2 wants these for nothing secret, so a simulation's seed may decide them. */
static void fill_at_random(uint8_t *to, size_t len, const ngtcp2_rand_ctx *source)
{
    for (size_t i = 0; i < len; i += sizeof(uint64_t)) {
        uint64_t number = weir_loop_random(source->native_handle);
        memcpy(to + i, &number, MIN(len - i, sizeof number));
    }
}

void quic_settings_make_recipe(struct connection *connection, struct recipe *recipe)
{
    const weir_quic_options *quic = &connection->settings->quic;
    recipe->callbacks = (ngtcp2_callbacks){.rand = fill_at_random};
    quic_keys_install(&recipe->callbacks);
    quic_handshake_install(&recipe->callbacks);
    quic_receive_install(&recipe->callbacks);
    quic_stream_input_install(&recipe->callbacks);

    ngtcp2_settings *settings = &recipe->settings;
    ngtcp2_settings_default(settings);
    settings->initial_ts = connection_now_ns(connection);
    settings->rand_ctx.native_handle = connection->loop;
    settings->handshake_timeout = NEVER; /* the connection has a deadline of its own */
    settings->max_tx_udp_payload_size = PACKET_BYTES_MAX;

    ngtcp2_transport_params *parameters = &recipe->parameters;
    ngtcp2_transport_params_default(parameters);
    parameters->initial_max_streams_bidi = quic->max_streams;
    parameters->initial_max_streams_uni = quic->max_one_way_streams;
    parameters->initial_max_stream_data_bidi_local = quic->window_bytes;
    parameters->initial_max_stream_data_bidi_remote = quic->window_bytes;
    parameters->initial_max_stream_data_uni = quic->window_bytes;
    parameters->initial_max_data = quic_settings_connection_window(connection->settings);
    parameters->max_idle_timeout = quic->idle_timeout_ms * NS_PER_MS;
    parameters->max_datagram_frame_size = quic->datagrams ? DATAGRAM_FRAME_BYTES : 0;
    /* A server uses up one of the client's ids at each move, and spare ones let moves follow each other. */
    parameters->active_connection_id_limit = 4;
}
