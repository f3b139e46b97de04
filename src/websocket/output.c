/* output.c: turns messages into frames (RFC 6455, 5). A message is checked before any of it is sent. */
#include "support/gather.h"
#include "support/openssl.h"
#include "support/zstream.h"
#include "websocket/session.h"

#include <openssl/rand.h>
#include <weir/channel/channel.h>

/* Up to here, joining head and payload costs less than writing two parts. */
enum { JOINED_BYTES = 512 };

/* Asking OpenSSL for each key would cost more than the rest of a small frame. */
static bool draw_key(uint8_t key[MASK_BYTES])
{
    static _Thread_local struct {
        uint8_t bytes[64 * MASK_BYTES];
        size_t left;
    } supply;
    if (supply.left == 0) {
        openssl_outlast_exit();
        if (RAND_bytes(supply.bytes, sizeof supply.bytes) != 1)
            return false;
        supply.left = sizeof supply.bytes;
    }
    supply.left -= MASK_BYTES;
    memcpy(key, supply.bytes + supply.left, MASK_BYTES);
    return true;
}

static size_t put_head(uint8_t *to, unsigned flags, size_t len)
{
    to[0] = (uint8_t)flags;
    to[1] = len <= CONTROL_MAX ? (uint8_t)len : len <= UINT16_MAX ? FRAME_LENGTH_16 : FRAME_LENGTH_64;
    if (len <= CONTROL_MAX)
        return 2;
    return 2 + (len <= UINT16_MAX ? weir_number_store(to + 2, WEIR_BE16, len)
                                  : weir_number_store(to + 2, WEIR_BE64, len));
}

static int send_masked(weir_ctx *ctx, unsigned flags, const weir_bytes *payload)
{
    weir_buf frame = weir_buf_in(weir_ctx_pool(ctx));
    uint8_t key[MASK_BYTES], *to;
    if (!draw_key(key))
        return weir_ctx_fail(ctx, -EIO, "draw a WebSocket masking key");
    int err = weir_buf_reserve(&frame, FRAME_HEAD_MAX + payload->len, &to);
    if (err)
        return err;
    size_t key_at = put_head(to, flags, payload->len);
    to[1] |= FRAME_MASKED;
    memcpy(to + key_at, key, MASK_BYTES);
    mask_copy(to + key_at + MASK_BYTES, payload->data, payload->len, key);
    weir_buf_commit(&frame, key_at + MASK_BYTES + payload->len);
    err = weir_ctx_write(ctx, weir_msg_of_bytes(&frame.bytes));
    weir_buf_release(&frame);
    return err;
}

static int send_frame(weir_ctx *ctx, const struct session *session, unsigned flags, const weir_bytes *payload)
{
    if (session->settings.client)
        return send_masked(ctx, flags, payload);
    uint8_t joined[FRAME_HEAD_MAX + JOINED_BYTES];
    weir_bytes parts[] = {weir_bytes_of(joined, put_head(joined, flags, payload->len)), *payload};
    if (payload->len > JOINED_BYTES) {
        const weir_composite frame = weir_composite_of(parts, 2);
        return weir_ctx_write(ctx, weir_msg_of(&weir_composite_type, &frame));
    }
    if (payload->len > 0)
        memcpy(joined + parts[0].len, payload->data, payload->len);
    parts[0].len += payload->len;
    return weir_ctx_write(ctx, weir_msg_of_bytes(parts));
}

static int send_deflated(weir_ctx *ctx, struct session *session, unsigned flags, const weir_bytes *data)
{
    bool first = flags & FRAME_OPCODE, last = flags & FRAME_FIN;
    int err = compression_deflate(ctx, &session->compression, &session->backlog, *data, last, first && last,
                                  &session->packed);
    session->amid_fragment = err == WEIR_PENDING;
    if (session->amid_fragment)
        return WEIR_PENDING;
    if (!err)
        err = send_frame(ctx, session, flags | (first ? FRAME_DEFLATED : 0), &session->packed.bytes);
    weir_buf_release(&session->packed);
    /* Our window now holds what the peer's never will. */
    if (err && err != WEIR_ECLOSED)
        weir_channel_abort(weir_ctx_channel(ctx), err);
    return err;
}

static bool is_worth_deflating(const struct session *session, const weir_websocket_message *message)
{
    size_t least = session->settings.min_deflate_bytes;
    return session->compression.terms.window_bits && !message->uncompressed && least != WEIR_UNLIMITED &&
           (message->more || message->data.len >= least);
}

static int refuse(weir_ctx *ctx, int code, const char *why)
{
    return weir_ctx_fail(ctx, code, "write a WebSocket message: %s", why);
}

/* Works out `after_fragment`. */
static inline int check_data(weir_ctx *ctx, struct session *session, const weir_websocket_message *message)
{
    struct progress progress = session->writing;
    bool first = !progress.kind;
    if (first)
        progress = (struct progress){.kind = message->kind, .deflated = is_worth_deflating(session, message)};
    if (message->kind != progress.kind)
        return refuse(ctx, WEIR_EINVAL, "one of another kind is unfinished");
    if (message->uncompressed && progress.deflated)
        return refuse(ctx, WEIR_EINVAL, "its first fragment was compressed");
    if (message->kind == WEIR_WEBSOCKET_TEXT && !(first && message == session->checked) &&
        !(weir_utf8_feed(&progress.text, message->data.data, message->data.len) &&
          (message->more || weir_utf8_is_whole(&progress.text))))
        return refuse(ctx, WEIR_EINVAL, "its text is not UTF-8");
    session->after_fragment = progress;
    return 0;
}

static int write_data(weir_ctx *ctx, struct session *session, const weir_websocket_message *message)
{
    int err = session->amid_fragment ? 0 : check_data(ctx, session, message);
    if (err)
        return err;
    struct progress progress = session->after_fragment;
    unsigned flags = (session->writing.kind ? 0 : message->kind) | (message->more ? 0 : FRAME_FIN);
    err = progress.deflated ? send_deflated(ctx, session, flags, &message->data)
                            : send_frame(ctx, session, flags, &message->data);
    if (!err)
        session->writing = message->more ? progress : (struct progress){0};
    return err;
}

int output_control(weir_ctx *ctx, weir_websocket_kind kind, weir_bytes data)
{
    const struct session *session = weir_ctx_state(ctx);
    return session->close_sent ? 0 : send_frame(ctx, session, FRAME_FIN | kind, &data);
}

int output_close(weir_ctx *ctx, uint16_t code, weir_bytes reason)
{
    struct session *session = weir_ctx_state(ctx);
    uint8_t body[CONTROL_MAX];
    if (session->close_sent)
        return 0;
    if (!session->close_received)
        session_await_close(ctx);
    weir_number_store(body, WEIR_BE16, code);
    if (reason.len > 0)
        memcpy(body + CLOSE_CODE_BYTES, reason.data, reason.len);
    int err = output_control(
        ctx, WEIR_WEBSOCKET_CLOSE,
        weir_bytes_of(body, code == WEIR_WEBSOCKET_NO_CODE ? 0 : CLOSE_CODE_BYTES + reason.len));
    session->close_sent = true;
    return err;
}

static int write_close(weir_ctx *ctx, const weir_websocket_message *message)
{
    uint16_t code = message->code ? message->code : WEIR_WEBSOCKET_NORMAL;
    if (!close_code_is_legal(code) && (code != WEIR_WEBSOCKET_NO_CODE || message->data.len > 0))
        return refuse(ctx, WEIR_EINVAL, "its close code cannot be sent");
    if (message->data.len > CONTROL_MAX - CLOSE_CODE_BYTES)
        return refuse(ctx, WEIR_ETOOLONG, "its reason is over 123 bytes");
    if (!weir_bytes_is_utf8(&message->data))
        return refuse(ctx, WEIR_EINVAL, "its reason is not UTF-8");
    return output_close(ctx, code, message->data);
}

static int write_message(weir_ctx *ctx, const weir_websocket_message *message)
{
    struct session *session = weir_ctx_state(ctx);
    if (session->close_sent)
        return WEIR_ECLOSED;
    switch (message->kind) {
    case WEIR_WEBSOCKET_TEXT:
    case WEIR_WEBSOCKET_BINARY:
        return write_data(ctx, session, message);
    case WEIR_WEBSOCKET_PING:
    case WEIR_WEBSOCKET_PONG:
        if (message->data.len > CONTROL_MAX)
            return refuse(ctx, WEIR_ETOOLONG, "a ping or a pong holds at most 125 bytes");
        return send_frame(ctx, session, FRAME_FIN | message->kind, &message->data);
    case WEIR_WEBSOCKET_CLOSE:
        return write_close(ctx, message);
    }
    return refuse(ctx, WEIR_EINVAL, "its kind is unknown");
}

static int encode(weir_ctx *ctx, weir_msg msg)
{
    if (msg.type == &weir_websocket_type)
        return write_message(ctx, msg.value);
    if (msg.type == &weir_bytes_type)
        return write_message(
            ctx, &WEIR_WEBSOCKET_MESSAGE(.kind = WEIR_WEBSOCKET_BINARY, .data = *weir_msg_bytes(msg)));
    /* They would reach the socket outside any frame. */
    if (msg.type == &weir_composite_type || msg.type == &weir_file_range_type)
        return refuse(ctx, WEIR_ETYPE, msg.type->name);
    return weir_ctx_write(ctx, msg);
}

static size_t footprint(weir_ctx *ctx)
{
    const struct session *session = weir_ctx_state(ctx);
    return gather_footprint(&session->gathered) + gather_footprint(&session->packed) +
           compression_footprint(&session->compression);
}

const struct backlog_encoder output_encoder = {encode, footprint, ZSTREAM_DEFLATE_NS_PER_BYTE};

static struct backlog *backlog_of(weir_ctx *ctx)
{
    return &((struct session *)weir_ctx_state(ctx))->backlog;
}

int output_write(weir_ctx *ctx, weir_msg msg)
{
    struct session *session = weir_ctx_state(ctx);
    return session->compression.terms.window_bits ? backlog_write(ctx, &session->backlog, msg)
                                                  : encode(ctx, msg);
}

int output_resume(weir_ctx *ctx)
{
    return backlog_resume(ctx, backlog_of(ctx));
}

int output_flush(weir_ctx *ctx)
{
    return backlog_flush(ctx, backlog_of(ctx), weir_ctx_flush);
}

int output_end(weir_ctx *ctx, backlog_operation *end)
{
    return backlog_end(ctx, backlog_of(ctx), end);
}
