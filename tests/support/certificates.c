/* certificates.c: makes certificates with libcrypto. */
#include "support/certificates.h"

#include <dirent.h>
#include <openssl/pem.h>
#include <openssl/x509v3.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { DAY = 24 * 60 * 60 };

static char folder[] = "/tmp/weir-certificates-XXXXXX";

static void remove_folder(void)
{
    DIR *entries = opendir(folder);
    if (!entries)
        return;
    for (struct dirent *entry; (entry = readdir(entries));)
        unlinkat(dirfd(entries), entry->d_name, 0);
    closedir(entries);
    rmdir(folder);
}

const char *certificate_folder(void)
{
    static bool made;
    if (!made) {
        assert_non_null(mkdtemp(folder));
        atexit(remove_folder);
        made = true;
    }
    return folder;
}

static void add_extension(X509 *certificate, int nid, const char *value)
{
    X509_EXTENSION *extension = X509V3_EXT_nconf_nid(NULL, NULL, nid, value);
    assert_true(extension && X509_add_ext(certificate, extension, -1));
    X509_EXTENSION_free(extension);
}

static void sign(X509 *certificate, const struct certificate *issuer)
{
    BIO *cert_file = BIO_new_file(issuer->cert, "r"), *key_file = BIO_new_file(issuer->key, "r");
    X509 *signer = PEM_read_bio_X509(cert_file, NULL, NULL, NULL);
    EVP_PKEY *key = PEM_read_bio_PrivateKey(key_file, NULL, NULL, NULL);
    assert_true(signer && key && X509_set_issuer_name(certificate, X509_get_subject_name(signer)) &&
                X509_sign(certificate, key, EVP_sha256()));
    X509_free(signer);
    EVP_PKEY_free(key);
    BIO_free(cert_file);
    BIO_free(key_file);
}

struct certificate certificate_make(struct certificate_request request)
{
    static long serial;
    EVP_PKEY *key = request.ed25519 ? EVP_PKEY_Q_keygen(NULL, NULL, "ED25519") : EVP_EC_gen("P-256");
    X509 *certificate = X509_new();
    assert_true(key && certificate);
    X509_NAME *subject = X509_get_subject_name(certificate);
    X509_set_version(certificate, X509_VERSION_3);
    ASN1_INTEGER_set(X509_get_serialNumber(certificate), ++serial);
    X509_gmtime_adj(X509_getm_notBefore(certificate), -2L * DAY);
    X509_gmtime_adj(X509_getm_notAfter(certificate), request.expired ? -DAY : DAY);
    X509_NAME_add_entry_by_txt(subject, "CN", MBSTRING_UTF8, (const unsigned char *)request.name, -1, -1, 0);
    X509_set_pubkey(certificate, key);
    if (request.hosts)
        add_extension(certificate, NID_subject_alt_name, request.hosts);
    else
        add_extension(certificate, NID_basic_constraints, "critical,CA:TRUE");
    if (request.issuer)
        sign(certificate, request.issuer);
    else
        assert_true(X509_set_issuer_name(certificate, subject) &&
                    X509_sign(certificate, key, request.ed25519 ? NULL : EVP_sha256()));

    struct certificate files;
    snprintf(files.cert, sizeof files.cert, "%s/%s.crt", certificate_folder(), request.name);
    snprintf(files.key, sizeof files.key, "%s/%s.key", certificate_folder(), request.name);
    BIO *cert_file = BIO_new_file(files.cert, "w"), *key_file = BIO_new_file(files.key, "w");
    assert_true(PEM_write_bio_X509(cert_file, certificate) &&
                PEM_write_bio_PrivateKey(key_file, key, NULL, NULL, 0, NULL, NULL));
    BIO_free(cert_file);
    BIO_free(key_file);
    X509_free(certificate);
    EVP_PKEY_free(key);
    return files;
}

const struct certificate *certificate_authority(void)
{
    static struct certificate made;
    if (!made.cert[0])
        made = certificate_make((struct certificate_request){.name = "authority"});
    return &made;
}

const struct certificate *certificate_localhost(void)
{
    static struct certificate made;
    if (!made.cert[0])
        made = certificate_make((struct certificate_request){
            .name = "localhost", .issuer = certificate_authority(), .hosts = "DNS:localhost,IP:127.0.0.1"});
    return &made;
}
