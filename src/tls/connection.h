/* connection.h: the state of one TLS stage, which its input side and its output side share. */
#ifndef TLS_CONNECTION_H
#define TLS_CONNECTION_H

#include "tls/profile.h"

#include <weir/buffer/buf.h>
#include <weir/channel/channel.h>
#include <weir/channel/context.h>

/* The most plain text that one record holds. */
enum { TLS_RECORD_BYTES = SSL3_RT_MAX_PLAIN_LENGTH };

enum tls_phase { TLS_DETECTING, TLS_PLAIN, TLS_HANDSHAKING, TLS_OPEN, TLS_FAILED };

/* How far the output is to end. Each includes the one before. */
enum tls_ending { TLS_KEEP_OPEN, TLS_SHUT_DOWN, TLS_CLOSE };

struct tls_connection {
    struct tls_profile *profile;
    SSL *ssl;               /* NULL until a detector has seen TLS */
    char *host;             /* what a client verifies, or what a server was asked for */
    SSL_CTX *first_context; /* if the name chose another host. `ssl` keeps it alive */
    enum tls_phase phase;
    bool host_is_sni;
    bool hello_seen;
    bool input_seen;
    bool input_ended;
    bool mid_message; /* OpenSSL has part of a late handshake message, and cannot write until it has all */
    uint64_t silence_ms;

    weir_bytes *input; /* what OpenSSL reads from, during a call */
    weir_buf sealed;   /* what OpenSSL has written, until the call is over */

    weir_buf unsealed;      /* small writes, which a flush makes one record */
    weir_msg_queue held;    /* writes that wait for the handshake, or for a file ahead of them */
    uint64_t file_progress; /* how much has been read of the range at the front */
    size_t read_ahead;      /* what has been read from files since the socket last caught up */
    enum tls_ending ending_asked, ending_done;
};

static inline struct tls_connection *tls_connection_of(const SSL *ssl)
{
    return BIO_get_data(SSL_get_rbio(ssl));
}

/* stage.c: the channel's TLS stage, if it has one with an SSL object. */
struct tls_connection *tls_stage_find(weir_channel *channel);

/* bio.c */

/* Makes tls->ssl, which reads from tls->input and writes to tls->sealed. Returns 0 or WEIR_ENOMEM. */
int tls_bio_new_ssl(struct tls_connection *tls);

/* Comes before each call that does I/O: one channel's stale errors must not be taken for another's. */
void tls_bio_clear_errors(void);

/* input.c: hooks, and the handshake's first step. */
int tls_input_begin(weir_ctx *ctx);
int tls_input_decode(weir_ctx *ctx, weir_bytes *input);
int tls_input_decode_last(weir_ctx *ctx, weir_bytes *input);
int tls_input_end(weir_ctx *ctx);
int tls_input_timer(weir_ctx *ctx);

/* output.c: hooks, and what the input side needs. A call that fails for want of memory aborts the channel. */
int tls_output_write(weir_ctx *ctx, weir_msg msg);
int tls_output_flush(weir_ctx *ctx);
int tls_output_shutdown(weir_ctx *ctx);
int tls_output_close(weir_ctx *ctx);

/* Passes on what OpenSSL has written. */
int tls_output_emit(weir_ctx *ctx);

/* Passes on held writes, as far as they can go now, and then the ending that waited behind them. */
int tls_output_release(weir_ctx *ctx);

/* Drops all that has not been encrypted. */
void tls_output_discard(weir_ctx *ctx);

/* info.c. Returns 0 or WEIR_ENOMEM. */
int tls_info_fill(const struct tls_connection *tls, weir_tls_info *info);

#endif
