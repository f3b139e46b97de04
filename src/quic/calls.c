/* calls.c: the public calls on connections and streams. */
#include "quic/connection.h"

#include <weir/base/memory.h>
#include <weir/channel/pipeline.h>

enum { REASON_BYTES_MAX = 512 };

static int find_carrier(weir_channel *channel, const weir_handler *handler, weir_ctx **carrier)
{
    if (!weir_loop_is_current(weir_channel_loop(channel)))
        return WEIR_ETHREAD;
    *carrier = weir_pipeline_find_handler(channel, handler);
    if (*carrier)
        return 0;
    return weir_channel_is_open(channel) ? WEIR_ENOTSUP : WEIR_ECLOSED;
}

static int find_connection(weir_channel *channel, struct connection **found)
{
    weir_ctx *carrier = NULL;
    int err = find_carrier(channel, &quic_connection_carrier, &carrier);
    if (err)
        return err;
    *found = weir_ctx_state(carrier);
    if ((*found)->phase == PHASE_ENDED)
        return WEIR_ECLOSED;
    return (*found)->phase == PHASE_HANDSHAKE ? -ENOTCONN : 0;
}

static int find_stream(weir_channel *channel, struct stream **found)
{
    weir_ctx *carrier = NULL;
    int err = find_carrier(channel, &quic_stream_carrier, &carrier);
    if (!err)
        *found = weir_ctx_arg(carrier);
    return err;
}

int weir_quic_set_protocol(weir_channel *channel, const weir_quic_protocol *given)
{
    struct connection *connection = NULL;
    weir_quic_protocol protocol;
    int err = find_connection(channel, &connection);
    if (err)
        return err;
    if (weir_options_copy(&protocol, sizeof protocol, given) ||
        (protocol.close_code | protocol.abort_code | protocol.refuse_code) > WEIR_QUIC_CODE_MAX)
        return WEIR_EINVAL;
    connection->protocol = protocol;
    return 0;
}

int weir_quic_close(weir_channel *channel, uint64_t code, const char *reason)
{
    struct connection *connection = NULL;
    int err = code > WEIR_QUIC_CODE_MAX ? WEIR_EINVAL : find_connection(channel, &connection);
    if (err)
        return err;
    char *words = reason ? weir_strdup(reason) : NULL;
    if (words && strlen(words) > REASON_BYTES_MAX)
        words[REASON_BYTES_MAX] = '\0';
    struct stream *stream;
    TAILQ_FOREACH (stream, &connection->streams, link)
        quic_stream_join_line(stream);
    quic_connection_end(
        connection,
        (struct farewell){
            .kind = FAREWELL_APPLICATION, .code = code, .reason = words, .follows_output = true},
        0);
    return 0;
}

int weir_quic_get_info(weir_channel *channel, weir_quic_info *info)
{
    struct connection *connection = NULL;
    size_t size = info->struct_size;
    int err = size < sizeof size ? WEIR_EINVAL : find_connection(channel, &connection);
    if (err)
        return err;
    ngtcp2_conn *library = connection->library;
    ngtcp2_conn_info path;
    ngtcp2_conn_get_conn_info(library, &path);
    const weir_quic_info all = {.struct_size = size,
                                .streams_left = ngtcp2_conn_get_streams_bidi_left(library),
                                .one_way_streams_left = ngtcp2_conn_get_streams_uni_left(library),
                                .round_trip_ns = path.smoothed_rtt,
                                .key_updates = connection->key_updates,
                                .packet_bytes = ngtcp2_conn_get_path_max_tx_udp_payload_size(library),
                                .max_datagram_bytes = quic_datagrams_max_bytes(connection)};
    memcpy(info, &all, MIN(size, sizeof all));
    return 0;
}

int weir_quic_update_keys(weir_channel *channel)
{
    struct connection *connection = NULL;
    int err = find_connection(channel, &connection);
    if (err)
        return err;
    connection->wants_new_keys = true;
    quic_connection_wake(connection);
    return 0;
}

static int add_stage(weir_channel *channel, void *arg)
{
    const weir_stage *stage = arg;
    return stage->handler ? weir_pipeline_add_all(channel, stage, 1) : 0;
}

static int check_room(const struct connection *connection, weir_quic_direction direction)
{
    if (direction != WEIR_QUIC_TWO_WAY && direction != WEIR_QUIC_ONE_WAY)
        return WEIR_EINVAL;
    if (connection->phase != PHASE_OPEN)
        return WEIR_ECLOSED;
    uint64_t left = direction == WEIR_QUIC_ONE_WAY ? ngtcp2_conn_get_streams_uni_left(connection->library)
                                                   : ngtcp2_conn_get_streams_bidi_left(connection->library);
    return left ? 0 : WEIR_EAGAIN;
}

int weir_quic_open_stream(weir_channel *channel, weir_quic_direction direction, weir_stage stage,
                          weir_channel **result, weir_error *error)
{
    struct connection *connection = NULL;
    struct stream *stream = NULL;
    int err = find_connection(channel, &connection);
    if (!err)
        err = check_room(connection, direction);
    if (err)
        return weir_error_set(error, err, "open a QUIC stream");
    if ((err = quic_stream_new(connection, &stream, error)))
        return err;
    weir_channel *made = weir_ctx_channel(stream->ctx);
    int64_t id;
    if ((direction == WEIR_QUIC_ONE_WAY ? ngtcp2_conn_open_uni_stream
                                        : ngtcp2_conn_open_bidi_stream)(connection->library, &id, stream)) {
        weir_channel_abort(made, WEIR_ENOMEM);
        return weir_error_set(error, WEIR_ENOMEM, "open a QUIC stream");
    }
    quic_stream_begin(stream, id, false);
    if (!connection->keep_alive_ns)
        quic_connection_wake(connection);
    weir_error unwanted;
    err = weir_carrier_start(stream->ctx, add_stage, NULL, &stage, error ? error : &unwanted);
    if (!err && result)
        *result = weir_channel_retain(made);
    return err;
}

int64_t weir_quic_stream_id(weir_channel *channel)
{
    struct stream *stream = NULL;
    return find_stream(channel, &stream) ? -1 : stream->id;
}

uint64_t weir_quic_input_length(weir_channel *channel)
{
    struct stream *stream = NULL;
    return find_stream(channel, &stream) ? WEIR_UNLIMITED : stream->input_length;
}

int weir_quic_make_control_stream(weir_channel *channel)
{
    struct stream *stream = NULL;
    int err = find_stream(channel, &stream);
    if (err || !stream->connection)
        return err ? err : WEIR_ECLOSED;
    stream->connection->busy_streams -= !stream->is_control;
    stream->is_control = true;
    quic_connection_wake(stream->connection);
    return 0;
}

int weir_quic_set_stall_timeout(weir_channel *channel, uint64_t timeout_ms)
{
    struct stream *stream = NULL;
    int err = timeout_ms ? find_stream(channel, &stream) : WEIR_EINVAL;
    if (err)
        return err;
    stream->stall_timeout_ms = timeout_ms;
    if (stream->is_timed)
        weir_ctx_start_timer(stream->ctx, 0);
    return 0;
}

int weir_quic_reset(weir_channel *channel, uint64_t code)
{
    struct stream *stream = NULL;
    int err = code > WEIR_QUIC_CODE_MAX ? WEIR_EINVAL : find_stream(channel, &stream);
    if (err)
        return err;
    quic_stream_reset(stream, code);
    quic_stream_settle_soon(stream);
    return 0;
}

int weir_quic_stop_sending(weir_channel *channel, uint64_t code)
{
    struct stream *stream = NULL;
    int err = code > WEIR_QUIC_CODE_MAX ? WEIR_EINVAL : find_stream(channel, &stream);
    if (err)
        return err;
    quic_stream_stop_sending(stream, code);
    quic_stream_count(stream);
    quic_stream_settle_soon(stream);
    return 0;
}
