/* connection.h: the state of one TLS stage, which its handshake, its input side and its output side share. */
#ifndef TLS_CONNECTION_H
#define TLS_CONNECTION_H

#include "tls/compact/records.h"
#include "tls/profile.h"

#include <weir/channel/channel.h>
#include <weir/channel/context.h>
#include <weir/channel/fairness.h>

enum {
    /* The most plain text that is opened or sealed into one message. */
    TLS_BATCH_BYTES = 4 * RECORD_PLAIN_MAX,
    /* What libssl allocates for the longest handshake message that it takes: a third more than its length. */
    TLS_MESSAGE_MEMORY_MAX = 172 << 10,
};

enum tls_phase { TLS_DETECTING, TLS_PLAIN, TLS_HANDSHAKING, TLS_OPEN, TLS_FAILED };

/* How far the output is to end. Each includes the one before. */
enum tls_ending { TLS_KEEP_OPEN, TLS_SHUT_DOWN, TLS_CLOSE };

/* All that a compact connection has in place of OpenSSL's state. */
struct tls_compact {
    struct records records;
    /* Gathered during the handshake. */
    uint32_t bytes_under_key; /* what libssl has written since it made its own secret */
    uint8_t in_secret_bytes, out_secret_bytes;
    /* What the handshake agreed. The texts are NULL if they are empty. */
    bool peer_verified, resumed;
    const char *protocol, *cipher;
    char *alpn, *peer_subject;
};

/* A million of these may be idle, so their fields are no wider than they need be. */
struct tls_connection {
    /* While `is_lent`, these are the executor's, and the loop must leave them alone. */
    struct tls_profile *profile;
    /* NULL until a detector has seen TLS. Once the connection is compact it is NULL again, or is only shown
     * the input until it has found a session ticket there. */
    SSL *ssl;
    struct tls_compact *candidate; /* while the handshake's secrets are being gathered */
    char *host;                    /* what a client verifies, or what a server was asked for */
    SSL_CTX *first_context;        /* if the name chose another host. `ssl` keeps it alive */
    weir_buf sealed;               /* records that have been made, until the call is over */
    weir_bytes *input;             /* what libssl reads from, during a call */
    uint32_t reads_left;           /* how often it may */
    bool host_is_sni;
    bool hello_seen;
    bool is_quic; /* it is the start of a weir_tls_quic */

    /* The rest are always the loop's. */
    bool is_lent;                /* an executor is running a step of the handshake */
    bool owes_hello;             /* a client's first step waits for a later turn */
    struct tls_compact *compact; /* the candidate, once weir has taken the records over */
    weir_executor *executor;     /* for the handshake, or NULL */
    uint64_t wait_ms;            /* of the timer */
    enum tls_phase phase;

    bool input_seen;
    bool input_ended;
    bool mid_record;     /* libssl has part of a record */
    bool mid_message;    /* libssl has part of a late handshake message, and cannot write until it has all */
    uint32_t input_used; /* bytes at the front of the input that a step on the executor has consumed */
    uint32_t input_memory; /* what the handshake, or unfinished input, takes beyond an idle connection */

    weir_buf unsealed;       /* small writes, which a flush makes one record */
    weir_msg_queue held;     /* writes that wait for the handshake, a file ahead of them, or a later turn */
    uint64_t front_progress; /* how much of the first of them has been passed on */
    uint32_t read_ahead;     /* what has been read from files since the socket last caught up */
    bool output_awaits_share, is_passing_held;
    uint8_t ending_asked, ending_done; /* each an enum tls_ending */
};

static inline struct tls_connection *tls_connection_of(const SSL *ssl)
{
    return BIO_get_data(SSL_get_rbio(ssl));
}

/* stage.c: the channel's TLS stage, if it has one that has begun. */
struct tls_connection *tls_stage_find(weir_channel *channel);

/* What a stage does in `added`, which after a failure leaves nothing to free, and in `removed`. */
int tls_stage_begin_server(weir_ctx *ctx, weir_tls_config *config);
int tls_stage_begin_client(weir_ctx *ctx, const weir_tls_client_options *options);
void tls_stage_removed(weir_ctx *ctx);

/* quic/ */
extern const weir_handler tls_quic_handler;

/* Readies a context for QUIC, after `customize`. */
void tls_quic_install(SSL_CTX *context);

/* Follows a change of context. It does nothing unless the connection is QUIC's, and returns false if it
 * fails. */
bool tls_quic_follow_host(SSL *ssl);

/* The protocols that a QUIC server puts in the place of its configuration's, if any. */
weir_bytes tls_quic_own_protocols(const SSL *ssl);

/* bio.c */

/* Makes tls->ssl, which reads from tls->input and writes to tls->sealed. Returns 0 or WEIR_ENOMEM. */
int tls_bio_new_ssl(struct tls_connection *tls);

/* Comes before each call that does I/O: one channel's stale errors must not be taken for another's. */
void tls_bio_clear_errors(void);

/* handshake.c. `input` is NULL for a client's first step. */
void tls_handshake_start_timer(weir_ctx *ctx);
int tls_handshake_advance(weir_ctx *ctx, weir_bytes *input);

/* Says "<step> with <host>: <reason>". */
void tls_handshake_describe(const struct tls_connection *tls, const char *step, int code, const char *reason,
                            weir_error *error);

/* takeover.c */

/* Has a compact profile's context tell its secrets. It comes after `customize`, whose key log still works. */
void tls_takeover_install(struct tls_profile *profile);

/* At the end of the handshake: makes the connection compact if that is asked for and certain to be right. */
void tls_takeover_try(weir_ctx *ctx, const weir_tls_info *info);

/* Reads a line of the key log. Returns the secret's length, or 0. */
uint8_t tls_takeover_parse_secret(const char *line, uint8_t secret[CIPHER_SECRET_MAX]);

/* Keeps what weir_tls_get_info will be asked for. Returns false without memory. */
bool tls_takeover_keep_info(struct tls_compact *compact, const weir_tls_info *info);

/* Frees libssl's state, with no harm to its session. */
void tls_takeover_drop_ssl(struct tls_connection *tls);
void tls_takeover_free(struct tls_compact *compact);

/* record.c: the records of an open connection, by libssl or by weir. */

/* Decrypts a batch from `input`. An alert that a failure calls for is left in tls->sealed. */
enum record_outcome tls_record_open(struct tls_connection *tls, weir_bytes *input,
                                    struct record_batch *batch);

/* The memory that an unfinished record or message takes. */
size_t tls_record_unfinished_bytes(const struct tls_connection *tls);

/* About what sealing or opening costs, for the channel's share of a turn. */
static inline uint64_t tls_record_work_ns(size_t records, size_t bytes)
{
    return 400 * records + bytes / 3;
}

/* They append to tls->sealed, and return a code with its words. */
int tls_record_seal(weir_ctx *ctx, weir_bytes plain);
int tls_record_seal_close_notify(weir_ctx *ctx);

/* input.c: hooks, and the end of a connection that has failed. */
int tls_input_begin(weir_ctx *ctx);
int tls_input_decode(weir_ctx *ctx, weir_bytes *input);
int tls_input_decode_last(weir_ctx *ctx, weir_bytes *input);
int tls_input_end(weir_ctx *ctx);
int tls_input_timer(weir_ctx *ctx);
int tls_input_resume(weir_ctx *ctx);

/* Sends the alert that has been written, if any, reports the error, and closes even if that is handled. */
int tls_input_fail(weir_ctx *ctx, const weir_error *error);

/* output.c: hooks, and what the input side needs. A call that fails for want of memory aborts the channel. */
int tls_output_write(weir_ctx *ctx, weir_msg msg);
int tls_output_flush(weir_ctx *ctx);
int tls_output_shutdown(weir_ctx *ctx);
int tls_output_close(weir_ctx *ctx);

/* Passes on the records that have been made. */
int tls_output_emit(weir_ctx *ctx);

/* Passes on held writes, as far as they can go now, and then the ending that waited behind them. */
int tls_output_release(weir_ctx *ctx);

/* Carries on, if sealing has waited for a later turn. */
void tls_output_resume(weir_ctx *ctx);

/* Tells the channel how much output and memory the stage holds. That may abort the channel. */
void tls_output_count(weir_ctx *ctx);

/* Drops all that has not been encrypted. */
void tls_output_discard(weir_ctx *ctx);

/* info.c. Returns 0 or WEIR_ENOMEM. */
int tls_info_fill(const struct tls_connection *tls, weir_tls_info *info);

#endif
