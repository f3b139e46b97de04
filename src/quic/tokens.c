/* tokens.c: reset tokens and Retry tokens, as HMACs under the server's secrets (RFC 9000, 8.1 and 10.3). */
#include "quic/tokens.h"

#include "support/util.h"

#include <openssl/core_names.h>
#include <openssl/crypto.h>
#include <openssl/evp.h>

/* A Retry token is its kind, the time, the original id and a tag. */
enum { RETRY_KIND = 0xa7, HEAD_BYTES = 1 + 8, TAG_BYTES = 16, RETRY_LIFE_MS = 10000 };

static EVP_MAC_CTX *signer_new(weir_bytes secret)
{
    static char digest[] = "SHA256";
    const OSSL_PARAM hash[] = {OSSL_PARAM_utf8_string(OSSL_MAC_PARAM_DIGEST, digest, sizeof digest - 1),
                               OSSL_PARAM_END};
    EVP_MAC *method = EVP_MAC_fetch(NULL, OSSL_MAC_NAME_HMAC, NULL);
    EVP_MAC_CTX *signer = method ? EVP_MAC_CTX_new(method) : NULL;
    EVP_MAC_free(method);
    if (signer && EVP_MAC_init(signer, secret.data, secret.len, hash))
        return signer;
    EVP_MAC_CTX_free(signer);
    return NULL;
}

/* Each part goes in behind its length, so that no bytes can pass for those of its neighbour. */
static bool sign(EVP_MAC_CTX *signer, const weir_bytes *parts, size_t count, uint8_t tag[TAG_BYTES])
{
    uint8_t whole[EVP_MAX_MD_SIZE];
    size_t len;
    bool is_good = EVP_MAC_init(signer, NULL, 0, NULL);
    for (size_t i = 0; i < count; i++)
        is_good = is_good && EVP_MAC_update(signer, &(uint8_t){(uint8_t)parts[i].len}, 1) &&
                  EVP_MAC_update(signer, parts[i].data, parts[i].len);
    if (!is_good || !EVP_MAC_final(signer, whole, &len, sizeof whole))
        return false;
    memcpy(tag, whole, TAG_BYTES);
    return true;
}

int quic_tokens_init(struct tokens *tokens, weir_bytes reset_secret, weir_bytes retry_secret)
{
    tokens->for_resets = signer_new(reset_secret);
    tokens->for_retries = signer_new(retry_secret);
    uint8_t offset[TAG_BYTES];
    const weir_bytes label = weir_bytes_of_text("clock");
    if (!tokens->for_resets || !tokens->for_retries || !sign(tokens->for_retries, &label, 1, offset))
        return WEIR_ETLS;
    tokens->clock_offset_ms = weir_number_load(offset, WEIR_BE64);
    return 0;
}

void quic_tokens_free(struct tokens *tokens)
{
    EVP_MAC_CTX_free(tokens->for_resets);
    EVP_MAC_CTX_free(tokens->for_retries);
}

int quic_tokens_make_reset(struct tokens *tokens, weir_bytes id,
                           uint8_t token[NGTCP2_STATELESS_RESET_TOKENLEN])
{
    return sign(tokens->for_resets, &id, 1, token) ? 0 : WEIR_ETLS;
}

/* The port is left out, since a NAT may change it between two packets. */
static bool sign_retry(struct tokens *tokens, const struct retry *retry, weir_bytes body, uint8_t *tag)
{
    const weir_address *peer = retry->peer;
    const weir_bytes parts[] = {body, weir_bytes_of(retry->new_id->data, retry->new_id->datalen),
                                peer->as.any.sa_family == AF_INET
                                    ? weir_bytes_of(&peer->as.ipv4.sin_addr, sizeof(struct in_addr))
                                    : weir_bytes_of(&peer->as.ipv6.sin6_addr, sizeof(struct in6_addr))};
    return sign(tokens->for_retries, parts, COUNT_OF(parts), tag);
}

size_t quic_tokens_make_retry(struct tokens *tokens, const struct retry *retry,
                              uint8_t token[RETRY_TOKEN_BYTES_MAX])
{
    token[0] = RETRY_KIND;
    weir_number_store(token + 1, WEIR_BE64, retry->now_ms + tokens->clock_offset_ms);
    memcpy(token + HEAD_BYTES, retry->original_id.data, retry->original_id.datalen);
    size_t len = HEAD_BYTES + retry->original_id.datalen;
    return sign_retry(tokens, retry, weir_bytes_of(token, len), token + len) ? len + TAG_BYTES : 0;
}

enum token_verdict quic_tokens_check_retry(struct tokens *tokens, weir_bytes token, struct retry *retry)
{
    if (token.len < HEAD_BYTES + TAG_BYTES || token.len > RETRY_TOKEN_BYTES_MAX ||
        token.data[0] != RETRY_KIND)
        return TOKEN_FOREIGN;
    uint8_t tag[TAG_BYTES];
    weir_bytes body = weir_bytes_take(&token, token.len - TAG_BYTES);
    /* The loop that made it may have read its clock later than this one. */
    int64_t age_ms =
        (int64_t)(retry->now_ms + tokens->clock_offset_ms - weir_number_load(body.data + 1, WEIR_BE64));
    if (!sign_retry(tokens, retry, body, tag) || CRYPTO_memcmp(tag, token.data, TAG_BYTES) != 0 ||
        age_ms > RETRY_LIFE_MS)
        return TOKEN_INVALID;
    ngtcp2_cid_init(&retry->original_id, body.data + HEAD_BYTES, body.len - HEAD_BYTES);
    return TOKEN_VALID;
}
