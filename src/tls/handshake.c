/* handshake.c: has OpenSSL take the handshake a step at a time, on the loop or on an executor. */
#include "support/util.h"
#include "tls/connection.h"

#include <weir/base/memory.h>

enum {
    /* The most input that is copied for one step on an executor. */
    STEP_INPUT_BYTES = 2 * RECORD_PLAIN_MAX,
    /* A step with X25519 and a P-256 key. It is counted in two parts, as the loop looks at the clock at each
     * and so learns of a dearer one. */
    STEP_NS_BEFORE = 200000,
    STEP_NS_AFTER = 50000,
    /* libssl's buffers, and the state that it frees at the end. */
    HANDSHAKE_MEMORY = 48 << 10,
    /* A step's results, beside the code of a failure. */
    STEP_NEEDS_INPUT = 0,
    STEP_FINISHED = 1,
};

struct lent_step {
    struct tls_connection *tls;
    weir_bytes copy, input;
    int result;
    weir_error error;
};

void tls_handshake_describe(const struct tls_connection *tls, const char *step, int code, const char *reason,
                            weir_error *error)
{
    long verdict = tls->ssl ? SSL_get_verify_result(tls->ssl) : X509_V_OK;
    bool rejected = verdict != X509_V_OK && SSL_get_verify_mode(tls->ssl) != SSL_VERIFY_NONE;
    bool named = tls->host && tls->profile->role == TLS_CLIENT;
    weir_error_set(error, code, "%s%s%s: %s%s%s", step, named ? " with " : "", named ? tls->host : "", reason,
                   rejected ? ": " : "", rejected ? X509_verify_cert_error_string(verdict) : "");
}

void tls_handshake_start_timer(weir_ctx *ctx)
{
    struct tls_connection *tls = weir_ctx_state(ctx);
    tls->wait_ms = tls->profile->handshake_timeout_ms;
    weir_ctx_start_timer(ctx, tls->wait_ms);
}

/* Any thread. It takes OpenSSL's reason at once, since that is the thread's, and any handler may replace it.
 */
static int take_step(struct tls_connection *tls, weir_bytes *input, weir_error *error)
{
    tls_bio_clear_errors();
    tls->input = input;
    tls->reads_left = UINT32_MAX;
    int result = SSL_do_handshake(tls->ssl);
    tls->input = NULL;
    if (result == 1)
        return STEP_FINISHED;
    if (SSL_get_error(tls->ssl, result) == SSL_ERROR_WANT_READ)
        return STEP_NEEDS_INPUT;
    tls_handshake_describe(tls, "handshake", WEIR_ETLS, tls_text_take_reason(), error);
    return WEIR_ETLS;
}

static int finish(weir_ctx *ctx)
{
    struct tls_connection *tls = weir_ctx_state(ctx);
    weir_tls_info info;
    weir_error error;
    if (tls_info_fill(tls, &info)) {
        weir_error_set(&error, WEIR_ENOMEM, "describe the TLS handshake");
        return tls_input_fail(ctx, &error);
    }
    tls->phase = TLS_OPEN;
    weir_ctx_stop_timer(ctx);
    SSL_free_buffers(tls->ssl);
    tls->input_memory = 0;
    tls_takeover_try(ctx, &info);
    /* Nobody waits for a TLS 1.3 server's tickets, so they can share a send with its first answer. */
    bool may_linger =
        tls->profile->role == TLS_SERVER && strcmp(info.protocol, "TLSv1.3") == 0 && tls->held.count == 0;
    /* Even if the output has been shut down, reads will follow, and none may come before `active`. */
    if (tls_output_emit(ctx) == 0)
        tls_output_release(ctx);
    weir_ctx_fire_active(ctx);
    weir_ctx_fire_event(ctx, weir_msg_of(&weir_tls_handshake_event, &info));
    /* Only now, so that what the handlers have just written shares a send with the last flight. */
    if (!may_linger)
        tls_output_flush(ctx);
    return 0;
}

static int follow_step(weir_ctx *ctx, int result, const weir_error *error)
{
    const struct tls_connection *tls = weir_ctx_state(ctx);
    if (result == STEP_FINISHED)
        return finish(ctx);
    if (result != STEP_NEEDS_INPUT)
        return tls_input_fail(ctx, error);
    if (tls->sealed.bytes.len > 0 && tls_output_emit(ctx) == 0)
        weir_ctx_flush(ctx);
    return 0;
}

static int run_lent_step(void *arg)
{
    struct lent_step *step = arg;
    step->result = take_step(step->tls, &step->input, &step->error);
    return 0;
}

static void lent_step_free(struct lent_step *step)
{
    weir_bytes_release(&step->copy);
    weir_free(step);
}

static int cannot_lend(weir_ctx *ctx, int err)
{
    weir_error error;
    weir_error_set(&error, err, "put the TLS handshake on its executor%s",
                   err == WEIR_EAGAIN ? ", which has max_jobs waiting" : "");
    return tls_input_fail(ctx, &error);
}

static int take_back(weir_ctx *ctx, void *arg, int status)
{
    struct lent_step *step = arg;
    struct tls_connection *tls = step->tls;
    tls->is_lent = false;
    tls->input_used = (uint32_t)(step->copy.len - step->input.len);
    if (tls->phase != TLS_HANDSHAKING) /* it was closed, or ran out of time, meanwhile */
        weir_buf_release(&tls->sealed);
    else if (status == 0)
        follow_step(ctx, step->result, &step->error);
    else if (weir_channel_is_open(weir_ctx_channel(ctx)))
        cannot_lend(ctx, status);
    lent_step_free(step);
    return 0;
}

/* The input stays in the pipeline, which is paused until the step is back, and then offers it again. */
static int lend(weir_ctx *ctx, struct tls_connection *tls, weir_bytes input)
{
    struct lent_step *step = weir_calloc(1, sizeof *step);
    if (!step)
        return WEIR_ENOMEM;
    input.len = MIN(input.len, STEP_INPUT_BYTES);
    step->tls = tls;
    int err = weir_bytes_copy(&input, weir_ctx_pool(ctx), &step->copy);
    step->input = step->copy;
    if (!err)
        err = weir_ctx_offload(ctx, tls->executor, run_lent_step, take_back, step);
    if (err)
        lent_step_free(step);
    tls->is_lent = !err;
    return err;
}

/* libssl takes room for all that a hello claims, as soon as it has read the length. */
static size_t memory_for_hello(const weir_bytes *input)
{
    enum { LENGTH_END = RECORD_HEADER_BYTES + 4 };
    if (!input)
        return 0;
    if (input->len < LENGTH_END || weir_number_load(input->data + 3, WEIR_BE16) < 4)
        return TLS_MESSAGE_MEMORY_MAX;
    return MIN(weir_number_load(input->data + LENGTH_END - 3, WEIR_BE24) * 4 / 3, TLS_MESSAGE_MEMORY_MAX);
}

int tls_handshake_advance(weir_ctx *ctx, weir_bytes *input)
{
    struct tls_connection *tls = weir_ctx_state(ctx);
    if (!tls->executor && !weir_ctx_ask_share(ctx, STEP_NS_BEFORE)) {
        tls->owes_hello |= !input;
        return 0;
    }
    tls->owes_hello = false;
    if (tls->input_memory == 0) {
        tls->input_memory = (uint32_t)(HANDSHAKE_MEMORY + memory_for_hello(input));
        tls_output_count(ctx);
    }
    /* A stage that is on an executor as a whole holds up no loop as it is. */
    if (tls->executor && weir_loop_is_current(weir_ctx_loop(ctx))) {
        int err = lend(ctx, tls, input ? *input : weir_bytes_of(NULL, 0));
        return err ? cannot_lend(ctx, err) : 0;
    }
    weir_error error;
    int result = take_step(tls, input, &error);
    weir_spend_share(STEP_NS_AFTER);
    return follow_step(ctx, result, &error);
}
