/* tokens.h: what lets a server recognise, without memory, what it has said itself. One thread at a time. */
#ifndef QUIC_TOKENS_H
#define QUIC_TOKENS_H

#include "quic/library.h"

#include <openssl/types.h>
#include <weir/base/address.h>

enum { RETRY_TOKEN_BYTES_MAX = 1 + 8 + NGTCP2_MAX_CIDLEN + 16 };

struct tokens {
    EVP_MAC_CTX *for_resets, *for_retries;
    uint64_t clock_offset_ms; /* hides how long the machine has been up */
};

/* Returns 0 or WEIR_ETLS. Free it either way. */
int quic_tokens_init(struct tokens *tokens, weir_bytes reset_secret, weir_bytes retry_secret);
void quic_tokens_free(struct tokens *tokens);

/* The stateless reset token of an id. Returns 0 or WEIR_ETLS. */
int quic_tokens_make_reset(struct tokens *tokens, weir_bytes id,
                           uint8_t token[NGTCP2_STATELESS_RESET_TOKENLEN]);

/* A Retry that tells `peer` to use `new_id` in place of `original_id`. */
struct retry {
    const weir_address *peer;
    const ngtcp2_cid *new_id;
    ngtcp2_cid original_id;
    uint64_t now_ms;
};

/* Returns the token's length, or 0. */
size_t quic_tokens_make_retry(struct tokens *tokens, const struct retry *retry,
                              uint8_t token[RETRY_TOKEN_BYTES_MAX]);

enum token_verdict {
    TOKEN_FOREIGN, /* none, or another kind, which proves nothing */
    TOKEN_INVALID,
    TOKEN_VALID, /* and `original_id` has been filled in */
};
enum token_verdict quic_tokens_check_retry(struct tokens *tokens, weir_bytes token, struct retry *retry);

#endif
