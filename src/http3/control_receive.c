/* control_receive.c: reads the peer's one-way streams: its control stream, and the two of QPACK, which have
 * next to nothing to say where there is no dynamic table. Input may stop at any byte. */
#include "http3/connection.h"

enum { MAX_SETTINGS_BYTES = 1024, MAX_INSTRUCTION_BYTES = 10 };

enum reading { READ_TYPE, READ_SETTINGS, READ_FRAMES, READ_ENCODER, READ_DECODER, READ_NOTHING };

struct one_way {
    uint64_t bytes_to_skip; /* Of a frame of unknown type. */
    uint64_t max_push_id;
    enum reading reading;
};

static bool is_critical(const struct one_way *stream)
{
    return stream->reading != READ_TYPE && stream->reading != READ_NOTHING;
}

/* RFC 9114 6.2. */
static int read_type(weir_ctx *ctx, struct one_way *stream, uint64_t type)
{
    struct connection *connection = weir_ctx_arg(ctx);
    stream->reading = READ_NOTHING;
    if (type > STREAM_DECODER) {
        weir_quic_stop_sending(weir_ctx_channel(ctx), WEIR_HTTP3_STREAM_CREATION_ERROR);
        return weir_ctx_close(ctx);
    }
    if (type == STREAM_PUSH)
        return h3_connection_fail(
            connection, connection->is_client ? WEIR_HTTP3_ID_ERROR : WEIR_HTTP3_STREAM_CREATION_ERROR,
            "a push that is not allowed");
    if (connection->peer_stream_types & 1 << type)
        return h3_connection_fail(connection, WEIR_HTTP3_STREAM_CREATION_ERROR,
                                  "a second control stream of one type");
    connection->peer_stream_types |= (uint8_t)(1 << type);
    stream->reading = type == STREAM_CONTROL   ? READ_SETTINGS
                      : type == STREAM_ENCODER ? READ_ENCODER
                                               : READ_DECODER;
    return weir_quic_make_control_stream(weir_ctx_channel(ctx));
}

/* RFC 9114 7.2.4. None is of use here: the size of heads is only advice, and no table is used. */
static int read_settings(struct connection *connection, weir_bytes payload)
{
    enum { OF_HTTP2 = 1 << 0 | 1 << 2 | 1 << 3 | 1 << 4 | 1 << 5 };
    uint64_t forbidden = OF_HTTP2, setting, value;
    while (payload.len) {
        if (!varint_take(&payload, &setting) || !varint_take(&payload, &value))
            return h3_connection_fail(connection, WEIR_HTTP3_FRAME_ERROR, "a setting is cut short");
        uint64_t bit = setting < 64 ? UINT64_C(1) << setting : 0;
        if (forbidden & bit || (setting == SETTING_ENABLE_CONNECT_PROTOCOL && value > 1))
            return h3_connection_fail(connection, WEIR_HTTP3_SETTINGS_ERROR,
                                      "a setting is repeated, reserved or out of range");
        forbidden |= bit;
    }
    return 0;
}

/* RFC 9114 7.2.3, 7.2.6 and 7.2.7: the frames that hold one identifier. */
static int read_id(struct connection *connection, struct one_way *stream, uint64_t type, weir_bytes payload)
{
    uint64_t id;
    if (!varint_take(&payload, &id) || payload.len)
        return h3_connection_fail(connection, WEIR_HTTP3_FRAME_ERROR, "a control frame has the wrong length");
    if (type == FRAME_MAX_PUSH_ID && id >= stream->max_push_id) {
        stream->max_push_id = id;
    } else if (type == FRAME_GOAWAY && id <= connection->peer_goaway_id &&
               !(connection->is_client && id % 4)) {
        bool is_news = id < connection->peer_goaway_id;
        connection->peer_goaway_id = id;
        if (connection->is_client && is_news)
            h3_connection_take_goaway(connection, id);
    } else {
        h3_connection_fail(connection, WEIR_HTTP3_ID_ERROR,
                           "a control frame names a stream or a push that it may not");
    }
    return 0;
}

static int read_frame(struct connection *connection, struct one_way *stream, weir_bytes *input)
{
    struct frame frame;
    weir_bytes rest;
    if (!frame_peek(input, &frame, &rest))
        return 0;
    bool is_first = stream->reading == READ_SETTINGS;
    bool holds_id = frame.type == FRAME_GOAWAY || frame.type == FRAME_CANCEL_PUSH ||
                    (frame.type == FRAME_MAX_PUSH_ID && !connection->is_client);
    if (is_first && frame.type != FRAME_SETTINGS)
        return h3_connection_fail(connection, WEIR_HTTP3_MISSING_SETTINGS, "the first frame is not SETTINGS");
    if (!frame_is_known(frame.type)) {
        stream->bytes_to_skip = frame.len;
        *input = rest;
        return 0;
    }
    if (!is_first && !holds_id)
        return h3_connection_fail(connection, WEIR_HTTP3_FRAME_UNEXPECTED,
                                  "a frame has no place on the control stream");
    if (frame.len > (is_first ? MAX_SETTINGS_BYTES : MAX_VARINT_BYTES))
        return h3_connection_fail(connection, is_first ? WEIR_HTTP3_EXCESSIVE_LOAD : WEIR_HTTP3_FRAME_ERROR,
                                  "a control frame is too long");
    if (rest.len < frame.len)
        return 0;
    weir_bytes payload = weir_bytes_take(&rest, (size_t)frame.len);
    *input = rest;
    stream->reading = READ_FRAMES;
    return is_first ? read_settings(connection, payload) : read_id(connection, stream, frame.type, payload);
}

/* RFC 9204 4.3.1: all that an encoder may say is that its table has no room. */
static int read_encoder(struct connection *connection, weir_bytes *input)
{
    if (input->data[0] != 0x20)
        return h3_connection_fail(connection, WEIR_HTTP3_QPACK_ENCODER_STREAM_ERROR,
                                  "no dynamic table was offered");
    weir_bytes_skip(input, 1);
    return 0;
}

/* RFC 9204 4.4.2: a decoder has nothing to acknowledge, but may say that it has given up a stream. */
static int read_decoder(struct connection *connection, weir_bytes *input)
{
    size_t len = 1;
    if ((input->data[0] & 0x3f) == 0x3f)
        for (len = 2; len <= MIN(input->len, MAX_INSTRUCTION_BYTES) && input->data[len - 1] & 0x80;)
            len++;
    if ((input->data[0] & 0xc0) != 0x40 || len > MAX_INSTRUCTION_BYTES)
        return h3_connection_fail(connection, WEIR_HTTP3_QPACK_DECODER_STREAM_ERROR,
                                  "no dynamic table was used");
    if (len <= input->len)
        weir_bytes_skip(input, len);
    return 0;
}

static int decode(weir_ctx *ctx, weir_bytes *input)
{
    struct connection *connection = weir_ctx_arg(ctx);
    struct one_way *stream = weir_ctx_state(ctx);
    uint64_t type;
    if (stream->bytes_to_skip) {
        stream->bytes_to_skip -= weir_bytes_take(input, (size_t)MIN(stream->bytes_to_skip, input->len)).len;
        return 0;
    }
    switch (connection->phase == PHASE_ENDED ? READ_NOTHING : stream->reading) {
    case READ_TYPE:
        return varint_take(input, &type) ? read_type(ctx, stream, type) : 0;
    case READ_SETTINGS:
    case READ_FRAMES:
        return read_frame(connection, stream, input);
    case READ_ENCODER:
        return read_encoder(connection, input);
    case READ_DECODER:
        return read_decoder(connection, input);
    case READ_NOTHING:
        break;
    }
    weir_bytes_skip(input, input->len);
    return 0;
}

static int input_end(weir_ctx *ctx)
{
    if (is_critical(weir_ctx_state(ctx)))
        control_note_loss(weir_ctx_arg(ctx));
    return weir_ctx_close(ctx);
}

static int take_error(weir_ctx *ctx, const weir_error *error)
{
    if (error->code == WEIR_ENOMEM)
        h3_connection_fail(weir_ctx_arg(ctx), WEIR_HTTP3_INTERNAL_ERROR,
                           "there is no room to read a control stream");
    return input_end(ctx);
}

static int event(weir_ctx *ctx, weir_msg msg)
{
    return msg.type == &weir_quic_reset_event ? input_end(ctx)
           : is_critical(weir_ctx_state(ctx)) ? 0
                                              : weir_ctx_fire_event(ctx, msg);
}

static int added(weir_ctx *ctx)
{
    connection_retain(weir_ctx_arg(ctx));
    return 0;
}

static void removed(weir_ctx *ctx)
{
    h3_connection_release(weir_ctx_arg(ctx));
}

const weir_handler one_way_handler =
    WEIR_HANDLER(.name = "http3-one-way", .state_size = sizeof(struct one_way), .added = added,
                 .removed = removed, .decode = decode, .input_end = input_end, .event = event,
                 .error = take_error);
