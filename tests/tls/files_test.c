/* files_test.c: certificate files as people have them, and what is said of bad ones. transports: none */
#include "tls/link.h"

#include <openssl/pem.h>
#include <stdio.h>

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

/* Writes `layout`, in which L is the leaf, I its issuer and K its key, with the given line ending. */
static struct text compose(const char *layout, const char *ending)
{
    static struct certificate issuer, leaf;
    if (!leaf.cert[0]) {
        issuer = certificate_make((struct certificate_request){"issuer", certificate_authority()});
        leaf = certificate_make((struct certificate_request){"leaf", &issuer, "DNS:localhost"});
    }
    struct text path = path_of("composed.pem");
    FILE *file = fopen(path.text, "w");
    for (; *layout; layout++) {
        const char *source = *layout == 'L'   ? leaf.cert
                             : *layout == 'I' ? issuer.cert
                             : *layout == 'K' ? leaf.key
                                              : NULL;
        struct text part = source ? contents(source) : (struct text){{*layout}};
        for (const char *c = part.text; *c; c++)
            *c == '\n' ? fputs(ending, file) : fputc(*c, file);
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
    };
    for (size_t i = 0; i < sizeof layouts / sizeof *layouts; i++) {
        expect_serves(WEIR_TLS(.cert_file = compose(layouts[i], "\n").text));
        expect_serves(WEIR_TLS(.cert_file = compose(layouts[i], "\r\n").text));
    }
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
                   "the first certificate");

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
        cmocka_unit_test(an_encrypted_key_needs_its_password),
        cmocka_unit_test(bad_files_are_named_with_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
