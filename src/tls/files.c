/* files.c: gives a context its certificates, key, authorities and revocation lists, from files or memory. */
#include "tls/bundle.h"
#include "tls/profile.h"

#include <fcntl.h>
#include <openssl/buffer.h>
#include <string.h>
#include <unistd.h>

enum { FILE_MAX_MIB = 256, READ_BYTES = 16384, PATH_SHOWN = 90 };

/* One of the pairs of options, such as cert_file and cert_data. */
struct source {
    const char *what; /* "certificate" */
    const char *path;
    weir_bytes data;
    const char *data_option;
};

/* A message has little room, and the cause comes last, so a long path loses its start. */
static const char *name_of(const struct source *source)
{
    if (!source->path)
        return source->data_option;
    size_t len = strlen(source->path);
    return source->path + (len > PATH_SHOWN ? len - PATH_SHOWN : 0);
}

/* It may be a pipe, which has no size and can be read once. Returns 0 or the system's code. */
static int read_whole(const char *path, BUF_MEM *contents)
{
    int fd = open(path, O_RDONLY | O_CLOEXEC), err = fd < 0 ? -errno : 0;
    for (ssize_t count = -1; !err && count != 0;) {
        size_t len = contents->length;
        if (len > (size_t)FILE_MAX_MIB << 20)
            err = -EFBIG;
        else if (!BUF_MEM_grow_clean(contents, len + READ_BYTES))
            err = WEIR_ENOMEM;
        else if ((count = read(fd, contents->data + len, READ_BYTES)) < 0 && errno != EINTR)
            err = -errno;
        contents->length = len + (size_t)(count > 0 && !err ? count : 0);
    }
    if (fd >= 0)
        close(fd);
    return err;
}

static int copy_whole(weir_bytes data, BUF_MEM *contents)
{
    if (data.len > (size_t)FILE_MAX_MIB << 20)
        return WEIR_ETOOLONG;
    if (!BUF_MEM_grow_clean(contents, data.len + 1))
        return WEIR_ENOMEM;
    memcpy(contents->data, data.data, data.len);
    contents->length = data.len;
    return 0;
}

static int load(const struct source *source, struct tls_bundle *bundle, weir_error *error)
{
    /* The message would carry a part of the key into a log. */
    if (source->path && strstr(source->path, "-----BEGIN "))
        return weir_error_set(error, WEIR_EINVAL, "read %s: PEM text was given as a path; it belongs in %s",
                              source->what, source->data_option);
    BUF_MEM *contents = BUF_MEM_new(); /* wiped when it is freed */
    int err = !contents      ? WEIR_ENOMEM
              : source->path ? read_whole(source->path, contents)
                             : copy_whole(source->data, contents);
    if (err)
        weir_error_set(error, err, "read %s %s", source->what, name_of(source));
    else if ((err = tls_bundle_parse(bundle, (uint8_t *)contents->data, contents->length, error)) != 0)
        weir_error_prefix(error, "read %s %s", source->what, name_of(source));
    BUF_MEM_free(contents);
    return err;
}

static int lacks(const struct source *source, const struct tls_bundle *bundle, const char *thing,
                 weir_error *error)
{
    return weir_error_set(error, WEIR_ETLS, "read %s %s: it holds no PEM %s, nor one in DER or PKCS#12%s%s",
                          source->what, name_of(source), thing, bundle->other[0] ? ", but a block of " : "",
                          bundle->other);
}

static int load_certificates(const struct source *source, struct tls_bundle *bundle, weir_error *error)
{
    int err = load(source, bundle, error);
    return err || sk_X509_num(bundle->certificates) > 0 ? err : lacks(source, bundle, "certificate", error);
}

static int unusable(const struct source *source, weir_error *error)
{
    return weir_error_set(error, WEIR_ETLS, "use %s %s: %s", source->what, name_of(source),
                          tls_text_take_reason());
}

static int use_chain(SSL_CTX *context, const struct source *source, STACK_OF(X509) * chain, weir_error *error)
{
    for (int i = 0; i < sk_X509_num(chain); i++) {
        X509 *certificate = sk_X509_value(chain, i);
        if (!(i == 0 ? SSL_CTX_use_certificate(context, certificate) && SSL_CTX_clear_chain_certs(context)
                     : SSL_CTX_add1_chain_cert(context, certificate)))
            return weir_error_set(error, WEIR_ETLS, "use certificate %d of %s: %s", i + 1, name_of(source),
                                  tls_text_take_reason());
    }
    return 0;
}

/* SSL_CTX_use_PrivateKey alone would take a key of another type, as the start of a second identity. */
static int check_match(const struct source *key_source, EVP_PKEY *key, const struct source *chain_source,
                       STACK_OF(X509) * chain, weir_error *error)
{
    int owner = 0;
    while (owner < sk_X509_num(chain) && X509_check_private_key(sk_X509_value(chain, owner), key) != 1)
        owner++;
    if (owner == 0)
        return 0;
    return weir_error_set(error, WEIR_ETLS, "key %s does not match the first certificate in %s%s",
                          name_of(key_source), name_of(chain_source),
                          owner < sk_X509_num(chain) ? " but a later one, which must come first" : "");
}

int tls_files_load_identity(SSL_CTX *context, const weir_tls_options *options, weir_error *error)
{
    const struct source chain_source = {"certificate", options->cert_file, options->cert_data, "cert_data"};
    struct source key_source = {"key", options->key_file, options->key_data, "key_data"};
    bool together = !key_source.path && !key_source.data.data;
    if (together)
        key_source = (struct source){"key", chain_source.path, chain_source.data, chain_source.data_option};
    struct tls_bundle chain = {.password = options->key_password, .wants_key = together};
    struct tls_bundle apart = {.password = options->key_password, .wants_key = true};
    const struct tls_bundle *keys = together ? &chain : &apart;

    int err = load_certificates(&chain_source, &chain, error);
    if (!err && !together)
        err = load(&key_source, &apart, error);
    if (!err && !keys->key)
        err = lacks(&key_source, keys, "private key", error);
    if (!err)
        err = use_chain(context, &chain_source, chain.certificates, error);
    if (!err)
        err = check_match(&key_source, keys->key, &chain_source, chain.certificates, error);
    if (!err && SSL_CTX_use_PrivateKey(context, keys->key) != 1)
        err = unusable(&key_source, error);
    tls_bundle_free(&chain);
    tls_bundle_free(&apart);
    return err;
}

static bool store_revocations(SSL_CTX *context, const struct tls_bundle *bundle)
{
    bool stored = true;
    for (int i = 0; stored && i < sk_X509_CRL_num(bundle->revocations); i++)
        stored =
            X509_STORE_add_crl(SSL_CTX_get_cert_store(context), sk_X509_CRL_value(bundle->revocations, i));
    return stored;
}

/* Their names tell a client which of its certificates to show. Each is sent once. */
static bool announce_authority(SSL_CTX *context, X509 *authority)
{
    const STACK_OF(X509_NAME) *names = SSL_CTX_get_client_CA_list(context);
    for (int i = 0; i < sk_X509_NAME_num(names); i++)
        if (X509_NAME_cmp(sk_X509_NAME_value(names, i), X509_get_subject_name(authority)) == 0)
            return true;
    return SSL_CTX_add_client_CA(context, authority);
}

int tls_files_load_authorities(SSL_CTX *context, enum tls_role role, const weir_tls_options *options,
                               weir_error *error)
{
    const struct source source = {"authorities", options->ca_file, options->ca_data, "ca_data"};
    struct tls_bundle bundle = {.password = options->key_password};
    int err = load_certificates(&source, &bundle, error);
    for (int i = 0; !err && i < sk_X509_num(bundle.certificates); i++) {
        X509 *authority = sk_X509_value(bundle.certificates, i);
        if (!X509_STORE_add_cert(SSL_CTX_get_cert_store(context), authority) ||
            (role == TLS_SERVER && !announce_authority(context, authority)))
            err = unusable(&source, error);
    }
    /* They count only if checks are switched on, by the option or by `customize`. */
    if (!err && !store_revocations(context, &bundle))
        err = unusable(&source, error);
    tls_bundle_free(&bundle);
    return err;
}

int tls_files_load_revocations(SSL_CTX *context, const weir_tls_options *options, weir_error *error)
{
    const struct source source = {"revocation lists", options->crl_file, options->crl_data, "crl_data"};
    struct tls_bundle bundle = {0};
    int err = load(&source, &bundle, error);
    if (!err && sk_X509_CRL_num(bundle.revocations) == 0)
        err = weir_error_set(error, WEIR_ETLS, "read %s %s: it holds none, in PEM or DER", source.what,
                             name_of(&source));
    /* On the store, since a connection would carry a context's flags over to the host that it chooses. */
    if (!err && !(store_revocations(context, &bundle) &&
                  X509_STORE_set_flags(SSL_CTX_get_cert_store(context),
                                       X509_V_FLAG_CRL_CHECK | X509_V_FLAG_CRL_CHECK_ALL)))
        err = unusable(&source, error);
    tls_bundle_free(&bundle);
    return err;
}
