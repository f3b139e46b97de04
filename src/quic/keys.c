/* keys.c: joins ngtcp2 to the packet keys of weir-tls. */
#include "quic/connection.h"

#include <openssl/crypto.h>
#include <weir/base/memory.h>

enum { TAG_BYTES = 16, NONCE_BYTES = 12, SUITE_CHACHA20 = 0x1303 };

/* A key has its own IV. ngtcp2 is given this one, so that the nonces that it makes are packet numbers. */
static const uint8_t zero_iv[NONCE_BYTES];

/* ngtcp2 passes a cipher nothing but its key, so that has to know the connection. */
struct key {
    weir_tls_packet_key *packet;
    struct connection *connection; /* for 1-RTT keys alone */
    uint64_t generation;
    weir_tls_secret *initial; /* for the key of own Initial packets alone; anyone can work it out */
};

/* Stands for the key of Retry packets, which is made when it is needed. */
static struct key retry_key;

static const ngtcp2_crypto_aead aead = {.max_overhead = TAG_BYTES};

/* RFC 9001, 6.6. ngtcp2 changes keys at the first limit, and closes at the second. */
static ngtcp2_crypto_ctx limits_of(uint16_t suite)
{
    bool is_chacha = suite == SUITE_CHACHA20;
    return (ngtcp2_crypto_ctx){.aead = aead,
                               .max_encryption = UINT64_C(1) << (is_chacha ? 62 : 23),
                               .max_decryption_failure = UINT64_C(1) << (is_chacha ? 36 : 52)};
}

static void free_key(struct key *key)
{
    if (!key || key == &retry_key)
        return;
    weir_tls_packet_key_free(key->packet);
    weir_free(key->initial);
    weir_free(key);
}

static int make_key(const weir_tls_secret *secret, struct connection *connection,
                    ngtcp2_crypto_aead_ctx *made)
{
    struct key *key = weir_malloc(sizeof *key);
    if (!key)
        return WEIR_ENOMEM;
    *key = (struct key){.connection = connection, .generation = connection ? connection->keys_made : 0};
    int err = weir_tls_packet_key_new(secret, &key->packet);
    if (err)
        weir_free(key);
    else
        made->native_handle = key;
    return err;
}

/* One direction's keys, until ngtcp2 has taken them. */
struct pair {
    ngtcp2_crypto_aead_ctx payload;
    ngtcp2_crypto_cipher_ctx header;
};

static int make_pair(const weir_tls_secret *secret, struct connection *connection, struct pair *pair)
{
    weir_tls_header_key *header = NULL;
    int err = weir_tls_header_key_new(secret, &header);
    pair->header.native_handle = header;
    return err ? err : make_key(secret, connection, &pair->payload);
}

static void free_pair(struct pair *pair)
{
    free_key(pair->payload.native_handle);
    weir_tls_header_key_free(pair->header.native_handle);
}

static uint64_t number_in(const uint8_t *nonce)
{
    return weir_number_load(nonce + NONCE_BYTES - sizeof(uint64_t), WEIR_BE64);
}

/* RFC 9001, 5.8 */
static COLD int make_retry_tag(weir_bytes packet, uint8_t *tag)
{
    static const weir_tls_secret secret = {0x1301, 32, {0xd9, 0xc9, 0x94, 0x3e, 0x61, 0x01, 0xfd, 0x20,
                                                        0x00, 0x21, 0x50, 0x6b, 0xcc, 0x02, 0x81, 0x4c,
                                                        0x73, 0x03, 0x0f, 0x25, 0xc7, 0x9d, 0x71, 0xce,
                                                        0x87, 0x6e, 0xca, 0x87, 0x6e, 0x6f, 0xca, 0x8e}};
    weir_tls_packet_key *key = NULL;
    int err = weir_tls_packet_key_new(&secret, &key);
    if (!err)
        err = weir_tls_packet_seal(key, 0, packet, weir_bytes_of(NULL, 0), tag);
    weir_tls_packet_key_free(key);
    return err ? NGTCP2_ERR_CALLBACK_FAILURE : 0;
}

/* If memory runs out while ngtcp2 makes a packet, that is never sent, and the farewell gets its number, which
 * a key refuses. Without a farewell, a peer that has heard a part of the handshake waits for its timeout. The
 * farewell has a packet for each level: an Initial one hides nothing and may use a number again, and any
 * other is blanked, so that the rest still go. */
static COLD int seal_farewell(const struct key *key, uint64_t number, weir_bytes header, weir_bytes plain,
                              uint8_t *to)
{
    if (!key->initial) {
        memset(to, 0, plain.len + TAG_BYTES);
        return 0;
    }
    weir_tls_packet_key *fresh = NULL;
    int err = weir_tls_packet_key_new(key->initial, &fresh);
    if (!err)
        err = weir_tls_packet_seal(fresh, number, header, plain, to);
    weir_tls_packet_key_free(fresh);
    return err;
}

static int seal(uint8_t *to, const ngtcp2_crypto_aead *cipher, const ngtcp2_crypto_aead_ctx *context,
                const uint8_t *plain, size_t len, const uint8_t *nonce, size_t nonce_len,
                const uint8_t *header, size_t header_len)
{
    const struct key *key = context->native_handle;
    (void)cipher, (void)nonce_len;
    if (key == &retry_key)
        return make_retry_tag(weir_bytes_of(header, header_len), to);
    if (key->connection)
        key->connection->key_updates = key->generation;
    const weir_bytes head = weir_bytes_of(header, header_len), payload = weir_bytes_of(plain, len);
    int err = weir_tls_packet_seal(key->packet, number_in(nonce), head, payload, to);
    if (UNLIKELY(err == WEIR_EINVAL) && !(key->connection && key->connection->was_established))
        err = seal_farewell(key, number_in(nonce), head, payload, to);
    return err ? NGTCP2_ERR_CALLBACK_FAILURE : 0;
}

static int open_sealed(uint8_t *to, const ngtcp2_crypto_aead *cipher, const ngtcp2_crypto_aead_ctx *context,
                       const uint8_t *sealed, size_t len, const uint8_t *nonce, size_t nonce_len,
                       const uint8_t *header, size_t header_len)
{
    const struct key *key = context->native_handle;
    (void)cipher, (void)nonce_len;
    if (weir_tls_packet_open(key->packet, number_in(nonce), weir_bytes_of(header, header_len),
                             weir_bytes_of(sealed, len), to))
        return NGTCP2_ERR_DECRYPT;
    bool is_wanted =
        !key->connection || quic_receive_preview(key->connection, weir_bytes_of(to, len - TAG_BYTES));
    return is_wanted ? 0 : NGTCP2_ERR_DECRYPT;
}

static int make_mask(uint8_t *to, const ngtcp2_crypto_cipher *cipher, const ngtcp2_crypto_cipher_ctx *context,
                     const uint8_t *sample)
{
    (void)cipher;
    return weir_tls_header_mask(context->native_handle, sample, to) ? NGTCP2_ERR_CALLBACK_FAILURE : 0;
}

static void delete_key(ngtcp2_conn *library, ngtcp2_crypto_aead_ctx *context, void *arg)
{
    (void)library, (void)arg;
    free_key(context->native_handle);
}

static void delete_header_key(ngtcp2_conn *library, ngtcp2_crypto_cipher_ctx *context, void *arg)
{
    (void)library, (void)arg;
    weir_tls_header_key_free(context->native_handle);
}

static int make_next_key(struct connection *connection, const uint8_t *old_secret, size_t len,
                         uint8_t *new_secret, ngtcp2_crypto_aead_ctx *key)
{
    weir_tls_secret secret = {.suite = connection->suite, .len = (uint16_t)len};
    memcpy(secret.bytes, old_secret, len);
    int err = weir_tls_secret_update(&secret);
    if (!err)
        err = make_key(&secret, connection, key);
    memcpy(new_secret, secret.bytes, len);
    OPENSSL_cleanse(&secret, sizeof secret);
    return err;
}

static int make_next_keys(ngtcp2_conn *library, uint8_t *peer_secret, uint8_t *own_secret,
                          ngtcp2_crypto_aead_ctx *peer_key, uint8_t *peer_iv, ngtcp2_crypto_aead_ctx *own_key,
                          uint8_t *own_iv, const uint8_t *old_peer_secret, const uint8_t *old_own_secret,
                          size_t len, void *arg)
{
    struct connection *connection = arg;
    (void)library;
    connection->keys_made++;
    memset(peer_iv, 0, NONCE_BYTES);
    memset(own_iv, 0, NONCE_BYTES);
    if (make_next_key(connection, old_peer_secret, len, peer_secret, peer_key))
        return NGTCP2_ERR_CALLBACK_FAILURE;
    if (make_next_key(connection, old_own_secret, len, own_secret, own_key) == 0)
        return 0;
    free_key(peer_key->native_handle);
    peer_key->native_handle = NULL;
    return NGTCP2_ERR_CALLBACK_FAILURE;
}

void quic_keys_install(ngtcp2_callbacks *callbacks)
{
    callbacks->encrypt = seal;
    callbacks->decrypt = open_sealed;
    callbacks->hp_mask = make_mask;
    callbacks->update_key = make_next_keys;
    callbacks->delete_crypto_aead_ctx = delete_key;
    callbacks->delete_crypto_cipher_ctx = delete_header_key;
}

static int keep_initial_secret(struct key *key, const weir_tls_secret *secret)
{
    if (!(key->initial = weir_malloc(sizeof *secret)))
        return WEIR_ENOMEM;
    *key->initial = *secret;
    return 0;
}

int quic_keys_take_initial(struct connection *connection, const ngtcp2_cid *id)
{
    ngtcp2_conn *library = connection->library;
    bool is_server = connection->settings->is_server;
    weir_tls_secret of_client, of_server;
    struct pair own = {0}, peer = {0};
    int err = weir_tls_initial_secrets(weir_bytes_of(id->data, id->datalen), &of_client, &of_server);
    if (!err)
        err = make_pair(is_server ? &of_server : &of_client, NULL, &own);
    if (!err)
        err = keep_initial_secret(own.payload.native_handle, is_server ? &of_server : &of_client);
    if (!err)
        err = make_pair(is_server ? &of_client : &of_server, NULL, &peer);
    if (!err && ngtcp2_conn_install_initial_key(library, &peer.payload, zero_iv, &peer.header, &own.payload,
                                                zero_iv, &own.header, NONCE_BYTES))
        err = WEIR_ENOMEM;
    if (err) {
        free_pair(&own);
        free_pair(&peer);
        return err;
    }
    const ngtcp2_crypto_ctx limits = limits_of(of_client.suite);
    ngtcp2_conn_set_initial_crypto_ctx(library, &limits);
    if (!is_server && !ngtcp2_conn_after_retry(library))
        ngtcp2_conn_set_retry_aead(library, &aead, &(ngtcp2_crypto_aead_ctx){&retry_key});
    return 0;
}

static int hand_over(ngtcp2_conn *library, weir_tls_level level, bool is_own, const weir_tls_secret *secret,
                     const struct pair *pair)
{
    if (level == WEIR_TLS_LEVEL_HANDSHAKE)
        return (is_own ? ngtcp2_conn_install_tx_handshake_key : ngtcp2_conn_install_rx_handshake_key)(
            library, &pair->payload, zero_iv, NONCE_BYTES, &pair->header);
    return (is_own ? ngtcp2_conn_install_tx_key : ngtcp2_conn_install_rx_key)(
        library, secret->bytes, secret->len, &pair->payload, zero_iv, NONCE_BYTES, &pair->header);
}

int quic_keys_take(struct connection *connection, weir_tls_level level, bool is_own,
                   const weir_tls_secret *secret)
{
    if (!connection->suite) {
        const ngtcp2_crypto_ctx limits = limits_of(secret->suite);
        ngtcp2_conn_set_crypto_ctx(connection->library, &limits);
        connection->suite = secret->suite;
    }
    struct pair pair = {0};
    int err = make_pair(secret, level == WEIR_TLS_LEVEL_APPLICATION ? connection : NULL, &pair);
    if (err) {
        free_pair(&pair);
        return err;
    }
    if (hand_over(connection->library, level, is_own, secret, &pair) == 0)
        return 0;
    free_pair(&pair);
    return WEIR_ENOMEM;
}

size_t quic_keys_write_retry(const ngtcp2_pkt_hd *initial, const ngtcp2_cid *id, weir_bytes token,
                             uint8_t *packet)
{
    ngtcp2_ssize len =
        ngtcp2_pkt_write_retry(packet, PACKET_BYTES_MAX, initial->version, &initial->scid, id, &initial->dcid,
                               token.data, token.len, seal, &aead, &(ngtcp2_crypto_aead_ctx){&retry_key});
    return len > 0 ? (size_t)len : 0;
}

size_t quic_keys_write_refusal(const ngtcp2_pkt_hd *initial, uint64_t code, uint8_t *packet)
{
    weir_tls_secret of_client, of_server;
    struct pair own = {0};
    ngtcp2_ssize len = 0;
    weir_bytes id = weir_bytes_of(initial->dcid.data, initial->dcid.datalen);
    if (weir_tls_initial_secrets(id, &of_client, &of_server) == 0 && make_pair(&of_server, NULL, &own) == 0)
        len = ngtcp2_pkt_write_connection_close(packet, PACKET_BYTES_MAX, initial->version, &initial->scid,
                                                &initial->dcid, code, NULL, 0, seal, &aead, &own.payload,
                                                zero_iv, make_mask, &(ngtcp2_crypto_cipher){0}, &own.header);
    free_pair(&own);
    return len > 0 ? (size_t)len : 0;
}
