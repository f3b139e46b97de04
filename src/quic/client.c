/* client.c: connects, and owns a client's connection and its socket.
 * A name's addresses are raced by sending each the same first packets. The first to answer is kept. */
#include "quic/connection.h"

#include <openssl/rand.h>
#include <weir/base/log.h>
#include <weir/base/memory.h>
#include <weir/loop/timer.h>

enum {
    ID_BYTES = 8,
    MOST_ADDRESSES = 16,
    RACE_DELAY_MS = 250,
    MOST_OPENING_PACKETS = 4,
    /* The kernel reports a closed port ahead of packets that came before, which may be the peer's last. */
    CLOSED_PORT_DELAY_MS = 50,
};

struct client;

/* One of the server's addresses. */
struct candidate {
    struct client *client;
    weir_address address;
    weir_ctx *socket; /* NULL unless it is open */
};

struct client {
    size_t references; /* the connection, the look-up and each socket */
    struct settings settings;
    weir_loop *loop;
    struct connection *connection; /* NULL once it has ended */
    weir_endpoint endpoint;
    char *address, *host;
    weir_resolver resolver;
    uint64_t timeout_ms;
    weir_connected *done;
    bool has_reported, has_failed, is_resolving, has_seen_closed_port;
    weir_error error; /* why it could not connect */

    struct candidate *candidates[MOST_ADDRESSES], *winner;
    size_t count, tried, racing;
    weir_msg_queue opening; /* the first packets, for the addresses that are tried later */
    weir_timer *timer;
};

/* The socket is connected, so ngtcp2 need not know where to: it is shown one path for ever. */
static const struct sockaddr_in nowhere = {.sin_family = AF_INET};
static const ngtcp2_path only_path = {.local = {(ngtcp2_sockaddr *)(uintptr_t)&nowhere, sizeof nowhere},
                                      .remote = {(ngtcp2_sockaddr *)(uintptr_t)&nowhere, sizeof nowhere}};

static void release(struct client *client)
{
    if (--client->references)
        return;
    for (size_t i = 0; i < client->count; i++)
        weir_free(client->candidates[i]);
    quic_settings_free(&client->settings);
    weir_free(client->address);
    weir_free(client->host);
    weir_free(client);
}

static void report(struct client *client, weir_channel *channel)
{
    if (client->has_reported)
        return;
    client->has_reported = true;
    if (!channel)
        weir_error_prefix(&client->error, "connect to %s", client->address);
    if (client->done)
        client->done(channel, channel ? NULL : &client->error, client->settings.arg);
    else if (!channel && client->error.code != WEIR_ECANCELED)
        weir_log_limited(WEIR_LOG_WARNING, "%s", client->error.message);
}

static void give_up(struct client *client, const weir_error *error)
{
    if (client->connection)
        quic_connection_fail(client->connection, (struct farewell){0}, error);
}

/* The race */

static void close_sockets(struct client *client, const struct candidate *spared)
{
    for (size_t i = 0; i < client->count; i++)
        if (client->candidates[i] != spared && client->candidates[i]->socket)
            weir_ctx_close(client->candidates[i]->socket);
    weir_msg_queue_clear(&client->opening);
    if (client->timer)
        weir_timer_stop(client->timer);
}

static void choose(struct client *client, struct candidate *winner)
{
    weir_address local;
    client->winner = winner;
    close_sockets(client, winner);
    bool has_local = weir_channel_local_address(weir_ctx_channel(winner->socket), &local) == 0;
    if (weir_channel_set_addresses(client->connection->channel, has_local ? &local : NULL, &winner->address))
        weir_channel_abort(client->connection->channel, WEIR_ENOMEM);
}

static const weir_handler socket_handler;

/* The last address gives the cause, unless this machine lacked the means to try an earlier one. */
static void note_lost_address(struct client *client, const weir_error *error)
{
    if (client->error.code != WEIR_ENOMEM && client->error.code != -EMFILE)
        client->error = *error;
}

static int open_socket(struct client *client, struct candidate *candidate)
{
    /* It serves its connection, and closes with that, whatever a drain says. */
    const weir_channel_options channel =
        WEIR_CHANNEL(.high_water_bytes = SOCKET_QUEUE_BYTES, .outlasts_drain = true);
    const weir_address_string peer = weir_address_text(&candidate->address);
    weir_udp_options options = quic_settings_for_udp(&client->settings.socket, &channel);
    options.peer = peer.text;
    options.handler = &socket_handler;
    options.arg = candidate;
    weir_error error;
    int err = weir_udp_open(client->loop, &options, NULL, &error);
    if (err)
        note_lost_address(client, &error);
    for (size_t left = err ? 0 : client->opening.count; left; left--) {
        weir_msg packet;
        weir_msg_queue_pop(&client->opening, &packet);
        weir_ctx_write(candidate->socket, packet);
        weir_msg_queue_push(&client->opening, packet);
        weir_msg_release(&packet);
    }
    return err;
}

static int make_library(struct connection *connection)
{
    struct recipe recipe;
    ngtcp2_cid own = {.datalen = ID_BYTES}, peers = {.datalen = 2 * ID_BYTES};
    ngtcp2_conn *library = NULL;
    quic_settings_make_recipe(connection, &recipe);
    if (RAND_bytes(own.data, ID_BYTES) != 1 || RAND_bytes(peers.data, 2 * ID_BYTES) != 1)
        return WEIR_ETLS;
    if (ngtcp2_conn_client_new(&library, &peers, &own, &only_path, NGTCP2_PROTO_VER_V1, &recipe.callbacks,
                               &recipe.settings, &recipe.parameters, &connection->heap, connection))
        return WEIR_ENOMEM;
    connection->library = library;
    quic_connection_wake(connection);
    return 0;
}

static void try_next(struct client *client)
{
    struct connection *connection = client->connection;
    if (!connection || connection->phase == PHASE_ENDED || client->winner)
        return;
    while (client->tried < client->count) {
        if (open_socket(client, client->candidates[client->tried++]))
            continue;
        client->racing++;
        weir_timer_start(client->timer, RACE_DELAY_MS, RACE_DELAY_MS);
        int err = connection->library ? 0 : make_library(connection);
        if (err) {
            weir_error_set(&client->error, err, "begin QUIC");
            give_up(client, &client->error);
        }
        return;
    }
    if (client->is_resolving)
        return;
    weir_timer_stop(client->timer);
    if (!client->racing)
        give_up(client, &client->error);
}

static void on_timer(void *arg, int status)
{
    struct client *client = arg;
    if (status == 0 && client->winner)
        give_up(client, &client->error);
    else if (status == 0)
        try_next(client);
}

/* The families take turns (RFC 8305), so that a broken one costs only one delay. */
static void add_candidate(struct client *client, const weir_address *address)
{
    if (client->count == MOST_ADDRESSES)
        return;
    struct candidate *candidate = weir_calloc(1, sizeof *candidate);
    if (!candidate) {
        weir_error_set(&client->error, WEIR_ENOMEM, "keep an address");
        give_up(client, &client->error);
        return;
    }
    *candidate = (struct candidate){.client = client, .address = *address};
    weir_address_set_port(&candidate->address, client->endpoint.port);
    size_t place = MAX(client->tried, MIN(client->count, 1));
    for (; place < client->count; place++) {
        int before = client->candidates[place - 1]->address.as.any.sa_family;
        if (before != address->as.any.sa_family &&
            before == client->candidates[place]->address.as.any.sa_family)
            break;
    }
    memmove(client->candidates + place + 1, client->candidates + place,
            (client->count++ - place) * sizeof(struct candidate *));
    client->candidates[place] = candidate;
}

static void take_addresses(void *arg, const weir_resolution *answer)
{
    struct client *client = arg;
    for (size_t i = 0; i < answer->count; i++)
        add_candidate(client, &answer->addresses[i]);
    if (!client->count && !answer->more && !client->error.code) {
        if (answer->error)
            client->error = *answer->error;
        else
            weir_error_set(&client->error, WEIR_ERESOLVE, "find an address");
    }
    client->is_resolving = answer->more;
    if (!client->racing)
        try_next(client);
    if (!answer->more)
        release(client);
}

/* A socket's hooks */

static int socket_added(weir_ctx *ctx)
{
    struct candidate *candidate = weir_ctx_arg(ctx);
    candidate->socket = ctx;
    candidate->client->references++;
    return 0;
}

static void socket_removed(weir_ctx *ctx)
{
    struct candidate *candidate = weir_ctx_arg(ctx);
    struct client *client = candidate->client;
    candidate->socket = NULL;
    if (client->winner == candidate && client->connection)
        weir_channel_abort(client->connection->channel, WEIR_ECLOSED);
    release(client);
}

static int socket_read(weir_ctx *ctx, weir_msg msg)
{
    struct candidate *candidate = weir_ctx_arg(ctx);
    struct client *client = candidate->client;
    const weir_datagram_batch *batch = weir_msg_datagram_batch(msg);
    if (!batch || batch->truncated || !client->connection)
        return 0;
    if (!client->winner)
        choose(client, candidate);
    for (weir_bytes rest = batch->bytes; rest.len && client->winner == candidate;)
        quic_receive_packet(client->connection, &only_path, batch->ecn,
                            weir_bytes_take(&rest, batch->segment_bytes));
    return 0;
}

static int socket_event(weir_ctx *ctx, weir_msg event)
{
    return event.type == &weir_drain_event ? 0 : weir_ctx_fire_event(ctx, event);
}

/* Once the server has answered, only a closed port is more than a lost packet. */
static int socket_error(weir_ctx *ctx, const weir_error *error)
{
    struct candidate *candidate = weir_ctx_arg(ctx);
    struct client *client = candidate->client;
    if (!client->connection || client->connection->phase == PHASE_ENDED || error->code == -EMSGSIZE ||
        error->code == -ENOBUFS || !weir_channel_is_open(weir_ctx_channel(ctx)))
        return 0;
    if (!client->winner) {
        note_lost_address(client, error);
        client->racing--;
        weir_ctx_close(ctx);
        try_next(client);
    } else if (error->code == -ECONNREFUSED && !client->has_seen_closed_port) {
        client->has_seen_closed_port = true;
        weir_error_set(&client->error, -ECONNRESET, "the QUIC server's port has closed");
        weir_timer_start(client->timer, CLOSED_PORT_DELAY_MS, 0);
    }
    return 0;
}

static const weir_handler socket_handler =
    WEIR_HANDLER(.name = "quic-socket", .added = socket_added, .removed = socket_removed, .read = socket_read,
                 .event = socket_event, .error = socket_error);

/* The connection's owner */

static bool send_batch(struct connection *connection, const weir_datagram_batch *given)
{
    struct client *client = connection->owner;
    const weir_datagram_batch batch =
        WEIR_DATAGRAM_BATCH(.bytes = given->bytes, .segment_bytes = given->segment_bytes, .ecn = given->ecn);
    if (LIKELY(client->winner))
        return !client->winner->socket || quic_send_to_socket(client->winner->socket, &batch);
    for (size_t i = 0; i < client->tried; i++)
        if (client->candidates[i]->socket)
            quic_send_to_socket(client->candidates[i]->socket, &batch);
    for (weir_bytes rest = batch.bytes; rest.len && client->opening.count < MOST_OPENING_PACKETS;) {
        weir_bytes packet = weir_bytes_take(&rest, batch.segment_bytes ? batch.segment_bytes : rest.len);
        weir_msg_queue_push(&client->opening, weir_msg_of_bytes(&packet));
    }
    return true;
}

static int make_id(struct connection *connection, ngtcp2_cid *id, uint8_t *reset_token)
{
    (void)connection;
    return RAND_bytes(id->data, (int)id->datalen) == 1 &&
                   RAND_bytes(reset_token, NGTCP2_STATELESS_RESET_TOKENLEN) == 1
               ? 0
               : WEIR_ETLS;
}

static void established(struct connection *connection)
{
    struct client *client = connection->owner;
    if (!weir_channel_is_open(connection->channel))
        return;
    client->has_failed = quic_connection_start(connection, &client->error) != 0;
    if (!client->has_failed && weir_channel_close_reason(connection->channel) == 0)
        report(client, connection->channel);
}

static void failed(struct connection *connection, const weir_error *error)
{
    struct client *client = connection->owner;
    if (error != &client->error)
        client->error = *error;
    client->has_failed = true;
}

static void ended(struct connection *connection, weir_bytes farewell)
{
    struct client *client = connection->owner;
    (void)farewell;
    client->connection = NULL;
    close_sockets(client, NULL);
    weir_timer_free(client->timer);
    client->timer = NULL;
}

static void removed(struct connection *connection)
{
    struct client *client = connection->owner;
    int reason = weir_channel_close_reason(connection->channel);
    if (!client->has_failed)
        weir_error_set(&client->error, reason ? reason : WEIR_ECANCELED, "QUIC handshake");
    report(client, NULL);
    release(client);
}

static const struct owner_ops as_client = {.send = send_batch,
                                           .make_id = make_id,
                                           .established = established,
                                           .failed = failed,
                                           .ended = ended,
                                           .removed = removed};

/* Starting */

static void find_addresses(struct client *client)
{
    client->references++;
    client->is_resolving = true;
    if (client->endpoint.address.len) {
        take_addresses(client, &(weir_resolution){.addresses = &client->endpoint.address, .count = 1});
        return;
    }
    const weir_resolver *resolver = &client->resolver;
    int err = (resolver->resolve ? resolver->resolve : weir_system_resolve)(
        resolver->arg, client->loop, client->endpoint.host, take_addresses, client);
    if (err) {
        weir_error error;
        weir_error_set(&error, err, "look %s up", client->endpoint.host);
        take_addresses(client, &(weir_resolution){.error = &error});
    }
}

/* The connection takes a reference. After a failure `done` has not run, and is left to the caller. */
static int begin(struct client *client, weir_channel **channel, weir_error *error)
{
    int err = quic_connection_new(client->loop, &client->settings, &as_client, client, client->timeout_ms,
                                  &client->connection, error);
    if (err)
        return err;
    client->references++;
    struct connection *connection = client->connection;
    if ((err = weir_timer_new(client->loop, on_timer, client, &client->timer)))
        weir_error_set(error, err, "make a timer");
    else
        err = quic_handshake_begin(connection, client->host ? client->host : client->endpoint.host, error);
    if (err) {
        client->has_reported = true;
        quic_connection_end(connection, (struct farewell){0}, err);
        return err;
    }
    if (channel)
        *channel = weir_channel_retain(connection->channel);
    find_addresses(client);
    return 0;
}

static void begin_as_task(void *arg, int status)
{
    struct client *client = arg;
    int err = status ? weir_error_set(&client->error, status, "the loop has stopped")
                     : begin(client, NULL, &client->error);
    if (err) {
        client->has_reported = false;
        report(client, NULL);
    }
    release(client);
}

static int configure(struct client *client, const weir_quic_client_options *options, weir_error *error)
{
    struct settings *settings = &client->settings;
    *settings = (struct settings){.setup = options->setup,
                                  .handler = options->handler,
                                  .stream_setup = options->stream_setup,
                                  .stream_handler = options->stream_handler,
                                  .arg = options->arg,
                                  .tls = weir_tls_config_retain(options->tls)};
    client->done = options->done;
    client->timeout_ms = options->timeout_ms ? options->timeout_ms : 10000;
    int err = quic_settings_fill(settings, options->quic, options->channel, options->socket, error);
    if (err)
        return err;
    if (!options->address || weir_options_copy(&client->resolver, sizeof client->resolver, options->resolver))
        return weir_error_set(error, WEIR_EINVAL,
                              "a QUIC client needs `address`, and any resolver from WEIR_RESOLVER");
    if ((err = weir_endpoint_parse(options->address, &client->endpoint, error)))
        return err;
    if (!client->endpoint.port)
        return weir_error_set(error, WEIR_EINVAL, "QUIC needs a host and a port, not %s", options->address);
    if (!(client->address = weir_strdup(options->address)) ||
        (options->host && !(client->host = weir_strdup(options->host))) ||
        (options->alpn && !(settings->alpn = weir_strdup(options->alpn))))
        return weir_error_set(error, WEIR_ENOMEM, "copy a QUIC client's options");
    return 0;
}

int weir_quic_connect(weir_loop *loop, const weir_quic_client_options *given, weir_channel **connection,
                      weir_error *error)
{
    weir_quic_client_options options;
    if (!loop || weir_options_copy(&options, sizeof options, given))
        return weir_error_set(error, WEIR_EINVAL,
                              "a QUIC client needs a loop, and options from WEIR_QUIC_CLIENT");
    bool is_on_loop = weir_loop_is_current(loop);
    if (connection && !is_on_loop)
        return weir_error_set(error, WEIR_ETHREAD, "take the handle of a QUIC connection");
    struct client *client = weir_calloc(1, sizeof *client);
    if (!client)
        return weir_error_set(error, WEIR_ENOMEM, "make a QUIC client");
    client->references = 1;
    client->loop = loop;
    int err = configure(client, &options, error);
    if (!err && is_on_loop)
        err = begin(client, connection, error);
    else if (!err && (err = weir_loop_post(loop, begin_as_task, client)))
        weir_error_set(error, err, "connect to %s", options.address);
    if (err || is_on_loop)
        release(client);
    return err;
}
