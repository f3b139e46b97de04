/* info.c: tells what a handshake agreed. */
#include "support/util.h"
#include "tls/connection.h"

const weir_msg_type weir_tls_handshake_event =
    WEIR_MSG_TYPE(.name = "TLS handshake", .plain_size = sizeof(weir_tls_info));

/* Text that does not fit is left out, not cut: the start of one subject may be the whole of another. */
static void copy_whole(char *to, size_t size, const void *from, size_t len)
{
    if (len > 0 && len < size && !memchr(from, '\0', len))
        memcpy(to, from, len);
}

static int copy_subject(const X509 *certificate, weir_tls_info *info)
{
    BIO *text = BIO_new(BIO_s_mem());
    const unsigned long utf8_rfc2253 = XN_FLAG_RFC2253 & ~(unsigned long)ASN1_STRFLGS_ESC_MSB;
    if (!text)
        return WEIR_ENOMEM;
    if (X509_NAME_print_ex(text, X509_get_subject_name(certificate), 0, utf8_rfc2253) > 0) {
        char *data;
        long len = BIO_get_mem_data(text, &data);
        copy_whole(info->peer_subject, sizeof info->peer_subject, data, (size_t)len);
    }
    BIO_free(text);
    return 0;
}

static weir_bytes chosen_protocol(const struct tls_connection *tls)
{
    if (tls->compact)
        return weir_bytes_of_text(tls->compact->alpn ? tls->compact->alpn : "");
    const unsigned char *name;
    unsigned len;
    SSL_get0_alpn_selected(tls->ssl, &name, &len);
    return weir_bytes_of(name, len);
}

static int ask_openssl(SSL *ssl, weir_tls_info *info)
{
    const X509 *certificate = SSL_get0_peer_certificate(ssl);
    info->protocol = SSL_get_version(ssl);
    info->cipher = SSL_CIPHER_standard_name(SSL_get_current_cipher(ssl));
    info->resumed = SSL_session_reused(ssl);
    info->peer_verified =
        certificate && SSL_get_verify_mode(ssl) != SSL_VERIFY_NONE && SSL_get_verify_result(ssl) == X509_V_OK;
    return certificate ? copy_subject(certificate, info) : 0;
}

static int recall(const struct tls_compact *compact, weir_tls_info *info)
{
    info->protocol = compact->protocol;
    info->cipher = compact->cipher;
    info->resumed = compact->resumed;
    info->peer_verified = compact->peer_verified;
    if (compact->peer_subject)
        copy_whole(info->peer_subject, sizeof info->peer_subject, compact->peer_subject,
                   strlen(compact->peer_subject));
    return 0;
}

int tls_info_fill(const struct tls_connection *tls, weir_tls_info *info)
{
    *info = (weir_tls_info)WEIR_TLS_INFO;
    weir_bytes alpn = chosen_protocol(tls);
    copy_whole(info->alpn, sizeof info->alpn, alpn.data, alpn.len);
    if (tls->host_is_sni)
        copy_whole(info->server_name, sizeof info->server_name, tls->host, strlen(tls->host));
    return tls->compact ? recall(tls->compact, info) : ask_openssl(tls->ssl, info);
}

int weir_tls_get_info(weir_channel *channel, weir_tls_info *info)
{
    const struct tls_connection *tls = tls_stage_find(channel);
    size_t size = info->struct_size;
    if (size < offsetof(weir_tls_info, reserved))
        return WEIR_EINVAL;
    if (!tls)
        return WEIR_ENOENT;
    if (tls->phase != TLS_OPEN)
        return tls->phase == TLS_FAILED ? WEIR_ECLOSED : WEIR_EAGAIN;
    weir_tls_info all;
    int err = tls_info_fill(tls, &all);
    if (err)
        return err;
    all.struct_size = size;
    memcpy(info, &all, MIN(size, sizeof all));
    return 0;
}

bool weir_tls_negotiated(weir_channel *channel, const char *protocol)
{
    const struct tls_connection *tls = tls_stage_find(channel);
    if (!tls || tls->phase != TLS_OPEN)
        return false;
    weir_bytes chosen = chosen_protocol(tls);
    return chosen.len > 0 && weir_bytes_equal_text(&chosen, protocol);
}

struct ssl_st *weir_tls_ssl(weir_channel *channel)
{
    const struct tls_connection *tls = tls_stage_find(channel);
    return tls && !tls->is_lent && !tls->compact ? tls->ssl : NULL;
}
