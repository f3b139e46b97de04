/* cipher.c: keys and their nonces.
 * The library's state for a key takes over a kilobyte, so each thread keeps that of its latest keys only. */
#include "support/util.h"
#include "tls/crypto/aead.h"

#include <openssl/core_names.h>
#include <openssl/crypto.h>
#include <openssl/evp.h>
#include <openssl/kdf.h>
#include <openssl/params.h>
#include <stdatomic.h>
#include <weir/base/memory.h>
#include <weir/base/slot.h>
#include <weir/buffer/number.h>

enum { READY_KEYS = 256 };

static const struct cipher_suite suites[] = {
    {0x1301, CIPHER_AES_128_GCM, "SHA256", 16, 32},
    {0x1302, CIPHER_AES_256_GCM, "SHA384", 32, 48},
    {0x1303, CIPHER_CHACHA20_POLY1305, "SHA256", 32, 32},
};

/* A key's place is given by its id, and it displaces whichever was there. */
struct ready_key {
    uint64_t id; /* 0 unless the library is known to have that key */
    const struct cipher_suite *suite;
    struct aead *aead;
};

struct thread_state {
    EVP_KDF_CTX *derivations[CIPHER_KINDS];
    struct ready_key keys[READY_KEYS];
};

static void free_thread_state(void *value)
{
    struct thread_state *state = value;
    for (size_t i = 0; i < CIPHER_KINDS; i++)
        EVP_KDF_CTX_free(state->derivations[i]);
    for (size_t i = 0; i < READY_KEYS; i++)
        aead_free(state->keys[i].aead);
    weir_free(state);
}

static weir_slot thread_states = WEIR_SLOT(free_thread_state);

static struct thread_state *thread_state(void)
{
    struct thread_state *state = weir_slot_get(&thread_states);
    if (LIKELY(state))
        return state;
    state = weir_calloc(1, sizeof *state);
    if (state && weir_slot_set(&thread_states, state) == 0)
        return state;
    weir_free(state);
    return NULL;
}

const struct cipher_suite *cipher_suite_find(uint16_t id)
{
    for (size_t i = 0; i < COUNT_OF(suites); i++)
        if (suites[i].id == id)
            return &suites[i];
    return NULL;
}

static OSSL_PARAM octets(const char *name, const void *data, size_t len)
{
    return OSSL_PARAM_construct_octet_string(name, (void *)(uintptr_t)data, len);
}

static EVP_KDF_CTX *derivation_new(const struct cipher_suite *suite)
{
    static const char prefix[] = "tls13 ";
    int mode = EVP_KDF_HKDF_MODE_EXPAND_ONLY;
    const OSSL_PARAM settings[] = {
        OSSL_PARAM_construct_int(OSSL_KDF_PARAM_MODE, &mode),
        OSSL_PARAM_construct_utf8_string(OSSL_KDF_PARAM_DIGEST, (char *)(uintptr_t)suite->hash, 0),
        octets(OSSL_KDF_PARAM_PREFIX, prefix, strlen(prefix)), OSSL_PARAM_END};
    EVP_KDF *method = EVP_KDF_fetch(NULL, OSSL_KDF_NAME_TLS1_3_KDF, NULL);
    EVP_KDF_CTX *derivation = method ? EVP_KDF_CTX_new(method) : NULL;
    EVP_KDF_free(method);
    if (derivation && EVP_KDF_CTX_set_params(derivation, settings))
        return derivation;
    EVP_KDF_CTX_free(derivation);
    return NULL;
}

/* RFC 5869, 2.2: it is an HMAC under the salt. */
int cipher_extract(const struct cipher_suite *suite, weir_bytes salt, weir_bytes input, uint8_t *to)
{
    return EVP_Q_mac(NULL, OSSL_MAC_NAME_HMAC, NULL, suite->hash, NULL, salt.data, salt.len, input.data,
                     input.len, to, suite->secret_bytes, NULL)
               ? 0
               : WEIR_ETLS;
}

int cipher_expand(const struct cipher_suite *suite, const uint8_t *secret, const char *label, uint8_t *to,
                  size_t len)
{
    static const uint8_t zeros[CIPHER_SECRET_MAX];
    struct thread_state *state = thread_state();
    if (!state)
        return WEIR_ETLS;
    EVP_KDF_CTX **derivation = &state->derivations[suite->kind];
    if (!*derivation && !(*derivation = derivation_new(suite)))
        return WEIR_ETLS;
    const OSSL_PARAM inputs[] = {octets(OSSL_KDF_PARAM_KEY, secret, suite->secret_bytes),
                                 octets(OSSL_KDF_PARAM_LABEL, label, strlen(label)), OSSL_PARAM_END};
    const OSSL_PARAM no_secret[] = {octets(OSSL_KDF_PARAM_KEY, zeros, suite->secret_bytes), OSSL_PARAM_END};
    bool derived = EVP_KDF_derive(*derivation, to, len, inputs) > 0;
    /* OpenSSL wipes its copy of the secret when it gets another. */
    if (EVP_KDF_CTX_set_params(*derivation, no_secret) && derived)
        return 0;
    EVP_KDF_CTX_free(*derivation);
    *derivation = NULL;
    return WEIR_ETLS;
}

static void forget(struct ready_key *ready)
{
    aead_free(ready->aead);
    *ready = (struct ready_key){0};
}

void cipher_key_wipe(struct cipher_key *key)
{
    struct thread_state *state = key->id ? weir_slot_get(&thread_states) : NULL;
    if (state && state->keys[key->id % READY_KEYS].id == key->id)
        forget(&state->keys[key->id % READY_KEYS]);
    OPENSSL_cleanse(key, sizeof *key);
}

int cipher_key_derive(struct cipher_key *key, const struct cipher_suite *suite, const uint8_t *secret,
                      const char *key_label, const char *iv_label)
{
    static _Atomic uint64_t keys_made;
    cipher_key_wipe(key);
    if (cipher_expand(suite, secret, key_label, key->bytes, suite->key_bytes) ||
        cipher_expand(suite, secret, iv_label, key->iv, sizeof key->iv)) {
        cipher_key_wipe(key);
        return WEIR_ETLS;
    }
    key->suite = suite;
    key->id = atomic_fetch_add_explicit(&keys_made, 1, memory_order_relaxed) + 1;
    return 0;
}

/* The key's place, with state of the right kind, though perhaps still for another key; or NULL. */
static struct ready_key *place_of(const struct cipher_key *key)
{
    struct thread_state *state = thread_state();
    struct ready_key *ready = state ? &state->keys[key->id % READY_KEYS] : NULL;
    if (!ready || ready->suite == key->suite)
        return ready;
    forget(ready);
    ready->aead = aead_new(key->suite->kind);
    ready->suite = ready->aead ? key->suite : NULL;
    return ready->aead ? ready : NULL;
}

/* RFC 8446, 5.3 */
static void make_nonce(const struct cipher_key *key, uint64_t number, uint8_t nonce[CIPHER_NONCE_BYTES])
{
    enum { PADDING = CIPHER_NONCE_BYTES - sizeof number };
    memcpy(nonce, key->iv, PADDING);
    weir_number_store(nonce + PADDING, WEIR_BE64, weir_number_load(key->iv + PADDING, WEIR_BE64) ^ number);
}

/* After a failure, nobody can say which key the library has. */
static int conclude(struct ready_key *ready, const struct cipher_key *key, int err)
{
    if (err)
        forget(ready);
    else
        ready->id = key->id;
    return err;
}

int cipher_seal(struct cipher_key *key, uint64_t number, weir_bytes header, const weir_bytes *parts,
                size_t count, uint8_t *to)
{
    if (!key->suite || number < key->first_unused || number == UINT64_MAX)
        return WEIR_EINVAL;
    key->first_unused = number + 1;
    struct ready_key *ready = place_of(key);
    if (!ready)
        return WEIR_ENOMEM;
    uint8_t nonce[CIPHER_NONCE_BYTES];
    make_nonce(key, number, nonce);
    const uint8_t *new_key = ready->id == key->id ? NULL : key->bytes;
    return conclude(ready, key, aead_seal(ready->aead, new_key, nonce, header, parts, count, to));
}

int cipher_open(const struct cipher_key *key, uint64_t number, weir_bytes header, weir_bytes sealed,
                uint8_t *to)
{
    if (!key->suite || sealed.len < CIPHER_TAG_BYTES)
        return WEIR_EPROTO;
    struct ready_key *ready = place_of(key);
    if (!ready)
        return WEIR_ENOMEM;
    uint8_t nonce[CIPHER_NONCE_BYTES];
    make_nonce(key, number, nonce);
    const uint8_t *new_key = ready->id == key->id ? NULL : key->bytes;
    weir_bytes encrypted = weir_bytes_take(&sealed, sealed.len - CIPHER_TAG_BYTES);
    return conclude(ready, key, aead_open(ready->aead, new_key, nonce, header, encrypted, sealed.data, to));
}
