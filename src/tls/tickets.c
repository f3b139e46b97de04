/* tickets.c: the keys of the session tickets of a server with several hosts.
 * OpenSSL would use those of the first context for every host. Here a host's keys are made from both its own
 * and the first context's, so that an update of either configuration replaces them. */
#include "tls/connection.h"

#include <openssl/core_names.h>
#include <openssl/rand.h>

/* As SSL_CTX_get_tlsext_ticket_keys lays them out. */
struct ticket_keys {
    uint8_t name[16], mac[32], cipher[32];
};

static bool find_keys(SSL *ssl, struct ticket_keys *keys)
{
    SSL_CTX *first = tls_connection_of(ssl)->first_context, *host = SSL_get_SSL_CTX(ssl);
    if (!first)
        return SSL_CTX_get_tlsext_ticket_keys(host, keys, sizeof *keys);
    struct ticket_keys both[2];
    EVP_MD_CTX *hash = EVP_MD_CTX_new();
    bool found = hash && SSL_CTX_get_tlsext_ticket_keys(first, &both[0], sizeof *keys) &&
                 SSL_CTX_get_tlsext_ticket_keys(host, &both[1], sizeof *keys) &&
                 EVP_DigestInit_ex(hash, EVP_shake256(), NULL) && EVP_DigestUpdate(hash, both, sizeof both) &&
                 EVP_DigestFinalXOF(hash, (uint8_t *)keys, sizeof *keys);
    EVP_MD_CTX_free(hash);
    OPENSSL_cleanse(both, sizeof both);
    return found;
}

/* Returns 1, 0 for a ticket under another key, or -1; or 2 to have a ticket that was used replaced. */
static int use_keys(SSL *ssl, unsigned char *name, unsigned char *iv, EVP_CIPHER_CTX *cipher,
                    EVP_MAC_CTX *mac, int sealing)
{
    static char digest[] = "SHA256";
    const OSSL_PARAM hash[] = {OSSL_PARAM_utf8_string(OSSL_MAC_PARAM_DIGEST, digest, sizeof digest - 1),
                               OSSL_PARAM_END};
    struct ticket_keys keys;
    int result = -1;
    if (find_keys(ssl, &keys) && (!sealing || RAND_bytes(iv, EVP_MAX_IV_LENGTH) == 1)) {
        if (sealing)
            memcpy(name, keys.name, sizeof keys.name);
        if (memcmp(name, keys.name, sizeof keys.name) != 0)
            result = 0;
        else if (EVP_CipherInit_ex(cipher, EVP_aes_256_cbc(), NULL, keys.cipher, iv, sealing) &&
                 EVP_MAC_init(mac, keys.mac, sizeof keys.mac, hash))
            result = !sealing && SSL_version(ssl) >= TLS1_3_VERSION ? 2 : 1;
    }
    OPENSSL_cleanse(&keys, sizeof keys);
    return result;
}

void tls_tickets_install(SSL_CTX *context)
{
    SSL_CTX_set_tlsext_ticket_key_evp_cb(context, use_keys);
}
