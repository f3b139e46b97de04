/* native.c: a handshake for QUIC by OpenSSL's own callbacks, from 3.5 on. */
#include "tls/quic/handshake.h"

#if TLS_HAS_QUIC_CALLBACKS
#include <openssl/core_dispatch.h>

static bool set_parameters(weir_tls_quic *quic)
{
    return tls_quic_make_parameters(quic) &&
           SSL_set_quic_tls_transport_params(quic->tls.ssl, quic->parameters.bytes.data,
                                             quic->parameters.bytes.len);
}

static int send_message(SSL *ssl, const unsigned char *data, size_t len, size_t *taken, void *arg)
{
    weir_tls_quic *quic = arg;
    (void)ssl;
    *taken = len;
    return tls_quic_send(quic, quic->writing, weir_bytes_of(data, len));
}

static int lend_input(SSL *ssl, const unsigned char **data, size_t *len, void *arg)
{
    const weir_tls_quic *quic = arg;
    (void)ssl;
    *data = quic->input.data;
    *len = quic->input.len;
    return 1;
}

static int consume_input(SSL *ssl, size_t len, void *arg)
{
    weir_tls_quic *quic = arg;
    (void)ssl;
    weir_bytes_skip(&quic->input, len);
    return 1;
}

static int take_secret(SSL *ssl, uint32_t protection, int is_own, const unsigned char *secret, size_t len,
                       void *arg)
{
    weir_tls_quic *quic = arg;
    (void)ssl;
    if (protection == OSSL_RECORD_PROTECTION_LEVEL_EARLY)
        return 1;
    weir_tls_level level = protection == OSSL_RECORD_PROTECTION_LEVEL_HANDSHAKE ? WEIR_TLS_LEVEL_HANDSHAKE
                                                                                : WEIR_TLS_LEVEL_APPLICATION;
    if (!tls_quic_take_secret(quic, level, is_own, weir_bytes_of(secret, len)))
        return 0;
    if (!is_own)
        return 1;
    quic->writing = level;
    return quic->options.is_client || level != WEIR_TLS_LEVEL_HANDSHAKE || set_parameters(quic);
}

static int take_parameters(SSL *ssl, const unsigned char *data, size_t len, void *arg)
{
    (void)ssl;
    return tls_quic_take_parameters(arg, weir_bytes_of(data, len));
}

static int note_alert(SSL *ssl, unsigned char alert, void *arg)
{
    weir_tls_quic *quic = arg;
    (void)ssl;
    if (!quic->alert)
        quic->alert = alert;
    return 1;
}

void tls_quic_install(SSL_CTX *context)
{
    (void)context;
}

bool tls_quic_attach(weir_tls_quic *quic)
{
    static const OSSL_DISPATCH callbacks[] = {
        {OSSL_FUNC_SSL_QUIC_TLS_CRYPTO_SEND, (void (*)(void))send_message},
        {OSSL_FUNC_SSL_QUIC_TLS_CRYPTO_RECV_RCD, (void (*)(void))lend_input},
        {OSSL_FUNC_SSL_QUIC_TLS_CRYPTO_RELEASE_RCD, (void (*)(void))consume_input},
        {OSSL_FUNC_SSL_QUIC_TLS_YIELD_SECRET, (void (*)(void))take_secret},
        {OSSL_FUNC_SSL_QUIC_TLS_GOT_TRANSPORT_PARAMS, (void (*)(void))take_parameters},
        {OSSL_FUNC_SSL_QUIC_TLS_ALERT, (void (*)(void))note_alert},
        OSSL_DISPATCH_END};
    /* OpenSSL puts in a BIO of its own, but it is by weir's that the context's callbacks find their state. */
    SSL *ssl = quic->tls.ssl;
    BIO *bio = SSL_get_rbio(ssl);
    if (!BIO_up_ref(bio))
        return false;
    bool attached = SSL_set_quic_tls_cbs(ssl, callbacks, quic);
    SSL_set_bio(ssl, bio, bio);
    return attached;
}

bool tls_quic_attach_host(weir_tls_quic *quic)
{
    (void)quic;
    return true;
}

int tls_quic_feed(weir_tls_quic *quic, weir_bytes input)
{
    if (quic->options.is_client && quic->parameters.bytes.len == 0 && !set_parameters(quic))
        return WEIR_ETLS;
    quic->input = input;
    int result = tls_quic_step(quic);
    /* libssl has kept a pointer to whatever it has not consumed, and the bytes are only borrowed. */
    if (result >= 0 && quic->input.len > 0)
        tls_quic_fail(quic, WEIR_ETLS, SSL_AD_UNEXPECTED_MESSAGE, "bytes behind the last message of a level");
    quic->input = weir_bytes_of(NULL, 0);
    return result;
}

void tls_quic_detach(weir_tls_quic *quic)
{
    (void)quic;
}
#endif
