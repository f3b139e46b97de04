/* quic.h: TLS as QUIC uses it (RFC 9001): a handshake without records, and the keys that protect packets.
 * weir-quic is built on this, and a program that uses weir/quic.h has no need of it. Link with weir-tls.
 *
 * Thread: a handshake belongs to its channel's loop, and a key to the thread that first uses it. */
#ifndef WEIR_TLS_QUIC_H
#define WEIR_TLS_QUIC_H

#include <weir/buffer/buf.h>
#include <weir/tls.h>

WEIR_BEGIN_DECLS

/** What one direction's keys are made from. Plain data, for its holder to wipe. */
typedef struct weir_tls_secret {
    uint16_t suite; /**< As on the wire: 0x1301, 0x1302 or 0x1303. */
    uint16_t len;
    uint8_t bytes[48];
} weir_tls_secret;

typedef enum weir_tls_level {
    WEIR_TLS_LEVEL_INITIAL,
    WEIR_TLS_LEVEL_HANDSHAKE,
    WEIR_TLS_LEVEL_APPLICATION
} weir_tls_level;

typedef struct weir_tls_quic weir_tls_quic;

/** The four hooks run inside weir_tls_quic_advance. Each returns 0, or an error that fails the handshake. */
typedef struct weir_tls_quic_options {
    size_t struct_size;
    weir_tls_config *config WEIR_ZERO; /**< A client's default is as in weir_tls_client_options. */
    const char *host WEIR_ZERO;        /**< Client: what the certificate must cover. */
    const char *alpn WEIR_ZERO;        /**< In place of the configuration's, and of its hosts'. */
    int (*send)(void *arg, weir_tls_level level, weir_bytes message) WEIR_ZERO;
    /** A server gets none before the client's parameters, and a client no last one before the server's. */
    int (*take_secret)(void *arg, weir_tls_level level, bool is_own, const weir_tls_secret *secret) WEIR_ZERO;
    int (*take_parameters)(void *arg, weir_bytes parameters) WEIR_ZERO;
    /** Appends one's own transport parameters. A server is asked once it has its first secret. */
    int (*give_parameters)(void *arg, weir_buf *parameters) WEIR_ZERO;
    void *arg WEIR_ZERO;
    bool is_client WEIR_ZERO;
    bool reserved[7] WEIR_ZERO;
} weir_tls_quic_options;
WEIR_ENDS_WITH(weir_tls_quic_options, reserved);
#define WEIR_TLS_QUIC(...) WEIR_OPTIONS(weir_tls_quic_options, __VA_ARGS__)

/**
 * Adds a stage that holds a handshake, and touches no message. weir_tls_get_info then works on the channel.
 * OpenSSL's state is freed when the handshake ends or, in a client, when a session ticket has come.
 *
 * Ownership: `*handshake` is the stage's, which must stay in the pipeline as long as that is used.
 * Returns:   0, WEIR_EINVAL, WEIR_ENOMEM, or what weir_pipeline_build does.
 */
int weir_tls_quic_add(weir_channel *channel, const weir_tls_quic_options *options, weir_tls_quic **handshake,
                      weir_error *error);

/**
 * Takes the next bytes of the peer's CRYPTO frames at `level`. A client begins by giving none.
 *
 * Returns: WEIR_PENDING while the handshake goes on, and from its end 0; or WEIR_ETLS, WEIR_ENOMEM or a
 *          hook's error, with the alert for the peer in `*alert`.
 */
int weir_tls_quic_advance(weir_tls_quic *handshake, weir_tls_level level, weir_bytes input, uint8_t *alert,
                          weir_error *error);

/** The configuration's `handshake_timeout_ms`. Thread: any. */
uint64_t weir_tls_config_handshake_ms(weir_tls_config *config);

/** Whether weir_tls_quic_add would take it for a server that has no `alpn` of its own, or with `has_alpn`
 * for one that has. Thread: any. */
bool weir_tls_config_serves_quic(weir_tls_config *config, bool has_alpn);

/* Keys. The calls that return a code return 0, WEIR_ENOMEM, WEIR_ETLS, or WEIR_EINVAL for an unknown suite.
 */

/** The secrets of Initial packets in version 1, from the connection id that the client chose. */
int weir_tls_initial_secrets(weir_bytes connection_id, weir_tls_secret *client, weir_tls_secret *server);

/** Replaces a secret by that of the next key phase. */
int weir_tls_secret_update(weir_tls_secret *secret);

/** A packet's payload has one kind of key, and its header another. Freeing wipes them, and ignores NULL. */
typedef struct weir_tls_packet_key weir_tls_packet_key;
typedef struct weir_tls_header_key weir_tls_header_key;
int weir_tls_packet_key_new(const weir_tls_secret *secret, weir_tls_packet_key **key);
void weir_tls_packet_key_free(weir_tls_packet_key *key);
int weir_tls_header_key_new(const weir_tls_secret *secret, weir_tls_header_key **key);
void weir_tls_header_key_free(weir_tls_header_key *key);

/** Writes `plain`, encrypted, and a tag of 16 bytes to `to`, which may be where `plain` is. It returns
 * WEIR_EINVAL unless `number` is above every earlier one. */
int weir_tls_packet_seal(weir_tls_packet_key *key, uint64_t number, weir_bytes header, weir_bytes plain,
                         uint8_t *to);

/** The reverse. It returns WEIR_EPROTO if the packet is not authentic. */
int weir_tls_packet_open(weir_tls_packet_key *key, uint64_t number, weir_bytes header, weir_bytes sealed,
                         uint8_t *to);

/** Makes the mask that hides a header, from a sample of the sealed payload. */
int weir_tls_header_mask(weir_tls_header_key *key, const uint8_t sample[16], uint8_t mask[5]);

WEIR_END_DECLS
#endif
