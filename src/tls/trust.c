/* trust.c: lets a chain end at any trusted authority, and not only at a root.
 * OpenSSL's flag for that would stop at the first trusted certificate, and so miss that a trusted root has
 * revoked it. Here the chain is followed as far up as the store goes. */
#include "tls/profile.h"

static int judge(int valid, X509_STORE_CTX *check)
{
    if (valid)
        return 1;
    bool at_top = X509_STORE_CTX_get_error_depth(check) == sk_X509_num(X509_STORE_CTX_get0_chain(check)) - 1;
    switch (X509_STORE_CTX_get_error(check)) {
    case X509_V_ERR_UNABLE_TO_GET_ISSUER_CERT:
        /* The top certificate came from the store: for the peer's own, the code is ..._CERT_LOCALLY.
         * The flag makes OpenSSL go on to check the top certificate's dates. */
        X509_STORE_CTX_set_flags(check, X509_V_FLAG_PARTIAL_CHAIN);
        break;
    case X509_V_ERR_UNABLE_TO_GET_CRL:
    case X509_V_ERR_CRL_SIGNATURE_FAILURE:
        /* Nobody above the top certificate is known, whose list could be asked for or verified. */
        if (!at_top)
            return 0;
        break;
    default:
        return 0;
    }
    X509_STORE_CTX_set_error(check, X509_V_OK);
    return 1;
}

void tls_trust_install(SSL_CTX *context)
{
    X509_STORE_set_verify_cb(SSL_CTX_get_cert_store(context), judge);
}
