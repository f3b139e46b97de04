/* handover.h: a restart that refuses nobody. The old process starts the new one, and gives it its listeners.
 */
#ifndef WEIR_BOOTSTRAP_HANDOVER_H
#define WEIR_BOOTSTRAP_HANDOVER_H

#include <sys/types.h>
#include <weir/bootstrap/server.h>

WEIR_BEGIN_DECLS

/** All is copied, except what `arg` points to. */
typedef struct weir_handover_options {
    size_t struct_size;
    weir_server *const *servers WEIR_ZERO; /**< It ends with NULL. */
    /** The new process's command, which ends with NULL. A first word without a slash is looked up in PATH. */
    char *const *argv WEIR_ZERO;
    /** Runs once, on the loop. If `error` is NULL, only `successor` accepts now: drain the groups. Otherwise
     * the new process has ended or been killed, `successor` is 0, and the servers carry on. */
    void (*done)(pid_t successor, const weir_error *error, void *arg) WEIR_ZERO;
    void *arg WEIR_ZERO;
    uint64_t timeout_ms WEIR_ZERO; /**< For the new process to start all the servers. Default: 30 s. */
    /** UDP channels that are not connected, of any loops, and then NULL. They are passed as servers are. Once
     * `done` succeeds each reads one batch more at most, and can still send. */
    weir_channel *const *udp_channels WEIR_ZERO;
} weir_handover_options;
WEIR_ENDS_WITH(weir_handover_options, udp_channels);
#define WEIR_HANDOVER(...) WEIR_OPTIONS(weir_handover_options, __VA_ARGS__)

/**
 * Starts a new process, with no signal blocked, and passes it the servers' listeners. Both accept until it
 * has called weir_take_over and started a server on each address; then the servers here stop listening.
 * `done` is told of WEIR_ECLOSED if the process ends first, WEIR_ETIMEDOUT, WEIR_ECANCELED if `loop` begins
 * to stop, or why the program could not be run.
 *
 * Ownership: the servers are still the caller's to free, at any time.
 * Thread:    the loop's, while no other changes the environment.
 * Returns:   0, WEIR_EINVAL, -EBUSY if a server is being handed over already, WEIR_ECLOSED if one has
 *            stopped, WEIR_ETHREAD, WEIR_ENOTSUP in a simulation, WEIR_ENOMEM, or the kernel's error.
 */
int weir_hand_over(weir_loop *loop, const weir_handover_options *options, weir_error *error);

/**
 * Takes the listeners that weir_hand_over has passed to this process. From now on, a server that is started
 * on the address of one of the old servers uses its listeners in place of new ones. Servers on port 0 are
 * matched in the order of the old process's `servers`. weir_udp_open takes the socket of one of the old
 * `udp_channels` in the same way.
 *
 * Thread:  any, while no other uses the environment, from which it removes WEIR_HANDOVER. So call it early.
 * Returns: 0, WEIR_ENOENT if this process was passed none, WEIR_EINVAL if the variable is malformed,
 *          WEIR_ENOMEM, or the kernel's error about a descriptor.
 */
int weir_take_over(weir_error *error);

WEIR_END_DECLS
#endif
