/* control_send.c: a connection's own control stream. Without a dynamic table, QPACK needs no stream of its
 * own (RFC 9204 4.2). Nothing that a peer sends makes this one grow. */
#include "http3/connection.h"

static struct connection *connection_of(weir_ctx *ctx)
{
    return weir_ctx_arg(ctx);
}

static int put(struct connection *connection, const uint8_t *start, const uint8_t *end)
{
    int err = connection->control ? weir_ctx_write_data(connection->control, start, (size_t)(end - start))
                                  : WEIR_ECLOSED;
    if (err && err != WEIR_ECLOSED && connection->ctx)
        weir_channel_abort(weir_ctx_channel(connection->ctx), err);
    return err;
}

void control_send_goaway(struct connection *connection, uint64_t id)
{
    uint8_t text[MAX_FRAME_HEADER_BYTES + MAX_VARINT_BYTES], *payload = text + MAX_FRAME_HEADER_BYTES;
    uint8_t *end = varint_store(payload, id);
    put(connection, frame_store_before(payload, FRAME_GOAWAY, (size_t)(end - payload)), end);
}

int control_ping(struct connection *connection, weir_callback *answered, void *arg)
{
    uint8_t text[MAX_FRAME_HEADER_BYTES];
    int err = put(connection, text, frame_store(text, FRAME_RESERVED, 0));
    return err ? err : weir_ctx_mark(connection->control, answered, arg);
}

static int send_settings(struct connection *connection)
{
    enum { MOST_SETTINGS = 2 };
    uint8_t text[1 + MAX_FRAME_HEADER_BYTES + MOST_SETTINGS * (1 + MAX_VARINT_BYTES)];
    uint8_t *payload = text + 1 + MAX_FRAME_HEADER_BYTES;
    uint8_t *end = varint_store(varint_store(payload, SETTING_MAX_FIELD_SECTION_SIZE),
                                connection->codec.max_header_bytes);
    if (!connection->is_client && connection->options.websocket)
        end = varint_store(varint_store(end, SETTING_ENABLE_CONNECT_PROTOCOL), 1);
    uint8_t *start = frame_store_before(payload, FRAME_SETTINGS, (size_t)(end - payload));
    *--start = STREAM_CONTROL;
    return put(connection, start, end);
}

int control_note_loss(struct connection *connection)
{
    if (!connection->ctx || !weir_channel_is_open(weir_ctx_channel(connection->ctx)))
        return 0;
    return h3_connection_fail(connection, WEIR_HTTP3_CLOSED_CRITICAL_STREAM, "a control stream has ended");
}

static int added(weir_ctx *ctx)
{
    int err = weir_quic_make_control_stream(weir_ctx_channel(ctx));
    if (!err)
        connection_retain(connection_of(ctx))->control = ctx;
    return err;
}

static int event(weir_ctx *ctx, weir_msg msg)
{
    return msg.type == &weir_quic_stop_event ? control_note_loss(connection_of(ctx)) : 0;
}

static int take_error(weir_ctx *ctx, const weir_error *error)
{
    return control_note_loss(connection_of(ctx));
}

static void removed(weir_ctx *ctx)
{
    struct connection *connection = connection_of(ctx);
    connection->control = NULL;
    control_note_loss(connection);
    h3_connection_release(connection);
}

int control_open(struct connection *connection)
{
    static const weir_handler handler = WEIR_HANDLER(.name = "http3-control", .added = added,
                                                     .removed = removed, .event = event, .error = take_error);
    weir_error unwanted;
    int err = weir_quic_open_stream(weir_ctx_channel(connection->ctx), WEIR_QUIC_ONE_WAY,
                                    weir_stage_of(&handler, connection), NULL, &unwanted);
    return err ? err : send_settings(connection);
}
