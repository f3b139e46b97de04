/* example.c: turns the usual flags into groups and server options. */
#include "common/example.h"

#include "common/restart.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

enum { MOST_MIB = 1 << 24 };

void example_fail(const weir_error *error)
{
    fprintf(stderr, "%s\n", error->message);
    exit(1);
}

void example_set_port(struct example *example, size_t port)
{
    bool is_bare_ipv6 = strchr(example->host, ':') && !strchr(example->host, '[');
    snprintf(example->address, sizeof example->address, is_bare_ipv6 ? "[%s]:%zu" : "%s:%zu", example->host,
             port);
}

void example_parse(struct example *example, int argc, char **argv, const char *summary,
                   const struct flag *more_flags)
{
    *example = (struct example){.argv = argv, .host = "127.0.0.1", .port = 8888};
    const char *io = NULL;
    const struct flag flags[] = {
        {"host", "H", "Address to listen on (127.0.0.1)", .text = &example->host},
        {"port", "N", "Port to listen on (8888); 0 takes any", .number = &example->port, .most = 65535},
        {"threads", "N", "Worker loops (2 for each core)", .number = &example->threads, .most = 4096},
        {"acceptors", "N", "Loops that only accept (0: a worker does)", .number = &example->acceptor_threads,
         .most = 4096},
        {"io", "MODEL", "auto, epoll, epoll-lt, io_uring or poll", .text = &io},
        {"pin", .help = "Bind each loop to a core", .on = &example->pin},
        {"reuse-port", .help = "Share the port with other processes", .on = &example->reuse_port},
        {"listener-per-loop", .help = "Let each worker accept for itself", .on = &example->listener_per_loop},
        {"memory-budget", "MIB", "Shed the largest connections when all hold more (none)",
         .number = &example->budget_mib, .most = MOST_MIB},
        {"connection-memory", "MIB", "Abort a connection that holds more (none)",
         .number = &example->connection_mib, .most = MOST_MIB},
        {0},
    };
    flags_parse(argc, argv, &(struct command){summary, .flags = flags, .more_flags = more_flags});
    weir_error error;
    if (io && weir_io_parse(io, &example->io, &error))
        flags_reject("--io: %s", error.message);
    example_set_port(example, example->port);

    example->is_successor = restart_take_over();

    struct rlimit descriptors;
    if (getrlimit(RLIMIT_NOFILE, &descriptors) == 0)
        setrlimit(RLIMIT_NOFILE, &(struct rlimit){descriptors.rlim_max, descriptors.rlim_max});
}

void example_make_groups(struct example *example)
{
    weir_error error;
    if (example->workers)
        return;
    if (weir_group_new(&WEIR_GROUP(.loops = example->threads, .io = example->io, .pin_threads = example->pin,
                                   .memory_budget_bytes = example->budget_mib << 20),
                       &example->workers, &error))
        example_fail(&error);
    if (example->acceptor_threads && weir_group_new(&WEIR_GROUP(.loops = example->acceptor_threads,
                                                                .name = "weir-accept", .io = example->io),
                                                    &example->acceptors, &error))
        example_fail(&error);
}

static weir_server_options complete(struct example *example, const weir_server_options *given)
{
    example_make_groups(example);
    weir_server_options options = *given;
    if (!options.address && !options.inherited_fd)
        options.address = example->address;
    if (example->reuse_port) {
        example->socket = options.socket ? *options.socket : WEIR_SOCKET();
        example->socket.reuse_port = true;
        options.socket = &example->socket;
    }
    if (example->connection_mib) {
        example->channel = options.channel ? *options.channel : WEIR_CHANNEL();
        example->channel.max_memory_bytes = example->connection_mib << 20;
        options.channel = &example->channel;
    }
    options.workers = example->workers;
    options.acceptors = example->acceptors;
    options.listener_per_loop = example->listener_per_loop;
    return options;
}

weir_server *example_start(struct example *example, const weir_server_options *given)
{
    weir_server_options options = complete(example, given);
    weir_server *server;
    weir_error error;
    if (weir_server_start(&options, &server, &error))
        example_fail(&error);
    restart_include(server);
    return server;
}

static sigset_t stop_signals;

/* weir's threads block every signal, so these two then wait for sigwait. */
void example_block_stop_signals(void)
{
    sigemptyset(&stop_signals);
    sigaddset(&stop_signals, SIGINT);
    sigaddset(&stop_signals, SIGTERM);
    pthread_sigmask(SIG_BLOCK, &stop_signals, NULL);
}

void example_await_stop(struct example *example)
{
    sigwait(&stop_signals, &(int){0});
    weir_group_stop(example->workers, EXAMPLE_DRAIN_TIMEOUT_MS);
}

void example_announce(const weir_address *address)
{
    printf("listening on %s\n", weir_address_text(address).text);
    fflush(stdout);
}

/* The `arg` of a server's options is taken by its handlers. */
static struct example *serving;

static void announce(weir_server *server, void *arg)
{
    (void)arg;
    restart_include(server);
    restart_enable(serving);
    example_announce(weir_server_address(server));
}

int example_serve(struct example *example, const weir_server_options *given)
{
    weir_server_options options = complete(example, given);
    serving = example;
    options.listening = announce;
    options.notify_systemd = true;
    weir_error error;
    int inherited_fd, err = weir_activation_fd(NULL, 0, &inherited_fd, &error);
    if (!err) {
        options.address = NULL;
        options.inherited_fd = &inherited_fd;
    }
    if (!err || err == WEIR_ENOENT)
        err = example->http3 ? example->serve_http3(&options, example->http3, &error)
                             : weir_serve(&options, &error);
    if (err)
        fprintf(stderr, "%s\n", error.message);
    restart_disable();
    weir_group_free(example->acceptors);
    weir_group_free(example->workers);
    return err ? 1 : 0;
}
