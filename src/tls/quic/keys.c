/* keys.c: QUIC's packet protection (RFC 9001, 5 and 6), on the ciphers that records use too. */
#include "tls/crypto/cipher.h"

#include <openssl/crypto.h>
#include <weir/base/memory.h>
#include <weir/tls/quic.h>

struct weir_tls_packet_key {
    struct cipher_key key;
};

static const struct cipher_suite *suite_of(const weir_tls_secret *secret)
{
    const struct cipher_suite *suite = cipher_suite_find(secret->suite);
    return suite && suite->secret_bytes == secret->len ? suite : NULL;
}

int weir_tls_initial_secrets(weir_bytes connection_id, weir_tls_secret *client, weir_tls_secret *server)
{
    static const uint8_t salt[] = {0x38, 0x76, 0x2c, 0xf7, 0xf5, 0x59, 0x34, 0xb3, 0x4d, 0x17,
                                   0x9a, 0xe6, 0xa4, 0xc8, 0x0c, 0xad, 0xcc, 0xbb, 0x7f, 0x0a};
    const struct cipher_suite *suite = cipher_suite_find(0x1301);
    uint8_t common[CIPHER_SECRET_MAX];
    *client = *server = (weir_tls_secret){.suite = suite->id, .len = (uint16_t)suite->secret_bytes};
    int err = cipher_extract(suite, weir_bytes_of(salt, sizeof salt), connection_id, common);
    if (!err)
        err = cipher_expand(suite, common, "client in", client->bytes, client->len);
    return err ? err : cipher_expand(suite, common, "server in", server->bytes, server->len);
}

int weir_tls_secret_update(weir_tls_secret *secret)
{
    const struct cipher_suite *suite = suite_of(secret);
    uint8_t next[CIPHER_SECRET_MAX] = {0};
    int err = suite ? cipher_expand(suite, secret->bytes, "quic ku", next, secret->len) : WEIR_EINVAL;
    memcpy(secret->bytes, next, sizeof next);
    OPENSSL_cleanse(next, sizeof next);
    return err;
}

int weir_tls_packet_key_new(const weir_tls_secret *secret, weir_tls_packet_key **result)
{
    const struct cipher_suite *suite = suite_of(secret);
    if (!suite)
        return WEIR_EINVAL;
    weir_tls_packet_key *key = weir_calloc(1, sizeof *key);
    int err = key ? cipher_key_derive(&key->key, suite, secret->bytes, "quic key", "quic iv") : WEIR_ENOMEM;
    if (err)
        weir_free(key);
    else
        *result = key;
    return err;
}

void weir_tls_packet_key_free(weir_tls_packet_key *key)
{
    if (key)
        cipher_key_wipe(&key->key);
    weir_free(key);
}

int weir_tls_packet_seal(weir_tls_packet_key *key, uint64_t number, weir_bytes header, weir_bytes plain,
                         uint8_t *to)
{
    return cipher_seal(&key->key, number, header, &plain, plain.len > 0, to);
}

int weir_tls_packet_open(weir_tls_packet_key *key, uint64_t number, weir_bytes header, weir_bytes sealed,
                         uint8_t *to)
{
    return cipher_open(&key->key, number, header, sealed, to);
}

int weir_tls_header_key_new(const weir_tls_secret *secret, weir_tls_header_key **key)
{
    const struct cipher_suite *suite = suite_of(secret);
    if (!suite)
        return WEIR_EINVAL;
    uint8_t bytes[CIPHER_KEY_MAX];
    struct cipher_mask *mask = NULL;
    int err = cipher_expand(suite, secret->bytes, "quic hp", bytes, suite->key_bytes);
    if (!err && !(mask = cipher_mask_new(suite, bytes)))
        err = WEIR_ENOMEM;
    OPENSSL_cleanse(bytes, sizeof bytes);
    if (!err)
        *key = (weir_tls_header_key *)mask;
    return err;
}

void weir_tls_header_key_free(weir_tls_header_key *key)
{
    cipher_mask_free((struct cipher_mask *)key);
}

int weir_tls_header_mask(weir_tls_header_key *key, const uint8_t sample[16], uint8_t mask[5])
{
    return cipher_mask_make((struct cipher_mask *)key, sample, mask);
}
