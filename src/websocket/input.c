/* input.c: turns frames into messages (RFC 6455, 5).
 * A payload is checked as it arrives, so a fault shows at once, and a stated length reserves no memory. */
#include "support/util.h"
#include "support/zstream.h"
#include "websocket/session.h"

/* Anything smaller is copied when it is kept or written, so it may as well lie on the stack. */
enum { STACK_BYTES = 4096 };

/* How far a buffer may grow ahead of what has come, on the word of a frame's length. */
enum { GROWTH = 4 };

struct head {
    uint8_t flags;
    size_t size;
    uint64_t len;
    uint8_t key[MASK_BYTES];
};

static int broken(weir_ctx *ctx, const char *why)
{
    return session_fail(ctx, WEIR_WEBSOCKET_PROTOCOL_ERROR, WEIR_EPROTO, why);
}

static int invalid(weir_ctx *ctx, const char *why)
{
    return session_fail(ctx, WEIR_WEBSOCKET_INVALID_DATA, WEIR_EPROTO, why);
}

static int not_text(weir_ctx *ctx)
{
    return invalid(ctx, "text is not UTF-8");
}

static int too_large(weir_ctx *ctx)
{
    return session_fail(ctx, WEIR_WEBSOCKET_TOO_LARGE, WEIR_ETOOLONG, "a message is over the limit");
}

static const char *fault_of_start(const struct session *session, uint8_t flags, uint8_t second)
{
    unsigned opcode = flags & FRAME_OPCODE;
    bool control = opcode & FRAME_CONTROL;
    if ((opcode & ~FRAME_CONTROL) > WEIR_WEBSOCKET_BINARY)
        return "a frame has an unknown opcode";
    if ((flags & FRAME_RESERVED) ||
        ((flags & FRAME_DEFLATED) && (control || !opcode || !session->compression.terms.agreed)))
        return "a frame has a reserved bit set";
    if (!!(second & FRAME_MASKED) == session->settings.client)
        return session->settings.client ? "a server's frame is masked" : "a client's frame is not masked";
    if (control && !(flags & FRAME_FIN))
        return "a control frame is fragmented";
    if (control)
        return (second & FRAME_LENGTH) > CONTROL_MAX ? "a control frame is over 125 bytes" : NULL;
    if (!opcode == !session->reading.kind)
        return opcode ? "a message begins inside another" : "a fragment continues nothing";
    return NULL;
}

/* Consumes nothing. Without a fault, head->size is 0 if more bytes are needed. */
static const char *parse_head(const struct session *session, const weir_bytes *input, struct head *head)
{
    const uint8_t *data = input->data;
    *head = (struct head){.flags = data[0]};
    if (input->len < 2)
        return NULL;
    const char *fault = fault_of_start(session, data[0], data[1]);
    size_t len = data[1] & FRAME_LENGTH, key_at = len < FRAME_LENGTH_16 ? 2 : len == FRAME_LENGTH_16 ? 4 : 10;
    size_t size = key_at + (session->settings.client ? 0 : MASK_BYTES);
    if (fault || input->len < size)
        return fault;
    head->size = size;
    head->len = len;
    if (!session->settings.client)
        memcpy(head->key, data + key_at, MASK_BYTES);
    if (len < FRAME_LENGTH_16)
        return NULL;
    bool wide = len == FRAME_LENGTH_64;
    head->len = wide ? weir_number_load(data + 2, WEIR_BE64) : weir_number_load(data + 2, WEIR_BE16);
    if (head->len > INT64_MAX)
        return "a frame's length has its top bit set";
    return head->len <= (wide ? UINT16_MAX : CONTROL_MAX) ? "a frame's length is not in its shortest form"
                                                          : NULL;
}

static weir_bytes unmasked(const struct session *session, weir_bytes payload, uint8_t *key, uint8_t *room)
{
    if (session->settings.client)
        return payload;
    mask_copy(room, payload.data, payload.len, key);
    return weir_bytes_of(room, payload.len);
}

static int take_close(weir_ctx *ctx, weir_bytes payload)
{
    uint64_t code = WEIR_WEBSOCKET_NO_CODE;
    if (payload.len > 0 &&
        (weir_bytes_read_uint(&payload, WEIR_BE16, &code) || !close_code_is_legal((unsigned)code)))
        return broken(ctx, "a close frame has a bad code");
    if (!weir_bytes_is_utf8(&payload))
        return not_text(ctx);
    return session_take_close(
        ctx, &WEIR_WEBSOCKET_MESSAGE(.kind = WEIR_WEBSOCKET_CLOSE, .code = (uint16_t)code, .data = payload));
}

static int take_control(weir_ctx *ctx, weir_websocket_kind kind, weir_bytes payload)
{
    if (kind == WEIR_WEBSOCKET_CLOSE)
        return take_close(ctx, payload);
    struct session *session = weir_ctx_state(ctx);
    session->flush_due |= kind == WEIR_WEBSOCKET_PING;
    int err = kind == WEIR_WEBSOCKET_PING ? output_control(ctx, WEIR_WEBSOCKET_PONG, payload) : 0;
    return err ? err
               : weir_ctx_fire_event(ctx,
                                     weir_msg_of(&weir_websocket_type,
                                                 &WEIR_WEBSOCKET_MESSAGE(.kind = kind, .data = payload)));
}

static int fire(weir_ctx *ctx, struct session *session, weir_websocket_kind kind, weir_bytes data, bool more)
{
    const weir_websocket_message message = WEIR_WEBSOCKET_MESSAGE(.kind = kind, .data = data, .more = more);
    session->checked = session->settings.fragments ? NULL : &message;
    weir_ctx_fire_read(ctx, weir_msg_of(&weir_websocket_type, &message));
    session->checked = NULL;
    return 0;
}

/* A control frame, or the usual message: one frame, not compressed, and all at hand. */
static int take_whole(weir_ctx *ctx, struct session *session, struct head *head, weir_bytes *input)
{
    uint8_t room[STACK_BYTES];
    weir_websocket_kind kind = head->flags & FRAME_OPCODE;
    weir_bytes_skip(input, head->size);
    weir_bytes payload = unmasked(session, weir_bytes_take(input, head->len), head->key, room);
    if (kind & FRAME_CONTROL)
        return take_control(ctx, kind, payload);
    return kind == WEIR_WEBSOCKET_TEXT && !weir_bytes_is_utf8(&payload)
               ? not_text(ctx)
               : fire(ctx, session, kind, payload, false);
}

static int gather_plain(struct session *session, weir_bytes piece)
{
    weir_buf *to = &session->gathered;
    uint8_t *room;
    if (piece.len == 0)
        return 0;
    size_t ahead = piece.len <= to->room
                       ? 0
                       : MIN(session->frame_left - piece.len, (GROWTH - 1) * (to->bytes.len + piece.len));
    int err = weir_buf_reserve(to, piece.len + ahead, &room);
    if (err)
        return err;
    if (session->settings.client)
        memcpy(room, piece.data, piece.len);
    else
        mask_copy(room, piece.data, piece.len, session->key);
    weir_buf_commit(to, piece.len);
    return 0;
}

/* Inflates one step, so that the decoder's share decides when the next comes. Cuts `piece` to what it took.
 */
static int gather_deflated(struct session *session, weir_bytes *piece)
{
    uint8_t room[STACK_BYTES], key[MASK_BYTES];
    size_t before = session->gathered.bytes.len;
    memcpy(key, session->key, MASK_BYTES);
    piece->len = MIN(piece->len, sizeof room);
    weir_bytes packed = unmasked(session, *piece, key, room);
    bool last = session->last_frame && session->frame_left == piece->len;
    int err = compression_inflate(&session->compression, &packed, last, session->settings.max_message_bytes,
                                  &session->gathered);
    piece->len -= packed.len;
    mask_turn(session->key, piece->len);
    weir_spend_share((piece->len + session->gathered.bytes.len - before) * ZSTREAM_INFLATE_NS_PER_BYTE);
    return err;
}

static int end_frame(weir_ctx *ctx, struct session *session)
{
    weir_websocket_kind kind = session->reading.kind;
    session->in_frame = false;
    if (session->last_frame) {
        if (!weir_utf8_is_whole(&session->reading.text))
            return not_text(ctx);
        session->reading = (struct progress){0};
    } else if (!session->settings.fragments) {
        return backlog_count(ctx, &session->backlog);
    }
    weir_bytes data = weir_buf_detach(&session->gathered);
    backlog_count(ctx, &session->backlog);
    fire(ctx, session, kind, data.data ? data : weir_bytes_of("", 0), !session->last_frame);
    weir_bytes_release(&data);
    return 0;
}

static int take_payload(weir_ctx *ctx, struct session *session, weir_bytes *input)
{
    const weir_bytes *gathered = &session->gathered.bytes;
    size_t before = gathered->len;
    weir_bytes piece = weir_bytes_of(input->data, MIN(session->frame_left, input->len));
    int err = session->reading.deflated ? gather_deflated(session, &piece) : gather_plain(session, piece);
    weir_bytes_skip(input, piece.len);
    session->frame_left -= piece.len;
    /* Before `err`, since the earlier fault must win however the input was split. */
    if (session->reading.kind == WEIR_WEBSOCKET_TEXT && gathered->len > before &&
        !weir_utf8_feed(&session->reading.text, gathered->data + before, gathered->len - before))
        return not_text(ctx);
    if (err == WEIR_ETOOLONG)
        return too_large(ctx);
    if (err == WEIR_EPROTO)
        return invalid(ctx, "a compressed message is corrupt");
    if (err)
        return weir_ctx_fail(ctx, err, "read a WebSocket message");
    return session->frame_left == 0 ? end_frame(ctx, session) : backlog_count(ctx, &session->backlog);
}

static int take_frame(weir_ctx *ctx, struct session *session, weir_bytes *input)
{
    struct head head;
    const char *fault = parse_head(session, input, &head);
    if (fault || head.size == 0)
        return fault ? broken(ctx, fault) : 0;
    bool at_hand = head.len <= input->len - head.size;
    if (head.flags & FRAME_CONTROL)
        return at_hand ? take_whole(ctx, session, &head, input) : 0;

    uint8_t opcode = head.flags & FRAME_OPCODE;
    bool deflated = opcode ? head.flags & FRAME_DEFLATED : session->reading.deflated;
    if (!deflated && head.len > session->settings.max_message_bytes - session->gathered.bytes.len)
        return too_large(ctx);
    if (at_hand && opcode && (head.flags & FRAME_FIN) && !deflated &&
        (session->settings.client || head.len <= STACK_BYTES))
        return take_whole(ctx, session, &head, input);

    if (opcode)
        session->reading = (struct progress){.kind = opcode, .deflated = deflated};
    session->in_frame = true;
    session->last_frame = head.flags & FRAME_FIN;
    session->frame_left = head.len;
    memcpy(session->key, head.key, MASK_BYTES);
    weir_bytes_skip(input, head.size);
    return take_payload(ctx, session, input);
}

int input_decode(weir_ctx *ctx, weir_bytes *input)
{
    struct session *session = weir_ctx_state(ctx);
    if (session->input_over) {
        weir_bytes_skip(input, input->len);
        return 0;
    }
    size_t before = input->len;
    int err = session->in_frame ? take_payload(ctx, session, input) : take_frame(ctx, session, input);
    session->unfinished = session->reading.kind || input->len == before;
    if (session->unfinished || session->settings.ping_interval_ms != WEIR_UNLIMITED)
        session_heard(ctx, session);
    return err;
}
