/* tls_forger.c: a peer with a record layer of its own, written straight from RFC 8446. */
#include "tls_forger.h"

#include <openssl/hmac.h>
#include <stdio.h>
#include <stdlib.h>

#define MUST(condition) ((condition) ? (void)0 : (fprintf(stderr, "forger: %s\n", #condition), abort()))

enum { HEADER = 5, TAG = 16 };

static const struct {
    const char *name;
    const EVP_CIPHER *(*cipher)(void);
    const EVP_MD *(*hash)(void);
} suites[FORGER_SUITES] = {
    {"TLS_AES_128_GCM_SHA256", EVP_aes_128_gcm, EVP_sha256},
    {"TLS_AES_256_GCM_SHA384", EVP_aes_256_gcm, EVP_sha384},
    {"TLS_CHACHA20_POLY1305_SHA256", EVP_chacha20_poly1305, EVP_sha256},
};

static size_t secret_length(const struct forger *forger)
{
    return (size_t)EVP_MD_get_size(suites[forger->plan.suite].hash());
}

/* HKDF-Expand-Label, for no more than one block. */
static void expand(const struct forger *forger, const uint8_t *secret, const char *label, uint8_t *to,
                   size_t len)
{
    uint8_t info[32] = {0, (uint8_t)len}, block[EVP_MAX_MD_SIZE];
    info[2] = (uint8_t)sprintf((char *)info + 3, "tls13 %s", label);
    info[info[2] + 4] = 1;
    MUST(HMAC(suites[forger->plan.suite].hash(), secret, (int)secret_length(forger), info, info[2] + 5u,
              block, NULL));
    memcpy(to, block, len);
}

static void derive(const struct forger *forger, struct forger_direction *direction)
{
    size_t key_length = (size_t)EVP_CIPHER_get_key_length(suites[forger->plan.suite].cipher());
    expand(forger, direction->secret, "key", direction->key, key_length);
    expand(forger, direction->secret, "iv", direction->iv, sizeof direction->iv);
    direction->sequence = 0;
}

static void update(const struct forger *forger, struct forger_direction *direction)
{
    expand(forger, direction->secret, "traffic upd", direction->secret, secret_length(forger));
    derive(forger, direction);
}

/* Seals or opens a whole record in place. */
static void protect(const struct forger *forger, struct forger_direction *direction, uint8_t *record,
                    size_t len)
{
    bool seals = direction == &forger->out;
    uint8_t nonce[12], *body = record + HEADER, *tag = record + len - TAG;
    for (size_t i = 0; i < sizeof nonce; i++)
        nonce[i] = direction->iv[i] ^ (uint8_t)(i < 4 ? 0 : direction->sequence >> 8 * (11 - i));
    direction->sequence++;
    EVP_CIPHER_CTX *context = EVP_CIPHER_CTX_new();
    int count;
    MUST(EVP_CipherInit(context, suites[forger->plan.suite].cipher(), direction->key, nonce, seals));
    MUST(seals || EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_AEAD_SET_TAG, TAG, tag));
    MUST(EVP_CipherUpdate(context, NULL, &count, record, HEADER));
    MUST(EVP_CipherUpdate(context, body, &count, body, (int)(tag - body)));
    MUST(EVP_CipherFinal(context, tag, &count));
    MUST(!seals || EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_AEAD_GET_TAG, TAG, tag));
    EVP_CIPHER_CTX_free(context);
}

void forger_add_record(struct forger *forger, uint8_t type, weir_bytes content, size_t padding)
{
    size_t len = HEADER + content.len + 1 + padding + TAG;
    uint8_t *record = NULL;
    MUST(!weir_buf_reserve(&forger->wire, len, &record));
    memset(record, 0, len);
    weir_number_store(record, WEIR_BE24, SSL3_RT_APPLICATION_DATA << 16 | TLS1_2_VERSION);
    weir_number_store(record + 3, WEIR_BE16, len - HEADER);
    if (content.len > 0)
        memcpy(record + HEADER, content.data, content.len);
    record[HEADER + content.len] = type;
    forger->has_made_alert |= type == SSL3_RT_ALERT;
    protect(forger, &forger->out, record, len);
    weir_buf_commit(&forger->wire, len);
}

void forger_use_next_key(struct forger *forger)
{
    update(forger, &forger->out);
}

void forger_add_key_update(struct forger *forger, bool asks_for_one)
{
    const uint8_t message[] = {SSL3_MT_KEY_UPDATE, 0, 0, 1, asks_for_one};
    forger_add_record(forger, SSL3_RT_HANDSHAKE, weir_bytes_of(message, sizeof message), 0);
    forger_use_next_key(forger);
}

/* A record that is out of order, or under a wrong key or nonce, does not open. */
static void hear(struct forger *forger, uint8_t *record, size_t len)
{
    MUST(len > HEADER + 1 + TAG && len <= HEADER + SSL3_RT_MAX_PLAIN_LENGTH + 1 + TAG);
    MUST(forger->alert_heard == FORGER_NO_ALERT);
    protect(forger, &forger->in, record, len);
    weir_bytes content = weir_bytes_of(record + HEADER, len - HEADER - 1 - TAG);
    uint8_t type = content.data[content.len];
    if (type == SSL3_RT_APPLICATION_DATA) {
        MUST(!weir_buf_append_bytes(&forger->heard, &content));
    } else if (type == SSL3_RT_ALERT) {
        MUST(content.len == 2);
        forger->alert_heard = content.data[1];
    } else if (content.data[0] == SSL3_MT_KEY_UPDATE) {
        MUST(type == SSL3_RT_HANDSHAKE && content.len == 5 &&
             content.data[4] == SSL_KEY_UPDATE_NOT_REQUESTED);
        forger->key_updates_heard++;
        update(forger, &forger->in);
    } else {
        MUST(type == SSL3_RT_HANDSHAKE && content.data[0] == SSL3_MT_NEWSESSION_TICKET);
    }
}

void forger_exchange(struct forger *forger, size_t step)
{
    while (forger->wire.bytes.len > 0) {
        weir_bytes piece = weir_bytes_take(&forger->wire.bytes, step);
        weir_embedded_feed(forger->embedded, weir_msg_of_bytes(&piece));
    }
    weir_buf output = {0};
    uint8_t *data = NULL;
    MUST(!weir_embedded_take_output(forger->embedded, &output));
    MUST(output.bytes.len == 0 || !weir_buf_edit(&output, &data));
    for (size_t at = 0, len; at < output.bytes.len; at += len) {
        len = HEADER + weir_number_load(data + at + 3, WEIR_BE16);
        MUST(at + len <= output.bytes.len);
        hear(forger, data + at, len);
    }
    weir_buf_release(&output);
}

static void note_secret(const SSL *ssl, const char *line)
{
    struct forger *forger = SSL_get_app_data(ssl);
    if (!strstr(line, "_TRAFFIC_SECRET_0 "))
        return;
    struct forger_direction *direction = (line[0] == 'S') == SSL_is_server(ssl) ? &forger->out : &forger->in;
    MUST(OPENSSL_hexstr2buf_ex(direction->secret, sizeof direction->secret, NULL, strrchr(line, ' ') + 1, 0));
    derive(forger, direction);
}

/* For both sides: a certificate, and the quickest exchange of keys. */
static int equip(void *unused, SSL_CTX *context)
{
    EVP_PKEY *key = EVP_EC_gen("P-256");
    X509 *certificate = X509_new();
    MUST(X509_gmtime_adj(X509_getm_notBefore(certificate), 0) &&
         X509_gmtime_adj(X509_getm_notAfter(certificate), 0) && X509_set_pubkey(certificate, key) &&
         X509_sign(certificate, key, EVP_sha256()) &&
         SSL_CTX_use_cert_and_key(context, certificate, key, NULL, 1));
    MUST(SSL_CTX_set1_groups_list(context, "X25519"));
    X509_free(certificate);
    EVP_PKEY_free(key);
    return 0;
}

static SSL *peer_new(struct forger *forger)
{
    static SSL_CTX *context;
    if (!context) {
        MUST(context = SSL_CTX_new(TLS_method()));
        equip(NULL, context);
        SSL_CTX_set_keylog_callback(context, note_secret);
        MUST(SSL_CTX_set_num_tickets(context, 0));
    }
    SSL *peer = SSL_new(context);
    MUST(peer && SSL_set_ciphersuites(peer, suites[forger->plan.suite].name) &&
         SSL_set_app_data(peer, forger));
    SSL_set_bio(peer, BIO_new(BIO_s_mem()), BIO_new(BIO_s_mem()));
    if (forger->plan.stage_is_client)
        SSL_set_accept_state(peer);
    else
        SSL_set_connect_state(peer);
    return peer;
}

static int set_up(weir_channel *channel, void *arg)
{
    static weir_tls_config *configs[2][2][2];
    const struct forger_plan *plan = &((struct forger *)arg)->plan;
    weir_tls_config **config = &configs[plan->stage_is_client][plan->compact][plan->no_resumption];
    weir_tls_options options =
        WEIR_TLS(.compact = plan->compact, .no_resumption = plan->no_resumption,
                 .unsafe_skip_verification = plan->stage_is_client, .customize = equip);
    if (!*config)
        MUST(!(plan->stage_is_client ? weir_tls_client_config_new
                                     : weir_tls_server_config_new)(&options, config, NULL));
    return weir_pipeline_add(channel, plan->stage_is_client
                                          ? weir_tls_client(&WEIR_TLS_CLIENT(.config = *config))
                                          : weir_tls_server(*config));
}

static int note_read(weir_ctx *ctx, weir_msg msg)
{
    struct forger *forger = weir_ctx_arg(ctx);
    return weir_buf_append_bytes(&forger->delivered, weir_msg_bytes(msg));
}

static int note_end(weir_ctx *ctx)
{
    struct forger *forger = weir_ctx_arg(ctx);
    forger->input_ended = true;
    return 0;
}

static int note_error(weir_ctx *ctx, const weir_error *error)
{
    struct forger *forger = weir_ctx_arg(ctx);
    if (!forger->error.code)
        forger->error = *error;
    return 0;
}

void forger_open(struct forger *forger, struct forger_plan plan)
{
    static const weir_handler witness =
        WEIR_HANDLER(.read = note_read, .input_end = note_end, .error = note_error);
    *forger = (struct forger){.plan = plan, .alert_heard = FORGER_NO_ALERT};
    MUST(!weir_embedded_new(&WEIR_EMBEDDED(.setup = set_up, .handler = &witness, .arg = forger),
                            &forger->embedded, NULL));
    forger->channel = weir_embedded_channel(forger->embedded);
    SSL *peer = peer_new(forger);
    for (int flights = 0; !SSL_is_init_finished(peer); flights++) {
        weir_buf flight = {0};
        uint8_t answer[4096];
        MUST(flights < 2 && !weir_embedded_take_output(forger->embedded, &flight));
        BIO_write(SSL_get_rbio(peer), flight.bytes.data, (int)flight.bytes.len);
        weir_buf_release(&flight);
        SSL_do_handshake(peer);
        for (int len; (len = BIO_read(SSL_get_wbio(peer), answer, sizeof answer)) > 0;)
            weir_embedded_feed_data(forger->embedded, answer, (size_t)len);
    }
    SSL_free(peer);
    weir_tls_info info = WEIR_TLS_INFO;
    MUST(!weir_tls_get_info(forger->channel, &info) && strcmp(info.cipher, suites[plan.suite].name) == 0);
    MUST(!weir_tls_ssl(forger->channel) == plan.compact);
}

void forger_free(struct forger *forger)
{
    weir_embedded_free(forger->embedded);
    weir_buf_release(&forger->wire);
    weir_buf_release(&forger->delivered);
    weir_buf_release(&forger->heard);
}
