/* tls_forger.h: a TLS 1.3 peer that can say anything. libssl does its handshake with a stage in an embedded
 * channel. From there it makes and reads records by itself, with none of weir's code. It aborts if it cannot.
 */
#ifndef FUZZ_TLS_FORGER_H
#define FUZZ_TLS_FORGER_H

#include <openssl/ssl.h>
#include <weir/tls.h>
#include <weir/weir.h>

enum { FORGER_SUITES = 3, FORGER_NO_ALERT = -1 };

struct forger_plan {
    bool stage_is_client, compact, no_resumption;
    unsigned suite; /* 0 to 2: AES-128-GCM, AES-256-GCM, ChaCha20-Poly1305 */
};

struct forger_direction {
    uint8_t secret[48], key[32], iv[12];
    uint64_t sequence;
};

struct forger {
    struct forger_plan plan;
    weir_embedded *embedded;
    weir_channel *channel;
    struct forger_direction in, out;
    weir_buf wire; /* made, and not yet sent */
    bool has_made_alert;

    /* What the stage has passed on. */
    weir_buf delivered;
    weir_error error; /* the first */
    bool input_ended;

    /* What the stage has sent. */
    weir_buf heard;
    size_t key_updates_heard;
    int alert_heard;
};

void forger_open(struct forger *forger, struct forger_plan plan);
void forger_free(struct forger *forger);

/* Add to `wire`: any record; or a KeyUpdate, after which it uses its next key. */
void forger_add_record(struct forger *forger, uint8_t type, weir_bytes content, size_t padding);
void forger_add_key_update(struct forger *forger, bool asks_for_one);
void forger_use_next_key(struct forger *forger);

/* Feeds `wire` to the stage, `step` bytes to a read, and then opens all that the stage has sent. */
void forger_exchange(struct forger *forger, size_t step);

/* tls_twins.c: plays the script, which may be any bytes, to a stage in each mode. Returns what the two did
 * differently, or NULL. `*refused` tells whether the stream was refused. */
const char *forger_compare_modes(weir_bytes script, bool *refused);

#endif
