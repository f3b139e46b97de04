/* bridge.c: a handshake for QUIC from an OpenSSL before 3.5, which knows only records.
 * Its messages are taken from its message callback, and its secrets from its key log. The peer's messages are
 * wrapped as records under the peer's keys. The records that it writes are thrown away. */
#include "tls/quic/handshake.h"

#if !TLS_HAS_QUIC_CALLBACKS
#include "support/util.h"

#include <openssl/err.h>
#include <pthread.h>

enum { TRANSPORT_PARAMETERS = 57 };

/* NOLINTBEGIN(readability-non-const-parameter) */
static int add_parameters(SSL *ssl, unsigned type, unsigned where, const unsigned char **data, size_t *len,
                          X509 *certificate, size_t index, int *alert, void *unused)
{
    weir_tls_quic *quic = tls_quic_of(ssl);
    (void)type, (void)where, (void)certificate, (void)index, (void)unused;
    if (!quic)
        return 0;
    *alert = SSL_AD_INTERNAL_ERROR;
    if (!tls_quic_make_parameters(quic))
        return -1;
    *data = quic->parameters.bytes.data;
    *len = quic->parameters.bytes.len;
    return 1;
}

static int parse_parameters(SSL *ssl, unsigned type, unsigned where, const unsigned char *data, size_t len,
                            X509 *certificate, size_t index, int *alert, void *unused)
{
    weir_tls_quic *quic = tls_quic_of(ssl);
    (void)type, (void)where, (void)certificate, (void)index, (void)unused;
    *alert = SSL_AD_ILLEGAL_PARAMETER;
    return !quic || tls_quic_take_parameters(quic, weir_bytes_of(data, len));
}
/* NOLINTEND(readability-non-const-parameter) */

/* It fails if `customize` has taken the extension, and so then does each handshake for QUIC. */
void tls_quic_install(SSL_CTX *context)
{
    SSL_CTX_add_custom_ext(context, TRANSPORT_PARAMETERS,
                           SSL_EXT_TLS1_3_ONLY | SSL_EXT_CLIENT_HELLO | SSL_EXT_TLS1_3_ENCRYPTED_EXTENSIONS,
                           add_parameters, NULL, NULL, parse_parameters, NULL);
}

static void note_message(int is_own, int version, int type, const void *data, size_t len, SSL *ssl, void *arg)
{
    weir_tls_quic *quic = arg;
    const uint8_t *bytes = data;
    (void)version, (void)ssl;
    if (is_own && type == SSL3_RT_ALERT && len == 2 && !quic->alert)
        quic->alert = bytes[1];
    if (!is_own || type != SSL3_RT_HANDSHAKE || len == 0)
        return;
    bool is_hello = bytes[0] == SSL3_MT_CLIENT_HELLO || bytes[0] == SSL3_MT_SERVER_HELLO;
    weir_tls_level level = is_hello                                ? WEIR_TLS_LEVEL_INITIAL
                           : bytes[0] == SSL3_MT_NEWSESSION_TICKET ? WEIR_TLS_LEVEL_APPLICATION
                                                                   : WEIR_TLS_LEVEL_HANDSHAKE;
    tls_quic_send(quic, level, weir_bytes_of(data, len));
}

static void take_secret(weir_tls_quic *quic, weir_tls_level level, bool is_own, const char *line)
{
    uint8_t secret[CIPHER_SECRET_MAX];
    weir_bytes bytes = weir_bytes_of(secret, tls_takeover_parse_secret(line, secret));
    if (tls_quic_take_secret(quic, level, is_own, bytes) && !is_own) {
        uint16_t suite = SSL_CIPHER_get_protocol_id(SSL_get_pending_cipher(quic->tls.ssl));
        quic->record_number = 0;
        if (cipher_key_derive(&quic->record_key, cipher_suite_find(suite), secret, "key", "iv"))
            tls_quic_fail(quic, WEIR_ETLS, SSL_AD_INTERNAL_ERROR, "make a record key");
    }
    OPENSSL_cleanse(secret, sizeof secret);
}

static void note_secret(const SSL *ssl, const char *line)
{
    static const struct {
        const char *label;
        weir_tls_level level;
        bool is_of_client;
    } kinds[] = {{"CLIENT_HANDSHAKE_TRAFFIC_SECRET ", WEIR_TLS_LEVEL_HANDSHAKE, true},
                 {"SERVER_HANDSHAKE_TRAFFIC_SECRET ", WEIR_TLS_LEVEL_HANDSHAKE, false},
                 {"CLIENT_TRAFFIC_SECRET_0 ", WEIR_TLS_LEVEL_APPLICATION, true},
                 {"SERVER_TRAFFIC_SECRET_0 ", WEIR_TLS_LEVEL_APPLICATION, false}};
    SSL_CTX_keylog_cb_func next = atomic_load(&tls_connection_of(ssl)->profile->logger_behind_bridge);
    weir_tls_quic *quic = tls_quic_of(ssl);
    if (next)
        next(ssl, line);
    for (size_t i = 0; quic && i < COUNT_OF(kinds); i++)
        if (strncmp(line, kinds[i].label, strlen(kinds[i].label)) == 0)
            take_secret(quic, kinds[i].level, kinds[i].is_of_client == quic->options.is_client, line);
}

/* A key log makes every handshake dearer, so a context gets this one only when QUIC first uses it. A
 * handshake over TCP on another loop may meet either callback meanwhile, and both serve it alike. */
bool tls_quic_attach_host(weir_tls_quic *quic)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    struct tls_profile *profile = quic->tls.profile;
    pthread_mutex_lock(&lock);
    SSL_CTX_keylog_cb_func logger = SSL_CTX_get_keylog_callback(profile->context);
    if (logger != note_secret) {
        atomic_store(&profile->logger_behind_bridge, logger);
        SSL_CTX_set_keylog_callback(profile->context, note_secret);
    }
    pthread_mutex_unlock(&lock);
    return true;
}

bool tls_quic_attach(weir_tls_quic *quic)
{
    SSL_set_msg_callback(quic->tls.ssl, note_message);
    SSL_set_msg_callback_arg(quic->tls.ssl, quic);
    return tls_quic_attach_host(quic);
}

/* Returns the record's length, or 0. */
static size_t wrap(weir_tls_quic *quic, weir_bytes input, uint8_t *record)
{
    static const uint8_t type = SSL3_RT_HANDSHAKE;
    bool is_plain = quic->reading == WEIR_TLS_LEVEL_INITIAL;
    size_t len = input.len + (is_plain ? 0 : sizeof type + CIPHER_TAG_BYTES);
    record[0] = is_plain ? type : SSL3_RT_APPLICATION_DATA;
    weir_number_store(record + 1, WEIR_BE16, TLS1_2_VERSION);
    weir_number_store(record + 3, WEIR_BE16, len);
    const weir_bytes parts[] = {input, weir_bytes_of(&type, sizeof type)};
    if (is_plain)
        memcpy(record + RECORD_HEADER_BYTES, input.data, len);
    else if (cipher_seal(&quic->record_key, quic->record_number++, weir_bytes_of(record, RECORD_HEADER_BYTES),
                         parts, COUNT_OF(parts), record + RECORD_HEADER_BYTES))
        return 0;
    return RECORD_HEADER_BYTES + len;
}

int tls_quic_feed(weir_tls_quic *quic, weir_bytes input)
{
    uint8_t room[RECORD_HEADER_BYTES + RECORD_SEALED_MAX];
    weir_bytes record = weir_bytes_of(room, input.len ? wrap(quic, input, room) : 0);
    if (input.len && !record.len) {
        tls_quic_fail(quic, WEIR_ENOMEM, SSL_AD_INTERNAL_ERROR, "wrap a message");
        return WEIR_ETLS;
    }
    quic->tls.input = &record;
    quic->tls.reads_left = UINT32_MAX;
    int result = tls_quic_step(quic);
    quic->tls.input = NULL;
    return result;
}

void tls_quic_detach(weir_tls_quic *quic)
{
    cipher_key_wipe(&quic->record_key);
}
#endif
