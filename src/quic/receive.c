/* receive.c: gives ngtcp2 a connection's packets, and takes what they hold for the connection as a whole. */
#include "quic/connection.h"
#include "quic/frames.h"

#include <inttypes.h>
#include <openssl/rand.h>

enum {
    /* NEW_CONNECTION_ID, RETIRE_CONNECTION_ID and PATH_CHALLENGE. A move takes about three. */
    CONTROL_FRAMES_PER_SECOND = 20,
    /* What ngtcp2 may hold besides reordered input: for the connection, and for each stream. */
    LIBRARY_BASE_BYTES = 16 << 20,
    LIBRARY_STREAM_BYTES = 32 << 10,
    /* In all, while the peer may still be anyone. */
    LIBRARY_HANDSHAKE_BYTES = 512 << 10,
};

const weir_msg_type weir_quic_close_event =
    WEIR_MSG_TYPE(.name = "QUIC close", .plain_size = sizeof(weir_quic_closure));

/* Anyone who has seen such a packet can send it again, so too many are dropped and do not end the
 * connection. */
bool quic_receive_preview(struct connection *connection, weir_bytes payload)
{
    size_t stops_before = connection->stops.bytes.len;
    size_t asking = quic_frames_skim(payload, &connection->stops);
    if (LIKELY(!asking) || allowance_spend(&connection->control_frames, connection_now_ns(connection), asking,
                                           CONTROL_FRAMES_PER_SECOND))
        return true;
    weir_buf_truncate(&connection->stops, stops_before);
    return false;
}

static void apply_stops(struct connection *connection)
{
    struct stop stop;
    for (weir_bytes rest = connection->stops.bytes; rest.len && connection->phase != PHASE_ENDED;) {
        memcpy(&stop, weir_bytes_take(&rest, sizeof stop).data, sizeof stop);
        struct stream *stream = quic_stream_find(connection, (int64_t)stop.stream_id);
        if (stream)
            quic_stream_note_stop(stream, stop.code);
    }
    weir_buf_release(&connection->stops);
}

static weir_quic_closure read_closure(ngtcp2_conn *library)
{
    ngtcp2_ccerr said = library_closure(library);
    weir_quic_closure closure = {.code = said.error_code,
                                 .by_application = said.type == NGTCP2_CCERR_TYPE_APPLICATION};
    for (size_t i = 0; i < MIN(said.reasonlen, sizeof closure.reason - 1); i++)
        closure.reason[i] = (char)(said.reason[i] >= ' ' && said.reason[i] <= '~' ? said.reason[i] : '?');
    return closure;
}

static void describe_closure(const struct connection *connection, const weir_quic_closure *closure,
                             weir_error *error)
{
    const char *colon = closure->reason[0] ? ": " : "";
    bool is_transport = !closure->by_application;
    if (is_transport && closure->code >> 8 == NGTCP2_CRYPTO_ERROR >> 8)
        weir_error_set(error, WEIR_ETLS, "the peer ended the QUIC handshake with TLS alert %u%s%s",
                       (unsigned)(closure->code & 0xff), colon, closure->reason);
    else if (is_transport && closure->code == NGTCP2_CONNECTION_REFUSED && !connection->was_established)
        weir_error_set(error, -ECONNREFUSED, "the server takes no more QUIC connections");
    else
        weir_error_set(error, -ECONNRESET,
                       "the peer closed the QUIC connection with %s error 0x%" PRIx64 "%s%s",
                       is_transport ? "transport" : "application", closure->code, colon, closure->reason);
}

static void take_closure(struct connection *connection)
{
    const struct farewell silence = {0};
    weir_error error;
    if (connection->was_reset) {
        weir_error_set(&error, -ECONNRESET, "the peer no longer knows the QUIC connection");
        quic_connection_fail(connection, silence, &error);
        return;
    }
    weir_quic_closure closure = read_closure(connection->library);
    bool is_orderly =
        closure.code == 0 || (closure.by_application && closure.code == connection->protocol.close_code);
    if (connection->was_established)
        weir_ctx_fire_event(connection->ctx, weir_msg_of(&weir_quic_close_event, &closure));
    if (is_orderly && connection->was_established) {
        quic_connection_end(connection, silence, 0);
    } else {
        describe_closure(connection, &closure, &error);
        quic_connection_fail(connection, silence, &error);
    }
}

static COLD void take_error(struct connection *connection, int library_error)
{
    connection->farewell.follows_output = false;
    if (connection->phase == PHASE_ENDED)
        return;
    quic_stream_input_end_burst(connection);
    if (library_error == NGTCP2_ERR_DRAINING)
        take_closure(connection);
    else if (library_error == NGTCP2_ERR_DROP_CONN || library_error == NGTCP2_ERR_RETRY)
        quic_connection_end(connection, (struct farewell){0}, WEIR_EPROTO);
    else
        quic_connection_fail_library(connection, library_error);
}

static size_t most_library_bytes(const struct connection *connection)
{
    const struct settings *settings = connection->settings;
    if (!connection->was_established)
        return LIBRARY_HANDSHAKE_BYTES;
    return LIBRARY_BASE_BYTES + 2 * quic_settings_connection_window(settings) +
           LIBRARY_STREAM_BYTES * (settings->quic.max_streams + settings->quic.max_one_way_streams);
}

bool quic_receive_packet(struct connection *connection, const ngtcp2_path *path, weir_ecn ecn,
                         weir_bytes packet)
{
    if (connection->phase == PHASE_ENDED || !connection->library || packet.len == 0)
        return false;
    const ngtcp2_pkt_info info = {.ecn = (uint8_t)ecn};
    int err = ngtcp2_conn_read_pkt(connection->library, path, &info, packet.data, packet.len,
                                   connection_now_ns(connection));
    if (UNLIKELY(err)) {
        take_error(connection, err);
        return err == NGTCP2_ERR_RETRY;
    }
    if (UNLIKELY(connection->stops.bytes.len))
        apply_stops(connection);
    if (UNLIKELY(connection->has_too_many_resets))
        quic_connection_refuse(connection, "it resets too many streams");
    if (UNLIKELY(connection->library_bytes > LIBRARY_HANDSHAKE_BYTES) &&
        connection->library_bytes > most_library_bytes(connection))
        quic_connection_refuse(connection, "its frames take too much memory");
    quic_connection_wake(connection);
    return false;
}

void quic_receive_note_path(struct connection *connection)
{
    const ngtcp2_path *path = ngtcp2_conn_get_path(connection->library);
    weir_address local = {0}, peer = {0};
    address_from_library(&path->local, &local);
    address_from_library(&path->remote, &peer);
    if (weir_channel_set_addresses(connection->channel, &local, &peer))
        weir_channel_abort(connection->channel, WEIR_ENOMEM);
}

/* Callbacks */

/* A datagram may be lost, so one that comes during a pause is. */
static int take_datagram(ngtcp2_conn *library, uint32_t flags, const uint8_t *data, size_t len, void *arg)
{
    struct connection *connection = arg;
    (void)library, (void)flags;
    if (connection->phase != PHASE_OPEN || weir_ctx_is_paused(connection->ctx))
        return 0;
    weir_bytes bytes = weir_bytes_of(data, len);
    connection->has_read_datagram = true;
    weir_carrier_feed(connection->ctx, weir_msg_of_bytes(&bytes));
    return 0;
}

static int note_credit(ngtcp2_conn *library, uint64_t streams, void *arg)
{
    struct connection *connection = arg;
    (void)library, (void)streams;
    connection->owes_credit_event = true;
    return 0;
}

static int note_reset(ngtcp2_conn *library, const ngtcp2_pkt_stateless_reset *reset, void *arg)
{
    struct connection *connection = arg;
    (void)library, (void)reset;
    connection->was_reset = true;
    return 0;
}

static int note_move(ngtcp2_conn *library, uint32_t flags, LIBRARY_PATHS,
                     ngtcp2_path_validation_result result, void *arg)
{
    struct connection *connection = arg;
    (void)library, (void)flags;
    if (result == NGTCP2_PATH_VALIDATION_RESULT_SUCCESS && connection->settings->is_server)
        quic_receive_note_path(connection);
    return 0;
}

static int make_challenge(ngtcp2_conn *library, uint8_t *to, void *arg)
{
    (void)library, (void)arg;
    return RAND_bytes(to, NGTCP2_PATH_CHALLENGE_DATALEN) == 1 ? 0 : NGTCP2_ERR_CALLBACK_FAILURE;
}

static int make_id(ngtcp2_conn *library, ngtcp2_cid *id, uint8_t *reset_token, size_t len, void *arg)
{
    struct connection *connection = arg;
    (void)library;
    id->datalen = len;
    return connection->ops->make_id(connection, id, reset_token) ? NGTCP2_ERR_CALLBACK_FAILURE : 0;
}

static int drop_id(ngtcp2_conn *library, const ngtcp2_cid *id, void *arg)
{
    struct connection *connection = arg;
    (void)library;
    if (connection->ops->drop_id)
        connection->ops->drop_id(connection, id);
    return 0;
}

void quic_receive_install(ngtcp2_callbacks *callbacks)
{
    callbacks->recv_datagram = take_datagram;
    callbacks->extend_max_local_streams_bidi = note_credit;
    callbacks->extend_max_local_streams_uni = note_credit;
    callbacks->recv_stateless_reset = note_reset;
    callbacks->path_validation = note_move;
    callbacks->get_path_challenge_data = make_challenge;
    callbacks->get_new_connection_id = make_id;
    callbacks->remove_connection_id = drop_id;
}
