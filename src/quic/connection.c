/* connection.c: the life of a connection: its timer, the work that waits for the stack, and its end. */
#include "quic/connection.h"

#include <weir/base/memory.h>
#include <weir/channel/drain.h>
#include <weir/channel/fairness.h>

enum {
    /* As for TLS over TCP: a handshake that has begun gets this long in a drain. */
    DRAIN_HANDSHAKE_MS = 500,
    LEAST_KEEP_ALIVE_MS = 50,
    /* What an idle connection holds is not counted against it, and what OpenSSL holds meanwhile is. */
    IDLE_LIBRARY_BYTES = 192 << 10,
    HANDSHAKE_BYTES = 128 << 10,
};

const weir_msg_type weir_quic_credit_event = WEIR_MSG_TYPE(.name = "QUIC credit");

static int work(weir_ctx *ctx);

void quic_connection_wake(struct connection *connection)
{
    weir_carrier_defer(connection->ctx, work);
}

void quic_connection_allow_another(struct connection *connection, int64_t stream_id)
{
    if (stream_id_is_one_way(stream_id))
        ngtcp2_conn_extend_max_streams_uni(connection->library, 1);
    else
        ngtcp2_conn_extend_max_streams_bidi(connection->library, 1);
    quic_connection_wake(connection);
}

/* Ending */

void quic_connection_end(struct connection *connection, struct farewell farewell, int reason)
{
    if (connection->phase == PHASE_ENDED) {
        weir_free(farewell.reason);
        return;
    }
    connection->phase = PHASE_ENDED;
    connection->farewell = farewell;
    if (reason)
        weir_channel_abort(connection->channel, reason);
    else
        weir_ctx_close(connection->ctx);
}

void quic_connection_fail(struct connection *connection, struct farewell farewell, const weir_error *error)
{
    if (connection->phase == PHASE_ENDED) {
        weir_free(farewell.reason);
        return;
    }
    /* It has ended before the event, so that the close which the tail asks for changes nothing. */
    connection->phase = PHASE_ENDED;
    connection->farewell = farewell;
    if (!TAILQ_EMPTY(&connection->streams) && (connection->failure = weir_malloc(sizeof *error)))
        *connection->failure = *error;
    if (connection->was_established)
        weir_ctx_fire_error(connection->ctx, error);
    else
        connection->ops->failed(connection, error);
    weir_channel_abort(connection->channel, error->code);
}

void quic_connection_fail_library(struct connection *connection, int library_error)
{
    weir_error error;
    if (library_error == NGTCP2_ERR_RECV_VERSION_NEGOTIATION) {
        weir_error_set(&error, WEIR_EPROTO, "the server does not speak QUIC version 1");
        quic_connection_fail(connection, (struct farewell){0}, &error);
        return;
    }
    bool lacks_memory = library_error == NGTCP2_ERR_NOMEM || library_error == NGTCP2_ERR_CALLBACK_FAILURE;
    weir_error_set(&error, lacks_memory ? WEIR_ENOMEM : WEIR_EPROTO, "QUIC (%s)",
                   ngtcp2_strerror(library_error));
    quic_connection_fail(connection, farewell_for(ngtcp2_err_infer_quic_transport_error_code(library_error)),
                         &error);
}

void quic_connection_refuse(struct connection *connection, const char *why)
{
    weir_error error;
    struct farewell farewell = farewell_for(NGTCP2_PROTOCOL_VIOLATION);
    farewell.reason = weir_strdup(why);
    weir_error_set(&error, WEIR_EPROTO, "the QUIC peer is refused: %s", why);
    quic_connection_fail(connection, farewell, &error);
}

static void end_in_order(struct connection *connection)
{
    quic_connection_end(connection,
                        (struct farewell){.kind = FAREWELL_APPLICATION,
                                          .code = connection->protocol.close_code,
                                          .follows_output = true},
                        0);
}

/* With nothing in progress, that is how most connections end, and no news. */
static void time_out(struct connection *connection)
{
    weir_error error;
    weir_error_set(&error, WEIR_ETIMEDOUT,
                   connection->was_established ? "wait for the QUIC peer" : "QUIC handshake");
    if (connection->busy_streams || !connection->was_established)
        quic_connection_fail(connection, (struct farewell){0}, &error);
    else
        quic_connection_end(connection, (struct farewell){0}, WEIR_ETIMEDOUT);
}

/* It runs as `inactive` and, since a channel that never became active has none, again in `removed`. */
static void tear_down(weir_ctx *ctx)
{
    struct connection *connection = weir_ctx_state(ctx);
    if (!connection->ops || connection->is_torn_down)
        return;
    if (connection->phase != PHASE_ENDED)
        connection->farewell = farewell_for(NGTCP2_APPLICATION_ERROR);
    connection->phase = PHASE_ENDED;
    uint8_t packet[PACKET_BYTES_MAX];
    weir_bytes farewell = {0};
    if (connection->library && connection->farewell.kind != FAREWELL_NONE)
        farewell = quic_send_farewell(connection, packet);
    connection->ops->ended(connection, farewell);

    ngtcp2_conn *library = connection->library;
    connection->library = NULL;
    ngtcp2_conn_del(library);
    quic_heap_free_rest(connection);
    connection->is_torn_down = true;
    connection->last_fed = NULL;
    int reason = weir_channel_close_reason(connection->channel);
    if (!reason)
        reason = connection->farewell.kind == FAREWELL_NONE ? -ECONNRESET : -ECONNABORTED;
    for (struct stream *stream; (stream = TAILQ_FIRST(&connection->streams));)
        quic_stream_lose_connection(stream, reason, connection->failure);
    weir_msg_queue_clear(&connection->datagrams);
    weir_buf_release(&connection->stops);
    weir_free(connection->farewell.reason);
    weir_free(connection->failure);
}

static void removed(weir_ctx *ctx)
{
    struct connection *connection = weir_ctx_state(ctx);
    tear_down(ctx);
    if (connection->ops)
        connection->ops->removed(connection);
}

/* Work */

static void fire_due_events(struct connection *connection)
{
    quic_stream_input_end_burst(connection);
    if (connection->has_read_datagram) {
        connection->has_read_datagram = false;
        weir_ctx_fire_read_complete(connection->ctx);
    }
    if (connection->owes_credit_event && connection->phase == PHASE_OPEN) {
        connection->owes_credit_event = false;
        weir_ctx_fire_event(connection->ctx, weir_msg_of(&weir_quic_credit_event, NULL));
    }
    const weir_msg drain = weir_msg_of(&weir_drain_event, NULL);
    if (UNLIKELY(connection->owes_drain_event) && connection->phase == PHASE_OPEN) {
        connection->owes_drain_event = false;
        weir_ctx_fire_event(connection->ctx, drain);
    }
    if (UNLIKELY(connection->owes_stream_drains)) {
        connection->owes_stream_drains = false;
        struct stream *stream;
        TAILQ_FOREACH (stream, &connection->streams, link)
            if (stream->ctx && !stream->is_control && !stream->is_closing)
                weir_channel_fire_event(weir_ctx_channel(stream->ctx), drain);
    }
}

static bool has_delivered_all(const struct connection *connection)
{
    const struct stream *stream;
    TAILQ_FOREACH (stream, &connection->streams, link)
        if (stream->ctx && stream->output.first)
            return false;
    return !connection->datagrams.count;
}

static void go_on_closing(struct connection *connection)
{
    if (connection->busy_streams)
        return;
    if (has_delivered_all(connection))
        end_in_order(connection);
    else if (connection->deadline_ns == NEVER)
        connection->deadline_ns =
            deadline_after(connection_now_ns(connection), connection->settings->channel.linger_ms);
}

static void update_keep_alive(struct connection *connection)
{
    const weir_quic_options *options = &connection->settings->quic;
    uint64_t period_ns = options->keep_alive_ms * NS_PER_MS;
    if (!period_ns && connection->busy_streams) {
        uint64_t own_ns = options->idle_timeout_ms * NS_PER_MS;
        uint64_t peers_ns = ngtcp2_conn_get_remote_transport_params(connection->library)->max_idle_timeout;
        period_ns = MAX((peers_ns ? MIN(own_ns, peers_ns) : own_ns) / 2, LEAST_KEEP_ALIVE_MS * NS_PER_MS);
    }
    if (period_ns != connection->keep_alive_ns)
        ngtcp2_conn_set_keep_alive_timeout(connection->library, period_ns);
    connection->keep_alive_ns = period_ns;
}

/* The timer is only ever brought forward. One that then fires too early costs less than moving it for every
 * packet. */
static void arm_timer(struct connection *connection)
{
    uint64_t now_ns = connection_now_ns(connection);
    uint64_t due_ns = connection->library ? ngtcp2_conn_get_expiry(connection->library) : NEVER;
    due_ns = MIN(MAX(MIN(due_ns, connection->deadline_ns), now_ns + 1), connection->resume_ns);
    if (due_ns >= connection->timer_ns)
        return;
    uint64_t delay_ms = (due_ns - MIN(due_ns, now_ns) + NS_PER_MS - 1) / NS_PER_MS;
    if (deadline_after(now_ns, delay_ms) >= connection->timer_ns)
        return;
    connection->timer_ns = deadline_after(now_ns, delay_ms);
    weir_ctx_start_timer(connection->ctx, delay_ms);
}

static void count_memory(struct connection *connection)
{
    size_t library_bytes = connection->library_bytes - MIN(connection->library_bytes, IDLE_LIBRARY_BYTES);
    weir_ctx_set_memory(connection->ctx, library_bytes + connection->orphaned_bytes +
                                             connection->datagrams.size_bytes +
                                             (connection->was_established ? 0 : HANDSHAKE_BYTES));
}

static int work(weir_ctx *ctx)
{
    struct connection *connection = weir_ctx_state(ctx);
    fire_due_events(connection);
    if (connection->phase == PHASE_ENDED || !connection->library)
        return 0;
    if (connection->was_established)
        update_keep_alive(connection);
    if (UNLIKELY(connection->wants_new_keys) && connection->is_confirmed)
        connection->wants_new_keys =
            ngtcp2_conn_initiate_key_update(connection->library, connection_now_ns(connection)) != 0;
    weir_carrier_set_unacknowledged(ctx, connection->unacknowledged_bytes);
    quic_send_packets(connection);
    weir_carrier_set_unacknowledged(ctx, connection->unacknowledged_bytes);
    if (connection->phase == PHASE_CLOSING)
        go_on_closing(connection);
    if (connection->phase != PHASE_ENDED) {
        arm_timer(connection);
        count_memory(connection);
    }
    return 0;
}

/* Hooks */

static int on_timer(weir_ctx *ctx)
{
    struct connection *connection = weir_ctx_state(ctx);
    uint64_t now_ns = connection_now_ns(connection);
    connection->timer_ns = NEVER;
    if (connection->phase == PHASE_ENDED)
        return 0;
    int err = 0;
    if (connection->library && ngtcp2_conn_get_expiry(connection->library) <= now_ns)
        err = ngtcp2_conn_handle_expiry(connection->library, now_ns);
    bool is_late = connection->deadline_ns <= now_ns;
    if (err == NGTCP2_ERR_IDLE_CLOSE || (is_late && !connection->was_established))
        time_out(connection);
    else if (err)
        quic_connection_fail_library(connection, err);
    else if (is_late)
        end_in_order(connection);
    else if (connection->library)
        quic_connection_wake(connection);
    else
        arm_timer(connection);
    return 0;
}

void quic_connection_note_early_packets(struct connection *connection)
{
    connection->has_early_packets = true;
    if (connection->defers_drain_event && connection->phase == PHASE_OPEN) {
        connection->owes_drain_event = true;
        quic_connection_wake(connection);
    }
}

static bool awaits_early_packets(const struct connection *connection)
{
    return connection->settings->is_server && connection->phase == PHASE_OPEN &&
           !connection->has_early_packets && weir_channel_drain_ms(connection->channel) > 0;
}

static int on_event(weir_ctx *ctx, weir_msg event)
{
    struct connection *connection = weir_ctx_state(ctx);
    if (event.type == &weir_drain_event && awaits_early_packets(connection)) {
        connection->defers_drain_event = true;
        return 0;
    }
    if (event.type != &weir_drain_event || connection->phase != PHASE_HANDSHAKE)
        return weir_ctx_fire_event(ctx, event);
    if (!connection->settings->is_server) {
        quic_connection_end(connection, farewell_for(NGTCP2_NO_ERROR), WEIR_ECANCELED);
        return 0;
    }
    /* The client may think that it has connected, and have sent its request. */
    connection->owes_drain_event = true;
    connection->deadline_ns =
        MIN(connection->deadline_ns, deadline_after(connection_now_ns(connection), DRAIN_HANDSHAKE_MS));
    arm_timer(connection);
    return 0;
}

static int on_flush(weir_ctx *ctx)
{
    struct connection *connection = weir_ctx_state(ctx);
    if (connection->datagrams.count)
        quic_connection_wake(connection);
    return 0;
}

static int on_shutdown(weir_ctx *ctx)
{
    return weir_ctx_fail(ctx, WEIR_ENOTSUP, "shut down a QUIC connection");
}

static int on_close(weir_ctx *ctx)
{
    struct connection *connection = weir_ctx_state(ctx);
    if (connection->phase == PHASE_HANDSHAKE) {
        quic_connection_end(connection, farewell_for(NGTCP2_NO_ERROR), WEIR_ECANCELED);
    } else if (connection->phase == PHASE_OPEN) {
        connection->phase = PHASE_CLOSING;
        connection->owes_stream_drains = true;
        quic_connection_wake(connection);
    }
    return 0;
}

const weir_handler quic_connection_carrier =
    WEIR_HANDLER(.name = "quic", .state_size = sizeof(struct connection), .timer = on_timer,
                 .inactive = tear_down, .removed = removed, .event = on_event, .write = quic_datagrams_write,
                 .flush = on_flush, .shutdown = on_shutdown, .close = on_close);

int quic_connection_new(weir_loop *loop, const struct settings *settings, const struct owner_ops *ops,
                        void *owner, uint64_t timeout_ms, struct connection **made, weir_error *error)
{
    weir_ctx *ctx;
    int err = weir_channel_open(
        loop, &WEIR_CARRIER(.handler = &quic_connection_carrier, .channel = &settings->channel), &ctx, error);
    if (err)
        return err;
    struct connection *connection = *made = weir_ctx_state(ctx);
    connection->ctx = ctx;
    connection->channel = weir_ctx_channel(ctx);
    connection->loop = loop;
    connection->settings = settings;
    connection->ops = ops;
    connection->owner = owner;
    connection->heap = quic_heap_for(connection);
    connection->protocol = WEIR_QUIC_PROTOCOL(.setup = settings->stream_setup,
                                              .handler = settings->stream_handler, .arg = settings->arg);
    TAILQ_INIT(&connection->streams);
    TAILQ_INIT(&connection->line);
    connection->stops = weir_buf_in(weir_ctx_pool(ctx));
    connection->resume_ns = connection->timer_ns = NEVER;
    connection->deadline_ns = deadline_after(connection_now_ns(connection), timeout_ms);
    weir_channel_multiplex(connection->channel);
    arm_timer(connection);
    return 0;
}

int quic_connection_start(struct connection *connection, weir_error *error)
{
    const struct settings *settings = connection->settings;
    weir_tls_info info = WEIR_TLS_INFO;
    int err = weir_carrier_start(connection->ctx, settings->setup, settings->handler, settings->arg, error);
    if (!err && weir_tls_get_info(connection->channel, &info) == 0)
        weir_ctx_fire_event(connection->ctx, weir_msg_of(&weir_tls_handshake_event, &info));
    return err;
}
