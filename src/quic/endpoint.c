/* endpoint.c: the handler of one of a server's sockets, which stays open as long as it has connections. */
#include "quic/server.h"

#include <weir/base/log.h>
#include <weir/channel/drain.h>

bool quic_endpoint_send(struct endpoint *endpoint, const weir_datagram_batch *batch)
{
    return !endpoint->ctx || quic_send_to_socket(endpoint->ctx, batch);
}

void quic_endpoint_answer(struct endpoint *endpoint, const struct arrival *arrival, weir_bytes answer)
{
    if (answer.len && endpoint->ctx && weir_channel_is_writable(weir_ctx_channel(endpoint->ctx)))
        quic_endpoint_send(
            endpoint, &WEIR_DATAGRAM_BATCH(.bytes = answer, .peer = arrival->peer, .local = arrival->local));
}

static void obey_as_task(weir_channel *channel, void *arg, int status)
{
    struct endpoint *endpoint = arg;
    (void)channel;
    if (status == 0)
        quic_endpoint_obey(endpoint);
    quic_server_release(endpoint->server);
}

static void post_to(struct endpoint *endpoint, weir_channel_task *task)
{
    weir_channel *channel = atomic_load(&endpoint->channel);
    if (!channel)
        return;
    quic_server_retain(endpoint->server);
    if (weir_channel_post(channel, task, endpoint))
        quic_server_release(endpoint->server);
}

void quic_endpoint_ask_to_obey(struct endpoint *endpoint)
{
    post_to(endpoint, obey_as_task);
}

static void announce_early_packets(weir_channel *channel, void *arg, int status)
{
    struct endpoint *endpoint = arg;
    struct connection *connection;
    (void)channel;
    if (status == 0) {
        LIST_FOREACH (connection, &endpoint->connections, owner_link) {
            quic_connection_note_early_packets(connection);
            /* A group's drain has told the others. It would tell one that those packets opened only when
             * accepted work has ended, but this socket is such work, and waits for it. */
            if (!weir_channel_drain_ms(connection->channel))
                weir_channel_fire_event(connection->channel, weir_msg_of(&weir_drain_event, NULL));
        }
    }
    quic_server_release(endpoint->server);
}

/* Any socket may have had packets for any loop. The last one's tasks follow all that were forwarded. */
void quic_endpoint_note_early_packets_read(struct endpoint *endpoint)
{
    weir_quic_server *server = endpoint->server;
    bool is_last = !endpoint->has_read_early_packets && atomic_fetch_sub(&server->unread_sockets, 1) == 1;
    endpoint->has_read_early_packets = true;
    for (size_t i = 0; is_last && i < server->endpoint_count; i++)
        post_to(&server->endpoints[i], announce_early_packets);
}

static void abort_connections(struct endpoint *endpoint, int reason)
{
    struct connection *connection;
    LIST_FOREACH (connection, &endpoint->connections, owner_link)
        weir_channel_abort(connection->channel, reason);
}

/* The drain of this server alone. A timer with a delay fires only once what was waiting has been read. */
static void begin_drain(struct endpoint *endpoint)
{
    endpoint->is_draining = endpoint->is_looking = true;
    endpoint->drain_began_ms = weir_loop_now_ms(endpoint->loop);
    weir_ctx_start_timer(endpoint->ctx, 1);
}

static void stop_admitting(struct endpoint *endpoint)
{
    atomic_store(&endpoint->server->is_refusing, true);
    quic_endpoint_note_early_packets_read(endpoint);
    quic_endpoint_obey(endpoint);
}

static void end_look(struct endpoint *endpoint)
{
    uint64_t timeout_ms = endpoint->server->drain_timeout_ms;
    uint64_t spent_ms = weir_loop_now_ms(endpoint->loop) - endpoint->drain_began_ms;
    endpoint->is_looking = false;
    weir_ctx_start_timer(endpoint->ctx, timeout_ms > spent_ms ? timeout_ms - spent_ms : 1);
    stop_admitting(endpoint);
}

void quic_endpoint_obey(struct endpoint *endpoint)
{
    weir_quic_server *server = endpoint->server;
    if (!endpoint->ctx)
        return;
    if (atomic_load(&server->is_drain_ready) && !endpoint->is_draining)
        begin_drain(endpoint);
    if (atomic_load(&server->is_refusing) && atomic_load(&server->connections) == 0)
        weir_ctx_close(endpoint->ctx);
}

static int on_added(weir_ctx *ctx)
{
    struct endpoint *endpoint = weir_ctx_arg(ctx);
    endpoint->ctx = ctx;
    quic_server_retain(endpoint->server);
    atomic_store(&endpoint->channel, weir_channel_retain(weir_ctx_channel(ctx)));
    if (endpoint->server->has_one_reader && endpoint->index > 0)
        weir_ctx_pause(ctx);
    if (atomic_load(&endpoint->server->is_refusing) || atomic_load(&endpoint->server->is_drain_ready))
        quic_endpoint_ask_to_obey(endpoint);
    return 0;
}

static void on_removed(weir_ctx *ctx)
{
    struct endpoint *endpoint = weir_ctx_arg(ctx);
    endpoint->ctx = NULL;
    quic_endpoint_note_early_packets_read(endpoint);
    abort_connections(endpoint, WEIR_ECLOSED);
    quic_remnants_expire(endpoint, UINT64_MAX);
    quic_server_note_endpoint_closed(endpoint->server);
    quic_server_release(endpoint->server);
}

static int on_read(weir_ctx *ctx, weir_msg msg)
{
    const weir_datagram_batch *batch = weir_msg_datagram_batch(msg);
    if (batch)
        quic_router_take(weir_ctx_arg(ctx), batch);
    return 0;
}

static int on_timer(weir_ctx *ctx)
{
    struct endpoint *endpoint = weir_ctx_arg(ctx);
    if (!endpoint->is_draining) {
        /* They are freed in bunches, so that churn does not keep the loop awake. */
        uint64_t wait_ms = quic_remnants_expire(endpoint, weir_loop_now_ms(endpoint->loop));
        weir_ctx_start_timer(ctx, MAX(wait_ms, 250));
    } else if (endpoint->is_looking) {
        end_look(endpoint);
    } else if (!LIST_EMPTY(&endpoint->connections)) {
        atomic_store(&endpoint->server->is_drain_late, true);
        abort_connections(endpoint, WEIR_ETIMEDOUT);
    }
    return 0;
}

/* In a group's drain each connection gets the event by itself, and needs the socket to finish. A socket
 * gets it once it has read what was waiting. */
static int on_event(weir_ctx *ctx, weir_msg event)
{
    if (event.type != &weir_drain_event)
        return weir_ctx_fire_event(ctx, event);
    stop_admitting(weir_ctx_arg(ctx));
    return 0;
}

/* To QUIC, a packet that cannot be sent is a lost one. Probes for the MTU are meant to fail so. */
static int on_error(weir_ctx *ctx, const weir_error *error)
{
    (void)ctx;
    weir_log_limited(error->code == -EMSGSIZE ? WEIR_LOG_DEBUG : WEIR_LOG_WARNING, "QUIC: %s",
                     error->message);
    return 0;
}

const weir_handler quic_endpoint_handler =
    WEIR_HANDLER(.name = "quic-endpoint", .added = on_added, .timer = on_timer, .removed = on_removed,
                 .read = on_read, .event = on_event, .error = on_error);
