/* files_test.c: certificate files as people have them, and what is said of bad ones. transports: none */
#include "tls/link.h"

#include <openssl/pem.h>
#include <openssl/pkcs12.h>
#include <openssl/provider.h>
#include <stdio.h>
#include <unistd.h>

struct text {
    char text[4096];
};

static struct text contents(const char *path)
{
    struct text all = {""};
    FILE *file = fopen(path, "r");
    assert_true(fread(all.text, 1, sizeof all.text - 1, file) > 0);
    fclose(file);
    return all;
}

static struct text path_of(const char *name)
{
    struct text path;
    snprintf(path.text, sizeof path.text, "%s/%s", certificate_folder(), name);
    return path;
}

static struct certificate issuer, leaf;
static X509 *issuer_x509, *leaf_x509;
static EVP_PKEY *leaf_key;

static int make_chain(void **unused)
{
    issuer = certificate_make((struct certificate_request){"issuer", certificate_authority()});
    leaf = certificate_make((struct certificate_request){"leaf", &issuer, "DNS:localhost"});
    issuer_x509 = read_certificate(&issuer);
    leaf_x509 = read_certificate(&leaf);
    leaf_key = read_key(&leaf);
    return 0;
}

static int free_chain(void **unused)
{
    X509_free(issuer_x509);
    X509_free(leaf_x509);
    EVP_PKEY_free(leaf_key);
    return 0;
}

static void write_open_pkcs7(FILE *file)
{
    STACK_OF(X509) *certificates = sk_X509_new_null();
    sk_X509_push(certificates, issuer_x509);
    PKCS7 *archive = PKCS7_sign(NULL, NULL, certificates, NULL, PKCS7_PARTIAL | PKCS7_DETACHED);
    uint8_t *der = NULL;
    int len = i2d_PKCS7_NDEF(archive, &der);
    assert_true(len > 0 && der[1] == 0x80);
    fwrite(der, 1, (size_t)len, file);
    OPENSSL_free(der);
    PKCS7_free(archive);
    sk_X509_free(certificates);
}

/* Writes `layout` with the given line ending. L is the leaf, I its issuer and K its key, in PEM; 1, 2 and 3
 * are the same in DER. < takes back a byte, and > drops the next part's first byte. W is the issuer in
 * UTF-16, and P the issuer in a PKCS#7 of open length. */
static struct text compose(const char *layout, const char *ending)
{
    struct text path = path_of("composed.pem");
    FILE *file = fopen(path.text, "w");
    for (size_t dropped = 0; *layout; layout++) {
        if (*layout == '1' || *layout == '2')
            i2d_X509_fp(file, *layout == '1' ? leaf_x509 : issuer_x509);
        else if (*layout == '3')
            i2d_PrivateKey_fp(file, leaf_key);
        else if (*layout == 'P')
            write_open_pkcs7(file);
        else if (*layout == '<')
            assert_true(fseek(file, -1, SEEK_CUR) == 0 && ftruncate(fileno(file), ftell(file)) == 0);
        dropped += *layout == '>';
        if (strchr("123P<>", *layout))
            continue;
        const char *source = *layout == 'L'                     ? leaf.cert
                             : *layout == 'I' || *layout == 'W' ? issuer.cert
                             : *layout == 'K'                   ? leaf.key
                                                                : NULL;
        struct text part = source ? contents(source) : (struct text){{*layout}};
        for (const char *c = part.text + dropped; *c; c++) {
            *c == '\n' ? fputs(ending, file) : fputc(*c, file);
            if (*layout == 'W')
                fputc(0, file);
        }
        dropped = 0;
    }
    fclose(file);
    return path;
}

static void expect_serves(weir_tls_options options)
{
    weir_tls_config *server = server_config(options), *client = client_config(WEIR_TLS());
    struct link pair;
    if (!link_connect(&pair, server, client, "localhost"))
        fail_msg("%s", pair.client.error.message);
    link_free(&pair);
    weir_tls_config_release(server);
    weir_tls_config_release(client);
}

static void expect_refused(weir_tls_options options, int code, const char *path, const char *cause)
{
    weir_tls_config *config;
    weir_error error = {0};
    if (weir_tls_server_config_new(&options, &config, &error) != code || !strstr(error.message, path) ||
        !strstr(error.message, cause))
        fail_msg("wanted \"%s\" about %s, got %d: %s", cause, path, error.code, error.message);
}

static void usual_layouts_load(void **unused)
{
    static const char *const layouts[] = {
        "LIK",
        "KLI",
        "LKI",
        "\357\273\277LIK",
        "\357\273\277KLI",
        "bag attributes\n  name: x\nL\n\nsubject=y\nI\nK\n\n",
        "L IK",
        "L\n\357\273\277IK",
        "L\302\240\tIK",
        "L<I<K<",
        "L# -----begin: a note\nIK",
        "L\377\376WK",
        "123",
        "L2K",
        "1\nIK",
        "LPK",
    };
    for (size_t i = 0; i < sizeof layouts / sizeof *layouts; i++) {
        expect_serves(WEIR_TLS(.cert_file = compose(layouts[i], "\n").text));
        expect_serves(WEIR_TLS(.cert_file = compose(layouts[i], "\r\n").text));
    }
    static const char *const endings[] = {"\r", " ", " \n", "\n    ", "\n\n", "\r\r\n"};
    for (size_t i = 0; i < sizeof endings / sizeof *endings; i++)
        expect_serves(WEIR_TLS(.cert_file = compose("LIK", endings[i]).text));
}

static void a_damaged_certificate_is_never_passed_over(void **unused)
{
    static const struct {
        const char *layout, *cause;
    } cases[] = {
        {"KL>I", "must begin with a line"},
        {"KL>>>>>>>>>>>>>>>>>>>>>>>>>>>>I", "must begin with a line"},
        {"KLsee I", "must begin with a line"},
        {"KLI<<", "lacks the line -----END CERTIFICATE-----"},
        {"KL<<<<<<<<<<<<<<<<<<<<<<<<<<I", "line 6: the block is cut short"},
        {"KL2<", "DER data is cut short"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        struct text path = compose(cases[i].layout, "\n");
        expect_refused(WEIR_TLS(.cert_file = path.text), WEIR_ETLS, path.text, cases[i].cause);
        expect_refused(WEIR_TLS(.cert_file = leaf.cert, .key_file = leaf.key, .ca_file = path.text,
                                .client_auth = WEIR_TLS_CLIENT_AUTH_REQUIRED),
                       WEIR_ETLS, path.text, cases[i].cause);
    }
    uint8_t der[4096], *end = der, encoded[2 * sizeof der];
    int first = i2d_X509(leaf_x509, &end), second = i2d_X509(issuer_x509, &end);
    der[first] = 'x';
    expect_refused(WEIR_TLS(.cert_data = weir_bytes_of(der, (size_t)(first + second)), .key_file = leaf.key),
                   WEIR_ETLS, "cert_data", "DER data");

    struct text text = contents(issuer.cert), own = contents(leaf.cert);
    size_t len = (size_t)sprintf((char *)encoded, "%s", own.text);
    len += (size_t)EVP_EncodeBlock(encoded + len, (const uint8_t *)text.text, (int)strlen(text.text));
    expect_refused(WEIR_TLS(.cert_data = weir_bytes_of(encoded, len), .key_file = leaf.key), WEIR_ETLS,
                   "cert_data", "base64 once more");

    weir_tls_options in_memory = WEIR_TLS(.cert_data = weir_bytes_of_text(text.text));
    text.text[28] = '?';
    expect_refused(in_memory, WEIR_ETLS, "cert_data", "line 1: the CERTIFICATE block is damaged: it is not");
    text.text[28] = 'A';
    expect_refused(in_memory, WEIR_ETLS, "cert_data", "OpenSSL cannot decode it");
}

static void everything_loads_from_memory(void **unused)
{
    struct text chain = contents(compose("LI", "\n").text), key = contents(leaf.key);
    struct text authorities = contents(certificate_authority()->cert);
    weir_tls_config *server, *client;
    assert_int_equal(weir_tls_server_config_new(&WEIR_TLS(.cert_data = weir_bytes_of_text(chain.text),
                                                          .key_data = weir_bytes_of_text(key.text)),
                                                &server, NULL),
                     0);
    assert_int_equal(
        weir_tls_client_config_new(&WEIR_TLS(.ca_data = weir_bytes_of_text(authorities.text)), &client, NULL),
        0);
    struct link pair;
    assert_true(link_connect(&pair, server, client, "localhost"));
    link_free(&pair);
    weir_tls_config_release(server);
    weir_tls_config_release(client);
    expect_refused(WEIR_TLS(.cert_file = leaf.cert, .cert_data = weir_bytes_of_text(chain.text)), WEIR_EINVAL,
                   "file", "not both");
    expect_refused(WEIR_TLS(.cert_file = leaf.cert, .key_file = key.text), WEIR_EINVAL, "key_data",
                   "given as a path");
}

static struct text write_pkcs12(const char *password, int cipher, bool has_mac)
{
    struct text path = path_of("site.p12");
    STACK_OF(X509) *chain = sk_X509_new_null();
    sk_X509_push(chain, issuer_x509);
    PKCS12 *archive =
        PKCS12_create(password, NULL, leaf_key, leaf_x509, chain, cipher, cipher, 1, has_mac ? 1 : -1, 0);
    FILE *file = fopen(path.text, "w");
    assert_true(archive && i2d_PKCS12_fp(file, archive));
    fclose(file);
    PKCS12_free(archive);
    sk_X509_free(chain);
    return path;
}

static void pkcs12_loads_with_its_chain(void **unused)
{
    expect_serves(WEIR_TLS(.cert_file = write_pkcs12("", 0, true).text));
    expect_serves(WEIR_TLS(.cert_file = write_pkcs12("", 0, true).text, .key_password = "for another file"));
    expect_serves(WEIR_TLS(.cert_file = write_pkcs12("sesame", 0, false).text, .key_password = "sesame"));
    expect_refused(WEIR_TLS(.cert_file = write_pkcs12("sesame", 0, false).text, .key_password = "guess"),
                   WEIR_ETLS, "site.p12", "password is wrong");
    struct text path = write_pkcs12("sesame", 0, true);
    expect_serves(WEIR_TLS(.cert_file = path.text, .key_password = "sesame"));
    expect_refused(WEIR_TLS(.cert_file = path.text), WEIR_ETLS, path.text, "no password was given");
    expect_refused(WEIR_TLS(.cert_file = path.text, .key_password = "guess"), WEIR_ETLS, path.text,
                   "password is wrong");
}

static void an_old_cipher_is_not_taken_for_a_wrong_password(void **unused)
{
    struct text pkcs8 = path_of("pkcs8.key"), traditional = path_of("traditional.key");
    OSSL_PROVIDER *legacy = OSSL_PROVIDER_try_load(NULL, "legacy", 1);
    BIO *files[] = {BIO_new_file(pkcs8.text, "w"), BIO_new_file(traditional.text, "w")};
    assert_true(PEM_write_bio_PKCS8PrivateKey_nid(files[0], leaf_key, NID_pbeWithMD5AndDES_CBC, "right", 5,
                                                  NULL, NULL));
    assert_true(PEM_write_bio_PrivateKey_traditional(files[1], leaf_key, EVP_des_cbc(),
                                                     (const unsigned char *)"right", 5, NULL, NULL));
    struct text archive = write_pkcs12("right", NID_pbe_WithSHA1And40BitRC2_CBC, true);
    BIO_free(files[0]);
    BIO_free(files[1]);
    struct text chain = compose("LI", "\r\n");
    const char *keys[] = {pkcs8.text, traditional.text, archive.text};
    for (size_t i = 0; i < 3; i++)
        expect_serves(WEIR_TLS(.cert_file = chain.text, .key_file = keys[i], .key_password = "right"));
    OSSL_PROVIDER_unload(legacy);
    for (size_t i = 0; i < 3; i++)
        expect_refused(WEIR_TLS(.cert_file = chain.text, .key_file = keys[i], .key_password = "right"),
                       WEIR_ETLS, keys[i], "which this OpenSSL leaves out");
}

static void an_encrypted_key_needs_its_password(void **unused)
{
    const char *cert = certificate_localhost()->cert;
    struct text path = path_of("encrypted.key");
    BIO *plain = BIO_new_file(certificate_localhost()->key, "r"), *encrypted = BIO_new_file(path.text, "w");
    EVP_PKEY *key = PEM_read_bio_PrivateKey(plain, NULL, NULL, NULL);
    assert_true(
        PEM_write_bio_PKCS8PrivateKey(encrypted, key, EVP_aes_256_cbc(), "open sesame", 11, NULL, NULL));
    EVP_PKEY_free(key);
    BIO_free(plain);
    BIO_free(encrypted);
    expect_serves(WEIR_TLS(.cert_file = cert, .key_file = path.text, .key_password = "open sesame"));
    expect_refused(WEIR_TLS(.cert_file = cert, .key_file = path.text), WEIR_ETLS, path.text,
                   "no password was given");
    expect_refused(WEIR_TLS(.cert_file = cert, .key_file = path.text, .key_password = "guess"), WEIR_ETLS,
                   path.text, "password is wrong");
}

static void bad_files_are_named_with_the_cause(void **unused)
{
    const char *cert = certificate_localhost()->cert, *key = certificate_localhost()->key;
    const char *other_key = certificate_authority()->key, *folder = certificate_folder();
    struct text missing = path_of("missing.pem");
    expect_refused(WEIR_TLS(.cert_file = missing.text), WEIR_ENOENT, missing.text, "no such file");
    expect_refused(WEIR_TLS(.cert_file = cert, .key_file = missing.text), WEIR_ENOENT, missing.text,
                   "no such file");
    expect_refused(WEIR_TLS(.cert_file = folder), -EISDIR, folder, "is a directory");
    expect_refused(WEIR_TLS(.cert_file = key, .key_file = cert), WEIR_ETLS, key, "no PEM certificate");
    expect_refused(WEIR_TLS(.cert_file = cert), WEIR_ETLS, cert, "no PEM private key");
    expect_refused(WEIR_TLS(.cert_file = cert, .key_file = other_key), WEIR_ETLS, other_key,
                   "does not match");
    expect_refused(WEIR_TLS(.cert_file = compose("", "\n").text), WEIR_ETLS, "composed.pem",
                   "no PEM certificate");
    expect_refused(WEIR_TLS(.cert_file = compose("ILK", "\n").text), WEIR_ETLS, "composed.pem",
                   "a later one, which must come first");

    weir_tls_options strict =
        WEIR_TLS(.cert_file = cert, .key_file = key, .client_auth = WEIR_TLS_CLIENT_AUTH_REQUIRED);
    expect_refused(strict, WEIR_EINVAL, "client_auth", "needs ca_file");
    strict.ca_file = missing.text;
    expect_refused(strict, WEIR_ENOENT, missing.text, "no such file");
    strict.ca_file = key;
    expect_refused(strict, WEIR_ETLS, key, "no PEM certificate");
    expect_refused(WEIR_TLS(), WEIR_EINVAL, "server", "needs cert_file");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(usual_layouts_load),
        cmocka_unit_test(a_damaged_certificate_is_never_passed_over),
        cmocka_unit_test(everything_loads_from_memory),
        cmocka_unit_test(pkcs12_loads_with_its_chain),
        cmocka_unit_test(an_old_cipher_is_not_taken_for_a_wrong_password),
        cmocka_unit_test(an_encrypted_key_needs_its_password),
        cmocka_unit_test(bad_files_are_named_with_the_cause),
    };
    return cmocka_run_group_tests(tests, make_chain, free_chain);
}
