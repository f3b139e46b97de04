/* local.h: channels inside one process, which carry messages of any type that can be kept from one loop to
 * another, in order and with back-pressure. See docs/local.md. */
#ifndef WEIR_BOOTSTRAP_LOCAL_H
#define WEIR_BOOTSTRAP_LOCAL_H

#include <weir/bootstrap/client.h>

WEIR_BEGIN_DECLS

/** One end. All is copied, except what `handler`, `arg` and `group` point to. */
typedef struct weir_local_options {
    size_t struct_size;
    const weir_handler *handler WEIR_ZERO; /**< Added with `arg`, after whatever `setup` adds. */
    weir_setup *setup WEIR_ZERO;
    /**
     * Runs once for each end, on its loop: with the channel, before that reads anything; or with the reason
     * why there is none, after every `removed`. If the loop has just ended, it runs inside the call.
     */
    weir_connected *done WEIR_ZERO;
    void *arg WEIR_ZERO;       /**< For all three. */
    weir_loop *loop WEIR_ZERO; /**< Default: the next of `group`, or else the calling loop. */
    weir_group *group WEIR_ZERO;
    const weir_channel_options *channel WEIR_ZERO;
} weir_local_options;
WEIR_ENDS_WITH(weir_local_options, channel);
#define WEIR_LOCAL(...) WEIR_OPTIONS(weir_local_options, __VA_ARGS__)

/**
 * Begins to open two channels, each on its loop, which read what the other writes. If one cannot open, the
 * other fails with -ECONNRESET.
 *
 * Thread:  any.
 * Returns: 0, WEIR_EINVAL, WEIR_ECLOSED if a loop has ended, WEIR_EAGAIN if its thread cannot start, or
 *          WEIR_ENOMEM. After an error no `done` runs.
 */
int weir_local_pair(const weir_local_options *one, const weir_local_options *other, weir_error *error);

typedef struct weir_local_server weir_local_server;

/**
 * Takes `name`, which is copied, for this process, or for this host of a simulation. `options` describes the
 * server's end of each connection, which by default pauses on its own output, as an accepted socket does.
 *
 * Ownership: free it with weir_local_server_free, before its group.
 * Thread:    any.
 * Returns:   0, -EADDRINUSE, WEIR_EINVAL or WEIR_ENOMEM.
 */
int weir_local_listen(const char *name, const weir_local_options *options, weir_local_server **server,
                      weir_error *error);

/** Gives the name up. Connections carry on, even those still opening. NULL is ignored. Thread: any. */
void weir_local_server_free(weir_local_server *server);

/** As weir_local_pair, with the server of that name. Returns also -ECONNREFUSED if there is none. */
int weir_local_connect(const char *name, const weir_local_options *options, weir_error *error);

WEIR_END_DECLS
#endif
