/* output.c: encrypts writes, and keeps them in order with markers, shutdown and close.
 * Bytes are sealed as they come, so that the socket's queue exerts its back-pressure. Only a part of one
 * record waits for the flush. Files are read as the socket drains, and what is written behind one is held. */
#include "tls/connection.h"

#include <sys/param.h>
#include <weir/base/log.h>

enum { READ_AHEAD_BYTES = 2 * TLS_BATCH_BYTES };

/* A stream must never have a hole. */
static int broken(weir_ctx *ctx, int err)
{
    if (err && err != WEIR_ECLOSED && err != WEIR_ETYPE)
        weir_channel_abort(weir_ctx_channel(ctx), err);
    return err;
}

static void count_held(weir_ctx *ctx, const struct tls_connection *tls)
{
    size_t waiting = tls->held.size_bytes + weir_msg_queue_overhead_bytes(&tls->held);
    weir_ctx_set_held(ctx, tls->unsealed.bytes.len + waiting);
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

/* Takes anything but a file. */
static int add_message(weir_ctx *ctx, struct tls_connection *tls, weir_msg msg)
{
    const weir_bytes *parts;
    size_t count;
    int err = 0;
    if (tls->phase == TLS_PLAIN || !weir_msg_parts(msg, &parts, &count)) {
        err = seal_gathered(ctx, tls);
        return err ? err : weir_ctx_write(ctx, msg);
    }
    for (size_t i = 0; i < count && !err; i++)
        err = add_bytes(ctx, tls, parts[i]);
    return err;
}

static void socket_caught_up(void *arg, int status)
{
    weir_ctx *ctx = arg;
    struct tls_connection *tls = weir_ctx_state(ctx);
    tls->read_ahead = 0;
    if (status == 0 && tls->phase == TLS_OPEN && tls_output_release(ctx) == 0)
        tls_output_flush(ctx);
}

static int add_file_piece(weir_ctx *ctx, struct tls_connection *tls, const weir_file_range *range)
{
    weir_file_range rest = {range->file, range->offset + tls->file_progress, range->len - tls->file_progress};
    weir_buf piece = weir_buf_in(weir_ctx_pool(ctx));
    int err = weir_file_range_read(&rest, TLS_BATCH_BYTES, &piece);
    if (err) {
        weir_log(WEIR_LOG_WARNING, "read a file to send over TLS: %s", weir_strerror(err));
        weir_buf_release(&piece);
        return err;
    }
    tls->file_progress += piece.bytes.len;
    tls->read_ahead += piece.bytes.len;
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

static int pass_held(weir_ctx *ctx, struct tls_connection *tls)
{
    int err = 0;
    while (!err && tls->held.count > 0) {
        weir_msg msg = weir_msg_queue_peek(&tls->held);
        const weir_file_range *range = weir_msg_as(msg, &weir_file_range_type);
        bool by_reading = range && tls->phase != TLS_PLAIN;
        if (by_reading && tls->file_progress < range->len) {
            if (tls->read_ahead >= READ_AHEAD_BYTES)
                return 0;
            err = add_file_piece(ctx, tls, range);
            continue;
        }
        weir_msg_queue_pop(&tls->held, &msg);
        tls->file_progress = 0;
        if (!by_reading)
            err = add_message(ctx, tls, msg);
        weir_msg_release(&msg);
    }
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
    bool waits = tls->phase == TLS_OPEN && tls->mid_message;
    int err = waits ? 0 : pass_held(ctx, tls);
    if (!err && !waits && tls->held.count == 0 && tls->ending_done != tls->ending_asked)
        err = pass_ending(ctx, tls);
    count_held(ctx, tls);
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
    count_held(ctx, tls);
    return broken(ctx, err);
}

int tls_output_flush(weir_ctx *ctx)
{
    struct tls_connection *tls = weir_ctx_state(ctx);
    if (tls->unsealed.bytes.len > 0 && !tls->mid_message) {
        int err = seal_gathered(ctx, tls);
        count_held(ctx, tls);
        if (err)
            return broken(ctx, err);
    }
    return weir_ctx_flush(ctx);
}

static int end_output(weir_ctx *ctx, enum tls_ending ending)
{
    struct tls_connection *tls = weir_ctx_state(ctx);
    tls->ending_asked = MAX(tls->ending_asked, ending);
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
    tls->file_progress = 0;
    weir_ctx_set_held(ctx, 0);
}
