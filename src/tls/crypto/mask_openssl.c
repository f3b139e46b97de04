/* mask_openssl.c: the bare ciphers that hide a QUIC packet's header, from libcrypto. */
#include "tls/crypto/cipher.h"

#include <openssl/evp.h>

struct cipher_mask *cipher_mask_new(const struct cipher_suite *suite, const uint8_t *key)
{
    static const EVP_CIPHER *(*const ciphers[CIPHER_KINDS])(void) = {
        [CIPHER_AES_128_GCM] = EVP_aes_128_ecb,
        [CIPHER_AES_256_GCM] = EVP_aes_256_ecb,
        [CIPHER_CHACHA20_POLY1305] = EVP_chacha20,
    };
    EVP_CIPHER_CTX *context = EVP_CIPHER_CTX_new();
    if (context && EVP_EncryptInit_ex2(context, ciphers[suite->kind](), key, NULL, NULL))
        return (struct cipher_mask *)context;
    EVP_CIPHER_CTX_free(context);
    return NULL;
}

void cipher_mask_free(struct cipher_mask *mask)
{
    EVP_CIPHER_CTX_free((EVP_CIPHER_CTX *)mask);
}

/* AES encrypts the sample. ChaCha20, a stream, takes it as its counter and nonce, and encrypts zeros. */
int cipher_mask_make(struct cipher_mask *mask, const uint8_t *sample, uint8_t *to)
{
    static const uint8_t zeros[CIPHER_SAMPLE_BYTES];
    EVP_CIPHER_CTX *context = (EVP_CIPHER_CTX *)mask;
    bool is_stream = EVP_CIPHER_CTX_get_block_size(context) == 1;
    uint8_t block[2 * CIPHER_SAMPLE_BYTES];
    int len;
    if ((is_stream && !EVP_EncryptInit_ex2(context, NULL, NULL, sample, NULL)) ||
        !EVP_EncryptUpdate(context, block, &len, is_stream ? zeros : sample, CIPHER_SAMPLE_BYTES))
        return WEIR_ETLS;
    memcpy(to, block, CIPHER_MASK_BYTES);
    return 0;
}
