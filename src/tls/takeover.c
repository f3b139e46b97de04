/* takeover.c: moves a connection from libssl's records to weir's, at the end of its handshake.
 * OpenSSL tells the traffic secrets only to its key log. On any doubt, the connection stays as it is. */
#include "tls/connection.h"

#include <openssl/err.h>
#include <weir/base/memory.h>

void tls_takeover_free(struct tls_compact *compact)
{
    if (!compact)
        return;
    records_wipe(&compact->records);
    weir_free(compact->alpn);
    weir_free(compact->peer_subject);
    weir_free(compact);
}

/* A line is a label, the client's random bytes and the secret, in hex. */
uint8_t tls_takeover_parse_secret(const char *line, uint8_t secret[CIPHER_SECRET_MAX])
{
    size_t len = 0;
    return OPENSSL_hexstr2buf_ex(secret, CIPHER_SECRET_MAX, &len, strrchr(line, ' ') + 1, '\0') ? (uint8_t)len
                                                                                                : 0;
}

static void note_secret(const SSL *ssl, const char *line)
{
    static const char of_client[] = "CLIENT_TRAFFIC_SECRET_0 ", of_server[] = "SERVER_TRAFFIC_SECRET_0 ";
    struct tls_connection *tls = tls_connection_of(ssl);
    if (tls->profile->key_logger)
        tls->profile->key_logger(ssl, line);
    bool is_of_client = strncmp(line, of_client, strlen(of_client)) == 0;
    if (!is_of_client && strncmp(line, of_server, strlen(of_server)) != 0)
        return;
    if (!tls->candidate && !(tls->candidate = weir_calloc(1, sizeof *tls->candidate)))
        return;
    struct tls_compact *candidate = tls->candidate;
    if (is_of_client == (tls->profile->role == TLS_CLIENT)) {
        candidate->out_secret_bytes = tls_takeover_parse_secret(line, candidate->records.out.secret);
        candidate->bytes_under_key = 0;
    } else {
        candidate->in_secret_bytes = tls_takeover_parse_secret(line, candidate->records.in.secret);
    }
}

void tls_takeover_install(struct tls_profile *profile)
{
    /* A validated module must keep its keys to itself. */
    if (EVP_default_properties_is_fips_enabled(NULL))
        return;
    profile->key_logger = SSL_CTX_get_keylog_callback(profile->context);
    SSL_CTX_set_keylog_callback(profile->context, note_secret);
    /* Only libssl could answer such a request. */
    SSL_CTX_set_post_handshake_auth(profile->context, 0);
}

/* The connection's suite, if weir's records can do all that was agreed; or NULL. */
static const struct cipher_suite *suite_to_take(const struct tls_connection *tls)
{
    const struct cipher_suite *suite =
        cipher_suite_find(SSL_CIPHER_get_protocol_id(SSL_get_current_cipher(tls->ssl)));
    bool fits = suite && SSL_version(tls->ssl) == TLS1_3_VERSION &&
                tls->candidate->in_secret_bytes == suite->secret_bytes &&
                tls->candidate->out_secret_bytes == suite->secret_bytes;
    uint8_t fragments = SSL_SESSION_get_max_fragment_length(SSL_get_session(tls->ssl));
    bool has_short_records =
        fragments >= TLSEXT_max_fragment_length_512 && fragments <= TLSEXT_max_fragment_length_4096;
    /* With nothing read ahead, the peer's next record is its first under the new key. */
    bool is_at_rest = !SSL_has_pending(tls->ssl) && !SSL_in_init(tls->ssl) &&
                      SSL_get_key_update_type(tls->ssl) == SSL_KEY_UPDATE_NONE;
    return fits && !has_short_records && is_at_rest ? suite : NULL;
}

static bool keep_text(char **copy, const char *text)
{
    return !text[0] || (*copy = weir_strdup(text));
}

bool tls_takeover_keep_info(struct tls_compact *compact, const weir_tls_info *info)
{
    compact->protocol = info->protocol;
    compact->cipher = info->cipher;
    compact->peer_verified = info->peer_verified;
    compact->resumed = info->resumed;
    return keep_text(&compact->alpn, info->alpn) && keep_text(&compact->peer_subject, info->peer_subject);
}

static bool prepare(weir_ctx *ctx, struct tls_connection *tls, const weir_tls_info *info)
{
    struct tls_compact *candidate = tls->candidate;
    const struct cipher_suite *suite = suite_to_take(tls);
    /* A server's tickets have used the first nonces. They are the end of the flight that has yet to leave. */
    weir_bytes sent = tls->sealed.bytes;
    if (!suite || candidate->bytes_under_key > sent.len)
        return false;
    weir_bytes_skip(&sent, sent.len - candidate->bytes_under_key);
    candidate->records.is_client = tls->profile->role == TLS_CLIENT;
    return records_start(&candidate->records, suite, weir_ctx_pool(ctx)) == 0 &&
           records_follow(&candidate->records, sent, weir_ctx_pool(ctx)) &&
           tls_takeover_keep_info(candidate, info);
}

void tls_takeover_drop_ssl(struct tls_connection *tls)
{
    /* OpenSSL would take a connection that has not been shut down for a failed one, and forget its session.
     */
    SSL_set_shutdown(tls->ssl, SSL_SENT_SHUTDOWN | SSL_RECEIVED_SHUTDOWN);
    SSL_free(tls->ssl);
    tls->ssl = NULL;
}

void tls_takeover_try(weir_ctx *ctx, const weir_tls_info *info)
{
    struct tls_connection *tls = weir_ctx_state(ctx);
    if (!tls->candidate)
        return;
    /* A stage on an executor changes threads, and could not wipe its keys from each. */
    if (weir_loop_is_current(weir_ctx_loop(ctx)) && prepare(ctx, tls, info))
        tls->compact = tls->candidate;
    else
        tls_takeover_free(tls->candidate);
    tls->candidate = NULL;
    if (!tls->compact)
        return;
    /* Only libssl can make a session of a ticket. A server may never send one, so the wait has an end. */
    if (tls->profile->role == TLS_CLIENT && SSL_CTX_sess_get_new_cb(tls->profile->context))
        tls_handshake_start_timer(ctx);
    else
        tls_takeover_drop_ssl(tls);
}
