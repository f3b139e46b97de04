/* objects.c: has OpenSSL decode one DER object of a bundle, and tells why it could not. */
#include "support/util.h"
#include "tls/bundle.h"

#include <openssl/err.h>
#include <openssl/pem.h>
#include <openssl/pkcs12.h>
#include <string.h>

/* What the functions that try one kind of object return for another kind. */
enum { OTHER_KIND = 1 };

static int no_memory(weir_error *error)
{
    return weir_error_set(error, WEIR_ENOMEM, "keep what it holds");
}

/* OpenSSL fails alike for a wrong password and for a cipher that it lacks. Only its error queue differs. */
static int cannot_decrypt(const struct tls_bundle *bundle, weir_error *error)
{
    const char *detail;
    for (unsigned long code; (code = ERR_get_error_all(NULL, NULL, NULL, &detail, NULL));) {
        int reason = ERR_GET_REASON(code);
        bool lacking = reason == ERR_R_UNSUPPORTED || reason == EVP_R_UNKNOWN_PBE_ALGORITHM ||
                       reason == EVP_R_UNKNOWN_CIPHER || reason == EVP_R_UNSUPPORTED_CIPHER;
        if (ERR_GET_LIB(code) != ERR_LIB_EVP || !lacking)
            continue;
        char name[32] = "an algorithm";
        const char *named = strstr(detail, "Algorithm (");
        if (named)
            (void)sscanf(named, "Algorithm (%31s", name);
        return weir_error_set(error, WEIR_ETLS,
                              "it is encrypted with %s, which this OpenSSL leaves out: save it with AES",
                              name);
    }
    return weir_error_set(error, WEIR_ETLS, "it is encrypted, and %s",
                          bundle->password ? "the password is wrong, or the data is damaged"
                                           : "no password was given");
}

static int add_certificate(struct tls_bundle *bundle, const uint8_t *der, long len, weir_error *error)
{
    const uint8_t *end = der;
    X509 *certificate = d2i_X509_AUX(NULL, &end, len);
    int err = !certificate || end != der + len                  ? OTHER_KIND
              : sk_X509_push(bundle->certificates, certificate) ? 0
                                                                : no_memory(error);
    if (err)
        X509_free(certificate);
    return err;
}

static int add_revocations(struct tls_bundle *bundle, const uint8_t *der, long len, weir_error *error)
{
    X509_CRL *list = d2i_X509_CRL(NULL, &der, len);
    if (!list)
        return OTHER_KIND;
    if (sk_X509_CRL_push(bundle->revocations, list))
        return 0;
    X509_CRL_free(list);
    return no_memory(error);
}

static int add_pkcs7(struct tls_bundle *bundle, const uint8_t *der, long len, weir_error *error)
{
    PKCS7 *archive = d2i_PKCS7(NULL, &der, len);
    int err = OTHER_KIND;
    if (archive && PKCS7_type_is_signed(archive) && archive->d.sign)
        err = X509_add_certs(bundle->certificates, archive->d.sign->cert, X509_ADD_FLAG_UP_REF)
                  ? 0
                  : no_memory(error);
    PKCS7_free(archive);
    return err;
}

/* PKCS12_parse takes a password that was not needed for a wrong one, and OpenSSL 3.0's does the same
 * to any password for an archive without a MAC. */
static const char *password_for(PKCS12 *archive, const char *given)
{
    if (!given)
        return NULL;
    if (!PKCS12_mac_present(archive)) {
        PKCS12_set_mac(archive, given, -1, NULL, 0, 1, NULL);
        return given;
    }
    return PKCS12_verify_mac(archive, NULL, 0) || PKCS12_verify_mac(archive, "", 0) ? NULL : given;
}

static int add_pkcs12(struct tls_bundle *bundle, const uint8_t *der, long len, weir_error *error)
{
    PKCS12 *archive = d2i_PKCS12(NULL, &der, len);
    if (!archive)
        return OTHER_KIND;
    EVP_PKEY *key = NULL;
    X509 *own = NULL;
    STACK_OF(X509) *others = NULL;
    int err = 0;
    const char *password = password_for(archive, bundle->password);
    ERR_clear_error();
    if (!PKCS12_parse(archive, password, &key, &own, &others))
        err = cannot_decrypt(bundle, error);
    else if ((own && !X509_add_cert(bundle->certificates, own, X509_ADD_FLAG_UP_REF)) ||
             !X509_add_certs(bundle->certificates, others, X509_ADD_FLAG_UP_REF))
        err = no_memory(error);
    if (bundle->wants_key && !bundle->key)
        bundle->key = key;
    else
        EVP_PKEY_free(key);
    X509_free(own);
    sk_X509_pop_free(others, X509_free);
    PKCS12_free(archive);
    return err;
}

static int add_encrypted_key(struct tls_bundle *bundle, const uint8_t *der, long len, weir_error *error)
{
    X509_SIG *encrypted = d2i_X509_SIG(NULL, &der, len);
    if (!encrypted)
        return OTHER_KIND;
    int err = 0;
    if (bundle->wants_key && !bundle->key) {
        ERR_clear_error();
        PKCS8_PRIV_KEY_INFO *plain = PKCS8_decrypt(encrypted, bundle->password ? bundle->password : "", -1);
        if (!plain)
            err = cannot_decrypt(bundle, error);
        else if (!(bundle->key = EVP_PKCS82PKEY(plain)))
            err = weir_error_set(error, WEIR_ETLS, "its key is of a type that this OpenSSL lacks");
        PKCS8_PRIV_KEY_INFO_free(plain);
    }
    X509_SIG_free(encrypted);
    return err;
}

/* Without a callback, OpenSSL would prompt on the terminal. */
static int give_password(char *to, int size, int writing, void *arg)
{
    const struct tls_bundle *bundle = arg;
    (void)writing;
    if (!bundle->password || strlen(bundle->password) > (size_t)size)
        return -1;
    memcpy(to, bundle->password, strlen(bundle->password));
    return (int)strlen(bundle->password);
}

/* The key goes back into its block, since providers know keys in hardware by labels of their own. */
static EVP_PKEY *decode_labelled_key(struct tls_bundle *bundle, const char *label, const uint8_t *der,
                                     long len)
{
    BIO *block = BIO_new(BIO_s_secmem());
    EVP_PKEY *key = block && PEM_write_bio(block, label, "", der, len)
                        ? PEM_read_bio_PrivateKey(block, NULL, give_password, bundle)
                        : NULL;
    BIO_free(block);
    return key;
}

static int add_labelled_key(struct tls_bundle *bundle, const char *label, char *headers, uint8_t *der,
                            long len, weir_error *error)
{
    EVP_CIPHER_INFO encryption;
    if (!bundle->wants_key || bundle->key)
        return strstr(label, "PRIVATE KEY") ? 0 : OTHER_KIND;
    if (!PEM_get_EVP_CIPHER_INFO(headers, &encryption))
        return weir_error_set(error, WEIR_ETLS, "the headers of the %s block name no known cipher", label);
    ERR_clear_error();
    if (!PEM_do_header(&encryption, der, &len, give_password, bundle))
        return cannot_decrypt(bundle, error);
    bundle->key = decode_labelled_key(bundle, label, der, len);
    /* One wrong password in 256 gives valid padding. */
    return bundle->key ? 0 : encryption.cipher ? cannot_decrypt(bundle, error) : OTHER_KIND;
}

static int add_bare_key(struct tls_bundle *bundle, const uint8_t *der, long len, weir_error *error)
{
    EVP_PKEY *key = d2i_AutoPrivateKey(NULL, &der, len);
    if (!key)
        return weir_error_set(
            error, WEIR_ETLS,
            "it holds DER data that is no certificate, private key, revocation list or PKCS#12");
    if (bundle->wants_key && !bundle->key)
        bundle->key = key;
    else
        EVP_PKEY_free(key);
    return 0;
}

/* Whether a block with this label should have held something that a bundle keeps. */
static bool is_promising(const char *label)
{
    if (strstr(label, "REQUEST") || strstr(label, "OPENSSH"))
        return false;
    return strcasestr(label, "CERTIFICATE") || strstr(label, "CRL") || strstr(label, "PKCS7") ||
           strstr(label, "PRIVATE KEY");
}

int tls_bundle_add(struct tls_bundle *bundle, const char *label, char *headers, uint8_t *der, long len,
                   weir_error *error)
{
    static int (*const kinds[])(struct tls_bundle *, const uint8_t *, long, weir_error *) = {
        add_certificate, add_revocations, add_pkcs7, add_pkcs12, add_encrypted_key,
    };
    int err = OTHER_KIND;
    for (size_t i = 0; i < COUNT_OF(kinds) && err == OTHER_KIND; i++)
        err = kinds[i](bundle, der, len, error);
    if (err == OTHER_KIND)
        err = label ? add_labelled_key(bundle, label, headers, der, len, error)
                    : add_bare_key(bundle, der, len, error);
    if (err != OTHER_KIND)
        return err;
    if (is_promising(label))
        return weir_error_set(error, WEIR_ETLS, "the %s block is damaged: OpenSSL cannot decode it", label);
    snprintf(bundle->other, sizeof bundle->other, "%s", label);
    return 0;
}
