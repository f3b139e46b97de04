/* input.c: finds the messages in HTTP's pieces, and inflates them, as pauses and the channel's share allow.
 */
#include "grpc/call.h"
#include "support/gather.h"

#include <weir/channel/fairness.h>

enum { MESSAGE_NS = 100 };

#define TOO_LARGE "a message is larger than max_message_bytes"

/* Each step returns whether another may follow. */

static bool fail(weir_ctx *ctx, weir_grpc_code code, const char *words)
{
    ((struct call *)weir_ctx_state(ctx))->role->fail(ctx, code, words);
    return false;
}

static bool fail_for_memory(weir_ctx *ctx)
{
    return fail(ctx, WEIR_GRPC_RESOURCE_EXHAUSTED, weir_strerror(WEIR_ENOMEM));
}

static bool deliver(weir_ctx *ctx, const weir_bytes *message, bool was_compressed)
{
    ((struct call *)weir_ctx_state(ctx))->was_compressed = was_compressed;
    weir_ctx_fire_read(ctx, weir_msg_of_bytes(message));
    return true;
}

static bool inflate_step(weir_ctx *ctx, struct call *call, weir_bytes *input)
{
    uint8_t *room;
    if ((!input->len && call->compressed_left) || !weir_ctx_ask_share(ctx, MESSAGE_NS))
        return false;
    if (weir_buf_reserve(&call->inflated, ZLIB_STEP_BYTES, &room))
        return fail_for_memory(ctx);
    z_stream *zlib = call->inflater;
    size_t offered = MIN(MIN(input->len, call->compressed_left), (size_t)ZLIB_STEP_BYTES);
    zlib->next_in = input->data;
    zlib->avail_in = (uInt)offered;
    zlib->next_out = room;
    zlib->avail_out = ZLIB_STEP_BYTES;
    int result = inflate(zlib, Z_NO_FLUSH);
    size_t taken = offered - zlib->avail_in, made = ZLIB_STEP_BYTES - zlib->avail_out;
    weir_bytes_skip(input, taken);
    call->compressed_left -= taken;
    weir_buf_commit(&call->inflated, made);
    weir_spend_share(MAX(taken, made) * ZSTREAM_INFLATE_NS_PER_BYTE);

    if (call->inflated.bytes.len > call->max_message_bytes)
        return fail(ctx, WEIR_GRPC_RESOURCE_EXHAUSTED, TOO_LARGE);
    if (result == Z_OK)
        return true;
    if (result == Z_MEM_ERROR)
        return fail_for_memory(ctx);
    if (result != Z_STREAM_END || call->compressed_left)
        return fail(ctx, WEIR_GRPC_INTERNAL, "a compressed message is not one whole gzip stream");
    zstream_free(&call->inflater, inflateEnd);
    deliver(ctx, &call->inflated.bytes, true);
    weir_buf_release(&call->inflated);
    return true;
}

static bool begin_inflating(weir_ctx *ctx, struct call *call, size_t len)
{
    call->inflater = zstream_new();
    if (!call->inflater || inflateInit2(call->inflater, GZIP_WINDOW_BITS) != Z_OK)
        return fail_for_memory(ctx);
    call->compressed_left = len;
    call->inflated = weir_buf_in(weir_ctx_pool(ctx));
    return true;
}

static bool frame_step(weir_ctx *ctx, struct call *call, weir_bytes *input)
{
    if (input->len < PREFIX_BYTES)
        return false;
    uint8_t flag = input->data[0];
    size_t len = weir_number_load(input->data + 1, WEIR_BE32);
    if (flag > 1)
        return fail(ctx, WEIR_GRPC_INTERNAL, "a message begins with an unknown flag");
    if (len > call->max_message_bytes)
        return fail(ctx, WEIR_GRPC_RESOURCE_EXHAUSTED, TOO_LARGE);
    if (flag && call->peer_encoding == ENCODING_IDENTITY)
        return fail(ctx, WEIR_GRPC_INTERNAL, "a message is compressed, but the call has no grpc-encoding");
    if (flag && call->peer_encoding == ENCODING_UNKNOWN)
        return fail(ctx, call->role->is_server ? WEIR_GRPC_UNIMPLEMENTED : WEIR_GRPC_INTERNAL,
                    "the only compression that is supported is gzip");
    bool inflates = flag && len;
    if ((!inflates && input->len - PREFIX_BYTES < len) || !weir_ctx_ask_share(ctx, MESSAGE_NS))
        return false;
    weir_bytes_skip(input, PREFIX_BYTES);
    if (inflates)
        return begin_inflating(ctx, call, len);
    weir_bytes message = weir_bytes_take(input, len);
    return deliver(ctx, &message, flag);
}

static bool may_read(const weir_ctx *ctx, const struct call *call)
{
    return call->reading == IN_MESSAGES && !weir_ctx_is_paused(ctx);
}

static void read_messages(weir_ctx *ctx, struct call *call, weir_bytes *input)
{
    while (may_read(ctx, call) && (call->inflater ? inflate_step : frame_step)(ctx, call, input))
        continue;
}

static void read_unread(weir_ctx *ctx, struct call *call)
{
    size_t before = call->unread.bytes.len;
    weir_bytes input = call->unread.bytes;
    read_messages(ctx, call, &input);
    weir_bytes_skip(&call->unread.bytes, before - input.len);
    if (input.len < before / 2 || !input.len)
        weir_buf_compact(&call->unread);
}

static int count_memory(weir_ctx *ctx, const struct call *call)
{
    weir_ctx_set_memory(ctx, gather_footprint(&call->unread) + gather_footprint(&call->inflated) +
                                 zstream_footprint(call->inflater));
    return 0;
}

static int take_piece(weir_ctx *ctx, struct call *call, weir_bytes piece)
{
    bool had_unread = call->unread.bytes.len, held_nothing = !had_unread && !call->inflater;
    if (!had_unread)
        read_messages(ctx, call, &piece);
    if (call->reading != IN_MESSAGES || (held_nothing && !piece.len && !call->inflater))
        return 0;
    call->unread.pool = weir_ctx_pool(ctx);
    if (piece.len && gather_bytes(&call->unread, &piece))
        fail_for_memory(ctx);
    else if (had_unread)
        read_unread(ctx, call);
    return count_memory(ctx, call);
}

static int take_end(weir_ctx *ctx, struct call *call, const weir_http_fields *trailers)
{
    /* A server that fails may break off a message, and its own status says more than that. */
    const weir_bytes *status = weir_http_find(*trailers, "grpc-status");
    if ((call->unread.bytes.len || call->inflater) &&
        (call->role->is_server || !status || weir_bytes_equal_text(status, "0")))
        return fail(ctx, WEIR_GRPC_INTERNAL, "the last message is cut short");
    call->reading = ENDED;
    return call->role->take_end(ctx, trailers);
}

int input_take(weir_ctx *ctx, weir_msg msg)
{
    struct call *call = weir_ctx_state(ctx);
    const weir_bytes *piece = weir_msg_bytes(msg);
    const weir_http_fields *trailers = weir_msg_http_end(msg);
    if (!piece && !trailers)
        return weir_ctx_fire_read(ctx, msg);
    if (call->reading != IN_MESSAGES)
        return 0;
    if (piece)
        return take_piece(ctx, call, *piece);
    if (call->unread.bytes.len || call->inflater)
        read_unread(ctx, call);
    if (may_read(ctx, call))
        return take_end(ctx, call, trailers);
    return call->reading == IN_MESSAGES && weir_msg_keep(msg, &call->end) ? fail_for_memory(ctx) : 0;
}

int input_resume(weir_ctx *ctx)
{
    struct call *call = weir_ctx_state(ctx);
    read_unread(ctx, call);
    count_memory(ctx, call);
    return call->end.type && may_read(ctx, call) ? take_end(ctx, call, weir_msg_http_end(call->end)) : 0;
}

/* Once HTTP's end has come, the call's status ends the channel, behind the messages that may still wait. */
int input_end(weir_ctx *ctx)
{
    const struct call *call = weir_ctx_state(ctx);
    return call->end.type || call->reading == ENDED ? 0 : weir_ctx_fire_input_end(ctx);
}

void input_release(weir_ctx *ctx)
{
    struct call *call = weir_ctx_state(ctx);
    weir_buf_release(&call->unread);
    weir_buf_release(&call->inflated);
    weir_msg_release(&call->end);
    zstream_free(&call->inflater, inflateEnd);
}

bool weir_grpc_was_compressed(weir_channel *channel)
{
    weir_ctx *ctx =
        weir_loop_is_current(weir_channel_loop(channel)) ? weir_pipeline_find(channel, CALL_NAME) : NULL;
    return ctx && ((const struct call *)weir_ctx_state(ctx))->was_compressed;
}
