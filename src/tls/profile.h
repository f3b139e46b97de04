/* profile.h: what one set of options makes: an OpenSSL context, and the settings that OpenSSL has no place
 * for. A configuration points to its newest profile, and a connection keeps the one that it began with. */
#ifndef TLS_PROFILE_H
#define TLS_PROFILE_H

#include <openssl/ssl.h>
#include <stdatomic.h>
#include <weir/tls.h>

enum tls_role { TLS_SERVER, TLS_CLIENT };

enum { TLS_NAME_MAX = 255, TLS_DEFAULT_WAIT_MS = 10000 };

struct tls_profile {
    atomic_size_t references;
    enum tls_role role;
    SSL_CTX *context;
    uint8_t *alpn; /* each name behind its length, as on the wire */
    size_t alpn_len;
    weir_tls_config **hosts;
    size_t host_count;
    weir_tls_config *(*choose_host)(void *arg, const char *name);
    void *arg;
    struct tls_sessions *sessions;     /* a client's, unless resumption is off */
    SSL_CTX_keylog_cb_func key_logger; /* if compact TLS has taken its place in the context */
    _Atomic(SSL_CTX_keylog_cb_func) logger_behind_bridge; /* the same, if QUIC has */
    weir_executor *executor;
    uint64_t handshake_timeout_ms;
    int key_log_fd;
    bool ignore_truncation;
};

/* profile.c */
int tls_profile_new(enum tls_role role, const weir_tls_options *options, struct tls_profile **profile,
                    weir_error *error);
struct tls_profile *tls_profile_retain(struct tls_profile *profile);
void tls_profile_release(struct tls_profile *profile);

/* config.c. Release the profile. The default configuration lasts as long as the process. */
enum tls_role tls_config_role(const weir_tls_config *config);
struct tls_profile *tls_config_profile(weir_tls_config *config);
int tls_config_default_client(weir_tls_config **config, weir_error *error);

/* files.c */
int tls_files_load_identity(SSL_CTX *context, const weir_tls_options *options, weir_error *error);
int tls_files_load_authorities(SSL_CTX *context, enum tls_role role, const weir_tls_options *options,
                               weir_error *error);
int tls_files_load_revocations(SSL_CTX *context, const weir_tls_options *options, weir_error *error);

/* trust.c: lets a context's chains end at a trusted authority that is no root. */
void tls_trust_install(SSL_CTX *context);

/* tickets.c: makes a server's context seal each host's tickets with keys of that host. */
void tls_tickets_install(SSL_CTX *context);

/* hello.c: makes a server's context choose its host and protocol. */
void tls_hello_install(SSL_CTX *context);

/* sessions.c. Any thread. A session that is taken is the caller's to free. */
struct tls_sessions *tls_sessions_new(void);
void tls_sessions_free(struct tls_sessions *sessions);
void tls_sessions_put(struct tls_sessions *sessions, const char *host, const SSL_SESSION *session);
SSL_SESSION *tls_sessions_take(struct tls_sessions *sessions, const char *host);

/* text.c */

/* Turns "h2, http/1.1" into names behind their lengths. Free `*wire`.
 * Returns 0, WEIR_ENOMEM, or WEIR_EINVAL if the list or a name in it is too long. */
int tls_text_encode_alpn(const char *list, uint8_t **wire, size_t *len);

/* The cause of OpenSSL's latest failure on this thread, as static text. It empties the error queue. */
const char *tls_text_take_reason(void);

/* Copies a host name in lower case, without a final dot. Returns false if it cannot be one. */
bool tls_text_copy_host(const char *host, size_t len, char name[TLS_NAME_MAX + 1]);

#endif
