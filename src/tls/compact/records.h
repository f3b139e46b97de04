/* records.h: TLS 1.3's record layer from the end of the handshake on (RFC 8446, 4.6 to 7), with no I/O.
 * Where the RFC leaves a choice, it accepts and refuses what libssl does; tls_records_fuzz compares them. */
#ifndef TLS_COMPACT_RECORDS_H
#define TLS_COMPACT_RECORDS_H

#include "tls/crypto/cipher.h"

#include <weir/buffer/buf.h>

enum {
    RECORD_HEADER_BYTES = 5,
    RECORD_PLAIN_MAX = 1 << 14,
    RECORD_SEALED_MAX = RECORD_PLAIN_MAX + 256,
    /* A key is replaced after so many. AES-GCM is safe for 2^24.5 (RFC 8446, 5.5). */
    RECORDS_PER_KEY = 1 << 23,
    /* How often a peer may replace its key. Each time costs as much as thirty small records. */
    KEY_UPDATES_PER_SECOND = 256,
};

/* A direction ends when its key is wiped: at close_notify, or at a failure. */
struct record_direction {
    struct cipher_key key;
    uint64_t sequence; /* of the next record under that key */
    uint8_t secret[CIPHER_SECRET_MAX];
};

struct records {
    struct record_direction in, out;
    weir_buf partial_record;   /* the start of one that the next read will continue */
    weir_buf *partial_message; /* NULL, or the start of a handshake message that takes several records */
    uint32_t update_second;    /* when `updates` began to be counted */
    uint16_t updates;
    uint8_t empty_run, warning_run; /* how many such records have come in a row */
    bool is_client;
    bool owes_update; /* the peer has asked for a new key, which must come before the next data */
    bool has_ticket;  /* a whole NewSessionTicket has come */
};

enum record_outcome {
    RECORD_GO_ON,
    RECORD_PEER_CLOSED, /* close_notify */
    RECORD_FAILED,
};

enum { RECORD_NO_ALERT = -1 };

/* One call's worth of opening. The caller fills in the first four fields, and zeroes the rest. */
struct record_batch {
    uint8_t *plain;
    size_t room;         /* at least RECORD_SEALED_MAX, or else all that has come of the next record */
    size_t most_records; /* so that tiny records cannot make one call long */
    uint64_t now_ms;

    size_t len;                  /* of the plain text, which is good even if a later record failed */
    size_t records, key_updates; /* the work that was done */
    int code;                    /* after a failure: WEIR_ETLS or WEIR_ENOMEM, */
    int alert;                   /* what to tell the peer, */
    const char *reason;          /* and why, as static text */
};

/* keys.c. Each direction's secret is in place already. Starting returns 0 or WEIR_ETLS, as does updating. */
int records_start(struct records *records, const struct cipher_suite *suite, weir_pool *pool);
int records_update_key(struct record_direction *direction);
void records_end(struct record_direction *direction);
void records_wipe(struct records *records);

/* seal.c. They append to `sealed`, and return 0, WEIR_ENOMEM, WEIR_ETLS, or WEIR_ECLOSED after an alert. */
int records_seal_data(struct records *records, weir_bytes plain, weir_buf *sealed);
int records_seal_alert(struct records *records, int alert, weir_buf *sealed);

/* Steps over the records that libssl has sealed with the first key, so that none of their nonces is used
 * again. Returns whether `sent` is exactly those: whole records, each of which opens under its number. */
bool records_follow(struct records *records, weir_bytes sent, weir_pool *pool);

/* open.c: consumes records from `input` while the batch has room, and keeps the start of an unfinished one.
 */
enum record_outcome records_open(struct records *records, weir_bytes *input, struct record_batch *batch);

/* messages.c: take the content of a record that is not application data. */
enum record_outcome records_take_alert(struct records *records, weir_bytes content,
                                       struct record_batch *batch);
enum record_outcome records_take_handshake(struct records *records, weir_bytes content,
                                           struct record_batch *batch);

void records_drop_message(struct records *records);

/* Fill in a failure, and return RECORD_FAILED. */
enum record_outcome records_refuse(struct record_batch *batch, int alert, const char *reason);
enum record_outcome records_give_up(struct record_batch *batch, int code);

#endif
