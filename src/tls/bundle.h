/* bundle.h: the certificates, revocation lists and key that one file or piece of memory holds. */
#ifndef TLS_BUNDLE_H
#define TLS_BUNDLE_H

#include <openssl/x509.h>
#include <weir/base/error.h>
#include <weir/buffer/bytes.h>

struct tls_bundle {
    /* The caller sets these. Keys that are not wanted are passed over, and so need no password. */
    const char *password;
    bool wants_key;

    STACK_OF(X509) * certificates;
    STACK_OF(X509_CRL) * revocations;
    EVP_PKEY *key;  /* the first */
    char other[48]; /* the label of the last PEM block that was none of these, or "" */
};

/* bundle.c. Takes PEM and DER in any mix, and may change `data`. Whatever the result, free the bundle.
 * Returns 0, WEIR_ENOMEM or WEIR_ETLS; the message gives the cause, and leaves the source to the caller. */
int tls_bundle_parse(struct tls_bundle *bundle, uint8_t *data, size_t len, weir_error *error);
void tls_bundle_free(struct tls_bundle *bundle);

/* objects.c: adds one DER object. `label` and `headers` are those of its PEM block, or NULL without one. */
int tls_bundle_add(struct tls_bundle *bundle, const char *label, char *headers, uint8_t *der, long len,
                   weir_error *error);

#endif
