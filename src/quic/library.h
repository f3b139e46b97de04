/* library.h: ngtcp2, with 0.12 under the names of 1.x. Nothing else in the module knows the version. */
#ifndef QUIC_LIBRARY_H
#define QUIC_LIBRARY_H

#include <ngtcp2/ngtcp2.h>
#include <weir/buffer/bytes.h>

#if NGTCP2_VERSION_NUM >= 0x010000

/* The paths among the parameters of the path_validation callback. */
#define LIBRARY_PATHS                                                                                        \
    const ngtcp2_path *path __attribute__((unused)), const ngtcp2_path *old_path __attribute__((unused))

static inline int library_reset(ngtcp2_conn *conn, int64_t id, uint64_t code)
{
    return ngtcp2_conn_shutdown_stream_write(conn, 0, id, code);
}

static inline int library_stop_sending(ngtcp2_conn *conn, int64_t id, uint64_t code)
{
    return ngtcp2_conn_shutdown_stream_read(conn, 0, id, code);
}

static inline ngtcp2_ccerr library_closure(ngtcp2_conn *conn)
{
    return *ngtcp2_conn_get_ccerr(conn);
}

static inline weir_bytes library_token(const ngtcp2_pkt_hd *header)
{
    return weir_bytes_of(header->token, header->tokenlen);
}

static inline void library_set_retry_token(ngtcp2_settings *settings, const ngtcp2_pkt_hd *header)
{
    settings->token = header->token;
    settings->tokenlen = header->tokenlen;
    settings->token_type = NGTCP2_TOKEN_TYPE_RETRY;
}

static inline void library_set_original_id(ngtcp2_transport_params *parameters, const ngtcp2_cid *id)
{
    parameters->original_dcid = *id;
    parameters->original_dcid_present = 1;
}

#else

typedef ngtcp2_crypto_level ngtcp2_encryption_level;
typedef ngtcp2_connection_close_error ngtcp2_ccerr;
typedef ngtcp2_conn_stat ngtcp2_conn_info;
#define NGTCP2_ENCRYPTION_LEVEL_INITIAL NGTCP2_CRYPTO_LEVEL_INITIAL
#define NGTCP2_ENCRYPTION_LEVEL_HANDSHAKE NGTCP2_CRYPTO_LEVEL_HANDSHAKE
#define NGTCP2_ENCRYPTION_LEVEL_1RTT NGTCP2_CRYPTO_LEVEL_APPLICATION
#define NGTCP2_CCERR_TYPE_APPLICATION NGTCP2_CONNECTION_CLOSE_ERROR_CODE_TYPE_APPLICATION
#define ngtcp2_ccerr_set_application_error ngtcp2_connection_close_error_set_application_error
#define ngtcp2_ccerr_set_transport_error ngtcp2_connection_close_error_set_transport_error
#define ngtcp2_conn_decode_and_set_remote_transport_params ngtcp2_conn_decode_remote_transport_params
#define ngtcp2_conn_get_conn_info ngtcp2_conn_get_conn_stat
#define ngtcp2_conn_tls_handshake_completed ngtcp2_conn_handshake_completed
#define LIBRARY_PATHS const ngtcp2_path *path __attribute__((unused))
#define library_reset ngtcp2_conn_shutdown_stream_write
#define library_stop_sending ngtcp2_conn_shutdown_stream_read

static inline ngtcp2_ccerr library_closure(ngtcp2_conn *conn)
{
    ngtcp2_ccerr closure;
    ngtcp2_conn_get_connection_close_error(conn, &closure);
    return closure;
}

static inline weir_bytes library_token(const ngtcp2_pkt_hd *header)
{
    return weir_bytes_of(header->token.base, header->token.len);
}

static inline void library_set_retry_token(ngtcp2_settings *settings, const ngtcp2_pkt_hd *header)
{
    settings->token = header->token;
}

static inline void library_set_original_id(ngtcp2_transport_params *parameters, const ngtcp2_cid *id)
{
    parameters->original_dcid = *id;
}

#endif
#endif
