/* output.c: encrypts writes, and keeps them in order with markers, shutdown and close.
 * Bytes are sealed as they come, so that the socket's queue exerts its back-pressure. Only a part of one
 * record waits for the flush. Files are read as the socket drains, and sealing stops when the channel's share
 * of the turn is spent; what is written meanwhile is held. */
#include "support/util.h"
#include "tls/connection.h"

#include <weir/base/log.h>

enum {
    READ_AHEAD_BYTES = 2 * TLS_BATCH_BYTES,
    WAITS = 1, /* a result: the rest must go later */
};

/* A stream must never have a hole. */
static int broken(weir_ctx *ctx, int err)
{
    if (err && err != WEIR_ECLOSED && err != WEIR_ETYPE)
        weir_channel_abort(weir_ctx_channel(ctx), err);
    return err;
}

void tls_output_count(weir_ctx *ctx)
{
    const struct tls_connection *tls = weir_ctx_state(ctx);
    size_t held = tls->unsealed.bytes.len, passed = 0;
    if (UNLIKELY(tls->held.count > 0)) {
        held += tls->held.size_bytes + weir_msg_queue_overhead_bytes(&tls->held);
        passed = weir_msg_queue_peek(&tls->held).type == &weir_file_range_type ? 0 : tls->front_progress;
    }
    weir_ctx_set_held(ctx, held - passed);
    weir_ctx_set_memory(ctx, held + tls->input_memory);
}

static bool may_seal(weir_ctx *ctx, struct tls_connection *tls, size_t len)
{
    if (weir_ctx_ask_share(ctx, tls_record_work_ns(1, len)))
        return true;
    tls->output_awaits_share = true;
    return false;
}

int tls_output_emit(weir_ctx *ctx)
{
    struct tls_connection *tls = weir_ctx_state(ctx);
    if (tls->is_lent || tls->sealed.bytes.len == 0)
        return 0;
    weir_bytes records = weir_buf_detach(&tls->sealed);
    int err = weir_ctx_write(ctx, weir_msg_of_bytes(&records));
    weir_bytes_release(&records);
    return broken(ctx, err);
}

static int seal(weir_ctx *ctx, weir_bytes plain)
{
    int err = 0;
    while (!err && plain.len > 0) {
        err = tls_record_seal(ctx, weir_bytes_take(&plain, TLS_BATCH_BYTES));
        if (!err)
            err = tls_output_emit(ctx);
    }
    return err;
}

static int seal_gathered(weir_ctx *ctx, struct tls_connection *tls)
{
    /* An earlier handler may flush or close the channel from inside the write. */
    weir_bytes gathered = weir_buf_detach(&tls->unsealed);
    int err = seal(ctx, gathered);
    weir_bytes_release(&gathered);
    return err;
}

/* Fills the record that has begun, seals whole records straight from `bytes`, and keeps the rest. */
static int add_bytes(weir_ctx *ctx, struct tls_connection *tls, weir_bytes bytes)
{
    int err = 0;
    if (tls->unsealed.bytes.len > 0) {
        weir_bytes filling = weir_bytes_take(&bytes, RECORD_PLAIN_MAX - tls->unsealed.bytes.len);
        err = weir_buf_append(&tls->unsealed, filling.data, filling.len);
        if (!err && tls->unsealed.bytes.len == RECORD_PLAIN_MAX)
            err = seal_gathered(ctx, tls);
    }
    if (!err && bytes.len >= RECORD_PLAIN_MAX)
        err = seal(ctx, weir_bytes_take(&bytes, bytes.len - bytes.len % RECORD_PLAIN_MAX));
    if (!err && bytes.len > 0)
        err = weir_buf_append_bytes(&tls->unsealed, &bytes);
    return err;
}

/* Adds what follows the first `*progress` bytes of the parts, and moves that on. It may return WAITS. */
static int add_parts(weir_ctx *ctx, struct tls_connection *tls, const weir_bytes *parts, size_t count,
                     uint64_t *progress)
{
    int err = 0;
    for (size_t i = 0, passed = *progress; i < count && !err; i++) {
        weir_bytes rest = parts[i];
        passed -= weir_bytes_take(&rest, passed).len;
        while (!err && rest.len > 0) {
            weir_bytes piece = weir_bytes_take(&rest, TLS_BATCH_BYTES - tls->unsealed.bytes.len);
            size_t len = tls->unsealed.bytes.len + piece.len;
            if (len >= RECORD_PLAIN_MAX && !may_seal(ctx, tls, len))
                return WAITS;
            *progress += piece.len;
            err = add_bytes(ctx, tls, piece);
        }
    }
    return err;
}

/* Passes on a message as it is, in its turn. */
static int pass_by(weir_ctx *ctx, struct tls_connection *tls, weir_msg msg)
{
    int err = seal_gathered(ctx, tls);
    return err ? err : weir_ctx_write(ctx, msg);
}

/* Takes anything but a file, and holds what it cannot seal in this turn. */
static int add_message(weir_ctx *ctx, struct tls_connection *tls, weir_msg msg)
{
    const weir_bytes *parts;
    size_t count;
    uint64_t passed = 0;
    if (tls->phase == TLS_PLAIN || !weir_msg_parts(msg, &parts, &count))
        return pass_by(ctx, tls, msg);
    int err = add_parts(ctx, tls, parts, count, &passed);
    if (LIKELY(err != WAITS))
        return err;
    err = 0;
    for (size_t i = 0; i < count && !err; i++) {
        weir_bytes rest = parts[i];
        passed -= weir_bytes_take(&rest, passed).len;
        err = rest.len > 0 ? weir_msg_queue_push(&tls->held, weir_msg_of_bytes(&rest)) : 0;
    }
    return err;
}

/* Carries on with held writes, when no flush of the program's is coming. */
static void carry_on(weir_ctx *ctx)
{
    const struct tls_connection *tls = weir_ctx_state(ctx);
    if (tls->phase == TLS_OPEN && tls_output_release(ctx) == 0)
        tls_output_flush(ctx);
}

void tls_output_resume(weir_ctx *ctx)
{
    struct tls_connection *tls = weir_ctx_state(ctx);
    if (!tls->output_awaits_share)
        return;
    tls->output_awaits_share = false;
    carry_on(ctx);
}

static void socket_caught_up(void *arg, int status)
{
    weir_ctx *ctx = arg;
    struct tls_connection *tls = weir_ctx_state(ctx);
    tls->read_ahead = 0;
    if (status == 0)
        carry_on(ctx);
}

static int add_file_piece(weir_ctx *ctx, struct tls_connection *tls, const weir_file_range *range)
{
    weir_file_range rest = {range->file, range->offset + tls->front_progress,
                            range->len - tls->front_progress};
    if (tls->read_ahead >= READ_AHEAD_BYTES || !may_seal(ctx, tls, MIN(rest.len, TLS_BATCH_BYTES)))
        return WAITS;
    weir_buf piece = weir_buf_in(weir_ctx_pool(ctx));
    int err = weir_file_range_read(&rest, TLS_BATCH_BYTES, &piece);
    if (err) {
        weir_log_limited(WEIR_LOG_WARNING, "read a file to send over TLS: %s", weir_strerror(err));
        weir_buf_release(&piece);
        return err;
    }
    tls->front_progress += piece.bytes.len;
    tls->read_ahead += (uint32_t)piece.bytes.len;
    err = add_bytes(ctx, tls, piece.bytes);
    weir_buf_release(&piece);
    if (!err && tls->read_ahead >= READ_AHEAD_BYTES) {
        err = weir_ctx_mark(ctx, socket_caught_up, ctx);
        /* The marker must not wait for a flush that only its own callback would ask for. */
        if (!err)
            err = weir_ctx_flush(ctx);
    }
    return err;
}

/* The front message stays in the queue while its bytes are being sealed. It may return WAITS. */
static int pass_front(weir_ctx *ctx, struct tls_connection *tls)
{
    weir_msg msg = weir_msg_queue_peek(&tls->held);
    const weir_file_range *range = weir_msg_as(msg, &weir_file_range_type);
    const weir_bytes *parts = NULL;
    size_t count = 0;
    bool is_sealed = tls->phase != TLS_PLAIN && (range || weir_msg_parts(msg, &parts, &count));
    if (is_sealed && range && tls->front_progress < range->len)
        return add_file_piece(ctx, tls, range);
    int err = add_parts(ctx, tls, parts, count, &tls->front_progress);
    if (err)
        return err;
    weir_msg_queue_pop(&tls->held, &msg);
    tls->front_progress = 0;
    err = is_sealed ? 0 : pass_by(ctx, tls, msg);
    weir_msg_release(&msg);
    return err;
}

static int pass_held(weir_ctx *ctx, struct tls_connection *tls)
{
    /* A write may call back, by a marker or an earlier handler. The call further out will get to the rest. */
    if (tls->is_passing_held || (tls->phase == TLS_OPEN && tls->mid_message))
        return WAITS;
    int err = 0;
    tls->is_passing_held = true;
    while (!err && tls->held.count > 0)
        err = pass_front(ctx, tls);
    tls->is_passing_held = false;
    return err;
}

static int pass_ending(weir_ctx *ctx, struct tls_connection *tls)
{
    int err = 0;
    if (tls->phase == TLS_OPEN && tls->ending_done == TLS_KEEP_OPEN) {
        err = seal_gathered(ctx, tls);
        /* The peer's close_notify is not awaited (RFC 8446, 6.1): the channel lingers for its FIN. */
        if (!err)
            err = tls_record_seal_close_notify(ctx);
        if (!err)
            err = tls_output_emit(ctx);
    }
    tls->ending_done = tls->ending_asked;
    if (err)
        return err;
    return tls->ending_asked == TLS_CLOSE ? weir_ctx_close(ctx) : weir_ctx_shutdown(ctx);
}

int tls_output_release(weir_ctx *ctx)
{
    struct tls_connection *tls = weir_ctx_state(ctx);
    int err = pass_held(ctx, tls);
    if (err == WAITS)
        err = 0;
    else if (!err && tls->ending_done != tls->ending_asked)
        err = pass_ending(ctx, tls);
    tls_output_count(ctx);
    /* Whoever wrote a held message was told that it had been taken, so even a wrong type is a hole. */
    if (err && err != WEIR_ECLOSED)
        weir_channel_abort(weir_ctx_channel(ctx), err);
    return err;
}

int tls_output_write(weir_ctx *ctx, weir_msg msg)
{
    struct tls_connection *tls = weir_ctx_state(ctx);
    bool file = msg.type == &weir_file_range_type;
    bool data = file || msg.type == &weir_bytes_type || msg.type == &weir_composite_type;
    if (tls->phase == TLS_FAILED || (data && tls->ending_asked != TLS_KEEP_OPEN))
        return WEIR_ECLOSED;
    int err;
    if (tls->phase == TLS_PLAIN ||
        (tls->phase == TLS_OPEN && tls->held.count == 0 && !file && !tls->mid_message)) {
        err = add_message(ctx, tls, msg);
    } else {
        err = weir_msg_queue_push(&tls->held, msg);
        if (!err && tls->phase == TLS_OPEN)
            return tls_output_release(ctx);
    }
    tls_output_count(ctx);
    return broken(ctx, err);
}

int tls_output_flush(weir_ctx *ctx)
{
    struct tls_connection *tls = weir_ctx_state(ctx);
    if (tls->unsealed.bytes.len > 0 && !tls->mid_message) {
        weir_spend_share(tls_record_work_ns(1, tls->unsealed.bytes.len));
        int err = seal_gathered(ctx, tls);
        tls_output_count(ctx);
        if (err)
            return broken(ctx, err);
    }
    return weir_ctx_flush(ctx);
}

static int end_output(weir_ctx *ctx, enum tls_ending ending)
{
    struct tls_connection *tls = weir_ctx_state(ctx);
    tls->ending_asked = (uint8_t)MAX(tls->ending_asked, ending);
    if (tls->phase == TLS_DETECTING || tls->phase == TLS_HANDSHAKING) {
        /* With nothing to deliver, a close has no reason to wait for the handshake. */
        if (ending != TLS_CLOSE || tls->held.count > 0)
            return 0;
        tls->phase = TLS_FAILED;
        weir_ctx_stop_timer(ctx);
    }
    return tls_output_release(ctx);
}

int tls_output_shutdown(weir_ctx *ctx)
{
    return end_output(ctx, TLS_SHUT_DOWN);
}

int tls_output_close(weir_ctx *ctx)
{
    return end_output(ctx, TLS_CLOSE);
}

void tls_output_discard(weir_ctx *ctx)
{
    struct tls_connection *tls = weir_ctx_state(ctx);
    weir_msg_queue_clear(&tls->held);
    weir_buf_release(&tls->unsealed);
    tls->front_progress = 0;
    tls_output_count(ctx);
}
