/* input.c: detection, the handshake, decryption and the end of input.
 * OpenSSL takes one record at a time and is given room for all of it, so no plain text ever waits inside it:
 * what a pause holds back is still in the pipeline, as undecoded bytes. */
#include "tls/connection.h"

#include <inttypes.h>
#include <weir/channel/pipeline.h>

/* The most plain text in one message. */
enum { BATCH_BYTES = 4 * TLS_RECORD_BYTES };

/* Sends the alert that OpenSSL has written, if any, reports the error, and closes even if that is handled. */
static int fail(weir_ctx *ctx, const weir_error *error)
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

/* Takes OpenSSL's reason at once, since any handler that runs may use the thread's error queue. */
static void describe_failure(const struct tls_connection *tls, weir_error *error)
{
    const char *step = tls->phase == TLS_OPEN ? "read a record" : "handshake";
    const char *reason = tls_text_take_reason();
    long verdict = SSL_get_verify_result(tls->ssl);
    bool rejected = verdict != X509_V_OK && SSL_get_verify_mode(tls->ssl) != SSL_VERIFY_NONE;
    bool named = tls->host && tls->profile->role == TLS_CLIENT;
    weir_error_set(error, WEIR_ETLS, "%s%s%s: %s%s%s", step, named ? " with " : "", named ? tls->host : "",
                   reason, rejected ? ": " : "", rejected ? X509_verify_cert_error_string(verdict) : "");
}

static int finish_handshake(weir_ctx *ctx)
{
    struct tls_connection *tls = weir_ctx_state(ctx);
    weir_tls_info info;
    weir_error error;
    if (tls_info_fill(tls, &info)) {
        weir_error_set(&error, WEIR_ENOMEM, "describe the TLS handshake");
        return fail(ctx, &error);
    }
    tls->phase = TLS_OPEN;
    weir_ctx_stop_timer(ctx);
    SSL_free_buffers(tls->ssl);
    /* Even if the output has been shut down, reads will follow, and none may come before `active`. */
    if (tls_output_emit(ctx) == 0)
        tls_output_release(ctx);
    weir_ctx_fire_active(ctx);
    weir_ctx_fire_event(ctx, weir_msg_of(&weir_tls_handshake_event, &info));
    /* Only now, so that what the handlers have just written shares a send with the last flight. */
    tls_output_flush(ctx);
    return 0;
}

static int advance_handshake(weir_ctx *ctx, weir_bytes *input)
{
    struct tls_connection *tls = weir_ctx_state(ctx);
    tls_bio_clear_errors();
    tls->input = input;
    int result = SSL_do_handshake(tls->ssl);
    tls->input = NULL;
    if (result == 1)
        return finish_handshake(ctx);
    if (SSL_get_error(tls->ssl, result) != SSL_ERROR_WANT_READ) {
        weir_error error;
        describe_failure(tls, &error);
        return fail(ctx, &error);
    }
    if (tls->sealed.bytes.len > 0 && tls_output_emit(ctx) == 0)
        weir_ctx_flush(ctx);
    return 0;
}

int tls_input_begin(weir_ctx *ctx)
{
    struct tls_connection *tls = weir_ctx_state(ctx);
    bool detecting = tls->phase == TLS_DETECTING;
    weir_ctx_start_timer(ctx, detecting ? tls->silence_ms : tls->profile->handshake_timeout_ms);
    if (tls->profile->role == TLS_CLIENT)
        advance_handshake(ctx, NULL);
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
        return fail(ctx, &error);
    }
    tls->phase = TLS_HANDSHAKING;
    weir_ctx_start_timer(ctx, tls->profile->handshake_timeout_ms);
    return advance_handshake(ctx, input);
}

/* Decrypts records while there is room for the next. Returns SSL_get_error's code for the last. */
static int read_records(struct tls_connection *tls, weir_bytes *input, uint8_t *to, size_t room, size_t *len)
{
    int result;
    tls_bio_clear_errors();
    tls->input = input;
    /* After a whole record OpenSSL holds nothing, so the next cannot give more than is left of the input. */
    do {
        result = SSL_read(tls->ssl, to + *len, (int)(room - *len));
        if (result > 0)
            *len += (size_t)result;
    } while (result > 0 && input->len > 0 && (room - *len >= TLS_RECORD_BYTES || room - *len >= input->len));
    tls->input = NULL;
    return result > 0 ? SSL_ERROR_NONE : SSL_get_error(tls->ssl, result);
}

/* A session ticket may take several records. Writes wait between them, but not for ever. */
static void follow_late_message(weir_ctx *ctx, struct tls_connection *tls)
{
    if (tls->mid_message == (bool)SSL_in_init(tls->ssl))
        return;
    tls->mid_message = !tls->mid_message;
    if (tls->mid_message) {
        weir_ctx_start_timer(ctx, tls->profile->handshake_timeout_ms);
        return;
    }
    weir_ctx_stop_timer(ctx);
    if (tls_output_release(ctx) == 0)
        tls_output_flush(ctx);
}

static int decrypt(weir_ctx *ctx, weir_bytes *input)
{
    struct tls_connection *tls = weir_ctx_state(ctx);
    size_t room = input->len <= TLS_RECORD_BYTES + 256 ? TLS_RECORD_BYTES : BATCH_BYTES;
    weir_bytes plain = {.block = weir_block_new(weir_ctx_pool(ctx), room)};
    if (!plain.block) {
        weir_channel_abort(weir_ctx_channel(ctx), WEIR_ENOMEM);
        return weir_ctx_fail(ctx, WEIR_ENOMEM, "decrypt a TLS record");
    }
    uint8_t *to = weir_block_data(plain.block);
    int outcome = read_records(tls, input, to, room, &plain.len);
    plain.data = to;
    weir_error error;
    bool failed =
        outcome != SSL_ERROR_NONE && outcome != SSL_ERROR_WANT_READ && outcome != SSL_ERROR_ZERO_RETURN;
    if (failed) {
        describe_failure(tls, &error);
        tls->phase = TLS_FAILED;
        tls_output_discard(ctx);
    }
    tls_output_emit(ctx);
    if (!failed)
        follow_late_message(ctx, tls);
    if (plain.len > 0)
        weir_ctx_fire_read(ctx, weir_msg_of_bytes(&plain));
    weir_block_release(plain.block);
    if (failed)
        return fail(ctx, &error);
    if (outcome == SSL_ERROR_ZERO_RETURN) {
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
    switch (tls->phase) {
    case TLS_OPEN:
        if (!tls->input_ended)
            return decrypt(ctx, input);
        break;
    case TLS_HANDSHAKING:
        return advance_handshake(ctx, input);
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
        return fail(ctx, &error);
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

int tls_input_timer(weir_ctx *ctx)
{
    struct tls_connection *tls = weir_ctx_state(ctx);
    if (tls->phase == TLS_DETECTING)
        return step_aside(ctx);
    weir_error error;
    weir_error_set(&error, WEIR_ETIMEDOUT, "the TLS handshake took over %" PRIu64 " ms",
                   tls->profile->handshake_timeout_ms);
    return fail(ctx, &error);
}
