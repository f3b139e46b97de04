/* cipher.h: TLS 1.3's suites, as a record or packet layer needs them: derive a key, seal, open and wipe.
 * It knows nothing of records or connections, since QUIC protects its packets in the same way (RFC 9001, 5).
 * All the sums are a library's. A key belongs to one thread, and is never copied. */
#ifndef TLS_CRYPTO_CIPHER_H
#define TLS_CRYPTO_CIPHER_H

#include <weir/base/error.h>
#include <weir/buffer/bytes.h>

enum { CIPHER_KEY_MAX = 32, CIPHER_SECRET_MAX = 48, CIPHER_NONCE_BYTES = 12, CIPHER_TAG_BYTES = 16 };

enum cipher_kind { CIPHER_AES_128_GCM, CIPHER_AES_256_GCM, CIPHER_CHACHA20_POLY1305, CIPHER_KINDS };

struct cipher_suite {
    uint16_t id; /* as on the wire */
    enum cipher_kind kind;
    const char *hash;
    size_t key_bytes, secret_bytes;
};

/* NULL for a suite that is not one of the three. */
const struct cipher_suite *cipher_suite_find(uint16_t id);

/* HKDF-Extract, which writes the suite's `secret_bytes`. Returns 0 or WEIR_ETLS. */
int cipher_extract(const struct cipher_suite *suite, weir_bytes salt, weir_bytes input, uint8_t *to);

/* HKDF-Expand-Label with an empty context (RFC 8446, 7.1). `to` must not overlap `secret`.
 * Returns 0 or WEIR_ETLS. */
int cipher_expand(const struct cipher_suite *suite, const uint8_t *secret, const char *label, uint8_t *to,
                  size_t len);

/* It holds no state of the library's, so that an idle connection costs only these bytes. */
struct cipher_key {
    const struct cipher_suite *suite; /* NULL once it is wiped */
    uint64_t id;                      /* never the same for two keys of a process */
    uint64_t first_unused;            /* no lower number may be sealed */
    uint8_t bytes[CIPHER_KEY_MAX], iv[CIPHER_NONCE_BYTES];
};

/* Wipes `key`, which may be all zero, and fills it from a traffic secret (RFC 8446, 7.3).
 * Returns 0, or WEIR_ETLS and leaves it wiped. */
int cipher_key_derive(struct cipher_key *key, const struct cipher_suite *suite, const uint8_t *secret,
                      const char *key_label, const char *iv_label);

/* Wipes the key, and whatever the library has made of it. */
void cipher_key_wipe(struct cipher_key *key);

/* Encrypts `count` parts, joined, and writes them and the tag to `to`. A part may lie in its own place there.
 * Returns 0, WEIR_ENOMEM or WEIR_ETLS; or WEIR_EINVAL unless `number` is above every earlier one, since a
 * nonce that is used twice gives away the plain text and lets anyone forge. */
int cipher_seal(struct cipher_key *key, uint64_t number, weir_bytes header, const weir_bytes *parts,
                size_t count, uint8_t *to);

/* Decrypts `sealed`, which ends in its tag, to `to`. Unless this returns 0, nothing there may be used.
 * Returns also WEIR_EPROTO if it is not authentic, WEIR_ENOMEM or WEIR_ETLS. */
int cipher_open(const struct cipher_key *key, uint64_t number, weir_bytes header, weir_bytes sealed,
                uint8_t *to);

/* The suite's bare cipher under one key, which hides the headers of QUIC packets (RFC 9001, 5.4). */
struct cipher_mask;
enum { CIPHER_SAMPLE_BYTES = 16, CIPHER_MASK_BYTES = 5 };

/* NULL if it cannot be had. Freeing wipes it, and does nothing to NULL. Making returns 0 or WEIR_ETLS. */
struct cipher_mask *cipher_mask_new(const struct cipher_suite *suite, const uint8_t *key);
void cipher_mask_free(struct cipher_mask *mask);
int cipher_mask_make(struct cipher_mask *mask, const uint8_t *sample, uint8_t *to);

#endif
