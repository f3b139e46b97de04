/* server.c: binds a server's sockets, and starts and stops its listeners. */
#include "bootstrap/server.h"

#include "bootstrap/handover.h"
#include "bootstrap/notify.h"

#include <limits.h>
#include <netinet/tcp.h>
#include <weir/base/log.h>
#include <weir/base/memory.h>

void server_retain(weir_server *server)
{
    atomic_fetch_add_explicit(&server->refs, 1, memory_order_relaxed);
}

void server_release(weir_server *server)
{
    if (atomic_fetch_sub_explicit(&server->refs, 1, memory_order_acq_rel) != 1)
        return;
    for (size_t i = 0; i < server->listener_count; i++)
        loop_release(server->listeners[i].loop);
    loop_release(server->first_worker);
    channel_settings_release(server->settings);
    pthread_cond_destroy(&server->changed);
    pthread_mutex_destroy(&server->lock);
    weir_free(server);
}

void server_listener_started(weir_server *server, const weir_error *error)
{
    pthread_mutex_lock(&server->lock);
    bool is_unheard = error && server->has_returned;
    if (error && !server->start_error.code)
        server->start_error = *error;
    server->starting--;
    pthread_cond_broadcast(&server->changed);
    pthread_mutex_unlock(&server->lock);
    if (is_unheard && error->code != WEIR_ECLOSED)
        weir_log(WEIR_LOG_ERROR, "listen on %s: %s", weir_address_text(&server->address).text,
                 error->message);
}

void server_listener_closing(weir_server *server)
{
    pthread_mutex_lock(&server->lock);
    bool is_last = --server->listening == 0;
    pthread_mutex_unlock(&server->lock);
    /* A process that gives up halfway through a take-over leaves the file to the old one. */
    if (is_last && !(server->is_taken_over && takeover_is_pending()))
        socket_file_remove(&server->file, &server->address);
}

void server_listener_closed(weir_server *server)
{
    pthread_mutex_lock(&server->lock);
    server->open--;
    pthread_cond_broadcast(&server->changed);
    pthread_mutex_unlock(&server->lock);
}

void server_stop_listening(weir_server *server)
{
    for (size_t i = 0; i < server->listener_count; i++)
        listener_stop(&server->listeners[i]);
}

void server_announce_stop(weir_server *server)
{
    if (atomic_exchange(&server->owes_stop_notice, false))
        notify_manager("STOPPING=1");
}

/* A loop must not block, and one that this thread turns would never get to run. */
static bool may_wait(const weir_server *server)
{
    weir_loop *loop = server->listeners[0].loop;
    return !weir_loop_current() && !weir_loop_is_current(loop) && weir_loop_io(loop) != WEIR_IO_SIM;
}

static int read_options(const weir_server_options *given, weir_server_options *options, weir_error *error)
{
    if (weir_options_copy(options, sizeof *options, given))
        return weir_error_set(error, WEIR_EINVAL, "server options must come from WEIR_SERVER");
    const char *fault = NULL;
    if (!options->address == !options->inherited_fd)
        fault = "needs either `address` or `inherited_fd`";
    else if (!options->handler && !options->setup)
        fault = "needs `handler` or `setup`";
    else if (!options->workers)
        fault = "needs `workers`";
    else if (options->listener_per_loop && options->acceptors)
        fault = "with `listener_per_loop` takes no `acceptors`";
    return fault ? weir_error_set(error, WEIR_EINVAL, "a server %s", fault) : 0;
}

static weir_server *allocate(const weir_server_options *options, const struct bequest *bequest)
{
    size_t loops = weir_group_size(options->workers), count = options->listener_per_loop ? loops : 1;
    /* Each old listener has a backlog of its own, so none may be left out. */
    if (bequest)
        count = MAX(count, bequest->count);
    weir_server *server = weir_calloc(1, sizeof *server + count * sizeof(struct listener));
    if (!server)
        return NULL;
    atomic_init(&server->refs, 1);
    server->options = *options;
    server->first_worker = group_loop(options->workers, 0);
    loop_retain(server->first_worker);
    pthread_mutex_init(&server->lock, NULL);
    pthread_cond_init(&server->changed, NULL);
    server->is_taken_over = bequest != NULL;
    server->listener_count = server->starting = server->open = server->listening = count;
    weir_group *acceptors = options->acceptors ? options->acceptors : options->workers;
    for (size_t i = 0; i < count; i++) {
        /* A worker group's chooser is for connections, so listeners that share its loops leave it alone. */
        weir_loop *loop = options->acceptors ? weir_group_next(acceptors) : group_loop(acceptors, i % loops);
        loop_retain(loop);
        server->listeners[i] = (struct listener){.server = server, .loop = loop};
    }
    return server;
}

static int open_socket(weir_server *server, struct network *network, const struct bequest *bequest,
                       size_t index)
{
    const weir_server_options *options = &server->options;
    const weir_socket_options *socket = &server->socket;
    if (bequest)
        return network->inherit(network, bequest->fds[index % bequest->count], socket);
    if (options->inherited_fd)
        return network->inherit(network, *options->inherited_fd, socket);
    /* A Unix address can be bound only once, so its loops share the socket. */
    if (index && server->address.as.any.sa_family == AF_UNIX)
        return network->inherit(network, server->listeners[0].fd, socket);
    return network->listen(network, &server->address, socket, (int)MIN(options->backlog, INT_MAX));
}

/* A TCP connection copies its listener's options when it is made, so those that wait in the backlog of an
 * inherited one have missed ours. A Unix connection copies none. */
static size_t count_unconfigured(const weir_server *server, struct network *network, int fd)
{
    if (!network->configure)
        return 0;
    if (server->address.as.any.sa_family == AF_UNIX)
        return server->socket.send_buffer_bytes || server->socket.receive_buffer_bytes ? SIZE_MAX : 0;
    if (!server->shares_sockets)
        return 0;
    /* For a listener, tcpi_unacked is the length of its backlog. */
    struct tcp_info info = {0};
    int err = network->get_option(network, fd, IPPROTO_TCP, TCP_INFO, &info, &(size_t){sizeof info});
    return err ? SIZE_MAX : info.tcpi_unacked;
}

static int bind_all(weir_server *server, const struct bequest *bequest, weir_error *error)
{
    const weir_server_options *options = &server->options;
    struct network *network = loop_core(server->listeners[0].loop)->network;
    if (weir_options_copy(&server->socket, sizeof server->socket, options->socket))
        return weir_error_set(error, WEIR_EINVAL, "socket options must come from WEIR_SOCKET");
    server->socket.reuse_port |= options->listener_per_loop;
    bool is_unix = server->address.as.any.sa_family == AF_UNIX;
    server->wants_any_port = options->address && !is_unix && weir_address_port(&server->address) == 0;
    server->shares_sockets = bequest || options->inherited_fd || (is_unix && server->listener_count > 1);

    int err = 0;
    size_t bound = 0;
    while (!err && bound < server->listener_count) {
        int fd = open_socket(server, network, bequest, bound);
        if (fd >= 0)
            server->listeners[bound++].fd = fd;
        /* The rest join the first on the port that it was given. */
        err = fd < 0 ? fd : network->local_address(network, fd, &server->address);
    }
    bool owns_file = bequest ? !err && (bequest->flags & HANDOVER_OWNS_FILE) : bound && options->address;
    if (owns_file && weir_loop_io(server->listeners[0].loop) != WEIR_IO_SIM)
        socket_file_claim(&server->file, &server->address);
    for (size_t i = 0; i < bound && !err; i++)
        server->listeners[i].unconfigured = count_unconfigured(server, network, server->listeners[i].fd);
    if (!err)
        return 0;
    socket_file_remove(&server->file, &server->address);
    while (bound)
        network->close(network, server->listeners[--bound].fd);
    if (options->inherited_fd)
        return weir_error_set(error, err, "listen on inherited descriptor %d", *options->inherited_fd);
    return weir_error_set(error, err, "listen on %s", weir_address_text(&server->address).text);
}

static void cohort_emptied(struct cohort *cohort)
{
    weir_server *server = CONTAINER_OF(cohort, weir_server, cohort);
    if (server->drain)
        server_drain_end(server->drain);
    server_release(server);
}

static int start_listeners(weir_server *server, weir_error *error)
{
    server->cohort = (struct cohort){.members = 1, .deadline_ns = NEVER, .emptied = cohort_emptied};
    server->settings->cohort = &server->cohort;
    server_retain(server);
    for (size_t i = 0; i < server->listener_count; i++)
        listener_start(&server->listeners[i]);
    pthread_mutex_lock(&server->lock);
    while (server->starting && may_wait(server))
        pthread_cond_wait(&server->changed, &server->lock);
    server->has_returned = true;
    int err = server->start_error.code;
    if (err && error)
        *error = server->start_error;
    pthread_mutex_unlock(&server->lock);
    if (err)
        weir_error_prefix(error, "listen on %s", weir_address_text(&server->address).text);
    return err;
}

static int start(const weir_server_options *options, const weir_address *address,
                 const struct bequest *bequest, weir_server **server, weir_error *error)
{
    weir_server *made = allocate(options, bequest);
    if (!made)
        return weir_error_set(error, WEIR_ENOMEM, "start a server");
    made->address = *address;
    int err = channel_settings_new(options->channel, true, &made->settings, error);
    if (!err && (err = channel_settings_set_for_server(made->settings, options->attributes,
                                                       options->memory_budget_bytes)))
        weir_error_set(error, err, "start a server");
    if (!err)
        err = bind_all(made, bequest, error);
    if (err) {
        server_release(made);
        return err;
    }
    err = start_listeners(made, error);
    if (err) {
        weir_server_free(made);
        return err;
    }
    *server = made;
    return 0;
}

int weir_server_start(const weir_server_options *given, weir_server **server, weir_error *error)
{
    weir_server_options options;
    weir_address address = {0};
    int err = read_options(given, &options, error);
    if (!err && options.address)
        err = weir_address_parse(options.address, &address, error);
    if (err)
        return err;
    /* A worker that failed to start only when its turn came would lose the connections that it was given. */
    err = group_start(options.workers, error);
    if (!err && options.acceptors)
        err = group_start(options.acceptors, error);
    if (err) {
        weir_error_prefix(error, "listen on %s",
                          options.address ? weir_address_text(&address).text : "an inherited descriptor");
        return err;
    }
    bool is_real = weir_loop_io(group_loop(options.workers, 0)) != WEIR_IO_SIM;
    struct bequest *bequest = options.address && is_real ? bequest_claim(&address, false) : NULL;
    err = start(&options, &address, bequest, server, error);
    bequest_settle(bequest, !err);
    if (!err && options.listening)
        options.listening(*server, options.arg);
    return err;
}

void weir_server_free(weir_server *server)
{
    if (!server)
        return;
    /* A drain has taken over the handle's place, and closes the listeners itself. */
    if (!server->drain) {
        server_stop_listening(server);
        cohort_leave(&server->cohort);
    }
    pthread_mutex_lock(&server->lock);
    while (server->open && may_wait(server))
        pthread_cond_wait(&server->changed, &server->lock);
    pthread_mutex_unlock(&server->lock);
    server_release(server);
}

const weir_address *weir_server_address(const weir_server *server)
{
    return &server->address;
}

int weir_server_share_budget(weir_server *server, weir_channel *channel)
{
    return channel_settings_join_budget(channel, server->settings->budget);
}

int weir_server_fd(weir_server *server)
{
    server->file.owned = false;
    server->has_lent_socket = true;
    return server->listeners[0].fd;
}
