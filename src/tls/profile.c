/* profile.c: turns options into an OpenSSL context with safe settings. */
#include "support/util.h"
#include "tls/connection.h"

#include <fcntl.h>
#include <openssl/err.h>
#include <openssl/rand.h>
#include <sys/uio.h>
#include <unistd.h>
#include <weir/base/log.h>
#include <weir/base/memory.h>

/* Forward secrecy and authenticated encryption only, the cheapest first. */
#define TLS12_CIPHERS "ECDHE+AESGCM+AES128:ECDHE+AESGCM:ECDHE+CHACHA20"
#define TLS13_CIPHERS "TLS_AES_128_GCM_SHA256:TLS_AES_256_GCM_SHA384:TLS_CHACHA20_POLY1305_SHA256"

static int openssl_failed(weir_error *error)
{
    return weir_error_set(error, WEIR_ETLS, "set up OpenSSL: %s", tls_text_take_reason());
}

static bool is_given(const char *file, weir_bytes data)
{
    return file || data.data;
}

static bool is_given_twice(const char *file, weir_bytes data)
{
    return file && data.data;
}

static int check_options(enum tls_role role, const weir_tls_options *options, weir_error *error)
{
    const char *fault = NULL;
    bool has_cert = is_given(options->cert_file, options->cert_data);
    bool has_ca = is_given(options->ca_file, options->ca_data);
    bool verifies = role == TLS_SERVER ? options->client_auth : !options->unsafe_skip_verification;
    if (is_given_twice(options->cert_file, options->cert_data) ||
        is_given_twice(options->key_file, options->key_data) ||
        is_given_twice(options->ca_file, options->ca_data) ||
        is_given_twice(options->crl_file, options->crl_data))
        fault = "give a file or its data, not both";
    else if (is_given(options->key_file, options->key_data) && !has_cert)
        fault = "key_file needs cert_file";
    else if ((unsigned)options->client_auth > WEIR_TLS_CLIENT_AUTH_REQUIRED)
        fault = "unknown client_auth";
    else if (role == TLS_CLIENT && (options->client_auth || options->hosts || options->choose_host))
        fault = "client_auth, hosts and choose_host are for servers";
    else if (role == TLS_SERVER && options->unsafe_skip_verification)
        fault = "unsafe_skip_verification is for clients";
    else if (role == TLS_SERVER && !has_cert && !options->customize)
        fault = "a server needs cert_file";
    else if (role == TLS_SERVER && options->client_auth && !has_ca && !options->customize)
        fault = "client_auth needs ca_file";
    else if (role == TLS_SERVER && has_ca && !options->client_auth)
        fault = "a server's ca_file needs client_auth";
    else if (is_given(options->crl_file, options->crl_data) && !verifies)
        fault = "crl_file is of no use unless the peer is verified";
    return fault ? weir_error_set(error, WEIR_EINVAL, "TLS options: %s", fault) : 0;
}

static int set_protocols(SSL_CTX *context, const weir_tls_options *options, weir_error *error)
{
    SSL_CTX_set_options(context, SSL_OP_NO_RENEGOTIATION | SSL_OP_NO_COMPRESSION |
                                     SSL_OP_CIPHER_SERVER_PREFERENCE | SSL_OP_PRIORITIZE_CHACHA);
    SSL_CTX_set_mode(context, SSL_MODE_RELEASE_BUFFERS | SSL_MODE_NO_AUTO_CHAIN);
    /* The system's configuration may ask for more. */
    long least =
        MAX(SSL_CTX_get_min_proto_version(context), options->require_tls13 ? TLS1_3_VERSION : TLS1_2_VERSION);
    if (!SSL_CTX_set_min_proto_version(context, least) || !SSL_CTX_set_cipher_list(context, TLS12_CIPHERS) ||
        !SSL_CTX_set_ciphersuites(context, TLS13_CIPHERS))
        return openssl_failed(error);
    return 0;
}

static int set_alpn(struct tls_profile *profile, const char *list, weir_error *error)
{
    if (!list)
        return 0;
    int err = tls_text_encode_alpn(list, &profile->alpn, &profile->alpn_len);
    if (err)
        return weir_error_set(error, err, "TLS options: %s",
                              err == WEIR_EINVAL ? "alpn, or a name in it, is too long" : "copy alpn");
    if (profile->role == TLS_CLIENT &&
        SSL_CTX_set_alpn_protos(profile->context, profile->alpn, (unsigned)profile->alpn_len) != 0)
        return openssl_failed(error);
    return 0;
}

static void log_key(const SSL *ssl, const char *line)
{
    /* One append, so that the lines of several loops never mix. */
    struct iovec parts[] = {{(void *)(uintptr_t)line, strlen(line)}, {(void *)(uintptr_t) "\n", 1}};
    int fd = tls_connection_of(ssl)->profile->key_log_fd;
    if (fd >= 0 && writev(fd, parts, 2) < 0)
        weir_log_limited(WEIR_LOG_WARNING, "write the TLS key log: %s", weir_strerror(-errno));
}

static int open_key_log(struct tls_profile *profile, const char *path, weir_error *error)
{
    if (!path)
        return 0;
    profile->key_log_fd = open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
    if (profile->key_log_fd < 0)
        return weir_error_set(error, -errno, "open key log %s", path);
    SSL_CTX_set_keylog_callback(profile->context, log_key);
    return 0;
}

static int retain_hosts(struct tls_profile *profile, weir_tls_config *const *hosts, weir_error *error)
{
    size_t count = 0;
    for (; hosts && hosts[count]; count++)
        if (tls_config_role(hosts[count]) != TLS_SERVER)
            return weir_error_set(error, WEIR_EINVAL, "TLS options: hosts[%zu] is a client's", count);
    if (count == 0)
        return 0;
    profile->hosts = weir_calloc(count, sizeof(weir_tls_config *));
    if (!profile->hosts)
        return weir_error_set(error, WEIR_ENOMEM, "copy the TLS hosts");
    for (; profile->host_count < count; profile->host_count++)
        profile->hosts[profile->host_count] = weir_tls_config_retain(hosts[profile->host_count]);
    return 0;
}

static int set_up_server(struct tls_profile *profile, const weir_tls_options *options, weir_error *error)
{
    static const int verify_modes[] = {
        [WEIR_TLS_CLIENT_AUTH_NONE] = SSL_VERIFY_NONE,
        [WEIR_TLS_CLIENT_AUTH_OPTIONAL] = SSL_VERIFY_PEER,
        [WEIR_TLS_CLIENT_AUTH_REQUIRED] = SSL_VERIFY_PEER | SSL_VERIFY_FAIL_IF_NO_PEER_CERT,
    };
    SSL_CTX *context = profile->context;
    SSL_CTX_set_verify(context, verify_modes[options->client_auth], NULL);
    tls_hello_install(context);
    if (options->hosts || options->choose_host)
        tls_tickets_install(context);

    /* Sessions live in tickets, so clients cost the server no memory once they have gone. */
    SSL_CTX_set_session_cache_mode(context, SSL_SESS_CACHE_OFF);
    SSL_CTX_set_num_tickets(context, options->no_resumption ? 0 : 1);
    if (options->no_resumption)
        SSL_CTX_set_options(context, SSL_OP_NO_TICKET);
    /* An id of its own keeps one host's ticket from opening another host, which may ask more of a client. */
    uint8_t id[16];
    if (RAND_bytes(id, sizeof id) != 1 || !SSL_CTX_set_session_id_context(context, id, sizeof id))
        return openssl_failed(error);
    return retain_hosts(profile, options->hosts, error);
}

static int remember_session(SSL *ssl, SSL_SESSION *session)
{
    struct tls_connection *tls = tls_connection_of(ssl);
    if (tls->host)
        tls_sessions_put(tls->profile->sessions, tls->host, session);
    return 0;
}

static int set_up_client(struct tls_profile *profile, const weir_tls_options *options, weir_error *error)
{
    SSL_CTX *context = profile->context;
    if (!options->unsafe_skip_verification) {
        SSL_CTX_set_verify(context, SSL_VERIFY_PEER, NULL);
        if (!is_given(options->ca_file, options->ca_data) && !SSL_CTX_set_default_verify_paths(context))
            return openssl_failed(error);
    }
    if (options->no_resumption) {
        SSL_CTX_set_options(context, SSL_OP_NO_TICKET);
        return 0;
    }
    profile->sessions = tls_sessions_new();
    if (!profile->sessions)
        return weir_error_set(error, WEIR_ENOMEM, "make a TLS session cache");
    SSL_CTX_set_session_cache_mode(context, SSL_SESS_CACHE_CLIENT | SSL_SESS_CACHE_NO_INTERNAL);
    SSL_CTX_sess_set_new_cb(context, remember_session);
    return 0;
}

static int build(struct tls_profile *profile, const weir_tls_options *options, weir_error *error)
{
    bool server = profile->role == TLS_SERVER;
    SSL_CTX *context = profile->context = SSL_CTX_new(server ? TLS_server_method() : TLS_client_method());
    int err = context ? set_protocols(context, options, error) : openssl_failed(error);
    if (!err)
        tls_trust_install(context);
    if (!err && is_given(options->cert_file, options->cert_data))
        err = tls_files_load_identity(context, options, error);
    if (!err && is_given(options->ca_file, options->ca_data))
        err = tls_files_load_authorities(context, profile->role, options, error);
    if (!err && is_given(options->crl_file, options->crl_data))
        err = tls_files_load_revocations(context, options, error);
    if (!err)
        err = set_alpn(profile, options->alpn, error);
    if (!err)
        err = open_key_log(profile, options->key_log_file, error);
    if (!err)
        err = server ? set_up_server(profile, options, error) : set_up_client(profile, options, error);
    if (!err && options->customize && (err = options->customize(options->arg, context)) != 0)
        weir_error_set(error, err, "customize the TLS context");
    if (!err && options->compact)
        tls_takeover_install(profile);
    if (!err)
        tls_quic_install(context);
    return err;
}

int tls_profile_new(enum tls_role role, const weir_tls_options *given, struct tls_profile **result,
                    weir_error *error)
{
    weir_tls_options options;
    if (weir_options_copy(&options, sizeof options, given))
        return weir_error_set(error, WEIR_EINVAL, "TLS options were not made by WEIR_TLS");
    int err = check_options(role, &options, error);
    if (err)
        return err;
    struct tls_profile *profile = weir_calloc(1, sizeof *profile);
    if (!profile)
        return weir_error_set(error, WEIR_ENOMEM, "make a TLS configuration");
    atomic_init(&profile->references, 1);
    profile->role = role;
    profile->choose_host = options.choose_host;
    profile->arg = options.arg;
    profile->executor = options.executor;
    profile->handshake_timeout_ms =
        options.handshake_timeout_ms ? options.handshake_timeout_ms : TLS_DEFAULT_WAIT_MS;
    profile->key_log_fd = -1;
    profile->ignore_truncation = options.ignore_truncation;

    ERR_clear_error();
    err = build(profile, &options, error);
    ERR_clear_error();
    if (err)
        tls_profile_release(profile);
    else
        *result = profile;
    return err;
}

struct tls_profile *tls_profile_retain(struct tls_profile *profile)
{
    atomic_fetch_add_explicit(&profile->references, 1, memory_order_relaxed);
    return profile;
}

void tls_profile_release(struct tls_profile *profile)
{
    if (!profile || atomic_fetch_sub_explicit(&profile->references, 1, memory_order_acq_rel) != 1)
        return;
    for (size_t i = 0; i < profile->host_count; i++)
        weir_tls_config_release(profile->hosts[i]);
    if (profile->key_log_fd >= 0)
        close(profile->key_log_fd);
    SSL_CTX_free(profile->context);
    tls_sessions_free(profile->sessions);
    weir_free(profile->hosts);
    weir_free(profile->alpn);
    weir_free(profile);
}
