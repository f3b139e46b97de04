/* aead.h: what cipher.c asks of the library that encrypts. Errors are those of cipher.h. */
#ifndef TLS_CRYPTO_AEAD_H
#define TLS_CRYPTO_AEAD_H

#include "tls/crypto/cipher.h"

/* The library's state for one key at a time. */
struct aead;

/* NULL if it cannot be had. Freeing wipes it, and does nothing to NULL. */
struct aead *aead_new(enum cipher_kind kind);
void aead_free(struct aead *aead);

/* `new_key` takes the place of the last one, unless it is NULL. */
int aead_seal(struct aead *aead, const uint8_t *new_key, const uint8_t *nonce, weir_bytes header,
              const weir_bytes *parts, size_t count, uint8_t *to);
int aead_open(struct aead *aead, const uint8_t *new_key, const uint8_t *nonce, weir_bytes header,
              weir_bytes encrypted, const uint8_t *tag, uint8_t *to);

#endif
