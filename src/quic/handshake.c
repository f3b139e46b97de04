/* handshake.c: carries messages, secrets and transport parameters between ngtcp2 and weir-tls. */
#include "quic/connection.h"

#include <weir/channel/fairness.h>

enum { PARAMETERS_BYTES_MAX = 256, STEP_NS = 250000 };

static const ngtcp2_encryption_level levels[] = {
    [WEIR_TLS_LEVEL_INITIAL] = NGTCP2_ENCRYPTION_LEVEL_INITIAL,
    [WEIR_TLS_LEVEL_HANDSHAKE] = NGTCP2_ENCRYPTION_LEVEL_HANDSHAKE,
    [WEIR_TLS_LEVEL_APPLICATION] = NGTCP2_ENCRYPTION_LEVEL_1RTT,
};

static int send_message(void *arg, weir_tls_level level, weir_bytes message)
{
    const struct connection *connection = arg;
    return ngtcp2_conn_submit_crypto_data(connection->library, levels[level], message.data, message.len)
               ? WEIR_ENOMEM
               : 0;
}

static int take_secret(void *arg, weir_tls_level level, bool is_own, const weir_tls_secret *secret)
{
    return quic_keys_take(arg, level, is_own, secret);
}

static int take_parameters(void *arg, weir_bytes parameters)
{
    struct connection *connection = arg;
    connection->parameters_error = ngtcp2_conn_decode_and_set_remote_transport_params(
        connection->library, parameters.data, parameters.len);
    if (!connection->parameters_error)
        return 0;
    return connection->parameters_error == NGTCP2_ERR_NOMEM ? WEIR_ENOMEM : WEIR_EPROTO;
}

static int give_parameters(void *arg, weir_buf *parameters)
{
    const struct connection *connection = arg;
    uint8_t bytes[PARAMETERS_BYTES_MAX];
    ngtcp2_ssize len = ngtcp2_conn_encode_local_transport_params(connection->library, bytes, sizeof bytes);
    return len < 0 ? WEIR_ETOOLONG : weir_buf_append(parameters, bytes, (size_t)len);
}

int quic_handshake_begin(struct connection *connection, const char *host, weir_error *error)
{
    const struct settings *settings = connection->settings;
    return weir_tls_quic_add(connection->channel,
                             &WEIR_TLS_QUIC(.config = settings->tls, .host = host, .alpn = settings->alpn,
                                            .is_client = !settings->is_server, .send = send_message,
                                            .take_secret = take_secret, .take_parameters = take_parameters,
                                            .give_parameters = give_parameters, .arg = connection),
                             &connection->handshake, error);
}

static int advance(struct connection *connection, weir_tls_level level, weir_bytes input)
{
    weir_error error;
    uint8_t alert = 0;
    /* A server's stage waits until now, so that a packet which does not decrypt costs no SSL object. */
    int result = connection->handshake ? 0 : quic_handshake_begin(connection, NULL, &error);
    if (!result)
        result = weir_tls_quic_advance(connection->handshake, level, input, &alert, &error);
    if (level == WEIR_TLS_LEVEL_INITIAL)
        weir_spend_share(STEP_NS);
    if (result == 0 && level == WEIR_TLS_LEVEL_HANDSHAKE)
        ngtcp2_conn_tls_handshake_completed(connection->library);
    if (result >= 0)
        return 0;
    uint64_t code = connection->parameters_error
                        ? ngtcp2_err_infer_quic_transport_error_code(connection->parameters_error)
                    : alert ? NGTCP2_CRYPTO_ERROR | alert
                            : NGTCP2_INTERNAL_ERROR;
    quic_connection_fail(connection, farewell_for(code), &error);
    return NGTCP2_ERR_CALLBACK_FAILURE;
}

static int take_message(ngtcp2_conn *library, ngtcp2_encryption_level level, uint64_t offset,
                        const uint8_t *data, size_t len, void *arg)
{
    (void)library, (void)offset;
    weir_tls_level own = level == NGTCP2_ENCRYPTION_LEVEL_INITIAL     ? WEIR_TLS_LEVEL_INITIAL
                         : level == NGTCP2_ENCRYPTION_LEVEL_HANDSHAKE ? WEIR_TLS_LEVEL_HANDSHAKE
                                                                      : WEIR_TLS_LEVEL_APPLICATION;
    return len ? advance(arg, own, weir_bytes_of(data, len)) : 0;
}

static int take_first_id(ngtcp2_conn *library, const ngtcp2_cid *id, void *arg)
{
    (void)library;
    return quic_keys_take_initial(arg, id) ? NGTCP2_ERR_CALLBACK_FAILURE : 0;
}

static int say_hello(ngtcp2_conn *library, void *arg)
{
    int err = take_first_id(library, ngtcp2_conn_get_dcid(library), arg);
    return err ? err : advance(arg, WEIR_TLS_LEVEL_INITIAL, weir_bytes_of(NULL, 0));
}

static int take_retry(ngtcp2_conn *library, const ngtcp2_pkt_hd *retry, void *arg)
{
    return take_first_id(library, &retry->scid, arg);
}

static int complete(ngtcp2_conn *library, void *arg)
{
    struct connection *connection = arg;
    (void)library;
    if (connection->phase != PHASE_HANDSHAKE)
        return 0;
    connection->phase = PHASE_OPEN;
    connection->was_established = true;
    connection->is_confirmed = connection->settings->is_server;
    connection->deadline_ns = NEVER;
    connection->ops->established(connection);
    return 0;
}

static int confirm(ngtcp2_conn *library, void *arg)
{
    struct connection *connection = arg;
    (void)library;
    connection->is_confirmed = true;
    return 0;
}

void quic_handshake_install(ngtcp2_callbacks *callbacks)
{
    callbacks->client_initial = say_hello;
    callbacks->recv_client_initial = take_first_id;
    callbacks->recv_retry = take_retry;
    callbacks->recv_crypto_data = take_message;
    callbacks->handshake_completed = complete;
    callbacks->handshake_confirmed = confirm;
}
