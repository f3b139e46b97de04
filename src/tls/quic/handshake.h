/* handshake.h: a handshake for QUIC, and the two ways of getting one from OpenSSL: its own callbacks from 3.5
 * on (native.c), and before that a bridge to its records (bridge.c). */
#ifndef TLS_QUIC_HANDSHAKE_H
#define TLS_QUIC_HANDSHAKE_H

#include "tls/connection.h"

#include <weir/tls/quic.h>

#define TLS_HAS_QUIC_CALLBACKS OPENSSL_VERSION_PREREQ(3, 5)

struct weir_tls_quic {
    struct tls_connection tls; /* first, since the stage's state is taken for one */
    weir_ctx *ctx;
    weir_tls_quic_options options; /* without its strings and configuration */
    uint8_t *alpn;                 /* a server's own, as on the wire */
    size_t alpn_len;
    weir_buf parameters;    /* one's own, which OpenSSL only borrows */
    weir_tls_level reading; /* the level of the peer's newest secret */
    bool has_parameters;    /* the peer's */

    /* The first failure that OpenSSL did not find by itself, and the alert of any. */
    int failure;
    const char *why;
    int alert;

    /* Of a message after the handshake: its type and length, and how much of its body is yet to come. */
    uint8_t late_header[SSL3_HM_HEADER_LENGTH], late_header_len;
    size_t late_bytes_left;

#if TLS_HAS_QUIC_CALLBACKS
    weir_tls_level writing;
    weir_bytes input;
#else
    struct cipher_key record_key; /* the peer's, to wrap its messages as the records that libssl expects */
    uint64_t record_number;
#endif
};

static inline weir_tls_quic *tls_quic_of(const SSL *ssl)
{
    struct tls_connection *tls = tls_connection_of(ssl);
    return tls->is_quic ? (weir_tls_quic *)tls : NULL;
}

/* handshake.c: what OpenSSL has to say. They return false, and do nothing, once the handshake has failed. */
bool tls_quic_fail(weir_tls_quic *quic, int code, int alert, const char *why);
bool tls_quic_send(weir_tls_quic *quic, weir_tls_level level, weir_bytes message);
bool tls_quic_take_secret(weir_tls_quic *quic, weir_tls_level level, bool is_own, weir_bytes secret);
bool tls_quic_take_parameters(weir_tls_quic *quic, weir_bytes parameters);
bool tls_quic_make_parameters(weir_tls_quic *quic);

/* Runs libssl on the input that is in place. Returns 0, WEIR_PENDING or WEIR_ETLS. */
int tls_quic_step(weir_tls_quic *quic);

/* native.c or bridge.c */

/* Readies a new SSL object, and again one that has changed its host. They return false without memory. */
bool tls_quic_attach(weir_tls_quic *quic);
bool tls_quic_attach_host(weir_tls_quic *quic);

/* Gives libssl `input`, of at most one record's length. Returns as tls_quic_step does. */
int tls_quic_feed(weir_tls_quic *quic, weir_bytes input);

/* Wipes what the SSL object needed. */
void tls_quic_detach(weir_tls_quic *quic);

#endif
