/* files.c: loads certificates and keys through OpenSSL, and says plainly what is wrong with a file. */
#include "tls/profile.h"

#include <openssl/err.h>
#include <openssl/pem.h>
#include <string.h>
#include <sys/stat.h>

struct password {
    const char *text;
    bool asked;
};

/* Without a callback, OpenSSL would prompt on the terminal. */
static int give_password(char *to, int size, int writing, void *arg)
{
    struct password *password = arg;
    (void)writing;
    password->asked = true;
    if (!password->text || strlen(password->text) > (size_t)size)
        return -1;
    memcpy(to, password->text, strlen(password->text));
    return (int)strlen(password->text);
}

/* Explains OpenSSL's failure to read `path`. `lack` is the cause if it found nothing of the right kind. */
static int unusable(weir_error *error, const char *what, const char *path, const char *lack)
{
    unsigned long code = ERR_peek_error();
    int library = ERR_GET_LIB(code), reason = ERR_GET_REASON(code);
    struct stat status;
    if (stat(path, &status) == 0 && S_ISDIR(status.st_mode))
        return weir_error_set(error, -EISDIR, "read %s %s", what, path);
    if (ERR_SYSTEM_ERROR(code))
        return weir_error_set(error, -reason, "read %s %s", what, path);
    bool nothing = (library == ERR_LIB_PEM && reason == PEM_R_NO_START_LINE) ||
                   library == ERR_LIB_OSSL_DECODER ||
                   (library == ERR_LIB_X509 && reason == X509_R_NO_CERTIFICATE_OR_CRL_FOUND);
    return weir_error_set(error, WEIR_ETLS, "read %s %s: %s", what, path,
                          nothing ? lack : tls_text_take_reason());
}

static int read_key(const char *path, const char *password_text, EVP_PKEY **key, weir_error *error)
{
    struct password password = {password_text, false};
    BIO *file = BIO_new_file(path, "r");
    *key = file ? PEM_read_bio_PrivateKey(file, NULL, give_password, &password) : NULL;
    BIO_free(file);
    if (*key)
        return 0;
    if (password.asked)
        return weir_error_set(error, WEIR_ETLS, "read key %s: it is encrypted, and %s", path,
                              password_text ? "the password is wrong" : "no password was given");
    return unusable(error, "key", path, "it holds no PEM private key");
}

int tls_files_load_identity(SSL_CTX *context, const weir_tls_options *options, weir_error *error)
{
    const char *key_file = options->key_file ? options->key_file : options->cert_file;
    if (SSL_CTX_use_certificate_chain_file(context, options->cert_file) != 1)
        return unusable(error, "certificate", options->cert_file, "it holds no PEM certificate");
    EVP_PKEY *key;
    int err = read_key(key_file, options->key_password, &key, error);
    if (err)
        return err;
    /* SSL_CTX_use_PrivateKey alone would take a key of another type, as the start of a second identity. */
    if (X509_check_private_key(SSL_CTX_get0_certificate(context), key) != 1)
        err = weir_error_set(error, WEIR_ETLS, "key %s does not match the first certificate in %s", key_file,
                             options->cert_file);
    else if (SSL_CTX_use_PrivateKey(context, key) != 1)
        err = weir_error_set(error, WEIR_ETLS, "use key %s: %s", key_file, tls_text_take_reason());
    EVP_PKEY_free(key);
    return err;
}

int tls_files_load_authorities(SSL_CTX *context, enum tls_role role, const char *path, weir_error *error)
{
    static const char lack[] = "it holds no PEM certificate";
    if (SSL_CTX_load_verify_file(context, path) != 1)
        return unusable(error, "authorities", path, lack);
    if (role == TLS_CLIENT)
        return 0;
    /* Their names tell a client which of its certificates to show. */
    STACK_OF(X509_NAME) *names = SSL_load_client_CA_file(path);
    if (!names)
        return unusable(error, "authorities", path, lack);
    SSL_CTX_set_client_CA_list(context, names);
    return 0;
}
