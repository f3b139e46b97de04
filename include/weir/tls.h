/* tls.h: TLS 1.2 and 1.3 as one stage of a pipeline, on OpenSSL. Link with weir-tls.
 *
 *     weir_tls_server_config_new(&WEIR_TLS(.cert_file = "site.pem"), &config, &error);
 *     weir_pipeline_add(channel, weir_tls_server(config), ...);
 *
 * Later handlers, and a client's connect, wait for the handshake. A failure is an error event that names the
 * cause (WEIR_ETLS, WEIR_ETIMEDOUT or WEIR_ETRUNCATED), after which the channel closes. See docs/tls.md. */
#ifndef WEIR_TLS_H
#define WEIR_TLS_H

#include <weir/buffer/bytes.h>
#include <weir/channel/handler.h>

WEIR_BEGIN_DECLS

/** OpenSSL's SSL_CTX and SSL. */
struct ssl_ctx_st;
struct ssl_st;

/** Certificates and settings for one role, shared by connections on any loops. It is counted. */
typedef struct weir_tls_config weir_tls_config;

typedef enum weir_tls_client_auth {
    WEIR_TLS_CLIENT_AUTH_NONE,
    WEIR_TLS_CLIENT_AUTH_OPTIONAL, /**< A certificate, if the client shows one, must verify. */
    WEIR_TLS_CLIENT_AUTH_REQUIRED
} weir_tls_client_auth;

/** Files are PEM, DER or PKCS#12, and are read once. All is copied, except what `arg` points to. */
typedef struct weir_tls_options {
    size_t struct_size;
    const char *cert_file WEIR_ZERO;    /**< One's own certificate, then its chain. A server needs one. */
    const char *key_file WEIR_ZERO;     /**< Default: `cert_file`. */
    const char *key_password WEIR_ZERO; /**< For an encrypted key, and for any PKCS#12 file. */
    /** The authorities, roots or not, that a peer's chain must lead to. A client's default: the system's. */
    const char *ca_file WEIR_ZERO;
    /** Protocols, best first, such as "h2,http/1.1". A server refuses a client that offers only others. */
    const char *alpn WEIR_ZERO;
    /** Appends every connection's secrets to this file, for Wireshark. Whoever reads it can decrypt them. */
    const char *key_log_file WEIR_ZERO;
    /**
     * Server: other server configurations, ending with NULL, which are retained. If this one's certificate
     * does not cover the name that a client asks for (SNI), the first that does serves it, or else this one.
     */
    weir_tls_config *const *hosts WEIR_ZERO;
    /** Server: asked before `hosts`, on any thread, with a lower-case name. Lends a configuration or NULL. */
    weir_tls_config *(*choose_host)(void *arg, const char *name)WEIR_ZERO;
    /** Runs last, to set whatever else OpenSSL offers. Its error fails the call that made the context. */
    int (*customize)(void *arg, struct ssl_ctx_st *context) WEIR_ZERO;
    void *arg WEIR_ZERO;
    uint64_t handshake_timeout_ms WEIR_ZERO;    /**< Default: 10 s. */
    weir_tls_client_auth client_auth WEIR_ZERO; /**< Server. It needs `ca_file`. */
    bool require_tls13 WEIR_ZERO;
    bool no_resumption WEIR_ZERO;
    /** Takes a FIN without close_notify for an ordinary end. For protocols that frame their messages. */
    bool ignore_truncation WEIR_ZERO;
    /** Client: accepts any certificate, so that anyone on the path can read and change the traffic. */
    bool unsafe_skip_verification WEIR_ZERO;
    /** Revocation lists. With them, each authority in a peer's chain must have a list that is current. */
    const char *crl_file WEIR_ZERO;
    /* What the file of that name would hold, given in memory instead. */
    weir_bytes cert_data WEIR_ZERO;
    weir_bytes key_data WEIR_ZERO;
    weir_bytes ca_data WEIR_ZERO;
    weir_bytes crl_data WEIR_ZERO;
    /** Runs the handshakes, so that a burst of them holds up no loop. Borrowed. Default: the channel's loop.
     */
    weir_executor *executor WEIR_ZERO;
    /**
     * After a TLS 1.3 handshake, weir seals and opens the records itself and frees OpenSSL's state, which is
     * nearly all the memory of an idle connection. weir_tls_ssl then gives NULL. See docs/tls.md.
     */
    bool compact WEIR_ZERO;
    bool reserved[7] WEIR_ZERO;
} weir_tls_options;
WEIR_ENDS_WITH(weir_tls_options, reserved);
#define WEIR_TLS(...) WEIR_OPTIONS(weir_tls_options, __VA_ARGS__)

/**
 * Make a configuration for servers or for clients. They block while they read the files.
 *
 * Ownership: release `*config`.
 * Thread:    any.
 * Returns:   0, WEIR_EINVAL, WEIR_ENOMEM, the system's code for a file that cannot be read, or WEIR_ETLS for
 *            one that cannot be used. The message names the file and the cause.
 */
int weir_tls_server_config_new(const weir_tls_options *options, weir_tls_config **config, weir_error *error);
int weir_tls_client_config_new(const weir_tls_options *options, weir_tls_config **config, weir_error *error);

/**
 * Replaces all of a configuration while it is in use, as when a certificate is renewed. Connections that have
 * begun keep the old one. Thread: any. Returns: as above; on failure the old one stays.
 */
int weir_tls_config_update(weir_tls_config *config, const weir_tls_options *options, weir_error *error);

/** Count references. Both do nothing to NULL. A channel holds what it needs by itself. Thread: any. */
weir_tls_config *weir_tls_config_retain(weir_tls_config *config);
void weir_tls_config_release(weir_tls_config *config);

/** The server's side. Adding it fails with WEIR_EINVAL unless `config` is a server's. */
weir_stage weir_tls_server(weir_tls_config *config);

typedef struct weir_tls_client_options {
    size_t struct_size;
    weir_tls_config *config WEIR_ZERO; /**< Default: a shared one that trusts the system's store. */
    /** The name or IP address that the certificate must cover, without a port. A name is also sent as SNI. */
    const char *host WEIR_ZERO;
    const char *alpn WEIR_ZERO; /**< Offered in place of the configuration's. "" offers none. */
} weir_tls_client_options;
WEIR_ENDS_WITH(weir_tls_client_options, alpn);
#define WEIR_TLS_CLIENT(...) WEIR_OPTIONS(weir_tls_client_options, __VA_ARGS__)

/** The client's side. Adding it fails with WEIR_EINVAL if there is no `host` to verify. */
weir_stage weir_tls_client(const weir_tls_client_options *options);

typedef struct weir_tls_detector_options {
    size_t struct_size;
    weir_tls_config *config WEIR_ZERO; /**< A server's. */
    /** A client that is silent for this long is a plain one, waiting for a greeting. Default: 10 s. */
    uint64_t silence_ms WEIR_ZERO;
} weir_tls_detector_options;
WEIR_ENDS_WITH(weir_tls_detector_options, silence_ms);
#define WEIR_TLS_DETECTOR(...) WEIR_OPTIONS(weir_tls_detector_options, __VA_ARGS__)

/** Acts as weir_tls_server if the client's first bytes are TLS, and otherwise removes itself. */
weir_stage weir_tls_detector(const weir_tls_detector_options *options);

/**
 * STARTTLS: puts a server's or a client's stage at the head of a channel in use. Earlier writes leave as
 * plain text, and later ones wait for the handshake, whose end is weir_tls_handshake_event.
 *
 * Thread:  the channel's loop.
 * Returns: 0, WEIR_EEXIST if TLS has begun already, or what weir_pipeline_add_first does; or WEIR_EPROTO,
 *          having aborted the channel, if plain text came behind the command: it would pass for protected.
 */
int weir_tls_start(weir_channel *channel, weir_stage stage);

/** What a handshake agreed. Plain data. Text that does not apply is empty. */
typedef struct weir_tls_info {
    size_t struct_size;
    const char *protocol WEIR_ZERO; /**< "TLSv1.2" or "TLSv1.3". Static. */
    const char *cipher WEIR_ZERO;   /**< Its standard name. Static. */
    char alpn[256] WEIR_ZERO;
    char server_name[256] WEIR_ZERO; /**< The name that the client asked for, in lower case. */
    /** The subject of the peer's certificate, as in RFC 2253: "CN=alice,O=Example". Empty if too long. */
    char peer_subject[1024] WEIR_ZERO;
    bool peer_verified WEIR_ZERO; /**< The peer showed a certificate, and it verified. */
    bool resumed WEIR_ZERO;
    bool reserved[6] WEIR_ZERO;
} weir_tls_info;
WEIR_ENDS_WITH(weir_tls_info, reserved);

/** Starts the struct above: `weir_tls_info info = WEIR_TLS_INFO;`. */
#define WEIR_TLS_INFO WEIR_TABLE(weir_tls_info, )

/** The event whose value is a weir_tls_info. It follows `active`, and comes before any read. */
extern const weir_msg_type weir_tls_handshake_event;

/* These are for the channel's loop. */

/**
 * Fills `info`.
 *
 * Returns: 0, WEIR_ENOENT if the channel has no TLS, WEIR_EAGAIN during the handshake, WEIR_ECLOSED after a
 *          failure, WEIR_EINVAL or WEIR_ENOMEM.
 */
int weir_tls_get_info(weir_channel *channel, weir_tls_info *info);

/** Whether ALPN chose `protocol`. Ask in the setup function of a weir_initializer, to build the rest. */
bool weir_tls_negotiated(weir_channel *channel, const char *protocol);

/**
 * The connection's SSL object, to inspect and never for I/O. To learn whether there is TLS, ask
 * weir_tls_get_info instead.
 *
 * Ownership: the stage's. With `compact` or `executor`, use it only until the hook that asked returns.
 * Returns:   NULL without TLS, once the connection is compact, and while an executor runs its handshake.
 */
struct ssl_st *weir_tls_ssl(weir_channel *channel);

WEIR_END_DECLS
#endif
