/* record.c: seals and opens the records of an open connection, by libssl or by weir's own record layer.
 * It is the only file that calls SSL_read and SSL_write. */
#include "support/gather.h"
#include "support/invariant.h"
#include "tls/connection.h"

#include <openssl/err.h>

enum {
    /* Header, nonce, content type and tag, for every default cipher. */
    LIBSSL_OVERHEAD = 29,
    READS_PER_RECORD = 2, /* its header, and the rest */
    /* Servers send tickets ahead of their data, or nearly. Beyond this, none is worth decrypting twice for.
     */
    RECORDS_BEFORE_TICKET = 64,
};

/* libssl takes one record at a time and is given room for all of it, so no plain text ever waits inside it:
 * what a pause holds back is still in the pipeline, as undecoded bytes. */
static enum record_outcome open_by_libssl(struct tls_connection *tls, weir_bytes *input,
                                          struct record_batch *batch)
{
    size_t reads = READS_PER_RECORD * batch->most_records, with_data = 0, left = batch->room;
    int result;
    tls_bio_clear_errors();
    tls->input = input;
    tls->reads_left = (uint32_t)reads;
    /* After a whole record libssl holds nothing, so the next cannot give more than is left of the input. */
    do {
        result = SSL_read(tls->ssl, batch->plain + batch->len, (int)left);
        with_data += result > 0;
        batch->len += result > 0 ? (size_t)result : 0;
        left = batch->room - batch->len;
    } while (result > 0 && input->len > 0 && (left >= RECORD_PLAIN_MAX || left >= input->len));
    tls->input = NULL;
    tls->mid_record =
        result <= 0 && (SSL_has_pending(tls->ssl) || strcmp(SSL_rstate_string(tls->ssl), "RB") == 0);
    /* libssl does not say what its other records were, so each counts as the dearest. */
    batch->records = (reads - tls->reads_left) / READS_PER_RECORD;
    batch->key_updates = batch->records > with_data ? batch->records - with_data : 0;

    switch (result > 0 ? SSL_ERROR_NONE : SSL_get_error(tls->ssl, result)) {
    case SSL_ERROR_NONE:
    case SSL_ERROR_WANT_READ:
        return RECORD_GO_ON;
    case SSL_ERROR_ZERO_RETURN:
        return RECORD_PEER_CLOSED;
    default:
        /* libssl reports nothing at all for a close_notify whose level is not "warning" after one that was.
         */
        if (!ERR_peek_error() && (SSL_get_shutdown(tls->ssl) & SSL_RECEIVED_SHUTDOWN))
            return RECORD_PEER_CLOSED;
        return records_refuse(batch, RECORD_NO_ALERT, tls_text_take_reason());
    }
}

/* Lets libssl read what weir has just accepted, for the tickets in it. Its plain text is thrown away. */
static void show_to_libssl(struct tls_connection *tls, weir_bytes accepted)
{
    uint8_t unused[4096];
    int result;
    tls_bio_clear_errors();
    tls->input = &accepted;
    tls->reads_left = UINT32_MAX;
    do
        result = SSL_read(tls->ssl, unused, sizeof unused);
    while (result > 0);
    tls->input = NULL;
    const struct records *records = &tls->compact->records;
    if (records->has_ticket || records->in.sequence > RECORDS_BEFORE_TICKET ||
        SSL_get_error(tls->ssl, result) != SSL_ERROR_WANT_READ)
        tls_takeover_drop_ssl(tls);
    tls_bio_clear_errors();
}

enum record_outcome tls_record_open(struct tls_connection *tls, weir_bytes *input, struct record_batch *batch)
{
    if (!tls->compact)
        return open_by_libssl(tls, input, batch);
    weir_bytes before = *input;
    enum record_outcome outcome = records_open(&tls->compact->records, input, batch);
    if (outcome == RECORD_FAILED && batch->alert != RECORD_NO_ALERT)
        records_seal_alert(&tls->compact->records, batch->alert, &tls->sealed);
    if (outcome == RECORD_FAILED)
        records_wipe(&tls->compact->records);
    else if (tls->ssl)
        show_to_libssl(tls, weir_bytes_take(&before, before.len - input->len));
    return outcome;
}

size_t tls_record_unfinished_bytes(const struct tls_connection *tls)
{
    if (tls->compact) {
        const struct records *records = &tls->compact->records;
        return gather_footprint(&records->partial_record) +
               (records->partial_message ? gather_footprint(records->partial_message) : 0);
    }
    /* libssl takes room for the largest record, or for all that a message claims, as soon as it begins. */
    return (tls->mid_record ? SSL3_RT_MAX_PACKET_SIZE : 0) + (tls->mid_message ? TLS_MESSAGE_MEMORY_MAX : 0);
}

static int libssl_failed(weir_ctx *ctx, const char *doing)
{
    unsigned long cause = ERR_peek_error();
    bool lacks_memory = ERR_GET_REASON(cause) == (ERR_SYSTEM_ERROR(cause) ? ENOMEM : ERR_R_MALLOC_FAILURE);
    const char *reason = tls_text_take_reason();
    return lacks_memory ? weir_ctx_fail(ctx, WEIR_ENOMEM, "%s", doing)
                        : weir_ctx_fail(ctx, WEIR_ETLS, "%s: %s", doing, reason);
}

int tls_record_seal(weir_ctx *ctx, weir_bytes plain)
{
    struct tls_connection *tls = weir_ctx_state(ctx);
    INVARIANT(!tls->is_lent && plain.len <= TLS_BATCH_BYTES);
    if (tls->compact) {
        int err = records_seal_data(&tls->compact->records, plain, &tls->sealed);
        return err ? weir_ctx_fail(ctx, err, "write a record") : 0;
    }
    size_t records = (plain.len + RECORD_PLAIN_MAX - 1) / RECORD_PLAIN_MAX;
    if (records > 1 && weir_buf_ensure(&tls->sealed, plain.len + records * LIBSSL_OVERHEAD))
        return WEIR_ENOMEM;
    return SSL_write(tls->ssl, plain.data, (int)plain.len) > 0 ? 0 : libssl_failed(ctx, "write a record");
}

int tls_record_seal_close_notify(weir_ctx *ctx)
{
    struct tls_connection *tls = weir_ctx_state(ctx);
    if (!tls->compact)
        return SSL_shutdown(tls->ssl) >= 0 ? 0 : libssl_failed(ctx, "write close_notify");
    int err = records_seal_alert(&tls->compact->records, SSL_AD_CLOSE_NOTIFY, &tls->sealed);
    return err ? weir_ctx_fail(ctx, err, "write close_notify") : 0;
}
