/* hello.c: a server's choices on a ClientHello: the host (SNI) and the protocol (ALPN).
 * The host is chosen in OpenSSL's earliest callback, so that its rules also govern version and resumption. */
#include "tls/connection.h"

#include <openssl/err.h>
#include <openssl/x509v3.h>
#include <weir/base/memory.h>

/* RFC 6066, 3: a list with one entry, of type host_name. */
static bool parse_server_name(weir_bytes extension, char name[TLS_NAME_MAX + 1])
{
    enum { HEAD = 5 };
    if (extension.len < HEAD || extension.data[2] != TLSEXT_NAMETYPE_host_name)
        return false;
    size_t len = weir_number_load(extension.data + 3, WEIR_BE16);
    return len <= extension.len - HEAD && tls_text_copy_host((const char *)extension.data + HEAD, len, name);
}

static bool covers(const struct tls_profile *profile, const char *name)
{
    X509 *certificate = SSL_CTX_get0_certificate(profile->context);
    return certificate &&
           X509_check_host(certificate, name, 0, X509_CHECK_FLAG_NO_PARTIAL_WILDCARDS, NULL) == 1;
}

/* The retained profile that serves `name`, or NULL if that is `base` itself. */
static struct tls_profile *find_host(const struct tls_profile *base, const char *name)
{
    weir_tls_config *chosen = base->choose_host ? base->choose_host(base->arg, name) : NULL;
    if (chosen)
        return tls_config_profile(chosen);
    if (base->host_count == 0 || covers(base, name))
        return NULL;
    for (size_t i = 0; i < base->host_count; i++) {
        struct tls_profile *profile = tls_config_profile(base->hosts[i]);
        if (covers(profile, name))
            return profile;
        tls_profile_release(profile);
    }
    return NULL;
}

/* SSL_set_SSL_CTX brings over the certificate, but leaves these rules as the first context made them. */
static bool adopt_context(SSL *ssl, SSL_CTX *context)
{
    if (!SSL_set_SSL_CTX(ssl, context))
        return false;
    SSL_set_verify(ssl, SSL_CTX_get_verify_mode(context), SSL_CTX_get_verify_callback(context));
    SSL_clear_options(ssl, SSL_get_options(ssl));
    SSL_set_options(ssl, SSL_CTX_get_options(context));
    return SSL_set1_param(ssl, SSL_CTX_get0_param(context)) &&
           SSL_set_num_tickets(ssl, SSL_CTX_get_num_tickets(context)) &&
           SSL_set_min_proto_version(ssl, SSL_CTX_get_min_proto_version(context)) &&
           SSL_set_max_proto_version(ssl, SSL_CTX_get_max_proto_version(context)) &&
           tls_quic_follow_host(ssl);
}

static int choose_host(SSL *ssl, int *alert, void *unused)
{
    struct tls_connection *tls = tls_connection_of(ssl);
    weir_bytes extension = {0};
    char name[TLS_NAME_MAX + 1];
    (void)unused;
    /* A second hello, after a retry request, does not get to change the host. */
    if (tls->hello_seen)
        return SSL_CLIENT_HELLO_SUCCESS;
    tls->hello_seen = true;
    if (!SSL_client_hello_get0_ext(ssl, TLSEXT_TYPE_server_name, &extension.data, &extension.len))
        return SSL_CLIENT_HELLO_SUCCESS;
    *alert = SSL_AD_UNRECOGNIZED_NAME;
    if (!parse_server_name(extension, name))
        return SSL_CLIENT_HELLO_ERROR;

    *alert = SSL_AD_INTERNAL_ERROR;
    tls->host = weir_strdup(name);
    if (!tls->host) {
        ERR_raise(ERR_LIB_SYS, ENOMEM);
        return SSL_CLIENT_HELLO_ERROR;
    }
    tls->host_is_sni = true;
    struct tls_profile *profile = find_host(tls->profile, name);
    if (!profile)
        return SSL_CLIENT_HELLO_SUCCESS;
    tls->first_context = SSL_get_SSL_CTX(ssl);
    tls_profile_release(tls->profile);
    tls->profile = profile;
    return profile->role == TLS_SERVER && adopt_context(ssl, profile->context) ? SSL_CLIENT_HELLO_SUCCESS
                                                                               : SSL_CLIENT_HELLO_ERROR;
}

static int choose_protocol(SSL *ssl, const unsigned char **chosen, unsigned char *chosen_len,
                           const unsigned char *offer, unsigned offer_len, void *unused)
{
    const struct tls_profile *profile = tls_connection_of(ssl)->profile;
    unsigned char *name;
    (void)unused;
    weir_bytes own = tls_quic_own_protocols(ssl);
    if (own.len == 0)
        own = weir_bytes_of(profile->alpn, profile->alpn_len);
    if (own.len == 0)
        return SSL_TLSEXT_ERR_NOACK;
    if (SSL_select_next_proto(&name, chosen_len, own.data, (unsigned)own.len, offer, offer_len) !=
        OPENSSL_NPN_NEGOTIATED)
        return SSL_TLSEXT_ERR_ALERT_FATAL;
    *chosen = name;
    return SSL_TLSEXT_ERR_OK;
}

void tls_hello_install(SSL_CTX *context)
{
    SSL_CTX_set_client_hello_cb(context, choose_host, NULL);
    SSL_CTX_set_alpn_select_cb(context, choose_protocol, NULL);
}
