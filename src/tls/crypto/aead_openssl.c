/* aead_openssl.c: the ciphers, from libcrypto. */
#include "tls/crypto/aead.h"

#include <openssl/core_names.h>
#include <openssl/evp.h>
#include <openssl/params.h>

struct aead *aead_new(enum cipher_kind kind)
{
    static const EVP_CIPHER *(*const ciphers[CIPHER_KINDS])(void) = {
        [CIPHER_AES_128_GCM] = EVP_aes_128_gcm,
        [CIPHER_AES_256_GCM] = EVP_aes_256_gcm,
        [CIPHER_CHACHA20_POLY1305] = EVP_chacha20_poly1305,
    };
    EVP_CIPHER_CTX *context = EVP_CIPHER_CTX_new();
    if (context && EVP_EncryptInit_ex2(context, ciphers[kind](), NULL, NULL, NULL))
        return (struct aead *)context;
    EVP_CIPHER_CTX_free(context);
    return NULL;
}

void aead_free(struct aead *aead)
{
    EVP_CIPHER_CTX_free((EVP_CIPHER_CTX *)aead);
}

int aead_seal(struct aead *aead, const uint8_t *new_key, const uint8_t *nonce, weir_bytes header,
              const weir_bytes *parts, size_t count, uint8_t *to)
{
    EVP_CIPHER_CTX *context = (EVP_CIPHER_CTX *)aead;
    int len;
    if (!EVP_EncryptInit_ex2(context, NULL, new_key, nonce, NULL) ||
        !EVP_EncryptUpdate(context, NULL, &len, header.data, (int)header.len))
        return WEIR_ETLS;
    for (size_t i = 0; i < count; to += parts[i++].len)
        if (!EVP_EncryptUpdate(context, to, &len, parts[i].data, (int)parts[i].len))
            return WEIR_ETLS;
    OSSL_PARAM tag[] = {OSSL_PARAM_octet_string(OSSL_CIPHER_PARAM_AEAD_TAG, to, CIPHER_TAG_BYTES),
                        OSSL_PARAM_END};
    return EVP_EncryptFinal_ex(context, to, &len) && EVP_CIPHER_CTX_get_params(context, tag) ? 0 : WEIR_ETLS;
}

int aead_open(struct aead *aead, const uint8_t *new_key, const uint8_t *nonce, weir_bytes header,
              weir_bytes encrypted, const uint8_t *tag, uint8_t *to)
{
    EVP_CIPHER_CTX *context = (EVP_CIPHER_CTX *)aead;
    const OSSL_PARAM expected[] = {
        OSSL_PARAM_octet_string(OSSL_CIPHER_PARAM_AEAD_TAG, (void *)(uintptr_t)tag, CIPHER_TAG_BYTES),
        OSSL_PARAM_END};
    int len;
    if (!EVP_DecryptInit_ex2(context, NULL, new_key, nonce, expected) ||
        !EVP_DecryptUpdate(context, NULL, &len, header.data, (int)header.len) ||
        !EVP_DecryptUpdate(context, to, &len, encrypted.data, (int)encrypted.len))
        return WEIR_ETLS;
    return EVP_DecryptFinal_ex(context, to + encrypted.len, &len) > 0 ? 0 : WEIR_EPROTO;
}
