/* example.h: what every example server shares: its flags, its groups, and how it starts and ends. */
#ifndef EXAMPLES_COMMON_EXAMPLE_H
#define EXAMPLES_COMMON_EXAMPLE_H

#include "common/flags.h"

#include <weir/weir.h>

enum { EXAMPLE_DRAIN_TIMEOUT_MS = 4000 };

struct weir_http3_options;

struct example {
    char **argv;
    const char *host;
    size_t port, threads, acceptor_threads;
    size_t budget_mib, connection_mib;
    weir_channel_options channel; /* the server's, with --connection-memory */
    weir_socket_options socket;   /* and with --reuse-port */
    weir_io io;
    bool pin, reuse_port, listener_per_loop;
    char address[300]; /* from --host and --port */
    weir_group *workers, *acceptors;
    bool is_successor; /* It was started by a restart. */
    /* From example_add_http3. */
    int (*serve_http3)(const weir_server_options *, const struct weir_http3_options *, weir_error *);
    const struct weir_http3_options *http3;
};

/* Reads the usual flags and `more_flags`, which may be NULL, and raises the descriptor limit. It may exit. */
void example_parse(struct example *example, int argc, char **argv, const char *summary,
                   const struct flag *more_flags);

/* Sets `address` to the host, with another port. */
void example_set_port(struct example *example, size_t port);

/* Makes the groups, unless they exist. It exits on failure. */
void example_make_groups(struct example *example);

/* Starts one more server at `address`, before example_serve. It exits on failure. */
weir_server *example_start(struct example *example, const weir_server_options *options);

/* Serves at `address` until a signal stops or restarts it, and frees the groups. Returns the exit status. */
int example_serve(struct example *example, const weir_server_options *options);

/* Has example_serve call weir_http3_serve with these options. As a macro, it links only its users with
 * HTTP/3. */
#define example_add_http3(example, options)                                                                  \
    ((example)->serve_http3 = weir_http3_serve, (example)->http3 = (options))

/* For a server that example_serve cannot run, as one on UDP. Call the first before it starts. The second
 * waits for SIGINT or SIGTERM, and then stops the workers. */
void example_block_stop_signals(void);
void example_await_stop(struct example *example);

/* Prints the line that scripts wait for. */
void example_announce(const weir_address *address);

/* Prints the message and exits with 1. */
_Noreturn void example_fail(const weir_error *error);

#endif
