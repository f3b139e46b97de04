/* server.c: starts, drains and frees a server. */
#include "quic/server.h"

#include <fcntl.h>
#include <openssl/rand.h>
#include <unistd.h>
#include <weir/base/log.h>
#include <weir/base/memory.h>

enum { SECRET_BYTES = 32, LEAST_SECRET_BYTES = 16 };

void quic_server_retain(weir_quic_server *server)
{
    atomic_fetch_add_explicit(&server->references, 1, memory_order_relaxed);
}

void quic_server_release(weir_quic_server *server)
{
    if (atomic_fetch_sub_explicit(&server->references, 1, memory_order_acq_rel) != 1)
        return;
    for (size_t i = 0; i < server->endpoint_count; i++) {
        struct endpoint *endpoint = &server->endpoints[i];
        quic_routes_free(&endpoint->routes);
        quic_tokens_free(&endpoint->tokens);
        weir_channel_release(atomic_load(&endpoint->channel));
    }
    if (server->inherited_fd >= 0)
        close(server->inherited_fd);
    quic_settings_free(&server->settings);
    weir_free(server);
}

static void tell_endpoints(weir_quic_server *server)
{
    for (size_t i = 0; i < server->endpoint_count; i++)
        quic_endpoint_ask_to_obey(&server->endpoints[i]);
}

/* The first endpoint may be reading for the others, and any may be given the packets of a client that has
 * moved. So no socket closes while the server has a connection. */
void quic_server_give_up_place(weir_quic_server *server)
{
    if (atomic_fetch_sub(&server->connections, 1) == 1 && atomic_load(&server->is_refusing))
        tell_endpoints(server);
}

void quic_server_note_endpoint_closed(weir_quic_server *server)
{
    if (atomic_fetch_sub(&server->drain_holds, 1) == 1 && server->drained)
        server->drained(server->drained_arg, atomic_load(&server->is_drain_late) ? WEIR_ETIMEDOUT : 0);
}

int weir_quic_server_drain(weir_quic_server *server, uint64_t timeout_ms, weir_callback *done, void *arg)
{
    if (atomic_exchange(&server->has_drain_begun, true))
        return WEIR_EEXIST;
    server->drain_timeout_ms = timeout_ms;
    server->drained = done;
    server->drained_arg = arg;
    if (atomic_fetch_sub(&server->drain_holds, 1) == 1)
        return WEIR_ECLOSED;
    atomic_store(&server->is_drain_ready, true);
    tell_endpoints(server);
    return 0;
}

void weir_quic_server_free(weir_quic_server *server)
{
    if (!server)
        return;
    atomic_store(&server->is_refusing, true);
    tell_endpoints(server);
    quic_server_release(server);
}

const weir_address *weir_quic_server_address(const weir_quic_server *server)
{
    return &server->address;
}

/* Starting */

/* The first socket lets others share its port only once it is bound, so that it fails on a port in use. */
static int share_port(weir_channel *channel, void *arg)
{
    const struct endpoint *endpoint = arg;
    const int on = 1;
    return endpoint->server->endpoint_count == 1 || endpoint->server->has_one_reader
               ? 0
               : weir_channel_set_socket_option(channel, SOL_SOCKET, SO_REUSEPORT, &on, sizeof on);
}

static void do_without(struct endpoint *endpoint)
{
    quic_endpoint_note_early_packets_read(endpoint);
    quic_server_note_endpoint_closed(endpoint->server);
}

static int open_endpoint(struct endpoint *endpoint, bool is_first, weir_error *error)
{
    weir_quic_server *server = endpoint->server;
    weir_socket_options socket = server->settings.socket;
    socket.reuse_port |= !is_first;
    const weir_channel_options channel = WEIR_CHANNEL(.high_water_bytes = SOCKET_QUEUE_BYTES);
    const weir_address_string address = weir_address_text(&server->address);
    weir_udp_options options = quic_settings_for_udp(&socket, &channel);
    options.address = server->has_one_reader ? NULL : address.text;
    options.inherited_fd = server->has_one_reader ? &server->inherited_fd : NULL;
    options.bound = is_first ? &server->address : NULL;
    options.setup = is_first ? share_port : NULL;
    options.handler = &quic_endpoint_handler;
    options.arg = endpoint;
    int err = weir_udp_open(endpoint->loop, &options, NULL, error);
    if (err && !atomic_load(&endpoint->channel))
        do_without(endpoint);
    return err;
}

static void open_as_task(void *arg, int status)
{
    struct endpoint *endpoint = arg;
    weir_error error;
    if (status)
        do_without(endpoint);
    else if (open_endpoint(endpoint, false, &error) && error.code != WEIR_ECLOSED)
        weir_log(WEIR_LOG_ERROR, "QUIC: %s", error.message);
    quic_server_release(endpoint->server);
}

/* A loop cannot wait for another, so a server that one of them starts gets its other sockets a moment later.
 */
static int open_later(struct endpoint *endpoint, weir_error *error)
{
    quic_server_retain(endpoint->server);
    int err = weir_loop_post(endpoint->loop, open_as_task, endpoint);
    if (!err)
        return 0;
    atomic_fetch_sub(&endpoint->server->references, 1);
    return weir_error_set(error, err, "open a socket on another loop");
}

static int open_endpoints(weir_quic_server *server, weir_error *error)
{
    size_t first = 0;
    for (size_t i = 0; i < server->endpoint_count; i++)
        if (weir_loop_is_current(server->endpoints[i].loop))
            first = i;
    int err = open_endpoint(&server->endpoints[first], true, error);
    for (size_t i = 0; i < server->endpoint_count && !err; i++)
        if (i != first)
            err = weir_loop_current() ? open_later(&server->endpoints[i], error)
                                      : open_endpoint(&server->endpoints[i], false, error);
    return err;
}

static int prepare_endpoints(weir_quic_server *server, const weir_quic_server_options *options)
{
    uint8_t secrets[2][SECRET_BYTES];
    int err = RAND_priv_bytes(secrets[0], sizeof secrets) == 1 ? 0 : WEIR_ETLS;
    weir_bytes for_resets =
        options->reset_secret.len ? options->reset_secret : weir_bytes_of(secrets[0], SECRET_BYTES);
    for (size_t i = 0; i < server->endpoint_count && !err; i++) {
        struct endpoint *endpoint = &server->endpoints[i];
        endpoint->server = server;
        endpoint->index = i;
        endpoint->loop = weir_group_loop(options->workers, i);
        STAILQ_INIT(&endpoint->remnants);
        err = quic_routes_init(&endpoint->routes);
        if (!err)
            err = quic_tokens_init(&endpoint->tokens, for_resets, weir_bytes_of(secrets[1], SECRET_BYTES));
    }
    OPENSSL_cleanse(secrets, sizeof secrets);
    return err;
}

static const char *fault_of(const weir_quic_server_options *options)
{
    if (!options->workers)
        return "needs `workers`";
    if (!options->address == !options->inherited_fd)
        return "needs either `address` or `inherited_fd`";
    if (!options->tls || !weir_tls_config_serves_quic(options->tls, true))
        return "needs `tls`, from weir_tls_server_config_new";
    if (options->alpn ? !options->alpn[strspn(options->alpn, ", ")]
                      : !weir_tls_config_serves_quic(options->tls, false))
        return "needs `alpn`";
    if (options->reset_secret.len && options->reset_secret.len < LEAST_SECRET_BYTES)
        return "needs a `reset_secret` of 16 bytes or more";
    return NULL;
}

static int configure(weir_quic_server *server, const weir_quic_server_options *options, weir_error *error)
{
    struct settings *settings = &server->settings;
    *settings = (struct settings){.setup = options->setup,
                                  .handler = options->handler,
                                  .stream_setup = options->stream_setup,
                                  .stream_handler = options->stream_handler,
                                  .arg = options->arg,
                                  .tls = weir_tls_config_retain(options->tls),
                                  .is_server = true};
    server->max_connections = options->max_connections ? options->max_connections : 100000;
    server->max_handshakes = options->max_handshakes ? options->max_handshakes : 512;
    server->always_retry = options->always_retry;
    server->has_one_reader = options->inherited_fd;
    int err = quic_settings_fill(settings, options->quic, options->channel, options->socket, error);
    if (err || (options->address && (err = weir_address_parse(options->address, &server->address, error))))
        return err;
    if (options->address && server->address.as.any.sa_family == AF_UNIX)
        return weir_error_set(error, WEIR_EINVAL, "QUIC needs an IP address, not %s", options->address);
    if (options->inherited_fd &&
        (server->inherited_fd = fcntl(*options->inherited_fd, F_DUPFD_CLOEXEC, 0)) < 0)
        return weir_error_set(error, -errno, "take descriptor %d", *options->inherited_fd);
    err = options->alpn && !(settings->alpn = weir_strdup(options->alpn))
              ? WEIR_ENOMEM
              : prepare_endpoints(server, options);
    return err ? weir_error_set(error, err, "make a QUIC server") : 0;
}

int weir_quic_server_start(const weir_quic_server_options *given, weir_quic_server **result,
                           weir_error *error)
{
    weir_quic_server_options options;
    if (weir_options_copy(&options, sizeof options, given))
        return weir_error_set(error, WEIR_EINVAL, "a QUIC server's options must come from WEIR_QUIC_SERVER");
    const char *fault = fault_of(&options);
    if (fault)
        return weir_error_set(error, WEIR_EINVAL, "a QUIC server %s", fault);
    size_t loops = weir_group_size(options.workers);
    weir_quic_server *server = weir_calloc(1, sizeof *server + loops * sizeof(struct endpoint));
    if (!server)
        return weir_error_set(error, WEIR_ENOMEM, "make a QUIC server");
    atomic_init(&server->references, 1);
    atomic_init(&server->drain_holds, loops + 1);
    atomic_init(&server->unread_sockets, loops);
    server->endpoint_count = loops;
    server->inherited_fd = -1;
    int err = configure(server, &options, error);
    if (!err)
        err = open_endpoints(server, error);
    if (err)
        weir_quic_server_free(server);
    else
        *result = server;
    return err;
}
