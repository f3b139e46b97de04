/* farewell.c: see farewell.h. An upstream knows nothing of the proxy's drain, so the proxy acts for it. */
#include "http/proxy/farewell.h"

#include "http/codings/coding.h"
#include "support/util.h"

#include <weir/channel/context.h>
#include <weir/channel/drain.h>

/* Event streams */

void http_event_watch_begin(struct http_event_watch *watch, const weir_http_response *response)
{
    watch->last_bytes = '\n' << 8 | '\n';
    watch->is_on = response->status == 200 && !weir_http_find(response->fields, "content-encoding") &&
                   http_type_is_among(weir_http_find(response->fields, "content-type"), "text/event-stream");
}

/* An event ends with an empty line, and a line with CR, LF or both. */
bool http_event_watch_is_done(const struct http_event_watch *watch)
{
    uint32_t bytes = watch->last_bytes;
    if ((bytes & 0xffff) == ('\r' << 8 | '\n'))
        bytes >>= 8;
    uint8_t last = (uint8_t)bytes, before = (uint8_t)(bytes >> 8);
    return watch->is_ending && (last == '\r' || last == '\n') && (before == '\r' || before == '\n');
}

size_t http_event_watch_read(struct http_event_watch *watch, const weir_bytes *piece)
{
    size_t len = watch->is_ending ? 0 : piece->len - MIN(piece->len, sizeof watch->last_bytes);
    while (len < piece->len && !http_event_watch_is_done(watch))
        watch->last_bytes = watch->last_bytes << 8 | piece->data[len++];
    return len;
}

/* WebSockets
 *
 * The upstream is sent a Close frame in the client's name. It can still answer what came before that. Then it
 * sends a Close of its own, which the client gets, and ends the connection (RFC 6455 5.5.1, 7.1.1). */

enum { FIN = 0x80, MASKED = 0x80, OPCODE = 0x0f, CONTROL = 0x08, CLOSE = 0x08, GOING_AWAY = 1001 };
enum { LENGTH = 0x7f, LENGTH_IN_2 = 126, LENGTH_IN_8 = 127, MASK_BYTES = 4 };
enum { MOMENT_MS = 100 };

/* Where the client is in its frames. */
struct frames {
    uint64_t payload_left;
    uint8_t head[2 + 8 + MASK_BYTES], head_len;
    bool is_in_message;
    bool has_closed; /* The client has, by itself. */
    bool began_in_drain, is_draining, has_said_farewell;
};

static void read_head_byte(struct frames *frames, uint8_t byte)
{
    const uint8_t *head = frames->head;
    frames->head[frames->head_len++] = byte;
    if (frames->head_len < 2)
        return;
    unsigned length = head[1] & LENGTH;
    size_t length_bytes = length == LENGTH_IN_8 ? 8 : length == LENGTH_IN_2 ? 2 : 0;
    if (frames->head_len < 2 + length_bytes + (head[1] & MASKED ? MASK_BYTES : 0))
        return;
    frames->head_len = 0;
    frames->payload_left = length_bytes ? 0 : length;
    for (size_t i = 0; i < length_bytes; i++)
        frames->payload_left = frames->payload_left << 8 | head[2 + i];
    if (!(head[0] & CONTROL))
        frames->is_in_message = !(head[0] & FIN);
    frames->has_closed |= (head[0] & OPCODE) == CLOSE;
}

static bool is_due(const struct frames *frames)
{
    return frames->is_draining && !frames->payload_left && !frames->head_len && !frames->is_in_message &&
           !frames->has_closed && !frames->has_said_farewell;
}

static int close_if_due(weir_ctx *ctx)
{
    struct frames *frames = weir_ctx_state(ctx);
    if (!is_due(frames))
        return 0;
    frames->has_said_farewell = true;
    /* A mask is there to keep a stranger from choosing the bytes, and none chooses these. */
    static const uint8_t frame[] = {FIN | CLOSE, MASKED | 2, 0, 0, 0, 0, GOING_AWAY >> 8, GOING_AWAY & 0xff};
    weir_bytes bytes = weir_bytes_of(frame, sizeof frame);
    int err = weir_ctx_fire_read(ctx, weir_msg_of_bytes(&bytes));
    return err ? err : weir_ctx_fire_read_complete(ctx);
}

static int read_frames(weir_ctx *ctx, weir_msg msg)
{
    struct frames *frames = weir_ctx_state(ctx);
    if (frames->has_said_farewell)
        return 0; /* Nothing may follow a Close, not even the client's own. */
    if (!weir_msg_bytes(msg))
        return weir_ctx_fire_read(ctx, msg);
    weir_bytes piece = *weir_msg_bytes(msg);
    size_t len = 0;
    while (len < piece.len && !is_due(frames)) {
        size_t skipped = (size_t)MIN(frames->payload_left, piece.len - len);
        frames->payload_left -= skipped;
        len += skipped;
        if (!skipped)
            read_head_byte(frames, piece.data[len++]);
    }
    piece.len = len;
    int err = weir_ctx_fire_read(ctx, weir_msg_of_bytes(&piece));
    return err ? err : close_if_due(ctx);
}

static int begin_farewell(weir_ctx *ctx)
{
    struct frames *frames = weir_ctx_state(ctx);
    frames->is_draining = true;
    return close_if_due(ctx);
}

static int hear_drain(weir_ctx *ctx, weir_msg event)
{
    const struct frames *frames = weir_ctx_state(ctx);
    int err = event.type == &weir_drain_event && !frames->began_in_drain ? begin_farewell(ctx) : 0;
    return err ? err : weir_ctx_fire_event(ctx, event);
}

/* One that opens in a drain gets a moment, in which what came with its handshake is read. */
static int added(weir_ctx *ctx)
{
    struct frames *frames = weir_ctx_state(ctx);
    uint64_t left_ms = weir_channel_drain_ms(weir_ctx_channel(ctx));
    frames->began_in_drain = left_ms != 0;
    if (frames->began_in_drain)
        weir_ctx_start_timer(ctx, MIN((uint64_t)MOMENT_MS, left_ms / 2));
    return 0;
}

weir_stage http_websocket_farewell(void)
{
    static const weir_handler handler =
        WEIR_HANDLER(.name = "websocket-farewell", .state_size = sizeof(struct frames), .added = added,
                     .read = read_frames, .event = hear_drain, .timer = begin_farewell);
    return weir_stage_of(&handler, NULL);
}
