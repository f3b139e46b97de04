/* admit.c: decides on a client's first packet, and is the owner of the connections that it makes. */
#include "quic/server.h"

#include <weir/base/log.h>

static bool send_batch(struct connection *connection, const weir_datagram_batch *batch)
{
    return quic_endpoint_send(connection->owner, batch);
}

static int make_id(struct connection *connection, ngtcp2_cid *id, uint8_t *reset_token)
{
    struct endpoint *endpoint = connection->owner;
    int err = quic_router_make_id(endpoint, id);
    if (!err)
        err = quic_tokens_make_reset(&endpoint->tokens, weir_bytes_of(id->data, id->datalen), reset_token);
    return err ? err : quic_routes_add(&endpoint->routes, id, connection, &connection->routes);
}

static void drop_id(struct connection *connection, const ngtcp2_cid *id)
{
    struct endpoint *endpoint = connection->owner;
    struct route **link = &connection->routes;
    while (*link && !ngtcp2_cid_eq(&(*link)->id, id))
        link = &(*link)->next_of_holder;
    if (*link)
        quic_routes_remove(&endpoint->routes, link);
}

static void established(struct connection *connection)
{
    struct endpoint *endpoint = connection->owner;
    endpoint->handshakes--;
    quic_connection_start(connection, NULL);
}

/* Anyone can forge a first packet and then say nothing, so only a handshake that went wrong is news. */
static void failed(struct connection *connection, const weir_error *error)
{
    if (error->code != WEIR_ETIMEDOUT)
        weir_ctx_fire_error(connection->ctx, error);
}

/* The peer may be using any id but the last in the list, which is the one that it chose itself. */
static void reset_peer(struct connection *connection)
{
    const ngtcp2_path *path = ngtcp2_conn_get_path(connection->library);
    weir_address local, peer;
    address_from_library(&path->local, &local);
    address_from_library(&path->remote, &peer);
    const struct arrival as_if = {.packet.len = PACKET_BYTES_MAX, .peer = &peer, .local = &local};
    for (const struct route *route = connection->routes; route && route->next_of_holder;
         route = route->next_of_holder)
        quic_router_send_reset(connection->owner, &as_if, weir_bytes_of(route->id.data, route->id.datalen));
}

static void ended(struct connection *connection, weir_bytes farewell)
{
    /* After running out of memory in mid-packet, ngtcp2 can write no other. */
    if (!farewell.len && connection->was_established && connection->farewell.kind != FAREWELL_NONE)
        reset_peer(connection);
    quic_remnants_add(connection->owner, connection, farewell);
}

static void removed(struct connection *connection)
{
    struct endpoint *endpoint = connection->owner;
    weir_quic_server *server = endpoint->server;
    endpoint->handshakes -= !connection->was_established;
    LIST_REMOVE(connection, owner_link);
    quic_server_give_up_place(server);
    quic_server_release(server);
}

static const struct owner_ops as_server = {.send = send_batch,
                                           .make_id = make_id,
                                           .drop_id = drop_id,
                                           .established = established,
                                           .failed = failed,
                                           .ended = ended,
                                           .removed = removed};

static void refuse(struct endpoint *endpoint, const struct arrival *arrival, const ngtcp2_pkt_hd *initial,
                   uint64_t code)
{
    uint8_t packet[PACKET_BYTES_MAX];
    if (quic_router_may_answer(endpoint))
        quic_endpoint_answer(endpoint, arrival,
                             weir_bytes_of(packet, quic_keys_write_refusal(initial, code, packet)));
}

static void ask_to_retry(struct endpoint *endpoint, const struct arrival *arrival,
                         const ngtcp2_pkt_hd *initial)
{
    uint8_t token[RETRY_TOKEN_BYTES_MAX], packet[PACKET_BYTES_MAX];
    ngtcp2_cid id;
    if (quic_router_make_id(endpoint, &id))
        return;
    const struct retry retry = {arrival->peer, &id, initial->dcid, weir_loop_now_ms(endpoint->loop)};
    size_t len = quic_tokens_make_retry(&endpoint->tokens, &retry, token);
    if (len)
        len = quic_keys_write_retry(initial, &id, weir_bytes_of(token, len), packet);
    quic_endpoint_answer(endpoint, arrival, weir_bytes_of(packet, len));
}

/* `retry` is NULL unless the client has proved its address. */
static int make_library(struct connection *connection, const ngtcp2_path *path, const ngtcp2_pkt_hd *initial,
                        const struct retry *retry)
{
    struct endpoint *endpoint = connection->owner;
    struct recipe recipe;
    ngtcp2_cid id;
    quic_settings_make_recipe(connection, &recipe);
    library_set_original_id(&recipe.parameters, retry ? &retry->original_id : &initial->dcid);
    if (retry) {
        library_set_retry_token(&recipe.settings, initial);
        recipe.parameters.retry_scid = initial->dcid;
        recipe.parameters.retry_scid_present = 1;
    }
    recipe.parameters.stateless_reset_token_present = 1;
    int err = quic_routes_add(&endpoint->routes, &initial->dcid, connection, &connection->routes);
    if (!err)
        err = make_id(connection, &id, recipe.parameters.stateless_reset_token);
    ngtcp2_conn *library = NULL;
    if (err ||
        ngtcp2_conn_server_new(&library, &initial->scid, &id, path, initial->version, &recipe.callbacks,
                               &recipe.settings, &recipe.parameters, &connection->heap, connection))
        return err ? err : WEIR_ENOMEM;
    connection->library = library;
    quic_receive_note_path(connection);
    return 0;
}

static void open_connection(struct endpoint *endpoint, const struct arrival *arrival,
                            const ngtcp2_pkt_hd *initial, const struct retry *retry)
{
    weir_quic_server *server = endpoint->server;
    struct connection *connection;
    if (quic_connection_new(endpoint->loop, &server->settings, &as_server, endpoint,
                            weir_tls_config_handshake_ms(server->settings.tls), &connection, NULL)) {
        quic_server_give_up_place(server);
        return;
    }
    quic_server_retain(server);
    LIST_INSERT_HEAD(&endpoint->connections, connection, owner_link);
    endpoint->handshakes++;
    const ngtcp2_path path = arrival_path(arrival);
    int err = make_library(connection, &path, initial, retry);
    if (err)
        quic_connection_end(connection, (struct farewell){0}, err);
    else if (quic_receive_packet(connection, &path, arrival->ecn, arrival->packet) && !retry)
        ask_to_retry(endpoint, arrival, initial);
}

static bool take_place(weir_quic_server *server)
{
    if (atomic_fetch_add(&server->connections, 1) < server->max_connections)
        return true;
    quic_server_give_up_place(server);
    weir_log_limited(WEIR_LOG_WARNING, "QUIC on %s: refused a client, as max_connections are open",
                     weir_address_text(&server->address).text);
    return false;
}

void quic_admit_client(struct endpoint *endpoint, const struct arrival *arrival)
{
    weir_quic_server *server = endpoint->server;
    ngtcp2_pkt_hd initial;
    if (ngtcp2_accept(&initial, arrival->packet.data, arrival->packet.len) ||
        initial.dcid.datalen < NGTCP2_MIN_INITIAL_DCIDLEN)
        return;
    if (atomic_load(&server->is_refusing)) {
        refuse(endpoint, arrival, &initial, NGTCP2_CONNECTION_REFUSED);
        return;
    }
    struct retry retry = {
        .peer = arrival->peer, .new_id = &initial.dcid, .now_ms = weir_loop_now_ms(endpoint->loop)};
    enum token_verdict verdict = quic_tokens_check_retry(&endpoint->tokens, library_token(&initial), &retry);
    bool is_busy = server->always_retry || endpoint->handshakes > server->max_handshakes / 4;
    if (verdict == TOKEN_INVALID)
        refuse(endpoint, arrival, &initial, NGTCP2_INVALID_TOKEN);
    else if (verdict != TOKEN_VALID && is_busy)
        ask_to_retry(endpoint, arrival, &initial);
    else if (endpoint->handshakes >= server->max_handshakes)
        return; /* as at a full backlog, the client will try again */
    else if (!take_place(server))
        refuse(endpoint, arrival, &initial, NGTCP2_CONNECTION_REFUSED);
    else
        open_connection(endpoint, arrival, &initial, verdict == TOKEN_VALID ? &retry : NULL);
}
