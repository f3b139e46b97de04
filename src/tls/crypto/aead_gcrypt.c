/* aead_gcrypt.c: the ciphers, from libgcrypt, whose AES-GCM uses VAES on processors without AVX-512 too. */
#include "tls/crypto/aead.h"

#include <gcrypt.h>
#include <pthread.h>
#include <weir/base/memory.h>

struct aead {
    gcry_cipher_hd_t handle;
    size_t key_bytes;
};

/* This is all the initialising that a library may do: the rest is the program's choice. */
static void initialise(void)
{
    gcry_check_version(NULL);
}

struct aead *aead_new(enum cipher_kind kind)
{
    static const struct {
        int algorithm, mode;
    } ciphers[CIPHER_KINDS] = {
        [CIPHER_AES_128_GCM] = {GCRY_CIPHER_AES128, GCRY_CIPHER_MODE_GCM},
        [CIPHER_AES_256_GCM] = {GCRY_CIPHER_AES256, GCRY_CIPHER_MODE_GCM},
        [CIPHER_CHACHA20_POLY1305] = {GCRY_CIPHER_CHACHA20, GCRY_CIPHER_MODE_POLY1305},
    };
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, initialise);
    struct aead *aead = weir_malloc(sizeof *aead);
    if (!aead || gcry_cipher_open(&aead->handle, ciphers[kind].algorithm, ciphers[kind].mode, 0)) {
        weir_free(aead);
        return NULL;
    }
    aead->key_bytes = gcry_cipher_get_algo_keylen(ciphers[kind].algorithm);
    return aead;
}

void aead_free(struct aead *aead)
{
    if (aead)
        gcry_cipher_close(aead->handle);
    weir_free(aead);
}

static bool begin(struct aead *aead, const uint8_t *new_key, const uint8_t *nonce, weir_bytes header)
{
    return !(new_key && gcry_cipher_setkey(aead->handle, new_key, aead->key_bytes)) &&
           !gcry_cipher_setiv(aead->handle, nonce, CIPHER_NONCE_BYTES) &&
           !gcry_cipher_authenticate(aead->handle, header.data, header.len);
}

int aead_seal(struct aead *aead, const uint8_t *new_key, const uint8_t *nonce, weir_bytes header,
              const weir_bytes *parts, size_t count, uint8_t *to)
{
    if (!begin(aead, new_key, nonce, header))
        return WEIR_ETLS;
    for (size_t i = 0; i < count; to += parts[i++].len)
        if (gcry_cipher_encrypt(aead->handle, to, parts[i].len, parts[i].data, parts[i].len))
            return WEIR_ETLS;
    return gcry_cipher_gettag(aead->handle, to, CIPHER_TAG_BYTES) ? WEIR_ETLS : 0;
}

int aead_open(struct aead *aead, const uint8_t *new_key, const uint8_t *nonce, weir_bytes header,
              weir_bytes encrypted, const uint8_t *tag, uint8_t *to)
{
    if (!begin(aead, new_key, nonce, header) ||
        gcry_cipher_decrypt(aead->handle, to, encrypted.len, encrypted.data, encrypted.len))
        return WEIR_ETLS;
    return gcry_cipher_checktag(aead->handle, tag, CIPHER_TAG_BYTES) ? WEIR_EPROTO : 0;
}
