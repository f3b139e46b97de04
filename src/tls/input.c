/* input.c: detection, decryption and the end of input. */
#include "support/util.h"
#include "tls/connection.h"

#include <inttypes.h>
#include <weir/channel/pipeline.h>

/* The most that are opened for one message, however small they are. */
enum { BATCH_RECORDS = 64 };

enum { KEY_UPDATE_NS = 10000 };

int tls_input_fail(weir_ctx *ctx, const weir_error *error)
{
    struct tls_connection *tls = weir_ctx_state(ctx);
    tls->phase = TLS_FAILED;
    weir_ctx_stop_timer(ctx);
    tls_output_discard(ctx);
    tls_output_emit(ctx);
    weir_ctx_fire_error(ctx, error);
    weir_channel_close(weir_ctx_channel(ctx));
    if (tls->ending_asked == TLS_CLOSE)
        weir_ctx_close(ctx);
    return 0;
}

int tls_input_begin(weir_ctx *ctx)
{
    struct tls_connection *tls = weir_ctx_state(ctx);
    if (tls->phase == TLS_DETECTING)
        weir_ctx_start_timer(ctx, tls->wait_ms);
    else
        tls_handshake_start_timer(ctx);
    if (tls->profile->role == TLS_CLIENT)
        tls_handshake_advance(ctx, NULL);
    return WEIR_PENDING;
}

static int step_aside(weir_ctx *ctx)
{
    struct tls_connection *tls = weir_ctx_state(ctx);
    tls->phase = TLS_PLAIN;
    if (tls_output_release(ctx) == 0)
        weir_ctx_fire_active(ctx);
    weir_ctx_flush(ctx);
    weir_pipeline_remove(ctx);
    return 0;
}

/* TLS opens with a handshake record of major version 3, which no text protocol does. */
static int detect(weir_ctx *ctx, weir_bytes *input)
{
    struct tls_connection *tls = weir_ctx_state(ctx);
    if (input->data[0] != SSL3_RT_HANDSHAKE || (input->len > 1 && input->data[1] != SSL3_VERSION_MAJOR))
        return step_aside(ctx);
    if (input->len == 1)
        return 0;
    if (tls_bio_new_ssl(tls)) {
        weir_error error;
        weir_error_set(&error, WEIR_ENOMEM, "start TLS");
        return tls_input_fail(ctx, &error);
    }
    tls->phase = TLS_HANDSHAKING;
    tls_handshake_start_timer(ctx);
    return tls_handshake_advance(ctx, input);
}

/* A session ticket may take several records. Writes wait between them, but not for ever. */
static void follow_late_message(weir_ctx *ctx, struct tls_connection *tls)
{
    if (tls->mid_message == (bool)SSL_in_init(tls->ssl))
        return;
    tls->mid_message = !tls->mid_message;
    if (tls->mid_message) {
        tls_handshake_start_timer(ctx);
        return;
    }
    weir_ctx_stop_timer(ctx);
    if (tls_output_release(ctx) == 0)
        tls_output_flush(ctx);
}

/* Room for all that the input can give, up to a batch. */
static size_t room_for(const struct tls_connection *tls, size_t input_len)
{
    if (!tls->compact) /* libssl may have most of a record already */
        return input_len <= RECORD_SEALED_MAX ? RECORD_PLAIN_MAX : TLS_BATCH_BYTES;
    /* The one byte is for the last record's type, which is decrypted with its content. */
    return MIN(tls->compact->records.partial_record.bytes.len + input_len, TLS_BATCH_BYTES + 1);
}

static int decrypt(weir_ctx *ctx, weir_bytes *input)
{
    struct tls_connection *tls = weir_ctx_state(ctx);
    struct record_batch batch = {.room = room_for(tls, input->len),
                                 .most_records = BATCH_RECORDS,
                                 .now_ms = weir_loop_now_ms(weir_ctx_loop(ctx))};
    weir_block *block = weir_block_new(weir_ctx_pool(ctx), batch.room);
    if (!block) {
        weir_channel_abort(weir_ctx_channel(ctx), WEIR_ENOMEM);
        return weir_ctx_fail(ctx, WEIR_ENOMEM, "decrypt a TLS record");
    }
    batch.plain = weir_block_data(block);
    size_t offered = input->len;
    enum record_outcome outcome = tls_record_open(tls, input, &batch);
    weir_error error;
    if (outcome == RECORD_FAILED) {
        tls_handshake_describe(tls, "read a record", batch.code, batch.reason, &error);
        tls->phase = TLS_FAILED;
        tls_output_discard(ctx);
    }
    tls_output_emit(ctx);
    if (outcome != RECORD_FAILED && !tls->compact)
        follow_late_message(ctx, tls);
    weir_spend_share(tls_record_work_ns(batch.records, offered - input->len) +
                     batch.key_updates * KEY_UPDATE_NS);
    size_t unfinished = tls_record_unfinished_bytes(tls);
    if (unfinished != tls->input_memory) {
        tls->input_memory = (uint32_t)unfinished;
        tls_output_count(ctx);
    }
    if (batch.len > 0)
        weir_ctx_fire_read(ctx, weir_msg_of_bytes(&(weir_bytes){batch.plain, batch.len, block}));
    weir_block_release(block);
    if (outcome == RECORD_FAILED)
        return tls_input_fail(ctx, &error);
    if (outcome == RECORD_PEER_CLOSED) {
        tls->input_ended = true;
        weir_bytes_skip(input, input->len);
        weir_ctx_fire_input_end(ctx);
    }
    return 0;
}

int tls_input_decode(weir_ctx *ctx, weir_bytes *input)
{
    struct tls_connection *tls = weir_ctx_state(ctx);
    tls->input_seen = true;
    if (UNLIKELY(tls->input_used > 0)) {
        tls->input_used -= (uint32_t)weir_bytes_take(input, tls->input_used).len;
        return 0;
    }
    switch (tls->phase) {
    case TLS_OPEN:
        if (!tls->input_ended)
            return decrypt(ctx, input);
        break;
    case TLS_HANDSHAKING:
        return tls_handshake_advance(ctx, input);
    case TLS_DETECTING:
        return detect(ctx, input);
    case TLS_PLAIN:
        return 0;
    case TLS_FAILED:
        break;
    }
    weir_bytes_skip(input, input->len);
    return 0;
}

/* Only a detector leaves input unconsumed: one byte that might have begun a record. */
int tls_input_decode_last(weir_ctx *ctx, weir_bytes *input)
{
    struct tls_connection *tls = weir_ctx_state(ctx);
    if (tls->phase != TLS_DETECTING || input->len == 0)
        return 0;
    tls->phase = TLS_PLAIN;
    weir_ctx_stop_timer(ctx);
    if (tls_output_release(ctx))
        return 0;
    weir_ctx_fire_active(ctx);
    weir_bytes rest = weir_bytes_take(input, input->len);
    return weir_ctx_fire_read(ctx, weir_msg_of_bytes(&rest));
}

int tls_input_end(weir_ctx *ctx)
{
    struct tls_connection *tls = weir_ctx_state(ctx);
    weir_error error;
    switch (tls->phase) {
    case TLS_DETECTING:
        step_aside(ctx);
        return weir_ctx_fire_input_end(ctx);
    case TLS_PLAIN:
        return weir_ctx_fire_input_end(ctx);
    case TLS_HANDSHAKING:
        /* A balancer's health check connects and leaves, and is no error. */
        if (!tls->input_seen && tls->profile->role == TLS_SERVER) {
            tls->phase = TLS_FAILED;
            tls_output_discard(ctx);
            return weir_ctx_close(ctx);
        }
        weir_error_set(&error, WEIR_ETRUNCATED, "the peer closed the connection in the TLS handshake");
        return tls_input_fail(ctx, &error);
    case TLS_OPEN:
        if (tls->input_ended)
            return 0;
        tls->input_ended = true;
        if (tls->profile->ignore_truncation)
            return weir_ctx_fire_input_end(ctx);
        /* The output is unharmed, so this close is an orderly one. */
        weir_ctx_report(ctx, WEIR_ETRUNCATED,
                        "possible truncation: the TLS stream ended without close_notify");
        weir_channel_close(weir_ctx_channel(ctx));
        return 0;
    case TLS_FAILED:
        break;
    }
    return 0;
}

int tls_input_resume(weir_ctx *ctx)
{
    const struct tls_connection *tls = weir_ctx_state(ctx);
    if (tls->owes_hello && tls->phase == TLS_HANDSHAKING)
        return tls_handshake_advance(ctx, NULL);
    tls_output_resume(ctx);
    return 0;
}

int tls_input_timer(weir_ctx *ctx)
{
    struct tls_connection *tls = weir_ctx_state(ctx);
    if (tls->phase == TLS_DETECTING)
        return step_aside(ctx);
    if (tls->phase == TLS_OPEN && tls->compact) { /* the wait for a ticket is over */
        if (tls->ssl)
            tls_takeover_drop_ssl(tls);
        return 0;
    }
    weir_error error;
    weir_error_set(&error, WEIR_ETIMEDOUT, "the TLS handshake took over %" PRIu64 " ms", tls->wait_ms);
    return tls_input_fail(ctx, &error);
}
